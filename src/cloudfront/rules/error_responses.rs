//! CloudFront's rules for custom error responses.

use std::collections::BTreeSet;

use super::reporter::Reporter;
use crate::cloudfront::config::{Config, ErrorResponse, Place, Ref};
use crate::cloudfront::values::ERROR_CODES;
use crate::document::{Code, Diagnostic, quoted};

pub fn check(config: &Config<Ref>, diagnostics: &mut Vec<Diagnostic>) {
    let mut earlier_codes = BTreeSet::new();
    for (index, response) in config.custom_error_responses.iter().enumerate() {
        let report = &mut Reporter::new(Place::ErrorResponse(index), diagnostics);
        let status = response.error_code;
        if !ERROR_CODES.contains(&status) {
            let fault = format!("{status} cannot be customised");
            let fix = format!("use one of {ERROR_CODES:?}");
            report.refuse(Code::NotAllowed, "errorCode", fault, fix);
        } else if !earlier_codes.insert(status) {
            let fault = format!("{status} has a response already");
            report.refuse(Code::Duplicate, "errorCode", fault, "keep one of the two");
        }
        check_page(response, report);
    }
}

fn check_page(response: &ErrorResponse, report: &mut Reporter) {
    let page = &response.response_page_path;
    match response.response_code {
        Some(_) if page.is_empty() => {
            let fix = "a response code needs a page";
            report.refuse(Code::Missing, "responsePagePath", "is missing", fix);
        }
        None if !page.is_empty() => {
            let fix = "a page needs a response code";
            report.refuse(Code::Missing, "responseCode", "is missing", fix);
        }
        Some(status) if status != 200 && !ERROR_CODES.contains(&status) => {
            let fault = format!("{status} cannot be returned");
            let fix = format!("use 200 or one of {ERROR_CODES:?}");
            report.refuse(Code::NotAllowed, "responseCode", fault, fix);
        }
        _ => {}
    }
    if !page.is_empty() && !page.starts_with('/') {
        let fault = format!("{} does not start with a slash", quoted(page));
        report.refuse(Code::Malformed, "responsePagePath", fault, "add one");
    }
}
