//! Objects that have lost their annotations, are being deleted or have gone.

use serde_json::{Value, json};

use crate::support::call::sent_on_upjet;
use crate::support::client::Response;
use crate::support::faults::Fault;

const BUCKET_NAME: &str = "shop-276f5072777a";

fn external_name(response: &Response, key: &str) -> Value {
    response.resource(key)["metadata"]["annotations"]["crossplane.io/external-name"].take()
}

#[test]
fn lost_annotations_drop_and_rename_nothing() {
    for change in ["{}", "{managementPolicies: [Observe]}"] {
        let fault = Fault::named("safety/annotations-lost").edited(change);
        let response = fault.answer();
        assert_eq!(response.keys(), fault.keys(), "{change}");
        assert_eq!(external_name(&response, "bucket-s3Origin"), BUCKET_NAME, "{change}");
    }
}

#[test]
fn a_lost_external_name_is_found_again() {
    let response = Fault::named("safety/external-name-lost").answer();
    assert_eq!(external_name(&response, "bucket-s3Origin"), BUCKET_NAME);
    assert_eq!(external_name(&response, "distribution"), "E9335484503");
}

#[test]
fn a_site_is_not_ready_while_its_distribution_is_deleted() {
    let response = Fault::named("safety/terminating-distribution").answer();
    assert!(
        response.condition("Deployed").message.contains("is being deleted"),
        "{:?}",
        response.conditions
    );
    assert!(!response.is_ready());
}

#[test]
fn a_dying_certificate_is_not_attached() {
    let fault = Fault::named("safety/terminating-certificate");
    let dying = fault
        .observed
        .iter()
        .find(|object| object["metadata"].get("deletionTimestamp").is_some())
        .unwrap();
    let response = fault.answer();
    assert_ne!(
        sent_on_upjet(&response)["viewerCertificate"]["acmCertificateArn"],
        dying["status"]["atProvider"]["arn"]
    );
    let certificates: Vec<_> = response
        .keys()
        .into_iter()
        .filter(|key| key.starts_with("certificate-"))
        .collect();
    assert_eq!(
        certificates,
        [
            "certificate-2b34220e",
            "certificate-af4bfe9e",
            "certificate-e44805dd-renewed"
        ],
        "one for the old and the new name, the one in use, and a successor"
    );
    assert!(!response.is_ready());
}

#[test]
fn without_update_a_new_domain_takes_no_record_away() {
    let fault = Fault::named("safety/no-update");
    let response = fault.answer();
    for key in fault.keys() {
        assert!(response.keys().contains(&key), "{key} is dropped");
    }
    assert!(
        response.condition("Deployed").message.contains("add Update"),
        "{:?}",
        response.conditions
    );
}

#[test]
fn a_distribution_that_is_made_again_gets_its_web_acl_before_its_names() {
    let response = Fault::named("safety/missing-distribution").answer();
    assert_eq!(sent_on_upjet(&response)["aliases"], Value::Null);
    assert!(
        response.condition("Deployed").message.contains("a web ACL"),
        "{:?}",
        response.conditions
    );
    let stated = Fault::named("safety/missing-distribution")
        .edited("{webACLID: $WEB_ACL}")
        .answer();
    assert_eq!(sent_on_upjet(&stated)["aliases"], json!(["shop.example.com"]));
}
