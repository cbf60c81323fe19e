use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use glam::Vec3;
use kira::info::MockInfoBuilder;
use rtrb::{Producer, RingBuffer};

use super::*;
use crate::cue::{Cue, ImpactClass};
use crate::draw::Camera;
use crate::input::Speed;
use crate::music::{Conductor, Moment, Rhythm};
use crate::seed::Seed;
use crate::storyboard::{SceneName, Storyboard, WORLDS, Wishes};

thread_local!(static HEAP_CALLS: Cell<u64> = const { Cell::new(0) });

struct Counting;

// SAFETY: it only counts, and leaves the work to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HEAP_CALLS.set(HEAP_CALLS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HEAP_CALLS.set(HEAP_CALLS.get() + 1);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The synth on a device that asks for one tick at a time.
struct Rig {
    conductor: Conductor,
    commands: Producer<Command>,
    sound: SynthSound,
    buffer: Vec<Frame>,
    /// The device's clock, in ticks.
    ticks: i64,
    heap_calls: u64,
}

impl Rig {
    fn new(rate: usize) -> Self {
        let (commands, queue) = RingBuffer::new(64);
        let (sound, buffer) =
            (SynthSound::new(queue, Gauges::new()), vec![Frame::ZERO; rate / 120]);
        Self { conductor: Conductor::default(), commands, sound, buffer, ticks: 0, heap_calls: 0 }
    }

    fn tick(&mut self, seed: Seed, rhythm: &Rhythm, speed: Speed, cues: &[Cue]) -> &[Frame] {
        let (scene, script_ticks) = (SceneName::Fill, self.ticks as u64 + 1);
        let listener = Camera::default();
        let moment = Moment { seed, rhythm, scene, script_ticks, speed, alone: false, listener };
        self.conductor.follow(&moment, cues, |command| self.commands.push(command).unwrap());
        self.sound.gauges.buffer_heard.store(self.ticks * 1_000_000_000 / 120, Relaxed);
        self.ticks += 1;

        let (info, dt) = (MockInfoBuilder::new().build(), 1.0 / 120.0 / self.buffer.len() as f64);
        let before = HEAP_CALLS.get();
        self.sound.on_start_processing();
        self.sound.process(&mut self.buffer, dt, &info);
        self.heap_calls += HEAP_CALLS.get() - before;
        &self.buffer
    }

    fn show_began(&self) -> f64 {
        self.sound.gauges.show_began.load(Relaxed) as f64 / 1e9
    }
}

#[test]
fn the_audio_thread_neither_allocates_nor_frees() {
    let mut rig = Rig::new(48_000);
    let classes = [ImpactClass::Light, ImpactClass::Medium, ImpactClass::Heavy];
    let hail = classes.map(|class| Cue::Impact { class, position: Vec3::ZERO, size: 1.0 });
    for (seed, world) in (0..).map(Seed).zip(WORLDS) {
        let storyboard = Storyboard::new(seed, &Wishes::default().or_in(world), None);
        let rhythm = Rhythm::new(&storyboard.into());
        for speed in [Speed::Normal, Speed::Fast, Speed::Normal] {
            for _ in 0..30 {
                rig.tick(seed, &rhythm, speed, &hail);
            }
        }
    }
    assert!(rig.buffer.iter().any(|frame| frame.left.abs() > 0.01) && HEAP_CALLS.get() > 0);
    assert_eq!(rig.heap_calls, 0);
}

#[test]
fn a_device_at_any_rate_hears_the_same_music_at_the_same_time() {
    let rhythm = Rhythm::new(&Storyboard::of(1));
    let [native, others @ ..] = [48_000, 43_200, 96_000].map(|rate| {
        let mut rig = Rig::new(rate);
        let last_of_tick = |_| rig.tick(Seed(1), &rhythm, Speed::Normal, &[]).last().unwrap().left;
        let samples: Vec<f32> = (0..120).map(last_of_tick).collect();
        assert!(rig.show_began().abs() < 0.004);
        samples
    });
    let energy: f32 = native.iter().map(|sample| sample * sample).sum();
    for other in others {
        let error: f32 = native.iter().zip(other).map(|(a, b)| (a - b) * (a - b)).sum();
        assert!(error < 1e-3 * energy, "{error} of {energy}");
    }
}

#[test]
fn after_a_long_dropout_the_music_skips_and_the_picture_does_not_wait() {
    let (mut rig, rhythm) = (Rig::new(48_000), Rhythm::new(&Storyboard::of(1)));
    for gap in [0, 0, 120, 0] {
        rig.ticks += gap;
        rig.tick(Seed(1), &rhythm, Speed::Fast, &[]);
    }
    assert!(rig.show_began().abs() < 0.004);
    assert!(rig.sound.synth.position().unwrap() > 1.0);
}
