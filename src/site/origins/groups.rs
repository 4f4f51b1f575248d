//! Origin groups, which fail over from one origin to another.

use crate::api::parameters;
use crate::cloudfront::OriginGroup;
use crate::site::optional::text_or;

pub const FAILOVER_CODES: [i64; 4] = [500, 502, 503, 504];

pub fn resolve(stated: Vec<parameters::OriginGroup>) -> Vec<OriginGroup> {
    stated.into_iter().map(group).collect()
}

fn group(stated: parameters::OriginGroup) -> OriginGroup {
    OriginGroup {
        id: text_or(stated.id, ""),
        members: vec![text_or(stated.primary, ""), text_or(stated.fallback, "")],
        status_codes: stated.status_codes.unwrap_or_else(|| FAILOVER_CODES.into()),
    }
}
