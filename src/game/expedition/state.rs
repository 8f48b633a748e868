//! The run under way, what is shown of it, and saving after every move.

use bevy::prelude::*;

use crate::{
    engine::Engine,
    game::{
        board::Inspector,
        grid::{GroundRole, OnBoard},
        mode::Mode,
        persistence::{DataFolder, Preferences},
        schedule::Step,
        tempo::Tempo,
        ui::Notice,
    },
    play::{
        expedition::{
            Choice, Fight, PastRun, Record, Run, Setup, Showing, Stage,
            board::{Board, Facing},
            outlook::Outlook,
            wording,
        },
        field::Field,
        job::Job,
        pace::Pace,
        playback::Playback,
        store::{Slot, Store},
    },
    world::{CellGrid, World},
};

pub const MODE: Mode = Mode("Expedition");

#[derive(Resource)]
pub struct ExpeditionState {
    run: Option<Run>,
    /// Whether the camp stands in front of the run.
    pub is_in_camp: bool,
    pub record: Record,
    /// What the run that has just ended unlocked.
    pub unlocked: Vec<String>,
    /// The card in the player's fingers, as a place in the hand.
    pub held: Option<usize>,
    pub facing: Facing,
    pub pace: Pace,
    /// The turn that is playing out, with the fight as it was planned. The run is past it already.
    pub showing: Option<(Showing, Fight)>,
    /// The line on the last turn.
    pub report: Option<String>,
    reporting: Option<Job<String>>,
    preparing: Option<Job<Option<Fight>>>,
    /// The board with the plan on it.
    still: Field,
    scene: u64,
    is_unsaved: bool,
    unsaved_runs: Vec<PastRun>,
}

impl ExpeditionState {
    /// Also while the camp is up.
    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    pub fn has_run_under_way(&self) -> bool {
        self.run().is_some_and(|run| run.outcome().is_none())
    }

    /// The fight on screen.
    pub fn fight(&self) -> Option<&Fight> {
        let shown = self.showing.as_ref().map(|(_, fight)| fight);
        shown.or(self.run()?.fight()).filter(|_| !self.is_in_camp)
    }

    /// The same, while the player may play cards in it.
    pub fn planning(&self) -> Option<&Fight> {
        self.fight().filter(|fight| self.showing.is_none() && fight.board.outcome().is_none())
    }

    /// The board as far as the player has seen it, without the plan.
    pub fn board(&self) -> Option<&Board> {
        let fight = self.fight()?;
        Some(self.showing.as_ref().map_or(&fight.board, |(showing, _)| &showing.board))
    }

    /// Every move goes through this, so that it is shown and saved.
    pub fn change_run<T>(&mut self, change: impl FnOnce(&mut Run) -> T) -> Option<T> {
        let result = change(self.run.as_mut()?);
        self.is_unsaved = true;
        self.refresh();
        Some(result)
    }

    fn refresh(&mut self) {
        self.still = self.run().and_then(Run::fight).map_or_else(no_board, |fight| Field::new(fight.planned().world));
    }

    /// A run under way is given up.
    pub fn start(&mut self, setup: Setup) {
        if let Some(run) = self.run().filter(|run| run.outcome().is_none() && run.victories().next().is_some()) {
            self.add_to_record(PastRun::of(run));
        }
        self.run = Some(Run::new(setup, self.record.bosses_beaten()));
        self.is_in_camp = false;
        self.showing = None;
        self.preparing = None;
        self.choose(Choice::Take(0));
    }

    pub fn choose(&mut self, choice: Choice) -> bool {
        self.held = None;
        self.report = None;
        self.reporting = None;
        self.scene += 1;
        self.change_run(|run| run.choose(choice)) == Some(true)
    }

    /// Plays the planned turn at once, and starts to show it.
    pub fn commit(&mut self) {
        let Some(fight) = self.planning().cloned() else { return };
        let board = fight.planned();
        self.showing = Some((Showing::new(board.clone(), self.pace), fight));
        self.reporting = Some(Job::spawn(|_| wording::report(&Outlook::of(board))));
        self.held = None;
        self.report = None;
        self.change_run(|run| run.commit(&mut Engine::single_threaded()));
        if let Some(run) = self.run().filter(|run| run.outcome().is_some()) {
            self.add_to_record(PastRun::of(run));
        }
    }

    fn add_to_record(&mut self, run: PastRun) {
        self.unlocked = self.record.add(run.clone());
        self.unsaved_runs.push(run);
    }
}

