//! A run in real time, with somebody at the keys or nobody.

mod bar;

use std::rc::Rc;
use std::time::Duration;

use self::bar::{Bar, Status};
use super::controls::{Gesture, Key, Press};
use super::lining_up::LiningUp;
use super::platform::{Platform, Speaker};
use super::run::Run;
use crate::curve::{smooth, window as fade_window};
use crate::draw::{Anchor, Column, DrawList, Line, Quality};
use crate::input::{Input, Speed};
use crate::place::Place;
use crate::seed::Seed;
use crate::show::{Leap, Show};
use crate::time::{TICK, TICKS_PER_SECOND};

/// After a stall, one frame spends no longer than this on catching up, so that Esc still answers.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(200);
/// How long the big screen is black before and after the film, while a projector finds the signal.
const BLACK: Duration = Duration::from_millis(800);
/// Seconds from black and to black.
const FADES: (f32, f32) = (0.5, 1.0);
/// Seconds for which the answer to a key stays on screen.
const NOTICE: f32 = 1.6;
/// Seconds for which the end of the film waits for a key.
const CHOOSING: f32 = 8.0;
const SEEK_SECONDS: i64 = 5;
/// Ticks for which a plain launch shows the keys.
const INTRODUCTION: u64 = 8 * TICKS_PER_SECOND;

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
    /// While it is suspended, whether it was muted before.
    was_muted: Option<bool>,
    compo: bool,
    phase: Phase,
    /// The tick at which playing began.
    first_tick: u64,
    /// How much of the speaker's time has been played or rested through, in ticks.
    elapsed: u64,
    /// Pressed since the last tick.
    keys: Vec<Input>,
    /// The answer to the last key, and when it was given.
    notice: Option<(&'static str, Duration)>,
    is_paused: bool,
    /// The position that the latest key or click leads to, until the show is there.
    sought: Option<u64>,
    /// Somebody may choose to go on when the film ends.
    offers_choice: bool,
    bar: Bar,
    lining_up: LiningUp,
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
            elapsed: 0,
            offers_choice: !compo && !run.is_replaying() && !run.outside.is_clean,
            run,
            was_muted: None,
            compo,
            phase: Phase::Unseen,
            keys: Vec::new(),
            notice: None,
            is_paused: false,
            sought: None,
            bar: Bar::default(),
            lining_up: LiningUp::default(),
        }
    }

    /// A house's film as the browser plays it, which goes back to the street when it ends.
    pub fn encore(show: Show, platform: Rc<dyn Platform>, mute: bool) -> Self {
        let mut run = Run::of(show, platform, None);
        run.houses = Some(run.platform.open_houses());
        run.seen_before = Some(run.show.options().seed);
        let config = PlayerConfig { compo: false, mute, ask_speed: true };
        Self { offers_choice: false, ..Self::new(run, config) }
    }

    /// Shows all the keys over the first seconds, for somebody who has read no manual.
    pub fn introduce_keys(&mut self) {
        self.bar.begin_introduction();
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

    pub fn is_clean(&self) -> bool {
        self.run.outside.is_clean
    }

    pub fn show(&mut self) -> &mut Show {
        &mut self.run.show
    }

    pub fn seed_and_place(&self) -> (Seed, &'static Place) {
        (self.run.show.context().seed, self.run.show.context().site.look.place)
    }

    /// Lets the speaker go, and says whether it was muted.
    pub fn suspend(&mut self) -> bool {
        let speaker = std::mem::replace(&mut self.speaker, self.run.platform.open_speaker(true));
        *self.was_muted.get_or_insert(speaker.is_muted())
    }

    pub fn is_suspended(&self) -> bool {
        self.was_muted.is_some()
    }

    /// Goes on with a new speaker, whose clock starts at this tick.
    pub fn resume(&mut self, mute: bool) {
        self.was_muted = None;
        (self.speaker, self.elapsed) = (self.run.platform.open_speaker(mute), 0);
    }

    pub fn key(&mut self, key: Key) {
        match key {
            Key::Letter('o') => self.keys.push(Input::ToggleFast),
            Key::Letter('p') => self.keys.push(Input::ToggleFastest),
            Key::Letter('m') => {
                self.speaker.toggle_music();
                self.announce(if self.speaker.is_muted() { "Music off" } else { "Music on" });
            }
            _ if self.compo => {}
            _ if self.lining_up.key(key, &mut self.run, &mut self.keys) => self.is_paused = false,
            Key::Enter => {
                self.keys.push(Input::Again);
                self.is_paused = false;
            }
            Key::Space => {
                self.is_paused = !self.is_paused;
                self.bar.show(self.run.platform.now());
            }
            Key::Left => self.leap(Leap::Seconds(-SEEK_SECONDS)),
            Key::Right => self.leap(Leap::Seconds(SEEK_SECONDS)),
            Key::PageUp => self.leap(Leap::Scenes(-1)),
            Key::PageDown => self.leap(Leap::Scenes(1)),
            Key::Letter('h') | Key::F1 => self.bar.toggle_all_keys(),
            _ => {}
        }
    }

    /// A click on a key's cap is handed back as that key.
    pub fn gesture(&mut self, gesture: Gesture) -> Option<Press> {
        if self.compo {
            return None;
        }
        if let Some(position) = self.bar.position_asked_for(gesture, &self.run.show) {
            self.leap(Leap::To(position));
        }
        self.bar.gesture(gesture, self.run.platform.now())
    }

    pub fn uses_mouse(&self) -> bool {
        self.bar.is_showing()
    }

    pub fn leap(&mut self, leap: Leap) {
        let from = self.sought.unwrap_or(self.run.show.position());
        if self.run.is_replaying() {
            self.announce("A tape is playing");
        } else if let Some(position) = self.run.show.landing(from, leap) {
            self.sought = Some(position);
            self.keys.push(Input::Seek(position));
        }
        self.bar.show(self.run.platform.now());
    }

    /// The seconds that are left, while the end of the film waits for a key.
    fn choosing(&self) -> Option<f32> {
        let left = CHOOSING - self.run.outside.lingered;
        (self.offers_choice && self.run.show.is_ending()).then_some(left)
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
        if self.elapsed >= INTRODUCTION {
            self.bar.end_introduction();
        }
        let status =
            Status { is_paused: self.is_paused, sought: self.sought, choosing: self.choosing() };
        let bar = self.bar.lay_out(&self.run.show, status, now, aspect);
        self.run.outside.bar = bar.as_ref().map_or(0.0, |(bar, up)| bar.height_from_foot() * up);
        self.run.outside.is_lining_up = self.lining_up.is_showing(&self.run);
        let mut list = self.run.draw(blend, aspect, quality);
        self.lining_up.draw(&self.run, &mut list);
        if self.compo {
            self.draw_curtain(&mut list);
        } else {
            self.draw_notice(now, &mut list);
        }
        self.bar.draw(bar, &mut list.overlay);
        if let Some(left) = status.choosing.filter(|&left| left < FADES.0) {
            list.overlay.curtain(1.0 - smooth(left, 0.0, FADES.0));
        }
        Some(list)
    }

    /// Catches up with the clock and draws nothing.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn keep_time(&mut self) {
        if matches!(self.phase, Phase::Playing) && !self.is_suspended() {
            self.catch_up();
        }
    }

    /// Steps until the show has reached the clock, and returns how far beyond it the clock is.
    fn catch_up(&mut self) -> f32 {
        let began = self.run.platform.now();
        let due = self.speaker.seconds() * TICKS_PER_SECOND as f64;
        while self.elapsed < due as u64 && !self.run.is_over() {
            if self.run.platform.now() - began > LONGEST_CATCH_UP || !self.tick() {
                return 0.0;
            }
            self.elapsed += 1;
        }
        if self.run.outside.prompts {
            self.run.show.prepare_next_round();
        }
        if self.stands_still() || self.sought.is_some() { 0.0 } else { due.fract() as f32 }
    }

    fn stands_still(&self) -> bool {
        self.is_paused || self.choosing().is_some_and(|left| left > 0.0)
    }

    /// False while the show waits for staging. Frames go on meanwhile, so that Esc still answers.
    fn tick(&mut self) -> bool {
        let is_called_away =
            self.sought.is_some() || self.run.is_holding() || self.keys.contains(&Input::Again);
        if self.stands_still() && !is_called_away {
            self.run.outside.lingered += if self.is_paused { 0.0 } else { TICK };
            self.speaker.rest();
            return true;
        }
        let speed = self.run.show.speed();
        if !self.run.tick_if_ready(&mut self.keys) {
            // The time that a seek takes is not made up for, or it would miss its mark.
            let rests = self.sought.is_some() || self.stands_still();
            if rests {
                self.speaker.rest();
            }
            return rests;
        }
        self.sought.take_if(|_| !self.keys.iter().any(|key| matches!(key, Input::Seek(_))));
        if !self.run.show.is_ending() {
            self.run.outside.lingered = 0.0;
        }
        if self.is_paused {
            self.speaker.rest();
        } else {
            self.speaker.hear(&self.run.show, self.run.cues());
        }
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
        self.notice = Some((text, self.run.platform.now()));
    }

    fn draw_notice(&self, now: Duration, list: &mut DrawList) {
        let Some((text, since)) = self.notice else { return };
        let age = now.saturating_sub(since).as_secs_f32();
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
