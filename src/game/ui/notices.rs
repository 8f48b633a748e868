//! The cards that float at the top of the board: what is in hand, messages, and offers.

use std::time::{Duration, Instant};

use bevy_egui::egui::{self, Align2, Color32, Label, RichText, Ui, vec2};

use super::{
    Interface,
    actions::Action,
    icons,
    side_panel::Tab,
    theme::{ERROR, TEXT, WARNING},
    widgets,
};
use crate::{
    formats::grouped,
    game::grid::{Grid, Mode},
    play::{edit::sprinkle, sandbox::Event, settling::Settled},
};

const MAX_MESSAGES: usize = 3;
/// Quicker work than this shows no progress bar, which would only flicker.
const BUSY_AFTER: Duration = Duration::from_millis(150);

#[derive(Default)]
pub struct Notices {
    messages: Vec<(Event, Instant)>,
    busy_since: Option<Instant>,
    dismissed: Option<Settled>,
}

impl Notices {
    pub fn add(&mut self, message: Event) {
        self.messages.retain(|(other, _)| *other != message);
        self.messages.push((message, Instant::now()));
        self.messages.drain(..self.messages.len().saturating_sub(MAX_MESSAGES));
    }

    pub fn clear_errors(&mut self) {
        self.messages.retain(|(message, _)| matches!(message, Event::Note(_)));
    }

    /// Whether any message will go away by itself.
    pub fn has_timers(&self) -> bool {
        self.messages.iter().any(|(message, _)| lifetime(message).is_some())
    }

    pub fn has_been_busy(&self) -> bool {
        self.busy_since.is_some_and(|since| since.elapsed() > BUSY_AFTER)
    }
}

/// Errors stay until they are dismissed.
fn lifetime(message: &Event) -> Option<Duration> {
    match message {
        Event::Note(_) => Some(Duration::from_secs(3)),
        Event::Warning(_) => Some(Duration::from_secs(12)),
        _ => None,
    }
}

/// Cards, one below the other.
pub struct Stack<'a> {
    context: &'a egui::Context,
    room: egui::Rect,
}

impl Stack<'_> {
    pub fn row(&mut self, id: &str, add: impl FnOnce(&mut Ui)) {
        let rect = widgets::floating(
            self.context,
            id,
            (Align2::CENTER_TOP, self.room.center_top()),
            self.room.width().min(680.0),
            |ui| {
                ui.spacing_mut().item_spacing.x = 5.0;
                ui.allocate_ui_with_layout(
                    vec2(ui.available_width(), 32.0),
                    egui::Layout::left_to_right(egui::Align::Center),
                    add,
                );
            },
        );
        self.room.min.y = rect.bottom() + 6.0;
    }
}

/// Text that wraps, leaving `reserved` points for the buttons after it.
pub fn wrapped(ui: &mut Ui, text: &str, color: Color32, reserved: f32) {
    let galley = egui::WidgetText::from(RichText::new(text).color(color)).into_galley(
        ui,
        Some(egui::TextWrapMode::Wrap),
        (ui.available_width() - reserved).max(60.0),
        egui::TextStyle::Body,
    );
    ui.add(Label::new(galley));
    ui.add_space(4.0);
}

pub fn dismissed(ui: &mut Ui) -> bool {
    widgets::icon_button(ui, icons::CLOSE, "Dismiss", false).clicked()
}

impl Interface {
    pub(super) fn notices_ui(&mut self, context: &egui::Context, grid: &mut Grid) {
        let notices = &mut self.notices;
        notices.busy_since = grid.sandbox.busy_with().map(|_| notices.busy_since.unwrap_or_else(Instant::now));
        notices.messages.retain(|(message, since)| lifetime(message).is_none_or(|lifetime| since.elapsed() < lifetime));
        let stack = &mut Stack { context, room: self.view.screen.shrink2(vec2(8.0, 10.0)) };
        match grid.mode() {
            Mode::Sandbox => self.sandbox_offers_ui(stack, grid),
            Mode::Puzzles => self.verdict_ui(stack, grid),
            Mode::Duel => self.result_ui(stack, grid),
        }
        for (index, (message, _)) in self.notices.messages.clone().into_iter().enumerate().rev() {
            stack.row(&format!("message {index}"), |ui| {
                let mut is_done = false;
                match &message {
                    Event::Note(text) => return wrapped(ui, text, TEXT, 0.0),
                    Event::Warning(text) => wrapped(ui, text, WARNING, 44.0),
                    Event::CountsFromOne(text, path) => {
                        wrapped(ui, text, ERROR, 160.0);
                        if ui.add(widgets::primary("Count from 1")).clicked() {
                            grid.sandbox.open(path.clone(), Some(true));
                            is_done = true;
                        }
                    }
                    Event::Error(text) => wrapped(ui, text, ERROR, 44.0),
                    _ => {}
                }
                if dismissed(ui) || is_done {
                    self.notices.messages.remove(index);
                }
            });
        }
    }

    fn sandbox_offers_ui(&mut self, stack: &mut Stack, grid: &mut Grid) {
        if self.tools.stamp.is_some() {
            stack.row("stamp", |ui| self.stamp_bar_ui(ui, grid));
        } else if self.tools.selection.is_some() && self.tools.drag.is_none() {
            stack.row("selection", |ui| self.selection_bar_ui(ui, grid));
        }
        self.recovery_ui(stack, &mut grid.sandbox);
        // It has done its work once the player has tried anything.
        self.settings.has_seen_welcome |= grid.sandbox.has_unsaved_edits() || self.tab != Tab::Species;
        if !self.settings.has_seen_welcome && grid.sandbox.document() == 0 {
            stack.row("welcome", |ui| {
                wrapped(ui, "Each organism counts only its own kin. Drag to draw, scroll to zoom.", TEXT, 160.0);
                if ui.add(widgets::primary("More worlds")).clicked() {
                    self.tab = Tab::Worlds;
                }
                self.settings.has_seen_welcome |= dismissed(ui);
            });
        }
        let sandbox = &mut grid.sandbox;
        let is_empty = sandbox.world().grid().population() == 0;
        // An empty board that was never anything else is no news.
        let is_news = |settled: &Settled| {
            Some(*settled) != self.notices.dismissed
                && !(is_empty && sandbox.timeline().edits().any(|edit| edit == settled.since))
        };
        let Some(settled @ Settled { period, since }) = sandbox.settled().filter(is_news) else { return };
        stack.row("settled", |ui| {
            let state = if is_empty {
                "Extinct".into()
            } else if period == 1 {
                "Settled: still".into()
            } else {
                format!("Settled: period {}", grouped(period))
            };
            wrapped(ui, &format!("{state} since generation {}", grouped(since)), TEXT, 200.0);
            let sprinkles = ui.add(widgets::primary("Sprinkle")).on_hover_text("Drop patches of fresh soup").clicked();
            let reseeds = ui.button("Reseed").on_hover_text(Action::Reseed.tooltip(ui.ctx(), "")).clicked();
            if sprinkles || reseeds {
                sandbox.play();
            }
            if sprinkles {
                sandbox.edit_cells("Sprinkle", 0, |world| sprinkle(world, &mut rand::rng()));
            } else if reseeds {
                self.form.reseed(sandbox);
            }
            if dismissed(ui) {
                self.notices.dismissed = Some(settled);
            }
        });
    }
}
