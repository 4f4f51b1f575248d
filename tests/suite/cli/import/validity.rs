//! What `import` prints passes `check`.

use serde_json::{Value, json};

use crate::support::manifests::upjet_distribution;
use crate::support::*;

/// As `get-distribution` answers, with a merge patch to the configuration.
fn response(change: &str) -> Value {
    let mut config = yaml(
        "Origins: {Items: [{Id: files, DomainName: files.s3.eu-west-1.amazonaws.com, OriginAccessControlId: E1CONTROL}]}
DefaultCacheBehavior: {TargetOriginId: files, ViewerProtocolPolicy: https-only, CachePolicyId: 658327ea-f89d-4fab-a63d-7e88639e58f6}",
    );
    patch(&mut config, &parameters(change));
    json!({"Distribution": {"Id": "E1LIVE", "DistributionConfig": config}})
}

#[track_caller]
fn import_and_check(change: &str) -> (Run, Value) {
    let imported = cli_on("import a.yaml", &[&response(change)]);
    assert_says(&cli_on("check a.yaml", &[&imported.out]), 0, "1 checked");
    let website = documents(&imported.out).remove(0);
    (imported, website)
}

#[test]
fn a_website_without_a_namespace_is_not_judged_for_provider_aws() {
    assert_eq!(import_and_check("{}").0.code, 0);
    let named = cli_on(
        "check a.yaml --provider aws.crossplane.io",
        &[&import_and_check("{}").1],
    );
    assert_says(&named, 1, "originAccessControlID");
    assert_says(
        &cli_on("render a.yaml", &[&import_and_check("{}").1]),
        1,
        "add one, or give --provider",
    );
}

#[test]
fn a_root_object_loses_its_slash() {
    let (imported, website) = import_and_check("{DefaultRootObject: /app/index.html}");
    assert_eq!(website["spec"]["parameters"]["defaultRootObject"], "app/index.html");
    assert_says(
        &imported,
        1,
        r#"defaultRootObject: "/app/index.html" -> "app/index.html""#,
    );
}

#[test]
fn long_names_are_cut_and_stay_apart() {
    let [first, second] = ["eu", "us"].map(|region| {
        let alias = format!("{}.preview.{region}.example.com", "a".repeat(60));
        let change =
            format!("{{Aliases: {{Items: [{alias}]}}, ViewerCertificate: {{ACMCertificateArn: $CERTIFICATE}}}}");
        text(&import_and_check(&change).1["metadata"]["name"]).to_owned()
    });
    assert_eq!(first.len(), 63);
    assert_ne!(first, second);
}

#[test]
fn what_a_website_may_not_state_is_left_out_and_named() {
    for (change, wanted) in [
        ("{PriceClass: PriceClass_Moon}", "the Website leaves out priceClass"),
        (
            "{CustomErrorResponses: {Items: [{ErrorCode: 404, ResponseCode: '200'}]}}",
            "leaves out customErrorResponses[0]",
        ),
        (
            "{Origins: {Items: [{Id: files, DomainName: 'no host', CustomOriginConfig: {}}]}}",
            "leaves out origins[0]",
        ),
        ("{Enabled: 'maybe'}", "Enabled: is not true or false"),
    ] {
        let (imported, website) = import_and_check(change);
        assert_says(&imported, 1, wanted);
        assert_eq!(
            website["spec"]["parameters"]["managementPolicies"],
            json!(["Observe"]),
            "{change}"
        );
    }
}

#[test]
fn nothing_is_printed_where_no_valid_website_is_left() {
    let imported = cli_on(
        "import a.yaml",
        &[&upjet_distribution(
            "{origin: [{originId: files, domainName: 'no host'}]}",
        )],
    );
    assert_eq!(imported.code, 1);
    assert_eq!(imported.out, "");
}
