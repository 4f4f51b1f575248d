//! Going live with a release, and back.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::model::World;
use crate::model::aws::Thing;
use crate::support::edge::{send, send_with};
use crate::support::rollout::settle_serving;
use crate::support::*;

const NAME: &str = "a.example.com";
const PLAIN: &str = "{domain: a.example.com, zone: example.com, bucket: {}, outputs: {configMapName: out}}";
const ERROR_PAGE: &str = "{customErrorResponses: [{errorCode: 404, responseCode: 404, responsePagePath: /404.html}]}";

fn at_release_1(provider: &str) -> World {
    let mut world = World::running(provider, PLAIN);
    world.edit("{release: {name: '1', shared: [/assets/*]}}");
    assert_eq!(settle_serving(&mut world, NAME).updates, 1);
    world
}

/// The path that the edge asks the bucket for.
fn served(world: &World) -> String {
    let edge = &world.aws.distributions.values().next().unwrap().edge;
    let code = world.aws.code_on_request(&edge["defaultCacheBehavior"]);
    code.map_or("/a.html".to_owned(), |code| send(code, "GET", NAME, "/a.html"))
}

fn outputs(world: &World) -> Value {
    let key = world.cluster.keys().into_iter().find(|key| key.starts_with("outputs"));
    world.cluster.get(&key.unwrap()).unwrap()["data"].clone()
}

#[test]
fn a_release_is_named_and_ready_only_once_it_is_served() {
    for provider in [UPJET, UPJET_CLUSTER, ACK] {
        for (more, updates) in [("{}", 0), (ERROR_PAGE, 1)] {
            let mut world = at_release_1(provider);
            world.edit(more);
            world.settle();
            for name in ["2", "1"] {
                world.edit(&format!("{{release: {{name: '{name}'}}}}"));
                let cost = world.settle_with(|world| {
                    world.aws.serves(NAME).unwrap();
                    if world.is_ready() || world.site["status"]["release"] == name {
                        assert_eq!(served(world), format!("/releases/{name}/a.html"));
                        assert!(!world.is_code_arriving(), "{provider}: some edges have the old release");
                        assert_eq!(&world.aws.distributions.values().next().unwrap().edge, world.live());
                    }
                });
                assert!(world.is_ready(), "{provider}: {:?}", world.last.conditions);
                assert_eq!(cost.updates, updates, "{provider} {more}");
                assert_eq!(world.site["status"]["release"], name);
            }
            world.assert_quiet(2, provider);
        }
    }
}

#[test]
fn the_outputs_say_where_to_upload_and_what_to_keep() {
    let mut world = at_release_1(UPJET);
    world.aws.missing_files.insert("web/releases/3/index.html".into());
    world.edit("{bucket: {path: /web}, release: {name: '3', canary: {name: '2', percent: 5}, previews: {domain: '*.p.example.com'}}}");
    world.settle();
    let outputs = outputs(&world);
    assert_eq!(outputs["UPLOAD_URL"], format!("s3://{}/web", text(&outputs["BUCKET"])));
    for (name, wanted) in [
        ("RELEASE", "1"),
        ("RELEASES_IN_USE", "1 2 3"),
        ("SHARED_FOLDERS", "assets"),
        ("PREVIEW_DOMAIN", "p.example.com"),
    ] {
        assert_eq!(outputs[name], wanted, "{name}");
    }
}

#[test]
fn the_old_release_is_served_until_the_new_one_is_there() {
    let mut world = at_release_1(UPJET);
    world.edit(ERROR_PAGE);
    world.settle();
    world.aws.missing_files.insert("releases/2/index.html".into());
    world.edit("{release: {name: '2'}, redirects: [{from: /old, to: /new}]}");
    world.settle_with(|world| assert_eq!(served(world), "/releases/1/a.html"));
    let deployed = world.condition("Deployed");
    assert!(
        deployed.reason == "Waiting" && deployed.message.contains("the release 2 to be uploaded"),
        "{deployed:?}"
    );
    assert_eq!(world.site["status"]["release"], "1");
    world.aws.serves(NAME).unwrap();
    assert!(world.live().to_string().contains("/releases/1/404.html"));
    let code = world
        .aws
        .code_on_request(&world.live()["defaultCacheBehavior"])
        .unwrap();
    assert_eq!(
        send(code, "GET", NAME, "/old"),
        "/releases/1/old",
        "the redirect is meant for the new release"
    );

    world.aws.missing_files.clear();
    settle_serving(&mut world, NAME);
    assert_eq!(served(&world), "/releases/2/a.html");
    assert!(world.live().to_string().contains("/releases/2/404.html"));
    assert!(
        !world
            .cluster
            .keys()
            .iter()
            .any(|key| key.starts_with("release-lookup-"))
    );
}

