//! A run: where the player is on the route, what they carry, and what they may do next.

use serde::{Deserialize, Serialize};

use super::{
    board::{Aim, Event, Outcome},
    catalog::{Card, Known, Perks, Trait},
    chance,
    fight::Fight,
    players::fair_board,
    rewards::Offer,
    route::{self, Encounter, Place, Rank, Rest, Site},
    setup::Setup,
};
use crate::engine::Engine;

const HEALTH: i32 = 10;
pub const SPRING_HEALING: i32 = 4;
pub const BOSS_HEALING: i32 = 4;
/// No card can be dropped from a deck as small as this.
const LEAST_CARDS: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// Choosing the next place.
    Map,
    /// At a fight whose board is yet to be made, by [`Run::prepare_fight`].
    Arriving,
    /// It stays, once decided, until the player goes on. The last one stays for good.
    Fight(Box<Fight>),
    Offer(Offer),
    /// Choosing a card of the deck at a nursery, or for the compost.
    Upgrading,
    Dropping,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// A lane of the map, one of an offer, or a card of the deck.
    Take(usize),
    /// Takes nothing, or leaves a fight that is won.
    GoOn,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub setup: Setup,
    /// In earlier runs, which decides the cards on offer.
    pub bosses_beaten: u32,
    pub health: i32,
    pub deck: Vec<Card>,
    pub traits: Vec<Known<Trait>>,
    /// The lane taken in each row so far.
    pub path: Vec<usize>,
    pub stage: Stage,
    pub route: Vec<Vec<Place>>,
}

impl Run {
    pub fn new(setup: Setup, bosses_beaten: u32) -> Self {
        let mut run = Self {
            setup,
            bosses_beaten,
            health: 0,
            deck: setup.deck.cards.clone(),
            traits: Vec::new(),
            path: Vec::new(),
            stage: Stage::Map,
            route: route::generate(setup.seed),
        };
        run.health = run.full_health();
        run
    }

    pub fn perks(&self) -> Perks {
        self.traits.iter().fold(self.setup.hardships(), |all, owned| all + owned.perks)
    }

    pub fn full_health(&self) -> i32 {
        HEALTH + i32::from(self.perks().health)
    }

    pub fn place(&self) -> Option<&Place> {
        self.route.get(self.path.len().checked_sub(1)?)?.get(*self.path.last()?)
    }

    pub fn encounter(&self) -> Option<&Encounter> {
        self.place()?.encounter()
    }

    /// The lanes of the next row that can be reached.
    pub fn exits(&self) -> &[usize] {
        self.place().map_or(&[0], |place| &place.exits)
    }

    pub fn fight(&self) -> Option<&Fight> {
        if let Stage::Fight(fight) = &self.stage { Some(fight) } else { None }
    }

    /// The fight, while it is undecided.
    pub fn fight_mut(&mut self) -> Option<&mut Fight> {
        match &mut self.stage {
            Stage::Fight(fight) if fight.board.outcome().is_none() => Some(fight),
            _ => None,
        }
    }

    /// The encounters that have been won.
    pub fn victories(&self) -> impl Iterator<Item = &Encounter> {
        let is_unwon = match &self.stage {
            Stage::Fight(fight) => fight.board.outcome() != Some(Outcome::Won),
            stage => *stage == Stage::Arriving,
        };
        let places = self.route.iter().zip(&self.path).filter_map(|(row, &lane)| row.get(lane));
        places.take(self.path.len().saturating_sub(is_unwon.into())).filter_map(Place::encounter)
    }

    /// Of the whole run.
    pub fn outcome(&self) -> Option<Outcome> {
        let is_last = self.path.len() == self.route.len();
        self.fight()?.board.outcome().filter(|&outcome| outcome == Outcome::Lost || is_last)
    }

    /// Returns whether the choice was open.
    pub fn choose(&mut self, choice: Choice) -> bool {
        let next = match (&self.stage, choice) {
            (Stage::Map, Choice::Take(lane)) if self.exits().contains(&lane) => self.travel(lane),
            (Stage::Fight(fight), Choice::GoOn) if fight.board.outcome().is_some() && self.outcome().is_none() => {
                let is_flawless = fight.board.health == fight.starting_health;
                self.collect_spoils(is_flawless)
            }
            (Stage::Offer(Offer::Cards(cards)), Choice::Take(place)) if place < cards.len() => {
                self.deck.push(cards[place]);
                self.after_cards()
            }
            (Stage::Offer(Offer::Cards(_)), Choice::GoOn) => self.after_cards(),
            (Stage::Offer(Offer::Traits(traits)), Choice::Take(place)) if place < traits.len() => {
                self.add_trait(traits[place]);
                Stage::Map
            }
            (Stage::Upgrading, Choice::Take(place)) if self.can_change(place) => {
                self.deck[place].is_upgraded = true;
                Stage::Map
            }
            (Stage::Dropping, Choice::Take(place)) if self.can_change(place) => {
                self.deck.remove(place);
                self.heal(1);
                Stage::Map
            }
            (Stage::Offer(_) | Stage::Upgrading | Stage::Dropping, Choice::GoOn) => Stage::Map,
            _ => return false,
        };
        self.stage = next;
        true
    }

