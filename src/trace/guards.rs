//! What stands between a visitor and a file, and which URLs lose some of that in an edit.
//!
//! A guard belongs to a behavior, and a URL to the first behavior that matches it. So a URL can lose a guard
//! that no edit touched, to a new or wider pattern before its own. Each pair of an old and a new behavior is
//! therefore searched for a URL that goes from the one to the other.

use serde::{Serialize, Serializer};

use super::served::Served;
use super::witness::{Search, Witness};
use crate::cloudfront::names::parse_arn;
use crate::cloudfront::values::{COUNTRIES, ORIGIN_REQUEST, VIEWER_REQUEST};
use crate::cloudfront::{Behavior, GeoRestriction, GeoRule, PathPattern, Ref, Reference, Text, ViewerMtlsMode};
use crate::site::edge_rules::Rule;

/// More would not be read.
const MAX_LOSSES: usize = 100;
const MAX_COUNTRIES_NAMED: usize = 6;

/// In the order in which a request meets them.
#[derive(Clone, PartialEq)]
pub enum Guard {
    ClientCertificate,
    /// Its ARN, or nothing if something else attaches it.
    WebAcl(Text),
    GeoRestriction(GeoRestriction),
    Https,
    Signing,
    /// The name of its Secret.
    Password(Text),
    EdgeCode(UnseenCode),
}

/// Code of the user's, whose effect on a request is not known.
#[derive(Clone, PartialEq, Serialize)]
pub struct UnseenCode {
    pub event: Text,
    /// Its name under `functions`, or its ARN.
    pub name: String,
}

/// JSON has only the kind.
impl Serialize for Guard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(match self {
            Self::ClientCertificate => "client-certificate",
            Self::WebAcl(_) => "web-acl",
            Self::GeoRestriction(_) => "geo-restriction",
            Self::Https => "https",
            Self::Signing => "signing",
            Self::Password(_) => "password",
            Self::EdgeCode(_) => "edge-code",
        })
    }
}

/// Its fields are those of `diff --format json`, and so are API.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Loss {
    pub guard: Guard,
    /// In words.
    pub what: String,
    pub url: String,
    /// Both are `None` where the whole site loses it.
    pub old_behavior: Option<String>,
    pub new_behavior: Option<String>,
    /// False if the patterns were too intricate to search, so that the URL is only a guess.
    pub is_certain: bool,
}

impl Guard {
    /// What is missing of it among `guards`, in words.
    fn lost_to(&self, guards: &[Self]) -> Option<String> {
        let has_its_kind = guards
            .iter()
            .any(|other| std::mem::discriminant(other) == std::mem::discriminant(self));
        let what = match self {
            Self::EdgeCode(code) => {
                let is_kept = guards
                    .iter()
                    .any(|other| matches!(other, Self::EdgeCode(other) if other.is_a_version_of(code)));
                return (!is_kept).then(|| format!("edge code ({} on {})", code.name, code.event));
            }
            Self::GeoRestriction(old) if has_its_kind => return newly_let_in(old, guards),
            _ if has_its_kind => return None,
            Self::ClientCertificate => "the client certificate",
            Self::WebAcl(_) => "the web ACL",
            Self::GeoRestriction(_) => "the geo restriction",
            Self::Https => "HTTPS",
            Self::Signing => "signing",
            Self::Password(_) => "the password",
        };
        Some(what.to_owned())
    }
}

fn newly_let_in(old: &GeoRestriction, guards: &[Guard]) -> Option<String> {
    let blocks = |geo: &GeoRestriction, country: &str| geo.countries.contains(country) != (geo.kind == GeoRule::Allow);
    let is_blocked = |country| {
        guards
            .iter()
            .any(|guard| matches!(guard, Guard::GeoRestriction(new) if blocks(new, country)))
    };
    let countries: Vec<_> = COUNTRIES
        .split(' ')
        .filter(|country| blocks(old, country) && !is_blocked(country))
        .collect();
    match countries.len() {
        0 => None,
        1..=MAX_COUNTRIES_NAMED => Some(format!("the geo restriction for {}", countries.join(", "))),
        count => Some(format!("the geo restriction for {count} countries")),
    }
}

impl UnseenCode {
    /// A Lambda's ARN ends in its version, and a new one is the same guard.
    fn is_a_version_of(&self, other: &Self) -> bool {
        let function = |code: &Self| match parse_arn(&code.name, "lambda") {
            Some(_) => code.name.split(':').take(7).collect(),
            None => code.name.clone(),
        };
        self.event == other.event && function(self) == function(other)
    }
}

