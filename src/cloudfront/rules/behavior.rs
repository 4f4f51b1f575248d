//! CloudFront's rules for cache behaviors.

use std::collections::BTreeSet;

use crate::cloudfront::managed_policies::{CACHE, ORIGIN_REQUEST, RESPONSE_HEADERS};
use crate::cloudfront::names::{is_resource_id, parse_arn};
use crate::cloudfront::values::{ALL_METHODS, READ_METHODS, READ_METHODS_AND_OPTIONS, VIEWER_EVENTS};
use crate::cloudfront::{
    Behavior, Config, ForwardedCookies, HOME_REGION, LegacyCaching, PathPattern, Place, Ref, Reference, Set, Text,
};
use crate::document::{Code, Diagnostic, one_of, quoted};

pub fn check(config: &Config<Ref>, found: &mut Vec<Diagnostic>) {
    let mut patterns = BTreeSet::new();
    for (place, behavior) in config.placed_behaviors() {
        let mut refuse = |code, field, fault: String, fix: &str| found.push(place.refusal(code, field, fault, fix));
        let path = behavior.path_pattern.as_str();
        if place != Place::DefaultBehavior {
            if path.is_empty() {
                refuse(
                    Code::Missing,
                    "pathPattern",
                    "is missing".into(),
                    "give a pattern such as /images/*",
                );
            } else if path == "*" {
                refuse(
                    Code::Duplicate,
                    "pathPattern",
                    "\"*\" is the default behavior's pattern".into(),
                    "use defaultCacheBehavior",
                );
            } else if !behavior.path_pattern.is_well_formed() {
                let fix = &format!("use up to 255 letters, digits and {}", PathPattern::PUNCTUATION);
                refuse(
                    Code::Malformed,
                    "pathPattern",
                    format!("{} is not a path pattern", quoted(path)),
                    fix,
                );
            } else if !patterns.insert(behavior.path_pattern.bare()) {
                refuse(
                    Code::Duplicate,
                    "pathPattern",
                    format!("{} has a behavior already", quoted(path)),
                    "keep one of the two",
                );
            }
        }
        target(config, behavior, &mut refuse);
        methods(behavior, &mut refuse);
        ids(behavior, &mut refuse);
        edge_code(behavior, &mut refuse);
        if let Some(legacy) = &behavior.legacy {
            legacy_caching(behavior, legacy, &mut refuse);
        }
    }
}

fn is(methods: &Set, wanted: &[&str]) -> bool {
    methods.iter().eq(wanted)
}

