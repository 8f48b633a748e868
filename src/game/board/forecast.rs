//! The forecast under a hovering stamp: a ghost of its future, and a line on what it changes.

use bevy::{
    ecs::system::SystemParam,
    prelude::{Res, ResMut, Resource},
};
use bevy_egui::egui::{Align, Align2, Color32, FontId, TextFormat, Ui, Vec2, text::LayoutJob, vec2};

use super::{
    Looks,
    overlay::{Overlay, cell},
};
use crate::{
    game::{
        persistence::Preferences,
        ui::{
            theme::{ERROR, STAGE, TEXT, WARNING, WEAK},
            widgets,
        },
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

/// What a mode adds to the line on the changes.
#[derive(Clone, Copy, Default)]
pub struct Caption {
    /// The player's own species.
    pub you: Option<SpeciesId>,
    /// Heads the line.
    pub news: &'static str,
    /// Cells that the line should not hide.
    pub clear_of: Option<Rect>,
}

#[derive(SystemParam)]
pub struct Forecaster<'w> {
    last: ResMut<'w, LastForecast>,
    preferences: Res<'w, Preferences>,
}

impl Forecaster<'_> {
    /// `you` is the player's own species, where there is one.
    pub fn show(&mut self, overlay: &Overlay, question: Question, you: Option<SpeciesId>) {
        self.show_with(overlay, question, Caption { you, ..Caption::default() });
    }

    pub fn show_with(&mut self, overlay: &Overlay, question: Question, caption: Caption) {
        if let Some((question, forecast)) = self.draw_answer(overlay, question) {
            draw_changes(overlay, question, forecast, caption);
        }
    }

    /// Returns the line on the changes, for a mode that has a place for it away from the aim.
    pub fn show_unlabelled(&mut self, overlay: &Overlay, question: Question) -> Option<LayoutJob> {
        let (question, forecast) = self.draw_answer(overlay, question)?;
        Some(line_on(&overlay.looks, question, forecast, Caption::default()))
    }

    fn draw_answer(&mut self, overlay: &Overlay, question: Question) -> Option<(&Question, &Forecast)> {
        if !self.is_on() || !question.world.grid().area().contains(question.at.0, question.at.1) {
            return None;
        }
        if self.last.0.as_ref().is_none_or(|(asked, _)| *asked != question) {
            let answer = question.answer();
            self.last.0 = Some((question, answer));
        }
        let (question, forecast) = self.last.0.as_ref()?;
        let forecast = forecast.as_ref()?;
        draw_cells(overlay, forecast, 1.0);
        Some((question, forecast))
    }

    /// Only the ghost, of a forecast that is already made.
    pub fn show_ghost(&self, overlay: &Overlay, forecast: &Forecast, strength: f32) {
        if self.is_on() {
            draw_cells(overlay, forecast, strength);
        }
    }

    pub fn is_on(&self) -> bool {
        self.preferences.forecast
    }
}

/// What the ghost says about a cell.
#[derive(Clone, Copy)]
enum Mark {
    Trail(SpeciesId),
    Alive(SpeciesId),
    Gone,
    Tossed,
}

impl Mark {
    /// The margin around it, in cells, and its colour.
    fn look(self, looks: &Looks) -> (f32, Color32) {
        match self {
            Self::Trail(species) => (0.0, looks.ui_color(species).gamma_multiply(0.28)),
            Self::Alive(species) => (0.24, looks.ui_color(species).gamma_multiply(0.9)),
            Self::Gone => (0.32, ERROR),
            Self::Tossed => (0.14, Color32::from_gray(190).gamma_multiply(0.3)),
        }
    }
}

