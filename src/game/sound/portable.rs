//! Output on every system but Linux, through `cpal`.

use std::{sync::mpsc, time::Duration};

use anyhow::{Context, Result};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use crate::sound::{Frame, Player};

/// The device is kept this many blocks of 10 ms ahead.
const BLOCKS_AHEAD: usize = 4;
/// A device that takes nothing for this long is taken for gone.
const PATIENCE: Duration = Duration::from_secs(2);

/// Returns when the player is done. Blocks go round between this thread, which fills them, and the device's.
pub fn play(player: &mut Player) -> Result<()> {
    let device = cpal::default_host().default_output_device().context("there is no audio device")?;
    let config = device.default_output_config()?.config();
    let channels = usize::from(config.channels.max(1));
    let rate = config.sample_rate;
    let (to_device, filled) = mpsc::sync_channel::<Vec<Frame>>(BLOCKS_AHEAD);
    let (to_player, played) = mpsc::sync_channel(BLOCKS_AHEAD + 1);
    let mut block = Vec::new();
    let mut at = 0;
    let feed = move |samples: &mut [f32], _: &cpal::OutputCallbackInfo| {
        samples.fill(0.0);
        for speakers in samples.chunks_mut(channels) {
            if at == block.len() {
                let Ok(next) = filled.try_recv() else { return };
                to_player.try_send(std::mem::replace(&mut block, next)).ok();
                at = 0;
            }
            speakers.iter_mut().zip(block[at]).for_each(|(speaker, sample)| *speaker = sample);
            at += 1;
        }
    };
    let stream = device.build_output_stream(config, feed, |_| {}, Some(PATIENCE))?;
    player.start(rate);
    let send = |player: &mut Player, mut block: Vec<Frame>| {
        block.resize(rate as usize / 100 + 1, [0.0; 2]);
        player.fill(&mut block);
        to_device.send(block).ok();
    };
    (0..BLOCKS_AHEAD).for_each(|_| send(player, Vec::new()));
    stream.play()?;
    while !player.is_done() {
        send(player, played.recv_timeout(PATIENCE).context("the audio device stopped")?);
    }
    Ok(())
}
