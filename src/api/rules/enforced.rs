//! Finds the gaps: the fields by which a site may get past `enforced`, even after that has been laid over the site.
//!
//! For example, `routing` is enforced for the site, and one behavior states another for itself.
//! Such a gap matters only if closing it changes the site, which the engine finds out by resolving both.
//! Throughout, `merged` has all layers in it, and `allCacheBehaviors` handed down.

use serde_json::{Value, json};

use super::fields::{BUCKET, FUNCTIONS, LOAD_BALANCER, ORIGINS, entries};
use crate::api::layers::inheritance::{ALL_BEHAVIORS, DEFAULT_BEHAVIOR, PATH_BEHAVIORS};
use crate::api::layers::merge::{FieldMap, merge};
use crate::api::schema::{self, Field};
use crate::api::words::NONE;
use crate::cloudfront::headers::CORS_PREFIX;
use crate::cloudfront::{HeadersPolicy, S3Bucket};
use crate::document::Path;

const SAME_OR_NONE: &str = "remove it; on a pattern that matches every path, state the same as the platform";

/// One field of one behavior, origin or function, and the value that the rule asks of it.
pub struct Gap {
    /// The path of the rule within `enforced`.
    pub rule: Path,
    pub fix: &'static str,
    /// The parameter that holds the behavior, origin or function.
    list: &'static str,
    /// The position in `list`. `None` for the default behavior.
    index: Option<usize>,
    /// The field, or `bucket` and a field of that.
    names: Vec<&'static str>,
    /// Null asks that the field is not stated.
    value: Value,
}

impl Gap {
    pub fn path(&self) -> Path {
        let mut entry = Path::from(self.list);
        if let Some(index) = self.index {
            entry = entry.index(index);
        }
        entry.join(Path::of_fields(&self.names))
    }

    /// Gives the field the value that the rule asks of it.
    pub fn close(&self, parameters: &mut FieldMap) {
        let mut asked = self.value.clone();
        for name in self.names.iter().rev() {
            asked = json!({*name: asked});
        }
        if let Some(entry) = self.entry_in(parameters)
            && let Value::Object(asked) = asked
            && let Some(list) = schema::field_at(&[self.list])
        {
            merge(entry, &asked, &list.shape);
            entry.retain(|_, value| !value.is_null());
        }
    }

    fn entry_in<'a>(&self, parameters: &'a mut FieldMap) -> Option<&'a mut FieldMap> {
        let list = parameters.get_mut(self.list)?;
        match self.index {
            Some(index) => list.get_mut(index)?.as_object_mut(),
            None => list.as_object_mut(),
        }
    }
}

/// The value that a rule asks of one field of a behavior. Null asks that the field is not stated.
struct Demand {
    rule: Path,
    field: &'static str,
    value: Value,
}

pub fn gaps_in_behaviors(merged: &FieldMap, enforced: &FieldMap) -> Vec<Gap> {
    let mut gaps = Vec::new();
    if let Some(Value::Object(behavior)) = merged.get(DEFAULT_BEHAVIOR) {
        gaps.extend(gaps_in_behavior(behavior, None, enforced));
    }
    for (index, behavior) in entries(merged, PATH_BEHAVIORS) {
        gaps.extend(gaps_in_behavior(behavior, Some(index), enforced));
    }
    gaps
}

/// `index` is `None` for the default behavior.
fn gaps_in_behavior(behavior: &FieldMap, index: Option<usize>, enforced: &FieldMap) -> Vec<Gap> {
    let list = if index.is_some() {
        PATH_BEHAVIORS
    } else {
        DEFAULT_BEHAVIOR
    };
    let parents: &[&str] = if index.is_none() || matches_every_path(behavior) {
        &[ALL_BEHAVIORS, DEFAULT_BEHAVIOR]
    } else {
        &[ALL_BEHAVIORS]
    };
    let mut gaps = Vec::new();
    for demand in demands_on(behavior, parents, enforced) {
        if behavior.get(demand.field) != Some(&demand.value) {
            gaps.push(Gap {
                rule: demand.rule,
                fix: SAME_OR_NONE,
                list,
                index,
                names: vec![demand.field],
                value: demand.value,
            });
        }
    }
    gaps
}

/// A behavior with such a pattern takes the place of the default behavior.
fn matches_every_path(behavior: &FieldMap) -> bool {
    let pattern = behavior.get("pathPattern").and_then(Value::as_str).unwrap_or_default();
    pattern.contains('*') && pattern.chars().all(|character| "/*?.".contains(character))
}

/// The enforced fields under one parameter.
fn enforced_in<'a>(enforced: &'a FieldMap, parent: &'static str) -> impl Iterator<Item = (&'static Field, &'a Value)> {
    let fields = enforced.get(parent).and_then(Value::as_object).into_iter().flatten();
    fields.filter_map(move |(name, value)| Some((schema::field_at(&[parent, name])?, value)))
}

