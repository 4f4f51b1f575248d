//! A CloudFront Function on upjet: its code in a Secret, and publishing as a step of its own.
//!
//! upjet compares only the DEVELOPMENT stage, so it forgets a publish that failed after the code was
//! taken. Therefore new code is sent with `publish: false`, which then turns true. That change is all
//! that the second update has, so upjet repeats it until it succeeds, and only then shows it.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::templates;
use crate::document::{Tree, tree};
use crate::plan::kinds::function::{Function, SentCode};
use crate::plan::{Facts, Health, LinkFacts, Opened};
use crate::provider::Manifest;
use crate::provider::as_sent::{self, AsSent};
use crate::provider::companions::{Seen, Writer};
use crate::provider::managed::{self, EXTERNAL_NAME, for_provider};
use crate::provider::manifest::CODE_DIGEST;

pub const SECRET_PREFIX: &str = "code-";

fn secret_key(function: &str, version: &str) -> String {
    [SECRET_PREFIX, function, "-", version].concat()
}

fn code_in<'a>(secret: &Opened<'a>) -> &'a str {
    secret.root.at(&["data", "code"]).text()
}

/// `publish` as it was sent, and as it was last applied.
fn publish(function: &Opened) -> (bool, Option<bool>) {
    (
        managed::spec(function).get("publish").is_true(),
        managed::status(function).get("publish").as_bool(),
    )
}

fn has_live_stage(function: &Opened) -> bool {
    managed::status(function).get("liveStageEtag").filled().is_some()
}

/// The digest of the code that is live, if that is known.
fn published<'a>(function: &Opened<'a>) -> Option<&'a str> {
    let (sent, applied) = publish(function);
    let is_live = sent && applied != Some(false) && has_live_stage(function);
    if is_live && function.health.is_deployed() {
        function.annotation(CODE_DIGEST)
    } else {
        None
    }
}

fn should_publish(seen: &Opened, version: &str) -> bool {
    if seen.annotation(CODE_DIGEST) != Some(version) {
        return false;
    }
    match publish(seen) {
        (_, Some(false)) => true,
        // With no live stage, a publish has failed and been forgotten.
        (sent, Some(true)) => sent && has_live_stage(seen),
        (sent, None) => sent,
    }
}

fn is_being_published(seen: &Opened) -> bool {
    publish(seen) == (true, Some(false)) && seen.health.failure.is_none()
}

pub fn read_function<'a>(Seen { key, object, composed }: &Seen<'a>) -> (Health, Facts<'a>) {
    let (name, id) = (
        object.annotation(EXTERNAL_NAME).unwrap_or_default(),
        managed::status(object).get("arn").filled(),
    );
    let sent = |version| SentCode {
        version,
        base64: code_in(composed.seen(&secret_key(key, version))),
    };
    let sent_code = object.annotation(CODE_DIGEST).map(sent);
    let facts = LinkFacts {
        references: Vec::new(),
        name,
        id,
        version: published(object),
        sent_code,
    };
    (object.health.clone(), Facts::Link(facts))
}

/// The code comes only from a Secret, whose edits go unnoticed for a poll and whose absence reads
/// as empty code. So each version has its own Secret, which exists before and after it is referred to.
pub fn encode_function(function: &Function, writer: &Writer) -> Vec<Manifest> {
    let (seen, version) = (writer.seen(), function.code_version());
    let (secret_key, code) = (
        secret_key(writer.key, &version),
        BASE64_STANDARD.encode(&*templates::shield(&function.code)),
    );
    let secret = writer.context.composed.seen(&secret_key);
    let mut manifests = older_secrets(writer, &secret_key);
    // The end of the old code's publishing would be taken for that of the new.
    let is_busy = writer.context.management.update && is_being_published(seen);
    let secret_name = secret.metadata.get("name").filled();
    let secret_name = secret_name.map_or_else(|| format!("{}-{version}", writer.name), str::to_owned);
    // An edition's code can change for as long as the function does not refer to it.
    let has_the_code = secret.exists() && (function.edition.is_none() || code_in(secret) == code);
    if has_the_code && !is_busy {
        manifests.push(with_code(
            function,
            &version,
            secret_reference(&secret_name, secret, writer),
            writer,
        ));
    } else {
        manifests.extend(writer.resend(writer.key));
    }
    let data = tree([("code", code.into())]);
    let mut secret = Manifest::new(secret_key, "v1".to_owned(), "Secret", data);
    secret.name = Some(secret_name);
    manifests.push(secret);
    manifests
}

/// The Secret of an earlier version stays for as long as the function refers to it.
fn older_secrets(writer: &Writer, newest: &str) -> Vec<Manifest> {
    let referred = managed::spec(writer.seen()).at(&["codeSecretRef", "name"]).text();
    let secrets = writer.seen_parts("Secret");
    let in_use = secrets.filter(|(key, secret)| *key != newest && secret.metadata.get("name").text() == referred);
    in_use.filter_map(|(key, _)| writer.resend(key)).collect()
}

fn secret_reference(name: &str, secret: &Opened, writer: &Writer) -> Tree {
    let mut reference = tree([("key", "code".into()), ("name", name.into())]);
    if !writer.provider.capabilities().is_namespaced {
        // Crossplane leaves an object in the namespace where it was made.
        reference.set(
            &["namespace"],
            secret
                .metadata
                .get("namespace")
                .filled()
                .unwrap_or(writer.context.namespace),
        );
    }
    reference
}

fn with_code(Function { runtime, store, .. }: &Function, version: &str, secret: Tree, writer: &Writer) -> Manifest {
    let seen = writer.seen();
    let has_new_runtime = AsSent::of(seen).field("runtime").text() != runtime;
    // Without Update there is no second step.
    let publish = !writer.context.management.update || (should_publish(seen, version) && !has_new_runtime);
    let fields = tree([
        ("codeSecretRef", secret),
        ("comment", writer.key.into()),
        (
            "keyValueStoreAssociations",
            Tree::list(Some(store).filter(|arn| !arn.is_empty())),
        ),
        ("publish", publish.into()),
        ("runtime", runtime.as_str().into()),
    ]);
    let mut manifest = writer.manifest(for_provider(fields));
    as_sent::note(
        &mut manifest,
        seen,
        [("runtime", managed::spec(seen).get("runtime").text() == runtime)],
    );
    manifest
        .annotated(EXTERNAL_NAME, writer.name)
        .annotated(CODE_DIGEST, version)
}
