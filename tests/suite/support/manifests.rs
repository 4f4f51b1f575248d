//! The commands said less than the truth, or something else.

mod checking;
mod comparing;
mod importing;
mod reading;

use serde_json::Value;

use crate::support::*;

const SITE: &str =
    "apiVersion: cloudfront.fn.crossplane.io/v1alpha1\nkind: Website\nmetadata: {name: shop, namespace: web}\n";

/// A Website, as text.
fn site(parameters: &str) -> String {
    format!(
        "{SITE}spec:\n  parameters: {}\n",
        parameters.replace("$WEB_ACL", WEB_ACL)
    )
}

/// A sound Distribution of upjet, with a merge patch to its configuration.
fn distribution(change: &str) -> Value {
    let mut distribution = parameters(
        "apiVersion: cloudfront.aws.upbound.io/v1beta2
kind: Distribution
metadata: {name: cdn}
spec:
  forProvider:
    enabled: true
    origin: [{originId: files, domainName: files.s3.eu-west-1.amazonaws.com, originAccessControlId: E1CONTROL}]
    defaultCacheBehavior:
      targetOriginId: files
      viewerProtocolPolicy: https-only
      allowedMethods: [GET, HEAD]
      cachedMethods: [GET, HEAD]
      cachePolicyId: 658327ea-f89d-4fab-a63d-7e88639e58f6
    restrictions: {geoRestriction: {restrictionType: none}}
    viewerCertificate: {cloudfrontDefaultCertificate: true}",
    );
    patch(&mut distribution["spec"]["forProvider"], &parameters(change));
    distribution
}

/// Runs a command on the files `a.yaml`, `b.yaml` and so on.
fn run(arguments: &str, contents: &[&dyn ToString]) -> Run {
    let contents: Vec<_> = contents.iter().map(|content| content.to_string()).collect();
    let files: Vec<_> = ["a.yaml", "b.yaml", "c.yaml"]
        .into_iter()
        .zip(contents.iter().map(String::as_bytes))
        .collect();
    cli(arguments, &files)
}

#[track_caller]
fn assert_says(run: &Run, code: i32, wanted: &str) {
    let said = [&*run.out, &run.err].concat();
    assert!(said.contains(wanted), "wanted {wanted:?} in:\n{said}");
    assert_eq!(run.code, code, "{said}");
}
