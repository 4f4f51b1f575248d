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
    /// Empty for a site that names no zone, which gets no records.
    ids_by_name: BTreeMap<String, String>,
    /// The site names a zone that the input does not list.
    pub unlisted: Option<String>,
    /// The site gives only an id, so the zone's name is taken from the site's own.
    guessed_name: Option<String>,
    /// external-dns writes the records that no zone holds.
    has_external_dns: bool,
}

fn bare_name(name: &str) -> String {
    name.trim_end_matches('.').to_ascii_lowercase()
}

fn bare_id(id: &str) -> String {
    id.trim_start_matches("/hostedzone/").to_ascii_uppercase()
}

fn checked_id(stated: &str, diagnostics: &mut Diagnostics) -> Option<String> {
    let id = bare_id(stated);
    if is_resource_id(&id) && id.starts_with('Z') {
        return Some(id);
    }
    let fault = format!("{} is neither a zone's id nor its name", quoted(stated));
    diagnostics.error(Code::Malformed, "zone", fault, "give one such as Z0123456789ABCDEFGHIJ");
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
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let mut zones = Self {
            has_external_dns: input.uses_external_dns(),
            ..Self::default()
        };
        let Some(zone) = zone else {
            return zones;
        };
        for (name, id) in input.zones.iter().flatten() {
            zones.ids_by_name.insert(bare_name(name), bare_id(id));
        }
        let name = bare_name(&zone);
        if name.contains('.') {
            zones.by_name(name, diagnostics)
        } else if input.zones.is_some() {
            zones.by_listed_id(&zone, diagnostics)
        } else {
            zones.by_lone_id(&zone, domain, names, diagnostics)
        }
    }

    fn by_name(mut self, name: String, diagnostics: &mut Diagnostics) -> Self {
        match self.ids_by_name.get(&name) {
            Some(id) if is_resource_id(id) => {}
            Some(id) => {
                let fault = format!("the input's zones give {} for it, which is no zone id", quoted(id));
                diagnostics.error(Code::Malformed, "zone", fault, "correct the input");
            }
            None => {
                if !self.has_external_dns {
                    let fault = format!(
                        "the input's zones do not list {}, so no records are written",
                        quoted(&name)
                    );
                    let fix = "list it there, give the zone's id, or create the records in status.dnsRecords";
                    diagnostics.warn(Code::Undefined, "zone", fault, fix);
                }
                self.ids_by_name.clear();
                self.unlisted = Some(name);
            }
        }
        self
    }

    fn by_listed_id(self, stated: &str, diagnostics: &mut Diagnostics) -> Self {
        let Some(id) = checked_id(stated, diagnostics) else {
            return self;
        };
        if !self.ids_by_name.values().any(|listed| *listed == id) {
            let fault = format!("{} is not among the platform's zones", quoted(stated));
            let choices = one_of(self.ids_by_name.keys().map(String::as_str));
            let fix = if choices.is_empty() {
                "remove it, since there are none".to_owned()
            } else {
                format!("use {choices}")
            };
            diagnostics.error(Code::Forbidden, "zone", fault, fix);
        }
        self
    }

    /// An id does not tell the zone's name, so it is taken to hold all that is registered with the domain.
    fn by_lone_id(mut self, stated: &str, domain: Option<&Text>, names: &Set, diagnostics: &mut Diagnostics) -> Self {
        let Some(id) = checked_id(stated, diagnostics) else {
            return self;
        };
        let Some(main) = domain.or(names.first()) else {
            return self;
        };
        let registered = registered_domain(main);
        // A zone is seldom made for one host alone, so the names beside the domain are taken to be in it.
        let surely_held = match main.split_once('.') {
            Some((_, parent)) if is_within(parent, registered) => parent,
            _ => registered,
        };
        let may_be_meant = |name: &str| domain.is_none() || is_within(name, registered);
        let uncertain = names
            .iter()
            .find(|name| !is_within(name, surely_held) && may_be_meant(name));
        if let Some(name) = uncertain {
            let fault = format!(
                "an id does not tell whether the zone holds both {} and {}",
                quoted(main),
                quoted(name)
            );
            let fix = "list the zones by name under the input's zones";
            diagnostics.warn(Code::Surprising, "zone", fault, fix);
        }
        self.ids_by_name.insert(registered.to_owned(), id);
        self.guessed_name = Some(registered.to_owned());
        self
    }

    /// A record that Route 53 has taken shows which name a guessed zone has, whatever the site's first name is now.
    pub fn learn<'a>(&mut self, written: impl FnOnce(&str) -> Option<&'a str>) {
        if let Some(guessed) = &self.guessed_name
            && let Some((_, id)) = self.ids_by_name.pop_first()
        {
            let name = written(&id).map_or(guessed.as_str(), registered_domain).to_owned();
            self.ids_by_name.insert(name, id);
        }
    }

    /// Whether the name's records would go into a listed zone that is neither `own`, by name or id, nor beneath it.
    pub fn leads_outside(&self, own: &str, name: &str) -> bool {
        let own_name = bare_name(own);
        let own_id = bare_id(own);
        let mut own_zones = self
            .ids_by_name
            .iter()
            .filter(|(zone, id)| **zone == own_name || **id == own_id);
        self.holding(name).is_some() && !own_zones.any(|(zone, _)| is_within(name, zone))
    }

    /// Where the name's records are written, unless they are left to the user.
    pub fn writing(&self, name: &str) -> Option<Zone> {
        match self.holding(name) {
            Some(id) => Some(Zone::with_id(id)),
            None if self.has_external_dns => Some(Zone::ExternalDns),
            None => None,
        }
    }

    /// The id of the innermost zone that holds the name.
    pub fn holding(&self, name: &str) -> Option<&str> {
        let holding = self.ids_by_name.iter().filter(|(zone, _)| is_within(name, zone));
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

    fn resolve(zone: Option<&str>, listed: &[(&str, &str)], diagnostics: &mut Diagnostics) -> Zones {
        let mut input = Input::default();
        for (name, id) in listed {
            input
                .zones
                .get_or_insert_default()
                .insert((*name).to_owned(), (*id).to_owned());
        }
        let domain = "www.example.com".into();
        Zones::resolve(zone.map(Text::from), &input, Some(&domain), &Set::new(), diagnostics)
    }

    fn zone_of(name: &str, zone: Option<&str>, listed: &[(&str, &str)]) -> Option<String> {
        let zones = resolve(zone, listed, &mut Diagnostics::default());
        zones.holding(name).map(str::to_owned)
    }

    #[test]
    fn a_record_goes_to_the_innermost_listed_zone() {
        for (why, zone, name, want) in [
            ("no zone, no records", None, "www.example.com", None),
            ("any spelling", Some("EXAMPLE.com."), "www.example.com", Some("Z1")),
            ("delegated", Some("example.com"), "a.dev.example.com", Some("Z2")),
            ("only the same ending", Some("Z1"), "notexample.com", None),
            ("an unlisted zone", Some("other.com"), "www.example.com", None),
        ] {
            assert_eq!(zone_of(name, zone, LISTED).as_deref(), want, "{why}");
        }
    }

    #[test]
    fn a_lone_id_holds_what_is_registered_with_the_domain() {
        assert_eq!(zone_of("shop.example.com", Some("Z9"), &[]).as_deref(), Some("Z9"));
        assert_eq!(zone_of("example.org", Some("Z9"), &[]), None);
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
            let mut diagnostics = Diagnostics::default();
            resolve(Some(zone), LISTED, &mut diagnostics);
            let first = diagnostics.errors.first().or(diagnostics.warnings.first());
            assert_eq!(first.map(|diagnostic| diagnostic.code), want, "{zone}");
        }
    }
}
