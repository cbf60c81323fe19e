//! A dancer, generated or tracked, and the limbs that grow on it.

use glam::{Vec2, Vec3};

use super::contour::Contour;
use super::dance::Dance;
use super::figure::{Bone, Figure};
use super::life::{Life, Nursery, Step};
use super::people::Person;
use super::plan::Plan;
use super::springs::{Fibre, Grip, Springs};
use super::volume::{Group, Volume};
use crate::curve::ramp;
use crate::time::TICK;

/// A dancer's story, in seconds of its age: its limbs sprout, begin to hear the beat, stop
/// twitching, and bud.
const SPROUTS: f32 = 3.2;
const WAKES: f32 = 6.5;
const CALMS: f32 = 9.0;
const BUDS: f32 = 8.0;
/// The seconds for which a bud hangs on its limb.
const RIPENING: f32 = 4.5;
/// The seconds in which a dancer who leaves fades away.
const WITHERING: f32 = 1.2;
/// However far a contour jumps, a root follows it at no more metres a second than this.
const ROOT_SPEED: f32 = 12.0;
/// The limbs of a costume that bear swimmers: a plume on each side.
const FERTILE: [usize; 2] = [2, 5];

/// Where a limb grows.
#[derive(Clone, Copy, Debug)]
pub enum Socket {
    Hand(usize),
    /// On the contour, at a bearing in degrees from the spine. It is taken from a height on the
    /// spine: 0 at the pelvis, 1 at the neck.
    Contour {
        height: f32,
        bearing: f32,
    },
}

#[derive(Clone, Debug)]
pub enum Who {
    Figure { dance: Dance, spot: Vec3 },
    Person(Person),
}

#[derive(Clone, Debug)]
pub struct Limb {
    pub life: Life,
    socket: Socket,
    plan: &'static Plan,
    /// The swimmer that ripens on its tip.
    pub bud: Option<Life>,
    fertile: bool,
    /// How far it leans towards the audience.
    lean: f32,
}

#[derive(Clone, Debug)]
pub struct Dancer {
    pub who: Who,
    pub limbs: Vec<Limb>,
    /// From 0 to 1 as it appears, and back as it goes.
    pub presence: f32,
    pub leaving: bool,
    /// The middle of its body.
    pub heart: Vec3,
    /// A tree like any limb's, but placed and not simulated. Springs 2n and 2n + 1 lead from the
    /// heart to the root of limb n.
    skeleton: Springs,
    scale: f32,
    age: f32,
}

