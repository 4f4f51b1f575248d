//! Finds the places where a site may get past what is enforced, though it has been laid over the site.
//!
//! Such a gap matters only if closing it changes the site, which the engine finds out by resolving both.

use serde_json::{Value, json};

use super::{BUCKET, LOAD_BALANCER, ORIGINS, entries};
use crate::api::inheritance::{ALL, DEFAULT, ORDERED};
use crate::api::merge::{Fields, merge};
use crate::api::schema::{self, Field};
use crate::api::words::NONE;
use crate::cloudfront::headers::CORS_PREFIX;
use crate::cloudfront::{HeadersPolicy, S3Bucket};
use crate::document::{At, Path};

const FUNCTIONS: &str = "functions";
const SAME_OR_NONE: &str = "remove it; on a pattern that matches every path, state the same as the platform";

/// One field of one behavior, origin or function, and the value that the rule asks of it.
pub struct Gap {
    /// Within `enforced`.
    pub rule: Path,
    pub fix: &'static str,
    list: &'static str,
    /// `None` for the default behavior.
    index: Option<usize>,
    /// The field, or `bucket` and a field of that.
    names: Vec<&'static str>,
    /// Null asks that it is not stated.
    value: Value,
}

impl Gap {
    pub fn path(&self) -> Path {
        let list = Path::from(self.list);
        self.index
            .into_iter()
            .fold(list, Path::index)
            .join(Path::of_fields(&self.names))
    }

    pub fn close(&self, parameters: &mut Fields) {
        let list = parameters.get_mut(self.list);
        let entry = if let Some(index) = self.index {
            list.and_then(|list| list.get_mut(index))
        } else {
            list
        };
        let upper = self
            .names
            .iter()
            .rev()
            .fold(self.value.clone(), |inner, name| json!({*name: inner}));
        if let (Some(Value::Object(entry)), Value::Object(upper), Some(field)) =
            (entry, upper, schema::field_at(&[self.list]))
        {
            merge(
                entry,
                &upper,
                &field.shape,
                &At::Root(&Path::default()),
                &mut Vec::new(),
            );
            entry.retain(|_, value| !value.is_null());
        }
    }
}

/// `merged` has all layers in it, and `allCacheBehaviors` handed down.
pub fn gaps(merged: &Fields, enforced: &Fields, platform_functions: Option<&Value>, has_own_origins: bool) -> Vec<Gap> {
    let mut gaps = Vec::new();
    let default = merged
        .get(DEFAULT)
        .and_then(Value::as_object)
        .map(|behavior| (DEFAULT, None, behavior));
    let ordered = entries(merged, ORDERED).map(|(index, behavior)| (ORDERED, Some(index), behavior));
    for (list, index, behavior) in default.into_iter().chain(ordered) {
        for (rule, name, value) in asked_of_a_behavior(behavior, list == DEFAULT, enforced) {
            if behavior.get(name) != Some(&value) {
                gaps.push(Gap {
                    rule,
                    fix: SAME_OR_NONE,
                    list,
                    index,
                    names: vec![name],
                    value,
                });
            }
        }
    }
    if has_own_origins {
        entries(merged, ORIGINS).for_each(|(index, origin)| in_an_origin(index, origin, merged, enforced, &mut gaps));
    }
    in_functions(merged, enforced, platform_functions, &mut gaps);
    gaps
}

/// The enforced fields under one parameter.
fn enforced_in<'a>(enforced: &'a Fields, parent: &'static str) -> impl Iterator<Item = (&'static Field, &'a Value)> {
    let fields = enforced.get(parent).and_then(Value::as_object).into_iter().flatten();
    fields.filter_map(move |(name, value)| Some((schema::field_at(&[parent, name])?, value)))
}

fn asked_of_a_behavior(behavior: &Fields, is_default: bool, enforced: &Fields) -> Vec<(Path, &'static str, Value)> {
    let is_enforced = |parent, name: &str| {
        enforced
            .get(parent)
            .is_some_and(|fields: &Value| fields.get(name).is_some())
    };
    let pattern = behavior.get("pathPattern").and_then(Value::as_str).unwrap_or_default();
    let replaces_default = pattern.contains('*') && pattern.chars().all(|character| "/*?.".contains(character));
    let parents: &[_] = if is_default || replaces_default {
        &[ALL, DEFAULT]
    } else {
        &[ALL]
    };
    let is_settled = |name: &str| parents.iter().any(|parent| is_enforced(*parent, name));
    let mut asked = Vec::new();
    // What a site states for its behaviors, each can state for itself.
    let is_overridden = |name: &str, value| behavior.get(name).is_some_and(|own| own != value) && !is_settled(name);
    for (name, _) in enforced.iter().filter(|(name, value)| is_overridden(name, *value)) {
        asked.extend(schema::field_at(&[ALL, name]).map(|field| (Path::of_fields(&[name]), &*field.name, Value::Null)));
    }
    for (parent, (field, value)) in parents
        .iter()
        .flat_map(|parent| std::iter::repeat(parent).zip(enforced_in(enforced, parent)))
    {
        let rule = || Path::of_fields(&[parent, &field.name]);
        if *parent == DEFAULT {
            asked.push((rule(), &field.name, value.clone()));
        }
        let undoing = changing_response_headers(behavior, &field.name, value).filter(|name| !is_settled(name));
        asked.extend(undoing.map(|name| (rule(), name, Value::Null)));
        let wideners = field
            .marks
            .widened_by
            .iter()
            .filter(|name| behavior.contains_key(*name) && !is_settled(name));
        if value.get(0).is_some() {
            asked.extend(wideners.map(|name| (rule(), name.as_str(), json!([]))));
        }
    }
    asked
}

