//! The building works: fetching, throwing, the collapse, and the freezing of what is left.

use std::sync::Arc;

use glam::Vec3;

use super::inventory::{self, DOG_HOUSE, Item, Phase};
use super::throws::{self, DOG_HOUSE_FLIGHT, ROOTS, Schedule, Throw};
use crate::cue::{Cue, Cues, SoundKind};
use crate::curve::ramp;
use crate::digest::Digest;
use crate::house::{House, LOT_REACH, Pose};
use crate::mesh::Bounds;
use crate::rigid::{Impact, Place, Shape, World};
use crate::seed::Seed;
use crate::site::Site;
use crate::time::{SceneTime, ticks};

/// Real ticks that every pace must wait: for the weathervane to land and be admired, for the
/// collapse to be seen, and for everything to come to rest after the last throw.
const ADMIRATION: u64 = 450;
const COLLAPSE: u64 = 220;
const HOLD: u64 = 620;
const DAWNING: f32 = 1.1;
/// The share of things below the line along which the house breaks.
const SPARED: f32 = 0.72;

#[derive(Clone, Copy)]
enum Action {
    Fetch,
    Topple,
    Freeze,
}

/// It happens on its script tick, but no sooner than `gap` real ticks after the step before.
#[derive(Clone, Copy)]
struct Step {
    action: Action,
    due: u64,
    gap: u64,
}

pub struct Construction {
    pub throws: Vec<Throw>,
    /// The real tick on which each throw so far was fetched.
    pub fetched: Vec<u64>,
    /// The impacts of the last few seconds, with their real ticks.
    pub impacts: Vec<(u64, Impact)>,
    pub plan: House,
    pub finished: Option<Arc<House>>,
    pub at_rest: bool,
    /// The side towards which the top comes down: -1 or 1.
    weak_side: f32,
    steps: std::collections::VecDeque<Step>,
    last_step: u64,
    topples_at: f32,
    world: World,
    bounds: Bounds,
}

impl Construction {
    pub fn new(seed: Seed, site: &Site, schedule: Schedule) -> Self {
        let mut stream = seed.stream("throws");
        let (plan, cargo) = inventory::take(seed, site);
        let throws = throws::plan(cargo, schedule, &mut stream);
        let fetch = |throw: &Throw| Step { action: Action::Fetch, due: throw.due, gap: throw.gap };
        let mut steps: Vec<Step> = throws.iter().map(fetch).collect();
        let garden = throws.partition_point(|throw| throw.cargo.phase < Phase::Garden);
        steps[garden].gap = COLLAPSE;
        steps.insert(
            garden,
            Step { action: Action::Topple, due: ticks(schedule.topple), gap: ADMIRATION },
        );
        steps.push(Step {
            action: Action::Freeze,
            due: ticks(schedule.listing.start) - 12,
            gap: HOLD,
        });

        let mut world = World::new(LOT_REACH);
        for volume in &site.blueprint.volumes {
            world
                .add_scaffold(&Shape::polyhedron(&[volume.faces(), vec![volume.floor()]].concat()));
        }
        // Too steep to lie on, it keeps the dog's corner clear.
        let gable =
            [(-2.1, 0.0), (2.1, 0.0), (0.0, 4.5)].map(|(x, y)| DOG_HOUSE + Vec3::new(x, y, -1.3));
        world.add_obstacle(&Shape::prisms([gable.into()], Vec3::Z * 5.5));

        let vane = site.blueprint.vane.x;
        Self {
            throws,
            fetched: Vec::new(),
            impacts: Vec::new(),
            plan,
            finished: None,
            at_rest: false,
            weak_side: if vane == 0.0 { stream.sign() } else { vane.signum() },
            steps: steps.into(),
            last_step: 0,
            topples_at: schedule.topple,
            world,
            bounds: site.blueprint.bounds(),
        }
    }

    pub fn is_waiting(&self, at: SceneTime) -> bool {
        self.steps.front().is_some_and(|step| {
            at.script_ticks >= step.due && at.real_ticks < self.last_step + step.gap
        })
    }

    pub fn script(&mut self, at: SceneTime, cues: &mut Cues) {
        let Some(step) = self.steps.front().copied().filter(|step| at.script_ticks >= step.due)
        else {
            return;
        };
        self.steps.pop_front();
        self.last_step = at.real_ticks;
        match step.action {
            Action::Fetch => self.fetched.push(at.real_ticks),
            Action::Topple => self.topple(),
            Action::Freeze => {
                self.freeze(at);
                cues.push(Cue::HouseAtRest);
            }
        }
    }

