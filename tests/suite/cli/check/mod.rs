//! `check`.

mod findings;
mod manifests;
mod validation;
mod what_is_read;
