//! How a configuration names other resources.
//!
//! A site wants a `Config<Ref>`, in which what it composes itself has no id yet. Providers take only a
//! `Config<Text>`, so no stand-in for an id can be sent. `Config::map` is the one walk over all such slots.

use serde::{Serialize, Serializer};

use crate::cloudfront::text::Text;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ref {
    /// An id, an ARN, a host or a header's value. Empty means none.
    Given(Text),
    /// A resource that this site composes under `key`. `is_required` says that whatever uses it may not be
    /// served until it has its id, as with a password function. Otherwise the slot is left empty meanwhile.
    Own { key: Text, is_required: bool },
    /// The site's own distribution, for the resources that follow it.
    Distribution(Identifier),
    /// A value that has yet to be read from the cluster. Checks and reports see this stand-in, which cannot be sent.
    Awaited(Text),
}

/// Which name of the distribution a resource needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Identifier {
    Id,
    Arn,
}

/// What a slot holds: a `Ref`, or plain text once every id is known.
pub trait Reference: Clone + Default + Ord + Serialize + From<Text> {
    /// The text that checks and reports go by. `None` for what the site composes, while that has no id.
    fn known_id(&self) -> Option<&str>;

    /// The key of what the site composes for it, while that has no id.
    fn own_key(&self) -> Option<&str> {
        None
    }

    fn is_empty(&self) -> bool {
        self.known_id() == Some("")
    }
}

impl Default for Ref {
    fn default() -> Self {
        Self::Given(Text::default())
    }
}

impl From<Text> for Ref {
    fn from(name: Text) -> Self {
        Self::Given(name)
    }
}

/// For reports of what would change.
impl Serialize for Ref {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.known_id().unwrap_or("(pending)"))
    }
}

impl Reference for Ref {
    fn known_id(&self) -> Option<&str> {
        match self {
            Self::Given(text) | Self::Awaited(text) => Some(text),
            Self::Own { .. } | Self::Distribution(_) => None,
        }
    }

    fn own_key(&self) -> Option<&str> {
        match self {
            Self::Given(_) | Self::Distribution(_) | Self::Awaited(_) => None,
            Self::Own { key, .. } => Some(key),
        }
    }
}

impl Ref {
    /// Whether the resource has no id yet, and serving without it would expose something.
    pub fn is_required_and_missing(&self) -> bool {
        matches!(self, Self::Own { is_required: true, .. })
    }

    /// Whether the resource may keep visitors out. One that is given by its id cannot be inspected, so it counts.
    pub fn may_guard(&self) -> bool {
        matches!(self, Self::Given(_) | Self::Own { is_required: true, .. })
    }
}

impl Reference for Text {
    fn known_id(&self) -> Option<&str> {
        Some(self)
    }
}
