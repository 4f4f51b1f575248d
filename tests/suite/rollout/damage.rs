//! Sites that lost something in use, exposed something, or grew past what a cluster can hold.

use super::*;
use crate::life::policy;
use crate::model::World;
use crate::scripts::{code_of_default_behavior, send};

const BUCKET_NAME: &str = "shop-276f5072777a";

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

fn external_name(response: &Response, key: &str) -> Value {
    response.resource(key)["metadata"]["annotations"]["crossplane.io/external-name"].take()
}

#[test]
fn a_bucket_is_not_listed_behind_code_that_can_rewrite_a_path() {
    let granted = policy(&settled_on_ack(Fault::named("safety/list-strip")));
    assert!(granted.contains("GetObject"), "{granted}");
    assert!(!granted.contains("ListBucket"), "{granted}");
}

#[test]
fn a_bucket_is_granted_under_any_of_its_hosts() {
    assert!(policy(&settled_on_ack(Fault::named("safety/dualstack"))).contains("GetObject"));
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
        sent(&response)["viewerCertificate"]["acmCertificateArn"],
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
    assert_eq!(sent(&response)["aliases"], Value::Null);
    assert!(
        response.condition("Deployed").message.contains("a web ACL"),
        "{:?}",
        response.conditions
    );
    let stated = Fault::named("safety/missing-distribution")
        .edited("{webACLID: $WEB_ACL}")
        .answer();
    assert_eq!(sent(&stated)["aliases"], json!(["shop.example.com"]));
}

