//! Makes a provider's error fit to repeat: no secrets, and the same text for the same trouble.

use crate::cloudfront::Config;

/// Hides the origin headers of `configs`, and drops the request id that differs on every retry.
pub fn redact<'a>(message: &str, configs: impl IntoIterator<Item = &'a Config>) -> String {
    let origins = configs.into_iter().flat_map(|config| &config.origins);
    let mut secrets: Vec<_> =
        origins.flat_map(|origin| origin.headers.values()).map(|secret| secret.0.as_str()).collect();
    // A secret that is part of a longer one must not break it up first.
    secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
    let hidden = secrets.into_iter().filter(|secret| !secret.is_empty()).fold(message.to_owned(), |text, secret| {
        if text.len() > 4 * message.len() { "(hidden)".to_owned() } else { text.replace(secret, "(hidden)") }
    });
    let mut skips_next = false;
    let is_kept = |word: &&str| {
        let is_label = ["id:", "RequestID:", "HostID:"].contains(word);
        !std::mem::replace(&mut skips_next, is_label) && !is_label
    };
    hidden.replace("request id:", "id:").split_whitespace().filter(is_kept).collect::<Vec<_>>().join(" ")
}
