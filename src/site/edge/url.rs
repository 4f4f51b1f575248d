//! Paths and URLs as a user writes them, and as a browser sends them.

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

/// What browsers encode in a path, and the backslash, which they would turn into a slash.
const ENCODED: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'`')
    .add(b'{')
    .add(b'}')
    .add(b'\\');

/// Percent-encodes the text as a browser would. What is encoded already stays as it is.
pub fn encode(text: &str) -> String {
    with_upper_escapes(utf8_percent_encode(text, ENCODED).to_string())
}

/// Puts each `%xx` in capitals. `%c3` and `%C3` are the same byte, and must compare as equal.
pub fn with_upper_escapes(mut path: String) -> String {
    let escapes: Vec<usize> = path.match_indices('%').map(|(start, _)| start).collect();
    for start in escapes {
        if let Some(digits) = path.get_mut(start + 1..start + 3)
            && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
        {
            digits.make_ascii_uppercase();
        }
    }
    path
}

/// All that comes before a query or a fragment.
pub fn without_query(url: &str) -> &str {
    url.split(['?', '#']).next().unwrap_or(url)
}

/// Splits an `http` or `https` URL into its host, with any port, and all that follows: `https://a.com:81/x?y` gives
/// `("a.com:81", "/x?y")`. `None` for any other text.
pub fn split(url: &str) -> Option<(&str, &str)> {
    let rest = url.strip_prefix("https://").or_else(|| url.strip_prefix("http://"))?;
    Some(rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len())))
}

/// Whether it is a path alone: with no host, query, fragment or wildcard.
pub fn is_path(text: &str) -> bool {
    text.starts_with('/') && !text.contains(['?', '#', '*']) && !text.contains(char::is_control)
}