    /// The blueprint goes, and the mortar fails above a line that slopes down to the weak side.
    fn topple(&mut self) {
        let (size, side) = (self.bounds.size(), self.weak_side);
        let hinge = Vec3::new(side * 0.25 * size.x, 0.3 * size.y, 0.0);
        let spin = Vec3::new(0.25, 0.0, -side) * (3.4 / size.y).min(0.55);
        let peril = |at: Vec3| at.y / size.y + 0.7 * side * at.x / size.x;
        let mut perils: Vec<f32> =
            (0..self.world.count()).map(|index| peril(self.world.place(index, 1.0).0)).collect();
        perils.sort_by(f32::total_cmp);
        let line = perils[(perils.len() as f32 * SPARED) as usize];
        self.world.strike_scaffold(|at| {
            (peril(at) > line && at.y > 1.2)
                .then(|| (spin.cross(at - hinge) + Vec3::X * side * 1.1, spin))
        });
    }

    fn freeze(&mut self, at: SceneTime) {
        let mut house = self.plan.clone();
        for (index, throw) in self.throws.iter().enumerate() {
            if let Some((position, rotation)) = self.released(index, at) {
                *throw.cargo.item.pose_in(&mut house) = Pose::new(position, rotation);
            }
        }
        self.at_rest = self.world.is_at_rest();
        self.finished = Some(Arc::new(house.rounded()));
    }

    pub fn simulate(&mut self, at: SceneTime, cues: &mut Cues) {
        let now = at.real_ticks;
        self.impacts.retain(|(tick, _)| now < tick + 300);
        if self.finished.is_some() {
            return;
        }
        for (throw, &fetched) in self
            .throws
            .iter()
            .zip(&self.fetched)
            .filter(|(throw, fetched)| now == *fetched + throw.lead)
        {
            let step = (fetched % 7) as u8;
            cues.push(Cue::Sound {
                kind: SoundKind::Throw,
                position: throw.launch.from.0,
                strength: 0.5,
                step,
            });
            // The dog house is the one throw that the architect got right. It needs no luck.
            if throw.cargo.item != Item::DogHouse {
                self.world.throw(&throw.cargo.shape, &throw.launch);
            }
        }
        if let Some(landing) = self.dog_house_lands() {
            if now == landing {
                cues.push(Cue::Sound {
                    kind: SoundKind::Perfect,
                    position: DOG_HOUSE,
                    strength: 1.0,
                    step: 0,
                });
            }
            if now >= landing && now.is_multiple_of(24) {
                self.world.calm(10.0 * ramp(at.since(landing), 0.5, 2.0));
            }
        }
        for impact in self.world.step() {
            cues.push(Cue::Impact {
                class: impact.class,
                position: impact.position,
                size: impact.size,
            });
            self.impacts.push((now, impact));
        }
    }

    /// Seconds since the blueprint seemed to go. That is a moment before it really does: like anybody
    /// who has run off a cliff, the house has to notice first.
    pub fn unsupported_for(&self, at: SceneTime, script: f32) -> f32 {
        let crown = self.throws.partition_point(|throw| throw.cargo.phase < Phase::Crown);
        let by_the_clock =
            self.fetched.get(crown).map_or(f32::MIN, |tick| at.since(tick + ADMIRATION));
        by_the_clock.min(script - self.topples_at) + DAWNING
    }

    /// The real tick of its landing, once it is on its way.
    pub fn dog_house_lands(&self) -> Option<u64> {
        let (throw, fetched) = (self.throws.last()?, self.fetched.get(self.throws.len() - 1)?);
        Some(fetched + throw.lead + DOG_HOUSE_FLIGHT)
    }

    /// Where a thing is, once it has left its hand.
    pub fn released(&self, index: usize, at: SceneTime) -> Option<Place> {
        let throw = &self.throws[index];
        if throw.cargo.item == Item::DogHouse {
            let flown = at.since(self.fetched.get(index)? + throw.lead);
            let has_landed = self.dog_house_lands().is_some_and(|landing| at.real_ticks >= landing);
            return (flown >= 0.0)
                .then(|| if has_landed { throw.cargo.aim } else { throw.in_flight(flown) });
        }
        (index < self.world.count())
            .then(|| self.world.place(index, if self.finished.is_some() { 1.0 } else { at.blend }))
    }

    /// Where each hand should be: with the thing that it is about to let go of.
    pub fn grips(&self, now: u64) -> [Option<Vec3>; ROOTS.len()] {
        let mut grips = [None; ROOTS.len()];
        for (throw, &fetched) in self
            .throws
            .iter()
            .zip(&self.fetched)
            .filter(|(throw, fetched)| now < *fetched + throw.lead)
        {
            grips[throw.hand].get_or_insert_with(|| throw.grip((now - fetched) as f32));
        }
        grips
    }

    pub fn digest(&self, digest: &mut Digest) {
        for (position, rotation) in
            (0..self.world.count()).map(|index| self.world.place(index, 1.0))
        {
            digest.floats(&position.to_array());
            digest.floats(&rotation.to_array());
        }
    }
}
