//! Small pictures of patterns and worlds, made when first shown.

use std::{collections::HashMap, convert::Infallible};

use bevy_egui::egui::{self, Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, pos2};

use super::theme;
use crate::{
    picture::{BOARD, Palette, Raster},
    play::job::{Job, yield_to_the_window},
    world::{CellGrid, Progress, World},
};

enum Thumbnail {
    Drawing(Job<ColorImage>),
    Done(TextureHandle),
    Failed,
}

#[derive(Default)]
pub struct Thumbnails {
    by_name: HashMap<String, Thumbnail>,
    is_waiting: bool,
}

impl Thumbnails {
    /// Fills `rect` with the world that `make` gives on another thread.
    pub fn world(&mut self, ui: &Ui, rect: Rect, name: &str, make: impl FnOnce() -> World + Send + 'static) {
        if !ui.is_rect_visible(rect) {
            return;
        }
        let draw = |_: &Progress| {
            yield_to_the_window();
            image(&make())
        };
        let thumbnail = match self.by_name.remove(name).unwrap_or_else(|| Thumbnail::Drawing(Job::spawn(draw))) {
            Thumbnail::Drawing(job) if job.is_finished() => match job.wait() {
                Ok(image) => Thumbnail::Done(ui.ctx().load_texture(name, image, TextureOptions::LINEAR)),
                Err(_) => Thumbnail::Failed,
            },
            other => other,
        };
        match &thumbnail {
            Thumbnail::Done(texture) => paint(ui, rect, texture),
            _ => _ = ui.painter().rect_filled(rect, 5, theme::color(BOARD)),
        }
        self.is_waiting |= matches!(thumbnail, Thumbnail::Drawing(_));
        self.by_name.insert(name.into(), thumbnail);
    }

    /// Whether any was not ready to be shown, since this was last asked.
    pub fn take_waiting(&mut self) -> bool {
        std::mem::take(&mut self.is_waiting)
    }
}

fn image(world: &World) -> ColorImage {
    let raster = Raster::new(world.grid(), world.frame(), Raster::block_to_fit(world.frame(), 200, 200));
    let pixels: Vec<u8> = raster.colors(&Palette::of(world.species())).flat_map(|color| color.0).collect();
    ColorImage::from_rgb([raster.width as usize, raster.height as usize], &pixels)
}

fn paint(ui: &Ui, rect: Rect, texture: &TextureHandle) {
    let shape = egui::epaint::RectShape::filled(rect, 5, Color32::WHITE);
    ui.painter().add(shape.with_texture(texture.id(), Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0))));
}

/// Fills `rect` with a small world that changes too often for a texture, which arrives a frame late.
pub fn live(ui: &Ui, rect: Rect, world: &World) {
    let grid = world.grid();
    let palette = Palette::of(world.species());
    let cell = rect.size() / egui::vec2(grid.width() as f32, grid.height() as f32);
    let mut mesh = egui::Mesh::default();
    mesh.add_colored_rect(rect, theme::color(BOARD));
    let Ok(()) = grid.try_rows(grid.area(), |runs| {
        for run in runs {
            let corner = rect.min + cell * egui::vec2(run.x as f32, run.y as f32);
            let size = cell * egui::vec2(run.len as f32, 1.0);
            mesh.add_colored_rect(Rect::from_min_size(corner, size), theme::color(palette.color(run.species)));
        }
        Ok::<_, Infallible>(())
    });
    ui.painter().add(mesh);
}

/// Draws a small pattern as large as fits in the middle of `rect`.
pub fn pattern(ui: &Ui, rect: Rect, cells: &CellGrid, color: Color32) {
    if !ui.is_rect_visible(rect) {
        return;
    }
    let size = egui::vec2(cells.width() as f32, cells.height() as f32);
    let pixel = 1.0 / ui.pixels_per_point();
    let side = ((rect.size() / size).min_elem().min(9.0) / pixel + 0.15).floor().max(1.0) * pixel;
    let corner = ((rect.center() - size * side / 2.0) / pixel).round() * pixel;
    let mut mesh = egui::Mesh::default();
    cells.for_each(cells.area(), |x, y, _| {
        let filled = if side >= 4.0 { side - 1.0 } else { side };
        mesh.add_colored_rect(
            Rect::from_min_size(corner + egui::vec2(x as f32, y as f32) * side, egui::Vec2::splat(filled)),
            color,
        );
    });
    ui.painter().add(mesh);
}
