//! Errors and warnings: the place, the fault and the way out.
//!
//! `#[cold]` moves the code that reports them out of the way of a sound site, which makes calls faster.

use std::fmt;

use super::{Code, Path, Severity};

/// How many errors or warnings are kept. The rest are counted.
const MAX_KEPT: usize = 100;
/// Kubernetes allows 32 kB in a condition's message; this much is still readable.
const MAX_MESSAGE: usize = 8000;
const MAX_QUOTED: usize = 80;
const MAX_CHOICES: usize = 16;
/// By Jaro and Winkler. A slip of the hand is well within it.
const MAX_DISTANCE: f64 = 0.16;

/// Sorts by place.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Diagnostic {
    pub path: Path,
    pub fault: String,
    pub fix: String,
    pub severity: Severity,
    pub code: Code,
}

impl Diagnostic {
    #[cold]
    pub fn refusal(code: Code, path: impl Into<Path>, fault: impl Into<String>, fix: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            fault: fault.into(),
            fix: fix.into(),
            severity: Severity::Refused,
            code,
        }
    }

    pub fn warning(code: Code, path: impl Into<Path>, fault: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::refusal(code, path, fault, fix).with_severity(Severity::Warning)
    }

    pub fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    /// The same trouble, at the place that another document has for it.
    pub fn moved(self, to: impl FnOnce(&Path) -> Path) -> Self {
        Self {
            path: to(&self.path),
            ..self
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}; {}", self.path, self.fault, self.fix)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    pub errors: Vec<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
    pub uncounted: usize,
}

impl Diagnostics {
    #[cold]
    pub fn add(&mut self, diagnostic: Diagnostic) {
        match diagnostic.severity {
            Severity::Refused if self.is_full() => self.uncounted += 1,
            Severity::Refused => self.errors.push(diagnostic),
            _ if self.warnings.len() < MAX_KEPT => self.warnings.push(diagnostic),
            _ => {}
        }
    }

    #[cold]
    pub fn error(&mut self, code: Code, path: impl Into<Path>, fault: impl Into<String>, fix: impl Into<String>) {
        self.add(Diagnostic::refusal(code, path, fault, fix));
    }

    #[cold]
    pub fn warn(&mut self, code: Code, path: impl Into<Path>, fault: impl Into<String>, fix: impl Into<String>) {
        self.add(Diagnostic::warning(code, path, fault, fix));
    }

    pub fn extend(&mut self, other: Self) {
        other
            .errors
            .into_iter()
            .chain(other.warnings)
            .for_each(|diagnostic| self.add(diagnostic));
        self.uncounted += other.uncounted;
    }

    /// Whether further errors are only counted, so that finding a good hint for one is wasted.
    pub fn is_full(&self) -> bool {
        self.errors.len() >= MAX_KEPT
    }

    /// Fields arrive in any order, and the same trouble must give the same text.
    pub fn sort(&mut self) {
        for list in [&mut self.errors, &mut self.warnings] {
            list.sort();
            list.dedup();
        }
    }
}

/// One line each, as many as fit a condition. `more` counts those that the caller left out.
pub fn join_capped(lines: &[impl fmt::Display], more: usize) -> String {
    let shown = fitting_lines(lines);
    let message = shown.join("\n");
    match lines.len() - shown.len() + more {
        0 => message,
        hidden => format!("{message}\nand {hidden} more"),
    }
}

/// The first lines, as many as fit a condition. The first is always there, and is cut short if need be.
pub fn fitting_lines(lines: &[impl fmt::Display]) -> Vec<String> {
    let mut fitting = Vec::new();
    let mut bytes = 0;
    for line in lines {
        let mut line = line.to_string();
        if fitting.is_empty() {
            line.truncate(line.floor_char_boundary(MAX_MESSAGE));
        } else if bytes + line.len() > MAX_MESSAGE {
            break;
        } else {
            bytes += "\n".len();
        }
        bytes += line.len();
        fitting.push(line);
    }
    fitting
}

/// A user's text in quotes, escaped and cut short.
#[cold]
pub fn quoted(text: &str) -> String {
    let cut = text.floor_char_boundary(MAX_QUOTED);
    format!("{:?}{}", &text[..cut], if cut < text.len() { "…" } else { "" })
}

/// `"a", "b" or "c"`, for the first few.
#[cold]
pub fn one_of<'a>(choices: impl IntoIterator<Item = &'a str>) -> String {
    let mut choices: Vec<_> = choices.into_iter().take(MAX_CHOICES).map(quoted).collect();
    let last = choices.pop().unwrap_or_default();
    if choices.is_empty() {
        last
    } else {
        format!("{} or {last}", choices.join(", "))
    }
}

/// The known word that was probably meant, if one is near enough for that.
#[cold]
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word[..word.floor_char_boundary(MAX_QUOTED)].to_lowercase();
    let scored = known
        .into_iter()
        .map(|candidate| (1.0 - strsim::jaro_winkler(&word, &candidate.to_lowercase()), candidate));
    let near = scored.filter(|(distance, _)| *distance <= MAX_DISTANCE);
    near.min_by(|left, right| left.0.total_cmp(&right.0))
        .map(|(_, candidate)| candidate)
}

/// The way out for a field that is not among `known`.
#[cold]
pub fn instead_of_field<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    match nearest(name, known.iter().copied()) {
        Some(hint) => format!("the nearest known one is {}", quoted(hint)),
        None if (1..=MAX_CHOICES).contains(&known.len()) => format!("remove it, or use {}", one_of(known)),
        None => "remove it, since no such setting is supported here".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_word_is_suggested() {
        let known = ["domain", "restrictions", "certificateARN", "cacheBehaviors", "webACLID"];
        for (why, word, want) in [
            ("two letters swapped", "domian", Some("domain")),
            ("another spelling", "cacheBehaviours", Some("cacheBehaviors")),
            ("the start of a name", "certificate", Some("certificateARN")),
            ("the same first letters", "region", None),
            ("another word for it", "waf", None),
        ] {
            assert_eq!(nearest(word, known), want, "{why}");
        }
    }
}
