//! `schema`.

use anyhow::Result;

use super::{Exit, output};
use crate::api;

/// Print a JSON Schema for editors, which rejects unknown fields
#[derive(clap::Args)]
#[command(after_help = "Example:\n  function-cloudfront schema website > website.schema.json")]
pub struct Arguments {
    /// What it is the schema of
    #[arg(default_value = "website", ignore_case = true)]
    kind: Kind,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Website,
    Input,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    output::print_json(&match arguments.kind {
        Kind::Website => api::website_schema(),
        Kind::Input => api::input_schema(),
    })?;
    Ok(Exit::Fine)
}
