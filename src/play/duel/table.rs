//! A match as people sit at it: whose turn it is, opponents thinking in the background, and rounds played out in time.

use super::{GENERATIONS_PER_ROUND, Match, Misplay, Placement, Player, SeatView, think};
use crate::{
    engine::Engine,
    play::{
        edit::{Point, with_wrapped_copies},
        field::Field,
        job::{Crash, Job},
        pace::Pace,
        store::{Slot, Store},
    },
};

/// How long everyone's placements are on show before a round moves.
const REVEAL_SECONDS: f64 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Between people at one screen, so that the next does not see the last one's plan.
    Handover(usize),
    Planning(usize),
    /// For the computer's seats.
    Waiting,
    /// The round that is being played out, from 0.
    Playing(usize),
    Over,
}

type SeatPlan = (usize, Vec<Placement>);

struct Playout {
    round: usize,
    generations_left: u64,
    reveal_left: f64,
}

pub struct Table {
    game: Match,
    pub pace: Pace,
    /// The field on the board.
    shown: Field,
    /// The view of the person who is planning.
    seat_view: Option<SeatView>,
    playout: Option<Playout>,
    thinking: Option<Job<Vec<SeatPlan>>>,
    engine: Engine,
    is_saved: bool,
    is_replaying: bool,
}

impl Table {
    pub fn new(game: Match) -> Self {
        let shown = game.field.clone();
        let engine = Engine::single_threaded();
        let mut table = Self {
            game,
            pace: Pace::new(12.0),
            shown,
            seat_view: None,
            playout: None,
            thinking: None,
            engine,
            is_saved: false,
            is_replaying: false,
        };
        table.start_thinking();
        table.next_turn();
        table
    }

    /// A file for this window's matches, and the one that was left on the table there.
    pub fn claim(store: &Store) -> (Slot, Option<Self>) {
        let (slot, game) = Slot::claim(store, "duel", |game: &Match| !game.is_over());
        (slot, game.map(Self::new))
    }

    /// Writes the match if it has changed.
    pub fn save(&mut self, slot: &Slot) {
        if !std::mem::replace(&mut self.is_saved, true) {
            slot.save(self.game.clone());
        }
    }

    pub fn game(&self) -> &Match {
        &self.game
    }

    pub fn shown(&self) -> &Field {
        &self.shown
    }

    pub fn seat_view(&self) -> Option<&SeatView> {
        self.seat_view.as_ref()
    }

    /// The rounds whose scores have been seen.
    pub fn rounds_shown(&self) -> usize {
        self.playout.as_ref().map_or(self.game.rounds.len(), |playout| playout.round)
    }

    /// Whether the placements of a round are on show.
    pub fn is_revealing(&self) -> bool {
        self.playout.as_ref().is_some_and(|playout| playout.reveal_left > 0.0)
    }

    pub fn is_replaying(&self) -> bool {
        self.is_replaying && self.playout.is_some()
    }

    fn next_person(&self) -> Option<usize> {
        self.game.seats.iter().position(|seat| seat.player == Player::Person && !seat.is_ready)
    }

    pub fn phase(&self) -> Phase {
        match (&self.playout, &self.seat_view) {
            (Some(playout), _) => Phase::Playing(playout.round),
            _ if self.game.is_over() => Phase::Over,
            (_, Some(seat_view)) => Phase::Planning(seat_view.seat),
            _ => self.next_person().map_or(Phase::Waiting, Phase::Handover),
        }
    }

    /// The plan of the person who is planning.
    pub fn plan(&self) -> &[Placement] {
        self.seat_view.as_ref().map_or(&[], |seat_view| &self.game.seats[seat_view.seat].plan)
    }

    fn start_thinking(&mut self) {
        let computers = self
            .game
            .seats
            .iter()
            .enumerate()
            .filter(|(_, seat)| seat.player != Player::Person && !self.game.is_over());
        let questions: Vec<_> = computers.map(|(index, seat)| (seat.player, self.game.seat_view(index))).collect();
        self.thinking = Some(Job::spawn(move |_| {
            questions.iter().map(|(player, seat_view)| (seat_view.seat, think(*player, seat_view))).collect()
        }));
    }

