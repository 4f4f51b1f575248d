//! A node of a site's graph of resources.

use std::sync::Arc;

use super::logins::Unread;
use crate::cloudfront::{Ref, Text};
use crate::document::Path;
use crate::plan::{Content, Kind};

/// A resource that the site composes. The configuration and other resources refer to it as `Ref::Own` with its key.
pub struct OwnResource {
    pub key: Text,
    /// The parameter that asks for it.
    pub path: Path,
    pub content: Arc<dyn Content>,
    /// What it refers to, each with the role that it has there. It is composed once all of them have ids.
    pub references: Vec<(&'static str, Ref)>,
    /// Why a function's login cannot be read. Its code then admits nobody, and `rollout` decides whether to publish that.
    pub unread: Option<Unread>,
}

impl OwnResource {
    pub fn new(key: Text, path: Path, content: impl Content) -> Self {
        Self {
            key,
            path,
            content: Arc::new(content),
            references: Vec::new(),
            unread: None,
        }
    }

    pub fn referring_to(mut self, role: &'static str, target: Ref) -> Self {
        self.references.push((role, target));
        self
    }

    pub fn kind(&self) -> &'static Kind {
        self.content.kind()
    }
}

/// The compiler cannot derive this for an `Arc<dyn Content>`.
impl PartialEq for OwnResource {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            key,
            path,
            content,
            references,
            unread,
        } = self;
        (key, path, references, unread) == (&other.key, &other.path, &other.references, &other.unread)
            && **content == *other.content
    }
}
