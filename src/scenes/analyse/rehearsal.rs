//! Block placement: the blocks leave their ranks for a model of the house. The last never goes in.

use glam::{Affine3A, FloatExt, Quat, Vec3};

use crate::curve::{overshoot, smooth};
use crate::draw::Sphere;
use crate::rigid::Place;
use crate::sets::action::Model;
use crate::sets::blueprint::Drawing;
use crate::site::{BLOCKS, Block, Blueprint};
use crate::time::Span;

/// The model fills this, clear of the floor and of the hands.
pub const STAGE: Sphere = Sphere { centre: Vec3::new(0.0, 6.0, -4.0), radius: 4.1 };
/// Seconds from the first block's leaving to the last's, and that each is on its way.
const STAGGER: f32 = 1.1;
const WAY: f32 = 0.8;

pub struct Rehearsal {
    drawing: Drawing,
    middle: Vec3,
    scale: f32,
    /// When placement starts, and from when it fails until that is forgotten.
    pub start: f32,
    pub error: Span,
}

impl Rehearsal {
    pub fn new(blueprint: &Blueprint, start: f32, error: Span) -> Self {
        let bounds = blueprint.bounds();
        let scale = 2.0 * STAGE.radius / bounds.size().y.max(0.85 * bounds.size().x);
        Self { drawing: Drawing::new(blueprint), middle: bounds.centre(), scale, start, error }
    }

    /// From 0 while a block is in its rank to 1 when it is in the model.
    pub fn share(&self, index: usize, now: f32) -> f32 {
        let delay = index as f32 / BLOCKS as f32;
        let leaves = self.start - 0.4 + STAGGER * delay;
        let returns = self.error.end + 0.3 * (1.0 - delay);
        smooth(now, leaves, leaves + WAY) * (1.0 - smooth(now, returns, returns + WAY))
    }

    /// The error puts it out.
    pub fn model(&self, now: f32) -> Model<'_> {
        let place = Affine3A::from_scale_rotation_translation(
            Vec3::splat(self.scale),
            self.turn(now),
            STAGE.centre,
        ) * Affine3A::from_translation(-self.middle);
        let drawn = smooth(now, self.start - 0.2, self.start + 1.2);
        let standing = 1.0 - smooth(now, self.error.start, self.error.start + 0.1);
        Model { drawing: &self.drawing, place, drawn, standing }
    }

    /// Where a hand should be, for one that stands from -1 to 1 across the stage. The middle one
    /// has the last block, and the others hover.
    pub fn fussing(&self, across: f32, blocks: &[Block], now: f32) -> Vec3 {
        if across == 0.0 {
            return STAGE.centre
                + self.turn(now) * self.offset(BLOCKS - 1, &blocks[BLOCKS - 1], now)
                + Vec3::new(0.0, 0.5, -1.6);
        }
        let fidget = Quat::from_rotation_z(now * 3.0 + 9.0 * across) * Vec3::X * 0.4;
        let from_middle =
            Vec3::new(across.signum() * 3.6 + 2.8 * across, 5.0 - 6.0 * across.abs(), -1.5);
        STAGE.centre + from_middle + fidget
    }

    /// Where the last block ought to go.
    pub fn gap(&self, blocks: &[Block], now: f32) -> Vec3 {
        STAGE.centre
            + self.turn(now) * (blocks[BLOCKS - 1].slot.position - self.middle) * self.scale
    }

    fn turn(&self, now: f32) -> Quat {
        Quat::from_rotation_y(0.85 - 0.13 * (now.min(self.error.start) - self.start))
    }

    /// A block's place in the model, from its middle. The last knocks and knocks.
    fn offset(&self, index: usize, block: &Block, now: f32) -> Vec3 {
        let knocking = 1.3 + 0.7 * libm::sinf(now.min(self.error.start) * 6.0).abs();
        (block.slot.position - self.middle - block.slot.rotation * Vec3::Y * 0.45) * self.scale
            + Vec3::Y * knocking * f32::from(index == BLOCKS - 1)
    }

    /// A block's place and size on its way from those in its rank. `luck` is its own unit vector.
    pub fn pose(
        &self,
        index: usize,
        block: &Block,
        in_rank: (Place, f32),
        luck: Vec3,
        now: f32,
    ) -> (Place, f32) {
        let (turn, mut offset) = (self.turn(now), self.offset(index, block, now) + luck * 0.08);
        let the_wrong_way_round = Quat::from_rotation_x(1.4);
        let mut rotation =
            if index == BLOCKS - 1 { the_wrong_way_round } else { block.slot.rotation };
        let burst =
            overshoot((now - self.error.start) / 0.3) + 0.1 * (now - self.error.start).max(0.0);
        offset += (offset * 0.22 + luck * 0.7 + Vec3::Y * 0.8) * burst;
        rotation = Quat::from_scaled_axis(luck * 0.9 * burst) * rotation;

        let (((position, turned), size), share) = (in_rank, self.share(index, now));
        let place = (
            position.lerp(STAGE.centre + turn * offset, share),
            turned.slerp(turn * rotation, share),
        );
        (place, size.lerp(0.62 * self.scale, share))
    }
}
