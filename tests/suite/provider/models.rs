//! Holds the models to real things: provider-aws's own verdicts, and recorded CloudFront responses.

use serde_json::{Value, json};

use crate::model::{cloudfront, provider_aws};
use crate::support::corpus::{config_in, corpus, verdicts};

use crate::support::*;

#[test]
#[ignore = "needs CLOUDFRONT_TEST_DATA"]
fn the_provider_aws_model_agrees_with_every_verdict() {
    let cases = verdicts();
    assert_eq!(cases.len(), 327);
    for (index, case) in cases.iter().enumerate() {
        let spec = &case["forProvider"]["distributionConfig"];
        let (filled, is_up_to_date) = provider_aws::judge(spec, &cloudfront::from_api(&case["readBack"]));
        assert_eq!(
            filled != *spec,
            case["lateInitChangesSpec"] == true,
            "case {index} {}",
            case["name"]
        );
        assert_eq!(is_up_to_date, case["upToDate"] == true, "case {index} {}", case["name"]);
        if let Some(is_complete) = case["updateRequestComplete"].as_bool() {
            let is_missing = cloudfront::validate_update(&provider_aws::request(&filled))
                .is_err_and(|error| error.contains("is missing"));
            assert_eq!(!is_missing, is_complete, "{}", case["name"]);
        }
    }
}

/// Everything that was recorded is in the model's answer. Older recordings lack newer members.
#[track_caller]
fn assert_covers(modelled: &Value, recorded: &Value, at: &str) {
    match recorded {
        Value::Object(fields) => {
            for (key, value) in fields {
                assert_covers(&modelled[key], value, &format!("{at}.{key}"));
            }
        }
        Value::Array(entries) => {
            assert_eq!(items(modelled).len(), entries.len(), "{at}");
            let is_shuffled = cloudfront::SHUFFLED
                .split_whitespace()
                .any(|name| at.ends_with(&format!("{name}.items")));
            for (index, entry) in entries.iter().enumerate() {
                // The recordings' origin ids were replaced, so their order tells nothing.
                let same = items(modelled).iter().find(|other| {
                    (is_shuffled && *other == entry) || (entry.get("id").is_some() && other["id"] == entry["id"])
                });
                assert_covers(same.unwrap_or(&modelled[index]), entry, at);
            }
        }
        _ => assert_eq!(modelled, recorded, "{at}"),
    }
}

fn from_cloudformation(value: &Value) -> Value {
    match value {
        Value::Array(entries) => json!({"Items": entries.iter().map(from_cloudformation).collect::<Value>()}),
        Value::Object(fields) => {
            let names = [
                ("OriginCustomHeaders", "CustomHeaders"),
                ("IPV6Enabled", "IsIPV6Enabled"),
            ];
            let name = |key: &str| {
                names
                    .iter()
                    .find(|(old, _)| *old == key)
                    .map_or(key, |(_, new)| new)
                    .to_owned()
            };
            let kept = fields.iter().filter(|(_, value)| **value != json!([]));
            let mut object = Value::Object(
                kept.map(|(key, value)| (name(key), from_cloudformation(value)))
                    .collect(),
            );
            if let Some(cached) = object.as_object_mut().unwrap().remove("CachedMethods") {
                object["AllowedMethods"]["CachedMethods"] = cached;
            }
            if let Some(code) = object.get_mut("ResponseCode") {
                *code = code.to_string().into();
            }
            object
        }
        scalar => scalar.clone(),
    }
}

#[test]
#[ignore = "needs CLOUDFRONT_TEST_DATA"]
fn the_cloudfront_model_agrees_with_every_recording() {
    let folder = corpus("readback");
    let files = files_in(&folder, "json");
    assert_eq!(files.len(), 11);
    for file in files {
        let name = file.file_name().unwrap().to_str().unwrap();
        let recording = read(&file);
        let (written, mut read) = match (recording.get("written"), recording.pointer("/DistributionList/Items/0")) {
            (Some(written), _) => (
                config_in(&from_cloudformation(written)),
                config_in(&from_cloudformation(&recording["read"])),
            ),
            (_, Some(summary)) => (config_in(summary), config_in(summary)),
            _ => (config_in(&recording), config_in(&recording)),
        };
        // Lists spell it in capitals, CloudFormation has its own defaults, and 2017 still allowed SSLv3.
        read["httpVersion"] = text(&read["httpVersion"])
            .to_lowercase()
            .replace("http1.1", "http2")
            .into();
        if name.starts_with("03") {
            read["viewerCertificate"]["minimumProtocolVersion"] = "TLSv1".into();
        }
        if written.get("comment").is_none() {
            patch(&mut read, &json!({"comment": null}));
        }
        assert_covers(&cloudfront::read_back(&written), &read, name);
    }
}
