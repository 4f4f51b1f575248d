//! Crossplane's messages, as `build.rs` generates them. Each `google.protobuf.Struct` in them is left as bytes.

#[allow(clippy::all, reason = "generated")]
pub mod v1 {
    tonic::include_proto!("apiextensions.r#fn.proto.v1");

    /// These messages can hold secrets, so `build.rs` derives no `Debug` for them.
    macro_rules! debug_without_content {
        ($($message:ident),*) => {$(
            impl std::fmt::Debug for $message {
                fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    formatter.debug_struct(stringify!($message)).finish_non_exhaustive()
                }
            }
        )*};
    }

    debug_without_content!(CredentialData, Resource, RunFunctionRequest, RunFunctionResponse);
}

#[allow(clippy::all, reason = "generated")]
pub mod v1beta1 {
    tonic::include_proto!("apiextensions.r#fn.proto.v1beta1");
}

/// For gRPC's reflection service.
pub const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));
