//! What CloudFront refuses. The providers' CRDs check almost none of it.

mod behavior;
mod newer;
mod origin;
pub mod printable;

use std::collections::BTreeSet;

use super::host::is_alias;
use super::names::{is_uuid, made_of, parse_arn};
use super::values::{ERROR_CODES, MAX_COMMENT};
use super::{Certificate, Config, HOME_REGION, Place, Ref, Reference};
use crate::cloudfront::Text;
use crate::document::{Code, Diagnostic, quoted};

pub fn check(config: &Config<Ref>) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    settings(config, &mut found);
    error_responses(config, &mut found);
    origin::check(config, &mut found);
    behavior::check(config, &mut found);
    newer::check(config, &mut found);
    printable::check(config, &mut found);
    found
}

pub const HOST_FIX: &str = "give a host name such as www.example.com, with no scheme, port or path";

fn settings(config: &Config<Ref>, found: &mut Vec<Diagnostic>) {
    let mut refuse = |code, field, fault: String, fix: &str| found.push(Place::Top.refusal(code, field, fault, fix));
    if config.description.chars().count() > MAX_COMMENT {
        refuse(
            Code::OverLimit,
            "description",
            format!("is longer than {MAX_COMMENT} characters"),
            "shorten it",
        );
    }
    for alias in config.aliases.iter().filter(|alias| !is_alias(alias)) {
        refuse(
            Code::Malformed,
            "aliases",
            format!("{} is not a host name", quoted(alias)),
            HOST_FIX,
        );
    }
    if let Some(Certificate {
        arn: Ref::Given(arn), ..
    }) = &config.certificate
    {
        match parse_arn(arn, "acm") {
            Some((HOME_REGION, _)) => {}
            Some((region, _)) => refuse(
                Code::NotAllowed,
                "certificateARN",
                format!("is in {}", quoted(region)),
                "use one from us-east-1",
            ),
            None => refuse(
                Code::Malformed,
                "certificateARN",
                "is not an ACM certificate's ARN".into(),
                "give arn:aws:acm:us-east-1:…",
            ),
        }
    }
    let root = &config.default_root_object;
    if root.starts_with('/') || root.len() > 255 {
        let fault = format!("{} starts with a slash or is over 255 characters", quoted(root));
        refuse(
            Code::Malformed,
            "defaultRootObject",
            fault,
            "give an object name such as index.html",
        );
    }
    let acl = config.web_acl_id.known().unwrap_or_default();
    let is_global = parse_arn(acl, "wafv2").is_some_and(|(_, resource)| resource.starts_with("global/webacl/"));
    if !acl.is_empty() && !is_global && !is_uuid(acl) {
        let fix = "give the ARN of a web ACL with CloudFront scope (…:global/webacl/…), or External";
        refuse(
            Code::Malformed,
            "webACLID",
            format!("{} is not a web ACL that CloudFront can use", quoted(acl)),
            fix,
        );
    }
    if let Some(geo) = &config.geo_restriction {
        if geo.countries.is_empty() {
            refuse(
                Code::Missing,
                "geoRestriction",
                "allows or denies no country".into(),
                "list one, or remove the restriction",
            );
        }
        let is_code = |code: &&Text| code.len() == 2 && code.bytes().all(|byte| byte.is_ascii_uppercase());
        for code in geo
            .countries
            .iter()
            .filter(|code| !is_code(code) || matches!(code.as_str(), "UK" | "EU"))
        {
            let fix = "use two-letter ISO 3166 codes such as GB";
            refuse(
                Code::Malformed,
                "geoRestriction",
                format!("{} is not a country code", quoted(code)),
                fix,
            );
        }
    }
    let is_tag_text = |text: &str| made_of(text, " _.:/=+-@");
    for (key, value) in &config.tags {
        if !(1..=128).contains(&key.len()) || value.len() > 256 || !is_tag_text(key) || !is_tag_text(value) {
            let fix = "use letters, digits, spaces and _.:/=+-@, up to 128 in a key and 256 in a value";
            refuse(
                Code::Malformed,
                "tags",
                format!("CloudFront does not take the tag {}", quoted(key)),
                fix,
            );
        }
    }
}

fn error_responses(config: &Config<Ref>, found: &mut Vec<Diagnostic>) {
    let mut seen = BTreeSet::new();
    for (index, response) in config.custom_error_responses.iter().enumerate() {
        let mut refuse = |code, field, fault: String, fix: &str| {
            found.push(Place::ErrorResponse(index).refusal(code, field, fault, fix))
        };
        let (code, page) = (response.error_code, &response.response_page_path);
        if !ERROR_CODES.contains(&code) {
            refuse(
                Code::NotAllowed,
                "errorCode",
                format!("{code} cannot be customised"),
                &format!("use one of {ERROR_CODES:?}"),
            );
        } else if !seen.insert(code) {
            refuse(
                Code::Duplicate,
                "errorCode",
                format!("{code} has a response already"),
                "keep one of the two",
            );
        }
        match response.response_code {
            Some(_) if page.is_empty() => refuse(
                Code::Missing,
                "responsePagePath",
                "is missing".into(),
                "a response code needs a page",
            ),
            None if !page.is_empty() => refuse(
                Code::Missing,
                "responseCode",
                "is missing".into(),
                "a page needs a response code",
            ),
            Some(code) if code != 200 && !ERROR_CODES.contains(&code) => {
                refuse(
                    Code::NotAllowed,
                    "responseCode",
                    format!("{code} cannot be returned"),
                    &format!("use 200 or one of {ERROR_CODES:?}"),
                );
            }
            _ => {}
        }
        if !page.is_empty() && !page.starts_with('/') {
            refuse(
                Code::Malformed,
                "responsePagePath",
                format!("{} does not start with a slash", quoted(page)),
                "add one",
            );
        }
    }
}
