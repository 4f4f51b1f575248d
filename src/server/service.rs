//! RunFunction under both service names.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Instant;

use bytes::Bytes;
use tonic::{Request, Response, Status};

use super::metrics::Metrics;
use crate::document::Object;
use crate::function::proto::v1::{self, RunFunctionRequest, RunFunctionResponse, Severity};
use crate::function::{self, proto::v1beta1};

#[derive(Clone)]
pub struct Service {
    metrics: Arc<Metrics>,
    function: fn(RunFunctionRequest) -> RunFunctionResponse,
}

impl Service {
    pub fn new(metrics: Arc<Metrics>) -> Self {
        Self {
            metrics,
            function: function::run,
        }
    }

    fn call(&self, request: Request<RunFunctionRequest>) -> Result<Response<RunFunctionResponse>, Status> {
        let (started, request) = (Instant::now(), request.into_inner());
        let composite = encoded_composite(&request);
        // The function keeps no state, so a panic leaves nothing broken behind.
        let response = catch_unwind(AssertUnwindSafe(|| (self.function)(request)));
        let outcome = match &response {
            Ok(response)
                if response
                    .results
                    .iter()
                    .any(|result| result.severity() == Severity::Fatal) =>
            {
                "refused"
            }
            Ok(_) => "answered",
            Err(_) => "panicked",
        };
        self.metrics.record(outcome, started.elapsed());
        let name = || composite.clone().map(name_of);
        tracing::debug!(
            composite = name(),
            outcome,
            micros = started.elapsed().as_micros() as u64,
            "called"
        );
        if outcome != "answered" {
            // The reason may quote the site, so it goes only to the composite's own conditions.
            tracing::warn!(composite = name(), outcome, "nothing of this composite is changed");
        }
        response
            .map(Response::new)
            .map_err(|_| Status::internal("function-cloudfront failed on this request; its log says where"))
    }
}

fn encoded_composite(request: &RunFunctionRequest) -> Option<Bytes> {
    request.observed.as_ref()?.composite.as_ref()?.resource.clone()
}

fn name_of(encoded_composite: Bytes) -> String {
    let composite = Object::from(encoded_composite);
    let metadata = composite.root().get("metadata");
    format!("{}/{}", metadata.get("namespace").text(), metadata.get("name").text())
}

#[tonic::async_trait]
impl v1::function_runner_service_server::FunctionRunnerService for Service {
    async fn run_function(
        &self,
        request: Request<RunFunctionRequest>,
    ) -> Result<Response<RunFunctionResponse>, Status> {
        self.call(request)
    }
}

#[tonic::async_trait]
impl v1beta1::function_runner_service_server::FunctionRunnerService for Service {
    async fn run_function(
        &self,
        request: Request<RunFunctionRequest>,
    ) -> Result<Response<RunFunctionResponse>, Status> {
        self.call(request)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_fails_only_its_own_call() {
        let function = |request: RunFunctionRequest| {
            if request.meta.is_some() {
                panic!("on purpose")
            } else {
                function::run(request)
            }
        };
        let service = Service {
            function,
            ..Service::new(Arc::new(Metrics::new()))
        };
        let doomed = RunFunctionRequest {
            meta: Some(v1::RequestMeta::default()),
            ..RunFunctionRequest::default()
        };
        assert_eq!(
            service.call(Request::new(doomed)).unwrap_err().code(),
            tonic::Code::Internal
        );
        assert!(service.call(Request::new(RunFunctionRequest::default())).is_ok());
    }
}
