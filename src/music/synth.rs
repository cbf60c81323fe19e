//! The synthesiser: stereo, at 48 kHz. Once it is made it never allocates, locks or waits.

mod breath;
mod choir;
mod filter;
mod master;
mod resonators;
mod sources;
mod space;
mod spectra;
mod voice;
mod wave;

use std::sync::Arc;

use glam::{Vec2, Vec4};
use serde::{Deserialize, Serialize};

pub use voice::Exit;

use self::master::Master;
use self::space::Space;
use self::voice::{Bus, Voice};
use super::score::{Note, Part, Score, Surroundings};
use crate::cue::ImpactClass;
use crate::time::SAMPLE_RATE;

/// Samples made at a time: a tenth of a tick.
pub const BLOCK: usize = 40;
const RATE: f32 = SAMPLE_RATE as f32;
const BLOCK_SECONDS: f32 = BLOCK as f32 / RATE;
/// A note of the score that is missed by less than this is still struck.
const STILL_FRESH: u64 = SAMPLE_RATE as u64 / 8;
/// An event or impact that comes later than this is dropped.
const STALE: u64 = SAMPLE_RATE as u64 / 2;
/// No note is longer, so no earlier one can still be held.
const LONGEST_NOTE: u64 = 20 * SAMPLE_RATE as u64;
/// The decay with which the ambience's fader follows the score.
const AMBIENCE_GLIDE: f32 = 0.2;

type Lanes = [Vec4; BLOCK];

fn amplitude(decibels: f32) -> f32 {
    libm::exp2f(decibels / 6.0206)
}

/// 1 at age 0, and 37% after each `decay`.
fn fall(age: f32, decay: f32) -> f32 {
    libm::expf(-(age / decay).min(30.0))
}

/// A voice can only be stolen by another of its group, so a thud is never lost to ticks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Group {
    Band,
    Ambience,
    Events,
    Impact(ImpactClass),
}

impl Group {
    const BAND_VOICES: usize = 56;
    const AMBIENCE_VOICES: usize = 16;
    const EVENT_VOICES: usize = 14;
    /// For each of the three classes.
    const IMPACT_VOICES: usize = 8;
    const ALL_VOICES: usize =
        Self::BAND_VOICES + Self::AMBIENCE_VOICES + Self::EVENT_VOICES + 3 * Self::IMPACT_VOICES;

    fn of(part: Part) -> Self {
        if part == Part::Ambience { Group::Ambience } else { Group::Band }
    }

    /// As many again may be fading out.
    fn voices(self) -> usize {
        match self {
            Group::Band => Self::BAND_VOICES,
            Group::Ambience => Self::AMBIENCE_VOICES,
            Group::Events => Self::EVENT_VOICES,
            Group::Impact(_) => Self::IMPACT_VOICES,
        }
    }
}

/// Times are in the synth's samples, except where they say that they are in the score's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Command {
    /// Ends what the band is playing. The sender keeps a reference to the score until the synth
    /// has let go of it, so that it is never freed on the audio thread.
    Play {
        score: Arc<Score>,
        at: u64,
        /// The part to play, in the score's samples.
        span: std::ops::Range<u64>,
        /// What becomes of notes that are still sounding.
        exit: Exit,
    },
    /// A note outside the score, for which the music dips by `duck` decibels.
    Sound { group: Group, note: Note, duck: f32 },
    /// Ends what the band is playing, and keeps time until it is given more.
    Rest,
    /// Silences all but the impacts.
    Mute(bool),
    /// Fades everything out for good.
    Leave,
}

/// A place in a score.
struct Reader {
    score: Arc<Score>,
    /// The synth's sample on which the score's first one falls.
    origin: i64,
    until: u64,
    next: usize,
}

pub struct Synth {
    now: u64,
    reader: Option<Reader>,
    voices: Vec<Voice>,
    bus: Bus,
    space: Space,
    master: Master,
    /// When the last kick was, and how hard it pressed.
    kick: (u64, f32),
    pump: f32,
    /// How far impacts are pushing the music down, in decibels.
    duck: f32,
    muted: bool,
    music_gain: f32,
    ambience_gain: f32,
    leaving: bool,
    gain: f32,
}

impl Synth {
    /// Samples by which the limiter holds the sound back.
    pub const LATENCY: usize = master::LATENCY;

    pub fn new() -> Self {
        Self {
            now: 0,
            reader: None,
            voices: Vec::with_capacity(2 * Group::ALL_VOICES),
            bus: Bus::SILENT,
            space: Space::new(),
            master: Master::new(),
            kick: (0, 0.0),
            pump: 0.0,
            duck: 0.0,
            muted: false,
            music_gain: 1.0,
            ambience_gain: 1.0,
            leaving: false,
            gain: 1.0,
        }
    }

    /// The sample that it will make next. It stands still until it is first told to play, and
    /// counts on from there.
    pub fn now(&self) -> Option<u64> {
        self.reader.is_some().then_some(self.now)
    }

    pub fn obey(&mut self, command: Command) {
        match command {
            Command::Play { score, at, span, exit } => {
                if self.reader.is_none() {
                    self.now = at / BLOCK as u64 * BLOCK as u64;
                }
                self.send_off(exit);
                self.space.follow_beat(score.beat);
                let origin = at as i64 - span.start as i64;
                let mut reader = Reader { score, origin, until: span.end, next: 0 };
                self.join(&mut reader, span.start);
                self.reader = Some(reader);
            }
            Command::Sound { group, note, duck } if note.start + STALE > self.now => {
                self.start(Voice::new(group, note, note.start.max(self.now), 0));
                self.duck = self.duck.max(duck);
            }
            Command::Sound { .. } => {}
            Command::Rest => {
                self.send_off(Exit::Fade);
                self.reader.iter_mut().for_each(|reader| reader.until = 0);
            }
            Command::Mute(muted) => {
                self.muted = muted;
                if muted {
                    self.space.choke();
                }
            }
            Command::Leave => self.leaving = true,
        }
    }

