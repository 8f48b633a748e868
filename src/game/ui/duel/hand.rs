//! The duel's bottom bar: the hand while planning, and whatever comes next at other times.

use bevy_egui::egui::{Align, Align2, Button, Layout, Rect, Ui, Vec2, vec2};

use crate::{
    game::{
        grid::{Grid, Mode},
        ui::{
            Interface,
            actions::Action,
            icons,
            theme::{CARD, RAISED, TEXT, WARNING, WEAK},
            thumbnails,
            transport::speed_ui,
            widgets,
        },
    },
    play::{
        duel::{MAX_SAVINGS, Misplay, Phase, SeatView, Table},
        edit::Turn,
    },
    world::SpeciesId,
};

impl Interface {
    pub(in crate::game::ui) fn hand_ui(&mut self, ui: &mut Ui, grid: &mut Grid) {
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let Some(table) = grid.table_on_board_mut() else {
                return self.start_ui(ui, grid);
            };
            let centre = |ui: &mut Ui, width: f32| ui.add_space(((ui.available_width() - width) / 2.0).max(0.0));
            let mut goes_on = false;
            match table.phase() {
                Phase::Planning(_) => goes_on = self.cards_ui(ui, table),
                Phase::Handover(seat) => {
                    centre(ui, 400.0);
                    ui.label("Everyone else, look away.");
                    goes_on = ui
                        .add_sized(
                            [220.0, 44.0],
                            widgets::primary(&format!("Show {}'s hand", self.palette.name(seat as SpeciesId))),
                        )
                        .clicked();
                }
                Phase::Waiting | Phase::Playing(_) => {
                    centre(ui, 470.0);
                    let (_, label) = ui.allocate_space(vec2(150.0, 30.0));
                    let state = if table.is_replaying() {
                        "Replay"
                    } else if table.is_revealing() {
                        "Cards on the table"
                    } else {
                        "The round plays out"
                    };
                    widgets::text(ui, label.left_center(), Align2::LEFT_CENTER, state, (15.0, TEXT), label.width());
                    speed_ui(ui, &mut table.pace);
                    goes_on =
                        ui.button(if table.is_replaying() { "Stop" } else { "Skip" }).on_hover_text("Space").clicked();
                }
                Phase::Over => self.afterwards_ui(ui, grid),
            }
            if goes_on {
                self.act(Action::PlayPause, grid);
            }
        });
    }

    /// Returns whether the player is done.
    fn cards_ui(&mut self, ui: &mut Ui, table: &Table) -> bool {
        let Some(seat_view) = table.seat_view() else { return false };
        let size = vec2(((ui.available_width() - 140.0) / 5.0 - 7.0).clamp(30.0, 128.0), 100.0);
        ui.add_space(((ui.available_width() - 5.0 * (size.x + 7.0) - 140.0) / 2.0).max(0.0));
        for index in 0..seat_view.hand.len() {
            if self.card_ui(ui, table, seat_view, index, size) {
                self.pick_card(table, index);
            }
        }
        let energy = seat_view.energy_after(table.plan());
        let can_play_more = seat_view.hand.iter().any(|&card| seat_view.affords(table.plan(), card).is_ok());
        ui.add_space(6.0);
        let controls = |ui: &mut Ui| {
            let (_, row) = ui.allocate_space(vec2(124.0, 28.0));
            icons::paint(
                ui.painter(),
                icons::BOLT,
                Rect::from_center_size(row.left_center() + vec2(10.0, 0.0), Vec2::splat(22.0)),
                WARNING,
            );
            widgets::text(
                ui,
                row.left_center() + vec2(25.0, 0.0),
                Align2::LEFT_CENTER,
                &format!("{energy} energy"),
                (18.0, TEXT),
                100.0,
            );
            let (_, pips) = ui.allocate_space(vec2(124.0, 6.0));
            for pip in 0..seat_view.energy {
                let width = pips.width() / seat_view.energy as f32;
                let rect = Rect::from_min_size(pips.min + vec2(width * pip as f32, 0.0), vec2(width - 2.0, 6.0));
                ui.painter().rect_filled(rect, 2, if pip < energy { WARNING } else { RAISED });
            }
            let wasted = if seat_view.rounds_left > 1 { energy.saturating_sub(MAX_SAVINGS) } else { energy };
            let ready = match (can_play_more, wasted) {
                (false, _) => widgets::primary("Ready"),
                (true, 0) => Button::new("Ready"),
                (true, _) => Button::new(format!("Ready (lose {wasted})")),
            };
            ui.add_sized([124.0, 44.0], ready.truncate())
                .on_hover_text(format!("Play the round; up to {MAX_SAVINGS} energy carries over   ( Space )"))
                .clicked()
        };
        ui.vertical(controls).inner
    }

    /// Returns whether it was clicked.
    fn card_ui(&self, ui: &mut Ui, table: &Table, seat_view: &SeatView, index: usize, size: Vec2) -> bool {
        let (card, is_held) = (seat_view.hand[index], self.duel.held == Some(index));
        let refusal = seat_view.affords(table.plan(), card).err();
        let (is_played, is_playable) = (refusal == Some(Misplay::NotInHand), refusal.is_none());
        let face = |ui: &mut Ui| {
            let tile = widgets::tile(ui, card.name(), size, is_held, CARD);
            let (rect, color) = (tile.rect, self.seat_color(seat_view.seat));
            let turn = if is_held { self.duel.turn } else { Turn::default() };
            thumbnails::pattern(
                ui,
                rect.shrink2(vec2(10.0, 27.0)).translate(vec2(0.0, -3.0)),
                card.shape(turn),
                if is_played { WEAK } else { color },
            );
            let price = card.price().to_string();
            let role = if is_played { "Played".into() } else { format!("{:?}", card.role()) };
            widgets::text(
                ui,
                rect.left_top() + vec2(8.0, 13.0),
                Align2::LEFT_CENTER,
                &role,
                (11.5, WEAK),
                size.x - 36.0,
            );
            widgets::text(ui, rect.right_top() + vec2(-8.0, 13.0), Align2::RIGHT_CENTER, &price, (15.0, WARNING), 20.0);
            icons::paint(
                ui.painter(),
                icons::BOLT,
                Rect::from_center_size(
                    rect.right_top() + vec2(-16.0 - 8.0 * price.len() as f32, 13.0),
                    Vec2::splat(14.0),
                ),
                WARNING,
            );
            widgets::caption(ui, rect.center_bottom() - vec2(0.0, 2.0), card.name(), size.x - 4.0);
            tile
        };
        let about = format!("{}   ( {} )\n{}", card.name(), index + 1, card.blurb());
        let why_not = if is_played { "Click it on the board to take it back." } else { "Not enough energy." };
        ui.add_enabled_ui(is_playable, face)
            .inner
            .on_hover_text(&about)
            .on_disabled_hover_text(format!("{about}\n{why_not}"))
            .clicked()
    }

    fn afterwards_ui(&mut self, ui: &mut Ui, grid: &mut Grid) {
        let Some(table) = &mut grid.table else { return };
        ui.add_space(((ui.available_width() - 480.0) / 2.0).max(0.0));
        let mut button = |button: Button| ui.add_sized([155.0, 44.0], button).clicked();
        match [widgets::primary("Rematch"), Button::new("Watch the replay"), Button::new("Open in the sandbox")]
            .map(&mut button)
        {
            [true, ..] => {
                self.copy_seating(table.game());
                self.start_match(grid);
            }
            [_, true, _] => table.replay(),
            [.., true] => {
                let world = table.game().field.world.clone();
                self.switch_to(Mode::Sandbox, grid);
                grid.sandbox.pause();
                grid.sandbox.replace("Open the duel's board", world);
            }
            _ => {}
        }
    }
}
