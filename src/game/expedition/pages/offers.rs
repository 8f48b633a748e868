//! Choosing a reward, or a card of the deck to upgrade or drop.

use bevy_egui::egui::{Button, RichText, Ui, Vec2, vec2};

use super::super::{
    faces::{self, CardFace},
    films::Films,
};
use crate::{
    game::ui::{
        theme::{GOOD, WARNING, WEAK},
        widgets,
    },
    play::expedition::{Choice, Offer, Place, Run, Stage, catalog::Card, wording},
};

const REWARD: Vec2 = vec2(230.0, 220.0);
const IN_DECK: Vec2 = vec2(160.0, 150.0);

pub fn show(ui: &mut Ui, run: &Run, films: &mut Films) -> Option<Choice> {
    let (title, about) = match &run.stage {
        Stage::Offer(Offer::Cards(_)) => ("Take a card", "It joins your deck for the rest of the run."),
        Stage::Offer(Offer::Traits(_)) => ("Take a trait", "It holds in every fight for the rest of the run."),
        Stage::Upgrading => ("Nursery", "Choose a card to upgrade."),
        _ => ("Compost", "Drop a card and heal 1. The rest will be drawn more often."),
    };
    let contents = |ui: &mut Ui| {
        ui.add_space(if matches!(run.stage, Stage::Offer(_)) { 0.08 * ui.available_height() } else { 0.0 });
        ui.label(RichText::new(title).size(30.0));
        widgets::hint(ui, about);
        ui.add_space(12.0);
        let taken = match &run.stage {
            Stage::Offer(Offer::Cards(cards)) => {
                in_rows(ui, cards.len(), REWARD.x, |ui, place| reward(ui, run, cards[place], place, films))
            }
            Stage::Offer(Offer::Traits(traits)) => in_rows(ui, traits.len(), REWARD.x, |ui, place| {
                faces::trait_tile(ui, traits[place], vec2(REWARD.x, 140.0)).clicked()
            }),
            _ => in_rows(ui, run.deck.len(), IN_DECK.x, |ui, place| own_card(ui, run, place, films)),
        };
        ui.add_space(8.0);
        enemies_ahead(ui, run);
        let passes = ui.add_sized([160.0, 34.0], Button::new("Pass")).clicked();
        taken.map(Choice::Take).or(passes.then_some(Choice::GoOn))
    };
    ui.vertical_centered(contents).inner
}

/// Centred rows of columns. Returns the last for which `add` was true.
fn in_rows(ui: &mut Ui, count: usize, width: f32, mut add: impl FnMut(&mut Ui, usize) -> bool) -> Option<usize> {
    let pitch = width + ui.spacing().item_spacing.x;
    let places: Vec<usize> = (0..count).collect();
    let mut chosen = None;
    for row in places.chunks(((ui.available_width() / pitch) as usize).max(1)) {
        ui.horizontal_top(|ui| {
            widgets::centre(ui, pitch * row.len() as f32);
            for &place in row {
                let column = |ui: &mut Ui| {
                    ui.set_width(width);
                    add(ui, place)
                };
                chosen = chosen.or(ui.vertical(column).inner.then_some(place));
            }
        });
    }
    chosen
}

fn reward(ui: &mut Ui, run: &Run, card: Card, place: usize, films: &mut Films) -> bool {
    let is_taken = CardFace::of(card, run.perks()).show(ui, films, REWARD).clicked();
    let enemies = run.encounter().into_iter().flat_map(|encounter| &encounter.enemies);
    for source in enemies.filter(|enemy| place == 0 && enemy.spoil == card.design).take(1) {
        ui.colored_label(WARNING, format!("Taken from {source}"));
    }
    widgets::hint(ui, &wording::facts(card, run.perks()).join("\n"));
    is_taken
}

fn own_card(ui: &mut Ui, run: &Run, place: usize, films: &mut Films) -> bool {
    let card = run.deck[place];
    let is_upgrading = run.stage == Stage::Upgrading;
    let veil = (!run.can_change(place)).then_some(if is_upgrading { "Upgraded" } else { "Too few cards left" });
    let is_clicked = CardFace { veil, ..CardFace::of(card, run.perks()) }.show(ui, films, IN_DECK).clicked();
    if is_upgrading && veil.is_none() {
        ui.label(RichText::new(format!("+ {}", wording::upgrade(card))).size(12.5).color(GOOD));
    }
    is_clicked && veil.is_none()
}

/// So that cards can be drafted for them.
fn enemies_ahead(ui: &mut Ui, run: &Run) {
    let rest_of_region = Place::ROWS_PER_REGION - run.path.len() % Place::ROWS_PER_REGION;
    let places = run.route.iter().skip(run.path.len()).take(rest_of_region).flatten();
    let enemies = places.filter_map(Place::encounter).flat_map(|encounter| encounter.enemies.iter().copied());
    ui.label(RichText::new(format!("Ahead: {}", wording::by_kind(&enemies.collect::<Vec<_>>()))).color(WEAK));
}
