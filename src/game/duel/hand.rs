//! The duel's bottom bar: the hand while planning, and whatever comes next at other times.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Align2, Button, Color32, Layout, Rect, Ui, Vec2, vec2};

use super::{moves::DuelRequest, state::DuelState};
use crate::{
    game::{
        board::Looks,
        input::Action,
        shell::{controls, scrubber::Scrubber},
        ui::{
            Screen, icons,
            theme::{CARD, RAISED, TEXT, WARNING, WEAK},
            thumbnails, widgets,
        },
    },
    play::{
        duel::{Card, GENERATIONS_PER_ROUND, MAX_SAVINGS, Misplay, Phase, Placement, SeatView, Table},
        edit::Turn,
    },
    world::SpeciesId,
};

pub fn show(
    mut screen: ResMut<Screen>,
    duel: Res<DuelState>,
    looks: Res<Looks>,
    mut scrubber: Scrubber,
    mut actions: MessageWriter<Action>,
    mut requests: MessageWriter<DuelRequest>,
) {
    let Some(table) = duel.table() else { return };
    let row = |ui: &mut Ui| {
        let goes_on = match (table.phase(), table.seat_view()) {
            (Phase::Planning(seat), Some(seat_view)) => {
                let clicked = hand(ui, &duel, seat_view, table.plan(), looks.ui_color(seat as SpeciesId));
                actions.write_batch(clicked.map(|index| Action::Choose(index as u8)));
                let is_ready = ui.vertical(|ui| energy_and_ready(ui, seat_view, table)).inner;
                requests.write_batch(is_ready.then_some(DuelRequest::Ready));
                false
            }
            (Phase::Handover(seat), _) => handover(ui, looks.name(seat as SpeciesId)),
            (Phase::Over, _) => {
                requests.write_batch(afterwards(ui));
                false
            }
            _ => playing_out(ui, table, &mut actions),
        };
        actions.write_batch(goes_on.then_some(Action::PlayPause));
    };
    screen.bottom_bar(149.0, |ui| {
        if let Some(seat_view) = table.seat_view() {
            let name = "Look ahead: your cards alone, with tosses that may fall otherwise";
            scrubber.show_field(ui, seat_view.with(table.plan()), GENERATIONS_PER_ROUND, name);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), row);
    });
}

/// Returns whether the next player is ready.
fn handover(ui: &mut Ui, name: &str) -> bool {
    widgets::centre(ui, 400.0);
    ui.label("Everyone else, look away.");
    ui.add_sized([220.0, 44.0], widgets::primary(&format!("Show {name}'s hand"))).clicked()
}

/// Returns whether the player skips it.
fn playing_out(ui: &mut Ui, table: &Table, actions: &mut MessageWriter<Action>) -> bool {
    widgets::centre(ui, 470.0);
    let (_, label) = ui.allocate_space(vec2(150.0, 30.0));
    let state = match () {
        () if table.is_replaying() => "Replay",
        () if table.is_revealing() => "Cards on the table",
        () => "The round plays out",
    };
    widgets::text(ui, label.left_center(), Align2::LEFT_CENTER, state, (15.0, TEXT), label.width());
    controls::speed(ui, table.pace, actions);
    ui.button(if table.is_replaying() { "Stop" } else { "Skip" }).on_hover_text("Space").clicked()
}

fn afterwards(ui: &mut Ui) -> Option<DuelRequest> {
    widgets::centre(ui, 480.0);
    let buttons = [
        (widgets::primary("Rematch"), DuelRequest::Rematch),
        (Button::new("Watch the replay"), DuelRequest::Replay),
        (Button::new("Open in the sandbox"), DuelRequest::OpenInSandbox),
    ];
    buttons
        .into_iter()
        .filter_map(|(button, request)| ui.add_sized([155.0, 44.0], button).clicked().then_some(request))
        .last()
}

/// Returns the place of the card that was clicked.
fn hand(ui: &mut Ui, duel: &DuelState, seat_view: &SeatView, plan: &[Placement], color: Color32) -> Option<usize> {
    let size = vec2(((ui.available_width() - 140.0) / 5.0 - 7.0).clamp(30.0, 128.0), 100.0);
    widgets::centre(ui, 5.0 * (size.x + 7.0) + 140.0);
    let is_clicked = |&(index, &card): &(usize, &Card)| {
        let misplay = seat_view.affords(plan, card).err();
        let is_played = misplay == Some(Misplay::NotInHand);
        let held_as = (duel.held == Some(index)).then_some(duel.turn);
        let about = format!("{}   ( {} )\n{}", card.name(), index + 1, card.blurb());
        let why_not = if is_played { "Click it on the board to take it back." } else { "Not enough energy." };
        let face = |ui: &mut Ui| {
            let tile = widgets::tile(ui, card.name(), size, held_as.is_some(), CARD);
            paint_face(ui, tile.rect, card, held_as.unwrap_or_default(), (!is_played).then_some(color));
            tile
        };
        let tile = ui.add_enabled_ui(misplay.is_none(), face).inner;
        tile.on_hover_text(&about).on_disabled_hover_text(format!("{about}\n{why_not}")).clicked()
    };
    let clicked = seat_view.hand.iter().enumerate().filter(is_clicked).last();
    ui.add_space(6.0);
    clicked.map(|(index, _)| index)
}

/// A card that has been played has no `color`.
fn paint_face(ui: &Ui, rect: Rect, card: Card, turn: Turn, color: Option<Color32>) {
    thumbnails::pattern(
        ui,
        rect.shrink2(vec2(10.0, 27.0)).translate(vec2(0.0, -3.0)),
        card.shape(turn),
        color.unwrap_or(WEAK),
    );
    let role = color.map_or("Played".into(), |_| format!("{:?}", card.role()));
    widgets::text(ui, rect.left_top() + vec2(8.0, 13.0), Align2::LEFT_CENTER, &role, (11.5, WEAK), rect.width() - 36.0);
    let price = widgets::text(
        ui,
        rect.right_top() + vec2(-8.0, 13.0),
        Align2::RIGHT_CENTER,
        &card.price().to_string(),
        (15.0, WARNING),
        20.0,
    );
    icons::paint(
        ui.painter(),
        icons::BOLT,
        Rect::from_center_size(price.left_center() - vec2(8.0, 0.0), Vec2::splat(13.0)),
        WARNING,
    );
    widgets::caption(ui, rect.center_bottom() - vec2(0.0, 2.0), card.name(), rect.width() - 4.0);
}

/// Returns whether the player is done.
fn energy_and_ready(ui: &mut Ui, seat_view: &SeatView, table: &Table) -> bool {
    let plan = table.plan();
    let energy = seat_view.energy_after(plan);
    let (_, row) = ui.allocate_space(vec2(124.0, 28.0));
    icons::paint(
        ui.painter(),
        icons::BOLT,
        Rect::from_center_size(row.left_center() + vec2(10.0, 0.0), Vec2::splat(20.0)),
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
    let (word, what, key) =
        if table.would_pass() { ("Pass", "Play no card", "") } else { ("Ready", "Play the round", "   ( Space )") };
    let ready = match (seat_view.affords_any(plan), wasted) {
        (false, _) => widgets::primary(word),
        (true, 0) => Button::new(word),
        (true, _) => Button::new(format!("{word} (lose {wasted})")),
    };
    let tip = format!("{what}; up to {MAX_SAVINGS} energy carries over{key}");
    ui.add_sized([124.0, 44.0], ready.truncate()).on_hover_text(tip).clicked()
}
