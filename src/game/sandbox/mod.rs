//! The sandbox: one world to draw on, run, rewind and save.

mod adjusting;
mod autosave;
mod closing;
mod comments;
mod curves;
mod drawing;
mod exports;
mod files;
mod following;
mod in_hand;
mod keys;
mod lab;
mod offers;
mod patterns;
mod previews;
mod readout;
mod seeding;
mod side_panel;
mod species;
mod state;
mod timeline;
mod tool_strip;
mod tools;
mod top_bar;
mod transport;
mod worlds;

use bevy::prelude::*;
pub use state::{MODE, SandboxState};

use crate::game::{grid, input, mode};

pub fn plugin(app: &mut App) {
    mode::register(
        app,
        MODE,
        "The left button paints and the right erases. 1 to 9 pick a species. The arrows nudge a stamp or a selection."
            .into(),
    );
    grid::host::<SandboxState>(app);
    input::keys::add::<keys::SandboxAction>(app);
    app.add_plugins((state::plugin, files::plugin, top_bar::plugin, autosave::plugin, closing::plugin, offers::plugin));
    app.add_plugins((drawing::plugin, previews::plugin, tool_strip::plugin, in_hand::plugin, transport::plugin));
    app.add_plugins((adjusting::plugin, following::plugin, comments::plugin));
    app.add_plugins((side_panel::plugin, species::plugin, patterns::plugin, worlds::plugin, seeding::plugin));
    app.add_plugins((lab::plugin, exports::plugin, timeline::plugin));
}
