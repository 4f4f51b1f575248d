//! A site that cannot serve is warned of or refused, and one that can is accepted.

use crate::model::World;
use crate::support::call::{
    assert_refused, assert_sound, assert_warned, composite_status, respond_to_site, sent_on_upjet,
};
use crate::support::edge::{code_of_default_behavior, send};
use crate::support::faults::{Fault, rows};
use crate::support::*;

rows! {
    a_load_balancers_own_name_has_no_certificate: "serving/raw-load-balancer", assert_warned, "answers with 502";
    nor_as_another_origin: "serving/raw-load-balancer"[1], assert_warned, "`originRequestPolicy: AllViewer`";
    nor_in_a_failover: "serving/raw-load-balancer"[2], assert_warned, "502 in a failover";
    a_bucket_refuses_the_host_in_a_failover: "serving/host-rejected", assert_warned, "refuses that in a failover";
    a_bucket_refuses_the_host: "serving/host-rejected"[2], assert_warned, "originRequestPolicy: forwards Host";
    api_gateway_refuses_the_host: "serving/host-rejected"[3], assert_warned, "use AllViewerExceptHostHeader";
    a_personal_page_is_not_cached_unnoticed: "serving/forwarded-not-in-key", assert_warned, "is served to another";
    logs_need_a_bucket_with_acls: "serving/logs-to-own-bucket", assert_warned, "logging.bucket: CloudFront refuses";
    a_site_is_not_its_own_origin: "serving/selfloop", assert_refused, "CloudFront asks itself";
    code_is_parsed: "serving/js-syntax", assert_refused, "functions[0].code: is not JavaScript: line 1";
    an_arn_is_no_vpc_origin: "serving/ids", assert_refused, "loadBalancer.vpcOriginID";
    a_public_key_is_no_key_group: "serving/ids", assert_refused, "trustedKeyGroups";
    a_policy_of_another_type_is_refused: "serving/wrong-policy-id", assert_refused, "AllViewer";
    an_unknown_country_is_doubted: "serving/country", assert_warned, "\"EN\" is not known as a country";
    an_unknown_shield_is_doubted: "serving/shield-region", assert_warned, "a region with Origin Shield";
    smooth_streaming_runs_no_function: "serving/smooth-with-function", assert_refused, "smoothStreaming";
    no_certificate_has_an_underscore: "serving/underscore-name", assert_refused, "has an underscore";
    a_bucket_is_in_cloudfronts_partition: "serving/bucket-eusc", assert_refused, "another partition";
    a_long_timeout_is_a_quota: "serving/long-timeouts", assert_warned, "readTimeout: 180 s is over the default quota";
    too_many_requests_may_cause_failover: "serving/failover-429", assert_sound, "429";
    a_bucket_may_be_named_like_a_load_balancer: "serving/bucket-elb-in-name", assert_sound, ".elb.";
    eleven_headers_are_within_the_quota: "serving/headers-11", assert_sound, "the quota is 30";
    an_app_behind_the_wrong_default_is_told_how: "serving/spa-lb-default", assert_warned, "point the default behavior at the bucket";
}

#[test]
fn each_fix_that_a_warning_gives_leaves_a_sound_site() {
    for (file, fix) in [
        ("raw-load-balancer", "{loadBalancer: {endpoint: lb.example.com}}"),
        ("raw-load-balancer", "{domain: a.example.com}"),
        (
            "host-rejected",
            "{defaultCacheBehavior: {originRequestPolicy: AllViewerExceptHostHeader}}",
        ),
        (
            "forwarded-not-in-key",
            "{defaultCacheBehavior: {cachePolicy: UseOriginCacheControlHeaders}}",
        ),
        (
            "forwarded-not-in-key",
            "{defaultCacheBehavior: {cachePolicy: null, defaultTTL: 9, forwardedValues: {headers: [Host]}}}",
        ),
        ("spa-lb-default", "{defaultCacheBehavior: {targetOriginID: s3Origin}}"),
    ] {
        let fault = Fault::named(&format!("serving/{file}"));
        assert_warned(&fault.answer(), "; ");
        assert_sound(&fault.edited(fix).answer(), fix);
    }
}

#[test]
fn a_function_url_as_the_load_balancer_gets_its_own_host() {
    const ALL_VIEWER_EXCEPT_HOST: &str = "b689b0a8-53d0-40ab-baf2-68738e2966ac";
    let response = Fault::named("serving/host-rejected").answer_to(1);
    assert_eq!(
        sent_on_upjet(&response)["defaultCacheBehavior"]["originRequestPolicyId"],
        ALL_VIEWER_EXCEPT_HOST
    );
    assert_sound(&response, "it is corrected");
}

#[test]
fn a_cache_policy_can_forward_the_host_too() {
    for policy in [
        "Amplify",
        "UseOriginCacheControlHeaders",
        "UseOriginCacheControlHeaders-QueryStrings",
    ] {
        let response = respond_to_site(
            UPJET,
            &format!("{{bucket: {{}}, defaultCacheBehavior: {{cachePolicy: {policy}}}}}"),
            "{}",
        );
        assert_warned(&response, "cachePolicy: forwards Host");
    }
}

#[test]
fn an_internal_load_balancer_needs_a_vpc_origin() {
    let site = "{loadBalancer: {endpoint: internal-app-1.eu-west-1.elb.amazonaws.com}}";
    assert_warned(&respond_to_site(UPJET, site, "{}"), "set vpcOriginID");
}

#[test]
fn routing_leaves_well_known_paths_alone() {
    for site in Fault::named("serving/well-known").documents {
        let code = code_of_default_behavior(World::new(site, input(ACK)));
        for path in [
            "/.well-known/apple-app-site-association",
            "/.well-known/openid-configuration",
        ] {
            assert_eq!(send(&code, "GET", "a.example.com", path), path);
        }
    }
}

#[test]
fn a_generated_bucket_has_no_reserved_prefix() {
    let bucket = Fault::named("serving/xn--bcher-kva")
        .answer()
        .resource("bucket-s3Origin");
    assert!(text(&bucket["metadata"]["annotations"]["crossplane.io/external-name"]).starts_with("site-xn--"));
}

#[test]
fn an_apex_needs_an_alias_record() {
    let mut world = World::new(
        Fault::named("serving/apex-no-zone")
            .edited("{certificateARN: $CERTIFICATE}")
            .documents
            .remove(0),
        input(ACK),
    );
    world.settle();
    assert_eq!(composite_status(&world.last)["dnsRecords"][0]["type"], "ALIAS");
}

#[test]
fn a_long_timeout_passes_the_xrd_and_check() {
    let distribution = Fault::named("serving/long-timeouts").documents[1].to_string();
    let run = cli("check -", &[("stdin", distribution.as_bytes())]);
    assert!(run.out.contains("over the default quota"), "{}", run.out);
    assert!(!run.out.contains("refused"), "{}", run.out);
    let schema = &read("package/configuration/definition.yaml")["spec"]["versions"][0]["schema"]["openAPIV3Schema"];
    let origin = &schema["properties"]["spec"]["properties"]["parameters"]["properties"]["loadBalancer"];
    assert!(origin["properties"]["keepaliveTimeout"]["maximum"].as_i64() > Some(300));
}
