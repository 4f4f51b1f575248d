//! Pretends that a provider has done its work, to show a site's end state offline.

use serde_json::{Value, json};

use super::managed::EXTERNAL_NAME;
use super::manifest::ADOPTED;
use crate::document::{Object, digest};

pub struct Placeholders {
    pub id: String,
    pub arn: String,
}

impl Placeholders {
    pub const HOST: &str = "placeholder.cloudfront.net";

    /// The name and the value of the record that validates `name`.
    pub fn validation(name: &Value) -> (String, &'static str) {
        (
            format!("_placeholder.{}.", name.as_str().unwrap_or_default().trim_start_matches("*.")),
            "_placeholder.acm-validations.aws.",
        )
    }
}

/// `object` as it would be observed. Ids that `seen` has already are kept.
pub fn settle(key: &str, mut object: Value, seen: Option<&Value>) -> Value {
    let group = object["apiVersion"].as_str().unwrap_or_default();
    let Some(provider) =
        super::ALL.into_iter().find(|provider| group.contains(&format!(".{}/", provider.capabilities().name)))
    else {
        return object;
    };
    let known = |paths: &[&str]| paths.iter().find_map(|path| seen?.pointer(path)?.as_str()).map(str::to_owned);
    let annotations = &object["metadata"]["annotations"];
    let id = known(&[
        "/status/id",
        "/status/atProvider/id",
        "/status/atProvider/distribution/id",
        "/status/atProvider/cloudFrontOriginAccessIdentity/id",
    ])
    .or_else(|| annotations[ADOPTED].as_str().map(str::to_owned))
    .unwrap_or_else(|| format!("EPLACEHOLDER{}", digest(&[key], 4).to_uppercase()));
    let name = annotations[EXTERNAL_NAME].as_str().or(object["spec"]["name"].as_str()).unwrap_or_default();
    let arn = known(&[
        "/status/ackResourceMetadata/arn",
        "/status/atProvider/arn",
        "/status/atProvider/distribution/arn",
        "/status/atProvider/certificateARN",
    ]);
    let arn = arn.unwrap_or_else(|| match object["kind"].as_str() {
        Some("Certificate") => {
            format!("arn:aws:acm:us-east-1:000000000000:certificate/placeholder-{}", digest(&[key], 4))
        }
        Some("Function") => format!("arn:aws:cloudfront::000000000000:function/{name}"),
        _ => format!("arn:aws:cloudfront::000000000000:distribution/{id}"),
    });
    if annotations.get(EXTERNAL_NAME).is_none() {
        object["metadata"]["annotations"][EXTERNAL_NAME] = id.as_str().into();
    }
    let mut status = provider.settled_status(&object, &Placeholders { id, arn });
    for path in [
        "/domainName",
        "/domainValidations",
        "/atProvider/domainName",
        "/atProvider/distribution/domainName",
        "/atProvider/domainValidationOptions",
        "/atProvider/resourceRecord",
    ] {
        if let (Some(field), Some(real)) =
            (status.pointer_mut(path), seen.and_then(|seen| seen["status"].pointer(path)))
        {
            *field = real.clone();
        }
    }
    status["conditions"] = json!([{"type": "Ready", "status": "True"}]);
    object["status"] = status;
    object
}

pub fn only_observes(distribution: &Value) -> bool {
    let object = Object::from(distribution);
    super::of_distribution(object.root())
        .is_some_and(|provider| !provider.observe_distribution(object.root()).is_controlled)
}
