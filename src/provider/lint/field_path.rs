//! Translates the path of a Website's field into the path of that setting in a provider's Distribution.

use crate::cloudfront::Place;
use crate::document::Path;
use crate::provider::dialect::Dialect;
use crate::provider::interface::Provider;

pub fn field_path(provider: &Provider, path: &Path) -> Path {
    let dialect = provider.dialect();
    let (place, field) = Place::of(path);
    let parent = path_of_place(dialect, Path::of_fields(provider.config_path()), place);
    let field = field.to_string();
    let name = name_in_spec(dialect, &field);
    if dialect.is_terraform {
        parent.join(Path::parse(
            &name.replace("ACLID", "AclId").replace("ID", "Id").replace("TTL", "Ttl"),
        ))
    } else {
        parent.join(Path::parse(name))
    }
}

fn path_of_place(dialect: &Dialect, root: Path, place: Place) -> Path {
    let (list, index) = match place {
        Place::Top => return root,
        Place::DefaultBehavior => return root.join("defaultCacheBehavior"),
        Place::Origin(index) => (dialect.origins, index),
        Place::Group(index) => (dialect.groups, index),
        Place::Behavior(index) => (dialect.behaviors, index),
        Place::ErrorResponse(index) => (dialect.error_responses, index),
    };
    if dialect.is_terraform {
        root.join(list).index(index)
    } else {
        root.join(list).field("items").index(index)
    }
}

/// The spec's name for a Website's field, in the letter case of CloudFront's API.
fn name_in_spec<'a>(dialect: &Dialect, field: &'a str) -> &'a str {
    match field {
        "description" => "comment",
        "certificateARN" => "viewerCertificate",
        "geoRestriction" => "restrictions.geoRestriction",
        "logging.prefix" => dialect.logging,
        "origins" => dialect.origins,
        "originGroups" => dialect.groups,
        "id" => dialect.id,
        "path" => "originPath",
        "headers" => dialect.headers,
        "shieldRegion" => "originShield",
        "originAccessIdentityID" => "s3OriginConfig",
        "vpcOriginID" | "vpcOriginOwnerID" => "vpcOriginConfig",
        "ipAddressType" => "customOriginConfig.ipAddressType",
        "grpc" => "grpcConfig",
        "viewerMTLS" => "viewerMtlsConfig",
        "protocolPolicy" | "httpPort" | "httpsPort" | "sslProtocols" | "readTimeout" | "keepaliveTimeout" => {
            "customOriginConfig"
        }
        "primary" | "fallback" => dialect.members,
        "statusCodes" => "failoverCriteria",
        "cachePolicy" => "cachePolicyID",
        "originRequestPolicy" => "originRequestPolicyID",
        "functionAssociations" => dialect.functions,
        "lambdaFunctionAssociations" => dialect.lambdas,
        same => same,
    }
}
