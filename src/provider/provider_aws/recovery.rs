//! Without its external name, provider-aws makes a resource again under the name of its object.

use super::{ProviderAws, companions};
use crate::plan::Opened;
use crate::plan::kinds::record::RecordId;
use crate::provider::managed::{self, EXTERNAL_NAME};
use crate::provider::ownership::is_owned_by_composition;
use crate::provider::recovery::{Annotations, Recovering, has_lost_its_external_name};
use crate::provider::{Composed, Manifest};

impl Recovering for ProviderAws {
    fn assigned_id<'a>(&self, object: &Opened<'a>) -> Option<&'a str> {
        let status = managed::status(object);
        let [distribution, identity, policy] =
            status.pick(["distribution", "cloudFrontOriginAccessIdentity", "cachePolicy"]);
        distribution
            .or(identity)
            .or(policy)
            .get("id")
            .or(status.get("certificateARN"))
            .filled()
    }

    fn lost_annotations<'a>(&self, key: &'a str, composed: &Composed<'a>) -> Annotations<'a> {
        let object = composed.seen(key);
        if !has_lost_its_external_name(object) {
            return Vec::new();
        }
        let name = match object.kind {
            "Bucket" => crate::plan::kinds::bucket::name_in_key(key).or_else(|| bucket_name(object)),
            "ResourceRecordSet" => RecordId::name_in_key(key),
            _ => self.assigned_id(object),
        };
        name.map(|name| (EXTERNAL_NAME, name)).into_iter().collect()
    }
}

/// The policy is asked first, since the status may be of a bucket that the provider has made by mistake.
fn bucket_name<'a>(bucket: &Opened<'a>) -> Option<&'a str> {
    let statements = managed::spec(bucket).at(&["policy", "statements"]).items();
    let granted = statements
        .flat_map(|statement| statement.get("resource").items())
        .next();
    let arn = granted.unwrap_or(managed::status(bucket).get("arn")).text();
    arn.strip_prefix("arn:aws:s3:::")
        .map(|name| name.trim_end_matches("/*"))
}

/// An id that we have put back is ours from then on, and would go again if we left it out.
pub fn send_assigned_id(manifest: &mut Manifest, seen: &Opened) {
    let is_ours_to_send = !companions::TABLE.is_named_by_us(&manifest.kind)
        && (seen.restored(EXTERNAL_NAME).is_some()
            || is_owned_by_composition(seen, &["metadata", "annotations", EXTERNAL_NAME]));
    if is_ours_to_send {
        manifest.carry(EXTERNAL_NAME, seen);
    }
}
