//! What keys, clicks, buttons and level files do in the puzzles.

use bevy::prelude::*;

use super::state::{MODE, PuzzleState};
use crate::{
    game::{
        input::{Action, Gesture},
        messages::{Cue, OpenFile},
        mode::Mode,
        schedule::Step,
        ui::Notice,
    },
    play::puzzle::{Attempt, Level, Verdict},
};

#[derive(Message)]
pub enum PuzzleRequest {
    Level(usize),
    Hint,
}

pub fn plugin(app: &mut App) {
    let while_up = (take_requests, take_actions, take_gestures).chain().run_if(in_state(MODE));
    app.add_message::<PuzzleRequest>().add_systems(PreUpdate, (while_up, open_level).in_set(Step::Apply));
}

fn open_level(
    mut files: MessageReader<OpenFile>,
    mut puzzles: ResMut<PuzzleState>,
    mut mode: ResMut<NextState<Mode>>,
    mut notices: MessageWriter<Notice>,
) {
    for OpenFile(path) in files.read().filter(|file| file.is_level()) {
        notices.write(match Level::open(path) {
            Ok(level) => {
                puzzles.open(level);
                mode.set(MODE);
                Notice::Success
            }
            Err(why) => Notice::Error(format!(
                "Could not open the level {}: {why}",
                path.file_name().unwrap_or_default().display()
            )),
        });
    }
}

fn take_requests(mut requests: MessageReader<PuzzleRequest>, mut puzzles: ResMut<PuzzleState>) {
    for request in requests.read() {
        match *request {
            PuzzleRequest::Level(index) => puzzles.choose(index),
            PuzzleRequest::Hint => puzzles.shows_hint = true,
        }
    }
}

fn take_actions(mut actions: MessageReader<Action>, mut puzzles: ResMut<PuzzleState>, mut cues: MessageWriter<Cue>) {
    for &action in actions.read() {
        let next_level = puzzles.next_level();
        let attempt = &mut puzzles.attempt;
        match (action, attempt.verdict()) {
            (Action::PlayPause, Some(Verdict::Solved { .. })) if let Some(next) = next_level => puzzles.choose(next),
            (Action::PlayPause, Some(_)) | (Action::Reset | Action::Cancel, _) => attempt.rewind(),
            (Action::PlayPause, None) => {
                cues.write_batch(attempt.is_building().then_some(Cue::Go));
                attempt.play_or_pause();
            }
            (Action::Step, _) => attempt.step(),
            (Action::StepBack, _) => attempt.step_back(),
            (Action::Speed(notches), _) => attempt.pace.shift(notches),
            (Action::Turn(turn), _) => puzzles.turn = puzzles.turn.then(turn),
            (Action::Undo, _) => {
                cues.write_batch(cue_of_lifting(attempt));
                attempt.take_back(attempt.pieces().len().saturating_sub(1));
            }
            (Action::Clear, _) => {
                cues.write_batch(cue_of_lifting(attempt));
                attempt.clear();
            }
            _ => {}
        }
    }
}

fn cue_of_lifting(attempt: &Attempt) -> Option<Cue> {
    attempt.pieces().last().map(|_| Cue::TakeBack)
}

/// `is_laying` is whether the drag under way lays single cells.
fn take_gestures(
    mut gestures: MessageReader<Gesture>,
    mut puzzles: ResMut<PuzzleState>,
    mut cues: MessageWriter<Cue>,
    mut is_laying: Local<bool>,
) {
    for &gesture in gestures.read() {
        let turn = puzzles.turn;
        let attempt = &mut puzzles.attempt;
        match gesture {
            Gesture::Press { .. } if !attempt.is_building() => attempt.rewind(),
            Gesture::Press { at, is_secondary } => {
                let lifted = if is_secondary { attempt.piece_at(at) } else { attempt.piece_to_lift(at) };
                if let Some(index) = lifted {
                    attempt.take_back(index);
                    cues.write(Cue::TakeBack);
                } else if !is_secondary {
                    let is_placed = attempt.place((at, turn)).is_ok();
                    *is_laying = is_placed && attempt.places_single_cells();
                    cues.write(if is_placed { Cue::Place } else { Cue::Refuse });
                }
            }
            // A drag passes over cells that are taken, which is no mistake.
            Gesture::Drag(at) if *is_laying => {
                _ = cues.write_batch(attempt.place((at, turn)).ok().map(|()| Cue::Place))
            }
            Gesture::Drag(_) | Gesture::Release(_) => *is_laying = false,
        }
    }
}
