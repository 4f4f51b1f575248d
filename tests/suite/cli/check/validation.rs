//! `check` fails what the API server or CloudFront would refuse, and passes what a patch completes.

use serde_json::{Value, json};

use crate::support::manifests::{upjet_distribution, website_text};
use crate::support::*;

const INPUT: &str = "apiVersion: cloudfront.fn.crossplane.io/v1alpha1\nkind: Input\n";

fn check(document: &dyn ToString) -> Run {
    cli_on("check a.yaml", &[document])
}

fn composition(input: Value) -> Value {
    let step = json!({"step": "resources", "functionRef": {"name": "other"}, "input": input});
    json!({"apiVersion": "apiextensions.crossplane.io/v1", "kind": "Composition", "metadata": {"name": "cdn"}, "spec": {"pipeline": [step]}})
}

fn awaiting_a_certificate() -> Value {
    upjet_distribution(
        "{aliases: [a.example.com], viewerCertificate: {cloudfrontDefaultCertificate: null, sslSupportMethod: sni-only, minimumProtocolVersion: TLSv1.2_2021}}",
    )
}

fn certificate_patch() -> Value {
    json!({"fromFieldPath": "spec.arn", "toFieldPath": "spec.forProvider.viewerCertificate.acmCertificateArn"})
}

#[test]
fn a_patch_set_counts_as_patches() {
    let patched = composition(json!({
        "patchSets": [{"name": "certificate", "patches": [certificate_patch()]}],
        "resources": [{"base": awaiting_a_certificate(), "patches": [{"type": "PatchSet", "patchSetName": "certificate"}]}],
    }));
    assert_eq!(documents(&cli_on("check --fix a.yaml", &[&patched]).out), [patched]);
}

#[test]
fn what_a_patched_certificate_needs_is_no_finding() {
    let patched =
        composition(json!({"resources": [{"base": awaiting_a_certificate(), "patches": [certificate_patch()]}]}));
    assert_says(&check(&patched), 0, "1 checked, 0 found");
    assert_says(&check(&patched), 0, "patched fields are known only once rendered");
}

#[test]
fn a_distribution_in_a_template_is_said_to_be_unread() {
    let template = composition(
        json!({"inline": {"template": format!("{{{{ if .x }}}}{}{{{{ end }}}}", upjet_distribution("{}"))}}),
    );
    assert_says(
        &check(&template),
        0,
        "input: warning: holds a Distribution that cannot be read",
    );
    assert_says(&check(&template), 0, "pipe `crossplane render` into `check -`");
}

#[test]
fn what_the_crd_or_cloudfront_refuses_is_a_finding() {
    assert_says(&check(&upjet_distribution("{}")), 0, "1 checked, 0 found");
    for (change, wanted) in [
        ("{restrictions: null}", "restrictions: refused: the CRD requires"),
        (
            "{viewerCertificate: null}",
            "viewerCertificate: refused: the CRD requires",
        ),
        (
            "{defaultCacheBehavior: null}",
            "defaultCacheBehavior: refused: the CRD requires",
        ),
        ("{origin: null}", "origin: refused: the CRD requires"),
        ("{enabled: null}", "enabled: refused: the CRD requires"),
        (
            "{restrictions: [{geoRestriction: {restrictionType: none}}]}",
            "restrictions: refused: has another type",
        ),
        (
            "{defaultCacheBehavior: {trustedSigners: [111122223333]}}",
            "trustedSigners: refused: has another type",
        ),
        (
            "{priceClass: PriceClass_50}",
            "priceClass: refused: \"PriceClass_50\" is not allowed",
        ),
        (
            "{defaultCacheBehavior: {viewerProtocolPolicy: https}}",
            "viewerProtocolPolicy: refused",
        ),
        (
            "{defaultCacheBehavior: {cachePolicyId: CachingOptimized}}",
            "takes no name; write 658327ea-",
        ),
        (
            "{viewerCertificate: {cloudfrontDefaultCertificate: null, acmCertificateArn: $CERTIFICATE}}",
            "sslSupportMethod: refused: CloudFront requires it",
        ),
    ] {
        assert_says(&check(&upjet_distribution(change)), 1, wanted);
    }
    let older = upjet_distribution("{}").to_string().replace("v1beta2", "v1beta1");
    assert_says(&check(&older), 1, "correct it to a list of one");
    assert_says(&check(&cli_on("check --fix a.yaml", &[&older]).out), 0, "0 found");
    let mut misplaced = upjet_distribution("{}");
    misplaced["spec"]["webAclId"] = WEB_ACL.into();
    assert_says(&check(&misplaced), 1, "move it into spec.forProvider");
}

