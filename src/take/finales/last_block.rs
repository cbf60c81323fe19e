//! The block that would not fit in the rehearsal is tapped in. Another pops out. Again, faster.

use glam::{Quat, Vec3};

use super::staging::*;
use crate::cue::SoundKind;
use crate::house::props::Gear;
use crate::site::BLOCKS;
use crate::take::demolition::{Frame, brace, crumble};
use crate::take::inventory::{Inventory, Phase};
use crate::take::record::Focus;
use crate::take::studio::{Gaze, LEFT, Mood, RIGHT, Studio, open, point};
use crate::time::ticks;

const LAST: usize = BLOCKS - 1;
/// How far a block stands out when it has popped.
const PROUD: Vec3 = Vec3::new(0.0, 0.0, 1.7);
/// The mallet is seen best from aside.
const QUARTER: Vec3 = Vec3::new(-0.75, 0.0, 1.0);
/// How many blocks fly out one by one, and in how many seconds.
const POPCORN: (usize, f32) = (42, 1.9);

pub fn cast(inventory: &mut Inventory) -> Finale {
    // It changes places with a block of the front, where the gap will be seen.
    let (door, house) = (inventory.site.blueprint.door, inventory.site.blueprint.bounds());
    let gap = inventory.withhold_block(Phase::Walls, (door + Vec3::new(0.6, 4.2, 3.0)).min(house.max + Vec3::Z * 3.0));
    let Ok([wall, last]) = inventory.cargo.get_disjoint_mut([gap, LAST]) else {
        unreachable!("the last block is of the roof")
    };
    std::mem::swap(&mut wall.aim, &mut last.aim);
    std::mem::swap(&mut wall.open_side, &mut last.open_side);
    std::mem::swap(&mut wall.phase, &mut last.phase);
    last.aim.0 += Vec3::Z * 0.35;
    let mallet = inventory.gear(Gear::Mallet);
    Finale::of(move |s| {
        let moles = moles(s);
        fit(s, mallet, moles[0]);
        chase(s, mallet, &moles);
        burst(s);
        None
    })
}

/// Blocks of the front, each far from the one before.
fn moles(s: &mut Studio) -> Vec<usize> {
    let (cargo, gap) = (&s.plan.cargo, s.destination(LAST));
    let mut front = Frame::of(s).those(|part, at| {
        part < LAST && cargo[part].open_side.z > 0.95 && at.y > 1.2 && at.distance(gap) < 5.2
    });
    let mut moles = Vec::new();
    while moles.len() < 6 && !front.is_empty() {
        let before = moles.last().map_or(gap, |&mole| s.centre(mole));
        let miss = |part: &usize| (s.centre(*part).distance(before) - 3.4).abs();
        front.sort_by(|a, b| miss(b).total_cmp(&miss(a)));
        moles.extend(front.pop());
    }
    moles
}

/// Drives a block that stands proud home, in a share of the beat.
fn whack(s: &mut Studio, mallet: usize, block: usize, share: f32) {
    let (face, time) = (s.centre(block), s.lasting(share));
    s.carry(mallet, face + Vec3::new(0.6, 0.5, 2.6), Quat::from_euler(glam::EulerRot::XYZ, 0.6, 0.0, 0.9), 0.6 * share);
    s.until(time.at(0.62));
    s.swing(mallet, face - PROUD + Vec3::Z * 0.95, Vec3::X * -0.6, 0.3 * share);
    s.until(time.at(0.86));
    s.slide(block, face - PROUD, 0.06 * share);
    s.until(time.at(0.93));
    s.sound(SoundKind::Knock, face);
    s.until(time.end);
    s.stick(block);
}

fn pop(s: &mut Studio, block: usize) {
    s.sound(SoundKind::Pop, s.centre(block));
    s.slide(block, s.centre(block) + PROUD, 0.03);
    s.until(s.lasting(0.035).end);
}

fn fit(s: &mut Studio, mallet: usize, first_mole: usize) {
    let (gap, rotation) = (s.destination(LAST), s.plan.cargo[LAST].aim.1);
    let roots = [-6.0, 6.0].map(|across| Vec3::new((gap.x + across).clamp(-11.0, 11.0), 0.0, gap.z + 2.5));
    s.frame(Focus::on(gap.lerp(s.centre(first_mole), 0.3) + Vec3::Z * 1.5, 3.0).from(QUARTER, 0.12));
    s.direct_dog(Gaze::On(mallet), Mood::Content);
    s.bring(LAST, gap + Vec3::new(-1.5, 0.6, 3.0), Quat::from_rotation_z(0.5) * rotation);
    s.bring(mallet, gap + Vec3::new(3.4, 1.0, 3.0), Quat::from_rotation_z(0.6));
    s.enter_holding(LEFT, roots[LEFT], LAST);
    s.enter_holding(RIGHT, roots[RIGHT], mallet);
    s.carry(LAST, gap + PROUD, rotation, 0.18);
    s.at(0.18);
    s.sound(SoundKind::Creak, gap);
    s.rattle(LAST, Vec3::Z * 0.25, 6.0, 0.18);
    s.at(0.38);
    s.act(LEFT, open(gap + Vec3::new(-4.2, -0.5, 1.5), Vec3::Y), 0.1);
    whack(s, mallet, LAST, 0.34);
    s.at(0.8);
    pop(s, first_mole);
    let aside = s.palm(LEFT);
    s.act(LEFT, point(aside, s.centre(first_mole) - aside), 0.06);
}

fn chase(s: &mut Studio, mallet: usize, moles: &[usize]) {
    s.begin(s.plan.marks.wait);
    let middle = moles.iter().map(|&mole| s.centre(mole)).sum::<Vec3>() / moles.len() as f32;
    s.frame(Focus::on(middle + Vec3::Z * 1.2, 3.8).from(QUARTER, 0.3));
    let count = moles.len().min((s.plan.marks.wait.length() / 0.45) as usize);
    let haste = |turn: usize| libm::powf(0.74, turn as f32);
    let whole: f32 = (0..count).map(haste).sum();
    for (turn, &mole) in moles.iter().take(count).enumerate() {
        if turn > 0 {
            pop(s, mole);
        }
        whack(s, mallet, mole, (0.98 - 0.04 * count as f32) * haste(turn) / whole);
    }
    s.at(1.0);
    s.stow(mallet);
}

/// Then they all do it, except the last block and what it stands on.
fn burst(s: &mut Studio) {
    let (marks, frame) = (s.plan.marks, Frame::of(s));
    s.begin(marks.relief);
    s.frame(wide(s, s.plan.bounds.max + Vec3::Y * 3.0));
    flanks(s);
    s.at(0.3);
    thumbs_up(s);

    s.begin(marks.hit);
    brace(s);
    let mut spared = s.world.pillar(LAST, &frame.all());
    spared.extend(frame.pillar_under(s, crate::house::props::FittingKind::Chimney));
    let mut doomed = frame.doomed(s, spared);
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
    }
    crumble(s, &rest, s.plan.bounds.max, 20.0);
    s.at(0.8);
    s.raise_dust(s.plan.bounds.centre(), 0.5 * s.plan.bounds.size().x);
    blame(s);
}
