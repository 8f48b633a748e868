//! The card that explains the organism under the pointer, or a birth about to happen there.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, Label, RichText, vec2},
};

use super::{
    looks::Looks,
    organisms::{Age, Position, Species},
};
use crate::{
    formats::grouped,
    game::{
        grid::Grid,
        input::Pointer,
        schedule::Layer,
        ui::{Screen, theme::WEAK, widgets},
        view::View,
    },
    play::cell_outcome::CellOutcome,
};

/// How much the card tells. A mode that changes it puts it back as it leaves.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub enum Inspector {
    #[default]
    Everything,
    /// For a contest, in which nobody may know a toss ahead.
    NoTosses,
    Hidden,
}

pub fn plugin(app: &mut App) {
    let is_shown = not(resource_equals(Inspector::Hidden));
    app.init_resource::<Inspector>().add_systems(EguiPrimaryContextPass, show.in_set(Layer::Cards).run_if(is_shown));
}

fn show(
    organisms: Query<(&Position, &Species, &Age)>,
    pointer: Res<Pointer>,
    grid: Res<Grid>,
    view: Res<View>,
    looks: Res<Looks>,
    inspector: Res<Inspector>,
    screen: Res<Screen>,
) {
    let world = grid.world();
    let Some((x, y)) = pointer.hovered.filter(|&(x, y)| world.grid().area().contains(x, y) && view.zoom >= 2.0) else {
        return;
    };
    let outcome = CellOutcome::of(world, x, y);
    if outcome.occupant.or(outcome.winner).is_none() {
        return;
    }
    // Where the picture stands in for the entities, the grid still knows the species.
    let organism = organisms.iter().find(|(at, ..)| **at == Position { x: x as u32, y: y as u32 });
    let species = organism.map(|(_, species, _)| species.0).or(outcome.occupant);
    let age = organism.map_or(String::new(), |(_, _, age)| {
        format!("age {}{} · ", grouped(age.generations), if age.is_exact { "" } else { "+" })
    });
    let facts = species.map_or(String::new(), |_| format!("{age}{} kin · ", outcome.kin));

    // In whichever bottom corner the pointer is not.
    let is_left = view.screen_from_world((x.into(), y.into())).x > view.screen.center().x;
    let corner = if is_left { Align2::LEFT_BOTTOM } else { Align2::RIGHT_BOTTOM };
    let place = corner.pos_in_rect(&view.screen.shrink(10.0));
    let area = egui::Area::new("inspector".into()).pivot(corner).fixed_pos(place).interactable(false);
    widgets::floating(&screen.context, area, 290.0, |ui| {
        ui.set_width(262.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size = vec2(44.0, 18.0);
        ui.horizontal(|ui| {
            if let Some(species) = species {
                widgets::dot(ui, looks.ui_color(species));
            }
            ui.add(Label::new(species.map_or("Empty", |species| looks.name(species))).truncate());
            ui.add(Label::new(RichText::new(format!("{facts}({x}, {y})")).small().color(WEAK)).truncate());
        });
        ui.label(RichText::new(outcome.explain(world, &looks, *inspector == Inspector::Everything)).size(13.0));
    });
}
