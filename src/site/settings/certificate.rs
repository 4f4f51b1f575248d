//! The certificate for a site's names: the one that is given, or one that the site requests from ACM.

use super::distribution::MINIMUM_TLS;
use super::names::HostNames;
use crate::api::parameters::Parameters;
use crate::cloudfront::{Certificate, Ref, Set};
use crate::document::{Code, Diagnostics, quoted};
use crate::plan::Capabilities;
use crate::plan::kinds::certificate::REFERENCE;
use crate::site::optional::{non_empty, text_or};

/// ACM's limit for the first name of a certificate.
const MAX_COMMON_NAME: usize = 64;
/// ACM's default quota for one certificate.
const MAX_NAMES: usize = 10;

/// `None` means that the site uses CloudFront's default certificate.
pub fn resolve(
    stated: &Parameters,
    names: &HostNames,
    provider: &Capabilities,
    diagnostics: &mut Diagnostics,
) -> Option<Certificate<Ref>> {
    let arn = if let Some(given) = non_empty(stated.certificate_arn.as_deref()) {
        Ref::Given(given)
    } else if !names.all.is_empty() {
        check_request(names, provider, diagnostics);
        Ref::Own {
            key: REFERENCE.into(),
            is_required: true,
        }
    } else {
        if stated.minimum_protocol_version.is_some() {
            let fault = "has no effect: the cloudfront.net name always allows TLSv1";
            diagnostics.warn(Code::NoEffect, "minimumProtocolVersion", fault, "add a domain");
        }
        return None;
    };
    let minimum_protocol_version = text_or(stated.minimum_protocol_version.clone(), MINIMUM_TLS);
    Some(Certificate {
        arn,
        minimum_protocol_version,
    })
}

fn check_request(names: &HostNames, provider: &Capabilities, diagnostics: &mut Diagnostics) {
    if provider.shows_one_validation && validation_records(&names.all) > 1 {
        let fault = format!(
            "{} shows only one validation record, so a certificate for several names would never be issued",
            provider.name
        );
        let fix = "give the ARN of a certificate that covers them";
        diagnostics.error(Code::Unsupported, "certificateARN", fault, fix);
    }
    for name in names.all.iter().filter(|name| name.contains('_')) {
        let field = if names.domain.as_ref() == Some(name) {
            "domain"
        } else {
            "aliases"
        };
        let fault = format!(
            "ACM issues no certificate for {}, which has an underscore",
            quoted(name)
        );
        let fix = "use a dash, or give the certificateARN of a wildcard";
        diagnostics.error(Code::Malformed, field, fault, fix);
    }
    if names.all.iter().all(|name| name.len() > MAX_COMMON_NAME) {
        let fault = format!("ACM needs one name of at most {MAX_COMMON_NAME} characters");
        let fix = "add a shorter alias, or give certificateARN";
        diagnostics.error(Code::OverLimit, "domain", fault, fix);
    }
    if names.all.len() > MAX_NAMES {
        let fault = format!("a certificate holds {MAX_NAMES} names under ACM's default quota");
        let fix = "use a wildcard, or give certificateARN";
        diagnostics.warn(Code::OverQuota, "aliases", fault, fix);
    }
}

/// How many validation records the names need. A name and its wildcard share one record.
fn validation_records(names: &Set) -> usize {
    let validated: Set = names.iter().map(|name| name.trim_start_matches("*.").into()).collect();
    validated.len()
}
