//! Refuses a line break or another control character in a name, path or id. Such a character comes from a slip, such as
//! YAML's `|`.
//!
//! A Website's strings are checked when they are parsed. This module covers the strings of a Distribution whose syntax
//! no other rule checks.

use super::reporter::Reporter;
use crate::cloudfront::config::{Behavior, Config, OriginKind, Place, Ref};
use crate::cloudfront::text::Set;
use crate::document::{Code, Diagnostic};

pub const FAULT: &str = "has a control character, such as a line break";
pub const FIX: &str = "write it on one line, without YAML's | or >";

pub fn check(config: &Config<Ref>, diagnostics: &mut Vec<Diagnostic>) {
    check_settings(config, &mut Reporter::new(Place::Top, diagnostics));
    for (index, origin) in config.origins.iter().enumerate() {
        let report = &mut Reporter::new(Place::Origin(index), diagnostics);
        check_text("id", &origin.id, report);
        check_text("path", &origin.path, report);
        if let OriginKind::Vpc { id, .. } = &origin.kind {
            check_reference("vpcOriginID", id, report);
        }
    }
    for (index, group) in config.origin_groups.iter().enumerate() {
        let report = &mut Reporter::new(Place::Group(index), diagnostics);
        check_text("id", &group.id, report);
    }
    for (index, response) in config.custom_error_responses.iter().enumerate() {
        let report = &mut Reporter::new(Place::ErrorResponse(index), diagnostics);
        check_text("responsePagePath", &response.response_page_path, report);
    }
    for (place, behavior) in config.behaviors_with_places() {
        check_behavior(behavior, &mut Reporter::new(place, diagnostics));
    }
}

fn check_settings(config: &Config<Ref>, report: &mut Reporter) {
    check_text("defaultRootObject", &config.default_root_object, report);
    check_reference("webACLID", &config.web_acl_id, report);
    // A description may have several lines.
    for word in config.description.split_whitespace() {
        check_text("description", word, report);
    }
    if let Some(certificate) = &config.certificate {
        check_reference("certificateARN", &certificate.arn, report);
    }
    if let Some(logging) = &config.logging {
        check_text("logging.bucket", &logging.bucket, report);
        check_text("logging.prefix", &logging.prefix, report);
    }
}

fn check_behavior(behavior: &Behavior<Ref>, report: &mut Reporter) {
    check_text("realtimeLogConfigARN", &behavior.realtime_log_config, report);
    check_text("fieldLevelEncryptionID", &behavior.field_level_encryption, report);
    for group in &behavior.trusted_key_groups {
        check_reference("trustedKeyGroups", group, report);
    }
    check_set("trustedSigners", &behavior.trusted_signers, report);
    for function in behavior.function_associations.values() {
        check_reference("functionAssociations", function, report);
    }
    for lambda in behavior.lambda_function_associations.values() {
        check_text("lambdaFunctionAssociations", &lambda.arn, report);
    }
    if let Some(legacy) = &behavior.legacy {
        let cookies = &legacy.forwarded.cookie_names;
        let query_keys = &legacy.forwarded.query_string_cache_keys;
        check_set("forwardedValues.headers", &legacy.forwarded.headers, report);
        check_set("forwardedValues.cookies.whitelistedNames", cookies, report);
        check_set("forwardedValues.queryStringCacheKeys", query_keys, report);
    }
}

fn check_text(field: &'static str, text: &str, report: &mut Reporter) {
    if text.contains(char::is_control) {
        report.refuse(Code::Malformed, field, FAULT, FIX);
    }
}

fn check_set(field: &'static str, texts: &Set, report: &mut Reporter) {
    for text in texts {
        check_text(field, text, report);
    }
}

fn check_reference(field: &'static str, reference: &Ref, report: &mut Reporter) {
    if let Ref::Given(text) = reference {
        check_text(field, text, report);
    }
}
