//! `import`, and adopting what it prints.

use std::fs;

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::model::{World, cloudfront};
use crate::support::author::Author;
use crate::support::by_hand::by_hand;
use crate::support::client::Request;
use crate::support::corpus::{config_in, corpus, readbacks};
use crate::support::edits::spell;
use crate::support::effort::property_cases;
use crate::support::*;

fn import(document: &Value, flags: &str) -> (Run, Value) {
    let run = cli(
        &format!("import - {flags}"),
        &[("stdin", document.to_string().as_bytes())],
    );
    let website = documents(&run.out).pop().unwrap_or_default();
    (run, website["spec"]["parameters"].clone())
}

fn each_recording_is_imported_and_taken_over_with_no_update(provider: &str) {
    let recordings = readbacks();
    assert_eq!(recordings.len(), 6);
    for (name, response) in recordings {
        let (run, mut parameters) = import(&response, "--id EEXAMPLE00002");
        assert_eq!(run.code, 0, "{name}");
        assert_eq!(run.err, "", "{name}");
        assert_eq!(&parameters["managementPolicies"], &json!(["Observe"]), "{name}");
        // Today's API adds its newer members to an old distribution, and keeps its old TLS settings.
        let recorded = config_in(&response);
        let mut live = cloudfront::read_back(&config_in(&response));
        live["viewerCertificate"] = recorded["viewerCertificate"].clone();
        parameters["managementPolicies"] = json!(["*"]);
        let mut world = World::new(website(provider, parameters), input(provider));
        world.aws.seed("EEXAMPLE00002", live);
        world.settle();
        assert_eq!(world.idle(5).writes, 0, "{name}");
        assert_eq!(world.aws.updates, 0, "{name}");
        match world.last.fatal() {
            Some(refusal) => assert!(
                provider == PROVIDER_AWS && name.contains("oac") && refusal.contains("originAccessControlID"),
                "{name}: {refusal}"
            ),
            None => assert_eq!(
                world.condition("Deployed").reason,
                if recorded["enabled"] == true {
                    "Deployed"
                } else {
                    "Disabled"
                },
                "{name}: {:?}",
                world.last.conditions
            ),
        }
    }
}

crate::on_each_provider!(
    #[ignore = "needs CLOUDFRONT_TEST_DATA"]
    each_recording_is_imported_and_taken_over_with_no_update
);

#[test]
#[ignore = "needs CLOUDFRONT_TEST_DATA"]
fn each_public_manifest_imports() {
    let files = files_in(&corpus("manifests"), "yaml");
    assert_eq!(files.len(), 5);
    for file in files {
        let run = cli("import a.yaml", &[("a.yaml", &fs::read(&file).unwrap())]);
        assert_eq!(run.code, 0, "{file:?}: {}", run.err);
        assert!(
            run.err.contains("describes a new distribution"),
            "{file:?}: {}",
            run.err
        );
    }
}

#[test]
fn defaults_and_system_tags_are_left_out() {
    let mut live = by_hand(UPJET, &["{cacheBehaviors: [$A], tags: {Team: web}}"]);
    patch(
        &mut live,
        &yaml(
            "{metadata: {annotations: {crossplane.io/external-name: E1LIVE}}, spec: {forProvider: {tags: {crossplane-name: a, 'aws:b': c}}}}",
        ),
    );
    let wanted = "{domain: a.example.com, certificateARN: $CERTIFICATE, tags: {Team: web}, distributionID: E1LIVE, managementPolicies: [Observe],
        origins: [{id: albOrigin, domainName: lb.example.com}, {id: s3Origin, bucket: {name: files, originAccessIdentityID: E1SHARED}}],
        defaultCacheBehavior: {originRequestPolicy: AllViewer}, cacheBehaviors: [$A]}";
    assert_eq!(import(&live, "").1, parameters(&spell(wanted)));
    assert_eq!(import(&live, "--id E1OTHER").0.code, 2);
}

#[test]
fn a_difference_is_never_silent() {
    for (change, wanted) in [
        (
            "{connectionFunctionAssociation: {id: f}}",
            "connectionFunctionAssociation: no Website can state it",
        ),
        (
            "{httpVersion: http2, viewerMtlsConfig: {mode: required, trustStoreConfig: {trustStoreId: ts_1, ignoreCertificateExpiry: true}}}",
            "viewerMTLS.ignoreCertificateExpiry: true -> unset",
        ),
        (
            "{viewerCertificate: {sslSupportMethod: vip}}",
            "viewerCertificate.sslSupportMethod",
        ),
        (
            "{comment: 'two  spaces'}",
            "description: \"two  spaces\" -> \"two spaces\"",
        ),
        (
            "{priceClass: PriceClass_Moon}",
            "priceClass: \"PriceClass_Moon\" is not allowed",
        ),
    ] {
        let mut manifest = by_hand(UPJET, &[]);
        patch(&mut manifest["spec"]["forProvider"], &yaml(change));
        let (run, parameters) = import(&manifest, "");
        assert_eq!(run.code, 1, "{change}: {}", run.err);
        assert!(run.err.contains(wanted), "{change}: {}", run.err);
        assert!(parameters.is_object(), "{change}: {}", run.err);
    }
}

proptest! {
    #![proptest_config(property_cases(4, 128))]

    #[test]
    fn importing_an_expanded_website_gives_the_same_distribution(seed: u64, provider in prop::sample::select(&PROVIDERS[..])) {
        let file = json!([website(provider, Author::new(seed, provider).site()), input(provider)]).to_string();
        let rendered = documents(&cli("render a.json --input a.json --settled", &[("a.json", file.as_bytes())]).out);
        let mut expanded = rendered.into_iter().find(|document| document["kind"] == "Distribution").unwrap();
        expanded["metadata"] = json!({});
        let (run, parameters) = import(&expanded, "");
        prop_assert_eq!(run.code, 0, "{}", run.err);
        let mut again = Request::new(&website(provider, parameters), &input(provider)).run().resource("distribution");
        for distribution in [&mut again, &mut expanded] {
            patch(distribution, &json!({"spec": {"managementPolicies": null}}));
            distribution.pointer_mut("/spec/forProvider/waitForDeployment").map(Value::take);
        }
        prop_assert_eq!(&again["spec"], &expanded["spec"]);
    }
}

#[test]
fn import_says_when_it_prints_the_values_of_origin_headers() {
    for (why, host, headers, warns) in [
        (
            "of a server",
            "app.example.com",
            json!([{"HeaderName": "X-Verify", "HeaderValue": "hunter2"}]),
            true,
        ),
        (
            "of a bucket",
            "files.s3.amazonaws.com",
            json!([{"HeaderName": "Referer", "HeaderValue": "hunter2"}]),
            true,
        ),
        ("there are none", "app.example.com", json!([]), false),
    ] {
        let mut origin = json!({"Id": "one", "DomainName": host, "CustomHeaders": {"Items": headers}});
        if !host.contains(".s3.") {
            origin["CustomOriginConfig"] = json!({"OriginProtocolPolicy": "https-only"});
        }
        let answer = json!({"DistributionConfig": {"Origins": {"Items": [origin]}, "DefaultCacheBehavior": {"TargetOriginId": "one"}}});
        let run = cli("import -", &[("stdin", answer.to_string().as_bytes())]);
        assert_eq!(run.out.contains("hunter2"), warns, "{why}: {}", run.out);
        assert_eq!(
            run.err.contains("holds the values of origin headers"),
            warns,
            "{why}: {}",
            run.err
        );
    }
}
