//! The Patterns tab: the library, to search and to stamp from.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Key, TextEdit, Ui, vec2};

use super::{
    side_panel::Tab,
    state::Apply,
    tools::{Stamp, Tools},
};
use crate::{
    game::{
        board::Looks,
        grid::Grid,
        ui::{Screen, theme::CARD, thumbnails, widgets},
    },
    play::library::{Pattern, patterns},
    world::World,
};

#[derive(Message)]
struct HoldPattern(&'static Pattern);

pub fn plugin(app: &mut App) {
    app.add_message::<HoldPattern>().add_systems(PreUpdate, hold.in_set(Apply::Requests));
    Tab::Patterns.add(app, show);
}

fn hold(mut requests: MessageReader<HoldPattern>, mut tools: ResMut<Tools>) {
    if let Some(HoldPattern(pattern)) = requests.read().last() {
        tools.stamp = Some(Stamp { name: pattern.name.clone(), pattern: World::new(pattern.cells.clone(), 1) });
    }
}

fn show(
    mut screen: ResMut<Screen>,
    tools: Res<Tools>,
    grid: Res<Grid>,
    looks: Res<Looks>,
    mut requests: MessageWriter<HoldPattern>,
    mut search: Local<String>,
) {
    let mut is_entered = false;
    screen.side_panel("search", |ui| {
        let field =
            TextEdit::singleline(&mut *search).hint_text("Search: gun, Conway, oscillator…").margin(vec2(7.0, 5.0));
        is_entered =
            ui.add(field.desired_width(f32::INFINITY)).lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    });
    let found: Vec<&Pattern> = patterns().iter().filter(|pattern| pattern.matches(&search)).collect();
    requests.write_batch(found.first().copied().filter(|_| is_entered).map(HoldPattern));
    let color = looks.line_color(tools.species(grid.world()));
    Tab::Patterns.show(&mut screen, |ui| {
        if found.is_empty() {
            widgets::hint(
                ui,
                "Nothing here by that name. Copy any pattern's RLE from the web and paste it on the board instead.",
            );
        }
        ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
        let size = vec2(((ui.available_width() - 11.0) / 3.0).max(8.0), 86.0);
        for group in found.chunk_by(|a, b| a.behaviour.group() == b.behaviour.group()) {
            widgets::section(ui, group[0].behaviour.group());
            ui.horizontal_wrapped(|ui| {
                for &pattern in group {
                    let is_held = tools.stamp.as_ref().is_some_and(|stamp| stamp.name == pattern.name);
                    requests.write_batch(tile(ui, pattern, size, is_held, color).then_some(HoldPattern(pattern)));
                }
            });
        }
    });
}

/// Returns whether it was clicked.
fn tile(ui: &mut Ui, pattern: &Pattern, size: egui::Vec2, is_held: bool, color: Color32) -> bool {
    let tile = widgets::tile(ui, &pattern.name, size, is_held, CARD);
    thumbnails::pattern(ui, tile.rect.shrink(6.0).with_max_y(tile.rect.bottom() - 30.0), &pattern.cells, color);
    widgets::caption(ui, tile.rect.center_bottom() - vec2(0.0, 3.0), &pattern.name, size.x - 2.0);
    tile.on_hover_text(format!("{}\n{}\n{}", pattern.name, pattern.behaviour.describe(), pattern.credit)).clicked()
}
