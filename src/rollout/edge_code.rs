//! CloudFront Functions: a behavior gets one only when its code is live.

use super::Rollout;
use crate::cloudfront::{Behavior, Config};
use crate::plan::{Facts, PENDING, Resource, code_digest};

pub struct Readiness {
    pub all: bool,
    /// All that the user wrote, which may guard access.
    pub guards: bool,
}

pub fn attach(rollout: &mut Rollout, wanted: &mut Config) -> Readiness {
    let mut readiness = Readiness { all: true, guards: true };
    for function in &rollout.site.functions {
        let (name, arn, published) = match rollout.observed.facts(&function.key) {
            Some(Facts::Function { name, arn, published }) if !name.is_empty() => {
                ((*name).to_owned(), *arn, *published)
            }
            _ => (rollout.owner.generate_name(&function.key), None, None),
        };
        let live_arn = arn.filter(|_| published == Some(&code_digest(&function.code)));
        let placeholder = function.placeholder();
        for behavior in wanted.behaviors_mut() {
            let standing = rollout
                .current()
                .and_then(|current| current.behaviors().find(|old| old.has_pattern(&behavior.path_pattern)));
            for (event, arn) in behavior.function_associations.iter_mut().filter(|(_, arn)| **arn == placeholder) {
                let usable = live_arn.or_else(|| attached(standing?, event, &name));
                readiness.all &= usable.is_some();
                readiness.guards &= usable.is_some() || function.is_generated;
                usable.unwrap_or(PENDING).clone_into(arn);
            }
        }
        let resource = Resource::Function { name, runtime: function.runtime.clone(), code: function.code.clone() };
        rollout.compose(&function.key, resource, false, live_arn.is_none().then_some("published"));
    }
    readiness
}

/// Where it is attached already it stays, whatever its status says now.
fn attached<'a>(behavior: &'a Behavior, event: &str, name: &str) -> Option<&'a str> {
    behavior.function_associations.get(event).map(String::as_str).filter(|arn| is_named(arn, name))
}

pub fn is_named(arn: &str, name: &str) -> bool {
    arn.rsplit_once('/').is_some_and(|(_, found)| found == name)
}
