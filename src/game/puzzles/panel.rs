//! The puzzles' panels: the briefing, the levels, playback and the verdict.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align, Align2, Button, Layout, RichText, ScrollArea, Ui, Vec2, vec2};

use super::{moves::PuzzleRequest, state::PuzzleState, wording};
use crate::{
    game::{
        board::Looks,
        input::Action,
        shell::{controls, scrubber::Scrubber},
        ui::{
            Screen, icons,
            theme::{ACCENT, CARD, ERROR, TEXT, WARNING, WEAK},
            widgets,
        },
    },
    play::{
        playback::Playback,
        puzzle::{Attempt, Level, Verdict, levels},
    },
};

pub fn show_side(
    mut screen: ResMut<Screen>,
    puzzles: Res<PuzzleState>,
    looks: Res<Looks>,
    mut requests: MessageWriter<PuzzleRequest>,
    mut actions: MessageWriter<Action>,
) {
    screen.side_panel("puzzles", |ui| {
        // At the foot, so that the levels stay put however long the briefing is.
        egui::Panel::bottom("levels").frame(egui::Frame::NONE).show_separator_line(false).exact_size(254.0).show(
            ui,
            |ui| {
                widgets::section(ui, "Levels");
                requests.write_batch(level_tiles(ui, &puzzles).map(PuzzleRequest::Level));
                actions.write_batch(
                    widgets::wide(ui, Button::new("Open a level file…")).clicked().then_some(Action::Open),
                );
            },
        );
        requests
            .write_batch(ScrollArea::vertical().auto_shrink(false).show(ui, |ui| briefing(ui, &puzzles, &looks)).inner);
    });
}

/// Returns the level that was clicked.
fn level_tiles(ui: &mut Ui, puzzles: &PuzzleState) -> Option<usize> {
    let size = vec2(((ui.available_width() - 21.0) / 6.0).max(8.0), 33.0);
    let tiles = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(4.0);
        let is_clicked = |&index: &usize| {
            let number = (index + 1).to_string();
            let tile = widgets::tile(ui, &format!("Level {number}"), size, puzzles.current == Some(index), CARD);
            widgets::text(
                ui,
                tile.rect.center_top() + vec2(0.0, 11.0),
                Align2::CENTER_CENTER,
                &number,
                (14.0, TEXT),
                size.x,
            );
            widgets::stars(ui, tile.rect.center_bottom() - vec2(0.0, 8.0), 10.0, puzzles.stars.of(&levels()[index]));
            tile.on_hover_text(&levels()[index].name).clicked()
        };
        (0..levels().len()).filter(is_clicked).last()
    };
    ui.horizontal_wrapped(tiles).inner
}

fn briefing(ui: &mut Ui, puzzles: &PuzzleState, looks: &Looks) -> Option<PuzzleRequest> {
    let level = &puzzles.attempt.level;
    ui.heading(puzzles.current.map_or(level.name.clone(), |index| format!("{}. {}", index + 1, level.name)));
    ui.label(RichText::new(&level.goal).size(15.0));
    conditions(ui, &puzzles.attempt, looks);
    notes(ui, level, looks);
    if puzzles.shows_hint {
        widgets::advice(ui, &level.hint);
    } else {
        widgets::hint(ui, &wording::how_to_play(level, looks));
    }
    let offers_hint = !puzzles.shows_hint && !level.hint.is_empty();
    (offers_hint && widgets::wide(ui, Button::new("Show a hint")).clicked()).then_some(PuzzleRequest::Hint)
}

/// Who is who on the board.
fn notes(ui: &mut Ui, level: &Level, looks: &Looks) {
    for (species, note) in &level.notes {
        let text = RichText::new(format!("{} {note}", looks.name(*species))).color(TEXT);
        marked_line(ui, text, |painter, mark| _ = painter.rect_filled(mark.shrink(2.0), 3, looks.ui_color(*species)));
    }
}

