//! The duel's side panel: the round, the scores, and the prompts of a first match.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Button, Rect, RichText, ScrollArea, Ui, Vec2, text::LayoutJob, vec2};
use egui_plot::{Bar, BarChart, PlotBounds, PlotPoint, Text};

use super::{
    moves::DuelRequest,
    state::{DuelState, Seating},
};
use crate::{
    formats::grouped,
    game::{
        board::{Looks, forecast},
        persistence::Preferences,
        ui::{
            Screen,
            theme::{CARD, CHOSEN, TEXT, WEAK},
            widgets,
        },
    },
    play::{
        duel::{HELP_BELOW, Phase, Player, ROUND_WEIGHTS, ROUNDS, Table},
        playback::Playback,
    },
    world::SpeciesId,
};

pub fn show(
    mut screen: ResMut<Screen>,
    duel: Res<DuelState>,
    looks: Res<Looks>,
    preferences: Res<Preferences>,
    mut requests: MessageWriter<DuelRequest>,
) {
    let Some(table) = duel.table() else { return };
    let contents = |ui: &mut Ui| {
        heading(ui, table, &looks);
        (0..table.game().seats.len()).for_each(|seat| seat_row(ui, table, seat, &looks));
        if (0..table.game().seats.len()).any(|seat| catch_up(table, seat) > 0) {
            widgets::hint(ui, &catch_up_rule());
        }
        if preferences.forecast {
            plan_forecast(ui, table, &looks);
        }
        if let Some(prompt) = prompt(table, &duel, preferences.has_learned_duel) {
            widgets::advice(ui, prompt);
        }
        widgets::section(ui, "Points by round");
        chart(ui, table, &looks);
        ui.add_space(4.0);
        if widgets::wide(ui, Button::new("New match…")).clicked() {
            requests.write(DuelRequest::ShowLobby(Seating::of(table.game())));
        }
    };
    screen.side_panel("scores", |ui| _ = ScrollArea::vertical().auto_shrink(false).show(ui, contents));
}

fn heading(ui: &mut Ui, table: &Table, looks: &Looks) {
    let round = table.rounds_shown() + 1;
    ui.heading(match table.phase() {
        Phase::Over => "Final score".into(),
        _ if table.is_replaying() => format!("Replay: round {round} of {ROUNDS}"),
        Phase::Planning(seat) if table.game().people() > 1 => {
            format!("Round {round}: {}'s turn", looks.name(seat as SpeciesId))
        }
        _ => format!("Round {round} of {ROUNDS}"),
    });
    if let Some(&weight) = ROUND_WEIGHTS.get(round - 1) {
        let points = widgets::counted(weight, "point");
        widgets::hint(ui, &format!("Each cell of ground scores {points} at its end."));
    }
}

pub fn catch_up_rule() -> String {
    let [one, two, three] = HELP_BELOW;
    format!("Catch-up is 1, 2 or 3 extra energy for holding under {one}%, {two}% or {three}% of the most ground.")
}

/// A seat's extra energy, while there is a turn to spend it in.
fn catch_up(table: &Table, seat: usize) -> u32 {
    if table.game().is_over() || table.is_active() { 0 } else { table.game().seats[seat].help }
}

/// What the cards placed would take together, and how to read their ghost.
fn plan_forecast(ui: &mut Ui, table: &Table, looks: &Looks) {
    let Phase::Planning(seat) = table.phase() else { return };
    let you = seat as SpeciesId;
    widgets::section(ui, "Forecast");
    let mut line = LayoutJob::default();
    match table.forecast() {
        Some(planned) => {
            forecast::tell_changes(&mut line, planned, looks, Some(you));
            ui.label(line).on_hover_text("The ground that your cards would move, if nobody placed anything else");
        }
        None => _ = ui.label(RichText::new("No card placed").color(WEAK)),
    }
    forecast::legend(ui, looks, you);
}

fn seat_row(ui: &mut Ui, table: &Table, index: usize, looks: &Looks) {
    let game = table.game();
    let seat = &game.seats[index];
    let round = table.rounds_shown();
    let color = looks.ui_color(index as SpeciesId);
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 44.0));
    ui.painter().rect_filled(rect, 7, if table.phase() == Phase::Planning(index) { CHOSEN } else { CARD });
    ui.painter().rect_filled(Rect::from_center_size(rect.left_center() + vec2(17.0, 0.0), Vec2::splat(16.0)), 5, color);
    let name = looks.name(index as SpeciesId);
    let who = match seat.player {
        Player::Person if game.people() == 1 => format!("{name} (you)"),
        Player::Person => name.into(),
        computer => format!("{name} ({computer})"),
    };
    let help = match catch_up(table, index) {
        0 => String::new(),
        energy => format!(" · +{energy} catch-up"),
    };
    let ground = format!("{} ground{help}", grouped(game.held(table.field())[index]));
    let score = game.scores(round)[index];
    widgets::text(ui, rect.left_top() + vec2(34.0, 14.0), Align2::LEFT_CENTER, &who, (14.5, TEXT), 150.0);
    widgets::text(ui, rect.left_top() + vec2(34.0, 32.0), Align2::LEFT_CENTER, &ground, (12.0, WEAK), 220.0);
    widgets::text(ui, rect.right_top() + vec2(-10.0, 15.0), Align2::RIGHT_CENTER, &grouped(score), (18.0, TEXT), 90.0);
    if let Some(last) = round.checked_sub(1) {
        let gain = format!("+{}", grouped(score - game.scores(last)[index]));
        widgets::text(ui, rect.right_top() + vec2(-10.0, 33.0), Align2::RIGHT_CENTER, &gain, (12.0, color), 70.0);
    }
}

