//! What keys, clicks and buttons do in a duel.

use bevy::prelude::*;

use super::state::{DuelState, MODE, Seating};
use crate::{
    game::{
        input::{Action, Gesture},
        messages::OpenWorld,
        schedule::Step,
    },
    play::duel::Phase,
};

#[derive(Message)]
pub enum DuelRequest {
    ShowLobby(Seating),
    Start,
    BackToMatch,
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

fn take_actions(mut actions: MessageReader<Action>, mut duel: ResMut<DuelState>) {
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
            (Action::PlayPause, Phase::Planning(_)) => {
                table.finish_planning();
                duel.held = None;
            }
            (Action::PlayPause | Action::Cancel, Phase::Playing(_)) => table.skip(),
            (Action::Choose(index), _) if table.can_play(index.into()) => {
                duel.held = Some(index.into()).filter(|&index| duel.held != Some(index));
            }
            (Action::Turn(turn), _) => duel.turn = duel.turn.then(turn),
            (Action::Cancel, _) => duel.held = None,
            (Action::Undo, _) => table.take_back(None),
            (Action::Speed(notches), _) => table.pace.shift(notches),
            _ => {}
        }
    }
}

fn take_gestures(mut gestures: MessageReader<Gesture>, mut duel: ResMut<DuelState>) {
    for &gesture in gestures.read() {
        let Gesture::Press { at, is_secondary } = gesture else { continue };
        let held = duel.held_at(at);
        let Some(table) = duel.table_mut() else { continue };
        match held {
            Some(placement) if is_secondary || table.place(placement).is_ok() => duel.held = None,
            Some(_) => {}
            None => table.take_back(Some(at)),
        }
    }
}
