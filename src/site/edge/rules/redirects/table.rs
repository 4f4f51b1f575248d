//! Packs redirects into one string, which the edge searches without unpacking it.
//!
//! ```text
//! <301/guide/ /start>install /faq>questions <302https://blog.example.com/ */blog/>*
//! ```
//!
//! `<` starts a group, with its status and the start that its targets share. An entry is a key, `>` and the rest of its
//! target. A prefix has its `*` in front. Paths are percent-encoded, so no path has these delimiters.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use ring::digest::{SHA256, digest};

use super::redirect::Redirect;

/// 48 bits. With 1,000 redirects, one unrelated path in 280,000 million is taken for a redirect's.
pub const DIGEST_CHARACTERS: usize = 8;
/// Each place at which a target could be cut costs time in every call.
const MAX_CUTS: usize = 6;
/// What a group takes besides its start: `<`, the status and a space.
const GROUP_OVERHEAD: usize = 5;

/// What stands for `from` in a table.
#[derive(Clone, Copy, PartialEq)]
pub enum Keys {
    Paths,
    /// Shorter, for a function that would not fit otherwise.
    Digests,
}

/// Redirects that have one status, and targets that start alike.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Group<'a> {
    status: u16,
    start: &'a str,
}

pub fn pack(redirects: &[&Redirect], keys: Keys) -> String {
    let mut possible_members = BTreeMap::new();
    for redirect in redirects {
        for group in possible_groups(redirect) {
            *possible_members.entry(group).or_insert(0) += 1;
        }
    }

    let mut entries_by_group: BTreeMap<Group, String> = BTreeMap::new();
    for redirect in redirects {
        let group = best_group(redirect, &possible_members);
        let rest_of_target = &redirect.to[group.start.len()..];
        let entries = entries_by_group.entry(group).or_default();
        entries.extend([&key(redirect, keys), ">", rest_of_target, " "]);
    }

    let mut table = String::new();
    for (Group { status, start }, entries) in entries_by_group {
        table += &format!("<{status}{start} {entries}");
    }
    table
}

/// The groups that a redirect could join: one for each place after a slash at which the target can be cut into a
/// group's start and the rest.
fn possible_groups(redirect: &Redirect) -> impl Iterator<Item = Group<'_>> {
    let slashes = redirect.to.match_indices('/').take(MAX_CUTS);
    slashes.map(|(slash, _)| Group {
        status: redirect.status,
        start: &redirect.to[..=slash],
    })
}

/// The group that saves the most characters, and in a tie the group with the longest start.
fn best_group<'a>(redirect: &'a Redirect, possible_members: &BTreeMap<Group<'a>, usize>) -> Group<'a> {
    let mut best = Group {
        status: redirect.status,
        start: "",
    };
    let mut most_saved = 1;
    for group in possible_groups(redirect) {
        // The group states the start once, and its members share the cost of that.
        let share = (group.start.len() + GROUP_OVERHEAD) / possible_members[&group];
        let saved = group.start.len().saturating_sub(share);
        if saved >= most_saved {
            best = group;
            most_saved = saved;
        }
    }
    best
}

fn key(redirect: &Redirect, keys: Keys) -> String {
    let mark = if redirect.is_prefix { "*" } else { "" };
    let path = [mark, &redirect.from].concat();
    match keys {
        Keys::Paths => path,
        Keys::Digests => BASE64_STANDARD.encode(digest(&SHA256, path.as_bytes()))[..DIGEST_CHARACTERS].to_owned(),
    }
}
