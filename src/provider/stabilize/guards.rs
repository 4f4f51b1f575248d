//! Finds the guards that reading a Distribution and writing it again would lose.
//!
//! It compares the texts before and after, so it holds however the reader comes to miss one.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value;

use crate::cloudfront::values::IDENTITY_PREFIX;
use crate::document::{At, Code, Diagnostic, Path};
use crate::provider::dialect::lookup;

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
    "whitelistednames",
];

/// Each text with the places where it stands.
type Texts<'a> = BTreeMap<&'a str, Vec<Rc<Path>>>;

/// `root` is where both stand in their Distribution.
pub fn lost(stated: &Value, written: &Value, root: &Path) -> Vec<Diagnostic> {
    let (mut before, mut after) = (Texts::new(), Texts::new());
    find(stated, &At::Root(root), &mut before);
    find(written, &At::Root(root), &mut after);
    let lost = before
        .into_iter()
        .filter(|(text, places)| after.get(text).map_or(0, Vec::len) < places.len());
    let fault = "cannot be read whole, so the Distribution is left as it is written";
    let fix = "give each entry its own event or name, and state the type or mode that the entries belong to";
    let unwritten = |(text, places): (&str, Vec<Rc<Path>>)| {
        let kept = after.get(text).map_or(&[][..], Vec::as_slice);
        places
            .iter()
            .find(|place| !kept.contains(place))
            .or(places.first())
            .map(|place| Path::clone(place))
    };
    lost.filter_map(unwritten)
        .map(|path| Diagnostic::refusal(Code::Conflict, path, fault, fix))
        .collect()
}

fn find<'a>(value: &'a Value, at: &At, found: &mut Texts<'a>) {
    for (index, entry) in value.as_array().into_iter().flatten().enumerate() {
        find(entry, &At::Index(at, index), found);
    }
    for (name, inner) in value
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(name, _)| *name != "tags")
    {
        let at = At::Field(at, name);
        let starts_with = |start: &str| {
            name.get(..start.len())
                .is_some_and(|own| own.eq_ignore_ascii_case(start))
        };
        if !GUARDS.into_iter().any(starts_with) {
            find(inner, &at, found);
        } else if !(starts_with("whitelistednames") && is_not_a_whitelist(value)) {
            let mut texts = Vec::new();
            collect(inner, &mut texts);
            texts.sort_unstable();
            texts.dedup();
            let place = Rc::new(at.to_path());
            texts
                .into_iter()
                .for_each(|text| found.entry(text).or_default().push(Rc::clone(&place)));
        }
    }
}

fn is_not_a_whitelist(cookies: &Value) -> bool {
    lookup(cookies, "forward").is_some_and(|(_, mode)| mode == "all" || mode == "none")
}

fn collect<'a>(value: &'a Value, texts: &mut Vec<&'a str>) {
    match value {
        // An identity is written with its prefix, whether or not it was stated with it.
        Value::String(text) if !text.is_empty() => texts.push(text.strip_prefix(IDENTITY_PREFIX).unwrap_or(text)),
        Value::Array(entries) => entries.iter().for_each(|entry| collect(entry, texts)),
        Value::Object(fields) if !is_switched_off(value) => fields.values().for_each(|inner| collect(inner, texts)),
        _ => {}
    }
}

/// Its author has said that the entries do not count.
fn is_switched_off(block: &Value) -> bool {
    lookup(block, "enabled").is_some_and(|(_, enabled)| enabled == false)
        || lookup(block, "restrictionType").is_some_and(|(_, kind)| kind == "none")
}
