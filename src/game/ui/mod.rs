//! The panels, as functions of an egui `Ui` and the state, so that tests can click them without a window.

mod actions;
mod board;
mod dialogs;
mod duel;
mod forecast;
mod graph;
mod help;
mod icons;
mod keeping;
mod notices;
mod overlays;
mod patterns;
mod puzzles;
mod seeding;
mod selection;
mod side_panel;
mod species;
mod theme;
mod thumbnails;
mod tools;
mod top_bar;
mod transport;
mod widgets;
mod worlds;

use std::path::PathBuf;

use bevy::prelude::Resource;
use bevy_egui::egui::{self, Panel, Ui};

use self::{
    dialogs::Dialogs, keeping::Keeping, notices::Notices, seeding::Form, side_panel::Tab, thumbnails::Thumbnails,
    tools::Tools,
};
use super::{
    grid::{Grid, Mode},
    organisms::Age,
    view::View,
};
use crate::{
    picture::Palette,
    play::{
        edit::Point,
        sandbox::Event,
        store::{Settings, Store},
    },
    world::Rect,
};

/// Everything about the game that is not a world.
#[derive(Resource)]
pub struct Interface {
    pub settings: Settings,
    pub view: View,
    /// The whole window, in egui's points.
    pub window: egui::Rect,
    pixels_per_point: f32,
    /// The cell under the pointer, and the age of the organism there.
    pub hovered: Option<Point>,
    pub hovered_age: Option<Age>,
    /// Set until the window has fetched the clipboard.
    pub wants_paste: bool,
    palette: Palette,
    tab: Tab,
    tools: Tools,
    pointer: board::Pointer,
    form: Form,
    search: String,
    thumbnails: Thumbnails,
    dialogs: Dialogs,
    notices: Notices,
    keeping: Keeping,
    is_styled: bool,
    /// The sandbox's view while another mode has the board.
    sandbox_view: View,
    /// The size of the sandbox's world when its view was last fitted to it.
    fitted_area: Option<Rect>,
    duel: duel::Seating,
    puzzles: puzzles::Shelf,
    forecast: forecast::Cache,
}

impl Interface {
    pub fn new(store: Store, grid: &Grid) -> Self {
        let (settings, view) = (Settings::load(&store), View::of(grid.world()));
        Self {
            keeping: Keeping::new(store, &settings),
            settings,
            window: view.screen,
            view,
            pixels_per_point: 1.0,
            hovered: None,
            hovered_age: None,
            wants_paste: false,
            palette: Palette::default(),
            tab: Tab::Species,
            tools: Tools::default(),
            pointer: board::Pointer::default(),
            form: Form::for_world(grid.world()),
            search: String::new(),
            thumbnails: Thumbnails::default(),
            dialogs: Dialogs::default(),
            notices: Notices::default(),
            is_styled: false,
            sandbox_view: view,
            fitted_area: None,
            duel: duel::Seating::default(),
            puzzles: puzzles::Shelf::default(),
            forecast: forecast::Cache::default(),
        }
    }

    pub fn pixels_per_cell(&self) -> f32 {
        self.view.zoom as f32 * self.pixels_per_point
    }

