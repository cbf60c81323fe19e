//! A run in real time, with somebody at the keys or nobody.

use std::rc::Rc;
use std::time::Duration;

use super::controls::Key;
use super::platform::{Platform, Speaker};
use super::run::Run;
use crate::curve::{smooth, window as fade_window};
use crate::draw::{Anchor, Column, DrawList, Line, Quality};
use crate::input::{Input, Speed};
use crate::seed::Seed;
use crate::show::Show;
use crate::time::{TICK, TICKS_PER_SECOND};

/// After a stall, one frame spends no longer than this on catching up, so that Esc still answers.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(200);
/// How long the big screen is black before and after the film, while a projector finds the signal.
const BLACK: Duration = Duration::from_millis(800);
/// Seconds from black and to black.
const FADES: (f32, f32) = (0.5, 1.0);
/// Seconds for which the answer to a key stays on screen.
const NOTICE: f32 = 1.6;

#[derive(Clone, Copy)]
pub struct PlayerConfig {
    /// For the big screen: from black to black, with no prompts.
    pub compo: bool,
    pub mute: bool,
    /// The speed has not been chosen yet.
    pub ask_speed: bool,
}

pub struct Player {
    run: Run,
    speaker: Box<dyn Speaker>,
    /// While it is paused, whether it was muted before.
    was_muted: Option<bool>,
    compo: bool,
    phase: Phase,
    /// The tick at which playing began.
    first_tick: u64,
    /// Pressed since the last tick.
    keys: Vec<Input>,
    /// The answer to the last key, and its tick.
    notice: Option<(&'static str, u64)>,
}

#[derive(Clone, Copy)]
enum Phase {
    /// The first frame uploads meshes, so no clock runs until it is done.
    Unseen,
    Opening(Duration),
    Playing,
    /// The last picture is being drawn; the black after it counts from when that is done.
    Over,
    Closing(Duration),
}

impl Player {
    pub fn new(mut run: Run, PlayerConfig { compo, mute, ask_speed }: PlayerConfig) -> Self {
        (run.outside.prompts, run.outside.ask_speed) = (!compo, !compo && ask_speed);
        Self {
            speaker: run.platform.open_speaker(mute),
            first_tick: run.show.tick(),
            run,
            was_muted: None,
            compo,
            phase: Phase::Unseen,
            keys: Vec::new(),
            notice: None,
        }
    }

    /// A film as the browser plays it.
    pub fn encore(show: Show, platform: Rc<dyn Platform>, mute: bool) -> Self {
        let mut run = Run::of(show, platform, None);
        run.houses = Some(run.platform.open_houses());
        Self::new(run, PlayerConfig { compo: false, mute, ask_speed: true })
    }

    /// Lets the speaker go, and hands the run back. A key pressed just before still counts,
    /// unless it would keep the user waiting.
    pub fn stop(self) -> Run {
        let Self { mut run, mut keys, .. } = self;
        if !keys.is_empty() && !run.is_over() {
            run.tick_if_ready(&mut keys);
        }
        run
    }

    pub fn platform(&self) -> Rc<dyn Platform> {
        Rc::clone(&self.run.platform)
    }

    /// On the big screen, no stray key may keep the film from ending by itself.
    pub fn is_compo(&self) -> bool {
        self.compo
    }

    pub fn show(&mut self) -> &mut Show {
        &mut self.run.show
    }

    pub fn seed(&self) -> Seed {
        self.run.show.context().seed
    }

    /// Lets the speaker go, and says whether it was muted.
    pub fn pause(&mut self) -> bool {
        let speaker = std::mem::replace(&mut self.speaker, self.run.platform.open_speaker(true));
        *self.was_muted.get_or_insert(speaker.is_muted())
    }

    pub fn is_paused(&self) -> bool {
        self.was_muted.is_some()
    }

