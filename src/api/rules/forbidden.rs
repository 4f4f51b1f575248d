//! Finds the parameters that a platform forbids, wherever a site could state them.

use serde_json::Value;

use super::fields::{BUCKET, LOAD_BALANCER, ORIGINS, buckets_as_custom_origins, entries};
use crate::api::layers::inheritance::{ALL_BEHAVIORS, DEFAULT_BEHAVIOR, PATH_BEHAVIORS};
use crate::api::layers::merge::FieldMap;
use crate::api::schema::{self, Field, Shape};
use crate::document::{Path, nearest, quoted};

const BEHAVIORS: [&str; 3] = [ALL_BEHAVIORS, DEFAULT_BEHAVIOR, PATH_BEHAVIORS];

/// The names on the way to a parameter. The last may be a key of a map.
type Names<'a> = Vec<&'a str>;

/// Which entries of `origins` a path applies to.
#[derive(Clone, Copy, PartialEq)]
enum OriginFilter {
    All,
    Buckets,
    Custom,
}

/// The paths in `site` that `rule` forbids. If the rule names no parameter, the error is advice on how to correct it.
pub fn find(rule: &str, site: &FieldMap) -> Result<Vec<Path>, String> {
    let mut paths = Vec::new();
    for (names, origin_filter) in equivalent_paths(&parse_rule(rule)?) {
        for names in with_equivalent_fields(names) {
            if names == [BUCKET, "name"] {
                paths.extend(buckets_as_custom_origins(site).into_iter().map(|(path, _)| path));
            }
            find_stated(site, &names, origin_filter, &mut paths);
        }
    }
    Ok(paths)
}

/// Splits a rule into the names that the schema has.
fn parse_rule(rule: &str) -> Result<Names<'_>, String> {
    let mut names = Vec::new();
    let mut shape = schema::parameters();
    let mut rest = rule;
    loop {
        // The key of a map may itself contain dots.
        if let Shape::Map { .. } = shape {
            names.push(rest);
            return Ok(names);
        }
        let Some((name, after)) = rest.split_once('.') else {
            names.push(&known_field(shape, rest)?.name);
            return Ok(names);
        };
        let field = known_field(shape, name)?;
        names.push(&field.name);
        shape = &field.shape;
        rest = after;
    }
}

/// Looks a field up. The error is advice on how to correct the rule.
fn known_field(parent: &'static Shape, name: &str) -> Result<&'static Field, String> {
    if let Some(field) = parent.field(name) {
        return Ok(field);
    }
    let shown = quoted(name);
    Err(match nearest(name, parent.field_names()) {
        Some(hint) => format!("the nearest to {shown} is {}", quoted(hint)),
        None if parent.fields().is_empty() => "shorten the path".to_owned(),
        None => format!("there is nothing like {shown}; give a path such as bucket.create"),
    })
}

fn is_map(names: &[&str]) -> bool {
    schema::field_at(names).is_some_and(|field| matches!(field.shape, Shape::Map { .. }))
}

/// The parameter, and the fields that `x-also-by` gives for it or for an object that it lies in.
///
/// Where both fields are maps, a rule on one key of the first map covers only that key of the second.
fn with_equivalent_fields(names: Names) -> Vec<Names> {
    let mut all = Vec::new();
    for depth in 0..names.len() {
        let Some(field) = schema::field_at(&names[..=depth]) else {
            continue;
        };
        for other in &field.marks.also_by {
            let mut sibling: Names = names[..depth].iter().copied().chain(other.split('.')).collect();
            if is_map(&names[..=depth]) && is_map(&sibling) {
                sibling.extend(&names[depth + 1..]);
            }
            all.push(sibling);
        }
    }
    all.push(names);
    all
}

/// Each path at which a site can state the same parameter.
fn equivalent_paths<'a>(names: &[&'a str]) -> Vec<(Names<'a>, OriginFilter)> {
    let under = |parent: &[&'a str], rest: &[&'a str]| [parent, rest].concat();
    let mut places = vec![(names.to_vec(), OriginFilter::All)];
    match *names {
        // A rule on one behavior's field holds for every behavior, and for the site's field of that name.
        [first, ref rest @ ..] if BEHAVIORS.contains(&first) && !rest.is_empty() => {
            for behavior in BEHAVIORS {
                places.push((under(&[behavior], rest), OriginFilter::All));
            }
            places.push((rest.to_vec(), OriginFilter::All));
        }
        // A field of the site, such as `routing`, can be stated by each behavior too.
        [first, ..] if schema::field_at(&[ALL_BEHAVIORS, first]).is_some() => {
            for behavior in BEHAVIORS {
                places.push((under(&[behavior], names), OriginFilter::All));
            }
        }
        // An entry of `origins` has some fields of `bucket`, such as `path`, at its top level and not under its
        // `bucket`.
        [BUCKET, field, ..] if schema::field_at(&[ORIGINS, BUCKET, field]).is_none() => {
            places.push((under(&[ORIGINS], &names[1..]), OriginFilter::Buckets));
        }
        [BUCKET, ..] => places.push((under(&[ORIGINS], names), OriginFilter::All)),
        // Any custom origin can be a load balancer.
        [LOAD_BALANCER] => places.push((vec![ORIGINS, "domainName"], OriginFilter::Custom)),
        [LOAD_BALANCER, field, ref rest @ ..] => {
            let name = schema::field_at(&[LOAD_BALANCER, field]).map_or(field, Field::name_in_origins);
            places.push((under(&[ORIGINS, name], rest), OriginFilter::Custom));
        }
        // A rule on the entries of `origins` holds for `bucket` and `loadBalancer` too.
        [ORIGINS, BUCKET, ..] => places.push((names[1..].to_vec(), OriginFilter::All)),
        [ORIGINS, field, ref rest @ ..] => {
            for origin in [BUCKET, LOAD_BALANCER] {
                for name in counterparts(origin, field) {
                    places.push((under(&[origin, name], rest), OriginFilter::All));
                }
            }
        }
        _ => {}
    }
    places
}

