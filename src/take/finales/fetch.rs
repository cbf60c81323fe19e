//! A hand throws the dog's toy, which hits the sign, which tips the wardrobe, which…

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::staging::*;
use crate::cue::SoundKind;
use crate::curve::ramp;
use crate::house::props::FittingKind;
use crate::take::demolition::{Frame, brace, crumble, tidy};
use crate::take::inventory::{Inventory, Item, Phase};
use crate::take::record::Focus;
use crate::take::studio::{Gaze, Hinge, LEFT, Mood, RIGHT, Studio, open};

/// The way in which the row runs, towards the front of the house.
const ALONG: Vec3 = Vec3::new(0.8, 0.0, -0.6);
/// For the sign, the wardrobe, the fridge and the lamp: how far from the wall each stands, half its
/// depth, and the angle at which it reaches what comes next.
const ROW: [(f32, f32, f32); 4] =
    [(9.3, 0.15, 0.55), (7.2, 0.45, 0.5), (5.0, 0.5, 1.0), (2.3, 0.28, 0.62)];

pub fn cast(inventory: &mut Inventory) -> Finale {
    use FittingKind::{FloorLamp, Fridge, Wardrobe};
    let [wardrobe, fridge, lamp] =
        [Wardrobe, Fridge, FloorLamp].map(|kind| inventory.fitting(kind));
    let row = [inventory.find(Item::Sign), wardrobe, fridge, lamp];
    let blueprint = &inventory.site.blueprint;
    let wall = blueprint.front_at((blueprint.bounds().min.x + 0.8).max(-3.4));
    for (thing, (distance, ..)) in row.into_iter().zip(ROW) {
        let cargo = &mut inventory.cargo[thing];
        cargo.aim = (wall - ALONG * distance, Quat::from_rotation_arc(Vec3::Z, ALONG));
        (cargo.phase, cargo.has_mortar, cargo.is_of_the_garden) = (Phase::Garden, true, true);
    }
    // The sign would be nothing but an edge.
    inventory.cargo[row[0]].aim.1 = Quat::from_rotation_y(1.1);
    Finale::of(move |s| {
        let aside = Vec3::Z * 1.5;
        tidy(s, wall + aside, wall + aside - ALONG * ROW[0].0, 2.6);
        row.into_iter().for_each(|thing| s.install(thing));
        throw(s, s.centre(row[0]).with_y(2.6));
        topple(s, row);
        touch(s, row[3], wall);
        None
    })
}

fn throw(s: &mut Studio, sign: Vec3) {
    const FLIGHT: f32 = 0.9;
    let (toy, dog, marks) = (s.plan.find(Item::Toy), s.dog(), s.plan.marks);
    s.frame(Focus::on(dog + Vec3::new(-1.0, 1.25, 0.0), 1.55).above(2.8));
    s.seat_dog(dog, -1.1);
    s.direct_dog(Gaze::On(toy), Mood::Eager);
    s.bring(toy, dog + Vec3::new(-1.3, 1.3, 0.4), Quat::from_rotation_x(0.6));
    s.resize(toy, 1.8);
    s.enter_holding(LEFT, dog + Vec3::new(-6.0, 0.0, -1.4), toy);
    s.dismiss(RIGHT);
    s.sound(SoundKind::Yap, dog);
    s.rattle(toy, Vec3::new(0.3, 0.25, 0.0), 2.6, 0.5);
    s.at(0.5);
    s.sound(SoundKind::Yap, dog);
    s.slide(toy, dog + Vec3::new(-0.2, 2.1, 0.4), 0.14);
    s.until(marks.wait.start + 0.35 - FLIGHT);
    s.toss(toy, sign, FLIGHT, Vec3::Z * 9.0);
    s.begin(marks.wait);
    s.act(LEFT, open(dog + Vec3::new(-3.0, 3.0, -1.0), Vec3::Y), 0.1);
}

/// Tips one of the row, so that it reaches the next after about some seconds. Returns how many.
fn tip(s: &mut Studio, thing: usize, (_, half_depth, reach): (f32, f32, f32), seconds: f32) -> f32 {
    let edge = s.plan.cargo[thing].aim.0 + ALONG * half_depth;
    let mut hinge = Hinge::new(&mut s.world, &[thing], edge, ALONG);
    (hinge.speed, hinge.push) = (0.5 * reach / seconds, reach / (seconds * seconds));
    hinge.lets_go_at = reach;
    let taken = hinge.seconds_until(reach);
    s.hinges.push(hinge);
    taken
}

fn topple(s: &mut Studio, row: [usize; 4]) {
    let side = Vec3::Y.cross(-ALONG);
    s.frame(Focus::on(s.centre(row[1]).with_y(1.7), 2.4).from(side, 0.15));
    s.wait(0.33);
    s.pan(Focus::on(s.centre(row[2]).with_y(1.7), 2.4), 0.7);
    let each = ((s.plan.marks.wait.length() - 0.45) / 3.0).min(0.8);
    for (thing, standing) in row.into_iter().zip(ROW).take(3) {
        s.sound(SoundKind::Clang, s.centre(thing));
        let seconds = tip(s, thing, standing, each);
        s.wait(seconds);
    }
}

/// The lamp reels and all but recovers. Then it barely touches the wall.
fn touch(s: &mut Studio, lamp: usize, wall: Vec3) {
    const LAST_FALL: f32 = 0.55;
    /// Seconds for the crack to cross the house. Any longer, and the shot may end first.
    const CRACKING: f32 = 2.0;
    let (marks, house, frame) = (s.plan.marks, s.plan.bounds, Frame::of(s));
    let ((foot, upright), struck) = (s.world.place(lamp), s.now());
    let reel = |s: &mut Studio| {
        let lean = 0.34
            * ramp(s.now(), struck, struck + 0.1)
            * ramp(s.now(), marks.hit.start - 0.8, struck);
        let way = Quat::from_rotation_y(1.3 * TAU * (s.now() - struck)) * Vec3::Y.cross(ALONG);
        s.world.shift(
            lamp,
            (foot + Vec3::Y * 0.25 * lean, Quat::from_axis_angle(way, lean) * upright),
        );
    };
    s.sound(SoundKind::Clang, foot);
    s.all_the_way_to(1.0, |s, _| reel(s));
    s.begin(marks.relief);
    let lamp_and_wall = Focus::on(foot.midpoint(wall) + Vec3::Y * 1.7, 2.4);
    s.frame(lamp_and_wall.from(Vec3::new(0.15, 0.0, 1.0), 0.1).above(2.6));
    flanks(s);
    s.direct_dog(Gaze::On(lamp), Mood::Unimpressed);
    s.all_the_way_to(marks.relief.progress(marks.hit.start - 0.95), |s, _| reel(s));
    thumbs_up(s);
    s.all_the_way_to(marks.relief.progress(marks.hit.start - LAST_FALL), |s, _| reel(s));
    tip(s, lamp, ROW[3], LAST_FALL);

    s.begin(marks.hit);
    s.sound(SoundKind::Knock, wall);
    s.pan(wide(s, foot - Vec3::X * 3.0), 0.18);
    brace(s);
    // A flight of steps is left, which climbs away from the lamp.
    let first_step = house.centre().x + s.luck.spread(0.1) * house.size().x;
    let spared =
        frame.those(|_, at| at.y / house.max.y < 0.8 * ramp(at.x, first_step - 0.6, house.max.x));
    let doomed = frame.doomed(s, spared);
    crumble(s, &doomed, wall, house.size().length() / CRACKING);
    look_on(s);
}
