//! Keys that end in a digest of what the resource holds, such as `cache-policy-0123abcd`.

use crate::cloudfront::Text;
use crate::document::digest;

const DIGITS: usize = 8;

pub fn build(prefix: &str, content: &[&str]) -> Text {
    [prefix, &digest(content, DIGITS)].concat().into()
}

pub fn matches(prefix: &str, key: &str) -> bool {
    key.strip_prefix(prefix).is_some_and(is_digest)
}

pub fn is_digest(text: &str) -> bool {
    text.len() == DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}
