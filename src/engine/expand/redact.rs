//! Makes a provider's error fit to repeat: no secrets, and the same text for the same trouble.
//!
//! A secret may have been escaped on its way, as JSON, XML or a URL. That changes all but its letters and
//! digits, so it is found by those.

use std::ops::Range;

const HIDDEN: &str = "(hidden)";
/// Each is followed by an id that differs on every retry.
const ID_LABELS: [&str; 3] = ["id:", "RequestID:", "HostID:"];
/// A shorter secret is part of many ordinary words, and is hidden only where it stands alone.
const SHORT: usize = 6;
/// The most that one escaped byte becomes, as in `\\\\u003c` or `&amp;quot;`.
const ESCAPED_BYTES: usize = 12;
/// The length of a message times that of all secrets.
const MAX_WORK: usize = 20_000_000;

pub fn redact(message: &str, mut secrets: Vec<&str>) -> String {
    secrets.sort_unstable();
    secrets.dedup();
    if message.len() * secrets.iter().map(|secret| secret.len()).sum::<usize>() > MAX_WORK {
        return "the error is too long to search for secrets; read it on the resource".to_owned();
    }
    let mut is_hidden = vec![false; message.len()];
    for secret in secrets.into_iter().filter(|secret| !secret.is_empty()) {
        occurrences(message, secret)
            .into_iter()
            .for_each(|range| is_hidden[range].fill(true));
    }
    let mut text = String::new();
    for (offset, character) in message.char_indices() {
        if !is_hidden[offset] {
            text.push(character);
        } else if offset == 0 || !is_hidden[offset - 1] {
            text.push_str(HIDDEN);
        }
    }
    without_request_ids(&text)
}

fn occurrences(message: &str, secret: &str) -> Vec<Range<usize>> {
    let escaped = secret.escape_debug().to_string();
    let whole = [secret, &escaped]
        .into_iter()
        .flat_map(|text| message.match_indices(text));
    let mut found: Vec<_> = whole.map(|(start, text)| start..start + text.len()).collect();
    let runs = runs(secret);
    if let [(_, first), rest @ ..] = &runs[..] {
        found.extend(
            message
                .match_indices(first)
                .filter_map(|(start, _)| Some(start..end_of(message, start + first.len(), rest)?)),
        );
    }
    if secret.len() < SHORT {
        let is_in_a_word = |offset: usize| message.as_bytes().get(offset).is_some_and(u8::is_ascii_alphanumeric);
        found.retain(|range| !is_in_a_word(range.end) && !range.start.checked_sub(1).is_some_and(is_in_a_word));
    }
    found
}

/// Each run of letters and digits, with the number of other bytes before it.
fn runs(secret: &str) -> Vec<(usize, &str)> {
    let (mut runs, mut rest) = (Vec::new(), secret);
    while let Some(gap) = rest.find(|character: char| character.is_ascii_alphanumeric()) {
        let length = rest[gap..].bytes().take_while(u8::is_ascii_alphanumeric).count();
        runs.push((gap, &rest[gap..gap + length]));
        rest = &rest[gap + length..];
    }
    runs
}

/// Where the runs end, if they follow each other from `offset` on.
fn end_of(message: &str, offset: usize, runs: &[(usize, &str)]) -> Option<usize> {
    runs.iter().try_fold(offset, |offset, (gap, run)| {
        let window = &message[offset..message.floor_char_boundary(offset + gap * ESCAPED_BYTES + run.len())];
        Some(offset + window.find(run)? + run.len())
    })
}

fn without_request_ids(message: &str) -> String {
    let message = message.replace("request id:", "id:");
    let (mut kept, mut follows_label) = (Vec::new(), false);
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
    fn secrets_and_request_ids_are_taken_out() {
        for (why, message, secrets, want) in [
            (
                "each time it occurs",
                "got s3cret, not s3cret",
                vec!["s3cret"],
                "got (hidden), not (hidden)",
            ),
            (
                "one within another",
                "got abc-123",
                vec!["abc", "abc-123"],
                "got (hidden)",
            ),
            (
                "one with a space in it",
                "got Bearer x1",
                vec!["Bearer x1"],
                "got (hidden)",
            ),
            (
                "escaped as JSON",
                r#"got "pa\"ss\\wo\u003crd""#,
                vec![r#"pa"ss\wo<rd"#],
                r#"got "(hidden)""#,
            ),
            (
                "escaped as XML",
                "got pass&quot;word&amp;s",
                vec!["pass\"word&s"],
                "got (hidden)",
            ),
            (
                "escaped as a URL",
                "got pass%2Fword%C3%A9x",
                vec!["pass/wordéx"],
                "got (hidden)",
            ),
            ("no letters at all", r#"got \"!\\"#, vec![r#""!\"#], "got (hidden)"),
            (
                "a short one leaves words whole",
                "E1A1: 401, value 1",
                vec!["1"],
                "E1A1: 401, value (hidden)",
            ),
            ("an empty one hides nothing", "refused", vec![""], "refused"),
            (
                "the SDK's first spelling",
                "status code: 400, request id: 1f",
                vec![],
                "status code: 400,",
            ),
            (
                "and its second",
                "400, RequestID: 1f, HostID: 2e, denied",
                vec![],
                "400, denied",
            ),
            ("lines become one", "a\n\tb", vec![], "a b"),
        ] {
            assert_eq!(redact(message, secrets), want, "{why}");
        }
    }

    #[test]
    fn an_error_that_cannot_be_searched_is_not_repeated() {
        let secret = "a-".repeat(1000);
        assert!(redact(&"a-".repeat(16_000), vec![&secret]).starts_with("the error is too long"));
    }
}
