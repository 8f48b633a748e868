//! Nudging the stamp or the selection, and advancing it alone.

use bevy::prelude::*;

use super::{
    drawing::take_sandbox_actions,
    keys::SandboxAction,
    state::{Apply, MODE, SandboxState},
    timeline::{ShowsGraph, board_is_seen},
    tools::Tools,
};
use crate::{
    game::{
        input::{Action, Arrows, Pointer, keys::Enter},
        ui::Notice,
        view::View,
    },
    play::{
        lifted::{Adjustment, Lifted},
        sandbox::{MANY_CELLS, Sandbox, SandboxEvent, report},
        selection::SelectionEdit,
        stamp::Stamp,
    },
    world::{Edges, SpeciesId},
};

const ADJUST: &str = "Adjust the selection";
const DIES: &str = "Nothing would be left of it.";

pub fn plugin(app: &mut App) {
    // Within one frame, aiming comes before placing.
    app.add_systems(PreUpdate, adjust.in_set(Apply::Requests).before(take_sandbox_actions).run_if(board_is_seen));
    app.add_systems(PreUpdate, (set_down, claim_keys).in_set(Apply::Afterwards));
    app.add_systems(OnExit(MODE), release_keys);
}

fn adjust(
    mut actions: MessageReader<Action>,
    mut sandbox_actions: MessageReader<SandboxAction>,
    mut tools: ResMut<Tools>,
    mut sandbox: ResMut<SandboxState>,
    pointer: Res<Pointer>,
    view: Res<View>,
    mut notices: MessageWriter<Notice>,
) {
    // Panning moves the world against the arrow.
    let nudges = actions.read().filter_map(|action| match *action {
        Action::Pan(x, y) => Some(Adjustment::Move((-i32::from(x), -i32::from(y)))),
        _ => None,
    });
    let advances = sandbox_actions.read().filter(|action| **action == SandboxAction::Advance);
    for adjustment in nudges.chain(advances.map(|_| Adjustment::Advance)) {
        let brush = tools.species(sandbox.world());
        match (&mut tools.stamp, adjustment) {
            (Some(stamp), Adjustment::Move(step)) => {
                stamp.nudge(pointer.hovered.unwrap_or(view.cell_at(view.screen.center())), step)
            }
            (Some(stamp), Adjustment::Advance) => _ = notices.write_batch(advance_stamp(stamp, brush, &mut sandbox)),
            (None, _) => adjust_selection(adjustment, &mut tools, &mut sandbox),
        }
    }
}

fn advance_stamp(stamp: &mut Stamp, brush: SpeciesId, sandbox: &mut Sandbox) -> Option<Notice> {
    if stamp.pattern.grid().population() <= MANY_CELLS {
        return (!stamp.advance(sandbox.world(), brush)).then(|| Notice::Note(DIES.into()));
    }
    let mut stamp = stamp.clone();
    let world = sandbox.world().clone();
    sandbox.work("Advance the stamp", true, move |_| {
        let lives = stamp.advance(&world, brush);
        report(if lives { SandboxEvent::Picked(Box::new(stamp.pattern)) } else { SandboxEvent::Note(DIES.into()) })
    });
    None
}

pub fn adjust_selection(adjustment: Adjustment, tools: &mut Tools, sandbox: &mut Sandbox) {
    let bounds = sandbox.world().grid().area();
    let Some(area) = tools.selection.and_then(|area| area.overlap(bounds)) else { return };
    if sandbox.load_in(area) <= MANY_CELLS {
        let lifted = tools.lifted_in(sandbox.world()).cloned().unwrap_or_else(|| Lifted::new(sandbox.world(), area));
        let lifted = lifted.adjusted(adjustment);
        if lifted.selection().is_some() {
            sandbox.edit(ADJUST, |world| world.clone_from(&lifted.world));
        }
        if lifted.selection().is_some() && *sandbox.world() == lifted.world {
            tools.selection = lifted.selection();
            tools.lifted = Some(lifted);
        } else if let Adjustment::Move(step) = adjustment
            && lifted.selection().is_none()
            && sandbox.world().edges == Edges::Wrap
        {
            // Wholly past the edge, its cells come round on the other side.
            sandbox.edit_selection(SelectionEdit::Move(step), area, 0);
            tools.selection = None;
        }
    } else if sandbox.busy_with().is_none() {
        // Too much to hold over the board, so it is changed in place, in the background.
        tools.selection = match adjustment {
            Adjustment::Move(step) => {
                sandbox.edit_selection(SelectionEdit::Move(step), area, 0);
                area.moved(step.0, step.1).overlap(bounds)
            }
            Adjustment::Advance => {
                sandbox.edit_cells(ADJUST, u64::MAX, move |world| {
                    *world = Lifted::new(world, area).adjusted(adjustment).world;
                });
                area.grown(1).overlap(bounds)
            }
        };
    }
}

/// A selection floats until anything else happens. Undo takes its box back with its cells.
fn set_down(mut tools: ResMut<Tools>, sandbox: Res<SandboxState>) {
    if tools.lifted_in(sandbox.world()).is_none()
        && let Some(lifted) = tools.lifted.take()
        && tools.selection == lifted.selection()
        && *sandbox.world() == lifted.origin.0
    {
        tools.selection = Some(lifted.origin.1);
    }
}

fn claim_keys(tools: Res<Tools>, graph: Res<ShowsGraph>, mut arrows: ResMut<Arrows>, mut enter: ResMut<Enter>) {
    let is_waiting = tools.stamp.as_ref().is_some_and(|stamp| stamp.nudged_by().is_some());
    *enter = if is_waiting && !graph.0 { Enter::Places } else { Enter::Plays };
    *arrows = if tools.stamp.is_some() || tools.selection.is_some() { Arrows::Nudge } else { Arrows::Pan };
}

fn release_keys(mut arrows: ResMut<Arrows>, mut enter: ResMut<Enter>) {
    *arrows = Arrows::Pan;
    *enter = Enter::Plays;
}
