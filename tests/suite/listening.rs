//! Measuring sound.

use std::f64::consts::TAU;

use kindred::sound::{Frame, Player};

pub const RATE: usize = Player::USUAL_RATE as usize;

pub fn peak(frames: &[Frame]) -> f32 {
    assert!(frames.as_flattened().iter().all(|sample| sample.is_finite()));
    frames.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The root of the mean square.
pub fn loudness(frames: &[Frame]) -> f32 {
    (frames.as_flattened().iter().map(|sample| sample * sample).sum::<f32>() / (2 * frames.len()) as f32).sqrt()
}

pub fn is_silence(frames: &[Frame]) -> bool {
    frames.as_flattened().iter().all(|&sample| sample == 0.0)
}

/// The largest change from one sample to the next, which is large at a click.
pub fn steepest(frames: &[Frame]) -> f32 {
    frames.windows(2).map(|pair| (pair[1][0] - pair[0][0]).abs()).fold(0.0, f32::max)
}

/// The strength of each semitone over six octaves from the D at 73 Hz, by Goertzel's algorithm.
pub fn semitones(frames: &[Frame]) -> Vec<f64> {
    let strength = |semitone: i32| {
        let turn = 2.0 * (TAU * 73.416 * (f64::from(semitone) / 12.0).exp2() / RATE as f64).cos();
        let step = |(last, before): (f64, f64), frame: &Frame| (f64::from(frame[0]) + turn * last - before, last);
        let (last, before) = frames.iter().fold((0.0, 0.0), step);
        (last * last + before * before - turn * last * before).max(0.0).sqrt()
    };
    (0..72).map(strength).collect()
}

/// 1 for sounds with the same pitches at the same times, and 0 for ones with none in common.
pub fn likeness(a: &[Frame], b: &[Frame]) -> f64 {
    let [a, b] = [a, b].map(|frames| frames.chunks(RATE / 10).take(10).flat_map(semitones).collect::<Vec<_>>());
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}
