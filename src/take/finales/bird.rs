//! It stands, against all odds. A very small bird lands on the vane.

use glam::{Quat, Vec3};

use super::staging::*;
use crate::cue::SoundKind;
use crate::curve::{ease_out, ramp, smooth};
use crate::house::props::{FittingKind, Gear};
use crate::take::demolition::{Frame, brace, mend};
use crate::take::inventory::{DOG_HOUSE, Inventory, Item};
use crate::take::record::Focus;
use crate::take::studio::{Gaze, Hinge, LEFT, Mood, RIGHT, Studio, open};

/// The tip of the vane's arrow, and the ridge of the dog house, each in its own frame.
const ARROW: Vec3 = Vec3::new(-0.74, 1.5, 0.0);
const RIDGE: Vec3 = Vec3::new(0.0, 2.0, 0.45);

/// Its body and its wings.
#[derive(Clone, Copy)]
struct Bird([usize; 3]);

impl Bird {
    /// `flying` runs from 0, with its wings folded, to 1.
    fn pose(self, s: &mut Studio, feet: Vec3, flying: f32) {
        let [body, wings @ ..] = self.0;
        let heading = Quat::from_rotation_y(0.75);
        s.put(body, (feet, heading * Quat::from_rotation_x(0.3 * flying)));
        let raised = flying * (0.2 + libm::sinf(55.0 * s.now())) - 1.2 * (1.0 - flying);
        for (wing, side) in wings.into_iter().zip([-1.0, 1.0]) {
            let shoulder = feet + heading * Vec3::new(0.12 * side, 0.35, 0.0);
            s.put(wing, (shoulder, heading * Quat::from_rotation_z(raised * side)));
        }
    }

    /// Flies from one place to another until a share of the beat, and settles.
    fn alight(self, s: &mut Studio, from: Vec3, to: Vec3, share: f32) {
        s.sound(SoundKind::Chirp, from);
        s.all_the_way_to(share, |s, done| {
            let bob = 0.3 * libm::sinf(13.0 * done) * (1.0 - done) + 0.5 * smooth(done, 1.0, 0.6);
            self.pose(s, from.lerp(to, ease_out(done)) + Vec3::Y * bob, smooth(done, 1.0, 0.92));
        });
        s.sound(SoundKind::Chirp, to);
    }

    fn ride(self, s: &mut Studio, perch: usize, foothold: Vec3, share: f32) {
        s.all_the_way_to(share, |s, _| self.pose(s, on(s, perch, foothold), 0.0));
    }

    /// Flutters up from where it is, and stays there looking down.
    fn hover(self, s: &mut Studio, rise: f32, share: f32) {
        let (from, since) = (s.world.place(self.0[0]).0, s.now());
        s.all_the_way_to(share, |s, _| {
            self.pose(
                s,
                from + Vec3::new(0.0, 1.0, 0.5) * rise * ease_out((s.now() - since) / 0.5),
                1.0,
            );
        });
    }
}

fn on(s: &Studio, thing: usize, local: Vec3) -> Vec3 {
    let (position, rotation) = s.world.place(thing);
    position + rotation * local
}

pub fn cast(inventory: &mut Inventory, misses: bool) -> Finale {
    let bird =
        Bird([Gear::Bird, Gear::Wing(-1.0), Gear::Wing(1.0)].map(|gear| inventory.gear(gear)));
    let vane = inventory.fitting(FittingKind::Weathervane);
    let play = move |s: &mut Studio| {
        steady(s, vane);
        land(s, bird, vane);
        if misses { Some(try_the_dog_house(s, bird)) } else { keel_over(s, bird, vane) }
    };
    // The dog house, being perfect, bears it.
    let coda = move |s: &mut Studio| {
        let ridge = DOG_HOUSE + RIDGE;
        bird.alight(s, ridge + Vec3::new(-3.0, 2.5, 0.0), ridge, 0.85);
        s.act(RIGHT, open(DOG_HOUSE + Vec3::new(3.2, 3.4, -0.8), Vec3::new(0.4, 1.0, 0.0)), 0.04);
        s.wag(RIGHT, Vec3::X * 0.08, 10.0, 0.2);
    };
    Finale { coda: (!misses).then(|| Box::new(coda) as _), stands: misses, ..Finale::of(play) }
}

/// It rocks, and the hands hover by it until it is still.
fn steady(s: &mut Studio, vane: usize) {
    mend(s, [vane]);
    s.frame(wide(s, Vec3::ZERO));
    s.direct_dog(Gaze::On(vane), Mood::Startled);
    for (lead, side) in SIDES {
        s.enter(lead, root(s, side), open(wing(s, side) - Vec3::X * 1.6 * side, Vec3::Y));
        s.wag(lead, Vec3::X * 0.5, 1.2, 0.6);
    }
    s.sound(SoundKind::Creak, s.centre(vane));
    Frame::of(s).sway(s, 1.7, 4.0, 0.75);
    s.direct_dog(Gaze::On(vane), Mood::Content);
    thumbs_up(s);
}

