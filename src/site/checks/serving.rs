//! Holds what each behavior forwards against each origin that it can reach, in a failover too.
//!
//! The rest of a site may work, so nearly all of this is a warning. None is given on a guess, and no fix
//! falls back to HTTP. Paths are those of the configuration.

use super::Site;
use super::targets::Targets;
use crate::cloudfront::forwarding::{Forwarding, HOST};
use crate::cloudfront::{Behavior, Origin, OriginKind, OriginProtocolPolicy, Place, Ref, Reference, S3Bucket, Service};
use crate::document::{Code, Diagnostic, Severity, quoted};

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
    let (mut found, mut is_reached) = (Vec::new(), vec![false; origins.len()]);
    for (position, (place, behavior)) in site.config.placed_behaviors().enumerate() {
        let mut behind = targets.origins(position).iter().map(|index| &origins[*index].kind);
        if behavior
            .lambda_function_associations
            .keys()
            .any(|event| event.starts_with("origin-"))
            && behind.any(|kind| matches!(kind, OriginKind::Vpc { .. }))
        {
            let (path, fault) = (
                place.path("lambdaFunctionAssociations"),
                "a VPC origin takes no Lambda@Edge on origin events",
            );
            found.push(Diagnostic::warning(
                Code::CannotServe,
                path,
                fault,
                "use a viewer event",
            ));
        }
        if behavior.can_change_its_origin() {
            continue;
        }
        let forwarding = site.forwarding(behavior);
        for (rank, &index) in targets.origins(position).iter().enumerate() {
            is_reached[index] = true;
            let (origin, service) = (&origins[index], services[index]);
            let route = Route {
                site,
                place,
                behavior,
                forwarding,
                origin,
                service,
                is_failover: rank > 0,
            };
            found.extend(route.rejected_host());
            found.extend(route.uncovered_name());
        }
    }
    for (index, origin) in origins.iter().enumerate().filter(|(index, _)| is_reached[*index]) {
        found.extend(unreachable(site, Place::Origin(index), origin, services[index]));
    }
    found
}

pub fn service(origin: &Origin<Ref>) -> Service {
    if origin.is_bucket() {
        Service::Bucket
    } else {
        Service::at(origin.host())
    }
}

impl Route<'_> {
    fn when(&self) -> &'static str {
        if self.is_failover { " in a failover" } else { "" }
    }

    fn warning(&self, field: &'static str, fault: String, fix: &str) -> Diagnostic {
        Diagnostic::warning(Code::CannotServe, self.place.path(field), fault, fix)
    }

    fn rejected_host(&self) -> Option<Diagnostic> {
        let what = self.service.needing_its_own_host()?;
        if self.forwarding.forwards(HOST) != Some(true) || self.is_named_after_the_site() {
            return None;
        }
        let (field, fix) = if self.behavior.legacy.is_some() {
            ("forwardedValues.headers", "list the headers to forward, without Host")
        } else if self.forwarding.has_in_key(HOST) == Some(true) && self.forwarding.own_policy.is_some() {
            ("cacheKey.headers", "remove Host")
        } else if self.forwarding.has_in_key(HOST) == Some(true) {
            (
                "cachePolicy",
                "this policy has Host in its key; use another, such as CachingOptimized or CachingDisabled",
            )
        } else if self.origin.is_bucket() && !self.is_failover {
            ("originRequestPolicy", "use None, or CORS-S3Origin")
        } else {
            ("originRequestPolicy", self.policy_without_host())
        };
        let fault = format!(
            "forwards Host to {}, and {what} refuses that{}",
            quoted(&self.origin.id),
            self.when()
        );
        Some(self.warning(field, fault, fix))
    }

    fn keeps_answers(&self) -> bool {
        self.forwarding
            .cache_policy()
            .is_some_and(|policy| policy.default_ttl > 0)
    }

    fn policy_without_host(&self) -> &'static str {
        if self.keeps_answers() {
            "use None, which forwards only the cache key"
        } else {
            "use AllViewerExceptHostHeader, which forwards all the rest"
        }
    }

    /// A website endpoint takes the Host header for the name of a bucket.
    fn is_named_after_the_site(&self) -> bool {
        let bucket = S3Bucket::behind_any(self.origin.host()).map(|bucket| bucket.name);
        self.service == Service::WebsiteEndpoint && self.site.served_names().eq(bucket)
    }

    /// CloudFront accepts an origin's certificate for the origin's own name, or for a Host that it forwards.
    fn uncovered_name(&self) -> Option<Diagnostic> {
        let Service::LoadBalancer { is_internal } = self.service else {
            return None;
        };
        if is_internal && matches!(self.origin.kind, OriginKind::Custom { .. }) {
            // `unreachable` has more to say.
            return None;
        }
        let protocol_policy = self.site.protocol_of(self.origin)?;
        let has_a_name = !self.site.config.aliases.is_empty();
        if *protocol_policy == OriginProtocolPolicy::HttpOnly
            || (has_a_name && self.forwarding.forwards(HOST) != Some(false))
        {
            return None;
        }
        let (id, when) = (quoted(&self.origin.id), self.when());
        let fault = format!("{id} answers with 502{when}, since no certificate covers a load balancer's own name");
        let own_name =
            "give the load balancer a DNS name of yours that its certificate covers, and use that as its host";
        let other_way = match (has_a_name, self.behavior.legacy.is_some()) {
            _ if self.is_failover => "",
            (false, _) => "; or set a domain that its certificate covers, and forward Host",
            (true, false) if self.keeps_answers() => {
                "; or forward Host, and else only the cache key, with `originRequestPolicy: HostHeaderOnly`"
            }
            (true, false) => "; or forward Host and all the rest with `originRequestPolicy: AllViewer`",
            (true, true) => "; or add Host to forwardedValues.headers",
        };
        Some(self.warning("targetOriginID", fault, &[own_name, other_way].concat()))
    }
}

fn unreachable(site: &Site, place: Place, origin: &Origin<Ref>, service: Service) -> Option<Diagnostic> {
    let (OriginKind::Custom { .. }, Some(host)) = (&origin.kind, origin.domain_name.known()) else {
        return None;
    };
    let warning = |fault, fix| Diagnostic::warning(Code::CannotServe, place.path("domainName"), fault, fix);
    if service == (Service::LoadBalancer { is_internal: true }) {
        return Some(warning(
            "CloudFront cannot reach an internal load balancer by its name",
            "set vpcOriginID, or the arn of loadBalancer",
        ));
    }
    if !site.config.aliases.contains(host) {
        return None;
    }
    let fault = "is one of the site's own names, so CloudFront asks itself once DNS points to it";
    let found = warning(fault, "give the origin a name of its own, such as origin.example.com");
    // Without a zone, the name may lead to the origin until its owner moves it.
    let is_certain = site.config.enabled && site.management.writes() && site.zones.writing(host).is_some();
    Some(if is_certain {
        found.with_severity(Severity::Refused)
    } else {
        found
    })
}
