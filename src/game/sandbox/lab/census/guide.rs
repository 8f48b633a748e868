//! Keeping the census and the collection up to date, in the background.

use std::{
    collections::HashSet,
    time::{Duration, Instant},
};

use bevy::prelude::*;

use crate::{
    game::{
        persistence::DataFolder,
        sandbox::{MODE, SandboxState, side_panel::Tab},
        schedule::Step,
        tempo::Tempo,
        ui::Notice,
    },
    play::{
        census::{Census, Collection, Find, Specimen},
        job::Job,
        sandbox::Sandbox,
    },
    world::World,
};

/// While a world plays, the list holds still for this long, so that it can be read.
const PAUSE: Duration = Duration::from_secs(1);
/// With the Lab closed, only worlds up to this population are looked through.
const MAX_UNASKED: u64 = 200_000;

/// A census, with the world that it is of. Terrain is left out.
pub struct Count {
    pub world: World,
    pub census: Census,
}

/// Gives a count, and what it has that the collection lacks.
type Counting = Job<Option<(Count, Vec<Specimen>)>>;

#[derive(Resource)]
pub struct Guide {
    pub count: Option<Count>,
    /// The collection, in the order shown.
    pub finds: Vec<(Specimen, Find)>,
    /// What this world was the first to produce.
    pub firsts: HashSet<Specimen>,
    collection: Collection,
    job: Option<Counting>,
    /// The sandbox's document, and the last state of it that a count was started for.
    document: u64,
    asked: Option<World>,
    was_settled: bool,
    next_while_playing: Instant,
}

pub fn plugin(app: &mut App) {
    let collection = Collection::load(app.world().resource::<DataFolder>());
    app.insert_resource(Guide {
        count: None,
        finds: collection.list(),
        firsts: HashSet::new(),
        collection,
        job: None,
        document: 0,
        asked: None,
        was_settled: false,
        next_while_playing: Instant::now(),
    });
    app.add_systems(Update, (take_count, start_count).chain().in_set(Step::React).run_if(in_state(MODE)));
}

impl Guide {
    /// The census, if it is of `world` as that is now.
    pub fn current(&self, world: &World) -> Option<&Census> {
        self.count.as_ref().filter(|count| count.world == *world).map(|count| &count.census)
    }

    pub fn is_counting(&self) -> bool {
        self.job.is_some()
    }
}

fn take_count(
    mut guide: ResMut<Guide>,
    sandbox: Res<SandboxState>,
    folder: Res<DataFolder>,
    mut notices: MessageWriter<Notice>,
) {
    if guide.document != sandbox.document() {
        guide.document = sandbox.document();
        guide.job = None;
        guide.asked = None;
        guide.count = None;
        guide.firsts.clear();
    }
    match Job::collect(&mut guide.job) {
        Some(Ok(Some((count, news)))) => {
            let firsts = guide.collection.add(news, Find { world: sandbox.title(), seed: count.world.seed }, &folder);
            if !firsts.is_empty() {
                guide.finds = guide.collection.list();
                guide.firsts.extend(firsts);
            }
            guide.count = Some(count);
            guide.next_while_playing = Instant::now() + PAUSE;
        }
        Some(Err(crash)) => _ = notices.write(Notice::Warning(format!("Could not take the census: {crash}."))),
        Some(Ok(None)) | None => {}
    }
}

/// The Lab's list follows the world. Without it, a world is looked through for the collection when it comes to rest.
fn start_count(mut guide: ResMut<Guide>, sandbox: Res<SandboxState>, tab: Res<Tab>, mut tempo: ResMut<Tempo>) {
    let world = sandbox.world();
    let is_settled = sandbox.settled().is_some();
    let is_at_rest = !sandbox.is_playing() || (is_settled && !guide.was_settled);
    let is_due = match *tab {
        Tab::Lab => is_at_rest || Instant::now() >= guide.next_while_playing,
        _ => is_at_rest && world.grid().population() <= MAX_UNASKED && last_edit(&sandbox) < world.generation,
    };
    if is_due && !guide.is_counting() && sandbox.busy_with().is_none() && guide.asked.as_ref() != Some(world) {
        guide.asked = Some(world.clone());
        guide.was_settled = is_settled;
        guide.job = Some(count(&sandbox, guide.collection.clone()));
    }
    guide.was_settled &= is_settled;
    tempo.ask_for(Tempo::Ticking, guide.is_counting());
}

/// The generation at which the world was opened or last changed by hand.
fn last_edit(sandbox: &Sandbox) -> u64 {
    let timeline = sandbox.timeline();
    timeline.edits().rfind(|&edit| edit <= sandbox.world().generation).unwrap_or(timeline.start())
}

fn count(sandbox: &Sandbox, collection: Collection) -> Counting {
    let world = sandbox.world().clone();
    let start = sandbox.timeline().before(last_edit(sandbox)).world.clone();
    Job::spawn(move |progress| {
        let mut living = world.clone();
        if world.species().iter().any(|species| species.terrain) {
            living.grid_mut().relabel(|id| (!world.species()[usize::from(id)].terrain).then_some(id));
        }
        let census = Census::of(&living, progress)?;
        let news = collection.news(&census, &world, &start, progress)?;
        Some((Count { world, census }, news))
    })
}
