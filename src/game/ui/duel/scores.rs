//! The duel's side panel: the round, the scores, and the prompts of a first match.

use bevy_egui::egui::{Align2, Button, Color32, Rect, RichText, Sense, Ui, Vec2, pos2, vec2};

use crate::{
    formats::grouped,
    game::{
        grid::Grid,
        ui::{
            Interface,
            notices::Stack,
            theme::{self, CARD, CHOSEN, STAGE, TEXT, WEAK},
            widgets,
        },
    },
    play::duel::{Phase, Player, ROUND_WEIGHTS, ROUNDS, Table},
    world::SpeciesId,
};

/// The prompts stop after this many rounds.
const ROUNDS_TAUGHT: usize = 3;

impl Interface {
    pub(super) fn seat_color(&self, seat: usize) -> Color32 {
        theme::color(self.palette.color(seat as SpeciesId))
    }

    pub(super) fn scores_ui(&mut self, ui: &mut Ui, grid: &mut Grid) {
        let Some(table) = &grid.table else { return };
        let (game, round) = (table.game(), table.rounds_shown());
        let people = game.people();
        match table.phase() {
            Phase::Over => _ = ui.heading("Final score"),
            phase => {
                ui.heading(match phase {
                    _ if table.is_replaying() => format!("Replay: round {} of {ROUNDS}", round + 1),
                    Phase::Planning(seat) if people > 1 => {
                        format!("Round {}: {}'s turn", round + 1, self.palette.name(seat as SpeciesId))
                    }
                    _ => format!("Round {} of {ROUNDS}", round + 1),
                });
                let weight = ROUND_WEIGHTS[round.min(ROUNDS - 1)];
                widgets::hint(
                    ui,
                    &format!(
                        "Each cell of ground scores {weight} point{} at its end.",
                        if weight == 1 { "" } else { "s" }
                    ),
                );
            }
        }
        let (held, scores) = (game.held(table.shown()), game.scores(round));
        for (index, seat) in game.seats.iter().enumerate() {
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 44.0));
            ui.painter().rect_filled(rect, 7, if table.phase() == Phase::Planning(index) { CHOSEN } else { CARD });
            ui.painter().rect_filled(
                Rect::from_center_size(rect.left_center() + vec2(17.0, 0.0), Vec2::splat(16.0)),
                5,
                self.seat_color(index),
            );
            let who = match seat.player {
                Player::Person if people == 1 => " (you)".into(),
                Player::Person => String::new(),
                computer => format!(" ({computer})"),
            };
            let help = if seat.help > 0 && !game.is_over() && !table.is_active() {
                format!(" · +{} help", seat.help)
            } else {
                String::new()
            };
            widgets::text(
                ui,
                rect.left_top() + vec2(34.0, 14.0),
                Align2::LEFT_CENTER,
                &format!("{}{who}", self.palette.name(index as SpeciesId)),
                (14.5, TEXT),
                150.0,
            );
            widgets::text(
                ui,
                rect.left_top() + vec2(34.0, 32.0),
                Align2::LEFT_CENTER,
                &format!("{} ground{help}", grouped(held[index])),
                (12.0, WEAK),
                220.0,
            );
            widgets::text(
                ui,
                rect.right_top() + vec2(-10.0, 15.0),
                Align2::RIGHT_CENTER,
                &grouped(scores[index]),
                (18.0, TEXT),
                90.0,
            );
            if let Some(last) = round.checked_sub(1) {
                let gain = format!("+{}", grouped(scores[index] - game.scores(last)[index]));
                widgets::text(
                    ui,
                    rect.right_top() + vec2(-10.0, 33.0),
                    Align2::RIGHT_CENTER,
                    &gain,
                    (12.0, self.seat_color(index)),
                    70.0,
                );
            }
        }
        if let Some(prompt) = self.prompt(table) {
            widgets::advice(ui, prompt);
        }
        self.settings.has_learned_duel |= round >= ROUNDS_TAUGHT && people > 0;
        widgets::section(ui, "Points by round");
        self.chart_ui(ui, table);
        ui.add_space(4.0);
        if widgets::wide(ui, Button::new("New match…")).clicked() {
            self.copy_seating(game);
            self.show_lobby(grid);
        }
    }

    /// The result, over the final map.
    pub(in crate::game::ui) fn result_ui(&self, stack: &mut Stack, grid: &Grid) {
        let Some(game) = grid.table_on_board().filter(|table| table.phase() == Phase::Over).map(Table::game) else {
            return;
        };
        let mut scores = game.scores(ROUNDS);
        scores.sort_unstable_by_key(|&score| std::cmp::Reverse(score));
        let (news, color) = match game.leader(ROUNDS) {
            Some(winner) if game.seats[winner].player == Player::Person && game.people() == 1 => {
                ("You win!".into(), self.seat_color(winner))
            }
            Some(winner) => (format!("{} wins", self.palette.name(winner as SpeciesId)), self.seat_color(winner)),
            None => ("A draw".into(), TEXT),
        };
        stack.row("result", |ui| {
            ui.label(RichText::new(news).size(30.0).color(color));
            ui.add_space(8.0);
            ui.label(format!("{} to {}", grouped(scores[0]), grouped(scores[1])));
        });
    }

    fn prompt(&self, table: &Table) -> Option<&'static str> {
        let (is_holding, has_learned) = (self.duel.held.is_some(), self.settings.has_learned_duel);
        Some(match (table.phase(), table.rounds_shown()) {
            (Phase::Planning(_), _) if is_holding && has_learned => "R turns the card, X and Y flip it.",
            _ if has_learned => return None,
            (Phase::Planning(_), _) if is_holding => {
                "Click inside your outline to place it. The ghost shows the ground it would take. R turns it."
            }
            (Phase::Planning(_), 0) if table.plan().is_empty() => {
                "Take as much ground as you can. Start by picking a card below: each costs energy."
            }
            (Phase::Planning(_), 0) => {
                "Place more while your energy lasts, then press Ready. Click a placed card to take it back."
            }
            (Phase::Playing(_), 0) => {
                "Everyone's cards appear together. Each cell that your organisms touch becomes your ground."
            }
            (Phase::Planning(_), 1) => {
                "Your outline has grown with your ground. The hand is new, and some unspent energy carries over."
            }
            (Phase::Planning(_), 2) => {
                "Ground taken from a rival counts twice: you gain it, they lose it. Send a Strike card their way."
            }
            _ => return None,
        })
    }

    fn chart_ui(&self, ui: &mut Ui, table: &Table) {
        let (game, (_, rect)) = (table.game(), ui.allocate_space(vec2(ui.available_width(), 112.0)));
        ui.painter().rect_filled(rect, 7, STAGE);
        let (plot, rounds) = (rect.shrink(8.0).with_max_y(rect.bottom() - 22.0), &game.rounds[..table.rounds_shown()]);
        let points = |round: usize, seat: usize| rounds[round].held[seat] * ROUND_WEIGHTS[round];
        let most = (0..rounds.len())
            .flat_map(|round| (0..game.seats.len()).map(move |seat| points(round, seat)))
            .max()
            .unwrap_or(0)
            .max(1000);
        let (slot, seats) = (plot.width() / ROUNDS as f32, game.seats.len());
        for (round, weight) in ROUND_WEIGHTS.into_iter().enumerate() {
            let (left, bar) = (plot.left() + slot * round as f32, (slot - 6.0) / seats as f32);
            widgets::text(
                ui,
                pos2(left + slot / 2.0, rect.bottom() - 11.0),
                Align2::CENTER_CENTER,
                &format!("×{weight}"),
                (11.5, if round == rounds.len() { TEXT } else { WEAK }),
                slot,
            );
            if round >= rounds.len() {
                continue;
            }
            let mut lines = Vec::new();
            for seat in 0..seats {
                let (x, height) = (
                    left + 3.0 + bar * seat as f32,
                    (plot.height() * points(round, seat) as f32 / most as f32).max(1.0),
                );
                ui.painter().rect_filled(
                    Rect::from_x_y_ranges(x..=x + bar - 1.0, plot.bottom() - height..=plot.bottom()),
                    2,
                    self.seat_color(seat),
                );
                lines.push(format!("{}: {}", self.palette.name(seat as SpeciesId), grouped(points(round, seat))));
            }
            let column = Rect::from_x_y_ranges(left..=left + slot, rect.y_range());
            ui.interact(column, ui.id().with(round), Sense::hover()).on_hover_text(format!(
                "Round {}\n{}",
                round + 1,
                lines.join("\n")
            ));
        }
    }
}
