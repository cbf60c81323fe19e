//! Each hand calls one block after another out of the ranks, and holds it up to be studied.

use glam::{Quat, Vec3};

use crate::camera::Role;
use crate::curve::{ease_out, window};
use crate::rigid::Place;
use crate::seed::Seed;
use crate::sets::ranks;
use crate::site::{BLOCKS, Block};

/// Where the hands stand along the ranks.
pub const HANDS: [f32; 5] = [-0.34, -0.17, 0.0, 0.17, 0.34];
/// How long a hand keeps one block, in seconds.
const STUDY: f32 = 2.5;

/// A block's way to a hand.
#[derive(Clone, Copy, Default)]
pub struct Call {
    /// From 0 in its rank to 1 at the desk.
    pub nearness: f32,
    desk: Vec3,
}

/// Where a hand comes out of the floor.
pub fn root(across: f32) -> Vec3 {
    ranks::on_curve(across, ranks::RADIUS - 4.5, 0.0)
}

/// Where a hand holds the block that it is studying.
pub fn desk(hand: usize) -> Vec3 {
    ranks::on_curve(HANDS[hand] + 0.02, ranks::RADIUS - 6.0, 8.0 + 0.9 * (hand % 2) as f32)
}

/// Where its palm should be, circling under that.
pub fn stroking(hand: usize, now: f32) -> Vec3 {
    desk(hand) + Quat::from_rotation_y(now * 2.6 + hand as f32) * Vec3::new(0.4, -2.4, 0.0)
}

/// How many blocks a hand has studied. The hands are out of step.
fn studied(hand: usize, now: f32) -> f32 {
    now / STUDY + (hand as f32 * 0.4 + 0.35).fract()
}

/// One for each block. A hand that is being `filmed` keeps one block for its whole shot, and the
/// others hold none.
pub fn calls(seed: Seed, now: f32, filmed: Option<Role>) -> [Call; BLOCKS] {
    let mut calls = [Call::default(); BLOCKS];
    for (hand, across) in HANDS.into_iter().enumerate() {
        let (studied, nearness) = match filmed {
            Some(role) if role.which != hand => continue,
            Some(role) => (studied(hand, role.span.start), ease_out(0.6 + now - role.span.start)),
            None => (studied(hand, now), window(studied(hand, now).fract(), 0.0, 1.0, 0.22)),
        };
        let mut stream = seed.nth(hand as u64).nth(studied as u64).stream("strokes");
        let column = ((across + 0.5) * ranks::COLUMNS as f32 + stream.spread(1.2)) as usize;
        let seat = (column, 1 + stream.below(3));
        let block = (0..BLOCKS).find(|&index| ranks::seat(index) == seat).unwrap_or(0);
        calls[block] = Call { nearness, desk: desk(hand) };
    }
    calls
}

impl Call {
    /// The block's place and size, as it leaves its `seat` and turns its face to the audience.
    pub fn pose(self, block: &Block, seat: Place, now: f32) -> (Place, f32) {
        let shown = Quat::from_rotation_y(0.5 * libm::sinf(now * 1.3 + self.desk.x))
            * Quat::from_rotation_x(1.85);
        let place = (seat.0.lerp(self.desk, self.nearness), seat.1.slerp(shown, self.nearness));
        (place, ranks::scale(block) * (1.0 + 0.55 * self.nearness))
    }
}
