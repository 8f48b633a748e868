//! What a duel draws over the board: where cards may go, those placed, and the one in hand.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Shape, Stroke};

use super::state::DuelState;
use crate::{
    game::{
        board::{Forecaster, Overlay, overlay::cell},
        grid::Glimpse,
        input::Pointer,
        ui::theme::STAGE,
    },
    play::duel::{Phase, Placement},
    world::{CellGrid, SpeciesId},
};

pub fn draw(
    overlay: Overlay,
    mut forecaster: Forecaster,
    duel: Res<DuelState>,
    pointer: Res<Pointer>,
    glimpse: Res<Glimpse>,
) {
    let Some(table) = duel.table().filter(|_| glimpse.0.is_none()) else { return };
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
    let is_holding = duel.held.is_some();
    draw_zone(&overlay, &seat_view.zone, is_holding);
    if let Some(forecast) = table.forecast() {
        // Fainter behind the ghost of the next card.
        forecaster.show_ghost(&overlay, forecast, if is_holding { 0.45 } else { 0.85 });
    }
    outline(table.plan(), Color32::WHITE.gamma_multiply(0.7));
    let Some(placement) = pointer.hovered.and_then(|at| duel.held_at(at)) else { return };
    let misplay = seat_view.allows(table.plan(), placement).err();
    let stamp = placement.card.cells(placement.turn, you);
    if misplay.is_none() {
        forecaster.show(&overlay, seat_view.question(table.plan(), &[placement]), Some(you));
    }
    overlay.preview(&stamp, placement.at, you, misplay.map(|misplay| misplay.to_string()));
}

/// Outlines where cards may go, and hatches the rest. Late in a match the board has every seat's colour everywhere, so
/// these use none of them.
fn draw_zone(overlay: &Overlay, zone: &CellGrid, is_holding: bool) {
    let strength = if is_holding { 1.0 } else { 0.6 };
    let hatch = Stroke::new(1.0, Color32::WHITE.gamma_multiply(0.22 * strength));
    let mut outside = overlay.wash();
    let mut hatching = Vec::new();
    let mut borders = Vec::new();
    for (x, y) in zone.area().points() {
        let rect = overlay.view.screen_rect(cell((x, y)));
        let is_inside = zone.get(x, y).is_some();
        if !is_inside {
            outside.add(cell((x, y)), STAGE.gamma_multiply(0.4 * strength));
        }
        if !is_inside && (x + y) % 2 == 0 {
            hatching.push(Shape::line_segment([rect.left_bottom(), rect.right_top()], hatch));
        }
        for ((x, y), ends) in [((x + 1, y), [rect.right_top(), rect.max]), ((x, y + 1), [rect.left_bottom(), rect.max])]
        {
            if zone.area().contains(x, y) && zone.get(x, y).is_some() != is_inside {
                borders.push(ends);
            }
        }
    }
    outside.paint();
    overlay.painter().extend(hatching);
    for stroke in [Stroke::new(4.0, STAGE), Stroke::new(1.8, Color32::WHITE.gamma_multiply(strength))] {
        overlay.painter().extend(borders.iter().map(|&ends| Shape::line_segment(ends, stroke)));
    }
}
