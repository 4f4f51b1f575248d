//! external-dns with the policy `sync`, on Route 53.

use serde_json::{Value, json};

use super::aws::{Aws, Thing};
use super::managed::Pass;
use crate::support::text;

/// Where it has written each DNSEndpoint's record. It is part of the status here, and a TXT record in truth.
const OWNED: &str = "owned";

pub fn reconcile(pass: &mut Pass) {
    if pass.aws.faults.external_dns_is_down {
        return;
    }
    let object = pass.object();
    let mut status = json!({"observedGeneration": object["metadata"]["generation"]});
    if let Some(endpoint) = object["spec"]["endpoints"].get(0) {
        let value = text(&endpoint["targets"][0]).to_owned();
        let kind = if value.ends_with(".cloudfront.net") {
            "A"
        } else {
            text(&endpoint["recordType"])
        };
        let name = format!("{kind} {}", text(&endpoint["dnsName"]));
        pass.aws.put(&name, Thing::Record { value });
        status[OWNED] = name.into();
    } else {
        remove(pass.aws, &object);
    }
    pass.cluster.set_status(pass.key, status, false);
}

pub fn remove(aws: &mut Aws, object: &Value) {
    if !aws.faults.external_dns_is_down {
        aws.changes += usize::from(aws.things.remove(text(&object["status"][OWNED])).is_some());
    }
}
