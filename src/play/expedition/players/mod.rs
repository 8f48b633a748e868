//! Computer players, which measure the balance and vouch for each fight before anyone plays it.

mod drafting;
mod spots;
mod tactics;
mod trials;

use rand::Rng;
use serde::Serialize;
pub use trials::{Tally, Trial};

use super::{
    arena,
    board::{Board, Nest, Outcome, TURN, WIDTH},
    catalog::{Card, Perks},
    chance,
    fight::Fight,
    route::{Encounter, Rank},
    run::{Run, Stage},
    setup::Setup,
};
use crate::engine::Engine;

/// Enough for nests to become as weak as they can be.
const MAX_ATTEMPTS: u32 = 60;
/// One sloppy win may be luck of aim.
const PROOFS: u32 = 2;
const DEFEATS_PER_EASING: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Style {
    /// Plays no card
    Idle,
    /// Plays any cards anywhere
    Random,
    /// Seeks the best result of this turn, and drafts at random
    Greedy,
    /// Looks a turn further, and drafts for the enemies to come
    Planner,
}

#[derive(Clone, Copy, Debug)]
pub struct Player {
    pub style: Style,
    /// Whether each card lands up to a cell from where it was meant to.
    pub is_sloppy: bool,
}

impl Player {
    /// Makes the run's next move: a choice, or a whole turn of a fight.
    pub fn step(self, run: &mut Run, engine: &mut Engine, rng: &mut impl Rng) {
        if run.stage == Stage::Arriving {
            run.stage = run.prepare_fight().map_or(Stage::Map, |fight| Stage::Fight(fight.into()));
        } else if let Some(fight) = run.fight_mut() {
            self.plan(fight, engine, rng);
            run.commit(engine);
        } else {
            run.choose(drafting::choose(self.style, run, rng));
        }
    }
}

/// The first candidate for an encounter that hurts if left alone, and that a sloppy planner wins twice with the
/// starting deck and `health`. Region by region, more of that deck is upgraded, or no late fight could trouble a grown
/// one.
pub fn fair_board(encounter: &Encounter, setup: Setup, health: i32) -> Board {
    let mut engine = Engine::single_threaded();
    let upgraded =
        |(place, &card): (usize, &Card)| if place % 2 < encounter.region.index() { card.upgraded() } else { card };
    let deck: Vec<Card> = setup.deck.cards.iter().enumerate().map(upgraded).collect();
    let candidate = |attempt, defeats: i32, hardships| Board {
        health,
        ..arena::lay_out(encounter, hardships, attempt, defeats / DEFEATS_PER_EASING)
    };
    let mut defeats = 0;
    let mut is_fair = |attempt: &u32| {
        let board = candidate(*attempt, defeats, Perks::default());
        if !is_threat(&board, encounter.rank, &mut engine) {
            return false;
        }
        let is_won = (0..PROOFS).all(|proof| is_winnable(&board, &deck, proof, &mut engine));
        defeats += i32::from(!is_won);
        is_won
    };
    let attempt = (0..MAX_ATTEMPTS).find(&mut is_fair).unwrap_or(0);
    // A tier's hardships come on top, or the easing would only undo them.
    candidate(attempt, defeats, setup.hardships())
}

fn is_threat(board: &Board, rank: Rank, engine: &mut Engine) -> bool {
    // The first fight's lesson needs something to eat in the light.
    let is_in_reach = board.hearts.iter().any(|heart| board.nearest_enemy(heart.at, 20).is_some());
    let mut idle = board.clone();
    idle.run(engine, 3 * TURN);
    // Some rules can jam between two stones.
    let is_loose =
        |nest: &Nest| idle.world.grid().nearest((0, nest.at.1), WIDTH / 2, |id| id == nest.species).is_some();
    idle.health < board.health && board.nests.iter().all(is_loose) && (is_in_reach || rank != Rank::Opening)
}

fn is_winnable(board: &Board, deck: &[Card], proof: u32, engine: &mut Engine) -> bool {
    let mut fight = Fight::new(board.clone(), deck);
    let mut rng = chance(board.world.seed, proof);
    while fight.board.outcome().is_none() {
        Player { style: Style::Planner, is_sloppy: true }.plan(&mut fight, engine, &mut rng);
        fight.commit(engine);
    }
    fight.board.outcome() == Some(Outcome::Won)
}
