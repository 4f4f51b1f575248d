//! One site in one cluster and one account, with Crossplane's part of the loop.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::{Value, json};

use super::aws::Aws;
use super::cluster::Cluster;
use super::json::id_for;
use super::managed::{Pass, allows, is_ack, is_upjet};
use super::{ack, companions, provider_aws, upjet};
use crate::support::client::{Condition, Request, Resource, Response, State, decode, encode};
use crate::support::{input, parameters, patch, text, website};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counts {
    /// UpdateDistribution calls.
    pub updates: usize,
    /// The Distribution's `metadata.generation`.
    pub generation: usize,
    pub events: usize,
    /// Every other write: to any object, to the composite's status, and to AWS.
    pub writes: usize,
}

pub struct World {
    pub site: Value,
    pub input: Value,
    /// What the steps before the function want.
    pub earlier: BTreeMap<String, Value>,
    /// False passes `earlier` straight through.
    pub has_function: bool,
    /// Changes what the function is shown of each observed object.
    pub distort: Option<fn(&mut Value)>,
    pub aws: Aws,
    pub cluster: Cluster,
    pub last: Response,
    pub events: Vec<String>,
    pub refused_applies: Vec<String>,
    pub terminating: Vec<Rc<Value>>,
    memory: BTreeMap<String, Value>,
    status_writes: usize,
    /// Conversions of objects that have not changed since the last call.
    encoded: BTreeMap<String, (Rc<Value>, Vec<u8>)>,
    decoded: BTreeMap<String, (Vec<u8>, Rc<Value>)>,
}

impl std::ops::Sub for Counts {
    type Output = Self;

    fn sub(self, old: Self) -> Self {
        Self {
            updates: self.updates - old.updates,
            generation: self.generation - old.generation,
            events: self.events - old.events,
            writes: self.writes - old.writes,
        }
    }
}

impl World {
    pub fn new(mut site: Value, input: Value) -> Self {
        site["status"] = json!({});
        Self {
            site,
            input,
            earlier: BTreeMap::new(),
            has_function: true,
            distort: None,
            aws: Aws::default(),
            cluster: Cluster::default(),
            last: Response::default(),
            events: Vec::new(),
            refused_applies: Vec::new(),
            terminating: Vec::new(),
            memory: BTreeMap::new(),
            status_writes: 0,
            encoded: BTreeMap::new(),
            decoded: BTreeMap::new(),
        }
    }

    pub fn of(provider: &str, source: &str) -> Self {
        Self::new(website(provider, parameters(source)), input(provider))
    }

    /// A settled site.
    pub fn running(provider: &str, source: &str) -> Self {
        let mut world = Self::of(provider, source);
        world.settle();
        assert!(world.is_ready(), "{provider} {source}: {:?}", world.last.conditions);
        world
    }

    /// A Composition that sends this Distribution as it is.
    pub fn passing_through(distribution: Value) -> Self {
        let mut world = Self::new(
            json!({"apiVersion": "example.com/v1", "kind": "Cdn", "metadata": {"name": "cdn"}, "spec": {}}),
            Value::Null,
        );
        world.earlier.insert("distribution".into(), distribution);
        world.has_function = false;
        world
    }

    /// Applies a merge patch to the parameters.
    pub fn edit(&mut self, change: &str) {
        patch(&mut self.site["spec"]["parameters"], &parameters(change));
    }

    pub fn request(&mut self) -> Request {
        let mut request = Request::new(&self.site, &self.input);
        for key in self.cluster.keys() {
            let object = self.cluster.get(&key).unwrap();
            let resource = match (self.distort, self.encoded.get(&key)) {
                (Some(distort), _) => {
                    let mut shown = (*object).clone();
                    distort(&mut shown);
                    encode(&shown)
                }
                (None, Some((known, bytes))) if Rc::ptr_eq(known, &object) => bytes.clone(),
                _ => {
                    self.encoded.entry(key.clone()).insert_entry((Rc::clone(&object), encode(&object))).get().1.clone()
                }
            };
            request.observed.as_mut().unwrap().resources.insert(key, Resource { resource, ..Resource::default() });
        }
        self.earlier.iter().fold(request, |request, (key, object)| request.desiring(key, object))
    }

    /// The first half of a reconcile. Others may act before `apply`.
    pub fn run_pipeline(&mut self) -> Response {
        let request = self.request();
        if self.has_function { request.run() } else { Response { desired: request.desired, ..Response::default() } }
    }

    pub fn apply(&mut self, response: Response) {
        self.events.extend(response.results.iter().map(|result| result.message.clone()));
        let State { composite, resources } = response.desired.clone().unwrap_or_default();
        let mut status = self.site["status"].clone();
        if response.fatal().is_none() {
            for key in self.cluster.keys().into_iter().filter(|key| !resources.contains_key(key)) {
                self.delete(&key);
            }
            for (key, Resource { resource, .. }) in resources {
                let config = self.complete(&key, resource);
                self.refused_applies.extend(self.cluster.apply(&key, &config).err());
            }
            status =
                composite.and_then(|composite| decode(&composite.resource).get("status").cloned()).unwrap_or(json!({}));
        }
        status["conditions"] = response
            .conditions
            .iter()
            .map(|shown| json!({"type": shown.name, "status": shown.status, "message": shown.message}))
            .collect();
        self.status_writes += usize::from(self.site["status"] != status);
        (self.site["status"], self.last) = (status, response);
    }

