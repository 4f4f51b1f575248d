//! What we ask Crossplane to fetch besides the composed resources.
//!
//! Crossplane calls again with the answers until two responses ask for the same, and uses only the
//! last response. So what is asked for never depends on an answer, and is the same beside an error.

use std::collections::BTreeMap;

use super::{Call, Desired};
use crate::document::{Code, Diagnostic, Diagnostics, Node, Object, quoted};
use crate::plan::kinds::record::Zone;
use crate::provider::{self, Composed, Lookup};
use crate::site::{Site, Source};

/// Asks for something that does not exist, only to see in which field the answer comes.
const VERSION_PROBE: &str = "crossplane-version";

pub struct Requirement {
    pub key: String,
    pub api_version: String,
    pub kind: String,
    pub name: String,
    pub namespace: Option<String>,
    /// Crossplane 1.x would look for it in no namespace, and fail the reconcile before we could say why.
    pub needs_version_2: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Caller {
    /// One of our own commands, for which whatever is dropped is gone.
    #[default]
    Offline,
    Crossplane1,
    Crossplane2,
    /// A Crossplane that states no capabilities, and has answered nothing yet.
    Unknown,
}

#[derive(Default)]
pub struct Fetched<'a> {
    pub caller: Caller,
    /// By the key of each requirement. `None` says that there is no such object.
    pub answers: BTreeMap<&'a str, Option<Object>>,
    /// The version is known without an answer.
    pub states_capabilities: bool,
    pub given: Given<'a>,
}

/// What a command has read from `--required-resources`.
#[derive(Clone, Copy, Default)]
pub struct Given<'a>(pub &'a [Object]);

impl<'a> Given<'a> {
    /// One that states no namespace is taken to be in the site's, where kubectl would put it too.
    pub fn find(self, kind: &str, namespace: &str, name: &str) -> Option<Node<'a>> {
        self.0.iter().map(Object::root).find(|object| {
            let metadata = object.get("metadata");
            (object.get("kind").text(), metadata.get("name").text()) == (kind, name)
                && metadata.get("namespace").filled().is_none_or(|own| own == namespace)
        })
    }
}

impl Fetched<'_> {
    pub fn look_up(&self, key: &str) -> Lookup<'_> {
        match self.answers.get(key) {
            Some(Some(object)) => Lookup::Found(object.root()),
            None if self.caller != Caller::Offline => Lookup::Unanswered,
            Some(None) | None => Lookup::Gone,
        }
    }
}

pub fn leaving_records(composed: &Composed) -> impl Iterator<Item = Requirement> + use<> {
    provider::watched(composed)
        .into_iter()
        .map(|(key, record)| Requirement {
            key,
            api_version: record.api_version,
            kind: record.kind,
            name: record.name,
            namespace: record.namespace,
            needs_version_2: false,
        })
}

/// Crossplane 1.x reads nothing from a namespace, and keeps no namespace in its references. It would lose
/// sight of a namespaced object at once, and make another on every reconcile.
pub fn refuse_namespaces_on_version_1(
    call: &Call,
    site: &Site,
    resources: &[Desired],
    found: &mut Diagnostics,
) -> Option<Requirement> {
    // Only a composite of the old kind has this directly in its spec.
    let is_legacy = call.composite.root().at(&["spec", "compositionRevisionRef"]).exists();
    if !is_legacy || call.fetched.states_capabilities || call.fetched.caller == Caller::Offline {
        return None;
    }
    let refusal = if let Some(Source { kind, name }) = site.sources.first() {
        let fault = format!("reading the {} {} needs Crossplane 2.0", kind.name(), quoted(name));
        Diagnostic::refusal(
            Code::Unsupported,
            "spec.parameters",
            fault,
            "upgrade Crossplane, or remove what names it",
        )
    } else if site.outputs.is_some() {
        let fix = "upgrade Crossplane, or read the status";
        Diagnostic::refusal(
            Code::Unsupported,
            "spec.parameters.outputs",
            "a ConfigMap needs Crossplane 2.0",
            fix,
        )
    } else if site
        .config
        .aliases
        .iter()
        .any(|name| site.zones.writing(name) == Some(Zone::ExternalDns))
    {
        let (path, fix) = (
            call.layers().in_input("dns.externalDNS"),
            "upgrade Crossplane, or give the site a zone",
        );
        Diagnostic::refusal(Code::Unsupported, path, "a DNSEndpoint needs Crossplane 2.0", fix)
    } else {
        let namespaced = resources
            .iter()
            .find(|one| one.object.root().at(&["metadata", "namespace"]).exists())?;
        let kind = namespaced.object.root().get("kind").text();
        Diagnostic::refusal(
            Code::Unsupported,
            call.layers().in_input("provider"),
            format!(
                "the site needs a namespaced {kind} ({}), which Crossplane 1.x cannot compose",
                namespaced.key
            ),
            "upgrade to Crossplane 2, or use aws.upbound.io without routing, redirects, redirectFrom and functions",
        )
    };
    if call.fetched.caller == Caller::Crossplane1 {
        found.add(refusal);
    }
    Some(Requirement {
        key: VERSION_PROBE.to_owned(),
        api_version: "apiextensions.crossplane.io/v1".to_owned(),
        kind: "Composition".to_owned(),
        name: "version-probe.cloudfront.fn.crossplane.io".to_owned(),
        namespace: None,
        needs_version_2: false,
    })
}