    fn next_turn(&mut self) {
        self.seat_view = None;
        self.shown = self.game.field.clone();
        if self.game.people() == 1 {
            self.sit_down();
        }
    }

    /// Ends a [handover](Phase::Handover).
    pub fn sit_down(&mut self) {
        if let Phase::Handover(seat) = self.phase() {
            self.seat_view = Some(self.game.seat_view(seat));
            self.change_plan(|_| ());
        }
    }

    fn change_plan(&mut self, change: impl FnOnce(&mut Vec<Placement>)) {
        if let Some(seat_view) = &self.seat_view {
            let plan = &mut self.game.seats[seat_view.seat].plan;
            change(plan);
            self.shown = seat_view.with(plan);
            self.is_saved = false;
        }
    }

    pub fn place(&mut self, placement: Placement) -> Result<(), Misplay> {
        self.seat_view.as_ref().ok_or(Misplay::NotInHand)?.allows(self.plan(), placement)?;
        self.change_plan(|plan| plan.push(placement));
        Ok(())
    }

    /// Takes back the latest placement that covers a cell, or the latest of all.
    pub fn take_back(&mut self, at: Option<Point>) {
        let covers = |placement: &Placement, (x, y): Point| {
            let outline = placement.footprint().grown(1);
            outline.contains(x, y) || with_wrapped_copies(&self.shown.world, outline).any(|copy| copy.contains(x, y))
        };
        if let Some(index) = self.plan().iter().rposition(|placement| at.is_none_or(|at| covers(placement, at))) {
            self.change_plan(|plan| _ = plan.remove(index));
        }
    }

    pub fn finish_planning(&mut self) {
        if let Phase::Planning(seat) = self.phase() {
            self.game.seats[seat].is_ready = true;
            self.seat_view = None;
            self.is_saved = false;
            // The last plan stays on the board until the round starts.
            if self.next_person().is_some() {
                self.next_turn();
            }
        }
    }

    /// Plays a finished match again from its first round.
    pub fn replay(&mut self) {
        if self.game.is_over() {
            self.is_replaying = true;
            self.show_round(0);
        }
    }

    /// Skips what is being played out.
    pub fn skip(&mut self) {
        if self.playout.take().is_some() {
            self.next_turn();
        }
    }

    fn show_round(&mut self, round: usize) {
        self.shown = self.game.rounds[round].opening.clone();
        self.playout = Some(Playout { round, generations_left: GENERATIONS_PER_ROUND, reveal_left: REVEAL_SECONDS });
    }

    /// Whether time passing would change anything.
    pub fn is_active(&self) -> bool {
        matches!(self.phase(), Phase::Waiting | Phase::Playing(_))
    }

    /// A computer whose thinking crashed passes, and that is returned.
    pub fn tick(&mut self, seconds: f64) -> Option<Crash> {
        let mut crash = None;
        if self.phase() == Phase::Waiting
            && let Some(plans) = Job::collect(&mut self.thinking)
        {
            for (seat, plan) in plans.map_err(|error| crash = Some(error)).unwrap_or_default() {
                self.game.seats[seat].plan = plan;
            }
            self.game.play_round(&mut self.engine);
            self.is_saved = false;
            self.start_thinking();
            self.show_round(self.game.rounds.len() - 1);
        }
        self.play_out(seconds);
        crash
    }

    fn play_out(&mut self, seconds: f64) {
        let Some(playout) = &mut self.playout else { return };
        playout.reveal_left -= seconds;
        let generations = if playout.reveal_left > 0.0 { 0 } else { self.pace.due(seconds, playout.generations_left) };
        self.shown.advance(&mut self.engine, generations, 1);
        playout.generations_left -= generations;
        match (playout.generations_left, playout.round + 1) {
            (0, next) if next < self.game.rounds.len() => self.show_round(next),
            (0, _) => self.skip(),
            _ => {}
        }
    }
}
