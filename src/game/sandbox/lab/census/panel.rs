//! The field guide's part of the Lab tab.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{ScrollArea, Ui},
};

use super::{
    super::Part,
    guide::{Count, Guide},
    row::{self, Row},
    visit::{Tour, Visit},
};
use crate::{
    formats::{excerpt, grouped},
    game::{
        board::Looks,
        messages::{ClipboardRequest, Pasted},
        ui::{
            Notice, Screen,
            theme::ACCENT,
            widgets::{self, counted},
        },
    },
    play::census::Specimen,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
enum Page {
    #[default]
    Census,
    Collection,
}

enum Request {
    Visit(Visit),
    Hold(Specimen),
    Copy(Specimen),
}

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.in_set(Part::Census));
}

fn show(
    mut screen: ResMut<Screen>,
    guide: Res<Guide>,
    tour: Res<Tour>,
    looks: Res<Looks>,
    mut visits: MessageWriter<Visit>,
    mut pasted: MessageWriter<Pasted>,
    mut clipboard: MessageWriter<ClipboardRequest>,
    mut notices: MessageWriter<Notice>,
    mut page: Local<Page>,
) {
    let mut request = None;
    screen.side_panel("field guide", |ui| {
        widgets::section(ui, "Field guide");
        let pages = [(Page::Census, "Census"), (Page::Collection, "Collection")];
        widgets::segments(ui, &mut *page, &pages, ui.available_width());
        match (*page, &guide.count) {
            (Page::Census, Some(count)) => request = census(ui, count, &guide, &tour, &looks),
            (Page::Census, None) => widgets::hint(ui, "Counting…"),
            (Page::Collection, _) => request = collection(ui, &guide),
        }
    });
    match request {
        Some(Request::Visit(visit)) => _ = visits.write(visit),
        Some(Request::Hold(specimen)) => _ = pasted.write(Pasted(specimen.to_text())),
        Some(Request::Copy(specimen)) => {
            notices.write(Notice::Note(format!("Copied {}", excerpt(&specimen.to_text(), 60))));
            clipboard.write(ClipboardRequest::Write(specimen.to_text()));
        }
        None => {}
    }
}

fn census(ui: &mut Ui, count: &Count, guide: &Guide, tour: &Tour, looks: &Looks) -> Option<Request> {
    let Count { world, census } = count;
    widgets::hint(ui, &summary(count));
    list(ui, Page::Census, &census.entries, |ui, entry| {
        let specimen = Specimen::of(entry, world);
        let stop = tour.stop_in(entry);
        let behaviour = entry.kind.behaviour();
        let row = Row {
            specimen: &specimen,
            color: looks.line_color(entry.species),
            detail: match world.species().len() {
                1 => behaviour,
                _ => format!("{} · {behaviour}", looks.name(entry.species)),
            },
            amount: match stop.filter(|_| entry.count > 1) {
                Some(stop) => format!("{} of {}", stop + 1, grouped(entry.count)),
                None => grouped(entry.count),
            },
            is_first: guide.firsts.contains(&specimen),
            is_chosen: stop.is_some(),
            tip: "Click to fly to one, and again for the next.",
        };
        let response = row.show(ui);
        let visit = response.clicked().then(|| Request::Visit(Visit::of(entry)));
        visit.or_else(|| response.secondary_clicked().then_some(Request::Copy(specimen)))
    })
}

fn summary(Count { world, census }: &Count) -> String {
    let objects = match census.objects() {
        0 => "No objects".into(),
        objects => counted(objects, "object"),
    };
    let unnamed = match census.unidentified {
        0 => String::new(),
        organisms => {
            let percent = 100.0 * organisms as f64 / world.grid().population() as f64;
            let share = if percent < 1.0 { "under 1%".into() } else { format!("{percent:.0}%") };
            format!("\nCould not name {} ({share}).", counted(organisms, "organism"))
        }
    };
    format!("{objects} at generation {}.{unnamed}", grouped(world.generation))
}

fn collection(ui: &mut Ui, guide: &Guide) -> Option<Request> {
    let summary = match guide.finds.len() {
        0 => "Nothing yet. Run a world: what it produces is kept here.".into(),
        kinds => format!("Your worlds have produced {} of object.", counted(kinds as u64, "kind")),
    };
    widgets::hint(ui, &summary);
    list(ui, Page::Collection, &guide.finds, |ui, (specimen, find)| {
        let rule = specimen.rule.name().map_or_else(|| specimen.rule.to_string(), String::from);
        let row = Row {
            specimen,
            color: ACCENT,
            detail: format!("{rule} · {}, seed {}", excerpt(&find.world, 80), find.seed),
            amount: String::new(),
            is_first: guide.firsts.contains(specimen),
            is_chosen: false,
            tip: "Click for a stamp.",
        };
        let response = row.show(ui);
        let hold = response.clicked().then(|| Request::Hold(specimen.clone()));
        hold.or_else(|| response.secondary_clicked().then(|| Request::Copy(specimen.clone())))
    })
}

/// Fills the rest of the panel with the rows that are in view.
fn list<T>(
    ui: &mut Ui,
    page: Page,
    items: &[T],
    mut show: impl FnMut(&mut Ui, &T) -> Option<Request>,
) -> Option<Request> {
    ui.spacing_mut().item_spacing.y = 3.0;
    let area = ScrollArea::vertical().id_salt(page).auto_shrink(false);
    let rows = |ui: &mut Ui, shown: std::ops::Range<usize>| {
        items.get(shown).unwrap_or_default().iter().fold(None, |request, item| show(ui, item).or(request))
    };
    area.show_rows(ui, row::HEIGHT, items.len(), rows).inner
}
