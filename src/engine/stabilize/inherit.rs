//! A field that the Composition never owned keeps its live value, and does not fall back to a default.

use serde_json::Value;

use crate::document::{Node, Object};
use crate::provider::dialect::{entry_name, is_blank, lookup};
use crate::provider::{self, Provider};
use crate::site;

/// Stating a field on the left rules out the live ones on the right.
const RIVALS: [(&[&str], &[&str]); 7] = [
    (&["cachePolicyID"], &["forwardedValues", "minTTL", "defaultTTL", "maxTTL"]),
    (&["forwardedValues"], &["cachePolicyID", "originRequestPolicyID"]),
    (&["cloudFrontDefaultCertificate", "iamCertificateID", "acmCertificateRef"], &["acmCertificateARN"]),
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
const DERIVED: [&str; 4] = ["certificate", "certificateSource", "cloudFrontDefaultCertificate", "tags"];

#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub seen: Node<'a>,
    pub spec: &'a Value,
    pub accepted: &'a Value,
    /// The paths that were inherited last time, or `None` the first time.
    pub noted: Option<&'a [String]>,
}

struct Inheritance<'a> {
    provider: &'a dyn Provider,
    sources: Sources<'a>,
    inherited: Vec<String>,
}

/// One place in the three documents that are walked side by side with what is stated.
#[derive(Clone, Copy)]
struct Beside<'a> {
    source: &'a Value,
    spec: &'a Value,
    default: &'a Value,
}

/// Returns the paths that were filled in.
pub fn fill(provider: &dyn Provider, stated: &mut Value, sources: Sources) -> Vec<String> {
    let dialect = provider.dialect();
    let Some(mut config) = dialect.read(Object::from(&*stated).root()) else { return Vec::new() };
    site::fill_required(&mut config);
    // Later on the value is taken from the spec, since a status that lags behind would swing it to and fro.
    let source = if sources.noted.is_some() || dialect.read(provider.accepted(sources.seen)).is_none() {
        sources.spec
    } else {
        sources.accepted
    };
    let mut inheritance = Inheritance { provider, sources, inherited: Vec::new() };
    inheritance.walk(
        stated,
        Beside { source, spec: sources.spec, default: &(dialect.write)(&config) },
        dialect.modelled(),
        &mut Vec::new(),
        None,
    );
    inheritance.inherited
}

impl Inheritance<'_> {
    /// `list` is the length of the path to the outermost list around it.
    fn walk(&mut self, stated: &mut Value, beside: Beside, known: &Value, path: &mut Vec<String>, list: Option<usize>) {
        if let Value::Array(entries) = stated {
            for entry in entries {
                let Some(name) = entry_name(entry) else { continue };
                let [source, spec, default] = [beside.source, beside.spec, beside.default]
                    .map(|list| provider::entry_named(self.provider, list, &name));
                let list = list.or(Some(path.len()));
                path.push(name);
                self.walk(entry, Beside { source, spec, default }, known, path, list);
                path.pop();
            }
            return;
        }
        for (name, source) in
            beside.source.as_object().into_iter().flatten().filter(|_| stated.is_object()).collect::<Vec<_>>()
        {
            let Some((_, known)) =
                lookup(known, name).filter(|_| !DERIVED.iter().any(|derived| derived.eq_ignore_ascii_case(name)))
            else {
                continue;
            };
            let default = lookup(beside.default, name).map_or(&Value::Null, |(_, default)| default);
            let own = lookup(stated, name).filter(|(_, own)| !own.is_null()).map(|(own, _)| own.clone());
            path.push(name.clone());
            if let Some(own) = own {
                self.walk(&mut stated[own], Beside { source, spec: &beside.spec[name], default }, known, path, list);
            } else if !is_alike(source, default)
                && !has_rival(stated, name)
                && self.was_never_owned(path, list, &beside.spec[name])
            {
                stated[name] = source.clone();
                self.inherited.push(path.join("."));
            }
            path.pop();
        }
    }

    fn was_never_owned(&self, path: &[String], list: Option<usize>, in_spec: &Value) -> bool {
        if let Some(noted) = self.sources.noted {
            let path = path.join(".");
            return noted.iter().any(|noted| {
                path.strip_prefix(noted.as_str()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
            });
        }
        // A list is owned whole, so within one the question is whether our last apply had the field.
        let owned = self
            .provider
            .config_path()
            .iter()
            .copied()
            .chain(path[..list.unwrap_or(path.len())].iter().map(String::as_str));
        let is_ours =
            !in_spec.is_null() && provider::is_owned_by_composition(self.sources.seen, &owned.collect::<Vec<_>>());
        !is_ours && self.provider.reads_back(path)
    }
}

/// Blank and absent are the same, unless the default is something else.
fn is_alike(accepted: &Value, default: &Value) -> bool {
    match (accepted, default) {
        (Value::Object(fields), Value::Object(_)) => fields
            .iter()
            .all(|(name, value)| is_alike(value, lookup(default, name).map_or(&Value::Null, |(_, default)| default))),
        _ => accepted == default || (is_blank(accepted) && is_blank(default)),
    }
}

fn has_rival(stated: &Value, name: &str) -> bool {
    let mut ruling_out =
        RIVALS.iter().filter(|(_, ruled_out)| ruled_out.iter().any(|field| field.eq_ignore_ascii_case(name)));
    ruling_out.any(|(rivals, _)| {
        rivals.iter().any(|rival| lookup(stated, rival).is_some_and(|(_, value)| !is_blank(value) || value.is_object()))
    })
}
