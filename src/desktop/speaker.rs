//! Plays the show's sound, and tells the time by it. With no device, the wall clock does.

mod buffer;
mod device;
mod gauges;
mod synth_sound;
mod tones;

use std::sync::mpsc::Receiver;
use std::thread;
use std::time::{Duration, Instant};

use self::device::{Link, Source};
use self::synth_sound::SynthSound;
use self::tones::Tones;
use crate::app::Clock;
use crate::app::platform::Speaker;
use crate::cue::Cue;
use crate::music::{Command, Conductor};
use crate::show::Show;

/// The show waits this long for a device to open, so that its first note is heard.
const PATIENCE: Duration = Duration::from_secs(2);
/// Long enough for the last fade to leave the device.
const FAREWELL: Duration = Duration::from_millis(120);

const SYNTH: Source = |commands, gauges| Box::new(SynthSound::new(commands, gauges));
const TONES: Source = |_, gauges| Box::new(Tones::new(gauges));

pub struct DeviceSpeaker {
    volume: f32,
    conductor: Conductor,
    opened: Instant,
    clock: Clock,
    /// Brings the outcome of each try at opening a device. None until sound is wanted.
    links: Option<Receiver<Option<Link>>>,
    link: Option<Link>,
    music_muted: bool,
    /// Until then the clock stands at 0, unless the device opens or fails sooner.
    waits_until: Option<Instant>,
}

impl DeviceSpeaker {
    pub fn open(silent: bool, volume: f32) -> Self {
        Self {
            volume,
            conductor: Conductor::default(),
            opened: Instant::now(),
            clock: Clock::default(),
            links: (!silent).then(|| device::keep_open(SYNTH, volume)),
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
        match self.links.as_ref().and_then(|links| links.try_iter().last()) {
            Some(Some(mut link)) => {
                link.send(Command::Mute(self.music_muted));
                self.link = Some(link);
                self.conductor.start_afresh();
            }
            None if Some(now) < self.waits_until => return 0.0,
            _ => {}
        }
        self.waits_until = None;
        self.clock.read(now - self.opened, self.link.as_ref().and_then(|link| link.heard(now)))
    }

    fn hear(&mut self, show: &Show, cues: &[Cue]) {
        let mut missed = false;
        self.conductor.follow(&show.moment(), cues, |command| {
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
        self.links.get_or_insert_with(|| device::keep_open(SYNTH, self.volume));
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

/// Plays the test card's tones, through the device that the show would use.
pub struct ToneSpeaker {
    links: Receiver<Option<Link>>,
    link: Option<Link>,
}

impl ToneSpeaker {
    pub fn open(volume: f32) -> Self {
        Self { links: device::keep_open(TONES, volume), link: None }
    }

    /// The moment of the tones that is leaving the speaker, if there is one.
    pub fn heard(&mut self) -> Option<f64> {
        if let Some(latest) = self.links.try_iter().last() {
            self.link = latest;
        }
        self.link.as_ref().filter(|link| !link.is_lost())?.heard(Instant::now())
    }
}
