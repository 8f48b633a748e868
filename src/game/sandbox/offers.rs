//! Cards that suggest a next step: at the start, on a gallery world, after a refused file, for a pattern of another
//! rule, and when a world has settled.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{
    files::file_name,
    keys::SandboxAction,
    side_panel::Tab,
    state::{Apply, SandboxNews, SandboxState, Show},
    timeline::ShowsGraph,
    tools::Tools,
};
use crate::{
    formats::grouped,
    game::{
        input::{Action, keys::KeyButtons},
        messages::OpenFile,
        mode::{Invitation, Mode},
        persistence::Preferences,
        schedule::Step,
        ui::{
            Notice, Screen,
            theme::{ERROR, TEXT},
            widgets,
        },
    },
    play::{
        edit::{sprinkle, sprinkled_species},
        gallery,
        sandbox::{Sandbox, SandboxEvent},
        settling::Settled,
        stamp::is_classic_of,
    },
    world::MAX_SPECIES,
};

#[derive(Resource)]
struct Offers {
    /// The file that was open last time.
    last_file: Option<PathBuf>,
    /// Why a file was refused that would open if counted from 1, and the file.
    miscounted: Option<(String, PathBuf)>,
    dismissed_settling: Option<Settled>,
    /// What to try on the gallery world that has just come on the board.
    advice: Option<&'static str>,
}

#[derive(Message)]
enum OfferChoice {
    DismissWelcome,
    CountFromOne(PathBuf),
    Sprinkle,
    AddStampSpecies,
    IgnoreStampRule,
}

pub fn plugin(app: &mut App) {
    let last_file = app.world().resource::<Preferences>().recent_files.first().filter(|path| path.is_file()).cloned();
    app.insert_resource(Offers { last_file, miscounted: None, dismissed_settling: None, advice: None })
        .add_message::<OfferChoice>();
    app.add_systems(PreUpdate, take_choice.in_set(Apply::Requests))
        .add_systems(Update, follow_player.in_set(Step::React));
    app.add_systems(
        EguiPrimaryContextPass,
        (last_world, welcome, advice, miscounted, other_rule, settled).chain().in_set(Show::Offers),
    );
}

fn take_choice(
    mut choices: MessageReader<OfferChoice>,
    mut sandbox: ResMut<SandboxState>,
    mut preferences: ResMut<Preferences>,
    mut tools: ResMut<Tools>,
    mut notices: MessageWriter<Notice>,
) {
    for choice in choices.read() {
        match choice {
            OfferChoice::DismissWelcome => preferences.has_seen_welcome = true,
            OfferChoice::CountFromOne(path) => sandbox.open(path.clone(), Some(true)),
            OfferChoice::Sprinkle => sandbox.edit_cells("Sprinkle", 0, |world| sprinkle(world, &mut rand::rng())),
            OfferChoice::AddStampSpecies => _ = notices.write_batch(add_stamp_species(&mut tools, &mut sandbox)),
            OfferChoice::IgnoreStampRule => tools.stamp.iter_mut().for_each(|stamp| stamp.minds_its_rules = false),
        }
    }
}

fn add_stamp_species(tools: &mut Tools, sandbox: &mut Sandbox) -> Option<Notice> {
    let mut stamp = tools.stamp.clone().filter(|_| sandbox.busy_with().is_none())?;
    let mut changed = sandbox.world().clone();
    let Some(label) = stamp.settle_in(&mut changed) else {
        return Some(Notice::Error(format!("There is no room for it: a world has at most {MAX_SPECIES} species.")));
    };
    sandbox.edit_cells("Add a species", 0, |world| *world = changed);
    tools.stamp = Some(stamp);
    tools.paint_with_label(Some(label));
    None
}

/// The offers at the start have done their work once the player has tried anything.
fn follow_player(
    mut news: MessageReader<SandboxNews>,
    sandbox: Res<SandboxState>,
    tab: Res<Tab>,
    graph: Res<ShowsGraph>,
    mut offers: ResMut<Offers>,
    mut preferences: ResMut<Preferences>,
) {
    if !preferences.has_seen_welcome && (sandbox.has_unsaved_edits() || *tab != Tab::Species || graph.0) {
        preferences.has_seen_welcome = true;
    }
    offers
        .last_file
        .take_if(|_| sandbox.has_unsaved_edits() || sandbox.document() != 0 || sandbox.busy_with().is_some());
    for event in news.read() {
        match &**event {
            SandboxEvent::CountsFromOne(why, path) => offers.miscounted = Some((why.clone(), path.clone())),
            SandboxEvent::Replaced => {
                offers.miscounted = None;
                offers.advice = advice_on(&sandbox);
            }
            _ => {}
        }
    }
}

fn advice_on(sandbox: &SandboxState) -> Option<&'static str> {
    gallery::find(&sandbox.world().about.name)
        .filter(|_| sandbox.file().is_none())
        .map(|exhibit| exhibit.advice.as_str())
}

fn advice(mut screen: ResMut<Screen>, mut offers: ResMut<Offers>) {
    let Some(advice) = offers.advice else { return };
    screen.card("advice", |ui| {
        widgets::wrapped(ui, advice, TEXT, 44.0);
        offers.advice.take_if(|_| widgets::dismiss(ui));
    });
}

