//! Doors into the readers, which exist only under `cargo fuzz`.

use bytes::Bytes;
use serde_json::Value;

use crate::document::Object;
use crate::engine::{self, Pipeline};

/// The Struct as our reader sees it, and encoded again by our writer. `None` if it is refused.
pub fn read_struct(bytes: &[u8]) -> Option<(Value, Vec<u8>)> {
    let object = Object::from(Bytes::copy_from_slice(bytes));
    let value = object.root().to_json();
    (!object.is_damaged()).then(|| (value.clone(), Object::from(&value).into_encoded().into()))
}

pub fn parse(text: &str) -> Vec<Value> {
    crate::cli::files::decode("", text.as_bytes())
        .documents
        .into_iter()
        .map(|document| document.value)
        .collect()
}

/// Returns how many errors and how many resources a site settles with.
pub fn settle(site: &Value, input: &Value) -> (usize, usize) {
    let answer = Pipeline::new(input, &Value::Null).settle(site, &mut Default::default());
    (answer.found.errors.len(), answer.resources.len())
}

/// Imports and checks the document, and returns each Website with whether it is said to be whole.
pub fn import(document: Value) -> Vec<(Value, bool)> {
    let pipeline = Pipeline::new(&Value::Null, &Value::Null);
    let imported = engine::sources(&document)
        .into_iter()
        .map(|source| engine::import(&pipeline, source));
    let websites = imported
        .filter_map(|imported| Some((imported.website?, imported.lost.is_empty())))
        .collect();
    engine::check(&pipeline, &document);
    websites
}
