//! How CloudFront proves to an origin who it is: with an origin access control, or with the older identity.

use crate::cloudfront::Slot;
use crate::plan::kind::{Content, KeyMatch, Kind, Quota};

/// The key of the one access control or identity through which a site reads its buckets.
pub const FOR_BUCKETS: &str = "origin-access";
/// The key of the one access control through which a site calls function URLs.
pub const FOR_LAMBDA: &str = "lambda-access";

pub static CONTROL: Kind = Kind {
    name: "origin access control",
    recognise_key,
    fits_slot,
    slowness: 10,
    quota: Some(Quota {
        most: 100,
        plural: "access controls",
        fix: "let them share an originAccessControlID",
    }),
    ..Kind::USUAL
};

pub static IDENTITY: Kind = Kind {
    name: "origin access identity",
    recognise_key,
    fits_slot,
    slowness: 10,
    quota: Some(Quota {
        most: 100,
        plural: "access identities",
        fix: "let them share an originAccessIdentityID",
    }),
    ..Kind::USUAL
};

fn recognise_key(key: &str) -> KeyMatch {
    KeyMatch::possible_if(key == FOR_BUCKETS || key == FOR_LAMBDA)
}

fn fits_slot(slot: Slot) -> bool {
    matches!(slot, Slot::AccessControl | Slot::Identity)
}

#[derive(Clone, Copy, PartialEq)]
pub enum AccessControl {
    ForBuckets,
    ForLambda,
}

impl AccessControl {
    /// CloudFront's `OriginAccessControlOriginType`.
    pub fn origin_type(self) -> &'static str {
        match self {
            Self::ForBuckets => "s3",
            Self::ForLambda => "lambda",
        }
    }
}

impl Content for AccessControl {
    fn kind(&self) -> &'static Kind {
        &CONTROL
    }
}

#[derive(PartialEq)]
pub struct AccessIdentity;

impl Content for AccessIdentity {
    fn kind(&self) -> &'static Kind {
        &IDENTITY
    }
}
