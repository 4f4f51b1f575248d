//! Path patterns: `*` is any run of characters, `?` is one, and the leading slash is optional.

use std::collections::BTreeSet;

use serde::Serialize;

use super::Text;
use super::names::made_of;
use crate::document::Path;

/// How many character comparisons one distribution's patterns may take together.
const BUDGET: usize = 20_000_000;
/// A step of a search takes about as long as this many comparisons.
const SEARCH_COST: usize = 100;

/// A behavior's pattern as it was written, so that any survives a round trip. The default behavior's is empty.
#[derive(Clone, Debug, Default, Hash, PartialEq, Serialize)]
pub struct PathPattern(Text);

impl From<&str> for PathPattern {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

pub fn bare(pattern: &str) -> &str {
    pattern.strip_prefix('/').unwrap_or(pattern)
}

impl PathPattern {
    pub const PUNCTUATION: &str = "_-.*$/~\"'@:+&?";

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The behavior that has it, as a change names it.
    pub fn path(&self) -> Path {
        if self.is_default() {
            Path::from("defaultCacheBehavior")
        } else {
            Path::from("cacheBehaviors").named(format!("/{}", self.bare()))
        }
    }

    /// As CloudFront's console shows it.
    pub fn label(&self) -> &str {
        if self.is_default() { "*" } else { &self.0 }
    }

    /// Without the leading slash, which means nothing.
    pub fn bare(&self) -> &str {
        bare(&self.0)
    }

    pub fn is_default(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_well_formed(&self) -> bool {
        self.0.len() <= 255 && made_of(&self.0, Self::PUNCTUATION)
    }

    /// Whether the two belong to the same behavior.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.is_default() == other.is_default() && self.bare() == other.bare()
    }

    pub fn matches(&self, path: &str) -> bool {
        Comparer::default().matches(self, path)
    }

    /// Two paths that it matches: its shortest, and one that other patterns are unlikely to.
    pub fn examples(&self) -> [String; 2] {
        ["", "x0"].map(|filler| format!("/{}", bare(self.label()).replace('*', filler).replace('?', "x")))
    }

    /// Those, and paths in which a wildcard stands for a slash, so that a dot before it is in a folder's name.
    pub fn examples_with_folders(&self) -> Vec<String> {
        let filled = ["x", "/"].map(|one| format!("/{}", bare(self.label()).replace('*', "x0/x0").replace('?', one)));
        [self.examples(), filled].concat()
    }

