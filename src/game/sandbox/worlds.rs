//! The Worlds tab: the gallery, and a surprise.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, Ui, vec2};

use super::{
    seeding::USUAL_SIZE,
    side_panel::Tab,
    species::Bestiary,
    state::{Apply, SandboxState},
    tools::{Tool, Tools},
};
use crate::{
    engine::Engine,
    game::{
        schedule::Step,
        tempo::Tempo,
        ui::{
            Screen,
            theme::{CARD, TEXT},
            thumbnails::Thumbnails,
            widgets,
        },
    },
    play::{
        bestiary::Niche,
        gallery::{Exhibit, exhibits},
        surprise,
    },
    world::{CellGrid, SpeciesId, World},
};

/// A world is pictured this far into its run, when it has shown its character.
const PICTURED_AT: u64 = 150;

#[derive(Message)]
enum WorldChoice {
    Gallery(&'static Exhibit),
    Surprise,
    Empty,
}

pub fn plugin(app: &mut App) {
    app.add_message::<WorldChoice>().add_systems(PreUpdate, start.in_set(Apply::Requests));
    app.add_systems(Update, hand_over_an_eater.in_set(Step::React));
    Tab::Worlds.add(app, show);
}

fn start(
    mut commands: Commands,
    mut choices: MessageReader<WorldChoice>,
    mut sandbox: ResMut<SandboxState>,
    mut tools: ResMut<Tools>,
) {
    for choice in choices.read() {
        tools.choose(Tool::Brush);
        match choice {
            WorldChoice::Gallery(exhibit) => sandbox.start("Open from the gallery", exhibit.world(), exhibit.speed),
            WorldChoice::Surprise => sandbox.work("Roll a surprise", true, |progress| {
                let world = surprise::roll(rand::random(), progress);
                Box::new(|sandbox| sandbox.start("Surprise", world, 20.0))
            }),
            WorldChoice::Empty => {
                sandbox.start("Start an empty world", World::new(CellGrid::new(USUAL_SIZE.0, USUAL_SIZE.1), 1), 12.0);
                commands.init_resource::<Bestiary>();
                commands.insert_resource(Tab::Species);
            }
        }
    }
}

/// A first stroke on a new ecosystem should start something, which more of its plant would not.
fn hand_over_an_eater(sandbox: Res<SandboxState>, mut tools: ResMut<Tools>, mut document: Local<Option<u64>>) {
    if document.replace(sandbox.document()) != Some(sandbox.document()) {
        let world = sandbox.world();
        let is_eater = |&id: &SpeciesId| matches!(Niche::of(world, id), Niche::Grazer | Niche::Predator | Niche::Fire);
        if world.has_ecology() {
            tools.paint_with(world, world.living_species().into_iter().find(is_eater).unwrap_or(0));
        }
    }
}

fn show(
    mut screen: ResMut<Screen>,
    sandbox: Res<SandboxState>,
    mut choices: MessageWriter<WorldChoice>,
    mut tempo: ResMut<Tempo>,
    mut thumbnails: Local<Thumbnails>,
) {
    Tab::Worlds.show(&mut screen, |ui| {
        ui.columns_const(|[left, right]| {
            let surprise = widgets::wide(left, widgets::primary("Surprise me"));
            let surprise = surprise.on_hover_text("Roll food webs until a quick simulation finds a lively one");
            choices.write_batch(surprise.clicked().then_some(WorldChoice::Surprise));
            let empty = widgets::wide(right, Button::new("Empty world"));
            let empty = empty.on_hover_text("Start from nothing, with species from the bestiary");
            choices.write_batch(empty.clicked().then_some(WorldChoice::Empty));
        });
        ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
        let width = ((ui.available_width() - 7.0) / 2.0).max(16.0);
        ui.horizontal_wrapped(|ui| {
            for exhibit in exhibits() {
                let is_shown = sandbox.world().about.name == exhibit.name;
                choices.write_batch(
                    tile(ui, exhibit, width, is_shown, &mut thumbnails).then_some(WorldChoice::Gallery(exhibit)),
                );
            }
        });
    });
    tempo.ask_for(Tempo::Moving, thumbnails.take_waiting());
}

/// Returns whether it was clicked.
fn tile(ui: &mut Ui, exhibit: &'static Exhibit, width: f32, is_shown: bool, thumbnails: &mut Thumbnails) -> bool {
    let tile = widgets::tile(ui, &exhibit.name, vec2(width, width * 0.62 + 26.0), is_shown, CARD);
    thumbnails.world(ui, tile.rect.shrink(3.0).with_max_y(tile.rect.bottom() - 25.0), &exhibit.name, move || {
        let mut world = exhibit.world();
        Engine::single_threaded().advance(&mut world, PICTURED_AT).ok();
        world
    });
    let bottom = tile.rect.center_bottom() - vec2(0.0, 6.0);
    widgets::text(ui, bottom, Align2::CENTER_BOTTOM, &exhibit.name, (12.5, TEXT), width - 6.0);
    tile.on_hover_text(format!("{}\n{}", exhibit.blurb, exhibit.advice)).clicked()
}
