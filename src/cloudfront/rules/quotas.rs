//! The quotas of a new account. AWS raises them on request, so passing one is only a warning.

use super::{Config, OriginKind, Place, Ref};
use crate::document::{Code, Diagnostic};

pub const UNLESS_RAISED: &str = "unless AWS has raised it for the account";

pub fn check(config: &Config<Ref>) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    counts(config, &mut found);
    timeouts(config, &mut found);
    found
}

fn timeouts(config: &Config<Ref>, found: &mut Vec<Diagnostic>) {
    for (index, origin) in config.origins.iter().enumerate() {
        let (OriginKind::Custom {
            read_timeout,
            keepalive_timeout,
            ..
        }
        | OriginKind::Vpc {
            read_timeout,
            keepalive_timeout,
            ..
        }) = origin.kind
        else {
            continue;
        };
        for (field, seconds, quota) in [
            ("readTimeout", read_timeout, 120),
            ("keepaliveTimeout", keepalive_timeout, 300),
        ] {
            if seconds > quota {
                let fault = format!("{seconds} s is over the default quota of {quota}");
                let path = Place::Origin(index).path(field);
                found.push(Diagnostic::warning(
                    Code::OverQuota,
                    path,
                    fault,
                    format!("use less, {UNLESS_RAISED}"),
                ));
            }
        }
    }
}

fn counts(config: &Config<Ref>, found: &mut Vec<Diagnostic>) {
    let mut at_most = |quota: usize, count: usize, place: Place, field: &'static str| {
        if count > quota {
            let fault = format!("{count} entries are over the default quota of {quota}");
            found.push(Diagnostic::warning(
                Code::OverQuota,
                place.path(field),
                fault,
                format!("use fewer, {UNLESS_RAISED}"),
            ));
        }
    };
    at_most(75, config.cache_behaviors.len(), Place::Top, "cacheBehaviors");
    at_most(100, config.origins.len(), Place::Top, "origins");
    at_most(10, config.origin_groups.len(), Place::Top, "originGroups");
    at_most(100, config.aliases.len(), Place::Top, "aliases");
    at_most(50, config.tags.len(), Place::Top, "tags");
    for (index, origin) in config.origins.iter().enumerate() {
        at_most(30, origin.headers.len(), Place::Origin(index), "headers");
    }
    for (place, behavior) in config.placed_behaviors() {
        at_most(4, behavior.trusted_key_groups.len(), place, "trustedKeyGroups");
        if let Some(legacy) = &behavior.legacy {
            let forwarded = &legacy.forwarded;
            at_most(10, forwarded.headers.len(), place, "forwardedValues.headers");
            at_most(
                10,
                forwarded.query_string_cache_keys.len(),
                place,
                "forwardedValues.queryStringCacheKeys",
            );
            at_most(
                10,
                forwarded.cookie_names.len(),
                place,
                "forwardedValues.cookies.whitelistedNames",
            );
        }
    }
}
