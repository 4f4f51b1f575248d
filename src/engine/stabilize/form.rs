//! The stable form of one Distribution: complete it, read it, check it, and write it again.

use serde_json::{Value, json};

use super::Allowance;
use crate::cloudfront::{Config, rules};
use crate::document::{Code, Diagnostic, Severity, set};
use crate::plan::Opened;
use crate::provider::dialect::has_entries;
use crate::provider::rewrite::{Draft, Rewritten};
use crate::provider::{self, Provider};
use crate::site;

/// Once we write a field, the Composition owns it. This remembers which ones its author never stated.
const NOTES: &str = "cloudfront.fn.crossplane.io/stabilized";

pub struct Form {
    pub object: Value,
    /// What is still wrong with it.
    pub troubles: Vec<Diagnostic>,
    pub foreign_writes: Vec<Diagnostic>,
    /// It is too large to work on, so it lacks whatever it had inherited.
    pub is_too_large: bool,
}

impl Form {
    fn too_large(troubles: Vec<Diagnostic>) -> Self {
        Self {
            object: Value::Null,
            troubles,
            foreign_writes: Vec::new(),
            is_too_large: true,
        }
    }
}

pub fn has_notes(object: &Opened) -> bool {
    object.has_annotation(NOTES)
}

/// `None` for one that has nothing to stabilize.
pub fn stable_form(provider: &Provider, desired: &Opened, seen: &Opened, allowance: &mut Allowance) -> Option<Form> {
    if !states_a_configuration(provider, desired) {
        return None;
    }
    let mut unread = provider::mistyped(provider, desired);
    if unread.iter().any(|found| found.code == Code::OverLimit) {
        return Some(Form::too_large(unread));
    }
    if let Err(refusal) = allowance.take(provider, desired) {
        return Some(Form::too_large(vec![refusal]));
    }
    let mut draft = Draft::of(provider, desired);
    let old_notes = read_notes(seen);
    let notes = complete_from_observed(&mut draft, seen, old_notes.as_deref());

    let mut config = read_with_defaults(&draft)?;
    let mut troubles = Vec::new();
    if unread.is_empty() {
        troubles = self::troubles(provider, &config, draft.has_references());
        unread = draft.lost_guards(&config);
    }
    // Writing it would mean guessing, and a wrong guess could drop a protection.
    if !unread.is_empty() {
        let object = with_notes(draft.as_stated(), &notes, seen);
        return Some(Form {
            object,
            troubles: [unread, troubles].concat(),
            foreign_writes: Vec::new(),
            is_too_large: false,
        });
    }
    troubles.extend(provider.unreadable(desired));
    config
        .custom_error_responses
        .sort_by_key(|response| response.error_code);
    let facts = seen.exists().then(|| provider::observe_distribution(provider, seen));
    if let Some(facts) = &facts {
        troubles.extend(provider.hold(&mut config, facts));
    }
    let Rewritten { object, is_detour } = draft.write(&config, facts.as_ref())?;

    // The provider is expected to write before our first pass, during a detour, and to resolve a reference.
    let expects_writes = old_notes.is_none() || is_detour || draft.has_references();
    let is_watched = !expects_writes && facts.is_some_and(|facts| facts.is_controlled);
    let foreign_writes = if is_watched {
        provider::foreign_writes(provider, seen, || object["spec"].clone())
    } else {
        Vec::new()
    };
    Some(Form {
        object: with_notes(object, &notes, seen),
        troubles,
        foreign_writes,
        is_too_large: false,
    })
}

fn with_notes(mut object: Value, notes: &[String], seen: &Opened) -> Value {
    if seen.exists() {
        set(
            &mut object,
            &["metadata", "annotations", NOTES],
            json!(notes).to_string().into(),
        );
    }
    object
}

/// One that states no origins, or is only observed, has nothing that could churn. A multi-tenant one may not
/// have most of the defaults.
fn states_a_configuration(provider: &Provider, desired: &Opened) -> bool {
    let config = provider.sent(desired);
    has_entries(config.field(provider.dialect().origins))
        && config.field("connectionMode").text() != "tenant-only"
        && provider.observe_distribution(desired).is_controlled
}