#[test]
fn a_running_site_goes_on_as_it_is_until_its_first_release_is_there() {
    let mut world = World::running(UPJET, PLAIN);
    world.aws.missing_files.insert("releases/1/index.html".into());
    world.edit("{release: {name: '1'}}");
    world.edit(ERROR_PAGE);
    let cost = world.settle_with(|world| assert_eq!(served(world), "/a.html"));
    assert!(
        !world.is_ready() && !world.live().to_string().contains("/releases/"),
        "{cost:?}"
    );
    assert_eq!(outputs(&world)["RELEASES_IN_USE"], "1");

    world.aws.missing_files.clear();
    settle_serving(&mut world, NAME);
    assert_eq!(served(&world), "/releases/1/a.html");
    world.edit("{release: null}");
    assert_eq!(settle_serving(&mut world, NAME).updates, 1);
    assert_eq!(
        (served(&world), &world.site["status"]["release"]),
        ("/a.html".into(), &Value::Null)
    );
}

#[test]
fn a_new_site_tells_where_to_upload_and_gets_its_name_with_its_first_release() {
    for more in [
        "{}",
        "{bucket: {name: files, access: None}}",
        "{basicAuth: {secretName: login}}",
    ] {
        let mut world = World::of(UPJET, PLAIN);
        world.edit("{release: {name: '1'}}");
        world.edit(more);
        world.aws.missing_files.insert("releases/1/index.html".into());
        world.settle();
        assert!(!world.is_ready() && world.aws.serves(NAME).is_err(), "{more}");
        assert!(text(&outputs(&world)["UPLOAD_URL"]).starts_with("s3://"), "{more}");

        world.aws.missing_files.clear();
        world.settle_with(|world| {
            if world.aws.serves(NAME).is_ok() {
                let answer = served(world);
                assert!(["/releases/1/a.html", "401"].contains(&answer.as_str()), "{more}");
                assert!(!world.is_code_arriving(), "{more}: some edges still answer 404");
            }
        });
        assert!(world.is_ready(), "{more}");
    }
}

#[test]
fn a_site_of_previews_gets_a_new_name_only_once_its_first_release_is_served() {
    for provider in [UPJET, UPJET_CLUSTER, ACK] {
        let mut world = World::of(provider, PLAIN);
        world.edit("{release: {previews: {domain: '*.p.example.com'}}}");
        world.settle();
        world.aws.faults.publishing_fails = true;
        world.edit("{release: {name: '1'}, aliases: [b.example.com]}");
        world.settle();
        assert_eq!(served(&world), "404", "{provider}");
        assert!(world.aws.serves("b.example.com").is_err(), "{provider}");

        world.aws.faults.publishing_fails = false;
        world.settle_with(|world| {
            if world.aws.serves("b.example.com").is_ok() {
                assert_eq!(served(world), "/releases/1/a.html", "{provider}");
                assert!(!world.is_code_arriving(), "{provider}: some edges still answer 404");
            }
        });
        assert!(world.is_ready(), "{provider}: {:?}", world.last.conditions);
        world.aws.serves("b.example.com").unwrap();
    }
}

#[test]
fn a_restored_site_keeps_its_release_while_the_next_is_missing() {
    let mut world = at_release_1(UPJET);
    world.aws.missing_files.insert("releases/2/index.html".into());
    world.edit("{release: {name: '2'}}");
    world.settle();
    world.restore_from_backup();
    world.settle_with(|world| assert_eq!(served(world), "/releases/1/a.html"));
    assert_eq!(world.site["status"]["release"], "1");
}

#[test]
fn previews_whose_password_cannot_be_read_admit_nobody_and_the_site_stays_public() {
    for provider in [UPJET, ACK] {
        let mut world = at_release_1(provider);
        world.edit("{release: {previews: {domain: '*.p.example.com'}}}");
        world.settle();
        world.edit("{release: {previews: {basicAuth: {secretName: missing}}}}");
        world.settle_with(|world| assert_eq!(served(world), "/releases/1/a.html"));
        let code = world
            .aws
            .code_on_request(&world.live()["defaultCacheBehavior"])
            .unwrap();
        assert_eq!(send(code, "GET", "x.p.example.com", "/a.html"), "401", "{provider}");
        assert!(!world.is_ready());
    }
}

