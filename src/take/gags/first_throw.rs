//! The first stone is laid with great ceremony.

use glam::{Quat, Vec3};

use super::stage::*;
use crate::cue::SoundKind;
use crate::take::inventory::{Inventory, Phase};
use crate::take::studio::{LEFT, RIGHT, open, point, thumb};

fn first_stone(inventory: &mut Inventory) -> usize {
    inventory.withhold_block(Phase::Foundation, Vec3::ZERO)
}

/// A mighty throw, in which the block takes no part.
pub fn dropped(inventory: &mut Inventory) -> Act {
    let block = first_stone(inventory);
    Box::new(move |s| {
        s.frame(stage());
        s.bring(block, on_stage(-0.6, 0.2), face_on(0.0));
        s.star(block, s.plan.marks.first_throw.end);
        s.enter_holding(LEFT, ROOTS[LEFT], block);
        s.enter(RIGHT, ROOTS[RIGHT], open(on_stage(3.4, -0.4), Vec3::new(-1.0, 0.3, 0.0)));
        s.at(0.06);
        s.carry(block, on_stage(-2.6, 1.7), Quat::from_rotation_z(0.5) * face_on(0.0), 0.18);
        s.at(0.32);
        s.act(LEFT, open(on_stage(0.4, 1.0), Vec3::new(1.0, 0.7, -0.6)), 0.05);
        s.sound(SoundKind::Throw, s.palm(LEFT));
        s.act(RIGHT, point(on_stage(3.6, 0.8), Vec3::new(0.4, 1.0, -0.6)), 0.1);
        s.at(0.46);
        s.fling(block, Vec3::ZERO, Vec3::Z * 0.8);
        s.at(0.7);
        s.act(RIGHT, point(on_stage(1.4, -1.2), Vec3::new(-1.0, -0.4, 0.0)), 0.07);
        s.wag(RIGHT, Vec3::X * 0.25, 4.0, 0.3);
        s.act(LEFT, open(on_stage(-3.6, 0.6), Vec3::new(0.5, -1.0, 0.0)), 0.1);
        s.at(0.86);
        s.act(LEFT, thumb(on_stage(-3.6, 0.4), 1.0), 0.05);
    })
}

/// Both want to be first.
pub fn mid_air(inventory: &mut Inventory) -> Act {
    let blocks =
        [(LEFT, -1.0), (RIGHT, 1.0)].map(|(lead, side)| (lead, side, first_stone(inventory)));
    Box::new(move |s| {
        s.frame(stage());
        for (lead, side, block) in blocks {
            s.bring(block, on_stage(2.2 * side, -0.3), face_on(-0.7 * side));
            s.star(block, s.plan.marks.first_throw.end);
            s.enter_holding(lead, ROOTS[lead], block);
            s.slide(block, on_stage(3.8 * side, -0.7), 0.24);
        }
        s.at(0.3);
        for (_, side, block) in blocks {
            s.toss(block, on_stage(0.0, 1.6), 0.55, Vec3::Y * -0.9 * side);
        }
        s.wait(0.45);
        s.sound(SoundKind::Knock, on_stage(0.0, 1.6));
        wince(s, on_stage(0.0, 0.0));
        s.at(0.72);
        blame(s, on_stage(0.0, 0.3), 2.5);
    })
}

/// Neither will let go.
pub fn tug_of_war(inventory: &mut Inventory) -> Act {
    let block = first_stone(inventory);
    Box::new(move |s| {
        s.frame(stage());
        s.bring(block, on_stage(0.0, 0.0), face_on(0.0));
        s.star(block, s.plan.marks.first_throw.end);
        [LEFT, RIGHT].into_iter().for_each(|lead| s.enter_holding(lead, ROOTS[lead], block));
        for (share, across) in [(0.06, -1.3), (0.19, 1.5), (0.31, -1.9), (0.41, 0.0)] {
            s.at(share);
            let tipped = Quat::from_rotation_z(-0.12 * across) * face_on(0.0);
            s.carry(block, on_stage(across, 0.0), tipped, 0.07);
            s.sound(SoundKind::Creak, s.centre(block));
        }
        s.rattle(block, Vec3::X * 0.16, 12.0, 0.17);
        s.at(0.58);
        s.deliver(block, 2.6, Vec3::X * -6.0);
        s.sound(SoundKind::Boing, s.centre(block));
        for (lead, side) in [(LEFT, -1.0), (RIGHT, 1.0)] {
            s.act(lead, open(on_stage(4.8 * side, -2.3), Vec3::new(side, 0.1, 0.0)), 0.06);
        }
        s.at(0.8);
        blame(s, on_stage(0.0, -0.6), 2.5);
    })
}
