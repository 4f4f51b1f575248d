//! Cache behaviors, with the defaults that suit what they serve.

use std::collections::BTreeMap;

use super::bypass::OwnLists;
use super::cache_keys::{self, StatedKey};
use super::edge_choice::Choice;
use super::edge_rules::Routing;
use super::origins::{Origins, Role};
use super::{cors, response_headers, set_of, text_or};
use crate::api::parameters::{self, ForwardedValues, Parameters};
use crate::api::words::{HeaderValue, NONE};
use crate::cloudfront::values::{self, ALL_METHODS, READ_METHODS};
use crate::cloudfront::{
    Behavior, Config, Forwarded, ForwardedCookies, Lambda, LegacyCaching, PathPattern, Place, Ref, Reference, Service,
    Text, ViewerProtocolPolicy, managed_policies,
};
use crate::document::{Code, Diagnostics, quoted};

pub const VIEWER_PROTOCOL: ViewerProtocolPolicy = ViewerProtocolPolicy::RedirectToHttps;
pub const ROOT_OBJECT: &str = "index.html";

/// What later checks need to know of a behavior, beyond the result.
pub struct BehaviorNotes {
    pub place: Place,
    pub role: Role,
    pub cache_key: Option<StatedKey>,
    pub response_headers: BTreeMap<String, HeaderValue>,
    pub cors: Option<parameters::Cors>,
    pub functions: Vec<parameters::FunctionAssociation>,
    pub routing: Option<Text>,
    pub states_routing: bool,
    pub fallback_path: Option<String>,
    pub states_fallback_path: bool,
    pub basic_auth: Option<parameters::BasicAuth>,
    pub states_password: bool,
    pub states_methods: bool,
    pub states_origin_request_policy: bool,
    pub lists: OwnLists,
    /// The name of the Secret that guards it, once `edge_choice` has decided.
    pub password: Option<Text>,
    /// The rules that run on it, likewise.
    pub choice: Option<Choice>,
}

impl BehaviorNotes {
    pub fn routing(&self) -> Option<&Routing> {
        self.choice.as_ref()?.routing.as_ref()
    }

    /// It states `routing: None`.
    pub fn gives_way(&self) -> bool {
        self.routing.as_deref() == Some(NONE)
    }
}

/// Returns one entry for each of `Config::behaviors`.
pub fn resolve(
    stated: &mut Parameters,
    origins: &Origins,
    config: &mut Config<Ref>,
    found: &mut Diagnostics,
) -> Vec<BehaviorNotes> {
    let ordered = stated.cache_behaviors.take().into_iter().flatten().enumerate();
    let ordered = ordered.map(|(index, own)| {
        (
            Place::Behavior(index),
            own.path_pattern.as_deref().unwrap_or_default().into(),
            own.behavior,
        )
    });
    let default = (
        Place::DefaultBehavior,
        PathPattern::default(),
        stated.default_cache_behavior.take().unwrap_or_default(),
    );
    let mut notes = Vec::new();
    for (place, path_pattern, mut own) in ordered.chain([default]) {
        let states_routing = own.routing.is_some() && !own.inherited.routing;
        let (lists, states_methods) = (OwnLists::of(&own), own.allowed_methods.is_some());
        let states_origin_request_policy = own.origin_request_policy.is_some();
        if place == Place::DefaultBehavior && own.target.is_none() {
            own.target = default_target(config).map(String::from);
        }
        let target = own.target.as_deref().unwrap_or_default();
        let (mut role, is_group) = (origins.role(config, target), config.group(target).is_some());
        if role == Role::LoadBalancer && refuses_the_host(config, target, &own) {
            role = Role::Other;
        }
        response_headers::refuse_duplicates(&own, place, found);
        let (cache_key, cors) = (
            cache_keys::take(&mut own, place, found),
            cors::take(&mut own, place, found),
        );
        if cors.is_some() {
            let is_legacy = states_legacy(&own);
            cors::fill_defaults(&mut own, role, is_group, is_legacy);
        }
        notes.push(BehaviorNotes {
            place,
            role,
            cache_key,
            response_headers: own.response_headers.take().unwrap_or_default(),
            cors,
            functions: own.function_associations.take().unwrap_or_default(),
            routing: own.routing.take().map(Text::from),
            states_routing,
            states_fallback_path: own.fallback_path.is_some() && !own.inherited.fallback_path,
            fallback_path: own.fallback_path.take(),
            states_password: own.basic_auth.is_some() && !own.inherited.basic_auth,
            basic_auth: own.basic_auth.take(),
            states_methods,
            states_origin_request_policy,
            lists,
            password: None,
            choice: None,
        });
        let behavior = Behavior {
            path_pattern,
            ..complete(own, role, is_group, place, found)
        };
        match place {
            Place::DefaultBehavior => config.default_cache_behavior = behavior,
            _ => config.cache_behaviors.push(behavior),
        }
    }
    let serves_bucket = origins.role(config, &config.default_cache_behavior.target) == Role::Bucket;
    config.default_root_object = text_or(
        stated.default_root_object.as_deref(),
        if serves_bucket { ROOT_OBJECT } else { "" },
    );
    if !config.default_root_object.is_empty()
        && origins.role(config, &config.root_behavior().target) == Role::LoadBalancer
    {
        let fault = format!(
            "a request for / reaches the load balancer as {}",
            quoted(&format!("/{}", config.default_root_object))
        );
        found.warn(
            Code::Surprising,
            "defaultRootObject",
            fault,
            "remove it, unless the application serves that path",
        );
    }
    notes
}

