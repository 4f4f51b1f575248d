//! The path of a value in a document, such as `cacheBehaviors[1].targetOriginID`.

use std::borrow::Cow;
use std::fmt;

use super::wording::cut;

/// How many bytes of a field's name are printed.
const MAX_NAME_BYTES: usize = 64;

/// Sorts segment by segment, so that a report has `[2]` before `[10]`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Path(Vec<Segment>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Segment {
    /// The key of the composed resource that the rest of the path is in.
    Resource(String),
    Field(Cow<'static, str>),
    /// A list entry by its position.
    Index(usize),
    /// A list entry by its id or pattern.
    Named(String),
}

impl Segment {
    /// Reads what stands between the brackets.
    fn of_entry(entry: &str) -> Self {
        match entry.parse() {
            Ok(index) => Self::Index(index),
            Err(_) => Self::Named(entry.to_owned()),
        }
    }
}

impl Path {
    /// Parses a path as people write it. For a name that contains a dot or a bracket, use `field`.
    pub fn parse(text: &str) -> Self {
        Self::split(text, |name| name.to_owned().into())
    }

    /// Splits a path into segments. `to_name` borrows each field's name from a static string, or copies it from any
    /// other.
    fn split<'a>(text: &'a str, to_name: impl Fn(&'a str) -> Cow<'static, str>) -> Self {
        let segment = |part: &'a str| match part.strip_suffix(']') {
            Some(entry) => Segment::of_entry(entry),
            None => Segment::Field(to_name(part)),
        };
        text.split(['.', '[']).map(segment).collect()
    }

    pub fn of_fields(names: &[&str]) -> Self {
        names.iter().fold(Self::default(), |path, name| path.field(name))
    }

    pub fn with(mut self, segment: Segment) -> Self {
        self.0.push(segment);
        self
    }

    pub fn field(self, name: &str) -> Self {
        self.with(Segment::Field(name.to_owned().into()))
    }

    pub fn index(self, index: usize) -> Self {
        self.with(Segment::Index(index))
    }

    pub fn named(self, name: impl Into<String>) -> Self {
        self.with(Segment::Named(name.into()))
    }

    pub fn join(&self, inner: impl Into<Self>) -> Self {
        self.0.iter().cloned().chain(inner.into().0).collect()
    }

    /// The path with each field's name cut short and escaped, since a user may write anything as a name.
    pub fn escaped_for_display(mut self) -> Self {
        for segment in &mut self.0 {
            if let Segment::Field(name) = segment {
                *name = cut(name, MAX_NAME_BYTES).escape_debug().to_string().into();
            }
        }
        self
    }

    pub fn segments(&self) -> &[Segment] {
        &self.0
    }

    /// The names of the fields on the way, without the list entries between them.
    pub fn fields(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.iter().filter_map(|segment| match segment {
            Segment::Field(name) => Some(&**name),
            _ => None,
        })
    }

    pub fn is_within(&self, outer: &Self) -> bool {
        self.0.starts_with(&outer.0)
    }

    pub fn ends_with(&self, end: &Self) -> bool {
        self.0.ends_with(&end.0)
    }

    /// Whether the two paths are equal, or one lies inside the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.is_within(other) || other.is_within(self)
    }
}

/// A path that lives on the stack during a walk, and becomes a `Path` only where there is something to report.
pub enum At<'a> {
    Root(&'a Path),
    Field(&'a At<'a>, &'a str),
    Index(&'a At<'a>, usize),
}

impl At<'_> {
    pub fn to_path(&self) -> Path {
        match self {
            Self::Root(root) => (*root).clone(),
            Self::Field(parent, name) => parent.to_path().field(name),
            Self::Index(parent, index) => parent.to_path().index(*index),
        }
    }
}

impl From<&'static str> for Path {
    fn from(text: &'static str) -> Self {
        Self::split(text, Cow::Borrowed)
    }
}

impl FromIterator<Segment> for Path {
    fn from_iter<I: IntoIterator<Item = Segment>>(segments: I) -> Self {
        Self(segments.into_iter().collect())
    }
}

impl fmt::Display for Path {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut dot = "";
        for segment in &self.0 {
            match segment {
                Segment::Resource(key) => write!(formatter, "{key}: ")?,
                Segment::Field(name) => write!(formatter, "{dot}{name}")?,
                Segment::Index(index) => write!(formatter, "[{index}]")?,
                Segment::Named(name) => write!(formatter, "[{name}]")?,
            }
            dot = match segment {
                Segment::Resource(_) => "",
                _ => ".",
            };
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_prints_as_it_was_written() {
        for text in ["domain", "origins[1].bucket.name", "origins[s3Origin].path", "a[0][1]"] {
            assert_eq!(Path::parse(text).to_string(), text);
        }
    }

    #[test]
    fn paths_overlap_by_whole_segments() {
        for (why, first, second, want) in [
            ("a field of the other", "bucket", "bucket.name", true),
            ("an entry of the other", "origins[1]", "origins", true),
            ("a name that only starts the same", "domain", "domainName", false),
            ("an index that only starts the same", "origins[1]", "origins[10]", false),
        ] {
            assert_eq!(Path::from(first).overlaps(&Path::from(second)), want, "{why}");
        }
    }

    #[test]
    fn a_dot_inside_a_key_does_not_split_it() {
        let dotted = Path::from("tags").field("a.b");
        assert!(!dotted.overlaps(&Path::from("tags.a")));
    }
}
