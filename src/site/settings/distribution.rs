//! The settings that hold for a whole site: names, certificate, logging, tags and the like.

use super::{EdgeRules, Owner, Site, Zones, filled, set_of, text_or};
use crate::api::input::Input;
use crate::api::is_object_name;
use crate::api::parameters::{self, Parameters};
use crate::api::words::EXTERNAL;
use crate::cloudfront::host::{is_alias, is_host};
use crate::cloudfront::rules::HOST_FIX;
use crate::cloudfront::values::{ERROR_TTL, MAX_COMMENT, is_system_tag};
use crate::cloudfront::{
    Certificate, Config, ErrorResponse, GeoRestriction, GeoRule, Logging, Ref, S3Bucket, Set, Tags, Text, ViewerMtls,
    ViewerMtlsMode,
};
use crate::document::{Code, Diagnostics, quoted};
use crate::plan::{Capabilities, Management};
use std::collections::{BTreeMap, BTreeSet};

pub const MTLS_MODE: ViewerMtlsMode = ViewerMtlsMode::Required;
pub const PRICE_CLASS: &str = "PriceClass_All";
pub const MINIMUM_TLS: &str = "TLSv1.2_2021";
/// The keys of the requested certificates start with it.
/// ACM's limit for the first name of a certificate.
const MAX_COMMON_NAME: usize = 64;
const MAX_OBJECT_NAME: usize = 253;

pub fn resolve(
    stated: &mut Parameters,
    input: &Input,
    owner: &Owner,
    provider: &Capabilities,
    found: &mut Diagnostics,
) -> Site {
    let domain = filled(stated.domain.take());
    let redirect_from = set_of(stated.redirect_from.take());
    let aliases = names(domain.as_ref(), set_of(stated.aliases.take()), &redirect_from, found);
    let given = filled(stated.certificate_arn.take());
    let requests_certificate = given.is_none() && !aliases.is_empty();
    if requests_certificate {
        check_request(&aliases, domain.as_ref(), provider, found);
    }
    let own = || Ref::Own {
        key: crate::plan::kinds::certificate::REFERENCE.into(),
        guards: true,
    };
    let arn = given.map(Ref::Given).or_else(|| requests_certificate.then(own));
    if arn.is_none() && stated.minimum_protocol_version.is_some() {
        found.warn(
            Code::NoEffect,
            "minimumProtocolVersion",
            "has no effect: the cloudfront.net name always allows TLSv1",
            "add a domain",
        );
    }
    let web_acl_id = stated.web_acl_id.take().unwrap_or_default();
    let keeps_web_acl = web_acl_id.eq_ignore_ascii_case(EXTERNAL);
    if keeps_web_acl && !provider.shows_accepted {
        let fault = format!(
            "{} does not show which web ACL is attached, and would detach it",
            provider.name
        );
        found.error(Code::Unsupported, "webACLID", fault, "give the ACL's ARN");
    }
    let tags = tags(stated.tags.take().unwrap_or_default(), owner, provider, found);
    let viewer_mtls = stated.viewer_mtls.take().and_then(viewer_mtls);
    let config = Config {
        description: description(&stated.description.take().unwrap_or_default(), found).into(),
        enabled: stated.enabled.unwrap_or(true),
        certificate: arn.map(|arn| Certificate {
            arn,
            minimum_protocol_version: text_or(stated.minimum_protocol_version.take(), MINIMUM_TLS),
        }),
        http_version: text_or(stated.http_version.take(), default_http_version(viewer_mtls.is_some())),
        viewer_mtls,
        anycast_ip_list_id: text_or(stated.anycast_ip_list_id.take(), ""),
        ipv6: stated.ipv6.unwrap_or(true),
        price_class: text_or(stated.price_class.take(), PRICE_CLASS),
        web_acl_id: if keeps_web_acl {
            Ref::default()
        } else {
            Ref::Given(web_acl_id.into())
        },
        geo_restriction: stated
            .geo_restriction
            .take()
            .and_then(|geo| geo_restriction(geo, found)),
        logging: stated.logging.take().and_then(|stated| logging(stated, owner, found)),
        custom_error_responses: stated
            .custom_error_responses
            .take()
            .into_iter()
            .flatten()
            .map(error_response)
            .collect(),
        tags: if provider.tags_distributions {
            tags.clone()
        } else {
            Tags::new()
        },
        aliases,
        ..Config::default()
    };
    Site {
        zones: Zones::resolve(
            filled(stated.zone.take()),
            input,
            domain.as_ref(),
            &config.aliases,
            found,
        ),
        config,
        is_described: true,
        domain,
        redirect_from,
        buckets: Vec::new(),
        resources: Vec::new(),
        edge_rules: EdgeRules::default(),
        private_functions: Vec::new(),
        sources: BTreeSet::new(),
        awaited: BTreeSet::new(),
        login_digests: Set::new(),
        replaces_records: stated.replace_records.unwrap_or_default(),
        keeps_web_acl,
        tags,
        outputs: stated.outputs.take().and_then(|stated| outputs(stated, owner, found)),
        distribution_id: None,
        management: Management::UNSET,
        provider_config: None,
    }
}

