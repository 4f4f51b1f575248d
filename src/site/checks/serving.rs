//! Checks what each behavior forwards against each origin that it can reach, in a failover too.
//!
//! The rest of a site may work, so nearly all of this is a warning. No warning is given on a guess, and no fix falls
//! back to HTTP. Paths are those of the configuration.

use super::targets::Targets;
use crate::cloudfront::forwarding::{Forwarding, HOST};
use crate::cloudfront::{Behavior, Origin, OriginKind, OriginProtocolPolicy, Place, Ref, Reference, S3Bucket, Service};
use crate::document::{Code, Diagnostic, quoted};
use crate::plan::kinds::vpc_origin::VpcOrigin;
use crate::site::behaviors::forwarding;
use crate::site::own_resource::content_of;
use crate::site::resolved::Site;
use crate::site::settings::names;

/// One behavior on its way to one origin.
struct Route<'a> {
    site: &'a Site,
    place: Place,
    behavior: &'a Behavior<Ref>,
    forwarding: Forwarding<'a>,
    origin: &'a Origin<Ref>,
    service: Service,
    is_failover: bool,
}

pub fn check(site: &Site, targets: &Targets) -> Vec<Diagnostic> {
    let origins = &site.config.origins;
    let services: Vec<_> = origins.iter().map(service).collect();
    let mut diagnostics = Vec::new();
    let mut is_reached = vec![false; origins.len()];
    for (position, (place, behavior)) in site.config.behaviors_with_places().enumerate() {
        let origin_positions = targets.origins(position);
        let is_in_a_vpc = |index: &usize| matches!(origins[*index].kind, OriginKind::Vpc { .. });
        if has_lambda_on_an_origin_event(behavior) && origin_positions.iter().any(is_in_a_vpc) {
            let path = place.path("lambdaFunctionAssociations");
            let fault = "a VPC origin takes no Lambda@Edge on origin events";
            let fix = "use a viewer event";
            diagnostics.push(Diagnostic::warning(Code::CannotServe, path, fault, fix));
        }
        if behavior.can_change_its_origin() {
            continue;
        }
        let forwarding = forwarding::of(behavior, &site.resources);
        for (rank, &index) in origin_positions.iter().enumerate() {
            is_reached[index] = true;
            let route = Route {
                site,
                place,
                behavior,
                forwarding,
                origin: &origins[index],
                service: services[index],
                is_failover: rank > 0,
            };
            diagnostics.extend(route.rejected_host());
            diagnostics.extend(route.uncovered_name());
        }
    }
    for (index, origin) in origins.iter().enumerate() {
        if is_reached[index] {
            diagnostics.extend(unreachable(site, Place::Origin(index), origin, services[index]));
        }
    }
    diagnostics
}

fn has_lambda_on_an_origin_event(behavior: &Behavior<Ref>) -> bool {
    let mut events = behavior.lambda_function_associations.keys();
    events.any(|event| event.starts_with("origin-"))
}

pub fn service(origin: &Origin<Ref>) -> Service {
    if origin.is_bucket() {
        Service::Bucket
    } else {
        Service::at(origin.host())
    }
}

