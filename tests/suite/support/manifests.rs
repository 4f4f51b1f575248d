//! Sound files for the commands, which a test then spoils.

use serde_json::Value;

use super::json::patch;
use super::objects::{WEB_ACL, parameters};

const WEBSITE_HEAD: &str =
    "apiVersion: cloudfront.fn.crossplane.io/v1alpha1\nkind: Website\nmetadata: {name: shop, namespace: web}\n";

/// A Website, as text.
pub fn website_text(parameters: &str) -> String {
    format!(
        "{WEBSITE_HEAD}spec:\n  parameters: {}\n",
        parameters.replace("$WEB_ACL", WEB_ACL)
    )
}

/// A sound Distribution of upjet, with a merge patch to its configuration.
pub fn upjet_distribution(change: &str) -> Value {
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
