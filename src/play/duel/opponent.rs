//! The computer's seats. They try placements in simulation; a stronger one tries more, and looks more carefully.
//! Effort is a count of simulations, never a time, so that a seed always gives the same match.

use std::{fmt, str::FromStr};

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use super::{Card, GENERATIONS_PER_ROUND, Match, Placement, ROUNDS, SeatView, maps};
use crate::{
    engine::Engine,
    play::{
        edit::{Point, Turn},
        field::Field,
    },
    world::SpeciesId,
};

/// Simulations claim ground only this often, which misses a little of it and is several times faster.
const STRIDE: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Player {
    Person,
    Random,
    Easy,
    Normal,
    Hard,
    /// Is dealt one card every round and plays no other, with the search of [`Self::Normal`].
    Only(Card),
    /// The same with five copies, which no real hand has. It shows whether a price is too low.
    Five(Card),
}

const NAMES: [(Player, &str); 5] = [
    (Player::Person, "person"),
    (Player::Random, "random"),
    (Player::Easy, "easy"),
    (Player::Normal, "normal"),
    (Player::Hard, "hard"),
];

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Only(card) => write!(f, "only:{}", card.name()),
            Self::Five(card) => write!(f, "five:{}", card.name()),
            _ => f.write_str(NAMES.iter().find(|(player, _)| player == self).map_or("", |(_, name)| name)),
        }
    }
}

impl FromStr for Player {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text.trim())).map(|(player, _)| *player);
        match text.split_once(':') {
            Some(("only", card)) => Card::try_from(card.to_owned()).map(Self::Only),
            Some(("five", card)) => Card::try_from(card.to_owned()).map(Self::Five),
            _ => named.ok_or("the players are random, easy, normal, hard, only:CARD and five:CARD".into()),
        }
    }
}

impl From<Player> for String {
    fn from(player: Player) -> Self {
        player.to_string()
    }
}

impl TryFrom<String> for Player {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

const NORMAL: Effort = Effort { tries: 32, finalists: 1, retrials: 0, horizon: 1 };

/// How hard a player looks for each card that it plays.
#[derive(Clone, Copy)]
struct Effort {
    /// Placements tried at random.
    tries: usize,
    /// The best of those, tried again under this many more seeds each.
    finalists: usize,
    retrials: usize,
    /// Rounds to look ahead.
    horizon: usize,
}

struct Search<'a> {
    seat_view: &'a SeatView,
    spots: Vec<Point>,
    horizon: usize,
    rng: Xoshiro256PlusPlus,
    engine: Engine,
}

impl<'a> Search<'a> {
    fn new(seat_view: &'a SeatView, horizon: usize) -> Self {
        let spots = seat_view.zone.organisms(seat_view.zone.area()).into_iter().map(|(x, y, _)| (x, y)).collect();
        let rng = Xoshiro256PlusPlus::seed_from_u64(seat_view.luck);
        Self {
            seat_view,
            spots,
            horizon: horizon.min(seat_view.rounds_left).max(1),
            rng,
            engine: Engine::single_threaded(),
        }
    }

    /// Any legal addition to `plan`.
    fn any_placement(&mut self, plan: &[Placement]) -> Option<Placement> {
        let cards: Vec<Card> =
            self.seat_view.hand.iter().copied().filter(|&card| self.seat_view.affords(plan, card).is_ok()).collect();
        let card = *cards.choose(&mut self.rng)?;
        let mut attempts = (0..100).filter_map(|_| {
            let turn = Turn::nth(self.rng.random());
            let &(x, y) = self.spots.choose(&mut self.rng)?;
            // Any of its middle cells may be the one on the spot, or the search would lean up and to the left.
            let middle = Placement { card, turn, at: (0, 0) }.middle();
            let dx = self.rng.random_range(middle.left..middle.right);
            let dy = self.rng.random_range(middle.top..middle.bottom);
            Some(Placement { card, turn, at: (x - dx, y - dy) })
        });
        attempts.find(|&placement| self.seat_view.allows(plan, placement).is_ok())
    }

