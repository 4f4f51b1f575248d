//! The parts of a distribution that a diagnostic can be about.
//!
//! Paths use the Website's field names. A caller that reports on another kind of document translates the path.

use crate::document::{Code, Diagnostic, Path, Segment};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// The settings of the distribution as a whole.
    Top,
    Origin(usize),
    Group(usize),
    DefaultBehavior,
    Behavior(usize),
    ErrorResponse(usize),
}

impl Place {
    /// The full path of a field within this part.
    pub fn path(self, field: impl Into<Path>) -> Path {
        let part = match self {
            Self::Top => Path::default(),
            Self::Origin(index) => Path::from("origins").index(index),
            Self::Group(index) => Path::from("originGroups").index(index),
            Self::DefaultBehavior => Path::from("defaultCacheBehavior"),
            Self::Behavior(index) => Path::from("cacheBehaviors").index(index),
            Self::ErrorResponse(index) => Path::from("customErrorResponses").index(index),
        };
        part.join(field)
    }

    /// The reverse of `path`: the part that a path is in, and the field within that part.
    pub fn of(path: &Path) -> (Self, Path) {
        let place = match (path.fields().next(), path.segments().get(1)) {
            (Some("origins"), Some(&Segment::Index(index))) => Self::Origin(index),
            (Some("originGroups"), Some(&Segment::Index(index))) => Self::Group(index),
            (Some("defaultCacheBehavior"), Some(_)) => Self::DefaultBehavior,
            (Some("cacheBehaviors"), Some(&Segment::Index(index))) => Self::Behavior(index),
            (Some("customErrorResponses"), Some(&Segment::Index(index))) => Self::ErrorResponse(index),
            _ => Self::Top,
        };
        let field = path.segments().iter().skip(place.segment_count()).cloned();
        (place, field.collect())
    }

    /// How many segments of a path name the part.
    fn segment_count(self) -> usize {
        match self {
            Self::Top => 0,
            Self::DefaultBehavior => 1,
            Self::Origin(_) | Self::Group(_) | Self::Behavior(_) | Self::ErrorResponse(_) => 2,
        }
    }

    #[cold]
    pub fn refusal(
        self,
        code: Code,
        field: &'static str,
        fault: impl Into<String>,
        fix: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::refusal(code, self.path(field), fault, fix)
    }
}

#[cfg(test)]
mod tests {
    use super::Place::{self, *};

    #[test]
    fn a_path_tells_its_place() {
        for place in [Top, Origin(1), Group(2), DefaultBehavior, Behavior(3), ErrorResponse(4)] {
            assert_eq!(
                Place::of(&place.path("logging.prefix")),
                (place, "logging.prefix".into())
            );
        }
    }
}
