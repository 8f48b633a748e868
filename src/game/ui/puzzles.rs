//! The puzzles' panels and board.

use std::{collections::BTreeMap, path::Path};

use bevy_egui::egui::{
    self, Align, Align2, Button, Color32, Layout, RichText, ScrollArea, Stroke, StrokeKind, Ui, Vec2, vec2,
};

use super::{
    Interface,
    actions::Action,
    board::{Board, Gesture},
    dialogs::Purpose,
    icons,
    notices::{Stack, wrapped},
    overlays::{Cells, dashed},
    theme::{self, ACCENT, CARD, ERROR, TEXT, WARNING, WEAK},
    transport::speed_ui,
    widgets,
};
use crate::{
    game::grid::{Grid, Mode},
    picture::Palette,
    play::{
        edit::Turn,
        forecast::Question,
        puzzle::{Attempt, Condition, Level, Misfit, Stars, Verdict, When, levels},
        sandbox::Event,
    },
};

/// The forecast shows the start of a longer puzzle, not its whole answer.
const FORECAST: u64 = 110;

#[derive(Default)]
pub struct Shelf {
    stars: Stars,
    /// The built-in level on the board; `None` for the player's own.
    current: Option<usize>,
    /// Tries at the other built-in levels, to be taken up again.
    set_aside: BTreeMap<usize, Attempt>,
    shows_hint: bool,
    turn: Turn,
    /// Whether the drag under way lays cells.
    is_laying: bool,
}

fn is_forbidden(condition: &Condition) -> bool {
    *condition.count.end() == 0
}

/// A condition in a few words.
fn describe(condition: &Condition, level: &Level, palette: &Palette) -> String {
    let name = palette.name(condition.species);
    let count = match (*condition.count.start(), *condition.count.end()) {
        (_, 0) => format!("No {name}"),
        (1, u64::MAX) => name.into(),
        (least, u64::MAX) => format!("At least {least} {name}"),
        (0, most) => format!("At most {most} {name}"),
        (least, most) => format!("{least} to {most} {name}"),
    };
    let place = match condition.area {
        None if is_forbidden(condition) => "left",
        None => "alive",
        Some(area) if area == level.area => "in the marked area",
        Some(_) if is_forbidden(condition) => "in the red zone",
        Some(_) => "on the target",
    };
    let time = match condition.when {
        When::End => "at",
        When::Once => "by",
        When::Always => "through",
    };
    format!("{count} {place} {time} generation {}", level.generations)
}

impl Interface {
    pub(super) fn enter_puzzles(&mut self, grid: &mut Grid) {
        self.puzzles.stars = Stars::load(&self.keeping.store);
        if grid.attempt.is_none() {
            self.choose_level(grid, levels().iter().position(|level| self.puzzles.stars.of(level) == 0).unwrap_or(0));
        }
    }

    pub(super) fn award_stars(&mut self, grid: &mut Grid) {
        if let Some(attempt) = &mut grid.attempt
            && let Some(stars) = attempt.take_stars()
            && self.puzzles.current.is_some()
        {
            self.puzzles.stars.award(&attempt.level, stars, &self.keeping.store);
        }
    }

    fn choose_level(&mut self, grid: &mut Grid, index: usize) {
        self.stage_level(grid, levels()[index].clone(), Some(index));
    }

    fn stage_level(&mut self, grid: &mut Grid, level: Level, index: Option<usize>) {
        self.award_stars(grid);
        let shelf = &mut self.puzzles;
        shelf.set_aside.extend(shelf.current.zip(grid.attempt.take()));
        (shelf.current, shelf.shows_hint, shelf.turn) = (index, false, Turn::default());
        let earlier = index.and_then(|index| shelf.set_aside.remove(&index));
        grid.attempt.insert(earlier.unwrap_or_else(|| Attempt::new(level))).rewind();
        self.restage(grid);
    }

    pub(super) fn open_level(&mut self, grid: &mut Grid, path: &Path) {
        match Level::open(path) {
            Ok(level) => {
                self.switch_to(Mode::Puzzles, grid);
                self.stage_level(grid, level, None);
            }
            Err(why) => self.notices.add(Event::Error(format!(
                "Could not open the level {}: {why}",
                path.file_name().unwrap_or_default().display()
            ))),
        }
    }

    fn next_level(&self) -> Option<usize> {
        self.puzzles.current.map(|index| index + 1).filter(|&next| next < levels().len())
    }

    pub(super) fn act_in_puzzle(&mut self, action: Action, grid: &mut Grid) {
        let Some(attempt) = &mut grid.attempt else { return };
        match (action, attempt.verdict()) {
            (Action::PlayPause, Some(Verdict::Solved { .. })) if let Some(next) = self.next_level() => {
                self.choose_level(grid, next)
            }
            (Action::PlayPause, Some(_)) | (Action::Reset | Action::Cancel, _) => attempt.rewind(),
            (Action::PlayPause, None) => attempt.is_playing ^= true,
            (Action::Step, _) => {
                attempt.is_playing = false;
                attempt.step();
            }
            (Action::StepBack, _) => attempt.step_back(),
            (Action::Speed(notches), _) => attempt.pace.shift(notches),
            (Action::Turn(turn), _) => self.puzzles.turn = self.puzzles.turn.then(turn),
            (Action::Undo, _) => attempt.take_back(attempt.pieces().len().saturating_sub(1)),
            (Action::Selection(_), _) => attempt.clear(),
            _ => {}
        }
    }

