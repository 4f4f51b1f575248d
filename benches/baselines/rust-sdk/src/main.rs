//! The least that a function on the official Rust SDK can do: pass the desired state on.

use clap::Parser;
use function_sdk_rust::proto::v1::function_runner_service_server::FunctionRunnerService;
use function_sdk_rust::proto::v1::{RunFunctionRequest, RunFunctionResponse};
use function_sdk_rust::{response, server};
use tonic::{Request, Response, Status};

/// The product's, so that the comparison is not one of allocators.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

struct DoNothing;

#[tonic::async_trait]
impl FunctionRunnerService for DoNothing {
    async fn run_function(&self, request: Request<RunFunctionRequest>) -> Result<Response<RunFunctionResponse>, Status> {
        Ok(Response::new(response::to(request.get_ref(), response::DEFAULT_TTL)))
    }
}

// One thread, like the product, which is also the cheaper way to run it.
#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    Ok(server::serve(DoNothing, &server::Args::parse()).await?)
}
