//! Finds the guards that would be lost by reading a Distribution and writing it again. A guard is a security setting:
//! it keeps someone out, or keeps visitors apart in the cache.
//!
//! The check compares the strings before and after, so it works whatever the reason why a guard was not read.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde_json::Value;

use crate::cloudfront::ForwardedCookies;
use crate::cloudfront::values::IDENTITY_PREFIX;
use crate::document::{At, Code, Diagnostic, Path};
use crate::provider::dialect::find_field;
use crate::provider::json::{fields_of, items_of};

const COOKIE_NAMES: &str = "whitelistednames";
/// A field is a guard if its name starts with one of these, in any letter case.
const GUARDS: [&str; 13] = [
    "customheader",
    "fieldlevelencryption",
    "functionassociation",
    "headers",
    "lambdafunctionassociation",
    "originaccess",
    "originprotocolpolicy",
    "querystringcachekeys",
    "restrictions",
    "trusted",
    "viewerprotocolpolicy",
    "webacl",
    COOKIE_NAMES,
];

/// Each string within a guard, with the paths of the guards that have it.
type GuardTexts<'a> = BTreeMap<&'a str, Vec<Rc<Path>>>;

/// A diagnostic for each string in a guard of `stated` that `written` has lost. `root` is the path of both
/// configurations in their Distribution.
pub fn lost(stated: &Value, written: &Value, root: &Path) -> Vec<Diagnostic> {
    let mut before = GuardTexts::new();
    let mut after = GuardTexts::new();
    find_guards(stated, &At::Root(root), &mut before);
    find_guards(written, &At::Root(root), &mut after);

    let mut diagnostics = Vec::new();
    for (text, places) in before {
        let kept = after.get(text).map(Vec::as_slice).unwrap_or_default();
        if kept.len() >= places.len() {
            continue;
        }
        if let Some(place) = places.iter().find(|place| !kept.contains(place)).or(places.first()) {
            let fault = "cannot be read whole, so the Distribution is left as it is written";
            let fix = "give each entry its own event or name, and state the type or mode that the entries belong to";
            diagnostics.push(Diagnostic::refusal(Code::Conflict, Path::clone(place), fault, fix));
        }
    }
    diagnostics
}

fn find_guards<'a>(value: &'a Value, at: &At, guard_texts: &mut GuardTexts<'a>) {
    for (index, entry) in items_of(value).iter().enumerate() {
        find_guards(entry, &At::Index(at, index), guard_texts);
    }
    for (name, inner) in fields_of(value) {
        let is_ignored = name == "tags" || (starts_with_ignore_case(name, COOKIE_NAMES) && ignores_cookie_names(value));
        if is_ignored {
            continue;
        }
        let at = At::Field(at, name);
        if GUARDS.iter().any(|guard| starts_with_ignore_case(name, guard)) {
            let mut texts = BTreeSet::new();
            collect_texts(inner, &mut texts);
            let place = Rc::new(at.to_path());
            for text in texts {
                guard_texts.entry(text).or_default().push(Rc::clone(&place));
            }
        } else {
            find_guards(inner, &at, guard_texts);
        }
    }
}

fn starts_with_ignore_case(name: &str, start: &str) -> bool {
    name.get(..start.len())
        .is_some_and(|prefix| prefix.eq_ignore_ascii_case(start))
}

fn ignores_cookie_names(cookies: &Value) -> bool {
    let forward = find_field(cookies, "forward")
        .and_then(Value::as_str)
        .map(ForwardedCookies::from);
    matches!(forward, Some(ForwardedCookies::All | ForwardedCookies::None))
}

fn collect_texts<'a>(value: &'a Value, texts: &mut BTreeSet<&'a str>) {
    match value {
        Value::String(text) if !text.is_empty() => {
            // An identity is written with its prefix, whether or not it was stated with it.
            texts.insert(text.strip_prefix(IDENTITY_PREFIX).unwrap_or(text));
        }
        Value::Array(entries) => {
            for entry in entries {
                collect_texts(entry, texts);
            }
        }
        Value::Object(fields) if !is_switched_off(value) => {
            for inner in fields.values() {
                collect_texts(inner, texts);
            }
        }
        _ => {}
    }
}

/// Whether the block's author has said that its entries do not count.
fn is_switched_off(block: &Value) -> bool {
    find_field(block, "enabled").is_some_and(|enabled| enabled == false)
        || find_field(block, "restrictionType").is_some_and(|kind| kind == "none")
}
