//! CloudFront's rules for cache behaviors.

use std::collections::BTreeSet;

use super::reporter::Reporter;
use crate::cloudfront::config::{Behavior, Config, ForwardedCookies, LegacyCaching, Place, Ref, Reference};
use crate::cloudfront::names::{PathPattern, is_resource_id, parse_arn};
use crate::cloudfront::policies::check_ttl_order;
use crate::cloudfront::policies::managed_policies::{CACHE, Catalog, ORIGIN_REQUEST, RESPONSE_HEADERS};
use crate::cloudfront::text::Set;
use crate::cloudfront::values::{ALL, ALL_METHODS, HOME_REGION, READ_METHODS, READ_METHODS_AND_OPTIONS, VIEWER_EVENTS};
use crate::document::{Code, Diagnostic, one_of, quoted};

/// Each field that names a policy, with the managed policies that belong in it.
const POLICY_FIELDS: [(&str, Catalog); 3] = [
    ("cachePolicy", CACHE),
    ("originRequestPolicy", ORIGIN_REQUEST),
    ("responseHeadersPolicy", RESPONSE_HEADERS),
];
const USE_READ_METHODS: &str = "use GET and HEAD, with or without OPTIONS";

pub fn check(config: &Config<Ref>, diagnostics: &mut Vec<Diagnostic>) {
    let mut earlier_patterns = BTreeSet::new();
    for (place, behavior) in config.behaviors_with_places() {
        let report = &mut Reporter::new(place, diagnostics);
        if place != Place::DefaultBehavior {
            check_pattern(&behavior.path_pattern, &mut earlier_patterns, report);
        }
        check_target(config, behavior, report);
        check_methods(behavior, report);
        check_policy_type("cachePolicy", &behavior.cache_policy, report);
        check_policy_type("originRequestPolicy", &behavior.origin_request_policy, report);
        check_policy_type("responseHeadersPolicy", &behavior.response_headers_policy, report);
        check_key_groups(behavior, report);
        check_functions(behavior, report);
        check_lambdas(behavior, report);
        if let Some(legacy) = &behavior.legacy {
            check_legacy_caching(behavior, legacy, report);
        }
    }
}

fn check_pattern<'a>(pattern: &'a PathPattern, earlier: &mut BTreeSet<&'a str>, report: &mut Reporter) {
    let text = pattern.as_str();
    if text.is_empty() {
        let fix = "give a pattern such as /images/*";
        report.refuse(Code::Missing, "pathPattern", "is missing", fix);
    } else if text == "*" {
        let fault = "\"*\" is the default behavior's pattern";
        report.refuse(Code::Duplicate, "pathPattern", fault, "use defaultCacheBehavior");
    } else if !pattern.is_well_formed() {
        let fault = format!("{} is not a path pattern", quoted(text));
        let fix = format!("use up to 255 letters, digits and {}", PathPattern::PUNCTUATION);
        report.refuse(Code::Malformed, "pathPattern", fault, fix);
    } else if !earlier.insert(pattern.bare()) {
        let fault = format!("{} has a behavior already", quoted(text));
        report.refuse(Code::Duplicate, "pathPattern", fault, "keep one of the two");
    }
}

fn check_target(config: &Config<Ref>, behavior: &Behavior<Ref>, report: &mut Reporter) {
    let target = &behavior.target;
    if config.group(target).is_some() {
        if is_exactly(&behavior.allowed_methods, ALL_METHODS) {
            let fault = "an origin group takes no writes";
            report.refuse(Code::Conflict, "allowedMethods", fault, USE_READ_METHODS);
        }
        return;
    }
    // A site without any origin already gets an error for that.
    if config.origin(target).is_some() || config.origins.is_empty() {
        return;
    }
    let fault = if target.is_empty() {
        "is missing".to_owned()
    } else {
        format!("no origin is named {}", quoted(target))
    };
    let origins = config.origins.iter().map(|origin| origin.id.as_str());
    let groups = config.origin_groups.iter().map(|group| group.id.as_str());
    let fix = format!("use {}, or add it under origins", one_of(origins.chain(groups)));
    report.refuse(Code::Undefined, "targetOriginID", fault, fix);
}

fn check_methods(behavior: &Behavior<Ref>, report: &mut Reporter) {
    const NO_SUCH_SET: &str = "CloudFront has no such set";
    let allowed = &behavior.allowed_methods;
    let cached = &behavior.cached_methods;
    if !is_read_only(allowed) && !is_exactly(allowed, ALL_METHODS) {
        let fix = "use GET and HEAD, those and OPTIONS, or all seven";
        report.refuse(Code::NotAllowed, "allowedMethods", NO_SUCH_SET, fix);
    } else if is_read_only(cached) && !cached.is_subset(allowed) {
        let fault = "OPTIONS is cached but not allowed";
        report.refuse(Code::Conflict, "cachedMethods", fault, "add it to allowedMethods");
    }
    if !is_read_only(cached) {
        report.refuse(Code::NotAllowed, "cachedMethods", NO_SUCH_SET, USE_READ_METHODS);
    }
}

fn is_read_only(methods: &Set) -> bool {
    is_exactly(methods, READ_METHODS) || is_exactly(methods, READ_METHODS_AND_OPTIONS)
}

fn is_exactly(methods: &Set, sorted: &[&str]) -> bool {
    methods.iter().eq(sorted)
}

