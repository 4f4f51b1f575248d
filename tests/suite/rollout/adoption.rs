//! Taking over a distribution that was made elsewhere.

use serde_json::{Value, json};

use crate::model::{World, cloudfront};
use crate::support::effort::quick_or_thorough;
use crate::support::rollout::{assert_failed, delete_site, settle_serving};
use crate::support::*;

const ID: &str = "E1LEGACYEXAMPLE";
const CONTROL: &str = "{managementPolicies: ['*']}";

/// What `examples/sites/import-live.yaml` describes, as the console would have made it.
fn console_made() -> Value {
    cloudfront::read_back(&yaml(
        r#"
callerReference: "1500000000"
comment: ""
enabled: true
aliases: {items: [old.example.com, www.old.example.com]}
viewerCertificate: {acmCertificateARN: "arn:aws:acm:us-east-1:111122223333:certificate/00000000-0000-0000-0000-000000000001", sslSupportMethod: sni-only, minimumProtocolVersion: TLSv1.2_2021}
origins:
  items:
  - {id: S3-example-com-old, domainName: example-com-old.s3.amazonaws.com, s3OriginConfig: {originAccessIdentity: ""}}
  - {id: ELB-old, domainName: lb.example.com, customOriginConfig: {originProtocolPolicy: match-viewer, originSSLProtocols: {items: [TLSv1.2]}}}
defaultCacheBehavior: {targetOriginID: S3-example-com-old, viewerProtocolPolicy: allow-all, minTTL: 0, forwardedValues: {queryString: false, cookies: {forward: none}}}
cacheBehaviors:
  items:
  - {pathPattern: api/*, targetOriginID: ELB-old, viewerProtocolPolicy: redirect-to-https, compress: true, cachePolicyID: 4135ea2d-6df8-44a3-9df3-4b5a84be39ad,
     allowedMethods: {items: [GET, HEAD, OPTIONS, PUT, PATCH, POST, DELETE]}}
"#,
    ))
}

fn adopting(provider: &str, edit: &str) -> World {
    let Example { site, input, .. } = example(provider, "import-live");
    let mut world = World::new(site, input);
    world.aws.seed(ID, console_made());
    world.edit(edit);
    world
}

/// https://github.com/crossplane-contrib/provider-aws/issues/1260
fn a_described_distribution_is_taken_over_with_no_update(provider: &str) {
    let mut world = adopting(provider, "{}");
    world.settle();
    assert_eq!(world.cluster.keys(), ["distribution"]);
    assert!(world.is_ready(), "{:?}", world.last.conditions);
    assert!(
        world.condition("Deployed").message.contains("would change nothing"),
        "{:?}",
        world.last.conditions
    );
    world.assert_quiet(quick_or_thorough(5, 100), "observed");
    world.edit(CONTROL);
    world.settle();
    world.assert_quiet(quick_or_thorough(5, 100), "controlled");
    assert_eq!(world.aws.updates, 0);
    assert_eq!(world.live(), &console_made());
    assert_eq!(world.condition("Deployed").reason, "Deployed");
    world.edit("{description: edited}");
    assert_eq!(world.settle().updates, 1);
    assert_eq!(text(&world.live()["comment"]), "edited");
    world.edit("{aliases: [], certificateARN: null}");
    world.settle();
    world.assert_quiet(3, "edited");
    assert!(world.is_ready(), "{:?}", world.last.conditions);
    assert!(
        world.live()["viewerCertificate"]["cloudFrontDefaultCertificate"] == true,
        "{:?}",
        world.last.conditions
    );
}

fn the_id_alone_observes(provider: &str) {
    let mut world = World::of(provider, &format!("{{distributionID: {ID}}}"));
    world.aws.seed(ID, console_made());
    world.settle();
    world.assert_quiet(5, "observed");
    assert!(world.is_ready());
    assert_eq!(world.aws.updates, 0);
    assert_eq!(world.cluster.keys().len(), 1);
    assert_eq!(text(&world.site["status"]["url"]), "https://old.example.com");
}

fn an_id_that_is_not_found_creates_nothing_and_can_be_corrected(provider: &str) {
    let mut world = adopting(provider, "{distributionID: ETYPO, managementPolicies: ['*']}");
    world.settle();
    assert_failed(&world, "check distributionID");
    assert_eq!(world.aws.distributions.len(), 1);
    world.edit(&format!("{{distributionID: {ID}}}"));
    world.restart_providers();
    world.settle();
    assert!(world.is_ready(), "{:?}", world.last.conditions);
    assert_eq!(world.aws.updates, 0, "{:?}", world.last.conditions);
}

fn while_observed_deployed_lists_what_would_change(provider: &str) {
    let mut world = adopting(provider, "{httpVersion: http3}");
    world.settle();
    assert!(
        world
            .condition("Deployed")
            .message
            .contains("httpVersion: \"http2\" -> \"http3\"")
    );
    assert_eq!(world.aws.updates, 0);
}

fn taking_control_never_strips_a_live_site(provider: &str) {
    for (live, edit, wanted) in [
        (
            json!({}),
            "{aliases: [old.example.com]}",
            "would remove the alias www.old.example.com",
        ),
        (json!({}), "{cacheBehaviors: []}", "would remove the behavior api/*"),
        (
            yaml(
                "{defaultCacheBehavior: {functionAssociations: {items: [{eventType: viewer-request, functionARN: 'arn:aws:cloudfront::111122223333:function/auth'}]}}}",
            ),
            "{allCacheBehaviors: {functionAssociations: []}, defaultCacheBehavior: {functionAssociations: [{eventType: viewer-request, functionARN: 'arn:aws:cloudfront::111122223333:function/other'}]}}",
            "would remove the behavior *",
        ),
        (json!({"webACLID": WEB_ACL}), "{}", "would remove webACLID"),
        (json!({"continuousDeploymentPolicyID": "abc"}), "{}", "cannot be kept"),
        (
            json!({"viewerCertificate": {"sslSupportMethod": "vip"}}),
            "{}",
            "viewerCertificate.sslSupportMethod cannot be kept",
        ),
    ] {
        let mut world = adopting(provider, CONTROL);
        patch(world.live_mut(), &live);
        world.edit(edit);
        world.settle();
        let deployed = world.condition("Deployed").clone();
        assert_eq!(deployed.reason, "AdoptionBlocked", "{wanted}: {deployed:?}");
        assert!(deployed.message.contains(wanted), "{wanted}: {deployed:?}");
        assert_eq!(world.idle(3).writes, 0, "{wanted}");
        assert_eq!(world.aws.updates, 0, "{wanted}");
    }
}

fn a_web_acl_that_was_attached_meanwhile_is_not_removed(provider: &str) {
    let mut world = adopting(provider, "{}");
    world.settle();
    world.polls = false;
    world.live_mut()["webACLID"] = WEB_ACL.into();
    world.edit(CONTROL);
    assert_eq!(world.settle().updates, 0);
    assert!(
        world.condition("Deployed").message.contains("would remove webACLID"),
        "{:?}",
        world.last.conditions
    );
    world.idle(1);
    world.assert_quiet(3, "blocked");
    world.edit("{webACLID: $WEB_ACL}");
    world.settle();
    assert_eq!(world.condition("Deployed").reason, "Deployed");
    assert_eq!(text(&world.live()["webACLID"]), WEB_ACL);
    assert_eq!(world.cluster.keys(), ["distribution"]);
}

fn the_names_stay_while_a_certificate_is_requested(provider: &str) {
    let mut world = adopting(
        provider,
        "{managementPolicies: ['*'], aliases: [old.example.com], certificateARN: null, zone: example.com}",
    );
    world.live_mut()["aliases"]["items"] = json!(["old.example.com"]);
    let cost = world.settle_with(|world| assert_eq!(world.live()["aliases"]["items"][0], "old.example.com"));
    assert!(world.is_ready(), "{:?}", world.last.conditions);
    assert_eq!(cost.updates, 1, "{:?}", world.last.conditions);
}

fn a_site_moves_to_another_provider_without_an_update(provider: &str) {
    let site = "{domain: a.example.com, zone: example.com, bucket: {}}";
    let mut old = World::running(PROVIDER_AWS, site);
    old.edit("{managementPolicies: [Observe]}");
    old.settle();
    let status = old.site["status"].clone();
    delete_site(&mut old);

    let mut new = World::of(provider, site);
    new.aws = old.aws.clone();
    let bucket =
        json!({"name": status["buckets"][0]["name"], "originAccessIdentityID": status["buckets"][0]["accessID"]});
    new.edit(&json!({"distributionID": status["distributionID"], "certificateARN": status["certificateARN"], "bucket": bucket, "managementPolicies": ["*"]}).to_string());
    if provider == ACK {
        // It cannot show that the records point at this distribution.
        new.edit("{replaceRecords: true}");
    }
    assert_eq!(settle_serving(&mut new, "a.example.com").updates, 0);
}

crate::on_each_provider!(
    a_described_distribution_is_taken_over_with_no_update,
    the_id_alone_observes,
    an_id_that_is_not_found_creates_nothing_and_can_be_corrected,
    while_observed_deployed_lists_what_would_change,
    taking_control_never_strips_a_live_site,
    a_web_acl_that_was_attached_meanwhile_is_not_removed,
    the_names_stay_while_a_certificate_is_requested,
    a_site_moves_to_another_provider_without_an_update,
);

#[test]
fn the_guard_holds_while_ack_is_not_ready() {
    let mut world = adopting(ACK, "{}");
    world.live_mut()["webACLID"] = WEB_ACL.into();
    world.settle();
    world.distort = Some(|object| object["status"]["conditions"] = json!([]));
    world.edit(CONTROL);
    assert_eq!(world.settle().updates, 0);
    assert_eq!(text(&world.live()["webACLID"]), WEB_ACL);
}

#[test]
fn an_adopted_distributions_last_tag_can_go_on_ack() {
    let mut world = adopting(ACK, "{tags: {Team: web}, managementPolicies: ['*']}");
    world
        .aws
        .distributions
        .get_mut(ID)
        .unwrap()
        .tags
        .insert("Team".into(), "web".into());
    world.settle();
    world.edit("{tags: null}");
    world.settle();
    assert_eq!(world.aws.distributions[ID].tags.len(), 0);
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
