//! Lets each field that the Composition never owned inherit its live value, so that it does not fall back to a default.

use std::collections::BTreeSet;

use serde_json::Value;

use super::by_name::ByName;
use crate::cloudfront::Config;
use crate::plan::Opened;
use crate::provider::dialect::{entry_name, find_field, is_blank, spelling_of};
use crate::provider::interface::Provider;
use crate::provider::json::fields_of;
use crate::provider::object::is_owned_by_composition;

/// If the author states any of the fields in `stated`, none of the fields in `live` is inherited.
struct Exclusion {
    stated: &'static [&'static str],
    live: &'static [&'static str],
}

const EXCLUSIONS: [Exclusion; 7] = [
    Exclusion {
        stated: &["cachePolicyID"],
        live: &["forwardedValues", "minTTL", "defaultTTL", "maxTTL"],
    },
    Exclusion {
        stated: &["forwardedValues"],
        live: &["cachePolicyID", "originRequestPolicyID"],
    },
    Exclusion {
        stated: &["cloudFrontDefaultCertificate", "iamCertificateID", "acmCertificateRef"],
        live: &["acmCertificateARN"],
    },
    Exclusion {
        stated: &[
            "customOriginConfig",
            "vpcOriginConfig",
            "originAccessControlID",
            "originAccessControlIdRef",
            "originAccessControlIdSelector",
        ],
        live: &["s3OriginConfig"],
    },
    Exclusion {
        stated: &["s3OriginConfig", "vpcOriginConfig"],
        live: &["customOriginConfig"],
    },
    Exclusion {
        stated: &["s3OriginConfig", "customOriginConfig"],
        live: &["vpcOriginConfig"],
    },
    Exclusion {
        stated: &[
            "originAccessControlIdRef",
            "originAccessControlIdSelector",
            "originAccessIdentityRef",
            "originAccessIdentitySelector",
        ],
        live: &["originAccessControlID", "originAccessIdentity"],
    },
];
/// These follow from other fields, so they are never inherited.
const DERIVED: [&str; 4] = [
    "certificate",
    "certificateSource",
    "cloudFrontDefaultCertificate",
    "tags",
];

/// What is known of the fields that the author never stated.
enum History<'a> {
    /// Stabilize has not run on this object, so `managedFields` tells.
    FirstPass,
    /// The paths that were inherited last time.
    Noted(BTreeSet<&'a str>),
    /// Stabilize has run, but the annotation `stabilized` is gone. What the author once stated cannot be told from the
    /// rest.
    NotesLost,
}

/// What four other configurations have at one place of the stated configuration.
#[derive(Clone, Copy)]
struct Counterparts<'a> {
    /// Where values are inherited from.
    source: &'a Value,
    /// The observed spec.
    sent: &'a Value,
    /// What we would write if nothing were inherited.
    default: &'a Value,
    /// Samples of the fields that we write, from `Dialect::modelled`.
    known: &'a Value,
}

/// Fills in `stated`, and returns the paths of the inherited fields. `old_notes` is the list in the annotation
/// `stabilized`, or `None` without that annotation.
pub fn fill(
    provider: &Provider,
    stated: &mut Value,
    defaults: &Config,
    observed: &Opened,
    old_notes: Option<&[String]>,
) -> Vec<String> {
    let dialect = provider.dialect();
    let sent = &dialect.without_wrappers(provider.sent(observed).to_json());
    let default = &(dialect.write)(defaults);
    let history = match old_notes {
        Some(paths) => History::Noted(paths.iter().map(String::as_str).collect()),
        None if owns_every_setting(provider, observed, default) => History::NotesLost,
        None => History::FirstPass,
    };
    // Values are taken from the status only on the first pass, since a status that lags behind would swing them to and
    // fro.
    let source = if matches!(history, History::FirstPass) && provider.has_accepted(observed) {
        &dialect.without_wrappers(provider.accepted_fields(observed))
    } else {
        sent
    };
    let mut walk = Walk {
        provider,
        observed,
        history,
        path: Vec::new(),
        outermost_list: None,
        inherited: Vec::new(),
    };
    walk.value(
        stated,
        Counterparts {
            source,
            sent,
            default,
            known: dialect.modelled(),
        },
    );
    walk.inherited
}