fn last_world(mut screen: ResMut<Screen>, mut offers: ResMut<Offers>, mut to_open: MessageWriter<OpenFile>) {
    let Some(path) = offers.last_file.clone() else { return };
    screen.card("last world", |ui| {
        widgets::wrapped(ui, &format!("Last time you had {} open.", file_name(&path)), TEXT, 160.0);
        to_open.write_batch(ui.add(widgets::primary("Open it")).clicked().then_some(OpenFile(path)));
        offers.last_file.take_if(|_| widgets::dismiss(ui));
    });
}

fn welcome(
    mut screen: ResMut<Screen>,
    preferences: Res<Preferences>,
    sandbox: Res<SandboxState>,
    invitation: Option<Res<Invitation>>,
    mut tab: ResMut<Tab>,
    mut next_mode: ResMut<NextState<Mode>>,
    mut choices: MessageWriter<OfferChoice>,
) {
    if preferences.has_seen_welcome || sandbox.document() != 0 {
        return;
    }
    screen.card("welcome", |ui| {
        widgets::wrapped(
            ui,
            advice_on(&sandbox).unwrap_or("Drag to draw, scroll to zoom."),
            TEXT,
            if invitation.is_some() { 300.0 } else { 160.0 },
        );
        if ui.button("More worlds").clicked() {
            *tab = Tab::Worlds;
        }
        if let Some(invitation) = &invitation
            && ui.add(widgets::primary(invitation.label)).on_hover_text(invitation.detail).clicked()
        {
            next_mode.set(invitation.mode);
        }
        choices.write_batch(widgets::dismiss(ui).then_some(OfferChoice::DismissWelcome));
    });
}

fn miscounted(mut screen: ResMut<Screen>, mut offers: ResMut<Offers>, mut choices: MessageWriter<OfferChoice>) {
    let Some((why, path)) = offers.miscounted.clone() else { return };
    screen.card("miscounted", |ui| {
        widgets::wrapped(ui, &why, ERROR, 160.0);
        choices
            .write_batch(ui.add(widgets::primary("Count from 1")).clicked().then_some(OfferChoice::CountFromOne(path)));
        offers.miscounted.take_if(|_| widgets::dismiss(ui));
    });
}

fn other_rule(
    mut screen: ResMut<Screen>,
    tools: Res<Tools>,
    sandbox: Res<SandboxState>,
    mut choices: MessageWriter<OfferChoice>,
) {
    let world = sandbox.world();
    let Some(rule) = tools.stamp.as_ref().and_then(|stamp| stamp.foreign_rule(world, tools.species(world))) else {
        return;
    };
    let name = rule.name().map_or(rule.to_string(), |name| format!("{name}, {rule}"));
    let is_present = world.species().iter().any(|species| is_classic_of(species, rule));
    screen.card("other rule", |ui| {
        widgets::wrapped(ui, &format!("This pattern was made for another rule: {name}."), TEXT, 180.0);
        let button = ui.add(widgets::primary(if is_present { "Use its species" } else { "Add its species" }));
        choices.write_batch(button.clicked().then_some(OfferChoice::AddStampSpecies));
        choices.write_batch(widgets::dismiss(ui).then_some(OfferChoice::IgnoreStampRule));
    });
}

fn settled(
    mut screen: ResMut<Screen>,
    sandbox: Res<SandboxState>,
    tools: Res<Tools>,
    mut offers: ResMut<Offers>,
    mut choices: MessageWriter<OfferChoice>,
    mut actions: MessageWriter<Action>,
    mut sandbox_actions: MessageWriter<SandboxAction>,
) {
    // Whoever holds a stamp has a next step, and needs to see the board.
    if tools.stamp.is_some() {
        return;
    }
    let is_empty = sandbox.world().grid().population() == 0;
    // An empty board that was never anything else is no news.
    let is_news = |settled: &Settled| {
        Some(*settled) != offers.dismissed_settling
            && !(is_empty && sandbox.timeline().edits().any(|edit| edit == settled.since))
    };
    let Some(settled @ Settled { period, since }) = sandbox.settled().filter(is_news) else { return };
    let is_machine = settled.is_machine(sandbox.timeline().edits().any(|edit| edit == since));
    let state = match period {
        _ if is_machine => format!("Runs with period {}", grouped(period)),
        _ if is_empty => "Extinct".into(),
        1 => "Settled: still".into(),
        _ => format!("Settled: period {}", grouped(period)),
    };
    screen.card("settled", |ui| {
        widgets::wrapped(ui, &format!("{state} since generation {}", grouped(since)), TEXT, 200.0);
        if !is_machine {
            let sprinkles = !sprinkled_species(sandbox.world()).is_empty()
                && ui.add(widgets::primary("Sprinkle")).on_hover_text("Drop patches of fresh soup").clicked();
            let reseed = ui.button("Reseed");
            actions
                .write_batch(((sprinkles || reseed.clicked()) && !sandbox.is_playing()).then_some(Action::PlayPause));
            choices.write_batch(sprinkles.then_some(OfferChoice::Sprinkle));
            sandbox_actions.offer(reseed, SandboxAction::Reseed, "");
        }
        if widgets::dismiss(ui) {
            offers.dismissed_settling = Some(settled);
        }
    });
}
