//! Turns what a headset says into one activity from 0 to 1, and falls back on the script without it.

use glam::FloatExt;

use crate::input::{Band, CHANNELS, Reading, Source};
use crate::time::{TICK, TICKS_PER_SECOND};

/// How long a reading stands, in ticks.
const PATIENCE: u64 = 2 * TICKS_PER_SECOND;
/// A blink or a clenched jaw swamps the bands for this many ticks, and must not stretch the range.
const ARTEFACT: u64 = TICKS_PER_SECOND / 2;
/// Below this contact, the bands are noise.
const POOR_CONTACT: f32 = 0.3;

/// Moves `value` one tick's way towards `goal`, covering most of the distance in twice `lag` seconds.
fn follow(value: &mut f32, goal: f32, lag: f32) {
    *value += (goal - *value) * TICK / lag;
}

/// A value that lapses when it is not renewed.
#[derive(Clone, Copy, Debug, Default)]
struct Recent(Option<(f32, u64)>);

impl Recent {
    fn get(self, now: u64) -> Option<f32> {
        self.0.filter(|&(_, at)| now < at + PATIENCE).map(|(value, _)| value)
    }
}

/// The span of a wearer's recent engagement, in octaves of beta over alpha plus theta.
#[derive(Clone, Copy, Debug)]
struct Range {
    level: f32,
    low: f32,
    high: f32,
}

impl Range {
    /// Where a first reading is placed, before anything is known of the wearer.
    const USUAL: (f32, f32) = (-2.5, 0.0);
    /// Anything narrower would blow noise up into moods.
    const NARROWEST: f32 = 0.8;
    /// Seconds in which an old extreme is mostly forgotten.
    const MEMORY: f32 = 45.0;

    fn around(level: f32) -> Self {
        let share = f32::inverse_lerp(Self::USUAL.0, Self::USUAL.1, level).clamp(0.15, 0.85);
        Self { level, low: level - 1.5 * share, high: level + 1.5 * (1.0 - share) }
    }

    fn place(&mut self, level: f32, learn: bool) -> f32 {
        // The slew limit keeps one wild reading from context an extreme.
        let step = (level - self.level).clamp(-2.0, 2.0);
        let goal = self.level + step;
        follow(&mut self.level, goal, 0.3);
        if learn {
            if self.high - self.low > Self::NARROWEST {
                follow(&mut self.low, self.level, Self::MEMORY);
                follow(&mut self.high, self.level, Self::MEMORY);
            }
            (self.low, self.high) = (self.low.min(self.level), self.high.max(self.level));
        }
        f32::inverse_lerp(self.low, self.high, self.level).clamp(0.0, 1.0)
    }
}

/// How things stand with the headset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    /// Nothing has ever arrived.
    Waiting,
    Live(Source),
    PoorContact(Source),
    Silent(Source),
}

#[derive(Clone, Debug, Default)]
pub struct Mind {
    tick: u64,
    direct: Recent,
    focus: Recent,
    /// Theta, alpha and beta for each channel; in the last row, for the head as a whole.
    powers: [[Recent; 3]; CHANNELS + 1],
    /// Who sent the powers, and what has been learned of the wearer.
    wearer: Option<(Source, Option<Range>)>,
    /// Who spoke last.
    heard: Option<(Source, u64)>,
    live: Option<Source>,
    contact: Option<f32>,
    taken_off: bool,
    artefact_until: u64,
    live_activity: f32,
    /// How much of the activity is the headset's and not the script's.
    trust: f32,
    activity: f32,
}

