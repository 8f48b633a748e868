//! The thread that holds the audio device, for as long as there is something to hear.

use std::{thread, time::Duration};

use bevy::prelude::*;

use super::Speaker;
#[cfg(not(target_os = "linux"))]
use super::portable::play;
#[cfg(target_os = "linux")]
use super::pulse::play;
use crate::sound;

/// How long a missing or failed device is left alone.
const RETRY: Duration = Duration::from_secs(3);

/// A plugin for the real window alone.
pub fn open_speaker(app: &mut App) {
    let (remote, mut player) = sound::connect();
    let serve = move || {
        while player.wait() {
            if let Err(error) = play(&mut player) {
                info!("no sound: {error:#}");
                player.ignore_for(RETRY);
            }
        }
    };
    if thread::Builder::new().name("sound".into()).spawn(serve).is_ok() {
        app.insert_resource(Speaker(remote));
    }
}
