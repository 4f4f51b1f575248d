//! Fakes the status that a provider would write, to show a site's end state offline.

use serde_json::{Value, json};

use super::companions::Seen;
use super::managed::EXTERNAL_NAME;
use super::manifest::{ADOPTED, REREAD, UNCONFIRMED};
use super::{Composed, Provider};
use crate::document::{Node, Object, digest, remove, set};
use crate::plan::kinds::lookup;
use crate::plan::{Facts, Opened, Validation};

/// What AWS assigns: the real values where they have been observed, else placeholders.
pub struct Placeholders<'a> {
    pub id: String,
    pub arn: String,
    pub host: &'a str,
    validations: Vec<Validation<'a>>,
}

impl<'a> Placeholders<'a> {
    fn new(provider: &Provider, object: &Value, seen: &Seen<'a>) -> Self {
        let (mut id, mut arn, mut host, mut validations) = (None, None, None, Vec::new());
        match provider.companions().read(seen).map(|(_, facts)| facts) {
            Some(Facts::Link(facts)) if facts.id.is_some_and(|id| id.starts_with("arn:")) => arn = facts.id,
            Some(Facts::Link(facts)) => id = facts.id,
            Some(Facts::Certificate {
                arn: known,
                validations: records,
                ..
            }) => (arn, validations) = (known, records),
            Some(Facts::Bucket { .. } | Facts::Record { .. } | Facts::Lookup(_) | Facts::Outputs) => {}
            None if object["kind"] == "Distribution" => {
                let facts = provider.observe_distribution(seen.object);
                (id, arn, host) = (facts.id, facts.arn, facts.domain_name);
            }
            None => {}
        }
        let (annotations, token) = (&object["metadata"]["annotations"], digest(&[seen.key], 4));
        let id = id
            .or(annotations[ADOPTED].as_str())
            .map_or_else(|| format!("EPLACEHOLDER{}", token.to_uppercase()), str::to_owned);
        let name = annotations[EXTERNAL_NAME]
            .as_str()
            .or(object["spec"]["name"].as_str())
            .unwrap_or_default();
        let arn = arn.map(str::to_owned).unwrap_or_else(|| match object["kind"].as_str() {
            Some("Certificate") => format!("arn:aws:acm:us-east-1:000000000000:certificate/placeholder-{token}"),
            Some("Function") => format!("arn:aws:cloudfront::000000000000:function/{name}"),
            _ => format!("arn:aws:cloudfront::000000000000:distribution/{id}"),
        });
        Self {
            id,
            arn,
            host: host.unwrap_or("placeholder.cloudfront.net"),
            validations,
        }
    }

    /// The name and the value of the record that validates `name`.
    pub fn validation(&self, name: &Value) -> (String, &'a str) {
        let name = name.as_str().unwrap_or_default().trim_start_matches("*.");
        let real = self.validations.iter().find(|record| {
            record
                .name
                .split_once('.')
                .is_some_and(|(_, validated)| validated == name)
        });
        real.map_or_else(
            || (format!("_placeholder.{name}"), "_placeholder.acm-validations.aws"),
            |record| (record.name.to_owned(), record.value),
        )
    }
}

/// `desired` as it would be observed.
pub fn settle(key: &str, desired: &Value, seen: Option<&Object>) -> Object {
    let Some(provider) = super::of_api_version(desired["apiVersion"].as_str().unwrap_or_default()) else {
        return Object::from(&super::unmanaged::settle(desired));
    };
    if let Some(lookup) = provider.companions().lookup.as_ref().filter(|_| lookup::is_key(key)) {
        let mut object = desired.clone();
        object["status"] = json!({"conditions": [{"type": "Synced", "status": "False", "message": lookup.no_record}]});
        return Object::from(&object);
    }
    let seen = provider.open(seen.map_or_else(Node::absent, Object::root));
    if is_only_observed(provider, desired, &seen) {
        let mut seen = seen.root.to_json();
        set(
            &mut seen,
            &["metadata", "annotations", REREAD],
            desired["metadata"]["annotations"][REREAD].clone(),
        );
        return Object::from(&seen);
    }
    let no_parts = Composed::default();
    let ids = Placeholders::new(
        provider,
        desired,
        &Seen {
            key,
            object: &seen,
            composed: &no_parts,
        },
    );
    let mut object = desired.clone();
    // The provider has done all that the note waits for.
    remove(&mut object, &["metadata", "annotations", UNCONFIRMED]);
    if object["metadata"]["annotations"].get(EXTERNAL_NAME).is_none() {
        set(
            &mut object,
            &["metadata", "annotations", EXTERNAL_NAME],
            ids.id.as_str().into(),
        );
    }
    let mut status = match desired["kind"].as_str() {
        Some("Distribution") => provider.fake_status(&mut object, &ids),
        Some(kind) if let Some(kind) = provider.companions().object_kind(kind) => (kind.fake_status)(&object, &ids),
        // Only upjet has parts, and it shows each as it was sent.
        _ => json!({"atProvider": object["spec"]["forProvider"]}),
    };
    status["conditions"] = json!([{"type": "Ready", "status": "True"}]);
    object["status"] = status;
    Object::from(&object)
}

/// Whether `seen` is a real, adopted distribution that `desired` leaves as it is.
fn is_only_observed(provider: &Provider, desired: &Value, seen: &Opened) -> bool {
    desired["kind"] == "Distribution"
        && seen.annotation(ADOPTED).is_some()
        && provider.dialect().read(provider.accepted(seen)).is_some()
        && !provider
            .observe_distribution(&provider.open(Object::from(desired).root()))
            .is_controlled
}

/// `looking`, a Distribution that only observes, once it has found `made` under the given id.
pub fn adopted(mut looking: Value, made: &Object, id: &str) -> Option<Object> {
    let (made, provider) = (made.root(), super::of_distribution(made.root())?);
    let opened = provider.open(made);
    let placeholder = provider.observe_distribution(&opened).id?;
    looking["status"] =
        serde_json::from_str(&made.get("status").to_json().to_string().replace(placeholder, id)).ok()?;
    if !provider.capabilities().shows_accepted {
        looking["spec"] = made.get("spec").to_json();
    }
    Some(Object::from(&looking))
}
