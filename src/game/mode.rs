//! Which screen is up. Each mode names itself in its own folder.

use bevy::prelude::*;

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mode(pub &'static str);

/// Every mode, in the order of the tabs, with its paragraph of the help.
#[derive(Resource, Default)]
pub struct Modes(pub Vec<(Mode, String)>);

/// Gives a mode its tab. The game opens on the first.
pub fn register(app: &mut App, mode: Mode, help: String) {
    if !app.world().contains_resource::<Modes>() {
        app.insert_state(mode);
    }
    app.world_mut().get_resource_or_init::<Modes>().0.push((mode, help));
}

/// A mode that the sandbox's welcome offers to a newcomer.
#[derive(Resource)]
pub struct Invitation {
    pub mode: Mode,
    pub label: &'static str,
    pub detail: &'static str,
}
