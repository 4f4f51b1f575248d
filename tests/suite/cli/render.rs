//! `render`, and the snapshots of what each example becomes. A changed snapshot redeploys users' sites.

use serde_json::{Value, json};

use crate::support::*;

fn render(example: &Example, flags: &str) -> Run {
    let [site, input] = [&example.site, &example.input].map(Value::to_string);
    cli(
        &format!("render site.json --input input.json {flags}"),
        &[("site.json", site.as_bytes()), ("input.json", input.as_bytes())],
    )
}

fn examples_settle_into_their_snapshots(provider: &str) {
    for example in examples(provider) {
        let run = render(&example, "--settled");
        insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true, snapshot_path => format!("snapshots/{provider}")}, {
            insta::assert_snapshot!(example.name, format!("exit {}\n{}{}", run.code, run.err, run.out));
        });
    }
}

crate::on_each_provider!(examples_settle_into_their_snapshots);

#[test]
fn every_example_is_free_of_warnings() {
    for example in [UPJET, UPJET_CLUSTER, ACK].into_iter().flat_map(accepted_examples) {
        let response = client::Request::new(&example.site, &example.input).run();

        assert_eq!(response.condition("Valid").message, "", "{}", example.name);
    }
    assert_eq!(
        cli("check $ROOT/examples/website.yaml", &[]).err,
        "1 checked, 0 found\n"
    );
}

#[test]
fn the_first_call_already_shows_the_distribution() {
    let run = cli("render $ROOT/examples/sites/report-short.yaml", &[]);
    assert_eq!(run.code, 0, "{}", run.err);
    assert!(run.out.contains("kind: Distribution"));
    assert!(!run.out.contains("quantity"));
    assert!(!run.out.contains("items: []"));
}

#[test]
fn text_that_yaml_would_misread_is_quoted() {
    let words = [
        "NO",
        "on",
        "y",
        "N",
        "Off",
        "1_000",
        "0x1F",
        "0o17",
        "017",
        "1e3",
        "1.10",
        "null",
        "~",
        "1:30",
        "2026-01-01",
        ".inf",
        "=",
        "<<",
        "a: b",
        "- a",
        "#a",
        " a",
    ];
    let headers: Value = words
        .iter()
        .enumerate()
        .map(|(index, word)| (format!("X-{index}"), *word))
        .collect();
    let site = website(
        UPJET,
        json!({"loadBalancer": {"endpoint": "lb.example.com", "headers": headers}}),
    );
    let run = cli("render site.json", &[("site.json", site.to_string().as_bytes())]);
    for word in words {
        assert!(
            run.out.contains(&format!("value: \"{word}\"\n")) || run.out.contains(&format!("value: '{word}'\n")),
            "{word} is bare in {}{}",
            run.out,
            run.err
        );
    }
}

#[test]
fn observed_resources_move_the_rollout_on() {
    let settled = cli("render $ROOT/examples/website.yaml", &[]);
    let mut access = documents(&settled.out)
        .into_iter()
        .find(|document| document["kind"] == "OriginAccessControl")
        .unwrap();
    patch(
        &mut access,
        &json!({"metadata": {"name": "seen"}, "status": {"atProvider": {"id": "EOBSERVED"}}}),
    );
    let run = cli(
        "render $ROOT/examples/website.yaml -o seen.json",
        &[("seen.json", access.to_string().as_bytes())],
    );
    assert!(
        run.out.contains("originAccessControlId: EOBSERVED"),
        "{}{}",
        run.out,
        run.err
    );
    assert!(run.out.contains("name: seen"), "{}{}", run.out, run.err);
}

#[test]
fn the_flag_beats_the_composition_which_beats_the_environment() {
    let environment = b"{kind: EnvironmentConfig, data: {cloudfront: {provider: aws.upbound.io, region: eu-west-1}}}";
    for (flags, wanted) in [
        ("", "s3.aws.upbound.io"),
        ("--input $ROOT/examples/composition.yaml", "s3.aws.m.upbound.io"),
        (
            "--input $ROOT/examples/composition.yaml --provider services.k8s.aws",
            "s3.services.k8s.aws",
        ),
    ] {
        let run = cli(
            &format!("render $ROOT/examples/website.yaml --environment env.yaml {flags}"),
            &[("env.yaml", environment)],
        );
        assert!(run.out.contains(wanted), "{flags}: {}{}", run.out, run.err);
        assert!(run.out.contains("eu-west-1"), "{flags}: {}{}", run.out, run.err);
    }
}

#[test]
fn exit_codes_tell_a_refusal_from_a_wrong_call() {
    for (why, arguments, content, code, message) in [
        (
            "a refused site",
            "render -",
            "{kind: Site, spec: {parameters: {}}}",
            1,
            "standard input: spec.parameters.origins",
        ),
        ("a missing file", "render gone.yaml", "", 2, "gone.yaml"),
        ("broken YAML", "render -", "a: 1\nb: [", 2, "line 2"),
        ("no site", "render -", "kind: Pod", 2, "holds no composite resource"),
        (
            "an unknown provider",
            "render - --provider aws",
            "",
            2,
            "aws.crossplane.io",
        ),
    ] {
        let run = cli(arguments, &[("stdin", content.as_bytes())]);
        assert_eq!(run.code, code, "{why}: {} {}", run.code, run.err);
        assert!(run.err.contains(message), "{why}: {} {}", run.code, run.err);
        assert!(run.out.is_empty(), "{why}: {} {}", run.code, run.err);
    }
}
