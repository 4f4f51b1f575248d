//! The server's flags. As in a Go program, a switch may be written `--debug` or `--debug=false`.

use std::path::PathBuf;

use clap::ArgAction;
use clap::builder::BoolishValueParser;

#[derive(clap::Args)]
#[command(next_help_heading = "Serving")]
pub struct Options {
    /// Serve without TLS. It wins over --tls-certs-dir
    #[arg(
        long,
        num_args = 0..=1,
        require_equals = true,
        default_value = "false",
        default_missing_value = "true",
        hide_default_value = true,
        hide_possible_values = true,
        value_name = "BOOL",
        action = ArgAction::Set,
        value_parser = BoolishValueParser::new(),
    )]
    pub insecure: bool,
    /// Log every call
    #[arg(
        short,
        long,
        num_args = 0..=1,
        require_equals = true,
        default_value = "false",
        default_missing_value = "true",
        hide_default_value = true,
        hide_possible_values = true,
        value_name = "BOOL",
        action = ArgAction::Set,
        value_parser = BoolishValueParser::new(),
    )]
    pub debug: bool,
    /// The folder with tls.crt, tls.key, and the ca.crt that clients must be signed by
    #[arg(long, env = "TLS_SERVER_CERTS_DIR", value_name = "DIR")]
    pub tls_certs_dir: Option<PathBuf>,
    /// Where to serve gRPC. With no host, on all IPv4 and IPv6 addresses
    #[arg(long, default_value = ":9443")]
    pub address: String,
    /// Where to serve Prometheus metrics. Empty turns them off
    #[arg(long, default_value = ":8080", value_name = "ADDRESS")]
    pub metrics_address: String,
    /// The largest request to accept
    #[arg(long, default_value_t = 4, value_name = "MB", value_parser = clap::value_parser!(u16).range(1..=2047))]
    pub max_recv_message_size: u16,
}
