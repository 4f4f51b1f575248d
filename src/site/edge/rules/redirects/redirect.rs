//! One entry of `redirects`, with its paths encoded as a browser sends them.

#[derive(Clone, Debug)]
pub struct Redirect {
    /// Without a final `*`.
    pub from: String,
    pub is_prefix: bool,
    /// A final `*` stands for the rest of the path.
    pub to: String,
    pub status: u16,
}

impl Redirect {
    /// Where the redirect sends a request for `path`. `None` if `path` does not match.
    pub fn target_for(&self, path: &str) -> Option<String> {
        let rest = path.strip_prefix(&self.from)?;
        if !self.is_prefix && !rest.is_empty() {
            return None;
        }
        match self.to.strip_suffix('*') {
            Some(start) => Some([start, rest].concat()),
            None => Some(self.to.clone()),
        }
    }
}
