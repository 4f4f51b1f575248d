//! Running the commands, and reading what they print.

use std::fs;
use std::process::Stdio;

use serde_json::Value;

use super::files::root;
use super::json::items;
use super::reference;

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// Runs the binary in a folder that holds `files`.
pub fn cli(arguments: &str, files: &[(&str, &[u8])]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    let output = reference::compare_command(|mut binary| {
        let stdin = fs::File::open(folder.path().join("stdin")).map_or(Stdio::null(), Stdio::from);
        let arguments = arguments
            .split_whitespace()
            .map(|argument| argument.replace("$ROOT", root().to_str().unwrap()));
        binary
            .args(arguments)
            .current_dir(folder.path())
            .stdin(stdin)
            .output()
            .unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run {
        code: output.status.code().expect("it was not killed"),
        out,
        err,
    }
}

/// Runs a command on the files `a.yaml`, `b.yaml` and so on.
pub fn cli_on(arguments: &str, contents: &[&dyn ToString]) -> Run {
    let contents: Vec<_> = contents.iter().map(|content| content.to_string()).collect();
    let files: Vec<_> = ["a.yaml", "b.yaml", "c.yaml"]
        .into_iter()
        .zip(contents.iter().map(String::as_bytes))
        .collect();
    cli(arguments, &files)
}

#[track_caller]
pub fn assert_says(run: &Run, code: i32, wanted: &str) {
    let said = [&*run.out, &run.err].concat();
    assert!(said.contains(wanted), "wanted {wanted:?} in:\n{said}");
    assert_eq!(run.code, code, "{said}");
}

/// The exit code of `check`, and its findings.
pub fn check_as_json(documents: &Value) -> (i32, Vec<Value>) {
    let run = cli("check - --format json", &[("stdin", documents.to_string().as_bytes())]);
    let report: Value = serde_json::from_str(&run.out).unwrap_or_else(|_| panic!("{}", run.err));
    (run.code, items(&report["findings"]).to_vec())
}

pub fn explain(document: &Value, arguments: &str) -> Run {
    cli(
        &format!("explain - {arguments}"),
        &[("stdin", document.to_string().as_bytes())],
    )
}

/// What `explain` says of each request.
pub fn journeys(document: &Value, arguments: &str) -> Vec<Value> {
    let run = explain(document, &format!("{arguments} --format json"));
    assert_eq!(run.code, 0, "{}", run.err);
    serde_json::from_str(&run.out).unwrap()
}
