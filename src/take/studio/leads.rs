//! The two hands that act. Their arms are springs like the crew's, and their fingers are posed.

use glam::{FloatExt, Mat3, Quat, Vec3};

use super::Studio;
use crate::creature::{Body, Posture};
use crate::house::props::Gear;
use crate::seed::Seed;
use crate::sets::hands::Hands;
use crate::take::inventory::Item;
use crate::take::path::{Path, gently};
use crate::time::{Span, TICK};

/// As the audience sees them.
pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;

const ARM: f32 = 7.5;
/// From the thumb to the little finger: each one's angle in the open hand, and its joints' length.
const FINGERS: [(f32, f32); 5] =
    [(1.35, 0.27), (0.46, 0.43), (0.08, 0.46), (-0.3, 0.43), (-0.7, 0.37)];
/// The share of the way to a new gesture that fingers and wrist go in a tick.
const NIMBLENESS: f32 = 0.12;
/// Seconds to sink into the lawn.
const WITHERING: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Gesture {
    palm: Vec3,
    /// Where the fingers point when they are straight.
    towards: Vec3,
    /// Radians at each joint of each finger.
    curls: [f32; 5],
}

pub fn open(palm: Vec3, towards: Vec3) -> Gesture {
    Gesture { palm, towards: towards.normalize_or(Vec3::Y), curls: [0.08; 5] }
}

pub fn fist(palm: Vec3, towards: Vec3) -> Gesture {
    Gesture { curls: [1.35; 5], ..open(palm, towards) }
}

/// The fingertip is about 1.8 m from the palm.
pub fn point(palm: Vec3, towards: Vec3) -> Gesture {
    Gesture { curls: [1.2, 0.0, 1.35, 1.35, 1.35], ..open(palm, towards) }
}

/// Thumbs up, with the fist towards +x for a `side` of 1 and towards -x for -1.
pub fn thumb(palm: Vec3, side: f32) -> Gesture {
    Gesture { curls: [0.0, 1.4, 1.4, 1.4, 1.4], ..open(palm, Vec3::new(side, 0.45, 0.0)) }
}

/// Where the two arms grow: some metres to either side of a place, but inside the fence.
pub fn roots_beside(at: Vec3, metres: f32) -> [Vec3; 2] {
    [-metres, metres].map(|across| Vec3::new((at.x + across).clamp(-11.0, 11.0), 0.0, at.z))
}

#[derive(Clone)]
struct Lead {
    root: Vec3,
    palm: Path,
    gesture: Gesture,
    holds: Option<usize>,
    /// Where the palm, the wrist and the fingers have got to.
    at: Vec3,
    wrist: Quat,
    curls: [f32; 5],
    grown: f32,
    is_leaving: bool,
}

#[derive(Clone)]
pub(super) struct Leads {
    arms: Hands,
    leads: [Lead; 2],
}

/// A hand's frame has its fingers along y, and its palm to the audience as far as may be.
fn wrist(towards: Vec3) -> Quat {
    let palm = Vec3::Z.reject_from_normalized(towards).normalize_or(Vec3::Y);
    Quat::from_mat3(&Mat3::from_cols(towards.cross(palm), towards, palm))
}

impl Lead {
    fn new(root: Vec3, gesture: Gesture, grown: f32) -> Self {
        Self {
            root,
            palm: Path::resting(gesture.palm),
            gesture,
            holds: None,
            at: gesture.palm,
            wrist: wrist(gesture.towards),
            curls: gesture.curls,
            grown,
            is_leaving: false,
        }
    }

    /// The arm as the springs have it, with the wrist and the fingers as they are posed.
    fn posture(&self, body: &Body, thumb_side: f32) -> Posture {
        let (mut posture, palm) = (body.posture(), body.trunk_end() + 1);
        let points = &mut posture.points;
        for (back, firmness) in [(1, 0.95), (2, 0.6), (3, 0.25)] {
            let straight = points[palm] - self.wrist * Vec3::Y * 0.55 * back as f32;
            points[palm - back] = points[palm - back].lerp(straight, firmness);
        }
        for ((finger, curl), (splay, joint)) in
            body.strands[1..].iter().zip(self.curls).zip(FINGERS)
        {
            // A finger that points alone points straight ahead.
            let closed = (self.curls[2] - curl).clamp(0.0, 1.0) * f32::from(splay < 1.0);
            let plane = self.wrist * Quat::from_rotation_z(splay * (1.0 - closed) * thumb_side);
            let mut at = points[palm];
            for (index, spring) in finger.springs.clone().enumerate() {
                // The first joint lies in the palm, and is longer in a fist so as to keep it broad.
                let length = joint * if index == 0 { 1.0 + 0.45 * curl } else { 1.0 };
                at += plane * Quat::from_rotation_x(curl * index as f32) * Vec3::Y * length;
                points[spring + 1] = at;
            }
        }
        posture
    }
}

