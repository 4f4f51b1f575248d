//! tonic's server: its services, and its limits on each connection.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use futures_util::{Stream, StreamExt, future};
use hyper::{Request, Response};
use tokio::net::TcpListener;
use tonic::body::Body;
use tonic::service::Routes;
use tonic::transport::Server;
use tonic_health::ServingStatus;
use tower::layer::layer_fn;
use tower::service_fn;

use super::certificates::Certificates;
use super::connection::Connection;
use super::grpc_metrics::CountedCall;
use super::handshake::handshake;
use super::listen;
use super::metrics::Metrics;
use super::service::RunnerService;
use super::transfer::run_in_turn;
use crate::function::proto::DESCRIPTORS;
use crate::function::proto::v1::function_runner_service_server as v1;
use crate::function::proto::v1beta1::function_runner_service_server as v1beta1;

/// A call's deadline, unless its caller gives a shorter one.
const CALL_TIME: Duration = Duration::from_secs(60);
/// The age at which a client is asked to reconnect. Crossplane looks up replicas only when a connection ends, so new
/// replicas would otherwise get no calls.
const MAX_CONNECTION_AGE: Duration = Duration::from_secs(300);
/// The age at which a connection is closed by force. tonic has `max_connection_age_grace` for that, but with that
/// option tonic never asks the client to leave first.
const CONNECTION_LIFETIME: Duration = MAX_CONNECTION_AGE.saturating_add(CALL_TIME);

const PING_AFTER: Duration = Duration::from_secs(10);
const PING_TIMEOUT: Duration = Duration::from_secs(10);

const MAX_STREAMS: u32 = 200;
/// How much of its request a call may send before its turn (see `turns`).
const STREAM_WINDOW: u32 = 64 << 10;
/// The waiting calls must not use up the connection's window, or the calls whose turn it is could never finish.
const CONNECTION_WINDOW: u32 = 2 * MAX_STREAMS * STREAM_WINDOW;
/// The limit on requests for health and reflection, which contain only a name. They take no turn, so only this limit
/// bounds their memory.
const MAX_QUERY_BYTES: usize = 16 << 10;

pub async fn routes(function: RunnerService, max_request_bytes: usize) -> Result<Routes> {
    let (reporter, health) = tonic_health::server::health_reporter();
    for name in [v1::SERVICE_NAME, v1beta1::SERVICE_NAME] {
        reporter.set_service_status(name, ServingStatus::Serving).await;
    }
    let reflection = || {
        tonic_reflection::server::Builder::configure()
            .register_encoded_file_descriptor_set(DESCRIPTORS)
            .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
    };
    let v1 = v1::FunctionRunnerServiceServer::new(function.clone());
    let v1beta1 = v1beta1::FunctionRunnerServiceServer::new(function);
    let routes = Routes::new(v1.max_decoding_message_size(max_request_bytes))
        .add_service(v1beta1.max_decoding_message_size(max_request_bytes))
        .add_service(health.max_decoding_message_size(MAX_QUERY_BYTES))
        .add_service(reflection().build_v1()?.max_decoding_message_size(MAX_QUERY_BYTES))
        .add_service(reflection().build_v1alpha()?.max_decoding_message_size(MAX_QUERY_BYTES));
    Ok(routes)
}

/// The connections that have completed their handshake. Any number of handshakes run at once, so that a slow client
/// delays nobody.
pub fn connections(listener: TcpListener, mut certificates: Option<Certificates>) -> impl Stream<Item = Connection> {
    listen::sockets(listener)
        .map(move |socket| handshake(socket, certificates.as_mut().map(Certificates::acceptor)))
        .buffer_unordered(usize::MAX)
        .filter_map(future::ready)
        .map(|transport| Connection::new(transport, CONNECTION_LIFETIME))
}

/// Serves until `stop`, and then until the open connections have closed.
pub async fn serve(
    routes: Routes,
    connections: impl Stream<Item = Connection>,
    metrics: Arc<Metrics>,
    stop: impl Future<Output = ()>,
) -> Result<()> {
    let metrics_and_turns = layer_fn(move |routes: Routes| {
        let metrics = Arc::clone(&metrics);
        service_fn(move |request: Request<Body>| {
            let call = metrics.grpc.start(request.uri().path());
            answer(routes.clone(), request, call)
        })
    });
    Server::builder()
        .timeout(CALL_TIME)
        .max_connection_age(MAX_CONNECTION_AGE)
        .http2_keepalive_interval(Some(PING_AFTER))
        .http2_keepalive_timeout(Some(PING_TIMEOUT))
        .max_concurrent_streams(MAX_STREAMS)
        .initial_stream_window_size(STREAM_WINDOW)
        .initial_connection_window_size(CONNECTION_WINDOW)
        .layer(metrics_and_turns)
        .add_routes(routes)
        .serve_with_incoming_shutdown(connections.map(Ok::<_, Infallible>), stop)
        .await?;
    Ok(())
}

async fn answer(
    routes: Routes,
    request: Request<Body>,
    call: Option<CountedCall>,
) -> Result<Response<Body>, Infallible> {
    let response = run_in_turn(routes, request).await?;
    if let Some(call) = call {
        call.finish(response.headers());
    }
    Ok(response)
}
