//! A camera that goes with one object, or keeps all life in view, until the player moves the view.

use bevy::prelude::*;

use super::{
    keys::SandboxAction,
    state::{Apply, MODE, SandboxState},
    tools::{Tool, Tools},
};
use crate::{
    game::{
        grid::Grid,
        input::{Action, Gesture, Pointer, ViewMove},
        schedule::Step,
        tempo::Tempo,
        ui::Notice,
        view::View,
    },
    play::tracking::Tracker,
    world::Rect,
};

/// How near to an object a click must be, and how far the camera may trail it, in points.
const CLICK_REACH: f64 = 60.0;
const MAX_LAG: f64 = 120.0;
/// The camera covers two thirds of its way in this many seconds.
const EASE: f64 = 0.15;

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    Object(Tracker),
    /// The cells that are fitted: all life, with room to spare so that the view rests while it breathes.
    Everything(Rect),
}

#[derive(Resource, Default)]
pub struct Following {
    pub subject: Option<Subject>,
    /// Where this last put the view. If it is elsewhere, the player has taken over.
    left_at: Option<((f64, f64), f64)>,
    document: u64,
}

impl Following {
    pub fn has_everything(&self) -> bool {
        matches!(self.subject, Some(Subject::Everything(_)))
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Following>();
    app.add_systems(PreUpdate, (choose.in_set(Apply::Afterwards), allow_zooming.in_set(Apply::Requests)));
    app.add_systems(Update, follow.after(Step::React).before(Step::Sync).run_if(in_state(MODE)));
}

fn choose(
    mut actions: MessageReader<SandboxAction>,
    mut gestures: MessageReader<Gesture>,
    mut following: ResMut<Following>,
    mut tools: ResMut<Tools>,
    sandbox: Res<SandboxState>,
    view: Res<View>,
    mut notices: MessageWriter<Notice>,
) {
    let starting = |subject| Following { subject, left_at: None, document: sandbox.document() };
    for action in actions.read() {
        match action {
            SandboxAction::KeepInView if following.has_everything() => following.subject = None,
            SandboxAction::KeepInView => *following = starting(Some(Subject::Everything(Rect::default()))),
            SandboxAction::Tool(Tool::Follow) => _ = notices.write(Notice::Note("Click the object to follow.".into())),
            _ => {}
        }
    }
    for gesture in gestures.read() {
        if let Gesture::Press { at, is_secondary: false } = *gesture
            && tools.tool == Tool::Follow
            && tools.stamp.is_none()
        {
            let tracker = Tracker::near(sandbox.world(), at, (CLICK_REACH / view.zoom).clamp(2.0, 1000.0) as i32);
            *following = starting(tracker.map(Subject::Object));
            if tracker.is_some() {
                tools.choose(Tool::Brush);
            }
        }
    }
}

fn allow_zooming(
    mut actions: MessageReader<Action>,
    mut moves: MessageReader<ViewMove>,
    mut following: ResMut<Following>,
) {
    let keys = actions.read().filter(|action| matches!(action, Action::Zoom(_))).count();
    let scrolls = moves.read().filter(|step| matches!(step, ViewMove::Zoom { .. })).count();
    if keys + scrolls > 0 && !following.has_everything() {
        following.left_at = None;
    }
}

fn follow(
    mut following: ResMut<Following>,
    mut view: ResMut<View>,
    grid: Res<Grid>,
    pointer: Res<Pointer>,
    time: Res<Time>,
    mut tempo: ResMut<Tempo>,
    mut notices: MessageWriter<Notice>,
) {
    if following.left_at.is_some_and(|left_at| left_at != (view.centre, view.zoom))
        || following.document != grid.scene.number
    {
        following.subject = None;
    }
    let world = grid.world();
    let share = 1.0 - (-time.delta_secs_f64() / EASE).exp();
    // The board must not slide under a stroke.
    let is_free = !pointer.is_held();
    let is_moving = match &mut following.subject {
        None => return,
        Some(Subject::Object(tracker)) => {
            let Some(found) = (if grid.is_changed() { tracker.in_world(world) } else { Some(*tracker) }) else {
                following.subject = None;
                notices.write(Notice::Note("The object that you followed has gone.".into()));
                return;
            };
            *tracker = found;
            let zoom = view.zoom;
            let least = 1.0 - MAX_LAG / view.points_to(found.centre).max(MAX_LAG);
            is_free && view.glide(found.centre, zoom, share.max(least))
        }
        Some(Subject::Everything(frame)) => {
            let life = world.grid().bounds().unwrap_or_else(|| world.frame());
            let roomy = View::with_room(life);
            if !frame.encloses(life.grown(2)) || frame.longer_side() / 2 > roomy.longer_side() {
                *frame = roomy;
            }
            let zoom = view.fitting_zoom(*frame);
            let share = if view.visible().encloses(life) { share } else { 1.0 };
            is_free && view.glide(frame.middle(), zoom, share)
        }
    };
    following.left_at = Some((view.centre, view.zoom));
    tempo.ask_for(Tempo::Moving, is_moving);
}
