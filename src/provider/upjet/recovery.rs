//! Without its external name, upjet makes a resource again as soon as it has forgotten it.

use super::Upjet;
use super::bucket::{
    BLOCK_KIND, BLOCK_PREFIX, CORS_KIND, CORS_PREFIX, POLICY_PREFIX, VERSIONING_KIND, VERSIONING_PREFIX,
};
use super::companions::{TABLE, WAITER_PREFIX};
use super::function::SECRET_PREFIX;
use crate::document::Node;
use crate::plan::Opened;
use crate::provider::Composed;
use crate::provider::managed::{self, EXTERNAL_NAME};
use crate::provider::manifest::CODE_DIGEST;
use crate::provider::recovery::{Annotations, Recovering, has_lost_its_external_name};

impl Recovering for Upjet {
    fn main_key<'a>(&self, key: &'a str, composed: &Composed<'a>) -> Option<&'a str> {
        let part = composed.seen(key);
        match part.kind {
            BLOCK_KIND => key.strip_prefix(BLOCK_PREFIX),
            "BucketPolicy" => key.strip_prefix(POLICY_PREFIX),
            CORS_KIND => key.strip_prefix(CORS_PREFIX),
            VERSIONING_KIND => key.strip_prefix(VERSIONING_PREFIX),
            "Secret" => Some(key.strip_prefix(SECRET_PREFIX)?.rsplit_once('-')?.0),
            "CertificateValidation" if key.starts_with(WAITER_PREFIX) => {
                let arn = managed::spec(part).get("certificateArn").filled()?;
                let has_arn = |object: &Opened| {
                    object.annotation(EXTERNAL_NAME) == Some(arn) || self.assigned_id(object) == Some(arn)
                };
                composed
                    .iter()
                    .find(|(_, object)| object.kind == "Certificate" && has_arn(object))
                    .map(|(key, _)| key)
            }
            _ => None,
        }
    }

    fn assigned_id<'a>(&self, object: &Opened<'a>) -> Option<&'a str> {
        managed::status(object).get("id").filled()
    }

    fn lost_annotations<'a>(&self, key: &'a str, composed: &Composed<'a>) -> Annotations<'a> {
        let object = composed.seen(key);
        let mut lost = Vec::new();
        if object.is_unmarked {
            lost.extend(name_and_version(object).map(|(_, version)| (CODE_DIGEST, version)));
        }
        if has_lost_its_external_name(object) && TABLE.knows(object.kind) {
            lost.extend(self.external_name(key, composed).map(|name| (EXTERNAL_NAME, name)));
        }
        lost
    }
}

impl Upjet {
    /// Specs are asked first, since a status may be of a resource that the provider has made by mistake.
    fn external_name<'a>(&self, key: &'a str, composed: &Composed<'a>) -> Option<&'a str> {
        let object = composed.seen(key);
        let in_a_spec = match object.kind {
            "Bucket" => crate::plan::kinds::bucket::name_in_key(key).or_else(|| {
                let parts = [BLOCK_PREFIX, POLICY_PREFIX].map(|prefix| composed.seen(&[prefix, key].concat()));
                parts
                    .map(|part| managed::spec(part).get("bucket"))
                    .into_iter()
                    .find_map(Node::filled)
            }),
            "Permission" => managed::spec(object).get("statementId").filled(),
            "Function" => name_and_version(object).map(|(name, _)| name),
            // While late initialisation is on, the provider is about to save the id itself.
            _ if managed::allows(object, "LateInitialize") => return None,
            _ => None,
        };
        in_a_spec.or_else(|| self.assigned_id(object))
    }
}

/// A function's Secret is named after both.
fn name_and_version<'a>(function: &Opened<'a>) -> Option<(&'a str, &'a str)> {
    managed::spec(function)
        .at(&["codeSecretRef", "name"])
        .text()
        .rsplit_once('-')
}
