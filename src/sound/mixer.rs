//! Cues and the texture, as one stream of samples.

use super::{
    Frame,
    activity::Activity,
    cue::Cue,
    limiter::Limiter,
    oscillator::Oscillator,
    reverb::{RING, Reverb},
    texture::Texture,
};

/// No cue starts while this many notes sound, which bounds the cost.
const MAX_NOTES: usize = 96;
/// A cue that comes again within this many seconds is heard once.
const SAME_MOMENT: f32 = 0.07;
/// The seconds that the gain takes to cross its whole range.
const FADE: f32 = 0.04;
/// The texture keeps time to within this many frames.
const BLOCK: usize = 128;

pub struct Mixer {
    rate: f32,
    notes: Vec<Oscillator>,
    texture: Texture,
    reverb: Reverb,
    limiter: Limiter,
    /// Each with the seconds until it may come again.
    recent_cues: Vec<(Cue, f32)>,
    /// The seconds until the last echo is gone.
    ringing: f32,
    gain: f32,
    wanted_gain: f32,
}

impl Mixer {
    /// For `rate` frames a second, at full volume.
    pub fn new(rate: u32) -> Self {
        let rate = rate as f32;
        Self {
            rate,
            notes: Vec::with_capacity(2 * MAX_NOTES),
            texture: Texture::new(),
            reverb: Reverb::new(rate),
            limiter: Limiter::new(rate),
            recent_cues: Vec::new(),
            ringing: 0.0,
            gain: 1.0,
            wanted_gain: 1.0,
        }
    }

    /// From 0 to 1. At 0, whatever is playing fades out and is forgotten.
    pub fn set_volume(&mut self, volume: f32) {
        // Squared, so that equal steps sound about equal.
        self.wanted_gain = if volume > 0.0 { volume.min(1.0).powi(2) } else { 0.0 };
        if self.is_silent() {
            self.gain = self.wanted_gain;
        }
    }

    pub fn play(&mut self, cue: Cue) {
        let is_repeat = self.recent_cues.iter().any(|&(other, _)| other == cue);
        if self.wanted_gain > 0.0 && !is_repeat && self.notes.len() < MAX_NOTES {
            self.recent_cues.push((cue, SAME_MOMENT));
            self.texture.hush(cue.hush());
            self.notes.extend(cue.notes().into_iter().map(|note| Oscillator::new(note, self.rate)));
        }
    }

    pub fn follow(&mut self, activity: Activity) {
        if self.wanted_gain > 0.0 {
            self.texture.follow(activity);
        }
    }

    /// Whether there will be only zeros until it is given something new.
    pub fn is_silent(&self) -> bool {
        self.notes.is_empty() && self.ringing <= 0.0 && self.texture.is_idle()
    }

    pub fn fill(&mut self, frames: &mut [Frame]) {
        frames.fill([0.0; 2]);
        frames.chunks_mut(BLOCK).for_each(|block| self.mix(block));
    }

    fn mix(&mut self, block: &mut [Frame]) {
        let seconds = block.len() as f32 / self.rate;
        self.recent_cues.iter_mut().for_each(|(_, left)| *left -= seconds);
        self.recent_cues.retain(|&(_, left)| left > 0.0);
        self.notes.extend(self.texture.advance(seconds).map(|note| Oscillator::new(note, self.rate)));
        if !self.notes.is_empty() {
            self.ringing = RING;
        }
        if self.ringing <= 0.0 {
            return;
        }
        self.notes.iter_mut().for_each(|note| note.add_to(block));
        self.notes.retain(|note| !note.is_over());
        let most_change = 1.0 / (FADE * self.rate);
        for frame in block {
            self.gain += (self.wanted_gain - self.gain).clamp(-most_change, most_change);
            *frame = self.limiter.pass(self.reverb.pass(*frame)).map(|sample| sample * self.gain);
        }
        self.ringing -= seconds;
        if self.gain <= 0.0 {
            self.notes.clear();
            self.texture = Texture::new();
            self.ringing = 0.0;
        }
        if self.ringing <= 0.0 {
            self.reverb.clear();
        }
    }
}
