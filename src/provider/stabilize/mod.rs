//! Works on a Distribution that someone else wrote, in its provider's spelling.
//!
//! A `Config` does not hold everything. So a `Draft` keeps the author's fields beside it, and puts the rest back.

mod by_name;
mod graft;
mod guards;
mod inherit;
mod references;

use serde_json::Value;

pub use references::{findings as references_in, with_named_references};

use super::Provider;
use crate::cloudfront::Config;
use crate::document::{Diagnostic, Node, Object, Path, at_mut, remove, set};
use crate::plan::{DistributionFacts, Opened};

pub struct Draft<'a> {
    provider: &'a Provider,
    desired: &'a Opened<'a>,
    /// The configuration as its author states it, without wrappers.
    stated: Value,
}

pub struct Rewritten {
    pub object: Value,
    pub is_detour: bool,
}

impl<'a> Draft<'a> {
    pub fn of(provider: &'a Provider, desired: &'a Opened<'a>) -> Self {
        Self {
            provider,
            desired,
            stated: plain(provider, provider.sent(desired)),
        }
    }

    /// The newer settings are among the fields that are put back as they were.
    pub fn read(&self) -> Option<Config> {
        self.provider
            .dialect()
            .read(Object::from(&self.stated).root())
            .map(Config::without_newer_settings)
    }

    /// Whether the provider has yet to turn a reference into an id.
    pub fn has_references(&self) -> bool {
        references::any(&self.stated)
    }

    /// Replaces references with the ids that `seen` has for them. Returns the notes to keep.
    pub fn resolve_references(&mut self, seen: &Opened, noted: &[String]) -> Vec<String> {
        let mut notes = Vec::new();
        if self.has_references() {
            references::resolve(
                &mut self.stated,
                &plain(self.provider, self.provider.sent(seen)),
                noted,
                &mut notes,
            );
        }
        notes
    }

    /// Fills in from `seen` what the author never owned and differs from `defaults`. Returns the notes to keep.
    pub fn inherit(&mut self, defaults: &Config, seen: &Opened, noted: Option<&[String]>) -> Vec<String> {
        inherit::fill(self.provider, &mut self.stated, defaults, seen, noted)
    }

    /// The guards that it states, and that would be missing if it were written as `config`.
    pub fn lost_guards(&self, config: &Config) -> Vec<Diagnostic> {
        let mut written = (self.provider.dialect().write)(config);
        graft::unknown_fields(self.provider, &mut written, &self.stated, self.desired);
        guards::lost(&self.stated, &written, &Path::of_fields(self.provider.config_path()))
    }

    /// The desired object as its author wrote it, with what it has inherited.
    pub fn as_stated(&self) -> Value {
        let mut object = self.desired.root.to_json();
        if self.stated != plain(self.provider, self.provider.sent(self.desired)) {
            set(
                &mut object,
                self.provider.config_path(),
                self.wrapped(self.stated.clone()),
            );
        }
        object
    }

    fn wrapped(&self, config: Value) -> Value {
        if self.provider.wraps_blocks(self.desired) {
            self.provider.dialect().with_wrappers(config)
        } else {
            config
        }
    }

    /// The desired object with `config` at its fixed point, and the author's other fields as they were.
    pub fn write(&self, config: &Config, facts: Option<&DistributionFacts>) -> Option<Rewritten> {
        let (provider, root) = (self.provider, self.provider.config_path());
        let seen = facts.map_or(Opened::absent(), |facts| facts.object);
        let caller_reference = facts
            .and_then(|facts| facts.caller_reference)
            .or(self.stated["callerReference"].as_str());
        let mut encoded = provider.encode(config, caller_reference.unwrap_or_default(), seen);
        let mut stable = at_mut(encoded.spec.json_mut(), root.get(1..)?)?.take();
        if caller_reference.is_none() {
            remove(&mut stable, &["callerReference"]);
        }
        if !seen.exists() {
            provider.arrange(&mut stable, Object::from(&self.stated).root());
        }
        graft::unknown_fields(provider, &mut stable, &self.stated, self.desired);

        let mut object = self.desired.root.to_json();
        *at_mut(&mut object, root)? = self.wrapped(stable);
        provider.clear_the_way(&mut object, seen);
        // The provider's write is a step of the detour, and an apply that was decided before it would undo it.
        if let Some(version) = seen.metadata.get("resourceVersion").filled()
            && encoded.is_detour
        {
            set(&mut object, &["metadata", "resourceVersion"], version.into());
        }
        Some(Rewritten {
            object,
            is_detour: encoded.is_detour,
        })
    }
}

fn plain(provider: &Provider, config: Node) -> Value {
    provider.dialect().without_wrappers(config.to_json())
}
