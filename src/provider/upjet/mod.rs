//! provider-upjet-aws 2.x, in its cluster-scoped and its namespaced kinds.
//!
//! It plans with Terraform's engine, so a spec is quiet when it plans clean. It learns a resource's
//! id only through late initialisation, which is therefore on until the id is saved, and then off.

mod companions;
mod evidence;
mod function;
mod leftovers;
mod lints;
mod quirks;

use serde_json::{Value, json};

use super::dialect::{Dialect, block, blocks, is_blank};
use super::findings::{OwnFields, Verdict};
use super::managed::{self, EXTERNAL_NAME, for_provider};
use super::manifest::annotation;
use super::{Composed, Context, Encoded, Manifest, Placeholders, Provider};
use crate::cloudfront::Config;
use crate::cloudfront::values::is_system_tag;
use crate::document::{Change, Diagnostics, Node, Severity, remove};
use crate::plan::{Capabilities, Companion, DistributionFacts, Facts, Health, Management, ProviderConfig};

pub struct Upjet(&'static Capabilities);

const SHARED: Capabilities = Capabilities {
    name: "aws.m.upbound.io",
    is_namespaced: true,
    needs_identity: false,
    has_functions: true,
    tags_distributions: true,
    shows_one_validation: false,
    refusal_is_final: false,
    shows_accepted: true,
    objections: quirks::objections,
    check_management: warn_of_merging,
    hold: quirks::hold,
};

pub static NAMESPACED: Upjet = Upjet(&SHARED);
pub static CLUSTER: Upjet = Upjet(&Capabilities {
    name: "aws.upbound.io",
    is_namespaced: false,
    check_management: |management, config, found| {
        warn_of_merging(management, config, found);
        managed::refuse_config_kind(config, found);
    },
    ..SHARED
});

/// Late initialisation would copy these back from AWS, and own them from then on.
const REMOVABLE: [&str; 5] = ["aliases", "customErrorResponse", "loggingConfig", "orderedCacheBehavior", "originGroup"];

fn warn_of_merging(management: Management, _: Option<&ProviderConfig>, found: &mut Diagnostics) {
    if management.is_stated && management.late_initialize {
        found.add(quirks::MERGES_STATE.at("managementPolicies").with_severity(Severity::Warning));
    }
}

/// For the other kinds AWS assigns the external name.
fn is_named_by_us(kind: &str) -> bool {
    matches!(kind, "Bucket" | "Function")
}

impl Provider for Upjet {
    fn capabilities(&self) -> &'static Capabilities {
        self.0
    }

    fn dialect(&self) -> &'static Dialect {
        &blocks::DIALECT
    }

    fn api_version(&self, service: &str, kind: &str) -> String {
        let has_second_version =
            !self.0.is_namespaced && matches!(kind, "Distribution" | "Bucket" | "Certificate" | "Record");
        format!("{service}.{}/{}", self.0.name, if has_second_version { "v1beta2" } else { "v1beta1" })
    }

    fn config_path(&self) -> &'static [&'static str] {
        &["spec", "forProvider"]
    }

    fn accepted<'a>(&self, distribution: Node<'a>) -> Node<'a> {
        managed::status(distribution)
    }

    fn read_accepted(&self, distribution: Node) -> Option<Config> {
        self.dialect().read_with(self.accepted(distribution), &|parent, name| {
            if leftovers::is_leftover(distribution, parent, name) { Node::absent() } else { block(parent.field(name)) }
        })
    }

    fn accepted_fields(&self, distribution: Node) -> Value {
        leftovers::without_leftovers(distribution, self.accepted(distribution))
    }

    fn encode(&self, config: &Config, _: &str, seen: Node) -> Encoded {
        let mut wanted = blocks::write(config);
        // A creation that waits has its id only in the provider's memory, and a restart makes a second distribution.
        wanted[evidence::WAIT] = false.into();
        // A distribution from before 2020 may read back another TLS floor with CloudFront's own certificate.
        let accepted = block(managed::status(seen).get("viewerCertificate"));
        if let Some(floor) = accepted.get("minimumProtocolVersion").filled().filter(|floor| *floor != "TLSv1")
            && config.certificate.is_none()
            && accepted.get("cloudfrontDefaultCertificate").is_true()
        {
            wanted["viewerCertificate"]["minimumProtocolVersion"] = floor.into();
        }
        // A removal waits for the id, and so does the rest of its edit: aliases need their certificate.
        let is_unsaved = annotation(seen, EXTERNAL_NAME).is_none() && managed::health(seen).failure.is_none();
        let is_removed = |field: &&str| wanted.get(field).is_none() && managed::spec(seen).get(field).exists();
        if is_unsaved && REMOVABLE.iter().any(is_removed) {
            return Encoded { spec: self.sent_spec(seen), is_detour: false };
        }
        Encoded { spec: for_provider(wanted), is_detour: false }
    }

    fn observe_distribution<'a>(&self, object: Node<'a>) -> DistributionFacts<'a> {
        managed::distribution_facts(object, managed::status(object), Node::absent())
    }

    fn observe_companion<'a>(
        &self,
        key: &str,
        object: Node<'a>,
        composed: &Composed<'a>,
    ) -> Option<(Health, Facts<'a>)> {
        companions::observe(key, object, composed)
    }

    fn write_companion(&self, key: &str, resource: &Companion, context: &Context) -> Vec<Manifest> {
        companions::Writer { provider: self, key, context }.write(resource)
    }

    fn fake_status(&self, object: &mut Value, ids: &Placeholders) -> Value {
        companions::fake_status(object, ids)
    }

    fn own_fields(&self) -> OwnFields {
        lints::OWN_FIELDS
    }

    fn lint(&self, change: &Change) -> Verdict {
        lints::lint(change)
    }

    fn wraps_blocks(&self, distribution: Node) -> bool {
        distribution.get("apiVersion").text() == "cloudfront.aws.upbound.io/v1beta1"
    }

    /// Late initialisation is off for as long as a removal is under way.
    fn clear_the_way(&self, distribution: &mut Value, seen: Node) {
        let is_shown = |field| {
            [managed::spec(seen), managed::status(seen)].iter().any(|config| !is_blank(&config.get(field).to_json()))
        };
        let is_removing =
            REMOVABLE.iter().any(|field| distribution["spec"]["forProvider"].get(field).is_none() && is_shown(field));
        let is_lagging = managed::is_stale(seen) && !managed::allows(seen, "LateInitialize");
        let management = &distribution["spec"]["managementPolicies"];
        if (is_removing || is_lagging)
            && annotation(seen, EXTERNAL_NAME).is_some()
            && (management.is_null() || *management == json!(["*"]))
        {
            let delete = distribution["spec"]["deletionPolicy"] != "Orphan";
            distribution["spec"]["managementPolicies"] =
                Management { delete, late_initialize: false, ..Management::UNSET }.actions().into();
        }
    }

    fn sent_spec(&self, seen: Node) -> Value {
        let mut fields = Some(managed::spec(seen).to_json()).filter(Value::is_object).unwrap_or_else(|| json!({}));
        if let Some(Value::Object(mut tags)) = remove(&mut fields, &["tags"]) {
            tags.retain(|key, _| !is_system_tag(key));
            if !tags.is_empty() {
                fields["tags"] = tags.into();
            }
        }
        for_provider(fields)
    }

    fn identifies(&self, annotation: &str, kind: &str) -> bool {
        annotation == EXTERNAL_NAME && is_named_by_us(kind)
    }

    fn manage(
        &self,
        manifest: &mut Manifest,
        mut management: Management,
        adopted: Option<&str>,
        seen: Node,
        context: &Context,
    ) {
        management.late_initialize &= management.is_stated;
        if !is_named_by_us(&manifest.kind) {
            match adopted.map(|id| managed::adopted_name(id, seen)).or(annotation(seen, EXTERNAL_NAME)) {
                // The status has the newer id if the provider had to make the resource again.
                Some(saved) => {
                    manifest.annotate(EXTERNAL_NAME, managed::status(seen).get("id").filled().unwrap_or(saved))
                }
                // https://github.com/crossplane-contrib/provider-upjet-aws/issues/1715
                None => management.late_initialize |= management.create,
            }
        }
        // `deletionPolicy: Orphan` loses against a list with Delete, so orphaning leaves Delete out.
        manifest.spec["managementPolicies"] = management.actions().into();
        if let Some(ProviderConfig { name, kind }) = context.provider_config {
            manifest.spec["providerConfigRef"] = json!({"name": name});
            if self.0.is_namespaced {
                manifest.spec["providerConfigRef"]["kind"] = kind.as_deref().unwrap_or("ClusterProviderConfig").into();
            }
        }
    }
}