fn read_notes(seen: &Opened) -> Option<Vec<String>> {
    serde_json::from_str(seen.annotation(NOTES)?).ok()
}

fn read_with_defaults(draft: &Draft) -> Option<Config> {
    let mut config = draft.read()?;
    site::fill_required(&mut config);
    Some(config)
}

/// Takes over what the provider has resolved or filled in, and returns the notes that say so.
fn complete_from_observed(draft: &mut Draft, seen: &Opened, old_notes: Option<&[String]>) -> Vec<String> {
    if !seen.exists() {
        return Vec::new();
    }
    let mut notes = draft.resolve_references(seen, old_notes.unwrap_or_default());
    if let Some(defaults) = read_with_defaults(draft) {
        notes.extend(draft.inherit(&defaults, seen, old_notes));
    }
    notes.sort();
    notes
}

/// What CloudFront refuses and what the provider cannot keep quiet, at the provider's paths.
fn troubles(provider: &Provider, config: &Config, has_references: bool) -> Vec<Diagnostic> {
    let config = config.to_refs();
    // An id that the provider has yet to resolve would look like a missing one.
    let refused = if has_references {
        Vec::new()
    } else {
        rules::check(&config)
    };
    let restless = provider
        .unsupported_in(&config)
        .into_iter()
        .map(|found| found.with_severity(Severity::UpdatesForEver));
    refused
        .into_iter()
        .chain(restless)
        .map(|found| found.moved(|path| provider::field_path(provider, path)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::Object;

    /// On upjet, with one bucket origin and these further fields.
    fn distribution(mut origin: Value, policies: Value) -> Object {
        (origin["originId"], origin["domainName"]) = ("files".into(), "files.s3.amazonaws.com".into());
        let config = json!({"origin": [origin], "defaultCacheBehavior": {"targetOriginId": "files"}});
        Object::from(&json!({"spec": {"forProvider": config, "managementPolicies": policies}}))
    }

    fn form(desired: &Object, seen: &Object) -> Option<Form> {
        let provider = provider::choose(None, true);
        let seen = provider.open(seen.root());
        let seen = if seen.spec.exists() { &seen } else { Opened::absent() };
        stable_form(
            provider,
            &provider.open(desired.root()),
            seen,
            &mut Allowance::default(),
        )
    }

    #[test]
    fn only_a_readable_configuration_is_rewritten() {
        let (all, nothing) = (Value::Null, Object::default());
        for (why, desired, want) in [
            ("sound", distribution(json!({}), all.clone()), Some(None)),
            ("only observed", distribution(json!({}), json!(["Observe"])), None),
            ("no origins", Object::from(&json!({"spec": {"forProvider": {}}})), None),
            (
                "mistyped",
                distribution(json!({"originPath": true}), all.clone()),
                Some(Some(Code::WrongType)),
            ),
            (
                "against CloudFront's rules",
                distribution(json!({"originPath": "a"}), all.clone()),
                Some(Some(Code::Malformed)),
            ),
            (
                "the rules wait for a reference",
                distribution(json!({"originPath": "a", "originAccessControlIdRef": {}}), all),
                Some(None),
            ),
        ] {
            let code = form(&desired, &nothing).map(|form| form.troubles.first().map(|trouble| trouble.code));
            assert_eq!(code, want, "{why}");
        }
    }

    #[test]
    fn a_value_is_inherited_only_where_its_author_is_silent() {
        let seen = distribution(json!({"originPath": "/old"}), Value::Null);
        for (why, stated, path, notes) in [
            ("silent", json!({}), "/old", r#"["origin.files.originPath"]"#),
            ("stated", json!({"originPath": "/new"}), "/new", "[]"),
        ] {
            let object = form(&distribution(stated, Value::Null), &seen).unwrap().object;
            assert_eq!(object["spec"]["forProvider"]["origin"][0]["originPath"], path, "{why}");
            assert_eq!(object["metadata"]["annotations"][NOTES], notes, "{why}");
        }
    }
}
