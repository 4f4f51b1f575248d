//! Bucket origins: which bucket is meant, whether the site creates it, and how it is read.

use std::collections::BTreeSet;

use super::origins::origin;
use super::{Site, filled, text_or};
use crate::api::parameters::{self, Common};
use crate::api::words::{DELETE_WITH_FILES, ORPHAN};
use crate::cloudfront::names::{is_account, is_region, made_of};
use crate::cloudfront::values::{IDENTITY_PREFIX, OTHER_PARTITIONS};
use crate::cloudfront::{HOME_REGION, Origin, OriginKind, Ref, S3Bucket, Text};
use crate::document::{Code, Diagnostics, Path, quoted};
use crate::plan::Capabilities;
use crate::plan::kinds::bucket::CorsRule;

/// One for each of the configuration's bucket origins. Two may name the same bucket.
#[derive(PartialEq)]
pub struct BucketOrigin {
    pub origin_id: Text,
    /// Where the parameters state it.
    pub path: Path,
    /// `None` asks for a generated one.
    pub name: Option<Text>,
    pub region: Text,
    pub create: bool,
    pub orphan: bool,
    pub deletes_files: bool,
    /// `None` leaves it off.
    pub versioning: Option<bool>,
    pub requires_tls: bool,
    pub writers: BTreeSet<String>,
    /// It is read through the site's own access control or identity.
    pub needs_access: bool,
    /// What the behaviors that reach it need for their preflights.
    pub cors: BTreeSet<CorsRule>,
}

impl BucketOrigin {
    /// The key of the bucket while its name is a generated one.
    pub fn generated_key(&self) -> String {
        crate::plan::kinds::bucket::key_for_origin(&self.origin_id)
    }
}

pub fn resolve(
    id: Text,
    stated: parameters::Bucket,
    common: Common,
    default_region: &str,
    path: Path,
    found: &mut Diagnostics,
) -> (Origin<Ref>, BucketOrigin) {
    let parameters::Bucket {
        name,
        region,
        create,
        deletion_policy,
        versioning,
        require_tls,
        writers,
        domain_name,
        access,
        identity,
    } = stated;
    let writers = writers.unwrap_or_default();
    let (name, host) = (filled(name), filled(domain_name));
    let behind_host = host.as_deref().and_then(S3Bucket::behind);
    let region = text_or(
        region,
        behind_host.and_then(|bucket| bucket.region).unwrap_or(default_region),
    );
    let create = create.unwrap_or(name.is_none() && host.is_none());
    check_name(name.as_deref(), host.as_deref(), create, &path, found);
    check_region(&region, &path, found);
    if create && name.as_deref().is_some_and(S3Bucket::is_reserved) {
        found.warn(
            Code::Malformed,
            path.join("name"),
            "is of a form that S3 keeps for itself",
            "choose another",
        );
    }

    let identity = filled(identity)
        .map(|id| Text::from(id.trim_start_matches(IDENTITY_PREFIX)))
        .unwrap_or_default();
    let has_given_access = !identity.is_empty() || common.access_control.as_ref().is_some_and(|id| !id.is_empty());
    if access.is_some() && (create || has_given_access) {
        let fault = "None is for an existing public bucket, with no access id";
        found.error(Code::Conflict, path.join("access"), fault, "remove it");
    }
    for (field, is_stated) in [
        ("deletionPolicy", deletion_policy.is_some()),
        ("versioning", versioning.is_some()),
        ("requireTLS", require_tls.is_some()),
        ("writers", !writers.is_empty()),
    ] {
        if is_stated && !create {
            let fault = "has no effect: the site does not manage this bucket";
            found.warn(
                Code::NoEffect,
                path.join(field),
                fault,
                "remove it, or set create: true",
            );
        }
    }
    for writer in writers.iter().filter(|arn| !is_role(arn)) {
        let fault = format!("{} is not a role's ARN", quoted(writer));
        found.error(
            Code::Malformed,
            path.join("writers"),
            fault,
            "give arn:aws:iam::ACCOUNT:role/NAME, with no wildcard",
        );
    }
    let bucket = BucketOrigin {
        origin_id: id.clone(),
        path,
        name: name.or(behind_host.map(|bucket| bucket.name.into())).or(host.clone()),
        region,
        create,
        orphan: deletion_policy.as_ref().is_none_or(|policy| policy.0 == ORPHAN),
        deletes_files: create && deletion_policy.is_some_and(|policy| policy.0 == DELETE_WITH_FILES),
        versioning,
        requires_tls: create && require_tls == Some(true),
        writers,
        needs_access: access.is_none() && !has_given_access,
        cors: BTreeSet::new(),
    };
    let host = host.map_or_else(|| default_host(&bucket), Ref::Given);
    (
        origin(
            id,
            host,
            OriginKind::S3 {
                identity: identity.into(),
            },
            common,
        ),
        bucket,
    )
}

fn is_role(arn: &str) -> bool {
    let parts = arn
        .strip_prefix("arn:aws:iam::")
        .and_then(|rest| rest.split_once(":role/"));
    parts.is_some_and(|(account, name)| is_account(account) && !name.is_empty() && made_of(name, "+=,.@_-/"))
}

/// A bad name or region has been reported, and must not be again as a bad host.
fn default_host(bucket: &BucketOrigin) -> Ref {
    let region = if is_region(&bucket.region) {
        &bucket.region
    } else {
        HOME_REGION
    };
    match &bucket.name {
        Some(name) if S3Bucket::is_name(name) => S3Bucket {
            name,
            region: Some(region),
        }
        .host()
        .into(),
        _ => Ref::Own {
            key: bucket.generated_key().into(),
            guards: true,
        },
    }
}

