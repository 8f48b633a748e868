//! The bottom bar of a fight: the look ahead, the hand, the energy, and the button that plays the turn.

use bevy::prelude::*;
use bevy_egui::egui::{Button, Color32, Rect, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::{
    super::{faces::CardFace, films::Films, moves::ExpeditionRequest, state::ExpeditionState},
    foresight::Foresight,
};
use crate::{
    game::{
        input::Action,
        shell::scrubber::{self, Scrubber, Span},
        ui::{
            Screen,
            icons::{self, Icon},
            theme::{ERROR, GOOD, HEALTH, RAISED, WARNING, WEAK},
            widgets,
        },
    },
    play::{
        expedition::{
            Fight, Misplay,
            board::{Event, News, Outcome, TURN},
        },
        field::Field,
    },
};

const CARD_HEIGHT: f32 = 146.0;
const BUTTON_WIDTH: f32 = 150.0;

pub fn show(
    mut screen: ResMut<Screen>,
    state: Res<ExpeditionState>,
    mut foresight: ResMut<Foresight>,
    mut films: ResMut<Films>,
    mut scrubber: Scrubber,
    mut actions: MessageWriter<Action>,
    mut requests: MessageWriter<ExpeditionRequest>,
) {
    let Some(fight) = state.fight().filter(|fight| fight.board.outcome().is_none()) else { return };
    let events = foresight.prospect().into_iter().flat_map(|prospect| &prospect.outlook.events);
    let start = fight.board.generation();
    let span = Span {
        first: 0,
        length: 2 * TURN,
        committed: TURN,
        names: ["This turn (point here to look ahead)", "Next turn"],
        marks: events.filter_map(|event| mark(event, start)).collect(),
    };
    screen.bottom_bar(CARD_HEIGHT + 47.0, |ui| {
        if let Some((showing, _)) = &state.showing {
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 26.0));
            scrubber::paint(ui, rect, &span, Some(showing.board.generation() - start));
        } else {
            let frame = |ahead| Some(Field::new(foresight.prospect()?.outlook.frame(ahead).world.clone()));
            foresight.scrubbed = scrubber.show(ui, &span, frame);
        }
        ui.horizontal(|ui| {
            actions.write_batch(cards(ui, &state, fight, &mut films).map(|slot| Action::Choose(slot as u8)));
            ui.vertical(|ui| {
                energy(ui, fight, state.held);
                let size = [BUTTON_WIDTH, 50.0];
                if state.showing.is_some() {
                    let hurries = ui.add_sized(size, Button::new("Faster")).on_hover_text("Space").clicked();
                    actions.write_batch(hurries.then_some(Action::PlayPause));
                } else {
                    let button = commit_button(fight, &foresight);
                    let commits = ui.add_sized(size, button).on_hover_text("Space").clicked();
                    requests.write_batch(commits.then_some(ExpeditionRequest::Commit));
                }
            });
        });
    });
}

fn commit_button(fight: &Fight, foresight: &Foresight) -> Button<'static> {
    const LABEL: &str = "Play the turn";
    if foresight.prospect().is_some_and(|prospect| prospect.outlook.outcome() == Some(Outcome::Lost)) {
        Button::new(RichText::new(format!("{LABEL} and lose the run")).color(ERROR)).wrap()
    } else if can_play_more(fight) {
        Button::new(LABEL)
    } else {
        widgets::primary(LABEL)
    }
}

pub fn can_play_more(fight: &Fight) -> bool {
    (0..fight.hand.len()).any(|slot| fight.playable(slot).is_ok())
}

fn mark(event: &Event, start: u64) -> Option<(u64, Icon, Color32)> {
    let (icon, color) = match event.news {
        news if news.cost().is_some() => (icons::HEART, HEALTH),
        News::Cracked { .. } => (icons::NEST, GOOD),
        News::SporeLanded { .. } => (icons::SPORE, WEAK),
        News::Released(_) => (icons::CREATURE, WARNING),
        News::Changed { .. } => (icons::BOSS, WARNING),
        _ => return None,
    };
    Some((event.generation - start, icon, color))
}

/// Returns the place of the card that was clicked.
fn cards(ui: &mut Ui, state: &ExpeditionState, fight: &Fight, films: &mut Films) -> Option<usize> {
    let board = &fight.board;
    let count = fight.hand.len() as f32;
    let width = ((ui.available_width() - BUTTON_WIDTH - 14.0) / count - 7.0).clamp(30.0, 180.0);
    widgets::centre(ui, count * (width + 7.0) + BUTTON_WIDTH + 14.0);
    let enemies: Vec<_> = board.standing_nests().map(|nest| nest.form(board.generation())).collect();
    let is_clicked = |&slot: &usize| {
        let veil = match fight.playable(slot) {
            Ok(_) => None,
            Err(Misplay::NotInHand) if state.showing.is_none() => Some("Click to take back"),
            Err(Misplay::NotInHand) => Some("Played"),
            Err(_) => Some("Not enough energy"),
        };
        let held = (state.held == Some(slot)).then_some(state.facing);
        let face = CardFace { card: fight.hand[slot], perks: board.perks, enemies: &enemies, held, veil };
        face.show(ui, films, vec2(width, CARD_HEIGHT)).clicked()
    };
    let clicked = (0..fight.hand.len()).filter(is_clicked).last();
    ui.add_space(7.0);
    clicked
}

/// A bolt for each point, and those that the held card would take are pale.
fn energy(ui: &mut Ui, fight: &Fight, held: Option<usize>) {
    let left = fight.energy_left();
    let cost = held.and_then(|slot| fight.playable(slot).ok()).map_or(0, |card| card.cost(fight.board.perks));
    let words = format!("{left} energy");
    let response = ui.allocate_response(vec2(BUTTON_WIDTH, CARD_HEIGHT - 57.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, &words));
    let rect = response.rect;
    let pitch = (rect.width() / fight.energy.max(1) as f32).min(36.0);
    for point in 0..fight.energy {
        let offset = vec2((point as f32 - (fight.energy - 1) as f32 / 2.0) * pitch, -12.0);
        let color = match () {
            () if point < left - cost => WARNING,
            () if point < left => WARNING.gamma_multiply(0.45),
            () => RAISED,
        };
        icons::paint(
            ui.painter(),
            icons::BOLT,
            Rect::from_center_size(rect.center() + offset, Vec2::splat(32.0)),
            color,
        );
    }
    widgets::caption(ui, rect.center_bottom(), &words, rect.width());
}
