//! The shelf of patterns that come with the game.

use bevy::prelude::*;

use super::{
    Search, Shelf,
    tiles::{self, Tiles},
};
use crate::{
    game::{
        sandbox::{side_panel::Tab, state::Apply, tools::Tools},
        ui::{Screen, widgets},
    },
    play::{
        library::{Pattern, patterns},
        stamp::Stamp,
    },
    world::World,
};

#[derive(Message)]
struct HoldPattern(&'static Pattern);

pub fn plugin(app: &mut App) {
    app.add_message::<HoldPattern>().add_systems(PreUpdate, hold.in_set(Apply::Requests));
    Shelf::Classics.add(app, show);
}

fn hold(mut requests: MessageReader<HoldPattern>, mut tools: ResMut<Tools>) {
    if let Some(HoldPattern(pattern)) = requests.read().last() {
        tools.stamp = Some(Stamp::new(pattern.name.clone(), World::new(pattern.cells.clone(), 1)));
    }
}

fn show(mut screen: ResMut<Screen>, search: Res<Search>, tiles: Tiles, mut requests: MessageWriter<HoldPattern>) {
    let found: Vec<&Pattern> = patterns().iter().filter(|pattern| pattern.matches(&search.words)).collect();
    requests.write_batch(found.first().copied().filter(|_| search.is_entered).map(HoldPattern));
    Tab::Patterns.show(&mut screen, |ui| {
        if found.is_empty() {
            widgets::hint(
                ui,
                "Nothing here by that name. Copy any pattern's RLE from the web and paste it on the board instead.",
            );
        }
        let size = tiles::lay_out(ui);
        for group in found.chunk_by(|a, b| a.behaviour.group() == b.behaviour.group()) {
            widgets::section(ui, group[0].behaviour.group());
            ui.horizontal_wrapped(|ui| {
                for &pattern in group {
                    let about = format!("{}\n{}\n{}", pattern.name, pattern.behaviour.describe(), pattern.credit);
                    let tile =
                        tiles.pattern(ui, size, &pattern.name, Some(&pattern.cells)).on_hover_text(about.trim_end());
                    requests.write_batch(tile.clicked().then_some(HoldPattern(pattern)));
                }
            });
        }
    });
}
