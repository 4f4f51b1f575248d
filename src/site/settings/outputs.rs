//! The name of the ConfigMap to which a site writes its outputs.

use crate::api::is_object_name;
use crate::api::parameters::Parameters;
use crate::document::{Code, Diagnostics, quoted};
use crate::site::optional::non_empty;
use crate::site::owner::Owner;

const MAX_OBJECT_NAME: usize = 253;

pub fn config_map_name(stated: &Parameters, owner: &Owner, diagnostics: &mut Diagnostics) -> Option<String> {
    let template = non_empty(stated.outputs.as_ref()?.config_map_name.as_deref())?;
    let name = owner.expand(&template);
    if !is_object_name(&name) || name.len() > MAX_OBJECT_NAME {
        let fault = format!("{} is not a ConfigMap's name", quoted(&name));
        let fix = "use lower-case letters, digits and dashes";
        diagnostics.error(Code::Malformed, "outputs.configMapName", fault, fix);
        return None;
    }
    Some(name)
}
