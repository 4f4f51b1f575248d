//! Tells a request's way in words, with a line for each thing that happens to it and none for the rest.

use crate::cloudfront::cache_policy::ALL;
use crate::cloudfront::{ErrorResponse, GeoRule, Set};
use crate::trace::{Caching, Guard, Journey, OriginRequest, Parts, ResponseHeaders};

const MAX_LISTED: usize = 8;
const UNSEEN: &str = "which was made elsewhere and cannot be seen into";

pub fn tell(journey: &Journey) -> String {
    let mut lines = vec![("behavior", behavior(journey))];
    lines.extend(journey.guards.iter().filter_map(guard).map(|line| ("guard", line)));
    lines.extend(journey.edge.iter().map(|step| ("edge", step.clone())));
    for code in &journey.unseen_code {
        lines.push((
            "code",
            format!(
                "{} runs on {}; what it does cannot be seen from here",
                code.name, code.event
            ),
        ));
    }
    if let Some(redirect) = &journey.redirect {
        lines.push(("redirect", format!("{} to {}", redirect.status, redirect.location)));
    }
    if let Some(refusal) = &journey.refusal {
        let status = refusal
            .status
            .map_or("no answer".to_owned(), |status| status.to_string());
        lines.push(("refused", format!("{status}: {}", refusal.reason)));
    }
    lines.extend(journey.origin.iter().map(|request| ("origin", origin(request))));
    if let Some(failover) = &journey.failover {
        lines.push((
            "failover",
            format!("on {}, {}", list(&failover.status_codes), origin(&failover.origin)),
        ));
    }
    lines.extend(
        journey
            .forwarded
            .iter()
            .filter_map(forwarded)
            .map(|line| ("forwards", line)),
    );
    lines.extend(
        journey
            .cache
            .iter()
            .map(|cache| ("cache", caching(cache, &journey.method))),
    );
    lines.extend(
        journey
            .response_headers
            .iter()
            .flat_map(response_headers)
            .map(|line| ("response", line)),
    );
    lines.extend(
        journey
            .error_responses
            .iter()
            .map(|response| ("errors", error_response(response))),
    );
    lines.extend(journey.notes.iter().map(|note| ("note", note.clone())));

    let method = if journey.method == "GET" {
        String::new()
    } else {
        format!("{} ", journey.method)
    };
    let (mut story, mut last_label) = (format!("{method}{}\n", journey.url), "");
    for (label, line) in lines {
        story += &format!(
            "  {:<10} {}\n",
            if label == last_label { "" } else { label },
            line.replace(char::is_control, " ")
        );
        last_label = label;
    }
    story
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let more = items.len().saturating_sub(MAX_LISTED);
    items.truncate(MAX_LISTED);
    if more > 0 {
        format!("{} and {more} more", items.join(", "))
    } else {
        items.join(", ")
    }
}

fn in_a_sentence(parts: &[String]) -> String {
    match parts {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => parts.concat(),
    }
}

fn behavior(
    Journey {
        behavior,
        not_matched,
        shadows,
        ..
    }: &Journey,
) -> String {
    let remarks = [("not", not_matched), ("shadows", shadows)]
        .into_iter()
        .filter(|(_, patterns)| !patterns.is_empty());
    let remarks: Vec<_> = remarks
        .map(|(word, patterns)| format!("{word} {}", list(patterns)))
        .collect();
    if remarks.is_empty() {
        behavior.clone()
    } else {
        format!("{behavior} ({})", remarks.join("; "))
    }
}

fn guard(guard: &Guard) -> Option<String> {
    Some(match guard {
        Guard::ClientCertificate => "a client certificate is required".to_owned(),
        Guard::WebAcl(arn) if arn.is_empty() => "a web ACL, if something else has attached one".to_owned(),
        Guard::WebAcl(arn) => format!("the web ACL {}", arn.split('/').nth(2).unwrap_or(arn)),
        Guard::GeoRestriction(geo) => {
            let only = if geo.kind == GeoRule::Allow { "only" } else { "not" };
            format!("a geo restriction: {only} from {}", list(&geo.countries))
        }
        Guard::Signing => "a signed URL or signed cookies".to_owned(),
        Guard::Password(secret) => format!("a password, from the Secret {secret}"),
        // These have lines of their own, where they do something.
        Guard::Https | Guard::EdgeCode(_) => return None,
    })
}

fn origin(OriginRequest { id, url, headers }: &OriginRequest) -> String {
    let with = if headers.is_empty() {
        String::new()
    } else {
        format!(", with the origin's headers {}", list(headers))
    };
    format!("{id}: {}{with}", url.trim_start_matches("https://"))
}

