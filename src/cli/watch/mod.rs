//! `kindred watch`

mod pipe;
mod screen;

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use self::{pipe::Pipe, screen::Screen};
use super::{
    bad_usage,
    destination::{Destination, to_stdout_through},
    input::Input,
    meter::{JOB, catch_interrupts},
    say,
};
use crate::{
    engine::{Engine, Stop},
    formats::{Format, Output},
    play::pace::Pace,
    signals,
    world::World,
};

const FRAME: Duration = Duration::from_micros(16_667);
/// A paused view looks up this often, to notice a signal.
const IDLE: Duration = Duration::from_millis(200);
const MOST_IN_A_FRAME: u64 = 1 << 16;

#[derive(clap::Args)]
#[command(after_help = "Keys: Space or Enter pauses, . steps, + and - change speed, arrows pan, f fits, q quits.\n\
                        It ends after the file's iterations, or at q if there are none.\n\
                        Into a pipe, it prints generations 0 to N as text grids.\n\n\
                        Example:\n  kindred watch world.xml --iterations 0 --speed 60 -o later.xml")]
pub struct Watch {
    /// Save the world where it stopped
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Generations a second
    #[arg(long, value_name = "N", default_value_t = 12.0, value_parser = speed)]
    speed: f64,
    #[command(flatten)]
    input: Input,
}

fn speed(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|&speed| speed > 0.0).ok_or("expected a number above 0")
}

impl Watch {
    pub fn execute(self) -> Result<()> {
        let mut destination = self.output.as_deref().map(|path| Destination::check(path, None)).transpose()?;
        if destination.as_ref().is_some_and(Destination::is_stdout) {
            bad_usage("watch draws on stdout, so -o needs a file");
        }
        let loaded = self.input.load()?;
        destination.iter_mut().try_for_each(|destination| destination.prepare_for(&loaded, self.input.path()))?;
        self.input.report_seed(&loaded);
        let mut world = loaded.world;
        let mut engine = self.input.engine();
        catch_interrupts();
        let outcome = if io::stdout().is_terminal() {
            play(&mut world, &mut engine, Pace::new(self.speed))
        } else {
            if Format::Text.losses(&world).is_err() && !self.input.quiet {
                say("warning: a text grid has digits for nine species; the others are shown as #");
            }
            print(&mut world, &mut engine)
        };
        if let Some(destination) = destination
            && let Some(rescue) = destination.save_result(&world, self.input.quiet)?
        {
            say(&destination.describe_unfinished(&world, Some(&rescue)));
        }
        outcome
    }
}

fn print(world: &mut World, engine: &mut Engine) -> Result<()> {
    let mut outcome = Ok(());
    to_stdout_through(Pipe::open(), |out| {
        while outcome.is_ok() {
            Output::from(Format::Text).write(out, world)?;
            writeln!(out)?;
            if world.iterations == 0 || JOB.is_cancelled() {
                break;
            }
            outcome = engine.advance(world, 1);
        }
        Ok(())
    })?;
    Ok(outcome?)
}

/// The terminal's events. They are read on a thread of their own, as a read from a closed terminal never returns.
fn listen() -> Receiver<io::Result<Event>> {
    let (sender, events) = mpsc::sync_channel(64);
    std::thread::spawn(move || while sender.send(event::read()).is_ok() {});
    events
}

fn play(world: &mut World, engine: &mut Engine, mut pace: Pace) -> Result<()> {
    let mut screen = Screen::open(world).context("cannot take over the terminal")?;
    let events = listen();
    let has_end = world.iterations > 0;
    let mut is_playing = true;
    let mut steps = 0;
    let mut last = Instant::now();
    while !JOB.is_cancelled() {
        let started = Instant::now();
        let seconds = (started - std::mem::replace(&mut last, started)).min(IDLE).as_secs_f64();
        let due = std::mem::take(&mut steps) + if is_playing { pace.due(seconds, MOST_IN_A_FRAME) } else { 0 };
        match engine.advance_until(
            world,
            if has_end { due.min(world.iterations) } else { due },
            &JOB,
            Some(started + FRAME),
        ) {
            Ok(()) | Err(Stop::Deadline | Stop::Cancelled) => {}
            Err(stop) => return Err(stop.into()),
        }
        screen.draw(world, &if is_playing { pace.to_string() } else { "paused".into() })?;
        if has_end && world.iterations == 0 {
            return Ok(screen.leave_on_show()?);
        }
        let mut wait = if is_playing { FRAME.saturating_sub(started.elapsed()) } else { IDLE };
        while let Ok(event) = events.recv_timeout(std::mem::take(&mut wait)) {
            let Event::Key(KeyEvent { code, modifiers, kind: KeyEventKind::Press | KeyEventKind::Repeat, .. }) = event?
            else {
                continue;
            };
            match code {
                KeyCode::Char('c') if modifiers.contains(KeyModifiers::CONTROL) => signals::request(),
                KeyCode::Char('q' | 'Q') | KeyCode::Esc => return Ok(()),
                KeyCode::Char(' ') | KeyCode::Enter => {
                    is_playing = !is_playing;
                    last = Instant::now();
                }
                KeyCode::Char('.') => {
                    is_playing = false;
                    steps += 1;
                }
                KeyCode::Char('+' | '=') => pace.shift(1),
                KeyCode::Char('-') => pace.shift(-1),
                KeyCode::Char('f' | 'F') => screen.toggle_fit(world),
                KeyCode::Left => screen.pan(-1, 0),
                KeyCode::Right => screen.pan(1, 0),
                KeyCode::Up => screen.pan(0, -1),
                KeyCode::Down => screen.pan(0, 1),
                _ => {}
            }
        }
    }
    Ok(())
}
