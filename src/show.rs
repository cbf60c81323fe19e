//! The film as one deterministic machine. Only [`Show::step`] changes it, and that does no I/O.

mod desk;
mod options;
mod readiness;
mod reload;
mod report;
mod round;
mod seek;
mod spans;
mod staged;
pub mod tape;
mod waiting;

use std::sync::Arc;

pub use options::Options;
pub use reload::Understudy;
pub use report::Report;
pub use seek::Leap;
#[cfg(test)]
pub use staged::Staged;

use self::desk::Desk;
use self::reload::HouseCue;
use self::report::Log;
use self::round::Round;
use crate::cue::{Cue, Cues};
use crate::draw::{Camera, DrawList, Quality};
use crate::house::House;
use crate::input::{Input, Speed};
use crate::jobs::{Job, Jobs};
use crate::music::Moment;
use crate::scenes::{Outside, SceneContext};
use crate::seed::Seed;
use crate::storyboard::{Abridgement, SceneName, ScenePlan};
use crate::time::{SceneTime, TICK, TICKS_PER_SECOND};
use crate::tunables::{TunableError, Tunables};

/// The clock for wind and grain starts again this often, before an f32 grows too coarse for it.
const DRAWING_CLOCK_PERIOD: u64 = 3600 * TICKS_PER_SECOND;

pub struct Show {
    options: Arc<Options>,
    /// As they were at the launch.
    tunables: Arc<Tunables>,
    desk: Desk,
    round: Round,
    /// The round after this one, staged as a job so that no frame waits for it.
    next_round: Option<Job<Round>>,
    /// A stand-in on its way to where the next step seeks.
    seeker: Option<Job<Show>>,
    jobs: Arc<dyn Jobs>,
    speed: Speed,
    /// Where a second press of P goes back to.
    speed_before_fastest: Speed,
    /// The scene's two clocks.
    script_ticks: u64,
    real_ticks: u64,
    /// Real ticks since the run began.
    tick: u64,
    beats: u64,
    over: bool,
    house_cue: HouseCue,
    log: Log,
}

impl Show {
    /// Stages the first scene, and starts on the others.
    pub fn new(options: Options, jobs: Arc<dyn Jobs>) -> Result<Self, TunableError> {
        let tunables = Arc::new(options.tunables()?);
        let round = Round::stage(vec![options.seed], &options, &tunables, &jobs);
        let mut show = Self::starting(round, Arc::new(options));
        show.cut();
        Ok(show)
    }

    fn starting(round: Round, options: Arc<Options>) -> Self {
        let SceneContext { tunables, jobs, .. } = round.context.clone();
        Self {
            round,
            desk: Desk::new(Arc::clone(&tunables)),
            next_round: None,
            seeker: None,
            jobs,
            speed: options.speed,
            speed_before_fastest: Speed::Normal,
            script_ticks: 0,
            real_ticks: 0,
            tick: 0,
            beats: 0,
            over: false,
            log: Log::default(),
            house_cue: HouseCue::default(),
            options,
            tunables,
        }
    }

    #[cfg(test)]
    pub fn of(options: Options) -> Self {
        Self::new(options, Arc::new(crate::jobs::OnDemand)).unwrap()
    }

    /// Advances by one real tick and appends what happened to `cues`.
    pub fn step(&mut self, inputs: &[Input], cues: &mut Cues) {
        if self.over {
            return;
        }
        self.obey(inputs, cues);
        self.desk.step(inputs);
        self.log.note_changes(self.tick, inputs);
        self.round.on.tune(&self.desk.tunables);
        self.step_scene(inputs, cues);
        if self.options.looping && !self.round.is_endless() {
            self.prepare_next_round();
        }
        if self.script_is_done() {
            self.move_on();
            self.cut();
            self.round.on.tune(&self.desk.tunables);
        }
    }

    fn step_scene(&mut self, inputs: &[Input], cues: &mut Cues) {
        let first_cue = cues.len();
        self.leave_out_stretches();
        if self.real_ticks == 0 {
            self.round.on.direct(self.now(), self.pace());
            cues.push(Cue::SceneStarted(self.scene()));
            self.log.note_scene(self.tick, &self.round.on, self.at_full_pace());
        }
        if self.is_on_a_beat() {
            cues.push(Cue::Beat(self.beats));
            self.beats += 1;
        }
        for _ in 0..self.pace() {
            let at = self.now();
            if at.pace == 0 {
                break;
            }
            self.round.on.scene.script(at, cues);
            self.script_ticks += 1;
        }
        let at = self.now();
        self.round.on.simulate(at, inputs, cues);
        self.cue_house_once(cues, first_cue);
        self.log.note(self.tick, &cues[first_cue..]);
        if cues[first_cue..].contains(&Cue::HouseAtRest) {
            self.keep_house();
        }
        self.real_ticks += 1;
        self.tick += 1;
        self.cut();
        self.log.note_picture(self.tick, &self.round.on, self.now());
    }

