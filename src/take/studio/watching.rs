//! What comes of the blows, and what the take is judged by.

use glam::{Quat, Vec3};

use super::{PALM_GUARD, Studio};
use crate::cue::{Cue, ImpactClass, SoundKind};
use crate::house::props::{FittingKind, Gear, PlantKind};
use crate::house::{House, Plant, Pose};
use crate::rigid::{Blow, Impact, Party};
use crate::take::Outcome;
use crate::take::inventory::Item;
use crate::time::TICK;

/// The jolts, in metres a second, at which a thing is heard as itself, and at which glass breaks.
const VOICED: f32 = 3.0;
const SHATTERING: f32 = 4.5;
/// A house file has room for only a few.
const MOST_DENTS: usize = 6;
/// A thing whose middle is this near above the water has met it.
const SPLASHING: f32 = 0.4;
/// A track on the ice is made of a mark every so many ticks.
const SKID_STRIDE: u64 = 18;
const MOST_SKIDS: usize = 500;

#[derive(Clone, Default)]
pub(super) struct Watch {
    /// Where the blocks were before the hit, and a tick ago.
    before: Vec<Vec3>,
    latest: Vec<Vec3>,
    /// The most that the blocks have moved in one tick since: how far in all, when, and where.
    wildest: (f32, f32, Vec3),
    deflections: usize,
    /// What has splashed already.
    soaked: Vec<usize>,
    is_animal_hit: bool,
}

fn voice(kind: FittingKind) -> Option<SoundKind> {
    use FittingKind::*;
    match kind {
        Piano => Some(SoundKind::Piano),
        Bathtub | Fridge | WashingMachine | Toilet | Weathervane | FloorLamp => {
            Some(SoundKind::Clang)
        }
        Sofa | Bed => Some(SoundKind::Cushion),
        _ => None,
    }
}

