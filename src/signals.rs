//! Ctrl-C, `kill` and a closed terminal, as one request to save and stop.

use std::{
    sync::OnceLock,
    time::{Duration, Instant},
};

/// The exit status after a request.
pub const INTERRUPTED: u8 = 130;
/// Signals this close together are one request: `timeout`, for one, sends its signal twice.
const ECHO: Duration = Duration::from_secs(1);

static FIRST_REQUEST: OnceLock<Instant> = OnceLock::new();
static STOP: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// From here on, a request calls `stop`, and asking again ends the program at once. Only the first call counts.
pub fn on_request(stop: impl Fn() + Send + Sync + 'static) {
    if STOP.set(Box::new(stop)).is_ok() {
        listen();
    }
}

pub fn was_requested() -> bool {
    FIRST_REQUEST.get().is_some()
}

/// A request that did not come as a signal, such as Ctrl-C on a terminal in raw mode.
pub fn request() {
    FIRST_REQUEST.get_or_init(Instant::now);
    if let Some(stop) = STOP.get() {
        stop();
    }
}

fn request_or_insist() {
    if FIRST_REQUEST.get().is_some_and(|first| first.elapsed() > ECHO) {
        std::process::exit(INTERRUPTED.into());
    }
    request();
}

// Where a handler cannot be set, a signal ends the program and files stay as they were, which is safe too.
#[cfg(not(unix))]
fn listen() {
    ctrlc::set_handler(request_or_insist).ok();
}

#[cfg(unix)]
fn listen() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let wanted = [SIGINT, SIGTERM].into_iter().chain((!ignores_hang_up()).then_some(SIGHUP));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
    // A closing terminal and its shell may both hang up, and neither is anyone's wish to give up the save.
    let take = |signal| if signal == SIGHUP { request() } else { request_or_insist() };
    std::thread::spawn(move || signals.forever().for_each(take));
}

/// Whether the program was started to outlive its terminal, as by `nohup`.
#[cfg(unix)]
fn ignores_hang_up() -> bool {
    use std::io::IsTerminal;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    // Without `/proc`, `nohup` shows in having taken both outputs off the terminal.
    let is_off_terminal = || !std::io::stdout().is_terminal() && !std::io::stderr().is_terminal();
    ignored.map_or_else(is_off_terminal, |mask| mask >> (signal_hook::consts::SIGHUP - 1) & 1 == 1)
}
