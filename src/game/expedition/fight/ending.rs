//! The end of a fight, and of a run.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::super::{moves::ExpeditionRequest, state::ExpeditionState};
use crate::{
    game::ui::{
        Screen,
        theme::{ERROR, GOOD, WARNING, WEAK},
        widgets,
    },
    play::expedition::{
        BOSS_HEALING, Choice, Fight, Rank, Run,
        board::{Aim, Outcome},
        wording,
    },
};

const BLOWS_LISTED: usize = 6;

pub fn show(screen: Res<Screen>, state: Res<ExpeditionState>, mut requests: MessageWriter<ExpeditionRequest>) {
    let Some((run, fight)) = state.run().zip(state.fight()).filter(|_| state.showing.is_none()) else { return };
    let Some((outcome, encounter)) = fight.board.outcome().zip(run.encounter()) else { return };
    let (title, color) = match (outcome, encounter.rank, encounter.aim) {
        (Outcome::Lost, ..) => ("The expedition is lost".into(), ERROR),
        _ if run.outcome().is_some() => ("The expedition is won!".into(), WARNING),
        (_, Rank::Boss, _) => (format!("{} falls", wording::foes(encounter)), WARNING),
        (.., Aim::Overrun) => ("Victory".into(), GOOD),
        _ => (String::from("You held out"), GOOD),
    };
    screen.ending(&title, color, |ui| {
        let (label, request) = if run.outcome().is_some() {
            summary(ui, run, fight, &state.unlocked);
            ("Back to camp", ExpeditionRequest::ShowCamp(true))
        } else {
            let lost = fight.starting_health - fight.board.health;
            let price = if lost == 0 { "without a scratch".into() } else { format!("for {lost} health") };
            ui.label(format!("In turn {}, {price}.", fight.board.turns_begun()));
            if encounter.rank == Rank::Boss {
                ui.colored_label(GOOD, format!("You will heal {BOSS_HEALING}, and take a trait."));
            }
            ("Take your reward", ExpeditionRequest::Choose(Choice::GoOn))
        };
        ui.add_space(6.0);
        requests.write_batch(ui.add_sized([200.0, 40.0], widgets::primary(label)).clicked().then_some(request));
    });
}

fn summary(ui: &mut Ui, run: &Run, fight: &Fight, unlocked: &[String]) {
    ui.spacing_mut().item_spacing.y = 4.0;
    let fights = run.victories().count();
    if run.outcome() == Some(Outcome::Won) {
        ui.label(format!("All {fights} fights in {}, with {} health to spare.", run.setup.tier, run.health));
    } else {
        ui.label(format!("You came to fight {} with {} health.", fights + 1, fight.starting_health));
        let earlier = fight.blows.len().saturating_sub(BLOWS_LISTED);
        if earlier > 0 {
            ui.colored_label(ERROR, format!("Earlier in it: −{earlier} health"));
        }
        fight.blows[earlier..].iter().for_each(|blow| _ = ui.colored_label(ERROR, blow));
    }
    let beaten: Vec<String> = run.victories().map(wording::foes).collect();
    for (title, names, color) in [("Beaten", &beaten[..], WEAK), ("Unlocked", unlocked, GOOD)] {
        if !names.is_empty() {
            widgets::section(ui, title);
            ui.colored_label(color, names.join(" · "));
        }
    }
    widgets::hint(ui, &format!("This run's code is {}.", run.setup));
}
