//! The blocks hanging in ranks, like an audience, while they wait to be thrown.

use glam::{Quat, Vec3};

use crate::camera::{Sight, Subject};
use crate::rigid::Place;
use crate::site::{BLOCKS, Block};

pub const COLUMNS: usize = 20;
pub const RADIUS: f32 = 15.5;
/// The angle that the ranks span, behind the origin.
const SWEEP: f32 = 2.9;
/// A waiting block is shrunk to this width, so that it can turn without touching its neighbours.
const WIDTH: f32 = 1.95;

/// A point on the ranks' curve: `across` from -0.5 to 0.5, and `radius` metres from the origin.
pub fn on_curve(across: f32, radius: f32, height: f32) -> Vec3 {
    Quat::from_rotation_y(-across * SWEEP) * Vec3::new(0.0, height, -radius)
}

/// The middle of the ranks, as something to film.
pub fn subject() -> Subject {
    Subject::new(Vec3::new(0.0, 8.0, -11.0), 7.0).facing(Vec3::Z, 0.6)
}

/// What it costs to stand among the ranks or behind them.
pub fn obstruction(sight: &Sight) -> f32 {
    let is_behind = sight.eye.z < 1.0 && sight.eye.with_y(0.0).length() > RADIUS - 1.8;
    Sight::COLLISION * f32::from(is_behind && sight.eye.y < 15.0)
}

/// The column and the row of a block. The first to be thrown hang lowest, with the roof on top.
pub fn seat(index: usize) -> (usize, usize) {
    (index * 7 % COLUMNS, index / COLUMNS)
}

/// Where a block waits. `turning` is a clock for its turning, which may be slowed or stopped.
pub fn place(index: usize, turning: f32) -> Place {
    let (column, row) = seat(index);
    let across = (column as f32 + 0.25 + 0.5 * (row % 2) as f32) / COLUMNS as f32 - 0.5;
    let wave = turning * 0.9 - column as f32 * 0.42 - row as f32 * 0.6;
    let height = 3.4 + 2.3 * row as f32 + 0.18 * libm::sinf(wave * 1.5);
    // They linger face on and hurry through edge on, which sends ripples along the ranks.
    let turn = wave - 0.38 * libm::sinf(2.0 * wave);
    let upright =
        Quat::from_rotation_z(0.1 * libm::sinf(index as f32 * 2.4)) * Quat::from_rotation_x(1.45);
    (on_curve(across, RADIUS, height), Quat::from_rotation_y(turn - across * SWEEP) * upright)
}

/// How much a block is shrunk while it waits.
pub fn scale(block: &Block) -> f32 {
    let (min, max) = block.outline.bounds();
    WIDTH / ((max - min).as_vec2().length() * 0.85 * block.metres_per_cell)
}

const _: () = assert!(BLOCKS.is_multiple_of(COLUMNS));
