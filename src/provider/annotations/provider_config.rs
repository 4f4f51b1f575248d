//! The annotation `provider-config`, which names the provider configuration that we set: `NAME`, or
//! `ProviderConfig/NAME` for a namespaced one.

use super::names::PROVIDER_CONFIG;
use crate::plan::{Opened, ProviderConfig};
use crate::provider::object::Manifest;

/// The annotation's text for this configuration.
pub fn describe(config: Option<&ProviderConfig>) -> String {
    match config {
        Some(ProviderConfig { name, kind: Some(kind) }) if kind == "ProviderConfig" => format!("{kind}/{name}"),
        Some(ProviderConfig { name, .. }) => name.clone(),
        None => "default".to_owned(),
    }
}

pub fn is_on(object: &Opened) -> bool {
    object.has_annotation(PROVIDER_CONFIG.name)
}

pub fn read<'a>(object: &Opened<'a>) -> Option<&'a str> {
    PROVIDER_CONFIG.read(object)
}

pub fn write(manifest: &mut Manifest, config: &ProviderConfig) {
    PROVIDER_CONFIG.write(manifest, &describe(Some(config)));
}
