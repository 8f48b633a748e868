//! The pieces of a fight, drawn over its cells: the light, hearts, nests, spores, charges and ships.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, FontId, Pos2, Shape, Stroke, vec2};

use super::{
    super::{faces, state::ExpeditionState},
    foresight::Foresight,
};
use crate::{
    game::{
        board::{Overlay, overlay::cell},
        ui::{
            icons::{self, Icon},
            theme::{ACCENT, GOOD, HEALTH, RAISED, STAGE, TEXT, WARNING, WEAK},
        },
    },
    play::{
        edit::Point,
        expedition::board::{Aim, Board, Charge, Nest, SPORE_SIZE, TURN, shapes::AREA},
    },
    world::Rect,
};

const LIGHT: Color32 = Color32::from_rgb(0xff, 0xdf, 0x9e);

const SHADE: Color32 = Color32::from_rgb(0xa8, 0x98, 0xe8);

pub fn draw(overlay: Overlay, state: Res<ExpeditionState>, foresight: Res<Foresight>) {
    let planned = foresight.prospect().map(|prospect| prospect.outlook.start());
    let Some(board) = foresight.glimpsed().or(planned).or(state.board()) else { return };
    let held = state.planning().zip(state.held).and_then(|(fight, slot)| fight.hand.get(slot));
    light(&overlay, board, held.is_some_and(|card| card.design.needs_light()));
    for spore in board.spores.iter().filter(|spore| spore.lands <= board.turn() * TURN) {
        let color = faces::enemy_color(board.nests[spore.nest].form(spore.lands));
        dashed_circle(&overlay, spore.at, SPORE_SIZE as f32 / 2.0, color);
        token(&overlay, spore.at, icons::SPORE, 1.5, color);
    }
    for flight in &board.flights {
        // As far as it really gets, which stone may cut short.
        let frames = foresight.prospect().into_iter().flat_map(|prospect| &prospect.outlook.frames);
        let places = frames.map(|frame| frame.flights.iter().find(|other| other.species == flight.species));
        let last = places.map_while(|place| place).last().unwrap_or(flight);
        let ends = [flight.at, last.at].map(|at| overlay.centre(at));
        overlay.painter().extend(Shape::dashed_line(&ends, Stroke::new(2.0, ACCENT), 4.0, 6.0));
    }
    board.lanterns.iter().for_each(|lantern| token(&overlay, lantern.at, icons::LANTERN, 2.0, LIGHT));
    for heart in &board.hearts {
        overlay.painter().circle_filled(
            overlay.centre(heart.at),
            4.0 * overlay.view.zoom as f32,
            HEALTH.gamma_multiply(0.1),
        );
        token(&overlay, heart.at, icons::HEART, 3.0, if board.health > 0 { HEALTH } else { RAISED });
    }
    let after =
        foresight.prospect().filter(|_| foresight.scrubbed.is_none()).map_or(board, |prospect| prospect.outlook.end());
    for (standing, after) in board.nests.iter().zip(&after.nests).filter(|(nest, _)| nest.stands()) {
        nest(&overlay, board, standing, after.shell.min(standing.shell));
    }
    board.charges.iter().for_each(|waiting| charge(&overlay, board, waiting));
}

/// Dims what is not lit, and outlines what is.
fn light(overlay: &Overlay, board: &Board, is_needed: bool) {
    let mut wash = overlay.wash();
    for y in AREA.top..AREA.bottom {
        let row: Vec<bool> = (AREA.left..AREA.right).map(|x| board.is_lit((x, y))).collect();
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let color = if run[0] {
                LIGHT.gamma_multiply(0.035)
            } else {
                STAGE.gamma_multiply(if is_needed { 0.4 } else { 0.15 })
            };
            wash.add(Rect::new(x, y, run.len() as u32, 1), color);
            x += run.len() as i32;
        }
    }
    wash.paint();
    let zoom = overlay.view.zoom as f32;
    let circles: Vec<(Pos2, f32)> =
        board.lights().map(|light| (overlay.centre(light.at), light.radius as f32 * zoom)).collect();
    let bounds = overlay.view.screen_rect(AREA);
    let is_edge =
        |at: &Pos2| bounds.contains(*at) && circles.iter().all(|(centre, radius)| centre.distance(*at) > radius - 0.5);
    let stroke = Stroke::new(2.0, LIGHT.gamma_multiply(if is_needed { 0.95 } else { 0.5 }));
    for nest in board.standing_nests().filter(|_| board.aim != Aim::HoldOut) {
        let points = circle(overlay.centre(nest.at), nest.shade() as f32 * zoom, 120);
        for arc in points.split(|at| !bounds.contains(*at)).filter(|arc| arc.len() > 1) {
            overlay.painter().extend(Shape::dashed_line(arc, Stroke::new(2.0, SHADE), 8.0, 6.0));
        }
    }
    for &(centre, radius) in &circles {
        let points = circle(centre, radius, 240);
        let arcs =
            points.split(|at| !is_edge(at) || board.is_shaded(overlay.view.cell_at(*at))).filter(|arc| arc.len() > 1);
        overlay.painter().extend(arcs.map(|arc| Shape::line(arc.into(), stroke)));
    }
}

