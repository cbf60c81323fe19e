//! Plays the show's sound, and tells the time by it. With no device, the wall clock does.

mod device;
mod gauges;
mod synth_sound;

use std::sync::mpsc::{Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use self::device::Link;
use super::clock::Clock;
use super::soundtrack::moment;
use crate::app::platform::Speaker;
use crate::cue::Cue;
use crate::music::{Command, Conductor};
use crate::show::Show;

/// The show waits this long for a device to open, so that its first note is heard.
const PATIENCE: Duration = Duration::from_secs(2);
/// Long enough for the last fade to leave the device.
const FAREWELL: Duration = Duration::from_millis(120);

pub struct DeviceSpeaker {
    conductor: Conductor,
    clock: Clock,
    /// Brings a link each time that a device opens. None until sound is wanted.
    links: Option<Receiver<Link>>,
    link: Option<Link>,
    music_muted: bool,
    /// Until then the clock stands at 0, unless the device opens or fails sooner.
    waits_until: Option<Instant>,
}

impl DeviceSpeaker {
    pub fn open(silent: bool) -> Self {
        Self {
            conductor: Conductor::default(),
            clock: Clock::default(),
            links: (!silent).then(device::keep_open),
            link: None,
            music_muted: silent,
            waits_until: (!silent).then(|| Instant::now() + PATIENCE),
        }
    }
}

impl Speaker for DeviceSpeaker {
    fn seconds(&mut self) -> f64 {
        self.link.take_if(|link| link.is_lost());
        let now = Instant::now();
        match self.links.as_ref().map(Receiver::try_recv) {
            Some(Ok(mut link)) => {
                link.send(Command::Mute(self.music_muted));
                self.link = Some(link);
                self.conductor.start_afresh();
            }
            Some(Err(TryRecvError::Empty)) if Some(now) < self.waits_until => return 0.0,
            _ => {}
        }
        self.waits_until = None;
        self.clock.read(now, self.link.as_ref().and_then(|link| link.heard(now)))
    }

    fn hear(&mut self, show: &Show, cues: &[Cue]) {
        let mut missed = false;
        self.conductor.follow(&moment(show), cues, |command| {
            missed |= self.link.as_mut().is_some_and(|link| !link.send(command));
        });
        if missed {
            self.conductor.start_afresh();
        }
    }

    fn rest(&mut self) {
        self.conductor.rest(|command| _ = self.link.as_mut().map(|link| link.send(command)));
    }

    fn toggle_music(&mut self) {
        self.music_muted = !self.music_muted;
        self.links.get_or_insert_with(device::keep_open);
        if let Some(link) = &mut self.link {
            link.send(Command::Mute(self.music_muted));
        }
    }

    fn is_muted(&self) -> bool {
        self.music_muted
    }

    fn leave(&mut self) {
        if let Some(link) = &mut self.link {
            link.send(Command::Leave);
        }
    }
}

impl Drop for DeviceSpeaker {
    /// Sound that is simply cut off clicks.
    fn drop(&mut self) {
        if self.link.is_some() {
            self.leave();
            thread::sleep(FAREWELL);
        }
    }
}
