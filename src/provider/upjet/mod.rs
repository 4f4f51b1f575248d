//! provider-upjet-aws 2.x, in its cluster-scoped and its namespaced kinds.
//!
//! upjet plans with Terraform's engine, so a spec causes no updates when its plan is empty. upjet saves a resource's id
//! only through late initialisation, which is therefore on until the id is saved, and then off.

mod distribution;
mod evidence;
mod grpc;
mod holds;
mod kinds;
mod leftovers;
mod lints;
mod objects;
mod removals;
mod status;
mod templates;
mod tracking;
mod undoing;

use super::interface::{Crd, DistributionLimits, Objects, Provider, Stabilizing};
use crate::plan::Capabilities;

const CAPABILITIES: Capabilities = Capabilities {
    name: "aws.m.upbound.io",
    is_namespaced: true,
    needs_identity: false,
    tags_distributions: true,
    shows_one_validation: false,
    refusal_is_final: false,
    shows_accepted: true,
    looks_up_records: true,
    empties_buckets: true,
    bucket_objects: 3,
    tag_copies: 4,
    invisible_settings: &["origin mTLS", "cache tags"],
};

pub static NAMESPACED: Provider = provider(
    &CAPABILITIES,
    Objects {
        version_override: Some("v1beta1"),
        ..objects::OBJECTS
    },
    lints::NAMESPACED_CRD,
);

pub static CLUSTER: Provider = provider(
    &Capabilities {
        name: "aws.upbound.io",
        is_namespaced: false,
        ..CAPABILITIES
    },
    objects::OBJECTS,
    lints::CLUSTER_CRD,
);

const fn provider(capabilities: &'static Capabilities, objects: Objects, crd: Crd) -> Provider {
    Provider {
        capabilities,
        objects,
        kinds: &kinds::TABLE,
        distribution: distribution::CODEC,
        limits: DistributionLimits {
            unsupported_in: templates::in_config,
            hold: holds::hold,
            foreign_settings: holds::FOREIGN_SETTINGS,
        },
        tracking: tracking::TRACKING,
        lints: lints::for_crd(crd),
        stabilizing: Stabilizing {
            left_to_author: distribution::left_to_author,
            protect_edit: removals::suspend_late_initialization,
            ..Stabilizing::USUAL
        },
    }
}
