//! `cargo bench --bench cards`: each card's simulated yield, from which its price is set, and how long opponents think.

use std::time::Instant;

use kindred::{
    engine::Engine,
    play::duel::{Card, Match, Player, maps, price_for, think, yield_of},
};
use rayon::prelude::*;

fn main() {
    let cards: Vec<Card> = Card::all().collect();
    for (card, gain) in cards.iter().zip(cards.par_iter().map(|&card| yield_of(card, 40)).collect::<Vec<_>>()) {
        println!("{:<24} yields {gain:>5.1}, worth {}, priced {}", card.name(), price_for(gain), card.price());
    }
    for seats in [2, 4] {
        let mut times = Vec::new();
        for (seed, map) in (0..8).zip(maps().iter().cycle()) {
            let mut game = Match::new(map, &vec![Player::Hard; seats], seed);
            while !game.is_over() {
                for seat in 0..seats {
                    let started = Instant::now();
                    game.seats[seat].plan = think(Player::Hard, &game.seat_view(seat));
                    times.push(started.elapsed());
                }
                game.play_round(&mut Engine::new());
            }
        }
        times.sort();
        println!(
            "hard, {seats} seats: thinks for {:.0?}, at most {:.0?}",
            times[times.len() / 2],
            times[times.len() - 1]
        );
    }
}
