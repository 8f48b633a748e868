//! The forecast under a hovering stamp: a ghost of its future, and a line on what it changes.

use bevy_egui::egui::{Align, Align2, Color32, FontId, TextFormat, text::LayoutJob, vec2};

use super::{
    Interface,
    board::Board,
    overlays::Cells,
    theme::{self, ERROR, STAGE, TEXT, WEAK},
};
use crate::{
    play::{
        edit::{Point, footprint},
        forecast::{Forecast, Question},
    },
    world::{CellGrid, Rect, SpeciesId},
};

/// More species than this would not fit on the line.
const MAX_NAMED: usize = 4;

/// The last answer, which holds until the pointer or the world moves.
#[derive(Default)]
pub struct Cache(Option<(Question, Option<Forecast>)>);

pub fn cell((x, y): Point) -> Rect {
    Rect::new(x, y, 1, 1)
}

impl Interface {
    /// `you` is the player's own species, where there is one.
    pub(super) fn show_forecast(&mut self, board: &Board, question: Question, you: Option<SpeciesId>) {
        if !self.settings.forecast || !question.world.grid().area().contains(question.at.0, question.at.1) {
            return;
        }
        if self.forecast.0.as_ref().is_none_or(|(asked, _)| *asked != question) {
            let answer = question.answer();
            self.forecast.0 = Some((question, answer));
        }
        let Some((question, Some(forecast))) = &self.forecast.0 else { return };
        let (mut cells, color) = (Cells::new(&self.view), |species| theme::color(self.palette.color(species)));
        for &(at, species) in &forecast.trail {
            cells.add(cell(at), color(species).gamma_multiply(0.28));
        }
        for &at in &forecast.tossed {
            cells.add_inset(cell(at), 0.14, Color32::from_gray(190).gamma_multiply(0.3));
        }
        for &(at, outcome) in &forecast.certain {
            match outcome {
                Some(species) => cells.add_inset(cell(at), 0.24, color(species).gamma_multiply(0.9)),
                None => cells.add_inset(cell(at), 0.32, ERROR),
            }
        }
        cells.paint(&board.painter);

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
            let (sign, name) = (
                if change > 0 { '+' } else { '−' },
                if Some(species) == you { "you" } else { self.palette.name(species) },
            );
            say(if index > 0 { ",  " } else { "" }, 14.0, WEAK);
            say(&format!("{sign}{} {name}", change.abs()), 14.0, color(species).lerp_to_gamma(Color32::WHITE, 0.25));
        }
        say(if changes.is_empty() { "No change" } else { "" }, 14.0, TEXT);
        let (what, generations) = (if question.ground.is_some() { "ground " } else { "" }, question.generations);
        say(&format!("   {what}after {generations} generation{}", if generations == 1 { "" } else { "s" }), 12.0, WEAK);
        // Clear of the ghost: above it, unless that is off the board.
        let galley = board.painter.layout_job(line);
        let stamp = footprint(&question.stamp, question.at);
        let near = forecast
            .trail
            .iter()
            .map(|&(at, _)| cell(at))
            .filter(|at| stamp.grown(14).encloses(*at))
            .fold(stamp, Rect::union);
        let (ghost, room) = (self.view.screen_rect(near), self.view.screen.shrink(10.0));
        let above = Align2::CENTER_BOTTOM.anchor_size(ghost.center_top() - vec2(0.0, 14.0), galley.size());
        let rect = if above.top() > room.top() + 50.0 {
            above
        } else {
            Align2::CENTER_TOP.anchor_size(ghost.center_bottom() + vec2(0.0, 14.0), galley.size())
        };
        let corner = rect.min.min(room.max - rect.size()).max(room.min);
        board.painter.rect_filled(
            rect.translate(corner - rect.min).expand2(vec2(8.0, 4.0)),
            7,
            STAGE.gamma_multiply(0.88),
        );
        board.painter.galley(corner, galley, TEXT);
    }

    /// The ghost of a pattern about to be placed: in its colour if it may go there, else in grey with the reason.
    pub(super) fn show_ghost(
        &self,
        board: &Board,
        pattern: &CellGrid,
        at: Point,
        species: SpeciesId,
        refusal: Option<String>,
    ) {
        let (place, mut cells) = (footprint(pattern, at), Cells::new(&self.view));
        let color = refusal.as_ref().map_or(
            theme::color(self.palette.color(species)).lerp_to_gamma(Color32::WHITE, 0.45).gamma_multiply(0.8),
            |_| WEAK.gamma_multiply(0.4),
        );
        cells.add_pattern(pattern, pattern.area(), (place.left, place.top), |_| color);
        cells.paint(&board.painter);
        if let Some(refusal) = refusal.filter(|refusal| !refusal.is_empty()) {
            let galley = board.painter.layout_no_wrap(refusal, FontId::proportional(13.0), TEXT);
            let rect = Align2::CENTER_TOP
                .anchor_size(self.view.screen_rect(place).center_bottom() + vec2(0.0, 16.0), galley.size());
            board.painter.rect_filled(rect.expand2(vec2(8.0, 4.0)), 7, STAGE.gamma_multiply(0.88));
            board.painter.galley(rect.min, galley, TEXT);
        }
    }
}
