//! A platform's rules. Each binds an effect, by whichever field a site reaches it.
//!
//! Which fields have the same effect is derived from the schema and its marks, so a new parameter is covered.

pub mod enforced;
pub mod forbidden;
pub mod isolation;

use serde_json::Value;

use super::merge::Fields;
use crate::cloudfront::S3Bucket;
use crate::document::Path;

const BUCKET: &str = "bucket";
const LOAD_BALANCER: &str = "loadBalancer";
const ORIGINS: &str = "origins";

fn entries<'a>(parameters: &'a Fields, list: &str) -> impl Iterator<Item = (usize, &'a Fields)> + use<'a> {
    let entries = parameters.get(list).and_then(Value::as_array).into_iter().flatten();
    entries
        .enumerate()
        .filter_map(|(index, entry)| Some((index, entry.as_object()?)))
}

/// A custom origin names a bucket too, if its host is one's endpoint.
fn buckets_as_custom_origins(site: &Fields) -> impl Iterator<Item = (Path, &str)> {
    let balancer = site.get(LOAD_BALANCER).and_then(|origin| origin.get("endpoint"));
    let balancer = balancer.map(|host| (Path::from("loadBalancer.endpoint"), host));
    let others = entries(site, ORIGINS).filter_map(|(index, origin)| {
        Some((
            Path::from(ORIGINS).index(index).field("domainName"),
            origin.get("domainName")?,
        ))
    });
    let hosts = balancer
        .into_iter()
        .chain(others)
        .filter_map(|(path, host)| Some((path, host.as_str()?)));
    hosts.filter(|(_, host)| S3Bucket::at(host, "").is_some())
}
