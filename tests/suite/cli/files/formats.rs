//! Files as people really save them.

use std::fs;

use serde_json::json;

use crate::support::*;

#[test]
fn each_way_of_saving_gives_the_same_result() {
    let clean = fs::read_to_string(root().join("examples/website.yaml")).unwrap();
    let site = yaml(&clean);
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", clean.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(order)
            .collect::<Vec<_>>()
    };
    let anchored = clean
        .replace(
            "metadata:",
            "x-a: &a {targetOriginID: s3Origin}\nx-b: &b {<<: *a, pathPattern: /other}\nmetadata:",
        )
        .replace(
            "{pathPattern: /images/*, targetOriginID: s3Origin}",
            "{<<: *b, pathPattern: /images/*}",
        );
    let mut live = site.clone();
    patch(
        &mut live,
        &json!({"status": {"url": "old"}, "metadata": {"managedFields": [{"manager": "kubectl", "fieldsV1": {"f:spec": {}}}]}, "spec": {"crossplane": {"resourceRefs": []}}}),
    );
    let unrelated =
        "{apiVersion: v1, kind: ConfigMap}\n---\n{kind: Database, spec: {parameters: {size: 1}}}\n---\nplain text";
    let wanted = cli("render a", &[("a", clean.as_bytes())]).out;
    assert!(wanted.contains("kind: Distribution"), "{wanted}");
    let story = cli("explain a /images/a.png", &[("a", clean.as_bytes())]).out;
    assert!(story.contains("/images/*"), "{story}");
    for (why, content) in [
        ("CRLF", clean.replace('\n', "\r\n").into_bytes()),
        ("a BOM", format!("\u{feff}{clean}").into_bytes()),
        ("UTF-16 from PowerShell", utf16(u16::to_le_bytes)),
        ("UTF-16, big-endian", utf16(u16::to_be_bytes)),
        ("JSON with tabs", format!("{site:#}").replace("  ", "\t").into_bytes()),
        ("chained merge keys", anchored.into_bytes()),
        (
            "empty documents",
            format!("---\n# nothing\n---\n{clean}...\n---\n").into_bytes(),
        ),
        (
            "a List",
            json!({"apiVersion": "v1", "kind": "List", "items": [site]})
                .to_string()
                .into_bytes(),
        ),
        ("a live object", live.to_string().into_bytes()),
        ("unrelated kinds", format!("{unrelated}\n---\n{clean}").into_bytes()),
    ] {
        let run = cli("render a", &[("a", &content)]);
        assert_eq!(run.code, 0, "{why}: {}", run.err);
        assert!(run.out == wanted, "{why}: {}", run.err);
        assert_eq!(cli("explain a /images/a.png", &[("a", &content)]).out, story, "{why}");
    }
}

#[test]
fn an_unreadable_file_is_named_with_its_line_and_the_others_are_still_checked() {
    for (why, content, wanted) in [
        ("Latin-1", &b"a: 1\nb: caf\xe9\n"[..], "line 2: is not UTF-8"),
        ("a tab", b"a:\n\tb: hunter2\n", "line 2"),
        (
            "a template",
            b"a: hunter2\nb: {{ .Values.b }}\n",
            "line 2: has a map or a list as a key",
        ),
        (
            "a no-break space",
            b"a:\xc2\xa0hunter2\nb: 1\n",
            "line 1 has a no-break space",
        ),
        ("an alias of itself", b"a: hunter2\nb: &b [*b]\n", "line 2"),
        ("an unknown anchor", b"a: hunter2\nb: *gone\n", "line 2"),
    ] {
        let run = cli(
            "check .",
            &[
                ("a.yaml", content),
                ("b.yaml", b"{kind: Website, spec: {parameters: {}}}"),
                (".hidden/c.yaml", b"["),
                ("notes.txt", b"["),
            ],
        );
        assert_eq!(run.code, 2, "{why}: {}", run.err);
        assert!(run.err.contains("a.yaml: "), "{why}: {}", run.err);
        assert!(run.err.contains(wanted), "{why}: {}", run.err);
        assert!(!run.err.contains("hunter2"), "{why}: {}", run.err);
        assert!(run.out.contains("b.yaml"), "{why}: {}", run.err);
        assert_eq!(run.err.matches("error").count(), 1, "{why}: {}", run.err);
    }
}
