//! `webACLID`: a web ACL's ARN, or `External` if something else attaches one.

use crate::api::parameters::Parameters;
use crate::api::words::EXTERNAL;
use crate::cloudfront::Ref;
use crate::document::{Code, Diagnostics};
use crate::plan::Capabilities;

pub struct WebAcl {
    /// Empty if the site attaches none.
    pub id: Ref,
    pub is_external: bool,
}

pub fn resolve(stated: &Parameters, provider: &Capabilities, diagnostics: &mut Diagnostics) -> WebAcl {
    let id = stated.web_acl_id.as_deref().unwrap_or_default();
    if !id.eq_ignore_ascii_case(EXTERNAL) {
        return WebAcl {
            id: Ref::Given(id.into()),
            is_external: false,
        };
    }
    if !provider.shows_accepted {
        let fault = format!(
            "{} does not show which web ACL is attached, and would detach it",
            provider.name
        );
        diagnostics.error(Code::Unsupported, "webACLID", fault, "give the ACL's ARN");
    }
    WebAcl {
        id: Ref::default(),
        is_external: true,
    }
}
