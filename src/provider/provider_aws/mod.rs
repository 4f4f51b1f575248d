//! crossplane-contrib/provider-aws, v0.50.4 or later.
//!
//! It fills every unset field of the spec from the live distribution, and then compares strictly:
//! unset, `""`, `false`, `{}` and `[]` all differ. So a field that it reads back must be stated, one
//! that it does not must be absent, and leaving a field out never removes it.

mod attachments;
mod blanks;
mod bucket;
mod companions;
mod evidence;
mod fields;
mod lints;
mod lookup;
mod quirks;
mod record;
mod recovery;
mod rekey;

use serde_json::{Value, json};

use super::companions::Companions;
use super::dialect::Dialect;
use super::dialect::items::{self, BEHAVIORS, ORIGINS};
use super::dialect::order::{self, ASSOCIATIONS, Lists};
use super::jobs::{Distributions, Encoded, Objects, Rewriting};
use super::managed::{self, EXTERNAL_NAME, for_provider};
use super::{Context, Manifest, Placeholders};
use crate::cloudfront::{Config, HOME_REGION, Ref};
use crate::document::{Diagnostic, Diagnostics, Node, each_mut, object, remove};
use crate::plan::{
    Capabilities, Content, DistributionFacts, Health, Kind, Limits, Management, Opened, ProviderConfig, Quirk,
};

pub struct ProviderAws;

static CAPABILITIES: Capabilities = Capabilities {
    name: "aws.crossplane.io",
    is_namespaced: false,
    needs_identity: true,
    tags_distributions: false,
    shows_one_validation: true,
    refusal_is_final: false,
    shows_accepted: true,
    looks_up_records: true,
    empties_buckets: false,
    bucket_objects: 1,
    tag_copies: 1,
    blind_to: &[
        "viewer mTLS",
        "origin mTLS",
        "gRPC",
        "a connection function",
        "an Anycast IP list",
        "cache tags",
        "an origin's response completion timeout and IP address type",
    ],
};

/// The provider compares lists of objects by position, so ours follow the order that its status shows.
/// Headers follow the spec instead: the provider writes their order there, and saves no status in that pass.
const IN_ACCEPTED_ORDER: Lists = Lists {
    top: &[&["originGroups"]],
    origin: &[],
    group: &[],
    behavior: ASSOCIATIONS,
};
const IN_SENT_ORDER: Lists = Lists {
    origin: &[&["customHeaders"]],
    ..IN_ACCEPTED_ORDER
};

/// The observed distribution, as the detours need it.
#[derive(Clone, Copy)]
struct SeenConfig<'a> {
    sent: Node<'a>,
    accepted: Node<'a>,
    /// Late initialisation reaches the API server, and not only the provider's memory.
    writes_back: bool,
    is_stale: bool,
    /// What `sent` has beyond what is wanted comes from a later step of the pipeline, and stays.
    is_amended: bool,
}

impl<'a> SeenConfig<'a> {
    fn of(distribution: &Opened<'a>) -> Self {
        Self {
            sent: ProviderAws.sent(distribution),
            accepted: ProviderAws.accepted(distribution),
            writes_back: managed::allows(distribution, "LateInitialize"),
            is_stale: distribution.is_stale,
            is_amended: false,
        }
    }
}

impl crate::provider::jobs::AllJobs for ProviderAws {}

impl Limits for ProviderAws {
    fn capabilities(&self) -> &'static Capabilities {
        &CAPABILITIES
    }

    fn refusal(&self, kind: &Kind) -> Option<&'static Quirk> {
        companions::TABLE.refusal(kind)
    }

    fn unsupported_in(&self, config: &Config<Ref>) -> Vec<Diagnostic> {
        fields::unsupported_in(config)
    }

    fn unsupported(&self, content: &dyn Content) -> Option<&'static Quirk> {
        companions::TABLE.unsupported(content)
    }

    fn check_management(&self, _: Management, config: Option<&ProviderConfig>, found: &mut Diagnostics) {
        managed::refuse_config_kind(config, found);
    }

    fn is_rewritten(&self, config: &Config, facts: &DistributionFacts) -> bool {
        super::ownership::is_rewritten(self, config, facts)
    }

    fn hold(&self, wanted: &mut Config, facts: &DistributionFacts) -> Vec<Diagnostic> {
        quirks::hold(wanted, facts)
    }
}

