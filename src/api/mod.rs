//! What people write and read: parameters, the step input and the status.
//!
//! The Rust types are the one source of the schemas, of the tolerant reader and of the XRDs.

mod conformity;
mod displaced_code;
mod inheritance;
pub mod input;
mod layers;
mod marks;
mod merge;
mod normalise;
#[cfg(test)]
mod packaging;
pub mod parameters;
mod pasted;
mod platform;
mod policy_names;
mod published;
mod rules;
mod schema;
pub mod status;
pub mod words;

pub use conformity::{MAX_NAME, departures_from_input_schema, departures_from_xrd, unserved_kind};
pub use layers::Layers;
#[cfg(test)]
pub use packaging::definitions;
pub use platform::{Merged, Platform};
pub use published::{input_schema, website_schema};
pub use schema::{is_secret, load_schema, takes_text};

const GROUP: &str = "cloudfront.fn.crossplane.io";
pub const API_VERSION: &str = "cloudfront.fn.crossplane.io/v1alpha1";

/// Other kinds have `spec.parameters` too. Those of a site name an origin, a behavior, a redirect or a distribution.
pub fn looks_like_a_site(parameters: &serde_json::Value) -> bool {
    let is_telling = |(name, value): (&String, &serde_json::Value)| match name.to_ascii_lowercase().as_str() {
        "bucket" | "loadbalancer" => value.is_object(),
        "redirects" => value[0].get("from").is_some() || value[0].get("to").is_some(),
        "origins" | "origingroups" | "distributionid" | "redirectfrom" => true,
        name => matches!(name, "cachebehaviors" | "defaultcachebehavior" | "allcachebehaviors"),
    };
    parameters
        .as_object()
        .is_some_and(|fields| fields.iter().any(is_telling))
}
