//! The user's Distribution, while Stabilize rewrites it to the fixed point: the spec that the provider neither rewrites
//! nor finds different.

use serde_json::Value;

use super::{guards, inherit, references, unknown_fields};
use crate::cloudfront::Config;
use crate::document::{Diagnostic, Object, Path, at_mut, remove, set};
use crate::plan::{DistributionFacts, Opened};
use crate::provider::interface::{Encoded, Encoding, Provider, Sent};

pub struct Draft<'a> {
    provider: &'a Provider,
    desired: &'a Opened<'a>,
    /// The configuration as its author states it, without the lists of one in which an older API version wraps blocks.
    stated: Value,
}

pub struct Rewritten {
    pub object: Value,
    /// `object` is a temporary spec on the way to the fixed point, and the provider is expected to write to it.
    pub is_workaround: bool,
}

impl<'a> Draft<'a> {
    pub fn of(provider: &'a Provider, desired: &'a Opened<'a>) -> Self {
        Self {
            provider,
            desired,
            stated: unwrapped_config(provider, desired),
        }
    }

    /// The stated configuration, without the newer settings such as viewer mTLS, which `write` puts back as they were.
    /// `None` if it has no origins.
    pub fn read(&self) -> Option<Config> {
        let config = self.provider.dialect().read(Object::from(&self.stated).root())?;
        Some(config.without_newer_settings())
    }

    /// Whether the provider has yet to turn a reference into an id.
    pub fn has_references(&self) -> bool {
        references::has_any(&self.stated)
    }

    /// Replaces references with the ids that `observed` has for them. Returns entries for the annotation `stabilized`,
    /// which the next call passes as `old_notes`.
    pub fn resolve_references(&mut self, observed: &Opened, old_notes: &[String]) -> Vec<String> {
        if !self.has_references() {
            return Vec::new();
        }
        references::resolve(&mut self.stated, &unwrapped_config(self.provider, observed), old_notes)
    }

    /// Fills in from `observed` each field that the author never stated, and whose value differs from `defaults`.
    /// Returns entries for the annotation `stabilized`.
    pub fn inherit(&mut self, defaults: &Config, observed: &Opened, old_notes: Option<&[String]>) -> Vec<String> {
        inherit::fill(self.provider, &mut self.stated, defaults, observed, old_notes)
    }

    /// Reports the security settings that the author states, and that would be missing if the draft were written as
    /// `config`.
    pub fn lost_guards(&self, config: &Config) -> Vec<Diagnostic> {
        let mut written = (self.provider.dialect().write)(config);
        unknown_fields::put_back(self.provider, &mut written, &self.stated, self.desired);
        guards::lost(&self.stated, &written, &Path::of_fields(self.provider.config_path()))
    }

    /// The desired object as its author wrote it, with the fields that `inherit` has filled in.
    pub fn as_stated(&self) -> Value {
        let mut object = self.desired.root.to_json();
        if self.stated != unwrapped_config(self.provider, self.desired) {
            set(
                &mut object,
                self.provider.config_path(),
                self.wrapped(self.stated.clone()),
            );
        }
        object
    }

    /// The desired object with `config` at its fixed point, and the author's other fields as they were.
    pub fn write(&self, config: &Config, facts: Option<&DistributionFacts>) -> Option<Rewritten> {
        let provider = self.provider;
        let observed = facts.map_or(Opened::absent(), |facts| facts.object);
        let stated_reference = self.stated["callerReference"].as_str();
        let caller_reference = facts.and_then(|facts| facts.caller_reference).or(stated_reference);
        let encoding = Encoding::new(caller_reference.unwrap_or_default(), observed);
        let Encoded { mut spec, sent } = (provider.distribution.encode)(config, &encoding);

        let path_in_spec = provider.config_path().get(1..)?;
        let mut stable = at_mut(&mut spec, path_in_spec)?.take();
        if caller_reference.is_none() {
            remove(&mut stable, &["callerReference"]);
        }
        if !observed.exists() {
            (provider.stabilizing.arrange)(&mut stable, Object::from(&self.stated).root());
        }
        unknown_fields::put_back(provider, &mut stable, &self.stated, self.desired);

        let mut object = self.desired.root.to_json();
        *at_mut(&mut object, provider.config_path())? = self.wrapped(stable);
        (provider.stabilizing.protect_edit)(&mut object, observed);
        // The provider's write is a step of the workaround, so an apply that was decided before that write must fail.
        if sent == Sent::Workaround
            && let Some(version) = observed.metadata.get("resourceVersion").filled()
        {
            set(&mut object, &["metadata", "resourceVersion"], version);
        }
        Some(Rewritten {
            object,
            is_workaround: sent == Sent::Workaround,
        })
    }

    /// The configuration in the shape of the desired object's API version.
    fn wrapped(&self, config: Value) -> Value {
        if self.provider.wraps_blocks(self.desired) {
            self.provider.dialect().with_wrappers(config)
        } else {
            config
        }
    }
}

fn unwrapped_config(provider: &Provider, distribution: &Opened) -> Value {
    provider
        .dialect()
        .without_wrappers(provider.sent(distribution).to_json())
}
