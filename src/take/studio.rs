//! The building site while a take is shot: its clock, its physics and its cast.
//!
//! Gags speak of time in shares of the beat that they have begun, so that they fit any tempo. Only
//! `at`, `wait` and their like let time pass; everything else starts something and returns.

mod dog;
mod handling;
mod hinge;
mod leads;
mod watching;

use glam::{Quat, Vec3};

pub use dog::{Gaze, Mood, POST};
pub use hinge::Hinge;
pub use leads::{LEFT, RIGHT, fist, open, point, roots_beside, thumb};

use self::dog::Dog;
use self::handling::Carry;
use self::leads::Leads;
use super::inventory::{Cargo, Inventory, Item};
use super::marks::Marks;
use super::path::{Path, gently};
use super::record::{Focus, HAND_STRIDE, Record};
use super::throws::{self, LEAD, ROOTS, Throw};
use crate::cue::{Cue, SoundKind};
use crate::curve::{overshoot, ramp, smooth};
use crate::house::props::FittingKind;
use crate::house::{House, LOT_REACH};
use crate::mesh::Bounds;
use crate::rigid::{Cooldowns, Motion, Shape, World};
use crate::seed::Stream;
use crate::sets::hands::Hands;
use crate::sets::ranks;
use crate::site::Site;
use crate::time::{Span, TICK, ticks};

/// The world's guards, by number.
pub const DOG_GUARD: usize = 0;
pub const KENNEL_GUARD: usize = 1;
pub const PALM_GUARD: usize = 2;
/// Seconds from the hit until the air starts to thicken, so that everything comes to rest.
const SETTLING: f32 = 5.0;

/// What is decided before the first throw.
pub struct Plan<'a> {
    pub site: &'a Site,
    pub marks: Marks,
    /// Those of the house as it is meant.
    pub bounds: Bounds,
    pub house: House,
    pub cargo: Vec<Cargo>,
    pub throws: Vec<Throw>,
}

impl<'a> Plan<'a> {
    pub fn new(mut inventory: Inventory<'a>, marks: Marks) -> Self {
        inventory.furnish();
        let Inventory { site, house, cargo, .. } = inventory;
        let throws =
            throws::plan(&cargo, &marks, site.look.place.nature, &mut house.seed.stream("throws"));
        Self { site, marks, bounds: site.blueprint.bounds(), house, cargo, throws }
    }

    pub fn find(&self, item: Item) -> usize {
        self.cargo.iter().position(|cargo| cargo.item == item).expect("every house has one")
    }

    pub fn kind(&self, thing: usize) -> Option<FittingKind> {
        match self.cargo[thing].item {
            Item::Fitting(index) => Some(self.house.fittings[index].kind),
            _ => None,
        }
    }

    pub fn fitting(&self, kind: FittingKind) -> Option<usize> {
        (0..self.cargo.len()).find(|&thing| self.kind(thing) == Some(kind))
    }
}

/// It can be copied, so that a finale can be tried more than once.
#[derive(Clone)]
pub struct Studio<'a> {
    pub plan: &'a Plan<'a>,
    pub luck: Stream,
    pub world: World,
    pub record: Record,
    pub hinges: Vec<Hinge>,
    /// Things to knock out of their places, each with its tick.
    pub knocks: Vec<(u64, usize, Motion)>,
    /// The last tick that is on record.
    tick: u64,
    beat: Span,
    /// For each thing. One that is not on the site has no size.
    sizes: Vec<f32>,
    carries: Vec<Option<Carry>>,
    crew: Hands,
    leads: Leads,
    dog: Dog,
    watch: watching::Watch,
    cooldowns: Cooldowns,
}

