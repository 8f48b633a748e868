//! The duel: two to four species place patterns in secret, the board plays a round, and ground scores.

mod cards;
mod maps;
mod opponent;
mod seat_view;
mod table;
mod tournament;

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IteratorRandom};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

pub use self::{
    cards::{Card, Role},
    maps::{Map, maps},
    opponent::{Player, price_for, think, yield_of},
    seat_view::{Misplay, Placement, SeatView},
    table::{DuelEvent, Phase, Table},
    tournament::{Tally, play_out, tournament},
};
use super::field::Field;
use crate::{
    engine::Engine,
    world::{CellGrid, SpeciesId},
};

pub const GENERATIONS_PER_ROUND: u64 = 40;
/// What a cell of ground is worth after each round. Late rounds count for more, so that no lead is safe.
pub const ROUND_WEIGHTS: [u64; 8] = [1, 1, 1, 1, 2, 2, 3, 4];
pub const ROUNDS: usize = ROUND_WEIGHTS.len();
pub const HAND: usize = 5;
pub const INCOME: u32 = 12;
/// The most unspent energy that carries over.
pub const MAX_SAVINGS: u32 = 6;
/// A seat with less than these percentages of the leader's ground gets one more energy for each.
pub const HELP_BELOW: [u64; 3] = [90, 78, 66];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seat {
    pub player: Player,
    /// At the start of the round.
    pub energy: u32,
    /// How much of that is help for trailing.
    pub help: u32,
    pub hand: Vec<Card>,
    pub plan: Vec<Placement>,
    pub is_ready: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// The field with everyone's placements on it.
    pub opening: Field,
    pub plans: Vec<Vec<Placement>>,
    /// Each seat's ground at its end.
    pub held: Vec<u64>,
}

/// A match between rounds. It holds all of its own state, so that a saved one outlives changes to maps and prices.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Match {
    pub map: String,
    seed: u32,
    /// The ground at the start is each seat's home, where it may always place.
    start: Field,
    pub field: Field,
    pub seats: Vec<Seat>,
    pub rounds: Vec<Round>,
}

impl Serialize for Match {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Match {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let game = Self::deserialize(deserializer)?;
        game.is_sound().then_some(game).ok_or_else(|| D::Error::custom("no match could have come to this"))
    }
}

/// What a stream of random numbers is for; no stream gives away another.
#[derive(Clone, Copy)]
enum Stream {
    Map,
    Deal,
    Thought,
}

fn stream(seed: u32, purpose: Stream, seat: usize, round: usize) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(
        u64::from(seed) << 32 | (purpose as u64) << 16 | (seat as u64) << 8 | round as u64,
    )
}

impl Match {
    /// The map must [suit](Map::suits) the number of players.
    pub fn new(map: &Map, players: &[Player], seed: u32) -> Self {
        let start = map.lay_out(players.len(), &mut stream(seed, Stream::Map, 0, 0));
        let seat = |&player| Seat { player, energy: 0, help: 0, hand: Vec::new(), plan: Vec::new(), is_ready: false };
        let mut game = Self {
            map: map.name.clone(),
            seed,
            field: start.clone(),
            start,
            seats: players.iter().map(seat).collect(),
            rounds: Vec::new(),
        };
        game.begin_round();
        game
    }

    pub fn is_over(&self) -> bool {
        self.rounds.len() >= ROUNDS
    }

    /// The number of seats that no computer plays.
    pub fn people(&self) -> usize {
        self.seats.iter().filter(|seat| seat.player == Player::Person).count()
    }

    /// Each seat's ground on a field of this match.
    pub fn held(&self, field: &Field) -> Vec<u64> {
        (0..self.seats.len()).map(|seat| field.ground.population_of(seat as SpeciesId)).collect()
    }

    /// Each seat's points after some of the rounds played.
    pub fn scores(&self, rounds: usize) -> Vec<u64> {
        let points = |seat: usize| {
            self.rounds.iter().take(rounds).zip(ROUND_WEIGHTS).map(|(round, weight)| round.held[seat] * weight).sum()
        };
        (0..self.seats.len()).map(points).collect()
    }

