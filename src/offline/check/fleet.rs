//! What is wrong only between documents. Each is a warning, since they may be meant for different clusters.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use serde_json::Value;

use crate::cloudfront::Text;
use crate::cloudfront::quotas::UNLESS_RAISED;
use crate::document::{Code, Diagnostic, Node, Object, Path, quoted};
use crate::plan::{DISTRIBUTION, Opened, kinds};
use crate::provider::dialect::entries;
use crate::provider::{self, Provider};

/// What one document takes that there is only so much of.
#[derive(Default)]
pub struct Usage {
    /// Each with the place that states it.
    names: Vec<(Text, Path)>,
    /// The name of its provider configuration.
    account: Text,
    /// For each object, the position of its kind in `kinds::ALL`.
    kinds: Vec<usize>,
}

fn quota_of(object: Node) -> Option<usize> {
    let kind = provider::kind_of(object.get("apiVersion").text(), object.get("kind").text())?;
    kinds::ALL.iter().position(|listed| *listed == kind)
}

impl Usage {
    /// One that is only observed takes nothing.
    pub fn of_distribution(provider: &Provider, distribution: &Opened) -> Self {
        if !provider.observe_distribution(distribution).is_controlled {
            return Self::default();
        }
        let (path, aliases) = (
            provider::field_path(provider, &"aliases".into()),
            provider.sent(distribution).field("aliases"),
        );
        Self {
            names: entries(aliases)
                .map(|name| (name.text().to_ascii_lowercase().into(), path.clone()))
                .collect(),
            account: distribution
                .spec
                .at(&["providerConfigRef", "name"])
                .filled()
                .unwrap_or("default")
                .into(),
            kinds: quota_of(distribution.root).into_iter().collect(),
        }
    }

    pub fn of_site(site: &Value, composed: &BTreeMap<String, Object>) -> Self {
        let distribution = composed.get(DISTRIBUTION).map_or_else(Node::absent, Object::root);
        let Some(provider) = provider::of_distribution(distribution) else {
            return Self::default();
        };
        let mut usage = Self::of_distribution(provider, &provider.open(distribution));
        for (name, path) in &mut usage.names {
            let lists = |field: &&str| {
                site["spec"]["parameters"][field]
                    .as_array()
                    .is_some_and(|all| all.contains(&name.as_str().into()))
            };
            *path = Path::from("spec.parameters")
                .field(["aliases", "redirectFrom"].into_iter().find(lists).unwrap_or("domain"));
        }
        let others = composed.iter().filter(|(key, _)| !key.starts_with(DISTRIBUTION));
        usage
            .kinds
            .extend(others.filter_map(|(_, object)| quota_of(object.root())));
        usage
    }
}

/// Each document comes with its identity, if it has a name. `place` says where the one with a given index is.
/// A finding comes with the index of the later document.
pub fn across(documents: &[(Option<impl Ord>, &Usage)], place: impl Fn(usize) -> String) -> Vec<(usize, Diagnostic)> {
    let (mut found, mut titles, mut names) = (Vec::new(), BTreeMap::new(), BTreeMap::new());
    let mut users: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (index, (title, usage)) in documents.iter().enumerate() {
        let first = title
            .as_ref()
            .map_or(index, |title| *titles.entry(title).or_insert(index));
        if first != index {
            let fault = format!(
                "is defined at {} as well, and the one that is applied last wins",
                place(first)
            );
            found.push((
                index,
                Diagnostic::warning(Code::DefinedTwice, "metadata.name", fault, "rename or remove one"),
            ));
            continue;
        }
        for (name, path) in &usage.names {
            match names.entry(name) {
                Entry::Vacant(free) => _ = free.insert(index),
                Entry::Occupied(taken) if *taken.get() != index => {
                    let fault = format!(
                        "{} is served at {} as well, and CloudFront gives a name to one distribution",
                        quoted(name),
                        place(*taken.get())
                    );
                    found.push((
                        index,
                        Diagnostic::warning(Code::ServedTwice, path.clone(), fault, "remove it from one"),
                    ));
                }
                Entry::Occupied(_) => {}
            }
        }
        usage
            .kinds
            .iter()
            .for_each(|kind| users.entry((&usage.account, *kind)).or_default().push(index));
    }
    for ((account, kind), users) in users {
        let Some(quota) = &kinds::ALL[kind].quota else { continue };
        if let Some(first_over) = users.get(quota.most) {
            let (count, plural, most, account) = (users.len(), quota.plural, quota.most, quoted(account));
            let fault = format!(
                "the sites of the provider configuration {account} need {count} {plural}, and from here on they pass an account's default quota of {most}"
            );
            found.push((
                *first_over,
                Diagnostic::warning(
                    Code::OverQuota,
                    "spec",
                    fault,
                    format!("{}, {UNLESS_RAISED}", quota.fix),
                ),
            ));
        }
    }
    found
}
