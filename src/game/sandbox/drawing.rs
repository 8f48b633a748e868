//! What the tools, the stamp and the selection do to the world.

use bevy::prelude::*;

use super::{
    adjusting::adjust_selection,
    keys::SandboxAction,
    state::{Apply, MODE, SandboxNews, SandboxState},
    timeline::board_is_seen,
    tools::{Drag, Tool, Tools},
};
use crate::{
    formats::excerpt,
    game::{
        input::{Action, Gesture, Pointer},
        messages::{ClipboardRequest, Cue, Pasted},
        schedule::Step,
        ui::Screen,
    },
    play::{
        bestiary::Brush,
        edit::{self, Point, Turn},
        lifted::Adjustment,
        sandbox::{MANY_CELLS, Sandbox, SandboxEvent, report},
        selection::SelectionEdit,
        stamp::Stamp,
    },
    world::{Rect, World},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Tools>();
    // Within one frame, selecting and copying come before clearing and turning.
    app.add_systems(
        PreUpdate,
        ((take_sandbox_actions, take_actions).chain().run_if(board_is_seen), paste).chain().in_set(Apply::Requests),
    );
    app.add_systems(PreUpdate, (take_gestures.in_set(Apply::Gestures), end_undo_step.in_set(Apply::Afterwards)));
    app.add_systems(Update, follow_sandbox.in_set(Step::React));
    app.add_systems(OnExit(MODE), let_go);
}

fn take_actions(mut actions: MessageReader<Action>, mut tools: ResMut<Tools>, mut sandbox: ResMut<SandboxState>) {
    for action in actions.read() {
        match *action {
            Action::Choose(place) if let Some(&id) = sandbox.world().trails().heads().get(usize::from(place)) => {
                tools.paint_with(sandbox.world(), id)
            }
            Action::Turn(turn) if let Some(stamp) = &mut tools.stamp => turn_stamp(stamp, turn, &mut sandbox),
            Action::Turn(turn) => edit_selection(SelectionEdit::Turn(turn), &mut tools, &mut sandbox),
            Action::Clear => edit_selection(SelectionEdit::Clear, &mut tools, &mut sandbox),
            Action::Cancel if sandbox.busy_with().is_some() && tools.stamp.is_none() => sandbox.cancel(),
            Action::Cancel => tools.put_down(),
            _ => {}
        }
    }
}

pub fn take_sandbox_actions(
    mut actions: MessageReader<SandboxAction>,
    mut tools: ResMut<Tools>,
    mut sandbox: ResMut<SandboxState>,
    pointer: Res<Pointer>,
    mut clipboard: MessageWriter<ClipboardRequest>,
    mut cues: MessageWriter<Cue>,
) {
    for action in actions.read() {
        match *action {
            SandboxAction::Tool(tool) => tools.choose(tool),
            SandboxAction::BrushSize(notches) => tools.resize_brush(notches),
            SandboxAction::SelectAll => {
                tools.choose(Tool::Select);
                tools.selection = Some(sandbox.world().frame());
            }
            SandboxAction::Selection(edit) => edit_selection(edit, &mut tools, &mut sandbox),
            SandboxAction::Copy | SandboxAction::Cut if let Some(area) = tools.selection => {
                sandbox.copy(area, *action == SandboxAction::Cut);
            }
            SandboxAction::Place => _ = cues.write_batch(stamp(pointer.hovered, &mut tools, &mut sandbox)),
            SandboxAction::Paste => _ = clipboard.write(ClipboardRequest::Read),
            _ => {}
        }
    }
}

fn paste(mut pasted: ResMut<Messages<Pasted>>, mut sandbox: ResMut<SandboxState>) {
    pasted.drain().for_each(|Pasted(text)| sandbox.paste(text));
}

