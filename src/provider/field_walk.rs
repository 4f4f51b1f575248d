//! Walks every field of a configuration on every provider: it is written and read back, or it is refused.

use serde_json::{Value, json};

use super::{ALL, Provider, field_path, misspelt};
use crate::cloudfront::{Config, specimen};
use crate::document::{Object, Path, Segment};
use crate::plan::Opened;

fn manifest(provider: &Provider, config: &Config) -> Value {
    json!({"spec": provider.encode(config, "reference", Opened::absent()).spec.to_json()})
}

fn refused(provider: &Provider, config: &Config) -> Vec<Path> {
    let mut paths: Vec<_> = provider
        .unsupported_in(&config.to_refs())
        .into_iter()
        .map(|refusal| refusal.path)
        .collect();
    if !provider.capabilities().tags_distributions {
        paths.push("tags".into());
    }
    paths
}

fn leaves(value: &Value, path: Path) -> Vec<(Path, &Value)> {
    match value {
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(name, inner)| leaves(inner, path.clone().field(name)))
            .collect(),
        Value::Array(items) if items.iter().all(Value::is_object) && !items.is_empty() => items
            .iter()
            .enumerate()
            .flat_map(|(index, item)| leaves(item, path.clone().index(index)))
            .collect(),
        leaf => vec![(path, leaf)],
    }
}

#[test]
fn the_specimens_differ_in_every_field() {
    let [first, second] = [0, 1].map(|variant| json!(specimen(variant)));
    let others = leaves(&second, Path::default());
    for (path, one) in leaves(&first, Path::default()) {
        let other = others.iter().find(|(other, _)| *other == path).map(|(_, value)| *value);
        let is_fixed = path == "defaultCacheBehavior.pathPattern".into() || path.ends_with(&"type".into());
        assert!(
            is_fixed || Some(one) != other,
            "{path} would not show whether it is carried through"
        );
    }
}

#[test]
fn each_field_is_read_back_or_refused() {
    for (provider, config) in ALL
        .into_iter()
        .flat_map(|provider| [0, 1].map(|variant| (provider, specimen(variant))))
    {
        let (name, refused) = (provider.capabilities().name, refused(provider, &config));
        let object = Object::from(&manifest(provider, &config));
        let opened = provider.open(object.root());
        let read_back = provider.read(provider.sent(&opened), &opened).unwrap().sorted();
        for change in config.changes_to(&read_back) {
            assert!(
                refused.iter().any(|path| change.position.is_within(path)),
                "{name} loses {}",
                change.label
            );
        }
        for pruned in misspelt(provider, &opened) {
            let is_refused = refused
                .iter()
                .any(|path| pruned.path.is_within(&field_path(provider, path)));
            assert!(is_refused, "{name} has no {}", pruned.path);
        }
    }
}

#[test]
#[ignore = "needs CLOUDFRONT_TEST_DATA"]
fn each_field_is_in_the_real_crd_or_refused() {
    let data = std::path::PathBuf::from(std::env::var_os("CLOUDFRONT_TEST_DATA").unwrap());
    for (provider, folder) in ALL.into_iter().zip(["provider-aws", "upjet", "upjet", "ack"]) {
        let (name, config) = (provider.capabilities().name, specimen(0));
        let file = data.join(format!("crds/{folder}/cloudfront.{name}_distributions.yaml"));
        let crd: Value = serde_saphyr::from_str(&std::fs::read_to_string(file).unwrap()).unwrap();
        let api_version = provider.api_version("cloudfront", "Distribution");
        let mut versions = crd["spec"]["versions"].as_array().unwrap().iter();
        let version = versions
            .find(|version| api_version.ends_with(version["name"].as_str().unwrap()))
            .unwrap();
        let refused: Vec<_> = refused(provider, &config)
            .iter()
            .map(|path| field_path(provider, path))
            .collect();
        for (path, _) in leaves(&manifest(provider, &config), Path::default()) {
            let schema = path
                .segments()
                .iter()
                .fold(&version["schema"]["openAPIV3Schema"], |schema, segment| match segment {
                    Segment::Field(name) => schema["properties"]
                        .get(&**name)
                        .unwrap_or(&schema["additionalProperties"]),
                    _ => &schema["items"],
                });
            assert!(
                !schema.is_null() || refused.iter().any(|outer| path.is_within(outer)),
                "{name} has no {path}"
            );
        }
    }
}
