//! AWS Controllers for Kubernetes.
//!
//! ACK compares the spec with CloudFront's read-back exactly, by position inside lists, and repeats
//! the update on every resync while they differ. So the spec is that read-back.

mod attachments;
mod bucket;
mod companions;
mod confirmation;
mod evidence;
mod fields;
mod lints;
mod quirks;
mod reading;
mod recovery;

use serde_json::{Value, json};

use super::companions::Companions;
use super::dialect::Dialect;
use super::dialect::items::{self, BEHAVIOR_COLLECTIONS, COOKIE_NAMES, OPTIONAL_IDS, ORIGINS, TOP_COLLECTIONS};
use super::dialect::order::{self, Lists};
use super::jobs::{Distributions, Encoded, Objects, Rewriting};
use super::managed::tag_list;
use super::manifest::ADOPTED;
use super::ownership::{is_foreign, is_owned_by_composition};
use super::{Context, Manifest, Placeholders, failures};
use crate::cloudfront::values::{READ_TIMEOUT, is_system_tag};
use crate::cloudfront::{Config, Ref, origin_rank};
use crate::document::{Diagnostic, Diagnostics, Node, at_mut, each_mut, object};
use crate::plan::{
    Capabilities, Content, DistributionFacts, Evidence, Health, Kind, Limits, Management, Opened, ProviderConfig, Quirk,
};

pub struct Ack;

static CAPABILITIES: Capabilities = Capabilities {
    name: "services.k8s.aws",
    is_namespaced: true,
    needs_identity: false,
    tags_distributions: true,
    shows_one_validation: false,
    refusal_is_final: true,
    shows_accepted: false,
    // Adopting a record takes the id of the change that wrote it, and a read-only object shows no value.
    looks_up_records: false,
    empties_buckets: false,
    bucket_objects: 1,
    tag_copies: 1,
    blind_to: &["gRPC", "an Anycast IP list"],
};

const ADOPTION_POLICY: &str = "services.k8s.aws/adoption-policy";
const READ_ONLY: &str = "services.k8s.aws/read-only";
const DELETION_POLICY: &str = "services.k8s.aws/deletion-policy";
pub const MANAGEMENT: [&str; 2] = [DELETION_POLICY, READ_ONLY];
const REGION: &str = "services.k8s.aws/region";
const AUTO_PUBLISH: &str = "cloudfront.services.k8s.aws/auto-publish";

/// ACK writes CloudFront's order of these into the spec once, after it creates or adopts.
const IN_SENT_ORDER: Lists = Lists {
    top: &[&["origins"], &["originGroups"]],
    origin: &[&["customHeaders"], &["customOriginConfig", "originSSLProtocols"]],
    group: &[&["failoverCriteria", "statusCodes"]],
    behavior: &{
        let [a, b, c, d, e, f] = BEHAVIOR_COLLECTIONS;
        [a, b, c, d, e, f, COOKIE_NAMES]
    },
};

/// The evidence is only what the status claims: it does not say which spec it is about.
fn health(object: &Opened) -> Health {
    let failed = ["ACK.Terminal", "ACK.Recoverable"]
        .into_iter()
        .find(|name| object.is_condition(name, "True"));
    let message = failed.map(|name| object.condition(name).get("message").text());
    let is_terminating = object.is_terminating;
    let exists = is_ready(object) && !is_terminating;
    let evidence = if exists {
        Evidence::Deployed
    } else if failed.is_none() && !is_terminating && object.status.get("id").exists() {
        Evidence::Accepted
    } else {
        Evidence::Sent
    };
    let failure = message.and_then(|message| failures::explain(object.kind, message));
    let is_name_taken = message.is_some_and(|message| failures::is_a_taken_record(object.kind, message));
    Health {
        exists,
        evidence,
        failure,
        is_name_taken,
        is_terminating,
    }
}

/// `ACK.ResourceSynced` can be true beside an error; `Ready` cannot.
fn is_ready(object: &Opened) -> bool {
    object.is_condition("Ready", "True")
}

fn arn<'a>(object: &Opened<'a>) -> Option<&'a str> {
    object.status.at(&["ackResourceMetadata", "arn"]).filled()
}

impl crate::provider::jobs::AllJobs for Ack {}

impl Limits for Ack {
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

    fn check_management(&self, management: Management, config: Option<&ProviderConfig>, found: &mut Diagnostics) {
        quirks::check_management(management, config, found);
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

impl Objects for Ack {
    fn companions(&self) -> &'static Companions {
        &companions::TABLE
    }

    fn api_version(&self, service: &str, _: &str) -> String {
        format!("{service}.services.k8s.aws/v1alpha1")
    }

    fn health(&self, object: &Opened) -> Health {
        health(object)
    }

    fn sent_spec(&self, seen: &Opened) -> Value {
        Some(seen.spec.to_json())
            .filter(Value::is_object)
            .unwrap_or_else(|| json!({"distributionConfig": {}}))
    }

    fn identifies(&self, annotation: &str, _: &str) -> bool {
        [ADOPTION_POLICY, REGION, AUTO_PUBLISH].contains(&annotation)
    }

    fn manage(&self, manifest: &mut Manifest, management: Management, adopted: Option<&str>, _: &Context) {
        // It is always stated, since the cluster's default may be either.
        manifest.annotate(DELETION_POLICY, if management.delete { "delete" } else { "retain" });
        if !management.writes() {
            manifest.annotate(READ_ONLY, "true");
        }
        if let Some(id) = adopted {
            // Only `adopt` copies the live configuration into the spec, which is the one place to see it.
            manifest.annotate(ADOPTION_POLICY, "adopt");
            manifest.annotate("services.k8s.aws/adoption-fields", &json!({"id": id}).to_string());
        }
    }

    fn deletes(&self, object: &Opened) -> bool {
        object
            .annotation(DELETION_POLICY)
            .is_none_or(|policy| policy == "delete")
    }
}

impl Distributions for Ack {
    fn dialect(&self) -> &'static Dialect {
        &items::DIALECT
    }

