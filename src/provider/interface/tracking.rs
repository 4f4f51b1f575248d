//! How we learn on a provider that a Distribution's spec has reached CloudFront.
//!
//! Crossplane calls again as soon as it has applied, so a new spec is always observed beside an old status first. Where
//! a status does not say which spec it is about, the annotation `unconfirmed` records the old status.

use super::context::WriteContext;
use super::reader::ReaderKey;
use crate::cloudfront::Config;
use crate::plan::{Distribution, DistributionFacts, Evidence};
use crate::provider::object::{Composed, Manifest};

/// `track` and `ask_to_reread` return a `ReaderKey` if they need a reader composed: a second, observe-only
/// Distribution.
pub struct Tracking {
    /// The furthest that the spec is known to have come, whatever the status claims. Only for a distribution that the
    /// provider may write to.
    pub evidence: fn(&DistributionFacts) -> Evidence,
    /// Adds to the manifest what `evidence` will need. It may put the observed spec back until an earlier edit is
    /// through.
    pub track: fn(&mut Manifest, &Sending) -> Option<ReaderKey>,
    /// Makes the provider read an observe-only distribution again, once for each token.
    pub ask_to_reread: fn(&mut Manifest, token: &str, &WriteContext) -> Option<ReaderKey>,
    /// Adds the result of `ask_to_reread` to the facts, once there is a result.
    pub apply_reread_result: for<'a> fn(&mut DistributionFacts<'a>, &'a Composed<'a>),
}

/// A configuration that is about to be sent.
pub struct Sending<'a> {
    pub config: &'a Config,
    pub planned: &'a Distribution,
    pub context: &'a WriteContext<'a>,
}
