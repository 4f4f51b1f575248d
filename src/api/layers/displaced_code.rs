//! Warns where a list of edge functions takes the place of an inherited one, and leaves an event without its function.
//!
//! Lists replace each other whole. So a behavior that adds a function for the response loses the one that guarded
//! its requests. An empty list says that none is wanted, and is not warned of.

use serde_json::Value;

use super::Layers;
use super::inheritance::{ALL, DEFAULT, ORDERED};
use super::merge::Fields;
use crate::cloudfront::Place;
use crate::document::{Code, Diagnostics, Path, quoted};

const LISTS: [&str; 2] = ["functionAssociations", "lambdaFunctionAssociations"];
/// The fields by which an association names its function.
const NAMES: [&str; 3] = ["function", "functionARN", "lambdaFunctionARN"];

pub fn check(site: &Fields, defaults: &Fields, enforced: &Fields, layers: Layers, found: &mut Diagnostics) {
    for field in LISTS {
        // The site's lists are then overridden, which has a warning of its own.
        if list(enforced.get(ALL), field).is_some() {
            continue;
        }
        // From the nearest to the farthest. Each list displaces the next one that is stated.
        let site_all = (list(site.get(ALL), field), "allCacheBehaviors");
        let platform_default = (list(defaults.get(DEFAULT), field), "the platform's defaults");
        let platform_all = (list(defaults.get(ALL), field), "the platform's defaults");

        let mut warn = |stated: Option<&[Value]>, beneath: &[(Option<&[Value]>, &str)], behavior: Path| {
            let Some(stated) = stated.filter(|stated| !stated.is_empty()) else {
                return;
            };
            let Some((Some(inherited), source)) = beneath.iter().find(|(list, _)| list.is_some()) else {
                return;
            };
            for lost in inherited
                .iter()
                .filter(|one| stated.iter().all(|own| own["eventType"] != one["eventType"]))
            {
                let name = quoted(NAMES.iter().find_map(|name| lost[name].as_str()).unwrap_or_default());
                let event = lost["eventType"].as_str().unwrap_or_default();
                let fault = format!("replaces the list in {source}, so {name} no longer runs on {event} here");
                let fix = format!("list it here too; or, if it is not wanted here, take it out of {source}");
                found.warn(
                    Code::Surprising,
                    layers.in_site(&behavior.clone().field(field)),
                    fault,
                    fix,
                );
            }
        };
        warn(site_all.0, &[platform_default], ALL.into());
        warn(site_all.0, &[platform_all], ALL.into());
        warn(
            list(site.get(DEFAULT), field),
            &[site_all, platform_default, platform_all],
            DEFAULT.into(),
        );
        for (index, behavior) in site
            .get(ORDERED)
            .and_then(Value::as_array)
            .into_iter()
            .flatten()
            .enumerate()
        {
            if let stated @ Some(_) = list(Some(behavior), field) {
                warn(
                    stated,
                    &[site_all, platform_all],
                    Place::Behavior(index).path(Path::default()),
                );
            }
        }
    }
}

fn list<'a>(behavior: Option<&'a Value>, field: &str) -> Option<&'a [Value]> {
    behavior?.get(field)?.as_array().map(Vec::as_slice)
}