    fn config_path(&self) -> &'static [&'static str] {
        &["spec", "distributionConfig"]
    }

    /// The status has no configuration, so a spec that is Ready stands in for it.
    fn accepted<'a>(&self, distribution: &Opened<'a>) -> Node<'a> {
        if is_ready(distribution) {
            self.sent(distribution)
        } else {
            Node::absent()
        }
    }

    fn read(&self, config: Node, distribution: &Opened) -> Option<Config> {
        let tags = distribution
            .spec
            .get("tags")
            .items()
            .map(|tag| (tag.get("key").text(), tag.get("value").text()));
        let tags = tags
            .filter(|(key, _)| !is_system_tag(key))
            .map(|(key, value)| (key.into(), value.into()));
        Some(Config {
            tags: tags.collect(),
            ..self.dialect().read(config)?
        })
    }

    fn encode(&self, config: &Config, _: &str, seen: &Opened) -> Encoded {
        let mut wanted = items::write(config);
        let sent = self.sent(seen);
        (wanted["continuousDeploymentPolicyID"], wanted["staging"]) = ("".into(), false.into());
        for bucket in each_mut(&mut wanted, ORIGINS).filter_map(|origin| origin.get_mut("s3OriginConfig")) {
            bucket["originReadTimeout"] = READ_TIMEOUT.into();
        }
        self.arrange(&mut wanted, sent);
        // ACK treats `[]` as absent, and server-side apply refuses the step from `{items: …}` to `{}`.
        TOP_COLLECTIONS
            .into_iter()
            .for_each(|path| items::state_empty(&mut wanted, path));
        BEHAVIOR_COLLECTIONS
            .into_iter()
            .for_each(|path| items::state_empty(&mut wanted["defaultCacheBehavior"], path));
        let mut is_detour = false;
        if seen.annotation(ADOPTED).is_some() {
            is_detour = take_over_leftovers(&mut wanted, seen);
            if self
                .read(sent, seen)
                .is_some_and(|old| old.sorted().serves_like(config))
            {
                items::keep_default_certificate(&mut wanted, sent);
            }
        }
        // ACK shares the tags that it copied at adoption, so only an empty list removes the last one.
        let had_tags = seen.annotation(ADOPTED).is_some() && is_owned_by_composition(seen, &["spec", "tags"]);
        let tags = (had_tags || !config.tags.is_empty()).then(|| tag_list(&config.tags));
        Encoded {
            spec: object([("distributionConfig", wanted), ("tags", tags.into())]).into(),
            is_detour,
            is_resent: false,
        }
    }

    fn observe_distribution<'a>(&self, object: &'a Opened<'a>) -> DistributionFacts<'a> {
        let status = object.status;
        DistributionFacts {
            id: status.get("id").filled(),
            arn: arn(object),
            domain_name: status.get("domainName").filled(),
            // `status.status` can say InProgress for ten hours after an update.
            health: object.health.clone(),
            is_controlled: object.annotation(READ_ONLY) != Some("true") || confirmation::is_braking(object),
            troubles: confirmation::is_restless(object)
                .then(|| quirks::RESTLESS.at("distribution"))
                .into_iter()
                .collect(),
            ..DistributionFacts::of(object)
        }
    }

    fn fake_status(&self, object: &mut Value, ids: &Placeholders) -> Value {
        reading::fake_order(object);
        companions::fake_status(object, ids)
    }
}

impl Rewriting for Ack {
    fn adopts(&self, distribution: &Opened) -> bool {
        distribution.annotation(ADOPTION_POLICY).is_some()
    }

    fn arrange(&self, config: &mut Value, source: Node) {
        order::follow(config, source, &IN_SENT_ORDER);
        if let Some(origins) = at_mut(config, ORIGINS)
            .and_then(Value::as_array_mut)
            .filter(|origins| origins.len() <= quirks::KNOWN_ORDER)
        {
            origins.sort_by_key(|origin| origin_rank(origin["id"].as_str().unwrap_or_default()));
        }
    }
}

/// After adoption ACK owns every field, and one that we leave out stays. Writing `""` once makes it
/// ours alone, so that it goes when it is left out next.
fn take_over_leftovers(wanted: &mut Value, seen: &Opened) -> bool {
    let in_behavior = OPTIONAL_IDS.map(|id| ("defaultCacheBehavior", id));
    let mut is_detour = false;
    for (parent, field) in in_behavior.into_iter().chain([
        ("viewerCertificate", "acmCertificateARN"),
        ("viewerCertificate", "certificate"),
    ]) {
        let path = ["spec", "distributionConfig", parent, field];
        if wanted[parent].get(field).is_none() && seen.root.at(&path).filled().is_some() && is_foreign(seen, &path) {
            wanted[parent][field] = "".into();
            is_detour = true;
        }
    }
    is_detour
}
