//! Which Route 53 zone holds a name.

use std::collections::BTreeMap;

use crate::api::input::Input;
use crate::cloudfront::host::{is_within, registered_domain};
use crate::cloudfront::names::is_resource_id;
use crate::cloudfront::{Set, Text};
use crate::document::{Code, Diagnostics, one_of, quoted};
use crate::plan::kinds::record::Zone;

#[derive(Default, PartialEq)]
pub struct Zones {
    /// Ids by zone name. Empty for a site that names no zone, which gets no records.
    known: BTreeMap<String, String>,
    /// The site names a zone that the input does not list.
    pub unlisted: Option<String>,
    /// The site gives only an id, so the zone's name is taken from the site's own.
    guessed: Option<String>,
    /// external-dns writes the records that no zone holds.
    has_external_dns: bool,
}

fn bare_name(name: &str) -> String {
    name.trim_end_matches('.').to_ascii_lowercase()
}

fn bare_id(id: &str) -> String {
    id.trim_start_matches("/hostedzone/").to_ascii_uppercase()
}

fn checked_id(stated: &str, found: &mut Diagnostics) -> Option<String> {
    let id = bare_id(stated);
    if is_resource_id(&id) && id.starts_with('Z') {
        return Some(id);
    }
    let fault = format!("{} is neither a zone's id nor its name", quoted(stated));
    found.error(Code::Malformed, "zone", fault, "give one such as Z0123456789ABCDEFGHIJ");
    None
}

impl Zones {
    pub fn is_id(stated: &str) -> bool {
        is_resource_id(&bare_id(stated))
    }

    /// A site that names a zone may use each one that the input lists.
    pub fn resolve(
        zone: Option<Text>,
        input: &Input,
        domain: Option<&Text>,
        names: &Set,
        found: &mut Diagnostics,
    ) -> Self {
        let has_external_dns = input.uses_external_dns();
        let Some(zone) = zone else {
            return Self {
                has_external_dns,
                ..Self::default()
            };
        };
        let listed = input
            .zones
            .iter()
            .flatten()
            .map(|(name, id)| (bare_name(name), bare_id(id)));
        let listed = Self {
            known: listed.collect(),
            has_external_dns,
            ..Self::default()
        };
        let name = bare_name(&zone);
        if name.contains('.') {
            listed.by_name(name, found)
        } else if input.zones.is_some() {
            listed.by_id(&zone, found)
        } else {
            Self {
                has_external_dns,
                ..Self::guess(checked_id(&zone, found), domain, names, found)
            }
        }
    }

    fn by_name(self, name: String, found: &mut Diagnostics) -> Self {
        let Some(id) = self.known.get(&name) else {
            let fault = format!(
                "the input's zones do not list {}, so no records are written",
                quoted(&name)
            );
            let fix = "list it there, give the zone's id, or create the records in status.dnsRecords";
            if !self.has_external_dns {
                found.warn(Code::Undefined, "zone", fault, fix);
            }
            return Self {
                unlisted: Some(name),
                known: BTreeMap::new(),
                ..self
            };
        };
        if !is_resource_id(id) {
            let fault = format!("the input's zones give {} for it, which is no zone id", quoted(id));
            found.error(Code::Malformed, "zone", fault, "correct the input");
        }
        self
    }

    fn by_id(self, stated: &str, found: &mut Diagnostics) -> Self {
        if checked_id(stated, found).is_some_and(|id| !self.known.values().any(|listed| *listed == id)) {
            let fault = format!("{} is not among the platform's zones", quoted(stated));
            let choices = one_of(self.known.keys().map(String::as_str));
            let fix = if choices.is_empty() {
                "remove it, since there are none".to_owned()
            } else {
                format!("use {choices}")
            };
            found.error(Code::Forbidden, "zone", fault, fix);
        }
        self
    }

    /// An id does not tell the zone's name, so it is taken to hold all that is registered with the domain.
    fn guess(id: Option<String>, domain: Option<&Text>, names: &Set, found: &mut Diagnostics) -> Self {
        let (Some(id), Some(main)) = (id, domain.or(names.first())) else {
            return Self::default();
        };
        let registered = registered_domain(main);
        // A zone is seldom made for one host alone, so the names beside the domain are in no doubt.
        let certain = main
            .split_once('.')
            .map(|(_, parent)| parent)
            .filter(|parent| is_within(parent, registered));
        let is_doubtful = |name: &&Text| {
            !is_within(name, certain.unwrap_or(registered)) && (domain.is_none() || is_within(name, registered))
        };
        if let Some(name) = names.iter().find(is_doubtful) {
            let fault = format!(
                "an id does not tell whether the zone holds both {} and {}",
                quoted(main),
                quoted(name)
            );
            found.warn(
                Code::Surprising,
                "zone",
                fault,
                "list the zones by name under the input's zones",
            );
        }
        Self {
            known: [(registered.to_owned(), id)].into(),
            guessed: Some(registered.to_owned()),
            ..Self::default()
        }
    }

