//! Path patterns: `*` is any run of characters, `?` is one, and the leading slash is optional.

use serde::Serialize;

use super::aws::is_alphanumeric_or;
use super::wildcards::{self, IntersectionSearch};
use crate::cloudfront::text::Text;
use crate::document::Path;

/// How many character comparisons one distribution's patterns may take together.
const BUDGET: usize = 20_000_000;
/// A step of a search takes about as long as this many comparisons.
const SEARCH_COST: usize = 100;

/// A behavior's pattern as it was written, so that even an invalid pattern survives a round trip. The default
/// behavior's pattern is empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct PathPattern(Text);

impl From<&str> for PathPattern {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

/// A pattern or a path without its leading slash.
pub fn bare(pattern: &str) -> &str {
    pattern.strip_prefix('/').unwrap_or(pattern)
}

impl PathPattern {
    pub const PUNCTUATION: &str = "_-.*$/~\"'@:+&?";

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The path by which a change names the behavior with this pattern.
    pub fn path(&self) -> Path {
        if self.is_default() {
            Path::from("defaultCacheBehavior")
        } else {
            Path::from("cacheBehaviors").named(format!("/{}", self.bare()))
        }
    }

    /// The pattern as CloudFront's console shows it.
    pub fn label(&self) -> &str {
        if self.is_default() { "*" } else { &self.0 }
    }

    /// The pattern without its leading slash, which does not affect matching.
    pub fn bare(&self) -> &str {
        bare(&self.0)
    }

    /// What a path without its leading slash is matched against. For the default behavior it is `*`.
    fn glob(&self) -> &str {
        bare(self.label())
    }

    pub fn is_default(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_well_formed(&self) -> bool {
        self.0.len() <= 255 && is_alphanumeric_or(&self.0, Self::PUNCTUATION)
    }

    /// Whether the two belong to the same behavior.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.is_default() == other.is_default() && self.bare() == other.bare()
    }

    pub fn matches(&self, path: &str) -> bool {
        Comparer::default().matches(self, path)
    }

    /// Two paths that the pattern matches: the shortest, and a path that other patterns are unlikely to match.
    pub fn examples(&self) -> [String; 2] {
        [self.example("", "x"), self.example("x0", "x")]
    }

    /// The `examples`, and paths in which a wildcard stands for a slash, so that a dot before it is in a folder's name.
    pub fn examples_with_folders(&self) -> Vec<String> {
        let mut paths = Vec::from(self.examples());
        paths.push(self.example("x0/x0", "x"));
        paths.push(self.example("x0/x0", "/"));
        paths
    }

    fn example(&self, for_star: &str, for_question_mark: &str) -> String {
        let filled = self.glob().replace('*', for_star).replace('?', for_question_mark);
        format!("/{filled}")
    }

    /// Patterns for the folders that this pattern matches, that is, the paths that end in a slash. The results have no
    /// leading slash.
    pub fn folders(&self) -> Vec<String> {
        let pattern = self.glob();
        let stem = pattern.trim_end_matches('*');
        let mut folders = Vec::new();
        if stem.is_empty() || stem.ends_with('/') {
            folders.push(stem.to_owned());
        } else if let Some(start) = stem.strip_suffix('?') {
            folders.push(format!("{start}/"));
        }
        if stem != pattern {
            folders.push(format!("{pattern}/"));
        }
        folders
    }
}

/// Compares patterns within a fixed amount of work, so that no set of wildcards can stall a call.
#[derive(Default)]
pub struct Comparer {
    spent: usize,
}

impl Comparer {
    /// Whether the `BUDGET` is used up, after which results are unreliable.
    pub fn is_exhausted(&self) -> bool {
        self.spent > BUDGET
    }

    pub fn matches(&mut self, pattern: &PathPattern, path: &str) -> bool {
        self.glob_matches(pattern.glob(), bare(path), wildcards::accepts)
    }

    /// A pattern that matches only paths which both `left` and `right` match. `None` if there is no such path, or the
    /// budget is used up.
    pub fn intersection(&mut self, left: &PathPattern, right: &PathPattern) -> Option<PathPattern> {
        self.spent += SEARCH_COST;
        if self.is_exhausted() || !self.overlap(left, right) {
            return None;
        }
        let mut search = IntersectionSearch::default();
        let common = search.run(left.glob(), right.glob());
        self.spent += search.steps() * SEARCH_COST;
        Some(PathPattern(format!("/{}", common?).into()))
    }

