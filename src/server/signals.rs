//! The signals that ask the server to stop, under their Unix names.

#[cfg(unix)]
use tokio::signal::unix::{Signal, SignalKind, signal};
#[cfg(windows)]
pub use tokio::signal::windows::{ctrl_c as interrupt, ctrl_close as terminate};

#[cfg(unix)]
pub fn terminate() -> std::io::Result<Signal> {
    signal(SignalKind::terminate())
}

#[cfg(unix)]
pub fn interrupt() -> std::io::Result<Signal> {
    signal(SignalKind::interrupt())
}
