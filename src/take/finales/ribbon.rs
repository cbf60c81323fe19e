//! The hands cut the ribbon. The ribbon was structural.

mod band;

use glam::{Quat, Vec3};

use self::band::Band;
use super::staging::*;
use crate::cue::SoundKind;
use crate::curve::{overshoot, ramp, smooth};
use crate::house::props::{FittingKind, Gear};
use crate::rigid::Motion;
use crate::take::demolition::{Frame, brace, crumble};
use crate::take::inventory::{DOG_HOUSE, Inventory, Phase};
use crate::take::record::Focus;
use crate::take::studio::{Gaze, Hinge, LEFT, Mood, RIGHT, Studio, open, thumb};

pub fn cast(inventory: &mut Inventory) -> Finale {
    let band = Band::round_the_house(inventory);
    let blades = [1.0, -1.0].map(|side| inventory.gear(Gear::Blade(side)));
    Finale::of(move |s| {
        let mut band = band.clone();
        tie(s, &band);
        cut(s, &mut band, blades);
        unfold(s, &mut band);
        None
    })
}

/// The walls have begun to bulge, and the ribbon pulls them in.
fn tie(s: &mut Studio, band: &Band) {
    let (house, frame) = (s.plan.bounds, Frame::of(s));
    s.frame(wide(s, Vec3::ZERO));
    s.seat_dog(DOG_HOUSE + Vec3::new(0.7, 0.0, 0.5), -1.0);
    s.bring_toy();
    s.direct_dog(Gaze::At(band.cut), Mood::Content);
    flanks(s);
    s.sound(SoundKind::Creak, house.centre());
    s.all_the_way_to(0.75, |s, done| {
        let bulge = 0.65 * smooth(done, 0.0, 0.35) * (1.0 - overshoot(ramp(done, 0.75, 1.0)));
        frame.bend(s, |at| {
            let waist = libm::sinf(std::f32::consts::PI * ramp(at.y, 0.0, 0.8 * house.max.y));
            ((at - house.centre()) / (0.5 * house.size())).with_y(0.0) * bulge * waist
        });
        band.wind(s, ramp(done, 0.25, 0.75), overshoot(ramp(done, 0.75, 1.0)));
    });
    s.sound(SoundKind::Boing, band.cut);
    thumbs_up(s);
}

fn cut(s: &mut Studio, band: &mut Band, blades: [usize; 2]) {
    s.begin(s.plan.marks.wait);
    s.frame(Focus::on(band.cut + Vec3::new(-0.6, 0.9, 0.0), 2.3));
    let hold = |s: &mut Studio, off: f32, gape: f32| {
        let along = Quat::from_rotation_z(-2.05);
        let pivot = band.cut + along * Vec3::X * -(0.9 + off) + Vec3::Z * 0.12;
        for (blade, side) in blades.into_iter().zip([1.0, -1.0]) {
            s.put(blade, (pivot, along * Quat::from_rotation_z(gape * side)));
        }
    };
    hold(s, 1.6, 0.0);
    s.enter_holding(RIGHT, (band.cut + Vec3::new(6.2, 0.0, 0.8)).with_y(0.0), blades[0]);
    let aside = band.cut + Vec3::new(-4.6, 0.9, 0.6);
    s.enter(LEFT, (aside - Vec3::X * 2.0).with_y(0.0), open(aside, Vec3::X));
    // Two snips in the air for show, and one long moment.
    for share in [0.14, 0.28] {
        s.all_the_way_to(share, |s, done| hold(s, 1.6, 0.45 * libm::sinf(3.1 * done)));
        s.sound(SoundKind::Snip, band.cut);
    }
    s.all_the_way_to(0.74, |s, done| {
        hold(s, 1.6 * (1.0 - smooth(done, 0.0, 0.7)), 0.55 * smooth(done, 0.0, 0.3));
    });
    s.all_the_way_to(0.78, |s, done| hold(s, 0.0, 0.55 * (1.0 - done)));
    s.sound(SoundKind::Snip, band.cut);
    s.act(LEFT, thumb(aside, 1.0), 0.1);
    band.part();
    s.all_the_way_to(1.0, |s, _| band.flutter(s));
    blades.into_iter().for_each(|blade| s.stow(blade));
}

/// All but the back wall open like a box, and the roof takes a moment to notice.
fn unfold(s: &mut Studio, band: &mut Band) {
    let (marks, house, frame, cargo) = (s.plan.marks, s.plan.bounds, Frame::of(s), &s.plan.cargo);
    s.begin(marks.relief);
    s.frame(wide(s, house.min - Vec3::X * 4.0));
    flanks(s);
    present(s);
    s.all_the_way_to(0.72, |s, _| band.flutter(s));
    s.sound(SoundKind::Creak, house.centre());
    brace(s);
    let door = s.plan.fitting(FittingKind::Door);
    let mut rest = frame.those(|part, _| Some(part) != door);
    let edge = |way: Vec3| house.min.dot(way).max(house.max.dot(way));
    let wall_towards = |way: Vec3| {
        frame.those(|part, at| {
            let is_outermost = at.dot(way) > edge(way) - 1.7;
            cargo[part].open_side.dot(way) > 0.95 && is_outermost && Some(part) != door
        })
    };
    let back = s.world.standing(&wall_towards(Vec3::NEG_Z));
    rest.retain(|part| !back.contains(part));
    for way in [Vec3::X, Vec3::NEG_X, Vec3::Z] {
        let wall = wall_towards(way);
        rest.retain(|part| !wall.contains(part));
        let mut hinge = Hinge::new(&mut s.world, &wall, way * (edge(way) + 0.3), way);
        (hinge.speed, hinge.push) = (s.luck.range(0.1, 0.3), 0.9);
        s.world.crack(&wall, |_| hinge.seconds_until(1.55), 0.2);
        s.hinges.push(hinge);
    }
    s.all_the_way_to(1.0, |s, _| band.flutter(s));

    s.begin(marks.hit);
    recoil(s);
    s.all_the_way_to(0.24, |s, _| band.flutter(s));
    let is_aloft = |part: &usize| {
        let is_roof = cargo[*part].open_side.y > 0.1 || cargo[*part].phase == Phase::Roof;
        is_roof && s.centre(*part).y > 0.36 * house.max.y
    };
    let (roof, stumps): (Vec<usize>, Vec<usize>) = rest.into_iter().partition(is_aloft);
    s.world.sever(|a, b| roof.contains(&a) != b.is_some_and(|b| roof.contains(&b)));
    s.world.weld(&roof);
    s.world.loosen(&roof, |_| Motion::default());
    crumble(s, &stumps, house.centre(), 40.0);
    s.wait(0.7);
    s.raise_dust(house.centre(), 0.6 * house.size().x);
    s.at(0.74);
    blame(s);
}
