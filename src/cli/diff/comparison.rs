//! Pairs the sites before and after an edit, and collects what differs.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail};
use rayon::iter::{IntoParallelRefIterator, ParallelIterator};
use serde_json::Value;

use crate::cli::files::{self, Document, Exclusions, PassedOver};
use crate::offline::{self, Fate, Identity, Pipeline, ResourceDiff, Side, SiteDiff};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Effect {
    /// A resource is deleted, and none takes its place
    Deleted,
    /// Some URL loses a guard
    Unguarded,
    /// The edit is refused, or a part of it is not applied
    Refused,
    /// A distribution is updated
    Redeploy,
}

impl Effect {
    /// `Deleted` counts resources. The others count the site, if it has the effect.
    pub fn count_in(self, site: &SiteDiff) -> usize {
        let is_deleted = |resource: &&ResourceDiff| resource.fate == Fate::Deleted;
        match self {
            Self::Deleted => site.resources.iter().filter(is_deleted).count(),
            Self::Unguarded => usize::from(!site.unguarded.is_empty()),
            Self::Refused => usize::from(!site.refused.is_empty() || !site.held.is_empty()),
            Self::Redeploy => usize::from(site.redeploys),
        }
    }
}

/// The documents of one side by identity, whichever file each document is in.
type Documents = BTreeMap<Identity, Document>;

/// All sites before the edit, or all after it.
#[derive(Clone, Copy)]
pub struct Sites<'a> {
    documents: &'a Documents,
    pipeline: &'a Pipeline,
}

impl<'a> Sites<'a> {
    pub fn new(documents: &'a Documents, pipeline: &'a Pipeline) -> Self {
        Self { documents, pipeline }
    }

    fn has(self, site: &Identity) -> bool {
        self.documents.contains_key(site)
    }

    fn side(self, site: &Identity) -> Side<'a> {
        Side {
            document: self.documents.get(site).map(|document| &document.value),
            pipeline: self.pipeline,
        }
    }
}

pub struct ChangedSite {
    pub title: String,
    pub diff: SiteDiff,
}

#[derive(Default)]
pub struct Comparison {
    /// How many sites were compared.
    pub total: usize,
    pub changed: Vec<ChangedSite>,
    pub caveats: Vec<String>,
    pub breaks_a_schema: bool,
    pub unreadable: Vec<String>,
    pub passed_over: Vec<PassedOver>,
}

impl Comparison {
    pub fn count(&self, effect: Effect) -> usize {
        self.changed.iter().map(|site| effect.count_in(&site.diff)).sum()
    }

    /// Reads the old or the new side, and records the files and documents that were unreadable or skipped.
    pub fn load(&mut self, path: &Path, exclusions: &Exclusions) -> Result<Documents> {
        let mut loaded = files::load_except(&[path], exclusions);
        loaded.report_failures();
        let advice = "to compare a platform's settings, use --old-input or --old-environment";
        loaded.pass_over(advice, holds_platform_settings);
        loaded.pass_over("not a site or a Distribution", |value| !offline::is_comparable(value));
        self.unreadable.extend(loaded.failure_messages());
        self.passed_over.extend(loaded.passed_over);

        let mut documents = Documents::new();
        for document in loaded.documents {
            let identity = Identity::of(&document.value);
            if let Some(first) = documents.get(&identity) {
                let title = identity.title;
                bail!(
                    "{}: {title} is given twice, here and in {}; keep one",
                    document.file,
                    first.file
                );
            }
            documents.insert(identity, document);
        }
        Ok(documents)
    }

    pub fn compare(&mut self, old: Sites, new: Sites) {
        let added = new.documents.keys().filter(|site| !old.has(site));
        let mut sites: Vec<_> = old.documents.keys().chain(added).collect();
        if !self.unreadable.is_empty() {
            // A site that is missing on one side may only be in the file that could not be read.
            sites.retain(|site| old.has(site) && new.has(site));
        }
        self.total = sites.len();

        let diffs: Vec<_> = sites.par_iter().map(|site| compare_site(site, old, new)).collect();
        for (site, diff) in sites.into_iter().zip(diffs) {
            let title = site.title.clone();
            self.breaks_a_schema |= diff.breaks_its_schema;
            for caveat in &diff.caveats {
                self.caveats.push(format!("{title}: {caveat}"));
            }
            if !diff.is_empty() {
                self.changed.push(ChangedSite { title, diff });
            }
        }
    }
}

fn holds_platform_settings(document: &Value) -> bool {
    matches!(
        document["kind"].as_str(),
        Some("Composition" | "EnvironmentConfig" | "Input")
    )
}

fn compare_site(site: &Identity, old: Sites, new: Sites) -> SiteDiff {
    let before = old.side(site);
    let after = new.side(site);
    let mut diff = offline::diff(before, after);
    if before.document != after.document
        && let Some(edited) = new.documents.get(site)
    {
        let mistakes = edited.yaml_mistakes();
        diff.refused.extend(mistakes.errors);
        diff.caveats.extend(mistakes.warnings.iter().map(ToString::to_string));
    }
    diff
}
