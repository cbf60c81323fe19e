//! The block that would not fit in the rehearsal is tapped in. Another pops out. Again, faster.

use glam::{Quat, Vec3};

use super::staging::*;
use crate::cue::SoundKind;
use crate::house::props::Gear;
use crate::site::{BLOCKS, Blueprint};
use crate::take::demolition::{Frame, brace, crumble};
use crate::take::inventory::{Inventory, Phase};
use crate::take::record::Focus;
use crate::take::studio::{Gaze, LEFT, Mood, RIGHT, Studio, open, point, roots_beside};
use crate::time::ticks;

const LAST: usize = BLOCKS - 1;
/// How far a block stands out when it has popped.
const PROUD: f32 = 1.7;
/// The mallet is seen best from aside.
const QUARTER: Vec3 = Vec3::new(-0.75, 0.0, 1.0);
/// How many blocks fly out one by one, and in how many seconds.
const POPCORN: (usize, f32) = (42, 1.9);

pub fn cast(inventory: &mut Inventory) -> Finale {
    // It changes places with a block of the front, where the gap will be seen.
    let (blueprint, cargo) = (&inventory.site.blueprint, &inventory.cargo);
    let walls = (0..LAST).filter(|&block| cargo[block].phase == Phase::Walls);
    let merit = |block: &usize| prominence(blueprint, cargo[*block].aim.0, cargo[*block].open_side);
    let gap = walls.max_by(|a, b| merit(a).total_cmp(&merit(b))).expect("there are walls");
    inventory.withhold(gap);
    let Ok([wall, last]) = inventory.cargo.get_disjoint_mut([gap, LAST]) else {
        unreachable!("the last block is of the roof")
    };
    std::mem::swap(&mut wall.aim, &mut last.aim);
    std::mem::swap(&mut wall.open_side, &mut last.open_side);
    std::mem::swap(&mut wall.phase, &mut last.phase);
    last.aim.0 += Vec3::Z * 0.45;
    let mallet = inventory.gear(Gear::Mallet);
    Finale::of(move |s| {
        let moles = moles(s);
        fit(s, mallet, moles[0]);
        chase(s, mallet, &moles);
        burst(s);
        None
    })
}

/// How well a block would be seen coming out: best high on the front, with no joinery in its way.
fn prominence(blueprint: &Blueprint, at: Vec3, open_side: Vec3) -> f32 {
    let panes = blueprint.windows.iter().map(|window| *window + Vec3::Y);
    let joinery = panes.chain([blueprint.door + Vec3::Y * 1.6]);
    let room = joinery.map(|it| (it - at).truncate().length()).fold(2.3, f32::min);
    6.0 * open_side.z + 2.5 * room + 0.5 * at.z + 0.4 * at.y.min(4.0)
}

/// The blocks that will pop out, each far from the one before.
fn moles(s: &Studio) -> Vec<usize> {
    let (plan, gap) = (s.plan, s.destination(LAST));
    let (mut blocks, mut moles) = (Frame::of(s).those(|part, _| part < LAST), Vec::new());
    while moles.len() < 6 {
        let before = moles.last().map_or(gap, |&mole| s.centre(mole));
        let merit = |block: &usize| {
            let at = s.centre(*block);
            prominence(&plan.site.blueprint, at, plan.cargo[*block].open_side)
                - (at.distance(before) - 3.4).abs()
                - 0.4 * at.distance(gap)
        };
        blocks.sort_by(|a, b| merit(a).total_cmp(&merit(b)));
        moles.push(blocks.pop().expect("more than six blocks have stuck"));
    }
    moles
}

/// Drives a block that stands proud home, in a share of the beat. The blow shoots the next one out,
/// and the mallet lingers so that cause and effect are seen together.
fn whack(s: &mut Studio, mallet: usize, block: usize, next: Option<usize>, share: f32) {
    let (face, out, time) = (s.centre(block), s.plan.cargo[block].open_side, s.lasting(share));
    let raised = Quat::from_rotation_x(0.7) * Quat::from_rotation_arc(Vec3::Z, out);
    s.carry(
        mallet,
        face + out * 2.4 + Vec3::Y * 0.7,
        raised * Quat::from_rotation_z(0.5),
        0.3 * share,
    );
    s.until(time.at(0.32));
    s.swing(mallet, face + out * (0.95 - PROUD), Vec3::X * -0.7, 0.16 * share);
    s.until(time.at(0.44));
    s.slide(block, face - out * PROUD, 0.04 * share);
    s.until(time.at(0.49));
    s.sound(SoundKind::Knock, face);
    if let Some(next) = next {
        pop(s, next, 0.1 * share);
    }
    s.until(time.end);
    s.stick(block);
    s.upstage(block);
}