fn take_gestures(
    mut gestures: MessageReader<Gesture>,
    mut tools: ResMut<Tools>,
    mut sandbox: ResMut<SandboxState>,
    mut pointer: ResMut<Pointer>,
    mut cues: MessageWriter<Cue>,
) {
    for &gesture in gestures.read() {
        match (gesture, tools.drag) {
            (Gesture::Press { is_secondary: true, .. }, _) if tools.stamp.is_some() => tools.stamp = None,
            (Gesture::Press { at, .. }, _) if tools.stamp.is_some() => {
                cues.write_batch(stamp(Some(at), &mut tools, &mut sandbox));
            }
            (Gesture::Press { at, is_secondary }, _) => {
                let tool = if is_secondary && !tools.tool.paints() { Tool::Eraser } else { tools.tool };
                sandbox.end_action();
                let paints = tool.paints() && !is_secondary;
                let is_painted = sandbox.world().grid().get(at.0, at.1) == Some(tools.species(sandbox.world()));
                let toggles = paints && is_painted && tool == Tool::Brush && tools.size(tool) == 1;
                drag(Drag { tool, from: at, to: at, paints, toggles }, &mut tools, &mut sandbox);
            }
            (Gesture::Drag(to), Some(so_far)) if to != so_far.to => {
                drag(Drag { to, toggles: false, ..so_far }, &mut tools, &mut sandbox)
            }
            (Gesture::Release(to), Some(so_far)) => release(Drag { to, ..so_far }, &mut tools, &mut sandbox),
            _ => {}
        }
    }
    pointer.left_pans = tools.tool == Tool::Pan && tools.stamp.is_none();
}

/// A stroke, a slider's drag, a typed name or a run of nudges is one undo step, which ends when the player lets go.
fn end_undo_step(mut sandbox: ResMut<SandboxState>, tools: Res<Tools>, pointer: Res<Pointer>, screen: Res<Screen>) {
    if !pointer.is_held()
        && tools.lifted_in(sandbox.world()).is_none()
        && !screen.context.input(|input| input.pointer.any_down())
        && !screen.context.text_edit_focused()
    {
        sandbox.bypass_change_detection().end_action();
    }
}

fn let_go(mut tools: ResMut<Tools>, mut pointer: ResMut<Pointer>) {
    tools.drag = None;
    pointer.left_pans = false;
}

fn drag(mut drag: Drag, tools: &mut Tools, sandbox: &mut Sandbox) {
    let cell = drag.paints.then_some(tools.species(sandbox.world()));
    let action = if drag.paints { "Paint" } else { "Erase" };
    match drag.tool {
        Tool::Brush | Tool::Eraser => {
            sandbox.is_held = true;
            sandbox
                .edit(action, |world| tools.shape(drag).into_iter().for_each(|part| world.grid_mut().fill(part, cell)));
            drag.from = drag.to;
        }
        Tool::Spray => {
            // Thinner while moving, where each cell is passed over many times.
            let moved = drag.from.0.abs_diff(drag.to.0).max(drag.from.1.abs_diff(drag.to.1));
            let thinned = 0.4 * f64::from(moved) / f64::from(tools.size(drag.tool));
            let share = if moved == 0 { Brush::SPRAY_SHARE } else { thinned.min(Brush::SPRAY_SHARE) };
            sandbox.edit(action, |world| {
                edit::spray(&mut world.grid_mut(), tools.shape(drag), cell, share, &mut rand::rng())
            });
            drag.from = drag.to;
        }
        Tool::Pick if let Some(species) = sandbox.world().grid().get(drag.to.0, drag.to.1) => {
            tools.paint_with(sandbox.world(), species)
        }
        _ => {}
    }
    tools.drag = Some(drag);
}