/// Small text that wraps, behind a mark.
fn marked_line(ui: &mut Ui, text: RichText, paint: impl FnOnce(&egui::Painter, egui::Rect)) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 16.0), Layout::left_to_right(Align::Min), |ui| {
        let (_, mark) = ui.allocate_space(Vec2::splat(16.0));
        paint(ui.painter(), mark);
        ui.add(egui::Label::new(text.size(12.5)).wrap());
    });
}

fn conditions(ui: &mut Ui, attempt: &Attempt, looks: &Looks) {
    let level = &attempt.level;
    let lines: Vec<_> =
        level.conditions.iter().map(|condition| wording::describe(condition, level, looks)).enumerate().collect();
    // Conditions that read the same, such as several targets, are one line.
    for same in lines.chunk_by(|a, b| a.1 == b.1) {
        let (icon, color) = match attempt.verdict() {
            _ if attempt.is_building() => (icons::BULLET, WEAK),
            _ if same.iter().all(|&(index, _)| attempt.is_met(index)) => (icons::CHECK, ACCENT),
            Some(_) => (icons::CLOSE, ERROR),
            None => (icons::BULLET, WEAK),
        };
        marked_line(ui, RichText::new(&same[0].1).color(WEAK), |painter, mark| {
            icons::paint(painter, icon, mark, color)
        });
    }
}

pub fn show_bar(
    mut screen: ResMut<Screen>,
    puzzles: Res<PuzzleState>,
    mut scrubber: Scrubber,
    mut actions: MessageWriter<Action>,
) {
    let attempt = &puzzles.attempt;
    let level = &attempt.level;
    let row = |ui: &mut Ui| {
        controls::transport(ui, attempt.is_active(), ": try again, with your pieces where they are", &mut actions);
        if ui.available_width() > 600.0 {
            controls::speed(ui, attempt.pace, &mut actions);
        }
        ui.label(format!("Generation {} of {}", attempt.world().generation, level.generations));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let clear = ui.add_enabled(!attempt.pieces().is_empty(), Button::new("Clear")).on_hover_text("Delete");
            actions.write_batch(clear.clicked().then_some(Action::Clear));
            ui.add_space(8.0);
            ui.label(format!("{} of {} placed · par {}", attempt.pieces().len(), level.budget, level.par));
        });
    };
    screen.bottom_bar(83.0, |ui| {
        let left = level.generations.saturating_sub(attempt.world().generation);
        if attempt.is_active() || attempt.verdict().is_some() {
            ui.add_space(33.0);
        } else {
            scrubber.show_field(ui, attempt.field().clone(), left, "Point here to look ahead");
        }
        ui.with_layout(Layout::left_to_right(Align::Center), row);
    });
}

pub fn show_verdict(
    mut screen: ResMut<Screen>,
    puzzles: Res<PuzzleState>,
    looks: Res<Looks>,
    mut actions: MessageWriter<Action>,
) {
    let Some(verdict) = puzzles.attempt.verdict() else { return };
    let level = &puzzles.attempt.level;
    screen.card("verdict", |ui| match verdict {
        Verdict::Solved { stars } => {
            let (_, row) = ui.allocate_space(vec2(76.0, 26.0));
            widgets::stars(ui, row.center(), 24.0, stars);
            let news =
                if stars == 3 { "Solved!".into() } else { format!("Solved! It can be done with {}.", level.par) };
            widgets::wrapped(ui, &news, TEXT, 200.0);
            let goes_on = puzzles.next_level().is_some()
                && ui.add(widgets::primary("Next level")).on_hover_text("Space").clicked();
            actions.write_batch(goes_on.then_some(Action::PlayPause));
            actions.write_batch(ui.button("Retry").clicked().then_some(Action::Reset));
        }
        Verdict::Failed(index) => {
            let needed = wording::describe(&level.conditions[index], level, &looks);
            widgets::wrapped(ui, &format!("Not this time. Needed: {needed}."), WARNING, 90.0);
            actions.write_batch(
                ui.add(widgets::primary("Retry")).on_hover_text("Space").clicked().then_some(Action::Reset),
            );
        }
    });
}
