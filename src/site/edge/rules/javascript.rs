//! What a behavior's one viewer-request function does, as data, and the JavaScript that does it at the edge.
//!
//! That keeps to ES 5.1 and the `crypto` module, which both of CloudFront's runtimes have. A change to its
//! text is published in place, under the function's old `key`.

pub mod chaining;
pub mod key;
pub mod meaning;
pub mod password;
mod prefixing;
mod query;
pub mod redirects;
#[cfg(test)]
mod tests;

use serde_json::json;

use crate::cloudfront::values::MAX_FUNCTION_BYTES;
use crate::cloudfront::{Set, Text};
use chaining::Chained;
use password::Password;
use redirects::{LookUp, Redirects};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Routing {
    /// `/x/` is its index, and `/x` redirects to `/x/`.
    DirectoryIndex,
    /// A path that names no file is the app's `page`.
    SinglePageApp { page: Text },
}

#[derive(Clone, Copy)]
pub enum Rule<'a> {
    /// These names answer with a redirect to `domain`.
    RedirectNames {
        names: &'a Set,
        domain: &'a str,
    },
    Password(&'a Password),
    Redirects(&'a Redirects),
    OwnCode(&'a Chained),
    Routing(&'a Routing),
}

/// The rules of one function, in the order in which they run.
#[derive(Clone)]
pub struct Rules<'a>(pub Vec<Rule<'a>>);

const START: &str = "  var request = event.request;\n";

const HOST: &str = r"  var host = request.headers.host ? request.headers.host.value : '';
  host = host.toLowerCase().replace(/\.?(:\d+)?$/, '');
";

/// App links, OpenID and ACME name files there that have no extension.
const WELL_KNOWN: &str = "/.well-known/";
const LAST_SEGMENT: &str = "  if (request.uri.indexOf('/.well-known/') === 0) return request;
  var last = request.uri.split('/').pop();
";

/// A browser reads `//host` and `/\host` as another site, so leading slashes collapse into one.
const TO_INDEX: &str = r"  if (last === '') request.uri += 'index.html';
  else if (last.indexOf('.') < 0) return moved(request, ('/' + request.uri + '/').replace(/^[\/\\\s]+/, '/'));
";

const REDIRECT: &str = "  var answer = redirected(request);
  if (answer) return answer;
";

fn to_app(page: &str) -> String {
    let page = page.replace('\\', r"\\").replace('\'', r"\'");
    format!("  if (last.indexOf('.') < 0) request.uri = '{page}';\n")
}

impl Rule<'_> {
    /// Whether it keeps anyone out. Nothing behind such a rule is served without it.
    fn guards(&self) -> bool {
        match self {
            Self::Password(_) | Self::OwnCode(_) => true,
            Self::RedirectNames { .. } | Self::Redirects(_) | Self::Routing(_) => false,
        }
    }

    fn redirects(&self) -> bool {
        match self {
            Self::RedirectNames { .. } | Self::Redirects(_) | Self::Routing(Routing::DirectoryIndex) => true,
            Self::Password(_) | Self::OwnCode(_) | Self::Routing(Routing::SinglePageApp { .. }) => false,
        }
    }

    /// Statements that read and change `request`. A user's text goes in as a quoted string, so it stays text.
    fn javascript(&self) -> String {
        match self {
            Self::RedirectNames { names, domain } => {
                let names = json!(names.iter().map(Text::as_str).collect::<Vec<_>>().join(" "));
                let origin = json!(format!("https://{domain}"));
                format!(
                    "{HOST}  if ({names}.split(' ').indexOf(host) >= 0) return moved(request, {origin} + request.uri);\n"
                )
            }
            Self::Password(password) => password.javascript(),
            Self::Redirects(_) => REDIRECT.to_owned(),
            Self::OwnCode(own) => own.call(),
            Self::Routing(Routing::DirectoryIndex) => [LAST_SEGMENT, TO_INDEX].concat(),
            Self::Routing(Routing::SinglePageApp { page }) => [LAST_SEGMENT, &to_app(page)].concat(),
        }
    }
}

impl<'a> Rules<'a> {
    pub fn guards(&self) -> bool {
        self.0.iter().any(Rule::guards)
    }

    pub fn own_code(&self) -> Option<&'a Chained> {
        self.0.iter().find_map(|rule| {
            if let Rule::OwnCode(own) = rule {
                Some(*own)
            } else {
                None
            }
        })
    }

    pub fn redirects(&self) -> Option<&'a Redirects> {
        self.0.iter().find_map(|rule| {
            if let Rule::Redirects(redirects) = rule {
                Some(*redirects)
            } else {
                None
            }
        })
    }

    /// It may still be over CloudFront's limit.
    pub fn javascript(&self) -> String {
        self.javascript_with(self.look_up())
    }

    /// The code for its redirects, in the room that the other rules leave.
    pub fn look_up(&self) -> Option<&'a LookUp> {
        let redirects = self.redirects()?;
        Some(redirects.look_up_within(MAX_FUNCTION_BYTES.saturating_sub(self.javascript_with(None).len())))
    }

    fn javascript_with(&self, look_up: Option<&LookUp>) -> String {
        let own = self.own_code();
        let (own_code, prefix) = own.map_or(("", ""), |own| (&own.code, if own.is_async { "async " } else { "" }));
        let moved = self.moved();
        let redirected = look_up.map_or("", |look_up| &look_up.javascript);
        let statements = self.statements();
        format!("{own_code}{moved}{redirected}{prefix}function handler(event) {{\n{statements}  return request;\n}}\n")
    }

    fn statements(&self) -> String {
        match self.0.as_slice() {
            [earlier @ .., Rule::Routing(Routing::DirectoryIndex)]
                if self.own_code().is_some_and(|own| own.prefixes_blindly) =>
            {
                let earlier: String = earlier.iter().map(Rule::javascript).collect();
                [prefixing::START, &earlier, LAST_SEGMENT, prefixing::TO_INDEX].concat()
            }
            all => [START, &all.iter().map(Rule::javascript).collect::<String>()].concat(),
        }
    }

    /// The function `moved`, if a rule needs it.
    fn moved(&self) -> &'static str {
        let replaces_query = |rule: &Rule| matches!(rule, Rule::OwnCode(own) if own.may_replace_query);
        if self
            .0
            .iter()
            .skip_while(|rule| !replaces_query(rule))
            .any(Rule::redirects)
        {
            query::MOVED_WITH_ANY_QUERY
        } else if self.0.iter().any(Rule::redirects) {
            query::MOVED
        } else {
            ""
        }
    }
}
