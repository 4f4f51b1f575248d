//! Finds the parameters that a platform forbids, wherever a site could state them.

use serde_json::Value;

use super::{BUCKET, LOAD_BALANCER, ORIGINS, buckets_as_custom_origins, entries};
use crate::api::inheritance::{ALL, DEFAULT, ORDERED};
use crate::api::merge::Fields;
use crate::api::schema::{self, Field, Shape};
use crate::document::{Path, nearest, quoted};

const BEHAVIORS: [&str; 3] = [ALL, DEFAULT, ORDERED];

/// The names on the way to a parameter. The last may be a key of a map.
type Names<'a> = Vec<&'a str>;

/// Which entries of `origins` a path speaks of.
#[derive(Clone, Copy, PartialEq)]
enum Entries {
    All,
    Buckets,
    Custom,
}

/// The paths in `site` that `rule` covers, or how to mend a rule that names no parameter.
pub fn find(rule: &str, site: &Fields) -> Result<Vec<Path>, String> {
    let mut found = Vec::new();
    for (names, which) in in_every_place(&resolve(rule)?) {
        for names in with_the_fields_beside(names) {
            if names == [BUCKET, "name"] {
                found.extend(buckets_as_custom_origins(site).map(|(path, _)| path));
            }
            find_one(site, &names, which, &mut found);
        }
    }
    Ok(found)
}

fn resolve(rule: &str) -> Result<Names<'_>, String> {
    let (mut shape, mut rest, mut names) = (schema::parameters(), Some(rule), Vec::new());
    while let Some(path) = rest {
        if let Shape::Map { .. } = shape {
            names.push(path);
            break;
        }
        let (part, after) = path
            .split_once('.')
            .map_or((path, None), |(part, after)| (part, Some(after)));
        let field = shape
            .field(part)
            .ok_or_else(|| match nearest(part, shape.field_names()) {
                Some(hint) => format!("the nearest to {} is {}", quoted(part), quoted(hint)),
                None if shape.fields().is_empty() => "shorten the path".to_owned(),
                None => format!(
                    "there is nothing like {}; give a path such as bucket.create",
                    quoted(part)
                ),
            })?;
        names.push(field.name.as_str());
        (shape, rest) = (&field.shape, after);
    }
    Ok(names)
}

fn is_map(names: &[&str]) -> bool {
    schema::field_at(names).is_some_and(|field| matches!(field.shape, Shape::Map { .. }))
}

/// A field that reaches the effect of an object reaches that of its parts too. Two maps do so key by key.
fn with_the_fields_beside(names: Names) -> Vec<Names> {
    let mut all = Vec::new();
    for depth in 0..names.len() {
        for other in schema::field_at(&names[..=depth])
            .into_iter()
            .flat_map(|field| &field.marks.also_by)
        {
            let mut beside: Names = names[..depth].iter().copied().chain(other.split('.')).collect();
            if is_map(&names[..=depth]) && is_map(&beside) {
                beside.extend(&names[depth + 1..]);
            }
            all.push(beside);
        }
    }
    all.push(names);
    all
}

/// The same parameter in each place that can state it.
fn in_every_place<'a>(names: &[&'a str]) -> Vec<(Names<'a>, Entries)> {
    let under = |parent: &[&'a str], rest: &[&'a str]| [parent, rest].concat();
    let has = |parent, name| schema::field_at(&[parent, name]).is_some();
    let mut places = vec![(names.to_vec(), Entries::All)];
    match *names {
        [first, ref rest @ ..] if BEHAVIORS.contains(&first) && !rest.is_empty() => {
            places.extend(BEHAVIORS.map(|behavior| (under(&[behavior], rest), Entries::All)));
            places.push((rest.to_vec(), Entries::All));
        }
        // What a site states for its behaviors, each can state for itself.
        [first, ..] if has(ALL, first) => places.extend(BEHAVIORS.map(|one| (under(&[one], names), Entries::All))),
        [BUCKET, field, ..] if schema::field_at(&[ORIGINS, BUCKET, field]).is_none() => {
            places.push((under(&[ORIGINS], &names[1..]), Entries::Buckets));
        }
        [BUCKET, ..] => places.push((under(&[ORIGINS], names), Entries::All)),
        [LOAD_BALANCER] => places.push((vec![ORIGINS, "domainName"], Entries::Custom)),
        [LOAD_BALANCER, field, ref rest @ ..] => {
            let name = schema::field_at(&[LOAD_BALANCER, field]).map_or(field, Field::name_in_origins);
            places.push((under(&[ORIGINS, name], rest), Entries::Custom));
        }
        [ORIGINS, BUCKET, ..] => places.push((names[1..].to_vec(), Entries::All)),
        [ORIGINS, field, ref rest @ ..] => {
            for origin in [BUCKET, LOAD_BALANCER] {
                let own = schema::field_at(&[origin])
                    .into_iter()
                    .flat_map(|origin| origin.shape.fields());
                let is_in_bucket =
                    |own: &Field| origin == BUCKET && schema::field_at(&[ORIGINS, BUCKET, &own.name]).is_some();
                let same = own.filter(|own| own.name_in_origins() == field && !is_in_bucket(own));
                places.extend(same.map(|own| (under(&[origin, &own.name], rest), Entries::All)));
            }
        }
        _ => {}
    }
    places
}

fn find_one(site: &Fields, names: &[&str], which: Entries, found: &mut Vec<Path>) {
    let ignores_case = names.split_last().and_then(|(_, map)| schema::field_at(map));
    let ignores_case = ignores_case.is_some_and(|map| map.marks.keys_ignore_case);
    if which == Entries::All {
        return walk(site, names, ignores_case, Path::default(), found);
    }
    for (index, origin) in entries(site, ORIGINS) {
        if origin.contains_key(BUCKET) == (which == Entries::Buckets) {
            walk(
                origin,
                &names[1..],
                ignores_case,
                Path::from(ORIGINS).index(index),
                found,
            );
        }
    }
}

fn walk(fields: &Fields, names: &[&str], ignores_case: bool, parent: Path, found: &mut Vec<Path>) {
    let Some((name, rest)) = names.split_first() else {
        return;
    };
    let is_it = |key: &str| {
        if ignores_case {
            key.eq_ignore_ascii_case(name)
        } else {
            key == *name
        }
    };
    for (key, value) in fields.iter().filter(|(key, _)| is_it(key)) {
        let path = parent.clone().field(key);
        match value {
            _ if rest.is_empty() => found.push(path),
            Value::Object(inner) => walk(inner, rest, ignores_case, path, found),
            Value::Array(_) => {
                for (index, inner) in entries(fields, key) {
                    walk(inner, rest, ignores_case, path.clone().index(index), found);
                }
            }
            _ => {}
        }
    }
}