fn land(s: &mut Studio, bird: Bird, vane: usize) {
    s.begin(s.plan.marks.wait);
    let (tip, (foot, upright)) = (on(s, vane, ARROW), s.world.place(vane));
    s.frame(Focus::on(tip + Vec3::new(0.1, 0.05, 0.0), 1.05));
    bird.alight(s, tip + Vec3::new(-2.6, 0.5, 0.3), tip, 0.6);
    s.sound(SoundKind::Creak, tip);
    s.all_the_way_to(1.0, |s, done| {
        s.world.shift(vane, (foot, Quat::from_rotation_z(0.2 * smooth(done, 0.1, 0.8)) * upright));
        bird.pose(s, on(s, vane, ARROW), 0.0);
    });
}

/// The whole house tips after the vane, and leaves a corner of itself behind.
fn keel_over(s: &mut Studio, bird: Bird, vane: usize) -> Option<Best> {
    let (marks, house, frame) = (s.plan.marks, s.plan.bounds, Frame::of(s));
    s.begin(marks.relief);
    s.frame(wide(s, house.min - Vec3::X * 5.0));
    flanks(s);
    bird.ride(s, vane, ARROW, 0.2);
    thumbs_up(s);
    bird.ride(s, vane, ARROW, 0.7);
    s.sound(SoundKind::Creak, house.centre());
    brace(s);
    let rise = s.luck.range(0.6, 0.8);
    let spared =
        frame.those(|_, at| at.y / house.max.y < rise * ramp(at.x, house.centre().x, house.max.x));
    let doomed = frame.doomed(s, frame.propped(s, spared));
    let mut hinge = Hinge::new(&mut s.world, &doomed, Vec3::X * (house.min.x - 0.4), Vec3::NEG_X);
    // A tall house is let go sooner, so that its top comes down on the lot.
    hinge.lets_go_at = (s.luck.range(2.8, 3.6) / house.max.y).min(0.45) * s.world.nature.pace();
    if s.world.nature.water.is_some() {
        hinge.lets_go_at *= s.luck.range(0.35, 0.7);
    }
    hinge.push = 2.0 * hinge.lets_go_at / (1.7 * 1.7);
    let tipping = hinge.seconds_until(hinge.lets_go_at);
    s.world.crack(&doomed, |at| tipping + 0.06 * at.y, 0.6);
    s.hinges.push(hinge);
    let let_go = s.now() + tipping;
    bird.ride(s, vane, ARROW, 1.0);

    s.begin(marks.hit);
    recoil(s);
    s.act(LEFT, open(wing(s, -1.0) + Vec3::new(-3.0, -1.0, 3.0), Vec3::new(-0.6, 1.0, 0.0)), 0.12);
    bird.ride(s, vane, ARROW, marks.hit.progress(let_go - 0.1));
    bird.hover(s, 2.6, 0.55);
    s.raise_dust(house.min.with_z(0.0), 0.5 * house.size().x);
    bird.hover(s, 0.0, 0.76);
    blame(s);
    bird.hover(s, 0.0, 1.0);
    bird.0.into_iter().for_each(|part| s.stow(part));
    None
}

/// The house bears it. So it tries the dog house.
fn try_the_dog_house(s: &mut Studio, bird: Bird) -> Best {
    let (marks, kennel) = (s.plan.marks, s.plan.find(Item::DogHouse));
    s.begin(marks.relief);
    s.frame(over_the_annexe());
    s.direct_dog(Gaze::On(bird.0[0]), Mood::Content);
    flanks(s);
    thumbs_up(s);
    bird.alight(s, s.world.place(bird.0[0]).0, DOG_HOUSE + RIDGE, 0.8);
    brace(s);
    s.install(kennel);
    let mut hinge = Hinge::new(&mut s.world, &[kennel], DOG_HOUSE + Vec3::X * 0.85, Vec3::X);
    (hinge.push, hinge.lets_go_at) = (s.luck.range(2.5, 3.5), 1.1);
    let lands = s.now() + hinge.seconds_until(1.5);
    s.hinges.push(hinge);
    bird.ride(s, kennel, RIDGE, 1.0);
    s.begin(marks.hit);
    recoil(s);
    bird.hover(s, 1.2, marks.hit.progress(lands));
    s.raise_dust(DOG_HOUSE + Vec3::X * 1.6, 1.2);
    bird.hover(s, 0.0, 0.6);
    present(s);
    bird.hover(s, 0.0, 1.0);
    bird.0.into_iter().for_each(|part| s.stow(part));
    Best { second: lands - 0.3, focus: Focus::on(DOG_HOUSE + Vec3::new(0.5, 1.6, 0.0), 2.2) }
}
