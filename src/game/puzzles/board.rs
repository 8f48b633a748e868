//! What a puzzle draws over the board: its areas, the pieces placed, and the one under the pointer.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Stroke, StrokeKind};

use super::{
    state::PuzzleState,
    wording::{self, is_forbidden},
};
use crate::{
    game::{
        board::{Forecaster, Overlay, forecast::Caption},
        input::Pointer,
        tempo::Tempo,
        ui::theme::{ACCENT, ERROR, WARNING},
    },
    play::{
        forecast::Question,
        job::Latest,
        puzzle::{Attempt, Level, Misfit, Piece},
    },
};

/// The forecast shows the start of a longer puzzle, not its whole answer.
const FORECAST: u64 = 110;

/// What the move under the pointer would win, which takes a whole run to find out.
#[derive(Resource, Default)]
pub struct Prospect {
    /// By the level, the pieces placed and the next one.
    latest: Latest<(Level, Vec<Piece>, Piece), Option<u8>>,
    pub is_pending: bool,
    pub stars: Option<u8>,
}

impl Prospect {
    fn update(&mut self, attempt: &Attempt, piece: Piece) {
        let question = (attempt.level.clone(), attempt.pieces().to_vec(), piece);
        let is_known = self
            .latest
            .ask(&question, |(level, pieces, piece)| Attempt::with(level.clone(), pieces).stars_with(*piece));
        self.stars = self.latest.answer().copied().flatten().filter(|_| is_known);
        self.is_pending = !is_known;
    }
}

pub fn draw(
    overlay: Overlay,
    mut forecaster: Forecaster,
    mut prospect: ResMut<Prospect>,
    puzzles: Res<PuzzleState>,
    pointer: Res<Pointer>,
    mut tempo: ResMut<Tempo>,
) {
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
    let (stamp, place) = attempt.shape_of(piece);
    if misfit.is_none() && forecaster.is_on() {
        prospect.update(attempt, piece);
        tempo.ask_for(Tempo::Moving, prospect.is_pending);
        let question = Question {
            generations: level.generations.min(FORECAST),
            // A level's tosses always fall the same way, so there is nothing to be unsure of.
            seeds: [level.world.seed; 3],
            ..Question::about(attempt.world_before_placing(), stamp.clone(), at)
        };
        let caption = Caption {
            // Wire or stone is the player's piece, but hardly the player.
            you: Some(level.plays).filter(|_| level.notes.is_empty()),
            news: prospect.stars.map_or("", wording::promise),
            clear_of: attempt.places_single_cells().then_some(level.area),
        };
        forecaster.show_with(&overlay, question, caption);
        // The line may be far from the pointer, where the eye is.
        if prospect.stars.is_some() {
            let halo = overlay.view.screen_rect(place).expand(3.0);
            overlay.painter().rect_stroke(halo, 6, Stroke::new(3.0, WARNING), StrokeKind::Outside);
        }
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
