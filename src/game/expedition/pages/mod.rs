//! The screens between fights.

mod camp;
mod map;
mod offers;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::ScrollArea};

use super::{
    films::Films,
    moves::ExpeditionRequest,
    state::{ExpeditionState, MODE},
};
use crate::{
    game::{schedule::Layer, ui::Screen},
    play::expedition::Stage,
};

pub fn plugin(app: &mut App) {
    // Not among the panels, which can be hidden.
    app.add_systems(EguiPrimaryContextPass, show.after(Layer::Panels).before(Layer::Backdrop).run_if(in_state(MODE)));
}

fn show(
    mut screen: ResMut<Screen>,
    state: Res<ExpeditionState>,
    mut films: ResMut<Films>,
    mut requests: MessageWriter<ExpeditionRequest>,
    mut form: Local<camp::Form>,
) {
    if state.fight().is_some() {
        return;
    }
    screen.page(|ui| {
        let Some(run) = state.run().filter(|_| !state.is_in_camp) else {
            let camp =
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| camp::show(ui, &state, &mut form, &mut films));
            requests.write_batch(camp.inner);
            return;
        };
        let choice = match run.stage {
            Stage::Map | Stage::Arriving => map::show(ui, run, &mut films),
            _ => ScrollArea::vertical().auto_shrink(false).show(ui, |ui| offers::show(ui, run, &mut films)).inner,
        };
        requests.write_batch(choice.map(ExpeditionRequest::Choose));
    });
}
