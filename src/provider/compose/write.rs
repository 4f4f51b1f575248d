//! Turns the steps of a plan into Kubernetes objects.

use std::mem;

use serde_json::Value;

use super::foreign_writes::foreign_writes;
use super::{leaving, provider_config};
use crate::document::{Diagnostic, Object};
use crate::plan::{Companion, DISTRIBUTION, Distribution, Management, Opened, Resource, Step};
use crate::provider::annotations::{
    self, ADOPTED, ENVIRONMENT_CONFIG, EXTERNAL_NAME, GOES_WITH_SITE, ORPHAN, PART_OF, REPLACED_WEB_ACL, REREAD, offer,
    older_releases, part_of, unconfirmed,
};
use crate::provider::interface::{
    Encoded, Encoding, ManagementSettings, Provider, ReaderKey, Sending, Sent, WriteContext,
};
use crate::provider::object::{CONFIG_MAP, Manifest};

/// An object for the desired state.
pub struct Outgoing {
    /// The composition resource name.
    pub key: String,
    pub object: Object,
    pub ready: bool,
    /// The next call will have to wait for the provider, whatever this one has observed.
    pub outdates_status: bool,
    /// A warning for each field of the Distribution that another field manager has set in conflict with this spec.
    pub rewritten: Vec<Diagnostic>,
}

pub fn write(provider: &Provider, steps: &[Step], context: &WriteContext) -> Vec<Outgoing> {
    let mut outgoing = Vec::with_capacity(steps.len());
    for step in steps {
        let writer = StepWriter {
            provider,
            step,
            context,
        };
        match &step.resource {
            Some(Resource::Distribution(planned)) => writer.write_distribution(planned, &mut outgoing),
            Some(Resource::Companion(companion)) => writer.write_all(writer.encode(companion), &mut outgoing),
            None => writer.write_all(writer.resend(), &mut outgoing),
        }
    }
    keep_unknown_kinds(provider, context, &mut outgoing);
    outgoing
}

/// Sends again the objects of kinds that a newer release has composed and this release lacks, with their parts, since
/// they may be in use.
fn keep_unknown_kinds(provider: &Provider, context: &WriteContext, outgoing: &mut Vec<Outgoing>) {
    let is_unknown = |object: &Opened| object.exists() && !provider.kinds.knows(object.kind);
    for (key, object) in context.composed.iter() {
        let Some(main_key) = part_of(object) else { continue };
        // This release knows a ConfigMap only as a main object.
        let is_unknown_part = key != main_key && object.kind == CONFIG_MAP.name;
        let has_unknown_main_object = key != main_key && is_unknown(context.composed.get(main_key));
        let is_from_a_newer_release = is_unknown(object) || is_unknown_part || has_unknown_main_object;
        if !is_from_a_newer_release || outgoing.iter().any(|written| written.key == key) {
            continue;
        }
        let step = Step {
            key: main_key.to_owned(),
            resource: None,
            management: context.management,
            orphan: ORPHAN.is_set(object),
            ready: true,
        };
        let writer = StepWriter {
            provider,
            step: &step,
            context,
        };
        let mut manifest = provider.resend(key, object);
        EXTERNAL_NAME.keep(&mut manifest, object);
        writer.manage(&mut manifest, None);
        outgoing.push(writer.finish(manifest));
    }
}

/// Writes the objects of one step of the plan.
struct StepWriter<'a> {
    provider: &'a Provider,
    step: &'a Step,
    context: &'a WriteContext<'a>,
}

