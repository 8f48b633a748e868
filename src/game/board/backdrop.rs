//! The board's part of the window: its place, the pointer's shape, grid lines and the world's edges.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Color32, CursorIcon, Mesh, Painter, Sense, Stroke, StrokeKind},
};

use super::overlay::Overlay;
use crate::{
    game::{
        grid::Grid,
        input::Pointer,
        persistence::Preferences,
        schedule::Layer,
        ui::{Screen, theme::STAGE},
        view::View,
    },
    world::{Edges, World},
};

/// Grid lines fade in from this many points a cell.
const GRID_ZOOM: f64 = 10.0;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (take_room, draw).chain().in_set(Layer::Backdrop));
}

fn take_room(screen: Res<Screen>, pointer: Res<Pointer>, mut view: ResMut<View>) {
    // A click on it takes the keyboard from any text field.
    screen.region("board", screen.board).allocate_rect(screen.board, Sense::CLICK | Sense::DRAG);
    let mut placed = *view;
    placed.pixels_per_point = screen.pixels_per_point;
    placed.place_on(screen.board);
    view.set_if_neq(placed);
    if pointer.is_panning() {
        screen.context.set_cursor_icon(CursorIcon::Grabbing);
    } else if pointer.hovered.is_some() {
        screen.context.set_cursor_icon(if pointer.left_pans { CursorIcon::Grab } else { CursorIcon::Crosshair });
    }
}

fn draw(overlay: Overlay, grid: Res<Grid>, preferences: Res<Preferences>) {
    let painter = overlay.painter();
    let area = grid.world().grid().area();
    let screen = overlay.view.screen;
    let inside = overlay.view.screen_rect(area).intersect(screen.expand(8.0));
    if preferences.grid_lines && overlay.view.zoom > GRID_ZOOM {
        draw_grid_lines(&painter, &overlay.view, grid.world());
    }
    let mut stage = Mesh::default();
    let sides = [
        screen.with_max_y(inside.top()),
        screen.with_min_y(inside.bottom()),
        screen.with_max_x(inside.left()),
        screen.with_min_x(inside.right()),
    ];
    sides.into_iter().filter(egui::Rect::is_positive).for_each(|side| stage.add_colored_rect(side, STAGE));
    painter.add(stage);
    if grid.world().edges == Edges::Wrap {
        overlay.dashed(area, Color32::from_rgb(0x3a, 0x48, 0x68));
    } else {
        painter.rect_stroke(inside, 2, Stroke::new(3.0, Color32::from_rgb(0x4c, 0x5b, 0x7e)), StrokeKind::Outside);
    }
}

fn draw_grid_lines(painter: &Painter, view: &View, world: &World) {
    let Some(seen) = view.visible().overlap(world.grid().area()) else { return };
    // Every tenth line is stronger, counted from the middle of an open plane and from the corner of any other world.
    let (first, _) = if world.edges == Edges::Open { world.shown_coordinates((0, 0)) } else { (0, 0) };
    let inside = view.screen_rect(seen);
    let strength = ((view.zoom - GRID_ZOOM) / 8.0).min(1.0) as f32;
    let stroke = |line: i32| {
        let opacity = strength * if (first + i64::from(line)) % 10 == 0 { 0.24 } else { 0.13 };
        Stroke::new(1.0, Color32::from_rgb(130, 160, 220).gamma_multiply(opacity))
    };
    let at = |x: i32, y: i32| view.screen_from_world((x.into(), y.into()));
    (seen.left + 1..seen.right).for_each(|x| _ = painter.vline(at(x, 0).x, inside.y_range(), stroke(x)));
    (seen.top + 1..seen.bottom).for_each(|y| _ = painter.hline(inside.x_range(), at(0, y).y, stroke(y)));
}
