//! `kindred expedition`

use anyhow::Result;

use super::{
    bad_usage,
    destination::to_stdout,
    meter::{JOB, catch_interrupts, with_bar},
};
use crate::play::expedition::{
    Setup,
    catalog::{Card, Deck, Known, Listed, Tier, Trait},
    players::{Player, Style, Tally, Trial},
};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  kindred expedition --player planner --runs 40 --seed 7")]
pub struct Expedition {
    /// Who plays
    #[arg(long, value_enum, default_value = "planner")]
    player: Style,
    /// Land each card up to one cell off
    #[arg(long)]
    sloppy: bool,
    /// Runs to play
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    runs: u32,
    /// Decides every map, deal and search [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// The starting deck
    #[arg(long, value_name = "NAME", default_value_t = Known::first())]
    deck: Known<Deck>,
    /// The tier of difficulty, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    tier: usize,
    /// A card to add to the starting deck; with a + after its name, upgraded
    #[arg(long = "card", value_name = "NAME")]
    cards: Vec<Card>,
    /// A trait to start with
    #[arg(long = "trait", value_name = "NAME")]
    traits: Vec<Known<Trait>>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl Expedition {
    pub fn execute(self) -> Result<()> {
        let Some(tier) = self.tier.checked_sub(1).and_then(|place| Tier::all().nth(place)) else {
            bad_usage(&format!("the tiers are 1 to {}", Tier::list().len()));
        };
        let seed = self.seed.unwrap_or_else(rand::random);
        let trial = Trial {
            player: Player { style: self.player, is_sloppy: self.sloppy },
            setup: Setup { deck: self.deck, tier, seed },
            cards: self.cards,
            traits: self.traits,
        };
        catch_interrupts();
        let tally = with_bar("playing", false, || trial.run(self.runs, &JOB));
        let report = if self.json {
            let mut report = serde_json::to_value(&tally)?;
            report["player"] = serde_json::to_value(self.player)?;
            report["seed"] = seed.into();
            report.to_string()
        } else {
            table(&tally, seed)
        };
        to_stdout(|out| writeln!(out, "{report}"))
    }
}

fn table(tally: &Tally, seed: u32) -> String {
    let losses = (1..).zip(&tally.losses_by_fight).map(|(fight, &runs)| (format!("lost in fight {fight}"), runs));
    let row = |(ending, runs): (String, u64)| {
        format!("{ending:<18}{runs:>7}{:>6.0}%\n", 100.0 * runs as f64 / tally.runs.max(1) as f64)
    };
    let rows: String = [("won".to_owned(), tally.wins)].into_iter().chain(losses).map(row).collect();
    let turns = tally.turns as f64 / tally.fights.max(1) as f64;
    format!(
        "{:<18}{:>7}{:>7}\n{rows}{} runs, {turns:.1} turns a fight, seed {seed}",
        "ending", "runs", "share", tally.runs
    )
}
