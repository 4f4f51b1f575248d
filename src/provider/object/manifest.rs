//! An object to compose, and the notes that we keep in its annotations.

use std::borrow::Cow;

use compact_str::CompactString;

use crate::document::{Object, Tree, tree};
use crate::plan::Opened;

pub const OURS: &str = "cloudfront.fn.crossplane.io/";
/// The key of the resource that the object is, or belongs to. It also marks the object as ours.
pub const PART_OF: &str = "cloudfront.fn.crossplane.io/part-of";
pub const ORPHAN: &str = "cloudfront.fn.crossplane.io/orphan";
/// Marks a part, such as a grant, that is removed with the site even when the rest is left behind.
pub const GOES_WITH_SITE: &str = "cloudfront.fn.crossplane.io/goes-with-site";
pub const ADOPTED: &str = "cloudfront.fn.crossplane.io/adopted";
pub const CODE_DIGEST: &str = "cloudfront.fn.crossplane.io/code-digest";
/// Marks a function whose spec has the digest of a login.
pub const HOLDS_PASSWORD: &str = "cloudfront.fn.crossplane.io/holds-password";
pub const PROVIDER_CONFIG: &str = "cloudfront.fn.crossplane.io/provider-config";
/// The name of the EnvironmentConfig that the object was composed with.
pub const ENVIRONMENT_CONFIG: &str = "cloudfront.fn.crossplane.io/environment-config";
pub const REACHED_ROOT: &str = "cloudfront.fn.crossplane.io/reached-bucket-root";
/// The value for which the provider was last asked to read an observed distribution again.
pub const REREAD: &str = "cloudfront.fn.crossplane.io/reread";
/// What a status said when a change was sent, so that a later one can be told from it.
pub const UNCONFIRMED: &str = "cloudfront.fn.crossplane.io/unconfirmed";
pub const REPLACED_WEB_ACL: &str = "cloudfront.fn.crossplane.io/replaced-web-acl";

pub struct Manifest {
    pub key: String,
    pub api_version: String,
    pub kind: CompactString,
    pub name: Option<String>,
    /// Where it is not that of the site's other objects.
    pub namespace: Option<String>,
    /// The API server refuses the apply if the object has changed since this version.
    pub resource_version: Option<String>,
    /// Applying it makes the status stale, although nothing changes in AWS.
    pub outdates_status: bool,
    annotations: Vec<(Cow<'static, str>, Tree)>,
    /// For a core kind, its `data`.
    pub spec: Tree,
}

impl Manifest {
    pub fn new(key: impl Into<String>, api_version: String, kind: &str, spec: impl Into<Tree>) -> Self {
        let (key, kind) = (key.into(), kind.into());
        Self {
            key,
            api_version,
            kind,
            name: None,
            namespace: None,
            resource_version: None,
            outdates_status: false,
            annotations: Vec::new(),
            spec: spec.into(),
        }
    }

    /// Crossplane applies a while after it has read, and would undo what a provider wrote in between.
    pub fn apply_only_to(&mut self, seen: &Opened) {
        self.resource_version = seen.metadata.get("resourceVersion").filled().map(str::to_owned);
    }

    /// Keeps a note as it is, if `seen` has it.
    pub fn carry(&mut self, name: &'static str, seen: &Opened) {
        if let Some(value) = seen.annotation(name) {
            self.annotate(name, value);
        }
    }

    pub fn annotate(&mut self, name: impl Into<Cow<'static, str>>, value: &str) {
        let name = name.into();
        self.remove_annotation(&name);
        self.annotations.push((name, value.into()));
    }

    pub fn remove_annotation(&mut self, name: &str) {
        self.annotations.retain(|(other, _)| other != name);
    }

    pub fn annotation(&self, name: &str) -> Option<&str> {
        match self.annotations.iter().find(|(other, _)| other == name) {
            Some((_, Tree::Text(value))) => Some(value),
            _ => None,
        }
    }

    pub fn annotated(mut self, name: &'static str, value: &str) -> Self {
        self.annotate(name, value);
        self
    }

    pub fn is_managed(&self) -> bool {
        !super::unmanaged::has(&self.api_version)
    }

    /// A kind of Kubernetes itself, such as a Secret. It has `data` in place of a spec.
    pub fn is_core(&self) -> bool {
        self.api_version == "v1"
    }

    /// Its key, and the object.
    pub fn encode(mut self, namespace: Option<&str>) -> (String, Object) {
        let (data, spec) = if self.is_core() {
            (self.spec, Tree::Absent)
        } else {
            (Tree::Absent, self.spec)
        };
        self.annotations.sort_by(|(left, _), (right, _)| left.cmp(right));
        let metadata = tree([
            ("annotations", Tree::Fields(self.annotations)),
            ("name", self.name.into()),
            ("namespace", self.namespace.as_deref().or(namespace).into()),
            ("resourceVersion", self.resource_version.into()),
        ]);
        let object = tree([
            ("apiVersion", self.api_version.into()),
            ("data", data),
            ("kind", self.kind.as_str().into()),
            ("metadata", metadata),
            ("spec", spec),
        ]);
        (self.key, Object::from(&object))
    }
}
