//! A made-up firewall that refers to a made-up list of addresses, and that the distribution refers to.
//!
//! Nothing in `rollout` knows either kind, so these show what any kind gets from its descriptor alone.

use crate::api::input::Input;
use crate::cloudfront::{Config, Ref, SerialisedConfig, Slot};
use crate::document::{Diagnostic, Diagnostics, Path};
use crate::plan::{
    Capabilities, CompanionFacts, Content, DISTRIBUTION, DistributionFacts, Evidence, Facts, Health, Kind, Leaving,
    Limits, LinkFacts, Management, Observed, Opened, ProviderConfig, Quirk, Resource,
};
use crate::rollout::{Plan, plan};
use crate::site::{self, Cluster, Fetch, OwnResource, Owner, Site, Source};

static LIST: Kind = Kind {
    name: "list",
    ..Kind::USUAL
};
static FIREWALL: Kind = Kind {
    name: "firewall",
    fits_slot: |slot| slot == Slot::WebAcl,
    refers_to: &[&LIST],
    ..Kind::USUAL
};

#[derive(PartialEq)]
struct Empty(&'static Kind);

impl Content for Empty {
    fn kind(&self) -> &'static Kind {
        self.0
    }
}

/// A provider that can do everything, in an empty cluster.
struct Anywhere;

impl Cluster for Anywhere {
    fn get(&self, _: &Source) -> Fetch<'_> {
        Fetch::NotFound
    }
}

impl Limits for Anywhere {
    fn capabilities(&self) -> &'static Capabilities {
        &Capabilities {
            name: "anywhere",
            is_namespaced: true,
            needs_identity: false,
            tags_distributions: true,
            shows_one_validation: false,
            refusal_is_final: false,
            shows_accepted: true,
            looks_up_records: false,
            empties_buckets: true,
            bucket_objects: 1,
            tag_copies: 1,
            invisible_settings: &[],
        }
    }

    fn refusal(&self, _: &Kind) -> Option<&'static Quirk> {
        None
    }

    fn unsupported_in(&self, _: &SerialisedConfig) -> Vec<Diagnostic> {
        Vec::new()
    }

    fn unsupported(&self, _: &dyn Content) -> Option<&'static Quirk> {
        None
    }

    fn check_management(&self, _: Management, _: Option<&ProviderConfig>, _: &mut Diagnostics) {}

    fn is_rewritten(&self, _: &Config, _: &DistributionFacts) -> bool {
        false
    }

    fn hold(&self, _: &mut Config, _: &DistributionFacts) -> Vec<Diagnostic> {
        Vec::new()
    }
}

fn owner() -> Owner {
    Owner {
        name: "site".into(),
        user_facing_name: "site".into(),
        namespace: "web".into(),
        seed: "uid".to_owned(),
        bytes: 0,
    }
}

