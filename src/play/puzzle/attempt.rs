//! A player's try at a level.

use super::level::{Level, Piece, When};
use crate::{
    engine::Engine,
    play::{
        edit::{self, Point},
        field::Field,
        pace::Pace,
        playback::{Goal, Playback},
        runner::Report,
        timeline::Timeline,
    },
    world::{CellGrid, Rect, World},
};

/// A run that steps and counts more cells than this could not be foreseen while the pointer rests.
const MAX_FORESEEN: u64 = 1 << 22;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Solved {
        stars: u8,
    },
    /// With the place of the condition that was not met.
    Failed(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misfit {
    #[error("It must lie inside the marked area")]
    Outside,
    #[error("Something lives there already")]
    Taken,
    #[error("The budget is spent: click a piece to take it back")]
    OverBudget,
}

pub struct Attempt {
    pub level: Level,
    pub pace: Pace,
    /// Every verdict reached, however briefly it stood, for whoever takes them.
    pub verdicts: Vec<Verdict>,
    pieces: Vec<Piece>,
    field: Field,
    timeline: Timeline,
    /// While playing: the generation that is due.
    due: Option<u64>,
    /// For each condition: when it was first met, if it asks for once, or first broken, if for always.
    decided_at: Vec<Option<u64>>,
    verdict: Option<Verdict>,
    engine: Engine,
}

impl Attempt {
    pub fn new(level: Level) -> Self {
        let pace = Pace::new(match level.generations {
            ..=15 => 4.0,
            16..=60 => 12.0,
            // Fire and sparks move a cell a generation, four times as fast as a glider.
            61..=160 if level.world.has_ecology() => 12.0,
            61..=160 => 30.0,
            _ => 60.0,
        });
        let field = Field::new(level.world.clone());
        Self {
            pace,
            verdicts: Vec::new(),
            pieces: Vec::new(),
            timeline: Timeline::new(&field),
            field,
            due: None,
            decided_at: vec![None; level.conditions.len()],
            verdict: None,
            engine: Engine::single_threaded(),
            level,
        }
    }

    /// With some pieces placed already.
    pub fn with(level: Level, pieces: &[Piece]) -> Self {
        let mut attempt = Self { pieces: pieces.into(), ..Self::new(level) };
        attempt.rewind();
        attempt
    }

    pub fn world(&self) -> &World {
        &self.field.world
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// Whether a condition is met so far, in the way that it asks.
    pub fn is_met(&self, index: usize) -> bool {
        let is_decided = self.decided_at[index].is_some_and(|generation| generation <= self.world().generation);
        match self.level.conditions[index].when {
            When::End => self.world().generation > 0 && self.holds(index),
            When::Once => is_decided,
            When::Always => !is_decided,
        }
    }

    fn holds(&self, index: usize) -> bool {
        let condition = &self.level.conditions[index];
        condition.count.contains(&condition.measure(self.world().grid()))
    }

    /// Whether it stands at the start, where pieces are placed.
    pub fn is_building(&self) -> bool {
        self.world().generation == 0 && !self.is_active()
    }

    /// Back to the start, with the pieces where they are.
    pub fn rewind(&mut self) {
        let mut world = self.level.world.clone();
        for &(at, turn) in &self.pieces {
            edit::stamp(&mut world, &turn.apply(&self.level.piece), at);
        }
        self.field = Field::new(world);
        self.timeline = Timeline::new(&self.field);
        self.decided_at.fill(None);
        self.verdict = None;
        self.due = None;
    }

    /// Whether there is only one piece, which moves to wherever it is placed next.
    fn has_moving_piece(&self) -> bool {
        self.level.budget == 1
    }

    /// The world that the next piece would be added to.
    pub fn world_before_placing(&self) -> &World {
        if self.has_moving_piece() { &self.level.world } else { &self.timeline.before(0).world }
    }

    pub fn fits(&self, piece: Piece) -> Result<(), Misfit> {
        let (cells, place) = self.shape_of(piece);
        let grid = self.world_before_placing().grid();
        let is_taken = |&(x, y, _): &(i32, i32, u8)| {
            let occupant = grid.get(place.left + x, place.top + y);
            occupant.is_some_and(|species| species == self.level.plays || !self.level.covers.contains(&species))
        };
        match () {
            () if !self.level.area.encloses(place) => Err(Misfit::Outside),
            () if cells.organisms(cells.area()).iter().any(is_taken) => Err(Misfit::Taken),
            () if self.pieces.len() >= self.level.budget && !self.has_moving_piece() => Err(Misfit::OverBudget),
            () => Ok(()),
        }
    }

    pub fn place(&mut self, piece: Piece) -> Result<(), Misfit> {
        self.fits(piece)?;
        if self.has_moving_piece() {
            self.pieces.clear();
        }
        self.pieces.push(piece);
        self.rewind();
        Ok(())
    }

    /// The stars that placing `piece` and playing would win. `None` also where the run is too long to try.
    pub fn stars_with(&self, piece: Piece) -> Option<u8> {
        let level = &self.level;
        let counted: u64 = level.conditions.iter().filter_map(|condition| condition.area).map(Rect::cells).sum();
        if level.generations * (level.world.grid().area().cells() + counted) > MAX_FORESEEN {
            return None;
        }
        let mut trial = Self::with(level.clone(), &self.pieces);
        trial.place(piece).ok()?;
        match trial.judge()? {
            Verdict::Solved { stars } => Some(stars),
            Verdict::Failed(_) => None,
        }
    }

    /// The cells of a piece, and where they lie.
    pub fn shape_of(&self, (at, turn): Piece) -> (CellGrid, Rect) {
        let cells = turn.apply(&self.level.piece);
        let place = edit::footprint(&cells, at);
        (cells, place)
    }

    /// The place among [`Self::pieces`] of the one over a cell.
    pub fn piece_at(&self, (x, y): Point) -> Option<usize> {
        self.pieces.iter().rposition(|&piece| self.shape_of(piece).1.contains(x, y))
    }

    pub fn places_single_cells(&self) -> bool {
        self.level.piece.population() == 1
    }

    /// The piece that a click on a cell takes back. A lone pattern is moved by such a click instead.
    pub fn piece_to_lift(&self, at: Point) -> Option<usize> {
        self.piece_at(at).filter(|_| self.places_single_cells() || !self.has_moving_piece())
    }

    pub fn take_back(&mut self, index: usize) {
        if index < self.pieces.len() {
            self.pieces.remove(index);
        }
        self.rewind();
    }

    pub fn clear(&mut self) {
        self.pieces.clear();
        self.rewind();
    }

    pub fn play_or_pause(&mut self) {
        self.due = self.due.xor(Some(self.world().generation)).filter(|_| self.verdict.is_none());
    }

    /// Pauses one generation on.
    pub fn step(&mut self) {
        self.due = None;
        if self.verdict.is_none() && self.engine.advance(&mut self.field.world, 1).is_ok() {
            self.judge_generation();
        }
    }

    pub fn step_back(&mut self) {
        self.field = self.timeline.replay(self.world().generation.saturating_sub(1), &mut self.engine);
        self.verdict = None;
        self.due = None;
    }

    /// Runs to a verdict at once.
    pub fn judge(&mut self) -> Option<Verdict> {
        (0..self.level.generations).for_each(|_| self.step());
        self.verdict
    }

    fn judge_generation(&mut self) {
        let generation = self.world().generation;
        self.timeline.record(&self.field, Vec::new());
        let conditions = &self.level.conditions;
        for (index, condition) in conditions.iter().enumerate() {
            if condition.when != When::End && self.holds(index) == (condition.when == When::Once) {
                self.decided_at[index].get_or_insert(generation);
            }
        }
        let is_last = generation >= self.level.generations;
        let is_lost = |&index: &usize| (is_last || conditions[index].when == When::Always) && !self.is_met(index);
        let may_end = is_last || conditions.iter().all(|condition| condition.when == When::Once);
        let is_won = may_end && (0..conditions.len()).all(|index| self.is_met(index));
        let failure = (0..conditions.len()).find(is_lost).map(Verdict::Failed);
        self.verdict = failure.or(is_won.then(|| Verdict::Solved { stars: self.level.stars(self.pieces.len()) }));
        self.verdicts.extend(self.verdict);
        self.due.take_if(|_| self.verdict.is_some());
    }
}

impl Playback for Attempt {
    fn field(&self) -> &Field {
        &self.field
    }

    fn pass_time(&mut self, seconds: f64) {
        self.due = self.due.map(|due| due + self.pace.due(seconds, 50));
    }

    /// One generation at a time, since each is judged.
    fn goal(&self) -> Goal {
        let now = self.world().generation;
        Goal::at(self.due.unwrap_or(now).min(now + 1))
    }

    fn arrive(&mut self, field: Field, report: Report) {
        self.field = field;
        self.judge_generation();
        self.due.take_if(|_| report.failure().is_some());
    }

    fn is_active(&self) -> bool {
        self.due.is_some()
    }
}
