//! The window's room, which the systems of a frame share out among panels, the board and cards.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts, EguiPrimaryContextPass,
    egui::{self, Align, Align2, LayerId, Layout, Painter, Panel, Pos2, Rect, Ui, UiBuilder, vec2},
};

use super::{theme, widgets};
use crate::game::schedule::Layer;

#[derive(Resource)]
pub struct Screen {
    pub context: egui::Context,
    /// The whole window, in egui's points.
    pub window: Rect,
    pub pixels_per_point: f32,
    /// What the panels have left so far; after them, the board.
    pub board: Rect,
    pub hides_panels: bool,
    /// Whether a dialog or a menu had the input in the last frame.
    pub is_covered: bool,
    /// The parts of the top bar and the side panel that are still free, and the bottom of the last card.
    top_bar: Rect,
    side_panel: Option<Rect>,
    cards_bottom: Option<f32>,
}

pub fn plugin(app: &mut App) {
    let window = Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0));
    app.insert_resource(Screen {
        context: egui::Context::default(),
        window,
        pixels_per_point: 1.0,
        board: window,
        hides_panels: false,
        is_covered: false,
        top_bar: Rect::ZERO,
        side_panel: None,
        cards_bottom: None,
    });
    app.add_systems(PreUpdate, take_context.after(bevy_egui::EguiPreUpdateSet::InitContexts).run_if(run_once));
    app.add_systems(EguiPrimaryContextPass, (begin.in_set(Layer::Begin), end.in_set(Layer::End)));
    let shows_panels = |screen: Res<Screen>| !screen.hides_panels;
    app.configure_sets(EguiPrimaryContextPass, (Layer::TopBar, Layer::Panels).run_if(shows_panels));
}

/// Before the first pass, since fonts only arrive in the pass after they are set.
fn take_context(mut contexts: EguiContexts, mut screen: ResMut<Screen>) -> Result {
    screen.context = contexts.ctx_mut()?.clone();
    theme::apply(&screen.context);
    Ok(())
}

fn begin(mut screen: ResMut<Screen>) {
    screen.window = screen.context.viewport_rect();
    screen.pixels_per_point = screen.context.pixels_per_point();
    screen.board = screen.window;
    screen.is_covered = false;
    screen.side_panel = None;
    screen.cards_bottom = None;
}

fn end(mut screen: ResMut<Screen>) {
    // The click that closes a menu must not paint too.
    screen.is_covered |= egui::Popup::is_any_open(&screen.context);
}

impl Screen {
    /// A `Ui` on part of the window.
    pub fn region(&self, id: &str, rect: Rect) -> Ui {
        let builder = UiBuilder::new().layer_id(LayerId::background()).max_rect(rect);
        Ui::new(self.context.clone(), egui::Id::new(("region", id)), builder)
    }

    fn dock<T>(&mut self, id: &str, panel: Panel, add: impl FnOnce(&mut Ui) -> T) -> T {
        let mut ui = self.region(id, self.board);
        let inner = panel.resizable(false).show(&mut ui, add).inner;
        let left = ui.available_rect_before_wrap();
        self.board = Rect::from_min_size(left.min, left.size().max(egui::Vec2::splat(1.0)));
        inner
    }

    /// `add` returns the part that it leaves to the mode.
    pub fn top_bar(&mut self, add: impl FnOnce(&mut Ui) -> Rect) {
        self.top_bar = self.dock("top", Panel::top("top").frame(theme::bar()).exact_size(46.0), add);
    }

    /// The mode's part of the top bar, laid out from the right.
    pub fn in_top_bar(&mut self, add: impl FnOnce(&mut Ui)) {
        self.region("mode's top", self.top_bar).with_layout(Layout::right_to_left(Align::Center), add);
    }

    /// Adds to the side panel, below what is there already.
    pub fn side_panel(&mut self, id: &str, add: impl FnOnce(&mut Ui)) {
        let panel = Panel::right("side").frame(theme::panel()).exact_size(304.0);
        let room = self.side_panel.unwrap_or_else(|| self.dock("side", panel, |ui| ui.max_rect()));
        let mut ui = self.region(id, room);
        ui.set_clip_rect(room.expand(4.0));
        add(&mut ui);
        self.side_panel = Some(ui.available_rect_before_wrap());
    }

    pub fn bottom_bar(&mut self, height: f32, add: impl FnOnce(&mut Ui)) {
        self.dock("bottom", Panel::bottom("bottom").frame(theme::bar()).exact_size(height), add);
    }

    /// A line above the board.
    pub fn headline(&mut self, add: impl FnOnce(&mut Ui)) {
        let frame = egui::Frame::new().fill(theme::STAGE).inner_margin(egui::Margin::symmetric(14, 0));
        self.dock("headline", Panel::top("headline").frame(frame).show_separator_line(false).exact_size(38.0), add);
    }

    /// Takes all the board's room, for a screen that has no board.
    pub fn page(&mut self, add: impl FnOnce(&mut Ui)) {
        let frame = egui::Frame::new().fill(theme::STAGE).inner_margin(egui::Margin::symmetric(24, 14));
        self.dock("page", Panel::left("page").frame(frame).exact_size(self.board.width()), add);
    }

    /// How a fight has ended, in the middle of the board.
    pub fn ending(&self, title: &str, color: egui::Color32, add: impl FnOnce(&mut Ui)) {
        let area = egui::Area::new("ending".into()).pivot(Align2::CENTER_CENTER).fixed_pos(self.board.center());
        widgets::floating(&self.context, area, 440.0, |ui| {
            ui.vertical_centered(|ui| {
                ui.add_space(8.0);
                ui.label(egui::RichText::new(title).size(32.0).color(color));
                add(ui);
                ui.add_space(8.0);
            });
        });
    }

    pub fn tool_strip(&mut self, add: impl FnOnce(&mut Ui)) {
        self.dock("tools", Panel::left("tools").frame(theme::strip()).exact_size(46.0), add);
    }

    pub fn board_painter(&self) -> Painter {
        Painter::new(self.context.clone(), LayerId::background(), self.board)
    }

    /// A card at the top of the board, below those already there.
    pub fn card(&mut self, id: &str, add: impl FnOnce(&mut Ui)) {
        let room = self.board.shrink2(vec2(8.0, 10.0));
        let top = egui::pos2(room.center().x, self.cards_bottom.map_or(room.top(), |bottom| bottom + 6.0));
        let area = egui::Area::new(id.to_owned().into()).pivot(Align2::CENTER_TOP).fixed_pos(top);
        let rect = widgets::floating(&self.context, area, room.width().min(680.0), |ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 32.0), Layout::left_to_right(Align::Center), add);
        });
        self.cards_bottom = Some(rect.bottom());
    }

    /// Has the cards that follow start below `y`.
    pub fn keep_cards_below(&mut self, y: f32) {
        self.cards_bottom = Some(y);
    }

    /// A dialog that takes all input. Returns whether the player dismissed it, by Esc or a click beside it.
    pub fn modal(&mut self, id: &'static str, add: impl FnOnce(&mut Ui)) -> bool {
        self.is_covered = true;
        let frame = egui::Frame::window(&self.context.global_style());
        egui::Modal::new(id.into()).frame(frame).show(&self.context, add).should_close()
    }

    /// Whether the pointer at `position` is over the board and nothing else.
    pub fn is_on_board(&self, position: Pos2) -> bool {
        let is_clear = || self.context.layer_id_at(position).is_none_or(|layer| layer == LayerId::background());
        !self.is_covered && self.board.contains(position) && is_clear()
    }
}
