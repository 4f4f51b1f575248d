//! The tags that a site puts on whatever it composes.

use crate::api::parameters::Parameters;
use crate::cloudfront::Tags;
use crate::cloudfront::values::is_system_tag;
use crate::document::{Code, Diagnostics, quoted};
use crate::plan::Capabilities;
use crate::site::owner::Owner;

pub fn resolve(stated: &Parameters, owner: &Owner, provider: &Capabilities, diagnostics: &mut Diagnostics) -> Tags {
    let mut tags = Tags::new();
    for (key, value) in stated.tags.iter().flatten() {
        if is_system_tag(key) {
            let fault = format!("{} belongs to AWS or a controller", quoted(key));
            diagnostics.error(Code::NotAllowed, "tags", fault, "use another key");
        }
        tags.insert(key.into(), owner.expand(value).into());
    }
    if !tags.is_empty() && !provider.tags_distributions {
        let fault = format!(
            "{} cannot tag a Distribution, so only buckets and certificates get them",
            provider.name
        );
        let fix = "use another provider if the distribution needs them";
        diagnostics.warn(Code::Unsupported, "tags", fault, fix);
    }
    tags
}
