//! An object to compose, and the notes that we keep in its annotations.

use serde_json::{Map, Value};

use crate::document::object;
use crate::plan::Opened;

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
/// The value for which the provider was last asked to read an observed distribution again.
pub const REREAD: &str = "cloudfront.fn.crossplane.io/reread";
/// What a status said when a change was sent, so that a later one can be told from it.
pub const UNCONFIRMED: &str = "cloudfront.fn.crossplane.io/unconfirmed";
pub const REPLACED_WEB_ACL: &str = "cloudfront.fn.crossplane.io/replaced-web-acl";

pub struct Manifest {
    pub key: String,
    pub api_version: String,
    pub kind: String,
    pub name: Option<String>,
    /// The API server refuses the apply if the object has changed since this version.
    pub resource_version: Option<String>,
    pub annotations: Map<String, Value>,
    /// For a core kind, its `data`.
    pub spec: Value,
}

impl Manifest {
    pub fn new(key: impl Into<String>, api_version: String, kind: &str, spec: Value) -> Self {
        let (key, kind) = (key.into(), kind.to_owned());
        Self { key, api_version, kind, name: None, resource_version: None, annotations: Map::new(), spec }
    }

    /// Crossplane applies a while after it has read, and would undo what a provider wrote in between.
    pub fn apply_only_to(&mut self, seen: &Opened) {
        self.resource_version = seen.metadata.get("resourceVersion").filled().map(str::to_owned);
    }

    /// Keeps a note as it is, if `seen` has it.
    pub fn carry(&mut self, name: &str, seen: &Opened) {
        if let Some(value) = seen.annotation(name) {
            self.annotate(name, value);
        }
    }

    pub fn annotate(&mut self, name: &str, value: &str) {
        self.annotations.insert(name.to_owned(), value.into());
    }

    pub fn annotated(mut self, name: &str, value: &str) -> Self {
        self.annotate(name, value);
        self
    }

    /// A kind of Kubernetes itself, such as a Secret. It has `data`, and no provider manages it.
    pub fn is_core(&self) -> bool {
        self.api_version == "v1"
    }

    pub fn into_json(self, namespace: Option<&str>) -> Value {
        let content = if self.is_core() { "data" } else { "spec" };
        let metadata = object([
            ("name", self.name.into()),
            ("namespace", namespace.into()),
            ("resourceVersion", self.resource_version.into()),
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