/// Whether the Composition owns every top-level scalar, which shows that Stabilize has run. We state each even at its
/// default, and hardly any author does.
fn owns_every_setting(provider: &Provider, observed: &Opened, default: &Value) -> bool {
    let left_to_author = (provider.stabilizing.left_to_author)(observed);
    for (name, value) in fields_of(default) {
        let is_stated_by_us = !value.is_object() && !value.is_array() && !left_to_author.contains(&name.as_str());
        if is_stated_by_us && !is_owned_by_composition(observed, &[provider.config_path(), &[name]].concat()) {
            return false;
        }
    }
    true
}

struct Walk<'a> {
    provider: &'a Provider,
    observed: &'a Opened<'a>,
    history: History<'a>,
    /// Where the walk is, by the names of fields and of list entries.
    path: Vec<String>,
    /// How many segments of `path` lead to the outermost list that the walk is in. `None` outside any list.
    outermost_list: Option<usize>,
    inherited: Vec<String>,
}

impl Walk<'_> {
    fn value(&mut self, stated: &mut Value, others: Counterparts) {
        match stated {
            Value::Array(entries) => self.list(entries, others),
            Value::Object(_) => self.object(stated, others),
            _ => {}
        }
    }

    fn list(&mut self, entries: &mut [Value], others: Counterparts) {
        let source = ByName::of(self.provider, others.source);
        let sent = ByName::of(self.provider, others.sent);
        let default = ByName::of(self.provider, others.default);
        let enclosing_list = self.outermost_list;
        self.outermost_list = enclosing_list.or(Some(self.path.len()));
        for entry in entries {
            let Some(name) = entry_name(entry) else { continue };
            let inner = Counterparts {
                source: source.get(&name),
                sent: sent.get(&name),
                default: default.get(&name),
                ..others
            };
            self.path.push(name);
            self.value(entry, inner);
            self.path.pop();
        }
        self.outermost_list = enclosing_list;
    }

    fn object(&mut self, stated: &mut Value, others: Counterparts) {
        for (name, source) in fields_of(others.source) {
            let Some(known) = find_field(others.known, name) else {
                continue;
            };
            if is_among(name, &DERIVED) {
                continue;
            }
            let sent = &others.sent[name];
            let default = find_field(others.default, name).unwrap_or(&Value::Null);
            self.path.push(name.clone());
            if let Some(authors_name) = spelling_of(stated, name)
                .filter(|stated_name| !stated[*stated_name].is_null())
                .cloned()
            {
                self.value(
                    &mut stated[authors_name],
                    Counterparts {
                        source,
                        sent,
                        default,
                        known,
                    },
                );
            } else if !equals_default(source, default) && !is_ruled_out(stated, name) && self.was_never_owned(sent) {
                stated[name] = source.clone();
                self.inherited.push(self.path.join("."));
            }
            self.path.pop();
        }
    }

    /// Whether the author has never stated the field at `self.path`. `sent` is its value in the observed spec.
    fn was_never_owned(&self, sent: &Value) -> bool {
        match &self.history {
            History::Noted(noted) => {
                let path = self.path.join(".");
                let mut parents = path.match_indices('.').map(|(end, _)| &path[..end]);
                noted.contains(path.as_str()) || parents.any(|parent| noted.contains(parent))
            }
            History::NotesLost => true,
            History::FirstPass => {
                // A list is owned whole, so within one the question is whether our last apply had the field.
                let owned_whole = &self.path[..self.outermost_list.unwrap_or(self.path.len())];
                let mut path = self.provider.config_path().to_vec();
                path.extend(owned_whole.iter().map(String::as_str));
                let was_stated = !sent.is_null() && is_owned_by_composition(self.observed, &path);
                !was_stated && (self.provider.stabilizing.reads_back)(&self.path)
            }
        }
    }
}

/// Whether the live value equals the default. A blank value and an absent value count as equal.
fn equals_default(live: &Value, default: &Value) -> bool {
    if let (Value::Object(fields), Value::Object(_)) = (live, default) {
        return fields
            .iter()
            .all(|(name, value)| equals_default(value, find_field(default, name).unwrap_or(&Value::Null)));
    }
    live == default || (is_blank(live) && is_blank(default))
}

fn is_ruled_out(stated: &Value, live_field: &str) -> bool {
    let is_stated = |name: &&str| find_field(stated, name).is_some_and(|value| value.is_object() || !is_blank(value));
    EXCLUSIONS
        .iter()
        .any(|exclusion| is_among(live_field, exclusion.live) && exclusion.stated.iter().any(is_stated))
}

fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|other| other.eq_ignore_ascii_case(name))
}
