//! What every provider does alike, between the plan's words and Kubernetes objects.

use serde_json::Value;

use super::companions::Seen;
use super::jobs::Encoded;
use super::manifest::{
    ADOPTED, ENVIRONMENT_CONFIG, GOES_WITH_SITE, ORPHAN, OURS, PART_OF, PROVIDER_CONFIG, REACHED_ROOT,
    REPLACED_WEB_ACL, UNCONFIRMED,
};
use super::ownership::foreign_writes;
use super::tracking::Sending;
use super::unmanaged::OUTPUTS;
use super::{Composed, Context, Manifest, Provider, leaving, managed, offer, provider_config};
use crate::cloudfront::Config;
use crate::document::{Diagnostic, Object};
use crate::plan::kinds::lookup;
use crate::plan::{
    CertificateState, CompanionFacts, DISTRIBUTION, Distribution, DistributionFacts, Evidence, Facts, Management,
    Observed, Opened, Resource, Step,
};

pub struct Outgoing {
    pub key: String,
    pub object: Object,
    pub ready: bool,
    /// The next call will have to wait for the provider, whatever this one has seen.
    pub outdates_status: bool,
    /// The fields of the Distribution that something else has set against this spec.
    pub rewritten: Vec<Diagnostic>,
}

pub fn observe<'a>(provider: &Provider, composed: &'a Composed<'a>) -> Observed<'a> {
    let mut observed = Observed::default();
    for (key, object) in composed.iter() {
        if key == DISTRIBUTION {
            let mut facts = observe_distribution(provider, object);
            if !facts.is_controlled {
                provider.take_reread(&mut facts, composed);
            }
            observed.distribution = Some(facts);
        } else if object.annotation(PART_OF) == Some(key)
            && let Some(kind) = provider.companions().kind_of(object.kind)
            && let Some((health, mut facts)) = provider.companions().read(&Seen { key, object, composed })
        {
            if health.is_terminating {
                make_unusable(&mut facts);
            }
            let (orphan, needs_repair) = (object.annotation(ORPHAN).is_some(), object.has_restored());
            let is_deleted_with_its_object = super::is_managed(object) && provider.deletes(object);
            let companion = CompanionFacts {
                kind: if lookup::is_key(key) { &lookup::KIND } else { kind },
                health,
                orphan,
                is_deleted_with_its_object,
                needs_repair,
                facts,
            };
            observed.companions.insert(key, companion);
        }
    }
    observed
}

/// Takes away what would let a distribution start to use it.
fn make_unusable(facts: &mut Facts) {
    match facts {
        Facts::Link(facts) => facts.id = None,
        Facts::Certificate { state, .. } => *state = CertificateState::Pending,
        // These are used by their evidence, of which a terminating object has none.
        Facts::Bucket { .. } | Facts::Record { .. } | Facts::Lookup(_) | Facts::Outputs => {}
    }
}

pub fn observe_distribution<'a>(provider: &Provider, object: &'a Opened<'a>) -> DistributionFacts<'a> {
    let (accepted, adopted) = (provider.accepted(object), object.annotation(ADOPTED));
    let mut facts = DistributionFacts {
        sent: provider.read(provider.sent(object), object).map(Config::sorted),
        accepted: provider.read_accepted(object).map(Config::sorted),
        offer: offer::read(object),
        adopted,
        replaced_web_acl: object.annotation(REPLACED_WEB_ACL),
        has_reached_root: object.annotation(REACHED_ROOT).is_some(),
        inexpressible: adopted
            .map(|_| provider.dialect().inexpressible(accepted.or(provider.sent(object))))
            .unwrap_or_default(),
        ..provider.observe_distribution(object)
    };
    if facts.is_controlled && !facts.inexpressible.is_empty() {
        // What the spec has too, such as from a later step, is not lost by an update. Lists may be in another order.
        let without_positions = |path: &String| path.replace(|letter: char| letter.is_ascii_digit(), "");
        let sent: Vec<_> = provider
            .dialect()
            .unmodelled(provider.sent(object))
            .iter()
            .map(|(path, _)| without_positions(path))
            .collect();
        facts
            .inexpressible
            .retain(|path| !sent.contains(&without_positions(path)));
    }
    if facts.health.is_terminating || object.is_unmarked {
        facts.health.limit(Evidence::Sent);
    } else if facts.is_controlled {
        facts.health.limit(provider.evidence(&facts));
    }
    facts
}

