//! Writes and observes a Distribution on provider-aws.

use serde_json::{Value, json};

use super::observed::{ACCEPTED_PATH, CONFIG, ObservedConfig};
use super::{blanks, rekey};
use crate::cloudfront::{Config, HOME_REGION};
use crate::document::{Node, each_mut, remove};
use crate::plan::{DistributionFacts, Opened};
use crate::provider::common::managed::{self, for_provider};
use crate::provider::dialect::collections::{self, BEHAVIORS, ORIGINS};
use crate::provider::dialect::items;
use crate::provider::dialect::order::{self, ASSOCIATIONS, Lists};
use crate::provider::interface::{Accepted, DistributionCodec, Encoded, Encoding, Placeholders, Sent};
use crate::provider::json::fields;
use crate::provider::object::ObjectKind;

pub const CODEC: DistributionCodec = DistributionCodec {
    kind: ObjectKind::new("cloudfront", "v1alpha1", "Distribution"),
    dialect: &items::DIALECT,
    config_path: &["spec", "forProvider", CONFIG],
    id_path: &["atProvider", "distribution", "id"],
    accepted: Accepted::InStatus(ACCEPTED_PATH),
    read: |config, _| items::DIALECT.read(config).map(rekey::undo),
    observe,
    encode,
    fake_status,
};

/// The provider compares lists of objects by position, so ours follow the order that its status shows.
const IN_ACCEPTED_ORDER: Lists = Lists {
    top: &[&["originGroups"]],
    in_origin: &[],
    in_group: &[],
    in_behavior: ASSOCIATIONS,
};
/// Origin headers follow the spec instead: the provider writes their order there, and saves no status in that
/// reconcile.
const IN_SENT_ORDER: Lists = Lists {
    in_origin: &[&["customHeaders"]],
    ..IN_ACCEPTED_ORDER
};

/// On an ordered behavior, the provider reads these back as absent while they are empty.
const UNREAD_WHEN_EMPTY: [&str; 3] = ["functionAssociations", "trustedKeyGroups", "trustedSigners"];

fn observe<'a>(object: &'a Opened<'a>) -> DistributionFacts<'a> {
    let accepted_reference = object.status.at(ACCEPTED_PATH).get("callerReference");
    let sent_reference = managed::spec(object).at(&[CONFIG, "callerReference"]);
    DistributionFacts {
        caller_reference: accepted_reference.or(sent_reference).filled(),
        ..managed::distribution_facts(object, managed::status(object).get("distribution"))
    }
}

fn encode(config: &Config, encoding: &Encoding) -> Encoded {
    let mut wanted = fixed_point(config, encoding.caller_reference);
    let mut sent = Sent::FixedPoint;
    if encoding.observed.exists() {
        let observed = ObservedConfig::of(encoding);
        let has_new_keys = rekey::apply(&mut wanted, observed);
        let has_blanks = blanks::apply(&mut wanted, observed);
        if has_new_keys || has_blanks {
            sent = Sent::Workaround;
        }
        arrange(&mut wanted, observed.sent);
        order::follow(&mut wanted, observed.accepted, &IN_ACCEPTED_ORDER);
        collections::keep_default_certificate(&mut wanted, observed.accepted);
    }
    let region = managed::spec(encoding.observed)
        .get("region")
        .filled()
        .unwrap_or(HOME_REGION);
    Encoded {
        spec: for_provider(fields! {CONFIG: wanted, "region": region}),
        sent,
    }
}

pub fn arrange(config: &mut Value, source: Node) {
    order::follow(config, source, &IN_SENT_ORDER);
}

/// The spec that the provider neither rewrites nor finds different: the API's form, less the empty fields that it never
/// reads back. An access control or a function that is in use is never left out.
fn fixed_point(config: &Config, caller_reference: &str) -> Value {
    let mut wanted = items::write(config);
    wanted["callerReference"] = caller_reference.into();
    if let Some(arn) = remove(&mut wanted, &["viewerCertificate", "acmCertificateARN"]) {
        wanted["viewerCertificate"]["aCMCertificateARN"] = arn;
    }
    for origin in each_mut(&mut wanted, ORIGINS) {
        if origin["originAccessControlID"] == "" {
            remove(origin, &["originAccessControlID"]);
        }
    }
    for behavior in each_mut(&mut wanted, BEHAVIORS) {
        for field in UNREAD_WHEN_EMPTY {
            if !collections::has_items(behavior, &[field]) {
                remove(behavior, &[field]);
            }
        }
    }
    wanted
}

fn fake_status(object: &mut Value, ids: &Placeholders) -> Value {
    drop_empty_items(&mut object["spec"]);
    let distribution = json!({
        "arn": ids.distribution_arn(),
        CONFIG: object["spec"]["forProvider"][CONFIG],
        "domainName": ids.host,
        "id": ids.id,
        "status": "Deployed",
    });
    json!({"atProvider": {"distribution": distribution}})
}

/// Drops each `items: []`, as the provider does whenever it writes the spec.
fn drop_empty_items(value: &mut Value) {
    match value {
        Value::Array(entries) => {
            for entry in entries {
                drop_empty_items(entry);
            }
        }
        Value::Object(fields) => {
            fields.retain(|name, inner| name != "items" || inner.get(0).is_some());
            for inner in fields.values_mut() {
                drop_empty_items(inner);
            }
        }
        _ => {}
    }
}
