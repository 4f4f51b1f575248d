//! Works out again what lost annotations said, as after a restore or an edit by hand.
//!
//! Whatever is not recognised as ours is missing from the desired state, and so gets deleted. Therefore
//! key and kind say what is ours, and the annotations only confirm it.

use super::managed::EXTERNAL_NAME;
use super::manifest::{ADOPTED, ORPHAN, PART_OF, REREAD};
use super::{Composed, Provider, reader};
use crate::plan::kinds::bucket;
use crate::plan::kinds::record::RecordId;
use crate::plan::{DISTRIBUTION, Evidence, KeyMatch, Opened};

pub type Annotations<'a> = Vec<(&'static str, &'a str)>;

pub trait Recovering {
    /// The key of the companion that the object under `key` would be a part of.
    fn main_key<'a>(&self, _key: &'a str, _composed: &Composed<'a>) -> Option<&'a str> {
        None
    }

    /// The id that AWS has assigned, as the object's status shows it.
    fn assigned_id<'a>(&self, object: &Opened<'a>) -> Option<&'a str>;

    /// The provider's own annotations that the object under `key` has lost.
    fn lost_annotations<'a>(&self, key: &'a str, composed: &Composed<'a>) -> Annotations<'a>;
}

/// What the rest of the call says about whose an object is.
pub struct Claims<'c> {
    /// An earlier step composes this key.
    pub is_anothers: &'c dyn Fn(&str) -> bool,
    /// The site asks for this key.
    pub is_wanted: &'c dyn Fn(&str) -> bool,
    /// The name that the site generates for this key. No other step's resource has it.
    pub generated_name: &'c dyn Fn(&str) -> String,
    pub adopts: bool,
}

impl<'a> Composed<'a> {
    pub fn recover(&mut self, provider: &Provider, claims: &Claims) {
        let unmarked = self
            .iter()
            .filter(|(key, object)| !super::is_ours(object) && !(claims.is_anothers)(key));
        let notes: Vec<_> = unmarked
            .filter_map(|(key, _)| Some((key, self.notes(provider, key, claims)?)))
            .collect();
        for (key, notes) in notes {
            self.restore(key, notes, true);
        }
        let ours = self
            .iter()
            .filter(|(_, object)| super::is_ours(object) && super::is_managed(object));
        let lost = ours.map(|(key, _)| (key, provider.lost_annotations(key, self)));
        for (key, lost) in lost.filter(|(_, lost)| !lost.is_empty()).collect::<Vec<_>>() {
            self.restore(key, lost, false);
        }
    }

    fn restore(&mut self, key: &str, annotations: Annotations<'a>, are_our_notes: bool) {
        let Some(object) = self.0.get_mut(key) else { return };
        for (name, value) in annotations {
            if object.annotation(name) != Some(value) {
                object.restore(name, value);
            }
        }
        if are_our_notes {
            object.is_unmarked = true;
            // The note of a change that is under way went with the others.
            object.health.limit(Evidence::Sent);
        }
    }

    /// Our notes for an object that has none, if it is ours.
    fn notes(&self, provider: &Provider, key: &'a str, claims: &Claims) -> Option<Annotations<'a>> {
        let object = self.seen(key);
        if object.kind == "Distribution" {
            return distribution_notes(provider, key, object, claims);
        }
        let main = provider.main_key(key, self).unwrap_or(key);
        let kind = provider.companions().kind_of(self.seen(main).kind)?;
        let is_ours = match (kind.recognise_key)(main) {
            KeyMatch::No => false,
            KeyMatch::Possible => {
                (claims.is_wanted)(main)
                    || super::is_ours(self.seen(main))
                    || self.has_lost_all()
                    || self.has_generated_name(main, claims)
            }
            KeyMatch::Certain => true,
        };
        if !is_ours || (super::is_managed(self.seen(main)) && !is_of(provider, self.seen(main))) {
            return None;
        }
        let mut notes = vec![(PART_OF, main)];
        // Whether a bucket was to be deleted is not known any more.
        if kind == &bucket::KIND || RecordId::in_key(key).is_some_and(|id| !id.record_type.is_address()) {
            notes.push((ORPHAN, "true"));
        }
        Some(notes)
    }

    /// Each kind has its name in another field, and some only in their status.
    fn has_generated_name(&self, key: &str, claims: &Claims) -> bool {
        self.seen(key)
            .root
            .to_json()
            .to_string()
            .contains(&(claims.generated_name)(key))
    }

    /// An unmarked Distribution shows that the other unmarked objects need not be another step's.
    fn has_lost_all(&self) -> bool {
        let distribution = self.seen(DISTRIBUTION);
        distribution.exists() && !super::is_ours(distribution)
    }
}

fn is_of(provider: &Provider, object: &Opened) -> bool {
    super::of_api_version(object.api_version).is_some_and(|own| own.capabilities().name == provider.capabilities().name)
}

fn distribution_notes<'a>(
    provider: &Provider,
    key: &'a str,
    object: &Opened<'a>,
    claims: &Claims,
) -> Option<Annotations<'a>> {
    let mut notes = vec![(PART_OF, DISTRIBUTION)];
    if key != DISTRIBUTION {
        notes.push((REREAD, reader::token_in(key)?));
    } else if claims.adopts {
        notes.extend(provider.assigned_id(object).map(|id| (ADOPTED, id)));
    }
    Some(notes)
}

/// A provider that finds no external name may put the object's own name there.
pub fn has_lost_its_external_name(object: &Opened) -> bool {
    object
        .annotation(EXTERNAL_NAME)
        .is_none_or(|name| name == object.metadata.get("name").text())
}
