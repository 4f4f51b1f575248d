//! The workaround for removing a value where `rekey.rs` has no id or pattern to change. We send a blank, `""` or
//! `items: []`, until the live value is gone. Then we withdraw the blank, since the provider would find it different
//! for ever.

use serde_json::{Value, json};

use super::observed::ObservedConfig;
use super::rekey;
use crate::document::{Node, at_mut, each_mut, remove};
use crate::provider::dialect::collections::{
    self, BEHAVIOR_COLLECTIONS, BEHAVIORS, COOKIE_NAMES, OPTIONAL_IDS, ORIGINS, TOP_COLLECTIONS,
};
use crate::provider::dialect::order::index;
use crate::provider::dialect::{entries, has_entries};

/// Writes into `wanted` the blanks that are needed now. Returns whether it wrote any.
pub fn apply(wanted: &mut Value, observed: ObservedConfig) -> bool {
    let mut blanks = Blanks::default();
    for behavior in each_mut(wanted, BEHAVIORS) {
        if let Some(pattern) = behavior["pathPattern"].as_str()
            && !rekey::can_toggle(pattern)
        {
            let sent = behavior_in(observed.sent, pattern);
            let accepted = behavior_in(observed.accepted, pattern);
            blanks.behavior(
                behavior,
                ObservedConfig {
                    sent,
                    accepted,
                    ..observed
                },
                Ownership::WholeList,
            );
        }
    }
    let default_behavior = observed.at(&["defaultCacheBehavior"]);
    blanks.behavior(
        &mut wanted["defaultCacheBehavior"],
        default_behavior,
        Ownership::EachField,
    );
    for path in TOP_COLLECTIONS {
        blanks.collection(wanted, path, observed, Ownership::EachField);
    }
    for field in ["aCMCertificateARN", "certificate"] {
        blanks.text(
            &mut wanted["viewerCertificate"],
            field,
            observed.at(&["viewerCertificate"]),
        );
    }
    if blanks.needs_rewrite {
        provoke_rewrite(wanted, observed);
    }
    blanks.has_written
}

fn behavior_in<'a>(config: Node<'a>, pattern: &str) -> Node<'a> {
    let mut behaviors = entries(config.get("cacheBehaviors"));
    behaviors
        .find(|behavior| behavior.get("pathPattern").text() == pattern)
        .unwrap_or_else(Node::absent)
}

/// How server-side apply treats a place of the spec.
#[derive(Clone, Copy, PartialEq)]
enum Ownership {
    EachField,
    /// The place is within a list, which each apply replaces whole.
    WholeList,
}

/// What to send for a collection that is wanted empty.
#[derive(Debug, PartialEq)]
enum Emptying {
    AsWanted,
    Blank,
    /// The live entries are gone, but only a write by the provider can take the blank away.
    BlankUntilRewritten,
    /// The live entries are gone, and the blank is left out along with its collection.
    LeaveOut,
}

/// What to send for a collection that is wanted empty. `would_be_bare` says that we would send `{}` for it, outside
/// any list. Server-side apply refuses the step from `{items: []}` to that:
/// <https://github.com/kubernetes/kubernetes/issues/135841>
fn emptying(collection: ObservedConfig, would_be_bare: bool) -> Emptying {
    if is_from_a_later_step(collection) {
        Emptying::AsWanted
    } else if shows_entries(collection) {
        Emptying::Blank
    } else if !has_items_in_spec(collection) {
        Emptying::AsWanted
    } else if would_be_bare && collection.writes_back {
        Emptying::BlankUntilRewritten
    } else if collection.is_stale {
        Emptying::Blank
    } else if would_be_bare {
        Emptying::LeaveOut
    } else {
        Emptying::AsWanted
    }
}

fn shows_entries(collection: ObservedConfig) -> bool {
    has_entries(collection.accepted) || has_entries(collection.sent)
}

fn has_items_in_spec(collection: ObservedConfig) -> bool {
    collection.sent.get("items").exists()
}

fn is_from_a_later_step(field: ObservedConfig) -> bool {
    field.is_amended && (has_entries(field.sent) || field.sent.filled().is_some())
}

/// Writes blanks, and remembers what it has done. In each method, `observed` is at the same place of the configuration
/// as `wanted`.
#[derive(Default)]
struct Blanks {
    has_written: bool,
    needs_rewrite: bool,
}

