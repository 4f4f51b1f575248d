//! The gRPC server.

mod certificates;
mod connection;
mod grpc;
mod grpc_metrics;
mod handshake;
mod listen;
mod metrics;
mod service;
mod turns;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use clap::ArgAction;
use clap::builder::BoolishValueParser;
use tokio::sync::Notify;
use tonic::service::Routes;

use certificates::Certificates;
use metrics::Metrics;
use service::Service;

/// Kubernetes kills the pod 30 s after SIGTERM, and a client that never hangs up must not decide that.
const DRAIN_TIME: Duration = Duration::from_secs(20);
/// As much as a main thread usually has.
const STACK_BYTES: usize = 8 << 20;
/// How many tasks run before the sockets are looked at again. With tokio's 61, one client's backlog of large sites
/// would keep another's call unseen for most of a second.
const TASKS_BETWEEN_POLLS: u32 = 8;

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
    let certificates = match &options.tls_certs_dir {
        _ if options.insecure => None,
        Some(folder) => Some(Certificates::read(folder)?),
        None => bail!(
            "no certificates to serve with; give --tls-certs-dir or TLS_SERVER_CERTS_DIR, or --insecure for development. See --help for the commands that need no server"
        ),
    };
    let level = if options.debug {
        tracing::Level::DEBUG
    } else {
        tracing::Level::INFO
    };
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
    let runtime = tokio::runtime::Builder::new_current_thread()
        .event_interval(TASKS_BETWEEN_POLLS)
        .enable_all()
        .build()?;
    let metrics = Arc::new(Metrics::new());
    let max_request_bytes = usize::from(options.max_recv_message_size) << 20;
    let routes = runtime.block_on(grpc::routes(Service::new(Arc::clone(&metrics)), max_request_bytes))?;
    crate::api::load_schema();
    on_a_fresh_heap(|| runtime.block_on(serve(options, certificates, routes, metrics)))?
}

/// Starting up leaves gaps all over its thread's heap. The allocator would hand them out in turn, so that
/// a call's allocations would miss the processor's cache. Another thread has a heap of its own.
fn on_a_fresh_heap<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, work)?;
        Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

#[cfg(unix)]
mod signals {
    use tokio::signal::unix::{Signal, SignalKind, signal};

    pub fn terminate() -> std::io::Result<Signal> {
        signal(SignalKind::terminate())
    }

    pub fn interrupt() -> std::io::Result<Signal> {
        signal(SignalKind::interrupt())
    }
}

#[cfg(windows)]
mod signals {
    pub use tokio::signal::windows::{ctrl_c as interrupt, ctrl_close as terminate};
}

async fn serve(
    options: &Options,
    certificates: Option<Certificates>,
    routes: Routes,
    metrics: Arc<Metrics>,
) -> Result<()> {
    let (mut terminate, mut interrupt) = (signals::terminate()?, signals::interrupt()?);
    let listener = listen::bind(&options.address).context("--address")?;
    let mut metrics_address = None;
    if !options.metrics_address.is_empty() {
        let listener = listen::bind(&options.metrics_address).context("--metrics-address")?;
        metrics_address = Some(listener.local_addr()?.to_string());
        tokio::spawn(metrics::serve(listener, Arc::clone(&metrics)));
    }

    let (address, version) = (listener.local_addr()?, env!("CARGO_PKG_VERSION"));
    tracing::info!(%address, metrics_address, mtls = certificates.is_some(), version, "serving");
    let stopping = Notify::new();
    let stop = async {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
        tracing::info!("stopping once the accepted calls are answered");
        stopping.notify_one();
    };
    let drained_too_long = async {
        stopping.notified().await;
        tokio::time::sleep(DRAIN_TIME).await;
    };
    tokio::select! {
        served = grpc::serve(routes, grpc::connections(listener, certificates), metrics, stop) => served?,
        () = drained_too_long => tracing::warn!("closing connections that did not finish"),
    }
    Ok(())
}