impl Objects for ProviderAws {
    fn companions(&self) -> &'static Companions {
        &companions::TABLE
    }

    fn api_version(&self, service: &str, _: &str) -> String {
        format!(
            "{service}.aws.crossplane.io/{}",
            if matches!(service, "s3" | "acm") {
                "v1beta1"
            } else {
                "v1alpha1"
            }
        )
    }

    fn health(&self, object: &Opened) -> Health {
        managed::health(object)
    }

    fn sent_spec(&self, seen: &Opened) -> Value {
        let spec = managed::spec(seen);
        let fields = if spec.exists() {
            spec.to_json()
        } else {
            json!({"distributionConfig": {}, "region": HOME_REGION})
        };
        object([("forProvider", fields)])
    }

    fn identifies(&self, annotation: &str, kind: &str) -> bool {
        annotation == EXTERNAL_NAME && companions::TABLE.is_named_by_us(kind)
    }

    fn manage(&self, manifest: &mut Manifest, management: Management, adopted: Option<&str>, context: &Context) {
        let seen = context.composed.seen(&manifest.key);
        // Management policies are behind a flag here, so they are only written when nothing else will do.
        let is_all_but_delete = Management {
            delete: true,
            is_stated: false,
            ..management
        } == Management::UNSET
            && !management.delete;
        if management.is_stated && !is_all_but_delete && !crate::plan::kinds::lookup::is_key(&manifest.key) {
            manifest.spec.json_mut()["managementPolicies"] = management.actions().into();
        }
        if !management.delete {
            manifest.spec.json_mut()["deletionPolicy"] = "Orphan".into();
        }
        if let Some(config) = context.provider_config {
            manifest.spec.json_mut()["providerConfigRef"] = json!({"name": config.name});
        }
        recovery::send_assigned_id(manifest, seen);
        if let Some(id) = adopted {
            manifest.annotate(EXTERNAL_NAME, managed::adopted_name(id, seen));
        }
    }
}

impl Distributions for ProviderAws {
    fn dialect(&self) -> &'static Dialect {
        &items::DIALECT
    }

    fn config_path(&self) -> &'static [&'static str] {
        &["spec", "forProvider", "distributionConfig"]
    }

    fn accepted<'a>(&self, distribution: &Opened<'a>) -> Node<'a> {
        managed::status(distribution).at(&["distribution", "distributionConfig"])
    }

    fn read(&self, config: Node, _: &Opened) -> Option<Config> {
        self.dialect().read(config).map(rekey::undo)
    }

    fn encode(&self, config: &Config, caller_reference: &str, object: &Opened) -> Encoded {
        self.encode_towards(config, caller_reference, SeenConfig::of(object), object)
    }

    fn encode_amended(&self, config: &Config, caller_reference: &str, object: &Opened) -> Encoded {
        self.encode_towards(
            config,
            caller_reference,
            SeenConfig {
                is_amended: true,
                ..SeenConfig::of(object)
            },
            object,
        )
    }

    fn observe_distribution<'a>(&self, object: &'a Opened<'a>) -> DistributionFacts<'a> {
        let caller_reference = self
            .accepted(object)
            .get("callerReference")
            .or(self.sent(object).get("callerReference"));
        managed::distribution_facts(object, managed::status(object).get("distribution"), caller_reference)
    }

    fn fake_status(&self, object: &mut Value, ids: &Placeholders) -> Value {
        drop_empty_items(&mut object["spec"]);
        let config = &object["spec"]["forProvider"]["distributionConfig"];
        json!({"atProvider": {"distribution": {
            "id": ids.id, "arn": ids.arn, "domainName": ids.host, "status": "Deployed", "distributionConfig": config,
        }}})
    }
}

impl ProviderAws {
    fn encode_towards(&self, config: &Config, caller_reference: &str, seen: SeenConfig, object: &Opened) -> Encoded {
        let mut wanted = fixed_point(config, caller_reference);
        let mut is_detour = false;
        if object.exists() {
            is_detour = rekey::apply(&mut wanted, seen) | blanks::apply(&mut wanted, seen);
            self.arrange(&mut wanted, seen.sent);
            order::follow(&mut wanted, seen.accepted, &IN_ACCEPTED_ORDER);
            items::keep_default_certificate(&mut wanted, seen.accepted);
        }
        let region = managed::spec(object).get("region").filled().unwrap_or(HOME_REGION);
        Encoded {
            spec: for_provider(self::object([
                ("distributionConfig", wanted),
                ("region", region.into()),
            ])),
            is_detour,
            is_resent: false,
        }
    }
}

impl Rewriting for ProviderAws {
    fn reads_back(&self, path: &[String]) -> bool {
        lints::reads_back(path)
    }

    fn arrange(&self, config: &mut Value, source: Node) {
        order::follow(config, source, &IN_SENT_ORDER);
    }

    fn plain_id<'a>(&self, id: &'a str) -> &'a str {
        rekey::split(id).0
    }
}

/// The API's form, less what the provider never reads back. A protection in use is never left out.
fn fixed_point(config: &Config, caller_reference: &str) -> Value {
    let mut wanted = items::write(config);
    wanted["callerReference"] = caller_reference.into();
    if let Some(arn) = remove(&mut wanted, &["viewerCertificate", "acmCertificateARN"]) {
        wanted["viewerCertificate"]["aCMCertificateARN"] = arn;
    }
    for origin in each_mut(&mut wanted, ORIGINS).filter(|origin| origin["originAccessControlID"] == "") {
        remove(origin, &["originAccessControlID"]);
    }
    for behavior in each_mut(&mut wanted, BEHAVIORS) {
        for unread in quirks::UNREAD_WHEN_EMPTY {
            if !items::is_filled(behavior, &[unread]) {
                remove(behavior, &[unread]);
            }
        }
    }
    wanted
}

/// As the provider does whenever it writes the spec.
fn drop_empty_items(value: &mut Value) {
    match value {
        Value::Array(entries) => entries.iter_mut().for_each(drop_empty_items),
        Value::Object(fields) => {
            fields.retain(|name, inner| name != "items" || inner.get(0).is_some());
            fields.values_mut().for_each(drop_empty_items);
        }
        _ => {}
    }
}