impl Leads {
    pub fn new(seed: Seed) -> Self {
        let idle = Lead::new(Vec3::ZERO, open(Vec3::Y, Vec3::Y), 0.0);
        Self {
            arms: Hands::of_plan("lead", seed, "leads", &[Vec3::ZERO; 2], ARM),
            leads: [idle.clone(), idle],
        }
    }

    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.arms.bodies()
    }

    pub fn postures(&self) -> impl Iterator<Item = Option<(Posture, f32)>> {
        self.leads.iter().zip(self.bodies()).zip([1.0, -1.0]).map(|((lead, body), thumb_side)| {
            (lead.grown > 0.0).then(|| (lead.posture(body, thumb_side), lead.grown))
        })
    }

    /// Whoever holds the thing opens, and follows through.
    pub fn let_go(&mut self, thing: usize, velocity: Vec3, now: f32) {
        for lead in self.leads.iter_mut().filter(|lead| lead.holds == Some(thing)) {
            let through = (velocity * 0.2).clamp_length_max(2.2);
            lead.holds = None;
            lead.gesture = open(lead.at + through, lead.gesture.towards + through);
            let span = Span { start: now, end: now + 0.3 };
            lead.palm = Path::new(lead.at, lead.gesture.palm, span, crate::curve::ease_out);
        }
    }
}

impl Studio<'_> {
    /// Has a lead there already when the shot starts.
    pub fn enter(&mut self, lead: usize, root: Vec3, gesture: Gesture) {
        self.leads.leads[lead] = Lead::new(root, gesture, 1.0);
        self.leads.arms.replant(lead, root, gesture.palm);
    }

    pub fn enter_holding(&mut self, lead: usize, root: Vec3, thing: usize) {
        self.enter(lead, root, self.grip(root, thing));
        self.grab(lead, thing);
    }

    /// Has a lead gone already when the shot starts.
    pub fn dismiss(&mut self, lead: usize) {
        self.leads.leads[lead].grown = 0.0;
    }

    /// Both sink into the lawn.
    pub fn exit(&mut self) {
        self.leads.leads.iter_mut().for_each(|lead| lead.is_leaving = true);
    }

    /// Goes into a gesture over a share of the beat.
    pub fn act(&mut self, lead: usize, gesture: Gesture, share: f32) {
        let (span, lead) = (self.lasting(share), &mut self.leads.leads[lead]);
        (lead.gesture, lead.holds) = (gesture, None);
        lead.palm = Path::new(lead.at, gesture.palm, span, gently);
    }

    pub fn wag(&mut self, lead: usize, reach: Vec3, per_second: f32, share: f32) {
        let span = self.lasting(share);
        self.leads.leads[lead].palm.shake(reach, per_second, span);
    }

    /// The hand goes wherever the thing is carried.
    pub fn grab(&mut self, lead: usize, thing: usize) {
        self.leads.leads[lead].holds = Some(thing);
    }

    pub fn palm(&self, lead: usize) -> Vec3 {
        self.leads.leads[lead].at
    }

    /// By its handle, or else by the edge that is nearest to the arm.
    fn grip(&self, root: Vec3, thing: usize) -> Gesture {
        let (cargo, centre) = (&self.plan.cargo[thing], self.centre(thing));
        let towards = Vec3::new((centre.x - root.x).signum(), 0.25, 0.0).normalize();
        let held = match cargo.item {
            Item::Gear(Gear::Mallet) => centre + self.rotation(thing) * Vec3::Y * -1.8,
            Item::Gear(Gear::Blade(_)) => centre + self.rotation(thing) * Vec3::X * -1.3,
            Item::Toy => centre - towards * 0.7,
            _ => centre - towards * (0.3 + 0.42 * cargo.shape.width().min(2.8)),
        };
        Gesture { curls: [0.5; 5], ..open(held - towards * 0.9 - Vec3::Z * 0.45, towards) }
    }

    pub(super) fn step_leads(&mut self, now: f32) {
        for number in [LEFT, RIGHT] {
            let Lead { root, holds, .. } = self.leads.leads[number];
            let grip = holds.map(|thing| self.grip(root, thing));
            let lead = &mut self.leads.leads[number];
            lead.gesture = grip.unwrap_or(lead.gesture);
            lead.at = grip.map_or(lead.palm.at(now), |grip| lead.at.lerp(grip.palm, 0.35));
            lead.wrist = lead.wrist.slerp(wrist(lead.gesture.towards), NIMBLENESS);
            for (curl, wanted) in lead.curls.iter_mut().zip(lead.gesture.curls) {
                *curl = curl.lerp(wanted, NIMBLENESS);
            }
            lead.grown = (lead.grown - f32::from(lead.is_leaving) * TICK / WITHERING).max(0.0);
        }
        if self.leads.leads.iter().any(|lead| lead.grown > 0.0) {
            self.leads.arms.step(&self.leads.leads.each_ref().map(|lead| Some(lead.at)));
        }
    }
}
