//! What CloudFront signs its requests with: one access control or identity for a site's buckets, and one access
//! control for its private functions.
//!
//! Neither reference is `is_required`: while the id is missing, the bucket or the function refuses the unsigned
//! requests, so nothing is exposed.

use super::buckets::BucketOrigin;
use crate::cloudfront::{Origin, OriginKind, Ref};
use crate::document::Path;
use crate::plan::Capabilities;
use crate::plan::kinds::access::{AccessControl, AccessIdentity, FOR_BUCKETS, FOR_LAMBDA};
use crate::site::own_resource::OwnResource;

/// The access control or identity for the site's buckets. `None` if no bucket needs one.
pub fn for_buckets(buckets: &[BucketOrigin], provider: &Capabilities) -> Option<OwnResource> {
    let first = buckets.iter().find(|bucket| bucket.needs_composed_access)?;
    let key = FOR_BUCKETS.into();
    let path = first.path.clone();
    if provider.needs_identity {
        Some(OwnResource::new(key, path, AccessIdentity))
    } else {
        Some(OwnResource::new(key, path, AccessControl::ForBuckets))
    }
}

/// Makes the origin refer to what `for_buckets` composes.
pub fn attach_to_bucket(origin: &mut Origin<Ref>, provider: &Capabilities) {
    let reference = Ref::Own {
        key: FOR_BUCKETS.into(),
        is_required: false,
    };
    if provider.needs_identity {
        origin.kind = OriginKind::S3 { identity: reference };
    } else {
        origin.access_control_id = reference;
    }
}

pub fn for_functions(path: Path) -> OwnResource {
    OwnResource::new(FOR_LAMBDA.into(), path, AccessControl::ForLambda)
}

/// Refers to what `for_functions` composes.
pub fn functions_reference() -> Ref {
    Ref::Own {
        key: FOR_LAMBDA.into(),
        is_required: false,
    }
}
