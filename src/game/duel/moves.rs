//! What keys, clicks and buttons do in a duel.

use bevy::prelude::*;

use super::state::{DuelState, MODE, Seating};
use crate::{
    game::{
        input::{Action, Gesture},
        messages::{Cue, OpenWorld},
        schedule::Step,
    },
    play::duel::Phase,
};

#[derive(Message)]
pub enum DuelRequest {
    ShowLobby(Seating),
    Start,
    BackToMatch,
    /// Ends the turn, even with no card placed.
    Ready,
    Rematch,
    Replay,
    OpenInSandbox,
}

pub fn plugin(app: &mut App) {
    let systems = (take_requests, take_actions, take_gestures).chain();
    app.add_message::<DuelRequest>().add_systems(PreUpdate, systems.in_set(Step::Apply).run_if(in_state(MODE)));
}

fn take_requests(
    mut requests: MessageReader<DuelRequest>,
    mut duel: ResMut<DuelState>,
    mut to_open: MessageWriter<OpenWorld>,
) {
    for request in requests.read() {
        match (request, duel.table_mut()) {
            (DuelRequest::ShowLobby(seating), _) => duel.show_lobby(seating.clone()),
            (DuelRequest::Start, _) => duel.start_match(),
            (DuelRequest::BackToMatch, _) => duel.show_table(),
            (DuelRequest::Ready, _) => duel.finish_planning(),
            (DuelRequest::Rematch, Some(table)) => {
                duel.seating = Seating::of(table.game());
                duel.start_match();
            }
            (DuelRequest::Replay, Some(table)) => table.replay(),
            (DuelRequest::OpenInSandbox, Some(table)) => {
                to_open.write(OpenWorld { action: "Open the duel's board", world: table.game().field.world.clone() });
            }
            (_, None) => {}
        }
    }
}

fn take_actions(mut actions: MessageReader<Action>, mut duel: ResMut<DuelState>, mut cues: MessageWriter<Cue>) {
    for &action in actions.read() {
        let Some(table) = duel.table_mut() else {
            // A key never throws away a match in play.
            if action == Action::PlayPause && !duel.has_match_in_play() {
                duel.start_match();
            }
            continue;
        };
        match (action, table.phase()) {
            (Action::PlayPause, Phase::Handover(_)) => table.sit_down(),
            // The same key skips a round, and one press too many must not throw away the next.
            (Action::PlayPause, Phase::Planning(_)) if table.would_pass() => {
                duel.has_nearly_passed = true;
                cues.write(Cue::Refuse);
            }
            (Action::PlayPause, Phase::Planning(_)) => duel.finish_planning(),
            (Action::PlayPause | Action::Cancel, Phase::Playing(_)) => table.skip(),
            (Action::Choose(index), _) if table.can_play(index.into()) => {
                duel.held = Some(index.into()).filter(|&index| duel.held != Some(index));
                cues.write(if duel.held.is_some() { Cue::Pick } else { Cue::TakeBack });
            }
            (Action::Choose(_), Phase::Planning(_)) => _ = cues.write(Cue::Refuse),
            (Action::Turn(turn), _) => duel.turn = duel.turn.then(turn),
            (Action::Cancel, _) => _ = cues.write_batch(duel.held.take().map(|_| Cue::TakeBack)),
            (Action::Undo, _) => _ = cues.write_batch(table.take_back(None).then_some(Cue::TakeBack)),
            (Action::Speed(notches), _) => table.pace.shift(notches),
            _ => {}
        }
    }
}

fn take_gestures(mut gestures: MessageReader<Gesture>, mut duel: ResMut<DuelState>, mut cues: MessageWriter<Cue>) {
    for &gesture in gestures.read() {
        let Gesture::Press { at, is_secondary } = gesture else { continue };
        let held = duel.held_at(at);
        let Some(table) = duel.table_mut() else { continue };
        let cue = match held {
            Some(_) if is_secondary => Some(Cue::TakeBack),
            Some(placement) => Some(table.place(placement).map_or(Cue::Refuse, |()| Cue::Place)),
            None => table.take_back(Some(at)).then_some(Cue::TakeBack),
        };
        duel.held.take_if(|_| cue != Some(Cue::Refuse));
        cues.write_batch(cue);
    }
}
