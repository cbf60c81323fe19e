//! What a gag can do with a thing. A thing is told where its middle should be.

use glam::{Quat, Vec3};

use super::Studio;
use crate::cue::SoundKind;
use crate::rigid::{Aim, Launch, Motion, Nature, Place, turn_between};
use crate::take::path::{Path, gently, sharply};
use crate::time::Span;

#[derive(Clone, Copy)]
pub(super) struct Carry {
    centre: Path,
    from: Quat,
    /// An axis as long as the angle, which may be many turns.
    turn: Vec3,
}

impl Studio<'_> {
    pub fn centre(&self, thing: usize) -> Vec3 {
        self.world.centre_of_mass(thing)
    }

    pub fn rotation(&self, thing: usize) -> Quat {
        self.world.place(thing).1
    }

    /// Where its middle would be if it were where it is meant to go.
    pub fn destination(&self, thing: usize) -> Vec3 {
        let cargo = &self.plan.cargo[thing];
        cargo.aim.0 + cargo.aim.1 * cargo.shape.centre_of_mass()
    }

    fn about(&self, thing: usize, centre: Vec3, rotation: Quat) -> Place {
        (centre - rotation * self.plan.cargo[thing].shape.centre_of_mass(), rotation)
    }

    /// Holds a thing in a place, at once.
    pub fn put(&mut self, thing: usize, place: Place) {
        (self.sizes[thing], self.carries[thing]) = (1.0, None);
        self.world.hold(thing, place);
    }

    pub fn bring(&mut self, thing: usize, centre: Vec3, rotation: Quat) {
        self.put(thing, self.about(thing, centre, rotation));
    }

    /// Has a thing stuck where it is meant to go, at once.
    pub fn install(&mut self, thing: usize) {
        self.put(thing, self.plan.cargo[thing].aim);
        self.stick(thing);
    }

    /// Lights a block in marking paint until some second, so that it reads against the others.
    pub fn star(&mut self, block: usize, until: f32) {
        self.record.starring.push((block, Span { start: self.now(), end: until }));
    }

    /// Its moment is over.
    pub fn upstage(&mut self, block: usize) {
        let now = self.now();
        let its_own = self.record.starring.iter_mut().filter(|(star, _)| *star == block);
        its_own.for_each(|(_, span)| span.end = span.end.min(now));
    }

    /// Only its picture grows or shrinks.
    pub fn resize(&mut self, thing: usize, size: f32) {
        self.sizes[thing] = size;
    }

    /// Takes a thing off the site, for when no camera is on it.
    pub fn stow(&mut self, thing: usize) {
        self.put(thing, self.world.place(thing));
        self.resize(thing, 0.0);
    }

    fn lead(&mut self, thing: usize, to: Vec3, turn: Vec3, share: f32, ease: fn(f32) -> f32) {
        let centre = Path::new(self.centre(thing), to, self.lasting(share), ease);
        self.carries[thing] = Some(Carry { centre, from: self.rotation(thing), turn });
    }

    /// Moves a thing over a share of the beat. One that is stuck stays so.
    pub fn carry(&mut self, thing: usize, to: Vec3, rotation: Quat, share: f32) {
        self.lead(thing, to, turn_between(self.rotation(thing), rotation), share, gently);
    }

    pub fn slide(&mut self, thing: usize, to: Vec3, share: f32) {
        self.lead(thing, to, Vec3::ZERO, share, gently);
    }

    /// The same, but fastest at the end, and with any turn.
    pub fn swing(&mut self, thing: usize, to: Vec3, turn: Vec3, share: f32) {
        self.lead(thing, to, turn, share, sharply);
    }

    pub fn rattle(&mut self, thing: usize, reach: Vec3, per_second: f32, share: f32) {
        let (span, from) = (self.lasting(share), self.rotation(thing));
        let still = Carry { centre: Path::resting(self.centre(thing)), from, turn: Vec3::ZERO };
        self.carries[thing].get_or_insert(still).centre.shake(reach, per_second, span);
    }

    pub(super) fn move_carried(&mut self, now: f32) {
        for thing in 0..self.carries.len() {
            let Some(Carry { centre, from, turn }) = self.carries[thing] else { continue };
            let rotation = Quat::from_scaled_axis(turn * centre.share(now)) * from;
            let place = self.about(thing, centre.at(now), rotation);
            if self.world.is_stuck(thing) {
                self.world.shift(thing, place);
            } else {
                self.world.hold(thing, place);
            }
        }
    }

    /// Leaves a thing where it is being carried, with mortar.
    pub fn stick(&mut self, thing: usize) {
        self.let_go(thing, Vec3::ZERO);
        if !self.world.is_stuck(thing) {
            self.world.stick(thing);
        }
    }

    fn let_go(&mut self, thing: usize, velocity: Vec3) {
        self.carries[thing] = None;
        self.leads.let_go(thing, velocity, self.now());
    }

    fn launch(&mut self, thing: usize, motion: Motion, aim: Option<Aim>) {
        self.let_go(thing, motion.0);
        let (from, meets_scaffold) =
            (self.world.place(thing), self.plan.cargo[thing].meets_scaffold);
        self.world.throw(thing, Launch { from, motion, aim, meets_scaffold });
        self.dog.notice(thing, self.now());
        if motion.0.length() > 5.0 && from.0.y < 20.0 {
            self.sound(SoundKind::Throw, from.0);
        }
    }

    /// From here on, the physics has it.
    pub fn fling(&mut self, thing: usize, velocity: Vec3, spin: Vec3) {
        self.launch(thing, (velocity, spin), None);
    }

    pub fn toss(&mut self, thing: usize, to: Vec3, seconds: f32, spin: Vec3) {
        self.fling(thing, self.world.nature.ballistic(self.centre(thing), to, seconds), spin);
    }

    /// Throws a thing to where it is meant to go, rising `rise` metres over the higher end.
    /// It adds a `flourish` to the turn that it needs, and returns the seconds in the air.
    pub fn deliver(&mut self, thing: usize, rise: f32, flourish: Vec3) -> f32 {
        let (cargo, from, to) =
            (&self.plan.cargo[thing], self.centre(thing), self.destination(thing));
        // A gag has no more time where things fall slowly, so there the arc is flatter.
        let (nature, apex) = (self.world.nature, from.y.max(to.y) + rise);
        let seconds = Nature::default().hang_time(from.y, apex, to.y) / nature.pace().sqrt();
        let spin = (turn_between(self.rotation(thing), cargo.aim.1) + flourish) / seconds;
        self.launch(thing, (nature.ballistic(from, to, seconds), spin), cargo.mortar());
        seconds
    }
}
