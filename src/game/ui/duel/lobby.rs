//! Setting up a match: the seats and the map.

use bevy_egui::egui::{Align2, Button, Ui, vec2};

use crate::{
    game::{
        grid::Grid,
        ui::{
            Interface,
            theme::{self, CARD, TEXT},
            widgets,
        },
    },
    play::duel::{Map, Match, Player, Table, maps},
    world::SpeciesId,
};

const PLAYERS: [(Player, &str); 4] =
    [(Player::Person, "Person"), (Player::Easy, "Easy"), (Player::Normal, "Normal"), (Player::Hard, "Hard")];

impl Interface {
    pub(super) fn show_lobby(&mut self, grid: &mut Grid) {
        let seats = self.duel.players.len();
        if !maps()[self.duel.map].suits(seats) {
            self.duel.map = maps().iter().position(|map| map.suits(seats)).unwrap_or(0);
        }
        grid.lobby = Some(Match::new(&maps()[self.duel.map], &self.duel.players, 0).field);
        self.restage(grid);
    }

    pub(super) fn start_match(&mut self, grid: &mut Grid) {
        let mut table = Table::new(Match::new(&maps()[self.duel.map], &self.duel.players, rand::random()));
        table.pace = grid.table.as_ref().map_or(table.pace, |last| last.pace);
        (grid.table, grid.lobby, self.duel.held) = (Some(table), None, None);
        self.restage(grid);
    }

    pub(super) fn lobby_ui(&mut self, ui: &mut Ui, grid: &mut Grid) {
        ui.heading("Duel");
        widgets::hint(
            ui,
            "Eight rounds, about five minutes. Everyone places patterns in secret, then the board \
             plays. Ground belongs to whoever lived there last, and ground scores.",
        );
        widgets::section(ui, "Seats");
        let (mut seats, map) = (self.duel.players.len(), self.duel.map);
        let has_other_seats =
            widgets::segments(ui, &mut seats, &[(2, "Two"), (3, "Three"), (4, "Four")], ui.available_width());
        self.duel.players.resize(seats, Player::Easy);
        for (seat, player) in self.duel.players.iter_mut().enumerate() {
            ui.horizontal(|ui| {
                widgets::dot(ui, theme::color(self.palette.color(seat as SpeciesId)));
                widgets::segments(ui, player, &PLAYERS, ui.available_width());
            });
        }
        widgets::section(ui, "Map");
        let size = vec2(((ui.available_width() - 8.0) / 2.0).max(8.0), 32.0);
        ui.horizontal_wrapped(|ui| {
            for (index, map) in maps().iter().enumerate().filter(|(_, map)| map.suits(seats)) {
                let tile = widgets::tile(ui, &map.name, size, index == self.duel.map, CARD);
                widgets::text(ui, tile.rect.center(), Align2::CENTER_CENTER, &map.name, (14.0, TEXT), size.x);
                if tile.clicked() {
                    self.duel.map = index;
                }
            }
        });
        if has_other_seats || map != self.duel.map {
            self.show_lobby(grid);
        }
        widgets::hint(ui, &maps()[self.duel.map].blurb);
    }

    /// The lobby's part of the bottom bar.
    pub(super) fn start_ui(&mut self, ui: &mut Ui, grid: &mut Grid) {
        let can_resume = grid.table.as_ref().is_some_and(|table| !table.game().is_over());
        ui.add_space(((ui.available_width() - if can_resume { 400.0 } else { 200.0 }) / 2.0).max(0.0));
        if ui.add_sized([196.0, 44.0], widgets::primary("Start the match")).clicked() {
            self.start_match(grid);
        }
        if can_resume && ui.add_sized([196.0, 44.0], Button::new("Back to the match in play")).clicked() {
            grid.lobby = None;
            self.restage(grid);
        }
    }

    /// Takes the seats and the map of the match on the table as the next one's.
    pub(super) fn copy_seating(&mut self, game: &Match) {
        self.duel.players = game.seats.iter().map(|seat| seat.player).collect();
        let suits = |map: &Map| map.suits(game.seats.len());
        self.duel.map = maps()
            .iter()
            .position(|map| map.name == game.map && suits(map))
            .or(maps().iter().position(suits))
            .unwrap_or(0);
    }
}
