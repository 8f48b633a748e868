//! The trial's own dialog: the form beside the results.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Layout, ProgressBar, RichText, ScrollArea, Ui, UiBuilder, vec2};

use super::{QUESTION, TrialRequest, Trials, curves, form::TrialForm, seeds, table};
use crate::{
    game::{
        board::Looks,
        sandbox::{seeding::SeedForm, state::SandboxState},
        ui::{
            Screen, icons,
            theme::{ACCENT, ERROR, LINE},
            widgets,
        },
    },
    play::trial::{Outcome, Trial},
    world::SpeciesId,
};

const FORM_WIDTH: f32 = 236.0;
const GAP: f32 = 32.0;
const HOW: &str = "The largest population at the end wins. The species take turns in the layout's places, so that \
                   none has the better ground. The size and shares are those of the Seed tab.";

/// Which part of the results is shown.
#[derive(Resource, Default)]
pub struct Focus {
    /// The value of a sweep.
    pub outcome: usize,
    /// A row of the table, whose seeds alone are listed.
    pub row: Option<Row>,
    /// The outcome and the seed that were last replayed.
    pub replayed: Option<(usize, u32)>,
}

/// The winner that a row of the table stands for; `None` for the draws.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Row(pub Option<SpeciesId>);

pub fn show(
    mut screen: ResMut<Screen>,
    trials: Res<Trials>,
    sandbox: Res<SandboxState>,
    seeding: Res<SeedForm>,
    mut form: ResMut<TrialForm>,
    mut focus: ResMut<Focus>,
    mut requests: MessageWriter<TrialRequest>,
) {
    let size = (screen.window.size() - vec2(72.0, 64.0)).clamp(vec2(600.0, 300.0), vec2(1240.0, 820.0));
    let base = form.base(sandbox.world(), &seeding);
    let is_dismissed = screen.modal("trials", |ui| {
        let (_, room) = ui.allocate_space(size);
        let (left, right) = room.split_left_right_at_x(room.left() + FORM_WIDTH);
        let right = right.with_min_x(right.left() + GAP);
        ui.painter().vline(left.right() + GAP / 2.0, room.y_range(), (1.0, LINE));
        let mut part = |id: &str, rect: egui::Rect| ui.new_child(UiBuilder::new().id_salt(id).max_rect(rect));
        requests.write_batch(ask(&mut part("form", left), &mut form, &base));
        let (top, rest) = right.split_top_bottom_at_y(right.top() + 34.0);
        requests.write_batch(headline(&mut part("headline", top), &trials, &focus));
        requests.write_batch(answer(&mut part("answer", rest), &trials, &mut focus));
    });
    requests.write_batch(is_dismissed.then_some(TrialRequest::Close));
}

fn ask(ui: &mut Ui, form: &mut TrialForm, base: &Trial) -> Option<TrialRequest> {
    ui.add_space(4.0);
    ui.heading(QUESTION);
    ui.add_space(4.0);
    let fields = |ui: &mut Ui| {
        form.show(ui, base);
        let fault = form.trials(base).err();
        fault.iter().for_each(|fault| _ = ui.colored_label(ERROR, fault));
        let run = ui.add_enabled_ui(fault.is_none(), |ui| widgets::wide(ui, widgets::primary("Run the trial"))).inner;
        widgets::hint(ui, HOW);
        run.clicked().then_some(TrialRequest::Run)
    };
    ScrollArea::vertical().show(ui, fields).inner
}

fn headline(ui: &mut Ui, trials: &Trials, focus: &Focus) -> Option<TrialRequest> {
    let words = match &trials.outcomes[..] {
        [] if trials.job.is_some() => "Running…".into(),
        [] => String::new(),
        [only] if only.trial.value.is_empty() => only.verdict(&looks_of(only)),
        several => several.get(focus.outcome).map_or_else(String::new, |outcome| {
            format!("With {}: {}", outcome.trial.value, outcome.verdict(&looks_of(outcome)))
        }),
    };
    let row = |ui: &mut Ui| {
        let close = widgets::icon_button(ui, icons::CLOSE, "Close", false);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(egui::Label::new(RichText::new(words).heading().color(ACCENT)).truncate());
        });
        close.clicked().then_some(TrialRequest::Close)
    };
    ui.with_layout(Layout::right_to_left(Align::Center), row).inner
}

fn looks_of(outcome: &Outcome) -> Looks {
    Looks::plain(outcome.trial.parent.species())
}

fn answer(ui: &mut Ui, trials: &Trials, focus: &mut Focus) -> Option<TrialRequest> {
    if let Some(fraction) = trials.fraction() {
        return progress(ui, fraction);
    }
    trials.failure.iter().for_each(|failure| _ = ui.colored_label(ERROR, failure));
    let outcome = trials.outcomes.get(focus.outcome)?;
    let looks = looks_of(outcome);
    let plot_height = (ui.available_height() * 0.28).clamp(130.0, 260.0);
    widgets::hint(ui, &outcome.conditions());
    let results = |ui: &mut Ui| {
        ui.set_width(ui.available_width() - 10.0);
        let shown = focus.outcome;
        if trials.outcomes.len() > 1 {
            table::sweep(ui, &trials.outcomes, &looks, &mut focus.outcome);
        }
        if outcome.runs.is_empty() {
            return None;
        }
        table::wins(ui, outcome, &looks, &mut focus.row);
        curves::show(ui, outcome, &looks, plot_height);
        ui.label(outcome.coexistence());
        let replayed = focus.replayed.filter(|&(of, _)| of == shown).map(|(_, seed)| seed);
        seeds::show(ui, outcome, &looks, focus.row, replayed).map(|seed| TrialRequest::Replay { outcome: shown, seed })
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, results).inner
}

/// A bar, and the button that stops the trial.
pub fn progress(ui: &mut Ui, fraction: f32) -> Option<TrialRequest> {
    let row = |ui: &mut Ui| {
        ui.add(ProgressBar::new(fraction).show_percentage().desired_width((ui.available_width() - 64.0).max(20.0)));
        ui.button("Stop").on_hover_text("Keeps the seeds that are finished").clicked().then_some(TrialRequest::Stop)
    };
    ui.horizontal(row).inner
}
