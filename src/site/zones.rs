//! Which Route 53 zone holds a name.

use std::collections::BTreeMap;

use crate::api::input::Input;
use crate::cloudfront::names::{is_resource_id, is_within};
use crate::document::{Code, Diagnostics, one_of, quoted};

#[derive(Default)]
pub struct Zones {
    /// Ids by zone name. Empty for a site that names no zone, which gets no records.
    known: BTreeMap<String, String>,
    /// The site names a zone that the input does not list.
    pub unlisted: Option<String>,
}

impl Zones {
    pub fn resolve(zone: Option<String>, input: &Input, domain: Option<&String>, found: &mut Diagnostics) -> Self {
        let Some(zone) = zone else { return Self::default() };
        let bare_name = |name: &str| name.trim_end_matches('.').to_ascii_lowercase();
        let bare_id = |id: &str| id.trim_start_matches("/hostedzone/").to_ascii_uppercase();
        let listed = input.zones.iter().flatten();
        let mut known: BTreeMap<_, _> = listed.map(|(name, id)| (bare_name(name), bare_id(id))).collect();
        let choices = || format!("use {}", one_of(known.keys().map(String::as_str)));
        let (name, id) = (bare_name(&zone), bare_id(&zone));
        if name.contains('.') {
            let Some(id) = known.get(&name) else {
                let fault = format!("the input's zones do not list {}, so no records are written", quoted(&name));
                found.warn(
                    Code::Undefined,
                    "zone",
                    fault,
                    "list it there, give the zone's id, or create the records in status.dnsRecords",
                );
                return Self { unlisted: Some(name), ..Self::default() };
            };
            if !is_resource_id(id) {
                found.error(
                    Code::Malformed,
                    "zone",
                    format!("the input's zones give {} for it, which is no zone id", quoted(id)),
                    "correct the input",
                );
            }
        } else if !is_resource_id(&id) || !id.starts_with('Z') {
            found.error(
                Code::Malformed,
                "zone",
                format!("{} is neither a zone's id nor its name", quoted(&zone)),
                "give one such as Z0123456789ABCDEFGHIJ",
            );
        } else if known.is_empty() {
            // An id does not tell the zone's name, so it is taken to hold the domain's relatives.
            let domain = domain.map_or("", String::as_str);
            let is_under_country = matches!(domain.rsplit('.').collect::<Vec<_>>()[..], [top, "ac" | "co" | "com" | "edu" | "gov" | "net" | "org", ..] if top.len() == 2);
            let registered = domain
                .rmatch_indices('.')
                .nth(1 + usize::from(is_under_country))
                .map_or(domain, |(dot, _)| &domain[dot + 1..]);
            known.insert(registered.to_owned(), id);
        } else if !known.values().any(|listed| *listed == id) {
            found.error(
                Code::Forbidden,
                "zone",
                format!("{} is not among the platform's zones", quoted(&zone)),
                choices(),
            );
        }
        Self { known, unlisted: None }
    }

    pub fn holding(&self, name: &str) -> Option<&str> {
        let holding = self.known.iter().filter(|(zone, _)| is_within(name, zone));
        holding.max_by_key(|(zone, _)| zone.len()).map(|(_, id)| id.as_str())
    }
}
