//! Findings in SARIF 2.1.0, which code scanning reads.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::Finding;
use super::formats::{Annotation, annotations};
use crate::cli::files::Loaded;
use crate::cli::passed_over;
use crate::document::{Code, Entry};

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
        "results": annotations(findings, loaded).map(result).collect::<Value>(),
    });
    json!({"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]})
}

fn rule(
    Entry {
        name,
        meaning,
        example,
        fix,
    }: &Entry,
) -> Value {
    json!({"id": name, "shortDescription": {"text": meaning}, "help": {"text": format!("Example: {example}\n\n{fix}")}})
}

fn result(
    Annotation {
        file,
        position,
        level,
        code,
        message,
    }: Annotation,
) -> Value {
    let place = json!({
        "artifactLocation": {"uri": utf8_percent_encode(&file, ENCODED).to_string()},
        "region": {"startLine": position.line, "startColumn": position.column},
    });
    json!({"ruleId": code.name(), "level": level, "message": {"text": message}, "locations": [{"physicalLocation": place}]})
}
