//! Files that are made from the world and never read again: pictures, animations and tables.

mod dialog;
mod legend;
mod order;

use std::io;

use bevy::prelude::*;

pub use self::dialog::AskToExport;
use super::{files::name_for, state::SandboxState};
use crate::{
    formats::Replacement,
    game::{
        schedule::Step,
        shell::{Browse, Purpose, SaveTo},
    },
    world::Progress,
};

type Writer = Box<dyn FnOnce(&mut Replacement, &Progress) -> io::Result<()> + Send + Sync>;

/// Asks the player for a name, and then writes that file in the background.
#[derive(Message)]
pub struct Export {
    purpose: Purpose,
    /// Follows the world's name in the one that is suggested.
    ending: &'static str,
    write: Writer,
}

impl Export {
    pub fn new(
        purpose: Purpose,
        ending: &'static str,
        write: impl FnOnce(&mut Replacement, &Progress) -> io::Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self { purpose, ending, write: Box::new(write) }
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<Export>().add_systems(PreUpdate, name_and_write.in_set(Step::Apply));
    app.add_plugins(dialog::plugin);
}

fn name_and_write(
    mut exports: ResMut<Messages<Export>>,
    mut choices: MessageReader<SaveTo>,
    mut sandbox: ResMut<SandboxState>,
    mut browse: MessageWriter<Browse>,
    mut unnamed: Local<Option<Export>>,
) {
    if let Some(export) = exports.drain().last() {
        browse.write(name_for(export.purpose, &sandbox, export.ending));
        *unnamed = Some(export);
    }
    for SaveTo(purpose, path) in choices.read() {
        if let Some(export) = unnamed.take_if(|export| export.purpose == *purpose) {
            sandbox.export("Export", path.clone(), export.write);
        }
    }
}
