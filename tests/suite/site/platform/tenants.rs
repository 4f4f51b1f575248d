//! No site gets past its platform's rules, or reaches what another team owns.

use serde_json::json;

use crate::support::call::{assert_refused, assert_sound, sent_on_upjet};
use crate::support::faults::{Fault, rows};
use crate::support::*;

rows! {
    another_origins_shield_is_forbidden_too: "tenants/bucket-common", assert_refused, "origins[0].shieldRegion: the platform forbids";
    a_host_names_a_bucket: "tenants/bucket-name", assert_refused, "bucket.domainName: the platform forbids bucket.name";
    a_header_has_no_case: "tenants/header-case", assert_refused, "loadBalancer.headers.x-internal: the platform forbids";
    a_behaviors_routing_is_forbidden_too: "tenants/routing", assert_refused, "allCacheBehaviors.routing: the platform forbids";
    another_origins_vpc_origin_is_forbidden_too: "tenants/vpc", assert_refused, "origins[0].vpcOriginID: the platform forbids";
    enforced_routing_holds_for_a_behavior: "tenants/enforced-routing", assert_refused, "defaultCacheBehavior.routing: gets past";
    enforced_signing_admits_no_other_signer: "tenants/signers", assert_refused, "allCacheBehaviors.trustedSigners: gets past";
    a_star_does_not_replace_the_enforced_default: "tenants/default-star", assert_refused, "cacheBehaviors[0].functionAssociations: gets past";
    the_platforms_function_is_not_replaced: "tenants/default-fn", assert_refused, "functions[0].code: gets past";
    an_enforced_zone_opens_no_other: "tenants/zone", assert_refused, "is outside the zone that the platform enforces";
    no_zones_means_none: "tenants/zones-empty", assert_refused, "is not among the platform's zones";
}

#[test]
fn isolation_refuses_another_teams_bucket_and_identity() {
    let mut fault = Fault::named("tenants/oai");
    fault.input["isolateTenants"] = true.into();
    assert_refused(
        &fault.answer(),
        "bucket.name: names something that exists in the account",
    );
    assert_refused(&fault.answer(), "bucket.originAccessIdentityID: names something");
}

#[test]
fn allowed_names_refuse_another_teams_name() {
    let mut fault = Fault::named("tenants/dns");
    fault.input["allowedNames"] = json!(["{name}.example.com"]);
    assert_refused(
        &fault.answer(),
        "domain: \"login.example.com\" is not among the platform's allowedNames",
    );
    assert_sound(&fault.edited("{domain: shop.example.com}").answer(), "its own name");
}

#[test]
fn observing_does_not_dodge_what_is_enforced() {
    let mut fault = Fault::named("tenants/observe");
    let response = fault.answer();
    assert!(
        response
            .condition("Deployed")
            .message
            .contains("enforces another webACLID"),
        "{:?}",
        response.conditions
    );
    assert!(!response.is_ready());

    fault.input["enforced"] = yaml("{priceClass: PriceClass_All, allCacheBehaviors: {compress: true}}");
    assert!(
        fault.edited("{httpVersion: http2}").answer().is_ready(),
        "it has all that is enforced"
    );
}

#[test]
fn a_label_does_not_forge_the_namespace() {
    let config = sent_on_upjet(&Fault::named("tenants/label").answer());
    assert_eq!(config["loggingConfig"]["prefix"], "team-b/shop/");
    assert_eq!(config["tags"]["CostCenter"], "team-b");
}
