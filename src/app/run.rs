//! A show wired to the world. Every command that plays the film is a loop around one [`Run`].

use std::rc::Rc;

use serde::Serialize;

use super::platform::{HouseStore, Live, Platform};
use crate::cue::{Cue, Cues};
use crate::draw::{DrawList, Quality};
use crate::input::Input;
use crate::osc::Counts;
use crate::scenes::Outside;
use crate::seed::Seed;
use crate::show::{self, Options, Show};
use crate::tunables::TunableError;

pub struct Run {
    pub show: Show,
    pub outside: Outside,
    /// With none, no house is saved and the street has no neighbours.
    pub houses: Option<Box<dyn HouseStore>>,
    /// A seed that is being played again, whose house must not get a twin.
    pub seen_before: Option<Seed>,
    /// The tick at which it stops, unless the film has ended by then.
    pub end: u64,
    pub platform: Rc<dyn Platform>,
    live: Option<Box<dyn Live>>,
    /// The latest tick's cues.
    cues: Cues,
    /// The inputs of a tick that has been put off.
    held: Option<Vec<Input>>,
    /// What the operator last heard of the headset.
    headset: Option<String>,
}

/// The show's report, and what happened around it.
#[derive(Serialize)]
pub struct Report {
    #[serde(flatten)]
    pub show: show::Report,
    pub osc: Counts,
}

impl Run {
    /// Stages the show at its first tick.
    pub fn new(
        options: Options,
        platform: Rc<dyn Platform>,
        live: Option<Box<dyn Live>>,
    ) -> Result<Self, TunableError> {
        Ok(Self::of(Show::new(options, platform.jobs())?, platform, live))
    }

    pub fn of(show: Show, platform: Rc<dyn Platform>, live: Option<Box<dyn Live>>) -> Self {
        let listening = live.as_ref().is_some_and(|live| live.is_listening());
        Self {
            show,
            outside: Outside { listening, ..Outside::default() },
            houses: None,
            seen_before: None,
            end: u64::MAX,
            platform,
            live,
            cues: Cues::new(),
            held: None,
            headset: None,
        }
    }

    /// Steps up to a tick with no live input, and sends nothing.
    pub fn seek(&mut self, tick: u64) {
        while self.show.tick() < tick && !self.is_over() {
            let inputs = self.unless_taped(Vec::new());
            self.step(&inputs);
        }
    }

    /// One tick in view of the world: keys and live input go in, and cues go out.
    pub fn tick(&mut self, mut keys: Vec<Input>) {
        let inputs = self.gather(&mut keys);
        self.step_in_view(&inputs);
    }

    /// The same, unless it would have to wait for staging: then it is put off, and this is false.
    /// Keys that came too late for it are left for the next.
    pub fn tick_if_ready(&mut self, keys: &mut Vec<Input>) -> bool {
        let inputs = self.gather(keys);
        if self.show.is_ready_for(&inputs) {
            self.step_in_view(&inputs);
        } else {
            self.held = Some(inputs);
        }
        self.held.is_none()
    }

    fn gather(&mut self, keys: &mut Vec<Input>) -> Vec<Input> {
        self.held.take().unwrap_or_else(|| {
            self.live.iter_mut().for_each(|live| live.receive(keys));
            self.unless_taped(std::mem::take(keys))
        })
    }

    fn unless_taped(&mut self, inputs: Vec<Input>) -> Vec<Input> {
        self.live.as_mut().and_then(|live| live.replay(self.show.tick())).unwrap_or(inputs)
    }

    fn step_in_view(&mut self, inputs: &[Input]) {
        self.step(inputs);
        self.live.iter_mut().for_each(|live| live.send(&self.cues));
        if self.outside.listening && self.outside.stray.is_none() {
            self.outside.stray = self.live.as_ref().and_then(|live| live.stray());
        }
        if self.outside.is_clean {
            self.tell_of_headset();
        }
    }

    fn tell_of_headset(&mut self) {
        let status = self.show.headset_status(&self.outside);
        if let Some(news) = status.as_ref().filter(|_| status != self.headset) {
            self.tell(news);
        }
        self.headset = status;
    }

    /// Says something to the operator, away from the picture.
    pub fn tell(&mut self, news: &str) {
        self.live.iter_mut().for_each(|live| live.tell(news));
    }

    /// Whether a tick has been put off.
    pub fn is_holding(&self) -> bool {
        self.held.is_some()
    }

    pub fn is_replaying(&self) -> bool {
        self.live.as_ref().is_some_and(|live| live.is_replaying())
    }

    /// The latest tick's cues.
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    /// What every tick does, whether it is sought past or played.
    fn step(&mut self, inputs: &[Input]) {
        self.cues.clear();
        self.live.iter_mut().for_each(|live| live.record(&self.show, inputs));
        self.show.step(inputs, &mut self.cues);
        if self.cues.contains(&Cue::HouseAtRest)
            && let (Some(houses), Some((house, made))) =
                (&mut self.houses, self.show.latest_house())
            && self.seen_before != Some(house.seed)
        {
            houses.save(house, made);
        }
        if self.cues.iter().any(|cue| matches!(cue, Cue::SceneStarted(_))) {
            self.platform.tidy_memory();
        }
    }

    pub fn draw(&self, blend: f32, aspect: f32, quality: Quality) -> DrawList {
        let street = self.houses.as_ref().map(|houses| houses.neighbourhood(self.show.house()));
        let outside = Outside { neighbourhood: street.unwrap_or_default(), ..self.outside.clone() };
        self.show.draw(blend, &outside, aspect, quality)
    }

    /// Real ticks until the run ends at its present pace, once the end is in sight.
    pub fn ticks_left(&self) -> u64 {
        self.end.saturating_sub(self.show.tick()).min(self.show.ticks_left().unwrap_or(u64::MAX))
    }

    /// Whether the film or its tape has come to its own end.
    pub fn has_run_out(&self) -> bool {
        let live = self.live.as_ref().filter(|_| self.held.is_none());
        self.show.is_over() || live.is_some_and(|live| live.has_run_out(self.show.tick()))
    }

    pub fn is_over(&self) -> bool {
        self.has_run_out() || self.show.tick() >= self.end
    }

    /// Waits for the last house to be saved, and closes the tape.
    pub fn finish(self) -> Report {
        let mut show = self.show.report();
        if let (Some(house), Some(houses)) = (&mut show.house, &self.houses) {
            house.file = houses.latest_file();
        }
        let osc = self.live.map(|live| live.finish(self.show.tick())).unwrap_or_default();
        Report { show, osc }
    }
}
