//! Reads YAML and JSON from files, folders and standard input, as kubectl would understand it.

mod dialect;
mod document;
mod mapping;
mod outline;
mod scalar;
mod split;
mod syntax;
mod yaml;

use std::fmt;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use rayon::prelude::*;

pub use document::Document;
pub use outline::Position;

use self::syntax::Unreadable;
use self::yaml::Contents;
use super::passed_over::{self, PassedOver};
use super::{Exit, output};

const MAX_FILE_BYTES: u64 = 32 << 20;

/// A file that could not be read.
pub struct Failure {
    pub file: String,
    pub position: Option<Position>,
    pub fault: String,
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.position {
            Some(position) => write!(formatter, "{}: line {}: {}", self.file, position.line, self.fault),
            None => write!(formatter, "{}: {}", self.file, self.fault),
        }
    }
}

#[derive(clap::Args, Default)]
pub struct Exclusions {
    /// Leave out the files and folders whose name, or the end of whose path, matches. Repeatable
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<glob::Pattern>,
}

impl Exclusions {
    fn covers(&self, path: &Path) -> bool {
        let matches = |pattern: &glob::Pattern, path: &Path| {
            (0..path.iter().count()).any(|start| pattern.matches_path(&path.iter().skip(start).collect::<PathBuf>()))
        };
        self.exclude
            .iter()
            .any(|pattern| path.ancestors().any(|path| matches(pattern, path)))
    }
}

/// What could be read, what could not, and what was not tried.
#[derive(Default)]
pub struct Loaded {
    pub documents: Vec<Document>,
    pub failures: Vec<Failure>,
    pub passed_over: Vec<PassedOver>,
    /// The pipes that held no document, standard input among them.
    empty_pipes: Vec<String>,
}

impl Loaded {
    fn append(mut self, other: Self) -> Self {
        self.documents.extend(other.documents);
        self.failures.extend(other.failures);
        self.passed_over.extend(other.passed_over);
        self.empty_pipes.extend(other.empty_pipes);
        self
    }

    fn failed(file: &str, position: Option<Position>, fault: impl fmt::Display) -> Self {
        Self {
            failures: vec![Failure {
                file: file.to_owned(),
                position,
                fault: fault.to_string(),
            }],
            ..Self::default()
        }
    }

    fn skipped(path: &Path, reason: &str) -> Self {
        Self {
            passed_over: vec![PassedOver::file(path, reason)],
            ..Self::default()
        }
    }

    /// A shell hides the failure of a pipe's first command. Where no output would be a pass, it has to fail here.
    pub fn refuse_empty_pipes(&mut self) {
        for file in self.empty_pipes.drain(..) {
            self.passed_over.retain(|passed_over| !passed_over.is_of(&file));
            let fault = "holds no document; see whether the command before the pipe failed".to_owned();
            self.failures.push(Failure {
                file,
                position: None,
                fault,
            });
        }
    }

    pub fn failure_messages(&self) -> Vec<String> {
        self.failures.iter().map(Failure::to_string).collect()
    }

    pub fn report_failures(&self) -> Exit {
        self.failures.iter().for_each(output::complain);
        if self.failures.is_empty() {
            Exit::Fine
        } else {
            Exit::Unusable
        }
    }

    /// Passes over the documents that a command has no use for.
    pub fn keep(&mut self, reason: &str, is_wanted: impl Fn(&Document) -> bool) {
        let unwanted = self.documents.extract_if(.., |document| !is_wanted(document));
        self.passed_over
            .extend(unwanted.map(|document| PassedOver::document(&document, reason)));
    }

    /// For files that are of no use in part.
    pub fn complete(self) -> Result<Vec<Document>> {
        match self.failures.first() {
            Some(failure) => bail!("{failure}"),
            None => {
                passed_over::report(&self.passed_over);
                Ok(self.documents)
            }
        }
    }
}

pub fn load(paths: &[impl AsRef<Path>]) -> Loaded {
    load_except(paths, &Exclusions::default())
}

