//! The room that the band plays in: a ping-pong delay that feeds a reverb.

use glam::{Vec2, Vec4, Vec4Swizzles};

use super::filter::{Filter, Tuning, one_pole};
use super::voice::Bus;
use super::wave::sine;
use super::{BLOCK, BLOCK_SECONDS, RATE};
use crate::music::score::Room;

/// The share by which one room becomes another in each block.
const REBUILDING: f32 = 0.01;
/// Primes, so that no two lines ring together.
const DIFFUSER_LENGTHS: [[usize; 4]; 3] =
    [[211, 277, 149, 367], [523, 431, 661, 593], [1049, 1193, 877, 769]];
const TANK_LENGTHS: [[f32; 4]; 2] =
    [[2143.0, 2689.0, 3251.0, 3881.0], [4523.0, 2957.0, 5281.0, 6101.0]];
const ECHO_FEEDBACK: f32 = 0.5;
/// Longer than any line, so that a choked room is empty when it opens again.
const CHOKE_SECONDS: f32 = 0.75;
/// Keeps silent filters away from denormal numbers, which are slow.
const DUST: f32 = 1e-15;

/// Four delay lines side by side.
struct Lines {
    samples: Box<[Vec4]>,
    head: usize,
}

impl Lines {
    fn new(longest: usize) -> Self {
        Self { samples: vec![Vec4::ZERO; (longest + 1).next_power_of_two()].into(), head: 0 }
    }

    #[inline]
    fn ago(&self, samples: usize) -> Vec4 {
        self.samples[self.head.wrapping_sub(samples) & (self.samples.len() - 1)]
    }

    #[inline]
    fn each_ago(&self, [x, y, z, w]: [usize; 4]) -> Vec4 {
        Vec4::new(self.ago(x).x, self.ago(y).y, self.ago(z).z, self.ago(w).w)
    }

    #[inline]
    fn push(&mut self, value: Vec4) {
        self.samples[self.head] = value;
        self.head = (self.head + 1) & (self.samples.len() - 1);
    }
}

/// Spreads each lane over all four, and loses no energy.
#[inline]
fn hadamard(lanes: Vec4) -> Vec4 {
    let pairs = lanes.xxzz() + lanes.yyww() * Vec4::new(1.0, -1.0, 1.0, -1.0);
    (pairs.xyxy() + pairs.zwzw() * Vec4::new(1.0, 1.0, -1.0, -1.0)) * 0.5
}

fn keeps(room: Room) -> [Vec4; 2] {
    let keep = |length: f32| libm::powf(1e-3, length / RATE / room.seconds.max(0.0));
    TANK_LENGTHS.map(|lengths| Vec4::from_array(lengths.map(keep)))
}

pub struct Space {
    echoes: Lines,
    /// The old and the new delay in samples, and how far the change has got.
    echo_time: (usize, usize, f32),
    echo_filter: Filter,
    rumble: Filter,
    diffusers: [Lines; 3],
    tanks: [Lines; 2],
    damped: [Vec4; 2],
    room: Room,
    /// What is left of a sound after each line: now, and in the room that this is becoming.
    keeps: [Vec4; 2],
    wanted_keeps: [Vec4; 2],
    damping: f32,
    wobble: Vec4,
    choked_for: f32,
    openness: f32,
}

impl Space {
    pub fn new() -> Self {
        let room = Room::default();
        Self {
            echoes: Lines::new(RATE as usize / 2),
            echo_time: (1, 1, 1.0),
            echo_filter: Filter::default(),
            rumble: Filter::default(),
            diffusers: std::array::from_fn(|_| Lines::new(1200)),
            tanks: std::array::from_fn(|_| Lines::new(6200)),
            damped: [Vec4::ZERO; 2],
            room,
            keeps: keeps(room),
            wanted_keeps: keeps(room),
            damping: one_pole(room.damping),
            wobble: Vec4::new(0.0, 0.3, 0.55, 0.8),
            choked_for: 0.0,
            openness: 1.0,
        }
    }

