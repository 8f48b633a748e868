//! The run in the top bar: health, traits, the deck, and the way to the camp.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2},
};

use super::{
    faces::CardFace,
    films::Films,
    moves::ExpeditionRequest,
    state::{ExpeditionState, MODE},
};
use crate::{
    game::{
        schedule::Layer,
        ui::{
            Screen, icons,
            theme::{ACCENT, HEALTH, WARNING},
            widgets,
        },
    },
    play::expedition::Run,
};

/// Exists while the deck is laid out.
#[derive(Resource)]
struct DeckOpen;

pub fn plugin(app: &mut App) {
    let systems = (show.in_set(Layer::Panels), show_deck.in_set(Layer::Dialogs).run_if(resource_exists::<DeckOpen>));
    app.add_systems(EguiPrimaryContextPass, systems.run_if(in_state(MODE)));
}

fn show(
    mut commands: Commands,
    mut screen: ResMut<Screen>,
    state: Res<ExpeditionState>,
    mut requests: MessageWriter<ExpeditionRequest>,
) {
    let Some(run) = state.run().filter(|_| !state.is_in_camp) else { return };
    screen.in_top_bar(|ui| {
        if ui.button("Camp").on_hover_text("New runs and your record. This run is kept.").clicked() {
            requests.write(ExpeditionRequest::ShowCamp(true));
        }
        if ui.button("Deck").on_hover_text(format!("Your {} cards", run.deck.len())).clicked() {
            commands.insert_resource(DeckOpen);
        }
        let board = state.board();
        let health = board.map_or(run.health, |board| board.health.max(0));
        let about = "Health lasts the whole run, which ends at 0.";
        figure(ui, icons::HEART, &format!("{health} / {}", run.full_health()), HEALTH, 92.0).on_hover_text(about);
        if let Some(shields) = board.map(|board| board.shields).filter(|&shields| shields > 0) {
            figure(ui, icons::SHIELD, &shields.to_string(), ACCENT, 42.0).on_hover_text("Blows that will cost nothing");
        }
        if !run.traits.is_empty() {
            figure(ui, icons::TRAIT, &run.traits.len().to_string(), WARNING, 46.0).on_hover_ui(|ui| traits(ui, run));
        }
    });
}

fn figure(ui: &mut Ui, icon: icons::Icon, words: &str, color: egui::Color32, width: f32) -> egui::Response {
    let response = ui.allocate_response(vec2(width, 28.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, words));
    widgets::badge(ui, response.rect.left_center(), icon, words, (19.0, color), width);
    response
}

fn traits(ui: &mut Ui, run: &Run) {
    for owned in &run.traits {
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(WARNING, &owned.name);
            widgets::hint(ui, &owned.text);
        });
    }
}

fn show_deck(
    mut commands: Commands,
    mut screen: ResMut<Screen>,
    state: Res<ExpeditionState>,
    mut films: ResMut<Films>,
) {
    let Some(run) = state.run() else { return };
    let height = (screen.window.height() - 150.0).max(60.0);
    let mut is_closed = false;
    let is_dismissed = screen.modal("deck", |ui| {
        ui.set_width(810.0);
        ui.heading(format!("Your {} cards", run.deck.len()));
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            let mut undrawn = state.fight().map(|fight| fight.draw_pile.clone());
            if undrawn.is_some() {
                widgets::hint(ui, "The bright ones will be drawn before the others are shuffled back in.");
            }
            ui.horizontal_wrapped(|ui| {
                for &card in &run.deck {
                    let is_drawn = undrawn.as_mut().is_some_and(|pile| {
                        pile.iter().position(|&other| other == card).map(|place| pile.remove(place)).is_none()
                    });
                    let face = CardFace { veil: is_drawn.then_some("Drawn"), ..CardFace::of(card, run.perks()) };
                    face.show(ui, &mut films, vec2(154.0, 150.0));
                }
            });
            traits(ui, run);
        });
        is_closed = ui.add(widgets::primary("Close")).clicked();
    });
    if is_closed || is_dismissed {
        commands.remove_resource::<DeckOpen>();
    }
}