fn target(config: &Config<Ref>, behavior: &Behavior<Ref>, refuse: &mut impl FnMut(Code, &'static str, String, &str)) {
    let target = &behavior.target;
    if config.group(target).is_some() {
        if is(&behavior.allowed_methods, ALL_METHODS) {
            refuse(
                Code::Conflict,
                "allowedMethods",
                "an origin group takes no writes".into(),
                "use GET and HEAD, with or without OPTIONS",
            );
        }
    } else if config.origin(target).is_none() && !config.origins.is_empty() {
        let ids = config
            .origins
            .iter()
            .map(|origin| &origin.id)
            .chain(config.origin_groups.iter().map(|group| &group.id));
        let fault = if target.is_empty() {
            "is missing".into()
        } else {
            format!("no origin is named {}", quoted(target))
        };
        refuse(
            Code::Undefined,
            "targetOriginID",
            fault,
            &format!("use {}, or add it under origins", one_of(ids.map(Text::as_str))),
        );
    }
}

fn methods(behavior: &Behavior<Ref>, refuse: &mut impl FnMut(Code, &'static str, String, &str)) {
    let (allowed, cached) = (&behavior.allowed_methods, &behavior.cached_methods);
    let only_reads = |methods| is(methods, READ_METHODS) || is(methods, READ_METHODS_AND_OPTIONS);
    if !only_reads(allowed) && !is(allowed, ALL_METHODS) {
        refuse(
            Code::NotAllowed,
            "allowedMethods",
            "CloudFront has no such set".into(),
            "use GET and HEAD, those and OPTIONS, or all seven",
        );
    } else if only_reads(cached) && !cached.is_subset(allowed) {
        refuse(
            Code::Conflict,
            "cachedMethods",
            "OPTIONS is cached but not allowed".into(),
            "add it to allowedMethods",
        );
    }
    if !only_reads(cached) {
        refuse(
            Code::NotAllowed,
            "cachedMethods",
            "CloudFront has no such set".into(),
            "use GET and HEAD, with or without OPTIONS",
        );
    }
}

/// Ids that belong to something else.
fn ids(behavior: &Behavior<Ref>, refuse: &mut impl FnMut(Code, &'static str, String, &str)) {
    let slots = [
        ("cachePolicy", &behavior.cache_policy, CACHE),
        ("originRequestPolicy", &behavior.origin_request_policy, ORIGIN_REQUEST),
        (
            "responseHeadersPolicy",
            &behavior.response_headers_policy,
            RESPONSE_HEADERS,
        ),
    ];
    for (field, id, _) in &slots {
        let Some(id) = id.known().filter(|id| !id.is_empty()) else {
            continue;
        };
        for (other, _, catalog) in slots.iter().filter(|(other, ..)| other != field) {
            if let Some(name) = catalog.name(id) {
                let fault = format!("is the id of {name}, a policy of another type");
                refuse(Code::Conflict, field, fault, &format!("give it as {other}"));
            }
        }
    }
    for id in behavior
        .trusted_key_groups
        .iter()
        .filter_map(Ref::known)
        .filter(|id| id.starts_with('K') && is_resource_id(id))
    {
        let fault = format!("{} is a public key's id", quoted(id));
        refuse(
            Code::Malformed,
            "trustedKeyGroups",
            fault,
            "put the key into a key group, and give that group's id",
        );
    }
}

fn edge_code(behavior: &Behavior<Ref>, refuse: &mut impl FnMut(Code, &'static str, String, &str)) {
    if behavior.smooth_streaming && !behavior.function_associations.is_empty() {
        let fault = "does not go with a function, such as the one for routing or redirectFrom";
        refuse(
            Code::Conflict,
            "smoothStreaming",
            fault.into(),
            "remove one of the two from this behavior",
        );
    }
    for (event, arn) in &behavior.function_associations {
        if !VIEWER_EVENTS.contains(&event.as_str()) {
            refuse(
                Code::NotAllowed,
                "functionAssociations",
                format!("functions do not run on {}", quoted(event)),
                "use Lambda@Edge for it",
            );
        }
        if let Ref::Given(arn) = arn
            && !parse_arn(arn, "cloudfront").is_some_and(|(_, resource)| resource.starts_with("function/"))
        {
            let fix = "give arn:aws:cloudfront::ACCOUNT:function/NAME";
            refuse(
                Code::Malformed,
                "functionAssociations",
                format!("{} is not a function's ARN", quoted(arn)),
                fix,
            );
        }
    }
    for (event, lambda) in &behavior.lambda_function_associations {
        let mut refuse = |code, fault, fix| refuse(code, "lambdaFunctionAssociations", fault, fix);
        let is_version = |resource: &str| {
            resource
                .split(':')
                .nth(2)
                .is_some_and(|version| version.parse::<u64>().is_ok())
        };
        if !parse_arn(&lambda.arn, "lambda")
            .is_some_and(|(region, resource)| region == HOME_REGION && is_version(resource))
        {
            let fault = format!("{} is not a numbered version in us-east-1", quoted(&lambda.arn));
            refuse(
                Code::Malformed,
                fault,
                "give arn:aws:lambda:us-east-1:ACCOUNT:function:NAME:VERSION",
            );
        }
        if lambda.include_body && event.ends_with("response") {
            refuse(
                Code::Conflict,
                format!("{} has no request body to include", quoted(event)),
                "remove includeBody",
            );
        }
        if VIEWER_EVENTS.contains(&event.as_str()) && !behavior.function_associations.is_empty() {
            refuse(
                Code::Conflict,
                "a function and Lambda@Edge cannot share a behavior's viewer events".into(),
                "keep one kind",
            );
        }
    }
}

fn legacy_caching(
    behavior: &Behavior<Ref>,
    legacy: &LegacyCaching,
    refuse: &mut impl FnMut(Code, &'static str, String, &str),
) {
    let LegacyCaching {
        min_ttl,
        default_ttl,
        max_ttl,
        forwarded,
    } = legacy;
    if !behavior.cache_policy.is_empty() {
        let fault = "a cache policy cannot be combined with TTLs or forwardedValues";
        return refuse(
            Code::Conflict,
            "cachePolicy",
            fault.into(),
            "keep the policy or the legacy settings",
        );
    }
    if !behavior.origin_request_policy.is_empty() {
        refuse(
            Code::Conflict,
            "originRequestPolicy",
            "needs a cache policy, not legacy caching".into(),
            "set it to None, or use cachePolicy",
        );
    }
    if min_ttl > default_ttl || default_ttl > max_ttl {
        let fault = format!("the TTLs {min_ttl}, {default_ttl} and {max_ttl} are out of order");
        refuse(
            Code::Conflict,
            if min_ttl > default_ttl { "minTTL" } else { "maxTTL" },
            fault,
            "keep minTTL <= defaultTTL <= maxTTL",
        );
    }
    if *min_ttl != 0 && forwarded.headers.contains("*") {
        refuse(
            Code::Conflict,
            "minTTL",
            "must be 0 when all headers are forwarded".into(),
            "set it to 0, or list the headers",
        );
    }
    if (forwarded.cookies == ForwardedCookies::Listed) == forwarded.cookie_names.is_empty() {
        let fault = "whitelistedNames and `forward: whitelist` go together";
        refuse(
            Code::Conflict,
            "forwardedValues.cookies",
            fault.into(),
            "state both or neither",
        );
    }
    if !forwarded.query_string && !forwarded.query_string_cache_keys.is_empty() {
        refuse(
            Code::Conflict,
            "forwardedValues.queryStringCacheKeys",
            "the query string is not forwarded".into(),
            "set queryString: true",
        );
    }
}
