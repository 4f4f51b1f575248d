//! `cors`: its defaults, its rules, and what a preflight needs on its way.
//!
//! CloudFront adds the headers, but passes a preflight on to the origin. A bucket refuses one unless it has a rule.

use std::collections::{BTreeMap, BTreeSet};

use super::behaviors::BehaviorNotes;
use super::origins::Role;
use super::{Site, set_of};
use crate::api::parameters;
use crate::api::words::{HeaderValue, Method, OriginRequestPolicy};
use crate::cloudfront::cache_policy::ALL;
use crate::cloudfront::forwarding::PREFLIGHT_HEADERS;
use crate::cloudfront::headers::{CORS_PREFIX, is_token};
use crate::cloudfront::host::is_alias;
use crate::cloudfront::managed_policies::CORS_S3_ORIGIN;
use crate::cloudfront::values::{ALL_METHODS, READ_METHODS_AND_OPTIONS, set};
use crate::cloudfront::{Config, Cors, Place, Ref, Set, Text};
use crate::document::{Code, Diagnostics, quoted};
use crate::plan::kinds::bucket::CorsRule;

pub const ALLOW_ORIGIN: &str = "Access-Control-Allow-Origin";
/// With credentials a browser takes `*` for a name, so the usual ones are listed.
const HEADERS_WITH_CREDENTIALS: &[&str] = &["Authorization", "Content-Type"];

/// A behavior's `cors`, whether it is stated as such or as headers. Those are taken out of `responseHeaders`.
pub fn take(stated: &mut parameters::Behavior, place: Place, found: &mut Diagnostics) -> Option<parameters::Cors> {
    let filled = |cors: &parameters::Cors| *cors != parameters::Cors::default();
    let own = stated.cors.take().filter(filled);
    let as_headers = stated
        .response_headers
        .as_mut()
        .map(|headers| take_headers(headers, place, found))
        .filter(filled);
    if own.is_some() && as_headers.is_some() {
        let fault = "is stated beside Access-Control headers in responseHeaders";
        found.error(Code::Conflict, place.path("cors"), fault, "keep one of the two");
    }
    own.or(as_headers)
}

fn take_headers(
    headers: &mut BTreeMap<String, HeaderValue>,
    place: Place,
    found: &mut Diagnostics,
) -> parameters::Cors {
    let mut cors = parameters::Cors::default();
    headers.retain(|name, HeaderValue(value)| {
        let words = || {
            value
                .split(',')
                .map(str::trim)
                .filter(|word| !word.is_empty())
                .map(str::to_owned)
        };
        let mut refuse = |fix: &str| {
            let path = place.path("responseHeaders").field(name);
            found.error(Code::NotAllowed, path, "CloudFront cannot send this value", fix);
        };
        match name
            .to_ascii_lowercase()
            .strip_prefix(CORS_PREFIX)
            .filter(|_| !value.is_empty())
        {
            Some("allow-origin") => cors.origins = Some(words().collect()),
            Some("allow-headers") => cors.headers = Some(words().collect()),
            Some("expose-headers") => cors.expose_headers = Some(words().collect()),
            Some("allow-methods") if words().all(|word| ALL_METHODS.contains(&word.as_str())) => {
                cors.methods = Some(words().map(|word| Method(word.into())).collect());
            }
            Some("allow-methods") => refuse("list methods such as GET, HEAD"),
            Some("allow-credentials") if let Ok(allows) = value.parse() => cors.credentials = Some(allows),
            Some("allow-credentials") => refuse("use \"true\""),
            Some("max-age") if let Ok(seconds @ 0..) = value.parse::<i32>() => cors.max_age = Some(seconds.into()),
            Some("max-age") => refuse("give a number of seconds"),
            _ => return true,
        }
        false
    });
    cors
}

/// Lets a preflight through, wherever the behavior does not say otherwise.
pub fn fill_defaults(stated: &mut parameters::Behavior, role: Role, is_group: bool, is_legacy: bool) {
    if role.is_static() || is_group {
        let methods = READ_METHODS_AND_OPTIONS.iter().map(|method| Method((*method).into()));
        stated.allowed_methods.get_or_insert_with(|| methods.collect());
    }
    if role.is_static() && is_legacy {
        let headers = Some(PREFLIGHT_HEADERS.map(str::to_owned).into());
        stated
            .forwarded_values
            .get_or_insert_with(|| parameters::ForwardedValues {
                headers,
                ..Default::default()
            });
    } else if role.is_static() {
        stated
            .origin_request_policy
            .get_or_insert_with(|| OriginRequestPolicy(CORS_S3_ORIGIN.into()));
    }
}

pub fn complete(stated: parameters::Cors, allowed_methods: &Set, place: Place, found: &mut Diagnostics) -> Cors {
    let parameters::Cors {
        origins,
        methods,
        headers,
        expose_headers,
        credentials,
        max_age,
    } = stated;
    let credentials = credentials.unwrap_or_default();
    let usual_headers = || set(if credentials { HEADERS_WITH_CREDENTIALS } else { &[ALL] });
    let cors = Cors {
        origins: origins.iter().flatten().map(|origin| normalised(origin)).collect(),
        methods: methods.map_or_else(|| allowed_methods.clone(), |stated| set_of(Some(stated))),
        headers: headers.map_or_else(usual_headers, |stated| set_of(Some(stated))),
        expose_headers: set_of(expose_headers),
        credentials,
        max_age,
        overrides_origin: true,
    };
    check(&cors, |code, field, fault, fix| {
        found.error(code, place.path("cors").field(field), fault, fix)
    });
    cors
}

