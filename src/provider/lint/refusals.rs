//! Why a Distribution's CRD or CloudFront would refuse it, beyond the rules for a `Config`.
//!
//! Reading a Distribution fills its gaps and keeps any text, so these faults show only in what was written.

use serde_json::Value;

use super::Provider;
use super::dialect::{block, entries, has_entries, lookup};
use super::findings::{PRUNED, visit};
use crate::cloudfront::managed_policies::{CACHE, ORIGIN_REQUEST, RESPONSE_HEADERS};
use crate::cloudfront::names::is_uuid;
use crate::cloudfront::values;
use crate::cloudfront::{ForwardedCookies, OriginProtocolPolicy, ViewerProtocolPolicy};
use crate::document::{At, Code, Diagnostic, Node, Path, instead_of_field, one_of, quoted};
use crate::plan::Opened;

/// What a provider's CRD has around the configuration.
pub struct Envelope {
    pub versions: &'static [&'static str],
    pub spec_fields: &'static [&'static str],
    /// Paths within the spec that this very object must have.
    pub required: Vec<&'static str>,
}

const CHOICES: [(&str, &[&str]); 11] = [
    ("deletionPolicy", &["Orphan", "Delete"]),
    (
        "managementPolicies",
        &["*", "Observe", "Create", "Update", "Delete", "LateInitialize"],
    ),
    ("forward", ForwardedCookies::WORDS),
    ("httpVersion", values::HTTP_VERSIONS),
    ("ipAddressType", values::IP_ADDRESS_TYPES),
    ("originProtocolPolicy", OriginProtocolPolicy::WORDS),
    ("originSSLProtocols", values::ORIGIN_TLS),
    ("priceClass", values::PRICE_CLASSES),
    ("restrictionType", &["none", "whitelist", "blacklist"]),
    ("sslSupportMethod", &["sni-only", "vip", "static-ip"]),
    ("viewerProtocolPolicy", ViewerProtocolPolicy::WORDS),
];

pub fn refusals(provider: &Provider, distribution: &Opened) -> Vec<Diagnostic> {
    let (root, config) = (Path::of_fields(provider.config_path()), provider.sent(distribution));
    let mut found = of_the_envelope(provider, distribution);
    let is_multi_tenant = config.field("connectionMode").text() == "tenant-only";
    visit(
        config,
        provider.dialect().modelled(),
        &At::Root(&root),
        &mut |at, name, value, parent| {
            let known = lookup(parent, name).map_or(&Value::Null, |(_, known)| known);
            if let Some(fix) = of_the_type(value, known, provider.wraps_blocks(distribution)) {
                let fault = "has another type than the CRD, so the API server refuses it";
                found.push(Diagnostic::refusal(
                    Code::WrongType,
                    at.to_path(),
                    fault,
                    format!("correct it to {fix}"),
                ));
            }
            if !(is_multi_tenant && name == "priceClass") {
                found.extend(of_a_choice(at, name, value).or_else(|| of_a_policy(at, name, value)));
            }
        },
    );
    let certificate = block(config.field("viewerCertificate"));
    let is_own = ["acmCertificateARN", "iamCertificateID"]
        .iter()
        .any(|name| certificate.field(name).filled().is_some());
    if is_own && certificate.field("sslSupportMethod").filled().is_none() {
        let (path, fault) = (
            root.join("viewerCertificate.sslSupportMethod"),
            "CloudFront requires it beside a certificate",
        );
        found.push(Diagnostic::refusal(Code::Missing, path, fault, "write \"sni-only\""));
    }
    // Terraform's CRDs require these themselves.
    let creates = provider.observe_distribution(distribution).is_controlled && !provider.adopts(distribution);
    if creates && config.exists() && !provider.dialect().is_terraform {
        let parts = [
            ("origins", has_entries(config.get("origins"))),
            ("defaultCacheBehavior", config.get("defaultCacheBehavior").exists()),
        ];
        for (name, _) in parts.into_iter().filter(|(_, exists)| !exists) {
            found.push(Diagnostic::refusal(
                Code::Missing,
                root.join(name),
                "CloudFront requires it",
                "state it",
            ));
        }
    }
    found
}

