//! A pipeline of this one step, for the commands that work offline.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Answer, Call, ENVIRONMENT};
use crate::document::Object;
use crate::plan::DISTRIBUTION;
use crate::provider;

/// The longest rollout takes about a dozen.
const MAX_ROUNDS: usize = 40;

pub struct Pipeline {
    input: Object,
    context: Object,
}

impl Pipeline {
    pub fn new(input: &Value, environment: &Value) -> Self {
        Self { input: Object::from(input), context: Object::from(&json!({ENVIRONMENT: environment})) }
    }

    pub fn run(&self, composite: &Value, observed: &BTreeMap<String, Value>) -> Answer {
        let observed: Vec<_> = observed.iter().map(|(key, object)| (key.as_str(), Object::from(object))).collect();
        super::run(&Call {
            composite: &Object::from(composite),
            observed: observed.iter().map(|(key, object)| (*key, object)).collect(),
            desired: BTreeMap::new(),
            input: &self.input,
            context: &self.context,
        })
    }

    /// Calls until nothing changes, with a provider that does at once whatever it is asked.
    pub fn settle(&self, composite: &Value, mut observed: BTreeMap<String, Value>) -> Answer {
        for _ in 0..MAX_ROUNDS {
            let answer = self.run(composite, &observed);
            let settled = answer.resources.iter().map(|resource| {
                let seen = observed.get(&resource.key);
                // What is only observed stays as it is.
                let is_untouched = resource.key == DISTRIBUTION && provider::only_observes(&resource.object);
                let object = seen
                    .filter(|_| is_untouched)
                    .cloned()
                    .unwrap_or_else(|| provider::settle(&resource.key, resource.object.clone(), seen));
                (resource.key.clone(), object)
            });
            let settled: BTreeMap<_, _> = settled.collect();
            if settled == observed || !answer.found.errors.is_empty() {
                return answer;
            }
            observed = settled;
        }
        self.run(composite, &observed)
    }
}
