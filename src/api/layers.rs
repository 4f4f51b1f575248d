//! Combines the environment, the input and the site, and traces a field back to who stated it.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::input::Input;
use super::merge::overlay;
use super::normalise::{At, Normaliser};
use super::parameters::Parameters;
use super::schema::{self, INPUT};
use super::{forbidden, pasted};
use crate::document::{Diagnostics, Node};

const SITE: &str = "spec.parameters";
const ENVELOPE: [&str; 3] = ["apiVersion", "kind", "metadata"];
/// Layers other than the site's may tune these origins, but never add them.
const ORIGINS: [&str; 2] = ["bucket", "loadBalancer"];

/// Kubernetes would not store the result, and building it would take many times the request's size.
const MAX_INHERITED_BYTES: usize = 1 << 20;
const TOO_MUCH_INHERITED: &str = "copied into every behavior, it is over the limit of 1 MB";

/// The documents as they were written.
#[derive(Clone, Copy)]
pub struct Layers<'a> {
    pub environment: Node<'a>,
    pub input: Node<'a>,
    pub site: Node<'a>,
}

/// The input, with the platform's parameters set apart for merging.
pub struct Platform {
    pub input: Input,
    defaults: Map<String, Value>,
    enforced: Map<String, Value>,
}

impl<'a> Layers<'a> {
    pub const OVERRIDDEN: &'static str = "is overridden by what the platform enforces";

    fn inputs(&self) -> [(&'static str, Node<'a>); 2] {
        [("environment.cloudfront", self.environment), ("input", self.input)]
    }

    pub fn read_input(&self, found: &mut Diagnostics) -> Platform {
        let [mut settings, mut defaults, mut enforced] = [(); 3].map(|()| Map::new());
        for (root, node) in self.inputs().into_iter().filter(|(_, node)| node.exists()) {
            let mut layer = Normaliser(found).object(node, &INPUT, &ENVELOPE, &At::Root(root)).unwrap_or_default();
            for (key, merged) in [("defaults", &mut defaults), ("enforced", &mut enforced)] {
                if let Some(Value::Object(parameters)) = layer.remove(key) {
                    if inherited_bytes([merged, &parameters]) > MAX_INHERITED_BYTES {
                        found.error(
                            format!("{root}.{key}.allCacheBehaviors"),
                            TOO_MUCH_INHERITED,
                            "shorten it, or use policies",
                        );
                        continue;
                    }
                    overlay(merged, &parameters);
                }
            }
            overlay(&mut settings, &layer);
        }
        Platform { input: typed(settings, "input", found), defaults, enforced }
    }

    /// Precedence: `defaults`, the site, `enforced`.
    pub fn read_parameters(&self, platform: &mut Platform, found: &mut Diagnostics) -> Parameters {
        let site =
            self.site.exists().then(|| Normaliser(found).object(self.site, schema::parameters(), &[], &At::Root(SITE)));
        let mut site = site.flatten().unwrap_or_default();
        for (index, rule) in platform.input.forbidden.iter().flatten().enumerate() {
            match forbidden::find(rule, &site) {
                Ok(paths) => paths.iter().for_each(|path| {
                    found.error(self.in_site(path), "the platform forbids this parameter", "remove it");
                }),
                Err(fix) => found.error(self.in_input(&format!("forbidden[{index}]")), "names no parameter", fix),
            }
        }
        let Platform { defaults, enforced, .. } = platform;
        if inherited_bytes([defaults, &site, enforced]) > MAX_INHERITED_BYTES {
            found.error(self.locate("allCacheBehaviors"), TOO_MUCH_INHERITED, "shorten it, or use policies");
            return Parameters::default();
        }
        for origin in ORIGINS.into_iter().filter(|origin| !site.contains_key(*origin)) {
            defaults.remove(origin);
            enforced.remove(origin);
        }
        if !enforced.is_empty() {
            for path in overlay(&mut site.clone(), enforced) {
                found.warn(self.in_site(&path), Self::OVERRIDDEN, "remove it");
            }
        }
        if !defaults.is_empty() {
            overlay(defaults, &site);
            site = std::mem::take(defaults);
        }
        overlay(&mut site, enforced);
        typed(site, SITE, found)
    }

    fn in_site(&self, path: &str) -> String {
        as_written(SITE, self.site, path).0
    }

    pub fn in_input(&self, path: &str) -> String {
        let [environment, input] = self.inputs().map(|(root, node)| as_written(root, node, path));
        if environment.1 > input.1 { environment.0 } else { input.0 }
    }

    /// Where a parameter was stated and in which spelling, or where it should have been.
    pub fn locate(&self, path: &str) -> String {
        let platform = |part| {
            self.inputs().into_iter().rev().map(move |(root, node)| (format!("{root}.{part}"), node.field(part)))
        };
        let layers: Vec<_> =
            platform("enforced").chain([(SITE.to_owned(), self.site)]).chain(platform("defaults")).collect();
        let is_behavior = path.starts_with("cacheBehaviors[") || path.starts_with("defaultCacheBehavior.");
        let inherited =
            path.split_once('.').filter(|_| is_behavior).map(|(_, field)| format!("allCacheBehaviors.{field}"));
        let stated = layers.iter().find_map(|(root, node)| {
            let written =
                [Some(path), inherited.as_deref()].into_iter().flatten().map(|path| as_written(root, *node, path));
            written.into_iter().find(|(_, reach)| *reach == usize::MAX)
        });
        stated.map_or_else(|| self.in_site(path), |(written, _)| written)
    }
}

fn inherited_bytes<const N: usize>(layers: [&Map<String, Value>; N]) -> usize {
    let behaviors = layers.iter().filter_map(|layer| Some(layer.get("cacheBehaviors")?.as_array()?.len())).max();
    let bytes: usize =
        layers.iter().filter_map(|layer| layer.get("allCacheBehaviors")).map(|all| all.to_string().len()).sum();
    bytes * behaviors.unwrap_or_default()
}

/// Normalised fields always fit their type, since its schema guided the reading.
fn typed<T: for<'de> Deserialize<'de> + Default>(fields: Map<String, Value>, root: &str, found: &mut Diagnostics) -> T {
    T::deserialize(Value::Object(fields)).unwrap_or_else(|_| {
        found.error(root, "could not be read", "report this as a fault of function-cloudfront");
        T::default()
    })
}

/// The path as the document spells it, and how many of its parts exist there (`usize::MAX` for all).
fn as_written(root: &str, mut node: Node, path: &str) -> (String, usize) {
    let (mut written, mut reach) = (root.to_owned(), 0);
    for part in path.split(['.', '[']) {
        let index = part.strip_suffix(']').and_then(|index| index.parse().ok());
        let name = if index.is_some() { "items" } else { part };
        let is_it = |key: &str| key.eq_ignore_ascii_case(name) || pasted::own_name(key) == name;
        match node.entries().filter(|(key, _)| is_it(key)).min_by_key(|(key, _)| *key) {
            Some((key, value)) => (written, node) = (format!("{written}.{key}"), value),
            None if index.is_none() => (written, node) = (format!("{written}.{name}"), Node::absent()),
            None => {}
        }
        if let Some(index) = index {
            (written, node) = (format!("{written}[{index}]"), node.items().nth(index).unwrap_or_else(Node::absent));
        }
        reach += usize::from(node.exists());
    }
    (written, if node.exists() { usize::MAX } else { reach })
}
