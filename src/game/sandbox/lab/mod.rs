//! The Lab tab: what lives in a world, which species wins, and why the numbers change.

mod census;
mod graph;
mod trials;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{side_panel::Tab, state::Show};

/// The parts of the tab, from the top. The last has the rest of the panel.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Part {
    Graph,
    Trials,
    Census,
}

pub fn plugin(app: &mut App) {
    let parts = (Part::Graph, Part::Trials, Part::Census).chain();
    app.configure_sets(EguiPrimaryContextPass, parts.in_set(Show::Tab).run_if(resource_equals(Tab::Lab)));
    app.add_plugins(census::plugin);
    app.add_plugins(trials::plugin);
    app.add_plugins(graph::plugin);
}
