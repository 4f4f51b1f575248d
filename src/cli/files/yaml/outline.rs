//! Where in its file each part of a document was written.

use crate::cloudfront::Text;
use crate::document::{At, Path, Segment};

/// Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    /// Where the text that follows `before` starts.
    pub fn after(before: &str) -> Self {
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        Self {
            line: before.matches('\n').count() as u32 + 1,
            column: last_line.chars().count() as u32 + 1,
        }
    }

    /// Where in the file `inner` is, which counts from this position.
    pub fn moved_by(self, inner: Self) -> Self {
        let column = if inner.line == 1 {
            self.column + inner.column - 1
        } else {
            inner.column
        };
        Self {
            line: self.line + inner.line - 1,
            column,
        }
    }
}

/// Something that YAML accepts, and that its author hardly meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slip {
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
    /// Of its key, if it has one.
    pub position: Position,
    /// `None` for an entry of a list.
    pub key: Option<Text>,
    pub slip: Option<Slip>,
    pub children: Box<[Outline]>,
}

impl Outline {
    pub fn at(position: Position) -> Self {
        Self {
            position,
            key: None,
            slip: None,
            children: Box::default(),
        }
    }

    /// Where the path leads, or as far along it as the document goes.
    pub fn locate(&self, path: &[Segment]) -> Position {
        let mut outline = self;
        for segment in path {
            match (outline.child(segment), &*outline.children) {
                (Some(child), _) => outline = child,
                // Terraform wraps a block in a list of one, which paths leave out.
                (None, [only]) if let Some(child) = only.child(segment).filter(|_| only.key.is_none()) => {
                    outline = child
                }
                (None, _) => break,
            }
        }
        outline.position
    }

    fn child(&self, segment: &Segment) -> Option<&Self> {
        match segment {
            Segment::Field(name) => {
                let find = |is_it: fn(&str, &str) -> bool| {
                    self.children
                        .iter()
                        .rfind(|child| child.key.as_ref().is_some_and(|key| is_it(key, name)))
                };
                find(|key, name| key == name).or_else(|| find(str::eq_ignore_ascii_case))
            }
            Segment::Index(index) => self.children.get(*index).filter(|child| child.key.is_none()),
            Segment::Named(_) | Segment::Resource(_) => None,
        }
    }

    pub fn for_each_slip(&self, at: &At, on_slip: &mut impl FnMut(Path, Slip)) {
        if let Some(slip) = self.slip {
            on_slip(at.to_path(), slip);
        }
        for (index, child) in self.children.iter().enumerate() {
            let at = child
                .key
                .as_ref()
                .map_or(At::Index(at, index), |key| At::Field(at, key));
            child.for_each_slip(&at, on_slip);
        }
    }
}
