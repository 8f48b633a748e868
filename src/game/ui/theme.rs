//! Colours, sizes and frames.

use bevy_egui::egui::{self, Color32, CornerRadius, FontId, Frame, Margin, Shadow, Stroke, TextStyle, Vec2, vec2};

use super::icons;
use crate::world::Rgb;

/// Around the world.
pub const STAGE: Color32 = Color32::from_rgb(0x05, 0x07, 0x0c);
pub const PANEL: Color32 = Color32::from_rgb(0x11, 0x15, 0x21);
pub const CARD: Color32 = Color32::from_rgb(0x1a, 0x20, 0x30);
pub const RAISED: Color32 = Color32::from_rgb(0x27, 0x30, 0x46);
pub const LINE: Color32 = Color32::from_rgb(0x22, 0x29, 0x3b);
pub const TEXT: Color32 = Color32::from_rgb(0xe2, 0xe8, 0xf4);
pub const WEAK: Color32 = Color32::from_rgb(0x96, 0xa1, 0xb8);
pub const ACCENT: Color32 = Color32::from_rgb(0x6c, 0xcb, 0xff);
pub const CHOSEN: Color32 = Color32::from_rgb(0x1d, 0x45, 0x68);
pub const WARNING: Color32 = Color32::from_rgb(0xff, 0xc8, 0x57);
pub const GOOD: Color32 = Color32::from_rgb(0x8e, 0xe6, 0xa8);
pub const HEALTH: Color32 = Color32::from_rgb(0xff, 0x5c, 0x74);
pub const ERROR: Color32 = Color32::from_rgb(0xff, 0x96, 0x8e);

pub fn color(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn bar() -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(12, 7))
}

pub fn strip() -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(7, 8))
}

pub fn panel() -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(12, 10))
}

/// Floats over the board.
pub fn floating() -> Frame {
    Frame::new().fill(CARD).stroke(Stroke::new(1.0, RAISED)).corner_radius(9).inner_margin(Margin::symmetric(12, 7))
}

pub fn apply(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    icons::add_fonts(&mut fonts);
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        for (text, size) in
            [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Small, 12.0), (TextStyle::Heading, 21.0)]
        {
            style.text_styles.insert(text, FontId::proportional(size));
        }
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
        let spacing = &mut style.spacing;
        spacing.item_spacing = vec2(7.0, 7.0);
        spacing.button_padding = vec2(10.0, 5.0);
        spacing.interact_size = vec2(44.0, 26.0);
        spacing.slider_rail_height = 4.0;
        spacing.menu_margin = Margin::same(9);
        spacing.window_margin = Margin::same(14);
        spacing.icon_width = 18.0;
        spacing.combo_height = 420.0;
        spacing.scroll = egui::style::ScrollStyle { floating_width: 4.0, ..egui::style::ScrollStyle::thin() };
        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.extreme_bg_color = STAGE;
        visuals.faint_bg_color = CARD;
        visuals.window_stroke = Stroke::new(1.0, RAISED);
        visuals.weak_text_color = Some(WEAK);
        visuals.window_corner_radius = CornerRadius::same(12);
        visuals.menu_corner_radius = CornerRadius::same(9);
        visuals.window_shadow = Shadow::NONE;
        visuals.popup_shadow = Shadow::NONE;
        visuals.selection.bg_fill = CHOSEN;
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Circle;
        // A blinking cursor would keep a paused game drawing.
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        let hovered = Color32::from_rgb(0x33, 0x3f, 0x5c);
        for (look, fill) in [
            (&mut widgets.noninteractive, CARD),
            (&mut widgets.inactive, RAISED),
            (&mut widgets.hovered, hovered),
            (&mut widgets.active, CHOSEN),
            (&mut widgets.open, hovered),
        ] {
            look.bg_fill = fill;
            look.weak_bg_fill = fill;
            look.corner_radius = CornerRadius::same(5);
            look.expansion = 0.0;
            look.bg_stroke = Stroke::NONE;
            look.fg_stroke = Stroke::new(1.5, TEXT);
        }
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
    });
}

/// Applies the player's scale: enlarged on a very large window, and held to what a small one has room for.
pub fn scale(context: &egui::Context, wanted: f32) {
    let size = context.viewport_rect().size() * context.zoom_factor();
    let times = |room: Vec2| ((size / room).min_elem() * 20.0 + 0.01).floor() / 20.0;
    let zoom = (wanted * times(vec2(1700.0, 950.0)).max(1.0)).min(times(vec2(880.0, 560.0))).max(0.5);
    if (zoom - context.zoom_factor()).abs() > 0.01 {
        context.set_zoom_factor(zoom);
    }
}
