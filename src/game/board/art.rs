//! The game's few textures, drawn by formula.

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageFilterMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use crate::{
    picture::{Material, Palette, material::GLOW_SIZE},
    world::{self, Rgb},
};

#[derive(Resource)]
pub struct Art {
    pub glow: Handle<Image>,
    pub tile: Handle<Image>,
    pub growth: Handle<Image>,
    pub stone: Handle<Image>,
    pub spark: Handle<Image>,
}

impl FromWorld for Art {
    fn from_world(world: &mut World) -> Self {
        let mut images = world.resource_mut::<Assets<Image>>();
        let of = |material: Material, size: f32| texture(|at| material.opacity(at.x * size, at.y * size));
        Self {
            glow: images.add(of(Material::Animal, GLOW_SIZE)),
            tile: images.add(of(Material::Trail, 1.0)),
            growth: images.add(unfiltered(of(Material::Growth, 1.0))),
            stone: images.add(unfiltered(of(Material::Stone, 1.0))),
            spark: images.add(texture(|at| {
                let ray = |along: f32, across: f32| {
                    (1.0 - 2.0 * along.abs()).max(0.0).powi(2) * (-(across * 28.0).powi(2)).exp()
                };
                (ray(at.x, at.y) + ray(at.y, at.x) + 0.8 * (-at.length_squared() * 90.0).exp()).min(1.0)
            })),
        }
    }
}

pub fn color(Rgb([red, green, blue]): Rgb) -> Color {
    Color::srgb_u8(red, green, blue)
}

/// A white texture with every size of mipmap, given its opacity from −0.5 to 0.5.
fn texture(opacity: impl Fn(Vec2) -> f32) -> Image {
    const SIDE: usize = 128;
    let fine = 2 * SIDE;
    let mut level: Vec<f32> = (0..fine * fine)
        .map(|at| opacity((Vec2::new((at % fine) as f32, (at / fine) as f32) + 0.5) / fine as f32 - 0.5))
        .collect();
    let mut bytes = Vec::new();
    for side in (0..=SIDE.ilog2()).map(|halvings| SIDE >> halvings) {
        let average = |at: usize| {
            [0, 1, 2 * side, 2 * side + 1]
                .iter()
                .map(|next| level[at / side * 4 * side + at % side * 2 + next])
                .sum::<f32>()
                / 4.0
        };
        level = (0..side * side).map(average).collect();
        bytes.extend(level.iter().flat_map(|opacity| [255, 255, 255, (opacity * 255.0).round() as u8]));
    }
    let mut image = picture(SIDE as u32, SIDE as u32, vec![0; 4 * SIDE * SIDE]);
    image.data = Some(bytes);
    // White needs no decoding, which is much of what a sprite costs a software renderer.
    image.texture_descriptor.format = TextureFormat::Rgba8Unorm;
    image.texture_descriptor.mip_level_count = SIDE.ilog2() + 1;
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        mipmap_filter: ImageFilterMode::Nearest,
        ..ImageSamplerDescriptor::linear()
    });
    image
}

/// Cheaper to draw, for what comes in thousands and has no outline to smooth.
fn unfiltered(image: Image) -> Image {
    Image { sampler: ImageSampler::nearest(), ..image }
}

pub fn picture(width: u32, height: u32, rgba: Vec<u8>) -> Image {
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    let image =
        Image::new(size, TextureDimension::D2, rgba, TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
    Image { sampler: ImageSampler::linear(), ..image }
}

/// A texture to be written over later.
pub fn blank() -> Image {
    picture(1, 1, vec![0; 4])
}

/// The cells of the game's emblem, a glider, each with its colour.
pub fn emblem() -> [((u8, u8), Rgb); 5] {
    let palette = Palette::of(world::World::new(world::CellGrid::new(1, 1), 4).species());
    [((1, 0), 3), ((2, 1), 1), ((0, 2), 2), ((1, 2), 0), ((2, 2), 0)]
        .map(|(cell, species)| (cell, palette.color(species)))
}
