//! What `redirectFrom` and `routing` do to a request, as data, and the JavaScript that does it at the edge.
//!
//! That keeps to ES 5.1, which `cloudfront-js-2.0` has in full. A change to its text replaces the
//! function of every site that uses it, and so redeploys them.

#[cfg_attr(not(test), expect(dead_code, reason = "it states what the JavaScript must do, which a test holds it to"))]
mod meaning;

use serde_json::json;

use crate::cloudfront::{Set, Text};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    /// These names answer with a redirect to `domain`.
    RedirectNames { names: Set, domain: Text },
    /// `/x/` is its index, and `/x` redirects to `/x/`.
    DirectoryIndex,
    /// A path that names no file is the app.
    SinglePageApp,
}

/// The rules of one viewer-request function, in the order in which they run.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rules(pub Vec<Rule>);

/// CloudFront hands over query keys and values still encoded, so they are joined as they are.
const MOVED: &str = "function moved(request, location) {
  var pairs = [];
  Object.keys(request.querystring).forEach(function (key) {
    var entry = request.querystring[key];
    (entry.multiValue || [entry]).forEach(function (one) {
      pairs.push(key + '=' + one.value);
    });
  });
  var value = pairs.length ? location + '?' + pairs.join('&') : location;
  return { statusCode: 301, statusDescription: 'Moved Permanently', headers: { location: { value: value } } };
}

";

const HOST: &str = r"  var host = request.headers.host ? request.headers.host.value : '';
  host = host.toLowerCase().replace(/\.?(:\d+)?$/, '');
";

const LAST_SEGMENT: &str = "  var last = request.uri.slice(request.uri.lastIndexOf('/') + 1);\n";

const TO_APP: &str = "  if (last.indexOf('.') < 0) request.uri = '/index.html';\n";

/// A browser reads `//host` and `/\host` as another site, so leading slashes collapse into one.
const TO_INDEX: &str = r"  if (last === '') request.uri += 'index.html';
  else if (last.indexOf('.') < 0) return moved(request, ('/' + request.uri + '/').replace(/^[\/\\\s]+/, '/'));
";

impl Rule {
    /// Whether it keeps anyone out. Nothing behind such a rule is served without it.
    fn guards(&self) -> bool {
        match self {
            Self::RedirectNames { .. } | Self::DirectoryIndex | Self::SinglePageApp => false,
        }
    }

    fn calls_moved(&self) -> bool {
        match self {
            Self::RedirectNames { .. } | Self::DirectoryIndex => true,
            Self::SinglePageApp => false,
        }
    }

    /// Statements that read and change `request`. A user's text goes in as JSON, so it stays text.
    fn javascript(&self) -> String {
        match self {
            Self::RedirectNames { names, domain } => {
                let (names, origin) = (json!(names), json!(format!("https://{domain}")));
                format!("{HOST}  if ({names}.indexOf(host) >= 0) return moved(request, {origin} + request.uri);\n")
            }
            Self::DirectoryIndex => [LAST_SEGMENT, TO_INDEX].concat(),
            Self::SinglePageApp => [LAST_SEGMENT, TO_APP].concat(),
        }
    }
}

impl Rules {
    pub fn guards(&self) -> bool {
        self.0.iter().any(Rule::guards)
    }

    pub fn javascript(&self) -> String {
        let helpers = if self.0.iter().any(Rule::calls_moved) { MOVED } else { "" };
        let statements: String = self.0.iter().map(Rule::javascript).collect();
        format!(
            "{helpers}function handler(event) {{\n  var request = event.request;\n{statements}  return request;\n}}\n"
        )
    }
}
