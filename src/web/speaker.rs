//! Conducts the synth in the AudioWorklet, and tells the time by it. Without it, the wall clock does.

use std::cell::Cell;
use std::rc::Rc;

use super::clock::{now, unix_seconds};
use super::messages::ToPage;
use crate::app::Clock;
use crate::app::platform::Speaker;
use crate::cue::Cue;
use crate::music::{Command, Conductor};
use crate::show::Show;

/// What the page has said of the worklet.
#[derive(Default)]
pub struct Worklet {
    /// How often it has begun to run.
    starts: Cell<u32>,
    /// The number of the speaker that has it now.
    speaker: Cell<u32>,
    /// When that speaker's first sample was heard.
    began: Cell<Option<f64>>,
}

impl Worklet {
    pub fn note_start(&self) {
        self.starts.set(self.starts.get() + 1);
    }

    pub fn note_heard(&self, speaker: u32, seconds: f64, heard_at: f64) {
        if speaker == self.speaker.get() {
            let age = unix_seconds() - heard_at;
            self.began.set(Some(now().as_secs_f64() - age - seconds));
        }
    }
}

pub struct PageSpeaker {
    worklet: Rc<Worklet>,
    conductor: Conductor,
    clock: Clock,
    is_wanted: bool,
    music_muted: bool,
    /// Which start of the worklet it has joined, if any.
    joined: u32,
}

impl PageSpeaker {
    pub fn open(worklet: Rc<Worklet>, silent: bool) -> Self {
        let (conductor, clock) = Default::default();
        Self { worklet, conductor, clock, is_wanted: !silent, music_muted: silent, joined: 0 }
    }

    fn join(&mut self) {
        let Worklet { starts, speaker, began } = &*self.worklet;
        self.joined = starts.get();
        speaker.set(speaker.get() + 1);
        began.set(None);
        ToPage::NewSpeaker { speaker: speaker.get() }.post();
        self.conductor.start_afresh();
        self.sender()(Command::Mute(self.music_muted));
    }

    fn sender(&self) -> impl Fn(Command) + use<> {
        let has_joined = self.joined > 0;
        move |command| {
            if has_joined {
                ToPage::Sound.post_with(&postcard::to_allocvec(&command).expect("vectors grow"));
            }
        }
    }
}

impl Speaker for PageSpeaker {
    fn seconds(&mut self) -> f64 {
        if self.is_wanted && self.joined != self.worklet.starts.get() {
            self.join();
        }
        let (now, began) = (now(), self.worklet.began.get().filter(|_| self.joined > 0));
        self.clock.read(now, began.map(|began| now.as_secs_f64() - began))
    }

    fn hear(&mut self, show: &Show, cues: &[Cue]) {
        self.conductor.follow(&show.moment(), cues, self.sender());
    }

    fn rest(&mut self) {
        self.conductor.rest(self.sender());
    }

    fn toggle_music(&mut self) {
        (self.music_muted, self.is_wanted) = (!self.music_muted, true);
        self.sender()(Command::Mute(self.music_muted));
    }

    fn is_muted(&self) -> bool {
        self.music_muted
    }

    fn leave(&mut self) {
        self.sender()(Command::Leave);
    }
}

impl Drop for PageSpeaker {
    fn drop(&mut self) {
        self.leave();
    }
}
