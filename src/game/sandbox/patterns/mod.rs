//! The Patterns tab: the classics, the player's own stamps and a folder of files, to search and to stamp from.

mod classics;
mod folder;
mod own;
mod tiles;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::TextEdit};

use super::{side_panel::Tab, state::Show};
use crate::game::ui::{Screen, widgets};

#[derive(Clone, Copy, Default, PartialEq)]
enum Shelf {
    #[default]
    Classics,
    Own,
    Folder,
}

#[derive(Resource, Default)]
struct Search {
    shelf: Shelf,
    words: String,
    /// Whether Enter has just asked for the first that is found.
    is_entered: bool,
}

impl Shelf {
    /// Has `system` fill the rest of the tab while this shelf is chosen.
    fn add<M>(self, app: &mut App, system: impl IntoSystem<(), (), M>) {
        let is_chosen = move |tab: Res<Tab>, search: Res<Search>| *tab == Tab::Patterns && search.shelf == self;
        app.add_systems(EguiPrimaryContextPass, system.in_set(Show::Tab).after(show).run_if(is_chosen));
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Search>().add_plugins((classics::plugin, own::plugin, folder::plugin));
    Tab::Patterns.add(app, show);
}

fn show(mut screen: ResMut<Screen>, mut search: ResMut<Search>) {
    screen.side_panel("search", |ui| {
        let shelves = [(Shelf::Classics, "Classics"), (Shelf::Own, "Yours"), (Shelf::Folder, "Folder")];
        widgets::segments(ui, &mut search.shelf, &shelves, ui.available_width());
        let field = TextEdit::singleline(&mut search.words).hint_text("Search: gun, Conway, oscillator…");
        let field = widgets::named_text(ui, "Search", field);
        search.is_entered = widgets::is_entered(ui, &field);
    });
}
