//! A CloudFront Function on upjet: its code in a Secret, and publishing as a step of its own.
//!
//! upjet compares only the DEVELOPMENT stage, so it forgets a publish that failed after the code was
//! taken. Therefore new code is sent with `publish: false`, which then turns true. That change is all
//! that the second update has, so upjet repeats it until it succeeds, and only then shows it.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::companions::Writer;
use crate::document::{Node, object};
use crate::provider::Manifest;
use crate::provider::managed::{self, EXTERNAL_NAME};
use crate::provider::manifest::{CODE_DIGEST, annotation};

/// `publish` as it was sent, and as it was last applied.
fn publish(function: Node) -> (bool, Option<bool>) {
    (managed::spec(function).get("publish").is_true(), managed::status(function).get("publish").as_bool())
}

fn has_live_stage(function: Node) -> bool {
    managed::status(function).get("liveStageEtag").filled().is_some()
}

/// The digest of the code that is live, if that is known.
pub fn published(function: Node<'_>) -> Option<&str> {
    let (sent, applied) = publish(function);
    let is_live = sent && applied != Some(false) && has_live_stage(function);
    if is_live && managed::health(function).is_deployed() { annotation(function, CODE_DIGEST) } else { None }
}

fn should_publish(seen: Node, version: &str) -> bool {
    if annotation(seen, CODE_DIGEST) != Some(version) {
        return false;
    }
    match publish(seen) {
        (_, Some(false)) => true,
        // With no live stage, a publish has failed and been forgotten.
        (sent, Some(true)) => sent && has_live_stage(seen),
        (sent, None) => sent,
    }
}

fn is_being_published(seen: Node) -> bool {
    publish(seen) == (true, Some(false)) && managed::health(seen).failure.is_none()
}

impl Writer<'_> {
    /// The code comes only from a Secret, whose edits go unnoticed for a poll and whose absence reads
    /// as empty code. So each version has its own Secret, which exists before and after it is referred to.
    pub fn function(&self, name: &str, runtime: &str, code: &str) -> Vec<Manifest> {
        let (seen, version) = (self.context.seen(self.key), crate::document::digest(&[code], 10));
        let (secret_key, secret_name) = (format!("code-{}-{version}", self.key), format!("{name}-{version}"));
        let referred = managed::spec(seen).at(&["codeSecretRef", "name"]).text();
        let older = self
            .parts("Secret")
            .filter(|(key, secret)| *key != secret_key && secret.at(&["metadata", "name"]).text() == referred);
        let mut manifests: Vec<_> = older.filter_map(|(key, _)| self.resend(key)).collect();
        let secret = self.context.seen(&secret_key);
        let secret_name = secret.at(&["metadata", "name"]).filled().map_or(secret_name, str::to_owned);
        let can_update = self.context.management.update;
        // The end of the old code's publishing would be taken for that of the new.
        if secret.exists() && !(can_update && is_being_published(seen)) {
            // Crossplane leaves an object in the namespace where it was made.
            let namespace = secret.at(&["metadata", "namespace"]).filled().unwrap_or(self.context.namespace);
            let namespace = (!self.provider.0.is_namespaced).then_some(namespace);
            let reference = object([
                ("key", "code".into()),
                ("name", secret_name.as_str().into()),
                ("namespace", namespace.into()),
            ]);
            let has_new_runtime = managed::spec(seen).get("runtime").text() != runtime;
            let publish = !can_update || (should_publish(seen, &version) && !has_new_runtime);
            let fields =
                json!({"codeSecretRef": reference, "comment": self.key, "publish": publish, "runtime": runtime});
            manifests.push(
                self.manifest(self.key, "cloudfront", "Function", fields)
                    .annotated(EXTERNAL_NAME, name)
                    .annotated(CODE_DIGEST, &version),
            );
        } else {
            manifests.extend(self.resend(self.key));
        }
        let data = json!({"code": BASE64_STANDARD.encode(code)});
        manifests
            .push(Manifest { name: Some(secret_name), ..Manifest::new(secret_key, "v1".to_owned(), "Secret", data) });
        manifests
    }
}
