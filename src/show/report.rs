//! What a run came to: the report, and the log from which it is written.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::Serialize;

use super::Show;
use crate::cue::{Cue, ImpactClass};
use crate::digest::Digest;
use crate::house::House;
use crate::house::format::HouseId;
use crate::input::Speed;
use crate::scenes::{NeuronTally, Scene, Tally};
use crate::seed::Seed;
use crate::time::{SceneTime, TICKS_PER_SECOND};
use crate::timeline::SceneName;

/// A loop may run for days, so its report lists only the latest scenes.
const SCENES_LISTED: usize = 1000;

/// The show's share of the report. The command adds what happened outside it.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The seed that repeats the run.
    pub seed: Seed,
    pub speed: Speed,
    pub seconds: f64,
    pub digest: String,
    /// How many rounds began, and the last one's seed.
    pub rounds: u64,
    pub last_seed: Seed,
    pub scenes: Vec<Span>,
    pub regions: usize,
    pub blocks: usize,
    pub impacts: Impacts,
    /// The last house that came to rest.
    pub house: Option<HouseReport>,
    pub neurons: Option<NeuronTally>,
}

#[derive(Clone, Debug, Serialize)]
pub struct HouseReport {
    pub id: HouseId,
    /// Filled in by the command that saved it.
    pub file: Option<String>,
    pub style: String,
    pub dog: String,
    pub breed: &'static str,
    pub toy: &'static str,
    pub blocks_on_lot: usize,
    pub at_rest: bool,
}

/// When a scene was on, in seconds of playing time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Span {
    pub name: SceneName,
    pub start: f64,
    pub end: f64,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Impacts {
    pub light: u64,
    pub medium: u64,
    pub heavy: u64,
}

#[derive(Clone, Default)]
pub(super) struct Log {
    /// Rounds that are over.
    pub rounds: u64,
    starts: VecDeque<(SceneName, u64)>,
    impacts: Impacts,
    tally: Tally,
    /// The last house, and whether it was at rest when it was frozen.
    house: Option<(Arc<House>, bool)>,
    digest: Digest,
}

impl Log {
    /// Counts a tick's cues, and hashes them: runs that sounded different were different.
    pub fn note(&mut self, tick: u64, cues: &[Cue]) {
        for cue in cues {
            match *cue {
                Cue::SceneStarted(name) => {
                    if self.starts.len() == SCENES_LISTED {
                        self.starts.pop_front();
                    }
                    self.starts.push_back((name, tick));
                    self.digest.bytes(name.as_str().as_bytes());
                }
                Cue::Impact { class, position, .. } => {
                    *match class {
                        ImpactClass::Light => &mut self.impacts.light,
                        ImpactClass::Medium => &mut self.impacts.medium,
                        ImpactClass::Heavy => &mut self.impacts.heavy,
                    } += 1;
                    self.digest.floats(&position.to_array());
                }
                Cue::Sound { position, .. } => self.digest.floats(&position.to_array()),
                _ => {}
            }
            self.digest.number(tick);
        }
    }

    pub fn note_house(&mut self, scene: &dyn Scene) {
        let mut tally = Tally::default();
        scene.tally(&mut tally);
        self.house = scene.house().map(|house| (house, tally.at_rest));
    }

    /// Takes in all that a scene has done.
    pub fn sum_up(&mut self, scene: &dyn Scene, at: SceneTime) {
        self.digest.number(at.script_ticks);
        self.digest.number(at.real_ticks);
        scene.digest(&mut self.digest);
        scene.tally(&mut self.tally);
    }
}

impl Show {
    /// The last house that came to rest, even if its round is over.
    pub fn latest_house(&self) -> Option<&Arc<House>> {
        self.log.house.as_ref().map(|(house, _)| house)
    }

    pub fn report(&self) -> Report {
        let mut log = self.log.clone();
        log.sum_up(&*self.round.scene, self.now());
        log.digest.number(self.round.context.seed.0);
        self.options.plan.iter().for_each(|plan| log.digest.bytes(plan.cells()));

        let ends = log.starts.iter().skip(1).map(|&(_, start)| start).chain([self.tick]);
        let span = |(&(name, start), end)| Span { name, start: seconds(start), end: seconds(end) };
        Report {
            seed: self.options.seed,
            speed: self.speed,
            seconds: seconds(self.tick),
            digest: format!("{:016x}", log.digest.value()),
            rounds: log.rounds + 1,
            last_seed: self.round.context.seed,
            scenes: log.starts.iter().zip(ends).map(span).collect(),
            regions: self.round.context.site.maze.regions.len(),
            blocks: self.round.context.site.blocks.len(),
            impacts: log.impacts,
            house: log.house.map(|(house, at_rest)| HouseReport {
                id: HouseId::of(&house),
                file: None,
                style: house.style.clone(),
                dog: house.dog.name.clone(),
                breed: house.dog.breed.name(),
                toy: house.dog.toy.name(),
                blocks_on_lot: house.blocks_on_lot(),
                at_rest,
            }),
            neurons: log.tally.neurons,
        }
    }
}

fn seconds(ticks: u64) -> f64 {
    ticks as f64 / TICKS_PER_SECOND as f64
}