    pub(super) fn puzzle_panel_ui(&mut self, ui: &mut Ui, grid: &mut Grid) {
        // At the foot, so that the levels stay put however long the briefing is.
        egui::Panel::bottom("levels").frame(egui::Frame::NONE).show_separator_line(false).exact_size(238.0).show(
            ui,
            |ui| {
                widgets::section(ui, "Levels");
                let size = vec2(((ui.available_width() - 21.0) / 6.0).max(8.0), 38.0);
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = Vec2::splat(4.0);
                    for (index, level) in levels().iter().enumerate() {
                        let tile = widgets::tile(
                            ui,
                            &format!("Level {}", index + 1),
                            size,
                            self.puzzles.current == Some(index),
                            CARD,
                        );
                        widgets::text(
                            ui,
                            tile.rect.center_top() + vec2(0.0, 13.0),
                            Align2::CENTER_CENTER,
                            &(index + 1).to_string(),
                            (14.0, TEXT),
                            size.x,
                        );
                        widgets::stars(
                            ui,
                            tile.rect.center_bottom() - vec2(0.0, 9.0),
                            10.0,
                            self.puzzles.stars.of(level),
                        );
                        if tile.on_hover_text(&level.name).clicked() {
                            self.choose_level(grid, index);
                        }
                    }
                });
                if widgets::wide(ui, Button::new("Open a level file…")).clicked() {
                    self.dialogs.browse(Purpose::Open, &mut grid.sandbox);
                }
            },
        );
        if let Some(attempt) = &grid.attempt {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.briefing_ui(ui, attempt));
        }
    }

    fn briefing_ui(&mut self, ui: &mut Ui, attempt: &Attempt) {
        let level = &attempt.level;
        ui.heading(self.puzzles.current.map_or(level.name.clone(), |index| format!("{}. {}", index + 1, level.name)));
        ui.label(RichText::new(&level.goal).size(15.0));
        // Conditions that read the same, such as several targets, are one line.
        let lines: Vec<_> = level
            .conditions
            .iter()
            .enumerate()
            .map(|(index, condition)| (describe(condition, level, &self.palette), index))
            .collect();
        for same in lines.chunk_by(|a, b| a.0 == b.0) {
            let is_met = same.iter().all(|&(_, index)| attempt.is_met(index));
            let (icon, color) = match attempt.verdict() {
                _ if attempt.is_building() => (icons::BULLET, WEAK),
                _ if is_met => (icons::CHECK, ACCENT),
                Some(_) => (icons::CLOSE, ERROR),
                None => (icons::BULLET, WEAK),
            };
            ui.horizontal_top(|ui| {
                let (_, mark) = ui.allocate_space(Vec2::splat(16.0));
                icons::paint(ui.painter(), icon, mark, color);
                ui.add(egui::Label::new(RichText::new(&same[0].0).size(12.5).color(WEAK)).wrap());
            });
        }
        let how = match level.piece_name.as_str() {
            "Cell" => "Click in the marked area to place a cell, and again to remove it.".into(),
            name => format!("{name}: click in the marked area to place it. R turns it, X and Y flip it."),
        };
        widgets::hint(
            ui,
            &format!(
                "{how} Then press Play.{}",
                if level.world.invasion && !level.goal.contains("nvasion") { " Invasion is on." } else { "" }
            ),
        );
        if self.puzzles.shows_hint {
            widgets::advice(ui, &level.hint);
        } else if !level.hint.is_empty() {
            self.puzzles.shows_hint = widgets::wide(ui, Button::new("Show a hint")).clicked();
        }
    }

    pub(super) fn puzzle_bar_ui(&mut self, ui: &mut Ui, grid: &mut Grid) {
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            self.action_icon(ui, icons::RESET, Action::Reset, ": try again, with your pieces where they are", grid);
            self.action_icon(ui, icons::STEP_BACK, Action::StepBack, "", grid);
            self.play_button_ui(ui, grid.attempt.as_ref().is_some_and(|attempt| attempt.is_playing), grid);
            self.action_icon(ui, icons::STEP, Action::Step, "", grid);
            let Some(attempt) = &mut grid.attempt else { return };
            if ui.available_width() > 600.0 {
                ui.add_space(8.0);
                speed_ui(ui, &mut attempt.pace);
            }
            ui.add_space(8.0);
            ui.label(format!("Generation {} of {}", attempt.world().generation, attempt.level.generations));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.add_enabled(!attempt.pieces().is_empty(), Button::new("Clear")).on_hover_text("Delete").clicked()
                {
                    attempt.clear();
                }
                ui.add_space(8.0);
                ui.label(format!(
                    "{} of {} placed · par {}",
                    attempt.pieces().len(),
                    attempt.level.budget,
                    attempt.level.par
                ));
            });
        });
    }

    pub(super) fn verdict_ui(&mut self, stack: &mut Stack, grid: &mut Grid) {
        let Some((attempt, verdict)) = grid.attempt.as_ref().and_then(|attempt| Some((attempt, attempt.verdict()?)))
        else {
            return;
        };
        let (level, mut action) = (&attempt.level, None);
        stack.row("verdict", |ui| match verdict {
            Verdict::Solved { stars } => {
                let (_, row) = ui.allocate_space(vec2(76.0, 26.0));
                widgets::stars(ui, row.center(), 24.0, stars);
                let news =
                    if stars == 3 { "Solved!".into() } else { format!("Solved! It can be done with {}.", level.par) };
                wrapped(ui, &news, TEXT, 200.0);
                if self.next_level().is_some()
                    && ui.add(widgets::primary("Next level")).on_hover_text("Space").clicked()
                {
                    action = Some(Action::PlayPause);
                }
                action = action.or(ui.button("Retry").clicked().then_some(Action::Reset));
            }
            Verdict::Failed(index) => {
                wrapped(
                    ui,
                    &format!("Not this time. Needed: {}.", describe(&level.conditions[index], level, &self.palette)),
                    WARNING,
                    90.0,
                );
                action = ui.add(widgets::primary("Retry")).on_hover_text("Space").clicked().then_some(Action::Reset);
            }
        });
        if let Some(action) = action {
            self.act(action, grid);
        }
    }

    pub(super) fn puzzle_board(&mut self, board: &Board, grid: &mut Grid) {
        let Some(attempt) = &mut grid.attempt else { return };
        let (turn, is_cells) = (self.puzzles.turn, attempt.level.piece.population() == 1);
        for &gesture in &board.gestures {
            match gesture {
                Gesture::Press { .. } if !attempt.is_building() => attempt.rewind(),
                Gesture::Press { at, is_secondary } => match attempt.piece_at(at) {
                    Some(index) if is_cells || is_secondary || attempt.level.budget > 1 => attempt.take_back(index),
                    _ if is_secondary => {}
                    _ => {
                        // The only piece there is moves to wherever the player clicks next.
                        if attempt.level.budget == 1 && attempt.level.area.encloses(attempt.shape_of((at, turn)).1) {
                            attempt.clear();
                        }
                        self.puzzles.is_laying = attempt.place((at, turn)).is_ok() && is_cells;
                    }
                },
                Gesture::Drag(at) if self.puzzles.is_laying => _ = attempt.place((at, turn)),
                Gesture::Drag(_) | Gesture::Release(_) => self.puzzles.is_laying = false,
            }
        }
        self.draw_marks(board, attempt);
        let level = &attempt.level;
        let Some(at) = self.hovered.filter(|&(x, y)| attempt.is_building() && level.area.grown(3).contains(x, y))
        else {
            return;
        };
        let (is_moved, (stamp, place)) = (level.budget == 1, attempt.shape_of((at, turn)));
        let refusal = match attempt.fits((at, turn)) {
            _ if attempt.pieces().contains(&(at, turn)) || (!is_moved && attempt.piece_at(at).is_some()) => return,
            Err(Misfit::OverBudget | Misfit::Taken) if is_moved && level.area.encloses(place) => None,
            Err(Misfit::Outside | Misfit::Taken) if is_cells => return,
            outcome => outcome.err().map(|misfit| misfit.to_string()),
        };
        if refusal.is_none() {
            let world = if is_moved { &level.world } else { attempt.world() };
            self.show_forecast(
                board,
                Question { generations: level.generations.min(FORECAST), ..Question::about(world, stamp.clone(), at) },
                Some(level.plays),
            );
        }
        self.show_ghost(board, &stamp, at, level.plays, refusal);
    }

    /// The area to build in, the targets and forbidden zones, and the pieces placed.
    fn draw_marks(&self, board: &Board, attempt: &Attempt) {
        let (level, mut washes) = (&attempt.level, Cells::new(&self.view));
        let strength = if attempt.is_building() { 1.0 } else { 0.35 };
        washes.add(level.area, ACCENT.gamma_multiply(0.06 * strength));
        dashed(&board.painter, &self.view, level.area, ACCENT.gamma_multiply(strength));
        for condition in &level.conditions {
            let Some(area) = condition.area.filter(|&area| area != level.area) else { continue };
            let color = if is_forbidden(condition) { theme::ERROR } else { WARNING };
            washes.add(area, color.gamma_multiply(0.12));
            board.painter.rect_stroke(self.view.screen_rect(area), 3, Stroke::new(2.0, color), StrokeKind::Middle);
        }
        washes.paint(&board.painter);
        for &piece in attempt.pieces().iter().filter(|_| attempt.is_building()) {
            board.painter.rect_stroke(
                self.view.screen_rect(attempt.shape_of(piece).1),
                4,
                Stroke::new(1.5, Color32::WHITE.gamma_multiply(0.8)),
                StrokeKind::Inside,
            );
        }
    }
}