    /// Goes on with a new speaker, whose clock starts at this tick.
    pub fn resume(&mut self, mute: bool) {
        self.was_muted = None;
        (self.speaker, self.first_tick) =
            (self.run.platform.open_speaker(mute), self.run.show.tick());
    }

    pub fn key(&mut self, key: Key) {
        match key {
            Key::Letter('o') => self.keys.push(Input::ToggleFast),
            Key::Letter('p') => self.keys.push(Input::ToggleFastest),
            Key::Letter('m') => {
                self.speaker.toggle_music();
                self.announce(if self.speaker.is_muted() { "Music off" } else { "Music on" });
            }
            Key::Enter if !self.compo => self.keys.push(Input::Again),
            _ => {}
        }
    }

    /// Catches up with the clock and draws. `None` when all is over.
    pub fn frame(&mut self, aspect: f32, quality: Quality) -> Option<DrawList> {
        let black = if self.compo { BLACK } else { Duration::ZERO };
        let (now, mut blend) = (self.run.platform.now(), 0.0);
        match self.phase {
            Phase::Unseen => self.phase = Phase::Opening(now),
            Phase::Opening(since) if now - since >= black => self.phase = Phase::Playing,
            Phase::Playing => blend = self.catch_up(),
            Phase::Over => self.phase = Phase::Closing(now),
            Phase::Closing(since) if now - since >= black => return None,
            Phase::Opening(_) | Phase::Closing(_) => {}
        }
        if self.run.is_over() && matches!(self.phase, Phase::Playing) {
            self.speaker.leave();
            self.phase = Phase::Over;
        }
        let mut list = self.run.draw(blend, aspect, quality);
        if self.compo {
            self.draw_curtain(&mut list);
        } else {
            self.draw_notice(&mut list);
        }
        Some(list)
    }

    /// Steps until the show has reached the clock, and returns how far beyond it the clock is.
    fn catch_up(&mut self) -> f32 {
        let began = self.run.platform.now();
        let due = self.first_tick as f64 + self.speaker.seconds() * TICKS_PER_SECOND as f64;
        while self.run.show.tick() < due as u64 && !self.run.is_over() {
            if self.run.platform.now() - began > LONGEST_CATCH_UP || !self.tick() {
                return 0.0;
            }
        }
        if self.run.outside.prompts {
            self.run.show.prepare_next_round();
        }
        due.fract() as f32
    }

    /// False while the show waits for staging. Frames go on meanwhile, so that Esc still answers.
    fn tick(&mut self) -> bool {
        let speed = self.run.show.speed();
        if !self.run.tick_if_ready(&mut self.keys) {
            return false;
        }
        self.speaker.hear(&self.run.show, self.run.cues());
        if self.run.show.speed() != speed {
            self.run.outside.ask_speed = false;
            self.announce(match self.run.show.speed() {
                Speed::Normal => "Normal speed",
                Speed::Fast => "Fast ×3",
                Speed::Fastest => "Fastest ×8",
            });
        }
        true
    }

    fn announce(&mut self, text: &'static str) {
        self.notice = Some((text, self.run.show.tick()));
    }

    fn draw_notice(&self, list: &mut DrawList) {
        let Some((text, tick)) = self.notice else { return };
        let age = (self.run.show.tick() - tick) as f32 * TICK;
        let palette = &self.run.show.context().site.look.palette;
        let column = Column::new(Anchor::Top, [Line::label(text).colour(palette.accent)]);
        list.overlay.add(column.on_card(palette.dark).opacity(fade_window(age, -0.1, NOTICE, 0.2)));
    }

    /// Fades from black at the start and to black at the end, type and all.
    fn draw_curtain(&self, list: &mut DrawList) {
        let played = (self.run.show.tick() - self.first_tick) as f32 * TICK;
        let open = smooth(played, 0.0, FADES.0)
            * smooth(self.run.ticks_left() as f32 * TICK, 0.0, FADES.1);
        if open < 1.0 {
            list.overlay.curtain(1.0 - open);
        }
    }
}
