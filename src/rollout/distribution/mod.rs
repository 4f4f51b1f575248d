//! Which configuration the Distribution gets now, and whether it may be sent at all.

pub mod adoption;
pub mod amendments;
pub mod compose;
pub mod control;
