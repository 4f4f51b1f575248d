//! What a call runs, free of any transport: a `Call` goes in and an `Answer` comes out.
//!
//! `job.rs` picks the mode. `expand/` composes a Website's resources, and `stabilize/` rewrites the
//! Distributions of earlier steps.

mod answer;
mod call;
mod conditions;
mod environment_config;
pub mod expand;
mod job;
mod requirements;
pub mod stabilize;
mod unchanged;

pub use answer::{Answer, Desired};
pub use call::{Call, ENVIRONMENT};
pub use conditions::{Condition, DEPLOYED, Instability, STABLE, VALID};
pub use job::Job;
pub use requirements::{Caller, Fetched, FileObjects, Requirement};

pub fn run(call: &Call) -> Answer {
    Job::of(call).answer(call)
}
