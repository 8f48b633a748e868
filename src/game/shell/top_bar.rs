//! The top bar: the name, the modes' tabs, mute, settings and help.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align, Layout, PopupCloseBehavior, Rect, RichText, Ui, Vec2, vec2},
};

use super::settings::{self, SetPreferences};
use crate::game::{
    board::art::emblem,
    input::{Action, keys::KeyButtons},
    mode::{Mode, Modes},
    persistence::Preferences,
    schedule::Layer,
    ui::{Screen, icons, theme, widgets},
};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(Layer::TopBar));
}

fn show(
    mut screen: ResMut<Screen>,
    modes: Res<Modes>,
    mode: Res<State<Mode>>,
    preferences: Res<Preferences>,
    mut next_mode: ResMut<NextState<Mode>>,
    mut actions: MessageWriter<Action>,
    mut changes: MessageWriter<SetPreferences>,
) {
    let right_end = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        actions.icon(ui, icons::HELP, Action::Help, "");
        let button = widgets::icon_button(ui, icons::SETTINGS, "Settings", false).on_hover_text("Settings");
        let menu = egui::Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        menu.show(|ui| settings::menu(ui, &preferences, &mut changes, &mut actions));
        let (icon, detail) = if preferences.muted { (icons::MUTED, ": on") } else { (icons::SOUND, "") };
        actions.icon(ui, icon, Action::Mute, detail);
        ui.available_rect_before_wrap()
    };
    let row = |ui: &mut Ui| {
        logo(ui);
        let tabs: Vec<_> = modes.0.iter().map(|(mode, _)| (*mode, mode.0)).collect();
        let mut chosen = **mode;
        if widgets::segments(ui, &mut chosen, &tabs, 82.0 * tabs.len() as f32) {
            next_mode.set(chosen);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), right_end).inner
    };
    screen.top_bar(|ui| ui.horizontal_centered(row).inner);
}

fn logo(ui: &mut Ui) {
    let (_, logo) = ui.allocate_space(Vec2::splat(22.0));
    for ((x, y), color) in emblem() {
        let cell = Rect::from_min_size(logo.min + vec2(x.into(), y.into()) * 7.5, Vec2::splat(6.5));
        ui.painter().rect_filled(cell, 2, theme::color(color));
    }
    ui.label(RichText::new("Kindred").size(19.0));
    ui.add_space(10.0);
}
