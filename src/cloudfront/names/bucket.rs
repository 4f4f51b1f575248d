//! A bucket is a name and a region. Several hosts reach one bucket, and only this module knows their forms.

use std::net::Ipv4Addr;

use compact_str::format_compact;

use super::aws::{is_alphanumeric_or, is_region};
use crate::cloudfront::text::Text;

const RESERVED_PREFIXES: [&str; 3] = ["xn--", "sthree-", "amzn-s3-demo-"];
const RESERVED_SUFFIXES: [&str; 5] = ["-s3alias", "--ol-s3", ".mrap", "--x-s3", "--table-s3"];
/// What may stand between `s3` and the region in a host, in this order.
const ENDPOINT_VARIANTS: [&str; 5] = ["-website", "-fips", "-accelerate", "-external-1", ".dualstack"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct S3Bucket<'a> {
    pub name: &'a str,
    /// `None` for the global endpoint, which names no region.
    pub region: Option<&'a str>,
}

impl<'a> S3Bucket<'a> {
    /// The bucket behind a REST endpoint.
    pub fn from_host(host: &'a str) -> Option<Self> {
        if is_website_endpoint(host) {
            None
        } else {
            Self::from_any_host(host)
        }
    }

    /// The bucket behind a REST endpoint or a website endpoint.
    pub fn from_any_host(host: &'a str) -> Option<Self> {
        let (name, endpoint) = host.strip_suffix(".amazonaws.com")?.rsplit_once(".s3")?;
        Self::from_endpoint(name, endpoint)
    }

    /// The bucket that `host` and `path` lead to, and the path within the bucket. With a path-style host, such as
    /// `s3.amazonaws.com`, the path starts with the bucket's name.
    pub fn at(host: &'a str, path: &'a str) -> Option<(Self, &'a str)> {
        if let Some(bucket) = Self::from_any_host(host) {
            return Some((bucket, path));
        }
        let endpoint = host.strip_suffix(".amazonaws.com")?.strip_prefix("s3")?;
        let path = path.strip_prefix('/').unwrap_or(path);
        let (name, inner_path) = path.split_at(path.find('/').unwrap_or(path.len()));
        Some((Self::from_endpoint(name, endpoint)?, inner_path))
    }

    /// Reads the region from `endpoint`, the text between `s3` and `.amazonaws.com`. `None` if that is not a bucket's
    /// endpoint.
    fn from_endpoint(name: &'a str, endpoint: &'a str) -> Option<Self> {
        let mut rest = endpoint;
        for variant in ENDPOINT_VARIANTS {
            rest = rest.strip_prefix(variant).unwrap_or(rest);
        }
        if rest.is_empty() {
            return Some(Self { name, region: None });
        }
        // A dot comes before the region, or in older hosts a dash.
        let region = rest.strip_prefix(['.', '-'])?;
        if !is_region(region) {
            return None;
        }
        Some(Self {
            name,
            region: Some(region),
        })
    }

    pub fn host(self) -> Text {
        match self.region {
            Some(region) => format_compact!("{}.s3.{region}.amazonaws.com", self.name),
            None => format_compact!("{}.s3.amazonaws.com", self.name),
        }
    }

    /// Whether S3 reserves the name, so that no bucket can be created with it.
    pub fn is_reserved(name: &str) -> bool {
        name.parse::<Ipv4Addr>().is_ok()
            || RESERVED_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
            || RESERVED_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
    }

    pub fn is_name(name: &str) -> bool {
        let is_alphanumeric = |character: char| character.is_ascii_alphanumeric();
        (3..=63).contains(&name.len())
            && is_alphanumeric_or(name, ".-")
            && !name.bytes().any(|byte| byte.is_ascii_uppercase())
            && !name.contains("..")
            && name.starts_with(is_alphanumeric)
            && name.ends_with(is_alphanumeric)
    }
}

pub fn is_website_endpoint(host: &str) -> bool {
    host.ends_with(".amazonaws.com") && host.contains(".s3-website")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_tells_its_bucket() {
        for (why, stem, name, region) in [
            ("regional", "files.s3.eu-west-1", "files", Some("eu-west-1")),
            ("the old dash", "files.s3-eu-west-1", "files", Some("eu-west-1")),
            ("global", "files.s3", "files", None),
            ("a name that holds .s3", "a.s3.b.s3", "a.s3.b", None),
            ("dual-stack", "files.s3.dualstack.eu-west-1", "files", Some("eu-west-1")),
            ("FIPS", "files.s3-fips.dualstack.us-east-2", "files", Some("us-east-2")),
            ("accelerated", "files.s3-accelerate", "files", None),
        ] {
            let host = format!("{stem}.amazonaws.com");
            assert_eq!(S3Bucket::from_host(&host), Some(S3Bucket { name, region }), "{why}");
        }
    }

    #[test]
    fn other_hosts_are_no_rest_endpoints() {
        for (why, host) in [
            (
                "an access point",
                "a-111122223333.s3-accesspoint.us-east-1.amazonaws.com",
            ),
            ("a website endpoint", "files.s3-website-us-east-1.amazonaws.com"),
            ("someone else's domain", "files.s3.amazonaws.com.example.com"),
            ("a load balancer", "app.us-east-1.elb.amazonaws.com"),
        ] {
            assert_eq!(S3Bucket::from_host(host), None, "{why}");
        }
    }

    #[test]
    fn a_name_keeps_to_the_rules_of_s3() {
        for (name, want) in [
            ("my.files-1", true),
            ("ab", false),
            ("Files", false),
            ("a..b", false),
            ("-ab", false),
            ("a_b", false),
        ] {
            assert_eq!(S3Bucket::is_name(name), want, "{name}");
        }
    }
}
