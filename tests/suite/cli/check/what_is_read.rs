//! `check` does not pass what it has not read.

use std::process::{Command, Stdio};

use serde_json::json;

use crate::support::*;

#[test]
fn an_empty_pipe_fails() {
    for (why, content) in [("nothing", ""), ("only a separator and a comment", "---\n# none\n")] {
        let run = cli("check -", &[("stdin", content.as_bytes())]);
        assert_eq!(run.code, 2, "{why}");
        assert!(
            run.err.contains("standard input: holds no document"),
            "{why}: {}",
            run.err
        );
    }
    let mut shell = Command::new("bash");
    shell
        .args(["-c", "\"$0\" check <(false)"])
        .arg(server::binary().get_program())
        .stderr(Stdio::null());
    assert_eq!(shell.status().unwrap().code(), Some(2), "a pipe that has a name");
}

#[test]
fn an_empty_file_is_named_and_passes() {
    let run = cli("check a.yaml", &[("a.yaml", b"# no sites yet\n")]);
    assert_eq!(run.code, 0);
    assert!(run.err.contains("passed over a.yaml: holds no document"), "{}", run.err);
}

#[test]
fn a_site_of_another_xrd_that_only_redirects_is_checked() {
    let run = cli("check $ROOT/tests/faults/files/own-xrd-redirects.yaml", &[]);
    assert!(run.err.contains("1 checked"), "{}", run.err);
    assert!(
        run.out.contains("spec.parameters.redirects[0]"),
        "it redirects to itself: {}",
        run.out
    );
}

#[test]
fn a_site_that_leaves_its_origin_to_the_platform_is_known_by_its_composition() {
    let mut input = input(UPJET);
    input["defaults"] = json!({"bucket": {}});
    let composite_type = json!({"apiVersion": "platform.example.com/v1", "kind": "Site"});
    let composition =
        json!({"kind": "Composition", "spec": {"compositeTypeRef": composite_type, "pipeline": [{"input": input}]}});
    let documents = "{apiVersion: platform.example.com/v1, kind: Site, spec: {parameters: {priceClass: cheap}}}
---
{apiVersion: platform.example.com/v1, kind: Database, spec: {parameters: {size: 1}}}";
    let files = [
        ("a.yaml", documents.as_bytes()),
        ("composition.json", &composition.to_string().into_bytes()),
    ];
    let run = cli("check a.yaml --input composition.json", &files);
    assert!(run.out.contains("spec.parameters.priceClass: refused"), "{}", run.out);
    assert!(run.err.contains("passed over Database"), "{}", run.err);
}
