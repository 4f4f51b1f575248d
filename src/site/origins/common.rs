//! The settings that every kind of origin has.

use crate::api::parameters::Common;
use crate::cloudfront::{Origin, OriginKind, Ref, Secret, Text, values};
use crate::site::optional::text_or;

pub fn origin(id: Text, domain_name: Ref, kind: OriginKind<Ref>, stated: Common) -> Origin<Ref> {
    let Common {
        path,
        headers,
        // `from_cluster` reads these.
        secret_headers: _,
        connection_attempts,
        connection_timeout,
        shield_region,
        access_control,
    } = stated;
    let header = |(name, value): (String, String)| (name.into(), Secret(Ref::Given(value.into())));
    Origin {
        id,
        domain_name,
        kind,
        path: text_or(path, ""),
        headers: headers.into_iter().flatten().map(header).collect(),
        connection_attempts: connection_attempts.unwrap_or(values::DEFAULT_CONNECTION_ATTEMPTS),
        connection_timeout: connection_timeout.unwrap_or(values::DEFAULT_CONNECTION_TIMEOUT),
        shield_region: text_or(shield_region, ""),
        access_control_id: Ref::Given(text_or(access_control, "")),
        response_completion_timeout: 0,
    }
}
