//! Everybody on the stage: dancers who come and go, their limbs, and what has broken free.

use glam::Vec3;

use super::company::{Company, Part, plans};
use super::contour::Contour;
use super::dance::{Dance, danced_beat};
use super::dancer::{Dancer, Who};
use super::life::{Life, Nursery, Step};
use super::people::{MAX_PEOPLE, People, TrackerFrame};
use super::volume::Volume;
use super::wardrobe::Wardrobe;
use crate::curve::ramp;
use crate::digest::Digest;
use crate::seed::Seed;
use crate::sighting::Sighting;
use crate::time::{SceneTime, TICK, Tempo};
use crate::tunables::Tunables;

const MAX_SWIMMERS: usize = 12;
/// The ages in seconds between which a swimmer withers.
const OLD_AGE: [f32; 2] = [17.0, 19.0];
/// How much `limbs.size` may change in a second, so that springs are not jerked.
const SWELLING: f32 = 1.0;

pub struct Troupe {
    pub dancers: Vec<Dancer>,
    pub swimmers: Vec<Life>,
    people: People,
    /// The parts that generated figures dance while there is no tracker. The first is the soloist.
    parts: Vec<(Dance, Vec3)>,
    has_figures: bool,
    wardrobe: Wardrobe,
    /// Of the limbs, as a share of the usual.
    size: f32,
    wanted_size: f32,
    /// The stage's own volumes, then this tick's dancers'.
    volumes: Vec<Volume>,
    fixed_volumes: usize,
    nursery: Nursery,
    /// The real tick of its last step.
    tick: u64,
}

impl Troupe {
    /// A troupe for a piece that lasts `ticks`, or for ever.
    pub fn new(
        seed: Seed,
        company: &Company,
        tempo: Tempo,
        ticks: Option<u64>,
        tunables: &Tunables,
    ) -> Self {
        let (mut chance, beat) = (seed.stream("troupe"), danced_beat(tempo));
        let dance = Dance::new(seed, &company.dance, ticks.map(|ticks| ticks / beat));
        let cast = |part: &Part| {
            let late = part.late.get(chance.below(part.late.len().max(1))).unwrap_or(&0.0);
            (dance.echo(part.mirrored, *late, part.turn), part.spot)
        };
        let parts = company.parts.iter().map(cast).collect();
        let wardrobe = Wardrobe::new(company, &mut chance);
        let volumes = Volume::of_the_stage();
        let mut troupe = Self {
            dancers: Vec::new(),
            swimmers: Vec::new(),
            people: People::new(TrackerFrame::new(tunables)),
            parts,
            has_figures: true,
            wardrobe,
            size: tunables.get("limbs.size"),
            wanted_size: 1.0,
            fixed_volumes: volumes.len(),
            volumes,
            nursery: Nursery { swimmers: plans(&company.swimmers), chance, beat, born: 0 },
            tick: 0,
        };
        troupe.tune(tunables);
        troupe
    }

    pub fn tune(&mut self, tunables: &Tunables) {
        self.people.frame = TrackerFrame::new(tunables);
        self.has_figures = tunables.is_on("limbs.figures");
        self.wanted_size = tunables.get("limbs.size");
        if self.wardrobe.tune(tunables) {
            let step = self.step_at(self.tick, 0.0, 0.0);
            let mut others = Vec::new();
            for dancer in self.dancers.iter_mut().filter(|it| !it.leaving) {
                let costume = self.wardrobe.costume(&dancer.who, &others);
                dancer.change_into(&costume, &step, &mut self.nursery);
                others.push(costume.len());
            }
        }
    }

    fn step_at(&self, tick: u64, story: f32, longing: f32) -> Step {
        Step { tick, beat: self.nursery.beat, story, longing, size: self.size }
    }

    /// The contours that the trackers last gave.
    pub fn tracked(&self) -> impl Iterator<Item = &Contour> {
        self.people.present.iter().map(|person| &person.contour)
    }

    /// Where the generated figures stand. The first is the soloist.
    pub fn spots(&self) -> impl Iterator<Item = Vec3> {
        self.parts.iter().map(|&(_, spot)| spot)
    }

    pub fn frame(&self) -> TrackerFrame {
        self.people.camera_frame()
    }

    /// The dancers' beats at a moment between the last two steps, where points are drawn too.
    pub fn beats(&self, blend: f32) -> f64 {
        (self.tick as f64 - 1.0 + f64::from(blend)) / self.nursery.beat as f64
    }

    pub fn hear(&mut self, sighting: &Sighting, at: SceneTime) {
        self.people.hear(sighting, at.real_ticks);
    }

