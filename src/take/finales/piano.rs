//! Thrown straight up in the first seconds, and forgotten.

use glam::{Quat, Vec3};

use super::staging::*;
use crate::cue::SoundKind;
use crate::curve::ease_out;
use crate::house::props::FittingKind;
use crate::take::demolition::{Frame, brace, crumble};
use crate::take::gags::{ROOTS, on_stage, stage};
use crate::take::inventory::{DOG_HOUSE, Inventory, Item};
use crate::take::record::Focus;
use crate::take::studio::{Gaze, LEFT, Mood, RIGHT, Studio, open, point};
use crate::time::{Span, TICK};

/// It is let go this many seconds before the hit, above the picture, and arrives at this speed.
const LAST_STRETCH: f32 = 1.07;
const ARRIVAL: f32 = 14.0;

pub fn cast(inventory: &mut Inventory, misses: bool) -> Finale {
    let [piano, stool] =
        [FittingKind::Piano, FittingKind::Chair].map(|kind| inventory.withhold_fitting(kind));
    Finale {
        opening: Some(Box::new(move |s| heave(s, piano))),
        stands: misses,
        ..Finale::of(move |s| Some(come_down(s, [piano, stool], misses)))
    }
}

fn heave(s: &mut Studio, piano: usize) {
    s.frame(stage());
    s.bring(piano, on_stage(0.0, 0.0), Quat::IDENTITY);
    SIDES.into_iter().for_each(|(lead, _)| s.enter_holding(lead, ROOTS[lead], piano));
    for (share, up) in [(0.02, -1.0), (0.13, 0.3), (0.24, -1.9)] {
        s.at(share);
        s.slide(piano, on_stage(0.0, up), 0.11);
    }
    s.rattle(piano, Vec3::X * 0.06, 12.0, 0.16);
    s.at(0.42);
    s.sound(SoundKind::Soar, s.centre(piano));
    s.pan(Focus::on(on_stage(0.0, 5.4), 6.2), 0.34);
    for (lead, side) in SIDES {
        s.act(lead, point(on_stage(2.2 * side, 2.4), Vec3::new(-0.15 * side, 1.0, 0.0)), 0.1);
    }
    // It dwindles to a speck, which takes far less time than going that far would.
    let from = s.centre(piano);
    s.all_the_way_to(0.9, |s, done| {
        s.bring(piano, from + Vec3::Y * 13.0 * ease_out(done), Quat::from_rotation_z(5.0 * done));
        s.resize(piano, 1.0 - done * done);
    });
    s.stow(piano);
    for (lead, side) in SIDES {
        s.act(lead, open(on_stage(2.8 * side, 1.6), Vec3::new(side, 0.25, 0.0)), 0.05);
    }
}

/// Lets a thing go so that it passes a point after some seconds, falling at some speed.
fn drop_on(s: &mut Studio, thing: usize, point: Vec3, seconds: f32, speed: f32, spin: Vec3) {
    let gravity = s.world.nature.gravity();
    let velocity = Vec3::NEG_Y * speed - gravity * seconds;
    let from = point - (velocity + gravity * seconds / 2.0) * seconds;
    s.bring(thing, from, Quat::from_scaled_axis(-spin * seconds));
    s.fling(thing, velocity, spin);
}

