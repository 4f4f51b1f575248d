//! Checks a site's buckets against each other, against the provider and against the rest of the distribution.

use crate::cloudfront::values::REGIONS_WITHOUT_IDENTITIES;
use crate::cloudfront::{Config, Origin, Ref, S3Bucket};
use crate::document::{Code, Diagnostics, quoted};
use crate::plan::Capabilities;
use crate::site::origins::BucketOrigin;
use crate::site::resolved::Site;

pub fn check(site: &Site, provider: &Capabilities, diagnostics: &mut Diagnostics) {
    check_agreement(site, diagnostics);
    for bucket in &site.buckets {
        if bucket.deletes_files && !provider.empties_buckets {
            let fault = format!("{} cannot empty a bucket", provider.name);
            let fix = "use Delete and empty it yourself, or use upjet";
            diagnostics.error(Code::Unsupported, bucket.path.join("deletionPolicy"), fault, fix);
        }
        if bucket.requires_tls {
            refuse_http(bucket, &site.config, diagnostics);
        }
    }
    check_log_bucket(site, diagnostics);
    for bucket in &site.buckets {
        check_identity_region(bucket, &site.config, diagnostics);
    }
}

/// Two origins may create one bucket, if they agree on it.
fn check_agreement(site: &Site, diagnostics: &mut Diagnostics) {
    let named: Vec<_> = site.created_buckets().filter(|bucket| bucket.name.is_some()).collect();
    for (index, bucket) in named.iter().enumerate() {
        if let Some(first) = named[..index].iter().find(|first| first.name == bucket.name) {
            bucket.check_agreement_with(first, diagnostics);
        }
    }
}

/// A bucket that requires TLS does so for every origin that reads it.
fn refuse_http(bucket: &BucketOrigin, config: &Config<Ref>, diagnostics: &mut Diagnostics) {
    let Some((name, _)) = config.origin(&bucket.origin_id).map(Origin::files) else {
        return;
    };
    let reads_it_over_http = |origin: &&Origin<Ref>| {
        let (other_name, _) = origin.files();
        other_name == name && config.may_use_http_for(origin)
    };
    if let Some(origin) = config.origins.iter().find(reads_it_over_http) {
        let id = quoted(&origin.id);
        let fault = format!("CloudFront may ask {id} over HTTP, which the bucket would refuse");
        let fix = "replace allow-all on its behaviors, or read it through an access control";
        diagnostics.error(Code::Conflict, bucket.path.join("requireTLS"), fault, fix);
    }
}

fn check_log_bucket(site: &Site, diagnostics: &mut Diagnostics) {
    let Some(logging) = &site.config.logging else {
        return;
    };
    let Some(logs) = S3Bucket::from_host(&logging.bucket) else {
        return;
    };
    let is_the_log_bucket = |bucket: &BucketOrigin| bucket.name.as_deref() == Some(logs.name);
    let serves_the_logs = |origin: &Origin<Ref>| {
        let (bucket, folder) = origin.files();
        bucket == logs.name && format!("/{}", logging.prefix).starts_with(&format!("{folder}/"))
    };
    let fault = if site.created_buckets().any(is_the_log_bucket) {
        "CloudFront refuses to log to a bucket without ACLs, as the site's own are"
    } else if site.config.origins.iter().any(serves_the_logs) {
        "is served by the site, so visitors could download the logs"
    } else {
        return;
    };
    let fix = "use a separate bucket that has ACLs enabled";
    diagnostics.warn(Code::Conflict, "logging.bucket", fault, fix);
}

fn check_identity_region(bucket: &BucketOrigin, config: &Config<Ref>, diagnostics: &mut Diagnostics) {
    let identity = config.origin(&bucket.origin_id).and_then(Origin::identity);
    if identity.is_some() && REGIONS_WITHOUT_IDENTITIES.contains(&bucket.region.as_str()) {
        let fault = "an origin access identity cannot read buckets there";
        let fix = "use an older region, or an access control";
        diagnostics.warn(Code::Unsupported, bucket.path.join("region"), fault, fix);
    }
}