impl Dancer {
    pub fn new(
        who: Who,
        costume: &[(Socket, &'static Plan)],
        step: &Step,
        nursery: &mut Nursery,
    ) -> Self {
        let (age, scale) = match &who {
            Who::Figure { .. } => (0.0, 1.0),
            Who::Person(person) => {
                (SPROUTS, ((person.contour.max.y - person.contour.min.y) / 2.4).clamp(0.6, 1.1))
            }
        };
        let (_, places) = stance(&who, costume.iter().map(|limb| limb.0), step);
        let mut skeleton = Springs::rooted(Grip { position: places[0], direction: Vec3::Y });
        let bone = Fibre { mass: 1.0, tension: 0.0, stiffness: 0.0, friction: 0.0 };
        for _ in costume {
            let inner = skeleton.grow(None, 1.0, Vec2::ZERO, bone);
            skeleton.grow(Some(inner), 1.0, Vec2::ZERO, bone);
        }
        skeleton.pose(places.iter().copied());
        let (first_voice, depth) = (nursery.chance.below(4), nursery.chance.sign());
        let limbs = costume.iter().enumerate().map(|(index, &(socket, plan))| {
            let wait = SPROUTS - age + 0.45 * (index / 2) as f32 + nursery.chance.range(0.0, 0.3);
            let voice = (first_voice + index / 2) as u8;
            let mut life = nursery.raise(plan, skeleton.grip(2 * index + 1), scale, wait, voice);
            if let Socket::Hand(_) = socket {
                // A figure's hand passes in front of its own body, and so must what grows on it.
                life.body.ignore(Group::Figures);
            }
            let lean = [0.0, -0.5, 0.35 * depth, -0.2][index / 2 % 4] + nursery.chance.spread(0.2);
            Limb { life, socket, plan, bud: None, fertile: FERTILE.contains(&index), lean }
        });
        let limbs = limbs.collect();
        Self { who, limbs, presence: 0.0, leaving: false, heart: places[0], skeleton, scale, age }
    }

    /// Keeps the limbs that the new costume has too. The others go, and new ones sprout.
    pub fn change_into(
        &mut self,
        costume: &[(Socket, &'static Plan)],
        step: &Step,
        nursery: &mut Nursery,
    ) {
        let Self { mut limbs, skeleton, age, .. } =
            Self::new(self.who.clone(), costume, step, nursery);
        limbs.iter_mut().for_each(|limb| limb.life.age += self.age.min(SPROUTS) - age);
        for (new, old) in limbs.iter_mut().zip(self.limbs.drain(..)) {
            if std::ptr::eq(new.plan, old.plan) {
                *new = old;
            }
        }
        (self.limbs, self.skeleton) = (limbs, skeleton);
    }

    /// Somebody who steps in front of a camera should not have to wait for their limbs.
    fn haste(&self) -> f32 {
        if matches!(self.who, Who::Person(_)) && self.age < CALMS { 2.0 } else { 1.0 }
    }

    /// Where limb `index` starts inside the body.
    pub fn anchor(&self, index: usize, blend: f32) -> Vec3 {
        self.skeleton.points[2 * index + 1].between_ticks(blend)
    }

    /// Takes this tick's place, and returns the volume that limbs must keep out of.
    pub fn take_place(&mut self, step: &Step) -> Option<Volume> {
        let (group, margin, arriving, following) = match self.who {
            Who::Figure { .. } => (Group::Figures, 0.12, 3.6, 1.0),
            Who::Person(_) => (Group::People, 0.22, 0.4, 0.25),
        };
        self.age += self.haste() * step.story;
        let change = if self.leaving { -TICK / WITHERING } else { step.story / arriving };
        self.presence = (self.presence + change).clamp(0.0, 1.0);
        let (contour, mut places) =
            stance(&self.who, self.limbs.iter().map(|limb| limb.socket), step);
        for (place, point) in places.iter_mut().zip(&self.skeleton.points) {
            let step = (*place - point.position) * following;
            *place = point.position + step.clamp_length_max(ROOT_SPEED * TICK);
        }
        self.heart = places[0];
        self.skeleton.pose(places);
        (!self.leaving).then(|| Volume::around(contour, group, margin))
    }

    /// Steps the limbs, and returns the swimmers that have broken free.
    pub fn live(&mut self, step: &Step, volumes: &[Volume], nursery: &mut Nursery) -> Vec<Life> {
        let vigour = if self.leaving { self.presence } else { 1.0 };
        let (story, mut freed) = (self.haste() * step.story, Vec::new());
        for (index, limb) in self.limbs.iter_mut().enumerate() {
            let (life, grip) = (&mut limb.life, self.skeleton.grip(2 * index + 1));
            life.grow(story, vigour);
            life.enlarge(step.size);
            if self.age < WAKES {
                life.body.doze();
            } else {
                life.listen(step);
            }
            if life.age > 0.0 && nursery.chance.chance(0.014 * (1.0 - ramp(self.age, WAKES, CALMS)))
            {
                life.body.twitch(&mut nursery.chance);
            }
            let outwards = grip.direction + Vec3::new(0.0, 0.3, 0.85 * limb.lean);
            life.body.lift((outwards + Vec3::Y * 1.7 * step.longing) * life.body.size);
            life.body.step(Some(grip), volumes);

            let hanging =
                Grip { direction: Vec3::NEG_Y, ..life.body.tree.grip(life.body.trunk_end()) };
            if limb.fertile && limb.bud.is_none() && self.age > BUDS {
                let plan = *nursery.chance.pick(&nursery.swimmers);
                let scale = self.scale * nursery.chance.range(0.75, 1.1);
                let wait =
                    nursery.chance.range(0.0, 2.5) + if self.age > BUDS + 1.0 { 9.0 } else { 0.0 };
                limb.bud = Some(nursery.raise(plan, hanging, scale, wait, life.voice + 3));
            }
            if let Some(bud) = &mut limb.bud {
                bud.grow(step.story, vigour);
                bud.listen(step);
                bud.body.lift(Vec3::NEG_Y * 1.5);
                bud.body.step(Some(hanging), volumes);
            }
            freed.extend(limb.bud.take_if(|bud| bud.age > RIPENING && !self.leaving));
        }
        freed
    }
}

/// A dancer's contour, and its skeleton's points: the heart, then an anchor and a root a socket.
fn stance(who: &Who, sockets: impl Iterator<Item = Socket>, step: &Step) -> (Contour, Vec<Vec3>) {
    let (figure, joints, contour) = match who {
        Who::Figure { dance, spot } => {
            let figure = Figure::dancing(dance, step.beats(), *spot);
            let contour = figure.joints().contour();
            (Some(figure), None, contour)
        }
        Who::Person(person) => (None, person.joints, person.contour.clone()),
    };
    let [pelvis, neck] = match (&figure, joints) {
        (Some(figure), _) => [Bone::Pelvis, Bone::Neck].map(|bone| figure.along(bone, 0, 0.0)),
        (_, Some(joints)) => [joints.pelvis(), joints.neck()].map(|place| place.extend(0.0)),
        _ => [0.5, 0.76].map(|share| {
            (contour.min + (contour.max - contour.min) * Vec2::new(0.5, share)).extend(0.0)
        }),
    };
    let upwards = (neck - pelvis).truncate().lerp(Vec2::Y, 0.1).normalize_or(Vec2::Y);
    let on_contour = |anchor: Vec3, towards: Vec2| {
        [anchor, contour.exit(anchor.truncate(), towards).extend(anchor.z)]
    };
    let bearing = |degrees: f32| Vec2::from_angle(-degrees.to_radians()).rotate(upwards);
    let mut places = vec![pelvis.midpoint(neck)];
    places.extend(sockets.flat_map(|socket| match (socket, &figure, joints) {
        (Socket::Hand(side), Some(figure), _) => {
            [0.0, 0.55].map(|share| figure.along(Bone::Hand, side, share))
        }
        (Socket::Hand(side), _, Some(joints)) => {
            let [elbow, wrist] = joints.sides[side].arm.unwrap_or_default();
            on_contour(wrist.extend(0.0), (wrist - elbow).normalize_or(Vec2::Y))
        }
        (Socket::Hand(side), ..) => on_contour(pelvis.midpoint(neck), bearing([-95.0, 95.0][side])),
        (Socket::Contour { height, bearing: degrees }, ..) => {
            on_contour(pelvis.lerp(neck, height), bearing(degrees))
        }
    }));
    (contour, places)
}
