//! Writes and observes a Distribution on upjet.

use serde_json::{Value, json};

use super::evidence::WAIT;
use super::{grpc, leftovers, objects, removals, status};
use crate::cloudfront::Config;
use crate::document::set;
use crate::plan::Opened;
use crate::provider::common::managed::{self, for_provider};
use crate::provider::dialect::{block, blocks};
use crate::provider::interface::{Accepted, DistributionCodec, Encoded, Encoding, Placeholders, Sent};
use crate::provider::object::ObjectKind;

pub const CODEC: DistributionCodec = DistributionCodec {
    kind: ObjectKind::new("cloudfront", "v1beta2", "Distribution"),
    dialect: &blocks::DIALECT,
    config_path: &["spec", "forProvider"],
    id_path: &["atProvider", "id"],
    accepted: Accepted::AmongLeftovers {
        path: &["atProvider"],
        fields: leftovers::accepted_fields,
        read: read_accepted,
    },
    read: |config, _| blocks::DIALECT.read(config),
    observe: |object| managed::distribution_facts(object, managed::status(object)),
    encode,
    fake_status,
};

pub fn read_accepted(distribution: &Opened) -> Option<Config> {
    let mut accepted = leftovers::read_accepted(distribution)?;
    grpc::ignore_unless_stated(&mut accepted, distribution);
    Some(accepted)
}

fn encode(config: &Config, encoding: &Encoding) -> Encoded {
    let observed = encoding.observed;
    let mut wanted = blocks::write(config);
    grpc::state_on_every_behavior(&mut wanted, config, observed);
    // While a creation waits for the deployment, the id is only in the provider's memory, and a restart would make a
    // second distribution.
    set(&mut wanted, &[WAIT], false);
    if config.certificate.is_none()
        && let Some(version) = unusual_tls_version(observed)
    {
        set(&mut wanted, &["viewerCertificate", "minimumProtocolVersion"], version);
    }
    if removals::must_wait_for_saved_id(&wanted, observed) {
        return Encoded {
            spec: for_provider(objects::sent_settings(observed)),
            sent: Sent::Observed,
        };
    }
    Encoded {
        spec: for_provider(wanted),
        sent: Sent::FixedPoint,
    }
}

/// The accepted minimum TLS version with CloudFront's default certificate, unless it is the usual TLSv1. A distribution
/// from before 2020 may read back another version.
fn unusual_tls_version<'a>(observed: &Opened<'a>) -> Option<&'a str> {
    let accepted = block(managed::status(observed).get("viewerCertificate"));
    if !accepted.get("cloudfrontDefaultCertificate").is_true() {
        return None;
    }
    accepted
        .get("minimumProtocolVersion")
        .filled()
        .filter(|version| *version != "TLSv1")
}

pub fn left_to_author<'a>(distribution: &Opened<'a>) -> Vec<&'a str> {
    // A default of ours would override what `initProvider` has.
    let mut fields: Vec<_> = distribution
        .spec
        .get("initProvider")
        .entries()
        .map(|(name, _)| name)
        .collect();
    fields.push(WAIT);
    fields
}

fn fake_status(object: &mut Value, ids: &Placeholders) -> Value {
    let outputs = json!({
        "arn": ids.distribution_arn(),
        "domainName": ids.host,
        "id": ids.id,
        "loggingV1Enabled": object["spec"]["forProvider"].get("loggingConfig").is_some(),
        "status": "Deployed",
    });
    status::fake(object, outputs)
}
