//! Lets the distribution call the functions behind its private function URLs.
//!
//! A permission names the distribution, so it can only follow a new one. Otherwise it comes before its origin is
//! sent, and goes after the edge has stopped calling that URL.

use super::{Phase, Rollout};
use crate::api::status::LambdaPermission;
use crate::cloudfront::{Config, Origin};
use crate::plan::{Companion, Facts, Kind, LambdaFunction, Permission};
use crate::site::PrivateFunction;

/// Each holds for every private function.
pub struct Readiness {
    /// Sending the wanted origins makes no function refuse what is served now.
    pub can_serve: bool,
    pub are_granted: bool,
}

pub fn compose(rollout: &mut Rollout) -> Readiness {
    let (site, arn) = (rollout.site, rollout.distribution().and_then(|facts| facts.arn));
    let mut all = Readiness {
        can_serve: true,
        are_granted: true,
    };
    if site.private_functions.is_empty() {
        return all;
    }
    if let Some(quirk) = rollout.provider.refusal(Kind::Permission) {
        if let Some(arn) = arn {
            site.private_functions
                .iter()
                .for_each(|private| leave_to_user(rollout, &private.function, arn));
            rollout
                .plan
                .progress
                .note(Phase::Deployed, format!("{}; {}", quirk.reason, quirk.fix));
        }
        return all;
    }
    for private in &site.private_functions {
        if let Some(arn) = arn {
            Permission::ACTIONS
                .into_iter()
                .for_each(|action| grant(rollout, private, action, arn));
        }
        if !is_granted(rollout, private) {
            all.are_granted = false;
            all.can_serve &= rollout
                .current()
                .is_none_or(|current| current.origins.iter().any(|origin| signs_for(origin, &private.url_id)));
        }
    }
    all
}

fn is_granted(rollout: &Rollout, private: &PrivateFunction) -> bool {
    let Some(arn) = rollout.distribution().and_then(|facts| facts.arn) else {
        return false;
    };
    let exists = |action| {
        rollout.observed.has(
            &Permission::key(&private.url_id, &private.function, action, arn),
            |health| health.exists,
        )
    };
    Permission::ACTIONS.into_iter().all(exists)
}

fn grant(
    rollout: &mut Rollout,
    PrivateFunction { url_id, function, .. }: &PrivateFunction,
    action: &'static str,
    arn: &str,
) {
    let key = Permission::key(url_id, function, action, arn);
    // A restored site has another uid, and so would generate another id.
    let statement_id = match rollout.observed.facts(&key) {
        Some(Facts::Permission { statement_id, .. }) if !statement_id.is_empty() => (*statement_id).to_owned(),
        _ => rollout.owner.generate_name(&key),
    };
    let permission = Permission {
        statement_id,
        function: function.clone(),
        action,
        distribution_arn: arn.to_owned(),
    };
    let awaited = if rollout.observed.has(&key, |health| health.exists) {
        None
    } else {
        Some(Kind::Permission.usable_state())
    };
    rollout.compose(&key, Companion::Permission(permission), false, awaited);
}

fn leave_to_user(rollout: &mut Rollout, LambdaFunction { region, name, alias }: &LambdaFunction, arn: &str) {
    let listed = &mut rollout.plan.status.lambda_permissions;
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
    listed.extend(Permission::ACTIONS.map(|action| LambdaPermission {
        function_name: function_name.clone(),
        region: region.to_string(),
        action: action.to_owned(),
        principal: Permission::PRINCIPAL.to_owned(),
        source_arn: arn.to_owned(),
    }));
}

fn signs_for(origin: &Origin, url_id: &str) -> bool {
    origin
        .host()
        .strip_prefix(url_id)
        .is_some_and(|rest| rest.starts_with(".lambda-url."))
        && !origin.access_control_id.is_empty()
}

/// Whether a permission that the site no longer wants may still be the one that admits `deployed` to this URL.
pub fn may_be_used(rollout: &Rollout, url_id: &str, deployed: &Config) -> bool {
    let mut successors = rollout
        .site
        .private_functions
        .iter()
        .filter(|private| private.url_id == url_id);
    deployed.origins.iter().any(|origin| signs_for(origin, url_id))
        && !successors.any(|private| is_granted(rollout, private))
}
