//! What several providers do alike.

pub mod failures;
pub mod holding;
pub mod kinds;
pub mod managed;