    /// Adds the name and namespace, as Crossplane does.
    fn complete(&mut self, key: &str, bytes: Vec<u8>) -> Rc<Value> {
        if let Some((_, config)) = self.decoded.get(key).filter(|(known, _)| *known == bytes) {
            return Rc::clone(config);
        }
        let mut config = decode(&bytes);
        if let Some(old) = self.cluster.get(key) {
            assert_eq!(old["kind"], config["kind"], "{key} changed its kind");
            // An object stays in the namespace where it was made.
            patch(&mut config["metadata"], &json!({"namespace": old["metadata"]["namespace"]}));
        }
        if config["kind"] != "Secret" {
            config["metadata"]["name"] = format!("site-{}", id_for(key).to_lowercase()).into();
        }
        let config = Rc::new(config);
        self.decoded.insert(key.to_owned(), (bytes, Rc::clone(&config)));
        config
    }

    pub fn delete(&mut self, key: &str) {
        self.memory.remove(key);
        self.terminating.push(self.cluster.delete(key));
    }

    pub fn compose(&mut self) {
        let response = self.run_pipeline();
        self.apply(response);
    }

    pub fn reconcile(&mut self, key: &str, is_resync: bool) {
        let object = self.cluster.get(key).unwrap();
        let mut pass = Pass { key, cluster: &mut self.cluster, aws: &mut self.aws, memory: &mut self.memory };
        match text(&object["kind"]) {
            _ if !allows(&object, "Observe") => {}
            "Distribution" if is_ack(&object) => ack::reconcile(&mut pass, is_resync),
            "Distribution" if is_upjet(&object) => upjet::reconcile(&mut pass),
            "Distribution" => provider_aws::reconcile(&mut pass),
            _ => companions::reconcile(&mut pass),
        }
        // ACK's Ready does not say which spec it is about, so there the function cannot wait for a grant.
        self.aws.assert_nothing_is_exposed(|name| {
            let mut buckets = self
                .cluster
                .keys()
                .into_iter()
                .filter_map(|key| self.cluster.get(&key))
                .filter(|bucket| is_ack(bucket));
            buckets
                .any(|bucket| bucket["spec"]["name"] == name && !text(&bucket["spec"]["policy"]).contains("ListBucket"))
        });
    }

    pub fn finalize(&mut self) {
        self.terminating.retain(|object| companions::finalize(&mut self.aws, object).is_err());
    }

    pub fn reconcile_all(&mut self, is_resync: bool) {
        self.finalize();
        self.cluster.keys().iter().for_each(|key| self.reconcile(key, is_resync));
    }

    pub fn restart_providers(&mut self) {
        self.memory.clear();
    }

    pub fn round(&mut self) {
        self.compose();
        self.reconcile_all(false);
        self.aws.tick();
    }

    pub fn counts(&self) -> Counts {
        let generation = self
            .cluster
            .get("distribution")
            .map_or(0, |object| object["metadata"]["generation"].as_u64().unwrap() as usize);
        Counts {
            updates: self.aws.updates,
            generation,
            events: self.events.len(),
            writes: self.cluster.writes + self.status_writes + self.aws.changes,
        }
    }

    /// Runs rounds until one changes nothing, checking each, and returns what that took.
    pub fn settle_with(&mut self, mut check: impl FnMut(&Self)) -> Counts {
        let start = self.counts();
        for _ in 0..60 {
            let before = self.counts().writes;
            self.round();
            check(self);
            if self.counts().writes == before {
                return self.counts() - start;
            }
        }
        panic!(
            "it does not settle: {:?}\n{:?}\n{:?}\n{:?}",
            self.counts() - start,
            self.last.conditions,
            self.aws.refusals.last(),
            self.refused_applies.last()
        );
    }

    pub fn settle(&mut self) -> Counts {
        self.settle_with(|_| {})
    }

    /// Rounds in which every provider looks at everything, as ACK does every ten hours.
    pub fn idle(&mut self, rounds: usize) -> Counts {
        let start = self.counts();
        for _ in 0..rounds {
            self.compose();
            self.reconcile_all(true);
            self.aws.tick();
        }
        self.counts() - start
    }

    #[track_caller]
    pub fn assert_quiet(&mut self, rounds: usize, why: &str) {
        let refused = self.refused_applies.len();
        assert_eq!(
            self.idle(rounds),
            Counts::default(),
            "{why}: {:?} {:?}",
            self.last.conditions,
            self.aws.refusals.last()
        );
        assert_eq!(self.refused_applies[refused..], [""; 0], "{why}");
    }

    pub fn is_ready(&self) -> bool {
        self.last.is_ready()
    }

    pub fn condition(&self, name: &str) -> &Condition {
        self.last.condition(name)
    }

    /// The configuration of the account's one distribution.
    pub fn live(&self) -> &Value {
        assert_eq!(self.aws.distributions.len(), 1, "{:?}", self.last.conditions);
        &self.aws.distributions.values().next().unwrap().config
    }

    pub fn live_mut(&mut self) -> &mut Value {
        &mut self.aws.distributions.values_mut().next().unwrap().config
    }
}
