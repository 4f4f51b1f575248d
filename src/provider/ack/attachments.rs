//! What ACK has a kind for, and still cannot send.

use crate::document::Code;
use crate::plan::{Attachment, Quirk};

const NO_STORE: Quirk = Quirk {
    code: Code::Unsupported,
    reason: "ACK cannot give a function a key value store",
    fix: "use upjet, or make the function elsewhere and attach it by functionARN",
};

pub fn objection_to(attachment: &Attachment) -> Option<&'static Quirk> {
    match attachment {
        Attachment::Function(function) if !function.store.is_empty() => Some(&NO_STORE),
        Attachment::Access(_)
        | Attachment::Function(_)
        | Attachment::CachePolicy(_)
        | Attachment::HeadersPolicy(_)
        | Attachment::VpcOrigin(_) => None,
    }
}
