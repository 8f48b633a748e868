//! Small widgets that several panels use.

use std::{fmt::Display, str::FromStr};

use bevy_egui::egui::{
    self, Align2, Button, Color32, FontId, Pos2, Rect, Response, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType,
    text::CCursorRange, vec2,
};

use super::{
    icons::{self, Icon},
    theme::{self, ACCENT, CARD, CHOSEN, RAISED, STAGE, TEXT, WEAK},
};
use crate::formats::grouped;

/// A clickable area with a `name` for tests and screen readers, and a background that follows its state.
pub fn tile(ui: &mut Ui, name: &str, size: Vec2, is_chosen: bool, resting: Color32) -> Response {
    let response = ui.allocate_response(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), is_chosen, name));
    let lit = if response.hovered() || response.has_focus() { RAISED } else { resting };
    ui.painter().rect_filled(response.rect, 7, if is_chosen { CHOSEN } else { lit });
    response
}

pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str, is_chosen: bool) -> Response {
    let response = tile(ui, name, Vec2::splat(32.0), is_chosen, Color32::TRANSPARENT);
    icons::paint(ui.painter(), icon, response.rect.shrink(6.0), if is_chosen { Color32::WHITE } else { TEXT });
    response
}

/// The one button of a panel that a newcomer should press.
pub fn primary(text: &str) -> Button<'_> {
    Button::new(RichText::new(text).color(STAGE)).fill(ACCENT)
}

pub fn wide(ui: &mut Ui, button: Button) -> Response {
    ui.add_sized([ui.available_width(), 32.0], button)
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title.to_uppercase()).size(11.0).extra_letter_spacing(1.2).color(WEAK));
}

pub fn hint(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).size(12.5).color(WEAK));
}

pub fn dot(ui: &mut Ui, color: Color32) {
    let (_, rect) = ui.allocate_space(Vec2::splat(12.0));
    ui.painter().rect_filled(rect, 4, color);
}

/// Text on one line, cut short at `width`. Returns where it went.
pub fn text(ui: &Ui, at: Pos2, anchor: Align2, text: &str, (size, color): (f32, Color32), width: f32) -> Rect {
    let mut job = egui::text::LayoutJob::simple_singleline(text.into(), FontId::proportional(size), color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width.max(1.0));
    let galley = ui.painter().layout_job(job);
    let rect = anchor.anchor_size(at, galley.size());
    ui.painter().galley(rect.min, galley, color);
    rect
}

/// Text that wraps in `rect`, and is cut short at its bottom.
pub fn paragraph(ui: &Ui, rect: Rect, text: &str, (size, color): (f32, Color32)) {
    let mut job = egui::text::LayoutJob::simple(text.into(), FontId::proportional(size), color, rect.width().max(1.0));
    job.wrap.max_rows = ((rect.height() / (size * 1.14)) as usize).max(1);
    ui.painter().galley(rect.min, ui.painter().layout_job(job), color);
}

/// An icon and some words, from `left` on. Returns where they end.
pub fn badge(ui: &Ui, left: Pos2, icon: Icon, words: &str, (size, color): (f32, Color32), width: f32) -> Pos2 {
    icons::paint(ui.painter(), icon, Rect::from_center_size(left + vec2(size / 2.0, 0.0), Vec2::splat(size)), color);
    text(ui, left + vec2(size + 4.0, 0.0), Align2::LEFT_CENTER, words, (size, color), width - size - 4.0).right_center()
}

/// A name on up to two lines, centred above `bottom`.
pub fn caption(ui: &Ui, bottom: Pos2, text: &str, width: f32) {
    let mut job = egui::text::LayoutJob::simple(text.into(), FontId::proportional(11.5), TEXT, width.max(1.0));
    job.halign = egui::Align::Center;
    job.wrap.max_rows = 2;
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(bottom - vec2(0.0, 13.0 + galley.size().y / 2.0), galley, TEXT);
}

/// A row of choices that share `width`. Returns whether another was picked.
pub fn segments<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, choices: &[(T, &str)], width: f32) -> bool {
    let before = *value;
    // A longer name gets more room, so that the gaps between them are about even.
    let letters = |name: &str| name.chars().count() as f32 + 4.0;
    let all_letters: f32 = choices.iter().map(|(_, name)| letters(name)).sum();
    egui::Frame::new().fill(STAGE).corner_radius(8).inner_margin(2).show(ui, |ui| {
        ui.allocate_ui_with_layout(vec2(width - 4.0, 26.0), egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for &(choice, name) in choices {
                let size = vec2(((width - 4.0) * letters(name) / all_letters).max(1.0), 26.0);
                let response = tile(ui, name, size, choice == before, STAGE);
                let color = if choice == before { Color32::WHITE } else { WEAK };
                text(ui, response.rect.center(), Align2::CENTER_CENTER, name, (13.5, color), response.rect.width());
                if response.clicked() {
                    *value = choice;
                }
            }
        });
    });
    *value != before
}

/// A label in a column of its own, then `add`.
pub fn field<T>(ui: &mut Ui, label: &str, add: impl FnOnce(&mut Ui) -> T) -> T {
    let row = |ui: &mut Ui| {
        let (_, rect) = ui.allocate_space(vec2(60.0, 26.0));
        text(ui, rect.left_center(), Align2::LEFT_CENTER, label, (13.5, WEAK), 66.0);
        add(ui)
    };
    ui.horizontal(row).inner
}

/// A text field as wide as there is room, with a `name` for tests and screen readers.
pub fn named_text(ui: &mut Ui, name: &str, field: egui::TextEdit) -> Response {
    let response = ui.add(field.margin(vec2(7.0, 5.0)).desired_width(f32::INFINITY));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, name));
    response
}

