//! What an edit drops: it stays while it is in use, and is deleted only if that was allowed before and still is.

use serde_json::{Value, json};

use crate::model::World;
use crate::support::rollout::assert_failed;
use crate::support::*;

const WITH_FILES: &str = "{bucket: {name: files, create: true, deletionPolicy: DeleteWithFiles}, \
    loadBalancer: {endpoint: lb.example.com}}";

fn with_files(more: &str) -> World {
    let mut world = World::running(UPJET, WITH_FILES);
    world.edit(more);
    world.settle();
    world.aws.buckets_with_files.insert("files".into());
    world
}

#[test]
fn a_dropped_bucket_stays_for_as_long_as_the_site_uses_it() {
    let code = "function handler(e) { var host = 'files.s3.us-east-1.amazonaws.com'; return e.request; }";
    let picks_the_origin = json!({
        "functions": [{"name": "pick", "code": code}],
        "defaultCacheBehavior": {"functionAssociations": [{"eventType": "viewer-request", "function": "pick"}]},
    });
    for (why, use_of_it) in [
        (
            "its website endpoint",
            yaml("{origins: [{id: w, domainName: files.s3-website-us-east-1.amazonaws.com}]}"),
        ),
        (
            "S3's own host",
            yaml("{origins: [{id: w, domainName: s3.us-east-1.amazonaws.com, path: /files/web}]}"),
        ),
        ("logs", yaml("{logging: {bucket: files}}")),
        ("code", picks_the_origin),
    ] {
        let mut world = with_files("{}");
        world.edit("{bucket: null}");
        world.edit(&use_of_it.to_string());
        world.settle();
        assert!(world.is_ready(), "{why}: {:?}", world.last.conditions);
        assert!(world.aws.buckets_with_files.contains("files"), "{why}");

        world.site["spec"]["parameters"] = yaml("{loadBalancer: {endpoint: lb.example.com}}");
        world.settle();
        assert!(
            !world.aws.things.contains_key("files"),
            "{why}: it goes once nothing uses it"
        );
    }
}

#[test]
fn files_go_only_if_deletion_was_allowed_before_the_edit_and_still_is() {
    let allowed = json!(["*"]);
    let forbidden = json!(["Observe", "Create", "Update"]);
    for (why, before, after, is_deleted) in [
        ("the edit allows it", &forbidden, &allowed, false),
        ("the edit forbids it", &allowed, &forbidden, false),
        ("it is allowed throughout", &allowed, &allowed, true),
    ] {
        let mut world = with_files(&json!({"managementPolicies": before}).to_string());
        let old = website(UPJET, world.site["spec"]["parameters"].clone()).to_string();
        world.edit(&json!({"bucket": null, "managementPolicies": after}).to_string());
        world.settle();
        assert_eq!(world.aws.buckets_with_files.is_empty(), is_deleted, "{why}");

        let new = website(UPJET, world.site["spec"]["parameters"].clone()).to_string();
        let compared = cli(
            "diff old.json new.json",
            &[("old.json", old.as_bytes()), ("new.json", new.as_bytes())],
        );
        let line = compared
            .out
            .lines()
            .find(|line| line.contains(" named-bucket-files"))
            .unwrap();
        assert_eq!(line.contains("DELETED"), is_deleted, "{why}: {line}");
    }
}

#[test]
fn a_role_that_a_later_step_adds_does_not_hide_that_the_bucket_can_be_listed() {
    let mut world = World::of(UPJET, "{bucket: {}}");
    world.set_later_step(|_, object| {
        if object["kind"] == "BucketPolicy" {
            let mut policy: Value = serde_json::from_str(text(&object["spec"]["forProvider"]["policy"])).unwrap();
            let audit = json!({"AWS": "arn:aws:iam::111122223333:role/audit"});
            let statement = json!({"Effect": "Allow", "Principal": audit, "Action": "s3:GetObject"});
            policy["Statement"].as_array_mut().unwrap().push(statement);
            object["spec"]["forProvider"]["policy"] = policy.to_string().into();
        }
    });
    world.settle();
    world.aws.faults.policies_are_denied = true;
    // Our note of what we sent is lost, so the policy is read as the later step has left it.
    world.distort = Some(|object| {
        patch(
            &mut object["metadata"]["annotations"],
            &json!({"cloudfront.fn.crossplane.io/as-sent": null}),
        );
    });
    world.edit("{defaultRootObject: ''}");
    assert_eq!(world.settle().updates, 0, "a request for / would list the bucket");
}

