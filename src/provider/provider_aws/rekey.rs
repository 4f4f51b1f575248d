//! The detour for list entries: late initialisation pairs them with live ones by key, so an entry
//! that has to lose something gets a key that means the same and matches nothing.
//!
//! An origin's id gets a rising suffix. A behavior's pattern gains or loses its leading slash.

use std::collections::BTreeMap;

use serde_json::Value;

use super::SeenConfig;
use crate::cloudfront::{Config, pattern};
use crate::document::{Node, each_mut};
use crate::provider::dialect::items::{self, BEHAVIOR_COLLECTIONS, BEHAVIORS, COOKIE_NAMES, OPTIONAL_IDS, ORIGINS};
use crate::provider::dialect::{entries, has_entries};

/// The id as the user wrote it, and its revision.
pub fn split(id: &str) -> (&str, u32) {
    let revised = id
        .rsplit_once("--")
        .and_then(|(base, digits)| Some((base, digits.parse::<u32>().ok()?)));
    revised
        .filter(|(base, revision)| *revision > 0 && id == format!("{base}--{revision}"))
        .unwrap_or((id, 0))
}

/// Without its slash, `/` would be empty and `/*` the default behavior's pattern.
pub fn can_toggle(path_pattern: &str) -> bool {
    !matches!(pattern::bare(path_pattern), "" | "*") && !path_pattern.starts_with("//")
}

pub fn undo(mut config: Config) -> Config {
    let revised: Vec<_> = config
        .origins
        .iter()
        .filter(|origin| split(&origin.id).1 > 0)
        .map(|origin| origin.id.clone())
        .collect();
    for id in &revised {
        if config.origin(split(id).0).is_none() {
            config.rename_origin(id, split(id).0);
        }
    }
    config
}

/// Returns whether a key changed just now.
pub fn apply(wanted: &mut Value, seen: SeenConfig) -> bool {
    origins(wanted, seen) | behaviors(wanted, seen)
}

fn origins(wanted: &mut Value, seen: SeenConfig) -> bool {
    let [sent, accepted] = [seen.sent, seen.accepted].map(|config| {
        let by_base = entries(config.get("origins")).map(|origin| (split(origin.get("id").text()), origin));
        by_base
            .map(|((base, revision), origin)| (base, (revision, origin)))
            .collect::<BTreeMap<_, _>>()
    });
    let (mut renamed, mut is_new) = (BTreeMap::new(), false);
    for origin in each_mut(wanted, ORIGINS) {
        let id = origin["id"].as_str().unwrap_or_default();
        let known = || sent.get(id).into_iter().chain(accepted.get(id));
        let Some(&(mut revision, _)) = known().next() else {
            continue;
        };
        let is_a_later_steps = seen.is_amended && sent.get(id).is_some_and(|(_, old)| origin_would_stick(origin, *old));
        if !is_a_later_steps && known().any(|(other, old)| *other == revision && origin_would_stick(origin, *old)) {
            revision = known()
                .map(|(revision, _)| revision.wrapping_add(1))
                .max()
                .unwrap_or_default();
            is_new = true;
        }
        if revision > 0 {
            renamed.insert(id.to_owned(), Value::from(format!("{id}--{revision}")));
        }
    }
    let rename = |holder: &mut Value, field: &str| {
        if let Some(new) = holder[field].as_str().and_then(|id| renamed.get(id)) {
            holder[field] = new.clone();
        }
    };
    if !renamed.is_empty() {
        each_mut(wanted, ORIGINS).for_each(|origin| rename(origin, "id"));
        items::behaviors_mut(wanted, |behavior| rename(behavior, "targetOriginID"));
        for group in each_mut(wanted, &["originGroups", "items"]) {
            each_mut(group, &["members", "items"]).for_each(|member| rename(member, "originID"));
        }
    }
    is_new
}

fn origin_would_stick(wanted: &Value, old: Node) -> bool {
    let changes_type = ["customOriginConfig", "s3OriginConfig"]
        .iter()
        .any(|kind| old.get(kind).exists() && wanted.get(kind).is_none());
    let loses_shield = old.at(&["originShield", "enabled"]).is_true() && wanted["originShield"]["enabled"] == false;
    // Live headers replace the spec's whole, edits and all.
    let headers = wanted["customHeaders"]["items"]
        .as_array()
        .map_or(&[][..], Vec::as_slice);
    let old_headers = || entries(old.get("customHeaders"));
    let keeps_headers = old_headers().count() == headers.len()
        && old_headers().all(|old| headers.iter().any(|header| old.equals(header)));
    changes_type || loses_shield || (old_headers().next().is_some() && !keeps_headers)
}

fn behaviors(wanted: &mut Value, seen: SeenConfig) -> bool {
    let [sent, accepted] = [seen.sent, seen.accepted].map(|config| {
        let behaviors = entries(config.get("cacheBehaviors"));
        behaviors
            .map(|behavior| (pattern::bare(behavior.get("pathPattern").text()), behavior))
            .collect::<BTreeMap<_, _>>()
    });
    let mut is_new = false;
    for behavior in each_mut(wanted, BEHAVIORS) {
        let Some(bare) = behavior["pathPattern"]
            .as_str()
            .filter(|stated| can_toggle(stated))
            .map(pattern::bare)
        else {
            continue;
        };
        let Some(known) = sent.get(bare).or(accepted.get(bare)) else {
            continue;
        };
        let key = known.get("pathPattern").text();
        // With late initialisation, a value that sticks shows in the spec, and the status is not saved.
        // Without it, the spec stays ours, and only the status shows such a value.
        let old = if seen.writes_back {
            Some(known)
        } else {
            accepted.get(bare).filter(|old| old.get("pathPattern").text() == key)
        };
        let is_a_later_steps = seen.is_amended && behavior_would_stick(behavior, *known);
        let toggles = !is_a_later_steps && old.is_some_and(|old| behavior_would_stick(behavior, *old));
        behavior["pathPattern"] = if toggles == key.starts_with('/') {
            bare.to_owned()
        } else {
            format!("/{bare}")
        }
        .into();
        is_new |= toggles;
    }
    is_new
}

fn behavior_would_stick(wanted: &Value, old: Node) -> bool {
    let read_back = BEHAVIOR_COLLECTIONS
        .into_iter()
        .chain([COOKIE_NAMES])
        .filter(|path| *path != ["functionAssociations"]);
    read_back
        .into_iter()
        .any(|path| !items::is_filled(wanted, path) && has_entries(old.at(path)))
        || OPTIONAL_IDS
            .iter()
            .any(|id| wanted.get(id).is_none() && old.get(id).filled().is_some())
        || (wanted.get("forwardedValues").is_none() && old.get("forwardedValues").exists())
}
