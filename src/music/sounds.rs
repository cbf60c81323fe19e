//! Turns what happens in the picture into notes. Their material is `music/sounds.json`, and each
//! world's own file of that name.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::Deserialize;

use super::material::{ByWorld, Instrument};
use super::score::{Note, Score, samples};
use super::synth::{Command, Group};
use super::theory::Pitch;
use crate::assets::{self, Cached};
use crate::cue::{Cue, ImpactClass, SoundKind};
use crate::draw::Camera;
use crate::seed::{Seed, Stream};
use crate::time::SAMPLE_RATE;

/// A note on the grid is sent this far ahead, so that it reaches a sound device in time.
const NOTICE: u64 = SAMPLE_RATE as u64 / 16;

pub static BOOK: Cached<Book> = Cached::new("music/", || assets::json("music/sounds.json"));
pub static WORLD_EVENTS: Cached<ByWorld<Events>> =
    Cached::new("music/", || ByWorld::read("sounds.json"));

type Events = BTreeMap<SoundKind, Event>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Book {
    /// For the kinds that a world has no sound of its own for.
    events: Events,
    impacts: BTreeMap<ImpactClass, Impact>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Event {
    /// One of these lists is picked, and all of its patches sound.
    patches: Vec<Vec<Instrument>>,
    level: f32,
    /// Steps climb this many of the chord's tones from `lowest`, and then come down again.
    lowest: Pitch,
    rungs: usize,
    /// The least time between two of them, in seconds.
    gap: f32,
    /// It waits for the next sixteenth, so that a crowd of them makes a rhythm.
    #[serde(default)]
    on_grid: bool,
    /// It is part of the story, and as loud wherever it is.
    #[serde(default)]
    in_your_face: bool,
    /// Decibels by which the music makes room.
    #[serde(default)]
    duck: f32,
    /// Each note's delay and length in seconds, and its rungs above the first.
    #[serde(default = "one_note")]
    figure: Vec<(f32, f32, usize)>,
}

fn one_note() -> Vec<(f32, f32, usize)> {
    vec![(0.0, 0.2, 0)]
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Impact {
    /// One of these lists is picked, and all of its patches sound.
    patches: Vec<Vec<Instrument>>,
    level: f32,
    /// The width in metres of a thing that sounds at the patch's own pitch.
    size: f32,
    /// Semitones by which the pitch may stray.
    chance: f32,
    /// Decibels by which the music makes room.
    duck: f32,
}

/// The music that a sound must agree with.
pub struct Backing<'a> {
    pub score: &'a Score,
    /// The present moment, in the score's samples and in the synth's.
    pub place: u64,
    pub now: u64,
}

pub struct Sounds {
    world: &'static str,
    /// When each kind last sounded, and on which rung.
    latest: BTreeMap<SoundKind, (u64, usize)>,
    luck: Stream,
}

impl Sounds {
    pub fn new(seed: Seed, world: &'static str) -> Self {
        Self { world, latest: BTreeMap::new(), luck: seed.stream("sounds") }
    }

    /// A kind that is in neither file makes no sound.
    fn event_of(&self, kind: SoundKind) -> Option<&'static Event> {
        WORLD_EVENTS.of(self.world).get(&kind).or_else(|| BOOK.events.get(&kind))
    }

    pub fn answer(
        &mut self,
        cue: &Cue,
        listener: &Camera,
        backing: &Backing,
        send: &mut impl FnMut(Command),
    ) {
        match *cue {
            Cue::Sound { kind, position, strength, step } => {
                let Some(event) = self.event_of(kind) else { return };
                let spot =
                    if event.in_your_face { Spot::NEAR } else { Spot::of(position, listener) };
                let strength = if event.in_your_face { 1.0 } else { strength.clamp(0.0, 1.0) };
                for note in self.notes(kind, event, usize::from(step), backing) {
                    let note = Note { tone: [0.25 + 0.4 * strength; 2], ..note };
                    let note =
                        spot.place(note.louder(8.0 * (strength - 1.0) + self.luck.spread(1.0)));
                    send(Command::Sound { group: Group::Events, note, duck: event.duck });
                }
            }
            Cue::Impact { class, position, size } => {
                let impact = &BOOK.impacts[&class];
                let spot = Spot::of(position, listener);
                // Twice the size is a fourth lower.
                let depth = 5.0 * libm::log2f(size.max(0.01) / impact.size).clamp(-1.6, 0.8);
                let shift = self.luck.spread(impact.chance) - depth;
                let level = impact.level + self.luck.spread(1.5);
                for (layer, &Instrument(patch)) in
                    self.luck.pick(&impact.patches).iter().enumerate()
                {
                    let note = Note::new(patch, backing.now, samples(0.2), patch.pitch + shift);
                    let note = spot.place(note.louder(level - 10.0 * layer as f32));
                    send(Command::Sound { group: Group::Impact(class), note, duck: impact.duck });
                }
            }
            _ => {}
        }
    }

    /// An event's notes, or none if it comes too soon after the last of its kind.
    fn notes(
        &mut self,
        kind: SoundKind,
        event: &Event,
        step: usize,
        backing: &Backing,
    ) -> Vec<Note> {
        let wait = if event.on_grid {
            backing.score.grid_after(backing.place + NOTICE) - backing.place
        } else {
            0
        };
        let start = backing.now + wait;
        let latest = self.latest.get(&kind);
        if latest.is_some_and(|&(then, _)| start < then + samples(event.gap)) {
            return Vec::new();
        }
        let top = event.rungs - 1;
        let mut rung = top - (step % (2 * top).max(1)).abs_diff(top);
        // The same note again and again would sound like an alarm.
        if latest.is_some_and(|&(then, before)| before == rung && start < then + samples(0.5)) {
            let aside = 1 + self.luck.below(2);
            rung = rung.checked_sub(aside).unwrap_or(rung + aside);
        }
        self.latest.insert(kind, (start, rung));

        let patches = self.luck.pick(&event.patches);
        let notes = |&(delay, length, higher): &(f32, f32, usize)| {
            let tones = backing.score.chord_at(backing.place + wait + samples(delay)).tones;
            let pitch = tones.rung(event.lowest, rung + higher) as f32;
            patches.iter().map(move |&Instrument(patch)| {
                Note::new(patch, start + samples(delay), samples(length), pitch).louder(event.level)
            })
        };
        event.figure.iter().flat_map(notes).collect()
    }
}

