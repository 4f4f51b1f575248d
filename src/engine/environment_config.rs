//! The EnvironmentConfig that the input names. It is the lowest layer of the input.
//!
//! It may hold zones and rules, so a site that was composed with it is never composed without it.

use super::{Answer, Call, Caller, Desired, Requirement, conditions};
use crate::document::{Code, Diagnostics, Node, Object, object, quoted};
use crate::rollout::{Awaited, Progress};
use crate::{provider, site};

const KIND: &str = "EnvironmentConfig";
const FIELD: &str = "environmentConfig";
const REQUIREMENT: &str = "environment-config";
const SETTINGS: [&str; 2] = ["data", "cloudfront"];

#[derive(Clone, Copy)]
pub struct EnvironmentConfig<'a> {
    name: &'a str,
    /// `None` until Crossplane has answered. Absent if there is none.
    object: Option<Node<'a>>,
}

impl<'a> EnvironmentConfig<'a> {
    /// `None` if the input names none, or has no use for one.
    pub fn of(call: &'a Call) -> Option<Self> {
        let name = call.setting(FIELD).filled()?;
        if call.stabilizes() {
            return None;
        }
        let object = if call.fetched.caller == Caller::Offline || !site::is_object_name(name) {
            Some(call.fetched.given.find(KIND, "", name).unwrap_or_else(Node::absent))
        } else {
            let answer = call.fetched.answers.get(REQUIREMENT);
            answer.map(|answer| answer.as_ref().map_or_else(Node::absent, Object::root))
        };
        Some(Self { name, object })
    }

    pub fn is_fetched(self) -> bool {
        self.object.is_some()
    }

    pub fn settings(self) -> Node<'a> {
        self.object.map_or_else(Node::absent, |object| object.at(&SETTINGS))
    }

    /// The name to note on what is composed. One that says nothing may go without harm.
    pub fn name_if_in_use(self) -> Option<&'a str> {
        self.settings().entries().next().map(|_| self.name)
    }

    pub fn requirement(self) -> Option<Requirement> {
        site::is_object_name(self.name).then(|| Requirement {
            key: REQUIREMENT.to_owned(),
            api_version: "apiextensions.crossplane.io/v1beta1".to_owned(),
            kind: KIND.to_owned(),
            name: self.name.to_owned(),
            namespace: None,
            needs_version_2: false,
        })
    }

    pub fn check(self, call: &Call, found: &mut Diagnostics) {
        let (path, name) = (|| call.layers().in_input(FIELD), || quoted(self.name));
        let (exists, is_missing) = (self.object.is_some_and(Node::exists), !self.settings().exists());
        if !site::is_object_name(self.name) {
            found.error(
                Code::Malformed,
                path(),
                "is not the name of any EnvironmentConfig",
                "give one such as cloudfront",
            );
        } else if self.settings().field("mode").exists() {
            let fault = format!("{} sets mode, which could take every resource from every site", name());
            found.error(Code::NotAllowed, path(), fault, "set mode in the step's input");
        } else if is_missing && call.fetched.caller != Caller::Offline && was_in_use(call) {
            let what = if exists {
                "has no data.cloudfront"
            } else {
                "does not exist"
            };
            let fault = format!("the site was composed with an EnvironmentConfig, and {} {what}", name());
            found.error(
                Code::Missing,
                path(),
                fault,
                "restore it; to do without, give it `data: {cloudfront: {}}`",
            );
        } else if is_missing && exists {
            let fault = format!("{} has no data.cloudfront", name());
            found.warn(Code::NoEffect, path(), fault, "put the input's fields there");
        }
    }

    /// The first answer of a reconcile. Crossplane uses only its requirements, but it would be safe to apply.
    pub fn ask(self, call: &Call) -> Answer {
        let mut progress = Progress::default();
        progress.wait(
            Awaited::User,
            format!("the EnvironmentConfig {} to be fetched", quoted(self.name)),
        );
        let unclaimed = call.observed.iter().filter(|(key, _)| !call.desired.contains_key(*key));
        let resend = |(key, seen): (&&str, &Object)| Desired {
            key: (*key).to_owned(),
            object: as_it_is(seen),
            ready: None,
        };
        Answer {
            resources: unclaimed.map(resend).collect(),
            is_waiting: true,
            conditions: vec![conditions::deployed(&progress)],
            ..Answer::default()
        }
    }
}

fn was_in_use(call: &Call) -> bool {
    call.observed
        .values()
        .any(|seen| provider::was_composed_with_an_environment_config(seen.root()))
}

fn as_it_is(seen: &Object) -> Object {
    let (seen, metadata) = (seen.root(), seen.root().get("metadata"));
    let metadata = object(["annotations", "name", "namespace"].map(|name| (name, metadata.get(name).to_json())));
    let mut copy = object(["apiVersion", "kind", "spec", "data"].map(|name| (name, seen.get(name).to_json())));
    copy["metadata"] = metadata;
    Object::from(&copy)
}
