//! Which configuration the Distribution gets now, and whether it may be sent at all.

mod adoption;
mod amendments;
mod compose;
mod control;
mod gates;
mod report;
mod staging;
mod web_acl;

pub use adoption::has_been_observed;
pub use compose::compose;
pub use gates::Gates;
