//! The mixer on a thread of its own, and the remote that never waits for it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
        mpsc::{self, Receiver, SyncSender},
    },
    time::{Duration, Instant},
};

use super::{Frame, activity::Activity, cue::Cue, mixer::Mixer};

/// Requests past this many are dropped, as they would be heard too late.
const QUEUE: usize = 128;
/// A device stays open through this many seconds of silence, as opening one may take a moment.
const LINGER: usize = 2;

enum Request {
    Cue(Cue),
    Activity(Activity),
}

pub struct Remote {
    requests: SyncSender<Request>,
    /// The bits of an `f32`. Unlike a request, it cannot be dropped.
    volume: Arc<AtomicU32>,
}

pub struct Player {
    requests: Receiver<Request>,
    volume: Arc<AtomicU32>,
    /// The request that ended the last wait.
    first: Option<Request>,
    mixer: Mixer,
    rate: u32,
    silent_frames: usize,
}

/// The volume starts at 0.
pub fn connect() -> (Remote, Player) {
    let (sender, receiver) = mpsc::sync_channel(QUEUE);
    let volume = Arc::new(AtomicU32::new(0));
    let remote = Remote { requests: sender, volume: Arc::clone(&volume) };
    let rate = Player::USUAL_RATE;
    (remote, Player { requests: receiver, volume, first: None, mixer: Mixer::new(rate), rate, silent_frames: 0 })
}

impl Remote {
    /// From 0 to 1.
    pub fn set_volume(&self, volume: f32) {
        self.volume.store(volume.to_bits(), Ordering::Relaxed);
    }

    pub fn is_audible(&self) -> bool {
        f32::from_bits(self.volume.load(Ordering::Relaxed)) > 0.0
    }

    pub fn play(&self, cue: Cue) {
        self.send(Request::Cue(cue));
    }

    pub fn follow(&self, activity: Activity) {
        self.send(Request::Activity(activity));
    }

    fn send(&self, request: Request) {
        if self.is_audible() {
            self.requests.try_send(request).ok();
        }
    }
}

impl Player {
    /// Frames a second, until [`Self::start`] says otherwise.
    pub const USUAL_RATE: u32 = 48_000;

    /// Sleeps until there is something to play. Returns false once the remote is gone.
    pub fn wait(&mut self) -> bool {
        self.first = self.requests.recv().ok();
        self.first.is_some()
    }

    /// Drops whatever is asked for a while.
    pub fn ignore_for(&mut self, time: Duration) {
        let end = Instant::now() + time;
        self.first = None;
        while let Some(left) = end.checked_duration_since(Instant::now())
            && self.requests.recv_timeout(left).is_ok()
        {}
    }

    /// Begins afresh, for a device that takes `rate` frames a second.
    pub fn start(&mut self, rate: u32) {
        self.mixer = Mixer::new(rate);
        self.rate = rate;
        self.silent_frames = 0;
    }

    pub fn fill(&mut self, frames: &mut [Frame]) {
        self.mixer.set_volume(f32::from_bits(self.volume.load(Ordering::Relaxed)));
        for request in self.first.take().into_iter().chain(self.requests.try_iter()) {
            match request {
                Request::Cue(cue) => self.mixer.play(cue),
                Request::Activity(activity) => self.mixer.follow(activity),
            }
        }
        self.silent_frames = if self.mixer.is_silent() { self.silent_frames + frames.len() } else { 0 };
        self.mixer.fill(frames);
    }

    /// Whether it has been silent for so long that the device can be closed.
    pub fn is_done(&self) -> bool {
        self.silent_frames >= LINGER * self.rate as usize
    }
}
