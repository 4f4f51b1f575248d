//! The VPC origin through which a site reaches a private load balancer.
//!
//! CloudFront refuses to edit a VPC origin that is attached. So its key has a digest of its settings, and an edit makes
//! a new VPC origin.

use super::digest_key;
use crate::cloudfront::{OriginProtocolPolicy, Set, Slot, Tags, Text};
use crate::plan::kind::{Content, KeyMatch, Kind, Quota, Size};

const PREFIX: &str = "vpc-origin-";
/// The only `Content::version` of a VPC origin, which has an id for some minutes before it can be attached.
pub const DEPLOYED: &str = "deployed";

pub static KIND: Kind = Kind {
    name: "VPC origin",
    recognise_key: |key| KeyMatch::certain_if(digest_key::matches(PREFIX, key)),
    fits_slot: |slot| slot == Slot::VpcOrigin,
    usable_state: DEPLOYED,
    slowness: 70,
    quota: Some(Quota {
        most: 25,
        plural: "VPC origins",
        fix: "let them share a vpcOriginID",
    }),
    is_replaced_on_edit: true,
    ..Kind::USUAL
};

#[derive(PartialEq)]
pub struct VpcOrigin {
    /// The load balancer's ARN.
    pub arn: Text,
    pub protocol_policy: OriginProtocolPolicy,
    pub http_port: i64,
    pub https_port: i64,
    pub ssl_protocols: Set,
    pub tags: Tags,
}

impl VpcOrigin {
    pub fn key(&self) -> Text {
        let ports = format!("{} {}", self.http_port, self.https_port);
        let ssl_protocols = self.ssl_protocols.join(" ");
        digest_key::build(
            PREFIX,
            &[&self.arn, self.protocol_policy.as_str(), &ports, &ssl_protocols],
        )
    }
}

impl Content for VpcOrigin {
    fn kind(&self) -> &'static Kind {
        &KIND
    }

    fn version(&self) -> Option<String> {
        Some(DEPLOYED.to_owned())
    }

    fn size(&self) -> Size {
        Size {
            has_tags: true,
            ..Size::ONE_OBJECT
        }
    }
}
