//! Between the real window and the panels: input, title, icon, closing, and resting while nothing moves.

use std::{
    fs::File,
    io::Write,
    time::{Duration, Instant},
};

use bevy::{
    ecs::system::NonSendMarker,
    input::keyboard::{Key, KeyboardFocusLost, KeyboardInput},
    prelude::*,
    window::{WindowCloseRequested, WindowCreated, WindowEvent},
    winit::{EventLoopProxyWrapper, UpdateMode, WINIT_WINDOWS, WinitSettings, WinitUserEvent},
};
use bevy_egui::{
    EguiClipboard, EguiContexts, EguiInput, EguiPreUpdateSet, EguiPrimaryContextPass, egui,
    helpers::{bevy_to_egui_key, bevy_to_egui_physical_key},
    input::ModifierKeysState,
};

use super::{art, effects::Effect, grid::Grid, ui::Interface};
use crate::signals;

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (time_modifiers, drop_idle_modifiers).after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
    );
    app.add_systems(Startup, wake_on_signal);
    app.add_systems(Update, (take_window_events, set_icon));
    app.add_systems(EguiPrimaryContextPass, show_panels);
    app.add_systems(Last, (serve_requests, choose_frame_rate));
    if let Some(log) = std::env::var_os("KINDRED_FRAME_LOG").and_then(|path| File::create(path).ok()) {
        let started = Instant::now();
        app.add_systems(Last, move |grid: Res<Grid>| {
            drop(writeln!(&log, "{} {}", started.elapsed().as_micros(), grid.world().generation))
        });
    }
}

fn show_panels(mut contexts: EguiContexts, mut grid: ResMut<Grid>, mut interface: ResMut<Interface>) -> Result {
    let context = contexts.ctx_mut()?;
    let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    interface.show(&mut egui::Ui::new(context.clone(), "window".into(), whole), &mut grid);
    Ok(())
}

/// `bevy_egui` gives each key the modifiers held at the end of the frame, which loses a quick Ctrl+S in a slow one.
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
        if let [egui::Event::Key { modifiers, pressed, .. }, ..] = from_key {
            let was_missed = *pressed && !modifiers.command && !held.text_input_is_allowed();
            if let (true, [.., egui::Event::Text(letter)]) = (was_missed, before) {
                letter.clear();
            }
            *modifiers = held.to_egui_modifiers();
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

fn take_window_events(
    mut drops: MessageReader<FileDragAndDrop>,
    mut closes: MessageReader<WindowCloseRequested>,
    mut grid: ResMut<Grid>,
    mut interface: ResMut<Interface>,
) {
    if closes.read().count() > 0 {
        interface.ask_to_close(&mut grid);
    }
    for event in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = event {
            interface.open(&mut grid, path_buf.clone());
        }
    }
}

fn set_icon(mut created: MessageReader<WindowCreated>, _on_main_thread: NonSendMarker) {
    const SIDE: u32 = 64;
    for created in created.read() {
        WINIT_WINDOWS.with_borrow(|windows| {
            if let Some(window) = windows.get_window(created.window) {
                window.set_window_icon(winit::window::Icon::from_rgba(art::icon(SIDE), SIDE, SIDE).ok());
            }
        });
    }
}

/// Does what the panels ask of the system.
fn serve_requests(
    mut interface: ResMut<Interface>,
    mut grid: ResMut<Grid>,
    mut window: Single<&mut Window>,
    mut clipboard: ResMut<EguiClipboard>,
    mut exit: MessageWriter<AppExit>,
) {
    if std::mem::take(&mut interface.wants_paste) {
        grid.sandbox.paste(clipboard.get_text().unwrap_or_default());
    }
    if interface.may_close(&grid) || signals::was_requested() {
        exit.write(AppExit::Success);
    }
    interface.settings.window_size = (window.width() as u32, window.height() as u32);
    let title = match (grid.sandbox.file(), grid.sandbox.has_unsaved_edits()) {
        (None, _) => "Kindred".into(),
        (Some(_), unsaved) => format!("{}{} - Kindred", if unsaved { "*" } else { "" }, grid.sandbox.title()),
    };
    if window.title != title {
        window.title = title;
    }
}

/// Ctrl-C, `kill` or a closed terminal ends the game, which a resting one must be woken to notice.
fn wake_on_signal(event_loop: Res<EventLoopProxyWrapper>) {
    let event_loop = event_loop.clone();
    signals::on_request(move || _ = event_loop.send_event(WinitUserEvent::WakeUp));
}

fn choose_frame_rate(
    (grid, interface): (Res<Grid>, Res<Interface>),
    effects: Query<(), With<Effect>>,
    mut input: MessageReader<WindowEvent>,
    mut settings: ResMut<WinitSettings>,
    mut quiet_frames: Local<u32>,
) {
    /// It takes a few frames for a change to pass through egui and the renderer.
    const FRAMES_TO_SETTLE: u32 = 4;
    let is_moving = grid.is_active() || !effects.is_empty() || input.read().count() > 0;
    *quiet_frames = if is_moving { 0 } else { quiet_frames.saturating_add(1) };
    let sandbox = &grid.sandbox;
    let mode = if sandbox.busy_with().is_some() || (sandbox.is_playing() && sandbox.pace.speed.is_infinite()) {
        // Where the processor also draws, every frame is taken from the engine.
        UpdateMode::reactive_low_power(Duration::from_millis(33))
    } else if *quiet_frames < FRAMES_TO_SETTLE {
        UpdateMode::Continuous
    } else {
        UpdateMode::reactive_low_power(if interface.has_timers() {
            Duration::from_millis(500)
        } else {
            Duration::from_mins(1)
        })
    };
    (settings.focused_mode, settings.unfocused_mode) = (mode, mode);
}
