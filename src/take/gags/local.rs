//! Each place has a gag that could happen nowhere else.

use glam::{Quat, Vec3};

use super::stage::*;
use crate::cue::SoundKind;
use crate::curve::overshoot;
use crate::house::props::FittingKind;
use crate::take::inventory::Inventory;
use crate::take::record::Focus;
use crate::take::studio::{LEFT, RIGHT, fist, open, point, thumb};
use crate::time::{TICK, ticks};

/// Anything will grow in this lawn.
pub fn gardening(inventory: &mut Inventory) -> Act {
    let [lamp, can] =
        [FittingKind::FloorLamp, FittingKind::Toilet].map(|kind| inventory.withhold_fitting(kind));
    Box::new(move |s| {
        let bed = on_stage(0.0, 0.0).with_y(0.0);
        let near = |x, y| bed + Vec3::new(x, y, 0.0);
        s.frame(Focus::on(near(0.0, 1.9), 2.6).above(2.2));
        s.put(lamp, (bed, Quat::IDENTITY));
        s.resize(lamp, 0.22);
        s.enter(LEFT, ROOTS[LEFT], open(near(-1.7, 1.0), Vec3::new(1.0, -0.3, 0.0)));
        s.wag(LEFT, Vec3::Y * 0.3, 5.0, 0.2);
        s.bring(can, near(2.6, 2.6), Quat::IDENTITY);
        s.enter_holding(RIGHT, ROOTS[RIGHT], can);
        s.resize(can, 1.6);
        s.at(0.15);
        s.carry(can, near(1.1, 3.2), Quat::from_rotation_z(2.0), 0.14);
        s.act(LEFT, open(near(-3.2, 1.8), Vec3::Y), 0.12);
        s.at(0.3);
        s.sound(SoundKind::Splash, bed);
        s.record.splashes.push((ticks(s.now()), (bed, 0.7)));
        s.rattle(can, Vec3::Y * 0.25, 6.0, 0.2);
        s.at(0.52);
        s.carry(can, near(3.2, 2.4), Quat::IDENTITY, 0.08);
        s.sound(SoundKind::Boing, bed);
        s.all_the_way_to(0.68, |s, done| s.resize(lamp, 0.22 + 0.78 * overshoot(done)));
        s.stick(lamp);
        s.at(0.76);
        s.act(LEFT, thumb(near(-2.6, 2.0), 1.0), 0.06);
        s.resize(can, 1.0);
        s.fling(can, Vec3::new(3.0, 5.0, -4.0), Vec3::Z * -5.0);
        s.act(RIGHT, thumb(near(2.6, 2.0), -1.0), 0.08);
    })
}

/// One delivers the washing machine, and the other sweeps for dear life.
pub fn curling(inventory: &mut Inventory) -> Act {
    const SPEED: f32 = 3.6;
    let stone = inventory.withhold_fitting(FittingKind::WashingMachine);
    Box::new(move |s| {
        let hack = on_stage(3.0, 0.0).with_y(0.66);
        s.frame(Focus::on(on_stage(0.0, -1.5), 3.0).above(2.4));
        s.bring(stone, hack, Quat::IDENTITY);
        s.enter_holding(RIGHT, ROOTS[RIGHT] + Vec3::X, stone);
        s.enter(LEFT, ROOTS[LEFT] - Vec3::Z, fist(hack + Vec3::new(-3.4, 0.4, 0.0), Vec3::X));
        s.slide(stone, hack + Vec3::X * 0.9, 0.12);
        s.at(0.14);
        s.swing(stone, hack, Vec3::ZERO, 0.07);
        s.at(0.21);
        s.fling(stone, Vec3::NEG_X * SPEED, Vec3::Y * 3.0);
        s.act(RIGHT, open(hack + Vec3::new(0.6, 0.9, 0.0), Vec3::NEG_X), 0.1);
        for share in [0.3, 0.4, 0.5, 0.6] {
            let ahead = (s.centre(stone) + Vec3::new(-3.4, 0.2, 0.0)).max(Vec3::splat(-7.0));
            s.act(LEFT, fist(ahead.with_y(0.8), Vec3::new(0.3, -1.0, 0.0)), 0.09);
            s.wag(LEFT, Vec3::new(0.25, 0.0, 0.6), 8.0, 0.12);
            s.sound(SoundKind::Snip, ahead);
            s.at(share);
        }
        // It has no thought of stopping.
        s.act(LEFT, open(on_stage(-3.0, 0.6), Vec3::Y), 0.05);
        s.at(0.8);
        blame(s, on_stage(0.0, -0.8), 2.4);
    })
}

