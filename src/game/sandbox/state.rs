//! The sandbox as a resource, the order of its systems, and passing on what happens in it.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::{
    game::{
        grid::{GroundRole, OnBoard},
        messages::ClipboardRequest,
        mode::Mode,
        schedule::{Layer, Step},
        tempo::Tempo,
        ui::Notice,
    },
    play::{
        playback::Playback,
        sandbox::{Sandbox, SandboxEvent},
    },
};

pub const MODE: Mode = Mode("Sandbox");

#[derive(Resource, Deref, DerefMut)]
pub struct SandboxState(pub Sandbox);

impl OnBoard for SandboxState {
    const MODE: Mode = MODE;
    const GROUND: GroundRole = GroundRole::Scenery;

    fn scene(&self) -> u64 {
        self.document()
    }

    fn playback(&self) -> &dyn Playback {
        &self.0
    }

    fn playback_mut(&mut self) -> &mut dyn Playback {
        &mut self.0
    }
}

#[derive(Message, Deref)]
pub struct SandboxNews(SandboxEvent);

/// Within [`Step::Apply`], while the sandbox is up.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Apply {
    /// Keys and panels.
    Requests,
    Gestures,
    /// What should see all of the frame's edits.
    Afterwards,
}

/// The sandbox's part of the layers, while it is up.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Show {
    Tabs,
    Tab,
    BottomBar,
    ToolStrip,
    Previews,
    InHand,
    Offers,
}

/// Exists while the sandbox waits, paused, to play on when it is up again.
#[derive(Resource)]
pub struct PlaysOnReturn;

pub fn plugin(app: &mut App) {
    app.add_message::<SandboxNews>();
    let apply = (Apply::Requests, Apply::Gestures, Apply::Afterwards).chain();
    app.configure_sets(PreUpdate, apply.in_set(Step::Apply).run_if(in_state(MODE)));
    let panels = (Show::Tabs, Show::Tab, Show::BottomBar, Show::ToolStrip).chain().in_set(Layer::Panels);
    let cards = (Show::InHand, Show::Offers).chain().in_set(Layer::Cards);
    app.configure_sets(
        EguiPrimaryContextPass,
        (panels, Show::Previews.in_set(Layer::Overlays), cards).run_if(in_state(MODE)),
    );
    // Its saves and long runs go on behind the other modes.
    app.add_systems(PreUpdate, collect_work.before(Step::Apply));
    app.add_systems(Update, announce.in_set(Step::Publish));
    app.add_systems(OnExit(MODE), leave).add_systems(OnEnter(MODE), play_on.run_if(resource_exists::<PlaysOnReturn>));
}

fn collect_work(mut sandbox: ResMut<SandboxState>, mut tempo: ResMut<Tempo>) {
    if sandbox.has_work() {
        sandbox.collect_work();
        tempo.ask_for(Tempo::Moving, true);
    }
}

fn announce(
    mut sandbox: ResMut<SandboxState>,
    mut news: MessageWriter<SandboxNews>,
    mut notices: MessageWriter<Notice>,
    mut clipboard: MessageWriter<ClipboardRequest>,
    mut tempo: ResMut<Tempo>,
) {
    let is_flat_out = sandbox.is_playing() && sandbox.pace.speed.is_infinite();
    tempo.ask_for(Tempo::Computing, is_flat_out || sandbox.busy_with().is_some());
    for event in std::mem::take(&mut sandbox.bypass_change_detection().events) {
        let is_success = matches!(event, SandboxEvent::Note(_) | SandboxEvent::Replaced | SandboxEvent::Picked(_));
        notices.write_batch(is_success.then_some(Notice::Success));
        match event {
            SandboxEvent::Note(text) => _ = notices.write(Notice::Note(text)),
            SandboxEvent::Warning(text) => _ = notices.write(Notice::Warning(text)),
            SandboxEvent::Error(text) => _ = notices.write(Notice::Error(text)),
            SandboxEvent::Copied(text) => _ = clipboard.write(ClipboardRequest::Write(text)),
            event => _ = news.write(SandboxNews(event)),
        }
    }
}

fn leave(mut commands: Commands, mut sandbox: ResMut<SandboxState>) {
    sandbox.end_action();
    if sandbox.is_playing() {
        sandbox.pause();
        commands.insert_resource(PlaysOnReturn);
    }
}

fn play_on(mut commands: Commands, mut sandbox: ResMut<SandboxState>) {
    sandbox.play();
    commands.remove_resource::<PlaysOnReturn>();
}

/// Brings the sandbox up, paused, from whichever mode is.
pub fn come_up_paused(commands: &mut Commands) {
    commands.remove_resource::<PlaysOnReturn>();
    commands.queue(|world: &mut World| {
        if *world.resource::<State<Mode>>() != MODE {
            world.resource_mut::<NextState<Mode>>().set(MODE);
        }
    });
}
