//! The card that explains the organism under the pointer and names its object, or a birth about to happen there.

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
        tempo::Tempo,
        ui::{
            Screen,
            theme::{ACCENT, WEAK},
            widgets,
        },
        view::View,
    },
    play::{
        cell_outcome::CellOutcome,
        census::{self, Object},
        edit::Point,
        job::Latest,
    },
    world::World,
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

/// Finds the object under the pointer, on another thread.
#[derive(Default)]
struct Naming(Latest<(Point, World), Option<Object>>);

impl Naming {
    /// While a world plays the answer is always a little old, so it stands for as long as it is about this place.
    fn object_at(&mut self, world: &World, (x, y): Point, tempo: &mut Tempo) -> Option<&Object> {
        let species = world.grid().get(x, y).filter(|&id| !world.species()[usize::from(id)].terrain)?;
        let is_current = self.0.ask(&((x, y), world.clone()), |(cell, world)| census::object_at(world, *cell));
        tempo.ask_for(Tempo::Moving, !is_current);
        self.0.answer()?.as_ref().filter(|object| object.species == species && object.bounds().grown(1).contains(x, y))
    }
}

fn show(
    organisms: Query<(&Position, &Species, &Age)>,
    pointer: Res<Pointer>,
    grid: Res<Grid>,
    view: Res<View>,
    looks: Res<Looks>,
    inspector: Res<Inspector>,
    screen: Res<Screen>,
    mut tempo: ResMut<Tempo>,
    mut naming: Local<Naming>,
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
    let organism = organisms.iter().find(|(at, ..)| **at == Position { y, x });
    let species = organism.map(|(_, species, _)| species.0).or(outcome.occupant);
    let age = organism.map_or(String::new(), |(_, _, age)| {
        format!("age {}{} · ", grouped(age.generations), if age.is_exact { "" } else { "+" })
    });
    let facts = species.map_or(String::new(), |_| format!("{age}{} kin · ", outcome.kin));
    let (column, row) = world.shown_coordinates((x, y));
    let object = naming.object_at(world, (x, y), &mut tempo);

    // In whichever bottom corner the pointer is not.
    let is_left = view.screen_from_world((x.into(), y.into())).x > view.screen.center().x;
    let corner = if is_left { Align2::LEFT_BOTTOM } else { Align2::RIGHT_BOTTOM };
    let place = corner.pos_in_rect(&view.screen.shrink(10.0));
    let area = egui::Area::new("inspector".into()).pivot(corner).fixed_pos(place).interactable(false);
    widgets::floating(&screen.context, area, 290.0, |ui| {
        ui.set_width(262.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size = vec2(44.0, 18.0);
        if let Some(object) = object {
            ui.label(RichText::new(object.kind.to_string()).color(ACCENT));
        }
        ui.horizontal(|ui| {
            if let Some(species) = species {
                widgets::dot(ui, looks.ui_color(species));
            }
            ui.add(Label::new(species.map_or("Empty", |species| looks.name(species))).truncate());
            ui.add(Label::new(RichText::new(format!("{facts}({column}, {row})")).small().color(WEAK)).truncate());
        });
        ui.label(RichText::new(outcome.explain(world, &looks, *inspector == Inspector::Everything)).size(13.0));
    });
}
