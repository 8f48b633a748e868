//! The sandbox: one world to edit, run, rewind and save, with nothing that keeps its caller waiting.

mod documents;
mod files;
mod tasks;
mod time;

use std::path::PathBuf;

use self::{documents::Documents, tasks::TaskSlot, time::Journey};
pub use self::{
    files::SourceFile,
    tasks::{Finish, report},
};
use super::{
    history::{self, History, Moment},
    job::Job,
    pace::Pace,
    runner::Runner,
    selection::SelectionEdit,
    settling::Settled,
    store::Work,
    timeline::Timeline,
};
use crate::world::{MAX_MEMORY, Progress, Rect, SpeciesId, Stopped, World, usable_memory};

/// Edits of more cells than this are made in the background.
pub const MANY_CELLS: u64 = 400_000;
const GO_TO: &str = "Go to a generation";

/// Something that the player should hear about.
#[derive(Clone, Debug, PartialEq)]
pub enum SandboxEvent {
    Note(String),
    Warning(String),
    Error(String),
    /// A file was refused that would load if counted from 1.
    CountsFromOne(String, PathBuf),
    /// Another world is on the board.
    Replaced,
    /// The document of this number came from an autosave.
    Recovered(u64),
    /// The autosave is damaged, in this way.
    Unrecoverable(String),
    /// A file was opened or saved.
    Used(PathBuf),
    /// Text for the clipboard.
    Copied(String),
    /// A pattern to hold as a stamp.
    Picked(Box<World>),
}

pub struct Sandbox {
    now: Moment,
    history: History,
    /// The last action, while more of the same still joins it in one undo step.
    open_action: Option<&'static str>,
    pub pace: Pace,
    is_playing: bool,
    /// Holds playback during a stroke, so that a shape can be finished.
    pub is_held: bool,
    /// The generation that it is heading for.
    target: u64,
    journey: Option<Journey>,
    /// For journeys. Playing is stepped by whoever holds the board, through [`super::playback::Playback`].
    runner: Runner,
    /// Whether a cycle has been found since the last change by hand.
    has_cycle: bool,
    settling: Option<Job<Option<Settled>>>,
    settled: Option<Settled>,
    /// While there is a task, the world stands still and takes no edits.
    task: TaskSlot,
    /// A save or an export, which holds nothing up and which only the player cancels.
    writing: TaskSlot,
    documents: Documents,
    last_version: u64,
    pub events: Vec<SandboxEvent>,
}

impl Sandbox {
    pub fn new(world: World) -> Self {
        Self::with_budget(world, usable_memory(history::BUDGET))
    }

    pub fn with_budget(world: World, history_bytes: u64) -> Self {
        let mut documents = Documents::default();
        documents.mark_safe(0, 0);
        Self {
            target: world.generation,
            now: Moment::first(world, 0),
            history: History::new(history_bytes),
            open_action: None,
            pace: Pace::new(12.0),
            is_playing: false,
            is_held: false,
            journey: None,
            runner: Runner::default(),
            has_cycle: false,
            settling: None,
            settled: None,
            task: TaskSlot::default(),
            writing: TaskSlot::default(),
            documents,
            last_version: 0,
            events: Vec::new(),
        }
    }

    pub fn world(&self) -> &World {
        &self.now.field.world
    }

    pub fn timeline(&self) -> &Timeline {
        &self.now.timeline
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// The memory that the world and all its history take.
    pub fn bytes(&self) -> u64 {
        self.history.bytes(&self.now)
    }

    /// Changes when another world comes on the board.
    pub fn document(&self) -> u64 {
        self.now.document
    }

    pub fn has_unsaved_edits(&self) -> bool {
        !self.documents.is_safe(&self.now)
    }

    /// Every world with edits that were never saved: those that others have replaced, and this one.
    pub fn unsaved(&self) -> Vec<Work<'_>> {
        self.documents
            .shelved()
            .chain(self.has_unsaved_edits().then(|| (self.now.document, self.now.latest_work())))
            .collect()
    }

