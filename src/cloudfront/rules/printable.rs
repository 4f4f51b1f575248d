//! No name, path or id holds a line break or another control character. One gets there by a slip, such as YAML's `|`.
//!
//! The reader refuses those in a Website. These are a Distribution's texts that no other rule spells out.

use crate::cloudfront::{Config, OriginKind, Place, Ref, Set};
use crate::document::{Code, Diagnostic};

pub const FAULT: &str = "has a control character, such as a line break";
pub const FIX: &str = "write it on one line, without YAML's | or >";

pub fn check(config: &Config<Ref>, found: &mut Vec<Diagnostic>) {
    let mut texts = Texts {
        place: Place::Top,
        found,
    };
    texts.one("defaultRootObject", &config.default_root_object);
    texts.given("webACLID", &config.web_acl_id);
    // A description may have several lines.
    config
        .description
        .split_whitespace()
        .for_each(|word| texts.one("description", word));
    if let Some(certificate) = &config.certificate {
        texts.given("certificateARN", &certificate.arn);
    }
    if let Some(logging) = &config.logging {
        texts.one("logging.bucket", &logging.bucket);
        texts.one("logging.prefix", &logging.prefix);
    }
    for (index, origin) in config.origins.iter().enumerate() {
        texts.place = Place::Origin(index);
        texts.one("id", &origin.id);
        texts.one("path", &origin.path);
        if let OriginKind::Vpc { id, .. } = &origin.kind {
            texts.given("vpcOriginID", id);
        }
    }
    for (index, group) in config.origin_groups.iter().enumerate() {
        texts.place = Place::Group(index);
        texts.one("id", &group.id);
    }
    for (index, response) in config.custom_error_responses.iter().enumerate() {
        texts.place = Place::ErrorResponse(index);
        texts.one("responsePagePath", &response.response_page_path);
    }
    for (place, behavior) in config.placed_behaviors() {
        texts.place = place;
        texts.one("realtimeLogConfigARN", &behavior.realtime_log_config);
        texts.one("fieldLevelEncryptionID", &behavior.field_level_encryption);
        for group in &behavior.trusted_key_groups {
            texts.given("trustedKeyGroups", group);
        }
        texts.each("trustedSigners", &behavior.trusted_signers);
        for function in behavior.function_associations.values() {
            texts.given("functionAssociations", function);
        }
        for lambda in behavior.lambda_function_associations.values() {
            texts.one("lambdaFunctionAssociations", &lambda.arn);
        }
        if let Some(legacy) = &behavior.legacy {
            texts.each("forwardedValues.headers", &legacy.forwarded.headers);
            texts.each(
                "forwardedValues.cookies.whitelistedNames",
                &legacy.forwarded.cookie_names,
            );
            texts.each(
                "forwardedValues.queryStringCacheKeys",
                &legacy.forwarded.query_string_cache_keys,
            );
        }
    }
}

/// Checks the texts of one place.
struct Texts<'a> {
    place: Place,
    found: &'a mut Vec<Diagnostic>,
}

impl Texts<'_> {
    fn one(&mut self, field: &'static str, text: &str) {
        if text.contains(char::is_control) {
            self.found.push(self.place.refusal(Code::Malformed, field, FAULT, FIX));
        }
    }

    fn each(&mut self, field: &'static str, texts: &Set) {
        texts.iter().for_each(|text| self.one(field, text));
    }

    fn given(&mut self, field: &'static str, reference: &Ref) {
        if let Ref::Given(text) = reference {
            self.one(field, text);
        }
    }
}