fn parts(
    Parts {
        headers,
        except_headers,
        cookies,
        query,
        ..
    }: &Parts,
) -> Vec<String> {
    let all_headers = if except_headers.is_empty() {
        "all headers".to_owned()
    } else {
        format!("all headers but {}", list(except_headers))
    };
    let some = |names: &Set, noun: &str, all: &str| match names.len() {
        0 => None,
        _ if names.contains(ALL) => Some(all.to_owned()),
        1 => Some(format!("the {noun} {}", list(names))),
        _ => Some(format!("the {noun}s {}", list(names))),
    };
    let all = [
        some(query, "query parameter", "the whole query"),
        some(headers, "header", &all_headers),
        some(cookies, "cookie", "all cookies"),
    ];
    all.into_iter().flatten().collect()
}

fn forwarded(forwarded: &Parts) -> Option<String> {
    let what = in_a_sentence(&parts(forwarded));
    match &forwarded.policy {
        Some(policy) if forwarded.is_known => Some(format!("{what} ({policy})")),
        Some(policy) => Some(format!("by the policy {policy}, {UNSEEN}")),
        None => Some(what).filter(|what| !what.is_empty()),
    }
}

fn caching(
    Caching {
        caches_method,
        ttl,
        key,
    }: &Caching,
    method: &str,
) -> String {
    let (policy, in_key) = (key.policy.as_deref().unwrap_or_default(), parts(key));
    let sent = if in_key.is_empty() {
        String::new()
    } else {
        format!("; the origin gets {}", in_a_sentence(&in_key))
    };
    let ttl = match ttl {
        _ if !caches_method => return format!("never, for {method}{sent}"),
        None => return format!("by the policy {policy}, {UNSEEN}"),
        Some(ttl) if ttl.max == 0 => return format!("never ({policy}){sent}"),
        Some(ttl) => ttl,
    };
    let key = if in_key.is_empty() {
        "the path alone".to_owned()
    } else {
        in_a_sentence(&[vec!["the path".to_owned()], in_key].concat())
    };
    let usual = if ttl.default == 0 {
        "only if the origin asks".to_owned()
    } else {
        duration(ttl.default)
    };
    let range = match (ttl.min, ttl.max) {
        (min, max) if min == max => "whatever the origin says".to_owned(),
        (0, max) => format!("the origin may set up to {}", duration(max)),
        (min, max) => format!("the origin may set {} to {}", duration(min), duration(max)),
    };
    format!("{usual}; the key is {key} ({policy}; {range})")
}

/// In the largest unit that gives a whole number.
fn duration(seconds: i64) -> String {
    let units = [(31_536_000, "year"), (86_400, "day"), (3600, "hour"), (60, "minute")];
    let (length, unit) = units
        .into_iter()
        .find(|(length, _)| seconds != 0 && seconds % length == 0)
        .unwrap_or((1, "second"));
    format!(
        "{} {unit}{}",
        seconds / length,
        if seconds == length { "" } else { "s" }
    )
}

fn response_headers(
    ResponseHeaders {
        policy,
        is_known,
        set,
        unless_sent,
        removed,
        cors,
    }: &ResponseHeaders,
) -> Vec<String> {
    if !is_known {
        return vec![format!("by the policy {policy}, {UNSEEN}")];
    }
    let mut lines = vec![format!("by {policy}:")];
    for (name, value) in set {
        lines.push(format!(
            "{name}: {value}{}",
            if unless_sent.contains(name) {
                " (unless the origin sends one)"
            } else {
                ""
            }
        ));
    }
    if let Some(cors) = cors {
        let origins = if cors.origins.contains(ALL) {
            "any origin".to_owned()
        } else {
            list(&cors.origins)
        };
        let credentials = if cors.credentials { ", with credentials" } else { "" };
        lines.push(format!("CORS for {origins}: {}{credentials}", list(&cors.methods)));
    }
    if !removed.is_empty() {
        lines.push(format!("without {}", list(removed)));
    }
    lines
}

fn error_response(
    ErrorResponse {
        error_code,
        response_code,
        response_page_path,
        min_ttl,
    }: &ErrorResponse,
) -> String {
    let kept = format!("is kept for {}", duration(*min_ttl));
    match response_code {
        Some(status) => format!("a {error_code} becomes {status} with {response_page_path}, and {kept}"),
        None => format!("a {error_code} {kept}"),
    }
}
