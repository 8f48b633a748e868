//! "Which of these wins?": the button, the trial behind it, and replaying its seeds.

mod curves;
mod form;
mod seeds;
mod table;
mod view;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Button};

use self::{form::TrialForm, view::Focus};
use super::Part;
use crate::{
    game::{
        sandbox::{
            seeding::{SEED, SeedForm},
            state::{Apply, MODE, SandboxState},
        },
        schedule::{Layer, Step},
        tempo::Tempo,
        ui::{Screen, widgets},
    },
    play::{
        job::{Job, on_all_cores},
        sandbox::{Sandbox, SandboxEvent, report},
        trial::{self, Failure, Outcome, Trial},
    },
};

const QUESTION: &str = "Which of these wins?";

#[derive(Message, Clone, Copy)]
enum TrialRequest {
    Open,
    Close,
    Run,
    Stop,
    Replay { outcome: usize, seed: u32 },
}

#[derive(Resource, Default)]
struct Trials {
    is_open: bool,
    /// What the job or the outcomes are about.
    asked: Vec<Trial>,
    /// The trial that the Seed tab described when they were asked for.
    base: Option<Trial>,
    job: Option<Job<Result<Vec<Outcome>, Failure>>>,
    /// One for each value of a sweep, or else just one.
    outcomes: Vec<Outcome>,
    failure: Option<String>,
}

impl Trials {
    fn start(&mut self, trials: Vec<Trial>) {
        *self = Self { is_open: true, asked: trials.clone(), ..Self::default() };
        self.job = Some(Job::spawn(move |progress| on_all_cores(|| trial::hold(trials, progress))));
    }

    /// How far the job has come, if there is one.
    fn fraction(&self) -> Option<f32> {
        self.job.as_ref().map(|job| job.progress.fraction())
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Trials>().init_resource::<TrialForm>().init_resource::<Focus>().add_message::<TrialRequest>();
    app.add_systems(PreUpdate, (collect.before(Step::Apply), apply.in_set(Apply::Requests)));
    let view = view::show.in_set(Layer::Dialogs).run_if(in_state(MODE)).run_if(|trials: Res<Trials>| trials.is_open);
    app.add_systems(EguiPrimaryContextPass, (show_button.in_set(Part::Trials), view));
}

fn collect(mut trials: ResMut<Trials>, mut tempo: ResMut<Tempo>) {
    tempo.ask_for(Tempo::Ticking, trials.job.is_some());
    match Job::collect(&mut trials.job) {
        Some(Ok(Ok(outcomes))) => trials.outcomes = outcomes,
        Some(Ok(Err(failure))) => trials.failure = Some(format!("The trial stopped at {failure}.")),
        Some(Err(crash)) => trials.failure = Some(format!("The trial failed: {crash}.")),
        None => {}
    }
}

fn apply(
    mut requests: MessageReader<TrialRequest>,
    mut trials: ResMut<Trials>,
    mut form: ResMut<TrialForm>,
    mut focus: ResMut<Focus>,
    seeding: Res<SeedForm>,
    mut sandbox: ResMut<SandboxState>,
) {
    for &request in requests.read() {
        let mut is_due = matches!(request, TrialRequest::Run);
        match request {
            TrialRequest::Open => {
                sandbox.pause();
                trials.is_open = true;
                let base = form.base(sandbox.world(), &seeding);
                let is_sown_alike =
                    focus.replayed.is_some() || trials.base.as_ref().is_some_and(|then| then.sows_like(&base));
                is_due = !is_sown_alike || !trials.asked.iter().any(|trial| trial.is_about(sandbox.world()));
                if is_due {
                    form.start_over();
                }
            }
            TrialRequest::Close => trials.is_open = false,
            TrialRequest::Run => {}
            TrialRequest::Stop => trials.job.iter().for_each(|job| job.progress.cancel()),
            TrialRequest::Replay { outcome, seed } => {
                trials.outcomes.get(outcome).into_iter().for_each(|one| replay(one.trial.clone(), seed, &mut sandbox));
                trials.is_open = false;
                focus.replayed = Some((outcome, seed));
            }
        }
        if is_due && let Ok(asked) = form.trials(&form.base(sandbox.world(), &seeding)) {
            trials.start(asked);
            trials.base = Some(form.base(sandbox.world(), &seeding));
            *focus = Focus::default();
        }
    }
}

fn replay(trial: Trial, seed: u32, sandbox: &mut Sandbox) {
    sandbox.work(SEED, true, move |progress| match trial.start(seed, progress) {
        Ok(mut world) => {
            world.about.name = format!("Trial, seed {seed}");
            Box::new(move |sandbox| sandbox.start(SEED, world, sandbox.pace.speed))
        }
        Err(why) => report(SandboxEvent::Error(format!("Could not replay seed {seed}: {why}."))),
    });
}

fn show_button(mut screen: ResMut<Screen>, trials: Res<Trials>, mut requests: MessageWriter<TrialRequest>) {
    screen.side_panel("trials", |ui| {
        let button = widgets::wide(ui, Button::new(QUESTION));
        let button = button.on_hover_text("Start these species afresh from many seeds, and count who ends up largest");
        requests.write_batch(button.clicked().then_some(TrialRequest::Open));
        if let Some(fraction) = trials.fraction().filter(|_| !trials.is_open) {
            requests.write_batch(view::progress(ui, fraction));
        }
    });
}