/// A function URL or the like, given as the load balancer. Lambda@Edge may put its own Host back.
fn refuses_the_host(config: &Config<Ref>, target: &str, stated: &parameters::Behavior) -> bool {
    let mut events = stated
        .lambda_function_associations
        .iter()
        .flatten()
        .filter_map(|one| one.event_type.as_ref());
    let primary = config.origins_behind(target).next();
    primary.is_some_and(|origin| Service::at(origin.host()).needing_its_own_host().is_some())
        && events.all(|event| event.0 != values::ORIGIN_REQUEST)
}

pub fn default_target(config: &Config<impl Reference>) -> Option<Text> {
    let first = &config.origins.first()?.id;
    let group = config
        .origin_groups
        .iter()
        .find(|group| group.members.first() == Some(first));
    Some(group.map_or(first, |group| &group.id).clone())
}

fn states_legacy(stated: &parameters::Behavior) -> bool {
    stated.min_ttl.or(stated.default_ttl).or(stated.max_ttl).is_some()
        || stated.forwarded_values.is_some()
        || stated.cache_policy.as_ref().is_some_and(|policy| policy.0 == NONE)
}

impl Role {
    pub fn is_static(self) -> bool {
        matches!(self, Self::Bucket | Self::WebsiteEndpoint)
    }

    /// The default TTL of a behavior that has no managed policy.
    pub fn usual_ttl(self) -> i64 {
        if self.is_static() { values::DEFAULT_TTL } else { 0 }
    }

    /// The cache policy, and the origin request policy that goes with it. `shared_pages` has that of other cache policies.
    pub fn policies(self) -> (&'static str, &'static str) {
        match self {
            Self::Bucket | Self::WebsiteEndpoint => (managed_policies::CACHING_OPTIMIZED, ""),
            Self::LoadBalancer => (managed_policies::CACHING_DISABLED, managed_policies::ALL_VIEWER),
            Self::Other => (
                managed_policies::CACHING_DISABLED,
                managed_policies::ALL_VIEWER_EXCEPT_HOST,
            ),
        }
    }
}

