//! The game's sound, recorded from a `PulseAudio` server of its own.

use std::{
    fs,
    process::{Command, Stdio},
};

use kindred::{
    sound::Frame,
    world::{CellGrid, World},
};

use crate::{
    desktop::Desktop,
    folder::{Owned, wait_for},
    listening::{RATE, is_silence, peak},
};

struct Recording<'a> {
    desktop: &'a Desktop,
    _recorder: Owned,
    _server: Owned,
}

fn program(desktop: &Desktop, name: &str) -> Command {
    let mut command = Command::new(name);
    command.env_clear().env("PATH", env!("PATH")).stdout(Stdio::null()).stderr(Stdio::null());
    command.env("HOME", desktop.folder.path("")).env("XDG_RUNTIME_DIR", desktop.folder.path(""));
    command
}

/// A client that can reach no other server.
fn client(desktop: &Desktop, name: &str) -> Command {
    let mut command = program(desktop, name);
    command.arg(format!("--server=unix:{}", desktop.folder.path("pulse/native").display()));
    command
}

impl<'a> Recording<'a> {
    fn start(desktop: &'a Desktop) -> Self {
        let mut server = program(desktop, "pulseaudio");
        server.args(["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]);
        server.args(["-L", "module-native-protocol-unix", "-L", "module-null-sink rate=48000 format=float32le"]);
        let server = Owned(server.spawn().expect("pulseaudio is not installed"));
        wait_for("the server", || client(desktop, "pactl").arg("info").status().unwrap().success());
        let mut recorder = client(desktop, "parec");
        recorder.args(["--device=null.monitor", "--format=float32le", "--rate=48000", "--latency-msec=20"]);
        recorder.stdout(fs::File::create(desktop.folder.path("recording")).unwrap());
        Self { desktop, _recorder: Owned(recorder.spawn().unwrap()), _server: server }
    }

    fn last_second(&self) -> Option<Vec<Frame>> {
        let bytes = fs::read(self.desktop.folder.path("recording")).unwrap();
        let samples: Vec<f32> = bytes.as_chunks().0.iter().map(|&sample| f32::from_le_bytes(sample)).collect();
        samples.as_chunks().0.rchunks_exact(RATE).next().map(<[Frame]>::to_vec)
    }

    fn wait_for_sound(&self) {
        wait_for("sound", || self.last_second().is_some_and(|frames| (0.003..0.3).contains(&peak(&frames))));
    }

    fn wait_for_silence(&self) {
        wait_for("silence", || self.last_second().is_some_and(|frames| is_silence(&frames)));
        wait_for("the game to let go of the device", || {
            let mut list = client(self.desktop, "pactl");
            list.args(["list", "short", "sink-inputs"]).stdout(Stdio::piped()).output().unwrap().stdout.is_empty()
        });
    }
}

#[test]
fn sound_follows_play_and_mute_and_outlives_its_server() {
    let mut desktop = Desktop::new();
    let mut blinker = World::new(CellGrid::new(20, 20), 1);
    (9..12).for_each(|x| blinker.grid_mut().set(x, 10, Some(0)));
    desktop.folder.save("blinker.xml", &blinker);
    desktop.start("blinker.xml");
    desktop.input("key space");
    wait_for("play with no server", || desktop.frames().last().unwrap().1 > 3);

    let recording = Recording::start(&desktop);
    recording.wait_for_sound();
    desktop.input("key m");
    recording.wait_for_silence();
    desktop.input("key m");
    recording.wait_for_sound();
    drop(recording);

    let recording = Recording::start(&desktop);
    recording.wait_for_sound();
    desktop.input("key space");
    recording.wait_for_silence();
    assert_eq!(fs::read_to_string(desktop.folder.path("stderr")).unwrap(), "");
}
