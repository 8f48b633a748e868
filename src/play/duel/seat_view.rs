//! One seat's view of a match, and what it may place.

use serde::{Deserialize, Serialize};

use super::{Card, GENERATIONS_PER_ROUND, Match, ROUNDS};
use crate::{
    play::{
        edit::{self, Point, Turn},
        field::Field,
        forecast::Question,
    },
    world::{CellGrid, Edges, MAX_SIDE, Rect, SpeciesId, World},
};

/// How far from its own ground a seat may place the middle of a card.
const REACH: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub card: Card,
    pub turn: Turn,
    /// Its middle.
    pub at: Point,
}

impl Placement {
    pub fn footprint(self) -> Rect {
        edit::footprint(self.card.shape(self.turn), self.at)
    }

    /// The one, two or four cells in its very middle.
    pub fn middle(self) -> Rect {
        let place = self.footprint();
        place.resized(2 - place.width() % 2, 2 - place.height() % 2)
    }

    /// Whether it is on the board at all. Where edges wrap, so is a card in the margin, which comes in opposite.
    pub(super) fn check_fit(self, world: &World) -> Result<(), Misplay> {
        // No further out than this, its footprint can be worked out without overflow.
        let is_near = world.grid().area().grown(MAX_SIDE).contains(self.at.0, self.at.1);
        let fits = is_near
            && match world.edges {
                Edges::Wrap => edit::with_wrapped_copies(world, self.middle()).next().is_some(),
                _ => world.grid().area().encloses(self.footprint()),
            };
        fits.then_some(()).ok_or(Misplay::OffTheBoard)
    }

    pub fn put(self, world: &mut World, seat: usize) {
        edit::stamp(world, &self.card.cells(self.turn, seat as SpeciesId), self.at);
    }
}

/// A plan alone on a board like `world`'s.
pub(super) fn cells_of(plan: &[Placement], seat: usize, world: &World) -> CellGrid {
    let mut own = world.clone().with_grid(CellGrid::new(world.grid().width(), world.grid().height()));
    plan.iter().for_each(|placement| placement.put(&mut own, seat));
    own.grid().clone()
}

/// The energy that a plan takes.
pub(super) fn cost(plan: &[Placement]) -> u32 {
    plan.iter().map(|placement| placement.card.price()).sum()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misplay {
    #[error("That card is not in your hand")]
    NotInHand,
    #[error("Not enough energy")]
    TooDear,
    #[error("Too far from your ground")]
    OutOfReach,
    #[error("It must fit inside the walls")]
    OffTheBoard,
}

/// It holds neither the other seats' hands and plans nor the real seed, so an opponent cannot use them.
#[derive(Clone, Debug, PartialEq)]
pub struct SeatView {
    pub field: Field,
    pub seat: usize,
    pub seats: usize,
    pub rounds_left: usize,
    pub energy: u32,
    pub hand: Vec<Card>,
    /// The cells on which the middle of a card may go.
    pub zone: CellGrid,
    /// Seeds an opponent's search.
    pub(super) luck: u64,
}

impl SeatView {
    pub(super) fn new(game: &Match, seat: usize, homes: &CellGrid, luck: u64) -> Self {
        let mut field = game.field.clone();
        field.world.seed = 0;
        let mut zone = CellGrid::new(homes.width(), homes.height());
        for ground in [homes, &field.ground] {
            let Ok(()) = ground.try_rows::<std::convert::Infallible>(ground.area(), |runs| {
                for run in runs.iter().filter(|run| usize::from(run.species) == seat) {
                    let near = Rect::new(run.x, run.y, run.len, 1).grown(REACH);
                    edit::with_wrapped_copies(&field.world, near).for_each(|area| zone.fill(area, Some(0)));
                }
                Ok(())
            });
        }
        let own = &game.seats[seat];
        let rounds_left = ROUNDS.saturating_sub(game.rounds.len());
        Self {
            field,
            seat,
            seats: game.seats.len(),
            rounds_left,
            energy: own.energy,
            hand: own.hand.clone(),
            zone,
            luck,
        }
    }

    pub fn energy_after(&self, plan: &[Placement]) -> u32 {
        self.energy.saturating_sub(cost(plan))
    }

    /// Whether `card` can still be played after `plan`, wherever it goes.
    pub fn affords(&self, plan: &[Placement], card: Card) -> Result<(), Misplay> {
        if plan.iter().filter(|placement| placement.card == card).count()
            >= self.hand.iter().filter(|&&held| held == card).count()
        {
            return Err(Misplay::NotInHand);
        }
        if card.price() > self.energy_after(plan) { Err(Misplay::TooDear) } else { Ok(()) }
    }

    pub fn allows(&self, plan: &[Placement], placement: Placement) -> Result<(), Misplay> {
        self.affords(plan, placement.card)?;
        let world = &self.field.world;
        let mut middle = edit::with_wrapped_copies(world, placement.middle()).flat_map(Rect::points);
        middle.find_map(|(x, y)| self.zone.get(x, y)).ok_or(Misplay::OutOfReach)?;
        placement.check_fit(world)
    }

    /// Whether any card can still be played after `plan`.
    pub fn affords_any(&self, plan: &[Placement]) -> bool {
        self.hand.iter().any(|&card| self.affords(plan, card).is_ok())
    }

    /// What the cards of `added` would do this round on top of `plan`, if nobody placed anything else.
    pub fn question(&self, plan: &[Placement], added: &[Placement]) -> Question {
        let Field { world, ground } = self.with(plan);
        let (stamp, at) = if let [only] = added {
            (only.card.cells(only.turn, self.seat as SpeciesId), only.at)
        } else {
            let cells = cells_of(added, self.seat, &world);
            let around_origin = edit::footprint(&cells, (0, 0));
            (cells, (-around_origin.left, -around_origin.top))
        };
        Question { ground: Some(ground), generations: GENERATIONS_PER_ROUND, ..Question::about(&world, stamp, at) }
    }

    /// The field with the seat's own placements on it.
    pub fn with(&self, plan: &[Placement]) -> Field {
        let mut field = self.field.clone();
        plan.iter().for_each(|placement| placement.put(&mut field.world, self.seat));
        field.claim();
        field
    }
}
