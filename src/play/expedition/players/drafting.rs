//! What a computer player chooses between fights.

use rand::{Rng, RngExt, seq::IndexedRandom};

use super::Style;
use crate::play::expedition::{
    catalog::Card,
    rewards::Offer,
    route::{Place, Rank, Rest, Site},
    run::{Choice, Run, Stage},
    specimen::{Appetite, appetite, measure_appetites},
};

/// The rows of the route that a planner looks ahead, and the least value for which it takes a card.
const HORIZON: usize = 8;
const WORTH_TAKING: i32 = 30;

pub fn choose(style: Style, run: &Run, rng: &mut impl Rng) -> Choice {
    measure_appetites();
    let changeable = || (0..run.deck.len()).filter(|&place| run.can_change(place));
    let options: Vec<(usize, i32)> = match &run.stage {
        Stage::Map => {
            let row = &run.route[run.path.len()];
            run.exits().iter().map(|&lane| (lane, appeal(run, &row[lane]))).collect()
        }
        Stage::Offer(Offer::Cards(cards)) => {
            let copies = |card: Card| run.deck.iter().filter(|other| other.design == card.design).count() as i32;
            cards.iter().map(|&card| value(run, card) - 6 * copies(card) - WORTH_TAKING).enumerate().collect()
        }
        Stage::Offer(Offer::Traits(traits)) => traits.iter().map(|offered| 10 * offered.worth).enumerate().collect(),
        Stage::Upgrading => changeable().map(|place| (place, value(run, run.deck[place]))).collect(),
        Stage::Dropping => changeable().map(|place| (place, 200 - value(run, run.deck[place]))).collect(),
        Stage::Arriving | Stage::Fight(_) => Vec::new(),
    };
    let chosen = if style == Style::Planner {
        // A little whim, so that choices which are close all get their turn.
        let whims = options.iter().map(|&(place, value)| (place, value + rng.random_range(0..20)));
        whims.max_by_key(|&(_, value)| value).filter(|&(_, value)| value >= 0)
    } else {
        options.choose(rng).copied()
    };
    chosen.map_or(Choice::GoOn, |(place, _)| Choice::Take(place))
}

/// How well a card feeds in some places, from 0 to 10.
fn fitness<'a>(card: Card, places: impl Iterator<Item = &'a Place>) -> i32 {
    let enemies = places.filter_map(Place::encounter).flat_map(|encounter| &encounter.enemies);
    let marks: Vec<i32> = (enemies.map(|&enemy| appetite(card.design, enemy)))
        .map(|appetite| match appetite {
            Some(Appetite::Starves) => 0,
            Some(Appetite::Nibbles) => 7,
            Some(Appetite::Feasts) | None => 10,
        })
        .collect();
    marks.iter().sum::<i32>() / marks.len().max(1) as i32
}

fn value(run: &Run, card: Card) -> i32 {
    let ahead = run.route.iter().skip(run.path.len()).take(HORIZON).flatten();
    (card.design.worth + i32::from(card.is_upgraded)) * (4 + fitness(card, ahead)) * 5 / 7
}

fn appeal(run: &Run, place: &Place) -> i32 {
    let wounds = run.full_health() - run.health;
    match &place.site {
        Site::Rest(Rest::Spring) => 22 * wounds,
        Site::Rest(Rest::Nursery) => 50,
        Site::Rest(Rest::Compost) => 35,
        Site::Rest(Rest::Cairn) => 75,
        Site::Fight(encounter) => {
            let fit: i32 = run.deck.iter().map(|&card| fitness(card, [place].into_iter())).sum();
            let prize = if encounter.rank == Rank::Elite { 25 - 12 * wounds } else { 0 };
            (100 + 20 * fit / run.deck.len().max(1) as i32 + prize).max(0)
        }
    }
}
