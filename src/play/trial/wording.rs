//! An outcome in words, for the window and the terminal alike.

use std::fmt;

use super::{Chance, Outcome};
use crate::{formats::grouped, picture::Palette, world::Edges};

/// Whole percents, which are 0 or 100 only for none or all.
pub fn percent(share: f64) -> String {
    match share * 100.0 {
        percent if percent > 0.0 && percent < 1.0 => "<1%".into(),
        percent if percent > 99.0 && percent < 100.0 => ">99%".into(),
        percent => format!("{percent:.0}%"),
    }
}

/// The range, rounded outwards.
impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}–{}%", (self.low * 100.0).floor(), (self.high * 100.0).ceil()))
    }
}

impl Outcome {
    /// Who wins, if the runs can tell.
    pub fn verdict(&self, palette: &Palette) -> String {
        match (self.clear_winner(), &self.standings[..]) {
            _ if self.runs.is_empty() => "No run was finished".into(),
            (Some(winner), _) => {
                let chance = self.chance(winner.wins);
                format!("{} wins {} of the seeds ({chance})", palette.name(winner.species), percent(chance.share))
            }
            _ if self.draws == self.runs.len() => "Nobody wins: every seed is a draw".into(),
            (None, [first, second, ..]) => {
                format!(
                    "Too close to call between {} and {}",
                    palette.name(first.species),
                    palette.name(second.species)
                )
            }
            (None, _) => "Too few wins to tell".into(),
        }
    }

    /// What was run.
    pub fn conditions(&self) -> String {
        let trial = &self.trial;
        let finished = self.runs.len() as u64;
        let planned = u64::from(trial.seeds);
        let stopped = if finished < planned { format!("{} of ", grouped(finished)) } else { String::new() };
        let edges = match trial.parent.edges {
            Edges::Wall => "with walls",
            Edges::Wrap => "wrapping",
            Edges::Open => "on an open plane",
        };
        format!(
            "{stopped}{} from seed {}, each for {}; {} × {} {edges}, {}, density {}{}",
            counted(planned, "seed"),
            trial.first_seed,
            counted(trial.iterations, "generation"),
            trial.size.0,
            trial.size.1,
            trial.layout.name(),
            percent(trial.density()),
            if trial.parent.invasion { ", invasion" } else { "" },
        )
    }

    /// How long the species lived side by side.
    pub fn coexistence(&self) -> String {
        let Some(generation) = self.median_loss().map(grouped) else {
            return "No species died out in any seed.".into();
        };
        match self.lasted_together() {
            0 => format!("A species died out in every seed, the first at a median generation of {generation}."),
            lasted => format!(
                "All coexisted to the end in {} of the seeds. In the rest, the first died out at a median generation \
                 of {generation}.",
                percent(self.chance(lasted).share)
            ),
        }
    }
}

fn counted(count: u64, thing: &str) -> String {
    format!("{} {thing}{}", grouped(count), if count == 1 { "" } else { "s" })
}
