//! Turns parameters into a valid Site: every default filled in and every rule checked.
//!
//! Nothing here looks at what is observed. Diagnostics carry paths within the parameters.

mod behaviors;
mod bypass;
mod describe;
mod edge_code;
mod management;
mod origins;
mod precedence;
mod required;
mod scripts;
mod settings;
mod zones;

pub use describe::describe;
pub use required::fill_required;
pub use zones::Zones;

use crate::api::input::Input;
use crate::api::parameters::Parameters;
use crate::cloudfront::{Config, Set, quotas, rules, values};
use crate::document::{Code, Diagnostics, Path, digest};
use crate::plan::{Capabilities, Management, ProviderConfig};

/// The composite resource.
pub struct Owner<'a> {
    pub name: &'a str,
    /// For `{name}` and `{namespace}`: the claim's, where there is one.
    pub known_as: (&'a str, &'a str),
    /// Its uid, else its namespace and name.
    pub seed: String,
}

pub struct Site {
    /// Sorted. What the site composes itself is not in it yet, or stands as a placeholder.
    pub config: Config,
    /// False for an adopted distribution of which nothing but the id is stated.
    pub is_described: bool,
    pub domain: Option<String>,
    pub redirect_from: Set,
    pub requests_certificate: bool,
    pub buckets: Vec<Bucket>,
    pub functions: Vec<EdgeFunction>,
    pub zones: Zones,
    pub keeps_web_acl: bool,
    pub tags: crate::cloudfront::Tags,
    pub distribution_id: Option<String>,
    pub management: Management,
    pub provider_config: Option<ProviderConfig>,
}

pub struct Bucket {
    pub origin_id: String,
    /// Where the parameters state it.
    pub path: Path,
    /// `None` asks for a generated one.
    pub name: Option<String>,
    pub region: String,
    pub create: bool,
    pub orphan: bool,
    /// It is read through the site's own access control or identity.
    pub needs_access: bool,
}

pub struct EdgeFunction {
    pub key: String,
    pub code: String,
    pub runtime: String,
    /// Code that the user wrote may guard access, so nothing that it is attached to is served without it.
    pub is_generated: bool,
}

impl EdgeFunction {
    /// Stands for the function's ARN in a Site's configuration.
    pub fn placeholder(&self) -> String {
        format!("arn:aws:cloudfront::pending:function/{}", self.key)
    }
}

impl Owner<'_> {
    /// A name that is unique to this site and `key`, and fits every kind's rules.
    pub fn generate_name(&self, key: &str) -> String {
        let plain = self
            .name
            .chars()
            .map(|letter| if letter.is_ascii_alphanumeric() { letter.to_ascii_lowercase() } else { '-' });
        let stem: String = plain.take(36).collect();
        let stem = Some(stem.trim_matches('-')).filter(|stem| !stem.is_empty()).unwrap_or("site");
        format!("{stem}-{}", digest(&[&self.seed, key], 12))
    }

    fn expand(&self, text: &str) -> String {
        text.replace("{name}", self.known_as.0).replace("{namespace}", self.known_as.1)
    }
}

/// The Site is only fit for use if `found` has no errors.
pub fn resolve(
    mut parameters: Parameters,
    input: &Input,
    owner: &Owner,
    provider: &Capabilities,
    found: &mut Diagnostics,
) -> Site {
    let mut site = settings::resolve(&mut parameters, input, owner, provider, found);
    management::resolve(&mut parameters, &mut site, provider, found);
    let origins = origins::resolve(&mut parameters, input, &mut site, found);
    site.is_described = !site.config.origins.is_empty() || site.distribution_id.is_none() || site.management.writes();
    if !site.is_described {
        return site;
    }
    let stated = behaviors::resolve(&mut parameters, &origins, &mut site.config, found);
    edge_code::resolve(&mut parameters, &stated, &mut site, provider, found);

    let refused = (provider.objections)(&site.config);
    for diagnostic in rules::check(&site.config).into_iter().chain(refused).chain(quotas::check(&site.config)) {
        // Names that the site supplies itself are not the user's to mend.
        let is_placeholder = diagnostic.path == "certificateARN".into() && site.requests_certificate;
        if !is_placeholder {
            found.add(diagnostic.moved(|path| origins.as_stated(path)));
        }
    }
    for bucket in
        site.buckets.iter().filter(|bucket| values::REGIONS_WITHOUT_IDENTITIES.contains(&bucket.region.as_str()))
    {
        let has_identity = site.config.origin(&bucket.origin_id).is_some_and(|origin| !origin.identity().is_empty());
        if has_identity || (bucket.needs_access && provider.needs_identity) {
            found.warn(
                Code::Unsupported,
                bucket.path.join("region"),
                "an origin access identity cannot read buckets there",
                "use an older region, or an access control",
            );
        }
    }
    precedence::check(&site.config, &stated, found);
    site.config.sort();
    site
}

fn text_or(word: Option<impl Into<String>>, default: &str) -> String {
    word.map_or_else(|| default.to_owned(), Into::into)
}

fn set_of(words: Option<impl IntoIterator<Item = impl Into<String>>>) -> Set {
    words.into_iter().flatten().map(Into::into).collect()
}

/// Empty text in a parameter means "none", which lets a site undo a platform's default.
fn filled(text: Option<impl Into<String>>) -> Option<String> {
    text.map(Into::into).filter(|text| !text.is_empty())
}
