//! Makes a provider's error fit to repeat: no secrets, and the same text for the same trouble.

use std::cmp::Reverse;

const HIDDEN: &str = "(hidden)";
/// Each is followed by an id that differs on every retry.
const ID_LABELS: [&str; 3] = ["id:", "RequestID:", "HostID:"];

pub fn redact(message: &str, secrets: Vec<&str>) -> String {
    without_request_ids(&without_secrets(message, secrets))
}

fn without_secrets(message: &str, mut secrets: Vec<&str>) -> String {
    // A secret that is part of a longer one must not break it up first.
    secrets.sort_by_key(|secret| Reverse(secret.len()));
    let mut text = message.to_owned();
    for secret in secrets.into_iter().filter(|secret| !secret.is_empty()) {
        // Secrets of one letter are found in the replacement too, and would multiply it.
        let has_swollen = text.len() > 4 * message.len();
        text = if has_swollen { HIDDEN.to_owned() } else { text.replace(secret, HIDDEN) };
    }
    text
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
            ("each time it occurs", "got s3cret, not s3cret", vec!["s3cret"], "got (hidden), not (hidden)"),
            ("the longer one first", "got abc-123", vec!["abc", "abc-123"], "got (hidden)"),
            ("one with a space in it", "got Bearer x1", vec!["Bearer x1"], "got (hidden)"),
            ("an empty one hides nothing", "refused", vec![""], "refused"),
            ("the SDK's first spelling", "status code: 400, request id: 1f", vec![], "status code: 400,"),
            ("and its second", "400, RequestID: 1f, HostID: 2e, denied", vec![], "400, denied"),
            ("lines become one", "a\n\tb", vec![], "a b"),
        ] {
            assert_eq!(redact(message, secrets), want, "{why}");
        }
    }

    #[test]
    fn short_secrets_do_not_swell_the_message() {
        assert!(redact(&"d".repeat(100), vec!["d"; 50]).len() <= 3200);
    }
}
