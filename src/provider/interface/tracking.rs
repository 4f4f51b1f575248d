//! How each provider lets us know that what was sent has arrived.
//!
//! Crossplane calls again as soon as it has applied, so a new spec is always seen beside an old
//! status first. Where a status does not say which spec it is about, a note in an annotation does.

use super::{Composed, Context, Manifest};
use crate::cloudfront::Config;
use crate::plan::{Distribution, DistributionFacts, Evidence};

/// A configuration that is about to be sent.
pub struct Sending<'a> {
    pub config: &'a Config,
    pub planned: &'a Distribution,
    pub context: &'a Context<'a>,
}

/// The methods that write return a reader, if they need one.
pub trait Tracking {
    /// The most that can be said of a controlled distribution's spec, whatever its status claims.
    fn evidence(&self, facts: &DistributionFacts) -> Evidence;

    /// Adds what `evidence` will need. It may put the observed spec back until an earlier edit is through.
    fn track(&self, _manifest: &mut Manifest, _sending: &Sending) -> Option<Manifest> {
        None
    }

    /// Makes the provider read an observed distribution again.
    fn ask_to_reread(&self, manifest: &mut Manifest, token: &str, context: &Context) -> Option<Manifest>;

    /// Adds the answer to `facts`, once there is one.
    fn take_reread<'a>(&self, facts: &mut DistributionFacts<'a>, composed: &'a Composed<'a>);
}
