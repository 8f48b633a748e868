//! Matches between computer players, with no window.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use serde::Serialize;

use super::{Map, Match, Player, ROUNDS, think};
use crate::{engine::Engine, world::Progress};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub games: u64,
    /// By seat.
    pub wins: Vec<u64>,
    pub draws: u64,
    /// Games that the leader at half time went on to lose.
    pub comebacks: u64,
}

pub(super) fn play_round(game: &mut Match, engine: &mut Engine) {
    for seat in 0..game.seats.len() {
        game.seats[seat].plan = think(game.seats[seat].player, &game.seat_view(seat));
    }
    game.play_round(engine);
}

pub fn play_out(game: &mut Match) {
    let mut engine = Engine::single_threaded();
    while !game.is_over() {
        play_round(game, &mut engine);
    }
}

/// Plays `games` matches on all cores, taking the `maps` in turn. The result depends only on the arguments.
pub fn tournament(players: &[Player], maps: &[&Map], games: u32, seed: u32, progress: &Progress) -> Tally {
    progress.begin(games.into());
    let play = |number: u32| {
        let seed = Xoshiro256PlusPlus::seed_from_u64(u64::from(seed) << 32 | u64::from(number)).next_u32();
        let mut game = Match::new(maps[number as usize % maps.len()], players, seed);
        play_out(&mut game);
        progress.add(1);
        (game.leader(ROUNDS / 2), game.leader(ROUNDS))
    };
    let results: Vec<_> = (0..games)
        .into_par_iter()
        .map(|number| (!progress.is_cancelled()).then(|| play(number)))
        .while_some()
        .collect();
    let mut tally = Tally { games: results.len() as u64, wins: vec![0; players.len()], ..Tally::default() };
    for (at_half_time, winner) in results {
        *winner.map_or(&mut tally.draws, |seat| &mut tally.wins[seat]) += 1;
        tally.comebacks += u64::from(at_half_time.zip(winner).is_some_and(|(leader, winner)| leader != winner));
    }
    tally
}
