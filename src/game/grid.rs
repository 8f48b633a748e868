//! The grid resource, which is the truth, and the fixed-timestep system that applies the rules to it.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    play::{
        duel::Table,
        field::Field,
        puzzle::Attempt,
        sandbox::{Event, Sandbox},
    },
    world::World,
};

pub fn plugin(app: &mut App) {
    // A slow frame is not made up for with a flood of ticks, which would make the next frame slower still.
    app.insert_resource(Time::<Fixed>::from_hz(60.0))
        .insert_resource(Time::<Virtual>::from_max_delta(Duration::from_millis(100)));
    app.add_systems(FixedUpdate, advance);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Sandbox,
    Duel,
    Puzzles,
}

/// The worlds of all three modes, one of which is on the board. The others wait as they were left.
#[derive(Resource)]
pub struct Grid {
    mode: Mode,
    pub sandbox: Sandbox,
    /// Whether the sandbox was playing when it was left.
    resumes: bool,
    pub table: Option<Table>,
    /// The map on show while a match is being set up.
    pub lobby: Option<Field>,
    pub attempt: Option<Attempt>,
    /// Counts the matches, maps and levels put on the board.
    pub stagings: u64,
}

impl Grid {
    pub fn new(sandbox: Sandbox) -> Self {
        Self { mode: Mode::Sandbox, sandbox, resumes: false, table: None, lobby: None, attempt: None, stagings: 0 }
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn switch_to(&mut self, mode: Mode) {
        if mode == Mode::Sandbox && std::mem::take(&mut self.resumes) {
            self.sandbox.play();
        } else if mode != Mode::Sandbox && self.sandbox.is_playing() {
            self.resumes = true;
            self.sandbox.pause();
        }
        self.mode = mode;
    }

    /// The match, unless the lobby stands in front of it.
    pub fn table_on_board(&self) -> Option<&Table> {
        self.table.as_ref().filter(|_| self.lobby.is_none())
    }

    pub fn table_on_board_mut(&mut self) -> Option<&mut Table> {
        self.table.as_mut().filter(|_| self.lobby.is_none())
    }

    /// The duel's field, if that is what the board shows.
    pub fn field(&self) -> Option<&Field> {
        self.lobby.as_ref().or(self.table.as_ref().map(Table::shown)).filter(|_| self.mode == Mode::Duel)
    }

    /// The world on the board.
    pub fn world(&self) -> &World {
        let puzzle = self.attempt.as_ref().filter(|_| self.mode == Mode::Puzzles).map(Attempt::world);
        self.field().map(|field| &field.world).or(puzzle).unwrap_or(self.sandbox.world())
    }

    /// Changes when a different world comes on the board, as against a later state of the same one.
    pub fn scene(&self) -> Scene {
        Some((self.mode, if self.mode == Mode::Sandbox { self.sandbox.document() } else { self.stagings }))
    }

    /// Whether time passing would change anything.
    pub fn is_active(&self) -> bool {
        self.sandbox.is_active()
            || match self.mode {
                Mode::Sandbox => false,
                Mode::Duel => self.table_on_board().is_some_and(Table::is_active),
                Mode::Puzzles => self.attempt.as_ref().is_some_and(|attempt| attempt.is_playing),
            }
    }

    pub fn tick(&mut self, seconds: f64) {
        // Its saves and long runs go on behind the other modes.
        self.sandbox.tick(seconds);
        match (self.mode, &mut self.table, &mut self.attempt) {
            (Mode::Duel, Some(table), _) if self.lobby.is_none() => {
                let crash = table.tick(seconds);
                self.sandbox.events.extend(crash.map(|crash| Event::Error(format!("The computer passes: {crash}."))));
            }
            (Mode::Puzzles, _, Some(attempt)) => attempt.tick(seconds),
            _ => {}
        }
    }
}

/// See [`Grid::scene`]; `None` before any.
pub type Scene = Option<(Mode, u64)>;

fn advance(mut grid: ResMut<Grid>, time: Res<Time>) {
    grid.tick(time.delta_secs_f64());
}
