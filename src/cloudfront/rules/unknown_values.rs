//! Values that CloudFront is not known to take. AWS may extend its lists and formats, so each is only a warning.

use super::names::{is_account, is_resource_id, is_uuid, parse_arn};
use super::values::{COUNTRIES, SHIELD_REGIONS};
use super::{Behavior, Config, OriginKind, Place, Ref, Reference};
use crate::document::{Code, Diagnostic, quoted};

pub fn check(config: &Config<Ref>) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let mut doubt = |place: Place, field: &'static str, value: &str, what: &str, fix: &str| {
        let fault = format!("{} is not known as {what}", quoted(value));
        found.push(Diagnostic::warning(Code::Malformed, place.path(field), fault, fix));
    };
    for code in config
        .geo_restriction
        .iter()
        .flat_map(|geo| &geo.countries)
        .filter(|code| !lists(COUNTRIES, code))
    {
        doubt(
            Place::Top,
            "geoRestriction",
            code,
            "a country",
            "use ISO 3166 codes, such as GB or SE",
        );
    }
    for (index, origin) in config.origins.iter().enumerate() {
        let (place, region) = (Place::Origin(index), &origin.shield_region);
        if !region.is_empty() && !lists(SHIELD_REGIONS, region) {
            let fix = format!("use the nearest of {}", SHIELD_REGIONS.replace(' ', ", "));
            doubt(place, "shieldRegion", region, "a region with Origin Shield", &fix);
        }
        if let OriginKind::Vpc { id: Ref::Given(id), .. } = &origin.kind
            && !id.starts_with("vo_")
        {
            doubt(
                place,
                "vpcOriginID",
                id,
                "a VPC origin's id",
                "give the one that starts with vo_",
            );
        }
    }
    for (place, behavior) in config.placed_behaviors() {
        ids(behavior, |field, value, what, fix| {
            doubt(place, field, value, what, fix)
        });
    }
    found
}

fn lists(words: &str, word: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

fn ids(behavior: &Behavior<Ref>, mut doubt: impl FnMut(&'static str, &str, &str, &str)) {
    for id in behavior
        .trusted_key_groups
        .iter()
        .filter_map(Ref::known)
        .filter(|id| !is_uuid(id))
    {
        doubt(
            "trustedKeyGroups",
            id,
            "a key group's id",
            "give its id, which is a UUID, and not its name",
        );
    }
    for id in behavior
        .trusted_signers
        .iter()
        .filter(|id| *id != "self" && !is_account(id))
    {
        doubt(
            "trustedSigners",
            id,
            "an account",
            "give self, or twelve digits in quotes",
        );
    }
    let (logs, encryption) = (&behavior.realtime_log_config, &behavior.field_level_encryption);
    let is_log_config = |(_, resource): (&str, &str)| resource.starts_with("realtime-log-config/");
    if !logs.is_empty() && !parse_arn(logs, "cloudfront").is_some_and(is_log_config) {
        let fix = "give arn:aws:cloudfront::ACCOUNT:realtime-log-config/NAME";
        doubt("realtimeLogConfigARN", logs, "a real-time log configuration", fix);
    }
    if !encryption.is_empty() && !is_resource_id(encryption) {
        doubt(
            "fieldLevelEncryptionID",
            encryption,
            "an id",
            "give one such as C3KM2WVD605UAY",
        );
    }
}
