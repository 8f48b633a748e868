//! Choosing a file to open, or a name to save under.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{
        self, Align2,
        text::{CCursor, CCursorRange},
        text_edit::TextEditState,
        vec2,
    },
};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use crate::{
    formats::Format,
    game::{
        input::Action,
        messages::OpenFile,
        persistence::Preferences,
        schedule::{Layer, Step},
        ui::{Screen, widgets},
    },
};

const OPENABLE: &str = "Worlds, patterns and levels";

/// What a new file is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    World,
    Picture,
    Animation,
    Table,
}

/// Asks the player where to save. The answer, if any, is [`SaveTo`].
#[derive(Message)]
pub struct Browse {
    pub purpose: Purpose,
    /// Without an extension.
    pub name: String,
    pub folder: Option<PathBuf>,
}

#[derive(Message, Clone)]
pub struct SaveTo(pub Purpose, pub PathBuf);

impl Purpose {
    fn title(self) -> &'static str {
        match self {
            Self::World => "Save the world",
            Self::Picture => "Export a picture",
            Self::Animation => "Export an animation",
            Self::Table => "Export the numbers",
        }
    }

    /// `path` with the extension that it needs, unless one was typed.
    fn complete(self, path: &Path, format: Format) -> PathBuf {
        let extension = match self {
            Self::World if Format::of_path(path).is_ok_and(|typed| typed.is_some()) => return path.into(),
            Self::World => format.extensions()[0],
            Self::Picture => "png",
            Self::Animation => "gif",
            Self::Table => "csv",
        };
        let is_typed = path.extension().is_some_and(|typed| typed.eq_ignore_ascii_case(extension));
        if is_typed { path.into() } else { path.with_added_extension(extension) }
    }
}

/// Exists while the dialog is open.
#[derive(Resource)]
struct Browser {
    dialog: FileDialog,
    /// `None` for opening.
    purpose: Option<Purpose>,
    format: Format,
    /// The length of the suggested name, until it has been selected for typing over.
    unselected: Option<usize>,
}

/// A file that exists, under a name that the dialog never saw in full and so did not ask about.
#[derive(Resource)]
struct Replacing(SaveTo);

/// Where the last file was picked, be it a picture or a level.
#[derive(Resource, Default)]
struct LastFolder(Option<PathBuf>);

pub fn plugin(app: &mut App) {
    app.add_message::<Browse>().add_message::<SaveTo>().init_resource::<LastFolder>();
    app.add_systems(PreUpdate, open_to_read.in_set(Step::Apply)).add_systems(Update, open_to_save.in_set(Step::React));
    let dialogs = (show.run_if(resource_exists::<Browser>), confirm.run_if(resource_exists::<Replacing>));
    app.add_systems(EguiPrimaryContextPass, dialogs.chain().in_set(Layer::Dialogs));
}

/// A dialog that starts in `folder`, if that exists.
pub fn dialog_in(title: &str, folder: Option<&Path>) -> FileDialog {
    // Only Windows has drives, which no folder leads to.
    let dialog =
        FileDialog::new().title(title).anchor(Align2::CENTER_CENTER, vec2(0.0, 0.0)).show_devices(cfg!(windows));
    match folder.filter(|folder| folder.is_dir()) {
        Some(folder) => dialog.initial_directory(folder.into()),
        None => dialog,
    }
}

/// Gives `dialog` the input and its share of the window, for this frame.
pub fn make_room_for(dialog: &mut FileDialog, screen: &mut Screen) {
    screen.is_covered = true;
    dialog.config_mut().default_size = (screen.window.size() * 0.8).min(vec2(860.0, 640.0));
}

/// It starts in `folder`, or else where the last file was.
fn dialog(title: &str, folder: Option<&Path>, preferences: &Preferences) -> FileDialog {
    dialog_in(title, folder.or(preferences.recent_files.first().and_then(|file| file.parent())))
}

fn open_to_read(
    mut commands: Commands,
    mut actions: MessageReader<Action>,
    last: Res<LastFolder>,
    preferences: Res<Preferences>,
) {
    if actions.read().any(|action| *action == Action::Open) {
        let is_known = |path: &Path| {
            let mut known =
                Format::ALL.into_iter().flat_map(Format::extensions).chain(&["gz", OpenFile::LEVEL_EXTENSION]);
            path.extension().is_some_and(|found| known.any(|known| found.eq_ignore_ascii_case(known)))
        };
        let dialog = dialog("Open a world or a pattern", last.0.as_deref(), &preferences);
        let mut dialog = dialog.add_file_filter(OPENABLE, Filter::new(is_known)).default_file_filter(OPENABLE);
        dialog.pick_file();
        commands.insert_resource(Browser { dialog, purpose: None, format: Format::Xml, unselected: None });
    }
}

