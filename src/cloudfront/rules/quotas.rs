//! The quotas of a new account. AWS raises them on request, so exceeding a quota is only a warning.

use super::reporter::Reporter;
use crate::cloudfront::config::{Behavior, Config, Place, Ref};
use crate::cloudfront::values::UNLESS_RAISED;
use crate::document::{Code, Diagnostic};

pub fn check(config: &Config<Ref>) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    let report = &mut Reporter::new(Place::Top, &mut diagnostics);
    check_count("cacheBehaviors", config.cache_behaviors.len(), 75, report);
    check_count("origins", config.origins.len(), 100, report);
    check_count("originGroups", config.origin_groups.len(), 10, report);
    check_count("aliases", config.aliases.len(), 100, report);
    check_count("tags", config.tags.len(), 50, report);
    for (index, origin) in config.origins.iter().enumerate() {
        let report = &mut Reporter::new(Place::Origin(index), &mut diagnostics);
        check_count("headers", origin.headers.len(), 30, report);
    }
    for (place, behavior) in config.behaviors_with_places() {
        check_behavior(behavior, &mut Reporter::new(place, &mut diagnostics));
    }
    for (index, origin) in config.origins.iter().enumerate() {
        let report = &mut Reporter::new(Place::Origin(index), &mut diagnostics);
        check_timeout("readTimeout", origin.kind.read_timeout(), 120, report);
        check_timeout("keepaliveTimeout", origin.kind.keepalive_timeout(), 300, report);
    }
    diagnostics
}

fn check_behavior(behavior: &Behavior<Ref>, report: &mut Reporter) {
    check_count("trustedKeyGroups", behavior.trusted_key_groups.len(), 4, report);
    if let Some(legacy) = &behavior.legacy {
        let headers = legacy.forwarded.headers.len();
        let query_keys = legacy.forwarded.query_string_cache_keys.len();
        let cookies = legacy.forwarded.cookie_names.len();
        check_count("forwardedValues.headers", headers, 10, report);
        check_count("forwardedValues.queryStringCacheKeys", query_keys, 10, report);
        check_count("forwardedValues.cookies.whitelistedNames", cookies, 10, report);
    }
}

fn check_count(field: &'static str, count: usize, quota: usize, report: &mut Reporter) {
    if count > quota {
        let fault = format!("{count} entries are over the default quota of {quota}");
        report.warn(Code::OverQuota, field, fault, format!("use fewer, {UNLESS_RAISED}"));
    }
}

fn check_timeout(field: &'static str, seconds: Option<i64>, quota: i64, report: &mut Reporter) {
    if let Some(seconds) = seconds
        && seconds > quota
    {
        let fault = format!("{seconds} s is over the default quota of {quota}");
        report.warn(Code::OverQuota, field, fault, format!("use less, {UNLESS_RAISED}"));
    }
}
