//! Every seed of a trial as a button in its winner's colour.

use bevy_egui::egui::{Align2, Color32, StrokeKind, Ui, vec2};

use super::{table::reading, view::Row};
use crate::{
    formats::grouped,
    game::{
        board::Looks,
        ui::{
            theme::{CARD, TEXT, WEAK},
            widgets,
        },
    },
    play::trial::{Outcome, Run},
};

const HEIGHT: f32 = 26.0;
const GAP: f32 = 3.0;
/// The most species in a seed's tooltip.
const MOST_LISTED: usize = 12;

/// Returns the seed that was clicked.
pub fn show(ui: &mut Ui, outcome: &Outcome, looks: &Looks, only: Option<Row>, replayed: Option<u32>) -> Option<u32> {
    let which = match only {
        None => "Seeds, by their winner's colour".into(),
        Some(Row(None)) => "Seeds that were draws".into(),
        Some(Row(Some(id))) => format!("Seeds that {} won", looks.name(id)),
    };
    widgets::section(ui, &format!("{which}: click one to replay it"));
    let runs: Vec<&Run> = outcome.runs.iter().filter(|run| only.is_none_or(|row| row == Row(run.winner))).collect();
    let digits = runs.iter().map(|run| run.seed).max().unwrap_or(0).max(1).ilog10() + 1;
    let room = ui.available_width() + GAP;
    let columns = ((room / (7.5 * digits as f32 + 18.0)) as usize).max(1);
    let width = room / columns as f32 - GAP;
    let mut clicked = None;
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);

    // Only the rows in view are laid out, with empty space for the others.
    let pitch = HEIGHT + GAP;
    let rows = runs.len().div_ceil(columns);
    let first = (((ui.clip_rect().top() - ui.cursor().top()) / pitch) as usize).min(rows);
    let last = (first + (ui.clip_rect().height() / pitch) as usize + 2).min(rows);
    ui.add_space(first as f32 * pitch);
    ui.skip_ahead_auto_ids(first);
    for row in runs.chunks(columns).take(last).skip(first) {
        ui.horizontal(|ui| {
            for run in row {
                if button(ui, run, width, replayed == Some(run.seed), outcome, looks) {
                    clicked = Some(run.seed);
                }
            }
        });
    }
    ui.add_space((rows - last) as f32 * pitch);
    clicked
}

fn button(ui: &mut Ui, run: &Run, width: f32, was_replayed: bool, outcome: &Outcome, looks: &Looks) -> bool {
    let tile = widgets::tile(ui, &format!("Replay seed {}", run.seed), vec2(width, HEIGHT), false, CARD);
    if let Some(winner) = run.winner {
        let strength = if tile.hovered() { 0.62 } else { 0.45 };
        ui.painter().rect_filled(tile.rect, 7, looks.line_color(winner).gamma_multiply(strength));
    }
    if was_replayed {
        ui.painter().rect_stroke(tile.rect, 7, (1.5, Color32::WHITE), StrokeKind::Inside);
    }
    widgets::text(ui, tile.rect.center(), Align2::CENTER_CENTER, &run.seed.to_string(), (12.5, TEXT), width);
    tile.on_hover_ui(|ui| describe(ui, run, outcome, looks)).clicked()
}

fn describe(ui: &mut Ui, run: &Run, outcome: &Outcome, looks: &Looks) {
    let result = run.winner.map_or("a draw".into(), |id| format!("{} wins", looks.name(id)));
    ui.label(format!("Seed {}: {result}", run.seed));
    let mut ends: Vec<_> =
        outcome.standings.iter().map(|one| (run.populations[usize::from(one.species)], one.species)).collect();
    ends.sort_unstable_by(|a, b| b.cmp(a));
    for (population, id) in ends.into_iter().take(MOST_LISTED) {
        reading(ui, looks.line_color(id), looks.name(id), &grouped(population));
    }
    if let Some((id, generation)) = run.first_loss {
        ui.colored_label(WEAK, format!("{} died out at generation {}", looks.name(id), grouped(generation)));
    }
}