fn circle(centre: Pos2, radius: f32, sides: u16) -> Vec<Pos2> {
    (0..=sides).map(|side| centre + egui::Vec2::angled(TAU * f32::from(side) / f32::from(sides)) * radius).collect()
}

pub fn dashed_circle(overlay: &Overlay, at: Point, radius: f32, color: Color32) {
    let points = circle(overlay.centre(at), radius * overlay.view.zoom as f32, 40);
    overlay.painter().extend(Shape::dashed_line(&points, Stroke::new(2.0, color), 6.0, 4.0));
}

/// An icon on a dark disc of `radius` cells.
pub fn token(overlay: &Overlay, at: Point, icon: Icon, radius: f32, color: Color32) {
    let radius = radius * overlay.view.zoom as f32;
    overlay.painter().circle_filled(overlay.centre(at), radius, STAGE.gamma_multiply(0.85));
    let rect = egui::Rect::from_center_size(overlay.centre(at), egui::Vec2::splat((1.6 * radius).round()));
    icons::paint(&overlay.painter(), icon, rect, color);
}

/// A few small words on a plate.
pub fn tag(overlay: &Overlay, centre: Pos2, words: &str, color: Color32) {
    let text = overlay.painter().layout_no_wrap(words.into(), FontId::proportional(12.0), color);
    overlay.label(Align2::CENTER_CENTER.anchor_size(centre, text.size()).min, text);
}

fn charge(overlay: &Overlay, board: &Board, charge: &Charge) {
    let (icon, color) = faces::card_icon(charge.card);
    let wait = charge.due.saturating_sub(board.generation());
    if charge.from != charge.at {
        let end = overlay.centre(charge.at);
        let spark = end.lerp(overlay.centre(charge.from), wait as f32 / charge.card.design.delay.max(1) as f32);
        overlay.painter().line_segment([spark, end], (3.0, color));
        overlay.painter().circle_filled(spark, 5.0, Color32::WHITE);
    }
    token(overlay, charge.at, icon, 2.0, color);
    let words = if charge.card.design.is_trap {
        format!("× {}", charge.repeats + 1)
    } else {
        format!("turn {}", charge.due.div_ceil(TURN).max(board.turn()))
    };
    tag(overlay, overlay.view.screen_rect(cell(charge.at).grown(3)).center_top(), &words, color);
}

/// Its shell is a ring of plates, and those that the plan will crack are green.
fn nest(overlay: &Overlay, board: &Board, nest: &Nest, shell_after: i32) {
    let zoom = overlay.view.zoom as f32;
    let centre = overlay.centre(nest.at);
    let color = faces::enemy_color(nest.form(board.generation()));
    overlay.painter().circle_filled(centre, 4.7 * zoom, STAGE);
    token(overlay, nest.at, if nest.forms.len() > 1 { icons::BOSS } else { icons::NEST }, 3.0, color);
    if board.aim == Aim::HoldOut {
        overlay.painter().circle_stroke(centre, 3.9 * zoom, (0.8 * zoom, WEAK));
        return tag(overlay, centre + vec2(0.0, 4.7 * zoom + 10.0), "sealed", WEAK);
    }
    let span = TAU / nest.full_shell as f32;
    for plate in 0..nest.full_shell {
        let angle = |step: u8| span * plate as f32 + 0.07 + (span - 0.14) * f32::from(step) / 16.0 - TAU / 4.0;
        let arc = (0..=16).map(|step| centre + egui::Vec2::angled(angle(step)) * 3.9 * zoom).collect();
        let color = match () {
            () if plate < shell_after => TEXT,
            () if plate < nest.shell => GOOD.gamma_multiply(0.55),
            () => RAISED.gamma_multiply(0.6),
        };
        overlay.painter().add(Shape::line(arc, Stroke::new(0.8 * zoom, color)));
    }
    let is_ripe = board.aim == Aim::Overrun && board.turn() >= board.last_turn;
    let words = format!("{}shell {}", if is_ripe { "ripe, " } else { "" }, nest.shell);
    tag(overlay, centre + vec2(0.0, 4.7 * zoom + 10.0), &words, if is_ripe { WARNING } else { TEXT });
}
