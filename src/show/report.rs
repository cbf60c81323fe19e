//! What a run came to: the report, and the log from which it is written.

use std::sync::Arc;

use serde::Serialize;

use super::Show;
use super::spans::{Shown, Spans, seconds};
use super::staged::Staged;
use crate::camera::Director;
use crate::cue::{Cue, ImpactClass};
use crate::digest::Digest;
use crate::house::House;
use crate::house::format::{HouseId, Provenance};
use crate::input::{Input, Speed};
use crate::scenes::{Handover, NeuronTally, Outside, Scene, Tally};
use crate::seed::Seed;
use crate::storyboard::{Choices, SceneName};
use crate::time::SceneTime;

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
    pub film: Film,
    pub scenes: Vec<Shown<SceneEntry>>,
    pub shots: Vec<Shown<ShotEntry>>,
    pub captions: Vec<Shown<CaptionEntry>>,
    pub regions: usize,
    pub blocks: usize,
    pub impacts: Impacts,
    /// The last house that came to rest.
    pub house: Option<HouseReport>,
    pub neurons: Option<NeuronTally>,
    /// The last build that was begun.
    pub build: Option<BuildReport>,
}

/// Times are in seconds of playing time. A stretch that a hurried film leaves out has the time at
/// which it was passed over.
#[derive(Clone, Debug, Serialize)]
pub struct BuildReport {
    pub gags: Vec<GagEntry>,
    pub hit_at: Option<f64>,
    pub replay_at: Option<f64>,
    pub moved_by_finale: usize,
    pub stands: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct GagEntry {
    pub name: &'static str,
    pub at: f64,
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

/// What the last round's seed chose.
#[derive(Clone, Debug, Serialize)]
pub struct Film {
    #[serde(flatten)]
    pub choices: Choices,
    pub palette: String,
    pub band: String,
    pub hour: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct SceneEntry {
    pub name: SceneName,
}

#[derive(Clone, Debug, Serialize)]
pub struct ShotEntry {
    pub scene: SceneName,
    pub name: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct CaptionEntry {
    pub text: String,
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
    scenes: Spans<SceneEntry>,
    shots: Spans<ShotEntry>,
    captions: Spans<CaptionEntry>,
    /// Which of the scene's shots and captions were on when they were last noted.
    shot: Option<usize>,
    caption: Option<usize>,
    impacts: Impacts,
    tally: Tally,
    build: Option<BuildReport>,
    /// The last house.
    pub house: Option<Handover>,
    digest: Digest,
}

impl Log {
    /// Counts a tick's cues, and hashes them: runs that sounded different were different.
    pub fn note(&mut self, tick: u64, cues: &[Cue]) {
        for cue in cues {
            match *cue {
                Cue::SceneStarted(name) => self.digest.bytes(name.as_str().as_bytes()),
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

    /// Hashes a performer's changes: runs that looked different were different.
    pub fn note_changes(&mut self, tick: u64, inputs: &[Input]) {
        for input in inputs {
            match input {
                Input::Set(change) => {
                    self.digest.bytes(change.key().as_bytes());
                    self.digest.bytes(change.value().as_bytes());
                }
                &Input::Blackout(amount) => self.digest.floats(&[amount]),
                _ => continue,
            }
            self.digest.number(tick);
        }
    }

    pub fn note_scene(&mut self, tick: u64, on: &Staged, at: SceneTime) {
        self.scenes.change(tick, Some(SceneEntry { name: on.name }));
        self.shots.change(tick, None);
        self.captions.change(tick, None);
        (self.shot, self.caption) = (None, None);
        self.note_picture(tick, on, at);
    }

    /// Notes a cut, and a caption's coming or going.
    pub fn note_picture(&mut self, tick: u64, on: &Staged, at: SceneTime) {
        let (shot, caption) = (on.director.as_ref().map(Director::current), on.caption_index(at));
        if std::mem::replace(&mut self.shot, shot) != shot {
            let name = shot.map(|index| on.plan().cuts[index].shot.name.clone());
            self.shots.change(tick, name.map(|name| ShotEntry { scene: on.name, name }));
        }
        if std::mem::replace(&mut self.caption, caption) != caption {
            let words = on.caption(at, &Outside::default());
            self.captions.change(tick, words.map(|words| CaptionEntry { text: words.line }));
        }
    }

    /// Takes in all that a scene has done by a tick of the run.
    pub fn sum_up(&mut self, scene: &dyn Scene, at: SceneTime, tick: u64) {
        self.digest.number(at.script_ticks);
        self.digest.number(at.real_ticks);
        scene.digest(&mut self.digest);
        scene.tally(&mut self.tally);
        if let Some(build) = self.tally.build.take() {
            let time = |real_tick: u64| seconds((tick + real_tick).saturating_sub(at.real_ticks));
            self.build = Some(BuildReport {
                gags: build
                    .gags
                    .iter()
                    .map(|&(name, at)| GagEntry { name, at: time(at) })
                    .collect(),
                hit_at: build.hit.map(time),
                replay_at: build.replay.map(time),
                moved_by_finale: build.moved,
                stands: build.stands,
            });
        }
    }
}

impl Show {
    /// The last house that came to rest, even if its round is over, and how it was made.
    pub fn latest_house(&self) -> Option<(Arc<House>, Provenance)> {
        let Handover { house, story, .. } = self.log.house.clone()?;
        Some((house, self.options.provenance(self.speed, story)))
    }

    pub fn report(&self) -> Report {
        let mut log = self.log.clone();
        log.sum_up(&*self.round.on.scene, self.now(), self.tick);
        log.digest.number(self.round.context.seed.0);
        self.options.plan.iter().for_each(|plan| log.digest.bytes(plan.cells()));

        let storyboard = &self.round.context.storyboard;
        Report {
            seed: self.options.seed,
            speed: self.speed,
            seconds: seconds(self.tick),
            digest: format!("{:016x}", log.digest.value()),
            rounds: log.rounds + 1,
            last_seed: self.round.context.seed,
            film: Film {
                choices: storyboard.choices,
                palette: storyboard.palette.name.clone(),
                band: storyboard.band.clone(),
                hour: self.round.context.site.look.hour.name.clone(),
            },
            scenes: log.scenes.until(self.tick),
            shots: log.shots.until(self.tick),
            captions: log.captions.until(self.tick),
            regions: self.round.context.site.maze.regions.len(),
            blocks: self.round.context.site.blocks.len(),
            impacts: log.impacts,
            house: log.house.map(|Handover { house, at_rest, .. }| HouseReport {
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
            build: log.build,
        }
    }
}
