//! Packs redirects into one string, which the edge searches without unpacking it.
//!
//! ```text
//! <301/guide/ /start>install /faq>questions <302https://blog.example.com/ */blog/>*
//! ```
//!
//! `<` starts a group, with its status and the start that its targets share. An entry is a key, `>` and the
//! rest of its target. A prefix has its `*` in front. Paths are percent-encoded, so none has these marks.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use ring::digest::{SHA256, digest};

use super::Redirect;

/// 48 bits. With 1,000 redirects, one other path in 280,000 million is taken for one of them.
pub const DIGEST_CHARACTERS: usize = 8;
/// Each place at which a target could be cut costs time in every call.
const MAX_CUTS: usize = 6;

/// What stands for `from` in a table.
#[derive(Clone, Copy, PartialEq)]
pub enum Keys {
    Paths,
    /// Shorter, for a function that would not fit otherwise.
    Digests,
}

pub fn pack(redirects: &[&Redirect], keys: Keys) -> String {
    let mut counts = BTreeMap::new();
    for start in redirects.iter().copied().flat_map(starts) {
        *counts.entry(start).or_insert(0) += 1;
    }
    let mut groups: BTreeMap<_, String> = BTreeMap::new();
    for redirect in redirects {
        // The group states the start once, with five more characters, for all that share it.
        let saved = |group @ (_, start): (u16, &str)| start.len().saturating_sub((start.len() + 5) / counts[&group]);
        let best = starts(redirect)
            .filter(|group| saved(*group) > 0)
            .max_by_key(|group| saved(*group));
        let group @ (_, start) = best.unwrap_or((redirect.status, ""));
        let key = key(redirect, keys);
        groups
            .entry(group)
            .or_default()
            .extend([&key, ">", &redirect.to[start.len()..], " "]);
    }
    groups
        .into_iter()
        .map(|((status, start), entries)| format!("<{status}{start} {entries}"))
        .collect()
}

/// The places after a slash at which a target can be cut into a group's start and the rest.
fn starts(redirect: &Redirect) -> impl Iterator<Item = (u16, &str)> {
    redirect
        .to
        .match_indices('/')
        .take(MAX_CUTS)
        .map(|(slash, _)| (redirect.status, &redirect.to[..=slash]))
}

fn key(redirect: &Redirect, keys: Keys) -> String {
    let path = [if redirect.is_prefix { "*" } else { "" }, &redirect.from].concat();
    match keys {
        Keys::Paths => path,
        Keys::Digests => BASE64_STANDARD.encode(digest(&SHA256, path.as_bytes()))[..DIGEST_CHARACTERS].to_owned(),
    }
}
