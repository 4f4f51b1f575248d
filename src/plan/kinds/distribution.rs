//! The Distribution. `cloudfront::Config` is its content.

use crate::plan::kind::{KeyMatch, Kind, Quota};

/// Its key among the composed resources.
pub const DISTRIBUTION: &str = "distribution";

pub static KIND: Kind = Kind {
    name: "distribution",
    recognise_key: |key| KeyMatch::certain_if(key == DISTRIBUTION),
    quota: Some(Quota {
        most: 500,
        plural: "distributions",
        fix: "use a second account",
    }),
    ..Kind::USUAL
};
