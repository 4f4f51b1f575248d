//! The JavaScript behind `routing` and `redirectFrom`.
//!
//! It keeps to ES 5.1, which `cloudfront-js-2.0` has in full. A change to this text replaces the
//! function of every site that uses it, and so redeploys them.

use serde_json::json;

use crate::api::words::{DIRECTORY_INDEX, SINGLE_PAGE_APP};
use crate::cloudfront::Set;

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

const LAST_SEGMENT: &str = "  var last = request.uri.slice(request.uri.lastIndexOf('/') + 1);\n";

const TO_APP: &str = "  if (last.indexOf('.') < 0) request.uri = '/index.html';\n";

/// A browser reads `//host` and `/\host` as another site, so leading slashes collapse into one.
const TO_INDEX: &str = r"  if (last === '') request.uri += 'index.html';
  else if (last.indexOf('.') < 0) return moved(request, ('/' + request.uri + '/').replace(/^[\/\\\s]+/, '/'));
";

pub fn compile(routing: Option<&str>, redirect: Option<(&str, &Set)>) -> String {
    let mut code = String::new();
    if redirect.is_some() || routing == Some(DIRECTORY_INDEX) {
        code += MOVED;
    }
    code += "function handler(event) {\n  var request = event.request;\n";
    if let Some((domain, names)) = redirect {
        code += "  var host = request.headers.host ? request.headers.host.value : '';\n";
        code += "  host = host.toLowerCase().replace(/\\.?(:\\d+)?$/, '');\n";
        let (names, origin) = (json!(names), json!(format!("https://{domain}")));
        code += &format!("  if ({names}.indexOf(host) >= 0) return moved(request, {origin} + request.uri);\n");
    }
    if let Some(routing) = routing {
        code += LAST_SEGMENT;
        code += if routing == SINGLE_PAGE_APP { TO_APP } else { TO_INDEX };
    }
    code + "  return request;\n}\n"
}