    /// Goes on to the moment and the shot that the next picture shows.
    fn cut(&mut self) {
        self.leave_out_stretches();
        self.round.on.direct(self.now(), self.pace());
    }

    fn keep_house(&mut self) {
        if let Some(handover) = self.round.on.scene.handover() {
            self.round.keep_house(Arc::clone(&handover.house));
            self.log.house = Some(handover);
        }
    }

    /// A scene whose things must fall at their true speed is hurried by leaving stretches out.
    /// This is how, with the share of the scene that may be kept.
    fn abridgement(&self) -> Option<(&Abridgement, f32)> {
        self.round.on.plan().abridgement.as_ref().zip(self.share_kept())
    }

    fn share_kept(&self) -> Option<f32> {
        match self.speed {
            Speed::Normal => None,
            Speed::Fast => Some(0.45),
            Speed::Fastest => Some(0.24),
        }
    }

    /// The position that lies a part of the way through what this speed shows of a scene.
    pub fn partway(&self, plan: &ScenePlan, part: f32) -> u64 {
        let abridged = plan.abridgement.as_ref().zip(self.share_kept());
        let whole = (plan.length as f32 * part) as u64;
        plan.start + abridged.map_or(whole, |(abridgement, share)| abridgement.partway(part, share))
    }

    fn leave_out_stretches(&mut self) {
        if let Some((abridgement, share)) = self.abridgement() {
            self.script_ticks = abridgement.next(self.script_ticks, share);
        }
    }

    /// Script ticks for each real tick.
    fn pace(&self) -> u32 {
        if self.round.on.plan().abridgement.is_some() { 1 } else { self.speed.pace() }
    }

    /// Starts staging the next round once the last scene is on. It changes nothing but how long
    /// a step takes, so a host calls it whenever somebody might press Enter.
    pub fn prepare_next_round(&mut self) {
        let is_due = self.round.is_on_last_scene() && self.jobs.works_meanwhile();
        if self.next_round.is_none() && is_due {
            let (seeds, options, tunables) =
                (self.next_seeds(), Arc::clone(&self.options), Arc::clone(&self.tunables));
            let jobs = Arc::clone(&self.jobs);
            let stage = move || Round::stage(seeds, &options, &tunables, &jobs);
            self.next_round = Some(Job::start(&*self.jobs, stage));
        }
    }

    /// An endless piece that a remote jump has led away from comes back as it was.
    fn next_seeds(&self) -> Vec<Seed> {
        if self.options.is_a_piece() { self.round.seeds.clone() } else { self.round.next_seeds() }
    }

    /// The picture at `blend` of the way to the next tick.
    pub fn draw(&self, blend: f32, outside: &Outside, aspect: f32, quality: Quality) -> DrawList {
        let at = SceneTime { blend, ..self.now() };
        let time = ((self.tick % DRAWING_CLOCK_PERIOD) as f32 + blend) * TICK + outside.lingered;
        let mut list = self.round.on.draw(at, time, outside, aspect, quality);
        // Light and dark that rush past each other would strobe, so a hurried picture is dimmed.
        let (by_night, in_glare) = match self.speed {
            Speed::Normal => (0.0, 0.0),
            Speed::Fast => (0.22, 0.33),
            Speed::Fastest => (0.46, 0.46),
        };
        list.overlay.dim((in_glare * list.grade.glare).max(by_night * (1.0 - list.air.daylight)));
        self.desk.fade(&mut list);
        list
    }

    /// With all that has been changed while it played.
    pub fn tunables(&self) -> &Tunables {
        &self.desk.tunables
    }

    /// A line that says how the headset is doing, in a scene that listens to one.
    pub fn headset_status(&self, outside: &Outside) -> Option<String> {
        self.round.on.scene.headset_status(outside)
    }

    /// Whether the picture is the standing camera's, which a tracker can be lined up with.
    pub fn is_on_the_endless_stage(&self) -> bool {
        self.round.is_endless() && self.scene() == SceneName::Limbs
    }

    /// Where sounds are heard from.
    pub fn listener(&self) -> Camera {
        self.round.on.on_screen(self.now()).view.camera
    }

