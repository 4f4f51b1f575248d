//! `mode: Stabilize`.

mod guards;
mod settling;
