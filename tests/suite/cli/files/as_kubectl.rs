//! YAML means what it does to kubectl. With `KUBECTL` naming that binary, the tables are held to it as well.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::*;

/// `$A` and `$B` each stand for the first three lines of a document.
fn file(source: &str) -> String {
    let head = |name| format!("apiVersion: example.com/v1\nkind: Thing\nmetadata: {{name: {name}}}\n");
    source.replace("$A", &head("a")).replace("$B", &head("b"))
}

/// The field `v` of each document.
fn values(documents: &[Value]) -> Value {
    documents.iter().map(|document| document["v"].clone()).collect()
}

fn read_by_us(file: &str) -> Run {
    cli("check --fix a.yaml", &[("a.yaml", file.as_bytes())])
}

/// `None` is a refusal.
fn assert_kubectl_reads(file: &str, want: Option<&Value>, why: &str) {
    let Some(kubectl) = std::env::var_os("KUBECTL") else {
        return;
    };
    let saved = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&saved, file).unwrap();
    let offline = [
        "--kubeconfig=/dev/null",
        "label",
        "--local",
        "unused-",
        "--output=json",
        "--filename",
    ];
    let output = Command::new(kubectl).args(offline).arg(saved.path()).output().unwrap();
    let printed: Vec<Value> = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .flatten()
        .collect();
    assert_eq!(
        output.status.success().then(|| values(&printed)).as_ref(),
        want,
        "kubectl: {why}"
    );
}

