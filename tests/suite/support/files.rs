//! The repository's files.

use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::Value;

use super::json::yaml;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn read(path: impl AsRef<Path>) -> Value {
    yaml(&fs::read_to_string(root().join(path)).unwrap())
}

pub fn files_in(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let mut files: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    files.retain(|file| file.extension().is_some_and(|found| found == extension));
    files.sort();
    files
}
