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

/// Something that YAML accepts, and that its author hardly meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    /// The key is given more than once, and the last value wins.
    RepeatedKey,
    /// A `<<` after the key gives it another value. YAML says that the key wins, but to kubectl the `<<` does.
    ReplacedByMerge,
    /// A number whose digits are not the ones written, as `012` is ten.
    AlteredNumber,
}

/// A tree beside a document's value.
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

    /// How many levels of nesting are beneath it.
    pub fn depth(&self) -> usize {
        self.children.iter().map(|child| child.depth() + 1).max().unwrap_or(0)
    }

    /// Where the path leads, or as far along it as the document goes.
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

    /// Terraform wraps a block in a list of one, which paths leave out.
    fn child_in_wrapper(&self, segment: &Segment) -> Option<&Self> {
        match &*self.children {
            [only] if only.key.is_none() => only.child(segment),
            _ => None,
        }
    }

    fn last_field(&self, is_it: impl Fn(&str) -> bool) -> Option<&Self> {
        self.children
            .iter()
            .rfind(|child| child.key.as_deref().is_some_and(&is_it))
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
