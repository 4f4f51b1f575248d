//! The documents as they were written, in which a field is traced back to who stated it.

use super::inheritance::ALL_BEHAVIORS;
use crate::api::manifest::PARAMETERS_PATH;
use crate::api::schema::pasted;
use crate::cloudfront::Place;
use crate::document::{Node, Path, Segment};

const CORS: &str = "cors";

/// The four documents that can state a site's parameters. One that does not exist is an absent node.
#[derive(Clone, Copy)]
pub struct Layers<'a> {
    pub environment_config: Node<'a>,
    pub environment: Node<'a>,
    pub input: Node<'a>,
    pub site: Node<'a>,
}

/// One of the three documents that can state the fields of the input.
#[derive(Clone, Copy)]
pub(super) struct InputLayer<'a> {
    /// How a diagnostic's path into the document starts.
    pub root: &'static str,
    pub node: Node<'a>,
}

/// A place that holds parameters: the site's own, or the `defaults` or `enforced` of one input layer.
struct ParameterLayer<'a> {
    root: Path,
    node: Node<'a>,
}

impl<'a> Layers<'a> {
    /// The platform's layers, from the lowest precedence up.
    pub(super) fn input_layers(&self) -> [InputLayer<'a>; 3] {
        [
            InputLayer {
                root: "EnvironmentConfig.data.cloudfront",
                node: self.environment_config,
            },
            InputLayer {
                root: "environment.cloudfront",
                node: self.environment,
            },
            InputLayer {
                root: "input",
                node: self.input,
            },
        ]
    }

    /// Every layer of parameters, from the highest precedence down.
    fn parameter_layers(&self) -> impl Iterator<Item = ParameterLayer<'a>> {
        let site = ParameterLayer {
            root: PARAMETERS_PATH.into(),
            node: self.site,
        };
        self.platform_layers("enforced")
            .chain([site])
            .chain(self.platform_layers("defaults"))
    }

    fn platform_layers(&self, field: &'static str) -> impl Iterator<Item = ParameterLayer<'a>> {
        self.input_layers().into_iter().rev().map(move |layer| ParameterLayer {
            root: Path::from(layer.root).field(field),
            node: layer.node.field(field),
        })
    }

    /// The path of a parameter as the site spells it.
    pub(in crate::api) fn in_site(&self, path: &Path) -> Path {
        as_written(PARAMETERS_PATH.into(), self.site, path).path
    }

    /// Where a field of the input was stated: in the highest layer that has it, or else that has most of its path.
    pub fn in_input(&self, path: impl Into<Path>) -> Path {
        let path = path.into();
        let written_in = |layer: InputLayer| as_written(layer.root.into(), layer.node, &path);
        let [environment_config, environment, input] = self.input_layers();
        let mut best = written_in(input);
        for layer in [environment, environment_config] {
            let lower = written_in(layer);
            if !best.exists && (lower.exists || lower.depth > best.depth) {
                best = lower;
            }
        }
        best.path
    }

    /// Where a parameter was stated and in which spelling, or where it should have been.
    pub fn locate(&self, path: &Path) -> Path {
        let places = places_for(path);
        if let Some(stated) = self.find_stated(&places) {
            return stated;
        }
        // A field that `cors` lacks belongs beside those that it has.
        if is_field_of_cors(path)
            && let Some(beside) = self.find_with_stated_parent(&places)
        {
            return beside;
        }
        self.in_site(path)
    }

    fn find_stated(&self, places: &[Path]) -> Option<Path> {
        for layer in self.parameter_layers() {
            for place in places {
                let written = as_written(layer.root.clone(), layer.node, place);
                if written.exists {
                    return Some(written.path);
                }
            }
        }
        None
    }

    fn find_with_stated_parent(&self, places: &[Path]) -> Option<Path> {
        for place in places {
            for layer in self.parameter_layers() {
                let written = as_written(layer.root, layer.node, place);
                if written.depth + 1 == place.segments().len() {
                    return Some(written.path);
                }
            }
        }
        None
    }

    /// Whether a located path is the site's own, and not the platform's.
    pub fn is_in_site(path: &Path) -> bool {
        path.is_within(&PARAMETERS_PATH.into())
    }
}

/// The places at which one layer can state a parameter, the nearest first.
fn places_for(path: &Path) -> Vec<Path> {
    let (behavior, field) = Place::of(path);
    if !matches!(behavior, Place::Behavior(_) | Place::DefaultBehavior) {
        return vec![path.clone()];
    }
    let as_header = cors_header(&field).map(|header| Path::from("responseHeaders").field(header));
    let mut places = Vec::new();
    for field in [field].into_iter().chain(as_header) {
        places.push(behavior.path(field.clone()));
        places.push(Path::from(ALL_BEHAVIORS).join(field));
    }
    places
}

fn is_field_of_cors(path: &Path) -> bool {
    let (_, field) = Place::of(path);
    matches!(field.segments(), [Segment::Field(parent), _] if parent == CORS)
}

/// The response header that states the same as this field of a behavior.
fn cors_header(field: &Path) -> Option<&'static str> {
    Some(match field.fields().collect::<Vec<_>>()[..] {
        [CORS] | [CORS, "origins"] => "Access-Control-Allow-Origin",
        [CORS, "methods"] => "Access-Control-Allow-Methods",
        [CORS, "headers"] => "Access-Control-Allow-Headers",
        [CORS, "credentials"] => "Access-Control-Allow-Credentials",
        [CORS, "exposeHeaders"] => "Access-Control-Expose-Headers",
        [CORS, "maxAge"] => "Access-Control-Max-Age",
        _ => return None,
    })
}

/// A path as one document spells it.
struct WrittenPath {
    path: Path,
    exists: bool,
    /// How many of its segments exist in the document.
    depth: usize,
}

/// Follows `path` from `node`, which is at `root`, and takes each key as it is spelt there.
fn as_written(root: Path, mut node: Node, path: &Path) -> WrittenPath {
    let mut written = root;
    let mut depth = 0;
    for segment in path.segments() {
        match segment {
            Segment::Field(name) => {
                let (key, value) = find_field(node, name).unwrap_or((name, Node::absent()));
                written = written.field(key);
                node = value;
            }
            Segment::Index(index) => {
                // A list may be written as `{items: [...]}`.
                if let Some((key, items)) = find_field(node, "items") {
                    written = written.field(key);
                    node = items;
                }
                written = written.index(*index);
                node = node.items().nth(*index).unwrap_or_else(Node::absent);
            }
            Segment::Named(_) | Segment::Resource(_) => {
                written = written.with(segment.clone());
                node = Node::absent();
            }
        }
        if node.exists() {
            depth += 1;
        }
    }
    WrittenPath {
        path: written,
        exists: node.exists(),
        depth,
    }
}

/// The key and value of the field that the reader takes for `name`.
fn find_field<'a>(object: Node<'a>, name: &str) -> Option<(&'a str, Node<'a>)> {
    object
        .entries()
        .filter(|(key, _)| key.eq_ignore_ascii_case(name) || pasted::own_name(key) == name)
        .min_by_key(|(key, _)| *key)
}
