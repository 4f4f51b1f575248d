//! The Kubernetes kind of an object, and the few kinds that no AWS provider manages.

use crate::plan::Opened;

pub const CORE: &str = "v1";
pub const EXTERNAL_DNS: &str = "externaldns.k8s.io/v1alpha1";

pub const CONFIG_MAP: ObjectKind = ObjectKind {
    api: Api::Unmanaged(CORE),
    name: "ConfigMap",
};
pub const SECRET: ObjectKind = ObjectKind {
    api: Api::Unmanaged(CORE),
    name: "Secret",
};
pub const DNS_ENDPOINT: ObjectKind = ObjectKind {
    api: Api::Unmanaged(EXTERNAL_DNS),
    name: "DNSEndpoint",
};

#[derive(Clone, Copy)]
pub struct ObjectKind {
    pub api: Api,
    pub name: &'static str,
}

#[derive(Clone, Copy)]
pub enum Api {
    /// The `apiVersion` is `SERVICE.PROVIDER/VERSION`.
    Managed {
        service: &'static str,
        version: &'static str,
    },
    /// The whole `apiVersion`, which is the same on every provider.
    Unmanaged(&'static str),
}

impl ObjectKind {
    /// A provider's kind for one of AWS's services.
    pub const fn new(service: &'static str, version: &'static str, name: &'static str) -> Self {
        Self {
            api: Api::Managed { service, version },
            name,
        }
    }
}

pub fn is_managed_api(api_version: &str) -> bool {
    api_version != CORE && api_version != EXTERNAL_DNS
}

/// Whether an AWS provider manages the object.
pub fn is_managed(object: &Opened) -> bool {
    is_managed_api(object.api_version)
}
