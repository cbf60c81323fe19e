//! The whole front falls in one piece. The dog is sitting exactly where the doorway lands.

use glam::Vec3;

use super::staging::*;
use crate::cue::SoundKind;
use crate::curve::smooth;
use crate::house::props::FittingKind;
use crate::take::demolition::{Frame, brace, mend, tidy};
use crate::take::inventory::Item;
use crate::take::record::Focus;
use crate::take::studio::{Gaze, Hinge, LEFT, Mood, RIGHT, Studio, open, point};

/// From the foot of the front to the dog, in metres. The doorway is over three high.
const DOORMAT: f32 = 1.45;

pub fn cast() -> Finale {
    Finale::of(|s| {
        let (cargo, door) = (&s.plan.cargo, s.plan.fitting(FittingKind::Door));
        let is_of_the_front = |&part: &usize| cargo[part].open_side.z > 0.95 && Some(part) != door;
        let front: Vec<usize> = (0..cargo.len()).filter(is_of_the_front).collect();
        mend(s, front.iter().copied());
        let foot = Vec3::Z * (s.plan.bounds.max.z + 0.45);
        let doormat = (foot + Vec3::Z * DOORMAT).with_x(s.plan.site.blueprint.door.x);
        sit(s, doormat);
        let mut hinge = Hinge::new(&mut s.world, &front, foot, Vec3::Z);
        loom(s, &mut hinge, doormat);
        fall(s, hinge, &front);
        let focus = Focus::on(doormat + Vec3::Y * 1.3, 2.5).from(Vec3::Z, 0.9);
        Some(Best { second: s.plan.marks.hit.start - 0.12, focus })
    })
}

/// The dog is shown to its place.
fn sit(s: &mut Studio, doormat: Vec3) {
    let (house, toy) = (s.plan.bounds, s.plan.find(Item::Toy));
    let forecourt = [house.min.x, house.max.x].map(|x| doormat.with_x(x) + Vec3::Z * 1.6);
    tidy(s, forecourt[0], forecourt[1], 2.6);
    s.frame(Focus::on(doormat + Vec3::new(0.4, 1.7, 0.0), 2.2));
    s.seat_dog(doormat + Vec3::new(3.2, 0.0, 1.2), -1.9);
    s.stow(toy);
    let aside = doormat + Vec3::new(-2.2, 1.7, 0.3);
    s.enter(LEFT, (aside - Vec3::X * 3.4).with_y(0.0), point(aside, Vec3::new(1.0, -0.7, 0.0)));
    s.dismiss(RIGHT);
    s.wag(LEFT, Vec3::new(0.2, -0.15, 0.0), 3.0, 0.4);
    s.walk_dog(doormat, 0.0, 0.45);
    s.guard_dog_closely();
    s.direct_dog(Gaze::Us, Mood::Content);
    s.at(0.5);
    s.sound(SoundKind::Yap, doormat);
    s.act(LEFT, open(doormat + Vec3::new(-1.3, 2.25, 0.0), Vec3::new(1.0, -0.1, 0.0)), 0.1);
    s.at(0.6);
    s.wag(LEFT, Vec3::Y * 0.22, 4.0, 0.35);
}

/// The front leans out over it, and is pushed back with one finger.
fn loom(s: &mut Studio, hinge: &mut Hinge, doormat: Vec3) {
    const LEAN: f32 = 0.36;
    s.begin(s.plan.marks.wait);
    let height = s.plan.bounds.max.y.min(6.0);
    let focus = Focus::on(doormat.with_y(2.7), 3.1);
    s.frame(focus.from(Vec3::new(1.0, 0.0, 0.7), 0.1).above(3.2));
    let prop = |lean: f32| {
        let palm = doormat + Vec3::new(-0.6, 0.6 * height, 0.6 * height * lean + 0.7);
        point(palm, Vec3::new(0.1, 0.3, -1.0))
    };
    let standing_by = open(doormat + Vec3::new(-1.6, 3.4, 4.6), Vec3::Y);
    s.enter(LEFT, doormat + Vec3::new(-3.0, 0.0, 5.4), standing_by);
    s.dismiss(RIGHT);
    s.sound(SoundKind::Creak, doormat);
    s.all_the_way_to(0.45, |s, done| hinge.lean(LEAN * done * done, &mut s.world));
    s.act(LEFT, prop(LEAN), 0.06);
    s.at(0.6);
    s.act(LEFT, prop(0.0), 0.3);
    s.all_the_way_to(0.9, |s, done| hinge.lean(LEAN * smooth(done, 1.0, 0.0), &mut s.world));
}

fn fall(s: &mut Studio, mut hinge: Hinge, front: &[usize]) {
    let (marks, house) = (s.plan.marks, s.plan.bounds);
    s.begin(marks.relief);
    let height = house.max.y.min(9.0);
    s.frame(
        Focus::on(s.dog() + Vec3::new(0.0, 0.25 * height, 0.6), 0.56 * height).from(Vec3::Z, 0.6),
    );
    flanks(s);
    thumbs_up(s);
    (hinge.speed, hinge.push, hinge.lets_go_at) = (0.35, 1.1, 1.38);
    let falling = hinge.seconds_until(1.52);
    s.until(marks.hit.start - falling);
    brace(s);
    s.sound(SoundKind::Creak, house.centre());
    s.world.weld(front);
    s.hinges.push(hinge);

    s.begin(marks.hit);
    s.raise_dust(s.dog() + Vec3::Z, 0.6 * house.size().x);
    recoil(s);
    s.direct_dog(Gaze::Us, Mood::Content);
    // What is left is a doll's house, until the front of the roof finds that nothing is under it.
    s.at(0.35);
    let (frame, cargo, weak_side) = (Frame::of(s), &s.plan.cargo, s.luck.sign());
    let mut overhang = frame.those(|part, _| cargo[part].open_side.y > 0.1);
    let peril = |part: &usize| s.centre(*part).dot(Vec3::new(0.5 * weak_side, 0.2, 1.0));
    overhang.sort_by(|a, b| peril(b).total_cmp(&peril(a)));
    overhang.truncate(40_usize.saturating_sub(front.len()).max(8));
    let spared = frame.those(|part, _| !overhang.contains(&part));
    let mut doomed = frame.doomed(s, spared);
    doomed.retain(|part| !front.contains(part));
    for (part, delay) in doomed.into_iter().zip(0..) {
        let tick = crate::time::ticks(s.now()) + 4 * delay;
        s.knocks.push((tick, part, (Vec3::NEG_Z * 1.2, Vec3::NEG_X)));
    }
    s.at(0.74);
    blame(s);
}
