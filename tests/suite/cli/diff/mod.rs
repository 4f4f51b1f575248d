//! `diff`.

mod changes;
mod effects;
mod foresight;
