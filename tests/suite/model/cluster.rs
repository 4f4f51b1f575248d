//! The API server: server-side apply with field ownership, and generation. Every list is atomic.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde_json::{Value, json};

use super::json::take;
use crate::support::text;

pub const COMPOSITION: &str = "apiextensions.crossplane.io/composed/0123";
type Path = Vec<String>;

#[derive(Default)]
struct Entry {
    object: Rc<Value>,
    owners: BTreeMap<String, BTreeSet<Path>>,
    /// The last apply, if it changed nothing. Repeating it on the same object cannot either.
    idle_apply: Option<Rc<Value>>,
}

#[derive(Default)]
pub struct Cluster {
    entries: BTreeMap<String, Entry>,
    pub writes: usize,
}

impl Cluster {
    pub fn get(&self, key: &str) -> Option<Rc<Value>> {
        self.entries.get(key).map(|entry| Rc::clone(&entry.object))
    }

    pub fn keys(&self) -> Vec<String> {
        self.entries.keys().cloned().collect()
    }

    pub fn apply(&mut self, key: &str, config: &Rc<Value>) -> Result<(), String> {
        let old = self.entries.get(key);
        if old.is_some_and(|old| old.idle_apply.as_ref().is_some_and(|idle| Rc::ptr_eq(idle, config))) {
            return Ok(());
        }
        let mut owners = old.map(|old| old.owners.clone()).unwrap_or_default();
        let object = merge(old.map_or(json!({}), |old| (*old.object).clone()), config, &mut owners)?;
        if !self.store(key, object, owners) {
            self.entries.get_mut(key).unwrap().idle_apply = Some(Rc::clone(config));
        }
        Ok(())
    }

    /// A whole-object write, as controllers make it.
    pub fn update(&mut self, key: &str, manager: &str, object: Value) {
        let old = &self.entries[key];
        if *old.object == object {
            return;
        }
        let mut owners = old.owners.clone();
        let mut changed = BTreeSet::new();
        for path in leaves(&object).into_iter().filter(|path| at(&old.object, path) != at(&object, path)) {
            let is_emptied = at(&old.object, &path).is_some_and(Value::is_object);
            changed.extend(
                (1..path.len())
                    .map(|length| path[..length].to_vec())
                    .filter(|parent| at(&old.object, parent).is_none()),
            );
            changed.extend((!is_emptied).then_some(path));
        }
        owners
            .values_mut()
            .for_each(|paths| paths.retain(|path| at(&object, path).is_some() && !changed.contains(path)));
        owners.entry(manager.to_owned()).or_default().extend(changed);
        self.store(key, object, owners);
    }

    pub fn set_status(&mut self, key: &str, status: Value) {
        let old = &self.entries[key];
        if old.object["status"] != status {
            let mut object = (*old.object).clone();
            object["status"] = status;
            self.store(key, object, old.owners.clone());
        }
    }

    pub fn delete(&mut self, key: &str) -> Rc<Value> {
        let object = self.entries.remove(key).unwrap().object;
        self.writes += 1;
        object
    }

    /// Returns whether anything changed.
    fn store(&mut self, key: &str, mut object: Value, owners: BTreeMap<String, BTreeSet<Path>>) -> bool {
        let entry = self.entries.entry(key.to_owned()).or_default();
        let is_bumped = entry.object["spec"] != object["spec"];
        object["metadata"]["generation"] =
            (entry.object["metadata"]["generation"].as_i64().unwrap_or(0) + i64::from(is_bumped)).into();
        if owners != entry.owners {
            object["metadata"]["managedFields"] =
                owners.iter().map(|(manager, paths)| managed_fields(manager, paths)).collect();
        }
        let is_changed = *entry.object != object;
        if is_changed {
            *entry = Entry { object: Rc::new(object), owners, idle_apply: None };
            self.writes += 1;
        }
        is_changed
    }
}

fn at<'a>(value: &'a Value, path: &[String]) -> Option<&'a Value> {
    path.iter().try_fold(value, |value, key| value.get(key))
}

fn at_mut<'a>(value: &'a mut Value, path: &[String]) -> &'a mut Value {
    path.iter().fold(value, |value, key| &mut value[key])
}

fn leaves(object: &Value) -> BTreeSet<Path> {
    fn walk(value: &Value, path: &mut Path, found: &mut BTreeSet<Path>) {
        let Some(fields) = value.as_object().filter(|fields| !fields.is_empty()) else {
            return found.extend([path.clone()]);
        };
        for (key, value) in
            fields.iter().filter(|(key, _)| !matches!(key.as_str(), "managedFields" | "generation" | "status"))
        {
            path.push(key.clone());
            walk(value, path, found);
            path.pop();
        }
    }
    let mut found = BTreeSet::new();
    walk(object, &mut Vec::new(), &mut found);
    found
}

fn merge(mut object: Value, config: &Value, owners: &mut BTreeMap<String, BTreeSet<Path>>) -> Result<Value, String> {
    let applied = leaves(config);
    let before = owners.remove(COMPOSITION).unwrap_or_default();
    for path in &applied {
        let (old, new) = (at_mut(&mut object, path), at(config, path).unwrap());
        if old != new && !(old.is_object() && new.is_object()) {
            *old = new.clone();
            owners.values_mut().for_each(|paths| _ = paths.remove(path));
        }
    }
    let is_owned = |path: &[String]| owners.values().flatten().any(|owned| owned.starts_with(path));
    for path in before.difference(&applied) {
        let is_dropped = |length: &usize| at(config, &path[..*length]).is_none() && !is_owned(&path[..*length]);
        let Some(length) = (1..=path.len()).find(is_dropped).filter(|length| at(&object, &path[..*length]).is_some())
        else {
            continue;
        };
        let parent = at_mut(&mut object, &path[..length - 1]);
        take(parent, &path[length - 1]);
        if *parent == json!({}) {
            return Err(format!("{} {}: Invalid value: \"null\"", text(&config["kind"]), path[..length - 1].join(".")));
        }
    }
    owners.insert(COMPOSITION.to_owned(), applied);
    Ok(object)
}

fn managed_fields(manager: &str, paths: &BTreeSet<Path>) -> Value {
    let mut fields = json!({});
    for path in paths {
        path.iter().fold(&mut fields, |fields, key| {
            fields.as_object_mut().unwrap().entry(format!("f:{key}")).or_insert(json!({}))
        });
    }
    let mut entry = json!({"manager": manager});
    entry["fieldsV1"] = fields;
    entry
}
