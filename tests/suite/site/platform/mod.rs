//! The platform's settings and rules.

mod environment_config;
mod rules;
mod tenants;
