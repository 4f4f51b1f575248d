//! Finds the guards that reading a Distribution and writing it again would lose.
//!
//! It compares the texts before and after, so it holds however the reader comes to miss one.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde_json::Value;

use crate::cloudfront::ForwardedCookies;
use crate::cloudfront::values::IDENTITY_PREFIX;
use crate::document::{At, Code, Diagnostic, Path};
use crate::provider::dialect::find_field;
use crate::provider::json::{fields_of, items_of};

const COOKIE_NAMES: &str = "whitelistednames";
/// Whatever is under a field whose name starts like one of these keeps someone out, or visitors apart.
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

/// Each text within a guard, with the guards that have it.
type GuardTexts<'a> = BTreeMap<&'a str, Vec<Rc<Path>>>;

/// `root` is where both configurations stand in their Distribution.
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
        let is_ignored = name == "tags" || (starts_like(name, COOKIE_NAMES) && ignores_cookie_names(value));
        if is_ignored {
            continue;
        }
        let at = At::Field(at, name);
        if GUARDS.iter().any(|guard| starts_like(name, guard)) {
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

fn starts_like(name: &str, start: &str) -> bool {
    name.get(..start.len())
        .is_some_and(|own| own.eq_ignore_ascii_case(start))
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
