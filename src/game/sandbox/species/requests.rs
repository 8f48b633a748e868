//! The changes that the Species tab and the bestiary ask for.

use bevy::prelude::*;

use crate::{
    game::{
        board::Looks,
        sandbox::{
            keys::SandboxAction,
            state::{Apply, SandboxState},
            tools::{Tool, Tools},
        },
        ui::Notice,
    },
    play::{
        bestiary::{Brush, Creature, Niche},
        sandbox::Sandbox,
        tweaks,
    },
    world::{Edges, Label, MAX_SPECIES, Species, SpeciesId, spare_labels},
};

/// Thick enough that nothing slips through a slanting wall.
const WALL: Brush = Brush { size: 2, is_spray: false };

#[derive(Message)]
pub enum SpeciesRequest {
    PaintWith(SpeciesId),
    Add(Creature),
    /// One that lives by the classic rules, in the palette's next colour.
    AddPlain,
    Remove(SpeciesId),
    /// With the name of the change, for undo.
    Change(&'static str, Species),
    Mutate(SpeciesId),
    Trail {
        head: Label,
        length: usize,
        remains: Option<Label>,
    },
    /// Into the player's own bestiary.
    Keep(SpeciesId),
    Laws {
        edges: Edges,
        invasion: bool,
    },
}

const TOO_WIDE_TO_CLOSE: &str =
    "Life has spread over more than the 65,536 cells that edges can enclose. Erase what has flown far first.";

pub fn plugin(app: &mut App) {
    app.add_message::<SpeciesRequest>();
    app.add_systems(PreUpdate, (apply, take_stone).in_set(Apply::Requests));
}

fn apply(
    mut requests: MessageReader<SpeciesRequest>,
    mut sandbox: ResMut<SandboxState>,
    mut tools: ResMut<Tools>,
    looks: Res<Looks>,
    mut notices: MessageWriter<Notice>,
) {
    for request in requests.read() {
        let weight = sandbox.world().grid().weight();
        match *request {
            SpeciesRequest::PaintWith(id) => tools.paint_with(sandbox.world(), id),
            SpeciesRequest::Add(ref creature) => {
                notices.write(Notice::Success);
                notices.write_batch(add(creature, &mut sandbox, &mut tools));
            }
            SpeciesRequest::AddPlain => {
                tools.paint_with_label(spare_labels(sandbox.world().species()).next());
                sandbox.edit_cells("Add a species", 8 * weight, |world| _ = world.add_species());
            }
            SpeciesRequest::Remove(id) => {
                tools.paint_with_label(None);
                sandbox.edit_cells("Remove a species", 8 * weight, move |world| world.remove_with_trail(id))
            }
            SpeciesRequest::Change(action, ref changed) => sandbox.edit(action, |world| {
                if let Some(id) = world.find_species(&changed.label) {
                    world.species_mut()[usize::from(id)] = changed.clone();
                }
            }),
            SpeciesRequest::Mutate(id) => sandbox.edit("Mutate", |world| {
                let species = world.species_mut().get_mut(usize::from(id));
                if let Some(change) = species.and_then(|species| tweaks::mutate(species, &mut rand::rng())) {
                    notices.write(Notice::Note(format!("{} mutated: it {change}.", looks.name(id))));
                }
            }),
            SpeciesRequest::Trail { ref head, length, ref remains } => {
                sandbox.edit("Change the remains", |world| world.set_trail(head, length, remains.clone()));
                tools.paint_with_label(Some(head.clone()));
            }
            SpeciesRequest::Keep(_) => {}
            SpeciesRequest::Laws { edges, .. } if edges != Edges::Open && !sandbox.world().fits_a_finite_world() => {
                notices.write(Notice::Warning(TOO_WIDE_TO_CLOSE.into()));
            }
            SpeciesRequest::Laws { edges, invasion } => {
                let moves = (sandbox.world().edges == Edges::Open) != (edges == Edges::Open);
                let action = if sandbox.world().edges == edges { "Change invasion" } else { "Change the edges" };
                sandbox.edit_cells(action, if moves { 50 * weight } else { 0 }, move |world| {
                    world.set_edges(edges);
                    world.invasion = invasion;
                });
            }
        }
    }
}

/// Puts the creature in the world and in the brush. Returns what to tell the player.
fn add(creature: &Creature, sandbox: &mut Sandbox, tools: &mut Tools) -> Option<Notice> {
    let mut outcome = None;
    sandbox.end_action();
    sandbox.edit("Add a species", |world| outcome = Some(creature.add_to(world)));
    let Some(id) = outcome? else {
        return Some(Notice::Error(format!(
            "There is no room for {}: a world has at most {MAX_SPECIES} species.",
            creature.name
        )));
    };
    tools.paint_with(sandbox.world(), id);
    tools.take_brush(creature.brush);
    let is_eater = matches!(creature.niche, Niche::Grazer | Niche::Predator | Niche::Fire | Niche::Mould);
    if is_eater && sandbox.world().prey_of(id).next().is_none() {
        return Some(Notice::Warning(format!("{} has nothing to eat yet. Add a plant, such as Grass.", creature.name)));
    }
    let next = if sandbox.is_playing() { "" } else { ", then press Play" };
    Some(Notice::Note(format!("{} is in your brush. Paint it on the board{next}.", creature.name)))
}

/// Adds stone to a world that has none.
fn take_stone(mut actions: MessageReader<SandboxAction>, mut sandbox: ResMut<SandboxState>, mut tools: ResMut<Tools>) {
    for _ in actions.read().filter(|action| **action == SandboxAction::Stone) {
        sandbox.edit("Add stone", |world| {
            world.find_or_add_stone().into_iter().for_each(|id| tools.paint_with(world, id))
        });
        if !matches!(tools.tool, Tool::Line | Tool::Rectangle) {
            tools.take_brush(WALL);
        }
    }
}
