//! What one reconcile of a provider has to hand, and Crossplane's managed resource around it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::aws::Aws;
use super::cluster::Cluster;
use super::json::drop_empty_lists;
use crate::support::{items, text};

pub const EXTERNAL_NAME: &str = "crossplane.io/external-name";

pub struct Pass<'a> {
    pub key: &'a str,
    pub cluster: &'a mut Cluster,
    pub aws: &'a mut Aws,
    /// What the provider's process remembers of each object. A restart clears it.
    pub memory: &'a mut BTreeMap<String, Value>,
    /// The provider looks at everything, changed or not.
    pub is_poll: bool,
}

pub fn is_ack(object: &Value) -> bool {
    text(&object["apiVersion"]).contains("services.k8s.aws")
}

pub fn is_upjet(object: &Value) -> bool {
    text(&object["apiVersion"]).contains("upbound.io")
}

pub fn annotation<'a>(object: &'a Value, name: &str) -> &'a str {
    text(&object["metadata"]["annotations"][name])
}

pub fn allows(object: &Value, action: &str) -> bool {
    if is_ack(object) {
        let retains = action == "Delete" && annotation(object, "services.k8s.aws/deletion-policy") != "delete";
        return action == "Observe" || (annotation(object, "services.k8s.aws/read-only") != "true" && !retains);
    }
    let policies = &object["spec"]["managementPolicies"];
    if policies.is_null() || policies[0] == "*" {
        return action != "Delete" || object["spec"]["deletionPolicy"] != "Orphan";
    }
    items(policies).iter().any(|allowed| allowed == action)
}

impl Pass<'_> {
    pub fn object(&self) -> Arc<Value> {
        self.cluster.get(self.key).unwrap()
    }

    /// Writes the whole object back from a Go struct, which drops empty lists.
    pub fn rewrite(&mut self, edit: impl FnOnce(&mut Value)) {
        let mut object = (*self.object()).clone();
        edit(&mut object);
        let tags = object["spec"]["forProvider"].get("tags").cloned();
        if !is_ack(&object)
            && let Some(spec) = object["spec"].get_mut("forProvider")
        {
            drop_empty_lists(spec);
            if let Some(tags) = tags {
                spec["tags"] = tags;
            }
        }
        self.cluster.update(self.key, "provider", object);
    }

    pub fn save_external_name(&mut self, name: &str) {
        self.rewrite(|object| object["metadata"]["annotations"][EXTERNAL_NAME] = name.into());
    }

    /// Writes the status. ACK's outputs are the status itself.
    pub fn report(&mut self, outputs: Value, is_ready: bool, outcome: Result<(), String>) {
        let object = self.object();
        let time = if is_ack(&object) {
            self.cluster.now()
        } else {
            "2026-01-01T00:00:00Z".to_owned()
        };
        let condition = |name: &str, is_true: bool, message: Option<&String>| {
            let mut condition = json!({"type": name, "status": if is_true { "True" } else { "False" }, "reason": "Model", "lastTransitionTime": time});
            if let Some(message) = message {
                condition["message"] = message.as_str().into();
            }
            // On upjet it is a matter of timing whether an object ever gets it. Each scope stands for one case.
            if name == "Synced" && !text(&object["apiVersion"]).contains("aws.m.upbound.io") {
                condition["observedGeneration"] = object["metadata"]["generation"].clone();
            }
            condition
        };
        let mut status = json!({});
        let failure = outcome.err();
        if is_ack(&object) {
            if !outputs.is_null() {
                status = outputs;
            }
            let mut conditions = vec![condition("Ready", is_ready && failure.is_none(), None)];
            if let Some(failure) = &failure {
                let is_terminal = failure.starts_with("Invalid") || failure.ends_with("already exists");
                let name = if is_terminal { "ACK.Terminal" } else { "ACK.Recoverable" };
                conditions.push(condition(name, true, Some(failure)));
            }
            status["conditions"] = conditions.into();
        } else {
            if !outputs.is_null() {
                status["atProvider"] = outputs;
            }
            status["conditions"] = vec![
                condition("Ready", is_ready, None),
                condition("Synced", failure.is_none(), failure.as_ref()),
            ]
            .into();
        }
        let generation = &object["metadata"]["generation"];
        let is_routine = std::mem::replace(self.recalled("reported"), generation.clone()) == *generation;
        self.cluster.set_status(self.key, status, is_routine);
    }

    /// Reports an error. The rest of the status stays, and on Crossplane's providers so does Ready.
    pub fn fail(&mut self, error: String) {
        let object = self.object();
        let outputs = if is_ack(&object) {
            &object["status"]
        } else {
            &object["status"]["atProvider"]
        };
        self.report(
            outputs.clone(),
            object["status"]["conditions"][0]["status"] == "True",
            Err(error),
        );
    }

    /// Something that the provider's process remembers of this object.
    pub fn recalled(&mut self, name: &str) -> &mut Value {
        self.memory.entry(format!("{}/{name}", self.key)).or_default()
    }

    /// Whether ACK leaves the object alone: only a new generation, a resync or unfinished work starts a pass.
    pub fn is_left_at_rest(&mut self) -> bool {
        let object = self.object();
        let is_final = |condition: &Value| condition["status"] == "True" && condition["type"] != "ACK.Recoverable";
        let generation = &object["metadata"]["generation"];
        let is_known = std::mem::replace(self.recalled("generation"), generation.clone()) == *generation;
        is_known && !self.is_poll && items(&object["status"]["conditions"]).iter().any(is_final)
    }

    /// upjet's tagger rewrites the object on every pass, unless it only observes.
    pub fn tag(&mut self) {
        let object = self.object();
        if is_upjet(&object) && object["spec"]["managementPolicies"] != json!(["Observe"]) {
            self.rewrite(|object| {
                for (key, value) in [
                    ("kind", object["kind"].clone()),
                    ("name", object["metadata"]["name"].clone()),
                    ("providerconfig", "default".into()),
                ] {
                    object["spec"]["forProvider"]["tags"][format!("crossplane-{key}")] = value;
                }
            });
        }
    }

    /// The id that AWS assigned. upjet saves it only by late initialisation; ACK keeps it in the status.
    pub fn assigned_id(&mut self, ack_pointer: &str) -> Option<String> {
        let object = self.object();
        if is_ack(&object) {
            return object["status"].pointer(ack_pointer).map(|id| text(id).to_owned());
        }
        let saved = Some(annotation(&object, EXTERNAL_NAME)).filter(|name| !name.is_empty());
        let id = self.memory.get(self.key).and_then(Value::as_str).or(saved)?.to_owned();
        if saved != Some(&id) && allows(&object, "LateInitialize") {
            self.save_external_name(&id);
        }
        Some(id)
    }

    pub fn remember_id(&mut self, id: &str) {
        if is_upjet(&self.object()) {
            self.memory.insert(self.key.to_owned(), id.into());
            self.assigned_id("");
        } else if !is_ack(&self.object()) {
            self.save_external_name(id);
        }
    }
}
