//! The exact future of a board, generation by generation, for the player to look through before committing.

use super::{
    board::{Board, Event, MEADOW, News, Outcome, TURN, shapes::AREA},
    catalog::{Creature, Known},
};
use crate::{
    engine::Engine,
    play::{edit::Point, meals},
    world::{CellGrid, Rect, Rgb, SpeciesId, World},
};

/// What one pack or brood has eaten of another species.
#[derive(Clone, Debug, PartialEq)]
pub struct Feast {
    pub hunter: String,
    pub prey: String,
    pub is_players: bool,
    pub cells: usize,
}

/// What a turn does to a cell, in broad strokes that a seething enemy does not blur.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// One of the player's creatures or ships passes over it.
    Swept,
    /// An enemy spreads to it, if only for a while.
    Taken(Rgb),
    /// An enemy is gone from it, for some other reason.
    Freed,
}

pub struct Outlook {
    /// The board as it is, and after each generation of this turn and the next, or until the fight is decided.
    pub frames: Vec<Board>,
    pub events: Vec<Event>,
}

impl Outlook {
    pub fn of(mut board: Board) -> Self {
        let mut engine = Engine::single_threaded();
        let mut outlook = Self { frames: vec![board.clone()], events: Vec::new() };
        while outlook.frames.len() as u64 <= 2 * TURN && board.outcome().is_none() {
            board.run(&mut engine, 1);
            outlook.events.append(&mut board.events);
            outlook.frames.push(board.clone());
        }
        outlook
    }

    pub fn start(&self) -> &Board {
        &self.frames[0]
    }

    /// The board so many generations ahead, or as far as the outlook goes.
    pub fn frame(&self, ahead: usize) -> &Board {
        &self.frames[ahead.min(self.frames.len() - 1)]
    }

    fn turn_frames(&self) -> &[Board] {
        &self.frames[..self.frames.len().min(TURN as usize + 1)]
    }

    /// The board after this turn.
    pub fn end(&self) -> &Board {
        self.frame(TURN as usize)
    }

    pub fn is_this_turn(&self, event: &Event) -> bool {
        event.generation <= self.start().generation() + TURN
    }

    pub fn this_turn(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().filter(|event| self.is_this_turn(event))
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.end().outcome()
    }

    /// The cells that this turn changes.
    pub fn changes(&self) -> Vec<(Point, Change)> {
        let start = self.start();
        let mut ground = CellGrid::new(AREA.width(), AREA.height());
        let mut swept = ground.clone();
        for board in self.turn_frames() {
            let mut own = board.world.grid().clone();
            own.relabel(|id| (id > MEADOW && board.nest_of(id).is_none()).then_some(0));
            swept.paste(&own, 0, 0);
            let mut broods = board.world.grid().clone();
            broods.relabel(|id| board.nest_of(id).map(|_| id));
            ground.paste(&broods, 0, 0);
        }
        let [before, ever, after] =
            [start.world.grid(), &ground, self.end().world.grid()].map(|grid| territory(start, grid));
        let change = |(x, y)| {
            let change = match (before.get(x, y), ever.get(x, y)) {
                _ if swept.get(x, y).is_some() => Change::Swept,
                _ if start.world.grid().get(x, y).is_some_and(|id| id < MEADOW) => return None,
                (None, Some(id)) => Change::Taken(start.nests[start.nest_of(id)?].form(start.generation()).color),
                (Some(_), _) if after.get(x, y).is_none() => Change::Freed,
                _ => return None,
            };
            Some(((x, y), change))
        };
        AREA.points().filter_map(change).collect()
    }

    /// A creature that is about in this turn, and neither eats nor comes to a nest.
    pub fn unfed(&self, feasts: &[Feast]) -> Option<Known<Creature>> {
        let is_busy = |creature: Known<Creature>| {
            let stings = |event: &Event| matches!(event.news, News::Cracked { by: Some(by), .. } | News::Glanced(by) if by == creature);
            feasts.iter().any(|feast| feast.hunter == creature.name) || self.this_turn().any(stings)
        };
        let earlier = self.turn_frames().iter().rev().skip(1);
        earlier.flat_map(|board| &board.packs).map(|pack| pack.creature).find(|&creature| !is_busy(creature))
    }

    /// Who eats how much in this turn, the largest first.
    pub fn feasts(&self) -> Vec<Feast> {
        let name = |world: &World, id: SpeciesId| world.species()[usize::from(id)].name.clone().unwrap_or_default();
        let mut feasts: Vec<Feast> = Vec::new();
        let mut engine = Engine::single_threaded();
        for before in self.turn_frames().iter().rev().skip(1) {
            // Stepped again, since the next frame may also hold what a beat has sown.
            let mut after = before.world.clone();
            engine.advance(&mut after, 1).ok();
            let mut meals = meals::between(&before.world, &after, after.grid().area());
            meals.sort_unstable_by_key(|meal| (meal.hunter, meal.prey));
            for same in meals.chunk_by(|a, b| (a.hunter, a.prey) == (b.hunter, b.prey)) {
                let hunter = name(&after, same[0].hunter);
                let prey = name(&after, same[0].prey);
                let is_players = before.nest_of(same[0].hunter).is_none();
                match feasts.iter_mut().find(|feast| feast.hunter == hunter && feast.prey == prey) {
                    Some(feast) => feast.cells += same.len(),
                    None => feasts.push(Feast { hunter, prey, is_players, cells: same.len() }),
                }
            }
        }
        feasts.sort_by_key(|feast| std::cmp::Reverse(feast.cells));
        feasts
    }
}

/// The cells of `grid` that hold one of a board's broods, and their neighbours.
fn territory(board: &Board, grid: &CellGrid) -> CellGrid {
    let mut territory = CellGrid::new(AREA.width(), AREA.height());
    grid.for_each(AREA, |x, y, id| {
        if board.nest_of(id).is_some() {
            territory.fill(Rect::new(x - 1, y - 1, 3, 3), Some(id));
        }
    });
    territory
}