    /// A record that Route 53 has taken shows which name a guessed zone has, whatever the site's first name is now.
    pub fn learn<'a>(&mut self, written: impl FnOnce(&str) -> Option<&'a str>) {
        if let Some(guessed) = &self.guessed
            && let Some((_, id)) = self.known.pop_first()
        {
            let name = written(&id).map_or(guessed.as_str(), registered_domain).to_owned();
            self.known.insert(name, id);
        }
    }

    /// Whether the name's records would go into a listed zone that is neither `own`, by name or id, nor beneath it.
    pub fn leads_outside(&self, own: &str, name: &str) -> bool {
        let mut own_zones = self
            .known
            .iter()
            .filter(|(zone, id)| **zone == bare_name(own) || **id == bare_id(own));
        self.holding(name).is_some() && !own_zones.any(|(zone, _)| is_within(name, zone))
    }

    /// Where the name's records are written, unless they are left to the user.
    pub fn writing(&self, name: &str) -> Option<Zone> {
        match self.holding(name) {
            Some(id) => Some(Zone::with_id(id)),
            None => self.has_external_dns.then_some(Zone::ExternalDns),
        }
    }

    /// The id of the innermost zone that holds the name.
    pub fn holding(&self, name: &str) -> Option<&str> {
        let holding = self.known.iter().filter(|(zone, _)| is_within(name, zone));
        holding.max_by_key(|(zone, _)| zone.len()).map(|(_, id)| id.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LISTED: &[(&str, &str)] = &[
        ("Example.com.", "/hostedzone/z1"),
        ("dev.example.com", "Z2"),
        ("bad.com", "?"),
    ];

    fn resolve(zone: Option<&str>, listed: &[(&str, &str)]) -> (Zones, Option<Code>) {
        let zones = listed
            .iter()
            .map(|(name, id)| ((*name).to_owned(), (*id).to_owned()))
            .collect();
        let input = Input {
            zones: (!listed.is_empty()).then_some(zones),
            ..Input::default()
        };
        let mut found = Diagnostics::default();
        let zones = Zones::resolve(
            zone.map(Text::from),
            &input,
            Some(&"www.example.com".into()),
            &Set::new(),
            &mut found,
        );
        (
            zones,
            found
                .errors
                .iter()
                .chain(&found.warnings)
                .map(|found| found.code)
                .next(),
        )
    }

    #[test]
    fn a_record_goes_to_the_innermost_known_zone() {
        for (why, zone, listed, name, want) in [
            ("no zone, no records", None, LISTED, "www.example.com", None),
            (
                "by name, in any spelling",
                Some("EXAMPLE.com."),
                LISTED,
                "www.example.com",
                Some("Z1"),
            ),
            (
                "a delegated zone wins",
                Some("example.com"),
                LISTED,
                "a.dev.example.com",
                Some("Z2"),
            ),
            (
                "a name that only ends the same",
                Some("Z1"),
                LISTED,
                "notexample.com",
                None,
            ),
            (
                "an unlisted zone opens no other",
                Some("other.com"),
                LISTED,
                "www.example.com",
                None,
            ),
            (
                "a lone id holds the domain's relatives",
                Some("Z9"),
                &[],
                "shop.example.com",
                Some("Z9"),
            ),
            ("and no stranger", Some("Z9"), &[], "example.org", None),
        ] {
            assert_eq!(resolve(zone, listed).0.holding(name), want, "{why}");
        }
    }

    #[test]
    fn a_zone_that_cannot_be_used_is_reported() {
        for (zone, want) in [
            ("Z1", None),
            ("Z9", Some(Code::Forbidden)),
            ("E1", Some(Code::Malformed)),
            ("bad.com", Some(Code::Malformed)),
            ("other.com", Some(Code::Undefined)),
        ] {
            assert_eq!(resolve(Some(zone), LISTED).1, want, "{zone}");
        }
    }
}
