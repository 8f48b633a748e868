//! Picking a species' colour.

use bevy_egui::egui::{self, PopupCloseBehavior, Ui, Vec2, color_picker, vec2};

use crate::{
    game::ui::{
        theme::{self, CARD},
        widgets::{self, Typed},
    },
    picture::Palette,
    world::Rgb,
};

fn swatch(ui: &mut Ui, name: &str, color: Rgb, size: Vec2, is_chosen: bool) -> egui::Response {
    let tile = widgets::tile(ui, name, size, is_chosen, CARD);
    ui.painter().rect_filled(tile.rect.shrink(3.0), 5, theme::color(color));
    tile.on_hover_text(name)
}

/// Returns a colour that was picked.
pub fn button(ui: &mut Ui, color: Rgb) -> Option<Rgb> {
    let button = swatch(ui, "Colour", color, vec2(60.0, 28.0), false);
    let picker = |ui: &mut Ui| {
        let mut picked = color;
        ui.set_width(222.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(1.0);
            for (name, house) in Palette::HOUSES {
                if swatch(ui, &format!("{name}'s colour"), house, vec2(36.0, 30.0), house == color).clicked() {
                    picked = house;
                }
            }
        });
        let hex = widgets::field(ui, "Hex", |ui| widgets::parsed_field(ui, "Hex", &color, ui.available_width()));
        if let Some(Typed::SoFar(typed)) = hex {
            picked = typed;
        }
        ui.spacing_mut().slider_width = 222.0;
        let mut mixed = theme::color(color);
        if color_picker::color_picker_color32(ui, &mut mixed, color_picker::Alpha::Opaque) {
            picked = Rgb([mixed.r(), mixed.g(), mixed.b()]);
        }
        picked
    };
    let menu = egui::Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    menu.show(picker).map(|menu| menu.inner).filter(|&picked| picked != color)
}
