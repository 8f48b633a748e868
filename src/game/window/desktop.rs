//! What the game and the desktop ask of each other: the title and icon, dropped files and signals.

use std::io::Cursor;

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::WindowCreated,
    winit::{EventLoopProxyWrapper, WINIT_WINDOWS, WinitUserEvent},
};
use winit::window::Icon;

use crate::{
    game::{
        messages::{OpenFile, WindowTitle},
        schedule::Step,
    },
    signals,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, wake_on_signal);
    app.add_systems(PreUpdate, open_dropped_files.in_set(Step::Input));
    app.add_systems(PostUpdate, (set_icon, set_title.run_if(resource_changed::<WindowTitle>)));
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
    for created in created.read() {
        WINIT_WINDOWS.with_borrow(|windows| {
            if let Some(window) = windows.get_window(created.window) {
                window.set_window_icon(icon());
            }
        });
    }
}

fn icon() -> Option<Icon> {
    let file = Cursor::new(include_bytes!("../../../assets/desktop/kindred.png"));
    let mut picture = png::Decoder::new(file).read_info().ok()?;
    let mut rgba = vec![0; picture.output_buffer_size()?];
    let frame = picture.next_frame(&mut rgba).ok()?;
    Icon::from_rgba(rgba, frame.width, frame.height).ok()
}

fn set_title(title: Res<WindowTitle>, mut window: Single<&mut Window>) {
    window.title = title.0.as_ref().map_or("Kindred".into(), |title| format!("{title} - Kindred"));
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
