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
            return None;
        }
        let (name, rest) = host.strip_suffix(".amazonaws.com")?.rsplit_once(".s3")?;
        if rest.is_empty() {
            return Some(Self { name, region: None });
        }
        // A dot comes before the region, or in older hosts a dash.
        let region = rest.get(1..)?;
        is_region(region).then_some(Self { name, region: Some(region) })
    }

    pub fn host(self) -> Text {
        match self.region {
            Some(region) => format_compact!("{}.s3.{region}.amazonaws.com", self.name),
            None => format_compact!("{}.s3.amazonaws.com", self.name),
        }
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

pub fn is_website_endpoint(host: &str) -> bool {
    host.ends_with(".amazonaws.com") && host.contains(".s3-website")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_tells_its_bucket() {
        for (why, host, want) in [
            ("regional", "files.s3.eu-west-1.amazonaws.com", Some(("files", Some("eu-west-1")))),
            ("regional, with the old dash", "files.s3-eu-west-1.amazonaws.com", Some(("files", Some("eu-west-1")))),
            ("global", "files.s3.amazonaws.com", Some(("files", None))),
            ("a name that holds .s3", "a.s3.b.s3.amazonaws.com", Some(("a.s3.b", None))),
            ("a website endpoint", "files.s3-website-us-east-1.amazonaws.com", None),
            ("someone else's domain", "files.s3.amazonaws.com.example.com", None),
            ("a load balancer", "app.us-east-1.elb.amazonaws.com", None),
        ] {
            assert_eq!(S3Bucket::behind(host), want.map(|(name, region)| S3Bucket { name, region }), "{why}");
        }
    }

    #[test]
    fn a_name_keeps_to_the_rules_of_s3() {
        for (name, want) in
            [("my.files-1", true), ("ab", false), ("Files", false), ("a..b", false), ("-ab", false), ("a_b", false)]
        {
            assert_eq!(S3Bucket::is_name(name), want, "{name}");
        }
    }
}
