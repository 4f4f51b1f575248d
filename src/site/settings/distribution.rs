//! The fields of a distribution that depend on no other part of the site, with their defaults.

use crate::api::parameters::{self, Parameters};
use crate::cloudfront::values::{DEFAULT_ERROR_TTL, MAX_COMMENT};
use crate::cloudfront::{
    Config, ErrorResponse, GeoRestriction, GeoRule, Logging, Ref, S3Bucket, Set, Text, ViewerMtls, ViewerMtlsMode,
};
use crate::document::{Code, Diagnostics, quoted};
use crate::site::optional::{non_empty, text_or};
use crate::site::owner::Owner;

pub const MTLS_MODE: ViewerMtlsMode = ViewerMtlsMode::Required;
pub const PRICE_CLASS: &str = "PriceClass_All";
pub const MINIMUM_TLS: &str = "TLSv1.2_2021";

/// A configuration with only these fields set. Every other field is left empty.
pub fn resolve(stated: &Parameters, owner: &Owner, diagnostics: &mut Diagnostics) -> Config<Ref> {
    let description = description(stated.description.as_deref().unwrap_or_default(), diagnostics);
    let geo_restriction = stated
        .geo_restriction
        .as_ref()
        .and_then(|stated| geo_restriction(stated, diagnostics));
    let logging = stated
        .logging
        .as_ref()
        .and_then(|stated| logging(stated, owner, diagnostics));
    let viewer_mtls = stated.viewer_mtls.as_ref().and_then(viewer_mtls);
    Config {
        description,
        geo_restriction,
        logging,
        http_version: text_or(stated.http_version.clone(), default_http_version(viewer_mtls.as_ref())),
        viewer_mtls,
        enabled: stated.enabled.unwrap_or(true),
        ipv6: stated.ipv6.unwrap_or(true),
        price_class: text_or(stated.price_class.clone(), PRICE_CLASS),
        anycast_ip_list_id: text_or(stated.anycast_ip_list_id.as_deref(), ""),
        custom_error_responses: stated
            .custom_error_responses
            .iter()
            .flatten()
            .map(error_response)
            .collect(),
        ..Config::default()
    }
}

/// Client certificates do not work over HTTP/3.
pub fn default_http_version(mtls: Option<&ViewerMtls>) -> &'static str {
    if mtls.is_some() { "http2" } else { "http2and3" }
}

fn viewer_mtls(stated: &parameters::ViewerMtls) -> Option<ViewerMtls> {
    let trust_store_id = text_or(stated.trust_store_id.as_deref(), "");
    if trust_store_id.is_empty() && stated.mode.is_none() {
        return None;
    }
    Some(ViewerMtls {
        mode: stated.mode.clone().map_or(MTLS_MODE, |word| word.0.into()),
        trust_store_id,
        ..ViewerMtls::default()
    })
}

fn description(stated: &str, diagnostics: &mut Diagnostics) -> Text {
    let words: Vec<_> = stated.split_whitespace().collect();
    let one_line = words.join(" ");
    let Some((cut, _)) = one_line.char_indices().nth(MAX_COMMENT) else {
        return one_line.into();
    };
    let fault = format!("is cut to {MAX_COMMENT} characters");
    diagnostics.warn(Code::Surprising, "description", fault, "shorten it");
    one_line[..cut].trim_end().into()
}

fn geo_restriction(stated: &parameters::GeoRestriction, diagnostics: &mut Diagnostics) -> Option<GeoRestriction> {
    let denied = stated.deny.as_ref().filter(|denied| !denied.is_empty());
    let (kind, listed) = match (&stated.allow, denied) {
        (None, None) => return None,
        // An empty allow list would mean nobody, so it is left for the rules to refuse.
        (Some(allowed), None) => (GeoRule::Allow, allowed),
        (None, Some(denied)) => (GeoRule::Deny, denied),
        (Some(_), Some(_)) => {
            diagnostics.error(Code::Conflict, "geoRestriction", "has both allow and deny", "keep one");
            return None;
        }
    };
    let countries: Set = listed.iter().map(|country| country.0.clone()).collect();
    Some(GeoRestriction { kind, countries })
}

fn logging(stated: &parameters::Logging, owner: &Owner, diagnostics: &mut Diagnostics) -> Option<Logging> {
    let states_other_fields = stated.prefix.is_some() || stated.include_cookies.is_some();
    if stated.bucket.is_none() && states_other_fields {
        let fix = "name the bucket for the logs";
        diagnostics.error(Code::Missing, "logging.bucket", "is missing", fix);
    }
    let bucket = non_empty(stated.bucket.as_deref())?;
    Some(Logging {
        bucket: log_host(bucket, diagnostics),
        prefix: owner.expand(stated.prefix.as_deref().unwrap_or_default()).into(),
        include_cookies: stated.include_cookies.unwrap_or_default(),
    })
}

/// `bucket` is a bucket's name, or already its host.
fn log_host(bucket: Text, diagnostics: &mut Diagnostics) -> Text {
    if S3Bucket::from_host(&bucket).is_some() {
        return bucket;
    }
    if !S3Bucket::is_name(&bucket) {
        let fault = format!("{} is not a bucket's name", quoted(&bucket));
        let fix = "give the name alone, in lower case";
        diagnostics.error(Code::Malformed, "logging.bucket", fault, fix);
    }
    let named = S3Bucket {
        name: &bucket,
        region: None,
    };
    named.host()
}

fn error_response(stated: &parameters::ErrorResponse) -> ErrorResponse {
    ErrorResponse {
        error_code: stated.error_code.unwrap_or_default(),
        response_code: stated.response_code,
        response_page_path: text_or(stated.response_page_path.as_deref(), ""),
        min_ttl: stated.min_ttl.unwrap_or(DEFAULT_ERROR_TTL),
    }
}