impl Route<'_> {
    /// Words for a message about the second origin of a group.
    fn failover_suffix(&self) -> &'static str {
        if self.is_failover { " in a failover" } else { "" }
    }

    fn warning(&self, field: &'static str, fault: String, fix: &str) -> Diagnostic {
        Diagnostic::warning(Code::CannotServe, self.place.path(field), fault, fix)
    }

    /// Warns if the behavior forwards Host to an origin that refuses it. Most of AWS's services refuse a request whose
    /// Host is not their own.
    fn rejected_host(&self) -> Option<Diagnostic> {
        let what = self.service.name_if_it_routes_by_host()?;
        if self.forwarding.forwards(HOST) != Some(true) || self.is_bucket_named_after_the_site() {
            return None;
        }
        let is_in_key = self.forwarding.has_in_key(HOST) == Some(true);
        let (field, fix) = if self.behavior.legacy.is_some() {
            ("forwardedValues.headers", "list the headers to forward, without Host")
        } else if is_in_key && self.forwarding.own_policy.is_some() {
            ("cacheKey.headers", "remove Host")
        } else if is_in_key {
            let fix = "this policy has Host in its key; use another, such as CachingOptimized or CachingDisabled";
            ("cachePolicy", fix)
        } else {
            ("originRequestPolicy", self.fix_without_host())
        };
        let id = quoted(&self.origin.id);
        let when = self.failover_suffix();
        let fault = format!("forwards Host to {id}, and {what} refuses that{when}");
        Some(self.warning(field, fault, fix))
    }

    fn caches_by_default(&self) -> bool {
        let policy = self.forwarding.cache_policy();
        policy.is_some_and(|policy| policy.default_ttl > 0)
    }

    fn fix_without_host(&self) -> &'static str {
        if self.origin.is_bucket() && !self.is_failover {
            "use None, or CORS-S3Origin"
        } else if self.caches_by_default() {
            "use None, which forwards only the cache key"
        } else {
            "use AllViewerExceptHostHeader, which forwards all the rest"
        }
    }

    /// Whether the origin is the website endpoint of a bucket that has the site's only host name. A website endpoint
    /// takes the Host header for the name of a bucket.
    fn is_bucket_named_after_the_site(&self) -> bool {
        let bucket = S3Bucket::from_any_host(self.origin.host()).map(|bucket| bucket.name);
        let served_names = names::served(&self.site.config.aliases, &self.site.redirect_from);
        self.service == Service::WebsiteEndpoint && served_names.eq(bucket)
    }

    /// Warns if a load balancer's certificate cannot match. CloudFront accepts an origin's certificate for the origin's
    /// own name, or for a Host that it forwards.
    fn uncovered_name(&self) -> Option<Diagnostic> {
        let Service::LoadBalancer { is_internal } = self.service else {
            return None;
        };
        if is_internal && matches!(self.origin.kind, OriginKind::Custom { .. }) {
            // CloudFront cannot reach this origin at all, which `unreachable` reports.
            return None;
        }
        if *self.protocol_policy()? == OriginProtocolPolicy::HttpOnly {
            return None;
        }
        let has_a_name = !self.site.config.aliases.is_empty();
        if has_a_name && self.forwarding.forwards(HOST) != Some(false) {
            return None;
        }
        let id = quoted(&self.origin.id);
        let when = self.failover_suffix();
        let fault = format!("{id} answers with 502{when}, since no certificate covers a load balancer's own name");
        let custom_name =
            "give the load balancer a DNS name of yours that its certificate covers, and use that as its host";
        let other_way = if self.is_failover {
            ""
        } else if !has_a_name {
            "; or set a domain that its certificate covers, and forward Host"
        } else if self.behavior.legacy.is_some() {
            "; or add Host to forwardedValues.headers"
        } else if self.caches_by_default() {
            "; or forward Host, and else only the cache key, with `originRequestPolicy: HostHeaderOnly`"
        } else {
            "; or forward Host and all the rest with `originRequestPolicy: AllViewer`"
        };
        Some(self.warning("targetOriginID", fault, &[custom_name, other_way].concat()))
    }

    /// `None` for a bucket, and for a VPC origin that was made elsewhere.
    fn protocol_policy(&self) -> Option<&OriginProtocolPolicy> {
        match &self.origin.kind {
            OriginKind::S3 { .. } => None,
            OriginKind::Custom { protocol_policy, .. } => Some(protocol_policy),
            OriginKind::Vpc { id, .. } => {
                let vpc_origin: &VpcOrigin = content_of(&self.site.resources, id)?;
                Some(&vpc_origin.protocol_policy)
            }
        }
    }
}

/// Reports an origin that is an internal load balancer, or is the site itself.
fn unreachable(site: &Site, place: Place, origin: &Origin<Ref>, service: Service) -> Option<Diagnostic> {
    let (OriginKind::Custom { .. }, Some(host)) = (&origin.kind, origin.domain_name.known_id()) else {
        return None;
    };
    let path = || place.path("domainName");
    if matches!(service, Service::LoadBalancer { is_internal: true }) {
        let fault = "CloudFront cannot reach an internal load balancer by its name";
        let fix = "set vpcOriginID, or the arn of loadBalancer";
        return Some(Diagnostic::warning(Code::CannotServe, path(), fault, fix));
    }
    if !site.config.aliases.contains(host) {
        return None;
    }
    let fault = "is one of the site's own names, so CloudFront asks itself once DNS points to it";
    let fix = "give the origin a name of its own, such as origin.example.com";
    // Without a zone, the name may lead to the origin until its owner moves it.
    let is_certain = site.config.enabled && site.management.writes() && site.zones.zone_for_records_of(host).is_some();
    if is_certain {
        Some(Diagnostic::refusal(Code::CannotServe, path(), fault, fix))
    } else {
        Some(Diagnostic::warning(Code::CannotServe, path(), fault, fix))
    }
}
