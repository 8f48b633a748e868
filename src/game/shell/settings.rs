//! The settings menu, and the settings that concern the whole window.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Slider, Ui, WidgetInfo},
};

use crate::{
    game::{
        input::{Action, keys::KeyButtons},
        messages::Cue,
        persistence::Preferences,
        schedule::{Layer, Step},
        ui::{Notice, Screen, theme, widgets},
    },
    play::store::Settings,
};

const VOLUME_NOTCHES: f32 = 20.0;

#[derive(Message)]
pub struct SetPreferences(Settings);

pub fn plugin(app: &mut App) {
    app.add_message::<SetPreferences>();
    app.add_systems(PreUpdate, ((set_preferences, mute).chain(), hide_panels).in_set(Step::Apply));
    app.add_systems(EguiPrimaryContextPass, scale.in_set(Layer::Begin));
}

fn set_preferences(
    mut changes: MessageReader<SetPreferences>,
    mut preferences: ResMut<Preferences>,
    mut cues: MessageWriter<Cue>,
) {
    if let Some(SetPreferences(settings)) = changes.read().last() {
        // Something to judge the new volume by.
        cues.write_batch((settings.volume.total_cmp(&preferences.volume).is_ne()).then_some(Cue::Pick));
        preferences.0.clone_from(settings);
    }
}

fn mute(mut actions: MessageReader<Action>, mut preferences: ResMut<Preferences>) {
    for _ in actions.read().filter(|action| **action == Action::Mute) {
        preferences.muted ^= true;
    }
}

fn hide_panels(mut actions: MessageReader<Action>, mut screen: ResMut<Screen>, mut notices: MessageWriter<Notice>) {
    for _ in actions.read().filter(|action| **action == Action::HidePanels) {
        screen.hides_panels ^= true;
        notices.write_batch(screen.hides_panels.then(|| Notice::Note("Press P to bring the panels back.".into())));
    }
}

fn scale(screen: Res<Screen>, preferences: Res<Preferences>) {
    theme::scale(&screen.context, preferences.ui_scale);
}

pub fn menu(
    ui: &mut Ui,
    before: &Settings,
    changes: &mut MessageWriter<SetPreferences>,
    actions: &mut MessageWriter<Action>,
) {
    let mut settings = before.clone();
    ui.set_width(290.0);
    widgets::field(ui, "Look", |ui| {
        widgets::segments(ui, &mut settings.flat, &[(false, "Glow"), (true, "Flat and calm")], ui.available_width())
    });
    widgets::field(ui, "Sound", |ui| sound(ui, &mut settings));
    ui.checkbox(&mut settings.ground_tint, "Tint the ground each species last held");
    ui.checkbox(&mut settings.grid_lines, "Grid lines when close");
    ui.checkbox(&mut settings.forecast, "Forecast what a stamp will do");
    ui.checkbox(&mut settings.scroll_pans, "Scrolling pans, as on a trackpad")
        .on_hover_text("A pinch, or scrolling with Ctrl, still zooms");
    ui.horizontal(|ui| {
        actions.button(ui, Action::FullScreen);
        actions.button(ui, Action::HidePanels);
    });
    widgets::section(ui, "UI scale");
    let scales = [(0.75, "75%"), (1.0, "100%"), (1.25, "125%"), (1.5, "150%"), (2.0, "200%"), (3.0, "300%")];
    widgets::segments(ui, &mut settings.ui_scale, &scales, ui.available_width());
    if ui.ctx().zoom_factor() + 0.02 < settings.ui_scale {
        widgets::hint(ui, &format!("This window has room for {:.0}%.", 100.0 * ui.ctx().zoom_factor()));
    }
    if settings != *before {
        changes.write(SetPreferences(settings));
    }
}

fn sound(ui: &mut Ui, settings: &mut Settings) {
    let mut notch = (settings.volume * VOLUME_NOTCHES).round() as u8;
    ui.spacing_mut().slider_width = 140.0;
    let slider = ui.add(Slider::new(&mut notch, 0..=VOLUME_NOTCHES as u8).show_value(false));
    slider.widget_info(|| WidgetInfo::slider(true, notch.into(), "Volume"));
    if slider.on_hover_text(format!("Volume: {:.0}%", 100.0 * settings.volume)).changed() {
        settings.volume = f32::from(notch) / VOLUME_NOTCHES;
        settings.muted = false;
    }
    ui.checkbox(&mut settings.muted, "Muted");
}
