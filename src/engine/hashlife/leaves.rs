//! The future of four leaves, by the same circuit as a tile's.

use fearless_simd::prelude::*;

use crate::{
    engine::{
        circuit::Bits,
        stepper::{Pass, Stepper},
        window::{Window, load, transpose},
    },
    world::{
        tile::{HALO, SIDE},
        tree::{Bitmap, Id, LEAF_SIDE, Quad, Tree, VOID},
    },
};

const BLANK: Bitmap = [0; LEAF_SIDE];

/// The leaf in the middle after `pass`, which has at most twice the halo's generations. `None` if that takes a toss.
#[inline(always)]
pub fn future<S: Simd>(simd: S, tree: &mut Tree, stepper: &mut Stepper, pass: &Pass, quad: Quad) -> Option<Id> {
    load_leaves(simd, tree, stepper, quad);
    // Several species step a halo at a time: as a tile, and then as a smaller one inside that.
    let last = if stepper.has_one_for_good(pass.laws) { 0 } else { pass.stride.min(HALO as u32) };
    let first = Pass { stride: pass.stride - last, ..*pass };
    if first.stride > 0 && stepper.step(simd, &first, &Window::detached(SIDE as u32)) {
        return None;
    }
    for rival in stepper.rivals() {
        for k in 0..8 {
            rival.store_vector(k, rival.vector(simd, k).rotate_elements_left::<1>() >> HALO as u32);
        }
    }
    if last > 0 && stepper.step(simd, &Pass { stride: last, ..*pass }, &Window::detached(LEAF_SIDE as u32)) {
        return None;
    }
    let mut leaf = VOID;
    for rival in stepper.rivals().iter().rev() {
        let rows = transpose(rival.sheet(simd));
        let mut wide = [0; LEAF_SIDE];
        for k in 0..LEAF_SIDE / 8 {
            (rows[k + 1] >> HALO as u32).store_slice(&mut wide[8 * k..][..8]);
        }
        let mut bitmap = BLANK;
        for y in 0..LEAF_SIDE {
            bitmap[y] = wide[y] as u32;
        }
        leaf = tree.leaf(rival.species, &bitmap, leaf);
    }
    Some(leaf)
}

#[inline(always)]
fn load_leaves<S: Simd>(simd: S, tree: &Tree, stepper: &mut Stepper, quad: Quad) {
    stepper.clear();
    let mut layers = quad.map(|leaf| tree.top_layer(leaf));
    while let Some(species) = layers.iter().flatten().map(|layer| layer.species).min() {
        let mut bitmaps = [&BLANK; 4];
        for (bitmap, next) in bitmaps.iter_mut().zip(&mut layers) {
            if let Some(layer) = next.filter(|layer| layer.species == species) {
                *bitmap = &layer.bitmap;
                *next = tree.top_layer(layer.below);
            }
        }
        let mut words = [0; 2 * LEAF_SIDE];
        for half in 0..2 {
            for y in 0..LEAF_SIDE {
                words[LEAF_SIDE * half + y] =
                    u64::from(bitmaps[2 * half][y]) | u64::from(bitmaps[2 * half + 1][y]) << 32;
            }
        }
        let mut rows = [Bits::splat(simd, 0); 8];
        for k in 0..8 {
            rows[k] = load(simd, &words, 8 * k);
        }
        stepper.add(species, transpose(rows));
    }
}
