//! The data folder and the settings in it. Each mode saves its own things there.

use bevy::prelude::*;

use super::{schedule::Step, tempo::Tempo, ui::Notice};
use crate::play::store::{Settings, SettingsFile, Store};

#[derive(Resource, Deref)]
pub struct DataFolder(pub Store);

#[derive(Resource, Deref, DerefMut, PartialEq)]
pub struct Preferences(pub Settings);

#[derive(Resource)]
struct SavedPreferences(SettingsFile);

pub fn plugin(app: &mut App) {
    let store = app.world().resource::<DataFolder>().0.clone();
    let settings = Settings::load(&store);
    app.insert_resource(SavedPreferences(SettingsFile::new(&store, &settings))).insert_resource(Preferences(settings));
    app.add_systems(Update, report_problems.in_set(Step::React))
        .add_systems(PostUpdate, save_preferences.after(Step::Draw));
}

fn save_preferences(preferences: Res<Preferences>, mut saved: ResMut<SavedPreferences>, mut tempo: ResMut<Tempo>) {
    saved.0.follow(&preferences);
    tempo.ask_for(Tempo::Waiting, saved.0.is_behind());
}

fn report_problems(folder: Res<DataFolder>, mut notices: MessageWriter<Notice>) {
    notices.write_batch(folder.take_problems().into_iter().map(Notice::Lasting));
}
