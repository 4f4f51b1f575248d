//! Field names and lookups that the platform's rules share.

use serde_json::Value;

use crate::api::layers::merge::FieldMap;
use crate::cloudfront::S3Bucket;
use crate::document::Path;

pub const BUCKET: &str = "bucket";
pub const LOAD_BALANCER: &str = "loadBalancer";
pub const ORIGINS: &str = "origins";
pub const FUNCTIONS: &str = "functions";

/// The objects in the list under the field `list`, each with its position.
pub fn entries<'a>(parameters: &'a FieldMap, list: &str) -> impl Iterator<Item = (usize, &'a FieldMap)> + use<'a> {
    let entries = parameters.get(list).and_then(Value::as_array).into_iter().flatten();
    entries
        .enumerate()
        .filter_map(|(index, entry)| Some((index, entry.as_object()?)))
}

/// The path and the host of each custom origin whose host is a bucket's endpoint. Such an origin names a bucket too.
pub fn buckets_as_custom_origins(parameters: &FieldMap) -> Vec<(Path, &str)> {
    let mut buckets = Vec::new();
    if let Some(load_balancer) = parameters.get(LOAD_BALANCER)
        && let Some(host) = bucket_host(load_balancer.get("endpoint"))
    {
        buckets.push((Path::from("loadBalancer.endpoint"), host));
    }
    for (index, origin) in entries(parameters, ORIGINS) {
        if let Some(host) = bucket_host(origin.get("domainName")) {
            buckets.push((Path::from(ORIGINS).index(index).field("domainName"), host));
        }
    }
    buckets
}

fn bucket_host(value: Option<&Value>) -> Option<&str> {
    value?.as_str().filter(|host| S3Bucket::at(host, "").is_some())
}
