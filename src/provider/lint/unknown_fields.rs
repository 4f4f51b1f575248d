//! What will happen to a Distribution as it is written, and where in it.

use serde_json::Value;

use super::Provider;
use super::dialect::{Dialect, lookup};
use crate::cloudfront::Place;
use crate::document::{
    At, Change, Code, Diagnostic, MAX_VALUES, Node, Path, Scalar, Severity, instead_of_field, nearest,
};
use crate::plan::{Opened, Quirk};

/// Pairing the entries of two lists takes time that grows with the square of their length.
const MAX_ENTRIES: usize = 500;
pub const PRUNED: &str = "the API server prunes this unknown field, or refuses the apply";

/// What a difference from the stable form does, if anything.
pub type Verdict = Option<(Severity, &'static Quirk)>;

/// How a provider's CRD differs from the fields that its dialect's writer knows. Names are separated by spaces.
pub struct OwnFields {
    pub more: &'static str,
    pub less: &'static str,
    /// A second block of the spec that has the configuration's fields.
    pub repeated_in: Option<&'static str>,
}

/// The verdict that every provider shares.
pub fn missing_requirement(change: &Change) -> Verdict {
    static REQUIRED: Quirk = Quirk {
        code: Code::Missing,
        reason: "CloudFront requires it",
        fix: "state it",
    };
    let is_required = |field: &str| {
        [
            "viewerProtocolPolicy",
            "cachePolicyID",
            "targetOriginID",
            "originProtocolPolicy",
        ]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(field))
    };
    (change.old.is_none() && change.fields().next_back().is_some_and(is_required))
        .then_some((Severity::Refused, &REQUIRED))
}

/// Where a provider keeps the field that a Website has at `path`.
pub fn field_path(provider: &Provider, path: &Path) -> Path {
    let (dialect, root) = (provider.dialect(), Path::of_fields(provider.config_path()));
    let entry = |list: &'static str, index| {
        let list = root.join(list);
        if dialect.is_terraform {
            list.index(index)
        } else {
            list.field("items").index(index)
        }
    };
    let (place, field) = Place::of(path);
    let parent = match place {
        Place::Top => root.clone(),
        Place::DefaultBehavior => root.join("defaultCacheBehavior"),
        Place::Origin(index) => entry(dialect.origins, index),
        Place::Group(index) => entry(dialect.groups, index),
        Place::Behavior(index) => entry(dialect.behaviors, index),
        Place::ErrorResponse(index) => entry(dialect.error_responses, index),
    };
    let field = field.to_string();
    let field = match field.as_str() {
        "description" => "comment",
        "certificateARN" => "viewerCertificate",
        "geoRestriction" => "restrictions.geoRestriction",
        "logging.prefix" => dialect.logging,
        "origins" => dialect.origins,
        "originGroups" => dialect.groups,
        "id" => dialect.id,
        "path" => "originPath",
        "headers" => dialect.headers[0],
        "shieldRegion" => "originShield",
        "originAccessIdentityID" => "s3OriginConfig",
        "vpcOriginID" | "vpcOriginOwnerID" => "vpcOriginConfig",
        "ipAddressType" => "customOriginConfig.ipAddressType",
        "grpc" => "grpcConfig",
        "viewerMTLS" => "viewerMtlsConfig",
        "protocolPolicy" | "httpPort" | "httpsPort" | "sslProtocols" | "readTimeout" | "keepaliveTimeout" => {
            "customOriginConfig"
        }
        "primary" | "fallback" => dialect.members,
        "statusCodes" => "failoverCriteria",
        "cachePolicy" => "cachePolicyID",
        "originRequestPolicy" => "originRequestPolicyID",
        "functionAssociations" => dialect.functions,
        "lambdaFunctionAssociations" => dialect.lambdas,
        same => same,
    };
    if dialect.is_terraform {
        parent.join(Path::parse(
            &field
                .replace("ACLID", "AclId")
                .replace("ID", "Id")
                .replace("TTL", "Ttl"),
        ))
    } else {
        parent.join(Path::parse(field))
    }
}

/// Visits each field of the configuration, with what the writer knows under that name in any letter case.
pub fn visit(node: Node, known: &Value, at: &At, on_field: &mut impl FnMut(&At, &str, Node, &Value)) {
    // A plain list in place of `{items: […]}` is one mistake, and not one for each field of its entries.
    if node.is_list() && known.get("items").is_some() {
        return;
    }
    for (index, item) in node.items().enumerate().filter(|(_, item)| item.is_object()) {
        visit(item, known.get(0).unwrap_or(known), &At::Index(at, index), on_field);
    }
    for (name, child) in node.entries().filter(|(name, child)| *name != "tags" && child.exists()) {
        let at = At::Field(at, name);
        on_field(&at, name, child, known);
        if let Some((_, inner)) = lookup(known, name).filter(|(_, inner)| inner.is_object() || inner.is_array()) {
            visit(child, inner, &at, on_field);
        }
    }
}

