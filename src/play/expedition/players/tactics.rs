//! How a computer player plans a turn: by trying cards on a copy of the board, one after another.

use rand::{
    Rng, RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use super::{Player, Style, spots};
use crate::{
    engine::Engine,
    play::expedition::{
        board::{
            Aim, Board, MEADOW, Nest, Outcome, Play, TURN,
            shapes::{distance, is_within},
        },
        fight::Fight,
    },
};

/// The simulations behind the first card of a turn, and behind each later one. They are the same for every style.
const FIRST_TRIES: usize = 24;
const LATER_TRIES: usize = 12;

/// What things are worth to a player.
const HEALTH: i32 = 1000;
const SHELL: i32 = 600;
const NEST: i32 = 700;

impl Player {
    /// Fills in the fight's plan.
    pub fn plan(self, fight: &mut Fight, engine: &mut Engine, rng: &mut impl Rng) {
        while let Some((slot, Play { at, facing, .. })) = self.next_play(fight, engine, rng) {
            let mut slip = || if self.is_sloppy { rng.random_range(-1..=1) } else { 0 };
            let slipped = (at.0 + slip(), at.1 + slip());
            // The game refuses a click in the dark, and a person would click again.
            if fight.place(slot, slipped, facing).or_else(|_| fight.place(slot, at, facing)).is_err() {
                break;
            }
        }
    }

    fn next_play(self, fight: &Fight, engine: &mut Engine, rng: &mut impl Rng) -> Option<(usize, Play)> {
        let mut cards: Vec<_> =
            (0..fight.hand.len()).filter_map(|slot| Some((slot, fight.playable(slot).ok()?))).collect();
        cards.dedup_by_key(|(_, card)| *card);
        if cards.is_empty() || self.style == Style::Idle {
            return None;
        }
        let board = fight.planned();
        let mut any_play =
            || cards.choose(rng).and_then(|&(slot, card)| Some((slot, spots::anywhere(&board, card, rng)?)));
        if self.style == Style::Random {
            return any_play();
        }
        let tries = if fight.plan.is_empty() { FIRST_TRIES } else { LATER_TRIES };
        let fillers: Vec<_> = (0..tries).filter_map(|_| any_play()).collect();
        let mut likely: Vec<_> = (cards.iter())
            .flat_map(|&(slot, card)| spots::likely(&board, card).into_iter().map(move |play| (slot, play)))
            .collect();
        likely.shuffle(rng);
        let untouched = self.judge(board.clone(), engine);
        let gain = |(slot, play): (usize, Play)| {
            let mut tried = board.clone();
            tried.play(play);
            // Energy is scarce only while there are other cards to spend it on.
            let cost = if cards.len() > 1 { play.card.cost(board.perks) } else { 0 };
            ((self.judge(tried, engine) - untouched) * 4 / (2 + cost), slot, play)
        };
        // Of equals, the first: a likely spot rather than a random one.
        let best = likely.into_iter().chain(fillers).take(tries).map(gain).min_by_key(|&(gain, ..)| -gain);
        best.filter(|&(gain, ..)| gain >= 0).map(|(_, slot, play)| (slot, play))
    }

    fn judge(self, mut board: Board, engine: &mut Engine) -> i32 {
        // Light counts both while the turn's other cards are played, and once the enemy has snuffed what it can.
        let light = reach(&board);
        board.run(engine, TURN);
        let after_one = result(&board);
        let prospects = prospects(&board) + i32::midpoint(light, reach(&board));
        if self.style != Style::Planner {
            return after_one + prospects;
        }
        board.run(engine, TURN);
        // The next turn's cards may yet ward off a blow, so only half of what it brings counts.
        i32::midpoint(after_one, result(&board)) + prospects
    }
}

/// How a board stands: health, nests, and how much enemy there is.
fn result(board: &Board) -> i32 {
    let grid = board.world.grid();
    let urgency = if board.aim == Aim::Overrun { 4 } else { 1 };
    let nests: i32 = board.standing_nests().map(|nest| NEST + SHELL * nest.shell).sum();
    let enemies: u64 = board.nests.iter().map(|nest| grid.population_of(nest.species)).sum();
    let ending = match board.outcome() {
        Some(Outcome::Won) => 3 * HEALTH,
        Some(Outcome::Lost) => -10 * HEALTH,
        None => 0,
    };
    ending + HEALTH * (board.health + board.shields) - nests * urgency / 4 - enemies as i32 / 4
        + 6 * grid.population_of(MEADOW) as i32
}

/// What a board promises for later: releases on their way, and room round the hearts.
fn prospects(board: &Board) -> i32 {
    let room = |at| board.nearest_enemy(at, 18).map_or(18, |(enemy, _)| distance(at, enemy));
    let mut worth: i32 = board.hearts.iter().map(|heart| 12 * room(heart.at)).sum();
    for nest in board.nests.iter().filter(|_| board.aim == Aim::Overrun) {
        if !nest.stands() {
            continue;
        }
        let is_aimed = |at| is_within(at, nest.at, 18);
        let late = board.charges.iter().filter(|charge| is_aimed(charge.at));
        worth += late.map(|charge| SHELL / 3 * charge.card.sting(board.perks)).sum::<i32>();
        let heading = board.flights.iter().filter(|ship| is_aimed(ship.facing.offset(ship.at, ship.range, 0)));
        worth += heading.map(|ship| SHELL / 3 * ship.card.sting(board.perks)).sum::<i32>();
    }
    worth
}

/// How near the light comes to the nests.
fn reach(board: &Board) -> i32 {
    let gap = |nest: &Nest| (distance(spots::spearhead(board, nest.at), nest.at) - nest.shade() - 3).max(0);
    board.standing_nests().filter(|_| board.aim == Aim::Overrun).map(|nest| -28 * gap(nest)).sum()
}
