//! Turns parameters into a valid Site: every default filled in and every rule checked.
//!
//! Nothing here looks at what is observed. Diagnostics carry paths within the parameters.

mod access;
pub mod allowed_names;
mod behaviors;
mod buckets;
mod bypass;
mod cache_keys;
mod cluster;
mod cors;
mod describe;
mod edge_choice;
mod edge_code;
pub mod edge_rules;
mod exposure;
pub mod footprint;
mod logins;
mod management;
mod origin_sources;
mod origins;
mod own_code;
mod own_functions;
mod own_resource;
mod policies;
mod precedence;
mod private_functions;
mod redirect_loops;
mod redirects;
mod required;
mod response_headers;
mod rewrites;
mod serving;
mod settings;
mod shared_pages;
mod targets;
mod url;
mod vpc_origin;
mod zones;

use std::collections::BTreeSet;

pub use buckets::BucketOrigin;
pub use cluster::{Cluster, Fetch, Source};
pub use describe::describe;
pub use edge_code::EdgeRules;
use edge_code::Generator;
pub use edge_rules::password::Admits;
pub use logins::Unread;
pub use management::provider_config;
use own_functions::OwnFunctions;
pub use own_resource::OwnResource;
pub use private_functions::PrivateFunction;
pub use required::fill_required;
use targets::Targets;
pub use zones::Zones;

use crate::api::input::Input;
use crate::api::parameters::Parameters;
use crate::cloudfront::{Config, Ref, Reference, S3Bucket, Set, Text, quotas, rules, unknown_values};
use crate::document::{Diagnostics, Path, digest};
use crate::plan::kinds::{bucket, outputs};
use crate::plan::{Kind, Limits, Management, ProviderConfig};

/// The composite resource.
pub struct Owner {
    pub name: Text,
    /// For `{name}` and `{namespace}`: the claim's, where there is one.
    pub known_as: (Text, Text),
    /// Its uid, else its namespace and name.
    pub seed: String,
    /// What it takes in a request, together with the step's input and context.
    pub bytes: usize,
}

#[derive(PartialEq)]
pub struct Site {
    /// Sorted.
    pub config: Config<Ref>,
    /// False for an adopted distribution of which nothing but the id is stated.
    pub is_described: bool,
    pub domain: Option<Text>,
    pub redirect_from: Set,
    pub buckets: Vec<BucketOrigin>,
    pub resources: Vec<OwnResource>,
    pub edge_rules: EdgeRules,
    pub private_functions: Vec<PrivateFunction>,
    /// What it reads from the cluster.
    pub sources: BTreeSet<Source>,
    /// What its origins need from the cluster and lack. Until then they hold a `Ref::Awaited`.
    pub awaited: BTreeSet<String>,
    /// What its functions hold in place of passwords. No message may repeat one.
    pub login_digests: Set,
    pub zones: Zones,
    /// It may write over an address record that points elsewhere.
    pub replaces_records: bool,
    pub keeps_web_acl: bool,
    pub tags: crate::cloudfront::Tags,
    /// The name of the ConfigMap.
    pub outputs: Option<String>,
    pub distribution_id: Option<String>,
    pub management: Management,
    pub provider_config: Option<ProviderConfig>,
}

impl Owner {
    /// A name that is unique to this site and `key`, and fits every kind's rules.
    pub fn generate_name(&self, key: &str) -> String {
        let plain = self.name.chars().map(|letter| {
            if letter.is_ascii_alphanumeric() {
                letter.to_ascii_lowercase()
            } else {
                '-'
            }
        });
        let stem: String = plain.take(36).collect();
        let stem = Some(stem.trim_matches('-'))
            .filter(|stem| !stem.is_empty())
            .unwrap_or("site");
        format!("{stem}-{}", digest(&[&self.seed, key], 12))
    }

    /// The same for a bucket, which may not start like an international domain name or like S3's own.
    pub fn generate_bucket_name(&self, key: &str) -> String {
        let name = self.generate_name(key);
        if S3Bucket::is_reserved(&name) {
            format!("site-{name}")
        } else {
            name
        }
    }

    fn expand(&self, text: &str) -> String {
        text.replace("{name}", &self.known_as.0)
            .replace("{namespace}", &self.known_as.1)
    }
}