fn draw_cells(overlay: &Overlay, forecast: &Forecast, strength: f32) {
    let trail = forecast.trail.iter().map(|&(at, species)| (at, Mark::Trail(species)));
    let tossed = forecast.tossed.iter().map(|&at| (at, Mark::Tossed));
    let certain = forecast.certain.iter().map(|&(at, outcome)| (at, outcome.map_or(Mark::Gone, Mark::Alive)));
    let mut cells = overlay.wash();
    for (at, mark) in trail.chain(tossed).chain(certain) {
        let (inset, color) = mark.look(&overlay.looks);
        cells.add_inset(cell(at), inset, color.gamma_multiply(strength));
    }
    cells.paint();
}

/// The ghost's marks and what they mean, where ground is the score.
pub fn legend(ui: &mut Ui, looks: &Looks, you: SpeciesId) {
    const SWATCH: f32 = 16.0;
    let rows = [
        [(Mark::Trail(you), "Ground taken"), (Mark::Alive(you), "Alive at the end")],
        [(Mark::Tossed, "Up to a toss"), (Mark::Gone, "Killed or not born")],
    ];
    for row in rows {
        ui.columns(2, |columns| {
            for (ui, (mark, meaning)) in columns.iter_mut().zip(row) {
                ui.spacing_mut().interact_size.y = SWATCH;
                ui.horizontal(|ui| {
                    let (_, swatch) = ui.allocate_space(Vec2::splat(SWATCH));
                    let (inset, color) = mark.look(looks);
                    ui.painter().rect_filled(swatch, 0, STAGE);
                    ui.painter().rect_filled(swatch.shrink(inset * SWATCH), 0, color);
                    widgets::hint(ui, meaning);
                });
            }
        });
    }
}

fn say(line: &mut LayoutJob, text: &str, size: f32, color: Color32) {
    line.append(
        text,
        0.0,
        TextFormat { valign: Align::Center, ..TextFormat::simple(FontId::proportional(size), color) },
    );
}

/// Adds who gains and who loses to `line`, the player first.
pub fn tell_changes(line: &mut LayoutJob, forecast: &Forecast, looks: &Looks, you: Option<SpeciesId>) {
    let mut changes: Vec<(SpeciesId, i64)> =
        (0..=SpeciesId::MAX).zip(forecast.changes.iter().copied()).filter(|&(_, change)| change != 0).collect();
    changes.sort_by_key(|&(species, change)| (Some(species) != you, std::cmp::Reverse(change.abs())));
    for (index, &(species, change)) in changes.iter().take(MAX_NAMED).enumerate() {
        let sign = if change > 0 { '+' } else { '−' };
        let name = if Some(species) == you { "you" } else { looks.name(species) };
        let color = looks.line_color(species).lerp_to_gamma(Color32::WHITE, 0.25);
        say(line, if index > 0 { ",  " } else { "" }, 14.0, WEAK);
        say(line, &format!("{sign}{} {name}", change.abs()), 14.0, color);
    }
    say(line, if changes.is_empty() { "No change" } else { "" }, 14.0, TEXT);
}

fn line_on(looks: &Looks, question: &Question, forecast: &Forecast, Caption { you, news, .. }: Caption) -> LayoutJob {
    let mut line = LayoutJob::default();
    if !news.is_empty() {
        say(&mut line, &format!("{news}   "), 16.0, WARNING);
    }
    tell_changes(&mut line, forecast, looks, you);
    let what = if question.ground.is_some() { "ground " } else { "" };
    let generations = widgets::counted(question.generations, "generation");
    say(&mut line, &format!("   {what}after {generations}"), 12.0, WEAK);
    line
}

fn draw_changes(overlay: &Overlay, question: &Question, forecast: &Forecast, caption: Caption) {
    // Clear of the ghost: above it, unless that is off the board.
    let galley = overlay.painter().layout_job(line_on(&overlay.looks, question, forecast, caption));
    let stamp = footprint(&question.stamp, question.at);
    let near = forecast
        .trail
        .iter()
        .map(|&(at, _)| cell(at))
        .filter(|at| stamp.grown(14).encloses(*at))
        .chain(caption.clear_of)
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
