//! While the crew does the walls, the leads find other things to do.

use glam::{Quat, Vec3};

use super::stage::*;
use crate::cue::SoundKind;
use crate::house::props::FittingKind;
use crate::rigid::Shape;
use crate::take::inventory::{Inventory, Phase};
use crate::take::studio::{LEFT, PALM_GUARD, RIGHT, fist, open, point};

/// One is busy waving to us.
pub fn friendly_fire(inventory: &mut Inventory) -> Act {
    let block = inventory.withhold_block(Phase::Foundation, Vec3::NEG_Z * 9.0);
    Box::new(move |s| {
        let victim = on_stage(2.4, 0.0);
        s.frame(stage());
        s.bring(block, on_stage(-2.2, 0.2), face_on(0.6));
        s.star(block, s.plan.marks.wall_gag.end);
        s.enter_holding(LEFT, ROOTS[LEFT], block);
        s.enter(RIGHT, ROOTS[RIGHT], open(victim, Vec3::Y));
        s.wag(RIGHT, Vec3::X * 0.5, 2.5, 0.45);
        s.slide(block, on_stage(-3.9, 0.8), 0.22);
        s.at(0.28);
        let hand = Shape::boxes([(Vec3::Y * 0.6, Vec3::new(0.4, 3.0, 3.0))]);
        s.world.guard(PALM_GUARD, Some((&hand, victim)));
        s.toss(block, victim + Vec3::Y * 0.7, 0.45, Vec3::Y * 1.2);
        s.wait(0.4);
        s.sound(SoundKind::Boing, victim);
        s.act(RIGHT, open(on_stage(4.3, -2.6), Vec3::new(1.0, -0.1, 0.0)), 0.06);
        s.act(LEFT, open(on_stage(-3.8, 0.6), Vec3::new(-0.3, 1.0, 0.0)), 0.06);
        s.wait(0.2);
        s.world.guard(PALM_GUARD, None);
        s.at(0.68);
        s.act(RIGHT, fist(on_stage(1.8, 0.8), Vec3::new(-0.4, 1.0, 0.0)), 0.08);
        s.wag(RIGHT, Vec3::new(0.25, -0.2, 0.0), 6.0, 0.4);
        s.at(0.8);
        s.act(LEFT, point(on_stage(-2.6, 0.6), Vec3::new(-1.0, 0.5, 0.0)), 0.05);
    })
}

/// They take their bow too early.
pub fn juggling(inventory: &mut Inventory) -> Act {
    const THROW_EVERY: f32 = 0.46;
    let things = [FittingKind::Toilet, FittingKind::Television, FittingKind::WashingMachine]
        .map(|kind| inventory.withhold_fitting(kind));
    Box::new(move |s| {
        let [from, to] = [-2.0, 2.0].map(|across| on_stage(across, -0.4));
        let pass = THROW_EVERY / s.lasting(1.0).length();
        s.frame(stage());
        s.enter(LEFT, ROOTS[LEFT], open(on_stage(-2.9, -1.4), Vec3::new(1.0, 0.3, 0.0)));
        s.enter(RIGHT, ROOTS[RIGHT], open(on_stage(2.9, -1.4), Vec3::new(-1.0, 0.3, 0.0)));
        [LEFT, RIGHT]
            .into_iter()
            .for_each(|lead| s.wag(lead, Vec3::Y * 0.35, 1.0 / THROW_EVERY, 0.6));
        for (thing, start) in things.into_iter().zip([from, to, on_stage(0.0, 1.3)]) {
            s.bring(thing, start, Quat::IDENTITY);
        }
        s.toss(things[2], to, THROW_EVERY, Vec3::Z * -4.0);
        let throws = (0.55 / pass) as usize;
        for number in 0..throws {
            s.toss(things[number % 3], to, 2.0 * THROW_EVERY, Vec3::Z * -4.0);
            s.slide(things[(number + 1) % 3], from, 0.9 * pass);
            s.wait(THROW_EVERY);
        }
        let pace = s.world.nature.pace();
        s.fling(things[throws % 3], Vec3::new(1.0, 8.0, 0.0) * pace, Vec3::Z * -5.0);
        s.fling(things[(throws + 1) % 3], Vec3::new(0.0, 6.5, 0.6) * pace, Vec3::Z * 3.0);
        for (lead, side) in [(LEFT, -1.0), (RIGHT, 1.0)] {
            s.act(lead, open(on_stage(3.8 * side, 0.2), Vec3::new(side, 0.8, 0.0)), 0.08);
        }
        s.wait(1.25);
        blame(s, on_stage(0.0, 0.2), 2.6);
    })
}

/// The mortar is very good.
pub fn sticky(inventory: &mut Inventory) -> Act {
    let block = inventory.withhold_block(Phase::Walls, Vec3::new(0.0, 9.0, 9.0));
    Box::new(move |s| {
        s.frame(stage());
        s.bring(block, on_stage(-2.6, 0.0), face_on(0.0));
        s.star(block, s.plan.marks.wall_gag.end);
        s.enter_holding(LEFT, ROOTS[LEFT], block);
        s.enter(RIGHT, ROOTS[RIGHT], open(on_stage(4.0, -0.6), Vec3::new(-0.4, 1.0, 0.0)));
        s.swing(block, on_stage(-0.4, 1.2), Vec3::Z * -0.6, 0.1);
        s.at(0.12);
        s.sound(SoundKind::Boing, s.centre(block));
        s.rattle(block, Vec3::new(0.3, 0.9, 0.0), 4.5, 0.24);
        s.at(0.36);
        s.slide(block, on_stage(0.0, 0.2), 0.05);
        s.grab(RIGHT, block);
        s.rattle(block, Vec3::X * 0.18, 10.0, 0.16);
        s.at(0.52);
        s.sound(SoundKind::Pop, s.centre(block));
        s.slide(block, on_stage(2.2, 0.4), 0.04);
        s.act(LEFT, open(on_stage(-3.8, 0.0), Vec3::Y), 0.05);
        s.at(0.62);
        s.wag(LEFT, Vec3::X * 0.5, 3.0, 0.4);
        s.rattle(block, Vec3::new(0.4, 1.0, 0.0), 5.5, 0.3);
        s.at(0.88);
        s.deliver(block, 0.9, Vec3::ZERO);
    })
}
