//! Short digests for resource keys, names and annotations. Live resources contain them, so the algorithm may not
//! change.

use ring::digest::{Context, SHA256};

const HEX_DIGITS: &[u8; 16] = b"0123456789abcdef";

/// The first `length` hex digits of the SHA-256 of `parts`, each of which is ended by a zero byte.
pub fn digest(parts: &[&str], length: usize) -> String {
    let mut hasher = Context::new(&SHA256);
    for part in parts {
        hasher.update(part.as_bytes());
        hasher.update(&[0]);
    }
    let hash = hasher.finish();
    let nibbles = hash.as_ref().iter().flat_map(|byte| [byte >> 4, byte & 0x0f]);
    let digits = nibbles.map(|nibble| char::from(HEX_DIGITS[usize::from(nibble)]));
    digits.take(length).collect()
}
