//! What any part of the game may ask for, without knowing which plugin sees to it.

use std::path::PathBuf;

use bevy::prelude::*;

use super::schedule::Step;
pub use crate::sound::Cue;
use crate::world::World;

/// A file to open, in whichever mode it is for.
#[derive(Message)]
pub struct OpenFile(pub PathBuf);

impl OpenFile {
    pub const LEVEL_EXTENSION: &str = "toml";

    pub fn is_level(&self) -> bool {
        self.0.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(Self::LEVEL_EXTENSION))
    }
}

/// A world to go on with in the sandbox. `action` names it for undo.
#[derive(Message)]
pub struct OpenWorld {
    pub action: &'static str,
    pub world: World,
}

#[derive(Message)]
pub enum ClipboardRequest {
    Write(String),
    /// Answered with [`Pasted`].
    Read,
}

#[derive(Message)]
pub struct Pasted(pub String);

impl Message for Cue {}

/// What the window is called, apart from the game's name.
#[derive(Resource, Default, PartialEq)]
pub struct WindowTitle(pub Option<String>);

pub fn plugin(app: &mut App) {
    app.add_message::<OpenFile>().add_message::<OpenWorld>().add_message::<ClipboardRequest>().add_message::<Pasted>();
    app.add_message::<Cue>().init_resource::<WindowTitle>();
}

/// Adds a message that lasts for one [`Step::Apply`], so that a mode being entered never hears what was meant for
/// the last one.
pub fn add_input<M: Message>(app: &mut App) {
    let forget = |mut messages: ResMut<Messages<M>>| messages.clear();
    app.add_message::<M>().add_systems(PreUpdate, forget.after(Step::Apply));
}