pub fn write(provider: &Provider, steps: &[Step], context: &Context) -> Vec<Outgoing> {
    let mut outgoing: Vec<_> = steps
        .iter()
        .flat_map(|step| write_step(provider, step, context))
        .collect();
    keep_unknown_kinds(provider, &mut outgoing, context);
    outgoing
}

/// A newer version may have composed a kind that this one lacks. It may be in use, so it stays, and its parts too.
fn keep_unknown_kinds(provider: &Provider, outgoing: &mut Vec<Outgoing>, context: &Context) {
    let is_unknown = |object: &Opened| object.exists() && !provider.companions().knows(object.kind);
    for (key, object) in context.composed.iter() {
        let Some(main) = object.annotation(PART_OF) else {
            continue;
        };
        let is_unknown_part = key != main && object.kind == OUTPUTS.object.name;
        if (is_unknown(object) || is_unknown_part || is_unknown(context.composed.seen(main)))
            && outgoing.iter().all(|other| other.key != key)
        {
            let orphan = object.annotation(ORPHAN).is_some();
            let step = Step {
                key: main.to_owned(),
                resource: None,
                management: context.management,
                orphan,
                ready: true,
            };
            let mut manifest = resend(provider, key, object);
            manifest.carry(managed::EXTERNAL_NAME, object);
            manage(provider, &mut manifest, &step, None, context);
            outgoing.push(finish(provider, manifest, &step, context));
        }
    }
}

fn write_step(provider: &Provider, step: &Step, context: &Context) -> Vec<Outgoing> {
    let encoded = match &step.resource {
        Some(Resource::Distribution(planned)) => return distribution(provider, step, planned, context),
        Some(Resource::Companion(companion)) => provider.companions().encode(companion, provider, &step.key, context),
        None => None,
    };
    let mut manifests = encoded.unwrap_or_else(|| {
        let parts = context
            .composed
            .iter()
            .filter(|(_, object)| object.annotation(PART_OF) == Some(&step.key));
        parts.map(|(key, object)| resend(provider, key, object)).collect()
    });
    let config = provider_config::for_step(step, context);
    let context = &Context {
        provider_config: config.as_deref(),
        ..*context
    };
    manifests
        .iter_mut()
        .for_each(|manifest| manage(provider, manifest, step, None, context));
    manifests
        .into_iter()
        .map(|manifest| finish(provider, manifest, step, context))
        .collect()
}

fn finish(provider: &Provider, manifest: Manifest, step: &Step, context: &Context) -> Outgoing {
    let namespace = (provider.capabilities().is_namespaced || !manifest.is_managed()).then_some(context.namespace);
    let outdates_status = manifest.outdates_status;
    let (key, object) = manifest.encode(namespace);
    Outgoing {
        key,
        object,
        ready: step.ready,
        outdates_status,
        rewritten: Vec::new(),
    }
}

/// Says whose the object is, and how far the provider may go with it.
fn manage(provider: &Provider, manifest: &mut Manifest, step: &Step, adopted: Option<&str>, context: &Context) {
    manifest.annotate(PART_OF, &step.key);
    if let Some(name) = context.environment_config {
        manifest.annotate(ENVIRONMENT_CONFIG, name);
    }
    let orphan = step.orphan && manifest.annotation(GOES_WITH_SITE).is_none();
    if orphan {
        manifest.annotate(ORPHAN, "true");
    }
    if !manifest.is_managed() {
        return;
    }
    let management = Management {
        delete: step.management.delete && !orphan,
        ..step.management
    };
    provider.manage(manifest, management, adopted, context);
    if let Some(config) = context.provider_config {
        manifest.annotate(PROVIDER_CONFIG, &provider_config::describe(Some(config)));
    }
}

