//! `kindred duel`

use anyhow::Result;

use super::{
    bad_usage,
    destination::to_stdout,
    meter::{JOB, catch_interrupts, with_bar},
};
use crate::play::duel::{Player, maps, tournament};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  kindred duel --players hard,easy --games 100 --seed 7 --json")]
pub struct Duel {
    /// Two to four of random, easy, normal, hard, only:CARD and five:CARD, one for each seat
    #[arg(long, value_delimiter = ',', default_value = "normal,normal", value_name = "A,B")]
    players: Vec<Player>,
    /// Games to play
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// Decides every deal, toss and search [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// Play only this map [default: each in turn]
    #[arg(long, value_name = "NAME")]
    map: Option<String>,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl Duel {
    pub fn execute(self) -> Result<()> {
        let seats = self.players.len();
        if !(2..=4).contains(&seats) || self.players.contains(&Player::Person) {
            bad_usage("--players takes two to four computer players, like hard,easy");
        }
        let suited = maps().iter().filter(|map| map.suits(seats));
        let chosen: Vec<_> = suited
            .clone()
            .filter(|map| self.map.as_ref().is_none_or(|name| name.eq_ignore_ascii_case(&map.name)))
            .collect();
        if chosen.is_empty() {
            bad_usage(&format!(
                "the maps for {seats} players are {}",
                suited.map(|map| map.name.as_str()).collect::<Vec<_>>().join(", ")
            ));
        }
        let seed = self.seed.unwrap_or_else(rand::random);
        catch_interrupts();
        let tally = with_bar("playing", false, || tournament(&self.players, &chosen, self.games, seed, &JOB));
        let report = if self.json {
            let mut report = serde_json::to_value(&tally)?;
            report["players"] = serde_json::to_value(&self.players)?;
            report["seed"] = seed.into();
            report.to_string()
        } else {
            let wins: Vec<_> =
                self.players.iter().zip(&tally.wins).map(|(player, wins)| format!("{player} {wins}")).collect();
            format!(
                "{} games: {}, {} draws; the leader at half time lost {}; seed {seed}",
                tally.games,
                wins.join(", "),
                tally.draws,
                tally.comebacks
            )
        };
        to_stdout(|out| writeln!(out, "{report}"))
    }
}