pub fn load_except(paths: &[impl AsRef<Path>], exclusions: &Exclusions) -> Loaded {
    paths
        .iter()
        .map(|path| load_path(path.as_ref(), exclusions))
        .fold(Loaded::default(), Loaded::append)
}

fn load_path(path: &Path, exclusions: &Exclusions) -> Loaded {
    let file = if path == Path::new("-") {
        "standard input".to_owned()
    } else {
        path.display().to_string()
    };
    if exclusions.covers(path) {
        return Loaded::skipped(path, "--exclude matches");
    }
    let loaded = if path.is_dir() {
        load_folder(path, exclusions)
    } else {
        load_file(path, &file)
    };
    loaded.unwrap_or_else(|error| Loaded::failed(&file, None, error))
}

fn load_file(path: &Path, file: &str) -> io::Result<Loaded> {
    let mut loaded = decode(file, &read(path)?);
    if loaded.documents.is_empty() && loaded.failures.is_empty() {
        loaded
            .passed_over
            .push(PassedOver::file(Path::new(file), "holds no document"));
        if path == Path::new("-") || !path.is_file() {
            loaded.empty_pipes.push(file.to_owned());
        }
    }
    Ok(loaded)
}

fn load_folder(folder: &Path, exclusions: &Exclusions) -> io::Result<Loaded> {
    let mut paths = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    let load = |path: &PathBuf| match reason_to_skip(path) {
        Some(reason) => Loaded::skipped(path, reason),
        None => load_path(path, exclusions),
    };
    Ok(paths.par_iter().map(load).reduce(Loaded::default, Loaded::append))
}

/// A link that leads nowhere has none. It may stand for sites, so it has to fail.
fn reason_to_skip(path: &Path) -> Option<&'static str> {
    let is_data = |extension| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    if path.file_name()?.as_encoded_bytes().starts_with(b".") {
        return Some("hidden");
    }
    let target = path.metadata().ok()?;
    if target.is_dir() {
        // Such links could form a loop.
        path.is_symlink()
            .then_some("a link to a folder is followed only where it is named")
    } else if target.is_file() && ["yaml", "yml", "json"].into_iter().any(is_data) {
        None
    } else {
        Some("not a .yaml, .yml or .json file")
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    if path.is_symlink() && !path.exists() {
        return Err(io::Error::other("is a link that leads nowhere; repair or remove it"));
    }
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(path)?)
    };
    let mut bytes = Vec::new();
    if source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES {
        return Err(io::Error::other(format!(
            "is over the limit of {} MB; split it",
            MAX_FILE_BYTES >> 20
        )));
    }
    Ok(bytes)
}

pub fn decode(file: &str, bytes: &[u8]) -> Loaded {
    // A byte order mark decides the encoding, and is dropped.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let is_no_text = |character| character == '\0' || (is_malformed && character == char::REPLACEMENT_CHARACTER);
    if let Some(at) = text.find(is_no_text) {
        return Loaded::failed(
            file,
            Some(Position::after(&text[..at])),
            "is not UTF-8 text; save it as UTF-8",
        );
    }
    match yaml::parse(&text) {
        Ok(Contents { documents, dropped }) => {
            let reason = "kubectl drops what follows a document's end; put a line of --- before it";
            let passed_over = dropped
                .into_iter()
                .map(|start| PassedOver::text(file, start, reason))
                .collect();
            let (file, mut loaded) = (
                Arc::from(file),
                Loaded {
                    passed_over,
                    ..Loaded::default()
                },
            );
            documents
                .into_iter()
                .for_each(|parsed| Document::collect(&file, parsed, &mut loaded.documents));
            loaded
        }
        Err(Unreadable(position, fault)) => {
            // Text that is pasted from a web page has them, and no editor shows it.
            let pasted = text
                .find('\u{a0}')
                .map(|at| Position::after(&text[..at]))
                .filter(|at| *at <= position);
            let hint = pasted.map(|at| format!("; line {} has a no-break space, so type a plain one", at.line));
            Loaded::failed(file, Some(position), fault + &hint.unwrap_or_default())
        }
    }
}
