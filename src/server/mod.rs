//! The gRPC server.

mod connection;
mod listen;
mod metrics;
mod service;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::ArgAction;
use clap::builder::BoolishValueParser;
use tokio::signal::unix::{SignalKind, signal};
use tokio_stream::StreamExt;
use tonic::transport::server::TcpIncoming;
use tonic::transport::{Certificate, Identity, Server, ServerTlsConfig};

use crate::function::proto::{DESCRIPTORS, v1, v1beta1};
use metrics::Metrics;
use service::Service;

/// Crossplane looks up replicas only when a connection ends, so without this new ones get no calls.
const MAX_CONNECTION_AGE: Duration = Duration::from_secs(300);
/// Kubernetes kills the pod 30 s after SIGTERM, and a client that never hangs up must not decide that.
const DRAIN_TIME: Duration = Duration::from_secs(20);
const HANDSHAKE_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
#[command(next_help_heading = "Serving")]
pub struct Options {
    /// Serve without TLS. It wins over --tls-certs-dir
    #[arg(long, num_args = 0..=1, require_equals = true, default_value = "false", default_missing_value = "true",
          hide_default_value = true, hide_possible_values = true, value_name = "BOOL", action = ArgAction::Set, value_parser = BoolishValueParser::new())]
    insecure: bool,
    /// Log every call
    #[arg(short, long, num_args = 0..=1, require_equals = true, default_value = "false", default_missing_value = "true",
          hide_default_value = true, hide_possible_values = true, value_name = "BOOL", action = ArgAction::Set, value_parser = BoolishValueParser::new())]
    debug: bool,
    /// The folder with tls.crt, tls.key, and the ca.crt that clients must be signed by
    #[arg(long, env = "TLS_SERVER_CERTS_DIR", value_name = "DIR")]
    tls_certs_dir: Option<PathBuf>,
    /// Where to serve gRPC. With no host, on all IPv4 and IPv6 addresses
    #[arg(long, default_value = ":9443")]
    address: String,
    /// Where to serve Prometheus metrics. Empty turns them off
    #[arg(long, default_value = ":8080", value_name = "ADDRESS")]
    metrics_address: String,
    /// The largest request to accept
    #[arg(long, default_value_t = 4, value_name = "MB", value_parser = clap::value_parser!(u16).range(1..=2047))]
    max_recv_message_size: u16,
}

pub fn run(options: &Options) -> Result<()> {
    let tls = match &options.tls_certs_dir {
        _ if options.insecure => None,
        Some(folder) => Some(read_certificates(folder)?),
        None => bail!(
            "no certificates to serve with; give --tls-certs-dir or TLS_SERVER_CERTS_DIR, or --insecure for development. See --help for the commands that need no server"
        ),
    };
    let level = if options.debug { tracing::Level::DEBUG } else { tracing::Level::INFO };
    // The libraries' own debug output can hold parts of a request.
    let ours = tracing_subscriber::filter::Targets::new()
        .with_target(env!("CARGO_CRATE_NAME"), level)
        .with_default(tracing::Level::WARN);
    // A failed write to stderr would be reported on stderr, which panics.
    let logs = tracing_subscriber::fmt()
        .log_internal_errors(false)
        .json()
        .flatten_event(true)
        .with_writer(std::io::stderr)
        .with_max_level(level)
        .finish();
    tracing::subscriber::set_global_default(tracing_subscriber::layer::SubscriberExt::with(logs, ours))?;
    // A panic's own message may quote what it was working on.
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(at = panic.location().map(ToString::to_string), "a call panicked")
    }));
    // A call is short and never waits, so handing it between threads would cost more than it saves.
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(serve(options, tls))
}

fn read_certificates(folder: &Path) -> Result<ServerTlsConfig> {
    let read =
        |name| std::fs::read(folder.join(name)).with_context(|| format!("cannot read {}", folder.join(name).display()));
    let identity = Identity::from_pem(read("tls.crt")?, read("tls.key")?);
    Ok(ServerTlsConfig::new()
        .identity(identity)
        .client_ca_root(Certificate::from_pem(read("ca.crt")?))
        .timeout(HANDSHAKE_TIME))
}

async fn serve(options: &Options, tls: Option<ServerTlsConfig>) -> Result<()> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let is_secure = tls.is_some();
    let mut server = Server::builder().max_connection_age(MAX_CONNECTION_AGE);
    if let Some(tls) = tls {
        server =
            server.tls_config(tls).context("cannot use the certificates; tls.crt, tls.key and ca.crt must be PEM")?;
    }
    let listener = listen::bind(&options.address).context("--address")?;
    let metrics = Arc::new(Metrics::new());
    let mut metrics_address = None;
    if !options.metrics_address.is_empty() {
        let listener = listen::bind(&options.metrics_address).context("--metrics-address")?;
        metrics_address = Some(listener.local_addr()?.to_string());
        tokio::spawn(metrics::serve(listener, Arc::clone(&metrics)));
    }

    let (service, limit) = (Service::new(metrics), usize::from(options.max_recv_message_size) << 20);
    let (reporter, health) = tonic_health::server::health_reporter();
    for name in
        [v1::function_runner_service_server::SERVICE_NAME, v1beta1::function_runner_service_server::SERVICE_NAME]
    {
        reporter.set_service_status(name, tonic_health::ServingStatus::Serving).await;
    }
    let reflection = || {
        let builder = tonic_reflection::server::Builder::configure().register_encoded_file_descriptor_set(DESCRIPTORS);
        builder.register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
    };
    let router = server
        .add_service(
            v1::function_runner_service_server::FunctionRunnerServiceServer::new(service.clone())
                .max_decoding_message_size(limit),
        )
        .add_service(
            v1beta1::function_runner_service_server::FunctionRunnerServiceServer::new(service)
                .max_decoding_message_size(limit),
        )
        .add_service(health)
        .add_service(reflection().build_v1()?)
        .add_service(reflection().build_v1alpha()?);

    tracing::info!(address = %listener.local_addr()?, metrics_address, mtls = is_secure, version = env!("CARGO_PKG_VERSION"), "serving");
    let (stop, stopped) = tokio::sync::oneshot::channel();
    let relays = connection::Relays::default();
    let sockets = TcpIncoming::from(listener).with_nodelay(Some(true));
    let serving = async {
        let connections = sockets.map(|socket| socket.map(|socket| relays.connect(socket)));
        let served = router.serve_with_incoming_shutdown(connections, async { _ = stopped.await }).await;
        relays.finish().await;
        served
    };
    let draining = async {
        tokio::select! { _ = terminate.recv() => {}, _ = interrupt.recv() => {} }
        tracing::info!("stopping once the accepted calls are answered");
        _ = stop.send(());
        tokio::time::sleep(DRAIN_TIME).await;
    };
    tokio::select! {
        served = serving => served?,
        () = draining => tracing::warn!("closing connections that did not finish"),
    }
    Ok(())
}
