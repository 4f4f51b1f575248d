//! What ACK has a kind for, and still cannot send.

use crate::plan::{Attachment, Quirk};

pub fn objection_to(attachment: &Attachment) -> Option<&'static Quirk> {
    match attachment {
        Attachment::Access(_) | Attachment::Function(_) | Attachment::CachePolicy(_) | Attachment::HeadersPolicy(_) => {
            None
        }
    }
}
