//! A finding is one line, names the field as it was written, and stands in order.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::by_hand::by_hand;
use crate::support::client::Request;
use crate::support::*;

fn paths_of_findings(site: &Value) -> Vec<String> {
    check_as_json(site)
        .1
        .iter()
        .map(|finding| text(&finding["path"]).replace("spec.parameters.", ""))
        .collect()
}

#[test]
fn cors_that_is_stated_as_headers_is_found_there() {
    let site = read("tests/faults/files/header-error-path.yaml");
    assert_eq!(
        paths_of_findings(&site),
        ["allCacheBehaviors.responseHeaders.Access-Control-Allow-Origin"]
    );
    for (why, stated, want) in [
        (
            "in the user's letter case",
            "defaultCacheBehavior: {responseHeaders: {access-control-allow-origin: '*', access-control-expose-headers: a b}}",
            "defaultCacheBehavior.responseHeaders.access-control-expose-headers",
        ),
        (
            "a missing header belongs beside the others",
            "allCacheBehaviors: {responseHeaders: {Access-Control-Max-Age: '1'}}",
            "allCacheBehaviors.responseHeaders.Access-Control-Allow-Origin",
        ),
        (
            "and so does a missing field",
            "allCacheBehaviors: {cors: {maxAge: 1}}",
            "allCacheBehaviors.cors.origins",
        ),
    ] {
        let site = website(UPJET, parameters(&format!("{{bucket: {{}}, {stated}}}")));
        assert_eq!(paths_of_findings(&site), [want], "{why}");
    }
}

#[test]
fn entries_of_a_list_are_in_the_order_of_their_numbers() {
    let behavior = |index| json!({"pathPattern": format!("/{index}"), "targetOriginID": "gone"});
    let site = website(
        UPJET,
        json!({"bucket": {}, "cacheBehaviors": (0..12).map(behavior).collect::<Value>()}),
    );
    let wanted: Vec<_> = (0..12)
        .map(|index| format!("cacheBehaviors[{index}].targetOriginID"))
        .collect();
    assert_eq!(paths_of_findings(&site), wanted);
}

/// The JSON pointer of each text within `value`.
fn texts(value: &Value, pointer: &str) -> Vec<String> {
    let within = |key: String, inner| texts(inner, &format!("{pointer}/{}", key.replace('/', "~1")));
    match value {
        Value::String(_) => vec![pointer.to_owned()],
        Value::Array(items) => items
            .iter()
            .enumerate()
            .flat_map(|(index, one)| within(index.to_string(), one))
            .collect(),
        Value::Object(fields) => fields.iter().flat_map(|(key, one)| within(key.clone(), one)).collect(),
        _ => Vec::new(),
    }
}

/// What no example states.
const RARE_TEXTS: &str = "
bucket: {path: /web}
loadBalancer: {endpoint: lb.example.com, vpcOriginID: vo_1}
origins: [{id: spare, domainName: spare.example.com}]
originGroups: [{id: both, primary: s3Origin, fallback: spare}]
defaultRootObject: home.html
description: A site
logging: {bucket: logs, prefix: site/}
certificateARN: $CERTIFICATE
providerConfigRef: {name: other}
defaultCacheBehavior:
  trustedSigners: [self]
  realtimeLogConfigARN: arn:aws:cloudfront::111122223333:realtime-log-config/all
  fieldLevelEncryptionID: C1EXAMPLE
  functionAssociations: [{eventType: viewer-response, functionARN: 'arn:aws:cloudfront::111122223333:function/own'}]
  forwardedValues:
    {queryString: true, queryStringCacheKeys: [a], headers: [A], cookies: {forward: whitelist, whitelistedNames: [a]}}
";

#[test]
fn a_control_character_is_refused_in_every_text_that_is_one_line() {
    let rare = Example {
        name: "rare".into(),
        site: website(UPJET, parameters(RARE_TEXTS)),
        input: input(UPJET),
    };
    let mut tried = BTreeSet::new();
    let mut accepted = Vec::new();
    for Example { name, site, input } in examples(UPJET).into_iter().chain([rare]) {
        assert_eq!(Request::new(&site, &input).run().fatal(), None, "{name}");
        for pointer in texts(&site["spec"]["parameters"], "/spec/parameters") {
            if !tried.insert(pointer.replace(char::is_numeric, "")) {
                continue;
            }
            let characters: &[char] = match pointer.as_str() {
                code if code.ends_with("/code") => &[],
                lines if lines.ends_with("/description") || lines.contains("/responseHeaders/") => &['\0'],
                _ => &['\0', '\n'],
            };
            for character in characters {
                let mut spoilt = site.clone();
                let value = spoilt.pointer_mut(&pointer).unwrap();
                *value = format!("{}{character}", text(value)).into();
                if Request::new(&spoilt, &input).run().fatal().is_none() {
                    accepted.push(format!("{name}: {pointer}: {character:?}"));
                }
            }
        }
    }
    assert!(accepted.is_empty(), "{accepted:#?}");
}

#[test]
fn a_line_break_in_a_path_is_named_in_a_website_and_in_a_distribution() {
    assert_eq!(
        paths_of_findings(&read("tests/faults/files/path-newline.yaml")),
        ["bucket.path"]
    );
    let distribution = by_hand(UPJET, &[]);
    for (field, spoilt) in [
        ("origin[0].originPath", "/web\n"),
        ("origin[0].originId", "one\0"),
        ("defaultRootObject", "index.html\n"),
        ("comment", "two\nlines and a bell\u{7}"),
    ] {
        let mut distribution = distribution.clone();
        let config = &mut distribution["spec"]["forProvider"];
        match field.strip_prefix("origin[0].") {
            Some(field) => config["origin"][0][field] = spoilt.into(),
            None => config[field] = spoilt.into(),
        }
        let paths = paths_of_findings(&distribution);
        assert!(
            paths.contains(&format!("spec.forProvider.{field}")),
            "{field}: {paths:?}"
        );
    }
}

#[test]
fn the_name_of_a_file_starts_no_line_of_its_own() {
    let refused = website(UPJET, parameters("{bucket: {}, colour: red}")).to_string();
    let files: [(&str, &[u8]); 4] = [
        ("sites/a\n::error::refused.yaml", refused.as_bytes()),
        ("sites/b\n::error::unreadable.yaml", b"["),
        ("sites/c\n::error::passed-over.txt", b""),
        ("::error::named.yaml", refused.as_bytes()),
    ];
    for command in [
        "check sites ::error::named.yaml",
        "check --fix sites",
        "render sites",
        "explain sites /",
        "import sites",
    ] {
        let run = cli(command, &files);
        let said = run.out + &run.err;
        assert!(said.contains(r"b\n::error::unreadable.yaml"), "{command}: {said}");
        assert!(said.lines().all(|line| !line.starts_with("::")), "{command}: {said}");
    }
}
