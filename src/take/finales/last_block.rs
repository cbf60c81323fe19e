//! The block that would not fit in the rehearsal is tapped in. Another pops out. Again, faster.
//!
//! It is played as a rally: each blow on one side shoots a block out of the other, against the sky.

use std::f32::consts::FRAC_PI_2;

use glam::{Quat, Vec3};

use super::staging::*;
use crate::cue::SoundKind;
use crate::house::props::Gear;
use crate::site::BLOCKS;
use crate::take::demolition::{Frame, brace, crumble};
use crate::take::inventory::{Cargo, Inventory, Phase};
use crate::take::record::Focus;
use crate::take::studio::{Gaze, LEFT, Mood, RIGHT, Studio, open, roots_beside};
use crate::time::ticks;

const LAST: usize = BLOCKS - 1;
/// By what share of its width a block stands out when it has popped, and how much larger it looks.
const PROUD: (f32, f32) = (0.42, 1.25);
/// The heights at which the blocks pop out, in turn.
const HEIGHTS: [f32; 6] = [3.2, 4.6, 2.6, 2.6, 4.4, 3.2];
/// How many blocks fly out one by one, and in how many seconds.
const POPCORN: (usize, f32) = (42, 1.9);

/// A block that will stand out of one side of the house.
#[derive(Clone, Copy)]
struct Mole {
    block: usize,
    lead: usize,
    home: Vec3,
    proud: Vec3,
}

pub fn cast(inventory: &mut Inventory) -> Finale {
    // It changes places with a block at the left end of the front, where the gap will be seen.
    let cargo = &inventory.cargo;
    let walls = (0..LAST).filter(|&block| cargo[block].phase == Phase::Walls);
    let merit = |block: &usize| prominence(&cargo[*block], LEFT, 3.0);
    let gap = walls.max_by(|a, b| merit(a).total_cmp(&merit(b))).expect("there are walls");
    inventory.withhold(gap);
    let Ok([wall, last]) = inventory.cargo.get_disjoint_mut([gap, LAST]) else {
        unreachable!("the last block is of the roof")
    };
    std::mem::swap(&mut wall.aim, &mut last.aim);
    std::mem::swap(&mut wall.open_side, &mut last.open_side);
    std::mem::swap(&mut wall.phase, &mut last.phase);
    last.aim.0 += Vec3::Z * 0.45;
    let mallets = [LEFT, RIGHT].map(|_| inventory.gear(Gear::Mallet));
    Finale::of(move |s| {
        let moles = moles(s);
        fit(s, mallets, moles[0]);
        rally(s, mallets, &moles);
        burst(s);
        None
    })
}

fn outward(lead: usize) -> Vec3 {
    Vec3::X * SIDES[lead].1
}

/// How well a block would be seen coming out on a lead's side: best broadside on, at a corner.
fn prominence(cargo: &Cargo, lead: usize, height: f32) -> f32 {
    let at = cargo.aim.0;
    let breadth = 5.0 * cargo.open_side.z + 0.5 * cargo.shape.width().min(2.6);
    at.dot(outward(lead)) + breadth + 0.3 * at.z - 0.8 * (at.y - height).abs()
}

impl Mole {
    fn new(s: &Studio, block: usize, lead: usize, home: Vec3) -> Self {
        let level = Frame::of(s).those(|part, at| part < BLOCKS && (at.y - home.y).abs() < 1.3);
        let beyond = level.iter().map(|&part| (s.centre(part) - home).dot(outward(lead)));
        let own = PROUD.0 * s.plan.cargo[block].shape.width().clamp(1.8, 3.0);
        let proud = home + outward(lead) * (beyond.fold(0.0, f32::max).min(1.2) + own);
        Self { block, lead, home, proud: proud.with_y(proud.y.max(2.4)) + Vec3::Z * 0.5 }
    }
}

/// The blocks that will pop out, from the right and the left by turns.
fn moles(s: &Studio) -> Vec<Mole> {
    let mut blocks = Frame::of(s).those(|part, _| part < LAST);
    let pick = |(lead, height): (usize, f32)| {
        let merit = |block: &usize| prominence(&s.plan.cargo[*block], lead, height);
        blocks.sort_by(|a, b| merit(a).total_cmp(&merit(b)));
        let block = blocks.pop().expect("more than six blocks have stuck");
        Mole::new(s, block, lead, s.centre(block))
    };
    [RIGHT, LEFT].into_iter().cycle().zip(HEIGHTS).map(pick).collect()
}

/// Where a mallet waits for a block, and how it leans back there.
fn raised(mole: Mole) -> (Vec3, Quat) {
    let out = outward(mole.lead);
    let lean = Quat::from_rotation_z(-0.6 * out.x) * Quat::from_rotation_y(FRAC_PI_2);
    (mole.proud + out * 3.0 + Vec3::Y * 2.6, lean)
}

/// Where the arm on its side grows.
fn foot(mole: Mole) -> Vec3 {
    roots_beside(Vec3::Z * mole.proud.z, 11.0)[mole.lead]
}

