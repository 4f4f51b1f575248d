//! Finds the parameters that a platform forbids, wherever a site could state them.

use serde_json::{Map, Value};

use super::inheritance::{ALL, DEFAULT, ORDERED};
use super::schema::{self, Shape};
use crate::document::{Path, nearest, quoted};

const BEHAVIORS: [&str; 3] = [ALL, DEFAULT, ORDERED];

/// The paths in `site` that `rule` covers, or how to mend a rule that names no parameter.
pub fn find(rule: &str, site: &Map<String, Value>) -> Result<Vec<Path>, String> {
    let parts = resolve(rule)?;
    let parts: Vec<_> = parts.iter().map(String::as_str).collect();
    // The same field can be reached by other paths, which must not be a way around the rule.
    let paths: Vec<Vec<&str>> = match parts[..] {
        [first, ref rest @ ..] if BEHAVIORS.contains(&first) && !rest.is_empty() => {
            BEHAVIORS.iter().map(|behavior| [&[*behavior], rest].concat()).collect()
        }
        ["bucket", "originAccessControlID"] => vec![parts.clone(), vec!["origins", parts[1]]],
        ["bucket", ..] => vec![parts.clone(), [&["origins"], &parts[..]].concat()],
        _ => vec![parts],
    };
    let mut found = Vec::new();
    for path in &paths {
        walk(site, path, Path::default(), &mut found);
    }
    Ok(found)
}

fn resolve(rule: &str) -> Result<Vec<String>, String> {
    let (mut shape, mut rest, mut parts) = (schema::parameters(), Some(rule), Vec::new());
    while let Some(path) = rest {
        if let Shape::Map { .. } = shape {
            parts.push(path.to_owned());
            break;
        }
        let (part, after) = path.split_once('.').map_or((path, None), |(part, after)| (part, Some(after)));
        let field = shape.field(part).ok_or_else(|| {
            let hint = nearest(part, shape.field_names());
            hint.map_or("shorten the path".into(), |hint| {
                format!("the nearest to {} is {}", quoted(part), quoted(hint))
            })
        })?;
        parts.push(field.name.clone());
        (shape, rest) = (&field.shape, after);
    }
    Ok(parts)
}

fn walk(fields: &Map<String, Value>, names: &[&str], parent: Path, found: &mut Vec<Path>) {
    let Some((name, rest)) = names.split_first() else { return };
    let Some(value) = fields.get(*name) else { return };
    let path = parent.field(name);
    match value {
        _ if rest.is_empty() => found.push(path),
        Value::Object(inner) => walk(inner, rest, path, found),
        Value::Array(items) => {
            for (index, inner) in items.iter().filter_map(Value::as_object).enumerate() {
                walk(inner, rest, path.clone().index(index), found);
            }
        }
        _ => {}
    }
}
