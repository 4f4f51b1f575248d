//! The command line. With no command it serves; the commands work offline, with the server's code.

mod check;
mod diff;
mod explain;
pub mod files;
mod import;
mod output;
mod passed_over;
mod render;
mod schema;
mod settings;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::server;

/// A Crossplane composition function that runs a website on CloudFront without churn.
///
/// With no command it serves gRPC for Crossplane.
#[derive(Parser)]
#[command(name = "function-cloudfront", version, args_conflicts_with_subcommands = true)]
#[command(
    after_help = "Example:\n  function-cloudfront --insecure --address localhost:9443\n\nExit codes: 0 all is well, 1 refused or found something, 2 a wrong call or an unreadable file"
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serving: server::Options,
}

#[derive(Subcommand)]
enum Command {
    Render(render::Arguments),
    Check(check::Arguments),
    Import(import::Arguments),
    Diff(diff::Arguments),
    Explain(explain::Arguments),
    Schema(schema::Arguments),
    /// Print completions for a shell
    #[command(after_help = "Example:\n  source <(function-cloudfront completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// How a command ended. The gravest wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Fine = 0,
    Found = 1,
    Unusable = 2,
}

/// Runs the command line.
pub fn main() -> ExitCode {
    let Arguments { command, serving } = Arguments::parse();
    let exit = match command {
        None => server::run(&serving).map(|()| Exit::Fine),
        Some(Command::Render(arguments)) => render::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Import(arguments)) => import::run(&arguments),
        Some(Command::Diff(arguments)) => diff::run(&arguments),
        Some(Command::Explain(arguments)) => explain::run(&arguments),
        Some(Command::Schema(arguments)) => schema::run(&arguments),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "function-cloudfront", &mut script);
            output::print(String::from_utf8_lossy(&script)).map(|()| Exit::Fine)
        }
    };
    let exit = exit.unwrap_or_else(|error| {
        output::complain(format_args!("{error:#}"));
        Exit::Unusable
    });
    ExitCode::from(exit as u8)
}
