//! provider-upjet-aws 2.x, in its cluster-scoped and its namespaced kinds.
//!
//! It plans with Terraform's engine, so a spec is quiet when it plans clean. It learns a resource's
//! id only through late initialisation, which is therefore on until the id is saved, and then off.

mod attachments;
mod bucket;
mod companions;
mod evidence;
mod function;
mod grpc;
mod leftovers;
mod lints;
mod lookup;
mod private_origins;
mod quirks;
mod recovery;
mod templates;

use serde_json::{Value, json};

use super::companions::Companions;
use super::dialect::{Dialect, block, blocks, is_blank};
use super::jobs::{Distributions, Encoded, Objects, Rewriting};
use super::managed::{self, EXTERNAL_NAME, for_provider};
use super::ownership::is_owned_by_composition;
use super::{Context, Manifest, Placeholders, is_ours};
use crate::cloudfront::values::is_system_tag;
use crate::cloudfront::{Config, Ref};
use crate::document::{Diagnostic, Diagnostics, Node, Severity, Tree, object, remove};
use crate::plan::{
    Capabilities, Content, DistributionFacts, Health, Kind, Limits, Management, Opened, ProviderConfig, Quirk,
};

pub struct Upjet(&'static Capabilities);

const SHARED: Capabilities = Capabilities {
    name: "aws.m.upbound.io",
    is_namespaced: true,
    needs_identity: false,
    tags_distributions: true,
    shows_one_validation: false,
    refusal_is_final: false,
    shows_accepted: true,
    looks_up_records: true,
    empties_buckets: true,
    bucket_objects: 3,
    tag_copies: 4,
    blind_to: &["origin mTLS", "cache tags"],
};

pub static NAMESPACED: Upjet = Upjet(&SHARED);
pub static CLUSTER: Upjet = Upjet(&Capabilities {
    name: "aws.upbound.io",
    is_namespaced: false,
    ..SHARED
});

/// Late initialisation would copy these back from AWS, and own them from then on.
const REMOVABLE: [&str; 5] = [
    "aliases",
    "customErrorResponse",
    "loggingConfig",
    "orderedCacheBehavior",
    "originGroup",
];
/// The same, of those that Stabilize leaves to their author.
const NEWER_REMOVABLE: [&str; 2] = ["anycastIpListId", "viewerMtlsConfig"];

impl crate::provider::jobs::AllJobs for Upjet {}

impl Limits for Upjet {
    fn capabilities(&self) -> &'static Capabilities {
        self.0
    }

    fn refusal(&self, kind: &Kind) -> Option<&'static Quirk> {
        companions::TABLE.refusal(kind)
    }

    fn unsupported_in(&self, config: &Config<Ref>) -> Vec<Diagnostic> {
        templates::in_config(config)
    }

    fn unsupported(&self, content: &dyn Content) -> Option<&'static Quirk> {
        companions::TABLE.unsupported(content)
    }

    fn check_management(&self, management: Management, config: Option<&ProviderConfig>, found: &mut Diagnostics) {
        if management.is_stated && management.late_initialize {
            found.add(
                quirks::MERGES_STATE
                    .at("managementPolicies")
                    .with_severity(Severity::Warning),
            );
        }
        if !self.0.is_namespaced {
            managed::refuse_config_kind(config, found);
        }
    }

    fn is_rewritten(&self, config: &Config, facts: &DistributionFacts) -> bool {
        super::ownership::is_rewritten(self, config, facts)
    }

    fn hold(&self, wanted: &mut Config, facts: &DistributionFacts) -> Vec<Diagnostic> {
        quirks::hold(wanted, facts)
    }

    fn hold_foreign(&self, wanted: &mut Config, facts: &DistributionFacts) -> Vec<Diagnostic> {
        quirks::hold_foreign(wanted, facts)
    }
}

