//! Combines the EnvironmentConfig, the environment, the input and the site, and traces a field back to who stated it.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::inheritance::{self, overlay};
use super::merge::merge;
use super::normalise::Normaliser;
use super::policy_names::PolicyNames;
use super::schema::{self, INPUT};
use super::{Platform, pasted};
use crate::cloudfront::Place;
use crate::document::{At, Code, Diagnostics, MAX_VALUES, Node, Path, Segment};

pub const SITE: &str = "spec.parameters";
pub const ENVELOPE: [&str; 3] = ["apiVersion", "kind", "metadata"];
const CORS: &str = "cors";

/// The documents as they were written.
#[derive(Clone, Copy)]
pub struct Layers<'a> {
    pub environment_config: Node<'a>,
    pub environment: Node<'a>,
    pub input: Node<'a>,
    pub site: Node<'a>,
}

impl<'a> Layers<'a> {
    /// From the lowest up.
    fn inputs(&self) -> [(&'static str, Node<'a>); 3] {
        [
            ("EnvironmentConfig.data.cloudfront", self.environment_config),
            ("environment.cloudfront", self.environment),
            ("input", self.input),
        ]
    }

    pub fn read_input(&self, found: &mut Diagnostics) -> Platform {
        let [mut settings, mut defaults, mut enforced] = [(); 3].map(|()| Map::new());
        let layers = self
            .inputs()
            .map(|(root, node)| (node.exists() && fits(node, root, found)).then_some((root, node)));
        let mut policies = PolicyNames::default();
        layers
            .iter()
            .flatten()
            .for_each(|(root, node)| policies.add(*node, root, found));
        for (root, node) in layers.into_iter().flatten() {
            let mut normaliser = Normaliser {
                policies: &policies,
                found,
            };
            let mut layer = normaliser
                .object(node, &INPUT, &ENVELOPE, &At::Root(&root.into()))
                .unwrap_or_default();
            for (key, merged) in [("defaults", &mut defaults), ("enforced", &mut enforced)] {
                if let Some(Value::Object(parameters)) = layer.remove(key) {
                    if inheritance::is_too_much([merged, &parameters]) {
                        found.error(
                            Code::OverLimit,
                            Path::from(root).field(key).field(inheritance::ALL),
                            inheritance::TOO_MUCH,
                            "shorten it, or use policies",
                        );
                        continue;
                    }
                    overlay(merged, &parameters);
                }
            }
            merge(
                &mut settings,
                &layer,
                &INPUT,
                &At::Root(&Path::default()),
                &mut Vec::new(),
            );
        }
        Platform {
            input: typed(settings, "input", found),
            defaults,
            enforced,
            policies,
        }
    }

    /// The site's own parameters, in one spelling.
    pub(super) fn read_site(&self, policies: &PolicyNames, found: &mut Diagnostics) -> Map<String, Value> {
        if !self.site.exists() || !fits(self.site, SITE, found) {
            return Map::new();
        }
        Normaliser { policies, found }
            .object(self.site, schema::parameters(), &[], &At::Root(&SITE.into()))
            .unwrap_or_default()
    }

    pub(super) fn in_site(&self, path: &Path) -> Path {
        as_written(SITE.into(), self.site, path).path
    }

    /// Where a field of the input was stated: in the step's input, or else in a layer beneath it.
    pub fn in_input(&self, path: impl Into<Path>) -> Path {
        let path = path.into();
        let [config, environment, input] = self.inputs().map(|(root, node)| as_written(root.into(), node, &path));
        let nearer = |upper: Written, lower: Written| {
            if !upper.exists && (lower.exists || lower.depth > upper.depth) {
                lower
            } else {
                upper
            }
        };
        nearer(nearer(input, environment), config).path
    }