    /// Who is ahead after some rounds, unless it is a tie.
    pub fn leader(&self, rounds: usize) -> Option<usize> {
        let scores = self.scores(rounds);
        let best = scores.iter().max()?;
        scores
            .iter()
            .position(|score| score == best)
            .filter(|_| scores.iter().filter(|&score| score == best).count() == 1)
    }

    /// All that a seat may know while it plans.
    pub fn seat_view(&self, seat: usize) -> SeatView {
        let luck = stream(self.seed, Stream::Thought, seat, self.rounds.len()).next_u64();
        SeatView::new(self, seat, &self.start.ground, luck)
    }

    fn begin_round(&mut self) {
        let held = self.held(&self.field);
        let most = held.iter().copied().max().unwrap_or(0);
        for (index, (seat, held)) in self.seats.iter_mut().zip(held).enumerate() {
            let plan = std::mem::take(&mut seat.plan);
            let unspent = seat.energy.saturating_sub(seat_view::cost(&plan));
            seat.help = HELP_BELOW.iter().filter(|&&percent| held * 100 < most * percent).count() as u32;
            seat.energy = unspent.min(MAX_SAVINGS) + INCOME + seat.help;
            seat.is_ready = false;
            seat.hand = match seat.player {
                Player::Only(card) => vec![card],
                Player::Five(card) => vec![card; HAND],
                _ => deal(&mut stream(self.seed, Stream::Deal, index, self.rounds.len())),
            };
        }
    }

    /// Shows every plan at once, plays the round, scores it and begins the next.
    pub fn play_round(&mut self, engine: &mut Engine) {
        let plans: Vec<_> = self.seats.iter().map(|seat| seat.plan.clone()).collect();
        let placed = |(seat, plan): (usize, &Vec<Placement>)| seat_view::cells_of(plan, seat, &self.field.world);
        let layers: Vec<CellGrid> = plans.iter().enumerate().map(placed).collect();
        for layer in &layers {
            layer.for_each(layer.area(), |x, y, species| {
                // Where two seats place on one cell, neither does.
                if layers.iter().filter(|other| other.get(x, y).is_some()).count() == 1 {
                    self.field.world.grid_mut().set(x, y, Some(species));
                }
            });
        }
        self.field.claim();
        let opening = self.field.clone();
        self.field.advance(engine, GENERATIONS_PER_ROUND, 1);
        self.rounds.push(Round { opening, plans, held: self.held(&self.field) });
        self.begin_round();
    }

    /// Whether a match read from a file is one that could have been played.
    fn is_sound(&self) -> bool {
        let seats = self.seats.len();
        let board = &self.field.world;
        let fits = |field: &Field| {
            let ground_of_species: u64 =
                (0..board.species().len()).map(|id| field.ground.population_of(id as SpeciesId)).sum();
            [field.world.grid().area(), field.ground.area()] == [board.grid().area(); 2]
                && field.world.species() == board.species()
                && ground_of_species == field.ground.population()
        };
        let plans = self.rounds.iter().flat_map(|round| &round.plans).chain(self.seats.iter().map(|seat| &seat.plan));
        (2..=4.min(board.species().len())).contains(&seats)
            && board.grid().area().cells() <= 1 << 16
            && self.rounds.len() <= ROUNDS
            && [&self.start, &self.field].into_iter().all(fits)
            && self.rounds.iter().all(|round| {
                fits(&round.opening) && round.held.len() == seats && round.held.iter().all(|&held| held <= 1 << 16)
            })
            && self.seats.iter().all(|seat| seat.energy < 100 && seat.hand.len() <= HAND)
            && plans.flatten().all(|placement| placement.check_fit(board).is_ok())
    }
}

/// A fresh hand, always with something to spread with and something to strike with, cheapest first.
fn deal(rng: &mut impl Rng) -> Vec<Card> {
    let mut hand: Vec<Card> = [Role::Spread, Role::Strike]
        .into_iter()
        .filter_map(|role| Card::all().filter(|card| card.role() == role).choose(rng))
        .collect();
    let others = Card::all().filter(|card| !hand.contains(card)).sample(rng, HAND - hand.len());
    hand.extend(others);
    hand.sort_by_key(|card| (card.price(), card.name()));
    hand
}