/// Either release may have pages that the other's guards would leave open.
#[test]
fn a_release_and_the_guards_of_the_same_edit_arrive_together() {
    const TEAM: &str = "{pathPattern: /team/*, targetOriginID: s3Origin";
    for provider in [UPJET, ACK] {
        let mut world = at_release_1(provider);
        for (name, behaviors) in [
            ("2", format!("[{TEAM}, basicAuth: {{secretName: login}}}}]")),
            ("3", "[]".to_owned()),
            ("2", format!("[{TEAM}, trustedKeyGroups: [k]}}]")),
            ("3", "[]".to_owned()),
        ] {
            world.aws.missing_files.insert(format!("releases/{name}/index.html"));
            world.edit(&format!("{{release: {{name: '{name}'}}, cacheBehaviors: {behaviors}}}"));
            for _ in 0..2 {
                world.settle_with(|world| {
                    let edge = &world.aws.distributions.values().next().unwrap().edge;
                    let is_guarded = !items(&edge["cacheBehaviors"]["items"]).is_empty();
                    assert_eq!(
                        served(world) == "/releases/2/a.html",
                        is_guarded,
                        "{provider}, {behaviors}"
                    );
                });
                world.aws.missing_files.clear();
            }
            assert!(world.is_ready(), "{provider}: {:?}", world.last.conditions);
        }
    }
}

/// The new release may have pages that only the office is to see.
#[test]
fn a_release_waits_for_the_firewall_of_the_same_edit() {
    for provider in [UPJET, ACK] {
        let mut world = at_release_1(provider);
        for (why, name, guard) in [
            ("a web ACL is attached", "2", format!("webACLID: '{WEB_ACL}'")),
            (
                "a firewall takes its place",
                "3",
                "webACLID: null, firewall: {allowIPs: [203.0.113.0/24]}".to_owned(),
            ),
            (
                "its list is narrowed",
                "4",
                "firewall: {allowIPs: [203.0.113.0/28]}".to_owned(),
            ),
        ] {
            world.edit(&format!("{{release: {{name: '{name}'}}, {guard}}}"));
            let mut guards_with_the_release = Vec::new();
            world.settle_with(|world| {
                if served(world) == format!("/releases/{name}/a.html") {
                    guards_with_the_release.push(web_acl_at_the_edge(world));
                }
            });
            assert!(world.is_ready(), "{provider}, {why}: {:?}", world.last.conditions);
            guards_with_the_release.dedup();
            assert_eq!(
                guards_with_the_release,
                [web_acl_at_the_edge(&world)],
                "{provider}, {why}"
            );
        }
    }
}

/// Its ARN, and its rules if the site made it.
fn web_acl_at_the_edge(world: &World) -> String {
    let arn = text(&world.aws.distributions.values().next().unwrap().edge["webACLID"]);
    match world.aws.things.get(arn) {
        Some(Thing::Settings { settings, .. }) => format!("{arn} {settings}"),
        _ => arn.to_owned(),
    }
}

#[test]
fn a_release_is_looked_for_again_where_the_files_have_moved() {
    let mut world = at_release_1(UPJET);
    world.aws.missing_files.insert("web/releases/1/index.html".into());
    world.edit("{bucket: {path: /web}}");
    world.settle_with(|world| assert_eq!(world.live()["origins"]["items"][0]["originPath"], ""));
    assert!(text(&outputs(&world)["UPLOAD_URL"]).ends_with("/web"));
    world.aws.missing_files.clear();
    assert_eq!(settle_serving(&mut world, NAME).updates, 1);
}

#[test]
fn a_new_login_does_not_wait_for_a_missing_release() {
    let mut world = at_release_1(UPJET);
    world.edit("{basicAuth: {secretName: login}}");
    world.settle();
    world.aws.missing_files.insert("releases/2/index.html".into());
    world.edit("{release: {name: '2'}}");
    world.secrets.insert("login".into(), login("login", "new"));
    assert_eq!(world.settle().updates, 0);
    let code = world
        .aws
        .code_on_request(&world.live()["defaultCacheBehavior"])
        .unwrap();
    let headers = json!({"authorization": {"value": format!("Basic {}", BASE64_STANDARD.encode("ann:new"))}});
    assert_eq!(send_with(code, "GET", headers, "/a.html"), "/releases/1/a.html");
}
