//! Tells what we sent for a companion from what a later step of the pipeline made of it.
//!
//! A spec that is observed has been through the whole pipeline. So where it differs from what we send, we note our
//! own value beside it. Both are applied at once, and from then on the note is what counts as sent.

use serde_json::{Map, Value};

use super::Manifest;
use crate::document::{Node, Object};
use crate::plan::Opened;

const AS_SENT: &str = "cloudfront.fn.crossplane.io/as-sent";

/// Each noted field holds a list of its one value, or of none if we left it out.
pub struct AsSent<'a> {
    noted: Object,
    fields: Node<'a>,
}

impl<'a> AsSent<'a> {
    pub fn of(object: &Opened<'a>) -> Self {
        let noted = object
            .annotation(AS_SENT)
            .and_then(|note| serde_json::from_str::<Value>(note).ok());
        Self {
            noted: noted.as_ref().map(Object::from).unwrap_or_default(),
            fields: object.spec.get("forProvider").or(object.spec),
        }
    }

    pub fn field(&self, name: &str) -> Node<'_> {
        let noted = self.noted.root().get(name);
        if noted.exists() {
            noted.items().next().unwrap_or_else(Node::absent)
        } else {
            self.fields.get(name)
        }
    }
}

/// Takes the fields that we read back, each with whether `seen` has what `manifest` means by it.
pub fn note<const N: usize>(manifest: &mut Manifest, seen: &Opened, fields: [(&str, bool); N]) {
    if !seen.exists() || fields.iter().all(|(_, is_seen)| *is_seen) {
        return;
    }
    let spec = manifest.spec.to_json();
    let ours = |name: &str| {
        spec.get("forProvider")
            .unwrap_or(&spec)
            .get(name)
            .into_iter()
            .cloned()
            .collect::<Value>()
    };
    let differing = fields.into_iter().filter(|(_, is_seen)| !is_seen);
    let noted: Map<_, _> = differing.map(|(name, _)| (name.to_owned(), ours(name))).collect();
    manifest.annotate(AS_SENT, &Value::Object(noted).to_string());
}

/// The same for a value that is too long or too secret to note. Returns whether it is another than we last sent.
pub fn is_new(manifest: &mut Manifest, seen: &Opened, is_seen: bool, summary: &str) -> bool {
    if !seen.exists() || is_seen {
        return false;
    }
    manifest.annotate(AS_SENT, summary);
    seen.annotation(AS_SENT) != Some(summary)
}
