//! Which Route 53 zone holds a name.

use std::collections::BTreeMap;

use crate::api::input::Input;
use crate::cloudfront::Text;
use crate::cloudfront::host::{is_within, registered_domain};
use crate::cloudfront::names::is_resource_id;
use crate::document::{Code, Diagnostics, one_of, quoted};

#[derive(Default)]
pub struct Zones {
    /// Ids by zone name. Empty for a site that names no zone, which gets no records.
    known: BTreeMap<String, String>,
    /// The site names a zone that the input does not list.
    pub unlisted: Option<String>,
}

fn bare_name(name: &str) -> String {
    name.trim_end_matches('.').to_ascii_lowercase()
}

fn bare_id(id: &str) -> String {
    id.trim_start_matches("/hostedzone/").to_ascii_uppercase()
}

impl Zones {
    /// A site that names a zone may use each one that the input lists.
    pub fn resolve(zone: Option<Text>, input: &Input, domain: Option<&Text>, found: &mut Diagnostics) -> Self {
        let Some(zone) = zone else { return Self::default() };
        let listed = input.zones.iter().flatten().map(|(name, id)| (bare_name(name), bare_id(id)));
        let listed = Self { known: listed.collect(), unlisted: None };
        let name = bare_name(&zone);
        if name.contains('.') {
            listed.by_name(name, found)
        } else {
            listed.by_id(&zone, domain.map_or("", Text::as_str), found)
        }
    }

    fn by_name(self, name: String, found: &mut Diagnostics) -> Self {
        let Some(id) = self.known.get(&name) else {
            let fault = format!("the input's zones do not list {}, so no records are written", quoted(&name));
            let fix = "list it there, give the zone's id, or create the records in status.dnsRecords";
            found.warn(Code::Undefined, "zone", fault, fix);
            return Self { unlisted: Some(name), ..Self::default() };
        };
        if !is_resource_id(id) {
            let fault = format!("the input's zones give {} for it, which is no zone id", quoted(id));
            found.error(Code::Malformed, "zone", fault, "correct the input");
        }
        self
    }

    fn by_id(mut self, stated: &str, domain: &str, found: &mut Diagnostics) -> Self {
        let id = bare_id(stated);
        if !is_resource_id(&id) || !id.starts_with('Z') {
            let fault = format!("{} is neither a zone's id nor its name", quoted(stated));
            found.error(Code::Malformed, "zone", fault, "give one such as Z0123456789ABCDEFGHIJ");
        } else if self.known.is_empty() {
            // An id does not tell the zone's name, so it is taken to hold all that is registered with the domain.
            self.known.insert(registered_domain(domain).to_owned(), id);
        } else if !self.known.values().any(|listed| *listed == id) {
            let fault = format!("{} is not among the platform's zones", quoted(stated));
            found.error(
                Code::Forbidden,
                "zone",
                fault,
                format!("use {}", one_of(self.known.keys().map(String::as_str))),
            );
        }
        self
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

    const LISTED: &[(&str, &str)] = &[("Example.com.", "/hostedzone/z1"), ("dev.example.com", "Z2"), ("bad.com", "?")];

    fn resolve(zone: Option<&str>, listed: &[(&str, &str)]) -> (Zones, Option<Code>) {
        let zones = listed.iter().map(|(name, id)| ((*name).to_owned(), (*id).to_owned())).collect();
        let (input, mut found) = (Input { zones: Some(zones), ..Input::default() }, Diagnostics::default());
        let zones = Zones::resolve(zone.map(Text::from), &input, Some(&"www.example.com".into()), &mut found);
        (zones, found.errors.iter().chain(&found.warnings).map(|found| found.code).next())
    }

    #[test]
    fn a_record_goes_to_the_innermost_known_zone() {
        for (why, zone, listed, name, want) in [
            ("no zone, no records", None, LISTED, "www.example.com", None),
            ("by name, in any spelling", Some("EXAMPLE.com."), LISTED, "www.example.com", Some("Z1")),
            ("a delegated zone wins", Some("example.com"), LISTED, "a.dev.example.com", Some("Z2")),
            ("a name that only ends the same", Some("Z1"), LISTED, "notexample.com", None),
            ("an unlisted zone opens no other", Some("other.com"), LISTED, "www.example.com", None),
            ("a lone id holds the domain's relatives", Some("Z9"), &[], "shop.example.com", Some("Z9")),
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
