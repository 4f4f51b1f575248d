//! How far an object has come, as its provider reports it.
//!
//! A configuration is *wanted* by the Website, *sent* once it is in a spec, *accepted* once AWS has it, and *deployed*
//! once every edge location has it. A Ready condition proves neither of the last two states, since it may be about an
//! earlier spec. Each provider supplies the evidence in its own way.

/// How far the present spec is known to have come. Whatever cannot be undone waits for it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Evidence {
    #[default]
    Sent,
    Accepted,
    /// Every edge location has it. For a bucket's policy or a DNS record, this means that it is in force.
    Deployed,
}

#[derive(Clone, Debug, Default)]
pub struct Health {
    /// AWS has the resource, in some version.
    pub exists: bool,
    pub evidence: Evidence,
    /// The provider's last error.
    pub failure: Option<String>,
    /// The failure is that AWS has another resource of this name. So nothing was made, and nothing would be deleted.
    pub is_name_taken: bool,
    /// Its deletion has begun and cannot be called off, so nothing may start to use the resource.
    pub is_terminating: bool,
}

impl Health {
    pub fn is_accepted(&self) -> bool {
        matches!(self.evidence, Evidence::Accepted | Evidence::Deployed)
    }

    pub fn is_deployed(&self) -> bool {
        self.evidence == Evidence::Deployed
    }

    /// Lowers the evidence to `at_most`, if it is higher.
    pub fn limit(&mut self, at_most: Evidence) {
        self.evidence = match (self.evidence, at_most) {
            (Evidence::Sent, _) | (_, Evidence::Sent) => Evidence::Sent,
            (Evidence::Accepted, _) | (_, Evidence::Accepted) => Evidence::Accepted,
            (Evidence::Deployed, Evidence::Deployed) => Evidence::Deployed,
        };
    }
}
