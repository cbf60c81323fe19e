//! A picture and two tones for lining up a projector and a pair of speakers.

use std::f64::consts::TAU;

use glam::{Vec2, Vec3};

use crate::colour::Colour;
use crate::draw::{Anchor, Column, DrawList, Line, MARGIN, Overlay, Quality};

/// Each side sounds for the first half of its turn, in seconds.
const TURN: f64 = 1.0;
/// The left and the right pitch, in hertz.
const PITCHES: [f64; 2] = [440.0, 660.0];
/// 18 dB under full scale, as line-up tones are.
const LEVEL: f64 = 0.126;
/// Seconds in which a tone comes and goes, so that it does not click.
const RAMP: f64 = 0.005;

const GRID_ROWS: f32 = 12.0;
const GROUND: f32 = 0.12;
const CIRCLE_RADIUS: f32 = 0.42;
const HUES: [u32; 7] = [0xbfbfbf, 0xbfbf00, 0x00bfbf, 0x00bf00, 0xbf00bf, 0xbf0000, 0x0000bf];
/// Steps near black and near white show whether a projector crushes either.
const GREYS: [f32; 11] = [0.0, 0.02, 0.04, 0.08, 0.25, 0.5, 0.75, 0.92, 0.96, 0.98, 1.0];

/// The side that sounds, with 0 for the left, and for how long it has.
fn sounding(seconds: f64) -> Option<(usize, f64)> {
    let since = seconds.rem_euclid(TURN);
    (since < TURN / 2.0).then_some(((seconds / TURN) as usize % 2, since))
}

/// The left and the right channel.
pub fn sample(seconds: f64) -> [f32; 2] {
    let mut channels = [0.0; 2];
    if let Some((side, since)) = sounding(seconds) {
        let swell = (since.min(TURN / 2.0 - since) / RAMP).min(1.0);
        channels[side] = (LEVEL * swell * libm::sin(TAU * PITCHES[side] * since)) as f32;
    }
    channels
}

/// The card for a screen of these pixels. A side's lamp is lit while its tone is `heard`.
pub fn picture((width, height): (u32, u32), heard: Option<f64>) -> DrawList {
    let mut list = DrawList::new(width as f32 / height as f32, Quality::Low);
    let (screen, pixel) = (Vec2::new(list.aspect, 1.0), 1.0 / height as f32);
    let (overlay, centre) = (&mut list.overlay, screen / 2.0);
    fill(overlay, -Vec2::ONE, screen + 1.0, grey(GROUND));
    let stroke = (0.002 / pixel).ceil() * pixel;
    disc(overlay, centre, CIRCLE_RADIUS * screen.min_element() + stroke, grey(1.0));
    disc(overlay, centre, CIRCLE_RADIUS * screen.min_element(), grey(GROUND));
    grid(overlay, screen, stroke);
    frame(overlay, Vec2::ZERO, screen, stroke, grey(1.0));
    frame(overlay, screen * MARGIN, screen * (1.0 - MARGIN), stroke, Colour::hex(0xffc27a));
    strip(overlay, centre - Vec2::Y * 0.21, &HUES.map(Colour::hex));
    strip(overlay, centre + Vec2::Y * 0.21, &GREYS.map(grey));

    let lit = heard.and_then(sounding).map(|(side, _)| side);
    let sides = [("Left", Anchor::BottomLeft, 0.14), ("Right", Anchor::BottomRight, 0.86)];
    for (side, (name, anchor, across)) in sides.into_iter().enumerate() {
        let colour = if lit == Some(side) { Colour::hex(0xffc27a) } else { grey(0.25) };
        disc(overlay, screen * Vec2::new(across, 0.5), 0.07, colour);
        overlay.add(Column::new(anchor, [Line::display(name, 0.05)]).on_card(Colour::BLACK));
    }
    let lines = [
        Line::display(format!("{width} × {height}"), 0.07),
        Line::label(if heard.is_some() { "Esc exits" } else { "No sound. Esc exits" }),
    ];
    overlay.add(Column::new(Anchor::Centre, lines).on_card(Colour::BLACK));
    list
}

/// The grey that the screen gets as this share of its largest value.
fn grey(share: f32) -> Colour {
    Colour(Vec3::splat(libm::powf(share, 2.2)))
}

fn fill(overlay: &mut Overlay, min: Vec2, max: Vec2, colour: Colour) {
    overlay.rectangle(min, max, 0.0, 0.0, colour, 1.0);
}

fn disc(overlay: &mut Overlay, centre: Vec2, radius: f32, colour: Colour) {
    overlay.rectangle(centre - radius, centre + radius, radius, 0.0, colour, 1.0);
}

/// Squares, with a crossing at the centre.
fn grid(overlay: &mut Overlay, screen: Vec2, stroke: f32) {
    for axis in [Vec2::X, Vec2::Y] {
        let lines = (screen.dot(axis) / 2.0 * GRID_ROWS) as i32;
        let reach = (axis * stroke + (1.0 - axis) * screen) / 2.0;
        for line in -lines..=lines {
            let middle = screen / 2.0 + axis * line as f32 / GRID_ROWS;
            fill(overlay, middle - reach, middle + reach, grey(0.4));
        }
    }
}

/// An outline just inside these corners.
fn frame(overlay: &mut Overlay, min: Vec2, max: Vec2, stroke: f32, colour: Colour) {
    fill(overlay, min, Vec2::new(max.x, min.y + stroke), colour);
    fill(overlay, min, Vec2::new(min.x + stroke, max.y), colour);
    fill(overlay, Vec2::new(min.x, max.y - stroke), max, colour);
    fill(overlay, Vec2::new(max.x - stroke, min.y), max, colour);
}

fn strip(overlay: &mut Overlay, centre: Vec2, colours: &[Colour]) {
    let size = Vec2::new(0.62, 0.11);
    for (index, &colour) in colours.iter().enumerate() {
        let inset = Vec2::X * size.x * index as f32 / colours.len() as f32;
        fill(overlay, centre - size / 2.0 + inset, centre + size / 2.0, colour);
    }
}
