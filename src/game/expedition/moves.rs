//! What keys, clicks and buttons do on an expedition.

use bevy::prelude::*;

use super::state::{ExpeditionState, MODE};
use crate::{
    game::{
        input::{Action, Gesture},
        messages::{Cue, OpenWorld},
        schedule::Step,
    },
    play::{
        edit::Point,
        expedition::{
            Choice, Misplay, Setup, Stage,
            board::{Facing, shapes},
        },
    },
};

/// How near a click must be to a card on the board to take it back.
const TAKE_BACK_REACH: i32 = 4;
/// Space is deaf for this long after a turn has played out, since it may have been meant to hurry that turn.
const GRACE_SECONDS: f64 = 0.5;

#[derive(Message)]
pub enum ExpeditionRequest {
    Start(Setup),
    ShowCamp(bool),
    Choose(Choice),
    Commit,
    OpenInSandbox,
}

pub fn plugin(app: &mut App) {
    let systems = (take_requests, take_actions, take_gestures).chain();
    app.add_message::<ExpeditionRequest>().add_systems(PreUpdate, systems.in_set(Step::Apply).run_if(in_state(MODE)));
}

fn take_requests(
    mut requests: MessageReader<ExpeditionRequest>,
    mut state: ResMut<ExpeditionState>,
    mut to_open: MessageWriter<OpenWorld>,
    mut cues: MessageWriter<Cue>,
) {
    for request in requests.read() {
        match *request {
            ExpeditionRequest::Start(setup) => state.start(setup),
            ExpeditionRequest::ShowCamp(is_shown) => state.is_in_camp = is_shown && state.showing.is_none(),
            ExpeditionRequest::Choose(choice) => _ = cues.write_batch(choose(&mut state, choice)),
            ExpeditionRequest::Commit => _ = cues.write_batch(commit(&mut state)),
            ExpeditionRequest::OpenInSandbox => {
                let world = state.fight().map(|fight| fight.planned().into_sandbox_world());
                to_open.write_batch(world.map(|world| OpenWorld { action: "Open the fight", world }));
            }
        }
    }
}

fn choose(state: &mut ExpeditionState, choice: Choice) -> Option<Cue> {
    let (health, is_travel) = state.run().map(|run| (run.health, run.stage == Stage::Map))?;
    if state.showing.is_some() || !state.choose(choice) {
        return None;
    }
    Some(match choice {
        _ if state.run()?.health > health => Cue::Heal,
        Choice::Take(_) if !is_travel => Cue::Reward,
        _ => Cue::Pick,
    })
}

fn commit(state: &mut ExpeditionState) -> Option<Cue> {
    state.planning()?;
    // The preview counts the card in hand, so the player must first see the turn without it.
    if state.held.take().is_some() {
        return Some(Cue::Refuse);
    }
    state.commit();
    Some(Cue::Go)
}

fn take_actions(
    mut actions: MessageReader<Action>,
    mut state: ResMut<ExpeditionState>,
    mut cues: MessageWriter<Cue>,
    time: Res<Time>,
    mut deaf_until: Local<f64>,
) {
    if state.showing.is_some() {
        *deaf_until = time.elapsed_secs_f64() + GRACE_SECONDS;
    }
    let state = &mut *state;
    for &action in actions.read() {
        let mut cue = None;
        match (action, &mut state.showing) {
            (Action::PlayPause, Some((showing, _))) => showing.hurry(),
            (Action::PlayPause, None) if time.elapsed_secs_f64() >= *deaf_until => cue = commit(state),
            (Action::PlayPause, None) => *deaf_until = time.elapsed_secs_f64() + GRACE_SECONDS,
            (Action::Speed(notches), showing) => {
                state.pace.shift(notches);
                showing.iter_mut().for_each(|(showing, _)| showing.pace = state.pace);
            }
            (Action::Choose(slot), None) => cue = pick(state, slot.into()),
            (Action::Turn(_), None) => state.facing = state.facing.clockwise(),
            (Action::Cancel, _) => state.held = None,
            (Action::Undo, None) => {
                let last = state.planning().and_then(|fight| fight.plan.last()).map(|&(slot, _)| slot);
                cue = last.and_then(|slot| take_back(state, slot));
            }
            _ => {}
        }
        cues.write_batch(cue);
    }
}

/// Takes a card in hand, puts it down again, or takes it back from the board.
fn pick(state: &mut ExpeditionState, slot: usize) -> Option<Cue> {
    let fight = state.planning().filter(|fight| slot < fight.hand.len())?;
    match fight.playable(slot) {
        // A gene acts on no cell. Its place, along the top edge, is only where its name is shown.
        Ok(card) if card.design.gene.is_some() => place(state, slot, (40 + 8 * fight.plan.len() as i32 % 56, 0)),
        Ok(_) => {
            state.held = Some(slot).filter(|_| state.held != Some(slot));
            state.facing = Facing::East;
            Some(Cue::Pick)
        }
        Err(Misplay::NotInHand) => take_back(state, slot),
        Err(_) => Some(Cue::Refuse),
    }
}

fn take_back(state: &mut ExpeditionState, slot: usize) -> Option<Cue> {
    state.change_run(|run| run.fight_mut().map(|fight| fight.take_back(slot)))??;
    Some(Cue::TakeBack)
}

fn take_gestures(
    mut gestures: MessageReader<Gesture>,
    mut state: ResMut<ExpeditionState>,
    mut cues: MessageWriter<Cue>,
) {
    for &gesture in gestures.read() {
        if let Gesture::Press { at, is_secondary } = gesture {
            cues.write_batch(press(&mut state, at, is_secondary));
        }
    }
}

fn press(state: &mut ExpeditionState, at: Point, is_secondary: bool) -> Option<Cue> {
    let fight = state.planning().filter(|_| shapes::AREA.contains(at.0, at.1))?;
    let Some(slot) = state.held else {
        let &(slot, _) = fight.plan.iter().rfind(|(_, play)| shapes::is_within(play.at, at, TAKE_BACK_REACH))?;
        return take_back(state, slot);
    };
    if is_secondary {
        state.held = None;
        return None;
    }
    place(state, slot, at)
}

fn place(state: &mut ExpeditionState, slot: usize, at: Point) -> Option<Cue> {
    let facing = state.facing;
    let placed = state.change_run(|run| run.fight_mut().map(|fight| fight.place(slot, at, facing)))??;
    state.held.take_if(|_| placed.is_ok());
    Some(if placed.is_ok() { Cue::Place } else { Cue::Refuse })
}
