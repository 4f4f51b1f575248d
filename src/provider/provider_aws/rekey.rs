//! The workaround for an origin or a behavior that has to lose a value.
//!
//! # Flow
//!
//! Late initialisation pairs origins by their id and behaviors by their path pattern: their keys. It fills in from the
//! live entry whatever ours lacks, so a value that is left out would stick. Such an entry gets a new key that means the
//! same and matches no live entry:
//!
//! - An origin's id gets a rising revision: `site`, `site--1`, `site--2`.
//! - A behavior's pattern gains or loses its leading slash.
//!
//! Every other entry keeps the key that it is observed with. `undo` takes the revisions off a configuration that is read.
//!
//! # Guarantees
//!
//! - Whatever names an origin is renamed along with it.
//! - No key changes because of a value that a later step of the pipeline adds.
//!
//! # Assumptions
//!
//! - No user's id ends like a revision. `unsupported.rs` refuses one that does.
//! - CloudFront matches a pattern alike with and without its leading slash.

use std::collections::BTreeMap;

use serde_json::Value;

use super::observed::ObservedConfig;
use crate::cloudfront::{Config, pattern};
use crate::document::{Node, each_mut};
use crate::provider::dialect::collections::{
    self, BEHAVIOR_COLLECTIONS, BEHAVIORS, COOKIE_NAMES, OPTIONAL_IDS, ORIGINS,
};
use crate::provider::dialect::{entries, has_entries};
use crate::provider::json::items_of;

/// An origin's id in a spec.
pub struct RevisedId<'a> {
    /// The id as the user wrote it.
    pub plain: &'a str,
    /// 0 if the id has no revision.
    pub revision: u32,
}

impl<'a> RevisedId<'a> {
    pub fn parse(id: &'a str) -> Self {
        if let Some((plain, digits)) = id.rsplit_once("--")
            && !digits.starts_with(['0', '+'])
            && let Ok(revision) = digits.parse()
        {
            return Self { plain, revision };
        }
        Self { plain: id, revision: 0 }
    }
}

/// Whether the pattern means the same with and without its leading slash. Without the slash, `/` would be empty and
/// `/*` the default behavior's pattern.
pub fn can_toggle(path_pattern: &str) -> bool {
    !matches!(pattern::bare(path_pattern), "" | "*") && !path_pattern.starts_with("//")
}

/// Takes the revision off each origin's id, unless another origin has the plain id.
pub fn undo(mut config: Config) -> Config {
    let ids = config.origins.iter().map(|origin| &origin.id);
    let revised_ids: Vec<_> = ids.filter(|id| RevisedId::parse(id).revision > 0).cloned().collect();
    for id in &revised_ids {
        let plain = RevisedId::parse(id).plain;
        if config.origin(plain).is_none() {
            config.rename_origin(id, plain);
        }
    }
    config
}

/// Gives each origin and behavior of `wanted` its key. Returns whether any key is new.
pub fn apply(wanted: &mut Value, observed: ObservedConfig) -> bool {
    let has_new_id = rekey_origins(wanted, observed);
    let has_new_pattern = rekey_behaviors(wanted, observed);
    has_new_id || has_new_pattern
}

#[derive(Clone, Copy)]
struct ObservedOrigin<'a> {
    revision: u32,
    fields: Node<'a>,
}

enum Revision {
    Keep(u32),
    RaiseTo(u32),
}

/// Gives each origin its revised id. Returns whether any revision was raised.
fn rekey_origins(wanted: &mut Value, observed: ObservedConfig) -> bool {
    let sent = origins_by_plain_id(observed.sent);
    let accepted = origins_by_plain_id(observed.accepted);
    let mut new_ids = BTreeMap::new();
    let mut has_raised = false;
    for origin in items_of(&wanted["origins"]["items"]) {
        let id = origin["id"].as_str().unwrap_or_default();
        let revision = match next_revision(origin, sent.get(id), accepted.get(id), observed.is_amended) {
            Revision::Keep(revision) => revision,
            Revision::RaiseTo(revision) => {
                has_raised = true;
                revision
            }
        };
        if revision > 0 {
            new_ids.insert(id.to_owned(), format!("{id}--{revision}"));
        }
    }
    if !new_ids.is_empty() {
        rename_origins(wanted, &new_ids);
    }
    has_raised
}