fn raise(s: &mut Studio, mallets: [usize; 2], over: Mole, share: f32) {
    let (head, lean) = raised(over);
    s.carry(mallets[over.lead], head, lean, share);
}

/// Drives a block home, in a share of the beat. The blow shoots the next one out, and the mallet
/// lingers so that cause and effect are seen together.
fn whack(s: &mut Studio, mallets: [usize; 2], mole: Mole, next: Option<Mole>, share: f32) {
    let (out, time) = (outward(mole.lead), s.lasting(share));
    raise(s, mallets, mole, 0.25 * share);
    // The other mallet comes on only for the rally, so that the first block pops out by itself.
    if let Some(next) = next.filter(|_| mole.block != LAST) {
        raise(s, mallets, next, 0.25 * share);
    }
    s.until(time.at(0.3));
    let head = mole.home.with_y(mole.proud.y.max(2.8)) + out * 1.5 + Vec3::Z * 0.5;
    s.swing(mallets[mole.lead], head, Vec3::Z * 0.6 * out.x, 0.14 * share);
    s.until(time.at(0.41));
    s.slide(mole.block, mole.home, 0.03 * share);
    s.until(time.at(0.45));
    s.resize(mole.block, 1.0);
    s.sound(SoundKind::Knock, mole.home);
    if let Some(next) = next {
        s.sound(SoundKind::Pop, next.proud);
        s.spurt(next.proud - outward(next.lead) * 0.8 + Vec3::Z * 0.5, outward(next.lead));
        s.star(next.block, s.plan.marks.wait.end);
        s.resize(next.block, PROUD.1);
        s.slide(next.block, next.proud, 0.06 * share);
        s.direct_dog(Gaze::At(next.proud), Mood::Content);
        s.until(time.at(0.52));
        s.rattle(next.block, Vec3::Y * 0.14, 9.0, 0.3 * share);
    }
    s.until(time.end);
    s.stick(mole.block);
    s.upstage(mole.block);
}

/// Both ends of the house, with room for the mallets.
fn court(s: &Studio, left: Mole, right: Mole) -> Focus {
    let middle = left.proud.midpoint(right.proud).with_y(0.45 * s.plan.bounds.max.y.min(9.0));
    Focus::on(middle, 0.3 * (right.proud.x - left.proud.x + 7.5)).from(Vec3::Z, 0.06)
}

fn fit(s: &mut Studio, mallets: [usize; 2], first: Mole) {
    let (last, rotation) =
        (Mole::new(s, LAST, LEFT, s.destination(LAST)), s.plan.cargo[LAST].aim.1);
    s.frame(Focus::on(last.proud, 3.2).from(Vec3::Z, 0.06));
    s.direct_dog(Gaze::On(LAST), Mood::Content);
    s.bring(LAST, last.proud + Vec3::new(-1.4, 1.0, 0.8), Quat::from_rotation_z(0.5) * rotation);
    s.resize(LAST, PROUD.1);
    s.star(LAST, s.plan.marks.wait.end);
    s.enter_holding(LEFT, foot(last), LAST);
    let standing = (last.proud + Vec3::new(-3.4, 0.0, -1.6)).with_y(2.1);
    s.bring(mallets[LEFT], standing, Quat::from_rotation_y(FRAC_PI_2));
    s.dismiss(RIGHT);
    s.carry(LAST, last.proud, rotation, 0.12);
    s.at(0.12);
    s.sound(SoundKind::Creak, last.proud);
    s.rattle(LAST, Vec3::X * 0.25, 6.0, 0.16);
    s.at(0.28);
    s.pan(court(s, last, first), 0.2);
    s.act(LEFT, open(standing + Vec3::new(-0.9, -1.4, 0.0), Vec3::X), 0.07);
    s.at(0.36);
    s.grab(LEFT, mallets[LEFT]);
    whack(s, mallets, last, Some(first), 0.63);
}

fn rally(s: &mut Studio, mallets: [usize; 2], moles: &[Mole]) {
    s.begin(s.plan.marks.wait);
    s.frame(court(s, moles[1], moles[0]));
    let (head, lean) = raised(moles[0]);
    s.bring(mallets[RIGHT], head, lean);
    s.enter_holding(RIGHT, foot(moles[0]), mallets[RIGHT]);
    let count = moles.len().min((s.plan.marks.wait.length() / 0.45) as usize);
    let haste = |turn: usize| libm::powf(0.74, turn as f32);
    let whole: f32 = (0..count).map(haste).sum();
    let chased = &moles[..count];
    for (turn, &mole) in chased.iter().enumerate() {
        let next = chased.get(turn + 1).copied();
        whack(s, mallets, mole, next, 0.98 * haste(turn) / whole);
    }
    s.at(1.0);
    mallets.into_iter().for_each(|mallet| s.stow(mallet));
}

/// Then they all do it, except for the pillars under the last block and under the top of the house.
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
    let mut pillars = s.world.pillar(LAST, &frame.all()).split_off(1);
    let mut spire = frame.propped(s, frame.all()).split_off(frame.all().len());
    spire.retain(|&part| part != LAST);
    pillars.extend(spire);
    let mut doomed = frame.doomed(s, pillars);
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