fn check(cors: &Cors, mut refuse: impl FnMut(Code, &str, String, &str)) {
    for (field, list) in [
        ("origins", &cors.origins),
        ("methods", &cors.methods),
        ("headers", &cors.headers),
    ] {
        if list.is_empty() {
            refuse(
                Code::Missing,
                field,
                "is missing or empty, which CloudFront refuses".into(),
                "list one",
            );
        }
    }
    for origin in cors
        .origins
        .iter()
        .filter(|origin| *origin != ALL && !is_origin(origin))
    {
        let fix = "give one such as https://app.example.com or https://*.example.com, or \"*\"";
        refuse(
            Code::Malformed,
            "origins",
            format!("{} is not an origin", quoted(origin)),
            fix,
        );
    }
    let names = [("headers", &cors.headers), ("exposeHeaders", &cors.expose_headers)];
    for (field, list) in names {
        for name in list
            .iter()
            .filter(|name| !is_token(name) || name.matches(ALL).count() > 1)
        {
            refuse(
                Code::Malformed,
                field,
                format!("{} is not a header's name", quoted(name)),
                "give one to an entry",
            );
        }
    }
    for (field, list) in names.into_iter().chain([("origins", &cors.origins)]) {
        let has_wildcard = if field == "origins" {
            list.contains(ALL)
        } else {
            list.iter().any(|one| one.contains(ALL))
        };
        if cors.credentials && has_wildcard {
            refuse(
                Code::Conflict,
                field,
                "\"*\" does not go with credentials".into(),
                "list them by name",
            );
        }
    }
}

fn is_origin(origin: &str) -> bool {
    let Some(("http" | "https", rest)) = origin.split_once("://") else {
        return false;
    };
    let (host, port) = rest.split_once(':').unwrap_or((rest, "443"));
    (is_alias(host) || host == "localhost") && port.parse::<u16>().is_ok()
}

/// For each behavior, whether a bucket behind it has a rule for an origin that the behavior itself does not allow.
///
/// A rule holds for the whole bucket, and CloudFront passes on what the bucket says to an origin that it does not know.
pub fn share_a_bucket_with_wider_rules(config: &Config<Ref>, notes: &[BehaviorNotes]) -> Vec<bool> {
    let mut allowed_by_bucket: BTreeMap<&str, BTreeSet<Text>> = BTreeMap::new();
    let mut behaviors = Vec::new();
    for (behavior, notes) in config.behaviors().zip(notes) {
        let allowed = notes.cors.as_ref().map(stated_origins).unwrap_or_default();
        let behind = config
            .origins_behind(&behavior.target)
            .filter(|origin| origin.is_bucket());
        let buckets: Vec<_> = behind.map(|origin| origin.files().0).collect();
        for bucket in &buckets {
            allowed_by_bucket
                .entry(bucket)
                .or_default()
                .extend(allowed.iter().cloned());
        }
        behaviors.push((allowed, buckets));
    }
    let has_wider_rule = |allowed: &Set, bucket: &str| {
        let mut of_bucket = allowed_by_bucket.get(bucket).into_iter().flatten();
        !allowed.contains(ALL) && of_bucket.any(|origin| !allowed.contains(origin))
    };
    behaviors
        .iter()
        .map(|(allowed, buckets)| buckets.iter().any(|bucket| has_wider_rule(allowed, bucket)))
        .collect()
}

/// Where none are stated they are those of a managed policy, each of which allows all.
fn stated_origins(cors: &parameters::Cors) -> Set {
    match &cors.origins {
        Some(origins) => origins.iter().map(|origin| normalised(origin)).collect(),
        None => set(&[ALL]),
    }
}

fn normalised(origin: &str) -> Text {
    origin.trim_end_matches('/').to_ascii_lowercase().into()
}

/// Gives the buckets behind the behavior at `position` a rule for its preflights.
pub fn let_buckets_answer(site: &mut Site, position: usize, cors: &Cors, found: &mut Diagnostics) {
    let Some((place, behavior)) = site.config.placed_behaviors().nth(position) else {
        return;
    };
    let behind = site
        .config
        .origins_behind(&behavior.target)
        .filter(|origin| origin.is_bucket());
    let ids: BTreeSet<_> = behind.map(|origin| origin.id.clone()).collect();
    let forwarding = site.forwarding(behavior);
    let is_withheld = |name: &&'static str| forwarding.forwards(name) == Some(false);
    if !behavior.allowed_methods.contains("OPTIONS") {
        let fault = "lacks OPTIONS, so a preflight for cors is refused";
        found.warn(Code::CannotServe, place.path("allowedMethods"), fault, "add it");
    } else if let Some(name) = PREFLIGHT_HEADERS.iter().copied().find(is_withheld) {
        let (fault, fix) = if ids.is_empty() {
            let fix =
                "have the origin answer every OPTIONS with 204, or add Host to cacheKey.headers and use CORS-S3Origin";
            (
                format!("the origin cannot tell a preflight, since {name} does not reach it"),
                fix,
            )
        } else {
            let fix = "forward it, as the policy CORS-S3Origin does";
            (
                format!("a preflight fails, since {name} does not reach the bucket"),
                fix,
            )
        };
        found.warn(Code::CannotServe, place.path("cors"), fault, fix);
    }
    // S3 knows neither OPTIONS nor PATCH in a rule, and takes no rule without a method.
    let methods = cors
        .methods
        .iter()
        .filter(|method| !matches!(method.as_str(), "OPTIONS" | "PATCH"));
    let rule = CorsRule {
        origins: cors.origins.clone(),
        methods: methods.cloned().collect(),
        headers: cors.headers.clone(),
    };
    for bucket in site.buckets.iter_mut().filter(|bucket| ids.contains(&bucket.origin_id)) {
        if !rule.methods.is_empty() {
            bucket.cors.insert(rule.clone());
        }
    }
}