impl Mind {
    pub fn hear(&mut self, reading: &Reading) {
        let now = |value: f32| Recent(Some((value, self.tick)));
        self.heard = Some((reading.source(), self.tick));
        match *reading {
            Reading::Activity(activity) => self.direct = now(activity.clamp(0.0, 1.0)),
            Reading::Focus(focused) => self.focus = now(if focused { 0.85 } else { 0.15 }),
            Reading::Contact(contact) => self.contact = Some(contact.clamp(0.0, 1.0)),
            Reading::Worn(worn) => self.taken_off = !worn,
            Reading::Artefact => self.artefact_until = self.tick + ARTEFACT,
            Reading::Power { source, band, power } => {
                self.hear_power(source, CHANNELS, band, power)
            }
            Reading::Channel { channel, theta, alpha, beta } => {
                for (band, power) in
                    [(Band::Theta, theta), (Band::Alpha, alpha), (Band::Beta, beta)]
                {
                    self.hear_power(Source::OpenBci, usize::from(channel) % CHANNELS, band, power);
                }
            }
        }
    }

    fn hear_power(&mut self, source: Source, row: usize, band: Band, power: f32) {
        if self.wearer.is_none_or(|(wearer, _)| wearer != source) {
            // Two headsets share no scale, so the first keeps the floor until it falls silent.
            if self.powers.as_flattened().iter().any(|power| power.get(self.tick).is_some()) {
                return;
            }
            self.wearer = Some((source, None));
        }
        if source != Source::Muse || self.contact() >= POOR_CONTACT {
            self.powers[row][band as usize] = Recent(Some((power.clamp(1e-20, 1e20), self.tick)));
        }
    }

    /// The mean over the channels of beta over alpha plus theta, in octaves.
    fn engagement(&self) -> Option<f32> {
        let of_row = |row: &[Recent; 3]| {
            let [theta, alpha, beta] = row.map(|power| power.get(self.tick));
            Some(libm::log2f(beta? / (alpha? + theta?)).clamp(-12.0, 12.0))
        };
        let levels = self.powers.iter().filter_map(of_row);
        let (sum, count) =
            levels.fold((0.0, 0.0), |(sum, count), level| (sum + level, count + 1.0));
        (count > 0.0).then(|| sum / count)
    }

    /// The best of what is arriving: a plain activity, else bands, else the focus switch.
    fn measure(&mut self) -> Option<(Source, f32)> {
        let learn = self.tick >= self.artefact_until;
        let bands = self.engagement().zip(self.wearer.as_mut()).map(|(level, (source, range))| {
            (*source, range.get_or_insert(Range::around(level)).place(level, learn))
        });
        let direct = self.direct.get(self.tick).map(|activity| (Source::Plain, activity));
        direct.or(bands).or(self.focus.get(self.tick).map(|focus| (Source::OpenBci, focus)))
    }

    pub fn step(&mut self, scripted: f32) {
        let measured = self.measure();
        self.live = measured.map(|(source, _)| source);
        if let Some((_, activity)) = measured {
            if self.trust < 0.01 {
                self.live_activity = activity;
            }
            follow(&mut self.live_activity, activity, 0.4);
            follow(&mut self.trust, 1.0, 0.3);
        } else {
            follow(&mut self.trust, 0.0, 0.7);
        }
        self.activity = scripted.lerp(self.live_activity, self.trust);
        self.tick += 1;
    }

    pub fn activity(&self) -> f32 {
        self.activity
    }

    /// A Muse's contact with the skin, from 0 to 1. It is taken to be good until it says otherwise.
    pub fn contact(&self) -> f32 {
        if self.taken_off { 0.0 } else { self.contact.unwrap_or(1.0) }
    }

