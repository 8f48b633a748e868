//! A turn played out on the board at a pace that can be watched.

use super::board::{Board, Event, TURN};
use crate::play::{
    field::Field,
    pace::Pace,
    playback::{Goal, Playback},
    runner::Report,
};

/// How long the board stays after the last generation, and after one that decides the fight.
const PAUSE_SECONDS: f64 = 0.25;
const FINAL_PAUSE_SECONDS: f64 = 1.7;

pub struct Showing {
    pub board: Board,
    pub pace: Pace,
    /// What has happened, each with the board just before, until whoever shows them takes these.
    pub events: Vec<(Event, Board)>,
    field: Field,
    due: u64,
    end: u64,
    seconds_since_end: f64,
}

impl Showing {
    /// `board` has the turn's plan on it.
    pub fn new(board: Board, pace: Pace) -> Self {
        let start = board.generation();
        let field = Field::new(board.world.clone());
        Self { board, pace, events: Vec::new(), field, due: start, end: start + TURN, seconds_since_end: 0.0 }
    }

    pub fn is_over(&self) -> bool {
        self.seconds_since_end > if self.board.outcome().is_some() { FINAL_PAUSE_SECONDS } else { PAUSE_SECONDS }
    }

    /// Goes to the end of the turn at once.
    pub fn hurry(&mut self) {
        self.due = self.end;
    }
}

impl Playback for Showing {
    fn field(&self) -> &Field {
        &self.field
    }

    fn pass_time(&mut self, seconds: f64) {
        self.due = (self.due + self.pace.due(seconds, TURN)).min(self.end);
        if self.board.generation() >= self.end {
            self.seconds_since_end += seconds;
        }
    }

    fn goal(&self) -> Goal {
        Goal::at(self.due.min(self.end).min(self.board.next_beat()))
    }

    fn arrive(&mut self, field: Field, report: Report) {
        self.board.world = field.world;
        let before = self.board.clone();
        self.board.beat_if_due();
        self.events.extend(self.board.events.drain(..).map(|event| (event, before.clone())));
        if self.board.outcome().is_some() || report.failure().is_some() {
            self.end = self.board.generation();
        }
        self.field = Field { world: self.board.world.clone(), ground: field.ground };
    }

    fn is_active(&self) -> bool {
        true
    }
}