#[test]
fn a_bucket_is_one_under_any_of_its_hosts() {
    let site = "{bucket: {name: files}, origins: [{id: other, bucket: {domainName: files.s3.amazonaws.com}}],
        defaultCacheBehavior: {trustedSigners: [self]}, cacheBehaviors: [{pathPattern: /a/*, targetOriginID: other}]}";
    assert_refused(&respond(UPJET, site, "{}"), "without its signing");
    let as_custom = site.replace(
        "bucket: {domainName: files.s3.amazonaws.com}",
        "domainName: files.s3.amazonaws.com",
    );
    assert_refused(&respond(UPJET, &as_custom, "{}"), "without its signing");
}

#[test]
fn two_origins_agree_on_the_bucket_that_they_create() {
    for (field, value) in [("deletionPolicy", "Delete"), ("region", "eu-west-1")] {
        let other = format!("{{id: other, bucket: {{name: files, create: true, {field}: {value}}}}}");
        let site = format!("{{bucket: {{name: files, create: true}}, origins: [{other}]}}");
        assert_refused(
            &respond(UPJET, &site, "{}"),
            &format!("origins[0].bucket.{field}: differs"),
        );
    }
}

fn addressed_names(world: &World) -> Vec<&str> {
    world
        .aws
        .things
        .keys()
        .filter_map(|thing| thing.strip_prefix("A "))
        .collect()
}

fn with_a_zone_id(site: &str) -> World {
    let mut world = World::of(ACK, site);
    world.edit(&format!("{{zone: {ZONE}, bucket: {{}}, certificateARN: $CERTIFICATE}}"));
    world.input["zones"] = Value::Null;
    world.settle();
    world
}

#[test]
fn a_public_suffix_is_no_zone() {
    let world = with_a_zone_id("{domain: shop.example.ne.jp, aliases: [other.ne.jp]}");
    assert_eq!(addressed_names(&world), ["shop.example.ne.jp"]);
    assert_eq!(status(&world.last)["dnsRecords"][0]["name"], "other.ne.jp");
}

#[test]
fn a_new_first_alias_does_not_rename_the_zone() {
    let mut world = with_a_zone_id("{aliases: [shop.example.com]}");
    world.edit("{aliases: [a.example.org, shop.example.com]}");
    world.settle();
    assert_eq!(addressed_names(&world), ["shop.example.com"]);
}

#[test]
fn an_escaped_secret_is_hidden() {
    let response = Fault::named("safety/redact-escaped").answer();
    assert!(
        response.condition("Deployed").message.ends_with("value \"(hidden)\""),
        "{:?}",
        response.conditions
    );
}

#[test]
fn a_short_secret_leaves_the_message_readable() {
    let response = Fault::named("safety/redact-escaped")
        .edited("{loadBalancer: {headers: {X-On: '1'}}}")
        .answer();
    assert!(
        response.condition("Deployed").message.contains("distribution E1A1"),
        "{:?}",
        response.conditions
    );
}

#[test]
fn a_preview_and_an_import_name_what_the_provider_cannot_see() {
    for (provider, setting) in [(PROVIDER_AWS, "viewer mTLS"), (ACK, "gRPC")] {
        let site = "{loadBalancer: {endpoint: lb.example.com}}";
        let live = World::running(provider, site);
        let mut world = World::of(provider, site);
        world.aws.seed("E1LIVE", live.live().clone());
        world.edit("{distributionID: E1LIVE}");
        world.settle();
        assert!(
            world.condition("Deployed").message.contains(setting),
            "{:?}",
            world.last.conditions
        );

        let run = cli(
            "import -",
            &[(
                "stdin",
                live.cluster.get("distribution").unwrap().to_string().as_bytes(),
            )],
        );
        assert!(run.err.contains(setting), "{}", run.err);
        assert_eq!(run.code, 0);
    }
}

fn many(count: usize, entry: impl Fn(usize) -> Value) -> Value {
    (0..count).map(entry).collect()
}

fn behaviors(count: usize, target: &str) -> Value {
    many(
        count,
        |index| json!({"pathPattern": format!("/p{index}/*"), "targetOriginID": target}),
    )
}

#[test]
fn a_site_that_would_not_fit_a_request_is_refused() {
    let tags: Value = (0..50)
        .map(|index| (format!("{index:k<128}"), "v".repeat(256)))
        .collect();
    let site = json!({"origins": many(100, |index| json!({"id": format!("b{index}"), "bucket": {}})), "tags": tags});
    assert_refused(
        &respond(UPJET, &site.to_string(), "{}"),
        "spec.parameters: the site's objects together would take",
    );
}

#[test]
fn a_distribution_that_would_not_fit_etcd_is_refused() {
    for (headers, length, wanted) in [
        (400, 2, "25000 values"),
        (30, 2, "10000 forwarded names"),
        (10, 150, "the Distribution, with its status"),
    ] {
        let all = json!({"forwardedValues": {"headers": many(headers, |index| format!("{index:0length$x}").into())}});
        let site = json!({"bucket": {}, "allCacheBehaviors": all, "cacheBehaviors": behaviors(500, "s3Origin")});
        assert_refused(&respond(UPJET, &site.to_string(), "{}"), wanted);
    }
}

#[test]
fn an_edit_is_refused_whose_old_and_new_objects_would_not_fit_together() {
    let buckets =
        |prefix: &str| json!({"origins": many(200, |index| json!({"id": format!("{prefix}{index}"), "bucket": {}}))});
    let old = Request::new(&website(UPJET, buckets("old")), &input(UPJET)).run();
    let mut request = Request::new(&website(UPJET, buckets("new")), &input(UPJET));
    for key in old.keys() {
        let mut object = old.resource(key);
        object["status"] = json!({"padding": "x".repeat(13_000)});
        request = request.observing(key, &object);
    }
    assert_refused(&request.run(), "remove the old ones first");
}

#[test]
fn a_file_of_small_maps_is_refused_before_it_is_built() {
    let (code, said) = crate::limits::check_capped(&format!("[{}]", vec![r#"{"a":1}"#; 300_000].join(",")));
    assert!(said.contains("over the limit of 250000 maps"), "{said}");
    assert_eq!(code, Some(2));
}
