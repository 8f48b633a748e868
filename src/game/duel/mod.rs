//! The duel: its lobby, its table, and its panels.

mod board;
mod hand;
mod lobby;
mod moves;
mod scores;
mod state;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
pub use state::{DuelState, MODE};

use crate::{
    game::{grid, mode, schedule::Layer},
    play::duel::{INCOME, MAX_SAVINGS},
};

pub fn plugin(app: &mut App) {
    let help = format!(
        "In a duel you get {INCOME} energy and five cards each round; up to {MAX_SAVINGS} unspent energy carries \
         over. Spread cards erupt, Strike cards fly, and Hold cards keep their patch. After 40 generations, each \
         cell that you lived on last scores, and late rounds count for more. {} 1 to 5 pick a card, and once one is \
         placed, Space means Ready.",
        scores::catch_up_rule()
    );
    mode::register(app, MODE, help);
    grid::host::<DuelState>(app);
    app.add_plugins((state::plugin, moves::plugin));
    let panels = (lobby::show, scores::show, hand::show).chain().in_set(Layer::Panels);
    let over_the_board = (board::draw.in_set(Layer::Overlays), scores::show_result.in_set(Layer::Cards));
    app.add_systems(EguiPrimaryContextPass, (panels, over_the_board).run_if(in_state(MODE)));
}
