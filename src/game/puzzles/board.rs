//! What a puzzle draws over the board: its areas, the pieces placed, and the one under the pointer.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Stroke, StrokeKind};

use super::{state::PuzzleState, wording::is_forbidden};
use crate::{
    game::{
        board::{Forecaster, Overlay},
        input::Pointer,
        ui::theme::{ACCENT, ERROR, WARNING},
    },
    play::{
        forecast::Question,
        puzzle::{Attempt, Misfit},
    },
};

/// The forecast shows the start of a longer puzzle, not its whole answer.
const FORECAST: u64 = 110;

pub fn draw(overlay: Overlay, mut forecaster: Forecaster, puzzles: Res<PuzzleState>, pointer: Res<Pointer>) {
    let attempt = &puzzles.attempt;
    let level = &attempt.level;
    draw_marks(&overlay, attempt);
    let Some(at) = pointer.hovered.filter(|&(x, y)| attempt.is_building() && level.area.grown(3).contains(x, y)) else {
        return;
    };
    let piece = (at, puzzles.turn);
    let misfit = attempt.fits(piece).err();
    // Why a single cell cannot go somewhere is plain to see.
    let is_plain = attempt.places_single_cells() && matches!(misfit, Some(Misfit::Outside | Misfit::Taken));
    if is_plain || attempt.pieces().contains(&piece) || attempt.piece_to_lift(at).is_some() {
        return;
    }
    let (stamp, _) = attempt.shape_of(piece);
    if misfit.is_none() {
        let question = Question::about(attempt.world_before_placing(), stamp.clone(), at);
        forecaster.show(
            &overlay,
            Question { generations: level.generations.min(FORECAST), ..question },
            Some(level.plays),
        );
    }
    overlay.preview(&stamp, at, level.plays, misfit.map(|misfit| misfit.to_string()));
}

/// The area to build in, the targets and forbidden zones, and the pieces placed.
fn draw_marks(overlay: &Overlay, attempt: &Attempt) {
    let level = &attempt.level;
    let painter = overlay.painter();
    let strength = if attempt.is_building() { 1.0 } else { 0.35 };
    let mut wash = overlay.wash();
    wash.add(level.area, ACCENT.gamma_multiply(0.06 * strength));
    overlay.dashed(level.area, ACCENT.gamma_multiply(strength));
    for condition in &level.conditions {
        let Some(area) = condition.area.filter(|&area| area != level.area) else { continue };
        let color = if is_forbidden(condition) { ERROR } else { WARNING };
        wash.add(area, color.gamma_multiply(0.12));
        painter.rect_stroke(overlay.view.screen_rect(area), 3, Stroke::new(2.0, color), StrokeKind::Middle);
    }
    wash.paint();
    for &piece in attempt.pieces().iter().filter(|_| attempt.is_building()) {
        let rect = overlay.view.screen_rect(attempt.shape_of(piece).1);
        painter.rect_stroke(rect, 4, Stroke::new(1.5, Color32::WHITE.gamma_multiply(0.8)), StrokeKind::Inside);
    }
}
