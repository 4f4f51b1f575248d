//! Reads `redirects`, and checks each one by itself. `redirect_loops` follows them.

use super::edge_rules::redirects::{BUDGET, LookUp, Redirect, Redirects};
use super::url;
use crate::api::parameters::{self, Parameters};
use crate::cloudfront::host::is_host;
use crate::document::{Code, Diagnostics, Path, quoted};

const STATUSES: [u16; 4] = [301, 302, 307, 308];
const TARGET_FIX: &str = "give a path such as /plans, or a URL such as https://blog.example.com/";

/// Whether the site names no origin, and needs none.
pub fn are_all_there_is(stated: &Parameters) -> bool {
    stated.bucket.is_none()
        && stated.load_balancer.is_none()
        && stated.origins.as_ref().is_none_or(Vec::is_empty)
        && stated
            .redirects
            .iter()
            .flatten()
            .any(|redirect| redirect.from.as_deref() == Some("/*"))
}

/// `None` if there are none, or if one is refused.
pub fn resolve(stated: Vec<parameters::Redirect>, are_alone: bool, found: &mut Diagnostics) -> Option<Redirects> {
    let read = stated.into_iter().enumerate().map(|(index, one)| {
        read(one, &mut |code, field, fault, fix| {
            found.error(code, path(index, field), fault, fix)
        })
    });
    let list: Vec<_> = read.collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
    if list.is_empty() {
        return None;
    }
    let redirects = Redirects::new(list, are_alone);
    for (index, earlier) in redirects.covering().into_iter().enumerate() {
        if let Some(earlier) = earlier {
            let fault = format!("is never reached, since redirects[{earlier}] comes first");
            found.warn(
                Code::Unreachable,
                path(index, "from"),
                fault,
                "move it up, or remove it",
            );
        }
    }
    Some(redirects)
}

pub fn warn_if_slow(look_up: &LookUp, found: &mut Diagnostics) {
    if look_up.cost > BUDGET {
        let fault = format!(
            "searching them may take a request over {} µs, and CloudFront fails a function that nears 1 ms",
            BUDGET.as_micros()
        );
        let fix = "use fewer or shorter redirects, above all fewer prefixes of different lengths";
        found.warn(Code::Surprising, "redirects", fault, fix);
    }
}

pub fn path(index: usize, field: &str) -> Path {
    Path::from("redirects").index(index).field(field)
}

fn read(stated: parameters::Redirect, refuse: &mut impl FnMut(Code, &str, String, &str)) -> Option<Redirect> {
    let (written, to) = (stated.from.unwrap_or_default(), stated.to.unwrap_or_default());
    let (from, is_prefix) = written
        .strip_suffix('*')
        .map_or((written.as_str(), false), |prefix| (prefix, true));
    let is_path = url::is_path(from);
    if !is_path {
        let fix = "give a path such as /pricing, or a prefix such as /blog/*; a host or a query cannot be matched";
        refuse(
            Code::Malformed,
            "from",
            format!("{} is not a path", quoted(&written)),
            fix,
        );
    }
    let trouble = trouble_with_target(&to, is_prefix);
    if let Some((fault, fix)) = trouble {
        refuse(Code::Malformed, "to", format!("{} {fault}", quoted(&to)), fix);
    }
    let status = STATUSES
        .into_iter()
        .find(|status| i64::from(*status) == stated.status.unwrap_or(301));
    if status.is_none() {
        refuse(
            Code::NotAllowed,
            "status",
            "is not the status of a redirect".into(),
            "use 301, 302, 307 or 308",
        );
    }
    let redirect = Redirect {
        from: url::encode(from),
        is_prefix,
        to: url::encode(&to),
        status: status?,
    };
    (is_path && trouble.is_none()).then_some(redirect)
}

fn trouble_with_target(to: &str, has_rest: bool) -> Option<(&'static str, &'static str)> {
    let fixed = to.strip_suffix('*').unwrap_or(to);
    let takes_rest = fixed != to;
    let is_authority = |authority: &str| {
        let (host, port) = authority.split_once(':').unwrap_or((authority, "443"));
        is_host(&host.to_ascii_lowercase()) && port.parse::<u16>().is_ok()
    };
    let has_dot_segment = to
        .split(['?', '#'])
        .take(1)
        .flat_map(|url| url.split('/'))
        .any(|part| matches!(part, "." | ".."));
    match url::split(fixed) {
        _ if fixed.contains('*') => Some(("has a * before its end", "keep only a final one, or write %2A")),
        _ if takes_rest && !has_rest => Some(("ends in *, and from does not", "end both in *, or neither")),
        _ if to.contains(char::is_control) => Some(("has a control character", TARGET_FIX)),
        _ if has_dot_segment => Some(("has a . or .. segment", "write the path that it stands for")),
        Some((_, "")) if takes_rest => Some(("would let a visitor choose the host", "put a slash before the *")),
        Some((authority, _)) if is_authority(authority) => None,
        None if to.starts_with('/') && !to.starts_with("//") => None,
        _ => Some(("is neither a path nor a URL", TARGET_FIX)),
    }
}
