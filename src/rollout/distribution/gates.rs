//! Which parts of the wanted configuration have what they need.

#[derive(Clone, Copy)]
pub struct Gates {
    /// The origins and behaviors have all their ids, and the origins will admit the distribution.
    pub content: bool,
    /// The buckets that the site creates exist.
    pub buckets: bool,
    /// The names have their certificate.
    pub names: bool,
}

impl Gates {
    pub fn are_all_open(self) -> bool {
        self.content && self.buckets && self.names
    }
}
