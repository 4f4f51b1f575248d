//! What a site gives the job that uploads to it, and what becomes of the files.

use serde_json::{Value, json};

use crate::model::World;
use crate::model::aws::Thing;
use crate::support::call::{assert_each_refused, respond};
use crate::support::*;

const WRITER: &str = "arn:aws:iam::111122223333:role/publish";
const NAMED: &str = "{domain: a.example.com, zone: example.com, bucket: {name: files, create: true}}";

fn policy(world: &World) -> &str {
    let Thing::Bucket { policy, .. } = &world.aws.things["files"] else {
        panic!("it is no bucket")
    };
    policy
}

fn is_versioned(world: &World) -> bool {
    world
        .aws
        .versioning
        .get("files")
        .is_some_and(|status| status == "Enabled")
}

fn each_setting_comes_and_goes_with_no_update(provider: &str) {
    let has_writer: fn(&World) -> bool = |world| policy(world).contains(WRITER);
    let mut world = World::running(provider, NAMED);
    for (field, value, is_in_force) in [
        ("writers", json!([WRITER]), has_writer),
        ("requireTLS", json!(true), |world| {
            policy(world).contains("aws:SecureTransport")
        }),
        ("versioning", json!(true), is_versioned),
    ] {
        for (value, wanted) in [(value, true), (json!(null), false)] {
            world.edit(&json!({"bucket": {field: value}}).to_string());
            let cost = world.settle_with(|world| {
                world.aws.serves("a.example.com").unwrap();
                assert!(
                    !world.is_ready() || is_in_force(world) == wanted,
                    "{field}: Ready before it is {wanted}"
                );
            });
            assert_eq!(cost.updates, 0, "{field}: {:?}", world.last.conditions);
            assert!(world.is_ready(), "{field}: {:?}", world.last.conditions);
            world.assert_quiet(3, field);
        }
    }
}

fn a_bucket_that_comes_back_gets_the_versioning_that_is_stated(provider: &str) {
    let mut world = World::running(provider, NAMED);
    for edit in [
        "{bucket: {versioning: true}}",
        "{bucket: {name: other, versioning: null}}",
        "{bucket: {name: files, versioning: false}}",
    ] {
        world.edit(edit);
        world.settle();
    }
    assert!(world.is_ready());
    assert!(!is_versioned(&world));
}

fn a_writer_lets_no_visitor_list(provider: &str) {
    let mut world = World::running(provider, NAMED);
    world.edit(&format!("{{defaultRootObject: '', bucket: {{writers: ['{WRITER}']}}}}"));
    assert_eq!(world.settle().updates, 1);
    assert!(world.is_ready());
    assert_eq!(policy(&world).matches("s3:ListBucket").count(), 1, "only the writer's");
}

fn the_outputs_follow_the_site(provider: &str) {
    let mut world = World::of(provider, NAMED);
    world.edit("{outputs: {configMapName: '{name}-out'}, bucket: {region: eu-west-1}}");
    world.settle();
    let made = world.cluster.get("outputs-site-out").unwrap();
    let wanted = json!({"URL": "https://a.example.com", "DISTRIBUTION_ID": "EDISTRIBUTION1", "BUCKET": "files", "REGION": "eu-west-1"});
    assert_eq!(&made["data"], &wanted);
    assert_eq!(text(&made["metadata"]["name"]), "site-out");
    assert!(world.is_ready());
    assert_eq!(world.site["status"]["buckets"][0]["region"], "eu-west-1");
    world.assert_quiet(3, "with outputs");
    for (name, wanted) in [("other", vec!["outputs-other"]), ("", vec![])] {
        world.edit(&format!("{{outputs: {{configMapName: '{name}'}}}}"));
        assert_eq!(world.settle().updates, 0);
        assert!(world.is_ready());
        assert_eq!(
            world
                .cluster
                .keys()
                .iter()
                .filter(|key| key.starts_with("outputs-"))
                .collect::<Vec<_>>(),
            wanted
        );
    }
}

crate::on_each_provider!(
    each_setting_comes_and_goes_with_no_update,
    a_bucket_that_comes_back_gets_the_versioning_that_is_stated,
    a_writer_lets_no_visitor_list,
    the_outputs_follow_the_site
);