fn of_the_envelope(provider: &Provider, distribution: &Opened) -> Vec<Diagnostic> {
    let (
        Envelope {
            versions,
            spec_fields,
            required,
        },
        spec,
    ) = (provider.envelope(distribution), Path::from("spec"));
    let mut found = Vec::new();
    let mut find_unknown = |object: Node, parent: Path, known: &[&str]| {
        for (name, _) in object
            .entries()
            .filter(|(name, value)| value.exists() && !known.contains(name) && !name.starts_with("x-"))
        {
            let is_setting = lookup(provider.dialect().modelled(), name).is_some();
            let fix = if is_setting {
                format!("move it into {}", provider.config_path().join("."))
            } else {
                instead_of_field(name, known.iter().copied())
            };
            found.push(Diagnostic::refusal(
                Code::UnknownField,
                parent.clone().field(name).fit_to_print(),
                PRUNED,
                fix,
            ));
        }
    };
    find_unknown(
        distribution.root,
        Path::default(),
        &["apiVersion", "kind", "metadata", "spec", "status"],
    );
    find_unknown(distribution.spec, spec.clone(), spec_fields);
    let is_namespaced = provider.capabilities().is_namespaced;
    let reference = distribution.spec.get("providerConfigRef");
    find_unknown(
        reference,
        spec.join("providerConfigRef"),
        &["name", if is_namespaced { "kind" } else { "policy" }],
    );
    if let [_, outer, inner] = provider.config_path() {
        find_unknown(
            distribution.spec.get(outer),
            spec.clone().field(outer),
            &[inner, "region"],
        );
    }
    let references = ["providerConfigRef.name", "providerConfigRef.kind"];
    let in_reference = references.into_iter().take(if reference.exists() {
        1 + usize::from(is_namespaced)
    } else {
        0
    });
    if !versions
        .iter()
        .any(|version| distribution.api_version.ends_with(&format!("/{version}")))
    {
        let fix = format!("use the version {}", one_of(versions.iter().copied()));
        found.push(Diagnostic::warning(
            Code::Undefined,
            "apiVersion",
            "is not known to be served",
            fix,
        ));
    }
    found.extend(of_a_choice(
        &At::Root(&spec.join("managementPolicies")),
        "managementPolicies",
        distribution.spec.get("managementPolicies"),
    ));
    found.extend(of_a_choice(
        &At::Root(&spec.join("deletionPolicy")),
        "deletionPolicy",
        distribution.spec.get("deletionPolicy"),
    ));
    for path in required
        .into_iter()
        .chain(in_reference)
        .filter(|path| !path.split('.').fold(distribution.spec, Node::get).exists())
    {
        let fault = format!("the CRD requires {}", path.rsplit('.').next().unwrap_or(path));
        found.push(Diagnostic::refusal(Code::Missing, spec.join(path), fault, "state it"));
    }
    found
}

/// What it has to be, where our reader takes more than the CRD does.
fn of_the_type(value: Node, known: &Value, wraps_blocks: bool) -> Option<&'static str> {
    let is_text = |node: Node| node.as_str().is_some();
    let is_number = |node: Node| !is_text(node) && node.as_integer().is_some();
    match known {
        Value::Object(_) if wraps_blocks && value.is_object() => Some("a list of one, as this API version has blocks"),
        Value::Object(fields) if !wraps_blocks && value.is_list() && !fields.contains_key("items") => {
            Some("an object, as this API version has blocks")
        }
        Value::Number(_) if is_text(value) => Some("a number, without quotes"),
        Value::String(_) if is_number(value) => Some("text, in quotes"),
        Value::Array(_) if known[0].is_number() && value.items().any(is_text) => Some("numbers, without quotes"),
        Value::Array(_) if known[0].is_string() && value.items().any(is_number) => Some("text, in quotes"),
        _ => None,
    }
}

fn of_a_choice(at: &At, name: &str, value: Node) -> Option<Diagnostic> {
    let stated = || entries(value).chain([value]).filter_map(Node::filled);
    if name == "minimumProtocolVersion" {
        // AWS adds one every few years.
        let unknown = stated().find(|text| *text != "SSLv3" && !values::VIEWER_TLS.contains(text))?;
        let (fault, choices) = (
            format!("{} is not known as a security policy", quoted(unknown)),
            values::VIEWER_TLS,
        );
        return Some(Diagnostic::warning(
            Code::NotAllowed,
            at.to_path(),
            fault,
            format!("use {}", one_of(choices.iter().copied())),
        ));
    }
    let (_, choices) = CHOICES
        .into_iter()
        .find(|(field, _)| field.eq_ignore_ascii_case(name))?;
    // CloudFront takes an HTTP version in capitals, and stores it without.
    let is_it =
        |choice: &str, text: &str| choice == text || (name == "httpVersion" && choice.eq_ignore_ascii_case(text));
    let unknown = stated().find(|text| !choices.iter().any(|choice| is_it(choice, text)))?;
    let (fault, fix) = (
        format!("{} is not allowed", quoted(unknown)),
        one_of(choices.iter().copied()),
    );
    Some(Diagnostic::refusal(
        Code::NotAllowed,
        at.to_path(),
        fault,
        format!("use {fix}"),
    ))
}

fn of_a_policy(at: &At, name: &str, value: Node) -> Option<Diagnostic> {
    let fields = [
        ("cachePolicyID", CACHE),
        ("originRequestPolicyID", ORIGIN_REQUEST),
        ("responseHeadersPolicyID", RESPONSE_HEADERS),
    ];
    let (_, catalog) = fields.into_iter().find(|(field, _)| field.eq_ignore_ascii_case(name))?;
    let stated = value.filled().filter(|stated| !is_uuid(stated))?;
    let fault = format!("{} is not a policy's id, and CloudFront takes no name", quoted(stated));
    Some(match catalog.id(stated) {
        Some(id) => Diagnostic::refusal(Code::Malformed, at.to_path(), fault, format!("write {id}")),
        None => Diagnostic::warning(Code::Malformed, at.to_path(), fault, "give its id, which is a UUID"),
    })
}
