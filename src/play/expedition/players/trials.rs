//! Many runs by one computer player, on all cores.

use std::collections::BTreeMap;

use rand::Rng;
use rayon::prelude::*;
use serde::Serialize;

use super::Player;
use crate::{
    engine::Engine,
    play::expedition::{
        board::Outcome,
        catalog::{Card, Known, Trait},
        chance,
        run::Run,
        setup::Setup,
    },
    world::Progress,
};

pub struct Trial {
    pub player: Player,
    /// Its seed decides those of all the runs.
    pub setup: Setup,
    /// What every run starts with, besides its deck.
    pub cards: Vec<Card>,
    pub traits: Vec<Known<Trait>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub runs: u64,
    pub wins: u64,
    /// The runs lost in the first fight, the second and so on.
    pub losses_by_fight: Vec<u64>,
    pub fights: u64,
    pub turns: u64,
    /// For each card and trait, the runs that ended with it, and how many of those were won.
    pub holdings: BTreeMap<String, Holding>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Holding {
    pub runs: u64,
    pub wins: u64,
}

impl Trial {
    /// The result depends only on the trial and `runs`.
    pub fn run(&self, runs: u32, progress: &Progress) -> Tally {
        progress.begin(runs.into());
        let tallies = (0..runs).into_par_iter().with_max_len(1).map(|number| self.play(number, progress));
        tallies.while_some().reduce(Tally::default, Tally::merged)
    }

    fn play(&self, number: u32, progress: &Progress) -> Option<Tally> {
        let mut rng = chance(self.setup.seed, number);
        // With every card unlocked.
        let mut run = Run::new(Setup { seed: rng.next_u32(), ..self.setup }, u32::MAX);
        run.deck.extend(&self.cards);
        self.traits.iter().for_each(|&extra| run.add_trait(extra));
        let mut engine = Engine::single_threaded();
        let mut tally = Tally { runs: 1, ..Tally::default() };
        while run.outcome().is_none() {
            (!progress.is_cancelled()).then_some(())?;
            tally.turns += u64::from(run.fight_mut().is_some());
            self.player.step(&mut run, &mut engine, &mut rng);
        }
        progress.add(1);
        let victories = run.victories().count();
        tally.wins = u64::from(run.outcome() == Some(Outcome::Won));
        tally.fights = victories as u64 + 1 - tally.wins;
        if tally.wins == 0 {
            tally.losses_by_fight = std::iter::repeat_n(0, victories).chain([1]).collect();
        }
        let cards = run.deck.iter().map(|card| card.design.to_string());
        let names = cards.chain(run.traits.iter().map(ToString::to_string));
        tally.holdings = names.map(|name| (name, Holding { runs: 1, wins: tally.wins })).collect();
        Some(tally)
    }
}

impl Tally {
    fn merged(mut self, other: Self) -> Self {
        self.runs += other.runs;
        self.wins += other.wins;
        self.fights += other.fights;
        self.turns += other.turns;
        self.losses_by_fight.resize(self.losses_by_fight.len().max(other.losses_by_fight.len()), 0);
        self.losses_by_fight.iter_mut().zip(other.losses_by_fight).for_each(|(sum, losses)| *sum += losses);
        for (name, holding) in other.holdings {
            let sum = self.holdings.entry(name).or_default();
            sum.runs += holding.runs;
            sum.wins += holding.wins;
        }
        self
    }
}