    /// Sets the delay to a dotted eighth.
    pub fn follow_beat(&mut self, beat: u64) {
        self.echo_time = (self.echo_time.1, beat as usize * 3 / 4, 0.0);
    }

    pub fn become_like(&mut self, room: Room) {
        if std::mem::replace(&mut self.room, room) != room {
            (self.wanted_keeps, self.damping) = (keeps(room), one_pole(room.damping.max(0.0)));
        }
    }

    /// Silences the echoes of all that has been played.
    pub fn choke(&mut self) {
        self.choked_for = CHOKE_SECONDS;
    }

    /// The bus's first block, with the room's answer at `gain`.
    pub fn render(&mut self, bus: &Bus, gain: f32, out: &mut [Vec2; BLOCK]) {
        self.choked_for = (self.choked_for - BLOCK_SECONDS).max(0.0);
        let opening = if self.choked_for > 0.0 { -1.0 } else { 1.0 } / (0.2 * RATE);
        // The lines' lengths wander a little, which keeps held notes from ringing like metal.
        self.wobble = (self.wobble + Vec4::new(0.31, 0.43, 0.57, 0.71) * BLOCK_SECONDS).fract();
        let wandering = Vec4::from_array(TANK_LENGTHS[0]) + sine(self.wobble) * 9.0;
        let (whole, fraction) = (wandering.to_array().map(|at| at as usize), wandering.fract());
        let fixed = TANK_LENGTHS[1].map(|length| length as usize);
        let (telephone, low_cut) = (Tuning::new(1300.0, 0.35), Tuning::flat(210.0));
        for (keep, wanted) in self.keeps.iter_mut().zip(self.wanted_keeps) {
            *keep += (wanted - *keep) * REBUILDING;
        }

        for (index, out) in out.iter_mut().enumerate() {
            self.openness = (self.openness + opening).clamp(0.0, 1.0);
            let echo = self.echo(bus.echo[index], telephone);

            let send = bus.main[index].zwzw() + echo.xyxy() * 0.3 + DUST;
            let mut wash = self.rumble.high_pass(send, low_cut) * self.openness + DUST;
            for (lines, lengths) in self.diffusers.iter_mut().zip(DIFFUSER_LENGTHS) {
                let delayed = lines.each_ago(lengths);
                let fed = wash + delayed * 0.6;
                lines.push(fed);
                wash = hadamard(delayed - fed * 0.6);
            }

            let near = self.tanks[0].each_ago(whole);
            let far =
                self.tanks[0].each_ago([whole[0] + 1, whole[1] + 1, whole[2] + 1, whole[3] + 1]);
            let tails = [near + (far - near) * fraction, self.tanks[1].each_ago(fixed)];
            for (damped, tail) in self.damped.iter_mut().zip(tails) {
                *damped += (tail - *damped) * self.damping;
            }
            let feedback = self.openness * std::f32::consts::FRAC_1_SQRT_2;
            let first = hadamard(self.damped[0] * self.keeps[0]) * feedback;
            let second = hadamard(self.damped[1] * self.keeps[1]) * feedback;
            self.tanks[0].push(first + second + wash);
            self.tanks[1].push(first - second + wash.yzwx());

            let tail = self.damped[0] + self.damped[1];
            let wet = (tail.xy() + tail.zw()) * 0.15 + echo.xy() * 0.6;
            *out = bus.main[index].xy() + wet * (gain * self.openness);
        }
    }

    /// Each repeat is on the other side, and thinner than the last.
    #[inline]
    fn echo(&mut self, input: f32, telephone: Tuning) -> Vec4 {
        let (old, new, changed) = &mut self.echo_time;
        *changed = (*changed + 10.0 / RATE).min(1.0);
        let heard = self.echoes.ago(*old).lerp(self.echoes.ago(*new), *changed);
        let fed = Vec4::new(input + heard.y * ECHO_FEEDBACK, heard.x * 0.75, 0.0, 0.0);
        let (band, _) = self.echo_filter.run(fed * self.openness + DUST, telephone);
        self.echoes.push(band / 0.35 + DUST);
        heard
    }
}