fn origins_by_plain_id(config: Node<'_>) -> BTreeMap<&str, ObservedOrigin<'_>> {
    let mut origins = BTreeMap::new();
    for fields in entries(config.get("origins")) {
        let RevisedId { plain, revision } = RevisedId::parse(fields.get("id").text());
        origins.insert(plain, ObservedOrigin { revision, fields });
    }
    origins
}

fn next_revision(
    wanted: &Value,
    sent: Option<&ObservedOrigin>,
    accepted: Option<&ObservedOrigin>,
    is_amended: bool,
) -> Revision {
    let Some(current) = sent.or(accepted) else {
        return Revision::Keep(0);
    };
    let sticks_from_spec = sent.is_some_and(|old| would_stick_to_origin(wanted, old.fields));
    if sticks_from_spec && is_amended {
        // A later step adds the value, and would add it under a new id too.
        return Revision::Keep(current.revision);
    }
    // The provider does not pair this origin with a live origin of another revision.
    let paired = accepted.filter(|live| live.revision == current.revision);
    let sticks_from_status = paired.is_some_and(|live| would_stick_to_origin(wanted, live.fields));
    if !sticks_from_spec && !sticks_from_status {
        return Revision::Keep(current.revision);
    }
    let after_current = current.revision.wrapping_add(1);
    let after_accepted = accepted.map_or(0, |live| live.revision.wrapping_add(1));
    Revision::RaiseTo(after_current.max(after_accepted))
}

/// Whether `old` has a value that `wanted` lacks, and that late initialisation would copy.
fn would_stick_to_origin(wanted: &Value, old: Node) -> bool {
    let loses = |block| old.get(block).exists() && wanted.get(block).is_none();
    let changes_type = loses("customOriginConfig") || loses("s3OriginConfig");
    let loses_shield = old.at(&["originShield", "enabled"]).is_true() && wanted["originShield"]["enabled"] == false;
    // Live headers replace the spec's whole, edits and all.
    let old_headers = old.get("customHeaders");
    let changes_headers = has_entries(old_headers) && !are_same_headers(old_headers, &wanted["customHeaders"]);
    changes_type || loses_shield || changes_headers
}

/// Whether the two have the same headers, in any order.
fn are_same_headers(old: Node, wanted: &Value) -> bool {
    let wanted = items_of(&wanted["items"]);
    entries(old).count() == wanted.len() && entries(old).all(|old| wanted.iter().any(|header| old.equals(header)))
}

fn rename_origins(config: &mut Value, new_ids: &BTreeMap<String, String>) {
    let rename = |holder: &mut Value, field: &str| {
        if let Some(new_id) = holder[field].as_str().and_then(|id| new_ids.get(id)) {
            holder[field] = new_id.as_str().into();
        }
    };
    for origin in each_mut(config, ORIGINS) {
        rename(origin, "id");
    }
    rename(&mut config["defaultCacheBehavior"], "targetOriginID");
    for behavior in each_mut(config, BEHAVIORS) {
        rename(behavior, "targetOriginID");
    }
    for group in each_mut(config, &["originGroups", "items"]) {
        for member in each_mut(group, &["members", "items"]) {
            rename(member, "originID");
        }
    }
}

/// Gives each behavior's pattern its leading slash, or takes the slash off. Returns whether any pattern differs from
/// the observed one.
fn rekey_behaviors(wanted: &mut Value, observed: ObservedConfig) -> bool {
    let sent = behaviors_by_bare_pattern(observed.sent);
    let accepted = behaviors_by_bare_pattern(observed.accepted);
    let mut has_toggled = false;
    for behavior in each_mut(wanted, BEHAVIORS) {
        let stated = behavior["pathPattern"].as_str().unwrap_or_default();
        if !can_toggle(stated) {
            continue;
        }
        let bare = pattern::bare(stated);
        let live = accepted.get(bare).copied();
        let Some(current) = sent.get(bare).copied().or(live) else {
            continue;
        };

        let toggles = must_toggle(behavior, current, live, observed);
        let had_slash = pattern_of(current).starts_with('/');
        let has_slash = if toggles { !had_slash } else { had_slash };
        let key = if has_slash { format!("/{bare}") } else { bare.to_owned() };
        behavior["pathPattern"] = key.into();
        has_toggled |= toggles;
    }
    has_toggled
}

fn pattern_of(behavior: Node<'_>) -> &str {
    behavior.get("pathPattern").text()
}

fn behaviors_by_bare_pattern(config: Node<'_>) -> BTreeMap<&str, Node<'_>> {
    let behaviors = entries(config.get("cacheBehaviors"));
    behaviors
        .map(|behavior| (pattern::bare(pattern_of(behavior)), behavior))
        .collect()
}

/// Whether the behavior needs the other form of its pattern. `current` is the behavior in the spec, or else the `live`
/// behavior.
fn must_toggle(wanted: &Value, current: Node, live: Option<Node>, observed: ObservedConfig) -> bool {
    let sticks_from_current = would_stick_to_behavior(wanted, current);
    if sticks_from_current && observed.is_amended {
        // A later step adds the value, and would add it under a new pattern too.
        return false;
    }
    if observed.writes_back {
        // With late initialisation, a value that sticks shows in the spec, and the status is not saved.
        return sticks_from_current;
    }
    // Without late initialisation the spec stays ours, and only the status shows such a value.
    let paired = live.filter(|live| pattern_of(*live) == pattern_of(current));
    paired.is_some_and(|live| would_stick_to_behavior(wanted, live))
}

/// Whether `old` has a value that `wanted` lacks, and that late initialisation would copy.
fn would_stick_to_behavior(wanted: &Value, old: Node) -> bool {
    for path in BEHAVIOR_COLLECTIONS.into_iter().chain([COOKIE_NAMES]) {
        let is_read_back = path != ["functionAssociations"];
        if is_read_back && !collections::has_items(wanted, path) && has_entries(old.at(path)) {
            return true;
        }
    }
    for id in OPTIONAL_IDS {
        if wanted.get(id).is_none() && old.get(id).filled().is_some() {
            return true;
        }
    }
    wanted.get("forwardedValues").is_none() && old.get("forwardedValues").exists()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::provider::testing::node;

    /// A configuration with one origin and what names it, from words such as "a--1 shield". Empty text stands for no
    /// origin.
    fn with_origin(words: &str) -> Value {
        let id = words.split(' ').next();
        let kind = if words.contains("s3") {
            "s3OriginConfig"
        } else {
            "customOriginConfig"
        };
        let headers: Vec<_> = words.split(' ').filter(|word| word.contains('=')).collect();
        let shield = json!({"enabled": words.contains("shield")});
        json!({
            "origins": {"items": [{"id": id, kind: {}, "originShield": shield, "customHeaders": {"items": headers}}]},
            "originGroups": {"items": [{"members": {"items": [{"originID": id}]}}]},
            "defaultCacheBehavior": {"targetOriginID": id},
            "cacheBehaviors": {"items": [{"targetOriginID": id}]},
        })
    }

    /// A configuration with one behavior, from its pattern and the fields that it has.
    fn with_behavior(words: &str) -> Value {
        let mut words = words.split(' ');
        let mut behavior = json!({"pathPattern": words.next()});
        for word in words {
            match word {
                "policy" => behavior["responseHeadersPolicyID"] = "id".into(),
                "signed" => behavior["trustedKeyGroups"] = json!({"items": ["id"]}),
                "function" => behavior["functionAssociations"] = json!({"items": ["arn"]}),
                "legacy" => behavior["forwardedValues"] = json!({}),
                other => panic!("{other}"),
            }
        }
        json!({"cacheBehaviors": {"items": [behavior]}})
    }

    #[derive(Clone, Copy, PartialEq)]
    enum Mode {
        Usual,
        Amended,
        NoLateInit,
    }
    use Mode::{Amended, NoLateInit, Usual};

    fn observed(sent: &Value, accepted: &Value, mode: Mode) -> ObservedConfig<'static> {
        ObservedConfig {
            sent: node(sent),
            accepted: node(accepted),
            writes_back: mode != NoLateInit,
            is_stale: false,
            is_amended: mode == Amended,
        }
    }

    #[test]
    fn only_a_plain_number_is_a_revision() {
        for (why, id, plain, revision) in [
            ("no revision", "a", "a", 0),
            ("the last one counts", "a--1--12", "a--1", 12),
            ("we never write 0", "a--0", "a--0", 0),
            ("nor a leading zero", "a--01", "a--01", 0),
            ("nor a sign", "a--+1", "a--+1", 0),
            ("a word", "a--b", "a--b", 0),
        ] {
            let parsed = RevisedId::parse(id);
            assert_eq!(parsed.plain, plain, "{why}");
            assert_eq!(parsed.revision, revision, "{why}");
        }
    }

    #[test]
    fn an_origin_gets_a_new_id_if_a_value_would_stick() {
        for (why, mode, accepted, sent, wanted, want, is_new) in [
            ("a new origin", Usual, "", "", "a", "a", false),
            ("adding is no trouble", Usual, "a", "a", "a x=1", "a x=1", false),
            ("a revision stays", Usual, "a--1", "a--1", "a", "a--1", false),
            ("the shield goes", Usual, "a shield", "a shield", "a", "a--1", true),
            ("the type changes", Usual, "a s3", "a s3", "a", "a--1", true),
            ("a header changes", Usual, "a x=1", "a x=1", "a x=2", "a--1 x=2", true),
            ("only their order", Usual, "a y= x=", "", "a x= y=", "a x= y=", false),
            ("only CloudFront has it", Usual, "a x=1", "a", "a", "a--1", true),
            ("raised already", Usual, "a x=1", "a--1", "a", "a--1", false),
            ("past the live id", Usual, "a--3", "a--1 x=1", "a", "a--4", true),
            ("a later step adds it", Amended, "a x=1", "a x=1", "a", "a", false),
            ("that step does not", Amended, "a x=1", "a", "a", "a--1", true),
        ] {
            let mut config = with_origin(wanted);
            let has_new_key = apply(&mut config, observed(&with_origin(sent), &with_origin(accepted), mode));
            assert_eq!(config, with_origin(want), "{why}");
            assert_eq!(has_new_key, is_new, "{why}");
        }
    }

    #[test]
    fn a_pattern_toggles_its_slash_if_a_value_would_stick() {
        for (why, mode, accepted, sent, wanted, want, is_new) in [
            ("a new behavior", Usual, "", "", "/a", "/a", false),
            ("the spelling stays", Usual, "a", "a", "/a", "a", false),
            ("an id goes", Usual, "/a policy", "/a policy", "/a", "a", true),
            ("a list goes", Usual, "a signed", "a signed", "/a", "/a", true),
            ("legacy caching goes", Usual, "/a legacy", "", "/a", "a", true),
            ("never read back", Usual, "", "/a function", "/a", "/a", false),
            ("toggled already", Usual, "/a policy", "a", "/a", "a", false),
            ("`*` is the default's", Usual, "", "/* policy", "/*", "/*", false),
            ("a later step adds it", Amended, "", "/a policy", "/a", "/a", false),
            ("only the status tells", NoLateInit, "/a policy", "/a", "/a", "a", true),
            ("it is not live yet", NoLateInit, "/a", "/a policy", "/a", "/a", false),
            ("an old status", NoLateInit, "/a policy", "a", "/a", "a", false),
        ] {
            let mut config = with_behavior(wanted);
            let has_new_key = apply(
                &mut config,
                observed(&with_behavior(sent), &with_behavior(accepted), mode),
            );
            assert_eq!(config, with_behavior(want), "{why}");
            assert_eq!(has_new_key, is_new, "{why}");
        }
    }
}
