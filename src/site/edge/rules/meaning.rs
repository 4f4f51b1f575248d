//! What each rule does to a request, without running its JavaScript.

use super::redirects::Redirects;
use super::{Routing, Rule, Rules, WELL_KNOWN};

#[derive(Clone, Debug)]
pub struct Request<'a> {
    pub method: &'a str,
    pub host: &'a str,
    pub path: String,
    /// Still encoded, and without its `?`.
    pub query: &'a str,
    pub authorization: &'a str,
}

#[derive(Debug, PartialEq)]
pub enum Outcome {
    /// The request goes on, for this path.
    Forward(String),
    /// With its status and location.
    Redirect(u16, String),
    Unauthorized,
}

impl Rules<'_> {
    pub fn apply(&self, mut request: Request) -> Outcome {
        for rule in &self.0 {
            match rule.apply(&request) {
                Outcome::Forward(path) => request.path = path,
                answer => return answer,
            }
        }
        Outcome::Forward(request.path)
    }
}

impl Rule<'_> {
    /// OwnResource code cannot be seen into, and is taken to let the request through.
    pub fn apply(&self, request: &Request) -> Outcome {
        match self {
            Self::RedirectNames { names, domain } if names.contains(request.name().as_str()) => {
                request.redirect(301, &format!("https://{domain}{}", request.path))
            }
            Self::Password(password) if !password.admits(request.authorization) => Outcome::Unauthorized,
            Self::Redirects(redirects) if let Some(answer) = redirects.apply(request) => answer,
            Self::Routing(routing) => routing.apply(request),
            Self::RedirectNames { .. } | Self::Password(_) | Self::Redirects(_) | Self::OwnCode(_) => {
                Outcome::Forward(request.path.clone())
            }
        }
    }
}

impl Routing {
    /// The file that a GET for `path` is turned into, if it is turned into another.
    pub fn rewrite(&self, path: &str) -> Option<String> {
        match self.apply(&Request::get("", path)) {
            Outcome::Forward(file) if file != path => Some(file),
            _ => None,
        }
    }

    fn apply(&self, request: &Request) -> Outcome {
        let path = &request.path;
        let last_segment = path.rsplit('/').next().unwrap_or_default();
        match self {
            _ if path.starts_with(WELL_KNOWN) || last_segment.contains('.') => Outcome::Forward(path.clone()),
            Self::DirectoryIndex if last_segment.is_empty() => Outcome::Forward(format!("{path}index.html")),
            Self::DirectoryIndex => request.redirect(301, &on_this_site(&format!("/{path}/"))),
            Self::SinglePageApp { page } => Outcome::Forward(page.to_string()),
        }
    }
}

impl Redirects {
    fn apply(&self, request: &Request) -> Option<Outcome> {
        let path = with_upper_escapes(&request.path);
        let (redirect, rest) = self
            .list
            .iter()
            .find_map(|redirect| Some((redirect, redirect.rest(&path)?)))?;
        let to = redirect
            .to
            .strip_suffix('*')
            .map_or_else(|| redirect.to.clone(), |start| [start, rest].concat());
        Some(request.redirect(
            redirect.status,
            &if to.starts_with('/') { on_this_site(&to) } else { to },
        ))
    }
}

/// `%c3` and `%C3` are the same byte.
pub fn with_upper_escapes(path: &str) -> String {
    let mut upper = path.to_owned();
    for (start, _) in path.match_indices('%') {
        let digits = upper.get_mut(start + 1..start + 3);
        if let Some(digits) = digits.filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit())) {
            digits.make_ascii_uppercase();
        }
    }
    upper
}

/// A browser reads `//host` and `/\host` as another site.
fn on_this_site(path: &str) -> String {
    let is_leading = |character: char| matches!(character, '/' | '\\') || character.is_whitespace();
    ["/", path.trim_start_matches(is_leading)].concat()
}

impl<'a> Request<'a> {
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
    fn name(&self) -> String {
        let name = match self.host.rsplit_once(':') {
            Some((name, port)) if port.parse::<u16>().is_ok() => name,
            _ => self.host,
        };
        name.strip_suffix('.').unwrap_or(name).to_lowercase()
    }

    /// The query is kept, after the target's own and before its fragment.
    fn redirect(&self, status: u16, target: &str) -> Outcome {
        let status = match (self.method, status) {
            ("GET" | "HEAD", _) => status,
            (_, 301 | 308) => 308,
            _ => 307,
        };
        if self.query.is_empty() {
            return Outcome::Redirect(status, target.to_owned());
        }
        let (url, fragment) = target.split_at(target.find('#').unwrap_or(target.len()));
        Outcome::Redirect(
            status,
            [url, if url.contains('?') { "&" } else { "?" }, self.query, fragment].concat(),
        )
    }
}
