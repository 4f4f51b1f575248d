//! What Crossplane sends in one call, and the settings in it that decide how the rest is read.

use std::collections::BTreeMap;

use super::environment_config::{self, EnvironmentConfig};
use super::requirements::Fetched;
use crate::api::Layers;
use crate::api::words::STABILIZE;
use crate::document::{Node, Object};

/// The key of the pipeline's context under which Crossplane keeps the environment.
pub const ENVIRONMENT: &str = "apiextensions.crossplane.io/environment";

pub struct Call<'a> {
    pub composite: &'a Object,
    /// The composed resources that exist, by key.
    pub observed: BTreeMap<&'a str, Object>,
    /// The composed resources that earlier steps want, by key.
    pub desired: BTreeMap<&'a str, Object>,
    pub input: &'a Object,
    pub context: &'a Object,
    pub fetched: Fetched<'a>,
}

impl<'a> Call<'a> {
    fn environment(&self) -> Node<'a> {
        self.context.root().at(&[ENVIRONMENT, "cloudfront"])
    }

    /// A field of the input, or else of the environment. The EnvironmentConfig that the input names is not consulted.
    pub fn setting(&self, name: &str) -> Node<'a> {
        self.input.root().field(name).or(self.environment().field(name))
    }

    /// Whether the step has `mode: Stabilize`.
    pub fn stabilizes(&self) -> bool {
        self.setting("mode").text().eq_ignore_ascii_case(STABILIZE)
    }

    /// The EnvironmentConfig that the input names. `None` if it names none, and in `mode: Stabilize`.
    pub(super) fn environment_config(&self) -> Option<EnvironmentConfig<'_>> {
        let name = self.setting(environment_config::FIELD).filled()?;
        if self.stabilizes() {
            return None;
        }
        Some(EnvironmentConfig::named(name, &self.fetched))
    }

    pub fn layers(&self) -> Layers<'_> {
        let config = self.environment_config();
        Layers {
            environment_config: config.map_or_else(Node::absent, EnvironmentConfig::settings),
            environment: self.environment(),
            input: self.input.root(),
            site: self.composite.root().at(&["spec", "parameters"]),
        }
    }
}