impl Objects for Upjet {
    fn companions(&self) -> &'static Companions {
        &companions::TABLE
    }

    fn api_version(&self, service: &str, kind: &str) -> String {
        let has_second_version = !self.0.is_namespaced
            && matches!(
                kind,
                "Distribution"
                    | "Bucket"
                    | "BucketVersioning"
                    | "Certificate"
                    | "Record"
                    | "CachePolicy"
                    | "ResponseHeadersPolicy"
            );
        [
            service,
            ".",
            self.0.name,
            if has_second_version { "/v1beta2" } else { "/v1beta1" },
        ]
        .concat()
    }

    fn health(&self, object: &Opened) -> Health {
        managed::health(object)
    }

    fn sent_spec(&self, seen: &Opened) -> Value {
        let mut fields = Some(managed::spec(seen).to_json())
            .filter(Value::is_object)
            .unwrap_or_else(|| json!({}));
        if let Some(Value::Object(mut tags)) = remove(&mut fields, &["tags"]) {
            tags.retain(|key, _| !is_system_tag(key));
            if !tags.is_empty() {
                fields["tags"] = tags.into();
            }
        }
        object([("forProvider", fields)])
    }

    fn identifies(&self, annotation: &str, kind: &str) -> bool {
        annotation == EXTERNAL_NAME && companions::TABLE.is_named_by_us(kind)
    }

    fn manage(&self, manifest: &mut Manifest, mut management: Management, adopted: Option<&str>, context: &Context) {
        let seen = context.composed.seen(&manifest.key);
        management.late_initialize &= management.is_stated;
        // It goes with its bucket anyway, and one that S3 refuses to delete must not be left open.
        management.delete &= manifest.kind != bucket::BLOCK_KIND;
        if !companions::TABLE.is_named_by_us(&manifest.kind) {
            match adopted
                .map(|id| managed::adopted_name(id, seen))
                .or(seen.annotation(EXTERNAL_NAME))
            {
                Some(_) if !companions::TABLE.knows(&manifest.kind) => {}
                // The status has the newer id if the provider had to make the resource again.
                Some(saved) => {
                    manifest.annotate(EXTERNAL_NAME, managed::status(seen).get("id").filled().unwrap_or(saved));
                    manifest.outdates_status = !management.late_initialize && has_just_saved_its_id(seen);
                }
                // https://github.com/crossplane-contrib/provider-upjet-aws/issues/1715
                None => management.late_initialize |= management.create,
            }
        }
        // `deletionPolicy: Orphan` loses against a list with Delete, so orphaning leaves Delete out.
        manifest.spec.set(
            &["managementPolicies"],
            Tree::List(management.actions().into_iter().map(Tree::from).collect()),
        );
        if let Some(ProviderConfig { name, kind }) = context.provider_config {
            manifest.spec.set(&["providerConfigRef", "name"], name);
            if self.0.is_namespaced {
                manifest.spec.set(
                    &["providerConfigRef", "kind"],
                    kind.as_deref().unwrap_or("ClusterProviderConfig"),
                );
            }
        }
    }
}

/// Whether it still has the LateInitialize that it was lent. We apply the id only along with taking that back, so
/// this holds once, even if a later step goes on setting the policy.
fn has_just_saved_its_id(seen: &Opened) -> bool {
    managed::allows(seen, "LateInitialize")
        && is_owned_by_composition(seen, &["spec", "managementPolicies"])
        && !is_owned_by_composition(seen, &["metadata", "annotations", EXTERNAL_NAME])
}