/// Values of the wrong type, which cannot be read without guessing, and lists that are too long.
pub fn mistyped(provider: &Provider, distribution: &Opened) -> Vec<Diagnostic> {
    let root = Path::of_fields(provider.config_path());
    if distribution.root.count_values(MAX_VALUES) > MAX_VALUES {
        let fault = format!("is over the limit of {MAX_VALUES} values");
        return vec![Diagnostic::refusal(Code::OverLimit, root, fault, "split it")];
    }
    mistyped_in(provider.dialect(), provider.sent(distribution), &root)
}

/// The same for a configuration that stands at `root`.
pub fn mistyped_in(dialect: &Dialect, config: Node, root: &Path) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    visit(
        config,
        dialect.modelled(),
        &At::Root(root),
        &mut |at, name, value, known| {
            if value.items().nth(MAX_ENTRIES).is_some() {
                return found.push(Diagnostic::refusal(
                    Code::OverLimit,
                    at.to_path(),
                    format!("is over the limit of {MAX_ENTRIES} entries"),
                    "use fewer",
                ));
            }
            let holds = |is_kind: fn(Node) -> bool| value.is_list() && value.items().all(is_kind);
            let wanted = match (lookup(known, name).map(|(_, known)| known), value.scalar()) {
                (Some(Value::Bool(_)), scalar) if !matches!(scalar, Some(Scalar::Bool(_))) => "true or false",
                (Some(Value::Number(_)), _) if value.as_integer().is_none() => "a whole number",
                (Some(Value::String(_)), _)
                    if value.as_str().is_none() && !(name == "responseCode" && value.as_integer().is_some()) =>
                {
                    "text"
                }
                (Some(Value::Array(entries)), _)
                    if entries.iter().all(Value::is_object) && !holds(|entry| entry.is_object()) =>
                {
                    "a list of objects"
                }
                (Some(Value::Array(entries)), _)
                    if !entries.iter().all(Value::is_object)
                        && !holds(|entry| entry.as_str().is_some() || entry.as_integer().is_some()) =>
                {
                    "a list of text or numbers"
                }
                (Some(Value::Object(fields)), _) if value.is_list() && fields.contains_key("items") => {
                    let (fault, fix) = (
                        "is a plain list",
                        "correct it to {items: […]}, as this provider writes lists",
                    );
                    return found.push(Diagnostic::refusal(Code::WrongType, at.to_path(), fault, fix));
                }
                (Some(Value::Object(_)), _)
                    if !(value.is_object() || dialect.is_terraform && holds(|entry| entry.is_object())) =>
                {
                    "an object"
                }
                _ => return,
            };
            found.push(Diagnostic::refusal(
                Code::WrongType,
                at.to_path(),
                format!("is not {wanted}"),
                "correct it; YAML needs quotes around NO, on and the like",
            ));
        },
    );
    found
}

/// Fields that the provider's CRD does not have.
pub fn misspelt(provider: &Provider, distribution: &Opened) -> Vec<Diagnostic> {
    let mut found = misspelt_in(
        provider,
        provider.sent(distribution),
        &Path::of_fields(provider.config_path()),
    );
    if let Some(block) = provider.own_fields().repeated_in {
        let repeated = misspelt_in(provider, distribution.spec.get(block), &Path::from("spec").join(block));
        // Nothing rewrites this block, so a quantity is no more curable there than any other field.
        found.extend(repeated.into_iter().map(|finding| Diagnostic {
            code: Code::UnknownField,
            ..finding
        }));
    }
    found
}

fn misspelt_in(provider: &Provider, config: Node, root: &Path) -> Vec<Diagnostic> {
    let (mut found, OwnFields { more, less, .. }) = (Vec::new(), provider.own_fields());
    let lists = |names: &str, name: &str| names.split_whitespace().any(|known| known == name);
    let default_behavior = root.join("defaultCacheBehavior");
    visit(
        config,
        provider.dialect().modelled(),
        &At::Root(root),
        &mut |at, name, _, known| {
            let known = known.get(0).unwrap_or(known);
            if known.get(name).is_some() && !lists(less, name) {
                return;
            }
            let path = at.to_path();
            if more.split_whitespace().any(|own| path.ends_with(&own.into())) {
                let target = name.strip_suffix("Ref").or(name.strip_suffix("Selector"));
                if let Some(target) = target.filter(|_| path.is_within(&default_behavior)) {
                    let fix = format!("state {target} itself, since the default behavior takes no references");
                    found.push(Diagnostic::refusal(Code::UnknownField, path, PRUNED, fix));
                }
                return;
            }
            let candidates = known.as_object().into_iter().flatten().map(|(name, _)| name.as_str());
            let candidates: Vec<_> = candidates.filter(|name| !lists(less, name)).collect();
            // Where these belong is not known, so they are only offered for a near miss.
            let near = nearest(name, candidates.iter().copied().chain(more.split_whitespace()));
            let (code, fix) = match near {
                _ if name == "quantity" => (Code::Quantity, "remove it".to_owned()),
                Some(hint) if !lists(less, name) || hint.eq_ignore_ascii_case(name) => {
                    (Code::UnknownField, instead_of_field(name, [hint]))
                }
                _ if lists(less, name) => (
                    Code::UnknownField,
                    "remove it, since this provider does not have it".to_owned(),
                ),
                _ => (Code::UnknownField, instead_of_field(name, candidates)),
            };
            found.push(Diagnostic::refusal(code, path, PRUNED, fix));
        },
    );
    found
}
