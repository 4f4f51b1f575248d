//! A pipeline of this one step, for the commands that work offline.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{Answer, Call, ENVIRONMENT, Fetched, Given, Job, Resolved, documents, resolved};
use crate::api::{API_VERSION, Platform};
use crate::cloudfront::{Config, HOME_REGION, Ref};
use crate::document::{Code, Diagnostic, Diagnostics, Object, remove, set};
use crate::plan::DISTRIBUTION;
use crate::provider::{self, Provider};
use crate::trace::Served;

/// The longest rollout takes about a dozen.
const MAX_ROUNDS: usize = 40;

#[derive(Clone, PartialEq)]
pub struct Pipeline {
    input: Object,
    context: Object,
    required: Vec<Object>,
    serves_claims: bool,
    /// The `compositeTypeRef` of the Composition that the input came from, or null.
    composite_type: Value,
}

/// What a site states, whatever is observed.
#[derive(Default)]
pub struct Described {
    /// `None` if it only names a distribution. Of a site that is not valid, parts may be missing.
    pub served: Option<Served>,
    pub is_valid: bool,
}

impl Described {
    fn by(job: Job) -> Self {
        let Job::Expand(resolved) = job else {
            return Self::default();
        };
        let Resolved {
            site,
            platform,
            found,
            in_parameters,
            ..
        } = *resolved;
        let mut served = site.is_described.then(|| Served::from(site));
        if let Some(served) = &mut served {
            served.policy_names = platform.policies.by_id();
        }
        Self {
            served,
            is_valid: found.errors.is_empty() && in_parameters.errors.is_empty(),
        }
    }
}

impl Pipeline {
    pub fn new(input: &Value, environment: &Value) -> Self {
        Self {
            input: Object::from(input),
            context: Object::from(&json!({ENVIRONMENT: environment})),
            required: Vec::new(),
            serves_claims: false,
            composite_type: Value::Null,
        }
    }

