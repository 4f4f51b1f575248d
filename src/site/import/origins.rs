//! Describes origins as entries of `origins`, and their groups.

use super::description::Description;
use crate::api::words::NONE;
use crate::cloudfront::{Origin, OriginGroup, OriginKind, S3Bucket, values};
use crate::site::origins::custom::{ORIGIN_TLS, default_protocol};
use crate::site::origins::groups::FAILOVER_CODES;

pub fn describe(origin: &Origin, default_region: &str) -> Description {
    let Origin {
        id,
        domain_name,
        path,
        headers,
        connection_attempts,
        connection_timeout,
        shield_region,
        access_control_id,
        response_completion_timeout,
        kind,
    } = origin;
    let mut fields = Description::default();
    fields.set("id", id);
    fields.set_unless_empty("path", path);
    fields.set_unless_empty("headers", headers);
    fields.set_unless(
        "connectionAttempts",
        connection_attempts,
        &values::DEFAULT_CONNECTION_ATTEMPTS,
    );
    fields.set_unless(
        "connectionTimeout",
        connection_timeout,
        &values::DEFAULT_CONNECTION_TIMEOUT,
    );
    fields.set_unless_empty("shieldRegion", shield_region);
    fields.set_unless_empty("originAccessControlID", access_control_id);
    match kind {
        OriginKind::S3 { identity } => fields.set("bucket", describe_bucket(origin, identity, default_region)),
        OriginKind::Custom {
            protocol_policy,
            http_port,
            https_port,
            ssl_protocols,
            read_timeout,
            keepalive_timeout,
            ip_address_type,
        } => {
            fields.extend(describe_timeouts(
                *read_timeout,
                *keepalive_timeout,
                *response_completion_timeout,
            ));
            fields.set("domainName", domain_name);
            fields.set_unless("protocolPolicy", protocol_policy, &default_protocol(domain_name));
            fields.set_unless("httpPort", http_port, &80);
            fields.set_unless("httpsPort", https_port, &443);
            fields.set_unless("sslProtocols", ssl_protocols, &values::set(&[ORIGIN_TLS]));
            fields.set_unless_empty("ipAddressType", ip_address_type);
        }
        OriginKind::Vpc {
            id,
            read_timeout,
            keepalive_timeout,
            owner,
        } => {
            fields.extend(describe_timeouts(
                *read_timeout,
                *keepalive_timeout,
                *response_completion_timeout,
            ));
            fields.set("domainName", domain_name);
            fields.set("vpcOriginID", id);
            fields.set_unless_empty("vpcOriginOwnerID", owner);
        }
    }
    fields
}

fn describe_bucket(origin: &Origin, identity: &str, default_region: &str) -> Description {
    let mut fields = Description::default();
    // `name` and `region` are stated only if they give exactly this host again.
    if let Some(bucket) = S3Bucket::from_host(&origin.domain_name)
        && let Some(region) = bucket.region
        && bucket.host() == origin.domain_name
    {
        fields.set("name", bucket.name);
        fields.set_unless("region", region, default_region);
    } else {
        fields.set("domainName", &origin.domain_name);
    }
    fields.set_unless_empty("originAccessIdentityID", identity);
    if identity.is_empty() && origin.access_control_id.is_empty() {
        fields.set("access", NONE);
    }
    fields
}

fn describe_timeouts(read: i64, keepalive: i64, response_completion: i64) -> Description {
    let mut fields = Description::default();
    fields.set_unless("readTimeout", &read, &values::DEFAULT_READ_TIMEOUT);
    fields.set_unless("keepaliveTimeout", &keepalive, &values::DEFAULT_KEEPALIVE_TIMEOUT);
    fields.set_unless("responseCompletionTimeout", &response_completion, &0);
    fields
}

pub fn describe_group(group: &OriginGroup) -> Description {
    let OriginGroup {
        id,
        members,
        status_codes,
    } = group;
    let mut fields = Description::default();
    fields.set("id", id);
    fields.set("primary", members.first());
    fields.set("fallback", members.get(1));
    fields.set_unless("statusCodes", status_codes, &FAILOVER_CODES.into());
    fields
}