    /// Brings the last unsaved world that another replaced back to the board.
    pub fn show_unsaved(&mut self) {
        if let Some(world) = self.documents.take_newest() {
            self.replace_with_unsaved("Show an unsaved world", world);
        }
    }

    fn replace_with_unsaved(&mut self, action: &'static str, world: World) {
        self.replace(action, world);
        self.pause();
        self.new_version();
    }

    /// Starts an undo step, unless `joins` and the last one was the same action.
    fn begin(&mut self, action: &'static str, joins: bool) {
        if !joins || self.open_action != Some(action) {
            self.history.remember(action, &mut self.now);
        }
        self.open_action = joins.then_some(action);
    }

    /// Ends a stroke or a drag, so that the next is an undo step of its own.
    pub fn end_action(&mut self) {
        // Steps stay together, or holding the key would push every edit out of the history.
        self.open_action = self.open_action.filter(|action| *action == GO_TO);
        self.is_held = false;
    }

    fn new_version(&mut self) -> u64 {
        self.last_version += 1;
        self.now.version = self.last_version;
        self.last_version
    }

    /// Drops all that was worked out from the world before it was changed from outside.
    fn start_afresh(&mut self) {
        self.stop_running();
        self.forget_settling();
    }

    /// Makes a quick change. Changes of the same name are one undo step until [`Self::end_action`].
    pub fn edit(&mut self, action: &'static str, change: impl FnOnce(&mut World)) {
        if !self.task.is_busy() {
            let mut world = self.now.field.world.clone();
            change(&mut world);
            self.accept(action, world, true);
        }
    }

    /// Makes a change that touches about `cells` cells, in the background if they are many.
    pub fn edit_cells(&mut self, action: &'static str, cells: u64, change: impl FnOnce(&mut World) + Send + 'static) {
        self.try_edit_cells(action, cells, |world, _| {
            change(world);
            Ok(())
        });
    }

    /// [`Self::edit_cells`] for a change that could take long enough to be cancelled, or outgrow the memory.
    fn try_edit_cells(
        &mut self,
        action: &'static str,
        cells: u64,
        change: impl FnOnce(&mut World, &Progress) -> Result<(), Stopped> + Send + 'static,
    ) {
        let mut world = self.now.field.world.clone();
        self.work(action, cells > MANY_CELLS, move |progress| match change(&mut world, progress) {
            Ok(()) => Box::new(move |sandbox| sandbox.accept(action, world, false)),
            Err(why) => report(SandboxEvent::Error(format!("{action}: {why}."))),
        });
    }

    /// Changes the cells of `area`, painting with `species`.
    pub fn edit_selection(&mut self, edit: SelectionEdit, area: Rect, species: SpeciesId) {
        let cells = match edit {
            SelectionEdit::Clear => self.load_in(area) / 8,
            SelectionEdit::Fill => area.cells() / 8,
            SelectionEdit::Soup => area.cells(),
            _ => self.load_in(area),
        };
        self.try_edit_cells(edit.name(), cells, move |world, progress| {
            edit.apply(world, area, species, usable_memory(MAX_MEMORY), progress)
        });
    }

    /// The most organisms that `area` can hold now, as a measure of the work on it.
    pub fn load_in(&self, area: Rect) -> u64 {
        let grid = self.now.field.world.grid();
        area.cells().min(grid.population() + 50 * grid.weight())
    }

    fn accept(&mut self, action: &'static str, world: World, joins: bool) {
        let limit = usable_memory(MAX_MEMORY);
        if world.grid().bytes() > limit {
            self.events.push(SandboxEvent::Error(format!(
                "That would take more than the memory limit of {} MiB.",
                limit >> 20
            )));
        } else if world != self.now.field.world {
            self.begin(action, joins);
            self.now.field = self.now.field.edited(world);
            self.now.timeline.edit(&self.now.field);
            self.new_version();
            self.start_afresh();
        }
    }

