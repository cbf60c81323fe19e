//! The finishing touches.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::stage::*;
use crate::cue::SoundKind;
use crate::house::props::FittingKind;
use crate::site::Course;
use crate::take::inventory::Inventory;
use crate::take::record::Focus;
use crate::take::studio::{LEFT, RIGHT, Studio, fist, open, point, roots_beside, thumb};

/// Frames a place on the roof, and returns roots from which to reach it.
fn look_up_at(s: &mut Studio, at: Vec3) -> [Vec3; 2] {
    s.frame(Focus::on(at + Vec3::Y * 0.7, 2.9));
    roots_beside(at.with_z(s.plan.bounds.max.z + 1.8), 6.2)
}

/// It will not stay up by itself.
pub fn chimney(inventory: &mut Inventory) -> Act {
    let chimney = inventory.withhold_fitting(FittingKind::Chimney);
    Box::new(move |s| {
        let perch = s.destination(chimney) + Vec3::Y * 0.9;
        let (roots, near) = (look_up_at(s, perch), |x, y| perch + Vec3::new(x, y, 0.5));
        s.bring(chimney, perch, Quat::IDENTITY);
        s.enter_holding(LEFT, roots[LEFT], chimney);
        s.enter(RIGHT, roots[RIGHT], open(near(3.6, 0.0), Vec3::new(-0.5, 1.0, 0.0)));
        for (share, side) in [(0.05, 1.0), (0.32, -1.0)] {
            s.at(share);
            s.act(LEFT, open(near(-3.4, 0.2), Vec3::new(0.3, 1.0, 0.0)), 0.07);
            s.swing(chimney, perch + Vec3::new(0.9 * side, -0.3, 0.0), Vec3::Z * -0.9 * side, 0.16);
            s.sound(SoundKind::Creak, perch);
            s.at(share + 0.16);
            s.grab(LEFT, chimney);
            s.carry(chimney, perch, Quat::IDENTITY, 0.07);
        }
        s.act(RIGHT, fist(near(0.8, 3.2), Vec3::NEG_X), 0.14);
        s.at(0.66);
        s.act(RIGHT, fist(near(0.6, 0.9), Vec3::NEG_X), 0.03);
        s.at(0.68);
        s.carry(chimney, s.destination(chimney), s.plan.cargo[chimney].aim.1, 0.02);
        s.sound(SoundKind::Knock, perch);
        s.act(LEFT, open(near(-3.4, -0.2), Vec3::new(0.2, -1.0, 0.0)), 0.05);
        s.wag(LEFT, Vec3::new(0.2, 0.6, 0.0), 7.0, 0.3);
        s.at(0.74);
        s.stick(chimney);
        s.at(0.82);
        s.act(RIGHT, thumb(near(2.8, 0.6), -1.0), 0.06);
    })
}

/// The roof is on, and this was left over.
pub fn bath(inventory: &mut Inventory) -> Act {
    let bath = inventory.withhold_fitting(FittingKind::Bathtub);
    let (site, cargo) = (inventory.site, &mut inventory.cargo[bath]);
    let merit = |at: &Vec3| {
        let room = at.distance(site.blueprint.vane).min(at.distance(site.blueprint.chimney));
        at.y + 0.4 * at.z + 3.0 * room.min(2.6)
    };
    let roof =
        site.blocks.iter().map(|block| block.slot).filter(|slot| slot.course == Course::Roof);
    let ledge = roof.map(|slot| slot.position).max_by(|a, b| merit(a).total_cmp(&merit(b)));
    cargo.aim = (ledge.expect("there is a roof") + Vec3::Y * 0.8, Quat::from_rotation_z(0.08));
    Box::new(move |s| {
        let perch = s.destination(bath);
        let (roots, near) = (look_up_at(s, perch), |x, y| perch + Vec3::new(x, y, 0.8));
        s.bring(bath, near(-2.0, 1.8), Quat::IDENTITY);
        s.enter_holding(LEFT, roots[LEFT], bath);
        s.enter(RIGHT, roots[RIGHT], open(near(3.6, 1.0), Vec3::Y));
        for (share, across, giver) in [(0.08, 1.2, RIGHT), (0.28, -1.2, LEFT)] {
            s.at(share);
            s.grab(RIGHT + LEFT - giver, bath);
            s.carry(bath, near(across, 1.8), Quat::from_rotation_z(-0.15 * across), 0.1);
            s.act(giver, open(near(3.0 * across, 1.0), Vec3::new(0.3 * across, 1.0, 0.0)), 0.08);
            s.wag(giver, Vec3::X * 0.35, 5.0, 0.2);
        }
        s.at(0.5);
        s.grab(LEFT, bath);
        s.carry(bath, perch, s.plan.cargo[bath].aim.1, 0.14);
        s.at(0.65);
        s.stick(bath);
        s.sound(SoundKind::Clang, perch);
        s.at(0.74);
        s.act(LEFT, thumb(near(-2.9, 0.6), 1.0), 0.06);
        s.act(RIGHT, thumb(near(2.9, 0.6), -1.0), 0.06);
    })
}

/// It turns so well that it takes off.
pub fn vane(inventory: &mut Inventory) -> Act {
    let vane = inventory.withhold_fitting(FittingKind::Weathervane);
    Box::new(move |s| {
        let perch = s.destination(vane);
        let (roots, near) =
            (look_up_at(s, perch + Vec3::Y * 0.6), |x, y| perch + Vec3::new(x, y, 0.3));
        s.bring(vane, perch, Quat::IDENTITY);
        s.enter(LEFT, roots[LEFT], open(near(-3.2, 0.0), Vec3::X));
        s.enter(RIGHT, roots[RIGHT], point(near(3.4, 0.6), Vec3::NEG_X));
        s.at(0.08);
        s.act(RIGHT, point(near(2.2, 0.6), Vec3::NEG_X), 0.05);
        s.at(0.13);
        s.sound(SoundKind::Soar, perch);
        s.act(RIGHT, thumb(near(3.2, 0.2), -1.0), 0.1);
        let mut turned = 0.0;
        s.all_the_way_to(0.68, |s, done| {
            turned += 0.03 + 0.3 * done;
            let (risen, wander) =
                (crate::curve::smooth(done, 0.3, 1.0), libm::sinf(1.5 * TAU * done));
            let at = perch + Vec3::new(1.3 * wander * risen, 2.2 * risen, 0.0);
            s.bring(
                vane,
                at,
                Quat::from_rotation_z(-0.3 * wander * risen) * Quat::from_rotation_y(turned),
            );
            if (0.6..0.61).contains(&done) {
                s.act(LEFT, open(near(-1.6, 4.2), Vec3::X), 0.16);
                s.act(RIGHT, open(near(3.6, 0.8), Vec3::Y), 0.08);
            }
        });
        s.act(LEFT, open(near(-1.2, 1.7), Vec3::X), 0.04);
        s.carry(vane, perch, Quat::from_rotation_z(-0.14), 0.04);
        s.at(0.73);
        s.stick(vane);
        s.sound(SoundKind::Clang, perch);
        s.at(0.82);
        s.act(LEFT, point(near(-2.6, 0.8), Vec3::new(1.0, 0.4, 0.0)), 0.06);
        s.wag(LEFT, Vec3::Y * 0.3, 4.5, 0.2);
    })
}