impl Distributions for Upjet {
    fn dialect(&self) -> &'static Dialect {
        &blocks::DIALECT
    }

    fn config_path(&self) -> &'static [&'static str] {
        &["spec", "forProvider"]
    }

    fn accepted<'a>(&self, distribution: &Opened<'a>) -> Node<'a> {
        managed::status(distribution)
    }

    fn read_accepted(&self, distribution: &Opened) -> Option<Config> {
        let accepted = self.dialect().read_with(self.accepted(distribution), &|parent, name| {
            if leftovers::is_leftover(distribution, parent, name) {
                Node::absent()
            } else {
                block(parent.field(name))
            }
        })?;
        Some(grpc::ignore_unless_stated(accepted, distribution))
    }

    fn accepted_fields(&self, distribution: &Opened) -> Value {
        leftovers::without_leftovers(distribution, self.accepted(distribution))
    }

    fn encode(&self, config: &Config, _: &str, seen: &Opened) -> Encoded {
        let mut wanted = blocks::write(config);
        grpc::state_on_every_behavior(&mut wanted, config, seen);
        // A creation that waits has its id only in the provider's memory, and a restart makes a second distribution.
        wanted.set(&[evidence::WAIT], false);
        // A distribution from before 2020 may read back another TLS floor with CloudFront's own certificate.
        let accepted = block(managed::status(seen).get("viewerCertificate"));
        if let Some(floor) = accepted
            .get("minimumProtocolVersion")
            .filled()
            .filter(|floor| *floor != "TLSv1")
            && config.certificate.is_none()
            && accepted.get("cloudfrontDefaultCertificate").is_true()
        {
            wanted.set(&["viewerCertificate", "minimumProtocolVersion"], floor);
        }
        // A removal waits for the id, and so does the rest of its edit: aliases need their certificate.
        let is_unsaved = seen.annotation(EXTERNAL_NAME).is_none() && seen.health.failure.is_none();
        let is_removed = |field: &&str| !wanted.has(field) && managed::spec(seen).get(field).exists();
        if is_unsaved && (REMOVABLE.iter().any(is_removed) || (is_ours(seen) && NEWER_REMOVABLE.iter().any(is_removed)))
        {
            return Encoded {
                spec: self.sent_spec(seen).into(),
                is_detour: false,
                is_resent: true,
            };
        }
        Encoded {
            spec: for_provider(wanted),
            is_detour: false,
            is_resent: false,
        }
    }

    fn observe_distribution<'a>(&self, object: &'a Opened<'a>) -> DistributionFacts<'a> {
        managed::distribution_facts(object, managed::status(object), Node::absent())
    }

    fn fake_status(&self, object: &mut Value, ids: &Placeholders) -> Value {
        let logs = object["spec"]["forProvider"].get("loggingConfig").is_some();
        companions::with_outputs(
            object,
            json!({"id": ids.id, "arn": ids.arn, "domainName": ids.host, "status": "Deployed", "loggingV1Enabled": logs}),
        )
    }
}

impl Rewriting for Upjet {
    fn wraps_blocks(&self, distribution: &Opened) -> bool {
        distribution.api_version == "cloudfront.aws.upbound.io/v1beta1"
    }

    fn left_to_author<'a>(&self, distribution: &Opened<'a>) -> Vec<&'a str> {
        // A default of ours would override what `initProvider` has.
        let initial = distribution.spec.get("initProvider").entries().map(|(name, _)| name);
        initial.chain([evidence::WAIT]).collect()
    }

    /// Late initialisation is off for as long as a removal is under way.
    fn clear_the_way(&self, distribution: &mut Value, seen: &Opened) {
        let is_shown = |field| {
            [managed::spec(seen), managed::status(seen)]
                .iter()
                .any(|config| !is_blank(&config.get(field).to_json()))
        };
        let is_removing = REMOVABLE
            .iter()
            .any(|field| distribution["spec"]["forProvider"].get(field).is_none() && is_shown(field));
        let is_lagging = seen.is_stale && !managed::allows(seen, "LateInitialize");
        let management = &distribution["spec"]["managementPolicies"];
        if (is_removing || is_lagging)
            && seen.annotation(EXTERNAL_NAME).is_some()
            && (management.is_null() || *management == json!(["*"]))
        {
            let delete = distribution["spec"]["deletionPolicy"] != "Orphan";
            distribution["spec"]["managementPolicies"] = Management {
                delete,
                late_initialize: false,
                ..Management::UNSET
            }
            .actions()
            .into();
        }
    }
}
