//! The server's log: lines of JSON on stderr, which never quote a request.

use anyhow::Result;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;

pub fn start(debug: bool) -> Result<()> {
    let level = if debug { Level::DEBUG } else { Level::INFO };
    // The libraries' own debug output can hold parts of a request.
    let only_warnings_from_libraries = Targets::new()
        .with_target(env!("CARGO_CRATE_NAME"), level)
        .with_default(Level::WARN);
    let subscriber = tracing_subscriber::fmt()
        // A failed write to stderr would be reported on stderr, which panics.
        .log_internal_errors(false)
        .json()
        .flatten_event(true)
        .with_writer(std::io::stderr)
        .with_max_level(level)
        .finish()
        .with(only_warnings_from_libraries);
    tracing::subscriber::set_global_default(subscriber)?;

    // A panic's message may quote the request, so only its place is logged.
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(at = panic.location().map(ToString::to_string), "a call panicked")
    }));
    Ok(())
}