fn no_board() -> Field {
    Field::new(World::new(CellGrid::new(1, 1), 1))
}

impl OnBoard for ExpeditionState {
    const MODE: Mode = MODE;
    const GROUND: GroundRole = GroundRole::Unseen;

    fn scene(&self) -> u64 {
        self.scene
    }

    fn playback(&self) -> &dyn Playback {
        self.showing.as_ref().map_or(&self.still, |(showing, _)| showing)
    }

    fn playback_mut(&mut self) -> &mut dyn Playback {
        match &mut self.showing {
            Some((showing, _)) => showing,
            None => &mut self.still,
        }
    }
}

/// This window's file for its run, from the first visit on.
#[derive(Resource)]
struct RunFile(Slot);

/// A saved run, checked as it is read.
#[derive(serde::Deserialize)]
#[serde(try_from = "Run")]
struct PlayableRun(Run);

impl TryFrom<Run> for PlayableRun {
    type Error = &'static str;

    fn try_from(run: Run) -> Result<Self, Self::Error> {
        if run.is_sound() { Ok(Self(run)) } else { Err("its parts do not fit together") }
    }
}

pub fn plugin(app: &mut App) {
    app.insert_resource(ExpeditionState {
        run: None,
        is_in_camp: true,
        record: Record::default(),
        unlocked: Vec::new(),
        held: None,
        facing: Facing::East,
        pace: Pace::new(12.0),
        showing: None,
        report: None,
        reporting: None,
        preparing: None,
        still: no_board(),
        scene: 0,
        is_unsaved: false,
        unsaved_runs: Vec::new(),
    });
    let set_inspector = |wanted| move |mut inspector: ResMut<Inspector>| *inspector = wanted;
    app.add_systems(
        OnEnter(MODE),
        (load_record, load.run_if(not(resource_exists::<RunFile>)), set_inspector(Inspector::Hidden)).chain(),
    );
    app.add_systems(OnExit(MODE), set_inspector(Inspector::default()));
    app.add_systems(Update, (follow_jobs, save).chain().in_set(Step::React).run_if(resource_exists::<RunFile>));
}

/// On every visit, since another window may have added to it.
fn load_record(folder: Res<DataFolder>, mut state: ResMut<ExpeditionState>) {
    state.record = folder.load(Record::FILE).unwrap_or_default();
}

fn load(
    mut commands: Commands,
    folder: Res<DataFolder>,
    mut state: ResMut<ExpeditionState>,
    mut preferences: ResMut<Preferences>,
) {
    let (slot, saved) = Slot::claim(&folder, "expedition", |saved: &PlayableRun| saved.0.outcome().is_none());
    state.run = saved.map(|saved| saved.0);
    state.is_in_camp = !state.has_run_under_way();
    state.refresh();
    // A newcomer learns by playing, and has nothing to choose in the camp.
    if state.run.is_none() && !preferences.has_seen_expedition {
        state.start(Setup::plain(Setup::fresh_seed()));
    }
    preferences.has_seen_expedition = true;
    commands.insert_resource(RunFile(slot));
}

fn follow_jobs(mut state: ResMut<ExpeditionState>, mut tempo: ResMut<Tempo>, mut notices: MessageWriter<Notice>) {
    if state.showing.is_none()
        && let Some(report) = Job::collect(&mut state.reporting)
    {
        state.report = report.ok();
    }
    match Job::collect(&mut state.preparing) {
        Some(Ok(Some(fight))) => _ = state.change_run(|run| run.stage = Stage::Fight(fight.into())),
        Some(Err(crash)) => {
            notices.write(Notice::Error(format!("The fight could not be made: {crash}.")));
            state.is_in_camp = true;
        }
        _ => {}
    }
    if let Some(run) = state.run().filter(|run| run.stage == Stage::Arriving && !state.is_in_camp).cloned() {
        state.preparing.get_or_insert_with(|| Job::spawn(move |_| run.prepare_fight()));
    }
    tempo.ask_for(Tempo::Moving, state.preparing.is_some() || (state.reporting.is_some() && state.showing.is_none()));
}

fn save(mut state: ResMut<ExpeditionState>, file: Res<RunFile>, folder: Res<DataFolder>) {
    for run in state.unsaved_runs.drain(..) {
        Store::update(&folder, Record::FILE, |record: &mut Record| record.runs.push(run));
    }
    if std::mem::take(&mut state.is_unsaved)
        && let Some(run) = state.run()
    {
        file.0.save(run.clone());
    }
}