#[test]
fn what_kubectl_reads_is_read_alike() {
    let mut wrong = Vec::new();
    for (why, source, want) in [
        (
            "a merge replaces an earlier key",
            "$Av: {a: 1, <<: {a: 2}}",
            json!([{"a": 2}]),
        ),
        (
            "a later key replaces a merged one",
            "$Av: {<<: {a: 2}, a: 1}",
            json!([{"a": 1}]),
        ),
        (
            "of two merges the last wins",
            "$Av: {<<: {a: 1}, <<: {a: 2}}",
            json!([{"a": 2}]),
        ),
        (
            "within one merge the first wins",
            "$Av: {a: 0, <<: [{a: 1}, {a: 2}]}",
            json!([{"a": 1}]),
        ),
        ("a document after ... is dropped", "$Av: 1\n...\n$Bv: 2", json!([1])),
        ("and is not even parsed", "$Av: 1\n...\n[", json!([1])),
        ("until the next separator", "$Av: 1\n...\n---\n$Bv: 2", json!([1, 2])),
        (
            "a comment may touch a separator",
            "$Av: 1\n---#c\n$Bv: 2",
            json!([1, 2]),
        ),
        (
            "a second file's byte order mark",
            "$Av: 1\n---\n\u{feff}$Bv: 2",
            json!([1, 2]),
        ),
        (
            "tabs may indent within brackets",
            "$Av:\n  w: [\n\ta,\n\tb\n  ]",
            json!([{"w": ["a", "b"]}]),
        ),
        (
            "and stay in a block of text",
            "$Av:\n- [\n\ta]\n- |\n  b\n  \tc\n",
            json!([[["a"], "b\n\tc\n"]]),
        ),
        ("a tab may follow a colon", "$Av:\ta", json!(["a"])),
        (
            "a question mark outside brackets",
            "$Av: /search?q=1",
            json!(["/search?q=1"]),
        ),
        ("or in quotes", "$Av: ['/search?q=1']", json!([["/search?q=1"]])),
        (
            "an escaped backslash before a slash",
            r#"$Av: "a\\/b""#,
            json!(["a\\/b"]),
        ),
        ("a capital changes nothing", "Team: web\n$Av: NO", json!([false])),
        ("a number as a key", "$Av: {1.0: a}", json!([{"1": "a"}])),
        ("bytes", "$Av: !!binary aGk=", json!(["hi"])),
        (
            "JSON keeps its own escapes",
            r#"{"apiVersion": "a/v1", "kind": "T", "v": "\/\ud83d\ude00"}"#,
            json!(["/😀"]),
        ),
    ] {
        let file = file(source);
        assert_kubectl_reads(&file, Some(&want), why);
        let run = read_by_us(&file);
        if run.code != 0 || values(&documents(&run.out)) != want {
            wrong.push(format!("{why}: {}{}", run.out, run.err));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn what_kubectl_refuses_is_refused_with_the_line_the_reason_and_the_way_out() {
    let mut wrong = Vec::new();
    for (source, line, reason, way_out) in [
        ("$Av: *.zip", 4, "alias", "\"*.zip\" in quotes"),
        (
            "$Av: [*]",
            4,
            "is not YAML: while scanning an anchor or alias",
            "in quotes",
        ),
        (
            "$Av: a: b",
            4,
            "is not YAML: mapping values are not allowed",
            "in quotes",
        ),
        ("$Av: \"\\d\"", 4, "unknown escape", "double the backslash"),
        ("$Av: [a", 4, "unclosed bracket", "its partner"),
        ("$A---\n$Bv: 'a", 8, "quote", "close the quotes"),
        ("```yaml\n$A```", 1, "unexpected character", "code fence"),
        ("$Av: {to: /search?q=1}", 4, "a value with ?", "in quotes"),
        ("$Av: [::1]", 4, "a leading :", "in quotes"),
        ("$Av: {a\n  b: c}", 4, "a key over two lines", "comma"),
        ("$Av:\n\ta: 1", 5, "tab", "spaces"),
        ("$Av:\n-\ta", 5, "tab", "spaces"),
        ("$Av: 1\n\t\nw: 2", 5, "tab", "spaces"),
        ("$Av: '1'\n\t# c\nw: 2", 5, "tab", "spaces"),
        ("$Av: [\n\ta\n\t]", 6, "tab", "spaces"),
        ("$Av: |\n  \ta", 5, "tab", "spaces"),
        ("$Av: |\n  a\n\t\n  b", 6, "tab", "spaces"),
        ("$Av: &a.b 1", 4, "punctuation in an anchor", "letters"),
        ("$Av: \"\\/\"", 4, "only JSON", "the character itself"),
        ("$Av: \"\\ud83d\\ude00\"", 4, "only JSON", "the character itself"),
        ("$Av: a\u{2028}b", 4, "Unicode line break", "remove it"),
        ("$Av: .inf", 4, "JSON cannot hold", "in quotes"),
        ("$Av: !!int a", 4, "does not fit", "remove the tag"),
        ("$Av: {~: a}", 4, "null key", "name it"),
        ("$Av: {<<: [[{a: 1}]]}", 4, "not a map", "<<: *name"),
        ("$A--- !!map\n$B", 4, "text after ---", "next line"),
        ("---#c\n$A", 1, "text after ---", "next line"),
        ("%YAML 1.1\n---\n$A", 1, "directive", "remove that line"),
        ("$A---\n...\n", 5, "no document before it", "remove that line"),
    ] {
        let file = file(source);
        assert_kubectl_reads(&file, None, source);
        let run = read_by_us(&file);
        let says = [&format!("a.yaml: line {line}: "), reason, way_out]
            .iter()
            .all(|part| run.err.contains(part));
        if run.code != 2 || !says {
            wrong.push(format!("{source:?}: {}", run.err));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_merge_that_takes_a_password_away_is_a_warning() {
    let story = cli(
        "explain $ROOT/tests/faults/files/merge-order.yaml /admin/a --format json",
        &[],
    );
    let journeys: Value = serde_json::from_str(&story.out).unwrap();
    assert!(
        !items(&journeys[0]["guards"]).contains(&json!("password")),
        "{}",
        story.out
    );
    let run = cli("check $ROOT/tests/faults/files/merge-order.yaml", &[]);
    let wanted = "merge-order.yaml:12:7: Website web/s: spec.parameters.cacheBehaviors[1].basicAuth: warning: is replaced by the <<";
    assert!(run.out.contains(wanted), "{}", run.out);
    assert_eq!(run.out.matches("[repeated-key]").count(), 1, "{}", run.out);
}

#[test]
fn changing_a_merged_key_afterwards_is_no_warning() {
    let site = "{kind: Website, spec: {parameters: {bucket: {}, tags: {<<: {a: 010, b: x}, a: z, <<: {b: x}}}}}";
    let run = cli(
        &format!("check a.yaml --strict --provider {UPJET}"),
        &[("a.yaml", site.as_bytes())],
    );
    assert_eq!(run.code, 0);
    assert_eq!(run.out, "");
}

#[test]
fn text_that_kubectl_drops_is_named() {
    let run = read_by_us(&file("$A...\n# a comment\n$B"));
    assert!(
        run.err
            .contains("passed over the text at line 6 in a.yaml: kubectl drops"),
        "{}",
        run.err
    );
}

#[test]
fn a_capital_on_the_first_key_does_not_make_norway_a_country() {
    let environment = "$ROOT/tests/faults/files/capital-key.environment.yaml";
    let run = cli(
        &format!("render $ROOT/examples/website.yaml --environment {environment}"),
        &[],
    );
    assert!(
        run.err
            .contains("geoRestriction.deny[0]: is not text; put it in quotes"),
        "{}",
        run.err
    );
}

#[test]
fn an_answer_of_the_aws_cli_keeps_norway_whatever_its_first_key() {
    let answer = "comment: saved on Monday
Origins: {Items: [{Id: files, DomainName: files.s3.us-east-1.amazonaws.com}]}
Restrictions: {GeoRestriction: {RestrictionType: blacklist, Items: [DK, NO]}}";
    let imported = documents(&cli("import a.yaml", &[("a.yaml", answer.as_bytes())]).out).remove(0);
    assert_eq!(
        imported["spec"]["parameters"]["geoRestriction"],
        json!({"deny": ["DK", "NO"]})
    );
}