    /// The seat's ground less its rivals' mean, averaged over the rounds ahead, if nobody placed anything else.
    fn value(&mut self, field: &Field, addition: Option<Placement>, seed: u32) -> f64 {
        let mut field = field.clone();
        let seat = self.seat_view.seat;
        let seats = self.seat_view.seats;
        field.world.seed = seed;
        if let Some(placement) = addition {
            placement.put(&mut field.world, seat);
        }
        let mut total = 0.0;
        for _ in 0..self.horizon {
            field.advance(&mut self.engine, GENERATIONS_PER_ROUND, STRIDE);
            let share = |other: usize| if other == seat { 1.0 } else { -1.0 / (seats - 1) as f64 };
            total += (0..seats)
                .map(|other| share(other) * field.ground.population_of(other as SpeciesId) as f64)
                .sum::<f64>();
        }
        total / self.horizon as f64
    }

    /// The addition to `plan` that gains the most for its price, and that gain.
    fn best(&mut self, plan: &[Placement], effort: Effort) -> Option<(Placement, f64)> {
        let field = self.seat_view.with(plan);
        let mut candidates: Vec<(Placement, f64)> =
            (0..effort.tries).filter_map(|_| Some((self.any_placement(plan)?, 0.0))).collect();
        // Priced a little above its cost, a card is not chosen merely for being cheap.
        let worth = |(placement, gain): &(Placement, f64)| gain / f64::from(placement.card.price() + 2);
        for _ in (0..=effort.retrials).take_while(|_| effort.tries > 0) {
            let seed = self.rng.random();
            let baseline = self.value(&field, None, seed);
            for (placement, gain) in &mut candidates {
                *gain += (self.value(&field, Some(*placement), seed) - baseline) / (effort.retrials + 1) as f64;
            }
            candidates.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
            candidates.truncate(effort.finalists);
        }
        candidates.first().copied()
    }
}

/// A plan for one round; an empty one for a person.
pub fn think(player: Player, seat_view: &SeatView) -> Vec<Placement> {
    let effort = match player {
        Player::Person => return Vec::new(),
        Player::Random => None,
        Player::Easy => Some(Effort { tries: 2, finalists: 1, retrials: 0, horizon: 1 }),
        Player::Normal | Player::Only(_) | Player::Five(_) => Some(NORMAL),
        Player::Hard => Some(Effort { tries: 200, finalists: 10, retrials: 2, horizon: 2 }),
    };
    let mut search = Search::new(seat_view, effort.map_or(1, |effort| effort.horizon));
    let mut plan = Vec::new();
    while let Some(placement) = match effort {
        Some(effort) => search.best(&plan, effort).map(|(placement, _)| placement),
        None => search.any_placement(&plan),
    } {
        plan.push(placement);
    }
    plan
}

/// What a card is priced by: the lead in ground that it gains when placed with the care of [`Player::Normal`], over two
/// rounds and under a fresh seed, as a mean over every round of `matches` matches between easy players.
pub fn yield_of(card: Card, matches: u32) -> f64 {
    let mut engine = Engine::single_threaded();
    let mut total = 0.0;
    for seed in 0..matches {
        let mut game = Match::new(&maps()[seed as usize % maps().len()], &[Player::Easy; 2], seed);
        while !game.is_over() {
            let seat_view = SeatView { hand: vec![card], energy: u32::MAX, ..game.seat_view(0) };
            let chosen = Search::new(&seat_view, 1).best(&[], NORMAL).map(|(placement, _)| placement);
            let mut judge = Search::new(&seat_view, 2);
            total += judge.value(&seat_view.field, chosen, seed) - judge.value(&seat_view.field, None, seed);
            super::tournament::play_round(&mut game, &mut engine);
        }
    }
    total / f64::from(matches) / ROUNDS as f64
}

/// The price of a card with some [yield](yield_of).
pub fn price_for(gain: f64) -> u32 {
    const GROUND_PER_ENERGY: f64 = 32.0;
    ((gain / GROUND_PER_ENERGY).round() as u32).max(1)
}
