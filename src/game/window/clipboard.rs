//! The desktop's clipboard, on a thread of its own: the program that holds it may take seconds to answer.

use std::sync::{
    Mutex,
    mpsc::{self, Receiver, Sender},
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use bevy_egui::{
    EguiInput, EguiOutput, EguiPostUpdateSet,
    egui::{Event, Key, OutputCommand},
};

use crate::game::{
    messages::{ClipboardRequest, Pasted},
    schedule::Step,
    tempo::Tempo,
    ui::Screen,
};

#[derive(Clone, Copy)]
enum Reader {
    Board,
    TextField,
}

enum Errand {
    Write(String),
    Read(Reader),
}

#[derive(Resource)]
struct Clipboard {
    errands: Sender<Errand>,
    /// In a mutex only so that it can be a resource.
    answers: Mutex<Receiver<(Reader, String)>>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, open);
    app.add_systems(PreUpdate, (take_keys, take_answers).chain().in_set(Step::Input));
    app.add_systems(PostUpdate, pass_on_requests.after(EguiPostUpdateSet::ProcessOutput));
}

fn open(mut commands: Commands, event_loop: Res<EventLoopProxyWrapper>) {
    let (errands, queue) = mpsc::channel();
    let (answer, answers) = mpsc::channel();
    let event_loop = event_loop.clone();
    std::thread::spawn(move || {
        let mut desktop = arboard::Clipboard::new().ok();
        for errand in queue {
            match errand {
                Errand::Write(text) => _ = desktop.as_mut().map(|desktop| desktop.set_text(text)),
                Errand::Read(reader) => {
                    let text = desktop.as_mut().and_then(|desktop| desktop.get_text().ok());
                    answer.send((reader, text.unwrap_or_default())).ok();
                    event_loop.send_event(WinitUserEvent::WakeUp).ok();
                }
            }
        }
    });
    commands.insert_resource(Clipboard { errands, answers: Mutex::new(answers) });
}

/// Cutting, copying and pasting in a text field.
fn take_keys(mut input: Single<&mut EguiInput>, screen: Res<Screen>, clipboard: Res<Clipboard>) {
    let mut edits = Vec::new();
    for event in input.events.iter().filter(|_| screen.context.text_edit_focused()) {
        match event {
            Event::Key { key, modifiers, pressed: true, .. } if modifiers.command => match key {
                Key::C => edits.push(Event::Copy),
                Key::X => edits.push(Event::Cut),
                Key::V => _ = clipboard.errands.send(Errand::Read(Reader::TextField)),
                _ => {}
            },
            _ => {}
        }
    }
    input.events.extend(edits);
}

fn take_answers(
    mut input: Single<&mut EguiInput>,
    mut clipboard: ResMut<Clipboard>,
    mut pasted: MessageWriter<Pasted>,
    mut tempo: ResMut<Tempo>,
) {
    /// In characters: few enough to lay out within a frame.
    const MOST_TYPED: usize = 20_000;
    for (reader, text) in clipboard.answers.get_mut().into_iter().flat_map(|answers| answers.try_iter()) {
        match reader {
            Reader::Board => _ = pasted.write(Pasted(text)),
            Reader::TextField => input.events.push(Event::Paste(text.chars().take(MOST_TYPED).collect())),
        }
        tempo.ask_for(Tempo::Moving, true);
    }
}

fn pass_on_requests(
    mut requests: ResMut<Messages<ClipboardRequest>>,
    output: Single<&EguiOutput>,
    clipboard: Res<Clipboard>,
) {
    // Taken rather than read, as copying the text of a huge world would hold up the frame.
    let from_the_board = requests.drain().map(|request| match request {
        ClipboardRequest::Write(text) => Errand::Write(text),
        ClipboardRequest::Read => Errand::Read(Reader::Board),
    });
    let from_fields = output.platform_output.commands.iter().filter_map(|command| match command {
        OutputCommand::CopyText(text) if !text.is_empty() => Some(Errand::Write(text.clone())),
        _ => None,
    });
    from_the_board.chain(from_fields).for_each(|errand| _ = clipboard.errands.send(errand));
}
