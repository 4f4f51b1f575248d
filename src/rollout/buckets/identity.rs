//! Which resource key and which S3 name each of the site's buckets has.

use crate::cloudfront::S3Bucket;
use crate::plan::Facts;
use crate::plan::kinds::bucket;
use crate::rollout::graph::Links;
use crate::rollout::state::Rollout;
use crate::site::BucketOrigin;

/// The bucket of one origin. Several origins may have the same bucket.
pub struct NamedBucket<'a> {
    pub origin: &'a BucketOrigin,
    pub key: String,
    pub name: String,
}

/// Names each bucket, and adds the hosts of generated names to `links`. A host follows from the name, so it is known
/// before the bucket exists.
pub fn link<'a>(rollout: &Rollout<'a>, links: &mut Links) -> Vec<NamedBucket<'a>> {
    let mut buckets = Vec::new();
    for origin in &rollout.site.buckets {
        if let Some(name) = &origin.name {
            // A bucket keeps its key when the site starts to state its generated name.
            let key = observed_key(rollout, name).map_or_else(|| bucket::key_for_name(name), str::to_owned);
            buckets.push(NamedBucket {
                origin,
                key,
                name: name.to_string(),
            });
            continue;
        }
        let key = origin.generated_key();
        // A restored site has another uid, and so would generate another name.
        let name = match rollout.observed.facts(&key) {
            Some(Facts::Bucket { name, .. }) if !name.is_empty() => (*name).to_owned(),
            _ => rollout.owner.generate_bucket_name(&key),
        };
        let bucket = S3Bucket {
            name: &name,
            region: Some(&origin.region),
        };
        links.add_usable(&key, &bucket.host());
        buckets.push(NamedBucket { origin, key, name });
    }
    buckets
}

/// The key under which the bucket with this name is composed, if it is observed.
pub fn observed_key<'a>(rollout: &Rollout<'a>, bucket: &str) -> Option<&'a str> {
    let mut companions = rollout.observed.companions.iter();
    let (key, _) =
        companions.find(|(_, companion)| matches!(companion.facts, Facts::Bucket { name, .. } if name == bucket))?;
    Some(key)
}
