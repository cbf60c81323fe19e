//! The modes in which a string, a struck body and an organ's pipes ring, for one note.

use std::f32::consts::PI;

use super::amplitude;
use super::sources::Controls;
use crate::music::patch::{Patch, Rank, Struck, Twin, Wire};

/// Octaves by which a finger or a beater is harder at the brightest tone than at the darkest.
const HARDNESS_RANGE: f32 = 2.6;
/// Pipes fade out above this, as a mixture breaks back before it shrieks.
const SHRILLEST_PIPE: f32 = 4500.0;
/// A stop comes in over this much of the tone.
const DRAWING: f32 = 0.15;

#[derive(Clone, Copy)]
pub struct Mode {
    /// Its frequency over the note's.
    pub ratio: f32,
    pub level: f32,
    pub decay: f32,
    /// It starts from rest, in step with the others.
    pub is_struck: bool,
}

pub fn modes(patch: &Patch, controls: Controls) -> impl Iterator<Item = Mode> {
    let wire = patch.string.iter().flat_map(move |wire| string(wire, controls));
    let body = patch.struck.iter().flat_map(move |body| struck(body, controls));
    wire.chain(body).chain(patch.ranks.iter().flat_map(move |rank| pipe(rank, controls)))
}

fn string(wire: &Wire, controls: Controls) -> impl Iterator<Item = Mode> {
    let stiffness = wire.stiffness * libm::exp2f(controls.height);
    let stretch = move |number: f32| (1.0 + stiffness * number * number).sqrt();
    (1..=Wire::HARMONICS).flat_map(move |harmonic| {
        let number = harmonic as f32;
        let ratio = number * stretch(number) / stretch(1.0);
        let hertz = ratio * controls.hertz;
        let body = wire.body.iter().map(|hill| {
            let away = libm::log2f(hertz / hill.hertz) / hill.octaves;
            hill.decibels * libm::expf(-away * away)
        });
        let level = libm::sinf(PI * number * wire.position) / libm::powf(number, wire.slope)
            * excited(hertz, wire.softness, controls)
            * amplitude(body.sum());
        let decay = wire.decay * smallness(controls) * roll_off(hertz, wire.damping);
        let mode = Mode { ratio, level, decay, is_struck: true };
        let count = if harmonic <= Wire::TWINNED { 2 } else { 1 };
        pair(mode, wire.twin, harmonic).into_iter().take(count)
    })
}

fn struck(body: &Struck, controls: Controls) -> impl Iterator<Item = Mode> {
    body.modes.iter().enumerate().flat_map(move |(index, &[ratio, level, decay])| {
        let level = level * excited(ratio * controls.hertz, body.softness, controls);
        let mode = Mode { ratio, level, decay: decay * smallness(controls), is_struck: true };
        pair(mode, body.twin, index)
    })
}

fn pipe(rank: &Rank, controls: Controls) -> impl Iterator<Item = Mode> {
    let drawn = ((controls.tone - rank.drawn_from) / DRAWING + 1.0).clamp(0.0, 1.0);
    let harmonics = if drawn > 0.0 { rank.harmonics } else { 0 };
    (1..=harmonics).map(move |harmonic| {
        let ratio = rank.ratio * harmonic as f32;
        let level = drawn * rank.level / libm::powf(harmonic as f32, rank.slope)
            * roll_off(ratio * controls.hertz, SHRILLEST_PIPE);
        Mode { ratio, level, decay: f32::INFINITY, is_struck: false }
    })
}

/// A mode and its twin, which is above and below it in turn.
fn pair(mode: Mode, twin: Twin, index: usize) -> [Mode; 2] {
    let cents = if index.is_multiple_of(2) { twin.cents } else { -twin.cents };
    let ratio = mode.ratio * libm::exp2f(cents / 1200.0);
    [mode, Mode { ratio, level: mode.level * twin.level, decay: mode.decay * twin.lasts, ..mode }]
}

/// How well a blow of this softness moves a mode. High notes have smaller, harder hammers.
fn excited(hertz: f32, softness: f32, controls: Controls) -> f32 {
    let harder = HARDNESS_RANGE * (controls.tone - 0.5) + 0.5 * controls.height;
    roll_off(hertz, softness * libm::exp2f(harder))
}

/// Small things ring for less long.
fn smallness(controls: Controls) -> f32 {
    libm::exp2f(-0.5 * controls.height)
}

/// A half at the corner, and 12 dB less for each octave beyond.
fn roll_off(hertz: f32, corner: f32) -> f32 {
    1.0 / (1.0 + (hertz / corner) * (hertz / corner))
}