fn release(drag: Drag, tools: &mut Tools, sandbox: &mut Sandbox) {
    tools.drag = None;
    match drag.tool {
        Tool::Brush if drag.toggles => {
            sandbox.edit("Erase", |world| world.grid_mut().set(drag.from.0, drag.from.1, None))
        }
        Tool::Line | Tool::Rectangle => {
            let parts = tools.shape(drag);
            let cell = drag.paints.then_some(tools.species(sandbox.world()));
            let cells = parts.iter().map(|part| part.cells()).sum();
            sandbox.edit_cells("Draw", cells, move |world| {
                parts.into_iter().for_each(|part| world.grid_mut().fill(part, cell))
            });
        }
        Tool::Select if drag.from == drag.to => tools.selection = None,
        Tool::Select => match tools.move_by(drag) {
            Some(offset) => adjust_selection(Adjustment::Move(offset), tools, sandbox),
            None => tools.selection = Rect::between(drag.from, drag.to).overlap(sandbox.world().grid().area()),
        },
        Tool::Pick => tools.tool = Tool::Brush,
        _ => {}
    }
    sandbox.end_action();
}

fn edit_selection(edit: SelectionEdit, tools: &mut Tools, sandbox: &mut Sandbox) {
    let bounds = sandbox.world().grid().area();
    if let Some(area) = tools.selection.and_then(|area| area.overlap(bounds)) {
        tools.selection = edit.destination(area, bounds).overlap(bounds);
        sandbox.edit_selection(edit, area, tools.species(sandbox.world()));
    }
}

/// Lays the stamp where it is shown.
fn stamp(pointer: Option<Point>, tools: &mut Tools, sandbox: &mut Sandbox) -> Option<Cue> {
    let stamp = tools.stamp.as_mut()?;
    let at = stamp.centre(pointer)?;
    stamp.follow_pointer();
    let pattern = stamp.pattern.clone();
    let is_foreign = stamp.keeps_its_species();
    let species = tools.species(sandbox.world());
    sandbox.edit_cells("Stamp", 50 * pattern.grid().weight(), move |world| {
        if is_foreign {
            edit::stamp_foreign(world, &pattern, at, species);
        } else {
            edit::stamp(world, &edit::recoloured(pattern.grid(), species), at);
        }
    });
    Some(Cue::Place)
}

fn turn_stamp(Stamp { pattern, .. }: &mut Stamp, turn: Turn, sandbox: &mut Sandbox) {
    if pattern.grid().population() <= MANY_CELLS {
        *pattern.grid_mut() = turn.apply(pattern.grid());
        return;
    }
    let pattern = pattern.clone();
    sandbox.work("Rotate or flip", true, move |progress| {
        let cells = turn.apply_until(pattern.grid(), progress);
        report(SandboxEvent::Picked(Box::new(pattern.with_grid(cells))))
    });
}

/// Takes up a pasted pattern, and drops a selection or an aim that was made on another board.
fn follow_sandbox(
    mut news: MessageReader<SandboxNews>,
    sandbox: Res<SandboxState>,
    mut tools: ResMut<Tools>,
    mut cues: MessageWriter<Cue>,
    mut board: Local<(u64, Rect)>,
) {
    let now = (sandbox.document(), sandbox.world().grid().area());
    if std::mem::replace(&mut *board, now) != now {
        tools.selection = None;
        tools.stamp.iter_mut().for_each(Stamp::follow_pointer);
    }
    for event in news.read() {
        if let SandboxEvent::Picked(pattern) = &**event {
            hold(pattern, sandbox.world(), &mut tools);
            cues.write(Cue::Pick);
        }
    }
}

fn hold(pattern: &World, world: &World, tools: &mut Tools) {
    let name = Some(excerpt(&pattern.about.name, 40)).filter(|name| !name.is_empty());
    let stamp = tools.stamp.insert(Stamp::new(name.unwrap_or("Pasted pattern".into()), pattern.clone()));
    stamp.minds_its_rules = true;
    // A copy from this game names its species, unlike a pattern off the web.
    if let [only] = pattern.species()
        && let Some(own) = world.find_species(&only.label).filter(|_| only.name.is_some())
    {
        tools.paint_with(world, own);
    }
}