impl<'a> Studio<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Self {
        let (seed, count) = (plan.house.seed, plan.cargo.len());
        let mut world = World::new(LOT_REACH, plan.site.look.place.nature);
        for volume in &plan.site.blueprint.volumes {
            let faces = [volume.faces(), vec![volume.floor()]].concat();
            world.add_scaffold(&Shape::polyhedron(&faces));
        }
        plan.cargo
            .iter()
            .for_each(|cargo| world.add(&cargo.shape, cargo.core.as_ref(), cargo.matter));
        let (crew, leads) = (Hands::new(seed, "build", &ROOTS, 8.5), Leads::new(seed));
        let record = Record {
            tracks: vec![Default::default(); count],
            bodies: crew.bodies().chain(leads.bodies()).cloned().collect(),
            ..Record::default()
        };
        let mut studio = Self {
            plan,
            luck: seed.stream("gags"),
            world,
            record,
            hinges: Vec::new(),
            knocks: Vec::new(),
            tick: 0,
            beat: plan.marks.hush,
            sizes: vec![0.0; count],
            carries: vec![None; count],
            crew,
            leads,
            dog: Dog::default(),
            watch: watching::Watch::default(),
            cooldowns: Cooldowns::default(),
        };
        studio.seat_dog(dog::POST, dog::WATCHING);
        studio.bring_toy();
        studio.note();
        studio
    }

    /// The second at which what is started now will first be seen.
    pub fn now(&self) -> f32 {
        (self.tick + 1) as f32 * TICK
    }

    pub fn until(&mut self, second: f32) {
        while self.tick + 1 < ticks(second) {
            self.step();
        }
    }

    pub fn wait(&mut self, seconds: f32) {
        self.until(self.now() + seconds);
    }

    /// Goes on to the start of a beat.
    pub fn begin(&mut self, beat: Span) {
        self.until(beat.start);
        self.beat = beat;
    }

    /// Goes on to a share of the beat.
    pub fn at(&mut self, share: f32) {
        self.until(self.beat.at(share));
    }

    /// Goes on to a share of the beat, and on each tick says how much of the way is done.
    pub fn all_the_way_to(&mut self, share: f32, mut each_tick: impl FnMut(&mut Self, f32)) {
        let (first, last) = (self.tick, ticks(self.beat.at(share)).saturating_sub(1));
        while self.tick < last {
            each_tick(self, (self.tick + 1 - first) as f32 / (last - first) as f32);
            self.step();
        }
    }

    /// The next share of the beat.
    pub fn lasting(&self, share: f32) -> Span {
        Span { start: self.now(), end: self.now() + share * self.beat.length() }
    }

    /// Says what the shots from the start of this beat on are about.
    pub fn frame(&mut self, focus: Focus) {
        self.record.foci.push((self.beat.start, focus));
    }

    pub fn frame_following(&mut self, thing: usize, focus: Focus) {
        self.frame(Focus { follows: Some(thing), ..focus });
    }

    /// Has the latest focus move to another's centre and radius, once, over a share of the beat.
    pub fn pan(&mut self, to: Focus, share: f32) {
        let span = self.lasting(share);
        if let Some((_, focus)) = self.record.foci.last_mut() {
            focus.centre = Path::new(focus.centre.to, to.centre.to, span, gently);
            focus.radii[1] = to.radii[0];
        }
    }

    pub fn sound(&mut self, kind: SoundKind, position: Vec3) {
        let step = (self.record.cues.len() % 7) as u8;
        self.cue(Cue::Sound { kind, position, strength: 1.0, step });
    }

    fn cue(&mut self, cue: Cue) {
        self.record.cues.push((self.tick + 1, cue));
    }

    fn step(&mut self) {
        let now = self.now();
        self.work();
        self.move_carried(now);
        self.swing_hinges();
        let tick = self.tick;
        for (_, thing, motion) in self.knocks.extract_if(.., |knock| knock.0 <= tick) {
            self.world.knock_out(thing, motion);
        }
        let pace = self.world.nature.pace();
        let calm_for = now - self.plan.marks.hit.start - SETTLING / pace.sqrt();
        if calm_for > 0.0 && tick.is_multiple_of(24) {
            // In a weak gravity, thick air would at first leave things hanging in it.
            let thickness = pace + (1.0 - pace) * ramp(calm_for, 3.0, 5.0);
            self.world.calm(10.0 * thickness * ramp(calm_for, 0.5, 2.5));
        }
        let blows = self.world.step();
        self.hear(&blows);
        self.watch_the_ground();
        self.step_leads(now);
        self.step_dog(now);
        self.watch_over(&blows);
        self.tick += 1;
        self.note();
    }

    /// The crew fetches, swings and lets go.
    fn work(&mut self) {
        let (plan, tick, now) = (self.plan, self.tick + 1, self.now());
        let mut grips = [None; ROOTS.len()];
        let under_way = |throw: &&Throw| (throw.release - LEAD..=throw.release).contains(&tick);
        for throw in plan.throws.iter().filter(under_way) {
            let (thing, age) = (throw.thing, (tick + LEAD - throw.release) as f32);
            let (waiting, small) = match plan.site.blocks.get(thing) {
                Some(block) => (Some(ranks::place(thing, now)), ranks::scale(block)),
                None => (None, 0.01),
            };
            self.sizes[thing] = small + (1.0 - small) * overshoot(age / 60.0).max(0.0);
            self.world.hold(thing, throw.in_hand(waiting, age));
            grips[throw.hand].get_or_insert_with(|| throw.grip(age));
            if tick == throw.release {
                self.world.throw(thing, throw.launch);
                self.dog.notice(thing, now);
                let (position, step) = (throw.launch.from.0, (thing % 7) as u8);
                self.cue(Cue::Sound { kind: SoundKind::Throw, position, strength: 0.5, step });
            }
        }
        if self.crew_grown() > 0.0 {
            self.crew.step(&grips);
        }
    }

    /// The crew comes up with the site, and leaves the finale to the two leads.
    fn crew_grown(&self) -> f32 {
        let Marks { hush, set_up, .. } = self.plan.marks;
        smooth(hush.progress(self.now()), 0.15, 0.6) * smooth(self.now() - set_up.start, 0.0, -1.0)
    }

    fn note(&mut self) {
        for (thing, track) in self.record.tracks.iter_mut().enumerate() {
            track.note(self.tick, self.world.place(thing), self.sizes[thing]);
        }
        self.record.dog.push(self.dog.pose);
        if self.tick.is_multiple_of(HAND_STRIDE) {
            let grown = self.crew_grown();
            let crew =
                self.crew.bodies().map(|body| (grown > 0.0).then(|| (body.posture(), grown)));
            self.record.postures.push(crew.chain(self.leads.postures()).collect());
        }
    }

    /// Lays the toy by the dog.
    pub fn bring_toy(&mut self) {
        let beside = self.dog.pose.position + Vec3::new(0.55, 0.0, 0.65);
        self.put(self.plan.find(Item::Toy), (beside, Quat::from_rotation_y(0.35)));
    }
}
