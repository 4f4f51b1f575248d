//! Finds and reads the files that paths stand for. A path is a file, a folder, or `-` for standard input.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rayon::iter::{IntoParallelRefIterator, ParallelIterator};

use super::decode::decode;
use super::exclusions::Exclusions;
use super::loaded::Loaded;
use super::passed_over::PassedOver;

const MAX_FILE_BYTES: u64 = 32 << 20;

pub fn load(paths: &[impl AsRef<Path>]) -> Loaded {
    load_except(paths, &Exclusions::default())
}

pub fn load_except(paths: &[impl AsRef<Path>], exclusions: &Exclusions) -> Loaded {
    let mut loaded = Loaded::default();
    for path in paths {
        loaded = loaded.append(load_path(path.as_ref(), exclusions));
    }
    loaded
}

fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

fn load_path(path: &Path, exclusions: &Exclusions) -> Loaded {
    if exclusions.covers(path) {
        return Loaded::skipped(path, "--exclude matches");
    }
    let name = if is_standard_input(path) {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    };
    let loaded = if path.is_dir() {
        load_folder(path, exclusions)
    } else {
        load_file(path, &name)
    };
    loaded.unwrap_or_else(|error| Loaded::failed(&name, None, error))
}

fn load_file(path: &Path, name: &str) -> io::Result<Loaded> {
    let mut loaded = decode(name, &read(path)?);
    if loaded.documents.is_empty() && loaded.failures.is_empty() {
        loaded.passed_over.push(PassedOver::file(name, "holds no document"));
        if is_standard_input(path) || !path.is_file() {
            loaded.empty_pipes.push(name.to_owned());
        }
    }
    Ok(loaded)
}

fn load_folder(folder: &Path, exclusions: &Exclusions) -> io::Result<Loaded> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    paths.sort();
    let load = |path: &PathBuf| match reason_to_skip(path) {
        Some(reason) => Loaded::skipped(path, reason),
        None => load_path(path, exclusions),
    };
    Ok(paths.par_iter().map(load).reduce(Loaded::default, Loaded::append))
}

/// Why to skip a path that was found in a folder, and not named by the user. `None` means to read it.
fn reason_to_skip(path: &Path) -> Option<&'static str> {
    if path.file_name()?.as_encoded_bytes().starts_with(b".") {
        return Some("hidden");
    }
    // A broken link may stand for sites, so it is not skipped, and reading it fails.
    let target = path.metadata().ok()?;
    if target.is_dir() && path.is_symlink() {
        // Such links could form a loop.
        Some("a link to a folder is followed only where it is named")
    } else if target.is_dir() || (target.is_file() && has_data_extension(path)) {
        None
    } else {
        Some("not a .yaml, .yml or .json file")
    }
}

fn has_data_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["yaml", "yml", "json"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    if path.is_symlink() && !path.exists() {
        return Err(io::Error::other("is a link that leads nowhere; repair or remove it"));
    }
    let source: Box<dyn Read> = if is_standard_input(path) {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    };
    let mut bytes = Vec::new();
    source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        let fault = format!("is over the limit of {} MB; split it", MAX_FILE_BYTES >> 20);
        return Err(io::Error::other(fault));
    }
    Ok(bytes)
}
