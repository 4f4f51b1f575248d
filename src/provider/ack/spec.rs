//! Reads the configuration in the spec of an ACK Distribution.

use crate::cloudfront::values::is_system_tag;
use crate::cloudfront::{Config, Tags};
use crate::document::Node;
use crate::plan::Opened;
use crate::provider::dialect::items;

pub const CONFIG: &str = "distributionConfig";

pub fn config_in<'a>(distribution: &Opened<'a>) -> Node<'a> {
    distribution.spec.get(CONFIG)
}

/// Reads a configuration. The tags are outside it in the spec, so they are taken from `distribution`.
pub fn read(config: Node, distribution: &Opened) -> Option<Config> {
    let config = items::DIALECT.read(config)?;
    Some(Config {
        tags: tags(distribution),
        ..config
    })
}

pub fn read_sorted(distribution: &Opened) -> Option<Config> {
    read(config_in(distribution), distribution).map(Config::sorted)
}

fn tags(distribution: &Opened) -> Tags {
    let mut tags = Tags::new();
    for tag in distribution.spec.get("tags").items() {
        let key = tag.get("key").text();
        if !is_system_tag(key) {
            tags.insert(key.into(), tag.get("value").text().into());
        }
    }
    tags
}