pub fn default_http_version(has_mtls: bool) -> &'static str {
    if has_mtls { "http2" } else { "http2and3" }
}

fn viewer_mtls(parameters::ViewerMtls { trust_store_id, mode }: parameters::ViewerMtls) -> Option<ViewerMtls> {
    let trust_store_id = text_or(trust_store_id, "");
    if trust_store_id.is_empty() && mode.is_none() {
        return None;
    }
    Some(ViewerMtls {
        mode: mode.map_or(MTLS_MODE, |word| word.0.into()),
        trust_store_id,
        ..ViewerMtls::default()
    })
}

fn names(domain: Option<&Text>, mut served: Set, redirected: &Set, found: &mut Diagnostics) -> Set {
    if let Some(domain) = domain {
        if is_alias(domain) {
            served.insert(domain.clone());
        } else {
            found.error(
                Code::Malformed,
                "domain",
                format!("{} is not a host name", quoted(domain)),
                HOST_FIX,
            );
        }
    }
    if !redirected.is_empty() && domain.is_none_or(|domain| domain.starts_with('*')) {
        found.error(
            Code::Missing,
            "redirectFrom",
            "has nowhere to redirect to",
            "set domain to a name without a wildcard",
        );
    }
    for name in redirected {
        if !is_host(name) {
            found.error(
                Code::Malformed,
                "redirectFrom",
                format!("{} is not a host name", quoted(name)),
                "list each name in full, with no scheme",
            );
        } else if !served.insert(name.clone()) {
            found.error(
                Code::Duplicate,
                "redirectFrom",
                format!("{} is served as well", quoted(name)),
                "keep it here or in domain and aliases",
            );
        }
    }
    served
}

fn check_request(names: &Set, domain: Option<&Text>, provider: &Capabilities, found: &mut Diagnostics) {
    // A name and its wildcard share one validation record.
    let validated: Set = names.iter().map(|name| name.trim_start_matches("*.").into()).collect();
    if provider.shows_one_validation && validated.len() > 1 {
        let fault = format!(
            "{} shows only one validation record, so a certificate for several names would never be issued",
            provider.name
        );
        found.error(
            Code::Unsupported,
            "certificateARN",
            fault,
            "give the ARN of a certificate that covers them",
        );
    }
    for name in names.iter().filter(|name| name.contains('_')) {
        let field = if domain == Some(name) { "domain" } else { "aliases" };
        let fault = format!(
            "ACM issues no certificate for {}, which has an underscore",
            quoted(name)
        );
        found.error(
            Code::Malformed,
            field,
            fault,
            "use a dash, or give the certificateARN of a wildcard",
        );
    }
    if names.iter().all(|name| name.len() > MAX_COMMON_NAME) {
        found.error(
            Code::OverLimit,
            "domain",
            format!("ACM needs one name of at most {MAX_COMMON_NAME} characters"),
            "add a shorter alias, or give certificateARN",
        );
    }
    if names.len() > 10 {
        found.warn(
            Code::OverQuota,
            "aliases",
            "a certificate holds 10 names under ACM's default quota",
            "use a wildcard, or give certificateARN",
        );
    }
}

