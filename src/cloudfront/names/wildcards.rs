//! How the characters of two path patterns relate, where `*` is any run of characters and `?` is one.

use std::collections::BTreeSet;

/// Whether a character of a pattern, other than a star, matches a character of a path.
pub fn accepts(in_pattern: u8, in_path: u8) -> bool {
    in_pattern == in_path || in_pattern == b'?'
}

/// Whether some character matches both of these characters of patterns.
pub fn can_be_equal(left: u8, right: u8) -> bool {
    left == right || left == b'?' || right == b'?'
}

/// Whether the pattern character `wide` matches whatever the pattern character `narrow` does.
pub fn covers(wide: u8, narrow: u8) -> bool {
    wide == narrow || (wide == b'?' && narrow != b'*')
}

/// Whether two patterns can be equal, as far as the first star in either.
pub fn agree_up_to_a_star(left: impl Iterator<Item = u8>, right: impl Iterator<Item = u8>) -> bool {
    for (left, right) in left.zip(right) {
        if left == b'*' || right == b'*' {
            break;
        }
        if !can_be_equal(left, right) {
            return false;
        }
    }
    true
}

/// A backtracking search for a pattern that matches only paths which two other patterns both match.
#[derive(Default)]
pub struct IntersectionSearch {
    /// The remaining lengths of the two patterns at each step so far. A step that comes up again led nowhere.
    tried: BTreeSet<(usize, usize)>,
    /// The result, as far as the search has come.
    common: Vec<u8>,
}

impl IntersectionSearch {
    pub fn run(&mut self, left: &str, right: &str) -> Option<String> {
        if !self.intersect(left.as_bytes(), right.as_bytes()) {
            return None;
        }
        Some(String::from_utf8_lossy(&self.common).into_owned())
    }

    pub fn steps(&self) -> usize {
        self.tried.len()
    }

    /// Adds to `common` what matches both remainders, and returns whether anything does.
    fn intersect(&mut self, left: &[u8], right: &[u8]) -> bool {
        if !self.tried.insert((left.len(), right.len())) {
            return false;
        }
        match (left, right) {
            ([], []) => true,
            // One of the two stars ends first.
            ([b'*', left_rest @ ..], [b'*', right_rest @ ..]) => {
                self.try_with(b'*', left_rest, right) || self.try_with(b'*', left, right_rest)
            }
            // A star ends here, or it absorbs the other pattern's next character.
            ([b'*', left_rest @ ..], [next, right_rest @ ..]) => {
                self.intersect(left_rest, right) || self.try_with(*next, left, right_rest)
            }
            ([next, left_rest @ ..], [b'*', right_rest @ ..]) => {
                self.intersect(left, right_rest) || self.try_with(*next, left_rest, right)
            }
            ([b'*', left_rest @ ..], []) => self.intersect(left_rest, right),
            ([], [b'*', right_rest @ ..]) => self.intersect(left, right_rest),
            ([b'?', left_rest @ ..], [next, right_rest @ ..]) | ([next, left_rest @ ..], [b'?', right_rest @ ..]) => {
                self.try_with(*next, left_rest, right_rest)
            }
            ([next, left_rest @ ..], [other, right_rest @ ..]) => {
                next == other && self.try_with(*next, left_rest, right_rest)
            }
            _ => false,
        }
    }

    /// Adds `character` to `common` and goes on. Removes the character again if the search then fails.
    fn try_with(&mut self, character: u8, left: &[u8], right: &[u8]) -> bool {
        self.common.push(character);
        let succeeded = self.intersect(left, right);
        if !succeeded {
            self.common.pop();
        }
        succeeded
    }
}
