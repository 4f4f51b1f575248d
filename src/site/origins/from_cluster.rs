//! Fills in what origins take from the cluster: a load balancer's host, and secret headers.
//!
//! What is missing is noted in `Site::awaited`, and becomes a `Ref::Awaited`, which cannot be sent.

use std::collections::BTreeMap;

use super::cluster::{Cluster, Source, SourceKind, secret_value};
use super::{Owner, Site, filled};
use crate::api::parameters::{Common, LoadBalancer, Parameters, SecretKey};
use crate::api::words::Host;
use crate::cloudfront::host::is_host;
use crate::cloudfront::names::made_of;
use crate::cloudfront::values::MAX_HEADER_VALUE;
use crate::cloudfront::{Config, Ref, Set};
use crate::document::{Code, Diagnostics, Node, Path, digest, quoted};

/// Crossplane fetches each of them for every call.
const MAX_SOURCES: usize = 30;

pub struct Reader<'a> {
    pub owner: &'a Owner,
    pub cluster: &'a dyn Cluster,
    pub site: &'a mut Site,
    pub found: &'a mut Diagnostics,
    pub stand_ins: Set,
}

pub fn mark_as_awaited(config: &mut Config<Ref>, stand_ins: &Set) {
    if stand_ins.is_empty() {
        return;
    }
    *config = std::mem::take(config).map(|_, reference| match reference {
        Ref::Given(text) if stand_ins.contains(&text) => Some(Ref::Awaited(text)),
        other => Some(other),
    });
}

impl Reader<'_> {
    pub fn fill_in(mut self, stated: &mut Parameters) -> Set {
        if let Some(load_balancer) = &mut stated.load_balancer {
            self.endpoint(load_balancer);
            self.headers(&mut load_balancer.common, || "loadBalancer".into());
        }
        if let Some(bucket) = &mut stated.bucket {
            self.headers(&mut bucket.common, || "bucket".into());
        }
        for (index, origin) in stated.origins.iter_mut().flatten().enumerate() {
            self.headers(&mut origin.common, || Path::from("origins").index(index));
        }
        if self.site.sources.len() > MAX_SOURCES {
            let fault = format!("the origins are over the limit of {MAX_SOURCES} objects to read from the cluster");
            self.found
                .error(Code::OverLimit, "origins", fault, "put several keys into one Secret");
            self.site.sources.clear();
        }
        self.stand_ins
    }

    fn read(
        &mut self,
        source: &Source,
        stand_in: &str,
        take: impl FnOnce(Node) -> Result<String, String>,
    ) -> Option<String> {
        self.site.sources.insert(source.clone());
        source.read(self.owner, self.cluster, take).unwrap_or_else(|awaited| {
            self.site.awaited.insert(awaited);
            self.stand_ins.insert(stand_in.into());
            None
        })
    }

    fn endpoint(&mut self, stated: &mut LoadBalancer) {
        let ingress = filled(stated.ingress_name.as_deref()).map(|name| (SourceKind::Ingress, "ingressName", name));
        let service = filled(stated.service_name.as_deref()).map(|name| (SourceKind::Service, "serviceName", name));
        let has_both = ingress.is_some() && service.is_some();
        let Some((kind, field, name)) = service.or(ingress) else {
            return;
        };
        let path = || Path::from("loadBalancer").field(field);
        if has_both || stated.endpoint.as_ref().is_some_and(|endpoint| !endpoint.0.is_empty()) {
            let fix = "keep one of endpoint, ingressName and serviceName";
            self.found
                .error(Code::Conflict, path(), "the load balancer is named twice", fix);
        }
        let placeholder = format!("placeholder-{}.invalid", digest(&[field, &name], 8));
        let host =
            Source::named(kind, &name, path, self.found).and_then(|source| self.read(&source, &placeholder, host_in));
        stated.endpoint = Some(Host(host.unwrap_or(placeholder).into()));
    }

    fn headers(&mut self, stated: &mut Common, origin: impl Fn() -> Path) {
        for (header, SecretKey { secret_name, key }) in stated.secret_headers.iter().flatten() {
            let path = || origin().field("secretHeaders").field(header).fit_to_print();
            let (name, key) = (
                secret_name.as_deref().unwrap_or_default(),
                key.as_deref().unwrap_or_default(),
            );
            let headers = stated.headers.get_or_insert_with(BTreeMap::new);
            if headers.keys().any(|other| other.eq_ignore_ascii_case(header)) {
                self.found.error(
                    Code::Duplicate,
                    path(),
                    "is given twice",
                    "keep it in headers or in secretHeaders",
                );
            }
            let placeholder = format!("placeholder-{}", digest(&[name, key], 8));
            let value = if name.is_empty() || key.is_empty() {
                self.found
                    .error(Code::Missing, path(), "lacks secretName or key", "give both");
                None
            } else if !made_of(key, "-_.") {
                self.found.error(
                    Code::Malformed,
                    path().field("key"),
                    "is not a Secret's key",
                    "give the key's name",
                );
                None
            } else {
                let source = Source::named(SourceKind::Secret, name, || path().field("secretName"), self.found);
                source.and_then(|source| self.read(&source, &placeholder, |secret| header_value_in(secret, key)))
            };
            headers.insert(header.clone(), value.unwrap_or(placeholder));
        }
    }
}

/// An Ingress and a Service show their load balancer alike.
fn host_in(object: Node) -> Result<String, String> {
    let addresses = object.at(&["status", "loadBalancer", "ingress"]);
    let hosts = addresses
        .items()
        .map(|address| address.get("hostname").text().to_ascii_lowercase());
    // Their order means nothing, and must not redeploy the site.
    match hosts.filter(|host| is_host(host)).min() {
        Some(host) => Ok(host),
        None if addresses.items().next().is_some() => Err("to get a host name; CloudFront cannot use an IP".to_owned()),
        None => Err("to get a load balancer".to_owned()),
    }
}

fn header_value_in(secret: Node, key: &str) -> Result<String, String> {
    let bytes = secret_value(secret, key).ok_or_else(|| format!("to get the key {}", quoted(key)))?;
    let fits = |text: &String| text.len() <= MAX_HEADER_VALUE && !text.contains(char::is_control);
    let wanted = || {
        format!(
            "to have one line of up to {MAX_HEADER_VALUE} characters under {}",
            quoted(key)
        )
    };
    String::from_utf8(bytes).ok().filter(fits).ok_or_else(wanted)
}
