//! Reads YAML and JSON from files, folders and standard input, as kubectl would understand it.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_saphyr::budget::BudgetBreach;

use super::map_count::MapCount;
use super::{Exit, output};

const MAX_FILE_BYTES: u64 = 32 << 20;
const MAX_DEPTH: usize = 60;
const MAX_VALUES: usize = 2_000_000;
/// Each takes some 700 bytes, however little it holds.
const MAX_MAPS: usize = 250_000;
/// How many values a file's aliases may stand for.
const MAX_ALIAS_EXPANSION: usize = 500_000;

pub struct Document {
    pub file: String,
    pub value: Value,
}

/// What could be read, and what could not.
#[derive(Default)]
pub struct Loaded {
    pub documents: Vec<Document>,
    pub failures: Vec<anyhow::Error>,
}

impl Loaded {
    fn append(&mut self, other: Self) {
        self.documents.extend(other.documents);
        self.failures.extend(other.failures);
    }

    pub fn failure_messages(&self) -> Vec<String> {
        self.failures.iter().map(|failure| format!("{failure:#}")).collect()
    }

    pub fn report_failures(&self) -> Exit {
        self.failure_messages().iter().for_each(output::complain);
        if self.failures.is_empty() { Exit::Fine } else { Exit::Unusable }
    }

    /// For files that are of no use in part.
    pub fn complete(self) -> Result<Vec<Document>> {
        self.failures.into_iter().next().map_or(Ok(self.documents), Err)
    }
}

pub fn load(paths: &[impl AsRef<Path>]) -> Loaded {
    let mut loaded = Loaded::default();
    paths.iter().for_each(|path| loaded.append(load_path(path.as_ref())));
    loaded
}

fn load_path(path: &Path) -> Loaded {
    let file = if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() };
    let mut loaded = Loaded::default();
    let result = if path.is_dir() {
        let load_all = |paths: Vec<PathBuf>| paths.par_iter().map(|path| load_path(path)).collect::<Vec<_>>();
        list(path).map(|paths| load_all(paths).into_iter().for_each(|part| loaded.append(part)))
    } else {
        let documents = read(path).and_then(|text| parse(&text));
        documents.map(|values| {
            loaded.documents.extend(values.into_iter().map(|value| Document { file: file.clone(), value }))
        })
    };
    loaded.failures.extend(result.context(file).err());
    loaded
}

/// Hidden entries are passed over, and so are links to folders, which could form a loop.
fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let is_data = entry
            .path()
            .extension()
            .is_some_and(|extension| ["yaml", "yml", "json"].iter().any(|known| extension.eq_ignore_ascii_case(known)));
        if !entry.file_name().as_encoded_bytes().starts_with(b".")
            && (entry.file_type()?.is_dir() || (is_data && entry.path().is_file()))
        {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn read(path: &Path) -> Result<String> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    if source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        bail!("is over the limit of {} MB; split it", MAX_FILE_BYTES >> 20);
    }
    // A byte order mark decides the encoding, and is dropped.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if let Some(at) =
        text.find(|character| character == '\0' || (is_malformed && character == char::REPLACEMENT_CHARACTER))
    {
        bail!("line {}: is not UTF-8 text; save it as UTF-8", text[..at].matches('\n').count() + 1);
    }
    Ok(text.into_owned())
}

pub fn parse(text: &str) -> Result<Vec<Value>> {
    // A shorter text has no room for that many.
    if text.len() > 4 * MAX_MAPS && deserialize::<MapCount>(text)?.iter().map(|count| count.0).sum::<usize>() > MAX_MAPS
    {
        bail!("is over the limit of {MAX_MAPS} maps; split the file");
    }
    let mut flat = Vec::new();
    deserialize(text)?.into_iter().for_each(|document| flatten(document, &mut flat));
    Ok(flat)
}

fn deserialize<T: DeserializeOwned>(text: &str) -> Result<Vec<T>> {
    // A snippet of the source could show a secret.
    let options = serde_saphyr::options! {
        with_snippet: false,
        legacy_octal_numbers: true,
        budget: serde_saphyr::budget! {
            max_depth: MAX_DEPTH, max_documents: 100_000, max_nodes: MAX_VALUES, max_events: 2 * MAX_VALUES, max_total_scalar_bytes: 64 << 20,
            enforce_alias_anchor_ratio: false,
        },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: MAX_ALIAS_EXPANSION },
    };
    serde_saphyr::from_str_multiple_with_options(text, options).map_err(|error| anyhow!(explain(&error)))
}

/// The parser's own words for a limit do not name it.
fn explain(error: &serde_saphyr::Error) -> String {
    let line = error.location().map_or(1, |location| location.line());
    let said = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
    // The errors within an alias arrive only as text.
    if matches!(error, serde_saphyr::Error::Budget { breach: BudgetBreach::Depth { .. }, .. })
        || said.contains("recursion limit")
    {
        format!("line {line}: is over the limit of {MAX_DEPTH} levels of nesting")
    } else if matches!(error, serde_saphyr::Error::Budget { .. })
        || said.contains("too large")
        || said.contains("budget")
    {
        format!(
            "line {line}: is over the limit of {MAX_VALUES} values, {MAX_ALIAS_EXPANSION} through aliases, or 64 MB of text; split the file"
        )
    } else {
        said
    }
}

fn flatten(mut document: Value, flat: &mut Vec<Value>) {
    let is_list = document["kind"].as_str().is_some_and(|kind| kind.ends_with("List")) && document["items"].is_array();
    match if is_list { document["items"].take() } else { document } {
        Value::Array(items) => items.into_iter().for_each(|item| flatten(item, flat)),
        Value::Null => {}
        document => flat.push(document),
    }
}
