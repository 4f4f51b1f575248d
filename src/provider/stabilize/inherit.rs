//! A field that the Composition never owned keeps its live value, and does not fall back to a default.

use std::collections::BTreeSet;

use serde_json::Value;

use super::by_name::ByName;
use crate::cloudfront::Config;
use crate::plan::Opened;
use crate::provider::Provider;
use crate::provider::dialect::{entry_name, is_blank, lookup};
use crate::provider::ownership::is_owned_by_composition;

/// Stating a field on the left rules out the live ones on the right.
const RIVALS: [(&[&str], &[&str]); 7] = [
    (
        &["cachePolicyID"],
        &["forwardedValues", "minTTL", "defaultTTL", "maxTTL"],
    ),
    (&["forwardedValues"], &["cachePolicyID", "originRequestPolicyID"]),
    (
        &["cloudFrontDefaultCertificate", "iamCertificateID", "acmCertificateRef"],
        &["acmCertificateARN"],
    ),
    (
        &[
            "customOriginConfig",
            "vpcOriginConfig",
            "originAccessControlID",
            "originAccessControlIdRef",
            "originAccessControlIdSelector",
        ],
        &["s3OriginConfig"],
    ),
    (&["s3OriginConfig", "vpcOriginConfig"], &["customOriginConfig"]),
    (&["s3OriginConfig", "customOriginConfig"], &["vpcOriginConfig"]),
    (
        &[
            "originAccessControlIdRef",
            "originAccessControlIdSelector",
            "originAccessIdentityRef",
            "originAccessIdentitySelector",
        ],
        &["originAccessControlID", "originAccessIdentity"],
    ),
];
/// These follow from other fields.
const DERIVED: [&str; 4] = [
    "certificate",
    "certificateSource",
    "cloudFrontDefaultCertificate",
    "tags",
];

struct Inheritance<'a> {
    provider: &'a Provider,
    seen: &'a Opened<'a>,
    /// The paths that were inherited last time, or `None` the first time.
    noted: Option<BTreeSet<&'a str>>,
    /// There are no notes, though this has run before. What the author once stated cannot be told from the rest.
    has_lost_notes: bool,
    inherited: Vec<String>,
}

/// One place in the four documents that are walked side by side with what is stated.
#[derive(Clone, Copy)]
struct Beside<'a> {
    /// Where values are inherited from.
    source: &'a Value,
    sent: &'a Value,
    /// What we would write if nothing were inherited.
    default: &'a Value,
    /// The fields that the writer knows.
    known: &'a Value,
}

/// Returns the paths that were filled in.
pub fn fill(
    provider: &Provider,
    stated: &mut Value,
    defaults: &Config,
    seen: &Opened,
    noted: Option<&[String]>,
) -> Vec<String> {
    let dialect = provider.dialect();
    let sent = dialect.without_wrappers(provider.sent(seen).to_json());
    let default = &(dialect.write)(defaults);
    let has_lost_notes = noted.is_none() && owns_every_setting(provider, seen, default);
    // Only the first time is a value taken from the status, since one that lags behind would swing it to and fro.
    let takes_accepted = noted.is_none() && !has_lost_notes && dialect.read(provider.accepted(seen)).is_some();
    let source = if takes_accepted {
        &dialect.without_wrappers(provider.accepted_fields(seen))
    } else {
        &sent
    };
    let beside = Beside {
        source,
        sent: &sent,
        default,
        known: dialect.modelled(),
    };
    let noted = noted.map(|paths| paths.iter().map(String::as_str).collect());
    let mut inheritance = Inheritance {
        provider,
        seen,
        noted,
        has_lost_notes,
        inherited: Vec::new(),
    };
    inheritance.walk(stated, beside, &mut Vec::new(), None);
    inheritance.inherited
}

/// We state every plain setting, also where it has its default, which hardly an author does.
fn owns_every_setting(provider: &Provider, seen: &Opened, default: &Value) -> bool {
    let (initial, settings) = (provider.left_to_author(seen), default.as_object().into_iter().flatten());
    let mut plain =
        settings.filter(|(name, value)| !value.is_object() && !value.is_array() && !initial.contains(&name.as_str()));
    plain.all(|(name, _)| is_owned_by_composition(seen, &[provider.config_path(), &[name]].concat()))
}

