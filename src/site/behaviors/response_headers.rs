//! `responseHeaders` and `cors`, which together become a response headers policy.

use std::collections::{BTreeMap, BTreeSet};

use super::behaviors::BehaviorNotes;
use super::origins::Role;
use super::policies::Policies;
use super::{Site, cors};
use crate::api::parameters;
use crate::cloudfront::headers::CORS_PREFIX;
use crate::cloudfront::{HeadersPolicy, Place, Ref, Reference, Text};
use crate::document::{Code, Diagnostics};
use crate::plan::Limits;
use crate::plan::kinds::headers_policy;

pub fn resolve(notes: &mut [BehaviorNotes], site: &mut Site, provider: &dyn Limits, found: &mut Diagnostics) {
    let mut policies = Policies::new(headers_policy::key, provider);
    let mut shared = Vec::new();
    let has_wider_bucket_rule = cors::share_a_bucket_with_wider_rules(&site.config, notes);
    for (position, (behavior, notes)) in site.config.behaviors_mut().zip(&mut *notes).enumerate() {
        if notes.response_headers.is_empty() && notes.cors.is_none() {
            continue;
        }
        let path = notes.place.path(if notes.response_headers.is_empty() {
            "cors"
        } else {
            "responseHeaders"
        });
        let beneath = behavior.response_headers_policy.known().unwrap_or_default();
        let Some(mut policy) = HeadersPolicy::managed(beneath).or(beneath.is_empty().then(HeadersPolicy::default))
        else {
            let fault = "cannot be laid over a responseHeadersPolicy of the account's own, whose headers are not known";
            found.error(
                Code::Conflict,
                path,
                fault,
                "list all the headers here, with `responseHeadersPolicy: None`",
            );
            continue;
        };
        lay_over(&mut policy, notes, found);
        if let Some(mut stated) = notes.cors.take() {
            if let Some(managed) = &policy.cors {
                stated
                    .origins
                    .get_or_insert_with(|| managed.origins.iter().map(ToString::to_string).collect());
            }
            let cors = cors::complete(stated, &behavior.allowed_methods, notes.place, found);
            shared.push((position, cors.clone()));
            policy.cors = Some(cors);
        }
        let is_of_cors = |name: &&Text| policy.cors.is_some() && name.to_ascii_lowercase().starts_with(CORS_PREFIX);
        for name in policy.removed.iter().filter(is_of_cors) {
            let path = notes.place.path("responseHeaders").field(name);
            found.error(
                Code::Conflict,
                path,
                "would be added again by the CORS settings",
                "change those instead",
            );
        }
        if policy.cors.is_some() && has_wider_bucket_rule[position] {
            // CloudFront removes the bucket's answer first, and then adds its own for an origin that it allows.
            policy.removed.insert(cors::ALLOW_ORIGIN.into());
        }
        behavior.response_headers_policy = match policy.managed_equal(notes.role != Role::Bucket) {
            Some(id) => Ref::Given(id.into()),
            None => policies.refer_to(&policy.meaning(), policy, path, found),
        };
    }
    site.resources.extend(policies.composed);
    shared
        .iter()
        .for_each(|(position, cors)| cors::let_buckets_answer(site, *position, cors, found));
}

pub fn refuse_duplicates(stated: &parameters::Behavior, place: Place, found: &mut Diagnostics) {
    let mut seen = BTreeSet::new();
    for name in stated.response_headers.iter().flat_map(BTreeMap::keys) {
        if !seen.insert(name.to_ascii_lowercase()) {
            let path = place.path("responseHeaders").field(name).fit_to_print();
            found.error(Code::Duplicate, path, "is given twice", "keep one spelling");
        }
    }
}

fn lay_over(policy: &mut HeadersPolicy, notes: &BehaviorNotes, found: &mut Diagnostics) {
    for (name, value) in &notes.response_headers {
        let path = || notes.place.path("responseHeaders").field(name).fit_to_print();
        // YAML's block styles are the way to write a long policy, and a header has one line.
        let lines: Vec<_> = value.0.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        if let Some(diagnostic) = policy.set(name, &lines.join(" ")) {
            found.add(diagnostic.moved(|_| path()));
        }
    }
}
