//! What a duel draws over the board: where cards may go, those placed, and the one in hand.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Shape, Stroke};

use super::state::DuelState;
use crate::{
    game::{
        board::{Forecaster, Overlay, overlay::cell},
        input::Pointer,
        ui::theme::STAGE,
    },
    play::{
        duel::{GENERATIONS_PER_ROUND, Phase, Placement},
        forecast::Question,
        playback::Playback,
    },
    world::{CellGrid, SpeciesId},
};

pub fn draw(overlay: Overlay, mut forecaster: Forecaster, duel: Res<DuelState>, pointer: Res<Pointer>) {
    let Some(table) = duel.table() else { return };
    let outline = |plan: &[Placement], color| {
        plan.iter().for_each(|placement| overlay.dashed(placement.footprint().grown(1), color))
    };
    if let (Phase::Playing(round), true) = (table.phase(), table.is_revealing()) {
        for (seat, plan) in (0..).zip(&table.game().rounds[round].plans) {
            outline(plan, overlay.looks.ui_color(seat));
        }
    }
    let Some(seat_view) = table.seat_view() else { return };
    let you = seat_view.seat as SpeciesId;
    draw_zone(&overlay, &seat_view.zone, overlay.looks.ui_color(you), duel.held.is_some());
    outline(table.plan(), Color32::WHITE.gamma_multiply(0.7));
    let Some(placement) = pointer.hovered.and_then(|at| duel.held_at(at)) else { return };
    let misplay = seat_view.allows(table.plan(), placement).err();
    let stamp = placement.card.cells(placement.turn, you);
    if misplay.is_none() {
        // While a seat plans, the field on the board is without the real seed.
        let field = table.field();
        let question = Question {
            ground: Some(field.ground.clone()),
            generations: GENERATIONS_PER_ROUND,
            ..Question::about(&field.world, stamp.clone(), placement.at)
        };
        forecaster.show(&overlay, question, Some(you));
    }
    overlay.preview(&stamp, placement.at, you, misplay.map(|misplay| misplay.to_string()));
}

/// Outlines where cards may go, and dims the rest while one is held.
fn draw_zone(overlay: &Overlay, zone: &CellGrid, color: Color32, is_holding: bool) {
    let stroke = Stroke::new(1.5, color.gamma_multiply(if is_holding { 0.9 } else { 0.45 }));
    let mut outside = overlay.wash();
    let mut borders = Vec::new();
    for (x, y) in zone.area().points() {
        let rect = overlay.view.screen_rect(cell((x, y)));
        let is_inside = zone.get(x, y).is_some();
        if !is_inside && is_holding {
            outside.add(cell((x, y)), STAGE.gamma_multiply(0.25));
        }
        for ((x, y), ends) in [((x + 1, y), [rect.right_top(), rect.max]), ((x, y + 1), [rect.left_bottom(), rect.max])]
        {
            if zone.area().contains(x, y) && zone.get(x, y).is_some() != is_inside {
                borders.push(Shape::line_segment(ends, stroke));
            }
        }
    }
    outside.paint();
    overlay.painter().extend(borders);
}
