//! The duel's panels and board.

mod hand;
mod lobby;
mod scores;

use bevy_egui::egui::{Color32, ScrollArea, Shape, Stroke, Ui};

use super::{
    Interface,
    actions::Action,
    board::{Board, Gesture},
    forecast::cell,
    overlays::{Cells, dashed},
    theme::STAGE,
};
use crate::{
    game::grid::Grid,
    play::{
        duel::{GENERATIONS_PER_ROUND, Phase, Placement, Player, SeatView, Table},
        edit::Turn,
        forecast::Question,
    },
    world::SpeciesId,
};

/// The match being set up, and the card in the player's fingers.
pub struct Seating {
    map: usize,
    players: Vec<Player>,
    /// A place in the hand.
    pub held: Option<usize>,
    turn: Turn,
}

impl Default for Seating {
    fn default() -> Self {
        Self { map: 0, players: vec![Player::Person, Player::Easy], held: None, turn: Turn::default() }
    }
}

impl Interface {
    pub(super) fn enter_duel(&mut self, grid: &mut Grid) {
        if self.keeping.duel_slot.is_none() {
            let (slot, table) = Table::claim(&self.keeping.store);
            self.keeping.duel_slot = Some(slot);
            grid.table = table;
        }
        if grid.table.is_none() {
            self.show_lobby(grid);
        }
    }

    pub(super) fn duel_panel_ui(&mut self, ui: &mut Ui, grid: &mut Grid) {
        ScrollArea::vertical()
            .auto_shrink(false)
            .show(ui, |ui| if grid.lobby.is_some() { self.lobby_ui(ui, grid) } else { self.scores_ui(ui, grid) });
    }

    pub(super) fn act_in_duel(&mut self, action: Action, grid: &mut Grid) {
        let Some(table) = grid.table_on_board_mut() else {
            // A key never throws away a match in play.
            if action == Action::PlayPause && grid.table.as_ref().is_none_or(|table| table.game().is_over()) {
                self.start_match(grid);
            }
            return;
        };
        match (action, table.phase()) {
            (Action::PlayPause, Phase::Handover(_)) => table.sit_down(),
            (Action::PlayPause, Phase::Planning(_)) => {
                self.duel.held = None;
                table.finish_planning();
            }
            (Action::PlayPause | Action::Cancel, Phase::Playing(_)) => table.skip(),
            (Action::Species(index), _) => self.pick_card(table, index.into()),
            (Action::Turn(turn), _) => self.duel.turn = self.duel.turn.then(turn),
            (Action::Cancel, _) => self.duel.held = None,
            (Action::Undo, _) => table.take_back(None),
            (Action::Speed(notches), _) => table.pace.shift(notches),
            _ => {}
        }
    }

    fn pick_card(&mut self, table: &Table, index: usize) {
        let can_play = |seat_view: &SeatView| {
            seat_view.hand.get(index).is_some_and(|&card| seat_view.affords(table.plan(), card).is_ok())
        };
        if table.seat_view().is_some_and(can_play) {
            self.duel.held = Some(index).filter(|_| self.duel.held != Some(index));
        }
    }

    fn held_at(&self, table: &Table, at: (i32, i32)) -> Option<Placement> {
        Some(Placement { card: *table.seat_view()?.hand.get(self.duel.held?)?, turn: self.duel.turn, at })
    }

    pub(super) fn duel_board(&mut self, board: &Board, grid: &mut Grid) {
        let Some(table) = grid.table_on_board_mut() else { return };
        for &gesture in &board.gestures {
            let Gesture::Press { at, is_secondary } = gesture else { continue };
            match self.held_at(table, at) {
                Some(placement) if is_secondary || table.place(placement).is_ok() => self.duel.held = None,
                Some(_) => {}
                None => table.take_back(Some(at)),
            }
        }
        if let (Phase::Playing(round), true) = (table.phase(), table.is_revealing()) {
            for (seat, plan) in table.game().rounds[round].plans.iter().enumerate() {
                plan.iter().for_each(|placement| {
                    dashed(&board.painter, &self.view, placement.footprint().grown(1), self.seat_color(seat))
                });
            }
        }
        let Some(seat_view) = table.seat_view() else { return };
        self.draw_zone(board, seat_view, self.seat_color(seat_view.seat));
        table.plan().iter().for_each(|placement| {
            dashed(&board.painter, &self.view, placement.footprint().grown(1), Color32::WHITE.gamma_multiply(0.7))
        });
        let Some(placement) = self.hovered.and_then(|at| self.held_at(table, at)) else { return };
        let (you, refusal) = (seat_view.seat as SpeciesId, seat_view.allows(table.plan(), placement).err());
        let stamp = placement.card.cells(placement.turn, you);
        if refusal.is_none() {
            // The field of an seat_view has lost the real seed.
            let field = table.shown();
            let question = Question {
                ground: Some(field.ground.clone()),
                generations: GENERATIONS_PER_ROUND,
                ..Question::about(&field.world, stamp.clone(), placement.at)
            };
            self.show_forecast(board, question, Some(you));
        }
        self.show_ghost(board, &stamp, placement.at, you, refusal.map(|refusal| refusal.to_string()));
    }

    /// Outlines where cards may go, and dims the rest while one is held.
    fn draw_zone(&self, board: &Board, seat_view: &SeatView, color: Color32) {
        let (zone, mut outside) = (&seat_view.zone, Cells::new(&self.view));
        let stroke = Stroke::new(1.5, color.gamma_multiply(if self.duel.held.is_some() { 0.9 } else { 0.45 }));
        let mut borders = Vec::new();
        for (x, y) in zone.area().points() {
            let (rect, is_inside) = (self.view.screen_rect(cell((x, y))), zone.get(x, y).is_some());
            if !is_inside && self.duel.held.is_some() {
                outside.add(cell((x, y)), STAGE.gamma_multiply(0.25));
            }
            for ((x, y), ends) in
                [((x + 1, y), [rect.right_top(), rect.max]), ((x, y + 1), [rect.left_bottom(), rect.max])]
            {
                if zone.area().contains(x, y) && zone.get(x, y).is_some() != is_inside {
                    borders.push(Shape::line_segment(ends, stroke));
                }
            }
        }
        outside.paint(&board.painter);
        board.painter.extend(borders);
    }
}
