//! A bucket is a name and a region. Several hosts reach it, and only this module knows them.

use compact_str::format_compact;

use super::Text;
use super::names::{is_region, made_of};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct S3Bucket<'a> {
    pub name: &'a str,
    /// The global endpoint does not tell it.
    pub region: Option<&'a str>,
}

impl<'a> S3Bucket<'a> {
    /// The bucket behind a REST endpoint.
    pub fn behind(host: &'a str) -> Option<Self> {
        if is_website_endpoint(host) {
            None
        } else {
            Self::behind_any(host)
        }
    }

    /// The same, or behind a website endpoint.
    pub fn behind_any(host: &'a str) -> Option<Self> {
        let (name, endpoint) = host.strip_suffix(".amazonaws.com")?.rsplit_once(".s3")?;
        Some(Self {
            name,
            region: region_of(endpoint)?,
        })
    }

    /// The bucket that `host` and `path` lead to, and the path within it. S3's own hosts take the name from the path.
    pub fn at(host: &'a str, path: &'a str) -> Option<(Self, &'a str)> {
        if let Some(bucket) = Self::behind_any(host) {
            return Some((bucket, path));
        }
        let region = region_of(host.strip_suffix(".amazonaws.com")?.strip_prefix("s3")?)?;
        let path = path.strip_prefix('/').unwrap_or(path);
        let (name, inner) = path.split_at(path.find('/').unwrap_or(path.len()));
        Some((Self { name, region }, inner))
    }

    pub fn host(self) -> Text {
        match self.region {
            Some(region) => format_compact!("{}.s3.{region}.amazonaws.com", self.name),
            None => format_compact!("{}.s3.amazonaws.com", self.name),
        }
    }

    /// Whether S3 keeps such names for itself, and creates no bucket under one.
    pub fn is_reserved(name: &str) -> bool {
        let is_address = name.parse::<std::net::Ipv4Addr>().is_ok();
        is_address
            || ["xn--", "sthree-", "amzn-s3-demo-"]
                .iter()
                .any(|prefix| name.starts_with(prefix))
            || ["-s3alias", "--ol-s3", ".mrap", "--x-s3", "--table-s3"]
                .iter()
                .any(|suffix| name.ends_with(suffix))
    }

    pub fn is_name(name: &str) -> bool {
        let is_end = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphanumeric);
        (3..=63).contains(&name.len())
            && made_of(name, ".-")
            && !name.bytes().any(|byte| byte.is_ascii_uppercase())
            && !name.contains("..")
            && is_end(name.as_bytes().first())
            && is_end(name.as_bytes().last())
    }
}

/// Reads what follows `s3` in a host. The inner `None` is an endpoint that names no region.
fn region_of(endpoint: &str) -> Option<Option<&str>> {
    let variants = ["-website", "-fips", "-accelerate", "-external-1", ".dualstack"];
    let rest = variants
        .iter()
        .fold(endpoint, |rest, variant| rest.strip_prefix(variant).unwrap_or(rest));
    if rest.is_empty() {
        return Some(None);
    }
    // A dot comes before the region, or in older hosts a dash.
    let region = rest.strip_prefix(['.', '-'])?;
    is_region(region).then_some(Some(region))
}

pub fn is_website_endpoint(host: &str) -> bool {
    host.ends_with(".amazonaws.com") && host.contains(".s3-website")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_tells_its_bucket() {
        for (why, host, want) in [
            (
                "regional",
                "files.s3.eu-west-1.amazonaws.com",
                Some(("files", Some("eu-west-1"))),
            ),
            (
                "regional, with the old dash",
                "files.s3-eu-west-1.amazonaws.com",
                Some(("files", Some("eu-west-1"))),
            ),
            ("global", "files.s3.amazonaws.com", Some(("files", None))),
            (
                "a name that holds .s3",
                "a.s3.b.s3.amazonaws.com",
                Some(("a.s3.b", None)),
            ),
            (
                "dual-stack",
                "files.s3.dualstack.eu-west-1.amazonaws.com",
                Some(("files", Some("eu-west-1"))),
            ),
            (
                "FIPS",
                "files.s3-fips.dualstack.us-east-2.amazonaws.com",
                Some(("files", Some("us-east-2"))),
            ),
            (
                "accelerated",
                "files.s3-accelerate.amazonaws.com",
                Some(("files", None)),
            ),
            (
                "an access point",
                "point-111122223333.s3-accesspoint.us-east-1.amazonaws.com",
                None,
            ),
            ("a website endpoint", "files.s3-website-us-east-1.amazonaws.com", None),
            ("someone else's domain", "files.s3.amazonaws.com.example.com", None),
            ("a load balancer", "app.us-east-1.elb.amazonaws.com", None),
        ] {
            assert_eq!(
                S3Bucket::behind(host),
                want.map(|(name, region)| S3Bucket { name, region }),
                "{why}"
            );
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