    /// With the objects that sites read from the cluster.
    pub fn having<'a>(self, required: impl Iterator<Item = &'a Value>) -> Self {
        Self {
            required: required.map(Object::from).collect(),
            ..self
        }
    }

    /// For a cluster in which a Website may be the claim of a cluster-scoped composite.
    pub fn serving_claims(self, serves_claims: bool) -> Self {
        Self { serves_claims, ..self }
    }

    pub fn composing(self, composite_type: Value) -> Self {
        Self { composite_type, ..self }
    }

    /// A site of someone's own XRD may leave its origin to the platform. Then only the Composition tells what it is.
    pub fn is_site(&self, document: &Value) -> bool {
        let is_composed = ["apiVersion", "kind"].iter().all(|field| {
            self.composite_type
                .get(field)
                .is_some_and(|composed| *composed == document[field])
        });
        documents::is_composite(document) || (is_composed && document["spec"]["parameters"].is_object())
    }

    pub fn may_be_a_claim(&self, document: &Value) -> bool {
        self.serves_claims && is_our_website(document)
    }

    pub fn with_input(&self, input: &Value) -> Self {
        Self {
            input: Object::from(input),
            ..self.clone()
        }
    }

    /// Our Website is namespaced wherever it is applied, so one that names no namespace is not for provider-aws.
    pub fn as_applied<'a>(&self, composite: &'a Value) -> Cow<'a, Value> {
        let has_namespace = composite["metadata"]["namespace"]
            .as_str()
            .is_some_and(|name| !name.is_empty());
        if !is_our_website(composite) || has_namespace || self.setting("provider").is_some() {
            return Cow::Borrowed(composite);
        }
        let mut applied = composite.clone();
        set(&mut applied, &["metadata", "namespace"], "default".into());
        Cow::Owned(applied)
    }

    pub fn platform(&self, found: &mut Diagnostics) -> Platform {
        self.call(&Object::default(), &BTreeMap::new())
            .layers()
            .read_input(found)
    }

    fn call<'a>(&'a self, composite: &'a Object, observed: &'a BTreeMap<String, Object>) -> Call<'a> {
        let observed = observed
            .iter()
            .map(|(key, object)| (key.as_str(), object.clone()))
            .collect();
        let (input, context) = (&self.input, &self.context);
        let fetched = Fetched {
            given: Given(&self.required),
            ..Fetched::default()
        };
        Call {
            composite,
            observed,
            desired: BTreeMap::new(),
            input,
            context,
            fetched,
        }
    }

    pub fn run(&self, composite: &Value, observed: &BTreeMap<String, Object>) -> Answer {
        super::run(&self.call(&Object::from(composite), observed))
    }

    /// Calls until nothing changes, with a provider that does at once whatever it is asked. Never to settle is an error.
    pub fn settle(&self, composite: &Value, observed: &mut BTreeMap<String, Object>) -> Answer {
        self.settle_and_describe(composite, observed).0
    }

    pub fn settle_and_describe(
        &self,
        composite: &Value,
        observed: &mut BTreeMap<String, Object>,
    ) -> (Answer, Described) {
        if observed.is_empty() {
            observed.extend(
                self.assume_live(composite)
                    .map(|distribution| (DISTRIBUTION.to_owned(), distribution)),
            );
        }
        let (composite, nothing) = (Object::from(composite), BTreeMap::new());
        let first = self.call(&composite, &nothing);
        let mut job = Job::of(&first);
        (
            self.repeat(&mut job, &composite, observed, MAX_ROUNDS),
            Described::by(job),
        )
    }

    fn repeat(
        &self,
        job: &mut Job,
        composite: &Object,
        observed: &mut BTreeMap<String, Object>,
        rounds: usize,
    ) -> Answer {
        let mut applied = BTreeMap::new();
        for _ in 0..rounds {
            let answer = job.answer(&self.call(composite, observed));
            if !answer.found.errors.is_empty() {
                return answer;
            }
            let count = observed.len();
            observed.retain(|key, _| answer.resources.iter().any(|resource| resource.key == *key));
            applied.retain(|key, _| observed.contains_key(key));
            if count == observed.len()
                && answer
                    .resources
                    .iter()
                    .all(|resource| applied.get(&resource.key) == Some(&resource.object))
            {
                return answer;
            }
            for super::Desired { key, object, .. } in answer.resources {
                if applied.get(&key) != Some(&object) {
                    let settled = provider::settle(&key, &object.root().to_json(), observed.get(&key));
                    observed.insert(key.clone(), settled);
                    applied.insert(key, object);
                }
            }
        }
        let fault = format!("still changes after {rounds} reconciles, so its end state is not known");
        let mut found = Diagnostics::default();
        found.error(
            Code::Internal,
            "spec.parameters",
            fault,
            "report this as a fault of function-cloudfront",
        );
        Answer {
            found,
            ..Answer::default()
        }
    }

    /// Settles a site that is taken to be live already, even where its policies would not let it be created.
    pub fn bring_up(&self, composite: &Value, observed: &mut BTreeMap<String, Object>) -> (Answer, Described) {
        let stated = |name| {
            composite["spec"]["parameters"]
                .as_object()?
                .keys()
                .find(|key| key.eq_ignore_ascii_case(name))
        };
        if let (Some(policies), None) = (stated("managementPolicies"), stated("distributionID")) {
            let mut managed = composite.clone();
            remove(&mut managed, &["spec", "parameters", policies]);
            self.settle(&managed, observed);
        }
        self.settle_and_describe(composite, observed)
    }

    pub fn describe(&self, composite: &Value) -> Described {
        Described::by(Job::of(&self.call(&Object::from(composite), &BTreeMap::new())))
    }

    /// The distribution that a site adopts, as it would be observed if it were just what the site describes.
    fn assume_live(&self, composite: &Value) -> Option<Object> {
        let is_adoption = |name: &str| name.eq_ignore_ascii_case("distributionID");
        let stated = composite["spec"]["parameters"].as_object()?;
        let id = stated.iter().find(|(name, _)| is_adoption(name))?.1.as_str()?;
        let own = stated
            .iter()
            .filter(|(name, _)| !is_adoption(name) && !name.eq_ignore_ascii_case("managementPolicies"));
        let (mut site, mut made) = (composite.clone(), BTreeMap::new());
        site["spec"]["parameters"] = own.map(|(name, value)| (name.clone(), value.clone())).collect();
        self.settle(&site, &mut made);
        let looking = self
            .run(composite, &BTreeMap::new())
            .resources
            .into_iter()
            .find(|resource| resource.key == DISTRIBUTION)?;
        provider::adopted(looking.object.root().to_json(), made.get(DISTRIBUTION)?, id)
    }

    fn setting(&self, name: &str) -> Option<String> {
        let (composite, observed) = (Object::default(), BTreeMap::new());
        let call = self.call(&composite, &observed);
        call.setting(name)
            .or(call.layers().environment_config.field(name))
            .filled()
            .map(str::to_owned)
    }

    pub fn region(&self) -> String {
        self.setting("region").unwrap_or_else(|| HOME_REGION.to_owned())
    }

    pub fn stabilizes(&self) -> bool {
        self.call(&Object::default(), &BTreeMap::new()).stabilizes()
    }

    /// What a Website asks of its distribution. Where no provider is named, the most capable one is assumed.
    pub fn resolve(
        &self,
        website: &Value,
        provider: Option<&'static Provider>,
    ) -> Result<Config<Ref>, Vec<Diagnostic>> {
        let (composite, observed, mut found) = (Object::from(website), BTreeMap::new(), Diagnostics::default());
        let call = self.call(&composite, &observed);
        let layers = call.layers();
        let mut platform = layers.read_input(&mut found);
        let name = provider
            .unwrap_or_else(|| provider::choose(None, true))
            .capabilities()
            .name;
        platform
            .input
            .provider
            .get_or_insert_with(|| crate::api::words::ProviderName(name.into()));
        let config = resolved::configuration(composite.root(), layers, platform, &mut found);
        if found.errors.is_empty() {
            Ok(config)
        } else {
            Err(found.errors)
        }
    }
}

fn is_our_website(document: &Value) -> bool {
    document["apiVersion"] == API_VERSION && document["kind"] == "Website"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_that_still_changes_after_the_last_round_is_an_error() {
        let pipeline = Pipeline::new(&Value::Null, &Value::Null);
        let site = json!({"metadata": {"name": "a", "namespace": "web"}, "spec": {"parameters": {"bucket": {}}}});
        let (site, nothing) = (Object::from(&site), BTreeMap::new());
        for (why, rounds, want) in [
            ("its rollout is cut short", 1, vec![Code::Internal]),
            ("it has time to settle", MAX_ROUNDS, vec![]),
        ] {
            let first = pipeline.call(&site, &nothing);
            let mut job = Job::of(&first);
            let answer = pipeline.repeat(&mut job, &site, &mut BTreeMap::new(), rounds);
            let codes: Vec<_> = answer.found.errors.iter().map(|error| error.code).collect();
            assert_eq!(codes, want, "{why}");
        }
    }
}