impl Blanks {
    fn behavior(&mut self, wanted: &mut Value, observed: ObservedConfig, ownership: Ownership) {
        for id in OPTIONAL_IDS {
            self.text(wanted, id, observed);
        }
        for field in ["trustedKeyGroups", "trustedSigners"] {
            let signers = observed.at(&[field]);
            if wanted.get(field).is_none() && shows_entries(signers) && !is_from_a_later_step(signers) {
                wanted[field] = json!({"enabled": false});
            }
        }
        for path in BEHAVIOR_COLLECTIONS {
            self.collection(wanted, path, observed, ownership);
        }
        self.cookie_names(wanted, observed, ownership);
    }

    fn text(&mut self, wanted: &mut Value, field: &str, observed: ObservedConfig) {
        let text = observed.at(&[field]);
        if wanted.get(field).is_some() || is_from_a_later_step(text) {
            return;
        }
        let shows_a_value = text.accepted.filled().is_some() || text.sent.filled().is_some();
        let is_blank_unread = text.sent.exists() && text.is_stale;
        if shows_a_value || is_blank_unread {
            wanted[field] = "".into();
            self.has_written = true;
        }
    }

    fn collection(&mut self, wanted: &mut Value, path: &[&str], observed: ObservedConfig, ownership: Ownership) {
        let Some(collection) = at_mut(wanted, path) else { return };
        if collection.get("items").is_some() {
            return;
        }
        let would_be_bare = ownership == Ownership::EachField && *collection == json!({});
        match emptying(observed.at(path), would_be_bare) {
            Emptying::AsWanted => return,
            Emptying::LeaveOut => {
                remove(wanted, path);
                return;
            }
            Emptying::BlankUntilRewritten => self.needs_rewrite = true,
            Emptying::Blank => {}
        }
        collections::add_empty_items(wanted, path);
        self.has_written = true;
    }

    /// Unlike the other collections, the cookie names are absent when there are none.
    fn cookie_names(&mut self, wanted: &mut Value, observed: ObservedConfig, ownership: Ownership) {
        let Some(cookies) = at_mut(wanted, &["forwardedValues", "cookies"]) else {
            return;
        };
        let names = observed.at(COOKIE_NAMES);
        if cookies.get("whitelistedNames").is_some() || is_from_a_later_step(names) {
            return;
        }
        // If a write by the provider has emptied the field to `{}`, no manager owns it. We must own it before we can
        // remove it.
        let is_unowned = ownership == Ownership::EachField && !has_items_in_spec(names);
        let lingers = names.sent.exists() && (names.is_stale || is_unowned);
        if shows_entries(names) || lingers {
            cookies["whitelistedNames"] = json!({"items": []});
            self.has_written = true;
        }
    }
}

/// Makes the provider write the spec, which drops every empty list. To that end it leaves out a field that the provider
/// will refill with the same value.
fn provoke_rewrite(wanted: &mut Value, observed: ObservedConfig) {
    const FIELD: &str = "connectionAttempts";
    let accepted = index(observed.accepted.get("origins"), "id");
    for origin in each_mut(wanted, ORIGINS) {
        let live = origin["id"].as_str().and_then(|id| accepted.get(id));
        if live.is_some_and(|live| live.get(FIELD).equals(&origin[FIELD])) {
            remove(origin, &[FIELD]);
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Emptying::{AsWanted, Blank, BlankUntilRewritten, LeaveOut};
    use super::*;
    use crate::provider::testing::node;

    #[test]
    fn a_blank_is_sent_until_the_live_entries_are_gone() {
        let filled = node(&json!({"items": ["a"]}));
        let blank = node(&json!({"items": []}));
        let bare = node(&json!({}));
        let settled = ObservedConfig {
            sent: bare,
            accepted: bare,
            writes_back: true,
            is_stale: false,
            is_amended: false,
        };
        let live = ObservedConfig {
            accepted: filled,
            ..settled
        };
        let amended = ObservedConfig {
            sent: filled,
            is_amended: true,
            ..live
        };
        let emptied = ObservedConfig { sent: blank, ..settled };
        let unwritten = ObservedConfig {
            writes_back: false,
            ..emptied
        };
        let unread = ObservedConfig {
            is_stale: true,
            ..emptied
        };
        for (why, observed, would_be_bare, want) in [
            ("there is nothing to remove", settled, true, AsWanted),
            ("CloudFront has entries", live, true, Blank),
            ("a later step adds them", amended, true, AsWanted),
            ("the status may be from before them", unread, false, Blank),
            ("they are gone", emptied, false, AsWanted),
            ("our apply cannot make it bare", emptied, true, BlankUntilRewritten),
            ("nor will the provider", unwritten, true, LeaveOut),
        ] {
            assert_eq!(emptying(observed, would_be_bare), want, "{why}");
        }
    }
}