    /// One real tick, in which everybody ages by `story` seconds. `longing`, from 0 to 1, draws
    /// every limb upwards.
    pub fn step(&mut self, at: SceneTime, story: f32, longing: f32) {
        self.size =
            self.wanted_size.clamp(self.size - SWELLING * TICK, self.size + SWELLING * TICK);
        let step = self.step_at(at.real_ticks, story, longing);
        self.tick = step.tick;
        self.cast(&step);
        self.volumes.truncate(self.fixed_volumes);
        self.volumes.extend(self.dancers.iter_mut().filter_map(|dancer| dancer.take_place(&step)));

        for swimmer in &mut self.swimmers {
            swimmer.grow(story, 1.0 - ramp(swimmer.age, OLD_AGE[0], OLD_AGE[1]));
            swimmer.listen(&step);
            swimmer.body.steer(heading(swimmer, longing));
            swimmer.body.step(None, &self.volumes);
        }
        for dancer in &mut self.dancers {
            self.swimmers.extend(dancer.live(&step, &self.volumes, &mut self.nursery));
        }
        // When the water is crowded, the eldest grow old early.
        let surplus = self.swimmers.len().saturating_sub(MAX_SWIMMERS);
        self.swimmers[..surplus]
            .iter_mut()
            .for_each(|eldest| eldest.age = eldest.age.max(OLD_AGE[0]));
        self.swimmers.retain(|swimmer| swimmer.age < OLD_AGE[1]);
    }

    /// Sends on those who have arrived, and sends off those who have gone.
    fn cast(&mut self, step: &Step) {
        self.people.forget_the_vanished(step.tick);
        let figures_dance = self.has_figures && !self.people.is_tracking(step.tick);
        let mut newcomers = self.people.present.iter().collect::<Vec<_>>();
        for dancer in self.dancers.iter_mut().filter(|dancer| !dancer.leaving) {
            dancer.leaving = match &mut dancer.who {
                Who::Figure { .. } => !figures_dance,
                Who::Person(known) => {
                    let found = newcomers.iter().position(|person| person.serial == known.serial);
                    found.map(|index| known.clone_from(newcomers.remove(index))).is_none()
                }
            };
        }
        // A tracker that renames everybody in each frame must not fill the stage with ghosts.
        let mut room = MAX_PEOPLE;
        self.dancers.retain(|dancer| {
            let stays = !dancer.leaving || (dancer.presence > 0.0 && room > 0);
            room -= usize::from(stays && dancer.leaving);
            stays
        });
        let mut arrivals: Vec<Who> = newcomers.into_iter().cloned().map(Who::Person).collect();
        if figures_dance && self.dancers.is_empty() {
            arrivals.extend(
                self.parts.iter().cloned().map(|(dance, spot)| Who::Figure { dance, spot }),
            );
        }
        for who in arrivals {
            let staying = self.dancers.iter().filter(|dancer| !dancer.leaving);
            let others: Vec<usize> = staying.map(|dancer| dancer.limbs.len()).collect();
            let costume = self.wardrobe.costume(&who, &others);
            self.dancers.push(Dancer::new(who, &costume, step, &mut self.nursery));
        }
    }

    /// Every body that can be seen.
    pub fn lives(&self) -> impl Iterator<Item = &Life> {
        let limbs = self.dancers.iter().flat_map(|dancer| &dancer.limbs);
        let attached = limbs.flat_map(|limb| [Some(&limb.life), limb.bud.as_ref()]).flatten();
        attached.chain(&self.swimmers).filter(|life| life.grown > 0.0)
    }

    pub fn digest(&self, digest: &mut Digest) {
        self.lives().for_each(|life| life.body.digest(digest));
    }
}

/// A swimmer makes for the air above the dancers, and circles there, each at its own height.
fn heading(swimmer: &Life, longing: f32) -> Vec3 {
    let head = swimmer.body.tree.points[0].position;
    let from_middle = (head - Vec3::NEG_Z * 0.8).with_y(0.0) * Vec3::new(0.6, 0.0, 1.0);
    let round = Vec3::Y.cross(from_middle).normalize_or(Vec3::X);
    let inwards = from_middle.normalize_or_zero() * (1.7 - from_middle.length());
    let climb = 3.5 + 0.35 * (swimmer.id % 4) as f32 - head.y + 6.0 * longing;
    (round * 0.7 + inwards * 0.6 + Vec3::Y * climb.clamp(-0.3, 1.5)).normalize_or(Vec3::Y)
}

#[cfg(test)]
mod tests;
