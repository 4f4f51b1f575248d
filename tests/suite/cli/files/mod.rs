//! How the commands read files.

mod as_kubectl;
mod formats;
mod values;