    /// Whether some path matches both patterns.
    pub fn overlap(&mut self, left: &PathPattern, right: &PathPattern) -> bool {
        let left = left.glob();
        let right = right.glob();
        match (left.contains('*'), right.contains('*')) {
            // Each pattern's star can absorb the other pattern's middle, so only the ends can conflict.
            (true, true) => {
                wildcards::agree_up_to_a_star(left.bytes(), right.bytes())
                    && wildcards::agree_up_to_a_star(left.bytes().rev(), right.bytes().rev())
            }
            (true, false) => self.glob_matches(left, right, wildcards::can_be_equal),
            (false, _) => self.glob_matches(right, left, wildcards::can_be_equal),
        }
    }

    /// Whether `wide` matches every path that `narrow` does. It may wrongly return false, but never wrongly true.
    pub fn covers(&mut self, wide: &PathPattern, narrow: &PathPattern) -> bool {
        self.glob_matches(wide.bare(), narrow.bare(), wildcards::covers)
    }

    /// Whether `pattern` matches all of `subject`. `char_matches` compares each character of the pattern other than a
    /// star.
    fn glob_matches(&mut self, pattern: &str, subject: &str, char_matches: impl Fn(u8, u8) -> bool) -> bool {
        let pattern = pattern.as_bytes();
        let subject = subject.as_bytes();
        let mut cursor = Cursor::default();
        let mut after_last_star: Option<Cursor> = None;
        while let Some(&character) = subject.get(cursor.in_subject) {
            self.spent += 1;
            if self.is_exhausted() {
                return false;
            }
            match pattern.get(cursor.in_pattern) {
                Some(b'*') => {
                    cursor.in_pattern += 1;
                    after_last_star = Some(cursor);
                }
                Some(&wanted) if char_matches(wanted, character) => {
                    cursor.in_pattern += 1;
                    cursor.in_subject += 1;
                }
                // On a mismatch the last star absorbs one more character, and matching starts again behind it.
                _ => {
                    let Some(retry) = &mut after_last_star else {
                        return false;
                    };
                    retry.in_subject += 1;
                    cursor = *retry;
                }
            }
        }
        pattern[cursor.in_pattern..].iter().all(|byte| *byte == b'*')
    }
}

/// How far a match has come.
#[derive(Clone, Copy, Default)]
struct Cursor {
    in_pattern: usize,
    in_subject: usize,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_match_as_cloudfront_does() {
        for (why, pattern, path, want) in [
            ("the leading slash is optional", "img/*", "/img/a.png", true),
            ("case matters", "/img/*", "/IMG/a.png", false),
            ("? is exactly one character", "/v?/*", "/v10/a", false),
            ("a star may be nothing", "/*", "/", true),
            ("? may not", "/?", "/", false),
            ("a slash is the root alone", "/", "/a", false),
            ("a star in a path is only a character", "/a", "/*", false),
            ("the default behavior takes everything", "", "/a/b", true),
        ] {
            assert_eq!(PathPattern::from(pattern).matches(path), want, "{why}");
        }
    }

    fn random_pattern(random: &mut fastrand::Rng) -> PathPattern {
        let mut text = String::new();
        for _ in 0..random.usize(1..6) {
            text.extend(random.choice(['a', 'b', '*', '?']));
        }
        PathPattern::from(text.as_str())
    }

    #[test]
    fn the_examples_of_an_intersection_match_both_patterns() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let left = random_pattern(&mut random);
            let right = random_pattern(&mut random);
            let common = Comparer::default().intersection(&left, &right);
            let overlap = Comparer::default().overlap(&left, &right);
            assert_eq!(common.is_some(), overlap, "{left:?} {right:?}");
            for path in common.iter().flat_map(PathPattern::examples) {
                assert!(left.matches(&path), "{left:?} {right:?} {path}");
                assert!(right.matches(&path), "{left:?} {right:?} {path}");
            }
        }
    }

    #[test]
    fn patterns_relate_as_cloudfront_matches_them() {
        for (why, first, second, overlap, covers) in [
            ("the leading slash is optional", "img/*", "/img/a.png", true, true),
            ("case matters", "/img/*", "/IMG/a.png", false, false),
            ("? is exactly one character", "/v?/*", "/v10/a", false, false),
            ("? does not cover a star", "/a?", "/a*", true, false),
            ("a suffix meets a prefix", "*.zip", "/private/*", true, false),
            ("suffixes conflict", "*.zip", "*.png", false, false),
            ("a folder is not its own content", "/api/*", "/api", false, false),
            ("a star crosses slashes", "/a/*", "/a/b/*", true, true),
            ("the star backtracks", "*ab", "aab", true, true),
        ] {
            let mut comparer = Comparer::default();
            let first = &PathPattern::from(first);
            let second = &PathPattern::from(second);
            assert_eq!(comparer.overlap(first, second), overlap, "{why}");
            assert_eq!(comparer.overlap(second, first), overlap, "{why}, swapped");
            assert_eq!(comparer.covers(first, second), covers, "{why}");
        }
    }
}
