//! The one access control, or identity, through which a site reads its buckets.

use super::{OwnResource, Site};
use crate::cloudfront::values::REGIONS_WITHOUT_IDENTITIES;
use crate::cloudfront::{Origin, OriginKind, Ref};
use crate::document::{Code, Diagnostics};
use crate::plan::Capabilities;
use crate::plan::kinds::access::{self, AccessControl, AccessIdentity};

pub fn resolve(site: &mut Site, provider: &Capabilities) {
    let Some(first) = site.buckets.iter().find(|bucket| bucket.needs_access) else {
        return;
    };
    let key = access::FOR_BUCKETS.into();
    let path = first.path.clone();
    site.resources.push(if provider.needs_identity {
        OwnResource::new(key, path, AccessIdentity)
    } else {
        OwnResource::new(key, path, AccessControl::ForBuckets)
    });

    // The bucket does the guarding: without this it refuses to be read.
    let own = Ref::Own {
        key: access::FOR_BUCKETS.into(),
        guards: false,
    };
    let bucket_origins = site.config.origins.iter_mut().filter(|origin| origin.is_bucket());
    for (origin, _) in bucket_origins
        .zip(&site.buckets)
        .filter(|(_, bucket)| bucket.needs_access)
    {
        if provider.needs_identity {
            origin.kind = OriginKind::S3 { identity: own.clone() };
        } else {
            origin.access_control_id = own.clone();
        }
    }
}

pub fn check_regions(site: &Site, found: &mut Diagnostics) {
    for bucket in &site.buckets {
        let has_identity = site
            .config
            .origin(&bucket.origin_id)
            .and_then(Origin::identity)
            .is_some();
        if has_identity && REGIONS_WITHOUT_IDENTITIES.contains(&bucket.region.as_str()) {
            let fault = "an origin access identity cannot read buckets there";
            found.warn(
                Code::Unsupported,
                bucket.path.join("region"),
                fault,
                "use an older region, or an access control",
            );
        }
    }
}
