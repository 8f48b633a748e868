//! Advice that follows what the player is doing, in the first fight of a first run.

use super::{super::state::ExpeditionState, foresight::Foresight, hand::can_play_more};
use crate::play::expedition::{Rank, board::News};

pub fn advice(state: &ExpeditionState, foresight: &Foresight) -> Option<&'static str> {
    let fight = state.planning()?;
    let held = state.held.and_then(|slot| fight.hand.get(slot)).map(|card| card.design);
    let is_learning = state.record.runs.is_empty() && state.run()?.encounter()?.rank == Rank::Opening;
    let cracks = foresight.prospect()?.outlook.events.iter().any(|event| matches!(event.news, News::Cracked { .. }));
    Some(match (held, fight.board.turn()) {
        (Some(design), _) if design.breach.is_some() => "Open the ridge beside the prey's nest. It needs no light.",
        (Some(design), _) if design.has_direction() => "Click in the light to place it. R rotates it.",
        _ if !is_learning => return None,
        (Some(design), _) if design.light.is_some() => {
            "Put it on the way to the nest. If the Maze stands on it when the turn ends, it goes out."
        }
        (Some(_), _) => "Move it over the Maze, in the light. The golden patch is where it will go. Click to place it.",
        _ if !can_play_more(fight) => {
            "Point along the bar above your cards to see exactly what will happen. Then play the turn."
        }
        (None, 1) if fight.plan.is_empty() => {
            "The Maze grows from its nest towards your hearts. Its dots show where it will be after this turn. \
             Pick a card below."
        }
        (None, 1) => "You have energy for more. Until you play the turn, any card can be taken back.",
        _ if cracks => "Each creature cracks a nest once. When the shell is gone, the whole Maze collapses.",
        _ => {
            "To win, get creatures to the nest. A Lantern lets you play nearer, but never in the nest's \
             dashed shade: Fire must burn its way in, or a Dart fly there."
        }
    })
}
