//! Findings in SARIF 2.1.0, which code scanning reads.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::annotation::{LineNote, annotations};
use super::findings::Finding;
use crate::cli::files::{Loaded, passed_over};
use crate::document::{Code, Entry};

/// The characters of a path that are escaped in a URI.
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn log(findings: &[Finding], loaded: &Loaded) -> Value {
    let driver = json!({
        "name": env!("CARGO_PKG_NAME"),
        "version": env!("CARGO_PKG_VERSION"),
        "rules": Code::ENTRIES.iter().map(rule).collect::<Value>(),
    });
    let note = |line: String| json!({"level": "note", "message": {"text": line}});
    let notes: Value = passed_over::lines(&loaded.passed_over).into_iter().map(note).collect();
    let run = json!({
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": loaded.failures.is_empty(), "toolExecutionNotifications": notes}],
        "results": annotations(findings, loaded).iter().map(result).collect::<Value>(),
    });
    json!({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})
}

fn rule(entry: &Entry) -> Value {
    json!({
        "id": entry.name,
        "shortDescription": {"text": entry.meaning},
        "help": {"text": format!("Example: {}\n\n{}", entry.example, entry.fix)},
    })
}

fn result(annotation: &LineNote) -> Value {
    let place = json!({
        "artifactLocation": {"uri": utf8_percent_encode(&annotation.file, ENCODED).to_string()},
        "region": {"startLine": annotation.position.line, "startColumn": annotation.position.column},
    });
    json!({
        "ruleId": annotation.code.name(),
        "level": annotation.level,
        "message": {"text": annotation.message},
        "locations": [{"physicalLocation": place}],
    })
}