    /// Puts a new, unnamed world on the board. Undo brings back the old one.
    pub fn replace(&mut self, action: &'static str, world: World) {
        self.events.extend(
            self.has_unsaved_edits().then(|| SandboxEvent::Note("Your unsaved world is one Undo away.".into())),
        );
        self.task.abandon();
        self.begin(action, false);
        self.last_version += 1;
        let version = self.last_version;
        self.documents.mark_safe(version, version);
        let new = Moment::first(world, version);
        let old = std::mem::replace(&mut self.now, new);
        self.history.account_for(&mut self.now);
        self.arrive_from(&old);
    }

    /// Follows up on another moment having come on the board.
    fn arrive_from(&mut self, old: &Moment) {
        self.start_afresh();
        if self.now.document != old.document {
            self.events.push(SandboxEvent::Replaced);
            if self.documents.switch(old, self.now.document) {
                self.events
                    .push(SandboxEvent::Warning("The oldest of your unsaved worlds is no longer autosaved.".into()));
            }
        }
    }

    /// [`Self::replace`], and plays at `speed`.
    pub fn start(&mut self, action: &'static str, world: World, speed: f64) {
        self.is_playing = world.grid().population() > 0;
        self.pace.speed = speed;
        self.replace(action, world);
    }

    /// [`Self::replace`] with a world that takes time to make.
    pub fn replace_later(
        &mut self,
        action: &'static str,
        make: impl FnOnce(&Progress) -> Result<World, String> + Send + 'static,
    ) {
        self.work(action, true, move |progress| match make(progress) {
            Ok(world) => Box::new(move |sandbox| {
                // An empty board is for drawing on.
                sandbox.is_playing &= world.grid().population() > 0;
                sandbox.replace(action, world);
            }),
            Err(why) => report(SandboxEvent::Error(why)),
        });
    }

    pub fn undo(&mut self) {
        self.travel(History::undo);
    }

    pub fn redo(&mut self) {
        self.travel(History::redo);
    }

    /// An edit that is still being made is only given up.
    fn travel(&mut self, go: fn(&mut History, &mut Moment)) {
        self.open_action = None;
        self.is_held = false;
        self.is_playing = false;
        let old = self.now.clone();
        if !self.task.abandon() {
            go(&mut self.history, &mut self.now);
        }
        self.arrive_from(&old);
    }

    /// Does some work, on another thread if it `is_long`, and then what it returns. One task runs at a time.
    pub fn work(&mut self, name: &'static str, is_long: bool, work: impl FnOnce(&Progress) -> Finish + Send + 'static) {
        if is_long || self.task.is_busy() {
            self.events.extend(self.task.start(name, work).err());
        } else {
            work(&Progress::new())(self);
        }
    }

    pub fn is_writing(&self) -> bool {
        self.writing.is_busy()
    }

    /// The name of the long work under way, and how far it has come.
    pub fn busy_with(&self) -> Option<(&'static str, f32)> {
        let journey =
            self.journey.as_ref().map(|journey| ("Run", journey.fraction(&self.now.field.world, self.target)));
        self.task.status().or(journey).or(self.writing.status())
    }

    /// Gives up the long work that [`Self::busy_with`] names, and pauses.
    pub fn cancel(&mut self) {
        if !self.task.abandon() && self.journey.is_none() {
            self.writing.ask_to_stop();
        }
        self.pause();
    }

    /// Whether anything is going on in the background.
    pub fn has_work(&self) -> bool {
        self.busy_with().is_some() || self.settling.is_some()
    }

    /// Takes in whatever the background has finished.
    pub fn collect_work(&mut self) {
        for finish in [self.writing.collect(), self.task.collect()].into_iter().flatten() {
            finish(self);
        }
        if let Some(settled) = Job::collect(&mut self.settling) {
            self.settled = settled.unwrap_or_else(|crash| {
                self.events.push(SandboxEvent::Warning(format!("Could not find when the world settled: {crash}.")));
                None
            });
        }
        self.continue_journey();
    }
}

impl Drop for Sandbox {
    /// A save that was asked for is finished, however the game ends.
    fn drop(&mut self) {
        self.writing.wait();
    }
}
