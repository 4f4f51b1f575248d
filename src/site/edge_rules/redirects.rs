//! The rule for `redirects`, packed into one string that the edge searches without unpacking it.
//!
//! ```text
//! <301/guide/ /start>install /faq>questions <302https://blog.example.com/ */blog/>*
//! ```
//!
//! `<` starts a group, with its status and the start that its targets share. An entry is a key, `>` and the
//! rest of its target. A prefix has its `*` in front. Paths are percent-encoded, so none has these marks.
//!
//! A redirect that an earlier one covers is left out. Of the others, the first match is always the longest.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use ring::digest::{SHA256, digest};
use serde_json::json;

/// 48 bits. With 1,000 redirects, one other path in 280,000 million is taken for one of them.
const DIGEST_CHARACTERS: usize = 8;
/// Each place at which a target could be cut costs time in every call.
const MAX_CUTS: usize = 6;

#[derive(Clone, Debug)]
pub struct Redirect {
    /// Without a final `*`.
    pub from: String,
    pub is_prefix: bool,
    /// A final `*` stands for the rest of the path.
    pub to: String,
    pub status: u16,
}

pub struct Redirects {
    pub list: Vec<Redirect>,
    /// The site has no origin, so nothing but these answers.
    pub are_alone: bool,
    /// For each of `Keys`. All of a site's functions have the same.
    javascript: [OnceCell<String>; 2],
}

/// What stands for `from` in the table.
#[derive(Clone, Copy, Debug)]
pub enum Keys {
    Paths,
    /// Shorter, for a function that would not fit otherwise.
    Digests,
}

/// `moved` has 301 for GET and HEAD. A browser reads a leading `//` or `/\` as another site.
const LOOK_UP: &str = r"  var path = request.uri.replace(/%[0-9a-f]{2}/gi, function (code) { return code.toUpperCase(); });
  for (var i = -1; i < lengths.length; i++) {
    var key = i < 0 ? path : '*' + path.slice(0, lengths[i]);
    var at = table.indexOf(' ' + KEY + '>');
    if (at < 0) continue;
    var group = table.lastIndexOf('<', at), status = +table.substr(group + 1, 3);
    var to = table.slice(group + 4, table.indexOf(' ', group)) + table.slice(table.indexOf('>', at) + 1, table.indexOf(' ', at + 1));
    if (to.slice(-1) === '*') to = to.slice(0, -1) + path.slice(key.length - 1);
    to = to.replace(/^[\/\\\s]+/, '/');
    var answer = moved(request, ''), location = answer.headers.location, url = to.split('#')[0];
    location.value = url + (url.indexOf('?') < 0 ? location.value : location.value.replace('?', '&')) + to.slice(url.length);
    answer.statusCode = answer.statusCode === 301 || status > 302 ? status : status === 301 ? 308 : 307;
    return answer;
  }
}
";

impl Redirect {
    /// What is left of a path that it matches.
    pub fn rest<'a>(&self, path: &'a str) -> Option<&'a str> {
        if self.is_prefix { path.strip_prefix(&self.from) } else { (path == self.from).then_some("") }
    }

    /// The places after a slash at which its target can be cut into a group's start and the rest.
    fn starts(&self) -> impl Iterator<Item = (u16, &str)> {
        self.to.match_indices('/').take(MAX_CUTS).map(|(slash, _)| (self.status, &self.to[..=slash]))
    }
}

impl Redirects {
    pub fn new(list: Vec<Redirect>, are_alone: bool) -> Self {
        Self { list, are_alone, javascript: Default::default() }
    }

    /// For each redirect, the position of an earlier one that takes all of its requests.
    pub fn covering(&self) -> Vec<Option<usize>> {
        let (mut exact, mut prefixes) = (BTreeMap::new(), Vec::<(usize, &str)>::new());
        let mut all = Vec::new();
        for (index, Redirect { from, is_prefix, .. }) in self.list.iter().enumerate() {
            let mut earlier = prefixes.iter().find(|(_, prefix)| from.starts_with(prefix)).map(|(index, _)| *index);
            if *is_prefix {
                prefixes.push((index, from));
            } else if *exact.entry(from).or_insert(index) != index {
                earlier = Some(exact[from]);
            }
            all.push(earlier);
        }
        all
    }

    /// The function `redirected`, which returns an answer or nothing.
    pub fn javascript(&self, keys: Keys) -> &str {
        self.javascript[keys as usize].get_or_init(|| {
            let reached = self.list.iter().zip(self.covering()).filter(|(_, earlier)| earlier.is_none());
            let reached: Vec<_> = reached.map(|(redirect, _)| redirect).collect();
            let lengths: BTreeSet<_> = reached.iter().filter(|one| one.is_prefix).map(|one| one.from.len()).collect();
            let (table, lengths) = (json!(table(&reached, keys)), json!(Vec::from_iter(lengths.iter().rev())));
            let key = match keys {
                Keys::Paths => r#"key.replace(/[ >]/g, '"')"#.to_owned(),
                Keys::Digests => format!(
                    "require('crypto').createHash('sha256').update(key).digest('base64').slice(0, {DIGEST_CHARACTERS})"
                ),
            };
            let look_up = LOOK_UP.replace("KEY", &key);
            format!("function redirected(request) {{\n  var table = {table};\n  var lengths = {lengths};\n{look_up}")
        })
    }
}

fn table(redirects: &[&Redirect], keys: Keys) -> String {
    let mut counts = BTreeMap::new();
    for start in redirects.iter().flat_map(|redirect| redirect.starts()) {
        *counts.entry(start).or_insert(0) += 1;
    }
    let mut groups: BTreeMap<_, String> = BTreeMap::new();
    for redirect in redirects {
        // The group states the start once, with five more characters, for all that share it.
        let saved = |group @ (_, start): (u16, &str)| start.len().saturating_sub((start.len() + 5) / counts[&group]);
        let best = redirect.starts().filter(|group| saved(*group) > 0).max_by_key(|group| saved(*group));
        let group @ (_, start) = best.unwrap_or((redirect.status, ""));
        let key = key(redirect, keys);
        groups.entry(group).or_default().extend([&key, ">", &redirect.to[start.len()..], " "]);
    }
    groups.into_iter().map(|((status, start), entries)| format!("<{status}{start} {entries}")).collect()
}

fn key(redirect: &Redirect, keys: Keys) -> String {
    let path = [if redirect.is_prefix { "*" } else { "" }, &redirect.from].concat();
    match keys {
        Keys::Paths => path,
        Keys::Digests => BASE64_STANDARD.encode(digest(&SHA256, path.as_bytes()))[..DIGEST_CHARACTERS].to_owned(),
    }
}