#[test]
fn the_outputs_name_the_primary_bucket_of_a_group() {
    let buckets = "origins: [{id: spare, bucket: {name: spare, create: true}}, {id: main, bucket: {name: main, create: true}}], \
        originGroups: [{id: both, primary: main, fallback: spare}], outputs: {configMapName: out}";
    for (why, behaviors) in [
        (
            "the default behavior serves it",
            "defaultCacheBehavior: {targetOriginID: both}",
        ),
        (
            "another behavior does",
            "loadBalancer: {endpoint: lb.example.com}, cacheBehaviors: [{pathPattern: /a/*, targetOriginID: both}]",
        ),
    ] {
        let world = World::running(UPJET, &format!("{{{buckets}, {behaviors}}}"));
        assert_eq!(world.last.resource("outputs-out")["data"]["BUCKET"], "main", "{why}");
    }
}

#[test]
fn a_site_whose_names_a_later_step_takes_off_is_not_ready() {
    for change in [json!({"aliases": ["other.example.com"]}), json!({"enabled": false})] {
        let mut world = World::running(
            UPJET,
            "{domain: a.example.com, zone: example.com, certificateARN: $CERTIFICATE, bucket: {}}",
        );
        world.set_later_step(move |key, object| {
            if key == "distribution" {
                patch(&mut object["spec"]["forProvider"], &change);
            }
        });
        world.settle();
        assert_failed(&world, "a.example.com has records, but a later step");
    }
}

#[test]
fn what_is_retiring_stays_in_use_though_its_annotations_are_lost() {
    let function_url = "{id: app, domainName: abc123.lambda-url.us-east-1.on.aws, lambdaFunction: app}";
    for provider in [UPJET, ACK] {
        let mut world = World::running(provider, &format!("{{bucket: {{}}, origins: [{function_url}]}}"));
        world.distort = Some(|object| {
            if object["kind"] == "OriginAccessControl" {
                patch(
                    &mut object["metadata"]["annotations"],
                    &json!({"cloudfront.fn.crossplane.io/part-of": null}),
                );
            }
        });
        world.edit("{origins: null}");
        assert!(world.run_pipeline().keys().contains(&"lambda-access"), "{provider}");
    }
}

#[test]
fn a_validation_record_stays_while_its_certificate_is_missing() {
    let mut world = World::of(UPJET, "{domain: a.example.com, bucket: {}}");
    world.input["dns"] = json!({"externalDNS": true});
    world.settle();
    let keys = world.cluster.keys();
    let key_of = |prefix| keys.iter().find(|key| key.starts_with(prefix)).unwrap();
    world.cluster.delete(key_of("certificate-"));
    assert!(
        world
            .run_pipeline()
            .keys()
            .contains(&key_of("record-validation-").as_str())
    );
}

#[test]
fn a_site_is_not_ready_while_any_of_its_objects_is_being_deleted() {
    let site =
        "{domain: a.example.com, zone: example.com, bucket: {}, routing: SinglePageApp, outputs: {configMapName: out}}";
    let mut world = World::running(UPJET, site);
    for key in world.cluster.keys() {
        let mut object = (*world.cluster.get(&key).unwrap()).clone();
        object["metadata"]["deletionTimestamp"] = "2026-01-01T00:00:00Z".into();
        assert!(!world.request().observing(&key, &object).run().is_ready(), "{key}");
    }
}

#[test]
fn an_edit_that_renames_a_bucket_can_take_its_deletion_back() {
    for (policy, is_deleted) in [("DeleteWithFiles", true), ("Delete", false), ("Orphan", false)] {
        let mut world = with_files("{}");
        world.edit(&format!("{{bucket: {{name: new-files, deletionPolicy: {policy}}}}}"));
        world.settle();
        assert_eq!(world.aws.buckets_with_files.is_empty(), is_deleted, "{policy}");
    }
}