    /// Where a parameter was stated and in which spelling, or where it should have been.
    pub fn locate(&self, path: &Path) -> Path {
        let platform = |part| {
            self.inputs()
                .into_iter()
                .rev()
                .map(move |(root, node)| (Path::from(root).field(part), node.field(part)))
        };
        let layers = || {
            platform("enforced")
                .chain([(SITE.into(), self.site)])
                .chain(platform("defaults"))
        };
        let spellings = spellings(path);
        for (root, node) in layers() {
            for spelling in &spellings {
                let written = as_written(root.clone(), node, spelling);
                if written.exists {
                    return written.path;
                }
            }
        }
        // A field that `cors` lacks belongs beside those that it has.
        if matches!(Place::of(path).1.segments(), [Segment::Field(name), _] if name == CORS) {
            for spelling in &spellings {
                let mut written = layers().map(|(root, node)| as_written(root, node, spelling));
                if let Some(written) = written.find(|written| written.depth + 1 == spelling.segments().len()) {
                    return written.path;
                }
            }
        }
        self.in_site(path)
    }

    /// Whether a located path is the site's own, and not the platform's.
    pub fn is_in_site(path: &Path) -> bool {
        path.is_within(&SITE.into())
    }
}

/// The places at which a layer can state a parameter, the nearest first.
fn spellings(path: &Path) -> Vec<Path> {
    let (place @ (Place::Behavior(_) | Place::DefaultBehavior), field) = Place::of(path) else {
        return vec![path.clone()];
    };
    let as_header = cors_header(&field).map(|header| Path::from("responseHeaders").field(header));
    let in_both = |field: Path| [place.path(field.clone()), Path::from(inheritance::ALL).join(field)];
    [field].into_iter().chain(as_header).flat_map(in_both).collect()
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

/// Each value takes many times its bytes once it is read.
fn fits(layer: Node, root: &'static str, found: &mut Diagnostics) -> bool {
    let fits = layer.count_values(MAX_VALUES) <= MAX_VALUES;
    if !fits {
        found.error(
            Code::OverLimit,
            root,
            format!("is over the limit of {MAX_VALUES} values"),
            "split the site",
        );
    }
    fits
}

/// Normalised fields always fit their type, since its schema guided the reading.
pub fn typed<T: for<'de> Deserialize<'de> + Default>(
    fields: Map<String, Value>,
    root: &'static str,
    found: &mut Diagnostics,
) -> T {
    T::deserialize(Value::Object(fields)).unwrap_or_else(|_| {
        found.error(
            Code::Internal,
            root,
            "could not be read",
            "report this as a fault of function-cloudfront",
        );
        T::default()
    })
}

/// A path as one document spells it.
struct Written {
    path: Path,
    exists: bool,
    /// How many of its segments exist there.
    depth: usize,
}

fn as_written(mut written: Path, mut node: Node, path: &Path) -> Written {
    let mut depth = 0;
    for segment in path.segments() {
        match segment {
            Segment::Field(name) => {
                let (key, value) = entry(node, name).unwrap_or((name, Node::absent()));
                (written, node) = (written.field(key), value);
            }
            Segment::Index(index) => {
                if let Some((key, items)) = entry(node, "items") {
                    (written, node) = (written.field(key), items);
                }
                (written, node) = (
                    written.index(*index),
                    node.items().nth(*index).unwrap_or_else(Node::absent),
                );
            }
            Segment::Named(_) | Segment::Resource(_) => {
                (written, node) = (written.with(segment.clone()), Node::absent())
            }
        }
        depth += usize::from(node.exists());
    }
    Written {
        path: written,
        exists: node.exists(),
        depth,
    }
}

/// The field that the reader takes for `name`, and its key.
fn entry<'a>(object: Node<'a>, name: &str) -> Option<(&'a str, Node<'a>)> {
    let is_it = |key: &str| key.eq_ignore_ascii_case(name) || pasted::own_name(key) == name;
    object
        .entries()
        .filter(|(key, _)| is_it(key))
        .min_by_key(|(key, _)| *key)
}
