//! Which part of the world is on screen.

use bevy::prelude::{Resource, Vec3};
use bevy_egui::egui::{self, Pos2, Vec2};

use crate::{
    play::edit::Point,
    world::{Edges, MAX_SIDE, PLANE, Rect, World},
};

const MAX_ZOOM: f64 = 96.0;
/// Small worlds are not blown up further than this to fit.
const MAX_FIT: f64 = 40.0;
/// Bevy's space starts at a multiple of this, near the view. Further out, `f32` would be off by pixels.
const ORIGIN_GRAIN: f64 = 16_384.0;
const MARGIN: f32 = 14.0;

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The board's place in the window, in egui's points.
    pub screen: egui::Rect,
    /// The point of the world in the middle of the board.
    pub centre: (f64, f64),
    /// Points to a cell.
    pub zoom: f64,
    pub pixels_per_point: f32,
    /// The cells to keep fitted as the window changes, until the player moves the view.
    fitted: Option<Rect>,
}

impl Default for View {
    fn default() -> Self {
        let screen = egui::Rect::from_min_size(Pos2::ZERO, Vec2::new(900.0, 600.0));
        Self { screen, centre: (0.0, 0.0), zoom: 1.0, pixels_per_point: 1.0, fitted: None }
    }
}

impl View {
    pub fn pixels_per_cell(&self) -> f32 {
        self.zoom as f32 * self.pixels_per_point
    }

    /// Shows all of a finite world, or the life in an open or nearly empty one.
    pub fn fit(&mut self, world: &World) {
        let area = world.grid().area();
        let is_vast = area.longer_side() > 2048;
        let life =
            (is_vast || world.edges == Edges::Open).then(|| world.grid().bounds().unwrap_or_else(|| world.frame()));
        let roomy = life.map(Self::with_room);
        self.fitted = Some(roomy.and_then(|roomy| roomy.overlap(area)).unwrap_or(area));
        self.place_on(self.screen);
    }

    pub fn place_on(&mut self, screen: egui::Rect) {
        self.screen = screen;
        if let Some(area) = self.fitted {
            self.centre = area.middle();
            self.zoom = self.fitting_zoom(area);
        }
    }

    pub fn with_room(life: Rect) -> Rect {
        life.grown(12 + life.longer_side() / 6)
    }

    pub fn fitting_zoom(&self, area: Rect) -> f64 {
        self.zoom_to_fit(area).min(MAX_FIT)
    }

    /// How far a point of the world is from the middle of the board.
    pub fn points_to(&self, (x, y): (f64, f64)) -> f64 {
        (x - self.centre.0).hypot(y - self.centre.1) * self.zoom
    }

    /// Goes a `share` of the way to another view. Returns whether some of the way is left.
    pub fn glide(&mut self, centre: (f64, f64), zoom: f64, share: f64) -> bool {
        let is_far = self.points_to(centre) > 0.3 || (zoom / self.zoom - 1.0).abs() > 0.001;
        let part = |from: f64, to: f64| if is_far { from + (to - from) * share } else { to };
        self.centre = (part(self.centre.0, centre.0), part(self.centre.1, centre.1));
        self.zoom = part(self.zoom, zoom);
        self.fitted = None;
        is_far
    }

    fn zoom_to_fit(&self, area: Rect) -> f64 {
        let room = (self.screen.size() - Vec2::splat(2.0 * MARGIN)).max(Vec2::splat(16.0));
        (f64::from(room.x) / f64::from(area.width())).min(f64::from(room.y) / f64::from(area.height()))
    }

    /// Moves the world by `points`; some of `bounds` always stays in view.
    pub fn pan(&mut self, points: Vec2, bounds: Rect) {
        let moved = |centre: f64, points: f32, first: i32, end: i32| {
            (centre - f64::from(points) / self.zoom).clamp(first.into(), end.into())
        };
        let x = moved(self.centre.0, points.x, bounds.left, bounds.right);
        self.centre = (x, moved(self.centre.1, points.y, bounds.top, bounds.bottom));
        self.fitted = None;
    }

    /// Zooms so that the cell under `anchor` stays there.
    pub fn zoom_at(&mut self, anchor: Pos2, factor: f64, bounds: Rect) {
        let held = self.world_from_screen(anchor);
        self.zoom = (self.zoom * factor).max((self.zoom_to_fit(bounds) / 2.0).min(4.0)).min(MAX_ZOOM);
        self.pan(anchor - self.screen_from_world(held), bounds);
    }

    pub fn world_from_screen(&self, position: Pos2) -> (f64, f64) {
        let offset = position - self.screen.center();
        (self.centre.0 + f64::from(offset.x) / self.zoom, self.centre.1 + f64::from(offset.y) / self.zoom)
    }

    pub fn screen_from_world(&self, (x, y): (f64, f64)) -> Pos2 {
        self.screen.center()
            + Vec2::new(((x - self.centre.0) * self.zoom) as f32, ((y - self.centre.1) * self.zoom) as f32)
    }

    /// The point of the world that is (0, 0) in Bevy's space.
    pub fn origin(&self) -> (f64, f64) {
        let rounded = |centre: f64| (centre / ORIGIN_GRAIN).round() * ORIGIN_GRAIN;
        (rounded(self.centre.0), rounded(self.centre.1))
    }

    /// A point of the world in Bevy's space, where y points up.
    pub fn translation(&self, (x, y): (f64, f64), layer: f32) -> Vec3 {
        let origin = self.origin();
        Vec3::new((x - origin.0) as f32, (origin.1 - y) as f32, layer)
    }

    pub fn cell_at(&self, position: Pos2) -> Point {
        let (x, y) = self.world_from_screen(position);
        let reach = PLANE.grown(MAX_SIDE);
        ((x.floor() as i32).clamp(reach.left, reach.right), (y.floor() as i32).clamp(reach.top, reach.bottom))
    }

    pub fn screen_rect(&self, cells: Rect) -> egui::Rect {
        let corner = |x: i32, y: i32| self.screen_from_world((x.into(), y.into()));
        egui::Rect::from_min_max(corner(cells.left, cells.top), corner(cells.right, cells.bottom))
    }

    /// The cells on the board, whether inside the world or not.
    pub fn visible(&self) -> Rect {
        Rect::between(self.cell_at(self.screen.min), self.cell_at(self.screen.max))
    }
}