fn distribution(provider: &Provider, step: &Step, planned: &Distribution, context: &Context) -> Vec<Outgoing> {
    let seen = context.composed.seen(DISTRIBUTION);
    let Encoded {
        spec,
        is_detour,
        is_resent,
    } = match &planned.config {
        Some(config) if planned.is_amended => provider.encode_amended(config, &planned.caller_reference, seen),
        Some(config) => provider.encode(config, &planned.caller_reference, seen),
        None => Encoded {
            spec: provider.sent_spec(seen).into(),
            is_detour: false,
            is_resent: true,
        },
    };
    let api_version = provider.api_version("cloudfront", "Distribution");
    let mut manifest = Manifest::new(DISTRIBUTION, api_version, "Distribution", spec);
    if is_detour {
        manifest.apply_only_to(seen);
    }
    match &planned.offer {
        Some(offered) if !is_resent => offer::write(&mut manifest, offered),
        _ => offer::keep(&mut manifest, seen),
    }
    manifest.carry(REACHED_ROOT, seen);
    for (name, value) in [
        (ADOPTED, &planned.adopted),
        (REPLACED_WEB_ACL, &planned.replaced_web_acl),
    ] {
        value.iter().for_each(|value| manifest.annotate(name, value));
    }
    leaving::note(provider, &mut manifest, &planned.leaving_records, context);
    manage(provider, &mut manifest, step, planned.adopted.as_deref(), context);

    let reader = if let Some(config) = &planned.config {
        let amended = context
            .distribution
            .and_then(|facts| facts.sent.as_ref())
            .filter(|_| planned.is_amended);
        provider.track(
            &mut manifest,
            &Sending {
                config: amended.unwrap_or(config),
                planned,
                context,
            },
        )
    } else {
        manifest.carry(UNCONFIRMED, seen);
        planned
            .reread
            .as_ref()
            .and_then(|token| provider.ask_to_reread(&mut manifest, token, context))
    };
    let reader = reader.map(|reader| finish(provider, reader.annotated(PART_OF, DISTRIBUTION), step, context));
    // During a detour the provider is meant to write to it.
    let is_watched = !is_detour && context.distribution.is_some_and(|facts| facts.is_controlled);
    let rewritten = if is_watched {
        foreign_writes(provider, seen, || manifest.spec.to_json())
    } else {
        Vec::new()
    };
    [Outgoing {
        rewritten,
        ..finish(provider, manifest, step, context)
    }]
    .into_iter()
    .chain(reader)
    .collect()
}

/// The observed object, to be sent again.
pub fn resend(provider: &Provider, key: &str, seen: &Opened) -> Manifest {
    let mut manifest = Manifest::new(key, seen.api_version.to_owned(), seen.kind, Value::Null);
    if manifest.is_core() {
        manifest.name = seen.metadata.get("name").filled().map(str::to_owned);
        manifest.spec = seen.root.get("data").to_json().into();
        if seen.kind == OUTPUTS.object.name {
            manifest.namespace = seen.metadata.get("namespace").filled().map(str::to_owned);
        }
    } else if !manifest.is_managed() {
        manifest.spec = seen.spec.to_json().into();
    } else {
        manifest.spec = provider.sent_spec(seen).into();
    }
    for (name, value) in seen.annotations() {
        if (name.starts_with(OURS) && ![ORPHAN, PROVIDER_CONFIG, ENVIRONMENT_CONFIG].contains(&name))
            || provider.identifies(name, &manifest.kind)
        {
            manifest.annotate(name.to_owned(), value);
        }
    }
    manifest
}

/// Whether this function composed the object.
pub fn is_ours(object: &Opened) -> bool {
    part_of(object).is_some()
}

/// The key of the resource that one of our objects is, or belongs to.
pub fn part_of<'a>(object: &Opened<'a>) -> Option<&'a str> {
    object.annotation(PART_OF)
}
