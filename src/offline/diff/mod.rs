//! `diff`: what an edit does to a site, or to a Distribution that is written out.

mod distributions;
mod fields;
mod resources;
mod site_diff;
mod sites;

use serde_json::Value;

pub use resources::{Fate, ResourceDiff};
pub use site_diff::{Side, SiteDiff};

use super::documents;
use crate::document::Object;
use crate::provider;

pub fn is_comparable(document: &Value) -> bool {
    documents::is_composite(document)
        || (document["kind"] == "Distribution" && provider::of_distribution(Object::from(document).root()).is_some())
}

pub fn diff(old: Side, new: Side) -> SiteDiff {
    if new.document.or(old.document).is_some_and(documents::is_composite) {
        sites::compare(old, new)
    } else if old.document == new.document {
        SiteDiff::default()
    } else {
        distributions::compare(old, new)
    }
}