    pub fn link(&self) -> Link {
        match (self.live, self.heard) {
            (Some(source), _) => Link::Live(source),
            (None, None) => Link::Waiting,
            (None, Some((Source::Muse, at)))
                if self.tick < at + PATIENCE && self.contact() < POOR_CONTACT =>
            {
                Link::PoorContact(Source::Muse)
            }
            (None, Some((source, _))) => Link::Silent(source),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCRIPTED: f32 = 0.4;

    fn muse(alpha: f32, beta: f32) -> Vec<Reading> {
        let powers = [(Band::Theta, 1.0), (Band::Alpha, alpha), (Band::Beta, beta)];
        powers.map(|(band, power)| Reading::Power { source: Source::Muse, band, power }).into()
    }

    /// Repeats the readings at 10 Hz, and returns the activity after that.
    fn play(mind: &mut Mind, readings: &[Reading], seconds: f32) -> f32 {
        for tick in 0..crate::time::ticks(seconds) {
            readings.iter().filter(|_| tick % 12 == 0).for_each(|reading| mind.hear(reading));
            mind.step(SCRIPTED);
        }
        mind.activity()
    }

    #[test]
    fn with_no_headset_the_script_plays() {
        let mut mind = Mind::default();
        assert_eq!(play(&mut mind, &[], 3.0), SCRIPTED);
        assert_eq!(mind.link(), Link::Waiting);
    }

    #[test]
    fn a_plain_activity_is_used_as_it_is_and_outranks_bands() {
        let readings = [muse(9.0, 0.5), vec![Reading::Activity(0.9)]].concat();
        assert!((play(&mut Mind::default(), &readings, 3.0) - 0.9).abs() < 0.01);
    }

    #[test]
    fn bands_answer_within_seconds_in_either_order() {
        let (calm, busy) = (muse(8.0, 1.0), muse(1.0, 4.0));
        let mut mind = Mind::default();
        assert!(play(&mut mind, &calm, 2.0) < 0.25 && play(&mut mind, &busy, 2.0) > 0.85);
        let mut mind = Mind::default();
        assert!(play(&mut mind, &busy, 2.0) > 0.75 && play(&mut mind, &calm, 2.0) < 0.15);
    }

    #[test]
    fn a_wearer_far_from_the_usual_range_comes_to_use_all_of_the_scale() {
        let mut mind = Mind::default();
        let mut swing =
            || (play(&mut mind, &muse(60.0, 1.0), 5.0), play(&mut mind, &muse(60.0, 1.8), 5.0));
        let (low, high) = (0..12).map(|_| swing()).last().unwrap();
        assert!(low < 0.15 && high > 0.8, "{low} to {high}");
    }

    #[test]
    fn after_two_seconds_of_silence_it_glides_back_to_the_script() {
        let mut mind = Mind::default();
        play(&mut mind, &[Reading::Activity(1.0)], 3.0);
        assert!(play(&mut mind, &[], 1.8) > 0.99);
        assert_eq!(mind.link(), Link::Live(Source::Plain));
        assert!((0.7..0.95).contains(&play(&mut mind, &[], 0.4)));
        assert_eq!(mind.link(), Link::Silent(Source::Plain));
        assert!((play(&mut mind, &[], 4.0) - SCRIPTED).abs() < 0.01);
    }

    #[test]
    fn bad_contact_is_told_apart_from_silence_and_recovers() {
        for (bad, good) in [
            (Reading::Contact(0.0), Reading::Contact(1.0)),
            (Reading::Worn(false), Reading::Worn(true)),
        ] {
            let mut mind = Mind::default();
            play(&mut mind, &muse(1.0, 4.0), 2.0);
            mind.hear(&bad);
            assert!((play(&mut mind, &muse(1.0, 4.0), 6.0) - SCRIPTED).abs() < 0.01);
            assert_eq!(mind.link(), Link::PoorContact(Source::Muse));
            mind.hear(&good);
            assert!(play(&mut mind, &muse(1.0, 4.0), 2.0) > 0.75);
        }
    }

    #[test]
    fn one_wild_reading_does_not_deafen_it() {
        let mut mind = Mind::default();
        play(&mut mind, &muse(8.0, 1.0), 2.0);
        play(&mut mind, &muse(1.0, 4.0), 2.0);
        play(&mut mind, &muse(0.0, f32::MAX), 0.1);
        assert!(play(&mut mind, &muse(1.0, 4.0), 2.0) > 0.75);
    }
}