    /// What the conductor needs to know.
    pub fn moment(&self) -> Moment<'_> {
        Moment {
            seed: self.context().seed,
            rhythm: &self.context().rhythm,
            scene: self.scene(),
            script_ticks: self.script_ticks,
            speed: self.speed,
            alone: self.options.scene.is_some(),
            listener: self.listener(),
        }
    }

    /// The script's place in the whole film, in ticks, whatever the pace. In a scene that never
    /// ends it goes round and round that scene's time.
    pub fn position(&self) -> u64 {
        let plan = self.round.on.plan();
        let length = if self.round.is_endless() { plan.length } else { u64::MAX };
        plan.start + self.script_ticks % length
    }

    /// The scene's clocks. The pace is 0 once its script is done.
    pub fn now(&self) -> SceneTime {
        let pace = if self.script_is_done() { 0 } else { self.pace() };
        SceneTime { pace, ..self.at_full_pace() }
    }

    /// Real ticks since the run began.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Real ticks until the script ends at this pace. Known only in the very last scene.
    pub fn ticks_left(&self) -> Option<u64> {
        let plan = self.round.on.plan();
        let left = || match self.abridgement() {
            Some((abridgement, share)) => abridgement.left(self.script_ticks, share),
            None => plan.length.saturating_sub(self.script_ticks).div_ceil(self.pace().into()),
        };
        (self.round.is_on_last_scene() && !self.options.looping).then(left)
    }

    pub fn scene(&self) -> SceneName {
        self.round.on.name
    }

    /// The name of the shot on screen. An endless piece has none.
    pub fn shot(&self) -> Option<&str> {
        let on = &self.round.on;
        on.director.as_ref().map(|director| &*on.plan().cuts[director.current()].shot.name)
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// The worlds and places that it will pass through if nobody interferes.
    pub fn worlds(&self) -> Vec<&'static str> {
        if self.options.looping && !self.round.is_endless() && !self.options.is_a_piece() {
            self.tunables.film.worlds_and_places()
        } else {
            let choices = self.context().storyboard.choices;
            vec![choices.world, choices.place]
        }
    }

    /// This round's seed, storyboard, site and rhythm.
    pub fn context(&self) -> &SceneContext {
        &self.round.context
    }

    /// This round's house, from the moment it comes to rest.
    pub fn house(&self) -> Option<&Arc<House>> {
        self.round.house.as_ref()
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn is_over(&self) -> bool {
        self.over
    }

    fn at_full_pace(&self) -> SceneTime {
        let Self { script_ticks, real_ticks, .. } = *self;
        SceneTime { script_ticks, real_ticks, pace: self.pace(), blend: 0.0 }
    }

    fn script_is_done(&self) -> bool {
        !self.round.is_endless() && self.script_ticks >= self.round.on.plan().length
    }

    /// Beats keep the tempo at every pace, as [`crate::music::Rhythm`] does.
    fn is_on_a_beat(&self) -> bool {
        let ticks = if self.speed == Speed::Normal { self.script_ticks } else { self.real_ticks };
        ticks.is_multiple_of(self.round.context.storyboard.tempo.beat_ticks())
    }

    fn obey(&mut self, inputs: &[Input], cues: &mut Cues) {
        for input in inputs {
            match (input, self.speed) {
                (Input::ToggleFast, Speed::Normal) => self.set_speed(Speed::Fast),
                (Input::ToggleFast, _) => self.set_speed(Speed::Normal),
                (Input::ToggleFastest, Speed::Fastest) => self.set_speed(self.speed_before_fastest),
                (Input::ToggleFastest, _) => self.set_speed(Speed::Fastest),
                (&Input::Speed(speed), _) => self.set_speed(speed),
                _ => {}
            }
        }
        match readiness::change_of_scene(inputs) {
            Some(&Input::Go(scene)) => {
                self.leave_scene();
                self.round.jump(scene, &self.options);
            }
            Some(&Input::Seek(position)) => self.seek(position, cues),
            Some(_) if self.scene() == SceneName::Street && self.real_ticks > 0 => {
                self.leave_scene();
                self.begin_next_round();
                self.set_speed(Speed::Fast);
            }
            _ => {}
        }
    }

    fn set_speed(&mut self, speed: Speed) {
        if self.speed != Speed::Fastest {
            self.speed_before_fastest = self.speed;
        }
        self.speed = speed;
    }

    fn move_on(&mut self) {
        if !self.round.is_on_last_scene() {
            // An abridged scene breaks off with things still on stage, and only a cut hides that.
            let last_view =
                self.abridgement().is_none().then(|| self.round.on.on_screen(self.now()).view);
            self.leave_scene();
            self.round.advance(last_view);
        } else if self.options.looping {
            self.leave_scene();
            self.begin_next_round();
        } else {
            self.over = true;
        }
    }

    fn leave_scene(&mut self) {
        let at = self.now();
        self.log.sum_up(&*self.round.on.scene, at, self.tick);
        (self.script_ticks, self.real_ticks, self.house_cue) = (0, 0, HouseCue::default());
    }

    fn begin_next_round(&mut self) {
        self.round = match self.next_round.take() {
            Some(staging) => staging.wait(),
            None => Round::stage(self.next_seeds(), &self.options, &self.tunables, &self.jobs),
        };
        self.log.rounds += 1;
    }
}

#[cfg(test)]
mod tests;
