//! Which field manager owns which field of an object, according to `metadata.managedFields`.

use prost_types::Timestamp;

use crate::document::Node;
use crate::plan::Opened;

/// Crossplane applies composed resources under a manager whose name starts with this.
const COMPOSITION: &str = "apiextensions.crossplane.io/composed";

/// One entry of `managedFields`.
#[derive(Clone, Copy)]
pub struct FieldManager<'a>(Node<'a>);

impl<'a> FieldManager<'a> {
    pub fn name(self) -> &'a str {
        self.0.get("manager").text()
    }

    /// A tree whose keys are `f:NAME` for a field, and `v:JSON` for an entry of a set.
    pub fn fields(self) -> Node<'a> {
        self.0.get("fieldsV1")
    }

    fn is_composition(self) -> bool {
        self.name().starts_with(COMPOSITION)
    }

    fn writes_status(self) -> bool {
        self.0.get("subresource").text() == "status"
    }

    fn owns(self, path: &[&str]) -> bool {
        let mut fields = self.fields();
        for name in path {
            fields = fields.get(&format!("f:{name}"));
        }
        fields.exists()
    }

    /// When this manager last wrote, in seconds by the API server's clock.
    fn time(self) -> Option<i64> {
        let time: Timestamp = self.0.get("time").text().parse().ok()?;
        Some(time.seconds)
    }
}

fn managers<'a>(object: &Opened<'a>) -> impl Iterator<Item = FieldManager<'a>> {
    object.metadata.get("managedFields").items().map(FieldManager)
}

/// Every manager but the Composition.
pub fn other_managers<'a>(object: &Opened<'a>) -> impl Iterator<Item = FieldManager<'a>> {
    managers(object).filter(|manager| !manager.is_composition())
}

pub fn is_owned_by_composition(object: &Opened, path: &[&str]) -> bool {
    managers(object).any(|manager| manager.is_composition() && manager.owns(path))
}

/// Whether a manager other than the Composition owns the field. Such a field stays in the spec when we leave it out.
pub fn is_owned_by_other_manager(object: &Opened, path: &[&str]) -> bool {
    other_managers(object).any(|manager| manager.owns(path))
}

/// The seconds from the last change of the status to our last apply. `None` if either time is unknown.
pub fn seconds_from_status_to_apply(object: &Opened) -> Option<i64> {
    let applies = managers(object).filter(|manager| manager.is_composition());
    let last_apply = applies.filter_map(FieldManager::time).max()?;
    let status_writes = managers(object).filter(|manager| manager.writes_status());
    let last_status = status_writes.filter_map(FieldManager::time).max()?;
    last_apply.checked_sub(last_status)
}
