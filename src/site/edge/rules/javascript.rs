//! The JavaScript that runs a function's rules at the edge.
//!
//! It keeps to ES 5.1 and the `crypto` module, which both of CloudFront's runtimes have. A change to its
//! text is published in place, under the key that `stored_keys` gives the function.

use serde_json::json;

use super::redirects::RedirectsCode;
use super::rule::{Routing, Rule, Rules};
use super::{prefixing, query};
use crate::cloudfront::Text;
use crate::cloudfront::values::MAX_FUNCTION_BYTES;

const START: &str = "  var request = event.request;\n";

const HOST: &str = r"  var host = request.headers.host ? request.headers.host.value : '';
  host = host.toLowerCase().replace(/\.?(:\d+)?$/, '');
";

/// App links, OpenID and ACME name files under `/.well-known/` that have no extension.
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

// The variant for a user's code that prefixes the path must fit wherever the usual code does.
const _: () = assert!(prefixing::START.len() + prefixing::TO_INDEX.len() <= START.len() + TO_INDEX.len());

fn to_app(page: &str) -> String {
    let page = page.replace('\\', r"\\").replace('\'', r"\'");
    format!("  if (last.indexOf('.') < 0) request.uri = '{page}';\n")
}

impl Rule<'_> {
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
            Self::UserCode(embedded) => embedded.call(),
            Self::Routing(Routing::DirectoryIndex) => [LAST_SEGMENT, TO_INDEX].concat(),
            Self::Routing(Routing::SinglePageApp { page }) => [LAST_SEGMENT, &to_app(page)].concat(),
        }
    }
}

impl<'a> Rules<'a> {
    /// The whole function, which may be over CloudFront's limit.
    pub fn javascript(&self) -> String {
        self.javascript_with(self.redirects_code())
    }

    /// The JavaScript that looks up the redirects, chosen to fit the room that the other rules leave. `None` if the
    /// function has no redirects.
    pub fn redirects_code(&self) -> Option<&'a RedirectsCode> {
        let redirects = self.redirects()?;
        let room = MAX_FUNCTION_BYTES.saturating_sub(self.javascript_with(None).len());
        Some(redirects.code_within(room))
    }

    /// The whole function, with this JavaScript for looking up its redirects.
    pub fn javascript_with(&self, redirects_code: Option<&RedirectsCode>) -> String {
        let embedded = self.user_code();
        let is_async = embedded.is_some_and(|embedded| embedded.is_async);
        let parts = [
            embedded.map_or("", |embedded| &embedded.code),
            self.moved(),
            redirects_code.map_or("", |code| &code.javascript),
            if is_async { "async " } else { "" },
            "function handler(event) {\n",
            &self.statements(),
            "  return request;\n}\n",
        ];
        parts.concat()
    }

    fn statements(&self) -> String {
        let prefixes_blindly = self.user_code().is_some_and(|embedded| embedded.prefixes_blindly);
        let statements_of = |rules: &[Rule]| rules.iter().map(Rule::javascript).collect::<String>();
        match self.0.as_slice() {
            [earlier @ .., Rule::Routing(Routing::DirectoryIndex)] if prefixes_blindly => [
                prefixing::START,
                &statements_of(earlier),
                LAST_SEGMENT,
                prefixing::TO_INDEX,
            ]
            .concat(),
            all => [START, &statements_of(all)].concat(),
        }
    }

    /// The JavaScript function `moved`, which builds a redirect's response. Empty if no rule needs it.
    fn moved(&self) -> &'static str {
        let may_replace_query = |rule: &Rule| matches!(rule, Rule::UserCode(embedded) if embedded.may_replace_query);
        let mut with_any_query = self.0.iter().skip_while(|rule| !may_replace_query(rule));
        if with_any_query.any(Rule::can_redirect) {
            query::MOVED_WITH_ANY_QUERY
        } else if self.0.iter().any(Rule::can_redirect) {
            query::MOVED
        } else {
            ""
        }
    }
}
