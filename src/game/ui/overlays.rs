//! What is drawn over the organisms: grid lines, walls, ghosts of patterns, and the card that explains a cell.

use bevy_egui::egui::{self, Align2, Color32, Mesh, Painter, RichText, Shape, Stroke, StrokeKind, pos2, vec2};

use super::{
    Interface,
    board::Board,
    theme::{self, STAGE, WEAK},
    widgets::{self, INSPECTOR},
};
use crate::{
    formats::grouped,
    game::view::View,
    picture::Raster,
    play::{cell_outcome::CellOutcome, edit::Point},
    world::{CellGrid, Edges, Rect, SpeciesId, World},
};

/// CellGrid lines fade in from this many points a cell.
const GRID_ZOOM: f64 = 10.0;
/// A ghost with more cells in view than this along a side is drawn in coarser blocks.
const GHOST_SIDE: u32 = 192;

/// Coloured cells, drawn in one go.
pub struct Cells<'a> {
    view: &'a View,
    mesh: Mesh,
}

impl<'a> Cells<'a> {
    pub fn new(view: &'a View) -> Self {
        Self { view, mesh: Mesh::default() }
    }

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
        let Some(seen) = self.view.visible().moved(-offset.0, -offset.1).overlap(part) else { return };
        let block = Raster::block_to_fit(seen, GHOST_SIDE, GHOST_SIDE);
        let raster = Raster::new(grid, seen, block);
        for (index, pixel) in (0..).zip(raster.pixels()) {
            if let Some((species, _)) = pixel {
                let (x, y) = ((index % raster.width * block) as i32, (index / raster.width * block) as i32);
                self.add_inset(
                    Rect::new(seen.left + x + offset.0, seen.top + y + offset.1, block, block),
                    0.08,
                    color(species),
                );
            }
        }
    }

    pub fn paint(self, painter: &Painter) {
        painter.add(self.mesh);
    }
}

/// A dashed line around some cells.
pub fn dashed(painter: &Painter, view: &View, cells: Rect, color: Color32) {
    // Cut to the screen first, or a long side would be millions of dashes.
    let rect = view.screen_rect(cells).intersect(view.screen.expand(4.0));
    if rect.is_positive() {
        let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
        painter.extend(Shape::dashed_line(&corners, Stroke::new(1.3, color), 6.0, 5.0));
    }
}

impl Interface {
    pub(super) fn draw_backdrop(&self, painter: &Painter, world: &World) {
        let (view, screen) = (&self.view, self.view.screen);
        let inside = view.screen_rect(world.grid().area()).intersect(screen.expand(8.0));
        if self.settings.grid_lines
            && view.zoom > GRID_ZOOM
            && let Some(seen) = view.visible().overlap(world.grid().area())
        {
            let strength = ((view.zoom - GRID_ZOOM) / 8.0).min(1.0) as f32;
            let stroke = |line: i32| {
                Stroke::new(
                    1.0,
                    Color32::from_rgb(130, 160, 220)
                        .gamma_multiply(strength * if line % 10 == 0 { 0.24 } else { 0.13 }),
                )
            };
            let at = |x: i32, y: i32| view.screen_from_world((x.into(), y.into()));
            (seen.left + 1..seen.right).for_each(|x| _ = painter.vline(at(x, 0).x, inside.y_range(), stroke(x)));
            (seen.top + 1..seen.bottom).for_each(|y| _ = painter.hline(inside.x_range(), at(0, y).y, stroke(y)));
        }
        let mut stage = Mesh::default();
        for side in [
            screen.with_max_y(inside.top()),
            screen.with_min_y(inside.bottom()),
            screen.with_max_x(inside.left()),
            screen.with_min_x(inside.right()),
        ] {
            if side.is_positive() {
                stage.add_colored_rect(side, STAGE);
            }
        }
        painter.add(stage);
        match world.edges {
            Edges::Wrap => dashed(painter, view, world.grid().area(), Color32::from_rgb(0x3a, 0x48, 0x68)),
            _ => {
                _ = painter.rect_stroke(
                    inside,
                    2,
                    Stroke::new(3.0, Color32::from_rgb(0x4c, 0x5b, 0x7e)),
                    StrokeKind::Outside,
                )
            }
        }
    }

    /// Explains the organism under the pointer, or a birth about to happen there.
    pub(super) fn inspector_ui(&self, board: &Board, world: &World, reveals_toss: bool) {
        let Some((x, y)) = self.hovered.filter(|&(x, y)| world.grid().area().contains(x, y)) else { return };
        let (outcome, screen) = (CellOutcome::of(world, x, y), self.view.screen);
        let Some(species) = outcome.occupant.or(outcome.winner).filter(|_| self.view.zoom >= 2.0) else { return };
        // In whichever bottom corner the pointer is not.
        let is_left = self.view.screen_from_world((x.into(), y.into())).x > screen.center().x;
        let place = if is_left {
            (Align2::LEFT_BOTTOM, screen.left_bottom() + vec2(10.0, -10.0))
        } else {
            (Align2::RIGHT_BOTTOM, pos2(screen.right() - 10.0, screen.bottom() - 10.0))
        };
        widgets::floating(board.painter.ctx(), INSPECTOR, place, 290.0, |ui| {
            ui.set_width(262.0);
            (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 18.0);
            ui.horizontal(|ui| {
                if outcome.occupant.is_some() {
                    widgets::dot(ui, theme::color(self.palette.color(species)));
                }
                ui.add(
                    egui::Label::new(if outcome.occupant.is_some() { self.palette.name(species) } else { "Empty" })
                        .truncate(),
                );
                let age = self.hovered_age.map_or(String::new(), |age| {
                    format!("age {}{} · ", grouped(age.generations), if age.is_exact { "" } else { "+" })
                });
                let facts =
                    if outcome.occupant.is_some() { format!("{age}{} kin · ", outcome.kin) } else { String::new() };
                ui.add(egui::Label::new(RichText::new(format!("{facts}({x}, {y})")).small().color(WEAK)).truncate());
            });
            ui.label(RichText::new(outcome.explain(world, &self.palette, reveals_toss)).size(13.0));
        });
    }
}