/// The fields of `bucket` or `loadBalancer` that stand for this field of an entry of `origins`.
fn counterparts(origin: &str, name_in_origins: &str) -> Vec<&'static str> {
    let Some(parameter) = schema::field_at(&[origin]) else {
        return Vec::new();
    };
    let mut names = Vec::new();
    for field in parameter.shape.fields() {
        // An entry of `origins` has a nested field under its `bucket`, and not at its top level.
        let is_nested = origin == BUCKET && schema::field_at(&[ORIGINS, BUCKET, &field.name]).is_some();
        if field.name_in_origins() == name_in_origins && !is_nested {
            names.push(field.name.as_str());
        }
    }
    names
}

/// Adds the path of each value that the site states for this one parameter.
fn find_stated(site: &FieldMap, names: &[&str], origin_filter: OriginFilter, paths: &mut Vec<Path>) {
    let parent = names.split_last().and_then(|(_, parents)| schema::field_at(parents));
    let ignores_case = parent.is_some_and(|map| map.marks.keys_ignore_case);
    if origin_filter == OriginFilter::All {
        walk(site, names, ignores_case, Path::default(), paths);
        return;
    }
    for (index, origin) in entries(site, ORIGINS) {
        let kind = if origin.contains_key(BUCKET) {
            OriginFilter::Buckets
        } else {
            OriginFilter::Custom
        };
        if kind == origin_filter {
            let path = Path::from(ORIGINS).index(index);
            walk(origin, &names[1..], ignores_case, path, paths);
        }
    }
}

/// Adds the path of each value that `names` lead to, through every entry of the lists on the way.
fn walk(fields: &FieldMap, names: &[&str], ignores_case: bool, parent: Path, paths: &mut Vec<Path>) {
    let Some((name, rest)) = names.split_first() else {
        return;
    };
    let is_named = |key: &str| {
        if ignores_case {
            key.eq_ignore_ascii_case(name)
        } else {
            key == *name
        }
    };
    for (key, value) in fields.iter().filter(|(key, _)| is_named(key)) {
        let path = parent.clone().field(key);
        match value {
            _ if rest.is_empty() => paths.push(path),
            Value::Object(inner) => walk(inner, rest, ignores_case, path, paths),
            Value::Array(_) => {
                for (index, inner) in entries(fields, key) {
                    walk(inner, rest, ignores_case, path.clone().index(index), paths);
                }
            }
            _ => {}
        }
    }
}