impl Served {
    pub(super) fn guards(&self, position: usize, behavior: &Behavior<Ref>) -> Vec<Guard> {
        [self.site_guards(), self.behavior_guards(position, behavior)].concat()
    }

    fn site_guards(&self) -> Vec<Guard> {
        let config = &self.config;
        let has_web_acl = self.has_external_web_acl || !config.web_acl_id.is_empty();
        let guards = [
            config
                .viewer_mtls
                .as_ref()
                .filter(|mtls| mtls.mode == ViewerMtlsMode::Required)
                .map(|_| Guard::ClientCertificate),
            has_web_acl.then(|| Guard::WebAcl(config.web_acl_id.known_id().unwrap_or_default().into())),
            config.geo_restriction.clone().map(Guard::GeoRestriction),
        ];
        guards.into_iter().flatten().collect()
    }

    fn behavior_guards(&self, position: usize, behavior: &Behavior<Ref>) -> Vec<Guard> {
        let password = self
            .rules
            .of_behavior(position)
            .0
            .into_iter()
            .find_map(|rule| match rule {
                Rule::Password(password) => Some(Guard::Password(password.secret_name.clone())),
                _ => None,
            });
        let guards = [
            (!behavior.allows_http()).then_some(Guard::Https),
            behavior.is_signed().then_some(Guard::Signing),
            password,
        ];
        guards
            .into_iter()
            .flatten()
            .chain(self.unseen_code(position, behavior).into_iter().map(Guard::EdgeCode))
            .collect()
    }

    /// In the order of its events.
    pub(super) fn unseen_code(&self, position: usize, behavior: &Behavior<Ref>) -> Vec<UnseenCode> {
        let rules = self.rules.of_behavior(position);
        let function = |event: &str| match behavior.function_associations.get(event)? {
            _ if event == VIEWER_REQUEST && !rules.0.is_empty() => rules.user_code().map(|own| own.name.clone()),
            Ref::Own { key, .. } => crate::plan::kinds::function::user_function_name(key).map(str::to_owned),
            other => other.known_id().map(str::to_owned),
        };
        let on = |event: &str| {
            let name =
                function(event).or_else(|| Some(behavior.lambda_function_associations.get(event)?.arn.to_string()))?;
            Some(UnseenCode {
                event: event.into(),
                name,
            })
        };
        [VIEWER_REQUEST, ORIGIN_REQUEST, "origin-response", "viewer-response"]
            .into_iter()
            .filter_map(on)
            .collect()
    }
}

/// Every guard that some URL has in `old` and lacks in `new`, up to `MAX_LOSSES`.
pub fn losses(old: &Served, new: &Served) -> Vec<Loss> {
    let host = Some(new.host())
        .filter(|host| old.has_name(host))
        .unwrap_or_else(|| old.host());
    let lost = |before: &[Guard], after: &[Guard]| -> Vec<_> {
        before
            .iter()
            .filter_map(|guard| Some((guard.clone(), guard.lost_to(after)?)))
            .collect()
    };
    let loss = |(guard, what): (Guard, String), path: &str| {
        let url = format!(
            "{}://{host}{path}",
            if guard == Guard::Https { "http" } else { "https" }
        );
        Loss {
            guard,
            what,
            url,
            old_behavior: None,
            new_behavior: None,
            is_certain: true,
        }
    };
    let mut losses: Vec<_> = lost(&old.site_guards(), &new.site_guards())
        .into_iter()
        .map(|one| loss(one, "/"))
        .collect();

    let [old_patterns, new_patterns]: [Vec<&PathPattern>; 2] =
        [old, new].map(|side| side.config.behaviors().map(|behavior| &behavior.path_pattern).collect());
    let [old_guards, new_guards]: [Vec<_>; 2] = [old, new].map(|side| {
        side.config
            .behaviors()
            .enumerate()
            .map(|(position, one)| side.behavior_guards(position, one))
            .collect()
    });
    let mut search = Search::default();
    for (from, before) in old_guards.iter().enumerate() {
        for (to, after) in new_guards.iter().enumerate().filter(|(_, after)| *after != before) {
            let lost = lost(before, after);
            if lost.is_empty() || losses.len() >= MAX_LOSSES {
                continue;
            }
            let (path, is_certain) = match search.path_to_the_last_of([&old_patterns[..=from], &new_patterns[..=to]]) {
                Witness::None => continue,
                Witness::Found(path) => (path, true),
                Witness::Guessed(path) => (path, false),
            };
            losses.extend(lost.into_iter().map(|one| Loss {
                old_behavior: Some(old.behavior_name(from)),
                new_behavior: Some(new.behavior_name(to)),
                is_certain,
                ..loss(one, &path)
            }));
        }
    }
    losses
}