/// The Site is only fit for use if `found` has no errors.
pub fn resolve(
    mut parameters: Parameters,
    input: &Input,
    owner: &Owner,
    provider: &dyn Limits,
    cluster: &dyn Cluster,
    found: &mut Diagnostics,
) -> Site {
    let mut site = settings::resolve(&mut parameters, input, owner, provider.capabilities(), found);
    management::resolve(&mut parameters, &mut site, provider, found);
    let only_redirects = redirects::are_all_there_is(&parameters);
    if only_redirects {
        parameters.origins = Some(vec![origins::nowhere()]);
    }
    let stand_ins = origin_sources::Reader {
        stand_ins: Set::new(),
        owner,
        cluster,
        site: &mut site,
        found,
    }
    .fill_in(&mut parameters);
    let origins = origins::resolve(&mut parameters, input, &mut site, provider.capabilities(), found);
    origin_sources::mark_as_awaited(&mut site.config, &stand_ins);
    site.is_described = !site.config.origins.is_empty() || site.distribution_id.is_none() || site.management.writes();
    if !site.is_described {
        return site;
    }
    access::resolve(&mut site, provider.capabilities());
    let mut notes = behaviors::resolve(&mut parameters, &origins, &mut site.config, found);
    private_functions::warn_of_bodies(&site, &notes, found);
    cache_keys::resolve(&mut notes, &mut site, provider, found);
    shared_pages::narrow_default_forwarding(&notes, &mut site);
    response_headers::resolve(&mut notes, &mut site, provider, found);

    let functions = parameters.functions.take().unwrap_or_default();
    let own_functions = OwnFunctions::resolve(functions, &notes, &mut site.config, provider, found);
    let redirects = redirects::resolve(parameters.redirects.take().unwrap_or_default(), only_redirects, found);
    edge_choice::resolve(
        &mut parameters,
        redirects.as_ref(),
        &mut notes,
        &mut site,
        provider,
        found,
    );
    // Behaviors are compared by the code that they state, before it is chained into generated functions.
    let targets = Targets::of(&site.config);
    precedence::check(&site.config, &notes, &targets, found);
    Generator {
        owner,
        cluster,
        redirects,
        own_functions,
    }
    .generate(&notes, &mut site, found);

    private_functions::add_permissions(&mut site);
    site.require_kinds(provider, found);
    if !footprint::fits(&site, owner, provider.capabilities(), found) {
        return site;
    }
    let config = &site.config;
    let in_config = [
        rules::check(config),
        provider.unsupported_in(config),
        quotas::check(config),
        unknown_values::check(config),
        serving::check(&site, &targets),
        shared_pages::check(&site, &notes, &targets),
    ];
    for diagnostic in in_config.into_iter().flatten() {
        found.add(diagnostic.moved(|path| origins.as_stated(path)));
    }
    buckets::check_agreement(&site.buckets, found);
    buckets::check_settings(&site, provider.capabilities(), found);
    buckets::check_logging(&site, found);
    access::check_regions(&site, found);
    site.config.sort();
    site
}

impl Site {
    /// The parameter that states one of the site's names.
    pub fn field_of_name(&self, name: &str) -> &'static str {
        if self.domain.as_deref() == Some(name) {
            "domain"
        } else if self.redirect_from.contains(name) {
            "redirectFrom"
        } else {
            "aliases"
        }
    }

    /// The names under which requests get past `redirectFrom`.
    fn served_names(&self) -> impl Iterator<Item = &str> {
        self.config
            .aliases
            .iter()
            .filter(|name| !self.redirect_from.contains(name))
            .map(Text::as_str)
    }

    fn serves_several_names(&self) -> bool {
        self.served_names().nth(1).is_some() || self.served_names().any(|name| name.starts_with('*'))
    }

    /// The attachment that a slot of its configuration refers to.
    pub fn own(&self, reference: &Ref) -> Option<&OwnResource> {
        let key = reference.own_key()?;
        self.resources.iter().find(|own| own.key == key)
    }

    pub fn outputs_key(&self) -> Option<String> {
        self.outputs.as_ref().map(|name| outputs::key(name))
    }

    /// Whether an attachment, the outputs or a bucket with a generated name has this key.
    pub fn asks_for(&self, key: &str) -> bool {
        self.resources.iter().any(|own| own.key == key)
            || self
                .buckets
                .iter()
                .any(|bucket| bucket.create && bucket.generated_key() == key)
            || self.outputs_key().is_some_and(|own| own == key)
    }

    /// Refuses each parameter that asks for a kind which the provider does not have.
    fn require_kinds(&self, provider: &dyn Limits, found: &mut Diagnostics) {
        let mut attachments: Vec<_> = self
            .resources
            .iter()
            .filter(|own| own.kind().is_required)
            .map(|own| (own.kind(), &own.path))
            .collect();
        attachments.dedup();
        let buckets = self
            .buckets
            .iter()
            .filter(|bucket| bucket.create)
            .map(|bucket| (&bucket::KIND, &bucket.path));
        for (kind, path) in attachments.into_iter().chain(buckets) {
            require(kind, || path.clone(), provider, found);
        }
        if self
            .config
            .certificate
            .as_ref()
            .is_some_and(|certificate| certificate.arn.known().is_none())
        {
            require(
                &crate::plan::kinds::certificate::KIND,
                || "certificateARN".into(),
                provider,
                found,
            );
        }
        if self
            .config
            .aliases
            .iter()
            .any(|name| self.zones.holding(name).is_some())
        {
            require(&crate::plan::kinds::record::KIND, || "zone".into(), provider, found);
        }
    }
}

fn require(kind: &Kind, path: impl FnOnce() -> Path, provider: &dyn Limits, found: &mut Diagnostics) {
    if let Some(quirk) = provider.refusal(kind) {
        found.add(quirk.at(path()));
    }
}

fn text_or(word: Option<impl Into<Text>>, default: &str) -> Text {
    word.map_or_else(|| default.into(), Into::into)
}

fn set_of(words: Option<impl IntoIterator<Item = impl Into<Text>>>) -> Set {
    words.into_iter().flatten().map(Into::into).collect()
}

/// Empty text in a parameter means "none", which lets a site undo a platform's default.
fn filled(text: Option<impl Into<Text>>) -> Option<Text> {
    text.map(Into::into).filter(|text| !text.is_empty())
}
