//! The tabs of the sandbox's side panel.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{ScrollArea, Ui},
};

use super::state::Show;
use crate::game::ui::{Screen, widgets};

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tab {
    #[default]
    Species,
    Patterns,
    Worlds,
    Seed,
    Lab,
}

impl Tab {
    /// Has `system` fill the panel while this tab is chosen.
    pub fn add<M>(self, app: &mut App, system: impl IntoSystem<(), (), M>) {
        app.add_systems(EguiPrimaryContextPass, system.in_set(Show::Tab).run_if(resource_equals(self)));
    }

    /// Fills the rest of the panel, with scrolling.
    pub fn show(self, screen: &mut Screen, add: impl FnOnce(&mut Ui)) {
        screen.side_panel("tab", |ui| _ = ScrollArea::vertical().id_salt(self).auto_shrink(false).show(ui, add));
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Tab>().add_systems(EguiPrimaryContextPass, show_tabs.in_set(Show::Tabs));
}

fn show_tabs(mut screen: ResMut<Screen>, mut tab: ResMut<Tab>) {
    let tabs = [
        (Tab::Species, "Species"),
        (Tab::Patterns, "Patterns"),
        (Tab::Worlds, "Worlds"),
        (Tab::Seed, "Seed"),
        (Tab::Lab, "Lab"),
    ];
    screen.side_panel("tabs", |ui| _ = widgets::segments(ui, &mut *tab, &tabs, ui.available_width()));
}
