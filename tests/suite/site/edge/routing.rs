//! The code that `routing` and `redirectFrom` generate, run in QuickJS and njs.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::model::aws::Thing;
use crate::model::{World, each_behavior};
use crate::support::call::respond;
use crate::support::edge::send;
use crate::support::*;

/// The published code of each behavior, by pattern.
fn published(name: &str) -> Vec<(String, Option<String>)> {
    let Example { site, input, .. } = example(ACK, name);
    let mut world = World::new(site, input);
    world.settle();
    let code = |behavior: &Value| match world
        .aws
        .things
        .get(text(&behavior["functionAssociations"]["items"][0]["functionARN"]))
    {
        Some(Thing::Function { live, .. }) => live.clone(),
        _ => None,
    };
    each_behavior(world.live())
        .map(|behavior| (text(&behavior["pathPattern"]).to_owned(), code(behavior)))
        .collect()
}

fn visit(code: &str, host: &str, target: &str) -> String {
    send(code, "GET", host, target)
}

/// https://github.com/aws-samples/sample-collaborative-ai-dlc/issues/186
#[test]
fn a_single_page_app_serves_deep_links_and_leaves_the_api_alone() {
    let behaviors = published("spa-with-api");
    assert_eq!(
        behaviors
            .iter()
            .map(|(pattern, code)| (pattern.as_str(), code.is_some()))
            .collect::<Vec<_>>(),
        [("/api", false), ("/api/*", false), ("/assets/*", true), ("", true)]
    );
    for (why, target, wanted) in [
        ("the root", "/", "/index.html"),
        ("a deep link", "/users/42?tab=a", "/index.html"),
        ("a dot before the last segment", "/v1.2/users/", "/index.html"),
        ("a missing script must stay a 404", "/assets/gone.js", "/assets/gone.js"),
    ] {
        assert_eq!(
            visit(behaviors[3].1.as_ref().unwrap(), "console.example.com", target),
            wanted,
            "{why}"
        );
    }
}

#[test]
fn a_directory_index_redirects_within_the_site_alone() {
    let code = published("docs-site").remove(0).1.unwrap();
    for (why, target, wanted) in [
        ("the root", "/", "/index.html"),
        ("a folder", "/guide/", "/guide/index.html"),
        ("a dotted folder", "/v1.2/", "/v1.2/index.html"),
        ("a file", "/guide/a.css", "/guide/a.css"),
        ("a folder without its slash", "/guide", "301 /guide/"),
        ("repeated keys", "/guide?a=1&a=2&b=", "301 /guide/?a=1&a=2&b="),
        (
            "encoded keys and values",
            "/a%20b?k%26=v%3D%20",
            "301 /a%20b/?k%26=v%3D%20",
        ),
        (
            "a key that objects have too",
            "/a?constructor=1",
            "301 /a/?constructor=1",
        ),
        (
            "two slashes would name a host",
            "//evil.example/x",
            "301 /evil.example/x/",
        ),
        ("so would a backslash", "/\\evil.example/x", "301 /evil.example/x/"),
        (
            "and a tab between slashes",
            "/\t//evil.example/x",
            "301 /evil.example/x/",
        ),
    ] {
        assert_eq!(visit(&code, "docs.example.com", target), wanted, "{why}");
    }
}

#[test]
fn the_apex_redirects_on_every_behavior() {
    let behaviors = published("apex-and-www");
    assert_eq!(behaviors.len(), 2);
    for code in behaviors.into_iter().map(|(_, code)| code.unwrap()) {
        for host in ["example.com", "EXAMPLE.com.", "example.com:443"] {
            assert_eq!(
                visit(&code, host, "/forms/a?x=1&x=%2F"),
                "301 https://www.example.com/forms/a?x=1&x=%2F",
                "{host}"
            );
        }
        assert_eq!(
            visit(&code, "example.com", "//evil.example/"),
            "301 https://www.example.com//evil.example/"
        );
        assert_eq!(visit(&code, "www.example.com", "/a.html"), "/a.html");
        assert!(code.len() < 10_240, "it keeps to ES 5.1");
        assert!(
            !["=>", "let ", "const ", "`", "${"]
                .iter()
                .any(|newer| code.contains(newer)),
            "it keeps to ES 5.1"
        );
    }
}

/// `send` runs both engines, and fails if they differ.
#[test]
fn the_engines_agree_on_each_examples_generated_functions() {
    let mut generated = std::collections::BTreeSet::new();
    for Example { site, input, .. } in accepted_examples(ACK) {
        let response = client::Request::new(&site, &input).run();
        for key in response
            .keys()
            .into_iter()
            .filter(|key| key.starts_with("routing-") || key.starts_with("chained-"))
        {
            let code = BASE64_STANDARD
                .decode(text(&response.resource(key)["spec"]["functionCode"]))
                .unwrap();
            generated.insert(String::from_utf8(code).unwrap());
        }
    }
    assert!(
        generated.len() > 5,
        "the examples have only {} generated functions",
        generated.len()
    );
    for code in generated {
        for target in ["/", "/guide?a=1&a=2", "/pricing", "/blog/%c3%a9.html"] {
            assert_ne!(
                visit(&code, "example.com", target),
                "null",
                "{target} gets no answer from\n{code}"
            );
        }
    }
}

#[test]
fn names_that_do_not_fit_a_function_or_are_no_names_are_refused() {
    let many: Vec<_> = (0..300)
        .map(|index| format!("a-rather-long-name-that-is-number-{index}.example.com"))
        .collect();
    for (names, wanted) in [
        (json!(many), "10 kB"),
        (json!(["a\"];alert(1)//.example.com"]), "is not a host name"),
    ] {
        let change = json!({"domain": "www.example.com", "certificateARN": CERTIFICATE, "redirectFrom": names});
        assert!(
            respond(UPJET, &change.to_string(), "{}")
                .fatal()
                .unwrap()
                .contains(wanted)
        );
    }
}
