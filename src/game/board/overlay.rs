//! Drawing over the organisms, for any mode: washes of cells, outlines, and patterns about to be placed.

use bevy::{ecs::system::SystemParam, prelude::Res};
use bevy_egui::egui::{self, Align2, Color32, FontId, Mesh, Painter, Shape, Stroke, vec2};

use super::looks::Looks;
use crate::{
    game::{
        ui::{
            Screen,
            theme::{STAGE, TEXT, WEAK},
        },
        view::View,
    },
    picture::Raster,
    play::edit::{Point, footprint},
    world::{CellGrid, Rect, SpeciesId},
};

/// A ghost with more cells in view than this along a side is drawn in coarser blocks.
const GHOST_SIDE: u32 = 192;

/// Coloured cells, drawn in one go.
pub struct Wash<'a> {
    view: &'a View,
    painter: Painter,
    mesh: Mesh,
}

impl Wash<'_> {
    pub fn add(&mut self, cells: Rect, color: Color32) {
        self.add_inset(cells, 0.0, color);
    }

    /// With a margin of `inset` cells all round.
    pub fn add_inset(&mut self, cells: Rect, inset: f32, color: Color32) {
        let rect = self.view.screen_rect(cells).shrink(inset * self.view.zoom as f32);
        if rect.intersects(self.view.screen) {
            self.mesh.add_colored_rect(egui::Rect::from_min_size(rect.min, rect.size().max(vec2(1.0, 1.0))), color);
        }
    }

    /// The `part` of a grid, moved by `offset`.
    pub fn add_pattern(&mut self, grid: &CellGrid, part: Rect, offset: Point, color: impl Fn(SpeciesId) -> Color32) {
        let visible = self.view.visible().moved_far(-i64::from(offset.0), -i64::from(offset.1));
        let Some(seen) = visible.overlap(part) else { return };
        let block = Raster::block_to_fit(seen, GHOST_SIDE, GHOST_SIDE);
        let raster = Raster::new(grid, seen, block);
        for (index, pixel) in (0..).zip(raster.pixels()) {
            if let Some((species, _)) = pixel {
                let x = i64::from(index % raster.width) * i64::from(block) + i64::from(offset.0);
                let y = i64::from(index / raster.width) * i64::from(block) + i64::from(offset.1);
                self.add_inset(Rect::new(seen.left, seen.top, block, block).moved_far(x, y), 0.08, color(species));
            }
        }
    }

    pub fn paint(self) {
        self.painter.add(self.mesh);
    }
}

pub fn cell((x, y): Point) -> Rect {
    Rect::new(x, y, 1, 1)
}

#[derive(SystemParam)]
pub struct Overlay<'w> {
    screen: Res<'w, Screen>,
    pub view: Res<'w, View>,
    pub looks: Res<'w, Looks>,
}

impl Overlay<'_> {
    pub fn painter(&self) -> Painter {
        self.screen.board_painter()
    }

    pub fn wash(&self) -> Wash<'_> {
        Wash { view: &self.view, painter: self.painter(), mesh: Mesh::default() }
    }

    /// The middle of a cell, on screen.
    pub fn centre(&self, at: Point) -> egui::Pos2 {
        self.view.screen_rect(cell(at)).center()
    }

    /// A dashed line around some cells.
    pub fn dashed(&self, cells: Rect, color: Color32) {
        // Cut to the screen first, or a long side would be millions of dashes.
        let rect = self.view.screen_rect(cells).intersect(self.view.screen.expand(4.0));
        if rect.is_positive() {
            let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
            self.painter().extend(Shape::dashed_line(&corners, Stroke::new(1.3, color), 6.0, 5.0));
        }
    }

    /// Text on a dark plate, with its top left at `corner`.
    pub fn label(&self, corner: egui::Pos2, text: std::sync::Arc<egui::Galley>) {
        let plate = egui::Rect::from_min_size(corner, text.size()).expand2(vec2(8.0, 4.0));
        self.painter().rect_filled(plate, 7, STAGE.gamma_multiply(0.97));
        self.painter().galley(corner, text, TEXT);
    }

    /// A pattern about to be placed: in its colour if it may go there, else in grey with the reason.
    pub fn preview(&self, pattern: &CellGrid, at: Point, species: SpeciesId, refusal: Option<String>) {
        let place = footprint(pattern, at);
        let color = match refusal {
            None => self.looks.ui_color(species).lerp_to_gamma(Color32::WHITE, 0.45).gamma_multiply(0.8),
            Some(_) => WEAK.gamma_multiply(0.4),
        };
        let mut wash = self.wash();
        wash.add_pattern(pattern, pattern.area(), (place.left, place.top), |_| color);
        wash.paint();
        if let Some(refusal) = refusal {
            let text = self.painter().layout_no_wrap(refusal, FontId::proportional(13.0), TEXT);
            let below = self.view.screen_rect(place).center_bottom() + vec2(0.0, 16.0);
            self.label(Align2::CENTER_TOP.anchor_size(below, text.size()).min, text);
        }
    }
}