impl StepWriter<'_> {
    fn encode(&self, companion: &Companion) -> Vec<Manifest> {
        let Provider {
            kinds,
            capabilities,
            objects,
            ..
        } = self.provider;
        let encoded = kinds.encode(&self.step.key, companion, capabilities, objects, self.context);
        encoded.unwrap_or_else(|| self.resend())
    }

    /// Every observed object of the step, as it was sent.
    fn resend(&self) -> Vec<Manifest> {
        let objects = self
            .context
            .composed
            .iter()
            .filter(|(_, object)| part_of(object) == Some(&self.step.key));
        objects.map(|(key, object)| self.provider.resend(key, object)).collect()
    }

    fn write_all(&self, manifests: Vec<Manifest>, outgoing: &mut Vec<Outgoing>) {
        let config = provider_config::for_step(self.step, self.context);
        let context = WriteContext {
            provider_config: config.as_deref(),
            ..*self.context
        };
        let writer = StepWriter {
            context: &context,
            ..*self
        };
        for mut manifest in manifests {
            writer.manage(&mut manifest, None);
            outgoing.push(writer.finish(manifest));
        }
    }

    fn write_distribution(&self, planned: &Distribution, outgoing: &mut Vec<Outgoing>) {
        let observed = self.context.composed.get(DISTRIBUTION);
        let Encoded { spec, sent } = self.encode_distribution(planned, observed);
        let mut manifest = self.distribution_manifest(DISTRIBUTION, spec);
        if sent == Sent::Workaround {
            manifest.require_version_of(observed);
        }
        match &planned.offer {
            Some(offered) if sent != Sent::Observed => offer::write(&mut manifest, offered),
            _ => offer::keep(&mut manifest, observed),
        }
        older_releases::keep(&mut manifest, observed);
        if let Some(id) = &planned.adopted {
            ADOPTED.write(&mut manifest, id);
        }
        if let Some(web_acl) = &planned.replaced_web_acl {
            REPLACED_WEB_ACL.write(&mut manifest, web_acl);
        }
        leaving::watch(self.provider, &mut manifest, &planned.leaving, self.context.composed);
        self.manage(&mut manifest, planned.adopted.as_deref());
        let reader_key = self.track(&mut manifest, planned, observed);

        let mut rewritten = Vec::new();
        let is_controlled = self.context.distribution.is_some_and(|facts| facts.is_controlled);
        // During a workaround the provider is meant to write to the spec.
        if is_controlled && sent != Sent::Workaround {
            rewritten = foreign_writes(self.provider, observed, || manifest.spec.clone());
        }
        outgoing.push(Outgoing {
            rewritten,
            ..self.finish(manifest)
        });
        if let Some(reader) = reader_key.and_then(|key| self.reader(&key)) {
            outgoing.push(self.finish(reader));
        }
    }

    fn encode_distribution(&self, planned: &Distribution, observed: &Opened) -> Encoded {
        let Some(config) = &planned.config else {
            return Encoded {
                spec: (self.provider.objects.sent_spec)(observed),
                sent: Sent::Observed,
            };
        };
        let encoding = Encoding {
            caller_reference: &planned.caller_reference,
            observed,
            is_amended: planned.is_amended,
        };
        (self.provider.distribution.encode)(config, &encoding)
    }

    fn distribution_manifest(&self, key: &str, spec: Value) -> Manifest {
        self.provider
            .objects
            .manifest(self.provider.capabilities, key, self.provider.distribution.kind, spec)
    }

    /// Lets the provider add what it needs to show that the spec has arrived, or to read the distribution again.
    fn track(&self, manifest: &mut Manifest, planned: &Distribution, observed: &Opened) -> Option<ReaderKey> {
        let tracking = &self.provider.tracking;
        let Some(planned_config) = &planned.config else {
            unconfirmed::keep(manifest, observed);
            return (tracking.ask_to_reread)(manifest, planned.reread.as_ref()?, self.context);
        };
        // What reaches the provider is what later pipeline steps make of our configuration.
        let config = match self.context.distribution.and_then(|facts| facts.sent.as_ref()) {
            Some(amended) if planned.is_amended => amended,
            _ => planned_config,
        };
        (tracking.track)(
            manifest,
            &Sending {
                config,
                planned,
                context: self.context,
            },
        )
    }

    /// The manifest of a reader: a second Distribution that only observes the site's. `None` while the distribution has
    /// no id.
    fn reader(&self, reader_key: &ReaderKey) -> Option<Manifest> {
        let id = self.context.distribution?.id?;
        let key = reader_key.text();
        let observed = self.context.composed.get(&key);
        let mut reader = self.distribution_manifest(&key, (self.provider.objects.sent_spec)(observed));
        self.set_management(&mut reader, Management::OBSERVE, Some(id));
        // ACK writes what it reads into the spec, and our apply must not undo that.
        reader.require_version_of(observed);
        REREAD.write(&mut reader, &reader_key.token);
        PART_OF.write(&mut reader, DISTRIBUTION);
        Some(reader)
    }

    /// Marks the object as ours, and sets its management policies and provider configuration.
    fn manage(&self, manifest: &mut Manifest, adopted: Option<&str>) {
        PART_OF.write(manifest, &self.step.key);
        if let Some(name) = self.context.environment_config {
            ENVIRONMENT_CONFIG.write(manifest, name);
        }
        let mut management = self.step.management;
        if self.step.orphan && !GOES_WITH_SITE.is_set_in(manifest) {
            ORPHAN.set(manifest);
            management.delete = false;
        }
        if manifest.is_managed() {
            self.set_management(manifest, management, adopted);
            if let Some(config) = self.context.provider_config {
                annotations::provider_config::write(manifest, config);
            }
        }
    }

    fn set_management(&self, manifest: &mut Manifest, management: Management, adopted: Option<&str>) {
        let is_namespaced = self.provider.capabilities.is_namespaced;
        let settings = ManagementSettings {
            management,
            adopted,
            is_namespaced,
            context: self.context,
        };
        (self.provider.objects.manage)(manifest, &settings);
    }

    fn finish(&self, mut manifest: Manifest) -> Outgoing {
        let is_namespaced = self.provider.capabilities.is_namespaced || !manifest.is_managed();
        let namespace = if is_namespaced {
            Some(self.context.namespace)
        } else {
            None
        };
        Outgoing {
            key: mem::take(&mut manifest.key),
            outdates_status: manifest.outdates_status,
            object: manifest.encode(namespace),
            ready: self.step.ready,
            rewritten: Vec::new(),
        }
    }
}
