//! The Expedition: its camp, map and rewards, and its fights.

mod drama;
mod faces;
mod fight;
mod films;
mod invitation;
mod moves;
mod pages;
mod state;
mod status;

use bevy::prelude::*;
pub use state::{ExpeditionState, MODE};

use crate::{
    game::{grid, mode},
    play::expedition::board::TURN,
};

pub fn plugin(app: &mut App) {
    let help = format!(
        "On an expedition, enemies grow from nests towards your hearts. Play cards in the light, then let {TURN} \
         generations pass. An enemy that touches a heart costs health, which must last the whole run. A creature \
         that touches a nest cracks it, and when its shell is gone its brood collapses. 1 to 9 pick a card, R \
         rotates it, and Space plays the turn."
    );
    mode::register(app, MODE, help);
    grid::host::<ExpeditionState>(app);
    app.add_plugins((state::plugin, moves::plugin, films::plugin, drama::plugin));
    app.add_plugins((invitation::plugin, status::plugin, pages::plugin, fight::plugin));
}
