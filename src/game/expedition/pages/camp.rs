//! The camp: setting out on a run, and the record of earlier ones.

use std::time::SystemTime;

use bevy_egui::egui::{self, Align2, Button, RichText, Ui, vec2};

use super::super::{faces::CardFace, films::Films, moves::ExpeditionRequest, state::ExpeditionState};
use crate::{
    game::ui::{
        icons,
        theme::{CARD, GOOD, TEXT, WARNING, WEAK},
        widgets::{self, Typed},
    },
    play::expedition::{
        Record, Setup,
        catalog::{Deck, Known, Listed, Perks, Tier},
    },
};

const RUNS_LISTED: usize = 30;

pub struct Form {
    setup: Setup,
    /// Whether the player has been asked about giving up the run under way.
    is_confirming: bool,
}

impl Default for Form {
    fn default() -> Self {
        Self { setup: Setup::plain(Setup::fresh_seed()), is_confirming: false }
    }
}

pub fn show(ui: &mut Ui, state: &ExpeditionState, form: &mut Form, films: &mut Films) -> Option<ExpeditionRequest> {
    ui.label(RichText::new("Expedition").size(30.0));
    widgets::hint(ui, "Nine fights through three regions. Every enemy is a rule.");
    if !state.unlocked.is_empty() {
        ui.colored_label(GOOD, format!("Newly unlocked: {}", state.unlocked.join(" · ")));
    }
    widgets::section(ui, "Starting deck");
    ui.horizontal(|ui| Deck::all().for_each(|deck| deck_tile(ui, deck, &state.record, &mut form.setup)));
    let mut cards = form.setup.deck.cards.clone();
    cards.dedup();
    let width = (ui.available_width() / cards.len() as f32 - 7.0).min(170.0);
    ui.horizontal(|ui| {
        cards.iter().for_each(|&card| _ = CardFace::of(card, Perks::default()).show(ui, films, vec2(width, 150.0)))
    });
    ui.add_space(4.0);
    ui.horizontal(|ui| tiers(ui, &state.record, &mut form.setup));
    ui.horizontal(|ui| seed(ui, &mut form.setup));
    ui.add_space(4.0);
    let request = ui.horizontal(|ui| buttons(ui, state, form)).inner;
    record(ui, &state.record, &mut form.setup);
    request
}

fn deck_tile(ui: &mut Ui, deck: Known<Deck>, record: &Record, setup: &mut Setup) {
    let tile = widgets::tile(ui, &deck.name, vec2(270.0, 68.0), setup.deck == deck, CARD);
    let rect = tile.rect.shrink(10.0);
    let title = rect.left_top() + vec2(0.0, 7.0);
    let below = rect.with_min_y(rect.top() + 20.0);
    if record.has_deck(deck) || setup.deck == deck {
        widgets::text(ui, title, Align2::LEFT_CENTER, &deck.name, (17.0, TEXT), rect.width());
        widgets::paragraph(ui, below, &deck.text, (12.0, WEAK));
        setup.deck = if tile.clicked() { deck } else { setup.deck };
    } else {
        widgets::badge(ui, title, icons::LOCK, &deck.name, (17.0, WEAK), rect.width());
        let progress = format!("Bosses beaten: {} of {}", record.bosses_beaten(), deck.unlocks_at);
        widgets::paragraph(ui, below, &progress, (12.0, WEAK));
    }
}

fn tiers(ui: &mut Ui, record: &Record, setup: &mut Setup) {
    widgets::field(ui, "Tier", |ui| {
        for tier in Tier::all() {
            let button = Button::selectable(setup.tier == tier, &tier.name);
            let response = ui.add_enabled(record.has_tier(tier) || setup.tier == tier, button);
            if response.on_disabled_hover_text("Win on the tier before it").clicked() {
                setup.tier = tier;
            }
        }
        widgets::hint(ui, &setup.tier.text);
    });
}

fn seed(ui: &mut Ui, setup: &mut Setup) {
    // The usual field is as dark as the page.
    ui.visuals_mut().extreme_bg_color = CARD;
    widgets::field(ui, "Code", |ui| {
        if let Some(Typed::Entered(typed) | Typed::SoFar(typed)) = widgets::parsed_field(ui, "Code", setup, 170.0) {
            *setup = typed;
        }
        if widgets::icon_button(ui, icons::DICE, "Another seed", false).on_hover_text("Another seed").clicked() {
            setup.seed = Setup::fresh_seed();
        }
        if ui.button("Today's run").on_hover_text("The same for everyone, until midnight UTC").clicked() {
            *setup = Setup::daily(SystemTime::now());
        }
        widgets::hint(ui, "Whoever types this code gets the same map and fights.");
    });
}

fn buttons(ui: &mut Ui, state: &ExpeditionState, form: &mut Form) -> Option<ExpeditionRequest> {
    let clicks = |ui: &mut Ui, button| ui.add_sized([220.0, 44.0], button).clicked();
    let mut starts = false;
    if !state.has_run_under_way() {
        starts = clicks(ui, widgets::primary("Set out"));
        if state.run().is_some() && clicks(ui, Button::new("See how the last run ended")) {
            return Some(ExpeditionRequest::ShowCamp(false));
        }
    } else if clicks(ui, widgets::primary("Go on with your run")) {
        form.is_confirming = false;
        return Some(ExpeditionRequest::ShowCamp(false));
    } else if clicks(ui, Button::new("Set out with this code…")) {
        form.is_confirming ^= true;
    } else if form.is_confirming {
        starts = clicks(ui, Button::new(RichText::new("Give it up, and play this code").color(WARNING)));
    } else if let Some(run) = state.run() {
        widgets::hint(ui, &format!("Your run's code is {}.", run.setup));
    }
    let request = starts.then_some(ExpeditionRequest::Start(form.setup))?;
    // A code may have lent a deck or a tier that is still locked.
    let is_own = state.record.has_deck(form.setup.deck) && state.record.has_tier(form.setup.tier);
    let seed = Setup::fresh_seed();
    *form =
        Form { setup: if is_own { Setup { seed, ..form.setup } } else { Setup::plain(seed) }, is_confirming: false };
    Some(request)
}

fn record(ui: &mut Ui, record: &Record, setup: &mut Setup) {
    if record.runs.is_empty() {
        return;
    }
    let wins = record.runs.iter().filter(|run| run.is_won).count();
    widgets::section(ui, &format!("Your record: {wins} won of {}", record.runs.len()));
    egui::Grid::new("record").spacing(vec2(24.0, 2.0)).show(ui, |ui| {
        for run in record.runs.iter().rev().take(RUNS_LISTED) {
            if ui.small_button(run.setup.to_string()).on_hover_text("Use this code").clicked() {
                *setup = run.setup;
            }
            ui.colored_label(if run.is_won { GOOD } else { TEXT }, &run.ending);
            widgets::hint(ui, &format!("Fights won: {}", run.fights_won));
            ui.end_row();
        }
    });
}
