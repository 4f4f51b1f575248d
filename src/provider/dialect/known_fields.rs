//! Which fields `Dialect::write` knows, and so which settings a `Config` cannot express.
//!
//! The fields are taken from what `write` gives for a specimen, a `Config` with every field set, so that there is no
//! second list to keep up to date. The result is a tree of sample values, in which each list has a single entry with
//! all the fields that an entry can have.

use serde_json::Value;

use super::shapes::{block, entries, find_field, is_blank};
use super::vocabulary::Dialect;
use crate::cloudfront::{Config, specimen};
use crate::document::Node;

/// The fields of an API response or of a status that are not settings.
const NOT_SETTINGS: &[&str] = &[
    "arn",
    "callerReference",
    "domainName",
    "etag",
    "hostedZoneId",
    "id",
    "inProgressValidationBatches",
    "lastModifiedTime",
    "loggingV1Enabled",
    "quantity",
    "region",
    "retainOnDelete",
    "status",
    "tagsAll",
    "trustedKeyGroups",
    "trustedSigners",
    "waitForDeployment",
];
/// Fields that CloudFront added lately, each with the JSON value that means the same as leaving the field out.
const NEUTRAL: [(&str, &str); 3] = [
    ("connectionMode", "\"direct\""),
    ("selectionCriteria", "\"default\""),
    ("originReadTimeout", "30"),
];

/// The path of a setting, and its value.
type Setting = (String, Value);

impl Dialect {
    /// Samples of the fields that Stabilize and `check` write anew. The newer settings, such as viewer mTLS, are not
    /// among them, and stay as their author has them.
    pub fn modelled(&self) -> &Value {
        self.modelled
            .get_or_init(|| self.fields_written_for(specimen(0).without_newer_settings()))
    }

    /// Samples of the fields that a Website can state, the newer settings included.
    pub fn readable(&self) -> &Value {
        self.readable.get_or_init(|| self.fields_written_for(specimen(0)))
    }

    fn fields_written_for(&self, config: Config) -> Value {
        let with_default_certificate = Config {
            certificate: None,
            ..config.clone()
        };
        let mut known = Value::Null;
        add_fields(&mut known, &(self.write)(&with_default_certificate));
        add_fields(&mut known, &(self.write)(&config));
        known
    }

    /// The settings in `config` that `write` does not know.
    pub fn unmodelled(&self, config: Node) -> Vec<Setting> {
        let mut settings = Vec::new();
        collect_unmodelled(config, self.readable(), "", &mut settings);
        settings
    }

    /// The paths of the settings in `config` that reading it would lose.
    pub fn inexpressible(&self, config: Node) -> Vec<String> {
        let mut settings = self.unmodelled(config);
        if block(config.field("viewerCertificate"))
            .field("acmCertificateARN")
            .filled()
            .is_some()
        {
            settings.extend(unusual_certificate(config));
        }
        let mut paths: Vec<_> = settings.into_iter().map(|(path, _)| path).collect();
        for origin in entries(config.field(self.origins)) {
            if has_no_type(origin) {
                paths.push(format!("the type of the origin {}", origin.field(self.id).text()));
            }
        }
        paths.sort();
        paths
    }
}

/// Whether a non-S3 origin has no block for its type, which is how provider-aws shows a VPC origin.
fn has_no_type(origin: Node) -> bool {
    let types = ["customOriginConfig", "vpcOriginConfig", "s3OriginConfig"];
    !origin.field("domainName").text().contains(".s3") && !types.iter().any(|name| origin.field(name).exists())
}

/// Whether a value changes what the distribution does: `known` has a field at `path`, and the value is not blank.
pub fn has_meaning(known: &Value, path: &[&str], value: Node) -> bool {
    let is_known = path
        .iter()
        .try_fold(known, |outer, name| find_field(outer, name))
        .is_some();
    is_known && !is_blank(&value.to_json())
}

/// The certificate's settings that a `Config` cannot express: a dedicated IP address, and the security policy of a
/// certificate in IAM.
pub fn unusual_certificate(config: Node) -> Vec<Setting> {
    let certificate = block(config.field("viewerCertificate"));
    let is_in_acm = certificate.field("acmCertificateARN").filled().is_some();
    let is_in_iam = certificate.field("iamCertificateID").filled().is_some();
    let has_address = certificate
        .field("sslSupportMethod")
        .filled()
        .is_some_and(|method| method != "sni-only");
    let setting = |name| (format!("viewerCertificate.{name}"), certificate.field(name).to_json());
    let mut settings = Vec::new();
    if (is_in_acm || is_in_iam) && has_address {
        settings.push(setting("sslSupportMethod"));
    }
    if is_in_iam && !is_in_acm {
        settings.push(setting("minimumProtocolVersion"));
    }
    settings
}

fn collect_unmodelled(node: Node, known: &Value, path: &str, settings: &mut Vec<Setting>) {
    for (index, item) in node.items().enumerate() {
        if item.is_object() {
            collect_unmodelled(item, known, &format!("{path}[{index}]"), settings);
        }
    }
    for (name, child) in node.entries().filter(|(name, _)| *name != "tags") {
        match find_field(known, name) {
            Some(known) if child.is_object() || child.is_list() => {
                collect_unmodelled(child, known, &joined(path, name), settings);
            }
            Some(_) => {}
            None if NOT_SETTINGS.iter().any(|other| other.eq_ignore_ascii_case(name)) => {}
            None => {
                let value = child.to_json();
                if !is_blank(&value) && !is_neutral(name, &value) {
                    settings.push((joined(path, name), value));
                }
            }
        }
    }
}

fn joined(path: &str, name: &str) -> String {
    if path.is_empty() {
        name.to_owned()
    } else {
        format!("{path}.{name}")
    }
}

fn is_neutral(name: &str, value: &Value) -> bool {
    let json = value.to_string();
    NEUTRAL
        .iter()
        .any(|(field, neutral)| field.eq_ignore_ascii_case(name) && json == *neutral)
}

fn add_fields(known: &mut Value, sample: &Value) {
    match sample {
        Value::Object(fields) => {
            for (name, value) in fields {
                add_fields(&mut known[name], value);
            }
        }
        Value::Array(items) => {
            let mut entry = known.get_mut(0).map(Value::take).unwrap_or_default();
            for item in items {
                add_fields(&mut entry, item);
            }
            *known = Value::Array(vec![entry]);
        }
        scalar => *known = scalar.clone(),
    }
}
