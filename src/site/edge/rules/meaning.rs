//! What each rule does to a request, without running its JavaScript.

use super::redirects::Redirects;
use super::rule::{Routing, Rule, Rules};
use crate::site::edge::url::with_upper_escapes;

/// Routing leaves this folder alone. App links, OpenID and ACME name files there that have no extension.
const WELL_KNOWN: &str = "/.well-known/";

#[derive(Clone, Debug)]
pub struct ViewerRequest<'a> {
    pub method: &'a str,
    pub host: &'a str,
    pub path: String,
    /// Still encoded, and without its `?`.
    pub query: &'a str,
    pub authorization: &'a str,
}

#[derive(Debug, PartialEq)]
pub enum RuleOutcome {
    /// The request goes on, for this path.
    Forward(String),
    Redirect {
        status: u16,
        location: String,
    },
    Unauthorized,
}

impl Rules<'_> {
    pub fn apply(&self, mut request: ViewerRequest) -> RuleOutcome {
        for rule in &self.0 {
            match rule.apply(&request) {
                RuleOutcome::Forward(path) => request.path = path,
                answer => return answer,
            }
        }
        RuleOutcome::Forward(request.path)
    }
}

impl Rule<'_> {
    pub fn apply(&self, request: &ViewerRequest) -> RuleOutcome {
        match self {
            Self::RedirectNames { names, domain } if names.contains(request.host_name().as_str()) => {
                request.redirect(301, &format!("https://{domain}{}", request.path))
            }
            Self::Password(password) if !password.admits(request.authorization) => RuleOutcome::Unauthorized,
            Self::RedirectNames { .. } | Self::Password(_) => request.unchanged(),
            Self::Redirects(redirects) => redirects.apply(request),
            // What the user's code does is not known, so it is taken to let the request through.
            Self::UserCode(_) => request.unchanged(),
            Self::Routing(routing) => routing.apply(request),
        }
    }
}

impl Routing {
    /// The file that a GET for `path` is turned into, if it is turned into another.
    pub fn rewrite(&self, path: &str) -> Option<String> {
        match self.apply(&ViewerRequest::get("", path)) {
            RuleOutcome::Forward(file) if file != path => Some(file),
            _ => None,
        }
    }

    fn apply(&self, request: &ViewerRequest) -> RuleOutcome {
        let path = &request.path;
        let last_segment = path.rsplit('/').next().unwrap_or_default();
        if path.starts_with(WELL_KNOWN) || last_segment.contains('.') {
            return request.unchanged();
        }
        match self {
            Self::DirectoryIndex if last_segment.is_empty() => RuleOutcome::Forward(format!("{path}index.html")),
            Self::DirectoryIndex => request.redirect(301, &with_one_leading_slash(&format!("/{path}/"))),
            Self::SinglePageApp { page } => RuleOutcome::Forward(page.to_string()),
        }
    }
}

impl Redirects {
    fn apply(&self, request: &ViewerRequest) -> RuleOutcome {
        let path = with_upper_escapes(request.path.clone());
        for redirect in &self.list {
            match redirect.target_for(&path) {
                Some(target) if target.starts_with('/') => {
                    return request.redirect(redirect.status, &with_one_leading_slash(&target));
                }
                Some(url) => return request.redirect(redirect.status, &url),
                None => {}
            }
        }
        request.unchanged()
    }
}

/// A browser reads `//host` and `/\host` as another site.
fn with_one_leading_slash(path: &str) -> String {
    let is_leading = |character: char| matches!(character, '/' | '\\') || character.is_whitespace();
    ["/", path.trim_start_matches(is_leading)].concat()
}

impl<'a> ViewerRequest<'a> {
    pub fn get(host: &'a str, path: &str) -> Self {
        Self {
            method: "GET",
            host,
            path: path.to_owned(),
            query: "",
            authorization: "",
        }
    }

    /// The host without its port and its trailing dot.
    fn host_name(&self) -> String {
        let name = match self.host.rsplit_once(':') {
            Some((name, port)) if port.parse::<u16>().is_ok() => name,
            _ => self.host,
        };
        name.strip_suffix('.').unwrap_or(name).to_lowercase()
    }

    fn unchanged(&self) -> RuleOutcome {
        RuleOutcome::Forward(self.path.clone())
    }

    fn redirect(&self, status: u16, target: &str) -> RuleOutcome {
        // Only after a 307 or a 308 does a browser repeat a request with its method.
        let status = match (self.method, status) {
            ("GET" | "HEAD", _) => status,
            (_, 301 | 308) => 308,
            _ => 307,
        };
        RuleOutcome::Redirect {
            status,
            location: self.with_query(target),
        }
    }

    /// The request's query goes after the target's own, and before its fragment.
    fn with_query(&self, target: &str) -> String {
        if self.query.is_empty() {
            return target.to_owned();
        }
        let (url, fragment) = target.split_at(target.find('#').unwrap_or(target.len()));
        let separator = if url.contains('?') { "&" } else { "?" };
        [url, separator, self.query, fragment].concat()
    }
}
