//! What the permissions of private function URLs mean for the rest of a site. `graph` composes them.
//!
//! A permission names the distribution's ARN, so for a new site it comes after the distribution. Otherwise it comes
//! before its origin is sent, and goes after the edge has stopped calling that URL.

use super::progress::Phase;
use super::state::Rollout;
use crate::api::status::LambdaPermission;
use crate::cloudfront::{Config, Origin};
use crate::plan::kinds::permission::{self, LambdaFunction};
use crate::site::PrivateFunction;

/// Each field is true only if it is true of every private function.
pub struct PermissionReadiness {
    /// Sending the wanted origins makes no function refuse what is served now.
    pub can_serve: bool,
    pub are_granted: bool,
}

pub fn readiness(rollout: &Rollout) -> PermissionReadiness {
    let mut readiness = PermissionReadiness {
        can_serve: true,
        are_granted: true,
    };
    // What is left to the user cannot be seen from here, and is taken to be in place.
    if rollout.provider.refusal(&permission::KIND).is_some() {
        return readiness;
    }
    for private in &rollout.site.private_functions {
        if is_granted(rollout, private) {
            continue;
        }
        readiness.are_granted = false;
        if rollout
            .current()
            .is_some_and(|current| !calls(current, &private.url_id))
        {
            readiness.can_serve = false;
        }
    }
    readiness
}

fn is_granted(rollout: &Rollout, private: &PrivateFunction) -> bool {
    let Some(arn) = rollout.distribution().and_then(|distribution| distribution.arn) else {
        return false;
    };
    private
        .permissions()
        .iter()
        .all(|permission| rollout.observed.has(&permission.key(arn), |health| health.exists))
}

/// Where the provider has no such kind, the status lists the permissions for the user to add.
pub fn list_manual_permissions(rollout: &mut Rollout) {
    let site = rollout.site;
    if site.private_functions.is_empty() {
        return;
    }
    let Some(quirk) = rollout.provider.refusal(&permission::KIND) else {
        return;
    };
    let Some(arn) = rollout.distribution().and_then(|distribution| distribution.arn) else {
        return;
    };
    for private in &site.private_functions {
        add_to_list(&mut rollout.plan.status.lambda_permissions, &private.function, arn);
    }
    rollout.note(Phase::Deployed, format!("{}; {}", quirk.reason, quirk.fix));
}

fn add_to_list(listed: &mut Vec<LambdaPermission>, function: &LambdaFunction, distribution_arn: &str) {
    let LambdaFunction { region, name, alias } = function;
    let function_name = if alias.is_empty() {
        name.to_string()
    } else {
        format!("{name}:{alias}")
    };
    if listed
        .iter()
        .any(|other| other.function_name == function_name && other.region == *region)
    {
        return;
    }
    for action in permission::ACTIONS {
        listed.push(LambdaPermission {
            function_name: function_name.clone(),
            region: region.to_string(),
            action: action.to_owned(),
            principal: permission::PRINCIPAL.to_owned(),
            source_arn: distribution_arn.to_owned(),
        });
    }
}

/// Whether the configuration sends signed requests to this function URL.
fn calls(config: &Config, url_id: &str) -> bool {
    let is_the_url = |origin: &&Origin| {
        origin
            .host()
            .strip_prefix(url_id)
            .is_some_and(|rest| rest.starts_with(".lambda-url."))
    };
    config
        .origins
        .iter()
        .filter(is_the_url)
        .any(|origin| !origin.access_control_id.is_empty())
}

/// Whether a permission that the site no longer wants may still be the one that admits `config` to its URL.
pub fn may_be_used(rollout: &Rollout, key: &str, config: &Config) -> bool {
    let url_id = permission::url_id_in_key(key).unwrap_or_default();
    let mut successors = rollout
        .site
        .private_functions
        .iter()
        .filter(|private| private.url_id == url_id);
    calls(config, url_id) && !successors.any(|private| is_granted(rollout, private))
}