fn description(stated: &str, found: &mut Diagnostics) -> String {
    let collapsed = stated.split_whitespace().collect::<Vec<_>>().join(" ");
    let Some((cut, _)) = collapsed.char_indices().nth(MAX_COMMENT) else {
        return collapsed;
    };
    found.warn(
        Code::Surprising,
        "description",
        format!("is cut to {MAX_COMMENT} characters"),
        "shorten it",
    );
    collapsed[..cut].trim_end().to_owned()
}

fn tags(stated: BTreeMap<String, String>, owner: &Owner, provider: &Capabilities, found: &mut Diagnostics) -> Tags {
    let tags: Tags = stated
        .into_iter()
        .map(|(key, value)| (key.into(), owner.expand(&value).into()))
        .collect();
    for key in tags.keys() {
        if is_system_tag(key) {
            found.error(
                Code::NotAllowed,
                "tags",
                format!("{} belongs to AWS or a controller", quoted(key)),
                "use another key",
            );
        }
    }
    if !tags.is_empty() && !provider.tags_distributions {
        let fault = format!(
            "{} cannot tag a Distribution, so only buckets and certificates get them",
            provider.name
        );
        found.warn(
            Code::Unsupported,
            "tags",
            fault,
            "use another provider if the distribution needs them",
        );
    }
    tags
}

fn geo_restriction(stated: parameters::GeoRestriction, found: &mut Diagnostics) -> Option<GeoRestriction> {
    let (kind, countries) = match (stated.allow, set_of(stated.deny)) {
        (Some(_), denied) if !denied.is_empty() => {
            found.error(Code::Conflict, "geoRestriction", "has both allow and deny", "keep one");
            return None;
        }
        // An empty allow list would mean nobody, so it is left for the rules to refuse.
        (Some(allowed), _) => (GeoRule::Allow, set_of(Some(allowed))),
        (None, denied) if denied.is_empty() => return None,
        (None, denied) => (GeoRule::Deny, denied),
    };
    Some(GeoRestriction { kind, countries })
}

fn logging(stated: parameters::Logging, owner: &Owner, found: &mut Diagnostics) -> Option<Logging> {
    if stated.bucket.is_none() && (stated.prefix.is_some() || stated.include_cookies.is_some()) {
        found.error(
            Code::Missing,
            "logging.bucket",
            "is missing",
            "name the bucket for the logs",
        );
    }
    let bucket = filled(stated.bucket)?;
    let is_endpoint = S3Bucket::behind(&bucket).is_some();
    if !is_endpoint && !S3Bucket::is_name(&bucket) {
        found.error(
            Code::Malformed,
            "logging.bucket",
            format!("{} is not a bucket's name", quoted(&bucket)),
            "give the name alone, in lower case",
        );
    }
    Some(Logging {
        bucket: if is_endpoint {
            bucket
        } else {
            S3Bucket {
                name: &bucket,
                region: None,
            }
            .host()
        },
        prefix: owner.expand(&stated.prefix.unwrap_or_default()).into(),
        include_cookies: stated.include_cookies.unwrap_or_default(),
    })
}

fn outputs(stated: parameters::Outputs, owner: &Owner, found: &mut Diagnostics) -> Option<String> {
    let name = owner.expand(&filled(stated.config_map_name)?);
    if !is_object_name(&name) || name.len() > MAX_OBJECT_NAME {
        let (fault, fix) = (
            format!("{} is not a ConfigMap's name", quoted(&name)),
            "use lower-case letters, digits and dashes",
        );
        found.error(Code::Malformed, "outputs.configMapName", fault, fix);
        return None;
    }
    Some(name)
}

fn error_response(stated: parameters::ErrorResponse) -> ErrorResponse {
    let parameters::ErrorResponse {
        error_code,
        response_code,
        response_page_path,
        min_ttl,
    } = stated;
    ErrorResponse {
        error_code: error_code.unwrap_or_default(),
        response_code,
        response_page_path: response_page_path.unwrap_or_default().into(),
        min_ttl: min_ttl.unwrap_or(ERROR_TTL),
    }
}
