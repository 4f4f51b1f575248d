//! Path patterns: `*` is any run of characters, `?` is one, and the leading slash is optional.

/// How many character comparisons one distribution's patterns may take together.
const BUDGET: usize = 20_000_000;

pub fn bare(pattern: &str) -> &str {
    pattern.strip_prefix('/').unwrap_or(pattern)
}

pub fn matches_root(pattern: &str) -> bool {
    bare(pattern).bytes().all(|byte| byte == b'*')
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

    /// Whether some path matches both.
    pub fn overlap(&mut self, left: &str, right: &str) -> bool {
        let (left, right) = (bare(left).as_bytes(), bare(right).as_bytes());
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
    pub fn covers(&mut self, wide: &str, narrow: &str) -> bool {
        let fit = |wide: u8, narrow: u8| wide == narrow || (wide == b'?' && narrow != b'*');
        self.glob(bare(wide).as_bytes(), bare(narrow).as_bytes(), fit)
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

#[cfg(test)]
mod tests {
    use super::*;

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
            assert_eq!(comparer.overlap(first, second), overlap, "{why}");
            assert_eq!(comparer.overlap(second, first), overlap, "{why}, swapped");
            assert_eq!(comparer.covers(first, second), covers, "{why}");
        }
    }
}
