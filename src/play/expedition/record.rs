//! What lasts from run to run: the record, and what it has unlocked.

use serde::{Deserialize, Serialize};

use super::{
    board::Outcome,
    catalog::{Deck, Design, Known, Listed, Tier},
    route::Rank,
    run::Run,
    setup::Setup,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastRun {
    pub setup: Setup,
    pub is_won: bool,
    pub fights_won: u32,
    pub bosses_beaten: u32,
    /// In a few words.
    pub ending: String,
}

impl PastRun {
    pub fn of(run: &Run) -> Self {
        let foes = run.encounter().map(super::wording::foes).unwrap_or_default();
        Self {
            setup: run.setup,
            is_won: run.outcome() == Some(Outcome::Won),
            fights_won: run.victories().count() as u32,
            bosses_beaten: run.victories().filter(|encounter| encounter.rank == Rank::Boss).count() as u32,
            ending: match run.outcome() {
                Some(Outcome::Won) => format!("Won with {} health", run.health),
                Some(Outcome::Lost) => format!("Fell to {foes}"),
                None => "Given up".into(),
            },
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// Oldest first.
    pub runs: Vec<PastRun>,
}

impl Record {
    pub const FILE: &str = "expeditions.toml";

    pub fn bosses_beaten(&self) -> u32 {
        self.runs.iter().fold(0, |sum, run| run.bosses_beaten.saturating_add(sum))
    }

    pub fn has_deck(&self, deck: Known<Deck>) -> bool {
        deck.unlocks_at <= self.bosses_beaten()
    }

    /// A win opens the tier above it.
    pub fn has_tier(&self, tier: Known<Tier>) -> bool {
        tier.index() == 0 || self.runs.iter().any(|run| run.is_won && run.setup.tier.index() + 1 >= tier.index())
    }

    /// Adds a run, and returns what that unlocks, in words.
    pub fn add(&mut self, run: PastRun) -> Vec<String> {
        let before = self.unlocked();
        self.runs.push(run);
        self.unlocked().into_iter().filter(|name| !before.contains(name)).collect()
    }

    fn unlocked(&self) -> Vec<String> {
        let decks = Deck::all().filter(|&deck| self.has_deck(deck)).map(|deck| format!("{deck} deck"));
        let tiers = Tier::all().filter(|&tier| self.has_tier(tier)).map(|tier| format!("{tier} tier"));
        let cards = Design::all().filter(|design| design.unlocks_at <= self.bosses_beaten());
        decks.chain(tiers).chain(cards.map(|design| format!("{design} card"))).collect()
    }
}
