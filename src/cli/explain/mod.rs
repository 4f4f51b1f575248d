//! `explain`.

mod story;

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::output::{self, Format};
use super::passed_over::{self, PassedOver};
use super::settings::Settings;
use super::{Exit, files};
use crate::cloudfront::values::ALL_METHODS;
use crate::document::{one_of, quoted};
use crate::engine::{self, Explainable};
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

struct Candidate {
    title: String,
    served: Served,
}

pub fn run(arguments: &Arguments) -> Result<Exit> {
    let (candidates, exit) = load(arguments)?;
    if candidates.is_empty() && exit == Exit::Fine {
        bail!(
            "{}: holds no Website and no distribution with origins",
            arguments.path.display()
        );
    }
    if candidates.is_empty() {
        return Ok(exit);
    }
    // The only one that could be read may not be the one that was meant.
    let is_alone = candidates.len() == 1 && exit == Exit::Fine;
    let follow = |address: &Address| -> Result<Journey> {
        let served = if is_alone {
            &candidates[0].served
        } else {
            pick(&candidates, address)?
        };
        let host = if address.host.is_empty() {
            served.host()
        } else {
            address.host.clone()
        };
        Ok(served.follow(
            &Address {
                host,
                ..address.clone()
            },
            &arguments.method.to_ascii_uppercase(),
        ))
    };
    let journeys = arguments.addresses.iter().map(follow).collect::<Result<Vec<_>>>()?;
    match arguments.format {
        Format::Json => output::print_json(&serde_json::to_value(&journeys)?)?,
        Format::Text => output::print(journeys.iter().map(story::tell).collect::<Vec<_>>().join("\n"))?,
    }
    Ok(exit)
}

fn load(arguments: &Arguments) -> Result<(Vec<Candidate>, Exit)> {
    let pipeline = arguments.settings.load()?;
    let mut loaded = files::load(&[&arguments.path]);
    let (mut exit, mut candidates) = (loaded.report_failures(), Vec::new());
    for document in &loaded.documents {
        let all = engine::explainable(&pipeline, &document.value);
        if all.is_empty() {
            loaded.passed_over.push(PassedOver::document(
                document,
                "not a site, and not a distribution with origins",
            ));
        }
        for Explainable {
            title,
            served,
            mut found,
        } in all
        {
            found.extend(document.slips());
            match (output::report(&document.file, &found), served) {
                (true, Some(served)) => candidates.push(Candidate { title, served }),
                _ => exit = exit.max(Exit::Found),
            }
        }
    }
    passed_over::report(&loaded.passed_over);
    Ok((candidates, exit))
}

/// As in CloudFront, a name of its own wins over another site's wildcard.
fn pick<'a>(candidates: &'a [Candidate], address: &Address) -> Result<&'a Served> {
    let name = address.name();
    let having =
        |has: &dyn Fn(&Served) -> bool| -> Vec<_> { candidates.iter().filter(|one| has(&one.served)).collect() };
    let exact = having(&|served| served.config.aliases.contains(name));
    match &(if exact.is_empty() {
        having(&|served| served.has_name(name))
    } else {
        exact
    })[..]
    {
        [only] => Ok(&only.served),
        [] if name.is_empty() => bail!(
            "{}: there is more than one site; give the URL with its host",
            address.path
        ),
        [] => bail!(
            "no site has the name {}; give the file of the one that you mean",
            quoted(name)
        ),
        several => {
            let titles = one_of(several.iter().map(|one| one.title.as_str()));
            bail!(
                "{} could be served by {titles}; give the file of the one that you mean",
                quoted(name)
            )
        }
    }
}
