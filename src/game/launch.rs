//! Opening the window, or saying plainly why it cannot open.

use std::{
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
    sync::OnceLock,
};

use anyhow::{Context, Result, anyhow, bail};
use bevy::{
    app::TerminalCtrlCHandlerPlugin,
    log::{Level, LogPlugin},
    prelude::*,
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin},
};
use bevy_egui::EguiPlugin;

use super::{messages::OpenFile, persistence::DataFolder, plugins, probe, sandbox::SandboxState, sound, window};
use crate::{
    play::{gallery::exhibits, job::yield_to_the_window, sandbox::Sandbox, store::Store},
    world,
};

/// The first panic of any thread.
static CAUSE: OnceLock<String> = OnceLock::new();

/// Runs the game until its window closes.
pub fn play(file: Option<PathBuf>) -> Result<()> {
    // One core is left to the window, which never waits for the pool.
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    rayon::ThreadPoolBuilder::new()
        .start_handler(|_| yield_to_the_window())
        .num_threads((cores - 1).max(1))
        .build_global()
        .context("cannot start the threads")?;
    let store = Store::at(&data_folder()?);
    // Bevy and its libraries panic when a display, an adapter or a system library is missing.
    panic::set_hook(Box::new(|info| {
        let place = info.location().map_or(String::new(), |place| {
            format!(" ({}:{})", place.file().rsplit("src").next().unwrap_or(""), place.line())
        });
        debug!("{info}");
        CAUSE.get_or_init(|| format!("{}{place}", info.payload_as_str().unwrap_or("unknown cause")));
    }));
    match panic::catch_unwind(AssertUnwindSafe(|| app(store, file).run())) {
        Ok(AppExit::Error(_)) => {
            bail!("the graphics driver failed; any unsaved work will be offered at the next start")
        }
        Ok(_) => Ok(()),
        Err(_) => Err(anyhow!(explain(CAUSE.get().map_or("unknown cause", String::as_str)))),
    }
}

fn data_folder() -> Result<PathBuf> {
    let usual = || directories::ProjectDirs::from("", "", "Kindred").map(|folders| folders.data_dir().to_owned());
    std::env::var_os("KINDRED_HOME")
        .map(PathBuf::from)
        .or_else(usual)
        .context("there is no home folder for settings; set KINDRED_HOME")
}

fn explain(cause: &str) -> String {
    const COMMANDS: &str = "Commands such as `kindred run` need none.";
    let library = cause
        .split(|c: char| !(c.is_ascii_alphanumeric() || "-_.".contains(c)))
        .find(|word| word.starts_with("lib") && word.contains(".so"));
    match library {
        Some(library) => format!("the game needs the system library {library}, which could not be loaded. {COMMANDS}"),
        None if cause.contains("event loop") => format!("the game found no display to open its window on. {COMMANDS}"),
        None if cause.contains("GPU") || cause.contains("surface") => {
            format!(
                "the game found no graphics adapter; it needs a Vulkan, Metal or DirectX 12 driver, \
                 such as mesa-vulkan-drivers. {COMMANDS}"
            )
        }
        None => format!("the game stopped: {cause}"),
    }
}

fn app(store: Store, file: Option<PathBuf>) -> App {
    let opening = &exhibits()[0];
    let mut sandbox =
        Sandbox::new(if file.is_some() { world::World::new(world::CellGrid::new(96, 60), 1) } else { opening.world() });
    if file.is_none() {
        sandbox.pace.speed = opening.speed;
        sandbox.play();
    }
    let window = Window { title: "Kindred".into(), name: Some("kindred".into()), ..default() };
    let bevy = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        // A paused game draws few frames, and each must be complete.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        // A frame drawn while the next is prepared arrives later, and less evenly.
        .disable::<PipelinedRenderingPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>()
        // Only errors, unless RUST_LOG asks for more.
        .set(LogPlugin { level: Level::ERROR, filter: String::new(), ..default() });
    let mut app = App::new();
    app.add_plugins((bevy, EguiPlugin::default()))
        .insert_resource(DataFolder(store))
        .insert_resource(SandboxState(sandbox));
    app.add_plugins((plugins::plugin, window::plugin, sound::open_speaker, probe::plugin));
    app.world_mut().write_message_batch(file.map(OpenFile));
    app
}
