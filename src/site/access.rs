//! The one access control, or identity, through which a site reads its buckets.

use super::{Own, Owner, Site};
use crate::cloudfront::values::REGIONS_WITHOUT_IDENTITIES;
use crate::cloudfront::{Origin, OriginKind, Ref};
use crate::document::{Code, Diagnostics};
use crate::plan::{Access, Attachment, BUCKET_ACCESS, Capabilities};

pub fn resolve(site: &mut Site, owner: &Owner, provider: &Capabilities) {
    let Some(first) = site.buckets.iter().find(|bucket| bucket.needs_access) else {
        return;
    };
    let attachment = Attachment::Access(Access {
        name: owner.generate_name(BUCKET_ACCESS),
        origin_type: "s3",
    });
    site.attachments
        .push(Own::new(BUCKET_ACCESS.into(), first.path.clone(), attachment));

    // The bucket does the guarding: without this it refuses to be read.
    let own = Ref::Own {
        key: BUCKET_ACCESS.into(),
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
