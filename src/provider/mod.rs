//! The AWS providers. On each, a resource has one spec that the provider neither rewrites nor finds different from AWS:
//! its fixed point.
//!
//! The code here encodes what `rollout` decides, and reads back what is observed. It does not decide when a resource
//! may appear or go.
//!
//! Each row uses only the rows above it:
//!
//! | Folder | Has |
//! |---|---|
//! | `json`, `dialect` | How CloudFront's settings are named and shaped in a spec |
//! | `object`, `annotations` | Kubernetes objects, and what we remember on them |
//! | `interface` | What a provider has to supply |
//! | `common` | What several providers supply alike |
//! | `ack`, `provider_aws`, `upjet` | One provider each |
//! | `registry` | The list of providers |
//! | `compose`, `lint`, `stabilize` | What is done with any provider |

mod ack;
pub mod annotations;
mod common;
mod compose;
pub mod dialect;
#[cfg(test)]
mod field_walk;
mod interface;
mod json;
mod lint;
mod object;
mod provider_aws;
mod registry;
pub mod stabilize;
#[cfg(test)]
mod testing;
mod upjet;

pub use annotations::{
    holds_a_password, is_ours, limits_management, part_of, part_of_json, was_composed_with_an_environment_config,
};
pub use compose::{
    Claims, Outgoing, RequiredObject, adopted, distribution_id, foreign_writes, has_been_read, leaving, observe,
    observe_distribution, provider_config, settle, watched, write,
};
pub use interface::{Provider, WriteContext};
pub use lint::{field_path, missing_requirement, misspelt, mistyped, mistyped_in, refusals};
pub use object::{Composed, is_managed};
pub use registry::{choose, kind_of, of_distribution, outlives_its_object, touches_a_configuration};