fn come_down(s: &mut Studio, [piano, stool]: [usize; 2], misses: bool) -> Best {
    let (marks, house, frame) = (s.plan.marks, s.plan.bounds, Frame::of(s));
    let room = s.plan.site.blueprint.volumes[0];
    let below = room.at + Vec3::new(s.luck.spread(0.5), 0.0, 0.4 * room.size.z);
    let column = frame.those(|_, at| (at - below).with_y(0.0).length() < 2.3);
    let roof = column.iter().map(|&part| s.centre(part).y).fold(3.0, f32::max);
    let target = match misses {
        true => DOG_HOUSE + Vec3::new(-1.2 + s.luck.spread(0.2), 2.1, 0.0),
        false => below.with_y(roof + 0.7),
    };

    s.frame(wide(s, Vec3::ZERO));
    flanks(s);
    if misses {
        s.walk_dog(Vec3::new(3.0, 0.0, 8.6), -0.5, 0.5);
    }
    s.direct_dog(Gaze::At(house.centre()), Mood::Eager);
    s.at(0.1);
    high_five(s);
    present(s);

    s.begin(marks.wait);
    let seconds = marks.wait.length();
    s.bring(
        piano,
        Vec3::new(-12.0, 26.0 - 0.5 * s.world.nature.gravity().y * seconds * seconds, 5.0),
        Quat::from_rotation_x(-1.2),
    );
    s.fling(piano, Vec3::ZERO, Vec3::new(0.12, 0.2, 0.15));
    s.frame_following(piano, Focus::on(Vec3::Y * 0.8, 1.7).from(Vec3::Z, 0.2));
    s.sound(SoundKind::Plummet, target);

    s.begin(marks.relief);
    s.stow(piano);
    s.frame(if misses { over_the_annexe() } else { wide(s, house.max + Vec3::Y * 3.0) });
    s.record.shadow = Some((Span { start: marks.relief.start, end: marks.hit.start }, target));
    s.direct_dog(Gaze::At(target + Vec3::Y * 30.0), Mood::Unimpressed);
    for (lead, side) in SIDES {
        s.enter(lead, root(s, side), point(wing(s, side), Vec3::new(-0.3 * side, 1.0, 0.0)));
    }
    // What they heard coming was only the stool.
    let lawn = Vec3::new(house.centre().x - 3.0, 0.7, house.max.z + 4.0);
    drop_on(s, stool, lawn, 0.62, 8.2, Vec3::ZERO);
    s.until(marks.hit.start - LAST_STRETCH);
    drop_on(s, piano, target, LAST_STRETCH, ARRIVAL, Vec3::new(0.0, 0.3, 0.5));
    s.until(marks.hit.start - 0.85);
    thumbs_up(s);

    s.until(marks.hit.start - 2.0 * TICK);
    brace(s);
    if !misses {
        // A bite out of the middle, deeper on one side.
        let (size, deeper) = (house.size(), s.luck.sign());
        let spared = frame.those(|_, at| {
            let out = (at.x - below.x) / (0.5 * size.x);
            at.y / size.y < out.abs() * (0.7 - 0.2 * deeper * out.signum()) - 0.1
        });
        let doomed = frame.doomed(s, spared);
        crumble(s, &doomed, target, 12.0);
        for part in column.into_iter().filter(|part| doomed.contains(part)) {
            // Those beside it are splashed out, and those under it go down with it.
            let aside = (s.centre(part) - below).with_y(0.0);
            let splash = (aside * 2.2 + Vec3::Y * 4.0) * f32::from(aside.length() > 1.2);
            s.world.knock_out(part, (splash, aside.cross(Vec3::Y) * 2.0));
        }
    }
    s.begin(marks.hit);
    s.sound(SoundKind::Piano, target);
    if misses {
        // It is squirted out from under the piano, with spin enough to come down on its roof.
        s.wait(0.12);
        let (kennel, spin) = (s.plan.find(Item::DogHouse), Vec3::Z * -s.luck.range(1.6, 2.8));
        s.world.knock_out(kennel, (Vec3::new(s.luck.range(1.2, 2.0), 6.0, -0.6), spin));
        s.raise_dust(target, 1.5);
        recoil(s);
        s.at(0.6);
        s.act(LEFT, open(wing(s, -1.0), Vec3::X), 0.1);
        s.act(RIGHT, open(wing(s, 1.0), Vec3::NEG_X), 0.1);
    } else {
        look_on(s);
    }
    Best {
        second: marks.hit.start + 0.15,
        focus: Focus::on(target.with_y((target.y - 1.4).max(2.0)), 3.3).from(Vec3::Z, 0.9),
    }
}
