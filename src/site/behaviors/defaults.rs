//! Fills in what a behavior leaves out, to suit its target.

use std::collections::BTreeMap;

use super::legacy;
use crate::api::parameters::{self, LambdaAssociation};
use crate::api::words::NONE;
use crate::cloudfront::values::{ALL_METHODS, READ_METHODS};
use crate::cloudfront::{Behavior, Config, Lambda, PathPattern, Place, Reference, Text, ViewerProtocolPolicy};
use crate::document::{Code, Diagnostics, Path};
use crate::site::optional::{set_of, set_or, text_or};
use crate::site::origins::Role;

pub const VIEWER_PROTOCOL: ViewerProtocolPolicy = ViewerProtocolPolicy::RedirectToHttps;

/// What a behavior's defaults depend on.
#[derive(Clone, Copy)]
pub struct TargetKind {
    pub role: Role,
    pub is_group: bool,
}

impl TargetKind {
    /// Whether only the methods that read are allowed by default. CloudFront takes no other methods for an origin
    /// group.
    pub fn is_read_only(self) -> bool {
        self.role.is_static() || self.is_group
    }
}

/// The first origin, or the group of which it is the primary.
pub fn default_target(config: &Config<impl Reference>) -> Option<Text> {
    let first = &config.origins.first()?.id;
    let group = config
        .origin_groups
        .iter()
        .find(|group| group.members.first() == Some(first));
    Some(group.map_or(first, |group| &group.id).clone())
}

/// Fills in the behavior's defaults. The result has no path pattern and no CloudFront Functions.
pub fn complete<R: Reference>(
    stated: parameters::Behavior,
    target: TargetKind,
    place: Place,
    diagnostics: &mut Diagnostics,
) -> Behavior<R> {
    let legacy = legacy::resolve(&stated, target.role);
    let (usual_cache_policy, usual_origin_request_policy) = match legacy {
        Some(_) => ("", ""),
        None => (
            target.role.usual_cache_policy(),
            target.role.usual_origin_request_policy(),
        ),
    };
    let usual_methods = if target.is_read_only() {
        READ_METHODS
    } else {
        ALL_METHODS
    };
    let lambdas = stated.lambda_function_associations.unwrap_or_default();
    Behavior {
        path_pattern: PathPattern::default(),
        target: text_or(stated.target, ""),
        viewer_protocol_policy: stated
            .viewer_protocol_policy
            .map_or(VIEWER_PROTOCOL, |word| word.0.into()),
        allowed_methods: set_or(stated.allowed_methods, usual_methods),
        cached_methods: set_or(stated.cached_methods, READ_METHODS),
        compress: stated.compress.unwrap_or(true),
        smooth_streaming: stated.smooth_streaming.unwrap_or_default(),
        cache_policy: policy_or(stated.cache_policy, usual_cache_policy),
        origin_request_policy: policy_or(stated.origin_request_policy, usual_origin_request_policy),
        response_headers_policy: policy_or(stated.response_headers_policy, ""),
        legacy,
        function_associations: BTreeMap::new(),
        lambda_function_associations: lambdas_by_event(lambdas, place, diagnostics),
        trusted_key_groups: set_of(stated.trusted_key_groups).into_iter().map(R::from).collect(),
        trusted_signers: set_of(stated.trusted_signers),
        realtime_log_config: text_or(stated.realtime_log_config, ""),
        field_level_encryption: text_or(stated.field_level_encryption, ""),
        grpc: stated.grpc.unwrap_or_default(),
    }
}

fn policy_or<R: Reference>(stated: Option<impl Into<Text>>, default: &str) -> R {
    let id = text_or(stated, default);
    if id == NONE { R::default() } else { id.into() }
}

fn lambdas_by_event(
    stated: Vec<LambdaAssociation>,
    place: Place,
    diagnostics: &mut Diagnostics,
) -> BTreeMap<Text, Lambda> {
    let mut lambdas = BTreeMap::new();
    for (index, association) in stated.into_iter().enumerate() {
        let path = || place.path("lambdaFunctionAssociations").index(index).field("eventType");
        let Some(event) = association.event_type else {
            let fix = "give viewer-request, origin-request, origin-response or viewer-response";
            diagnostics.error(Code::Missing, path(), "is missing", fix);
            continue;
        };
        if lambdas.contains_key(&event.0) {
            report_duplicate_event(&event.0, path(), diagnostics);
        }
        let lambda = Lambda {
            arn: text_or(association.arn, ""),
            include_body: association.include_body.unwrap_or_default(),
        };
        lambdas.insert(event.0, lambda);
    }
    lambdas
}

pub fn report_duplicate_event(event: &str, path: Path, diagnostics: &mut Diagnostics) {
    let fault = format!("{event} has a function already, and CloudFront runs one for each event");
    let fix = "join the two into one function, or remove one";
    diagnostics.error(Code::Duplicate, path, fault, fix);
}
