//! What ACK does alike for objects of every kind. It keeps ids in the status, and has annotations in place of
//! management policies.

use serde_json::{Value, json};

use super::status;
use crate::document::{Code, Diagnostics};
use crate::plan::{DISTRIBUTION, Management, Opened, ProviderConfig};
use crate::provider::annotations::{
    ADOPTED, ADOPTION_FIELDS, ADOPTION_POLICY, AUTO_PUBLISH, DELETION_POLICY, READ_ONLY, REGION, Recovered,
};
use crate::provider::interface::{ManagementSettings, Objects};
use crate::provider::object::{Composed, Manifest};

pub const OBJECTS: Objects = Objects {
    version_override: None,
    identifying_annotations: &[ADOPTION_POLICY.name, REGION.name, AUTO_PUBLISH.name],
    health: status::health,
    sent_spec,
    check_management,
    manage,
    deletes,
    recover,
};

fn sent_spec(observed: &Opened) -> Value {
    let spec = observed.spec.to_json();
    if spec.is_object() {
        spec
    } else {
        json!({"distributionConfig": {}})
    }
}

fn check_management(management: Management, config: Option<&ProviderConfig>, diagnostics: &mut Diagnostics) {
    let acts_without_updating = !management.update && (management.create || management.delete);
    if !management.observe || acts_without_updating {
        let fault = "ACK has no equivalent of this set";
        let fix = "use Observe alone, or Observe and Update with or without Create and Delete";
        diagnostics.error(Code::Unsupported, "managementPolicies", fault, fix);
    }
    if config.is_some() {
        let fault = "ACK has no provider configurations";
        let fix = "remove it; the namespace decides the account, and dns.externalDNS writes records elsewhere";
        diagnostics.error(Code::Unsupported, "providerConfigRef", fault, fix);
    }
}

fn manage(manifest: &mut Manifest, settings: &ManagementSettings) {
    // The deletion policy is always stated, since the cluster's default may be either.
    DELETION_POLICY.write(manifest, if settings.management.delete { "delete" } else { "retain" });
    if !settings.management.writes() {
        READ_ONLY.write(manifest, "true");
    }
    if let Some(id) = settings.adopted {
        // Only `adopt` copies the live configuration into the spec, which is the one place to see it.
        ADOPTION_POLICY.write(manifest, "adopt");
        ADOPTION_FIELDS.write(manifest, &json!({"id": id}).to_string());
    }
}

fn deletes(object: &Opened) -> bool {
    DELETION_POLICY.read(object).is_none_or(|policy| policy == "delete")
}

fn recover<'a>(key: &'a str, composed: &Composed<'a>) -> Vec<Recovered<'a>> {
    // Whether we had taken control of an adopted distribution is not known. So it becomes read-only, and control is
    // taken again with every check.
    if key == DISTRIBUTION && ADOPTED.was_recovered(composed.get(key)) {
        return vec![READ_ONLY.recovered("true")];
    }
    Vec::new()
}
