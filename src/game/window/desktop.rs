//! What the game and the desktop ask of each other: the title and icon, dropped files, the clipboard and signals.

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::WindowCreated,
    winit::{EventLoopProxyWrapper, WINIT_WINDOWS, WinitUserEvent},
};
use bevy_egui::EguiClipboard;

use crate::{
    game::{
        board::art,
        messages::{ClipboardRequest, OpenFile, Pasted, WindowTitle},
        schedule::Step,
    },
    signals,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, wake_on_signal);
    app.add_systems(PreUpdate, open_dropped_files.in_set(Step::Input));
    app.add_systems(PostUpdate, (set_icon, set_title.run_if(resource_changed::<WindowTitle>), serve_clipboard));
    app.add_systems(Last, exit.run_if(signals::was_requested));
}

fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, mut to_open: MessageWriter<OpenFile>) {
    for event in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = event {
            to_open.write(OpenFile(path_buf.clone()));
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

fn set_title(title: Res<WindowTitle>, mut window: Single<&mut Window>) {
    window.title = title.0.as_ref().map_or("Kindred".into(), |title| format!("{title} - Kindred"));
}

fn serve_clipboard(
    mut requests: MessageReader<ClipboardRequest>,
    mut clipboard: ResMut<EguiClipboard>,
    mut pasted: MessageWriter<Pasted>,
) {
    for request in requests.read() {
        match request {
            ClipboardRequest::Write(text) => clipboard.set_text(text),
            ClipboardRequest::Read => _ = pasted.write(Pasted(clipboard.get_text().unwrap_or_default())),
        }
    }
}

/// Ctrl-C, `kill` or a closed terminal ends the game, which a resting one must be woken to notice.
fn wake_on_signal(event_loop: Res<EventLoopProxyWrapper>) {
    let event_loop = event_loop.clone();
    signals::on_request(move || _ = event_loop.send_event(WinitUserEvent::WakeUp));
}

/// Unsaved work goes to the autosave as the app is dropped.
fn exit(mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}
