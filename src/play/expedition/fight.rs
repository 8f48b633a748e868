//! A fight: a board, the player's cards, and the plan for the turn.

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::{
    board::{Board, Event, Facing, Misplay, News, Play, TURN, shapes::AREA},
    catalog::Card,
    chance, wording,
};
use crate::{engine::Engine, play::edit::Point};

const ENERGY: i32 = 3;
const HAND: i32 = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fight {
    /// At the start of the turn, without the plan.
    pub board: Board,
    /// Cards stay here until the turn is played.
    pub hand: Vec<Card>,
    pub draw_pile: Vec<Card>,
    pub discards: Vec<Card>,
    /// A card that is in every hand until it is played.
    pub loan: Option<Card>,
    /// For the whole turn.
    pub energy: i32,
    /// Each with its card's place in the hand.
    pub plan: Vec<(usize, Play)>,
    pub starting_health: i32,
    /// Each loss of health so far, in words.
    pub blows: Vec<String>,
}

impl Fight {
    pub fn new(board: Board, deck: &[Card]) -> Self {
        let has_rivals = board.nests.iter().any(|nest| nest.hunts.is_some());
        let mut fight = Self {
            hand: Vec::new(),
            draw_pile: Vec::new(),
            discards: deck.into(),
            loan: "Breach".parse().ok().filter(|_| has_rivals),
            energy: 0,
            plan: Vec::new(),
            starting_health: board.health,
            blows: Vec::new(),
            board,
        };
        fight.deal(fight.board.perks.first_turn_energy.into());
        fight
    }

    fn deal(&mut self, extra_energy: i32) {
        self.energy = ENERGY + i32::from(self.board.perks.energy) + extra_energy;
        for _ in 0..HAND + i32::from(self.board.perks.hand) {
            if self.draw_pile.is_empty() {
                self.draw_pile = std::mem::take(&mut self.discards);
                self.draw_pile.shuffle(&mut chance(self.board.world.seed, self.board.turn() as u32));
            }
            self.hand.extend(self.draw_pile.pop());
        }
        self.hand.sort_by_key(|card| card.design.index());
        self.hand.extend(self.loan);
    }

    pub fn energy_left(&self) -> i32 {
        self.energy - self.plan.iter().map(|(_, play)| play.card.cost(self.board.perks)).sum::<i32>()
    }

    /// The card at a place in the hand, if it can still be played.
    pub fn playable(&self, slot: usize) -> Result<Card, Misplay> {
        let is_planned = self.plan.iter().any(|&(other, _)| other == slot);
        let card = *self.hand.get(slot).filter(|_| !is_planned).ok_or(Misplay::NotInHand)?;
        if card.cost(self.board.perks) > self.energy_left() { Err(Misplay::TooDear) } else { Ok(card) }
    }

    /// The board with the plan on it.
    pub fn planned(&self) -> Board {
        let mut board = self.board.clone();
        self.plan.iter().for_each(|&(_, play)| board.play(play));
        board
    }

    pub fn place(&mut self, slot: usize, at: Point, facing: Facing) -> Result<(), Misplay> {
        let play = Play { card: self.playable(slot)?, at, facing };
        self.planned().allows(play)?;
        self.plan.push((slot, play));
        Ok(())
    }

    /// Takes back a card, and those that only its light allowed.
    pub fn take_back(&mut self, slot: usize) {
        for (other, play) in std::mem::take(&mut self.plan).into_iter().filter(|&(other, _)| other != slot) {
            self.place(other, play.at, play.facing).ok();
        }
    }

    /// Plays the turn, deals the next, and returns what happened.
    pub fn commit(&mut self, engine: &mut Engine) -> Vec<Event> {
        let perks = self.board.perks;
        let saved = self.energy_left().min(perks.savings.into());
        let turn = self.board.turn();
        self.board = self.planned();
        self.board.run(engine, TURN);
        let events = std::mem::take(&mut self.board.events);
        let blows = events.iter().filter(|event| event.news.cost() > Some(0));
        self.blows
            .extend(blows.filter_map(|event| Some(format!("Turn {turn}: {}", wording::blow(&self.board, event)?))));
        if self.loan.is_some() {
            self.hand.pop();
            self.loan.take_if(|_| self.plan.iter().any(|&(slot, _)| slot == self.hand.len()));
        }
        self.plan.clear();
        self.discards.append(&mut self.hand);
        let has_cracked = events.iter().any(|event| matches!(event.news, News::Cracked { .. }));
        self.deal(saved + i32::from(perks.crack_energy) * i32::from(has_cracked));
        events
    }

    pub fn is_sound(&self) -> bool {
        let is_sound = |&(slot, play): &(usize, Play)| slot < self.hand.len() && AREA.contains(play.at.0, play.at.1);
        self.board.is_sound() && (0..100).contains(&self.energy) && self.plan.iter().all(is_sound)
    }
}