#[test]
fn anothers_config_map_is_not_taken_over() {
    for (owner, is_taken) in [("someone", true), ("uid-1", false)] {
        let mut world = World::of(UPJET, "{bucket: {}, outputs: {configMapName: settings}}");
        world.sources.insert(
            "ConfigMap/settings".into(),
            json!({"metadata": {"ownerReferences": [{"uid": owner}]}}),
        );
        world.settle();
        assert_eq!(world.cluster.get("outputs-settings").is_none(), is_taken, "{owner}");
        assert_eq!(
            world
                .condition("Deployed")
                .message
                .contains("exists and is not this site's"),
            is_taken,
            "{owner}"
        );
    }
}

#[test]
fn the_region_is_left_out_where_the_xrd_may_lack_it() {
    let references = json!({"resourceRefs": [{"kind": "Bucket", "name": "a"}]});
    let showing = |bucket: Value| json!({"status": {"buckets": [bucket]}});
    for (why, shown, has_outputs, has_region) in [
        ("a new site", json!({}), false, true),
        (
            "a site of an earlier release",
            showing(json!({"name": "files"})),
            false,
            false,
        ),
        ("its XRD has outputs", showing(json!({"name": "files"})), true, true),
        (
            "its XRD has defaulted the field",
            showing(json!({"name": "files", "region": ""})),
            false,
            true,
        ),
        (
            "Crossplane has refused its status",
            json!({"spec": {"crossplane": references}}),
            false,
            false,
        ),
        ("so has Crossplane 1", json!({"spec": references}), false, false),
    ] {
        let mut world = World::of(
            UPJET,
            if has_outputs {
                "{bucket: {}, outputs: {configMapName: a}}"
            } else {
                "{bucket: {}}"
            },
        );
        patch(&mut world.site, &shown);
        world.settle();
        assert_eq!(
            world.site["status"]["buckets"][0].get("region").is_some(),
            has_region,
            "{why}"
        );
    }
}

#[test]
fn a_claims_outputs_go_to_its_namespace() {
    let mut world = World::of(PROVIDER_AWS, "{bucket: {}, outputs: {configMapName: out}}");
    world.site["metadata"]["labels"] =
        json!({"crossplane.io/claim-name": "a", "crossplane.io/claim-namespace": "team-a"});
    world.settle();
    assert_eq!(
        world.cluster.get("outputs-out").unwrap()["metadata"]["namespace"],
        "team-a"
    );
}

#[test]
fn tls_is_demanded_only_while_the_edge_uses_nothing_else() {
    let plain = "{defaultCacheBehavior: {viewerProtocolPolicy: allow-all}, bucket: {requireTLS: null}}";
    let strict = "{defaultCacheBehavior: null, bucket: {requireTLS: true}}";
    let mut world = World::running(PROVIDER_AWS, NAMED);
    for edit in [plain, strict, plain] {
        world.edit(edit);
        assert_eq!(
            world
                .settle_with(|world| world.aws.serves("a.example.com").unwrap())
                .updates,
            1,
            "{edit}"
        );
        assert_eq!(policy(&world).contains("SecureTransport"), edit == strict);
    }
}

#[test]
fn files_go_only_if_that_was_stated_before_the_bucket_is_dropped() {
    let drop_it = "{bucket: null, loadBalancer: {endpoint: lb.example.com}}";
    for (why, before, along, are_deleted) in [
        ("it was stated", &["DeleteWithFiles"][..], None, true),
        ("Delete takes only an empty bucket", &["Delete"], None, false),
        ("it was taken back", &["DeleteWithFiles", "Delete"], None, false),
        (
            "it was taken back altogether",
            &["DeleteWithFiles", "Orphan"],
            None,
            false,
        ),
        (
            "the platform states it only as the bucket goes",
            &["Delete"],
            Some("DeleteWithFiles"),
            false,
        ),
    ] {
        let mut world = World::running(UPJET, NAMED);
        world.aws.buckets_with_files.insert("files".into());
        for policy in before {
            world.edit(&format!("{{bucket: {{deletionPolicy: {policy}}}}}"));
            assert_eq!(world.settle().updates, 0, "{why}");
            assert!(world.is_ready(), "{why}");
        }
        if let Some(policy) = along {
            world.input["enforced"] = json!({"bucket": {"deletionPolicy": policy}});
        }
        world.edit(drop_it);
        world.settle();
        assert_eq!(world.aws.buckets_with_files.is_empty(), are_deleted, "{why}");
        assert_eq!(world.aws.deletions_in_use, [""; 0], "{why}");
    }
}