/// Where a sound is, to the listener.
#[derive(Clone, Copy)]
struct Spot {
    pan: f32,
    /// How many times its distance has doubled, from that of the camera's target.
    farness: f32,
}

impl Spot {
    const NEAR: Self = Self { pan: 0.0, farness: 0.0 };

    /// Shots range from arm's length to a landscape, so distances count relative to the shot.
    fn of(position: Vec3, listener: &Camera) -> Self {
        let offset = position - listener.eye;
        let focus = listener.eye.distance(listener.target).max(0.1);
        let farness = libm::log2f(offset.length() / focus).clamp(-0.5, 2.2);
        // What is at the picture's edge is most of the way to that speaker.
        let edge = listener.half_extent(16.0 / 9.0).x;
        let sideways = offset.normalize_or_zero().dot(listener.right()) / edge;
        let spot = Self { pan: (0.75 * sideways).clamp(-0.85, 0.85), farness };
        if spot.pan.is_finite() && farness.is_finite() { spot } else { Self::NEAR }
    }

    /// Far things are quieter and duller.
    fn place(self, note: Note) -> Note {
        let tone = note.tone.map(|tone| (tone - 0.12 * self.farness).max(0.0));
        Note { pan: self.pan, tone, ..note.louder(-4.5 * self.farness) }
    }
}

#[cfg(test)]
mod tests;
