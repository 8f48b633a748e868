//! A match as people sit at it: whose turn it is, opponents thinking in the background, and rounds played out in time.

use super::{GENERATIONS_PER_ROUND, Match, Misplay, Placement, Player, SeatView, think};
use crate::{
    engine::Engine,
    play::{
        edit::{Point, with_wrapped_copies},
        field::Field,
        forecast::Forecast,
        job::{Crash, Job},
        pace::Pace,
        playback::{Goal, Playback},
        runner::Report,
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

/// What happened at the table.
#[derive(Clone, Debug)]
pub enum DuelEvent {
    /// The match is no longer as it was saved.
    MatchChanged,
    /// A round starts to play out.
    RoundBegan,
    /// This round, from 0, has been played out and its score is on show.
    RoundScored(usize),
    /// The last round has been played out, and not in a replay.
    MatchEnded,
    /// The computer's thinking crashed, so it passes.
    ComputerPassed(Crash),
}

type SeatPlan = (usize, Vec<Placement>);

struct Playout {
    round: usize,
    /// The generations at which the round ends, and that is due by now.
    end: u64,
    due: u64,
    reveal_left: f64,
}

pub struct Table {
    game: Match,
    pub pace: Pace,
    /// The field on the board.
    shown: Field,
    /// The view of the person who is planning.
    seat_view: Option<SeatView>,
    /// What that person's plan would do.
    forecast: Option<Forecast>,
    playout: Option<Playout>,
    thinking: Option<Job<Vec<SeatPlan>>>,
    engine: Engine,
    is_replaying: bool,
    pub events: Vec<DuelEvent>,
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
            forecast: None,
            playout: None,
            thinking: None,
            engine,
            events: vec![DuelEvent::MatchChanged],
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

    pub fn game(&self) -> &Match {
        &self.game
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

    /// What the cards placed so far would do together, while there are any.
    pub fn forecast(&self) -> Option<&Forecast> {
        self.seat_view.as_ref().and(self.forecast.as_ref())
    }

    /// Whether the person who is planning has placed nothing, though they could.
    pub fn would_pass(&self) -> bool {
        self.plan().is_empty() && self.seat_view.as_ref().is_some_and(|seat_view| seat_view.affords_any(&[]))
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
            self.forecast = if plan.is_empty() { None } else { seat_view.question(&[], plan).answer() };
            self.events.push(DuelEvent::MatchChanged);
        }
    }

    /// Whether the person who is planning can afford a card of their hand.
    pub fn can_play(&self, index: usize) -> bool {
        let affords =
            |view: &SeatView| view.hand.get(index).is_some_and(|&card| view.affords(self.plan(), card).is_ok());
        self.seat_view.as_ref().is_some_and(affords)
    }

    pub fn place(&mut self, placement: Placement) -> Result<(), Misplay> {
        self.seat_view.as_ref().ok_or(Misplay::NotInHand)?.allows(self.plan(), placement)?;
        self.change_plan(|plan| plan.push(placement));
        Ok(())
    }

    /// Takes back the latest placement that covers a cell, or the latest of all. Returns whether there was one.
    pub fn take_back(&mut self, at: Option<Point>) -> bool {
        let covers = |placement: &Placement, (x, y): Point| {
            let outline = placement.footprint().grown(1);
            outline.contains(x, y) || with_wrapped_copies(&self.shown.world, outline).any(|copy| copy.contains(x, y))
        };
        let found = self.plan().iter().rposition(|placement| at.is_none_or(|at| covers(placement, at)));
        if let Some(index) = found {
            self.change_plan(|plan| _ = plan.remove(index));
        }
        found.is_some()
    }

    pub fn finish_planning(&mut self) {
        if let Phase::Planning(seat) = self.phase() {
            self.game.seats[seat].is_ready = true;
            self.seat_view = None;
            self.events.push(DuelEvent::MatchChanged);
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
        if let Some(playout) = self.playout.take() {
            self.events.push(DuelEvent::RoundScored(playout.round));
            self.events.extend((self.game.is_over() && !self.is_replaying).then_some(DuelEvent::MatchEnded));
            self.next_turn();
        }
    }

    fn show_round(&mut self, round: usize) {
        self.shown = self.game.rounds[round].opening.clone();
        let start = self.shown.world.generation;
        let end = start.saturating_add(GENERATIONS_PER_ROUND);
        self.playout = Some(Playout { round, end, due: start, reveal_left: REVEAL_SECONDS });
        self.events.push(DuelEvent::RoundBegan);
    }

    /// Plays the round, once the computer has made up its mind.
    fn play_round_if_ready(&mut self) {
        let Some(plans) = Job::collect(&mut self.thinking) else { return };
        let plans = plans.map_err(|crash| self.events.push(DuelEvent::ComputerPassed(crash)));
        for (seat, plan) in plans.unwrap_or_default() {
            self.game.seats[seat].plan = plan;
        }
        self.game.play_round(&mut self.engine);
        self.events.push(DuelEvent::MatchChanged);
        self.start_thinking();
        self.show_round(self.game.rounds.len() - 1);
    }
}

impl Playback for Table {
    fn field(&self) -> &Field {
        &self.shown
    }

    fn pass_time(&mut self, seconds: f64) {
        if self.phase() == Phase::Waiting {
            self.play_round_if_ready();
        }
        let Some(playout) = &mut self.playout else { return };
        playout.reveal_left -= seconds;
        if playout.reveal_left <= 0.0 {
            playout.due += self.pace.due(seconds, playout.end - playout.due);
        }
    }

    /// One generation at a time, since ground is the score and none of it may be missed.
    fn goal(&self) -> Goal {
        let now = self.shown.world.generation;
        Goal::at(self.playout.as_ref().map_or(now, |playout| playout.due.min(now.saturating_add(1))))
    }

    fn arrive(&mut self, field: Field, report: Report) {
        self.shown = field;
        match &self.playout {
            Some(playout) if self.shown.world.generation < playout.end && report.failure().is_none() => {}
            Some(playout) if playout.round + 1 < self.game.rounds.len() => self.show_round(playout.round + 1),
            _ => self.skip(),
        }
    }

    fn is_active(&self) -> bool {
        matches!(self.phase(), Phase::Waiting | Phase::Playing(_))
    }
}
