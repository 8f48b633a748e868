//! A fight on screen.

mod ending;
mod foresight;
mod hand;
mod lessons;
mod omens;
mod panel;
mod pieces;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::state::{ExpeditionState, MODE};
use crate::game::schedule::Layer;

pub fn plugin(app: &mut App) {
    app.init_resource::<foresight::Foresight>();
    let panels = (hand::show, panel::show, panel::show_headline).chain().in_set(Layer::Panels);
    let overlays = (omens::draw_changes, pieces::draw, omens::draw_warnings, omens::draw_held).chain();
    let systems = (
        foresight::follow.in_set(Layer::Begin),
        panels,
        overlays.in_set(Layer::Overlays),
        ending::show.in_set(Layer::Cards),
    );
    let is_fighting = |state: Res<ExpeditionState>| state.fight().is_some();
    app.add_systems(EguiPrimaryContextPass, systems.run_if(in_state(MODE).and_then(is_fighting)));
}
