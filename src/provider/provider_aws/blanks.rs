//! The detour for fields that have no key to change: send `""` or `items: []` until the live value
//! is gone, then withdraw it, since a standing blank is a difference for ever.

use serde_json::{Value, json};

use super::{SeenConfig, rekey};
use crate::document::{Node, at_mut, each_mut, remove};
use crate::provider::dialect::items::{
    self, BEHAVIOR_COLLECTIONS, BEHAVIORS, COOKIE_NAMES, OPTIONAL_IDS, ORIGINS, TOP_COLLECTIONS,
};
use crate::provider::dialect::order::index;
use crate::provider::dialect::{entries, has_entries};

#[derive(Default)]
struct Blanks {
    is_detour: bool,
    /// An `items: []` has done its work, and only the provider can take it away.
    needs_rewrite: bool,
}

/// Returns whether a blank was written.
pub fn apply(wanted: &mut Value, seen: SeenConfig) -> bool {
    let mut blanks = Blanks::default();
    for behavior in each_mut(wanted, BEHAVIORS) {
        let Some(pattern) = behavior["pathPattern"]
            .as_str()
            .filter(|pattern| !rekey::can_toggle(pattern))
        else {
            continue;
        };
        let [sent, accepted] = [seen.sent, seen.accepted].map(|config| {
            entries(config.get("cacheBehaviors"))
                .find(|old| old.get("pathPattern").text() == pattern)
                .unwrap_or_else(Node::absent)
        });
        blanks.behavior(behavior, SeenConfig { sent, accepted, ..seen }, true);
    }
    blanks.behavior(
        &mut wanted["defaultCacheBehavior"],
        seen.inner(&["defaultCacheBehavior"]),
        false,
    );
    for path in TOP_COLLECTIONS {
        blanks.collection(wanted, path, seen, false);
    }
    for field in ["aCMCertificateARN", "certificate"] {
        blanks.text(
            &mut wanted["viewerCertificate"],
            field,
            seen.inner(&["viewerCertificate"]),
        );
    }
    if blanks.needs_rewrite {
        provoke_rewrite(wanted, seen);
    }
    blanks.is_detour
}

impl SeenConfig<'_> {
    fn inner(self, path: &[&str]) -> Self {
        Self {
            sent: self.sent.at(path),
            accepted: self.accepted.at(path),
            ..self
        }
    }

    fn shows_entries(self) -> bool {
        has_entries(self.accepted) || has_entries(self.sent)
    }

    fn is_a_later_steps(self) -> bool {
        self.is_amended && (has_entries(self.sent) || self.sent.filled().is_some())
    }

    /// Only meaningful when `shows_entries` is false.
    fn holds_blank(self) -> bool {
        self.sent.get("items").exists()
    }
}

impl Blanks {
    fn behavior(&mut self, wanted: &mut Value, seen: SeenConfig, is_in_list: bool) {
        for id in OPTIONAL_IDS {
            self.text(wanted, id, seen);
        }
        for trust in ["trustedKeyGroups", "trustedSigners"] {
            let seen = seen.inner(&[trust]);
            if wanted.get(trust).is_none() && seen.shows_entries() && !seen.is_a_later_steps() {
                wanted[trust] = json!({"enabled": false});
            }
        }
        for path in BEHAVIOR_COLLECTIONS {
            self.collection(wanted, path, seen, is_in_list);
        }
        let names = seen.inner(COOKIE_NAMES);
        // If a typed write has emptied it to `{}`, nobody owns it, and it must be ours to be removed.
        let lingers = names.sent.exists() && (names.is_stale || !(names.holds_blank() || is_in_list));
        if let Some(cookies) =
            at_mut(wanted, &COOKIE_NAMES[..2]).filter(|cookies| cookies.get("whitelistedNames").is_none())
            && (names.shows_entries() || lingers)
            && !names.is_a_later_steps()
        {
            cookies["whitelistedNames"] = json!({"items": []});
            self.is_detour = true;
        }
    }

    fn text(&mut self, wanted: &mut Value, field: &str, seen: SeenConfig) {
        let seen @ SeenConfig {
            sent,
            accepted,
            is_stale,
            ..
        } = seen.inner(&[field]);
        if seen.is_a_later_steps() {
            return;
        }
        if wanted.get(field).is_none() && (accepted.filled().or(sent.filled()).is_some() || (sent.exists() && is_stale))
        {
            wanted[field] = "".into();
            self.is_detour = true;
        }
    }

    fn collection(&mut self, wanted: &mut Value, path: &[&str], seen: SeenConfig, is_in_list: bool) {
        let Some(collection) = at_mut(wanted, path).filter(|collection| collection.get("items").is_none()) else {
            return;
        };
        let is_bare = !is_in_list && *collection == json!({});
        let seen = seen.inner(path);
        if seen.is_a_later_steps() {
            return;
        }
        if !seen.shows_entries() {
            match (seen.holds_blank(), is_bare) {
                (false, _) => return,
                // Server-side apply refuses the step from `{items: []}` to `{}`:
                // https://github.com/kubernetes/kubernetes/issues/135841
                (true, true) if seen.writes_back => self.needs_rewrite = true,
                (true, _) if seen.is_stale => {}
                (true, true) => return drop(remove(wanted, path)),
                (true, false) => return,
            }
        }
        items::state_empty(wanted, path);
        self.is_detour = true;
    }
}

/// Leaves out a field that the provider will refill with the same value. Its typed write drops every empty list.
fn provoke_rewrite(wanted: &mut Value, seen: SeenConfig) {
    let accepted = index(seen.accepted.get("origins"), "id");
    let is_refilled = |origin: &&mut Value| {
        let old = origin["id"].as_str().and_then(|id| accepted.get(id));
        old.is_some_and(|old| old.get("connectionAttempts").equals(&origin["connectionAttempts"]))
    };
    if let Some(origin) = each_mut(wanted, ORIGINS).find(is_refilled) {
        remove(origin, &["connectionAttempts"]);
    }
}
