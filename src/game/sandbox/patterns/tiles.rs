//! The tiles that every shelf shows its patterns on.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Response, Ui, vec2};

use crate::{
    game::{
        board::Looks,
        grid::Grid,
        sandbox::tools::Tools,
        ui::{
            icons,
            theme::{CARD, WEAK},
            thumbnails, widgets,
        },
    },
    play::library::Preview,
    world::CellGrid,
};

pub const COLUMNS: usize = 3;
pub const HEIGHT: f32 = 86.0;

/// Spaces `ui` for tiles, and returns their size.
pub fn lay_out(ui: &mut Ui) -> egui::Vec2 {
    ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
    vec2(((ui.available_width() - 11.0) / COLUMNS as f32).max(8.0), HEIGHT)
}

#[derive(SystemParam)]
pub struct Tiles<'w> {
    tools: Res<'w, Tools>,
    grid: Res<'w, Grid>,
    looks: Res<'w, Looks>,
}

impl Tiles<'_> {
    pub fn pattern(&self, ui: &mut Ui, size: egui::Vec2, name: &str, cells: Option<&CellGrid>) -> Response {
        let is_held = self.tools.stamp.as_ref().is_some_and(|stamp| stamp.name == name);
        let tile = widgets::tile(ui, name, size, is_held, CARD);
        if let Some(cells) = cells {
            let color = self.looks.line_color(self.tools.species(self.grid.world()));
            thumbnails::pattern(ui, picture_of(&tile), cells, color);
        }
        widgets::caption(ui, tile.rect.center_bottom() - vec2(0.0, 3.0), name, size.x - 4.0);
        tile
    }

    /// For a pattern that has to be read first, which may fail. `footnote` ends its tooltip.
    pub fn preview(
        &self,
        ui: &mut Ui,
        size: egui::Vec2,
        name: &str,
        preview: Option<&Result<Preview, String>>,
        footnote: &str,
    ) -> Response {
        let tile = self.pattern(ui, size, name, preview.and_then(|read| Some(&read.as_ref().ok()?.cells)));
        let about = match preview {
            Some(Ok(preview)) => preview.description.as_str(),
            Some(Err(why)) => {
                let place = egui::Rect::from_center_size(picture_of(&tile).center(), vec2(22.0, 22.0));
                icons::paint(ui.painter(), icons::UNREADABLE, place, WEAK.gamma_multiply(0.6));
                why
            }
            None => name,
        };
        tile.on_hover_ui(|ui| {
            ui.label(about);
            widgets::hint(ui, footnote);
        })
    }
}

fn picture_of(tile: &Response) -> egui::Rect {
    tile.rect.shrink(6.0).with_max_y(tile.rect.bottom() - 30.0)
}