fn open_to_save(
    mut commands: Commands,
    mut requests: MessageReader<Browse>,
    last: Res<LastFolder>,
    preferences: Res<Preferences>,
) {
    if let Some(Browse { purpose, name, folder }) = requests.read().last() {
        // A world goes beside its own file, and an export where the last one went.
        let folder =
            if *purpose == Purpose::World { folder.as_ref() } else { None }.or(last.0.as_ref()).or(folder.as_ref());
        let mut dialog = dialog(purpose.title(), folder.map(PathBuf::as_path), &preferences).default_file_name(name);
        dialog.save_file();
        let unselected = Some(name.chars().count());
        commands.insert_resource(Browser { dialog, purpose: Some(*purpose), format: Format::Xml, unselected });
    }
}

fn show(
    mut commands: Commands,
    mut screen: ResMut<Screen>,
    mut browser: ResMut<Browser>,
    mut last: ResMut<LastFolder>,
    mut to_open: MessageWriter<OpenFile>,
    mut to_save: MessageWriter<SaveTo>,
) {
    let Browser { dialog, purpose, format, unselected } = &mut *browser;
    make_room_for(dialog, &mut screen);
    if *purpose == Some(Purpose::World) {
        dialog.set_right_panel_width(190.0);
        dialog.update_with_right_panel_ui(&screen.context, &mut |ui, _| choose_format(ui, format));
    } else {
        dialog.update(&screen.context);
    }
    unselected.take_if(|length| select_focused_text(&screen.context, *length).is_some());
    if *dialog.state() != DialogState::Open {
        commands.remove_resource::<Browser>();
    }
    let Some(typed) = dialog.take_picked() else { return };
    last.0 = typed.parent().map(Path::to_owned);
    match purpose.map(|purpose| SaveTo(purpose, purpose.complete(&typed, *format))) {
        None => _ = to_open.write(OpenFile(typed)),
        Some(choice) if choice.1 != typed && choice.1.exists() => commands.insert_resource(Replacing(choice)),
        Some(choice) => _ = to_save.write(choice),
    }
}

/// The dialog itself selects only a name that has an extension.
fn select_focused_text(context: &egui::Context, length: usize) -> Option<()> {
    let field = context.memory(egui::Memory::focused)?;
    let mut state = TextEditState::load(context, field)?;
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(length))));
    state.store(context, field);
    Some(())
}

/// The dialog's own list of formats never tells which one was chosen, so this stands in for it.
fn choose_format(ui: &mut egui::Ui, chosen: &mut Format) {
    widgets::section(ui, "Format");
    let formats = [
        (Format::Xml, "XML", "Keeps everything."),
        (Format::Rle, "RLE", "Keeps everything, in far less room. Golly opens it if there is one species."),
        (Format::Macrocell, "Macrocell", "Keeps everything, and is the smallest for a huge, regular pattern."),
        (Format::Plaintext, "Plaintext", "Keeps only the organisms, of one species."),
        (Format::Life, "Life 1.06", "Keeps only the organisms, of one species."),
        (Format::Text, "Text grid", "Keeps only the size and the organisms, of up to nine species."),
    ];
    for (format, name, _) in formats {
        ui.radio_value(chosen, format, name);
    }
    for (format, _, keeps) in formats.into_iter().filter(|(format, ..)| format == chosen) {
        widgets::hint(ui, &format!("Ends in .{}. {keeps}", format.extensions()[0]));
    }
}

fn confirm(
    mut commands: Commands,
    mut screen: ResMut<Screen>,
    replacing: Res<Replacing>,
    mut to_save: MessageWriter<SaveTo>,
) {
    let mut is_answered = false;
    let is_dismissed = screen.modal("replace", |ui| {
        ui.label(format!("{} exists already.", replacing.0.1.file_name().unwrap_or_default().display()));
        ui.horizontal(|ui| {
            let replaces = ui.add(widgets::primary("Replace")).clicked();
            to_save.write_batch(replaces.then(|| replacing.0.clone()));
            is_answered = replaces | ui.button("Cancel").clicked();
        });
    });
    if is_answered || is_dismissed {
        commands.remove_resource::<Replacing>();
    }
}
