//! crossplane-contrib/provider-aws, v0.50.4 or later.
//!
//! It fills every unset field of the spec from the live distribution, and then compares strictly:
//! unset, `""`, `false`, `{}` and `[]` all differ. So a field that it reads back must be stated, one
//! that it does not must be absent, and leaving a field out never removes it.

mod blanks;
mod companions;
mod evidence;
mod lints;
mod quirks;
mod record;
mod rekey;

use serde_json::{Value, json};

use super::dialect::Dialect;
use super::dialect::items::{self, BEHAVIORS, ORIGINS};
use super::dialect::order::{self, ASSOCIATIONS, Lists};
use super::findings::{OwnFields, Verdict};
use super::managed::{self, EXTERNAL_NAME, for_provider};
use super::{Composed, Context, Encoded, Manifest, Placeholders, Provider};
use crate::cloudfront::{Config, HOME_REGION};
use crate::document::{Change, Diagnostic, Diagnostics, Node, each_mut, object, remove};
use crate::plan::{Capabilities, Companion, DistributionFacts, Evidence, Facts, Health, Management, ProviderConfig};

pub struct ProviderAws;

static CAPABILITIES: Capabilities = Capabilities {
    name: "aws.crossplane.io",
    is_namespaced: false,
    needs_identity: true,
    has_functions: false,
    tags_distributions: false,
    shows_one_validation: true,
    refusal_is_final: false,
    shows_accepted: true,
    objections: quirks::objections,
    check_management,
    hold: quirks::hold,
};

/// Lists of objects are compared by position. Late initialisation writes the order of headers into
/// the spec and then discards its status, so for those only the spec can be trusted.
const IN_LIVE_ORDER: Lists = Lists { top: &[&["originGroups"]], origin: &[], group: &[], behavior: ASSOCIATIONS };
const IN_SPEC_ORDER: Lists = Lists { origin: &[&["customHeaders"]], ..IN_LIVE_ORDER };

/// The observed distribution, as the detours need it.
#[derive(Clone, Copy)]
struct Seen<'a> {
    sent: Node<'a>,
    accepted: Node<'a>,
    /// Late initialisation reaches the API server, and not only the provider's memory.
    writes_back: bool,
    is_stale: bool,
}

fn check_management(_: Management, config: Option<&ProviderConfig>, found: &mut Diagnostics) {
    managed::refuse_config_kind(config, found);
}

impl Provider for ProviderAws {
    fn capabilities(&self) -> &'static Capabilities {
        &CAPABILITIES
    }

    fn dialect(&self) -> &'static Dialect {
        &items::DIALECT
    }

    fn api_version(&self, service: &str, _: &str) -> String {
        format!("{service}.aws.crossplane.io/{}", if matches!(service, "s3" | "acm") { "v1beta1" } else { "v1alpha1" })
    }

    fn config_path(&self) -> &'static [&'static str] {
        &["spec", "forProvider", "distributionConfig"]
    }

    fn accepted<'a>(&self, distribution: Node<'a>) -> Node<'a> {
        managed::status(distribution).at(&["distribution", "distributionConfig"])
    }

    fn read(&self, config: Node, _: Node) -> Option<Config> {
        self.dialect().read(config).map(rekey::undo)
    }

    fn encode(&self, config: &Config, caller_reference: &str, object: Node) -> Encoded {
        let mut wanted = fixed_point(config, caller_reference);
        let seen = Seen {
            sent: object.at(self.config_path()),
            accepted: self.accepted(object),
            writes_back: managed::allows(object, "LateInitialize"),
            is_stale: managed::is_stale(object),
        };
        let mut is_detour = false;
        if object.exists() {
            is_detour = rekey::apply(&mut wanted, seen) | blanks::apply(&mut wanted, seen);
            self.arrange(&mut wanted, seen.sent);
            order::follow(&mut wanted, seen.accepted, &IN_LIVE_ORDER);
            items::keep_default_certificate(&mut wanted, seen.accepted);
        }
        let region = managed::spec(object).get("region").filled().unwrap_or(HOME_REGION);
        Encoded {
            spec: for_provider(self::object([("distributionConfig", wanted), ("region", region.into())])),
            is_detour,
        }
    }

    fn observe_distribution<'a>(&self, object: Node<'a>) -> DistributionFacts<'a> {
        let caller_reference =
            self.accepted(object).get("callerReference").or(object.at(self.config_path()).get("callerReference"));
        managed::distribution_facts(object, managed::status(object).get("distribution"), caller_reference)
    }

    fn observe_companion<'a>(&self, _: &str, object: Node<'a>, _: &Composed<'a>) -> Option<(Health, Facts<'a>)> {
        let mut health = managed::health(object);
        if record::is_under_way(object) {
            health.limit(Evidence::Sent);
        }
        Some((health, companions::observe(object)?))
    }

    fn write_companion(&self, key: &str, resource: &Companion, context: &Context) -> Vec<Manifest> {
        companions::write(key, resource, context).into_iter().collect()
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

    fn unreadable(&self, distribution: Node) -> Vec<Diagnostic> {
        lints::unreadable(distribution.at(self.config_path()))
    }

    fn reads_back(&self, path: &[String]) -> bool {
        lints::reads_back(path)
    }

    fn arrange(&self, config: &mut Value, source: Node) {
        order::follow(config, source, &IN_SPEC_ORDER);
    }

    fn plain_id<'a>(&self, id: &'a str) -> &'a str {
        rekey::split(id).0
    }

    fn sent_spec(&self, seen: Node) -> Value {
        let spec = managed::spec(seen);
        for_provider(if spec.exists() {
            spec.to_json()
        } else {
            json!({"distributionConfig": {}, "region": HOME_REGION})
        })
    }

    fn identifies(&self, annotation: &str, kind: &str) -> bool {
        annotation == EXTERNAL_NAME && matches!(kind, "Bucket" | "ResourceRecordSet")
    }

    fn manage(
        &self,
        manifest: &mut Manifest,
        management: Management,
        adopted: Option<&str>,
        seen: Node,
        context: &Context,
    ) {
        // Management policies are behind a flag here, so they are only written when nothing else will do.
        let is_all_but_delete =
            Management { delete: true, is_stated: false, ..management } == Management::UNSET && !management.delete;
        if management.is_stated && !is_all_but_delete {
            manifest.spec["managementPolicies"] = management.actions().into();
        }
        if !management.delete {
            manifest.spec["deletionPolicy"] = "Orphan".into();
        }
        if let Some(config) = context.provider_config {
            manifest.spec["providerConfigRef"] = json!({"name": config.name});
        }
        if let Some(id) = adopted {
            manifest.annotate(EXTERNAL_NAME, managed::adopted_name(id, seen));
        }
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