    /// Whether the card at a place in the deck may be upgraded or dropped, whichever the stage is for.
    pub fn can_change(&self, place: usize) -> bool {
        self.deck.get(place).is_some_and(|card| match self.stage {
            Stage::Upgrading => !card.is_upgraded,
            _ => self.deck.len() > LEAST_CARDS,
        })
    }

    pub fn add_trait(&mut self, new: Known<Trait>) {
        self.traits.push(new);
        self.heal(new.perks.health.max(0).into());
    }

    fn heal(&mut self, amount: i32) {
        self.health = (self.health + amount).min(self.full_health());
    }

    fn travel(&mut self, lane: usize) -> Stage {
        self.path.push(lane);
        match self.place().map(|place| &place.site) {
            Some(Site::Fight(_)) => Stage::Arriving,
            Some(Site::Rest(Rest::Nursery)) => Stage::Upgrading,
            Some(Site::Rest(Rest::Compost)) => Stage::Dropping,
            Some(Site::Rest(Rest::Cairn)) => self.offer_traits(),
            Some(Site::Rest(Rest::Spring)) | None => {
                self.heal(SPRING_HEALING);
                Stage::Map
            }
        }
    }

    fn collect_spoils(&mut self, is_flawless: bool) -> Stage {
        let Some(encounter) = self.encounter().cloned() else { return Stage::Map };
        self.heal(i32::from(self.perks().flawless_healing) * i32::from(is_flawless));
        self.heal(if encounter.rank == Rank::Boss { BOSS_HEALING } else { 0 });
        Stage::Offer(Offer::cards(&encounter, self.bosses_beaten, &mut chance(encounter.seed, u32::MAX)))
    }

    fn after_cards(&self) -> Stage {
        let is_great = self.encounter().is_some_and(|encounter| matches!(encounter.rank, Rank::Elite | Rank::Boss));
        if is_great { self.offer_traits() } else { Stage::Map }
    }

    fn offer_traits(&self) -> Stage {
        Stage::Offer(Offer::traits(&self.traits, &mut chance(self.setup.seed, self.path.len() as u32)))
    }

    /// The fight that the run is arriving at. This plays whole fights to find a fair one, so it takes a while.
    pub fn prepare_fight(&self) -> Option<Fight> {
        let mut board = fair_board(self.encounter()?, self.setup, HEALTH);
        board.perks = self.perks();
        board.health = self.health;
        board.shields = board.perks.shields.into();
        if board.aim == Aim::Overrun {
            board.last_turn = board.last_turn.saturating_add_signed(board.perks.patience.into());
        }
        Some(Fight::new(board, &self.deck))
    }

    /// Plays the fight's turn, and returns what happened.
    pub fn commit(&mut self, engine: &mut Engine) -> Vec<Event> {
        let Some(fight) = self.fight_mut() else { return Vec::new() };
        let events = fight.commit(engine);
        self.health = fight.board.health.max(0);
        events
    }

    /// Whether a saved run can be played on.
    pub fn is_sound(&self) -> bool {
        let fits = |place: &Place| {
            place.encounter().is_none_or(|encounter| {
                let is_single = matches!(encounter.rank, Rank::Opening | Rank::Boss);
                encounter.enemies.len() >= if is_single { 1 } else { 2 }
            })
        };
        let leads_on =
            |rows: &[Vec<Place>]| rows[0].iter().flat_map(|place| &place.exits).all(|&lane| lane < rows[1].len());
        (0..1000).contains(&self.health)
            && self.route.first().is_some_and(|row| !row.is_empty())
            && self.route.windows(2).all(leads_on)
            && self.route.iter().flatten().all(fits)
            && (self.path.is_empty() || self.place().is_some())
            && (self.encounter().is_some() || (self.stage != Stage::Arriving && self.fight().is_none()))
            && (self.stage != Stage::Map || (self.path.len() < self.route.len() && !self.exits().is_empty()))
            && self.fight().is_none_or(Fight::is_sound)
    }
}
