//! CloudFront's rules for the settings of a distribution as a whole.

use super::reporter::Reporter;
use crate::cloudfront::config::{Config, GeoRestriction, Place, Ref, Reference, Tags};
use crate::cloudfront::names::host::is_alias;
use crate::cloudfront::names::{is_alphanumeric_or, is_uuid, parse_arn};
use crate::cloudfront::values::{HOME_REGION, MAX_COMMENT};
use crate::document::{Code, Diagnostic, quoted};

pub const HOST_FIX: &str = "give a host name such as www.example.com, with no scheme, port or path";

pub fn check(config: &Config<Ref>, diagnostics: &mut Vec<Diagnostic>) {
    let report = &mut Reporter::new(Place::Top, diagnostics);
    if config.description.chars().count() > MAX_COMMENT {
        let fault = format!("is longer than {MAX_COMMENT} characters");
        report.refuse(Code::OverLimit, "description", fault, "shorten it");
    }
    for alias in &config.aliases {
        if !is_alias(alias) {
            let fault = format!("{} is not a host name", quoted(alias));
            report.refuse(Code::Malformed, "aliases", fault, HOST_FIX);
        }
    }
    if let Some(certificate) = &config.certificate
        && let Ref::Given(arn) = &certificate.arn
    {
        check_certificate(arn, report);
    }
    check_root_object(&config.default_root_object, report);
    if let Some(web_acl) = config.web_acl_id.known_id() {
        check_web_acl(web_acl, report);
    }
    if let Some(restriction) = &config.geo_restriction {
        check_geo_restriction(restriction, report);
    }
    check_tags(&config.tags, report);
}

fn check_certificate(arn: &str, report: &mut Reporter) {
    match parse_arn(arn, "acm") {
        Some((HOME_REGION, _)) => {}
        Some((region, _)) => {
            let fault = format!("is in {}", quoted(region));
            report.refuse(Code::NotAllowed, "certificateARN", fault, "use one from us-east-1");
        }
        None => {
            let fault = "is not an ACM certificate's ARN";
            report.refuse(Code::Malformed, "certificateARN", fault, "give arn:aws:acm:us-east-1:…");
        }
    }
}

fn check_root_object(name: &str, report: &mut Reporter) {
    if name.starts_with('/') || name.len() > 255 {
        let fault = format!("{} starts with a slash or is over 255 characters", quoted(name));
        let fix = "give an object name such as index.html";
        report.refuse(Code::Malformed, "defaultRootObject", fault, fix);
    }
}

fn check_web_acl(id: &str, report: &mut Reporter) {
    // A web ACL of WAF Classic goes by a UUID.
    if id.is_empty() || is_uuid(id) {
        return;
    }
    let is_global = parse_arn(id, "wafv2").is_some_and(|(_, resource)| resource.starts_with("global/webacl/"));
    if !is_global {
        let fault = format!("{} is not a web ACL that CloudFront can use", quoted(id));
        let fix = "give the ARN of a web ACL with CloudFront scope (…:global/webacl/…), or External";
        report.refuse(Code::Malformed, "webACLID", fault, fix);
    }
}

fn check_geo_restriction(restriction: &GeoRestriction, report: &mut Reporter) {
    if restriction.countries.is_empty() {
        let fix = "list one, or remove the restriction";
        report.refuse(Code::Missing, "geoRestriction", "allows or denies no country", fix);
    }
    for code in &restriction.countries {
        if !may_be_a_country(code) {
            let fault = format!("{} is not a country code", quoted(code));
            let fix = "use two-letter ISO 3166 codes such as GB";
            report.refuse(Code::Malformed, "geoRestriction", fault, fix);
        }
    }
}

fn may_be_a_country(code: &str) -> bool {
    let is_common_mistake = matches!(code, "UK" | "EU");
    code.len() == 2 && code.bytes().all(|byte| byte.is_ascii_uppercase()) && !is_common_mistake
}

fn check_tags(tags: &Tags, report: &mut Reporter) {
    const PUNCTUATION: &str = " _.:/=+-@";
    for (key, value) in tags {
        let is_valid_key = (1..=128).contains(&key.len()) && is_alphanumeric_or(key, PUNCTUATION);
        let is_valid_value = value.len() <= 256 && is_alphanumeric_or(value, PUNCTUATION);
        if !is_valid_key || !is_valid_value {
            let fault = format!("CloudFront does not take the tag {}", quoted(key));
            let fix = "use letters, digits, spaces and _.:/=+-@, up to 128 in a key and 256 in a value";
            report.refuse(Code::Malformed, "tags", fault, fix);
        }
    }
}
