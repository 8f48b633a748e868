//! The level on the board, the tries at others, and the stars won.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    game::{
        grid::{GroundRole, OnBoard},
        messages::Cue,
        mode::Mode,
        persistence::DataFolder,
        schedule::Step,
    },
    play::{
        edit::Turn,
        playback::Playback,
        puzzle::{Attempt, Level, Stars, Verdict, levels},
    },
};

pub const MODE: Mode = Mode("Puzzles");

#[derive(Resource)]
pub struct PuzzleState {
    pub attempt: Attempt,
    /// The built-in level on the board; `None` for the player's own.
    pub current: Option<usize>,
    /// Tries at the other built-in levels, to be taken up again.
    set_aside: BTreeMap<usize, Attempt>,
    pub stars: Stars,
    pub shows_hint: bool,
    /// How the next piece is turned.
    pub turn: Turn,
    /// Counts the levels put on the board.
    scene: u64,
}

impl PuzzleState {
    pub fn choose(&mut self, index: usize) {
        if self.current != Some(index) {
            let attempt = self.set_aside.remove(&index).unwrap_or_else(|| Attempt::new(levels()[index].clone()));
            self.put_on_board(attempt, Some(index));
        }
        self.attempt.rewind();
    }

    pub fn open(&mut self, level: Level) {
        self.put_on_board(Attempt::new(level), None);
    }

    fn put_on_board(&mut self, attempt: Attempt, index: Option<usize>) {
        let before = std::mem::replace(&mut self.attempt, attempt);
        self.set_aside.extend(std::mem::replace(&mut self.current, index).zip(Some(before)));
        self.shows_hint = false;
        self.turn = Turn::default();
        self.scene += 1;
    }

    pub fn next_level(&self) -> Option<usize> {
        self.current.map(|index| index + 1).filter(|&next| next < levels().len())
    }
}

impl OnBoard for PuzzleState {
    const MODE: Mode = MODE;
    const GROUND: GroundRole = GroundRole::Unseen;

    fn scene(&self) -> u64 {
        self.scene
    }

    fn playback(&self) -> &dyn Playback {
        &self.attempt
    }

    fn playback_mut(&mut self) -> &mut dyn Playback {
        &mut self.attempt
    }
}

#[derive(Message)]
struct Judged {
    /// See [`PuzzleState::current`].
    level: Option<usize>,
    verdict: Verdict,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(PuzzleState {
        attempt: Attempt::new(levels()[0].clone()),
        current: Some(0),
        set_aside: BTreeMap::new(),
        stars: Stars::default(),
        shows_hint: false,
        turn: Turn::default(),
        scene: 0,
    });
    app.add_message::<Judged>().add_systems(OnEnter(MODE), load_stars);
    app.add_systems(Update, (announce.in_set(Step::Publish), (award_stars, cue_verdicts).in_set(Step::React)));
}

/// Another window may have won some meanwhile. A first visit begins at the first level that is unsolved.
fn load_stars(mut puzzles: ResMut<PuzzleState>, folder: Res<DataFolder>, mut has_visited: Local<bool>) {
    puzzles.stars = Stars::load(&folder);
    if !std::mem::replace(&mut *has_visited, true) && puzzles.current.is_some() {
        let unsolved = levels().iter().position(|level| puzzles.stars.of(level) == 0);
        puzzles.choose(unsolved.unwrap_or(0));
    }
}

/// Also for a level that was left in the very frame of its verdict.
fn announce(mut puzzles: ResMut<PuzzleState>, mut judged: MessageWriter<Judged>) {
    let PuzzleState { attempt, current, set_aside, .. } = puzzles.bypass_change_detection();
    for (level, attempt) in
        set_aside.iter_mut().map(|(index, attempt)| (Some(*index), attempt)).chain([(*current, attempt)])
    {
        judged.write_batch(attempt.verdicts.drain(..).map(|verdict| Judged { level, verdict }));
    }
}

fn cue_verdicts(mut judged: MessageReader<Judged>, mut cues: MessageWriter<Cue>) {
    cues.write_batch(judged.read().map(|judged| match judged.verdict {
        Verdict::Solved { .. } => Cue::Win,
        Verdict::Failed(_) => Cue::Lose,
    }));
}

fn award_stars(mut judged: MessageReader<Judged>, mut puzzles: ResMut<PuzzleState>, folder: Res<DataFolder>) {
    for judged in judged.read() {
        if let Judged { level: Some(index), verdict: Verdict::Solved { stars } } = *judged {
            puzzles.stars.award(&levels()[index], stars, &folder);
        }
    }
}
