//! The words of a fight: the line over the board, and the side panel with the aim, the outlook and the enemies.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Color32, Label, Layout, RichText, ScrollArea, Ui};

use super::{
    super::{faces, films::Films, moves::ExpeditionRequest, state::ExpeditionState},
    foresight::{Foresight, Prospect},
    lessons,
};
use crate::{
    game::ui::{
        Screen,
        theme::{ACCENT, ERROR, GOOD, TEXT, WARNING, WEAK},
        widgets,
    },
    play::expedition::{
        Run,
        board::{Aim, Board, MEADOW, Nest, News, Outcome, TURN},
        wording,
    },
};

const OUTLOOK_HEIGHT: f32 = 150.0;

pub fn show_headline(mut screen: ResMut<Screen>, state: Res<ExpeditionState>, foresight: Res<Foresight>) {
    let briefing = || state.run().and_then(Run::encounter).filter(|_| state.showing.is_none()).map(wording::briefing);
    let (line, color) = match lessons::advice(&state, &foresight) {
        Some(advice) if state.report.is_none() || state.held.is_some() => (advice.to_owned(), ACCENT),
        _ => (state.report.clone().or_else(briefing).unwrap_or_default(), TEXT),
    };
    screen.headline(|ui| {
        let label = Label::new(RichText::new(line).size(14.5).color(color)).wrap();
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(label));
    });
}

pub fn show(
    mut screen: ResMut<Screen>,
    state: Res<ExpeditionState>,
    foresight: Res<Foresight>,
    mut films: ResMut<Films>,
    mut requests: MessageWriter<ExpeditionRequest>,
) {
    let Some((fight, board)) = state.fight().zip(state.board()) else { return };
    let contents = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        aim(ui, &fight.board, board);
        // While there is a report over the board, advice stands here.
        if let Some(advice) =
            lessons::advice(&state, &foresight).filter(|_| state.report.is_some() && state.held.is_none())
        {
            widgets::advice(ui, advice);
        }
        // In a space of its own, so that the enemies below stay put as the pointer moves.
        ui.vertical(|ui| {
            ui.set_min_height(OUTLOOK_HEIGHT);
            if let Some(prospect) = foresight.prospect() {
                let is_trying = foresight.tried.is_some_and(|(_, verdict)| verdict.is_ok());
                widgets::section(ui, if is_trying { "With this card here" } else { "If you play the turn now" });
                consequences(prospect).into_iter().for_each(|(line, color)| _ = ui.colored_label(color, line));
            }
        });
        for nest in board.standing_nests() {
            ui.add_space(4.0);
            let generation = fight.board.generation();
            faces::enemy(ui, &mut films, nest.form(generation));
            if let Some(boss) = nest.reigns.map(|region| &region.get().boss) {
                widgets::hint(ui, &format!("{} {}", boss.name, boss.text));
            }
            let next = nest.form(generation + TURN);
            if next != nest.form(generation) {
                ui.colored_label(WARNING, format!("After this turn it becomes {next}, a {:?}.", next.kind));
            }
            if let Some(prey) = nest.hunts.map(|prey| &board.nests[prey]).filter(|prey| prey.stands()) {
                ui.colored_label(WARNING, format!("It eats {}, and cracks its nest.", prey.form(generation)));
            }
        }
        if board.aim != Aim::HoldOut {
            let limit = board.crack_limit();
            widgets::hint(
                ui,
                &format!(
                    "Each creature cracks a nest once, up to {limit} shell a turn in all. A nest that falls takes \
                     its whole brood along."
                ),
            );
        }
    };
    screen.side_panel("fight", |ui| {
        ScrollArea::vertical().auto_shrink(false).max_height(ui.available_height() - 28.0).show(ui, contents);
        let button = Button::new(RichText::new("Open in the sandbox").size(12.0).color(WEAK)).frame(false);
        requests.write_batch(ui.add(button).clicked().then_some(ExpeditionRequest::OpenInSandbox));
    });
}

/// `start` is the board at the start of the turn.
fn aim(ui: &mut Ui, start: &Board, board: &Board) {
    ui.heading(start.aim.title());
    let turn = start.turns_begun();
    let last = start.last_turn;
    let (words, color) = match start.aim {
        _ if start.outcome().is_some() => (format!("Decided in turn {turn}."), WEAK),
        Aim::Overrun if turn >= last => (format!("Turn {turn}. Each nest is ripe, and costs 1 health a turn."), ERROR),
        Aim::Overrun => {
            (format!("Turn {turn}. Nests ripen in turn {last}, and each then costs 1 health a turn."), WEAK)
        }
        Aim::HoldOut => (format!("Turn {turn} of {last}. The nests are sealed."), WEAK),
        Aim::SaveMeadow => {
            let left = 100 * board.world.grid().population_of(MEADOW) / board.meadow.max(1);
            (format!("Turn {turn} of {last}. {left}% is left, and each quarter lost costs 1 health."), WEAK)
        }
    };
    ui.colored_label(color, words);
}

fn consequences(Prospect { outlook, feasts, .. }: &Prospect) -> Vec<(String, Color32)> {
    let start = outlook.start();
    let end = outlook.end();
    let mut lines = vec![match (outlook.outcome(), start.health - end.health) {
        (Some(Outcome::Lost), _) => ("You lose your last health, and the run ends.".into(), ERROR),
        (_, 0) => ("You lose no health.".into(), TEXT),
        (_, lost) => (format!("You lose {lost} health."), ERROR),
    }];
    if outlook.this_turn().any(|event| matches!(event.news, News::HeartHit { .. })) {
        lines.push(("A heart that is touched clears the cells around it.".into(), WEAK));
    }
    lines.extend((outlook.outcome() == Some(Outcome::Won)).then(|| ("You win the fight.".into(), GOOD)));
    for (before, after) in start.nests.iter().zip(&end.nests).filter(|(before, after)| after.shell < before.shell) {
        let fate = if after.stands() {
            format!("crack {} to shell {}", before.title(), after.shell)
        } else {
            format!("bring down {}", before.title())
        };
        lines.push((format!("You {fate}."), GOOD));
    }
    let is_capped = |nest: &Nest| nest.stands() && nest.cracks >= start.crack_limit();
    if outlook.frames.iter().take(TURN as usize).any(|board| board.nests.iter().any(is_capped)) {
        lines.push(("That is all the shell a nest can lose in a turn.".into(), WEAK));
    }
    let attacks = !start.packs.is_empty() || !start.flights.is_empty();
    let cracks = outlook.this_turn().any(|event| matches!(event.news, News::Cracked { .. }));
    if attacks && !cracks && start.aim == Aim::Overrun {
        lines.push(("Nothing new touches a nest in this turn.".into(), WEAK));
    }
    if outlook.this_turn().any(|event| event.news == News::Snuffed) {
        lines.push(("A lantern ends the turn among the enemy, and goes out.".into(), WARNING));
    }
    lines.extend(outlook.unfed(feasts).map(|creature| (format!("{creature} finds nothing more to eat."), WARNING)));
    for feast in feasts.iter().take(3) {
        let color = if feast.is_players { TEXT } else { WEAK };
        lines.push((format!("{} will eat {} {}.", feast.hunter, feast.cells, feast.prey), color));
    }
    let later = outlook.events.iter().filter(|event| !outlook.is_this_turn(event));
    let threats = later.filter(|event| matches!(event.news, News::HeartHit { .. })).count();
    let hearts = if threats == 1 { "1 heart is".into() } else { format!("{threats} hearts are") };
    lines.extend((threats > 0).then(|| (format!("{hearts} in danger next turn."), WARNING)));
    lines
}