fn open_site() -> Site {
    let parameters = serde_json::from_str(r#"{"loadBalancer": {"endpoint": "lb.example.com"}}"#).unwrap();
    site::resolve(
        parameters,
        &Input::default(),
        &owner(),
        &Anywhere,
        &Anywhere,
        &mut Diagnostics::default(),
    )
}

/// A site whose firewall refers to the list with this key. The firewall comes first, against the order of references.
fn guarded_site(list: &str) -> Site {
    let guard = |key: &str| Ref::Own {
        key: key.into(),
        is_required: true,
    };
    let firewall = OwnResource::new("firewall".into(), Path::default(), Empty(&FIREWALL));
    let mut site = open_site();
    site.config.web_acl_id = guard("firewall");
    site.resources.push(firewall.referring_to("allowed", guard(list)));
    site.resources
        .push(OwnResource::new(list.into(), Path::default(), Empty(&LIST)));
    site
}

fn health(evidence: Evidence) -> Health {
    Health {
        exists: true,
        evidence,
        ..Health::default()
    }
}

/// What is observed. Each resource's id is its key.
#[derive(Default)]
struct Account(Observed<'static>);

impl Account {
    fn with(mut self, kind: &'static Kind, key: &'static str, references: &[&'static str], evidence: Evidence) -> Self {
        let facts = LinkFacts {
            name: key,
            id: Some(key),
            references: references.to_vec(),
            ..LinkFacts::default()
        };
        let companion = CompanionFacts {
            kind,
            health: health(evidence),
            orphan: false,
            is_deleted_with_its_object: true,
            needs_repair: false,
            facts: Facts::Link(facts),
        };
        self.0.companions.insert(key, companion);
        self
    }

    fn with_list(self, key: &'static str) -> Self {
        self.with(&LIST, key, &[], Evidence::Deployed)
    }

    fn with_firewall(self, list: &'static str, evidence: Evidence) -> Self {
        self.with(&FIREWALL, "firewall", &[list], evidence)
    }

    fn with_distribution(mut self, web_acl: &str, evidence: Evidence) -> Self {
        let config = Config {
            web_acl_id: web_acl.into(),
            ..open_site().config.into_sendable().unwrap()
        };
        self.0.distribution = Some(DistributionFacts {
            sent: Some(config.clone()),
            accepted: Some(config),
            id: Some("E1"),
            health: health(evidence),
            is_controlled: true,
            ..DistributionFacts::of(Opened::absent())
        });
        self
    }

    fn with_firewall_noted_as_leaving(mut self) -> Self {
        self.0.leaving.push(Leaving {
            key: "firewall".to_owned(),
            kind: Some(&FIREWALL),
            dns_name: None,
            failure: None,
        });
        self
    }

    fn plan(&self, site: &Site) -> Plan {
        plan(site, &owner(), &Anywhere, &self.0, &mut Diagnostics::default())
    }
}

/// The keys of the plan, in alphabetical order.
fn keys(plan: &Plan) -> Vec<&str> {
    let mut keys: Vec<&str> = plan.steps.iter().map(|step| step.key.as_str()).collect();
    keys.sort_unstable();
    keys
}

/// The id that the resource with this key is sent with. `None` if it is only kept.
fn sent_reference<'a>(plan: &'a Plan, key: &str) -> Option<&'a str> {
    match plan.steps.iter().find(|step| step.key == key)?.resource.as_ref()? {
        Resource::Distribution(distribution) => Some(&distribution.config.as_ref()?.web_acl_id),
        Resource::Companion(companion) => companion.ids.in_role("allowed").next(),
    }
}

#[test]
fn resources_are_composed_in_the_order_of_their_references() {
    let site = guarded_site("old");
    let account = Account::default();
    assert_eq!(keys(&account.plan(&site)), ["old"]);

    let account = account.with_list("old");
    let plan = account.plan(&site);
    assert_eq!(keys(&plan), ["firewall", "old"]);
    assert_eq!(sent_reference(&plan, "firewall"), Some("old"));

    let plan = account.with_firewall("old", Evidence::Deployed).plan(&site);
    assert_eq!(sent_reference(&plan, DISTRIBUTION), Some("firewall"));
}

#[test]
fn a_resource_stays_until_its_successor_is_in_force_where_it_was_referred_to() {
    let site = guarded_site("new");
    let before = || {
        Account::default()
            .with_list("old")
            .with_distribution("firewall", Evidence::Deployed)
    };
    let unmade = before().with_firewall("old", Evidence::Deployed);
    let made = before().with_list("new").with_firewall("old", Evidence::Deployed);
    let sent = before().with_list("new").with_firewall("new", Evidence::Sent);
    let in_force = before().with_list("new").with_firewall("new", Evidence::Deployed);
    for (why, account, reference, is_through) in [
        ("the new list has no id", unmade, None, false),
        ("the firewall has the old list", made, Some("new"), false),
        ("the firewall's update is only sent", sent, Some("new"), false),
        ("the firewall has the new list", in_force, Some("new"), true),
    ] {
        let plan = account.plan(&site);
        assert!(keys(&plan).contains(&"firewall"), "{why}");
        assert_eq!(sent_reference(&plan, "firewall"), reference, "{why}");
        assert_eq!(sent_reference(&plan, DISTRIBUTION), Some("firewall"), "{why}");
        assert_eq!(keys(&plan).contains(&"old"), !is_through, "{why}");
        assert_eq!(plan.progress.is_done(), is_through, "{why}");
    }
}

#[test]
fn a_chain_is_dropped_one_link_at_a_time_from_the_distribution() {
    let chain = || {
        Account::default()
            .with_list("old")
            .with_firewall("old", Evidence::Deployed)
    };
    let attached = chain().with_distribution("firewall", Evidence::Deployed);
    let detaching = chain().with_distribution("", Evidence::Accepted);
    let detached = || chain().with_distribution("", Evidence::Deployed);
    let noted = detached().with_firewall_noted_as_leaving();
    let without_firewall = || {
        Account::default()
            .with_list("old")
            .with_distribution("", Evidence::Deployed)
    };
    let being_deleted = without_firewall().with_firewall_noted_as_leaving();
    for (why, account, want) in [
        ("the edge has the firewall", attached, "distribution firewall old"),
        ("some of the edge may have it", detaching, "distribution firewall old"),
        (
            "the firewall has yet to be noted",
            detached(),
            "distribution firewall old",
        ),
        ("only the firewall reaches the list", noted, "distribution old"),
        ("the firewall is being deleted", being_deleted, "distribution old"),
        ("nothing reaches the list", without_firewall(), "distribution"),
    ] {
        assert_eq!(keys(&account.plan(&open_site())).join(" "), want, "{why}");
    }
}
