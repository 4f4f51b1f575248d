//! ACK keeps ids in the status, but a region and the limits of its control in annotations.

use super::{AUTO_PUBLISH, Ack, READ_ONLY, REGION};
use crate::plan::{DISTRIBUTION, Opened};
use crate::provider::Composed;
use crate::provider::manifest::ADOPTED;
use crate::provider::recovery::{Annotations, Recovering};

impl Recovering for Ack {
    fn assigned_id<'a>(&self, object: &Opened<'a>) -> Option<&'a str> {
        object.status.get("id").filled()
    }

    fn lost_annotations<'a>(&self, key: &'a str, composed: &Composed<'a>) -> Annotations<'a> {
        let object = composed.seen(key);
        let lost = match object.kind {
            "Bucket" | "Certificate" if object.annotation(REGION).is_none() => object
                .status
                .at(&["ackResourceMetadata", "region"])
                .filled()
                .map(|region| (REGION, region)),
            "Function" if object.annotation(AUTO_PUBLISH).is_none() => Some((AUTO_PUBLISH, "true")),
            // Whether control had been taken is not known, so it is taken again, with every check.
            _ if key == DISTRIBUTION && object.restored(ADOPTED).is_some() => Some((READ_ONLY, "true")),
            _ => None,
        };
        lost.into_iter().collect()
    }
}
