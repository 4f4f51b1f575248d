//! CloudFront signs a request without reading its body, so a private function refuses most requests that have one.

use super::draft::BehaviorDraft;
use crate::document::{Code, Diagnostics, quoted};
use crate::site::origins::PrivateFunction;

/// Warns of each behavior that targets a private function. Stating `allowedMethods` shows that the user knows, and ends
/// the warning.
pub fn warn(drafts: &[BehaviorDraft], private_functions: &[PrivateFunction], diagnostics: &mut Diagnostics) {
    for private in private_functions {
        for draft in drafts {
            if draft.behavior.target == private.origin_id && !draft.notes.has_stated_methods {
                let fault = format!(
                    "{} refuses a POST or PUT unless the client sends the body's SHA-256 in x-amz-content-sha256, \
                    which forms and webhooks do not",
                    quoted(&private.origin_id)
                );
                let fix = "state the methods: GET and HEAD, or all seven if your clients send it";
                diagnostics.warn(Code::CannotServe, draft.notes.place.path("allowedMethods"), fault, fix);
            }
        }
    }
}
