//! What the schema says of a field besides its type, as `x-` keywords on the Rust field.
//!
//! Merging, masking and the platform's rules go by these, so a field means the same whatever it is called.

use serde_json::Value;

/// Every keyword of ours starts so. Kubernetes would refuse them, so the XRDs leave them out.
pub const PREFIX: &str = "x-";

#[derive(Default)]
pub struct Marks {
    /// `x-replaces-whole`: an object whose fields only make sense together, so layers do not merge it.
    pub replaces_whole: bool,
    /// `x-choice`: fields that name the same choice answer one question. A layer that states one replaces them all.
    pub choice: Option<String>,
    /// `x-displaces`: the fields beside it that a layer takes away by stating this one.
    pub displaces: Vec<String>,
    /// `x-keys-ignore-case`: a map in which two spellings of a key are one key.
    pub keys_ignore_case: bool,
    /// `x-adds-up`: a map to which a behavior adds what `allCacheBehaviors` has. An empty one undoes all beneath it.
    pub adds_up: bool,
    /// `x-secret`: its values are never shown.
    pub is_secret: bool,
    /// `x-in-account`: it names something that exists in the AWS account, and that may be another team's.
    pub is_in_account: bool,
    /// `x-also-by`: the fields beside it that reach its effect too, so that forbidding it forbids them.
    /// `map.key` is one key of a map.
    pub also_by: Vec<String>,
    /// `x-widened-by`: the fields beside it that let in visitors whom this one keeps out.
    pub widened_by: Vec<String>,
    /// `x-in-origins`: its name in an entry of `origins`, where that is another.
    pub name_in_origins: Option<String>,
    /// `x-of-one-origin`: it only makes sense for one host, so enforcing it leaves other hosts alone.
    pub is_of_one_origin: bool,
}

impl Marks {
    pub fn of(schema: &Value) -> Self {
        Self {
            replaces_whole: schema["x-replaces-whole"] == true,
            choice: schema["x-choice"].as_str().map(str::to_owned),
            displaces: texts(&schema["x-displaces"]),
            keys_ignore_case: schema["x-keys-ignore-case"] == true,
            adds_up: schema["x-adds-up"] == true,
            is_secret: schema["x-secret"] == true,
            is_in_account: schema["x-in-account"] == true,
            also_by: texts(&schema["x-also-by"]),
            widened_by: texts(&schema["x-widened-by"]),
            name_in_origins: schema["x-in-origins"].as_str().map(str::to_owned),
            is_of_one_origin: schema["x-of-one-origin"] == true,
        }
    }
}

fn texts(list: &Value) -> Vec<String> {
    let entries = list.as_array().into_iter().flatten();
    entries.filter_map(Value::as_str).map(str::to_owned).collect()
}

#[cfg(test)]
mod tests {
    use crate::api::schema::{self, Field, Shape};

    fn every_field(shape: &Shape) -> Vec<&Field> {
        shape
            .fields()
            .iter()
            .flat_map(|field| [vec![field], every_field(&field.shape)].concat())
            .collect()
    }

    #[test]
    fn every_id_and_arn_is_marked_as_in_the_account() {
        for field in every_field(schema::parameters()) {
            let is_id = field.name.ends_with("ID") || field.name.ends_with("ARN");
            if is_id && field.name != "targetOriginID" {
                assert!(field.marks.is_in_account, "{}", field.name);
            }
        }
    }

    #[test]
    fn only_origin_headers_are_secret() {
        for (fields, want) in [
            (&["origins", "headers"][..], true),
            (&["loadBalancer", "headers"], true),
            (&["cacheBehaviors", "forwardedValues", "headers"], false),
            (&["tags", "headers"], false),
            (&["origins"], false),
        ] {
            assert_eq!(schema::is_secret(fields), want, "{fields:?}");
        }
    }
}
