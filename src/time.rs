//! Ticks, beats, and the two clocks that a scene sees.

use serde::Deserialize;

pub const TICKS_PER_SECOND: u64 = 120;
/// The length of a tick in seconds.
pub const TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
pub const SAMPLE_RATE: u32 = 48_000;
pub const SAMPLES_PER_TICK: u64 = SAMPLE_RATE as u64 / TICKS_PER_SECOND;

/// The nearest whole number of ticks.
pub fn ticks(seconds: f32) -> u64 {
    (f64::from(seconds) * TICKS_PER_SECOND as f64).round() as u64
}

/// The tempi at which eight seconds hold whole bars and a beat holds whole ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "u64")]
pub enum Tempo {
    Bpm90,
    Bpm120,
    Bpm150,
}

impl Tempo {
    pub fn beat_ticks(self) -> u64 {
        match self {
            Tempo::Bpm90 => 80,
            Tempo::Bpm120 => 60,
            Tempo::Bpm150 => 48,
        }
    }

    pub fn bar_ticks(self) -> u64 {
        4 * self.beat_ticks()
    }
}

impl TryFrom<u64> for Tempo {
    type Error = &'static str;

    fn try_from(beats_a_minute: u64) -> Result<Self, Self::Error> {
        match beats_a_minute {
            90 => Ok(Tempo::Bpm90),
            120 => Ok(Tempo::Bpm120),
            150 => Ok(Tempo::Bpm150),
            _ => Err("the tempo is 90, 120 or 150"),
        }
    }
}

/// A stretch of a scene's script, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub start: f32,
    pub end: f32,
}

impl Span {
    pub fn of_ticks(start: u64, end: u64) -> Self {
        Self { start: start as f32 * TICK, end: end as f32 * TICK }
    }

    pub fn length(self) -> f32 {
        self.end - self.start
    }

    /// The time at a share of the way through it.
    pub fn at(self, share: f32) -> f32 {
        self.start + share * self.length()
    }

    /// 0 until it starts, and 1 once it has ended.
    pub fn progress(self, now: f32) -> f32 {
        ((now - self.start) / self.length()).clamp(0.0, 1.0)
    }

    pub fn contains(self, now: f32) -> bool {
        (self.start..self.end).contains(&now)
    }

    pub fn overlaps(self, other: Span) -> bool {
        self.start < other.end && other.start < self.end
    }
}

/// A moment in a scene, counted from the scene's start.
///
/// The script's clock runs `pace` times as fast as the real one. What the story decides follows
/// the script; what physics decides, and whatever must not flicker, follows real time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SceneTime {
    pub script_ticks: u64,
    pub real_ticks: u64,
    /// Script ticks for each real tick: 1, 3 or 8, or 0 where the script stands still.
    pub pace: u32,
    /// How far a picture lies between this tick and the next, from 0 to 1. Zero while stepping.
    pub blend: f32,
}

impl SceneTime {
    /// The moment `ticks` into a scene that has run at normal pace.
    pub fn at_normal_pace(ticks: u64) -> Self {
        Self { script_ticks: ticks, real_ticks: ticks, pace: 1, blend: 0.0 }
    }

    /// Another time of the script, as it would be if the pace were normal from now to then.
    pub fn shifted_to(self, seconds: f32) -> Self {
        let script_ticks = ticks(seconds);
        let real_ticks = (self.real_ticks + script_ticks).saturating_sub(self.script_ticks);
        Self { script_ticks, real_ticks, pace: 0, ..self }
    }

    /// When the shutter opened, for motion blur.
    pub fn a_tick_ago(self) -> Self {
        Self { blend: self.blend - 1.0, ..self }
    }

    /// The script's clock in seconds.
    pub fn script(self) -> f32 {
        (self.script_ticks as f32 + self.blend * self.pace as f32) * TICK
    }

    /// The real clock in seconds.
    pub fn real(self) -> f32 {
        (self.real_ticks as f32 + self.blend) * TICK
    }

    /// Real seconds since an earlier real tick; exact even in a scene that has run for days.
    pub fn since(self, real_tick: u64) -> f32 {
        ((self.real_ticks as i64 - real_tick as i64) as f32 + self.blend) * TICK
    }
}
