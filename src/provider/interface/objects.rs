//! What a provider does alike for its objects of every kind.

use serde_json::Value;

use super::context::WriteContext;
use crate::document::Diagnostics;
use crate::plan::{Capabilities, Health, Management, Opened, ProviderConfig};
use crate::provider::annotations::{self, EXTERNAL_NAME, Recovered};
use crate::provider::object::{Api, CONFIG_MAP, Composed, Manifest, ObjectKind};

/// Works out the provider's annotations, such as the external name, that the object with this key has lost.
pub type Recover = for<'a> fn(&'a str, &Composed<'a>) -> Vec<Recovered<'a>>;

pub struct Objects {
    /// The API version of every kind. With `None`, each `ObjectKind` has its own version.
    pub version_override: Option<&'static str>,
    pub health: fn(&Opened) -> Health,
    /// The part of an observed spec that we sent.
    pub sent_spec: fn(&Opened) -> Value,
    /// The provider's annotations that say which resource an object is. They are copied when the object is sent again.
    pub identifying_annotations: &'static [&'static str],
    /// Reports the management settings that the provider cannot follow.
    pub check_management: fn(Management, Option<&ProviderConfig>, &mut Diagnostics),
    /// Writes the management settings into an object.
    pub manage: fn(&mut Manifest, &ManagementSettings),
    /// Whether deleting the object deletes what it stands for in AWS.
    pub deletes: fn(&Opened) -> bool,
    /// Used for a Distribution, for a part, and for every kind whose codec has no `recover`.
    pub recover: Recover,
}

/// What a provider may do with one object.
pub struct ManagementSettings<'a> {
    pub management: Management,
    /// The id of the existing distribution that the object stands for.
    pub adopted: Option<&'a str>,
    pub is_namespaced: bool,
    pub context: &'a WriteContext<'a>,
}

impl Objects {
    pub fn manifest(&self, provider: &Capabilities, key: impl Into<String>, kind: ObjectKind, spec: Value) -> Manifest {
        let api_version = match kind.api {
            Api::Managed { service, version } => [
                service,
                ".",
                provider.name,
                "/",
                self.version_override.unwrap_or(version),
            ]
            .concat(),
            Api::Unmanaged(api_version) => api_version.to_owned(),
        };
        Manifest::new(key, api_version, kind.name, spec)
    }

    /// The observed object, to be sent again. An external name that AWS has assigned is left to `manage`.
    pub fn resend(&self, key: &str, observed: &Opened, is_named_by_us: bool) -> Manifest {
        let mut manifest = Manifest::new(key, observed.api_version.to_owned(), observed.kind, Value::Null);
        if manifest.is_core() {
            manifest.name = observed.metadata.get("name").filled().map(str::to_owned);
            manifest.spec = observed.root.get("data").to_json();
            if observed.kind == CONFIG_MAP.name {
                manifest.namespace = observed.metadata.get("namespace").filled().map(str::to_owned);
            }
        } else if manifest.is_managed() {
            manifest.spec = (self.sent_spec)(observed);
        } else {
            manifest.spec = observed.spec.to_json();
        }
        for (name, value) in observed.annotations() {
            if name == EXTERNAL_NAME.name && !is_named_by_us {
                continue;
            }
            if annotations::is_copied_on_resend(name) || self.identifying_annotations.contains(&name) {
                manifest.annotate(name.to_owned(), value);
            }
        }
        manifest
    }
}
