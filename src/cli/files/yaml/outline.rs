//! Where in its file each part of a document was written.

use serde_json::Value;

use super::position::Position;
use crate::cloudfront::Text;
use crate::document::{At, Path, Segment};

#[derive(Clone)]
pub struct Parsed {
    pub value: Value,
    pub outline: Outline,
}

/// Something that YAML accepts, but that its author probably did not mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    /// The key is given more than once, and the last value wins.
    RepeatedKey,
    /// A `<<` after the key gives it another value. YAML says that the key wins, but to kubectl the `<<` does.
    ReplacedByMerge,
    /// A number whose digits are not the ones written, as `012` is ten.
    AlteredNumber,
}

/// A tree in the shape of a document's value, with the position of each node and any mistake there.
#[derive(Clone)]
pub struct Outline {
    /// Where the value's key is, or the value itself if it has no key.
    pub position: Position,
    /// `None` for an entry of a list.
    pub key: Option<Text>,
    pub mistake: Option<Mistake>,
    pub children: Box<[Outline]>,
}

impl Outline {
    pub fn at(position: Position) -> Self {
        Self {
            position,
            key: None,
            mistake: None,
            children: Box::default(),
        }
    }

    pub fn with_children(position: Position, children: Vec<Self>) -> Self {
        Self {
            children: children.into(),
            ..Self::at(position)
        }
    }

    /// How many levels of nesting are beneath this node.
    pub fn depth(&self) -> usize {
        self.children.iter().map(|child| child.depth() + 1).max().unwrap_or(0)
    }

    /// The position of the value at `path`, or of its innermost parent that exists.
    pub fn locate(&self, path: &[Segment]) -> Position {
        let mut outline = self;
        for segment in path {
            match outline.child(segment).or_else(|| outline.child_in_wrapper(segment)) {
                Some(child) => outline = child,
                None => break,
            }
        }
        outline.position
    }

    fn child(&self, segment: &Segment) -> Option<&Self> {
        match segment {
            Segment::Field(name) => {
                let exact = self.last_field(|key| key == name);
                exact.or_else(|| self.last_field(|key| key.eq_ignore_ascii_case(name)))
            }
            Segment::Index(index) => self.children.get(*index).filter(|child| child.key.is_none()),
            Segment::Named(_) | Segment::Resource(_) => None,
        }
    }

    /// Looks for the child inside a list of one entry. Terraform wraps a block in such a list, and paths leave the list
    /// out.
    fn child_in_wrapper(&self, segment: &Segment) -> Option<&Self> {
        match &*self.children {
            [only] if only.key.is_none() => only.child(segment),
            _ => None,
        }
    }

    fn last_field(&self, is_wanted: impl Fn(&str) -> bool) -> Option<&Self> {
        self.children
            .iter()
            .rfind(|child| child.key.as_deref().is_some_and(&is_wanted))
    }

    /// `at` is the path of this outline's value.
    pub fn visit_mistakes(&self, at: &At, on_mistake: &mut impl FnMut(Path, Mistake)) {
        if let Some(mistake) = self.mistake {
            on_mistake(at.to_path(), mistake);
        }
        for (index, child) in self.children.iter().enumerate() {
            let at = match &child.key {
                Some(key) => At::Field(at, key),
                None => At::Index(at, index),
            };
            child.visit_mistakes(&at, on_mistake);
        }
    }
}
