//! Values that CloudFront is not known to take. AWS may extend its lists and formats, so each is only a warning.

use super::reporter::Reporter;
use crate::cloudfront::config::{Behavior, Config, Origin, OriginKind, Place, Ref, Reference};
use crate::cloudfront::names::{is_account, is_resource_id, is_uuid, parse_arn};
use crate::cloudfront::values::{COUNTRIES, SHIELD_REGIONS};
use crate::document::{Code, Diagnostic, quoted};

pub fn check(config: &Config<Ref>) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    if let Some(restriction) = &config.geo_restriction {
        let report = &mut Reporter::new(Place::Top, &mut diagnostics);
        for country in &restriction.countries {
            check_country(country, report);
        }
    }
    for (index, origin) in config.origins.iter().enumerate() {
        check_origin(origin, &mut Reporter::new(Place::Origin(index), &mut diagnostics));
    }
    for (place, behavior) in config.behaviors_with_places() {
        check_behavior(behavior, &mut Reporter::new(place, &mut diagnostics));
    }
    diagnostics
}

fn check_country(country: &str, report: &mut Reporter) {
    if !has_word(COUNTRIES, country) {
        let fault = unknown_value_fault(country, "a country");
        let fix = "use ISO 3166 codes, such as GB or SE";
        report.warn(Code::Malformed, "geoRestriction", fault, fix);
    }
}

fn check_origin(origin: &Origin<Ref>, report: &mut Reporter) {
    let region = &origin.shield_region;
    if !region.is_empty() && !has_word(SHIELD_REGIONS, region) {
        let fault = unknown_value_fault(region, "a region with Origin Shield");
        let fix = format!("use the nearest of {}", SHIELD_REGIONS.replace(' ', ", "));
        report.warn(Code::Malformed, "shieldRegion", fault, fix);
    }
    if let OriginKind::Vpc { id: Ref::Given(id), .. } = &origin.kind
        && !id.starts_with("vo_")
    {
        let fault = unknown_value_fault(id, "a VPC origin's id");
        let fix = "give the one that starts with vo_";
        report.warn(Code::Malformed, "vpcOriginID", fault, fix);
    }
}

fn check_behavior(behavior: &Behavior<Ref>, report: &mut Reporter) {
    for id in behavior.trusted_key_groups.iter().filter_map(Ref::known_id) {
        if !is_uuid(id) {
            let fault = unknown_value_fault(id, "a key group's id");
            let fix = "give its id, which is a UUID, and not its name";
            report.warn(Code::Malformed, "trustedKeyGroups", fault, fix);
        }
    }
    for signer in &behavior.trusted_signers {
        if signer != "self" && !is_account(signer) {
            let fault = unknown_value_fault(signer, "an account");
            let fix = "give self, or twelve digits in quotes";
            report.warn(Code::Malformed, "trustedSigners", fault, fix);
        }
    }
    let log_config = &behavior.realtime_log_config;
    if !log_config.is_empty() && !is_log_config_arn(log_config) {
        let fault = unknown_value_fault(log_config, "a real-time log configuration");
        let fix = "give arn:aws:cloudfront::ACCOUNT:realtime-log-config/NAME";
        report.warn(Code::Malformed, "realtimeLogConfigARN", fault, fix);
    }
    let encryption = &behavior.field_level_encryption;
    if !encryption.is_empty() && !is_resource_id(encryption) {
        let fault = unknown_value_fault(encryption, "an id");
        let fix = "give one such as C3KM2WVD605UAY";
        report.warn(Code::Malformed, "fieldLevelEncryptionID", fault, fix);
    }
}

fn is_log_config_arn(arn: &str) -> bool {
    parse_arn(arn, "cloudfront").is_some_and(|(_, resource)| resource.starts_with("realtime-log-config/"))
}

fn has_word(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn unknown_value_fault(value: &str, what: &str) -> String {
    format!("{} is not known as {what}", quoted(value))
}
