//! A Crossplane composition function that runs a website on CloudFront without churn.
//!
//! The product is the binary. This library holds it, so that tests can call it in process.

mod api;
mod cli;
mod cloudfront;
mod document;
mod engine;
mod function;
mod plan;
mod provider;
mod rollout;
mod server;
mod site;
mod trace;

use prost::Message;

pub use cli::main;

/// Answers an encoded `RunFunctionRequest` with an encoded `RunFunctionResponse`, as the server does.
/// Returns `None` for bytes that are no such request.
pub fn run_function(request: Vec<u8>) -> Option<Vec<u8>> {
    let request = function::proto::v1::RunFunctionRequest::decode(bytes::Bytes::from(request)).ok()?;
    Some(function::run(request).encode_to_vec())
}

#[cfg(fuzzing)]
pub mod fuzzing;
