//! `kindred watch` in a real pseudo-terminal: `cargo test --release --test terminal`. Needs tmux.

#![allow(dead_code, reason = "the helpers are shared with other tests")]

#[path = "../suite/folder.rs"]
mod folder;

use std::{fs, process::Command};

use folder::{Folder, wait_for};
use kindred::world::{CellGrid, Rect, World};

/// A shell in a tmux server of its own.
struct Terminal(Folder);

impl Terminal {
    /// Runs `watch` on a world of 200 × 100 with a blinker in the middle and a block of another species far left.
    fn watch(environment: &str, options: &str) -> Self {
        let terminal = Self(Folder::new());
        let mut world = World::new(CellGrid::new(200, 100), 2);
        world.grid_mut().fill(Rect::new(190, 50, 3, 1), Some(0));
        world.grid_mut().fill(Rect::new(99, 50, 3, 1), Some(0));
        world.grid_mut().fill(Rect::new(7, 50, 2, 2), Some(1));
        terminal.0.save("in.xml", &world);
        let watch = format!("env -u NO_COLOR {environment} {} watch in.xml {options}", env!("CARGO_BIN_EXE_kindred"));
        let script = format!(
            "echo earlier; stty -g > before; sh -c 'echo $$ > pid; exec {watch}'; status=$?; stty \
             -g > after; echo exit $status; sleep 600"
        );
        terminal.tmux(&["new-session", "-d", "-x", "80", "-y", "21", &script]);
        terminal
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let done = Command::new("tmux")
            .args(["-u", "-f", "/dev/null", "-S", "socket"])
            .args(arguments)
            .current_dir(self.0.path(""))
            .output();
        String::from_utf8(done.expect("tmux is not installed").stdout).unwrap()
    }

    #[track_caller]
    fn wait_to_see(&self, text: &str) -> String {
        wait_for(text, || self.tmux(&["capture-pane", "-p"]).contains(text));
        self.tmux(&["capture-pane", "-p", "-e"])
    }

    #[track_caller]
    fn assert_restored(&self, status: &str) {
        self.wait_to_see(status);
        assert_eq!(self.tmux(&["display", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}"]).trim(), "0 1 1");
        assert_eq!(fs::read(self.0.path("before")).unwrap(), fs::read(self.0.path("after")).unwrap());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
fn it_pauses_steps_pans_resizes_and_saves() {
    let terminal = Terminal::watch("COLORTERM=truecolor", "--speed 0.001 -o out.xml");
    let screen = terminal.wait_to_see("generation 0  0.001 gen/s  Tide 6  Ember 4");
    assert!(screen.contains("38;2;63;169;255") && screen.contains("▄▄▄") && !screen.contains("▀▀"), "{screen}");
    terminal.tmux(&["send-keys", "Space", ".", ".", "."]);
    assert!(!terminal.wait_to_see("generation 3  paused").contains("▄▄▄"));
    terminal.tmux(&["send-keys", "Left", "Left", "Left"]);
    terminal.wait_to_see("▀▀");
    terminal.tmux(&["resize-window", "-x", "130", "-y", "30"]);
    assert_eq!(terminal.wait_to_see("f fits").lines().position(|line| line.contains("generation 3")), Some(29));
    terminal.tmux(&["send-keys", "q"]);
    terminal.assert_restored("earlier\nexit 0");
    assert_eq!(terminal.0.open("out.xml").generation, 3);
}

#[test]
fn it_ends_after_its_iterations_and_honours_no_color() {
    let terminal = Terminal::watch("NO_COLOR=1", "-n 30 --speed 60");
    terminal.assert_restored("exit 0");
    let screen = terminal.wait_to_see("generation 30");
    assert!(screen.contains("▄▄▄") && !screen.contains('\x1b'), "{screen}");
}

#[test]
fn ctrl_c_restores_the_terminal() {
    let terminal = Terminal::watch("", "");
    terminal.wait_to_see("generation");
    terminal.tmux(&["send-keys", "C-c"]);
    terminal.assert_restored("exit 130");
}

#[test]
fn a_signal_saves_and_restores_the_terminal() {
    let terminal = Terminal::watch("", "-o out.xml");
    terminal.wait_to_see("generation");
    assert!(
        Command::new("sh").args(["-c", "kill $(cat pid)"]).current_dir(terminal.0.path("")).status().unwrap().success()
    );
    terminal.assert_restored("exit 130");
    assert!(terminal.0.path("out.xml").exists());
}

#[test]
fn closing_the_terminal_saves_and_ends() {
    let terminal = Terminal::watch("", "-o out.xml");
    terminal.wait_to_see("generation");
    let process = format!("/proc/{}/stat", fs::read_to_string(terminal.0.path("pid")).unwrap().trim());
    terminal.tmux(&["kill-server"]);
    wait_for("the program to end", || !fs::read_to_string(&process).is_ok_and(|state| !state.contains(") Z")));
    assert_eq!(terminal.0.open("out.xml").grid().population(), 10);
}