    /// Patterns, without their leading slash, for those of its paths that end in a slash.
    pub fn folders(&self) -> Vec<String> {
        let pattern = bare(self.label());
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
    /// Whether answers have stopped being reliable.
    pub fn is_exhausted(&self) -> bool {
        self.spent > BUDGET
    }

    pub fn matches(&mut self, pattern: &PathPattern, path: &str) -> bool {
        let fit = |wanted: u8, found: u8| wanted == found || wanted == b'?';
        self.glob(bare(pattern.label()).as_bytes(), bare(path).as_bytes(), fit)
    }

    /// A pattern all of whose paths match both, if any path does.
    pub fn intersection(&mut self, left: &PathPattern, right: &PathPattern) -> Option<PathPattern> {
        self.spent += SEARCH_COST;
        if self.is_exhausted() || !self.overlap(left, right) {
            return None;
        }
        let (left, right) = (bare(left.label()).as_bytes(), bare(right.label()).as_bytes());
        let (mut tried, mut common) = (BTreeSet::new(), Vec::new());
        let is_found = intersect(left, right, &mut tried, &mut common);
        self.spent += tried.len() * SEARCH_COST;
        is_found.then(|| PathPattern(format!("/{}", String::from_utf8_lossy(&common)).into()))
    }

    /// Whether some path matches both.
    pub fn overlap(&mut self, left: &PathPattern, right: &PathPattern) -> bool {
        let (left, right) = (bare(left.label()).as_bytes(), bare(right.label()).as_bytes());
        let fit = |one: u8, other: u8| one == other || one == b'?' || other == b'?';
        match (left.contains(&b'*'), right.contains(&b'*')) {
            // Each one's star can absorb the other's middle, so only the ends can conflict.
            (true, true) => {
                let is_fixed = |(one, other): &(&u8, &u8)| **one != b'*' && **other != b'*';
                let starts = left.iter().zip(right).take_while(is_fixed);
                let ends = left.iter().rev().zip(right.iter().rev()).take_while(is_fixed);
                starts.chain(ends).all(|(one, other)| fit(*one, *other))
            }
            (true, false) => self.glob(left, right, fit),
            (false, _) => self.glob(right, left, fit),
        }
    }

    /// Whether `wide` matches every path that `narrow` does. It errs only towards "no".
    pub fn covers(&mut self, wide: &PathPattern, narrow: &PathPattern) -> bool {
        let fit = |wide: u8, narrow: u8| wide == narrow || (wide == b'?' && narrow != b'*');
        self.glob(wide.bare().as_bytes(), narrow.bare().as_bytes(), fit)
    }

    fn glob(&mut self, pattern: &[u8], subject: &[u8], fit: impl Fn(u8, u8) -> bool) -> bool {
        let (mut in_pattern, mut in_subject, mut last_star) = (0, 0, None);
        while let Some(&character) = subject.get(in_subject) {
            self.spent += 1;
            match (pattern.get(in_pattern), last_star) {
                _ if self.is_exhausted() => return false,
                (Some(b'*'), _) => {
                    in_pattern += 1;
                    last_star = Some((in_pattern, in_subject));
                }
                (Some(&wanted), _) if fit(wanted, character) => {
                    (in_pattern, in_subject) = (in_pattern + 1, in_subject + 1)
                }
                (_, Some((after_star, absorbed))) => {
                    (in_pattern, in_subject) = (after_star, absorbed + 1);
                    last_star = Some((in_pattern, in_subject));
                }
                _ => return false,
            }
        }
        pattern[in_pattern..].iter().all(|byte| *byte == b'*')
    }
}

/// Adds to `common` what both patterns can spell. `tried` holds the pairs of remaining lengths that led nowhere.
fn intersect(left: &[u8], right: &[u8], tried: &mut BTreeSet<(usize, usize)>, common: &mut Vec<u8>) -> bool {
    if !tried.insert((left.len(), right.len())) {
        return false;
    }
    let mut go_on = |spelt: Option<u8>, left, right| {
        let length = common.len();
        common.extend(spelt);
        let is_found = intersect(left, right, tried, common);
        if !is_found {
            common.truncate(length);
        }
        is_found
    };
    match (left, right) {
        ([], []) => true,
        ([b'*', left_rest @ ..], [b'*', right_rest @ ..]) => {
            go_on(Some(b'*'), left_rest, right) || go_on(Some(b'*'), left, right_rest)
        }
        ([b'*', rest @ ..], _) => {
            go_on(None, rest, right)
                || right
                    .split_first()
                    .is_some_and(|(next, rest)| go_on(Some(*next), left, rest))
        }
        (_, [b'*', rest @ ..]) => {
            go_on(None, left, rest)
                || left
                    .split_first()
                    .is_some_and(|(next, rest)| go_on(Some(*next), rest, right))
        }
        ([b'?', left @ ..], [next, right @ ..]) | ([next, left @ ..], [b'?', right @ ..]) => {
            go_on(Some(*next), left, right)
        }
        ([one, left @ ..], [other, right @ ..]) => one == other && go_on(Some(*one), left, right),
        _ => false,
    }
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

    #[test]
    fn the_examples_of_an_intersection_match_both_patterns() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let [left, right] = [(); 2].map(|()| {
                let text: String = (0..random.usize(1..6))
                    .map(|_| random.choice(['a', 'b', '*', '?']).unwrap())
                    .collect();
                PathPattern::from(text.as_str())
            });
            let common = Comparer::default().intersection(&left, &right);
            assert_eq!(
                common.is_some(),
                Comparer::default().overlap(&left, &right),
                "{left:?} {right:?}"
            );
            for path in common.iter().flat_map(PathPattern::examples) {
                assert_eq!(
                    [left.matches(&path), right.matches(&path)],
                    [true; 2],
                    "{left:?} {right:?} {path}"
                );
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
            let (mut comparer, first, second) = (Comparer::default(), &first.into(), &second.into());
            assert_eq!(comparer.overlap(first, second), overlap, "{why}");
            assert_eq!(comparer.overlap(second, first), overlap, "{why}, swapped");
            assert_eq!(comparer.covers(first, second), covers, "{why}");
        }
    }
}