fn prompt(table: &Table, duel: &DuelState, has_learned: bool) -> Option<&'static str> {
    let is_holding = duel.held.is_some();
    Some(match (table.phase(), table.rounds_shown()) {
        _ if duel.has_nearly_passed && table.would_pass() && !is_holding => {
            "Place a card first, or click Pass to play none."
        }
        (Phase::Planning(_), _) if is_holding && has_learned => "R rotates the card, X and Y flip it.",
        _ if has_learned => return None,
        (Phase::Planning(_), _) if is_holding => {
            "Click inside the white outline to place it. The ghost shows the ground it would take. R rotates it."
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
            "The outline has grown with your ground. The hand is new, and some unspent energy carries over."
        }
        (Phase::Planning(_), 2) => {
            "Ground taken from a rival counts twice: you gain it, they lose it. Send a Strike card their way."
        }
        _ => return None,
    })
}

fn chart(ui: &mut Ui, table: &Table, looks: &Looks) {
    let rounds = &table.game().rounds[..table.rounds_shown()];
    let seats = table.game().seats.len();
    let points = |round: usize, seat: usize| rounds[round].held[seat] * ROUND_WEIGHTS[round];
    let all_points = (0..rounds.len()).flat_map(|round| (0..seats).map(move |seat| points(round, seat)));
    let most = all_points.max().unwrap_or(0).max(1000) as f64;
    let width = 0.8 / seats as f64;
    let plot =
        widgets::plot(ui, "points", vec2(ui.available_width().max(8.0), 112.0)).show_axes(false).show(ui, |plot| {
            plot.set_plot_bounds(PlotBounds::from_min_max([-0.2, -0.28 * most], [ROUNDS as f64 + 0.2, 1.08 * most]));
            for seat in 0..seats {
                let bar = |round: usize| {
                    let bar = Bar::new(round as f64 + 0.1 + width * (seat as f64 + 0.5), points(round, seat) as f64);
                    bar.width(0.9 * width).fill(looks.ui_color(seat as SpeciesId)).stroke((0.0, TEXT))
                };
                plot.bar_chart(BarChart::new("", (0..rounds.len()).map(bar).collect()).allow_hover(false));
            }
            for (round, weight) in ROUND_WEIGHTS.into_iter().enumerate() {
                let label = RichText::new(format!("×{weight}")).size(11.5).color(if round == rounds.len() {
                    TEXT
                } else {
                    WEAK
                });
                plot.text(Text::new("", PlotPoint::new(round as f64 + 0.5, -0.14 * most), label).allow_hover(false));
            }
            plot.pointer_coordinate().map(|at| at.x as usize)
        });
    if let Some(round) = plot.inner.filter(|&round| round < rounds.len()) {
        let line = |seat: usize| format!("\n{}: {}", looks.name(seat as SpeciesId), grouped(points(round, seat)));
        plot.response.on_hover_text_at_pointer(format!(
            "Round {}{}",
            round + 1,
            (0..seats).map(line).collect::<String>()
        ));
    }
}

/// The result, over the final map.
pub fn show_result(mut screen: ResMut<Screen>, duel: Res<DuelState>, looks: Res<Looks>) {
    let Some(game) = duel.table().filter(|table| table.phase() == Phase::Over).map(Table::game) else { return };
    let mut scores = game.scores(ROUNDS);
    scores.sort_unstable_by_key(|&score| std::cmp::Reverse(score));
    let winner = game.leader(ROUNDS);
    let news = match winner {
        Some(winner) if game.seats[winner].player == Player::Person && game.people() == 1 => "You win!".into(),
        Some(winner) => format!("{} wins", looks.name(winner as SpeciesId)),
        None => "A draw".into(),
    };
    screen.card("result", |ui| {
        ui.label(
            RichText::new(news).size(30.0).color(winner.map_or(TEXT, |winner| looks.ui_color(winner as SpeciesId))),
        );
        ui.add_space(8.0);
        ui.label(format!("{} to {}", grouped(scores[0]), grouped(scores[1])));
    });
}
