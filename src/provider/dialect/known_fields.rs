//! Which fields a dialect's writer knows, and so which settings a `Config` cannot hold.
//!
//! They are taken from what it writes for a specimen, so that no second list can fall behind.

use serde_json::Value;

use super::{Dialect, block, entries};
use crate::cloudfront::*;
use crate::document::Node;

/// What a response or a status holds beside the settings.
const NOT_SETTINGS: &str = "quantity callerReference arn id domainName etag hostedZoneId lastModifiedTime status tagsAll \
    trustedKeyGroups trustedSigners inProgressValidationBatches loggingV1Enabled retainOnDelete waitForDeployment region";
/// Values of newer fields that mean the same as leaving them out.
const NEUTRAL: [(&str, &str); 3] = [
    ("connectionMode", "\"direct\""),
    ("selectionCriteria", "\"default\""),
    ("originReadTimeout", "30"),
];

/// False, zero, empty, or made of nothing else.
pub fn is_blank(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().all(is_blank),
        Value::Object(fields) => fields.values().all(is_blank),
        scalar => scalar.is_null() || scalar == false || scalar == "" || scalar == 0,
    }
}

/// The entry of `known` for a field, in any letter case.
pub fn lookup<'a>(known: &'a Value, name: &str) -> Option<(&'a String, &'a Value)> {
    known
        .get(0)
        .unwrap_or(known)
        .as_object()?
        .iter()
        .find(|(field, _)| field.eq_ignore_ascii_case(name))
}

impl Dialect {
    /// The fields that Stabilize and `check` write anew. The newer settings stay as their author has them.
    pub fn modelled(&self) -> &Value {
        self.modelled
            .get_or_init(|| self.fields_of(specimen(0).without_newer_settings()))
    }

    fn readable(&self) -> &Value {
        self.readable.get_or_init(|| self.fields_of(specimen(0)))
    }

    /// A tree in which a list holds one entry with the fields of all.
    fn fields_of(&self, config: Config) -> Value {
        let mut known = Value::Null;
        for config in [
            Config {
                certificate: None,
                ..config.clone()
            },
            config,
        ] {
            unite(&mut known, &(self.write)(&config));
        }
        known
    }

    /// Whether a value at this path changes what the distribution does.
    pub fn has_meaning(&self, path: &[&str], value: Node, with_newer_settings: bool) -> bool {
        let known = if with_newer_settings {
            self.readable()
        } else {
            self.modelled()
        };
        let is_modelled = path
            .iter()
            .try_fold(known, |known, name| Some(lookup(known, name)?.1))
            .is_some();
        is_modelled && !is_blank(&value.to_json())
    }

    /// The settings in `config` that the writer does not know, by path.
    pub fn unmodelled(&self, config: Node) -> Vec<(String, Value)> {
        let mut found = Vec::new();
        unmodelled(config, self.readable(), "", &mut found);
        found
    }

    /// The paths of the settings in `config` that reading it would lose.
    pub fn inexpressible(&self, config: Node) -> Vec<String> {
        let mut found: Vec<_> = self.unmodelled(config).into_iter().map(|(path, _)| path).collect();
        if block(config.field("viewerCertificate"))
            .field("acmCertificateARN")
            .filled()
            .is_some()
        {
            found.extend(unusual_certificate(config).into_iter().map(|(path, _)| path));
        }
        // provider-aws shows a VPC origin with no configuration at all.
        let is_untyped = |origin: &Node| {
            !origin.field("domainName").text().contains(".s3")
                && ["customOriginConfig", "vpcOriginConfig", "s3OriginConfig"]
                    .iter()
                    .all(|kind| !origin.field(kind).exists())
        };
        let untyped = entries(config.field(self.origins)).filter(is_untyped);
        found.extend(untyped.map(|origin| format!("the type of the origin {}", origin.field(self.id).text())));
        found.sort();
        found
    }
}

/// What a `Config` cannot hold of a certificate: a dedicated address, and the security policy of one in IAM.
pub fn unusual_certificate(config: Node) -> Vec<(String, Value)> {
    let certificate = block(config.field("viewerCertificate"));
    let [in_acm, in_iam] =
        ["acmCertificateARN", "iamCertificateID"].map(|name| certificate.field(name).filled().is_some());
    let has_address = certificate
        .field("sslSupportMethod")
        .filled()
        .is_some_and(|method| method != "sni-only");
    let fields = [
        ("sslSupportMethod", (in_acm || in_iam) && has_address),
        ("minimumProtocolVersion", in_iam && !in_acm),
    ];
    let unusual = fields.into_iter().filter(|(_, is_unusual)| *is_unusual);
    unusual
        .map(|(name, _)| (format!("viewerCertificate.{name}"), certificate.field(name).to_json()))
        .collect()
}

fn unmodelled(node: Node, known: &Value, path: &str, found: &mut Vec<(String, Value)>) {
    for (index, item) in node.items().enumerate().filter(|(_, item)| item.is_object()) {
        unmodelled(item, known, &format!("{path}[{index}]"), found);
    }
    for (name, child) in node.entries().filter(|(name, _)| *name != "tags") {
        let path = || {
            if path.is_empty() {
                name.to_owned()
            } else {
                format!("{path}.{name}")
            }
        };
        match lookup(known, name) {
            Some((_, known)) if child.is_object() || child.is_list() => unmodelled(child, known, &path(), found),
            Some(_) => {}
            None if NOT_SETTINGS
                .split_whitespace()
                .any(|other| other.eq_ignore_ascii_case(name)) => {}
            None => {
                let value = child.to_json();
                let text = value.to_string();
                let is_neutral = NEUTRAL
                    .iter()
                    .any(|(field, neutral)| field.eq_ignore_ascii_case(name) && text == *neutral);
                if !is_blank(&value) && !is_neutral {
                    found.push((path(), value));
                }
            }
        }
    }
}

fn unite(known: &mut Value, sample: &Value) {
    match sample {
        Value::Object(fields) => fields.iter().for_each(|(name, value)| unite(&mut known[name], value)),
        Value::Array(items) => {
            let mut entry = known.get_mut(0).map(Value::take).unwrap_or_default();
            items.iter().for_each(|item| unite(&mut entry, item));
            *known = vec![entry].into();
        }
        scalar => *known = scalar.clone(),
    }
}
