//! The `grpc_server_*` counters of Crossplane's SDKs, so that one dashboard fits every function.
//!
//! As in the SDKs, only unary methods are counted, and each series exists from the start.

use std::sync::Arc;

use hyper::HeaderMap;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::registry::Registry;
use tonic::{Code, Status};

use crate::function::proto::v1::function_runner_service_server as v1;
use crate::function::proto::v1beta1::function_runner_service_server as v1beta1;

const UNARY_METHODS: [(&str, &str); 3] = [
    (v1::SERVICE_NAME, "RunFunction"),
    (v1beta1::SERVICE_NAME, "RunFunction"),
    (tonic_health::pb::health_server::SERVICE_NAME, "Check"),
];
/// gRPC numbers its status codes from 0, and this is the last.
const LAST_CODE: Code = Code::Unauthenticated;

pub struct GrpcMetrics {
    methods: [Arc<Method>; UNARY_METHODS.len()],
}

struct Method {
    path: String,
    started: Counter,
    received: Counter,
    sent: Counter,
    /// The counters of ended calls, indexed by the number of the status code.
    handled: Vec<Counter>,
}

impl GrpcMetrics {
    pub fn register(registry: &mut Registry) -> Self {
        let mut family = |name: &str, help: &str| {
            let family = Family::<Vec<(&str, String)>, Counter>::default();
            registry.register(name, help, family.clone());
            family
        };
        let started = family("grpc_server_started", "Calls that have begun");
        let received = family("grpc_server_msg_received", "Requests, of which a call has one");
        let sent = family("grpc_server_msg_sent", "Answers, of which a call that succeeds has one");
        let handled = family("grpc_server_handled", "Calls that have ended, by status code");

        let methods = UNARY_METHODS.map(|(service, method)| {
            let labels = vec![
                ("grpc_method", method.to_owned()),
                ("grpc_service", service.to_owned()),
                ("grpc_type", "unary".to_owned()),
            ];
            let mut handled_by_code = Vec::new();
            for number in 0..=LAST_CODE as i32 {
                let mut labels_with_code = vec![("grpc_code", go_code_name(Code::from_i32(number)))];
                labels_with_code.extend_from_slice(&labels);
                handled_by_code.push(handled.get_or_create_owned(&labels_with_code));
            }
            Arc::new(Method {
                path: format!("/{service}/{method}"),
                started: started.get_or_create_owned(&labels),
                received: received.get_or_create_owned(&labels),
                sent: sent.get_or_create_owned(&labels),
                handled: handled_by_code,
            })
        });
        Self { methods }
    }

    /// Counts a call as started. `None` for a path that is not counted, since a label that a client could choose would
    /// be a way to fill the memory.
    pub fn start(&self, path: &str) -> Option<CountedCall> {
        let method = self.methods.iter().find(|method| method.path == path)?;
        method.started.inc();
        method.received.inc();
        Some(CountedCall {
            method: Arc::clone(method),
            code: Code::Cancelled,
        })
    }
}

/// A call in progress, which is counted as handled when it is dropped. A drop before `finish` means that its caller
/// left or its deadline passed.
pub struct CountedCall {
    method: Arc<Method>,
    code: Code,
}

impl CountedCall {
    /// Records the call's status. A unary call that fails has its status in the headers, since no body follows.
    pub fn finish(mut self, headers: &HeaderMap) {
        self.code = Status::from_header_map(headers).map_or(Code::Ok, |status| status.code());
    }
}

impl Drop for CountedCall {
    fn drop(&mut self) {
        self.method.handled[self.code as usize].inc();
        if self.code == Code::Ok {
            self.method.sent.inc();
        }
    }
}

fn go_code_name(code: Code) -> String {
    match code {
        Code::Ok => "OK".to_owned(),
        Code::Cancelled => "Canceled".to_owned(),
        other => format!("{other:?}"),
    }
}
