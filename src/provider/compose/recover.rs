//! Works out again what lost annotations said, as after a restore or an edit by hand.
//!
//! Whatever is not recognised as ours is missing from the desired state, and so gets deleted. Therefore
//! key and kind say what is ours, and the annotations only confirm it.

use crate::plan::kinds::bucket;
use crate::plan::kinds::record::RecordId;
use crate::plan::{DISTRIBUTION, Evidence, KeyMatch, Opened};
use crate::provider::annotations::{ADOPTED, ORPHAN, PART_OF, REREAD, Recovered, is_ours};
use crate::provider::interface::{Provider, ReaderKey};
use crate::provider::object::{Composed, is_managed};
use crate::provider::registry;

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

/// The annotations to put back on one object.
struct Repair<'a> {
    key: &'a str,
    annotations: Vec<Recovered<'a>>,
}

impl Composed<'_> {
    pub fn recover(&mut self, provider: &Provider, claims: &Claims) {
        for repair in repairs_of_our_annotations(self, provider, claims) {
            let Some(object) = self.get_mut(repair.key) else {
                continue;
            };
            restore(object, repair.annotations);
            object.has_lost_annotations = true;
            // The note of a change that is under way went with the others.
            object.health.limit(Evidence::Sent);
        }
        for repair in repairs_of_the_providers_annotations(self, provider) {
            let Some(object) = self.get_mut(repair.key) else {
                continue;
            };
            restore(object, repair.annotations);
        }
    }
}

fn restore<'a>(object: &mut Opened<'a>, annotations: Vec<Recovered<'a>>) {
    for Recovered { name, value } in annotations {
        if object.annotation(name) != Some(value) {
            object.restore(name, value);
        }
    }
}

/// For the objects that are ours, and no longer say so.
fn repairs_of_our_annotations<'a>(composed: &Composed<'a>, provider: &Provider, claims: &Claims) -> Vec<Repair<'a>> {
    let mut repairs = Vec::new();
    for (key, object) in composed.iter() {
        if is_ours(object) || (claims.is_anothers)(key) {
            continue;
        }
        let annotations = if object.kind == "Distribution" {
            distribution_annotations(key, object, provider, claims)
        } else {
            companion_annotations(key, composed, provider, claims)
        };
        if let Some(annotations) = annotations {
            repairs.push(Repair { key, annotations });
        }
    }
    repairs
}

fn repairs_of_the_providers_annotations<'a>(composed: &Composed<'a>, provider: &Provider) -> Vec<Repair<'a>> {
    let mut repairs = Vec::new();
    for (key, object) in composed.iter() {
        if !is_ours(object) || !is_managed(object) {
            continue;
        }
        let of_its_kind = provider.kinds.main_object(object.kind).and_then(|codec| codec.recover);
        let recover = of_its_kind.unwrap_or(provider.objects.recover);
        let annotations = recover(key, composed);
        if !annotations.is_empty() {
            repairs.push(Repair { key, annotations });
        }
    }
    repairs
}

/// `None` if the Distribution is neither the site's nor its reader.
fn distribution_annotations<'a>(
    key: &'a str,
    object: &Opened<'a>,
    provider: &Provider,
    claims: &Claims,
) -> Option<Vec<Recovered<'a>>> {
    let mut annotations = vec![PART_OF.recovered(DISTRIBUTION)];
    if key != DISTRIBUTION {
        annotations.push(REREAD.recovered(ReaderKey::token_in(key)?));
    } else if claims.adopts
        && let Some(id) = object.status.at(provider.distribution.id_path).filled()
    {
        annotations.push(ADOPTED.recovered(id));
    }
    Some(annotations)
}

/// `None` if the object is neither one of our companions nor a part of one.
fn companion_annotations<'a>(
    key: &'a str,
    composed: &Composed<'a>,
    provider: &Provider,
    claims: &Claims,
) -> Option<Vec<Recovered<'a>>> {
    let part = provider.kinds.part(composed.get(key).kind);
    let main_key = part.and_then(|part| part.companion_of(key, composed)).unwrap_or(key);
    let main = composed.get(main_key);
    let kind = provider.kinds.kind_of(main.kind)?;
    let has_our_key = match (kind.recognise_key)(main_key) {
        KeyMatch::No => false,
        KeyMatch::Possible => has_other_signs_of_being_ours(main_key, composed, claims),
        KeyMatch::Certain => true,
    };
    if !has_our_key || is_of_another_provider(main, provider) {
        return None;
    }
    let mut annotations = vec![PART_OF.recovered(main_key)];
    // Whether a bucket was to be deleted is not known any more. A validation record may serve other certificates.
    let is_validation_record = RecordId::in_key(key).is_some_and(|id| !id.record_type.is_address());
    if kind == &bucket::KIND || is_validation_record {
        annotations.push(ORPHAN.recovered());
    }
    Some(annotations)
}

/// For a key that another step of the pipeline may have chosen too.
fn has_other_signs_of_being_ours(key: &str, composed: &Composed, claims: &Claims) -> bool {
    let object = composed.get(key);
    // If the Distribution has lost its annotations too, their absence says nothing about this object.
    let distribution = composed.get(DISTRIBUTION);
    let have_all_been_lost = distribution.exists() && !is_ours(distribution);
    (claims.is_wanted)(key) || is_ours(object) || have_all_been_lost || mentions(object, &(claims.generated_name)(key))
}

/// Each kind has its name in another field, and some only in their status.
fn mentions(object: &Opened, name: &str) -> bool {
    object.root.to_json().to_string().contains(name)
}

fn is_of_another_provider(object: &Opened, provider: &Provider) -> bool {
    let name = registry::of_api_version(object.api_version).map(|other| other.capabilities.name);
    is_managed(object) && name != Some(provider.capabilities.name)
}
