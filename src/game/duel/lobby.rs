//! Setting up a match: the seats and the map.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, Button, Layout, ScrollArea, Ui, vec2};

use super::{
    moves::DuelRequest,
    state::{DuelState, Seating},
};
use crate::{
    game::{
        board::Looks,
        ui::{
            Screen,
            theme::{CARD, TEXT},
            widgets,
        },
    },
    play::duel::{Player, maps},
};

const PLAYERS: [(Player, &str); 4] =
    [(Player::Person, "Person"), (Player::Easy, "Easy"), (Player::Normal, "Normal"), (Player::Hard, "Hard")];
const ABOUT: &str = "Eight rounds, about five minutes. Everyone places patterns in secret, then the board plays. \
                     Ground belongs to whoever lived there last, and ground scores.";

pub fn show(
    mut screen: ResMut<Screen>,
    duel: Res<DuelState>,
    looks: Res<Looks>,
    mut requests: MessageWriter<DuelRequest>,
) {
    if duel.table().is_some() {
        return;
    }
    let mut seating = duel.seating.clone();
    screen.side_panel("lobby", |ui| {
        _ = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| form(ui, &mut seating, &looks))
    });
    requests.write_batch((seating != duel.seating).then_some(DuelRequest::ShowLobby(seating)));
    let buttons = |ui: &mut Ui| {
        widgets::centre(ui, if duel.has_match_in_play() { 400.0 } else { 200.0 });
        if ui.add_sized([196.0, 44.0], widgets::primary("Start the match")).clicked() {
            requests.write(DuelRequest::Start);
        }
        if duel.has_match_in_play() && ui.add_sized([196.0, 44.0], Button::new("Back to the match in play")).clicked() {
            requests.write(DuelRequest::BackToMatch);
        }
    };
    screen.bottom_bar(116.0, |ui| _ = ui.with_layout(Layout::left_to_right(Align::Center), buttons));
}

fn form(ui: &mut Ui, seating: &mut Seating, looks: &Looks) {
    ui.heading("Duel");
    widgets::hint(ui, ABOUT);
    widgets::section(ui, "Seats");
    let mut seats = seating.players.len();
    widgets::segments(ui, &mut seats, &[(2, "Two"), (3, "Three"), (4, "Four")], ui.available_width());
    seating.players.resize(seats, Player::Easy);
    for (seat, player) in (0..).zip(&mut seating.players) {
        ui.horizontal(|ui| {
            widgets::dot(ui, looks.ui_color(seat));
            widgets::segments(ui, player, &PLAYERS, ui.available_width());
        });
    }
    widgets::section(ui, "Map");
    let size = vec2(((ui.available_width() - 8.0) / 2.0).max(8.0), 32.0);
    ui.horizontal_wrapped(|ui| {
        for (index, map) in maps().iter().enumerate().filter(|(_, map)| map.suits(seats)) {
            let tile = widgets::tile(ui, &map.name, size, index == seating.map, CARD);
            widgets::text(ui, tile.rect.center(), Align2::CENTER_CENTER, &map.name, (14.0, TEXT), size.x);
            if tile.clicked() {
                seating.map = index;
            }
        }
    });
    widgets::hint(ui, &maps()[seating.map].blurb);
}
