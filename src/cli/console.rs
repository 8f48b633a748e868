//! Leaving the console that Windows opens for a program that is started from the desktop.
//!
//! Kindred is a console program, so that its commands print and a shell waits for them. From Windows 11 24H2 on, its
//! manifest keeps that console from opening at all.

use std::{
    env,
    io::{IsTerminal, stdout},
    os::windows::process::CommandExt,
    process::{Command, Stdio},
};

const DETACHED_PROCESS: u32 = 8;

/// Starts the game again without a console, if this one is its own. Returns whether it did.
pub fn relaunch_without_it() -> bool {
    // In a shell, the command that was typed has moved the cursor.
    let is_own = stdout().is_terminal() && crossterm::cursor::position().is_ok_and(|cursor| cursor == (0, 0));
    let relaunch = |program| {
        let mut game = Command::new(program);
        game.args(env::args_os().skip(1)).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        game.creation_flags(DETACHED_PROCESS).spawn()
    };
    is_own && env::current_exe().and_then(relaunch).is_ok()
}
