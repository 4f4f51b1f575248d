//! Sites that would expose a file or lose a request, unless they are corrected, warned of or refused.

use crate::model::World;
use crate::support::call::{assert_refused, assert_warned, respond_to_site};
use crate::support::edge::{code_of_default_behavior, send};
use crate::support::faults::{Fault, rows};
use crate::support::rollout::bucket_policy;
use crate::support::*;

rows! {
    a_rewrite_does_not_pass_signing: "safety/routing-signing", assert_refused, "rewrites \"/members/\" to \"/members/index.html\"";
    a_redirect_breaks_a_signed_url: "safety/signed-with-routing", assert_warned, "a signed URL is not valid";
    an_id_does_not_tell_what_a_zone_holds: "safety/delegated-zone", assert_warned, "zone: an id does not tell";
    a_template_is_found_in_any_field: "safety/upjet-template", assert_refused, "HCL template";
}

fn settled_on_ack(fault: Fault) -> World {
    let mut world = World::new(fault.documents[0].clone(), input(ACK));
    world.settle();
    assert!(world.is_ready(), "{:?}", world.last.conditions);
    world
}

#[test]
fn a_bucket_is_not_listed_behind_code_that_can_rewrite_a_path() {
    let granted = bucket_policy(&settled_on_ack(Fault::named("safety/list-strip")));
    assert!(granted.contains("GetObject"), "{granted}");
    assert!(!granted.contains("ListBucket"), "{granted}");
}

#[test]
fn a_bucket_is_granted_under_any_of_its_hosts() {
    assert!(bucket_policy(&settled_on_ack(Fault::named("safety/dualstack"))).contains("GetObject"));
}

#[test]
fn other_methods_are_redirected_with_308() {
    let code = code_of_default_behavior(settled_on_ack(Fault::named("safety/signed-with-routing")));
    assert_eq!(
        send(&code, "POST", "example.com", "/a.php"),
        "308 https://www.example.com/a.php"
    );
    assert_eq!(
        send(&code, "HEAD", "example.com", "/a.php"),
        "301 https://www.example.com/a.php"
    );
}

#[test]
fn a_bucket_is_one_under_any_of_its_hosts() {
    let site = "{bucket: {name: files}, origins: [{id: other, bucket: {domainName: files.s3.amazonaws.com}}],
        defaultCacheBehavior: {trustedSigners: [self]}, cacheBehaviors: [{pathPattern: /a/*, targetOriginID: other}]}";
    assert_refused(&respond_to_site(UPJET, site, "{}"), "without its signing");
    let as_custom = site.replace(
        "bucket: {domainName: files.s3.amazonaws.com}",
        "domainName: files.s3.amazonaws.com",
    );
    assert_refused(&respond_to_site(UPJET, &as_custom, "{}"), "without its signing");
}

#[test]
fn two_origins_agree_on_the_bucket_that_they_create() {
    for (field, value) in [("deletionPolicy", "Delete"), ("region", "eu-west-1")] {
        let other = format!("{{id: other, bucket: {{name: files, create: true, {field}: {value}}}}}");
        let site = format!("{{bucket: {{name: files, create: true}}, origins: [{other}]}}");
        assert_refused(
            &respond_to_site(UPJET, &site, "{}"),
            &format!("origins[0].bucket.{field}: differs"),
        );
    }
}