pub fn complete<R: Reference>(
    stated: parameters::Behavior,
    role: Role,
    is_group: bool,
    place: Place,
    found: &mut Diagnostics,
) -> Behavior<R> {
    let legacy = states_legacy(&stated).then(|| legacy_caching(&stated, role));
    let (cache_policy, origin_request_policy) = if legacy.is_some() { ("", "") } else { role.policies() };
    let policy = |stated: Option<Text>, default| {
        let id = text_or(stated, default);
        if id == NONE { R::default() } else { id.into() }
    };
    let methods =
        |stated: Option<_>, default| stated.map_or_else(|| values::set(default), |stated| set_of(Some(stated)));
    let mut behavior = Behavior {
        path_pattern: PathPattern::default(),
        target: stated.target.unwrap_or_default().into(),
        viewer_protocol_policy: stated
            .viewer_protocol_policy
            .map_or(VIEWER_PROTOCOL, |word| word.0.into()),
        allowed_methods: methods(
            stated.allowed_methods,
            if role.is_static() || is_group {
                READ_METHODS
            } else {
                ALL_METHODS
            },
        ),
        cached_methods: methods(stated.cached_methods, READ_METHODS),
        compress: stated.compress.unwrap_or(true),
        smooth_streaming: stated.smooth_streaming.unwrap_or_default(),
        cache_policy: policy(stated.cache_policy.map(Text::from), cache_policy),
        origin_request_policy: policy(stated.origin_request_policy.map(Text::from), origin_request_policy),
        response_headers_policy: policy(stated.response_headers_policy.map(Text::from), ""),
        legacy,
        function_associations: Default::default(),
        lambda_function_associations: Default::default(),
        trusted_key_groups: set_of(stated.trusted_key_groups).into_iter().map(R::from).collect(),
        trusted_signers: set_of(stated.trusted_signers),
        realtime_log_config: stated.realtime_log_config.unwrap_or_default().into(),
        field_level_encryption: stated.field_level_encryption.unwrap_or_default().into(),
        grpc: stated.grpc.unwrap_or_default(),
    };
    for (index, association) in stated.lambda_function_associations.into_iter().flatten().enumerate() {
        let lambda = Lambda {
            arn: association.arn.unwrap_or_default().into(),
            include_body: association.include_body.unwrap_or_default(),
        };
        let path = || place.path("lambdaFunctionAssociations").index(index).field("eventType");
        let Some(event) = association.event_type else {
            let fix = "give viewer-request, origin-request, origin-response or viewer-response";
            found.error(Code::Missing, path(), "is missing", fix);
            continue;
        };
        if behavior
            .lambda_function_associations
            .insert(event.0.clone(), lambda)
            .is_some()
        {
            let fault = format!(
                "{} has a function already, and CloudFront runs one for each event",
                event.0
            );
            found.error(
                Code::Duplicate,
                path(),
                fault,
                "join the two into one function, or remove one",
            );
        }
    }
    behavior
}

fn legacy_caching(stated: &parameters::Behavior, role: Role) -> LegacyCaching {
    let [min_ttl, default_ttl, max_ttl] =
        values::complete_ttls([stated.min_ttl, stated.default_ttl, stated.max_ttl], role.usual_ttl());
    let forwarded = match (stated.forwarded_values.clone(), role) {
        (Some(stated), _) => forwarded(stated),
        (None, Role::Bucket | Role::WebsiteEndpoint) => Forwarded {
            cookies: ForwardedCookies::None,
            ..Forwarded::default()
        },
        (None, _) => Forwarded {
            query_string: true,
            headers: values::set(if role == Role::LoadBalancer {
                &["Authorization", "Host"]
            } else {
                &["Authorization"]
            }),
            cookies: ForwardedCookies::All,
            ..Forwarded::default()
        },
    };
    LegacyCaching {
        min_ttl,
        default_ttl,
        max_ttl,
        forwarded,
    }
}

fn forwarded(stated: ForwardedValues) -> Forwarded {
    let ForwardedValues {
        query_string,
        query_string_cache_keys,
        headers,
        cookies,
    } = stated;
    let cookies = cookies.unwrap_or_default();
    let cookie_names = set_of(cookies.whitelisted_names);
    Forwarded {
        query_string: query_string.unwrap_or_default(),
        query_string_cache_keys: set_of(query_string_cache_keys),
        headers: set_of(headers),
        cookies: match cookies.forward {
            Some(word) => word.0.into(),
            None if cookie_names.is_empty() => ForwardedCookies::None,
            None => ForwardedCookies::Listed,
        },
        cookie_names,
    }
}
