//! The order of a frame.

use std::time::Duration;

use bevy::{
    asset::AssetEventSystems,
    camera::{CameraUpdateSystems, visibility::VisibilitySystems},
    prelude::*,
};
use bevy_egui::{EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass};

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// In `PreUpdate`: keys and the pointer become messages.
    Input,
    /// In `PreUpdate`: messages, also those from the last frame's panels, change the modes' state.
    Apply,
    /// In `FixedUpdate`: the rules are applied to the grid.
    Simulate,
    /// In `Update`: the grid takes the mode's world, and what has happened is announced.
    Publish,
    /// In `Update`: saving, notices and the view hear of it.
    React,
    /// In `Update`: entities come and go to match the grid.
    Sync,
    /// In `PostUpdate`, after the panels have settled the board's place: sprites and the camera get their looks.
    Draw,
}

/// In `EguiPrimaryContextPass`, between [`Step::Sync`] and [`Step::Draw`]. These read state and write messages.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Layer {
    Begin,
    TopBar,
    /// A mode's panels and bars, which take their room from the board.
    Panels,
    Backdrop,
    Overlays,
    /// A mode's cards, which float over the board.
    Cards,
    Notices,
    Dialogs,
    End,
}

pub fn plugin(app: &mut App) {
    // A slow frame is not made up for with a flood of ticks, which would make the next frame slower still.
    app.insert_resource(Time::<Fixed>::from_hz(60.0));
    app.insert_resource(Time::<Virtual>::from_max_delta(Duration::from_millis(100)));

    let input = (Step::Input, Step::Apply).chain();
    app.configure_sets(PreUpdate, input.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass));
    app.configure_sets(Update, (Step::Publish, Step::React, Step::Sync).chain());
    let layers = (
        Layer::Begin,
        Layer::TopBar,
        Layer::Panels,
        Layer::Backdrop,
        Layer::Overlays,
        Layer::Cards,
        Layer::Notices,
        Layer::Dialogs,
        Layer::End,
    );
    app.configure_sets(EguiPrimaryContextPass, layers.chain());
    // Or a glyph would reach the graphics card a frame after its first use.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    let draw = Step::Draw.after(EguiPostUpdateSet::EndPass);
    app.configure_sets(
        PostUpdate,
        draw.before(TransformSystems::Propagate)
            .before(CameraUpdateSystems)
            .before(AssetEventSystems)
            .before(VisibilitySystems::VisibilityPropagate),
    );
}