/// The other hand is quick to point it out, from below, where it hides least.
fn pop(s: &mut Studio, block: usize, share: f32) {
    let proud = s.centre(block) + s.plan.cargo[block].open_side * PROUD;
    s.sound(SoundKind::Pop, proud);
    s.star(block, s.plan.marks.wait.end);
    s.slide(block, proud, share);
    let palm = (proud + Vec3::new(-1.9, -2.6, 0.4)).max(Vec3::new(-11.0, 1.1, -9.0));
    s.act(LEFT, point(palm, proud - palm), 1.6 * share);
}

fn fit(s: &mut Studio, mallet: usize, first_mole: usize) {
    let (gap, rotation) = (s.destination(LAST), s.plan.cargo[LAST].aim.1);
    let roots = roots_beside(gap + Vec3::Z * 2.5, 6.0);
    s.frame(
        Focus::on(gap.lerp(s.centre(first_mole), 0.4) + Vec3::Z * 1.5, 3.0).from(QUARTER, 0.12),
    );
    s.direct_dog(Gaze::On(mallet), Mood::Content);
    s.bring(LAST, gap + Vec3::new(-1.5, 0.6, 3.0), Quat::from_rotation_z(0.5) * rotation);
    s.bring(mallet, gap + Vec3::new(3.4, 1.0, 3.0), Quat::from_rotation_z(0.6));
    s.enter_holding(LEFT, roots[LEFT], LAST);
    s.enter_holding(RIGHT, roots[RIGHT], mallet);
    s.star(LAST, s.plan.marks.wait.end);
    s.carry(LAST, gap + s.plan.cargo[LAST].open_side * PROUD, rotation, 0.16);
    s.at(0.16);
    s.sound(SoundKind::Creak, gap);
    s.rattle(LAST, Vec3::Z * 0.25, 6.0, 0.16);
    s.at(0.33);
    s.act(LEFT, open(gap + Vec3::new(-4.2, -2.0, 1.5), Vec3::Y), 0.1);
    whack(s, mallet, LAST, Some(first_mole), 0.66);
}

fn chase(s: &mut Studio, mallet: usize, moles: &[usize]) {
    s.begin(s.plan.marks.wait);
    let middle = moles.iter().map(|&mole| s.centre(mole)).sum::<Vec3>() / moles.len() as f32;
    s.frame(Focus::on(middle + Vec3::Z * 1.2, 3.8).from(QUARTER, 0.3));
    let count = moles.len().min((s.plan.marks.wait.length() / 0.45) as usize);
    let haste = |turn: usize| libm::powf(0.74, turn as f32);
    let whole: f32 = (0..count).map(haste).sum();
    let chased = &moles[..count];
    for (turn, &mole) in chased.iter().enumerate() {
        let next = chased.get(turn + 1).copied();
        whack(s, mallet, mole, next, 0.98 * haste(turn) / whole);
    }
    s.at(1.0);
    s.stow(mallet);
}

/// Then they all do it, except for the pillar under the last block.
fn burst(s: &mut Studio) {
    let (marks, frame) = (s.plan.marks, Frame::of(s));
    s.begin(marks.relief);
    s.frame(wide(s, s.plan.bounds.max + Vec3::Y * 3.0));
    flanks(s);
    s.at(0.3);
    thumbs_up(s);

    s.begin(marks.hit);
    brace(s);
    // The last block is smaller than its gap, and would seem to hover there.
    let pillar = s.world.pillar(LAST, &frame.all()).split_off(1);
    let mut doomed = frame.doomed(s, pillar);
    let seen = |part: &usize| s.centre(*part).y + 1.5 * s.centre(*part).z;
    doomed.sort_by(|a, b| seen(b).total_cmp(&seen(a)));
    let rest = doomed.split_off(POPCORN.0.min(doomed.len()));
    s.luck.shuffle(&mut doomed);
    recoil(s);
    for (number, &part) in doomed.iter().enumerate() {
        s.until(marks.hit.start + POPCORN.1 * (number as f32 / POPCORN.0 as f32).sqrt());
        let outward = s.plan.cargo[part].open_side * s.luck.range(2.2, 3.6);
        let velocity = outward + Vec3::Y * s.luck.range(4.5, 8.0);
        s.knocks.push((ticks(s.now()), part, (velocity, s.luck.direction() * 5.0)));
        s.sound(SoundKind::Pop, s.centre(part));
        if part < BLOCKS {
            s.star(part, s.now() + 0.5);
        }
    }
    crumble(s, &rest, s.plan.bounds.max, 20.0);
    s.at(0.8);
    s.raise_dust(s.plan.bounds.centre(), 0.5 * s.plan.bounds.size().x);
    blame(s);
}