/// The fields with which a behavior changes the headers that an enforced field gives. It may add to a managed policy.
fn changing_response_headers(behavior: &Fields, enforced: &str, value: &Value) -> impl Iterator<Item = &'static str> {
    let is_policy = enforced == "responseHeadersPolicy";
    let policy = if is_policy {
        value.as_str().and_then(HeadersPolicy::managed)
    } else {
        None
    }
    .unwrap_or_default();
    let binds_all = is_policy && value == NONE;
    let binds_cors = binds_all || policy.cors.is_some() || enforced == "cors";
    let is_bound = |name: &String| {
        let name = name.to_ascii_lowercase();
        binds_all || policy.security.contains_key(name.as_str()) || (binds_cors && name.starts_with(CORS_PREFIX))
    };
    let mut names = behavior
        .get("responseHeaders")
        .and_then(Value::as_object)
        .into_iter()
        .flat_map(Fields::keys);
    let fields = [
        ("responseHeaders", names.any(is_bound)),
        ("cors", is_policy && binds_cors && behavior.contains_key("cors")),
    ];
    fields
        .into_iter()
        .filter_map(|(field, changes)| changes.then_some(field))
}

/// What is enforced on `bucket` holds for every bucket, and what is on `loadBalancer` for every custom origin.
fn in_an_origin(index: usize, origin: &Fields, merged: &Fields, enforced: &Fields, gaps: &mut Vec<Gap>) {
    let parent = if origin.contains_key(BUCKET) {
        BUCKET
    } else {
        LOAD_BALANCER
    };
    let own = origin.get(BUCKET).or(origin.get("domainName")).and_then(identity);
    let models = [merged, enforced].map(|layer| layer.get(parent).and_then(identity));
    let is_same_host = own.is_some() && models.contains(&own);
    for (field, value) in
        enforced_in(enforced, parent).filter(|(field, _)| is_same_host || !field.marks.is_of_one_origin)
    {
        let is_in_bucket = parent == BUCKET && schema::field_at(&[ORIGINS, BUCKET, &field.name]).is_some();
        let names = if is_in_bucket {
            vec![BUCKET, &field.name]
        } else {
            vec![field.name_in_origins()]
        };
        let rule = Path::of_fields(&[parent, &field.name]);
        gaps.push(Gap {
            rule,
            fix: "state the same here",
            list: ORIGINS,
            index: Some(index),
            names,
            value: value.clone(),
        });
    }
}

/// A bucket's name, or another origin's host.
fn identity(origin: &Value) -> Option<&str> {
    let stated = [&origin["name"], &origin["domainName"], &origin["endpoint"], origin];
    let text = stated
        .into_iter()
        .filter_map(Value::as_str)
        .find(|text| !text.is_empty())?;
    Some(S3Bucket::behind(text).map_or(text, |bucket| bucket.name))
}

/// A function that the platform attaches by name must be the platform's.
fn in_functions(merged: &Fields, enforced: &Fields, platform_functions: Option<&Value>, gaps: &mut Vec<Gap>) {
    let single = [ALL, DEFAULT]
        .into_iter()
        .filter_map(|parent| Some((parent, enforced.get(parent)?.as_object()?)));
    for (parent, behavior) in single.chain(entries(enforced, ORDERED).map(|(_, behavior)| (ORDERED, behavior))) {
        for name in entries(behavior, "functionAssociations").filter_map(|(_, attached)| attached.get("function")) {
            let mut supplied = platform_functions.and_then(Value::as_array).into_iter().flatten();
            let own = entries(merged, FUNCTIONS).find(|(_, function)| function.get("name") == Some(name));
            if let (Some(supplied), Some((index, _))) = (supplied.find(|function| function["name"] == *name), own) {
                gaps.extend(["code", "keyValueStoreARN"].map(|field| Gap {
                    rule: Path::from(parent).field("functionAssociations"),
                    fix: "list the platform's function as it is, or leave functions out",
                    list: FUNCTIONS,
                    index: Some(index),
                    names: vec![field],
                    value: supplied[field].clone(),
                }));
            }
        }
    }
}
