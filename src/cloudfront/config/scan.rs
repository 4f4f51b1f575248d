//! Quick looks at every value of a configuration, which spare most calls from writing it out as JSON.
//!
//! A derived `Hash` hands each value's bytes to its `Hasher`. So it is a walk that cannot forget a field.

use std::hash::{Hash, Hasher};

use super::{Config, Ref};

/// JSON writes a control character as `\u0000`.
const LONGEST_ESCAPE: usize = 6;
/// A field's name and the punctuation around it.
const LONGEST_LABEL: usize = 40;

struct Visitor<F>(F);

impl<F: FnMut(&[u8])> Hasher for Visitor<F> {
    fn write(&mut self, value: &[u8]) {
        self.0(value);
    }

    fn finish(&self) -> u64 {
        0
    }
}

impl Config<Ref> {
    /// If false, no text has it. The bytes of a number may make it true.
    pub fn may_contain(&self, byte: u8) -> bool {
        let mut is_found = false;
        self.hash(&mut Visitor(|value: &[u8]| is_found |= value.contains(&byte)));
        is_found
    }

    pub fn json_bytes(&self) -> usize {
        serde_json::to_vec(self).map_or(0, |json| json.len())
    }

    /// Never less than `json_bytes`.
    pub fn json_bytes_at_most(&self) -> usize {
        let mut bytes = 0;
        self.hash(&mut Visitor(|value: &[u8]| {
            bytes += LONGEST_LABEL + LONGEST_ESCAPE * value.len()
        }));
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cloudfront::specimen;

    #[test]
    fn the_quick_size_is_never_too_small() {
        for (why, config) in [
            ("nothing but labels", Config::default()),
            ("every field", specimen(0).to_refs()),
            (
                "escapes",
                Config {
                    description: "\u{1}".repeat(2000).into(),
                    ..Config::default()
                },
            ),
        ] {
            assert!(config.json_bytes_at_most() >= config.json_bytes(), "{why}");
        }
    }

    #[test]
    fn a_byte_is_found_in_a_nested_text() {
        let mut config = specimen(0).to_refs();
        assert!(!config.may_contain(b'$'));
        config.cache_behaviors[0].trusted_signers.insert("a$b".into());
        assert!(config.may_contain(b'$'));
    }
}
