//! The result of loading files: the documents, the files that could not be read, and what was skipped.

use std::fmt;
use std::path::Path;

use anyhow::{Result, bail};
use serde_json::Value;

use super::document::Document;
use super::passed_over::{self, PassedOver};
use super::yaml::Position;
use crate::cli::exit::Exit;
use crate::cli::output;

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

#[derive(Default)]
pub struct Loaded {
    pub documents: Vec<Document>,
    pub failures: Vec<Failure>,
    pub passed_over: Vec<PassedOver>,
    /// The pipes that held no document, standard input among them.
    pub(super) empty_pipes: Vec<String>,
}

impl Loaded {
    pub(super) fn failed(file: &str, position: Option<Position>, fault: impl fmt::Display) -> Self {
        let failure = Failure {
            file: file.to_owned(),
            position,
            fault: fault.to_string(),
        };
        Self {
            failures: vec![failure],
            ..Self::default()
        }
    }

    pub(super) fn skipped(path: &Path, reason: &str) -> Self {
        Self {
            passed_over: vec![PassedOver::file(path.display(), reason)],
            ..Self::default()
        }
    }

    pub(super) fn append(mut self, other: Self) -> Self {
        self.documents.extend(other.documents);
        self.failures.extend(other.failures);
        self.passed_over.extend(other.passed_over);
        self.empty_pipes.extend(other.empty_pipes);
        self
    }

    /// Turns each empty pipe into a failure. A shell hides the failure of a pipe's first command, and `check` would
    /// otherwise pass on no input.
    pub fn refuse_empty_pipes(&mut self) {
        for file in self.empty_pipes.drain(..) {
            self.passed_over.retain(|passed_over| !passed_over.is_in_file(&file));
            self.failures.push(Failure {
                file,
                position: None,
                fault: "holds no document; see whether the command before the pipe failed".to_owned(),
            });
        }
    }

    pub fn failure_messages(&self) -> Vec<String> {
        self.failures.iter().map(Failure::to_string).collect()
    }

    pub fn report_failures(&self) -> Exit {
        for failure in &self.failures {
            output::error(failure);
        }
        if self.failures.is_empty() {
            Exit::Success
        } else {
            Exit::Unusable
        }
    }

    /// Moves the documents that a command has no use for to `passed_over`.
    pub fn pass_over(&mut self, reason: &str, is_unwanted: impl Fn(&Value) -> bool) {
        for document in self.documents.extract_if(.., |document| is_unwanted(&document.value)) {
            self.passed_over.push(PassedOver::document(&document, reason));
        }
    }

    /// The documents, for a caller that needs all of them. Fails if any file could not be read.
    pub fn into_all_documents(self) -> Result<Vec<Document>> {
        if let Some(failure) = self.failures.first() {
            bail!("{failure}");
        }
        passed_over::report(&self.passed_over);
        Ok(self.documents)
    }
}