/// What is thrown into the wind comes back.
pub fn headwind(inventory: &mut Inventory) -> Act {
    /// Seconds from the throw until it is back.
    const THERE_AND_BACK: f32 = 1.5;
    let bed = inventory.withhold_fitting(FittingKind::Bed);
    Box::new(move |s| {
        s.frame(stage());
        s.bring(bed, on_stage(2.0, 0.0), Quat::from_rotation_x(0.9));
        s.enter_holding(RIGHT, ROOTS[RIGHT], bed);
        s.enter(LEFT, ROOTS[LEFT], open(on_stage(-4.2, -0.6), Vec3::new(0.4, 1.0, 0.0)));
        s.slide(bed, on_stage(3.2, -0.4), 0.12);
        s.at(0.16);
        s.fling(bed, Vec3::new(-12.0, 4.5, 0.0), Vec3::Z * 2.0);
        s.act(RIGHT, thumb(on_stage(3.4, 0.0), -1.0), 0.12);
        s.sound(SoundKind::Soar, s.centre(bed));
        s.raise_dust(on_stage(-6.0, 0.0), 2.5);
        let gust = Vec3::new(24.0, -9.0, 0.0) / THERE_AND_BACK - s.world.nature.gravity();
        let back = s.now() + THERE_AND_BACK;
        while s.now() < back - 0.1 {
            s.world.push(bed, gust - s.world.nature.wind(s.now()) / 0.6);
            s.wait(TICK);
        }
        s.sound(SoundKind::Cushion, s.centre(bed));
        let rebound = Vec3::new(-2.0, 4.0, -3.0);
        s.fling(bed, rebound, Vec3::Z * 4.0);
        s.act(RIGHT, open(on_stage(4.8, -2.5), Vec3::new(1.0, -0.1, 0.0)), 0.05);
        s.at(0.8);
        s.act(LEFT, point(on_stage(-2.6, 0.8), Vec3::Y), 0.06);
        s.wag(LEFT, Vec3::X * 0.2, 3.0, 0.2);
    })
}

/// The bed floats, so they launch the fridge.
pub fn launching(inventory: &mut Inventory) -> Act {
    let [bed, fridge] =
        [FittingKind::Bed, FittingKind::Fridge].map(|kind| inventory.withhold_fitting(kind));
    Box::new(move |s| {
        let edge = |x: f32, y: f32, z: f32| Vec3::new(x - 12.4, y, z + 6.5);
        s.frame(
            Focus::on(edge(-1.2, 0.4, 0.0), 3.8).from(Vec3::new(-0.8, 0.0, 1.0), 0.15).above(2.6),
        );
        s.bring(bed, edge(0.6, 1.6, -2.0), Quat::IDENTITY);
        s.bring(fridge, edge(1.0, 2.2, 1.6), Quat::IDENTITY);
        s.enter_holding(LEFT, edge(3.6, 0.0, -3.4), bed);
        s.enter_holding(RIGHT, edge(4.4, 0.0, 1.6), fridge);
        s.at(0.05);
        s.toss(bed, edge(-2.8, -1.6, -1.6), 0.7, Vec3::ZERO);
        s.at(0.26);
        s.act(LEFT, thumb(edge(0.8, 2.6, -2.0), -1.0), 0.06);
        s.at(0.42);
        s.toss(fridge, edge(-2.4, -1.4, 1.6), 0.7, Vec3::Z * 0.6);
        s.act(RIGHT, open(edge(1.0, 2.4, 1.6), Vec3::new(-0.3, 1.0, 0.0)), 0.06);
        s.wag(RIGHT, Vec3::Z * 0.5, 3.0, 0.3);
        s.at(0.78);
        s.act(RIGHT, point(edge(-0.2, 1.4, 1.6), Vec3::new(-0.7, -1.0, 0.0)), 0.08);
        s.act(LEFT, open(edge(1.4, 2.0, -2.0), Vec3::new(0.2, -1.0, 0.0)), 0.1);
    })
}

/// The catch takes so long that the catcher gives up on it.
pub fn long_catch(inventory: &mut Inventory) -> Act {
    let television = inventory.withhold_fitting(FittingKind::Television);
    Box::new(move |s| {
        let catch = on_stage(2.4, -0.4);
        s.frame(stage());
        s.bring(television, on_stage(-2.8, -0.4), Quat::IDENTITY);
        s.enter_holding(LEFT, ROOTS[LEFT], television);
        s.enter(RIGHT, ROOTS[RIGHT], open(catch + Vec3::new(0.9, -1.0, 0.0), Vec3::NEG_X));
        s.at(0.06);
        s.toss(television, catch, 0.72 * s.lasting(1.0).length(), Vec3::new(0.3, 0.2, -1.2));
        s.sound(SoundKind::Soar, s.centre(television));
        s.act(LEFT, open(on_stage(-3.4, 0.2), Vec3::new(0.6, 1.0, 0.0)), 0.1);
        s.at(0.3);
        s.wag(RIGHT, Vec3::Y * 0.14, 7.0, 0.25);
        s.at(0.58);
        s.act(RIGHT, open(on_stage(4.4, 0.8), Vec3::Y), 0.08);
        s.wag(RIGHT, Vec3::X * 0.45, 2.5, 0.25);
        s.at(0.86);
        s.act(RIGHT, fist(catch + Vec3::X * 0.9, Vec3::NEG_X), 0.04);
        s.sound(SoundKind::Clap, catch);
        s.act(LEFT, open(on_stage(-3.4, 0.0), Vec3::new(0.3, -1.0, 0.0)), 0.1);
    })
}