/// In each method, `list` is the length of the path to the outermost list around the value.
impl Inheritance<'_> {
    fn walk(&mut self, stated: &mut Value, beside: Beside, path: &mut Vec<String>, list: Option<usize>) {
        match stated {
            Value::Array(entries) => self.walk_list(entries, beside, path, list.unwrap_or(path.len())),
            Value::Object(_) => self.walk_object(stated, beside, path, list),
            _ => {}
        }
    }

    fn walk_list(&mut self, entries: &mut [Value], beside: Beside, path: &mut Vec<String>, list: usize) {
        let lists = [beside.source, beside.sent, beside.default].map(|list| ByName::of(self.provider, list));
        for entry in entries {
            let Some(name) = entry_name(entry) else { continue };
            let [source, sent, default] = lists.each_ref().map(|list| list.get(&name));
            path.push(name);
            self.walk(
                entry,
                Beside {
                    source,
                    sent,
                    default,
                    ..beside
                },
                path,
                Some(list),
            );
            path.pop();
        }
    }

    fn walk_object(&mut self, stated: &mut Value, beside: Beside, path: &mut Vec<String>, list: Option<usize>) {
        for (name, source) in beside.source.as_object().into_iter().flatten() {
            let Some((_, known)) = lookup(beside.known, name) else {
                continue;
            };
            if DERIVED.iter().any(|derived| derived.eq_ignore_ascii_case(name)) {
                continue;
            }
            let sent = &beside.sent[name];
            let default = lookup(beside.default, name).map_or(&Value::Null, |(_, default)| default);
            let own_spelling = lookup(stated, name)
                .filter(|(_, own)| !own.is_null())
                .map(|(own, _)| own.clone());
            path.push(name.clone());
            if let Some(own) = own_spelling {
                self.walk(
                    &mut stated[own],
                    Beside {
                        source,
                        sent,
                        default,
                        known,
                    },
                    path,
                    list,
                );
            } else if !is_alike(source, default) && !has_rival(stated, name) && self.was_never_owned(path, list, sent) {
                stated[name] = source.clone();
                self.inherited.push(path.join("."));
            }
            path.pop();
        }
    }

    fn was_never_owned(&self, path: &[String], list: Option<usize>, sent: &Value) -> bool {
        if let Some(noted) = &self.noted {
            let path = path.join(".");
            let mut parents = path.match_indices('.').map(|(end, _)| &path[..end]);
            return noted.contains(path.as_str()) || parents.any(|parent| noted.contains(parent));
        }
        if self.has_lost_notes {
            return true;
        }
        // A list is owned whole, so within one the question is whether our last apply had the field.
        let owned = self
            .provider
            .config_path()
            .iter()
            .copied()
            .chain(path[..list.unwrap_or(path.len())].iter().map(String::as_str));
        let is_ours = !sent.is_null() && is_owned_by_composition(self.seen, &owned.collect::<Vec<_>>());
        !is_ours && self.provider.reads_back(path)
    }
}

/// Blank and absent are the same, unless the default is something else.
fn is_alike(accepted: &Value, default: &Value) -> bool {
    match (accepted, default) {
        (Value::Object(fields), Value::Object(_)) => fields.iter().all(|(name, value)| {
            is_alike(
                value,
                lookup(default, name).map_or(&Value::Null, |(_, default)| default),
            )
        }),
        _ => accepted == default || (is_blank(accepted) && is_blank(default)),
    }
}

fn has_rival(stated: &Value, name: &str) -> bool {
    let mut ruling_out = RIVALS
        .iter()
        .filter(|(_, ruled_out)| ruled_out.iter().any(|field| field.eq_ignore_ascii_case(name)));
    ruling_out.any(|(rivals, _)| {
        rivals
            .iter()
            .any(|rival| lookup(stated, rival).is_some_and(|(_, value)| !is_blank(value) || value.is_object()))
    })
}
