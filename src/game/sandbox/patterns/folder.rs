//! The shelf that shows a folder of pattern files.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Align, Label, Layout, RichText, ScrollArea, Ui, vec2},
};
use egui_file_dialog::{DialogState, FileDialog};

use super::{
    Search, Shelf,
    tiles::{self, COLUMNS, Tiles},
};
use crate::{
    formats::grouped,
    game::{
        messages::OpenFile,
        persistence::Preferences,
        sandbox::{
            files::file_name,
            state::{Apply, SandboxState},
        },
        schedule::Layer,
        shell::file_dialog::{dialog_in, make_room_for},
        tempo::Tempo,
        ui::{
            Screen, icons,
            theme::{ERROR, WEAK},
            widgets,
        },
    },
    play::library::{Browser, MAX_FILES, name_of_file},
};

/// Only from the first look at the shelf on, so that the game's start reads no folder.
#[derive(Resource, Default)]
struct Browsing(Option<Browser>);

/// Exists while a folder is being chosen.
#[derive(Resource)]
struct Choosing(FileDialog);

#[derive(Message)]
enum Request {
    Choose,
    Browse(PathBuf),
    Hold(PathBuf),
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Browsing>().add_message::<Request>().add_systems(PreUpdate, apply.in_set(Apply::Requests));
    app.add_systems(EguiPrimaryContextPass, choose.in_set(Layer::Dialogs).run_if(resource_exists::<Choosing>));
    Shelf::Folder.add(app, show);
}

fn apply(
    mut commands: Commands,
    mut requests: MessageReader<Request>,
    mut browsing: ResMut<Browsing>,
    mut preferences: ResMut<Preferences>,
    mut sandbox: ResMut<SandboxState>,
) {
    for request in requests.read() {
        match request {
            Request::Choose => {
                let mut dialog = dialog_in("Choose a folder of patterns", preferences.pattern_folder.as_deref());
                dialog.pick_directory();
                commands.insert_resource(Choosing(dialog));
            }
            Request::Browse(folder) => {
                browsing.0 = Some(Browser::open(folder));
                // TOML holds only Unicode.
                preferences.pattern_folder = folder.to_str().map(PathBuf::from);
            }
            Request::Hold(path) => sandbox.pick_up(path.clone()),
        }
    }
}

fn choose(
    mut commands: Commands,
    mut screen: ResMut<Screen>,
    mut choosing: ResMut<Choosing>,
    mut requests: MessageWriter<Request>,
) {
    let dialog = &mut choosing.0;
    make_room_for(dialog, &mut screen);
    dialog.update(&screen.context);
    if *dialog.state() != DialogState::Open {
        commands.remove_resource::<Choosing>();
    }
    requests.write_batch(dialog.take_picked().map(Request::Browse));
}

fn show(
    mut screen: ResMut<Screen>,
    mut browsing: ResMut<Browsing>,
    search: Res<Search>,
    preferences: Res<Preferences>,
    tiles: Tiles,
    mut tempo: ResMut<Tempo>,
    mut requests: MessageWriter<Request>,
    mut to_open: MessageWriter<OpenFile>,
) {
    if browsing.0.is_none() {
        browsing.0 = preferences.pattern_folder.as_deref().map(Browser::open);
    }
    screen.side_panel("folder", |ui| {
        let Some(browser) = &mut browsing.0 else {
            widgets::hint(ui, "Look through a collection of pattern files, such as Golly's or the LifeWiki's.");
            requests.write_batch(
                widgets::wide(ui, widgets::primary("Choose a folder")).clicked().then_some(Request::Choose),
            );
            return;
        };
        browser.search(&search.words);
        requests.write_batch(heading(ui, browser));
        let first = browser.get(0).filter(|_| search.is_entered);
        requests.write_batch(first.map(|(entry, _)| Request::Hold(entry.path.clone())));
        let size = tiles::lay_out(ui);
        let list = ScrollArea::vertical().id_salt((&browser.folder, &search.words)).auto_shrink(false);
        list.show_rows(ui, tiles::HEIGHT, browser.found().div_ceil(COLUMNS), |ui, rows| {
            browser.look_at(rows.start * COLUMNS..rows.end * COLUMNS);
            for row in rows {
                ui.horizontal(|ui| {
                    for (entry, preview) in (row * COLUMNS..(row + 1) * COLUMNS).filter_map(|place| browser.get(place))
                    {
                        let place = entry.path.strip_prefix(&browser.folder).unwrap_or(&entry.path).display();
                        let footnote = match preview {
                            Some(Err(_)) => place.to_string(),
                            _ => format!("{place}\nClick for a stamp, or right-click to open it"),
                        };
                        let tile = tiles.preview(ui, size, &name_of_file(&entry.path), preview, &footnote);
                        requests.write_batch(tile.clicked().then(|| Request::Hold(entry.path.clone())));
                        tile.context_menu(|ui| {
                            let opens = ui.button("Open as a world").clicked();
                            to_open.write_batch(opens.then(|| OpenFile(entry.path.clone())));
                        });
                    }
                });
            }
        });
        tempo.ask_for(Tempo::Moving, browser.is_busy());
    });
}

fn heading(ui: &mut Ui, browser: &Browser) -> Option<Request> {
    let files = grouped(browser.files() as u64);
    let count = match browser.files() {
        0 if browser.is_looking() => "looking…".into(),
        all if browser.found() < all => format!("{} of {files}", grouped(browser.found() as u64)),
        MAX_FILES => format!("the first {files} files"),
        all => widgets::counted(all as u64, "file"),
    };
    let row = |ui: &mut Ui| {
        let button =
            |ui: &mut Ui, icon, name| widgets::icon_button(ui, icon, name, false).on_hover_text(name).clicked();
        let chooses = button(ui, icons::FOLDER, "Choose a folder");
        let rereads = button(ui, icons::REREAD, "Read the folder again");
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let text = RichText::new(format!("{}: {count}", file_name(&browser.folder))).color(WEAK);
            ui.add(Label::new(text).truncate()).on_hover_text(browser.folder.display().to_string());
        });
        chooses.then_some(Request::Choose).or_else(|| rereads.then(|| Request::Browse(browser.folder.clone())))
    };
    let request =
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 32.0), Layout::right_to_left(Align::Center), row);
    if let Some(failure) = &browser.failure {
        widgets::wrapped(ui, &format!("Could not read the folder: {failure}"), ERROR, 0.0);
    }
    request.inner
}
