//! Annotations on the composed objects, which are the only state that this composition function keeps.
//!
//! `names.rs` lists them all. Most are a `Flag` or a plain `Annotation`. An annotation with a format has a file that
//! reads and writes it. Users' clusters store these formats, so no format may change.

mod as_sent;
mod leaving;
mod names;
pub mod offer;
pub mod older_releases;
mod plain;
pub mod provider_config;
mod queries;
pub mod stabilized;
pub mod unconfirmed;

pub use as_sent::{AsSent, CodeAsSent};
pub use leaving::{WatchedObject, WatchedObjects};
pub use names::{
    ADOPTED, ADOPTION_FIELDS, ADOPTION_POLICY, ARRIVING, AUTO_PUBLISH, BRAKE, CODE_DIGEST, CONTENT_DIGEST,
    DELETION_POLICY, ENVIRONMENT_CONFIG, EXTERNAL_NAME, FIRST_ROLLOUT, GOES_WITH_SITE, HOLDS_PASSWORD, IN_ORDER,
    LAST_CREATION, ORPHAN, PART_OF, PAUSED, POLLING, READ_ONLY, REGION, REPLACED_RECORD, REPLACED_WEB_ACL, REREAD,
    UNDONE,
};
pub use plain::{Annotation, Recovered};
pub use queries::{
    holds_a_password, is_copied_on_resend, is_ours, limits_management, part_of, part_of_json,
    was_composed_with_an_environment_config,
};
