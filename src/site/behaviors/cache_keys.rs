//! `cacheKey`, which with a behavior's TTLs becomes a cache policy.

use super::behaviors::BehaviorNotes;
use super::policies::Policies;
use super::{Site, set_of};
use crate::api::parameters::{self, CacheKey};
use crate::cloudfront::forwarding::{Forwarding, HOST};
use crate::cloudfront::values::complete_ttls;
use crate::cloudfront::{Behavior, CachePolicy, Place, Ref};
use crate::document::{Code, Diagnostics};
use crate::plan::Limits;
use crate::plan::kinds::cache_policy;

pub struct StatedKey {
    key: CacheKey,
    ttls: [Option<i64>; 3],
}

/// Takes the key and its TTLs out of a behavior, so that they do not select legacy caching.
pub fn take(stated: &mut parameters::Behavior, place: Place, found: &mut Diagnostics) -> Option<StatedKey> {
    let key = stated.cache_key.take()?;
    let is_undone = key == CacheKey::default() && stated.min_ttl.or(stated.default_ttl).or(stated.max_ttl).is_none();
    if is_undone {
        return None;
    }
    let rivals = [
        ("cachePolicy", stated.cache_policy.take().is_some()),
        ("forwardedValues", stated.forwarded_values.take().is_some()),
    ];
    for (rival, _) in rivals.into_iter().filter(|(_, is_stated)| *is_stated) {
        let fault = format!("cannot be combined with {rival}");
        found.error(Code::Conflict, place.path("cacheKey"), fault, "keep one of the two");
    }
    Some(StatedKey {
        key,
        ttls: [stated.min_ttl.take(), stated.default_ttl.take(), stated.max_ttl.take()],
    })
}

pub fn resolve(notes: &mut [BehaviorNotes], site: &mut Site, provider: &dyn Limits, found: &mut Diagnostics) {
    let mut policies = Policies::new(cache_policy::key, provider);
    let serves_several_names = site.serves_several_names();
    for (behavior, notes) in site.config.behaviors_mut().zip(notes) {
        let Some(StatedKey {
            key: CacheKey {
                headers,
                query,
                cookies,
            },
            ttls,
        }) = notes.cache_key.take()
        else {
            continue;
        };
        let [min_ttl, default_ttl, max_ttl] = complete_ttls(ttls, notes.role.usual_ttl());
        let (headers, cookies, query) = (set_of(headers), set_of(cookies), set_of(query));
        let compresses = behavior.compress && max_ttl > 0;
        let mut policy = CachePolicy {
            min_ttl,
            default_ttl,
            max_ttl,
            headers,
            cookies,
            query,
            compresses,
        };
        let forwards_host = Forwarding {
            behavior,
            own_policy: Some(&policy),
        }
        .forwards(HOST)
            == Some(true);
        if serves_several_names && forwards_host && max_ttl > 0 && !policy.has_header(HOST) {
            keep_names_apart(&mut policy, notes.place, provider, found);
        }
        for diagnostic in policy.check() {
            found.add(diagnostic.moved(|path| notes.place.path(path.clone())));
        }
        if min_ttl > 0 && !notes.role.is_static() {
            let fault = "also caches what the origin marks as private or no-store";
            found.warn(
                Code::SharedPage,
                notes.place.path("minTTL"),
                fault,
                "use defaultTTL instead",
            );
        }
        behavior.cache_policy = match policy.managed_equal() {
            Some(id) => Ref::Given(id.into()),
            None => policies.refer_to(&policy.meaning(), policy, notes.place.path("cacheKey"), found),
        };
    }
    site.resources.extend(policies.composed);
}

/// An origin that is told the name may answer each name differently.
fn keep_names_apart(policy: &mut CachePolicy, place: Place, provider: &dyn Limits, found: &mut Diagnostics) {
    let objection = |content: &CachePolicy| {
        let is_composed = content.managed_equal().is_none();
        provider.unsupported(content).filter(|_| is_composed)
    };
    let mut with_host = policy.clone();
    with_host.headers.insert(HOST.into());
    match objection(&with_host) {
        Some(quirk) if objection(policy).is_none() => {
            let fault = format!(
                "needs Host, since the origin gets it and the site has several names; {}",
                quirk.reason
            );
            found.error(quirk.code, place.path("cacheKey"), fault, quirk.fix);
        }
        _ => *policy = with_host,
    }
}

impl Site {
    pub fn forwarding<'a>(&'a self, behavior: &'a Behavior<Ref>) -> Forwarding<'a> {
        Forwarding {
            behavior,
            own_policy: self.cache_policy(&behavior.cache_policy),
        }
    }

    /// The content of a cache policy that the site composes.
    pub fn cache_policy(&self, reference: &Ref) -> Option<&CachePolicy> {
        self.own(reference)?.content.downcast()
    }
}