impl Studio<'_> {
    pub(super) fn hear(&mut self, blows: &[Blow]) {
        let (mut impacts, tick) = (Vec::new(), self.tick + 1);
        for &Blow { thing, from, jolt } in blows {
            if self.world.is_stuck(thing) || self.is_in_the_water(thing) {
                continue;
            }
            // A fall from some height sounds the same under any gravity.
            let jolt = jolt / self.world.nature.pace();
            let (kind, centre) = (self.plan.kind(thing), self.centre(thing));
            let width = self.plan.cargo[thing].shape.width();
            if let Some(voice) = kind.and_then(voice).filter(|_| jolt > VOICED) {
                self.sound(voice, centre);
            }
            if kind == Some(FittingKind::Window) && jolt > SHATTERING && self.has_begun_to_fall() {
                self.shatter(thing);
            }
            let impact = Impact::of(jolt, centre, width);
            let is_heavy = impact.is_some_and(|impact| impact.class == ImpactClass::Heavy);
            if is_heavy && from == Party::Ground && width > 1.2 {
                self.dent(centre.with_y(0.0), 0.4 * width);
            }
            impacts.extend(impact);
        }
        for impact in self.cooldowns.admit(impacts) {
            let Impact { class, position, size } = impact;
            self.cue(Cue::Impact { class, position, size });
            self.record.impacts.push((tick, impact));
        }
    }

    fn is_in_the_water(&self, thing: usize) -> bool {
        self.world.nature.water.is_some_and(|level| self.centre(thing).y < level + SPLASHING)
    }

    /// Notes what has just met the water, and what is sliding over the ice.
    pub(super) fn watch_the_ground(&mut self) {
        let (tick, nature) = (self.tick + 1, self.world.nature);
        for thing in 0..self.plan.cargo.len() {
            if self.world.is_held(thing) || self.world.is_stuck(thing) {
                continue;
            }
            let (at, velocity) = (self.centre(thing), self.world.velocity(thing));
            let width = self.plan.cargo[thing].shape.width();
            if self.is_in_the_water(thing) && !self.watch.soaked.contains(&thing) {
                self.watch.soaked.push(thing);
                self.record.splashes.push((tick, (at.with_y(nature.water.unwrap_or(0.0)), width)));
                self.sound(SoundKind::Splash, at);
            }
            let slid = velocity.with_y(0.0) * (SKID_STRIDE as f32 * TICK);
            if nature.is_slippery()
                && tick.is_multiple_of(SKID_STRIDE)
                && slid.length() > 0.15
                && velocity.y.abs() < 0.3
                && self.world.is_near(thing, at.with_y(0.0), 0.35)
                && self.record.skids.len() < MOST_SKIDS
            {
                self.record.skids.push((tick, (at.with_y(0.0) - slid / 2.0, slid, width)));
            }
        }
    }

    pub fn shatter(&mut self, window: usize) {
        if self.record.shattered.iter().all(|(_, (broken, _))| *broken != window) {
            self.record.shattered.push((self.tick + 1, (window, self.centre(window))));
            self.sound(SoundKind::Shatter, self.centre(window));
        }
    }

    /// One under the house would never be seen.
    fn dent(&mut self, at: Vec3, radius: f32) {
        let (dents, house) = (&mut self.record.dents, self.plan.bounds);
        let is_soft = self.plan.site.look.place.is_lawn;
        let is_apart = dents.iter().all(|(_, (other, _))| other.distance(at) > 2.5);
        let is_in_sight = at.clamp(house.min, house.max).distance(at) > 1.0 && at.z > house.min.z;
        if is_apart
            && is_in_sight
            && dents.len() < MOST_DENTS
            && at.abs().max_element() < 11.0
            && is_soft
        {
            dents.push((self.tick + 1, (at, radius.clamp(0.7, 1.3))));
        }
    }

    pub fn spurt(&mut self, from: Vec3, way: Vec3) {
        self.record.spurts.push((self.tick + 1, (from, way)));
    }

    /// Dust rolls out along the ground.
    pub fn raise_dust(&mut self, centre: Vec3, radius: f32) {
        self.record.clouds.push((self.tick + 1, (centre.with_y(0.0), radius)));
    }

    fn block_places(&self) -> Vec<Vec3> {
        (0..self.plan.house.blocks.len()).map(|block| self.world.place(block).0).collect()
    }

    /// Notes where everything is, unless that has been done. A finale calls it before its hit.
    pub fn begin_to_fall(&mut self) {
        if !self.has_begun_to_fall() {
            (self.watch.before, self.watch.latest) = (self.block_places(), self.block_places());
        }
    }

    fn has_begun_to_fall(&self) -> bool {
        !self.watch.before.is_empty()
    }

    pub(super) fn watch_over(&mut self, blows: &[Blow]) {
        let is_deflected = |blow: &&Blow| matches!(blow.from, Party::Guard(it) if it != PALM_GUARD);
        if self.has_begun_to_fall() {
            self.watch.deflections += blows.iter().filter(is_deflected).count();
            let places = self.block_places();
            let steps = places.iter().zip(&self.watch.latest).map(|(a, b)| (*a, a.distance(*b)));
            let (weighted, total) =
                steps.fold((Vec3::ZERO, 0.0), |sum, (at, step)| (sum.0 + at * step, sum.1 + step));
            // The replay is of something that was seen.
            if total > self.watch.wildest.0 && self.now() < self.plan.marks.hit.at(0.95) {
                self.watch.wildest = (total, self.now(), weighted / total);
            }
            self.watch.latest = places;
        }
        let cargo = &self.plan.cargo;
        let bird = cargo.iter().position(|cargo| cargo.item == Item::Gear(Gear::Bird));
        let bird = bird.filter(|&bird| self.sizes[bird] > 0.0).map(|bird| self.centre(bird));
        let animals = [(Some(self.dog()), 0.5, 0.35), (bird, 0.35, 0.12)];
        let is_flying = |&thing: &usize| !self.world.is_held(thing) && !self.world.is_stuck(thing);
        for (feet, height, reach) in animals {
            let Some(heart) = feet.map(|feet| feet + Vec3::Y * height) else { continue };
            let mut things = (0..cargo.len()).filter(|&it| cargo[it].item != Item::Toy);
            self.watch.is_animal_hit |=
                things.any(|thing| is_flying(&thing) && self.world.is_near(thing, heart, reach));
        }
    }

    /// When the blocks moved most, and the middle of that motion.
    pub fn wildest_moment(&self) -> (f32, Vec3) {
        (self.watch.wildest.1, self.watch.wildest.2)
    }

    /// The lot as it is now.
    pub fn house(&self) -> House {
        let mut house = self.plan.house.clone();
        for (thing, cargo) in self.plan.cargo.iter().enumerate() {
            if let Some(pose) = cargo.item.pose_in(&mut house) {
                let (position, rotation) = self.world.place(thing);
                *pose = Pose::new(position, rotation);
            }
        }
        for (_, (window, _)) in &self.record.shattered {
            if let Item::Fitting(index) = self.plan.cargo[*window].item {
                house.fittings[index].kind = FittingKind::BrokenWindow;
            }
        }
        house.plants.extend(self.record.dents.iter().map(|&(_, (at, size))| Plant {
            kind: PlantKind::Dent,
            colour: house.dog_house.colour,
            size,
            pose: Pose::new(at, Quat::from_rotation_y(at.x)),
        }));
        house.rounded()
    }

    pub fn outcome(&self, stands: bool) -> Outcome {
        let (house, places) = (self.house(), self.block_places());
        let moves = places.iter().zip(&self.watch.before).map(|(now, then)| now.distance(*then));
        Outcome {
            stands,
            moved: moves.filter(|&metres| metres > 0.5).count(),
            blocks_on_lot: house.blocks_on_lot(),
            has_dog_house_fallen: (house.dog_house.pose.rotation * Vec3::Y).y < 0.7,
            is_at_rest: self.world.is_at_rest(),
            is_animal_hit: self.watch.is_animal_hit,
            deflections: self.watch.deflections,
        }
    }
}