#[test]
fn what_cannot_work_is_refused() {
    let rows = [
        (
            "bucket: {create: true, writers: ['*']}",
            "bucket.writers: \"*\" is not a role's ARN",
        ),
        (
            "bucket: {create: true, writers: ['arn:aws:iam::111122223333:role/a\"b']}",
            "is not a role's ARN",
        ),
        (
            "bucket: {create: true, deletionPolicy: DeleteWithFiles}",
            "deletionPolicy: aws.crossplane.io cannot empty",
        ),
        (
            "bucket: {create: true, requireTLS: true}, defaultCacheBehavior: {targetOriginID: s3Origin, viewerProtocolPolicy: allow-all}",
            "bucket.requireTLS: CloudFront may ask \"s3Origin\" over HTTP",
        ),
        (
            "outputs: {configMapName: other/a}",
            "outputs.configMapName: \"other/a\" is not a ConfigMap's name",
        ),
    ];
    assert_each_refused(PROVIDER_AWS, "{}", &rows);
    let on_anothers_bucket = respond(UPJET, "{bucket: {versioning: true}}", "{}");
    assert!(
        on_anothers_bucket
            .condition("Valid")
            .message
            .contains("bucket.versioning: has no effect")
    );
}

#[test]
fn the_outputs_name_the_sites_own_bucket() {
    let origins = "origins: [{id: shared, bucket: {name: shared}}, {id: a, bucket: {name: first, create: true}},
        {id: b, bucket: {name: second, create: true}}, {id: app, domainName: app.example.com}]";
    for (why, target, want) in [
        ("the default behavior's", "b", "second"),
        ("else the first created", "app", "first"),
    ] {
        let mut world = World::of(
            UPJET,
            &format!("{{{origins}, defaultCacheBehavior: {{targetOriginID: {target}}}}}"),
        );
        world.edit("{outputs: {configMapName: out}}");
        world.settle();
        assert_eq!(
            world.cluster.get("outputs-out").unwrap()["data"]["BUCKET"],
            want,
            "{why}"
        );
    }
}

#[test]
fn the_outputs_stay_while_their_new_name_is_taken() {
    let mut world = World::running(UPJET, "{bucket: {}, outputs: {configMapName: out}}");
    world
        .sources
        .insert("ConfigMap/settings".into(), json!({"metadata": {"name": "settings"}}));
    world.edit("{outputs: {configMapName: settings}}");
    world.settle();
    assert!(world.cluster.get("outputs-out").is_some());
    assert!(!world.is_ready());
}

#[test]
fn the_way_to_move_a_bucket_keeps_its_files() {
    let mut world = World::running(UPJET, "{bucket: {deletionPolicy: DeleteWithFiles}}");
    world.edit("{bucket: {region: eu-west-1}}");
    let refusal = world.run_pipeline().fatal().unwrap().to_owned();
    assert!(refusal.contains("first set deletionPolicy: Orphan"), "{refusal}");
}

#[test]
fn an_origin_that_names_a_generated_bucket_must_agree_on_it() {
    let mut world = World::running(UPJET, "{bucket: {deletionPolicy: DeleteWithFiles}}");
    let name = text(&world.site["status"]["buckets"][0]["name"]).to_owned();
    world.edit(&format!(
        "{{origins: [{{id: again, bucket: {{name: {name}, create: true, deletionPolicy: Orphan}}}}]}}"
    ));
    let refusal = world.run_pipeline().fatal().unwrap().to_owned();
    assert!(
        refusal.contains("origins[0].bucket.deletionPolicy: differs"),
        "{refusal}"
    );
}
