//! Keeps the newer settings, such as viewer mTLS, that another field manager has put into a Distribution's spec.
//!
//! Until a Website could state these settings, patching the Distribution was the only way to have them. Leaving such a
//! setting out does not remove it, so the site has to plan with it.

use crate::cloudfront::{Config, PathPattern};
use crate::document::Diagnostic;
use crate::plan::DistributionFacts;
use crate::provider::annotations::is_ours;
use crate::provider::interface::{ForeignSetting, NewerSetting, Provider};
use crate::provider::object::is_owned_by_other_manager;

/// Puts into `wanted` each such setting that it lacks, and returns a diagnostic for each.
pub fn hold(provider: &Provider, wanted: &mut Config, facts: &DistributionFacts) -> Vec<Diagnostic> {
    let mut held = Vec::new();
    let Some(sent) = &facts.sent else { return held };
    for foreign in provider.limits.foreign_settings {
        let is_dropped = is_set(foreign.setting, sent) && !is_set(foreign.setting, wanted);
        if is_dropped && is_ours(facts.object) && is_owned_by_other_manager(facts.object, foreign.path) {
            held.push(put_back(foreign, wanted, sent));
        }
    }
    held
}

fn is_set(setting: NewerSetting, config: &Config) -> bool {
    match setting {
        NewerSetting::AnycastIpList => !config.anycast_ip_list_id.is_empty(),
        NewerSetting::ViewerMtls => config.viewer_mtls.is_some(),
        NewerSetting::GrpcByDefault => config.default_cache_behavior.grpc,
    }
}

fn put_back(foreign: &ForeignSetting, wanted: &mut Config, sent: &Config) -> Diagnostic {
    match foreign.setting {
        NewerSetting::AnycastIpList => {
            wanted.anycast_ip_list_id.clone_from(&sent.anycast_ip_list_id);
            foreign.quirk.at("anycastIPListID")
        }
        NewerSetting::ViewerMtls => {
            wanted.take_mtls(sent);
            foreign.quirk.at("viewerMTLS")
        }
        NewerSetting::GrpcByDefault => {
            wanted.default_cache_behavior.grpc = true;
            foreign.quirk.in_behavior(&PathPattern::default(), "grpc")
        }
    }
}
