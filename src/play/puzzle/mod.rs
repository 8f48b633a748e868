//! Puzzles: place a few pieces so that the world meets some conditions.

mod level;

use std::collections::BTreeMap;

pub use level::{Condition, Level, Piece, When, levels};
use serde::{Deserialize, Serialize};

use super::{
    edit::{self, Point},
    pace::Pace,
    store::Store,
};
use crate::{
    engine::Engine,
    world::{CellGrid, Rect, World},
};

const CHECKPOINT: u64 = 100;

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

/// A player's try at a level.
pub struct Attempt {
    pub level: Level,
    pub pace: Pace,
    pub is_playing: bool,
    pieces: Vec<Piece>,
    world: World,
    /// For each condition: whether it has been met so far, in the way that it asks.
    met: Vec<bool>,
    /// The world and `met` at every multiple of [`CHECKPOINT`] so far, for stepping back.
    checkpoints: Vec<(World, Vec<bool>)>,
    verdict: Option<Verdict>,
    stars_won: Option<u8>,
    engine: Engine,
}

impl Attempt {
    pub fn new(level: Level) -> Self {
        let pace = Pace::new(match level.generations {
            ..=15 => 4.0,
            16..=60 => 12.0,
            61..=160 => 30.0,
            _ => 60.0,
        });
        let world = level.world.clone();
        let mut attempt = Self {
            level,
            pace,
            is_playing: false,
            pieces: Vec::new(),
            world,
            met: Vec::new(),
            checkpoints: Vec::new(),
            verdict: None,
            stars_won: None,
            engine: Engine::single_threaded(),
        };
        attempt.rewind();
        attempt
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    pub fn is_met(&self, condition: usize) -> bool {
        self.met[condition]
    }

    /// Whether it stands at the start, where pieces are placed.
    pub fn is_building(&self) -> bool {
        self.world.generation == 0 && !self.is_playing
    }

    /// Back to the start, with the pieces where they are.
    pub fn rewind(&mut self) {
        self.world = self.level.world.clone();
        for &(at, turn) in &self.pieces {
            edit::stamp(&mut self.world, &turn.apply(&self.level.piece), at);
        }
        self.met = self.level.conditions.iter().map(|condition| condition.when == When::Always).collect();
        self.verdict = None;
        self.is_playing = false;
        self.checkpoints = vec![(self.world.clone(), self.met.clone())];
    }

    pub fn fits(&self, (at, turn): Piece) -> Result<(), Misfit> {
        let (cells, place) = self.shape_of((at, turn));
        let is_taken =
            |&(x, y, _): &(u32, u32, u8)| self.world.grid().get(place.left + x as i32, place.top + y as i32).is_some();
        match () {
            () if !self.level.area.encloses(place) => Err(Misfit::Outside),
            () if cells.organisms(cells.area()).iter().any(is_taken) => Err(Misfit::Taken),
            () if self.pieces.len() >= self.level.budget => Err(Misfit::OverBudget),
            () => Ok(()),
        }
    }

    pub fn place(&mut self, piece: Piece) -> Result<(), Misfit> {
        self.rewind();
        self.fits(piece)?;
        self.pieces.push(piece);
        self.rewind();
        Ok(())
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

    /// The stars that it has won since this was last asked, however briefly it stood solved.
    pub fn take_stars(&mut self) -> Option<u8> {
        self.stars_won.take()
    }

    /// One generation, judged.
    pub fn step(&mut self) {
        if self.verdict.is_some() || self.engine.advance(&mut self.world, 1).is_err() {
            return;
        }
        let conditions = &self.level.conditions;
        let is_last = self.world.generation >= self.level.generations;
        for (condition, met) in conditions.iter().zip(&mut self.met) {
            let holds = condition.count.contains(&condition.measure(self.world.grid()));
            *met = match condition.when {
                When::End => holds,
                When::Once => *met || holds,
                When::Always => *met && holds,
            };
        }
        let is_lost = |(condition, &met): (&Condition, &bool)| !met && (is_last || condition.when == When::Always);
        let is_won = self.met.iter().all(|&met| met)
            && (is_last || conditions.iter().all(|condition| condition.when == When::Once));
        let failure = conditions.iter().zip(&self.met).position(is_lost).map(Verdict::Failed);
        self.verdict = failure.or(is_won.then(|| Verdict::Solved { stars: self.level.stars(self.pieces.len()) }));
        if let Some(Verdict::Solved { stars }) = self.verdict {
            self.stars_won = self.stars_won.max(Some(stars));
        }
        self.is_playing &= self.verdict.is_none();
        if self.world.generation == CHECKPOINT * self.checkpoints.len() as u64 {
            self.checkpoints.push((self.world.clone(), self.met.clone()));
        }
    }

    pub fn step_back(&mut self) {
        let generation = self.world.generation.saturating_sub(1);
        (self.world, self.met) = self.checkpoints[(generation / CHECKPOINT) as usize].clone();
        self.verdict = None;
        self.is_playing = false;
        (0..generation % CHECKPOINT).for_each(|_| self.step());
    }

    pub fn tick(&mut self, seconds: f64) {
        if self.is_playing {
            (0..self.pace.due(seconds, 50)).for_each(|_| self.step());
        }
    }

    /// Runs to a verdict at once.
    pub fn judge(&mut self) -> Option<Verdict> {
        (0..self.level.generations).for_each(|_| self.step());
        self.verdict
    }
}

/// The most stars won on each built-in level, by name.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stars {
    #[serde(default)]
    stars: BTreeMap<String, u8>,
}

impl Stars {
    const FILE: &str = "puzzles.toml";

    pub fn load(store: &Store) -> Self {
        store.load(Self::FILE).unwrap_or_default()
    }

    pub fn of(&self, level: &Level) -> u8 {
        self.stars.get(&level.name).map_or(0, |&stars| stars.min(3))
    }

    /// Keeps a result if it is the best so far, along with whatever another window has won meanwhile.
    pub fn award(&mut self, level: &Level, stars: u8, store: &Store) {
        if stars > self.of(level) {
            let name = level.name.clone();
            self.stars.insert(name.clone(), stars);
            store.update(Self::FILE, move |stored: &mut Self| {
                let best = stored.stars.entry(name).or_default();
                *best = stars.max(*best);
            });
        }
    }
}
