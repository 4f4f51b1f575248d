//! `explain`: finds the site that serves each URL, and prints the request's way through it.

mod candidates;
mod story;

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::exit::Exit;
use super::output;
use super::settings::Settings;
use crate::cloudfront::values::ALL_METHODS;
use crate::trace::{Address, Journey, Served};

/// Follow a URL through a site: its behavior, its guards, its origin and its caching
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  function-cloudfront explain site.yaml https://shop.example.com/account/orders\n  aws cloudfront get-distribution --id E2QWRUHEXAMPLE | function-cloudfront explain - /api/cart --method POST"
)]
pub struct Arguments {
    /// A Website, a Distribution or the output of get-distribution, a folder of them, or -
    #[arg(value_name = "FILE")]
    path: PathBuf,
    /// URLs, or paths. Among several sites, the host picks one
    #[arg(required = true, value_name = "URL", value_parser = Address::parse)]
    addresses: Vec<Address>,
    /// The request's method
    #[arg(long, short = 'X', default_value = "GET", value_parser = ALL_METHODS.to_vec(), ignore_case = true)]
    method: String,
    /// How to print each request's way
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let pipeline = arguments.settings.load()?;
    let (candidates, exit) = candidates::load(&pipeline, &arguments.path);
    if candidates.is_empty() {
        if exit == Exit::Success {
            let path = arguments.path.display();
            bail!("{path}: holds no Website and no distribution with origins");
        }
        return Ok(exit);
    }

    let mut journeys = Vec::new();
    for address in &arguments.addresses {
        let served = match &candidates[..] {
            // A single site is used whatever its names are, unless another site failed to load and may be the one that
            // was meant.
            [only] if exit == Exit::Success => &only.served,
            _ => candidates::pick(&candidates, address)?,
        };
        journeys.push(follow(served, address, &arguments.method));
    }
    match arguments.format {
        Format::Json => output::print_json(&serde_json::to_value(&journeys)?)?,
        Format::Text => output::print(journeys.iter().map(story::tell).collect::<Vec<_>>().join("\n"))?,
    }
    Ok(exit)
}

fn follow(served: &Served, address: &Address, method: &str) -> Journey {
    let mut address = address.clone();
    if address.host.is_empty() {
        address.host = served.host();
    }
    served.follow(&address, &method.to_ascii_uppercase())
}
