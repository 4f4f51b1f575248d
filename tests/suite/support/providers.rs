//! The values of the input's `provider`.

pub const PROVIDER_AWS: &str = "aws.crossplane.io";
pub const UPJET_CLUSTER: &str = "aws.upbound.io";
pub const UPJET: &str = "aws.m.upbound.io";
pub const ACK: &str = "services.k8s.aws";
pub const PROVIDERS: [&str; 4] = [PROVIDER_AWS, UPJET_CLUSTER, UPJET, ACK];
/// Those that have CloudFront Functions.
pub const WITH_FUNCTIONS: [&str; 3] = [UPJET_CLUSTER, UPJET, ACK];

/// One test for each provider, so that they run side by side and fail apart.
#[macro_export]
macro_rules! on_each_provider {
    ($($(#[$attribute:meta])* $test:ident),* $(,)?) => {$(
        mod $test {
            use $crate::support::*;
            #[test] $(#[$attribute])* fn provider_aws() { super::$test(PROVIDER_AWS) }
            #[test] $(#[$attribute])* fn upjet_cluster() { super::$test(UPJET_CLUSTER) }
            #[test] $(#[$attribute])* fn upjet() { super::$test(UPJET) }
            #[test] $(#[$attribute])* fn ack() { super::$test(ACK) }
        }
    )*};
}

pub fn is_namespaced(provider: &str) -> bool {
    provider == UPJET || provider == ACK
}

/// Where a Distribution of this provider has its configuration.
pub fn config_pointer(provider: &str) -> &'static str {
    match provider {
        PROVIDER_AWS => "/spec/forProvider/distributionConfig",
        ACK => "/spec/distributionConfig",
        _ => "/spec/forProvider",
    }
}
