//! Walks a configuration side by side with `Dialect::modelled`, which has a sample value for each field that we write.

use serde_json::Value;

use crate::document::{At, Node, Path};
use crate::provider::dialect::{Dialect, find_field};

/// One field that a configuration states.
pub struct StatedField<'a> {
    pub at: &'a At<'a>,
    pub name: &'a str,
    pub value: Node<'a>,
    /// Samples of the fields that we write in the block that has this field.
    pub known_here: &'a Value,
}

impl StatedField<'_> {
    pub fn path(&self) -> Path {
        self.at.to_path()
    }

    /// The sample of this field, found in any letter case. Null if we write no such field.
    pub fn sample(&self) -> &Value {
        find_field(self.known_here, self.name).unwrap_or(&Value::Null)
    }
}

/// Visits each field of a configuration whose path is `root`. It does not descend into unknown fields.
pub fn visit_fields(dialect: &Dialect, config: Node, root: &Path, mut visit: impl FnMut(&StatedField)) {
    visit_within(config, dialect.modelled(), &At::Root(root), &mut visit);
}

fn visit_within(node: Node, known: &Value, at: &At, visit: &mut impl FnMut(&StatedField)) {
    // A plain list in place of `{items: […]}` is one mistake, and not one for each field of its entries.
    if node.is_list() && known.get("items").is_some() {
        return;
    }
    let known_here = known.get(0).unwrap_or(known);
    for (index, item) in node.items().enumerate() {
        if item.is_object() {
            visit_within(item, known_here, &At::Index(at, index), visit);
        }
    }
    for (name, value) in node.entries() {
        if name == "tags" || !value.exists() {
            continue;
        }
        let field = StatedField {
            at: &At::Field(at, name),
            name,
            value,
            known_here,
        };
        visit(&field);
        let sample = field.sample();
        if sample.is_object() || sample.is_array() {
            visit_within(value, sample, field.at, visit);
        }
    }
}
