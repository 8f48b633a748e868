//! The shelf of the player's own stamps, and the dialog that names a new one.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::TextEdit};

use super::{
    Search, Shelf,
    tiles::{self, Tiles},
};
use crate::{
    formats::grouped,
    game::{
        persistence::DataFolder,
        sandbox::{
            keys::SandboxAction,
            side_panel::Tab,
            state::{Apply, MODE, SandboxState},
            tools::Tools,
        },
        schedule::Layer,
        ui::{Notice, Screen, widgets},
    },
    play::{
        edit::extract,
        library::{OwnStamp, OwnStamps, has_words},
        sandbox::MANY_CELLS,
    },
    world::World,
};

#[derive(Resource, Deref, DerefMut)]
struct Kept(OwnStamps);

/// Exists while a pattern is being named.
#[derive(Resource)]
struct Naming {
    name: String,
    suggestion: String,
    pattern: World,
}

#[derive(Message)]
enum Request {
    Hold(String),
    Keep(String, Box<World>),
    Forget(OwnStamp),
}

pub fn plugin(app: &mut App) {
    let kept = Kept(OwnStamps::load(app.world().resource::<DataFolder>()));
    app.insert_resource(kept).add_message::<Request>();
    app.add_systems(PreUpdate, (start_naming, apply).in_set(Apply::Requests));
    let is_naming = resource_exists::<Naming>.and_then(in_state(MODE));
    app.add_systems(EguiPrimaryContextPass, ask_for_name.in_set(Layer::Dialogs).run_if(is_naming));
    Shelf::Own.add(app, show);
}

fn start_naming(
    mut commands: Commands,
    mut actions: MessageReader<SandboxAction>,
    tools: Res<Tools>,
    sandbox: Res<SandboxState>,
    mut notices: MessageWriter<Notice>,
) {
    for _ in actions.read().filter(|action| **action == SandboxAction::KeepStamp) {
        let (suggestion, pattern) = match (&tools.stamp, tools.selection) {
            (Some(stamp), _) => (stamp.name.clone(), Some(stamp.pattern.clone())),
            (None, Some(area)) => {
                ("Stamp".into(), (sandbox.load_in(area) <= 10 * MANY_CELLS).then(|| extract(sandbox.world(), area)))
            }
            (None, None) => continue,
        };
        match pattern.filter(|pattern| pattern.grid().population() <= MANY_CELLS) {
            Some(pattern) if pattern.grid().population() == 0 => {
                notices.write(Notice::Note("There is nothing in the selection.".into()));
            }
            Some(pattern) => commands.insert_resource(Naming { name: String::new(), suggestion, pattern }),
            None => {
                let most = grouped(MANY_CELLS);
                notices.write(Notice::Warning(format!(
                    "That is too large for a stamp, which has up to {most} organisms."
                )));
            }
        }
    }
}

fn apply(
    mut requests: MessageReader<Request>,
    mut kept: ResMut<Kept>,
    mut sandbox: ResMut<SandboxState>,
    mut search: ResMut<Search>,
    mut tab: ResMut<Tab>,
) {
    for request in requests.read() {
        match request {
            Request::Hold(rle) => sandbox.paste(rle.clone()),
            Request::Keep(name, pattern) => {
                kept.keep(name, pattern);
                *search = Search { shelf: Shelf::Own, ..default() };
                *tab = Tab::Patterns;
            }
            Request::Forget(stamp) => kept.forget(stamp.clone()),
        }
    }
}

fn ask_for_name(
    mut commands: Commands,
    mut screen: ResMut<Screen>,
    mut naming: ResMut<Naming>,
    mut requests: MessageWriter<Request>,
) {
    let Naming { name, suggestion, pattern } = &mut *naming;
    let mut is_answered = false;
    let is_dismissed = screen.modal("keep a stamp", |ui| {
        ui.set_width(280.0);
        ui.heading("Keep as a stamp");
        let field = TextEdit::singleline(name).hint_text(suggestion.as_str()).char_limit(40);
        let field = widgets::named_text(ui, "Stamp's name", field);
        let is_entered = widgets::is_entered(ui, &field);
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        ui.horizontal(|ui| {
            let keeps = ui.add(widgets::primary("Keep")).clicked() || is_entered;
            let name = if name.trim().is_empty() { &*suggestion } else { &*name };
            requests.write_batch(keeps.then(|| Request::Keep(name.clone(), Box::new(pattern.clone()))));
            is_answered = keeps | ui.button("Cancel").clicked();
        });
    });
    if is_answered || is_dismissed {
        commands.remove_resource::<Naming>();
    }
}

fn show(
    mut screen: ResMut<Screen>,
    search: Res<Search>,
    kept: Res<Kept>,
    tiles: Tiles,
    mut requests: MessageWriter<Request>,
) {
    let found: Vec<_> = kept.all().iter().rev().filter(|stamp| has_words(&stamp.name, &search.words)).collect();
    requests.write_batch(found.first().filter(|_| search.is_entered).map(|stamp| Request::Hold(stamp.rle.clone())));
    Tab::Patterns.show(&mut screen, |ui| {
        if kept.all().is_empty() {
            widgets::hint(ui, "Select something or hold a stamp, and press the bookmark on its bar to keep it here.");
        } else if found.is_empty() {
            widgets::hint(ui, "None of your stamps has that name.");
        }
        let size = tiles::lay_out(ui);
        ui.horizontal_wrapped(|ui| {
            for stamp in found {
                let preview = (ui.cursor().top() < ui.clip_rect().bottom()).then(|| stamp.preview());
                let tile = tiles.preview(ui, size, &stamp.name, preview, "Right-click to forget it");
                requests.write_batch(tile.clicked().then(|| Request::Hold(stamp.rle.clone())));
                tile.context_menu(|ui| {
                    requests.write_batch(ui.button("Forget").clicked().then(|| Request::Forget(stamp.clone())));
                });
            }
        });
    });
}