    /// Opens a level in the puzzles, or any other file in the sandbox.
    pub fn open(&mut self, grid: &mut Grid, path: PathBuf) {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            return self.open_level(grid, &path);
        }
        self.switch_to(Mode::Sandbox, grid);
        grid.sandbox.open(path, None);
    }

    fn switch_to(&mut self, mode: Mode, grid: &mut Grid) {
        if grid.mode() == Mode::Sandbox {
            self.sandbox_view = self.view;
            grid.sandbox.end_action();
            self.tools.drag = None;
        }
        grid.switch_to(mode);
        match mode {
            Mode::Sandbox => return self.view = self.sandbox_view,
            Mode::Duel => self.enter_duel(grid),
            Mode::Puzzles => self.enter_puzzles(grid),
        }
        self.view.fit(grid.world());
    }

    /// Follows up on another match, map or level having come on the board.
    fn restage(&mut self, grid: &mut Grid) {
        grid.stagings += 1;
        self.view.fit(grid.world());
    }

    /// Draws one frame, and acts on its input.
    pub fn show(&mut self, ui: &mut Ui, grid: &mut Grid) {
        let context = ui.ctx().clone();
        if !std::mem::replace(&mut self.is_styled, true) {
            theme::apply(&context);
            ui.reset_style();
        }
        theme::scale(&context, self.settings.ui_scale);
        (self.window, self.pixels_per_point) = (context.viewport_rect(), context.pixels_per_point());
        // Asked before any widget runs, as the click that closes a menu must not paint too.
        let is_covered = self.dialogs.is_open()
            || self.keeping.closing == keeping::Closing::Asking
            || egui::Popup::is_any_open(&context);
        self.take_events(&context, grid);
        if !is_covered {
            self.take_keys(&context, grid);
        }
        Panel::top("top").frame(theme::bar()).exact_size(46.0).show(ui, |ui| self.top_bar_ui(ui, grid));
        self.palette = Palette::of(grid.world().species());
        let mode = grid.mode();
        Panel::right("side").frame(theme::panel()).resizable(false).exact_size(288.0).show(ui, |ui| match mode {
            Mode::Sandbox => self.side_panel_ui(ui, grid),
            Mode::Duel => self.duel_panel_ui(ui, grid),
            Mode::Puzzles => self.puzzle_panel_ui(ui, grid),
        });
        let bottom = |height: f32| Panel::bottom("bottom").frame(theme::bar()).exact_size(height);
        match grid.mode() {
            Mode::Sandbox => {
                bottom(116.0).show(ui, |ui| self.transport_ui(ui, grid));
                Panel::left("tools")
                    .frame(theme::strip())
                    .resizable(false)
                    .exact_size(46.0)
                    .show(ui, |ui| self.tools_ui(ui, grid));
            }
            Mode::Duel => _ = bottom(116.0).show(ui, |ui| self.hand_ui(ui, grid)),
            Mode::Puzzles => _ = bottom(50.0).show(ui, |ui| self.puzzle_bar_ui(ui, grid)),
        }
        let board = self.board_ui(ui, grid, is_covered);
        match grid.mode() {
            Mode::Sandbox => self.use_tools(&board, grid),
            Mode::Duel => self.duel_board(&board, grid),
            Mode::Puzzles => self.puzzle_board(&board, grid),
        }
        if grid.mode() != Mode::Duel || self.duel.held.is_none() {
            self.inspector_ui(&board, grid.world(), grid.mode() != Mode::Duel);
        }
        self.notices_ui(&context, grid);
        self.dialogs_ui(&context, grid);

        if !context.input(|input| input.pointer.any_down()) && !context.text_edit_focused() {
            grid.sandbox.end_action();
        }
        self.take_events(&context, grid);
        self.award_stars(grid);
        self.keep(grid);
    }

    fn take_events(&mut self, context: &egui::Context, grid: &mut Grid) {
        for event in std::mem::take(&mut grid.sandbox.events) {
            match event {
                Event::Replaced => {
                    self.fitted_area = None;
                    self.form.follow(grid.sandbox.world());
                    self.notices.clear_errors();
                }
                Event::Recovered(document) => self.adopt_orphan(document),
                Event::Unrecoverable(why) => self.set_orphan_aside(&why),
                Event::Used(path) => self.settings.note_recent(path),
                Event::Copied(text) => context.copy_text(text),
                Event::Picked(pattern) => self.hold_pasted(*pattern, grid.sandbox.world()),
                message => self.notices.add(message),
            }
        }
        let world = grid.sandbox.world();
        if self.fitted_area.replace(world.grid().area()) != Some(world.grid().area()) {
            if grid.mode() == Mode::Sandbox { &mut self.view } else { &mut self.sandbox_view }.fit(world);
            self.tools.selection = None;
        }
    }
}
