//! The two sides of a comparison, and its result.

use serde_json::Value;

use super::resources::ResourceDiff;
use crate::document::Diagnostic;
use crate::offline::pipeline::Pipeline;
use crate::offline::unapplied::Unapplied;
use crate::trace::Loss;

/// Before the edit, or after it.
#[derive(Clone, Copy, PartialEq)]
pub struct Side<'a> {
    /// `None` if the site exists only on the other side.
    pub document: Option<&'a Value>,
    pub pipeline: &'a Pipeline,
}

#[derive(Default)]
pub struct SiteDiff {
    pub redeploys: bool,
    pub resources: Vec<ResourceDiff>,
    /// The guards that the new documents no longer state for some URL.
    pub unguarded: Vec<Loss>,
    /// Why the edit is refused, in which case a site changes nothing.
    pub refused: Vec<Diagnostic>,
    /// The parts of the edit that will not be applied.
    pub held: Vec<Unapplied>,
    /// What makes the comparison less than certain.
    pub caveats: Vec<String>,
    /// The API server refuses the new Website, or drops a field of it, as some of the caveats say.
    pub breaks_its_schema: bool,
}

impl SiteDiff {
    pub fn is_empty(&self) -> bool {
        self.resources.is_empty() && self.unguarded.is_empty() && self.refused.is_empty() && self.held.is_empty()
    }
}
