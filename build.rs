//! Compiles `proto/` with protox, so that building needs no protoc.

use std::{env, error::Error, fs, path::PathBuf};

use prost::Message;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=proto");
    let descriptors = protox::compile(["v1/run_function.proto", "v1beta1/run_function.proto"], ["proto"])?;
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("descriptors.bin"), descriptors.encode_to_vec())?;
    tonic_prost_build::configure()
        .build_client(false)
        .btree_map(".")
        .bytes(".")
        .skip_debug([".apiextensions.fn.proto.v1.CredentialData", ".apiextensions.fn.proto.v1.Resource"])
        .extern_path(".google.protobuf.Struct", "crate::document::Object")
        .compile_fds(descriptors)?;
    Ok(())
}
