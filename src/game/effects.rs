//! Brief sprites that are no organisms: the ghost of a death and the spark of a toss.

use bevy::prelude::*;

use super::{
    Frame,
    art::{Art, color},
    organisms::Happening,
    ui::Interface,
};

/// More than this would cost frames without being seen as anything but haze.
const MAX_EFFECTS: usize = 1200;
/// Below this, effects are smaller than the eye can tell from organisms.
const LEAST_PIXELS_PER_CELL: f32 = 3.0;

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (fade, spawn).chain().in_set(Frame::Dress));
}

#[derive(Component)]
pub struct Effect {
    /// From 1 down to 0.
    life: f32,
    seconds: f32,
    opacity: f32,
    /// Its size in cells at its start and at its end.
    sizes: (f32, f32),
}

impl Effect {
    fn show(&self, sprite: &mut Sprite) {
        sprite.color.set_alpha(self.opacity * self.life * self.life);
        sprite.custom_size = Some(Vec2::splat(self.sizes.1.lerp(self.sizes.0, self.life)));
    }
}

fn spawn(
    mut commands: Commands,
    mut happenings: MessageReader<Happening>,
    effects: Query<(), With<Effect>>,
    art: Res<Art>,
    interface: Res<Interface>,
) {
    if interface.settings.flat || interface.pixels_per_cell() < LEAST_PIXELS_PER_CELL {
        return happenings.clear();
    }
    // When there is no room for all, an even share is shown rather than the top rows.
    let (room, visible) = (MAX_EFFECTS.saturating_sub(effects.count()), interface.view.visible());
    let every = happenings.len().div_ceil(room.max(1)).max(1);
    for (index, happening) in happenings.read().enumerate() {
        let (at, layer, image, tint, effect) = match *happening {
            Happening::Death(..) if room == 0 || index % every != 0 => continue,
            Happening::Death(at, rgb) => (
                at,
                1.0,
                &art.tile,
                color(rgb),
                Effect { life: 1.0, seconds: 0.32, opacity: 0.22, sizes: (0.85, 0.35) },
            ),
            Happening::Toss(_) if index % every != 0 && every > 2 => continue,
            Happening::Toss(at) => (
                at,
                3.0,
                &art.spark,
                Color::srgb(1.0, 0.97, 0.88),
                Effect { life: 1.0, seconds: 0.45, opacity: 1.0, sizes: (3.0, 6.0) },
            ),
        };
        if visible.contains(at.x as i32, at.y as i32) {
            let mut sprite = Sprite { image: image.clone(), color: tint, ..default() };
            effect.show(&mut sprite);
            commands.spawn((effect, sprite, Transform::from_translation(at.translation(layer))));
        }
    }
}

fn fade(mut commands: Commands, mut effects: Query<(Entity, &mut Effect, &mut Sprite)>, time: Res<Time>) {
    for (entity, mut effect, mut sprite) in &mut effects {
        effect.life -= time.delta_secs() / effect.seconds;
        if effect.life > 0.0 {
            effect.show(&mut sprite);
        } else {
            commands.entity(entity).despawn();
        }
    }
}