/// Refuses the id of a managed policy that belongs in another field.
fn check_policy_type(field: &'static str, policy: &Ref, report: &mut Reporter) {
    let Some(id) = policy.known_id().filter(|id| !id.is_empty()) else {
        return;
    };
    for (right_field, catalog) in &POLICY_FIELDS {
        if *right_field != field
            && let Some(name) = catalog.name(id)
        {
            let fault = format!("is the id of {name}, a policy of another type");
            report.refuse(Code::Conflict, field, fault, format!("give it as {right_field}"));
        }
    }
}

fn check_key_groups(behavior: &Behavior<Ref>, report: &mut Reporter) {
    for id in behavior.trusted_key_groups.iter().filter_map(Ref::known_id) {
        if id.starts_with('K') && is_resource_id(id) {
            let fault = format!("{} is a public key's id", quoted(id));
            let fix = "put the key into a key group, and give that group's id";
            report.refuse(Code::Malformed, "trustedKeyGroups", fault, fix);
        }
    }
}

fn check_functions(behavior: &Behavior<Ref>, report: &mut Reporter) {
    const FIELD: &str = "functionAssociations";
    if behavior.smooth_streaming && !behavior.function_associations.is_empty() {
        let fault = "does not go with a function, such as the one for routing or redirectFrom";
        let fix = "remove one of the two from this behavior";
        report.refuse(Code::Conflict, "smoothStreaming", fault, fix);
    }
    for (event, function) in &behavior.function_associations {
        if !VIEWER_EVENTS.contains(&event.as_str()) {
            let fault = format!("functions do not run on {}", quoted(event));
            report.refuse(Code::NotAllowed, FIELD, fault, "use Lambda@Edge for it");
        }
        if let Ref::Given(arn) = function
            && !is_function_arn(arn)
        {
            let fault = format!("{} is not a function's ARN", quoted(arn));
            let fix = "give arn:aws:cloudfront::ACCOUNT:function/NAME";
            report.refuse(Code::Malformed, FIELD, fault, fix);
        }
    }
}

fn is_function_arn(arn: &str) -> bool {
    parse_arn(arn, "cloudfront").is_some_and(|(_, resource)| resource.starts_with("function/"))
}

fn check_lambdas(behavior: &Behavior<Ref>, report: &mut Reporter) {
    const FIELD: &str = "lambdaFunctionAssociations";
    for (event, lambda) in &behavior.lambda_function_associations {
        if !is_edge_lambda_arn(&lambda.arn) {
            let fault = format!("{} is not a numbered version in us-east-1", quoted(&lambda.arn));
            let fix = "give arn:aws:lambda:us-east-1:ACCOUNT:function:NAME:VERSION";
            report.refuse(Code::Malformed, FIELD, fault, fix);
        }
        if lambda.include_body && event.ends_with("response") {
            let fault = format!("{} has no request body to include", quoted(event));
            report.refuse(Code::Conflict, FIELD, fault, "remove includeBody");
        }
        if VIEWER_EVENTS.contains(&event.as_str()) && !behavior.function_associations.is_empty() {
            let fault = "a function and Lambda@Edge cannot share a behavior's viewer events";
            report.refuse(Code::Conflict, FIELD, fault, "keep one kind");
        }
    }
}

fn is_edge_lambda_arn(arn: &str) -> bool {
    let Some((HOME_REGION, resource)) = parse_arn(arn, "lambda") else {
        return false;
    };
    // The resource is `function:NAME:VERSION`.
    let version = resource.split(':').nth(2);
    version.is_some_and(|version| version.parse::<u64>().is_ok())
}

fn check_legacy_caching(behavior: &Behavior<Ref>, legacy: &LegacyCaching, report: &mut Reporter) {
    if !behavior.cache_policy.is_empty() {
        let fault = "a cache policy cannot be combined with TTLs or forwardedValues";
        let fix = "keep the policy or the legacy settings";
        report.refuse(Code::Conflict, "cachePolicy", fault, fix);
        return;
    }
    if !behavior.origin_request_policy.is_empty() {
        let fault = "needs a cache policy, not legacy caching";
        let fix = "set it to None, or use cachePolicy";
        report.refuse(Code::Conflict, "originRequestPolicy", fault, fix);
    }
    if let Some(refusal) = check_ttl_order(legacy.min_ttl, legacy.default_ttl, legacy.max_ttl) {
        report.add(refusal);
    }

    let forwarded = &legacy.forwarded;
    if legacy.min_ttl != 0 && forwarded.headers.contains(ALL) {
        let fault = "must be 0 when all headers are forwarded";
        report.refuse(Code::Conflict, "minTTL", fault, "set it to 0, or list the headers");
    }
    let needs_cookie_names = forwarded.cookies == ForwardedCookies::Listed;
    let has_cookie_names = !forwarded.cookie_names.is_empty();
    if needs_cookie_names != has_cookie_names {
        let fault = "whitelistedNames and `forward: whitelist` go together";
        let fix = "state both or neither";
        report.refuse(Code::Conflict, "forwardedValues.cookies", fault, fix);
    }
    if !forwarded.query_string && !forwarded.query_string_cache_keys.is_empty() {
        let fault = "the query string is not forwarded";
        let fix = "set queryString: true";
        report.refuse(Code::Conflict, "forwardedValues.queryStringCacheKeys", fault, fix);
    }
}