fn check_name(name: Option<&str>, host: Option<&str>, create: bool, path: &Path, found: &mut Diagnostics) {
    let mut refuse = |code, field: &'static str, fault: &str, fix| found.error(code, path.join(field), fault, fix);
    match (name, host, host.and_then(S3Bucket::behind)) {
        (Some(name), ..) if !S3Bucket::is_name(name) => {
            let fault = format!("{} is not a bucket's name", quoted(name));
            refuse(
                Code::Malformed,
                "name",
                &fault,
                "use 3 to 63 lower-case letters, digits, dots and dashes",
            );
        }
        (Some(name), _, Some(behind_host)) if name != behind_host.name => {
            refuse(
                Code::Conflict,
                "domainName",
                "belongs to another bucket than name",
                "remove one of the two",
            );
        }
        (_, Some(host), None) if !host.contains(".s3") => {
            refuse(
                Code::Malformed,
                "domainName",
                "is not a bucket's endpoint",
                "make it a custom origin",
            );
        }
        (None, Some(_), _) if create => {
            refuse(
                Code::Missing,
                "name",
                "is missing",
                "name the bucket that domainName belongs to",
            );
        }
        (None, None, _) if !create => refuse(
            Code::Missing,
            "name",
            "is missing",
            "name the bucket, or let it be created",
        ),
        _ => {}
    }
}

fn check_region(region: &str, path: &Path, found: &mut Diagnostics) {
    if !is_region(region) {
        let fault = format!("{} is not a region", quoted(region));
        found.error(
            Code::Malformed,
            path.join("region"),
            fault,
            "give one such as us-east-1",
        );
    }
    if OTHER_PARTITIONS.iter().any(|start| region.starts_with(start)) {
        let fault = format!("{} is in another partition than CloudFront", quoted(region));
        found.error(Code::Unsupported, path.join("region"), fault, "use a commercial region");
    }
}

/// Two origins may create one bucket, if they agree on it.
pub fn check_agreement(buckets: &[BucketOrigin], found: &mut Diagnostics) {
    let named: Vec<_> = buckets
        .iter()
        .filter(|bucket| bucket.create && bucket.name.is_some())
        .collect();
    for (index, bucket) in named.iter().enumerate() {
        if let Some(first) = named[..index].iter().find(|first| first.name == bucket.name) {
            bucket.check_agreement_with(first, found);
        }
    }
}

impl BucketOrigin {
    pub fn check_agreement_with(&self, first: &Self, found: &mut Diagnostics) {
        for (field, agrees) in [
            ("region", first.region == self.region),
            (
                "deletionPolicy",
                (first.orphan, first.deletes_files) == (self.orphan, self.deletes_files),
            ),
            ("versioning", first.versioning == self.versioning),
            ("requireTLS", first.requires_tls == self.requires_tls),
            ("writers", first.writers == self.writers),
        ] {
            if !agrees {
                let fault = format!(
                    "differs from that of {}, which creates the same bucket",
                    quoted(&first.origin_id)
                );
                found.error(Code::Conflict, self.path.join(field), fault, "state the same on both");
            }
        }
    }
}

/// Refuses what the provider cannot do to a created bucket, and what would keep CloudFront out of one.
pub fn check_settings(site: &Site, provider: &Capabilities, found: &mut Diagnostics) {
    for bucket in &site.buckets {
        if bucket.deletes_files && !provider.empties_buckets {
            let fault = format!("{} cannot empty a bucket", provider.name);
            found.error(
                Code::Unsupported,
                bucket.path.join("deletionPolicy"),
                fault,
                "use Delete and empty it yourself, or use upjet",
            );
        }
        let (config, true) = (&site.config, bucket.requires_tls) else {
            continue;
        };
        let Some((place, _)) = config.origin(&bucket.origin_id).map(Origin::files) else {
            continue;
        };
        if let Some(origin) = config
            .origins
            .iter()
            .find(|origin| origin.files().0 == place && config.may_use_http_for(origin))
        {
            let fault = format!(
                "CloudFront may ask {} over HTTP, which the bucket would refuse",
                quoted(&origin.id)
            );
            let fix = "replace allow-all on its behaviors, or read it through an access control";
            found.error(Code::Conflict, bucket.path.join("requireTLS"), fault, fix);
        }
    }
}

pub fn check_logging(site: &Site, found: &mut Diagnostics) {
    let Some(logging) = &site.config.logging else { return };
    let Some(logs) = S3Bucket::behind(&logging.bucket) else {
        return;
    };
    let holds_the_logs = |(bucket, folder): (&str, &str)| {
        bucket == logs.name && format!("/{}", logging.prefix).starts_with(&format!("{folder}/"))
    };
    let fault = if site
        .buckets
        .iter()
        .any(|bucket| bucket.create && bucket.name.as_deref() == Some(logs.name))
    {
        "CloudFront refuses to log to a bucket without ACLs, as the site's own are"
    } else if site.config.origins.iter().any(|origin| holds_the_logs(origin.files())) {
        "is served by the site, so visitors could download the logs"
    } else {
        return;
    };
    found.warn(
        Code::Conflict,
        "logging.bucket",
        fault,
        "use a separate bucket that has ACLs enabled",
    );
}
