//! Flying to an object of the census, and pointing it out.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::guide::Guide;
use crate::{
    game::{
        board::Overlay,
        input::ViewMove,
        sandbox::{
            SandboxState,
            side_panel::Tab,
            state::{Apply, Show},
        },
        tempo::Tempo,
        ui::{Notice, theme::WARNING},
        view::View,
    },
    play::census::{Entry, Kind},
    world::{Rect, SpeciesId},
};

const FLIGHT_SECONDS: f64 = 0.6;
/// Points to a cell on arrival, unless the object needs more room.
const CLOSE_UP: f64 = 18.0;

/// Asks to see an object of a row of the census; asked again, the next one.
#[derive(Message, Clone, PartialEq)]
pub struct Visit(Arc<Kind>, SpeciesId);

impl Visit {
    pub fn of(entry: &Entry) -> Self {
        Self(Arc::clone(&entry.kind), entry.species)
    }
}

#[derive(Resource, Default)]
pub struct Tour {
    /// What was last asked for, and how often before in a row.
    asked: Option<(Visit, usize)>,
    /// Whether that still waits for a census of the world as it was paused.
    is_waiting: bool,
    flight: Option<Flight>,
}

struct Flight {
    from: View,
    to: Rect,
    seconds: f64,
}

impl Tour {
    /// Which of an entry's places is being shown, if any.
    pub fn stop_in(&self, entry: &Entry) -> Option<usize> {
        let (_, repeats) = self.asked.as_ref().filter(|(visit, _)| *visit == Visit::of(entry))?;
        repeats.checked_rem(entry.places.len())
    }

    fn place(&self, guide: &Guide, sandbox: &SandboxState) -> Option<Rect> {
        self.asked.as_ref()?;
        let entries = &guide.current(sandbox.world())?.entries;
        entries.iter().find_map(|entry| self.stop_in(entry).map(|stop| entry.places[stop]))
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<Visit>().init_resource::<Tour>();
    app.add_systems(PreUpdate, (set_off, fly).chain().in_set(Apply::Requests));
    app.add_systems(EguiPrimaryContextPass, point_out.in_set(Show::Previews));
}

fn set_off(
    mut visits: MessageReader<Visit>,
    mut tour: ResMut<Tour>,
    mut sandbox: ResMut<SandboxState>,
    mut notices: MessageWriter<Notice>,
    guide: Res<Guide>,
    view: Res<View>,
) {
    for visit in visits.read() {
        let repeats = tour.asked.take().filter(|(last, _)| last == visit).map_or(0, |(_, repeats)| repeats + 1);
        tour.asked = Some((visit.clone(), repeats));
        tour.is_waiting = true;
        // Or a glider would be gone before the camera arrives.
        sandbox.pause();
    }
    if tour.asked.is_none() {
        return;
    }
    let is_current = guide.current(sandbox.world()).is_some();
    if tour.is_waiting && is_current {
        tour.is_waiting = false;
        tour.flight = tour.place(&guide, &sandbox).map(|to| Flight { from: *view, to, seconds: 0.0 });
        notices.write_batch(tour.flight.is_none().then(|| Notice::Note("The last of those has just gone.".into())));
    } else if sandbox.is_playing() || !(is_current || tour.is_waiting) {
        *tour = Tour::default();
    }
}

fn fly(
    mut moves: MessageReader<ViewMove>,
    mut tour: ResMut<Tour>,
    mut view: ResMut<View>,
    mut tempo: ResMut<Tempo>,
    sandbox: Res<SandboxState>,
    time: Res<Time>,
) {
    let is_steered = moves.read().count() > 0;
    tour.flight.take_if(|flight| is_steered || flight.seconds >= FLIGHT_SECONDS);
    let Some(Flight { from, to, seconds }) = &mut tour.flight else { return };
    *seconds += time.delta_secs_f64();
    let share = (*seconds / FLIGHT_SECONDS).min(1.0);
    let eased = share * share * (3.0 - 2.0 * share);
    let room = f64::from(view.screen.size().min_elem()) / f64::from(to.longer_side() + 8);
    // The width in view changes in step with the centre, so that the object comes straight to the middle.
    let blend = |from: f64, to: f64| from + (to - from) * eased;
    view.zoom = blend(from.zoom.recip(), room.clamp(0.5, CLOSE_UP).recip()).recip();
    let (x, y) = to.middle();
    view.centre = (blend(from.centre.0, x), blend(from.centre.1, y));
    // As after any move by hand, the view no longer fits itself to the world.
    view.pan(egui::Vec2::ZERO, sandbox.world().grid().area());
    tempo.ask_for(Tempo::Moving, true);
}

fn point_out(overlay: Overlay, tour: Res<Tour>, guide: Res<Guide>, sandbox: Res<SandboxState>, tab: Res<Tab>) {
    if let Some(place) = tour.place(&guide, &sandbox).filter(|_| *tab == Tab::Lab) {
        overlay.dashed(place.grown(1), WARNING);
    }
}