/// Whether a text field has just been left with Enter.
pub fn is_entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// A number with its noun, such as "1 file" or "2,000 files".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A bar divided among colours by their amounts.
pub fn share_bar(ui: &mut Ui, height: f32, shares: &[(Color32, u64)]) -> Response {
    let response = ui.allocate_response(vec2(ui.available_width().max(1.0), height), Sense::hover());
    let rect = response.rect;
    let total = shares.iter().map(|share| share.1).sum::<u64>().max(1);
    ui.painter().rect_filled(rect, height / 2.0, CARD);
    let mut left = rect.left();
    for &(color, amount) in shares.iter().filter(|share| share.1 > 0) {
        let width = rect.width() * (amount as f64 / total as f64) as f32;
        let gap = if width > 6.0 { 2.0 } else { 0.0 };
        ui.painter().rect_filled(
            Rect::from_x_y_ranges(left..=left + width - gap, rect.y_range()),
            gap * height / 4.0,
            color,
        );
        left += width;
    }
    response
}

/// A small card floating at a fixed place over the board, no wider than `width`.
pub fn floating(context: &egui::Context, area: egui::Area, width: f32, add: impl FnOnce(&mut Ui)) -> Rect {
    let card = |ui: &mut Ui| {
        ui.set_max_width((width - 24.0).max(80.0));
        add(ui);
    };
    area.fade_in(false).show(context, |ui| theme::floating().show(ui, card)).response.rect
}

/// Three stars in a row around `centre`, of which `won` are lit.
pub fn stars(ui: &Ui, centre: Pos2, size: f32, won: u8) {
    for star in 0..3 {
        let rect = Rect::from_center_size(centre + vec2((f32::from(star) - 1.0) * size, 0.0), Vec2::splat(size));
        icons::paint(
            ui.painter(),
            icons::STAR,
            rect,
            if star < won { theme::WARNING } else { Color32::from_rgb(0x3a, 0x44, 0x5c) },
        );
    }
}

/// Advice that stands out from the panel around it.
pub fn advice(ui: &mut Ui, text: &str) {
    egui::Frame::new().fill(CHOSEN.gamma_multiply(0.55)).corner_radius(8).inner_margin(10).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(text);
    });
}

/// Text that wraps, leaving `reserved` points for the buttons after it.
pub fn wrapped(ui: &mut Ui, text: &str, color: Color32, reserved: f32) {
    let width = (ui.available_width() - reserved).max(60.0);
    let text = egui::WidgetText::from(RichText::new(text).color(color));
    ui.add(egui::Label::new(text.into_galley(ui, Some(egui::TextWrapMode::Wrap), width, egui::TextStyle::Body)));
    ui.add_space(4.0);
}

/// The cross on a card. Returns whether it was clicked.
pub fn dismiss(ui: &mut Ui) -> bool {
    icon_button(ui, icons::CLOSE, "Dismiss", false).clicked()
}

/// Leaves room so that what follows, `width` in all, stands in the middle of a row.
pub fn centre(ui: &mut Ui, width: f32) {
    ui.add_space(((ui.available_width() - width) / 2.0).max(0.0));
}

/// What the text of a [`parsed_field`] has just come to mean.
pub enum Typed<T> {
    /// Perhaps on the way to something else.
    SoFar(T),
    /// With Enter, or by leaving the field.
    Entered(T),
}

/// A field for text that stands for a value, such as a rule or a colour. Text that means none is kept while it is
/// typed, and the reason is shown.
pub fn parsed_field<T>(ui: &mut Ui, name: &str, value: &T, width: f32) -> Option<Typed<T>>
where
    T: FromStr<Err: Display> + Display,
{
    let id = ui.id().with(name);
    let is_typing = ui.memory(|memory| memory.has_focus(id) || memory.had_focus_last_frame(id));
    let is_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
    let draft = ui.data(|data| data.get_temp::<String>(id)).filter(|_| is_typing && !is_cancelled);
    let mut text = draft.unwrap_or_else(|| value.to_string());
    let fault = text.trim().parse::<T>().err();
    let color = if fault.is_some() { theme::ERROR } else { TEXT };
    let field = egui::TextEdit::singleline(&mut text).id(id).text_color(color).char_limit(60).margin(vec2(7.0, 5.0));
    let mut output = field.desired_width(width).show(ui);
    let response = &output.response;
    response.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, name));
    if let Some(fault) = fault {
        response.show_tooltip_text(fault.to_string());
    }
    let typed = match text.trim().parse() {
        Ok(parsed) if response.lost_focus() => Some(Typed::Entered(parsed)),
        Ok(parsed) if response.changed() => Some(Typed::SoFar(parsed)),
        _ => None,
    };
    // So that a paste replaces it.
    if response.gained_focus() {
        output.state.cursor.set_char_range(Some(CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), id);
    }
    ui.data_mut(|data| data.insert_temp(id, text));
    typed
}

/// A plot on a dark plate that only shows its data: it has no grid, and cannot be moved or zoomed.
pub fn plot<'a>(ui: &Ui, id: &str, size: Vec2) -> egui_plot::Plot<'a> {
    ui.painter().rect_filled(Rect::from_min_size(ui.cursor().min, size), 6, STAGE);
    let plot = egui_plot::Plot::new(id.to_owned()).width(size.x).height(size.y).min_size(Vec2::splat(8.0));
    let plot = plot.show_background(false).show_grid(false).show_crosshair(false).show_x(false).show_y(false);
    plot.allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
}
