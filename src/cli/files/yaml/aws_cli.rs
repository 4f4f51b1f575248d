//! Recognises the output of the AWS CLI, which kubectl never reads and which is in another version of YAML.

use serde_json::Value;

/// JSON pointers, one of which exists in any response about a distribution, whether it is whole or `--query` has cut
/// it.
const RESPONSE_POINTERS: [&str; 4] = [
    "/Distribution/DistributionConfig",
    "/DistributionConfig/Origins",
    "/DistributionList/Items",
    "/Origins/Items",
];

pub fn is_output(document: &Value) -> bool {
    match document {
        Value::Array(pages) => pages.iter().any(is_about_a_distribution),
        page => is_about_a_distribution(page),
    }
}

fn is_about_a_distribution(page: &Value) -> bool {
    page.get("kind").is_none() && RESPONSE_POINTERS.iter().any(|mark| page.pointer(mark).is_some())
}
