//! Makes a provider's error safe to show: no secrets, and no request ids that would change the text on every retry.
//!
//! A secret may have been escaped on its way, as JSON, XML or a URL. Escaping leaves only letters and digits unchanged,
//! so the search looks for those.

use std::ops::Range;

const HIDDEN: &str = "(hidden)";
/// The labels that are followed by an id which differs on every retry.
const ID_LABELS: [&str; 3] = ["id:", "RequestID:", "HostID:"];
/// A secret below this length is part of many ordinary words, and is hidden only where it stands alone.
const SHORT_SECRET_BYTES: usize = 6;
/// The most bytes that one escaped byte becomes, as in `\\\\u003c` or `&amp;quot;`.
const ESCAPED_BYTES: usize = 12;
/// The limit on the search: the length of the message times the length of all secrets.
const MAX_WORK: usize = 20_000_000;

pub fn redact(message: &str, mut secrets: Vec<&str>) -> String {
    secrets.retain(|secret| !secret.is_empty());
    secrets.sort_unstable();
    secrets.dedup();
    let secret_bytes: usize = secrets.iter().map(|secret| secret.len()).sum();
    if message.len() * secret_bytes > MAX_WORK {
        return "the error is too long to search for secrets; read it on the resource".to_owned();
    }
    without_request_ids(&without_secrets(message, &secrets))
}

/// Secrets that overlap or touch become one `HIDDEN`.
fn without_secrets(message: &str, secrets: &[&str]) -> String {
    let mut is_hidden = vec![false; message.len()];
    for secret in secrets {
        for range in occurrences(message, secret) {
            is_hidden[range].fill(true);
        }
    }
    let mut text = String::new();
    for (offset, character) in message.char_indices() {
        if !is_hidden[offset] {
            text.push(character);
        } else if offset == 0 || !is_hidden[offset - 1] {
            text.push_str(HIDDEN);
        }
    }
    text
}

fn occurrences(message: &str, secret: &str) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    for form in [secret, &secret.escape_debug().to_string()] {
        for (start, _) in message.match_indices(form) {
            ranges.push(start..start + form.len());
        }
    }
    if let Some((first, others)) = runs(secret).split_first() {
        for (start, _) in message.match_indices(first.text) {
            if let Some(end) = end_of_runs(message, start + first.text.len(), others) {
                ranges.push(start..end);
            }
        }
    }
    if secret.len() < SHORT_SECRET_BYTES {
        ranges.retain(|range| stands_alone(message, range));
    }
    ranges
}

fn stands_alone(message: &str, range: &Range<usize>) -> bool {
    let before = message.as_bytes()[..range.start].last();
    let after = message.as_bytes().get(range.end);
    !before.is_some_and(u8::is_ascii_alphanumeric) && !after.is_some_and(u8::is_ascii_alphanumeric)
}

/// A run of letters and digits in a secret.
struct Run<'a> {
    /// How many other bytes come between the previous run and this one.
    gap: usize,
    text: &'a str,
}

fn runs(secret: &str) -> Vec<Run<'_>> {
    let mut runs = Vec::new();
    let mut rest = secret;
    while let Some(gap) = rest.find(|character: char| character.is_ascii_alphanumeric()) {
        let end = gap + rest[gap..].bytes().take_while(u8::is_ascii_alphanumeric).count();
        let text = &rest[gap..end];
        runs.push(Run { gap, text });
        rest = &rest[end..];
    }
    runs
}

/// The offset at which the last run ends, if the message has the runs one after another from `offset` on.
fn end_of_runs(message: &str, mut offset: usize, runs: &[Run]) -> Option<usize> {
    for run in runs {
        let latest_end = message.floor_char_boundary(offset + run.gap * ESCAPED_BYTES + run.text.len());
        offset += message[offset..latest_end].find(run.text)? + run.text.len();
    }
    Some(offset)
}

fn without_request_ids(message: &str) -> String {
    let message = message.replace("request id:", "id:");
    let mut kept = Vec::new();
    let mut follows_label = false;
    for word in message.split_whitespace() {
        let is_label = ID_LABELS.contains(&word);
        if !is_label && !follows_label {
            kept.push(word);
        }
        follows_label = is_label;
    }
    kept.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_hidden_wherever_it_occurs() {
        assert_eq!(redact("s3cret, not s3cret", vec!["s3cret"]), "(hidden), not (hidden)");
    }

    #[test]
    fn a_secret_within_another_is_hidden_with_it() {
        assert_eq!(redact("got abc-123", vec!["abc", "abc-123"]), "got (hidden)");
    }

    #[test]
    fn a_secret_is_found_however_it_is_spelt() {
        for (why, secret, form) in [
            ("with a space in it", "Bearer x1", "Bearer x1"),
            ("escaped as JSON", r#"pa"ss\wo<rd"#, r#"pa\"ss\\wo\u003crd"#),
            ("escaped as XML", "pass\"word&s", "pass&quot;word&amp;s"),
            ("escaped as a URL", "pass/wordéx", "pass%2Fword%C3%A9x"),
            ("with no letters at all", r#""!\"#, r#"\"!\\"#),
        ] {
            assert_eq!(redact(&format!("got {form}"), vec![secret]), "got (hidden)", "{why}");
        }
    }

    #[test]
    fn a_short_secret_leaves_words_whole() {
        assert_eq!(redact("E1A1: 401, value 1", vec!["1"]), "E1A1: 401, value (hidden)");
    }

    #[test]
    fn an_empty_secret_hides_nothing() {
        assert_eq!(redact("refused", vec![""]), "refused");
    }

    #[test]
    fn the_same_trouble_gives_the_same_line() {
        for (why, message, want) in [
            ("the first SDK's ids", "code: 400, request id: 1f", "code: 400,"),
            ("the second's", "400, RequestID: 1f, HostID: 2e, no", "400, no"),
            ("lines become one", "a\n\tb", "a b"),
        ] {
            assert_eq!(redact(message, vec![]), want, "{why}");
        }
    }

    #[test]
    fn an_error_that_cannot_be_searched_is_not_repeated() {
        let secret = "a-".repeat(1000);
        assert!(redact(&"a-".repeat(16_000), vec![&secret]).starts_with("the error is too long"));
    }
}
