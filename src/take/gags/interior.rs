//! Moving in.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Quat, Vec3};

use super::stage::*;
use crate::cue::SoundKind;
use crate::house::props::FittingKind;
use crate::take::inventory::{Inventory, Phase};
use crate::take::record::Focus;
use crate::take::studio::{LEFT, RIGHT, open, point, roots_beside, thumb};

/// Roots to both sides of a place on the front.
fn either_side(at: Vec3) -> [Vec3; 2] {
    roots_beside(at + Vec3::Z * 1.6, 5.4)
}

/// It will not go through the doorway, but there is no roof yet.
pub fn sofa(inventory: &mut Inventory) -> Act {
    let sofa = inventory.withhold_fitting(FittingKind::Sofa);
    let door = inventory.fitting(FittingKind::Door);
    inventory.cargo[door].phase = Phase::Roof;
    Box::new(move |s| {
        let doorway = s.plan.site.blueprint.door + Vec3::new(0.0, 1.7, 1.5);
        let (back, roots) = (doorway + Vec3::new(0.0, 0.3, 3.0), either_side(doorway + Vec3::Z));
        s.frame(
            Focus::on(doorway + Vec3::new(0.0, 1.2, 1.2), 3.4)
                .from(Vec3::new(-0.5, 0.0, 1.0), 0.15),
        );
        s.bring(sofa, back, Quat::IDENTITY);
        [LEFT, RIGHT].into_iter().for_each(|lead| s.enter_holding(lead, roots[lead], sofa));
        for (share, tilt) in [(0.04, 0.0), (0.3, 0.35)] {
            s.at(share);
            s.swing(sofa, doorway, Vec3::Z * tilt, 0.11);
            s.at(share + 0.11);
            s.sound(SoundKind::Cushion, doorway);
            s.slide(sofa, back, 0.09);
            s.rattle(sofa, Vec3::Y * 0.2, 9.0, 0.12);
        }
        s.at(0.54);
        s.carry(sofa, back.with_y(1.0), Quat::IDENTITY, 0.08);
        s.at(0.64);
        s.deliver(sofa, s.plan.bounds.max.y, Vec3::X * -6.0);
        s.sound(SoundKind::Soar, back);
        s.at(0.8);
        s.act(LEFT, thumb(back + Vec3::new(-2.4, 0.6, 0.0), 1.0), 0.06);
        s.act(RIGHT, thumb(back + Vec3::new(2.4, 0.6, 0.0), -1.0), 0.06);
    })
}

/// There are only so many ways to put it in.
pub fn door(inventory: &mut Inventory) -> Act {
    let door = inventory.withhold_fitting(FittingKind::Door);
    Box::new(move |s| {
        let home = s.destination(door);
        let (before, roots) = (home + Vec3::new(0.0, 0.75, 1.0), either_side(home));
        let critic = before + Vec3::new(3.2, -0.3, 0.6);
        s.frame(Focus::on(before + Vec3::Y * 0.5, 2.9));
        s.bring(door, before + Vec3::Z * 2.0, Quat::from_rotation_z(PI));
        s.enter_holding(LEFT, roots[LEFT], door);
        s.enter(RIGHT, roots[RIGHT], open(critic, Vec3::NEG_X));
        for (share, turn) in [(0.0, PI), (0.33, FRAC_PI_2)] {
            s.at(share);
            s.grab(LEFT, door);
            s.carry(door, before, Quat::from_rotation_z(turn), 0.09);
            s.at(share + 0.1);
            s.sound(SoundKind::Knock, home);
            s.act(LEFT, thumb(before + Vec3::new(-3.4, 0.2, 0.6), 1.0), 0.05);
            s.at(share + 0.15);
            s.act(RIGHT, point(critic, Vec3::Y), 0.04);
            s.wag(RIGHT, Vec3::X * 0.45, 4.5, 0.18);
        }
        s.at(0.68);
        s.grab(RIGHT, door);
        s.carry(door, home, s.plan.cargo[door].aim.1, 0.1);
        s.at(0.8);
        s.stick(door);
        s.sound(SoundKind::Knock, home);
        s.act(RIGHT, open(critic, Vec3::new(-1.0, 0.2, 0.0)), 0.06);
        s.act(LEFT, open(before + Vec3::new(-3.4, 0.4, 0.6), Vec3::new(0.3, -1.0, 0.0)), 0.1);
    })
}

/// It needed one last touch.
pub fn window(inventory: &mut Inventory) -> Act {
    let window = inventory.withhold_fitting(FittingKind::Window);
    Box::new(move |s| {
        let home = s.destination(window) + Vec3::Z * 0.35;
        let (roots, near) = (either_side(home), |x, y| home + Vec3::new(x, y, 0.9));
        s.frame(Focus::on(near(0.0, 0.3), 2.4));
        s.bring(window, near(-0.6, 0.2) + Vec3::Z, Quat::from_rotation_z(0.2));
        s.enter_holding(LEFT, roots[LEFT], window);
        s.enter(RIGHT, roots[RIGHT], open(near(3.2, -0.4), Vec3::NEG_X));
        s.carry(window, home, s.plan.cargo[window].aim.1, 0.13);
        s.at(0.15);
        s.stick(window);
        s.act(LEFT, open(near(-3.1, -0.2), Vec3::new(1.0, 0.3, 0.0)), 0.08);
        s.act(RIGHT, open(near(1.1, -0.7), Vec3::new(-1.0, 1.0, 0.0)), 0.06);
        s.wag(RIGHT, Vec3::new(0.35, 0.25, 0.0), 5.0, 0.2);
        s.at(0.36);
        s.act(LEFT, thumb(near(-2.7, -0.2), 1.0), 0.05);
        s.act(RIGHT, point(near(3.0, 0.0), Vec3::new(-1.0, 0.0, -0.3)), 0.06);
        s.at(0.48);
        s.act(RIGHT, point(near(1.8, 0.0), Vec3::new(-1.0, 0.0, -0.35)), 0.1);
        s.at(0.58);
        s.shatter(window);
        wince(s, near(0.0, -0.6));
        s.at(0.8);
        blame(s, near(0.0, -0.2), 3.0);
    })
}
