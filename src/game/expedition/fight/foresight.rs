//! What the plan, with the card in hand, would come to. It is worked out in the background.

use bevy::prelude::*;

use super::super::state::ExpeditionState;
use crate::{
    game::{input::Pointer, tempo::Tempo},
    play::{
        edit::Point,
        expedition::{
            board::{Board, Misplay, Play},
            outlook::{Change, Feast, Outlook},
        },
        job::Latest,
    },
};

pub struct Prospect {
    pub outlook: Outlook,
    pub changes: Vec<(Point, Change)>,
    pub feasts: Vec<Feast>,
}

#[derive(Resource, Default)]
pub struct Foresight {
    latest: Latest<Board, Prospect>,
    /// The seed and generation of the board that is being planned on.
    turn: Option<(u32, u64)>,
    /// The card in hand where the pointer is, and whether it may go there.
    pub tried: Option<(Play, Result<(), Misplay>)>,
    /// How many generations ahead the player is looking.
    pub scrubbed: Option<usize>,
}

impl Foresight {
    /// It may lag a frame behind the pointer, but is never of another turn.
    pub fn prospect(&self) -> Option<&Prospect> {
        self.latest.answer().filter(|prospect| Some(turn_of(prospect.outlook.start())) == self.turn)
    }

    /// The future board that the player is looking at.
    pub fn glimpsed(&self) -> Option<&Board> {
        Some(self.prospect()?.outlook.frame(self.scrubbed?))
    }
}

fn turn_of(board: &Board) -> (u32, u64) {
    (board.world.seed, board.generation())
}

pub fn follow(
    state: Res<ExpeditionState>,
    pointer: Res<Pointer>,
    mut foresight: ResMut<Foresight>,
    mut tempo: ResMut<Tempo>,
) {
    foresight.turn = state.planning().map(|fight| turn_of(&fight.board));
    foresight.tried = None;
    foresight.scrubbed = None;
    let Some(fight) = state.planning() else { return };
    let mut board = fight.planned();
    if let Some(card) = state.held.and_then(|slot| fight.playable(slot).ok()) {
        let play = pointer.hovered.map(|at| Play { card, at, facing: state.facing });
        foresight.tried = play.map(|play| (play, board.allows(play)));
    }
    if let Some((play, Ok(()))) = foresight.tried {
        board.play(play);
    }
    let is_current = foresight.latest.ask(&board, |board| {
        let outlook = Outlook::of(board.clone());
        Prospect { changes: outlook.changes(), feasts: outlook.feasts(), outlook }
    });
    tempo.ask_for(Tempo::Moving, !is_current);
}
