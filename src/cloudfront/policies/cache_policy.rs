//! What a cache policy holds, and CloudFront's rules for one.

use serde::Serialize;

use super::Set;
use super::headers::{is_listed, is_token};
use super::managed_policies::{CACHE, Names, Policy};
use super::values::{MAX_TTL, set};
use crate::document::{Code, Diagnostic, quoted};

/// Alone in `cookies` or `query`, it stands for all of them.
pub const ALL: &str = "*";
const MAX_NAME_BYTES: usize = 1024;
const NAMES_QUOTA: usize = 10;
const NEVER_IN_A_KEY: &str = "connection content-length cookie expect proxy-* te trailer transfer-encoding upgrade \
    x-edge-* x-real-ip";

/// Resource keys hold a digest of it as it is serialised, so that may not change.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CachePolicy {
    pub min_ttl: i64,
    pub default_ttl: i64,
    pub max_ttl: i64,
    pub headers: Set,
    pub cookies: Set,
    pub query: Set,
    /// Gzip and Brotli are in the key. Without that, CloudFront compresses nothing.
    pub compresses: bool,
}

/// What `managed_policies` does not say of them: the least and most TTL, and compression.
const MANAGED: [(&str, i64, i64, bool); 7] = [
    ("CachingOptimized", 1, MAX_TTL, true),
    ("CachingOptimizedForUncompressedObjects", 1, MAX_TTL, false),
    ("CachingDisabled", 0, 0, false),
    ("Amplify", 2, 600, true),
    ("UseOriginCacheControlHeaders", 0, MAX_TTL, true),
    ("UseOriginCacheControlHeaders-QueryStrings", 0, MAX_TTL, true),
    (GZIP_ONLY, 0, MAX_TTL, true),
];
/// No policy of a site's is the same as this one, which leaves out Brotli.
const GZIP_ONLY: &str = "Elemental-MediaPackage";

impl CachePolicy {
    /// The same for two that differ only in the letter case of their headers.
    pub fn meaning(&self) -> Self {
        Self {
            headers: self.headers.iter().map(|name| name.to_ascii_lowercase()).collect(),
            ..self.clone()
        }
    }

    pub fn has_header(&self, name: &str) -> bool {
        self.headers.iter().any(|own| own.eq_ignore_ascii_case(name))
    }

    /// The content of the managed policy with this id.
    pub fn managed(id: &str) -> Option<Self> {
        let Policy { name, contents, .. } = CACHE.find(id)?;
        let (_, min_ttl, max_ttl, compresses) = MANAGED.into_iter().find(|(known, ..)| known == name)?;
        let Names::Only(headers) = contents.headers else {
            return None;
        };
        let cookies = if contents.has_cookies { set(&[ALL]) } else { Set::new() };
        let (default_ttl, headers, query) = (contents.default_ttl, set(headers), set(contents.query));
        Some(Self {
            min_ttl,
            default_ttl,
            max_ttl,
            headers,
            cookies,
            query,
            compresses,
        })
    }

    /// The id of the managed policy that has the same content.
    pub fn managed_equal(&self) -> Option<&'static str> {
        let meaning = Some(self.meaning());
        let mut ids = CACHE
            .0
            .iter()
            .filter(|policy| policy.name != GZIP_ONLY)
            .map(|policy| policy.id);
        ids.find(|id| Self::managed(id).map(|managed| managed.meaning()) == meaning)
    }

    /// Paths are within a behavior.
    pub fn check(&self) -> Vec<Diagnostic> {
        let mut found = Vec::new();
        let Self {
            min_ttl,
            default_ttl,
            max_ttl,
            ..
        } = self;
        if min_ttl > default_ttl || default_ttl > max_ttl {
            let fault = format!("the TTLs {min_ttl}, {default_ttl} and {max_ttl} are out of order");
            let field = if min_ttl > default_ttl { "minTTL" } else { "maxTTL" };
            found.push(Diagnostic::refusal(
                Code::Conflict,
                field,
                fault,
                "keep minTTL <= defaultTTL <= maxTTL",
            ));
        }
        let lists = [
            ("cacheKey.headers", &self.headers),
            ("cacheKey.cookies", &self.cookies),
            ("cacheKey.query", &self.query),
        ];
        let name_bytes: usize = lists.iter().flat_map(|(_, names)| *names).map(|name| name.len()).sum();
        if name_bytes > MAX_NAME_BYTES {
            let fault = format!("the names together are over the limit of {MAX_NAME_BYTES} characters");
            found.push(Diagnostic::refusal(Code::OverLimit, "cacheKey", fault, "list fewer"));
        }
        if *max_ttl == 0 && name_bytes > 0 {
            let (fault, fix) = (
                "with a maxTTL of 0, CloudFront takes no key",
                "raise maxTTL, or remove cacheKey",
            );
            found.push(Diagnostic::refusal(Code::Conflict, "cacheKey", fault, fix));
        }
        found.extend(lists.into_iter().filter_map(|(field, names)| check_list(field, names)));
        found.extend(self.headers.iter().filter_map(|name| self.check_header(name)));
        found
    }

    fn check_header(&self, name: &str) -> Option<Diagnostic> {
        let (fault, fix) = if name.contains(ALL) {
            (
                "is a wildcard, which CloudFront has not for headers",
                "list them, or use `cachePolicy: CachingDisabled`",
            )
        } else if !is_token(name) {
            ("is not a header's name", "give the name alone")
        } else if is_listed(NEVER_IN_A_KEY, name) {
            (
                "cannot be in a cache key",
                "remove it; cookies go under cacheKey.cookies",
            )
        } else if self.compresses && name.eq_ignore_ascii_case("accept-encoding") {
            ("is in the key already, through compress", "remove it")
        } else {
            return None;
        };
        Some(Diagnostic::refusal(
            Code::NotAllowed,
            "cacheKey.headers",
            format!("{} {fault}", quoted(name)),
            fix,
        ))
    }
}

fn check_list(field: &'static str, names: &Set) -> Option<Diagnostic> {
    let is_name = |name: &str| {
        name.bytes()
            .all(|byte| byte.is_ascii_graphic() && !b"&,;=".contains(&byte))
    };
    if let Some(name) = names.iter().find(|name| !is_name(name)) {
        let fault = format!("{} is not a name", quoted(name));
        Some(Diagnostic::refusal(
            Code::Malformed,
            field,
            fault,
            "give one name to an entry, with no value",
        ))
    } else if names.contains(ALL) && names.len() > 1 {
        Some(Diagnostic::refusal(
            Code::Conflict,
            field,
            "\"*\" means all, and more are listed",
            "keep it or them",
        ))
    } else if names.len() > NAMES_QUOTA {
        let fault = format!("{} entries are over the default quota of {NAMES_QUOTA}", names.len());
        Some(Diagnostic::warning(
            Code::OverQuota,
            field,
            fault,
            "use fewer, unless AWS has raised it for the account",
        ))
    } else {
        None
    }
}
