//! The puzzles: the levels, their panels and their board.

mod board;
mod moves;
mod panel;
mod state;
mod wording;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
pub use board::Prospect;
pub use state::{MODE, PuzzleState};

use crate::game::{grid, mode, schedule::Layer};

const HELP: &str = "In a puzzle, place pieces in the marked area and press Play. A gold frame is a target and a red \
                    one must stay clear. The forecast says when a move wins. Solve it at par for three stars.";

pub fn plugin(app: &mut App) {
    mode::register(app, MODE, HELP.into());
    grid::host::<PuzzleState>(app);
    app.init_resource::<Prospect>().add_plugins((state::plugin, moves::plugin));
    let panels = (panel::show_side, panel::show_bar).chain().in_set(Layer::Panels);
    let over_the_board = (board::draw.in_set(Layer::Overlays), panel::show_verdict.in_set(Layer::Cards));
    app.add_systems(EguiPrimaryContextPass, (panels, over_the_board).run_if(in_state(MODE)));
}
