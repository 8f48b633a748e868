//! The forecast under a hovering stamp: a ghost of its future, and a line on what it changes.

use bevy::{
    ecs::system::SystemParam,
    prelude::{Res, ResMut, Resource},
};
use bevy_egui::egui::{Align, Align2, Color32, FontId, TextFormat, text::LayoutJob, vec2};

use super::overlay::{Overlay, cell};
use crate::{
    game::{
        persistence::Preferences,
        ui::theme::{ERROR, TEXT, WEAK},
    },
    play::{
        edit::footprint,
        forecast::{Forecast, Question},
    },
    world::{Rect, SpeciesId},
};

/// More species than this would not fit on the line.
const MAX_NAMED: usize = 4;

/// The last answer, which holds until the pointer or the world moves.
#[derive(Resource, Default)]
pub struct LastForecast(Option<(Question, Option<Forecast>)>);

#[derive(SystemParam)]
pub struct Forecaster<'w> {
    last: ResMut<'w, LastForecast>,
    preferences: Res<'w, Preferences>,
}

impl Forecaster<'_> {
    /// `you` is the player's own species, where there is one.
    pub fn show(&mut self, overlay: &Overlay, question: Question, you: Option<SpeciesId>) {
        if !self.preferences.forecast || !question.world.grid().area().contains(question.at.0, question.at.1) {
            return;
        }
        if self.last.0.as_ref().is_none_or(|(asked, _)| *asked != question) {
            let answer = question.answer();
            self.last.0 = Some((question, answer));
        }
        if let Some((question, Some(forecast))) = &self.last.0 {
            draw_cells(overlay, forecast);
            draw_changes(overlay, question, forecast, you);
        }
    }
}

fn draw_cells(overlay: &Overlay, forecast: &Forecast) {
    let mut cells = overlay.wash();
    for &(at, species) in &forecast.trail {
        cells.add(cell(at), overlay.looks.ui_color(species).gamma_multiply(0.28));
    }
    for &at in &forecast.tossed {
        cells.add_inset(cell(at), 0.14, Color32::from_gray(190).gamma_multiply(0.3));
    }
    for &(at, outcome) in &forecast.certain {
        match outcome {
            Some(species) => cells.add_inset(cell(at), 0.24, overlay.looks.ui_color(species).gamma_multiply(0.9)),
            None => cells.add_inset(cell(at), 0.32, ERROR),
        }
    }
    cells.paint();
}

fn draw_changes(overlay: &Overlay, question: &Question, forecast: &Forecast, you: Option<SpeciesId>) {
    let mut changes: Vec<(SpeciesId, i64)> =
        (0..=SpeciesId::MAX).zip(forecast.changes.iter().copied()).filter(|&(_, change)| change != 0).collect();
    changes.sort_by_key(|&(species, change)| (Some(species) != you, std::cmp::Reverse(change.abs())));
    let mut line = LayoutJob::default();
    let mut say = |text: &str, size: f32, color: Color32| {
        line.append(
            text,
            0.0,
            TextFormat { valign: Align::Center, ..TextFormat::simple(FontId::proportional(size), color) },
        )
    };
    for (index, &(species, change)) in changes.iter().take(MAX_NAMED).enumerate() {
        let sign = if change > 0 { '+' } else { '−' };
        let name = if Some(species) == you { "you" } else { overlay.looks.name(species) };
        say(if index > 0 { ",  " } else { "" }, 14.0, WEAK);
        say(
            &format!("{sign}{} {name}", change.abs()),
            14.0,
            overlay.looks.ui_color(species).lerp_to_gamma(Color32::WHITE, 0.25),
        );
    }
    say(if changes.is_empty() { "No change" } else { "" }, 14.0, TEXT);
    let what = if question.ground.is_some() { "ground " } else { "" };
    let generations = question.generations;
    say(&format!("   {what}after {generations} generation{}", if generations == 1 { "" } else { "s" }), 12.0, WEAK);
    // Clear of the ghost: above it, unless that is off the board.
    let galley = overlay.painter().layout_job(line);
    let stamp = footprint(&question.stamp, question.at);
    let near = forecast
        .trail
        .iter()
        .map(|&(at, _)| cell(at))
        .filter(|at| stamp.grown(14).encloses(*at))
        .fold(stamp, Rect::union);
    let ghost = overlay.view.screen_rect(near);
    let room = overlay.view.screen.shrink(10.0);
    let above = Align2::CENTER_BOTTOM.anchor_size(ghost.center_top() - vec2(0.0, 14.0), galley.size());
    let rect = if above.top() > room.top() + 50.0 {
        above
    } else {
        Align2::CENTER_TOP.anchor_size(ghost.center_bottom() + vec2(0.0, 14.0), galley.size())
    };
    let corner = rect.min.min(room.max - rect.size()).max(room.min);
    overlay.label(corner, galley);
}
