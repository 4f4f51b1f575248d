//! Reads the sites that `explain` is given, and picks the one that serves a URL.

use std::path::Path;

use anyhow::{Result, bail};

use crate::cli::exit::Exit;
use crate::cli::files::{self, PassedOver, passed_over};
use crate::cli::output;
use crate::document::{one_of, quoted};
use crate::offline::{self, Pipeline};
use crate::trace::{Address, Served};

/// A site that may serve a URL.
pub struct Candidate {
    title: String,
    pub served: Served,
}

/// Reports each site that cannot be explained. Returns the other sites, and the exit code so far.
pub fn load(pipeline: &Pipeline, path: &Path) -> (Vec<Candidate>, Exit) {
    let mut loaded = files::load(&[path]);
    let mut exit = loaded.report_failures();
    let mut candidates = Vec::new();
    for document in &loaded.documents {
        let sites = offline::explainable(pipeline, &document.value);
        if sites.is_empty() {
            let reason = "not a site, and not a distribution with origins";
            loaded.passed_over.push(PassedOver::document(document, reason));
        }
        for mut site in sites {
            site.diagnostics.extend(document.yaml_mistakes());
            output::report(&document.file, &site.diagnostics);
            if let Some(served) = site.served
                && site.diagnostics.errors.is_empty()
            {
                let title = site.title;
                candidates.push(Candidate { title, served });
            } else {
                exit.note_finding();
            }
        }
    }
    passed_over::report(&loaded.passed_over);
    (candidates, exit)
}

pub fn pick<'a>(candidates: &'a [Candidate], address: &Address) -> Result<&'a Served> {
    let name = address.name();
    let mut serving: Vec<_> = candidates
        .iter()
        .filter(|site| site.served.config.aliases.contains(name))
        .collect();
    // As in CloudFront, an exact alias wins over another site's wildcard.
    if serving.is_empty() {
        serving = candidates.iter().filter(|site| site.served.has_name(name)).collect();
    }
    let fix = "give the file of the one that you mean";
    match serving[..] {
        [only] => Ok(&only.served),
        [] if name.is_empty() => {
            let path = &address.path;
            bail!("{path}: there is more than one site; give the URL with its host")
        }
        [] => bail!("no site has the name {}; {fix}", quoted(name)),
        _ => {
            let titles = one_of(serving.iter().map(|site| site.title.as_str()));
            bail!("{} could be served by {titles}; {fix}", quoted(name))
        }
    }
}
