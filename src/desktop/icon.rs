//! The icon, drawn from distances: a house that is also a ghost, under a roof that has slipped.
//!
//! `build.rs` compiles this file too, so it uses nothing but the standard library.

const NIGHT: [f32; 3] = [22.0, 24.0, 46.0];
const PLASTER: [f32; 3] = [246.0, 240.0, 228.0];
const ROOF: [f32; 3] = [255.0, 122.0, 84.0];

/// A square picture as RGBA, top row first.
pub fn icon(side: usize) -> Vec<u8> {
    let pixel = 2.0 / side as f32;
    let place = |index: usize| (index as f32 + 0.5) * pixel - 1.0;
    let cover = |distance: f32| (0.5 - distance / pixel).clamp(0.0, 1.0);
    let paint = |index: usize| {
        let (x, y) = (place(index % side), -place(index / side));
        let mut colour = NIGHT;
        for (distance, ink) in [(ghost(x, y), PLASTER), (roof(x, y), ROOF)] {
            colour = [0, 1, 2].map(|at| colour[at] + (ink[at] - colour[at]) * cover(distance));
        }
        let alpha = 255.0 * cover(rounded_box(x, y, 0.98, 0.98, 0.42));
        [colour[0], colour[1], colour[2], alpha].map(|value| value.round() as u8)
    };
    (0..side * side).flat_map(paint).collect()
}

fn ghost(x: f32, y: f32) -> f32 {
    let gable = 0.64 * x.abs() + 0.77 * (y - 0.5);
    let walls = (x.abs() - 0.51).max(-0.54 - y).max(gable);
    let hem = [-0.34, 0.0, 0.34].map(|lobe| length(x - lobe, y + 0.54) - 0.17);
    let eyes = rounded_box(x.abs() - 0.2, y + 0.1, 0.085, 0.135, 0.085);
    hem.into_iter().fold(walls, f32::min).max(-eyes)
}

fn roof(x: f32, y: f32) -> f32 {
    let slab = |x: f32, y: f32, (cos, sin): (f32, f32)| {
        rounded_box(cos * x + sin * y, cos * y - sin * x, 0.5, 0.075, 0.05)
    };
    slab(x + 0.35, y - 0.39, (0.77, 0.64)).min(slab(x - 0.41, y - 0.5, (0.92, -0.39)))
}

fn rounded_box(x: f32, y: f32, half_width: f32, half_height: f32, radius: f32) -> f32 {
    let (x, y) = (x.abs() - half_width + radius, y.abs() - half_height + radius);
    length(x.max(0.0), y.max(0.0)) + x.max(y).min(0.0) - radius
}

fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}