    /// Leaves out some samples, to make up for a device that has stood still.
    pub fn skip(&mut self, samples: u64) {
        let Some(mut reader) = self.reader.take() else { return };
        self.now += samples / BLOCK as u64 * BLOCK as u64;
        self.send_off(Exit::Fade);
        self.join(&mut reader, 0);
        self.reader = Some(reader);
    }

    pub fn render(&mut self) -> [Vec2; BLOCK] {
        let mut out = [Vec2::ZERO; BLOCK];
        let Some(mut reader) = self.reader.take() else { return out };
        self.read(&mut reader);
        self.follow_surroundings(&reader);
        self.move_faders(reader.score.beat);
        self.reader = Some(reader);

        let Self { pump, music_gain, ambience_gain, .. } = *self;
        let block = self.now / BLOCK as u64;
        self.voices.retain_mut(|voice| {
            let fader = match voice.group {
                Group::Band | Group::Events => music_gain,
                Group::Ambience => music_gain * ambience_gain,
                Group::Impact(_) => 1.0,
            };
            voice.render(block, pump, fader, &mut self.bus)
        });
        self.space.render(&self.bus, 1.0 - 0.35 * pump, &mut out);
        self.bus.advance();
        self.master.process(&mut out);
        if self.leaving {
            for sample in &mut out {
                self.gain = (self.gain - 25.0 / RATE).max(0.0);
                *sample *= self.gain;
            }
        }
        self.now += BLOCK as u64;
        out
    }

    /// Comes in on a score that is under way, taking up the notes that are being held.
    fn join(&mut self, reader: &mut Reader, from: u64) {
        let notes = &reader.score.notes;
        let mut place = from.max((self.now as i64 - reader.origin).max(0) as u64);
        if reader.score.looped {
            reader.origin += (place - place % reader.score.length) as i64;
            place %= reader.score.length;
        }
        let index_of = |sample: u64| notes.partition_point(|(_, note)| note.start < sample);
        reader.next = index_of(place.saturating_sub(STILL_FRESH).max(from.min(place)));
        let start = (reader.origin + place as i64) as u64;
        for (part, note) in &notes[index_of(place.saturating_sub(LONGEST_NOTE))..reader.next] {
            if note.end() > place + STILL_FRESH && note.patch.is_held() && reader.until > 0 {
                self.start(Voice::new(Group::of(*part), *note, start, place - note.start));
            }
        }
    }

    /// Starts the score's notes that fall in this block.
    fn read(&mut self, reader: &mut Reader) {
        let place = self.now as i64 - reader.origin;
        if reader.score.stop.is_some_and(|stop| (0..BLOCK as i64).contains(&(stop as i64 - place)))
        {
            self.send_off(Exit::WindDown);
            self.space.choke();
        }
        while let Some(&(part, note)) = reader.score.notes.get(reader.next) {
            if note.start as i64 >= place + BLOCK as i64 || note.start >= reader.until {
                return;
            }
            let start = self.now.max((reader.origin + note.start as i64) as u64);
            match part {
                Part::Kick => self.kick = (start, amplitude(note.level[0] - 5.0).min(1.0)),
                Part::Heart => self.kick = (start, 0.4 * amplitude(note.level[0]).min(1.0)),
                _ => {}
            }
            self.start(Voice::new(Group::of(part), note, start, 0));
            reader.next += 1;
        }
        if reader.score.looped {
            (reader.origin, reader.next) = (reader.origin + reader.score.length as i64, 0);
        }
    }

    fn follow_surroundings(&mut self, reader: &Reader) {
        let place = (self.now as i64 - reader.origin).max(0) as u64;
        let Surroundings { room, ambience } = reader.score.surroundings_at(place);
        self.space.become_like(room);
        let short = amplitude(ambience) - self.ambience_gain;
        self.ambience_gain += short * BLOCK_SECONDS / AMBIENCE_GLIDE;
    }

    fn move_faders(&mut self, beat: u64) {
        // The band ducks under the kick at once, and is back in time for the off-beat.
        let beats_since = self.now.saturating_sub(self.kick.0) as f32 / beat as f32;
        let pressure = self.kick.1 * (1.0 - crate::curve::smooth(beats_since, 0.08, 0.55));
        self.pump += (pressure - self.pump) * 0.2;
        self.duck = (self.duck - 14.0 * BLOCK_SECONDS).max(0.0);
        let wanted = if self.muted { 0.0 } else { amplitude(-self.duck) };
        self.music_gain += (wanted - self.music_gain).clamp(-0.03, 0.01);
    }

    fn send_off(&mut self, exit: Exit) {
        let is_scored = |voice: &&mut Voice| matches!(voice.group, Group::Band | Group::Ambience);
        self.voices.iter_mut().filter(is_scored).for_each(|voice| voice.leave(exit));
    }

    fn start(&mut self, voice: Voice) {
        let group = voice.group;
        let peers = || self.voices.iter().filter(|other| other.group == group);
        if peers().count() >= 2 * group.voices() {
            return;
        }
        if peers().filter(|other| !other.is_leaving()).count() >= group.voices() {
            let staying =
                self.voices.iter_mut().filter(|other| other.group == group && !other.is_leaving());
            if let Some(quietest) = staying.min_by(|a, b| a.loudness().total_cmp(&b.loudness())) {
                quietest.leave(Exit::Stolen);
            }
        }
        self.voices.push(voice);
    }
}

#[cfg(test)]
mod tests;
