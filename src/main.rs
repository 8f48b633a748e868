//! Parses the arguments, then opens the game or runs a command.

use clap::Parser;

fn main() -> std::process::ExitCode {
    kindred::cli::Cli::parse().execute()
}
