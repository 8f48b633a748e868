//! The command line: one module a command. Without a command, the game opens.

mod census;
#[cfg(all(windows, feature = "game"))]
mod console;
mod convert;
mod destination;
mod duel;
mod expedition;
mod input;
mod meter;
mod new;
mod render;
mod run;
#[cfg(feature = "web")]
mod serve;
mod species_options;
mod trial;
mod watch;

use std::{io::Write, path::PathBuf, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::{formats::excerpt, signals};

const EXAMPLES: &str = "\
Examples:
  kindred                                   play
  kindred gun.rle                           open a world or a pattern in the game
  kindred run world.xml                     run the file's iterations and write out.xml
  kindred new -o soup.rle --size 1024 --species 8
  kindred convert gun.rle gun.xml --size 200x100
  kindred watch soup.rle                    play it in the terminal
  kindred render gun.rle -o gun.gif -n 120";

/// The game of Life with several species. Each organism counts only its own kin.
#[derive(Parser)]
#[command(name = "kindred", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Cli {
    /// A world or pattern to open in the game
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Run a file's iterations and write the result
    Run(run::Run),
    /// Write a world in another format
    Convert(convert::Convert),
    /// Make a random world
    New(new::New),
    /// Watch a world in the terminal
    Watch(watch::Watch),
    /// Draw a PNG of a generation or a GIF of a run
    Render(render::Render),
    /// Name and count the objects in a world
    Census(census::Census),
    /// Reseed a file's species many times, and count who wins
    Trial(trial::Trial),
    /// Serve a web page and an HTTP API
    #[cfg(feature = "web")]
    Serve(serve::Serve),
    /// Play duels between computer players
    Duel(duel::Duel),
    /// Let a computer player try the Expedition
    Expedition(expedition::Expedition),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  kindred completions fish > ~/.config/fish/completions/kindred.fish")]
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    pub fn execute(self) -> ExitCode {
        let result = match self.command {
            None => play(self.file),
            Some(Command::Run(command)) => command.execute(),
            Some(Command::Convert(command)) => command.execute(),
            Some(Command::New(command)) => command.execute(),
            Some(Command::Watch(command)) => command.execute(),
            Some(Command::Render(command)) => command.execute(),
            Some(Command::Census(command)) => command.execute(),
            Some(Command::Trial(command)) => command.execute(),
            #[cfg(feature = "web")]
            Some(Command::Serve(command)) => command.execute(),
            Some(Command::Duel(command)) => command.execute(),
            Some(Command::Expedition(command)) => command.execute(),
            Some(Command::Completions { shell }) => completions(shell),
        };
        match result {
            _ if signals::was_requested() && result.is_ok() => ExitCode::from(signals::INTERRUPTED),
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => {
                say(&format!("error: {error:#}"));
                ExitCode::from(if signals::was_requested() { signals::INTERRUPTED } else { 1 })
            }
        }
    }
}

fn completions(shell: clap_complete::Shell) -> Result<()> {
    // Through a buffer, as `generate` panics when it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "kindred", &mut script);
    destination::to_stdout(|out| out.write_all(&script))
}

#[cfg(feature = "game")]
fn play(file: Option<PathBuf>) -> Result<()> {
    #[cfg(windows)]
    if console::relaunch_without_it() {
        return Ok(());
    }
    crate::game::play(file)
}

#[cfg(not(feature = "game"))]
fn play(_: Option<PathBuf>) -> Result<()> {
    bad_usage("this build has no game; give a command")
}

/// Tells the user something on stderr. A closed stderr is no reason to stop.
fn say(message: &str) {
    let _ = writeln!(std::io::stderr(), "{}", excerpt(message, 2000));
}

/// Exits with status 2, as for any other mistake in the arguments.
fn bad_usage(message: &str) -> ! {
    Cli::command().error(clap::error::ErrorKind::ArgumentConflict, message).exit()
}
