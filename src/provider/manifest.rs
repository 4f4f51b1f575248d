//! An object to compose, and the notes that we keep in its annotations.

use serde_json::{Map, Value};

use crate::document::{Node, object};

pub const OURS: &str = "cloudfront.fn.crossplane.io/";
/// The key of the resource that the object is, or belongs to. It also marks the object as ours.
pub const PART_OF: &str = "cloudfront.fn.crossplane.io/part-of";
pub const ORPHAN: &str = "cloudfront.fn.crossplane.io/orphan";
/// Marks a part, such as a grant, that is removed with the site even when the rest is left behind.
pub const GOES_WITH_SITE: &str = "cloudfront.fn.crossplane.io/goes-with-site";
pub const ADOPTED: &str = "cloudfront.fn.crossplane.io/adopted";
pub const CODE_DIGEST: &str = "cloudfront.fn.crossplane.io/code-digest";
pub const PROVIDER_CONFIG: &str = "cloudfront.fn.crossplane.io/provider-config";
pub const REACHED_ROOT: &str = "cloudfront.fn.crossplane.io/reached-bucket-root";
pub const REPLACED_WEB_ACL: &str = "cloudfront.fn.crossplane.io/replaced-web-acl";

pub struct Manifest {
    pub key: String,
    pub api_version: String,
    pub kind: String,
    pub name: Option<String>,
    pub annotations: Map<String, Value>,
    /// For a Secret, its `data`.
    pub spec: Value,
}

pub fn annotation<'a>(object: Node<'a>, name: &str) -> Option<&'a str> {
    object.at(&["metadata", "annotations", name]).filled()
}

pub fn condition<'a>(object: Node<'a>, name: &str) -> Node<'a> {
    let mut conditions = object.at(&["status", "conditions"]).items();
    conditions.find(|condition| condition.get("type").text() == name).unwrap_or_else(Node::absent)
}

pub fn is_condition(object: Node, name: &str, status: &str) -> bool {
    condition(object, name).get("status").text() == status
}

impl Manifest {
    pub fn new(key: impl Into<String>, api_version: String, kind: &str, spec: Value) -> Self {
        Self { key: key.into(), api_version, kind: kind.to_owned(), name: None, annotations: Map::new(), spec }
    }

    pub fn annotate(&mut self, name: &str, value: &str) {
        self.annotations.insert(name.to_owned(), value.into());
    }

    pub fn annotated(mut self, name: &str, value: &str) -> Self {
        self.annotate(name, value);
        self
    }

    pub fn is_secret(&self) -> bool {
        self.kind == "Secret"
    }

    pub fn into_json(self, namespace: Option<&str>) -> Value {
        let content = if self.is_secret() { "data" } else { "spec" };
        let metadata = object([
            ("name", self.name.into()),
            ("namespace", namespace.into()),
            ("annotations", self.annotations.into()),
        ]);
        object([
            ("apiVersion", self.api_version.into()),
            ("kind", self.kind.into()),
            ("metadata", metadata),
            (content, self.spec),
        ])
    }
}
