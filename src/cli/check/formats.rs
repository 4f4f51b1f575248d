//! Findings as lines of text, as JSON, and as annotations for GitHub.

use std::path::MAIN_SEPARATOR;

use serde_json::{Value, json};

use super::Finding;
use crate::cli::files::{Failure, Loaded, Position};
use crate::cli::output::{GRAVE, NOTABLE, one_line};
use crate::cli::passed_over;
use crate::document::{Code, Diagnostic, Severity};

fn effect_name(severity: Severity) -> &'static str {
    match severity {
        Severity::Refused => "refused",
        Severity::Overridden => "overridden",
        Severity::GenerationClimbs => "generation climbs",
        Severity::UpdatesForEver => "updates for ever",
        Severity::Warning => "warning",
    }
}

/// A finding or an unreadable file, as tools show it beside a line.
pub struct Annotation {
    /// From the root of the repository, with forward slashes.
    pub file: String,
    pub position: Position,
    /// `error` or `warning`.
    pub level: &'static str,
    pub code: Code,
    pub message: String,
}

pub fn annotations<'a>(findings: &'a [Finding], loaded: &'a Loaded) -> impl Iterator<Item = Annotation> {
    let unreadable = loaded
        .failures
        .iter()
        .map(|Failure { file, position, fault }| Annotation {
            file: repository_path(file, MAIN_SEPARATOR),
            position: position.unwrap_or(Position::START),
            level: "error",
            code: Code::Unreadable,
            message: format!("the file {fault}"),
        });
    let found = findings.iter().map(
        |Finding {
             file,
             position,
             object,
             diagnostic,
         }| {
            let Diagnostic {
                path,
                fault,
                fix,
                severity,
                code,
            } = diagnostic;
            let level = if *severity == Severity::Warning {
                "warning"
            } else {
                "error"
            };
            let message = format!("{object}: {path}: {}: {fault}; {fix}", effect_name(*severity));
            Annotation {
                file: repository_path(file, MAIN_SEPARATOR),
                position: *position,
                level,
                code: *code,
                message,
            }
        },
    );
    unreadable.chain(found)
}

fn repository_path(file: &str, separator: char) -> String {
    file.replace(separator, "/").trim_start_matches("./").to_owned()
}

pub fn text(findings: &[Finding]) -> String {
    let line = |Finding {
                    file,
                    position: Position { line, column },
                    object,
                    diagnostic,
                }: &Finding| {
        let Diagnostic {
            path,
            fault,
            fix,
            severity,
            code,
        } = diagnostic;
        let style = if *severity == Severity::Warning { NOTABLE } else { GRAVE };
        let (effect, code) = (effect_name(*severity), code.name());
        // GitHub Actions takes a line that starts with :: for a command.
        let folder = if file.trim_start().starts_with("::") { "./" } else { "" };
        let place = one_line(format_args!("{folder}{file}:{line}:{column}: {object}: {path}"));
        let advice = one_line(format_args!("{fault}; {fix}"));
        format!("{place}: {style}{effect}{style:#}: {advice} [{code}]\n")
    };
    findings.iter().map(line).collect()
}

pub fn json(findings: &[Finding]) -> Value {
    let row = |Finding {
                   file,
                   position,
                   object,
                   diagnostic,
               }: &Finding| {
        json!({
            "file": file,
            "line": position.line,
            "column": position.column,
            "object": object,
            "path": diagnostic.path.to_string(),
            "effect": effect_name(diagnostic.severity).replace(' ', "-"),
            "code": diagnostic.code.name(),
            "reason": diagnostic.fault,
            "fix": diagnostic.fix,
        })
    };
    findings.iter().map(row).collect()
}

/// A line break in a user's text would start a command of its own, so each is escaped.
pub fn github(findings: &[Finding], loaded: &Loaded) -> String {
    let escape = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let command = |Annotation {
                       file,
                       position: Position { line, column },
                       level,
                       code,
                       message,
                   }| {
        let file = escape(&file).replace(':', "%3A").replace(',', "%2C");
        format!(
            "::{level} file={file},line={line},col={column},title={}::{}\n",
            code.name(),
            escape(&message)
        )
    };
    let notices = passed_over::lines(&loaded.passed_over)
        .into_iter()
        .map(|line| format!("::notice::{}\n", escape(&line)));
    annotations(findings, loaded).map(command).chain(notices).collect()
}

#[cfg(test)]
mod tests {
    use super::repository_path;

    #[test]
    fn an_annotation_names_its_file_as_git_does() {
        for (why, file, separator, want) in [
            ("git has no leading dot", "./sites/shop.yaml", '/', "sites/shop.yaml"),
            (
                "git has forward slashes on Windows too",
                r".\sites\shop.yaml",
                '\\',
                "sites/shop.yaml",
            ),
            (
                "elsewhere a backslash is part of the name",
                r"sites/a\b.yaml",
                '/',
                r"sites/a\b.yaml",
            ),
        ] {
            assert_eq!(repository_path(file, separator), want, "{why}");
        }
    }
}