/// `parents` are the parameters of `enforced` whose fields hold for this behavior.
fn demands_on(behavior: &FieldMap, parents: &[&'static str], enforced: &FieldMap) -> Vec<Demand> {
    let is_enforced = |name: &str| {
        let mut parents = parents.iter().filter_map(|parent| enforced.get(*parent));
        parents.any(|fields| fields.get(name).is_some())
    };
    let mut demands = Vec::new();

    // A parameter of the whole site, such as `routing`, can be overridden by each behavior.
    for (name, value) in enforced {
        if behavior.get(name).is_some_and(|own| own != value)
            && !is_enforced(name)
            && let Some(field) = schema::field_at(&[ALL_BEHAVIORS, name])
        {
            demands.push(Demand {
                rule: Path::of_fields(&[name]),
                field: &field.name,
                value: Value::Null,
            });
        }
    }

    for &parent in parents {
        for (field, value) in enforced_in(enforced, parent) {
            let mut demand = |name: &'static str, value: Value| {
                let rule = Path::of_fields(&[parent, &field.name]);
                demands.push(Demand {
                    rule,
                    field: name,
                    value,
                });
            };
            if parent == DEFAULT_BEHAVIOR {
                demand(&field.name, value.clone());
            }
            for name in changing_response_headers(behavior, &field.name, value) {
                if !is_enforced(name) {
                    demand(name, Value::Null);
                }
            }
            let keeps_visitors_out = value.get(0).is_some();
            for name in &field.marks.widened_by {
                if keeps_visitors_out && behavior.contains_key(name) && !is_enforced(name) {
                    demand(name, json!([]));
                }
            }
        }
    }
    demands
}

/// The fields with which a behavior changes the headers that an enforced field gives. It may add to a managed policy.
fn changing_response_headers(behavior: &FieldMap, enforced_field: &str, value: &Value) -> Vec<&'static str> {
    let is_policy = enforced_field == "responseHeadersPolicy";
    let mut policy = HeadersPolicy::default();
    if is_policy && let Some(managed) = value.as_str().and_then(HeadersPolicy::managed) {
        policy = managed;
    }
    let binds_all = is_policy && value == NONE;
    let binds_cors = binds_all || policy.cors.is_some() || enforced_field == "cors";
    let is_bound = |name: &String| {
        let name = name.to_ascii_lowercase();
        binds_all || policy.security.contains_key(name.as_str()) || (binds_cors && name.starts_with(CORS_PREFIX))
    };

    let mut fields = Vec::new();
    if let Some(Value::Object(headers)) = behavior.get("responseHeaders")
        && headers.keys().any(is_bound)
    {
        fields.push("responseHeaders");
    }
    if is_policy && binds_cors && behavior.contains_key("cors") {
        fields.push("cors");
    }
    fields
}

/// What is enforced on `bucket` holds for every bucket, and what is on `loadBalancer` for every custom origin.
pub fn gaps_in_origins(merged: &FieldMap, enforced: &FieldMap) -> Vec<Gap> {
    let mut gaps = Vec::new();
    for (index, origin) in entries(merged, ORIGINS) {
        let parent = if origin.contains_key(BUCKET) {
            BUCKET
        } else {
            LOAD_BALANCER
        };
        let host = bucket_or_host(origin.get(BUCKET).or(origin.get("domainName")));
        let is_same_host = host.is_some()
            && (host == bucket_or_host(merged.get(parent)) || host == bucket_or_host(enforced.get(parent)));
        for (field, value) in enforced_in(enforced, parent) {
            if field.marks.is_of_one_origin && !is_same_host {
                continue;
            }
            let is_in_bucket = parent == BUCKET && schema::field_at(&[ORIGINS, BUCKET, &field.name]).is_some();
            let names = if is_in_bucket {
                vec![BUCKET, &field.name]
            } else {
                vec![field.name_in_origins()]
            };
            gaps.push(Gap {
                rule: Path::of_fields(&[parent, &field.name]),
                fix: "state the same here",
                list: ORIGINS,
                index: Some(index),
                names,
                value: value.clone(),
            });
        }
    }
    gaps
}

/// A bucket's name, or another origin's host. `origin` is the origin's object, or the host itself.
fn bucket_or_host(origin: Option<&Value>) -> Option<&str> {
    let origin = origin?;
    let stated = [&origin["name"], &origin["domainName"], &origin["endpoint"], origin];
    let text = stated
        .into_iter()
        .filter_map(Value::as_str)
        .find(|text| !text.is_empty())?;
    Some(S3Bucket::from_host(text).map_or(text, |bucket| bucket.name))
}

/// A function that the platform attaches by name must be the one in its `defaults`.
pub fn gaps_in_functions(merged: &FieldMap, enforced: &FieldMap, defaults: &FieldMap) -> Vec<Gap> {
    let mut gaps = Vec::new();
    for (parent, behavior) in stated_behaviors(enforced) {
        for (_, association) in entries(behavior, "functionAssociations") {
            if let Some(name) = association.get("function")
                && let Some((_, supplied)) = function_named(defaults, name)
                && let Some((index, _)) = function_named(merged, name)
            {
                for field in ["code", "keyValueStoreARN"] {
                    gaps.push(Gap {
                        rule: Path::from(parent).field("functionAssociations"),
                        fix: "list the platform's function as it is, or leave functions out",
                        list: FUNCTIONS,
                        index: Some(index),
                        names: vec![field],
                        value: supplied.get(field).cloned().unwrap_or_default(),
                    });
                }
            }
        }
    }
    gaps
}

/// Each behavior of a layer, with the parameter that it is under.
fn stated_behaviors(layer: &FieldMap) -> Vec<(&'static str, &FieldMap)> {
    let mut behaviors = Vec::new();
    for parent in [ALL_BEHAVIORS, DEFAULT_BEHAVIOR] {
        if let Some(Value::Object(behavior)) = layer.get(parent) {
            behaviors.push((parent, behavior));
        }
    }
    for (_, behavior) in entries(layer, PATH_BEHAVIORS) {
        behaviors.push((PATH_BEHAVIORS, behavior));
    }
    behaviors
}

fn function_named<'a>(layer: &'a FieldMap, name: &Value) -> Option<(usize, &'a FieldMap)> {
    entries(layer, FUNCTIONS).find(|(_, function)| function.get("name") == Some(name))
}
