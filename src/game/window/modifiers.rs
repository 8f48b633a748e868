//! Corrections to the keys that `bevy_egui` passes on.

use bevy::{
    input::keyboard::{Key, KeyboardFocusLost, KeyboardInput},
    prelude::*,
};
use bevy_egui::{
    EguiInput, EguiPreUpdateSet, egui,
    helpers::{bevy_to_egui_key, bevy_to_egui_physical_key},
    input::ModifierKeysState,
};

use crate::game::schedule::Step;

pub fn plugin(app: &mut App) {
    let corrections = (time_modifiers, drop_idle_modifiers);
    app.add_systems(PreUpdate, corrections.after(EguiPreUpdateSet::ProcessInput).before(Step::Input));
}

/// `bevy_egui` gives each key the modifiers held at the end of the frame, which loses a quick Ctrl+S in a slow one.
/// It also leaves out whether a key is repeating.
fn time_modifiers(
    mut keys: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut input: Single<&mut EguiInput>,
    mut held: Local<ModifierKeysState>,
) {
    if focus_lost.read().count() > 0 {
        *held = default();
    }
    let is_key = |event: &egui::Event| matches!(event, egui::Event::Key { .. });
    let mut next = 0;
    for key in keys.read() {
        match key.logical_key {
            Key::Shift => held.shift = key.state.is_pressed(),
            Key::Control => held.ctrl = key.state.is_pressed(),
            Key::Alt => held.alt = key.state.is_pressed(),
            Key::Super | Key::Meta => held.win = key.state.is_pressed(),
            _ => {}
        }
        let is_known =
            bevy_to_egui_key(&key.logical_key).or_else(|| bevy_to_egui_physical_key(&key.key_code)).is_some();
        let Some(skipped) = input.events[next..].iter().position(is_key).filter(|_| is_known) else { continue };
        let (before, from_key) = input.events.split_at_mut(next + skipped);
        next += skipped + 1;
        if let [egui::Event::Key { modifiers, pressed, repeat, .. }, ..] = from_key {
            let was_missed = *pressed && !modifiers.command && !held.text_input_is_allowed();
            if let (true, [.., egui::Event::Text(letter)]) = (was_missed, before) {
                letter.clear();
            }
            *modifiers = held.to_egui_modifiers();
            *repeat = key.repeat;
        }
    }
    input.events.retain(|event| !matches!(event, egui::Event::Text(text) if text.is_empty()));
}

/// `bevy_egui` reports the modifiers on every frame, and egui answers any event by asking for another frame.
fn drop_idle_modifiers(mut input: Single<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    input.events.retain(
        |event| !matches!(event, egui::Event::ModifiersChanged(now) if std::mem::replace(&mut *last, *now) == *now),
    );
}
