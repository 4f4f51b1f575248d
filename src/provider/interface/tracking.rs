//! How a provider lets us know that a Distribution's spec has arrived.
//!
//! Crossplane calls again as soon as it has applied, so a new spec is always observed beside an old
//! status first. Where a status does not say which spec it is about, a note in an annotation does.

use super::context::WriteContext;
use super::reader::ReaderKey;
use crate::cloudfront::Config;
use crate::plan::{Distribution, DistributionFacts, Evidence};
use crate::provider::object::{Composed, Manifest};

/// The two functions that write return the key of a reader, if they need one composed.
pub struct Tracking {
    /// The most that can be said of a controlled distribution's spec, whatever its status claims.
    pub evidence: fn(&DistributionFacts) -> Evidence,
    /// Adds what `evidence` will need. It may put the observed spec back until an earlier edit is through.
    pub track: fn(&mut Manifest, &Sending) -> Option<ReaderKey>,
    /// Makes the provider read an observed distribution again, once for each token.
    pub ask_to_reread: fn(&mut Manifest, token: &str, &WriteContext) -> Option<ReaderKey>,
    /// Adds the answer to the facts, once there is one.
    pub take_reread: for<'a> fn(&mut DistributionFacts<'a>, &'a Composed<'a>),
}

/// A configuration that is about to be sent.
pub struct Sending<'a> {
    pub config: &'a Config,
    pub planned: &'a Distribution,
    pub context: &'a WriteContext<'a>,
}