#[test]
fn a_website_is_held_to_its_xrd() {
    let sound = website_text("{bucket: {}}");
    for (document, wanted) in [
        (
            website_text("{bucket: {}, webAclId: $WEB_ACL}"),
            "webAclId: refused: the schema has no such field",
        ),
        (
            format!("{sound}  webACLID: {WEB_ACL}"),
            "move it to spec.parameters.webACLID",
        ),
        (
            sound.replace("Website", "WebSite"),
            "there is no kind \"WebSite\"; write \"Website\"",
        ),
        (sound.replace("v1alpha1", "v1"), "apiVersion: refused"),
        (sound.replace("shop", &"a".repeat(64)), "metadata.name: refused"),
        (
            website_text("{bucket: {}, ipv6: 'true'}"),
            "ipv6: refused: has another type",
        ),
        (
            website_text("{bucket: {}, tags: {build: 7}}"),
            "tags.build: refused: has another type",
        ),
        (
            website_text("{bucket: {}, priceClass: priceclass_100}"),
            "write PriceClass_100",
        ),
        (website_text("{bucket: [{}]}"), "bucket: refused: has another type"),
    ] {
        assert_says(&check(&document), 1, wanted);
    }
    let own_xrd =
        website_text("{bucket: {}, webAclId: $WEB_ACL}").replace("cloudfront.fn.crossplane.io", "example.com");
    assert_says(&check(&own_xrd), 0, "0 found");
}

#[test]
fn an_input_that_fails_its_sites_is_a_finding() {
    for (fields, wanted) in [
        ("zones: {example.com: not-an-id}", "input.zones.example.com: refused"),
        ("forbidden: [bucket.craete]", "input.forbidden[0]: refused"),
        ("region: mars", "input.region: refused"),
        ("enforced: {webACLID: base}", "input.enforced.webACLID: refused"),
        (
            "defaults: {bucket: {shieldRegion: mars}}",
            "input.defaults.bucket.shieldRegion: refused",
        ),
        (
            "provider: aws.crossplane.io\ndefaults: {routing: SinglePageApp}",
            "input.defaults.routing: refused",
        ),
    ] {
        assert_says(&check(&format!("{INPUT}{fields}")), 1, wanted);
    }
    let config = "{kind: EnvironmentConfig, data: {cloudfront: {region: mars}}}";
    assert_says(&check(&config), 1, "data.cloudfront.region: refused");
    let for_some_sites =
        "defaults: {routing: SinglePageApp, cacheBehaviors: [{pathPattern: /a, targetOriginID: s3Origin}]}";
    assert_says(&check(&format!("{INPUT}{for_some_sites}")), 0, "0 found");
}

#[test]
fn a_hint_is_near_or_says_what_to_do() {
    let region = check(&upjet_distribution("{region: us-east-1}"));
    assert_says(
        &region,
        1,
        "region: refused: the API server prunes this unknown field, or refuses the apply; remove it",
    );
    let plain_list = check(
        &"{apiVersion: cloudfront.aws.crossplane.io/v1alpha1, kind: Distribution, spec: {forProvider: {region: us-east-1,
          distributionConfig: {defaultCacheBehavior: {}, origins: [{id: a, domainName: a.example.com}]}}}}",
    );
    assert_says(
        &plain_list,
        1,
        "origins: refused: is a plain list; correct it to {items: […]}",
    );
    assert!(!plain_list.out.contains("nearest"), "{}", plain_list.out);
    let in_iam = "{aliases: [a.example.com], viewerCertificate: {cloudfrontDefaultCertificate: null, iamCertificateId: A1, sslSupportMethod: sni-only}}";
    assert_says(&check(&upjet_distribution(in_iam)), 0, "0 found");
    assert_says(
        &check(&website_text("{bucket: {}, geoRestriction: {block: [SE]}}")),
        1,
        "remove it, or use \"allow\" or \"deny\"",
    );
}

#[test]
fn a_website_is_judged_as_it_settles() {
    let kept = website_text("{bucket: {}, domain: a.example.com, managementPolicies: [Observe, Create, Update]}");
    let checked = cli_on(
        "check a.yaml --input b.yaml",
        &[&kept, &format!("{INPUT}dns: {{externalDNS: true}}")],
    );
    assert_says(&checked, 0, "managementPolicies: warning: does not bind external-dns");
}

#[test]
fn what_stands_around_a_configuration_is_checked_too() {
    for (change, wanted) in [
        (
            "{spec: {providerConfigRef: {name: a}}}",
            "providerConfigRef.kind: refused",
        ),
        (
            "{spec: {providerConfigRef: {kind: ProviderConfig, nmae: a}}}",
            "the nearest known one is \"name\"",
        ),
        ("{spec: {managementPolicies: [observe]}}", "\"observe\" is not allowed"),
        ("{managementPolicies: [Observe]}", "cdn: managementPolicies: refused"),
        (
            "{apiVersion: cloudfront.aws.m.upbound.io/v1beta2}",
            "is not known to be served",
        ),
    ] {
        let mut namespaced = upjet_distribution("{}");
        namespaced["apiVersion"] = "cloudfront.aws.m.upbound.io/v1beta1".into();
        patch(&mut namespaced, &yaml(change));
        assert_says(&cli_on("check a.yaml --strict", &[&namespaced]), 1, wanted);
    }
}

#[test]
fn a_patch_can_answer_a_finding_elsewhere() {
    let mut empty = upjet_distribution("{}");
    empty["spec"]["forProvider"] = json!({});
    let nameless = upjet_distribution("{origin: [{domainName: files.s3.amazonaws.com}]}");
    for (base, path) in [
        (nameless, "spec.forProvider.origin[0].originId"),
        (empty, "spec.managementPolicies"),
    ] {
        let patched = composition(json!({"resources": [{"base": base, "patches": [{"toFieldPath": path}]}]}));
        assert_says(&check(&patched), 0, "0 found");
    }
}
