//! Reads the facts that `rollout` plans by from the observed objects.

use std::collections::BTreeMap;

use crate::cloudfront::Config;
use crate::cloudfront::names::is_resource_id;
use crate::document::Object;
use crate::plan::kinds::lookup;
use crate::plan::{
    CertificateState, CompanionFacts, DISTRIBUTION, DistributionFacts, Evidence, Facts, Observed, Opened,
};
use crate::provider::annotations::{ADOPTED, EXTERNAL_NAME, ORPHAN, REPLACED_WEB_ACL, offer, older_releases, part_of};
use crate::provider::interface::{ObservedCompanion, Provider, Reading};
use crate::provider::object::{Composed, is_managed};

impl<'a> Composed<'a> {
    pub fn open(provider: &Provider, objects: &'a BTreeMap<&'a str, Object>) -> Self {
        objects
            .iter()
            .map(|(key, object)| (*key, provider.open(object.root())))
            .collect()
    }
}

pub fn observe<'a>(provider: &Provider, composed: &'a Composed<'a>) -> Observed<'a> {
    let mut observed = Observed::default();
    for (key, object) in composed.iter() {
        if key == DISTRIBUTION {
            let mut facts = observe_distribution(provider, object);
            if !facts.is_controlled {
                (provider.tracking.apply_reread_result)(&mut facts, composed);
            }
            observed.distribution = Some(facts);
        } else if let Some(facts) = observe_companion(provider, &ObservedCompanion { key, object, composed }) {
            observed.companions.insert(key, facts);
        }
    }
    observed
}

/// The facts of a companion, which is any resource of the site but its Distribution. `None` unless the object is ours,
/// and is the companion's main object.
fn observe_companion<'a>(provider: &Provider, observed: &ObservedCompanion<'a>) -> Option<CompanionFacts<'a>> {
    let object = observed.object;
    if part_of(object) != Some(observed.key) {
        return None;
    }
    let kind = provider.kinds.kind_of(object.kind)?;
    let Reading { health, mut facts } = provider.kinds.read(observed)?;
    if health.is_terminating {
        make_unusable(&mut facts);
    }
    Some(CompanionFacts {
        kind: if lookup::is_key(observed.key) {
            &lookup::KIND
        } else {
            kind
        },
        health,
        orphan: ORPHAN.is_set(object),
        is_deleted_with_its_object: is_managed(object) && provider.deletes(object),
        needs_repair: object.has_restored(),
        facts,
    })
}

/// Takes away what would let another resource start to use the companion.
fn make_unusable(facts: &mut Facts) {
    match facts {
        Facts::Link(facts) => facts.id = None,
        Facts::Certificate { state, .. } => *state = CertificateState::Pending,
        // Other resources use these kinds only on their `Evidence`, and a terminating object has none.
        Facts::Bucket { .. } | Facts::Record { .. } | Facts::Lookup(_) | Facts::Outputs => {}
    }
}

pub fn observe_distribution<'a>(provider: &Provider, object: &'a Opened<'a>) -> DistributionFacts<'a> {
    let mut facts = DistributionFacts {
        sent: provider.read(provider.sent(object), object).map(Config::sorted),
        accepted: provider.read_accepted(object).map(Config::sorted),
        offer: offer::read(object),
        adopted: ADOPTED.read(object),
        replaced_web_acl: REPLACED_WEB_ACL.read(object),
        has_reached_root: older_releases::has_reached_bucket_root(object),
        ..provider.observe_distribution(object)
    };
    if facts.adopted.is_some() {
        facts.inexpressible = inexpressible(provider, &facts);
    }
    if facts.health.is_terminating || object.has_lost_annotations {
        facts.health.limit(Evidence::Sent);
    } else if facts.is_controlled {
        let evidence = (provider.tracking.evidence)(&facts);
        facts.health.limit(evidence);
    }
    facts
}

/// The paths of the live settings that no Website can state, and that an update would lose.
fn inexpressible(provider: &Provider, facts: &DistributionFacts) -> Vec<String> {
    let sent = provider.sent(facts.object);
    let mut paths = provider
        .dialect()
        .inexpressible(provider.accepted(facts.object).or(sent));
    if facts.is_controlled && !paths.is_empty() {
        // A setting that the spec has too, such as from a later pipeline step, is not lost. The spec's lists may be in
        // another order.
        let unmodelled = provider.dialect().unmodelled(sent);
        let in_spec: Vec<_> = unmodelled.iter().map(|(path, _)| without_positions(path)).collect();
        paths.retain(|path| !in_spec.contains(&without_positions(path)));
    }
    paths
}

fn without_positions(path: &str) -> String {
    path.replace(|letter: char| letter.is_ascii_digit(), "")
}

/// Whether the provider has looked at the live distribution. A reconcile that fills the spec may leave no status.
pub fn has_been_read(provider: &Provider, observed: &Opened) -> bool {
    provider.has_accepted(observed) || observed.is_condition("Synced", "True")
}

/// The id of the distribution that an object stands for, from its status or its external name.
pub fn distribution_id<'a>(provider: &Provider, object: &'a Opened<'a>) -> Option<&'a str> {
    let external_name = EXTERNAL_NAME.read(object).filter(|name| is_resource_id(name));
    provider.observe_distribution(object).id.or(external_name)
}
