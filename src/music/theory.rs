//! Keys, chords and the leading of voices. Pitches are MIDI numbers: 60 is middle C.

use serde::Deserialize;

pub type Pitch = i32;

pub fn hertz(pitch: f32) -> f32 {
    440.0 * libm::exp2f((pitch - 69.0) / 12.0)
}

/// The same note in the octave that starts at `lowest`.
pub fn fold(pitch: Pitch, lowest: Pitch) -> Pitch {
    lowest + (pitch - lowest).rem_euclid(12)
}

/// Some of the twelve notes, in every octave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tones(u16);

impl Tones {
    pub fn of(root: Pitch, intervals: &[i32]) -> Self {
        intervals.iter().fold(Self(0), |tones, interval| tones.with(root + interval))
    }

    pub fn with(self, pitch: Pitch) -> Self {
        Self(self.0 | 1 << pitch.rem_euclid(12))
    }

    pub fn without(self, pitch: Pitch) -> Self {
        Self(self.0 & !(1 << pitch.rem_euclid(12)))
    }

    pub fn has(self, pitch: Pitch) -> bool {
        self.with(pitch) == self
    }

    /// These tones upwards, from `lowest` on.
    pub fn ladder(self, lowest: Pitch) -> impl Iterator<Item = Pitch> {
        (lowest..).filter(move |&pitch| self.has(pitch))
    }

    pub fn rung(self, lowest: Pitch, index: usize) -> Pitch {
        self.ladder(lowest).nth(index).expect("a ladder has no top")
    }

    /// The first tone above `pitch` if `direction` is 1, or below it if -1.
    pub fn next(self, pitch: Pitch, direction: i32) -> Pitch {
        (1..=12).map(|far| pitch + far * direction).find(|&to| self.has(to)).unwrap_or(pitch)
    }

    pub fn nearest(self, pitch: Pitch) -> Pitch {
        let around = (0..=6).flat_map(|far| [pitch - far, pitch + far]);
        around.into_iter().find(|&to| self.has(to)).unwrap_or(pitch)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Ionian,
    Dorian,
    Lydian,
    Mixolydian,
    Aeolian,
}

impl Mode {
    fn intervals(self) -> [i32; 7] {
        match self {
            Mode::Ionian => [0, 2, 4, 5, 7, 9, 11],
            Mode::Dorian => [0, 2, 3, 5, 7, 9, 10],
            Mode::Lydian => [0, 2, 4, 6, 7, 9, 11],
            Mode::Mixolydian => [0, 2, 4, 5, 7, 9, 10],
            Mode::Aeolian => [0, 2, 3, 5, 7, 8, 10],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub tonic: Pitch,
    pub mode: Mode,
}

impl Key {
    /// Its five notes with no semitone among them.
    pub fn pentatonic(self) -> Tones {
        let is_major = self.mode.intervals().contains(&4);
        Tones::of(self.tonic, if is_major { &[0, 2, 4, 7, 9] } else { &[0, 3, 5, 7, 10] })
    }
}

/// A chord in any key, such as `bVI`, `ii7` or `Vsus`. Capitals are major.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numeral {
    degree: usize,
    flat: bool,
    /// Semitones above the root; 5 for a suspension.
    third: i32,
    /// A sixth or a seventh, if one is written.
    added: Option<i32>,
}

impl Numeral {
    fn parse(text: &str) -> Option<Self> {
        let name = text.trim_start_matches('b');
        let (roman, suffix) = name.split_at(name.find(['s', '6', '7']).unwrap_or(name.len()));
        let romans = ["i", "ii", "iii", "iv", "v", "vi", "vii"];
        let degree = romans.iter().position(|known| known.eq_ignore_ascii_case(roman))?;
        let third = if roman == romans[degree] { 3 } else { 4 };
        let (third, added) = match suffix {
            "" => (third, None),
            "sus" => (5, None),
            "6" => (third, Some(9)),
            "7" => (third, Some(10)),
            _ => return None,
        };
        Some(Self { degree, flat: name != text, third, added })
    }

    pub fn in_key(self, key: Key) -> Chord {
        let root = Mode::Ionian.intervals()[self.degree] - i32::from(self.flat);
        // A borrowed chord bends the scale's notes of the same letters to its own.
        let mut scale = key.mode.intervals();
        let letter = |interval| [0, 0, 0, 2, 2, 3, 0, 4, 0, 5, 6][interval as usize];
        for interval in [0, self.third, 7].into_iter().chain(self.added) {
            scale[(self.degree + letter(interval)) % 7] = (root + interval) % 12;
        }
        let (root, scale) = (key.tonic + root, Tones::of(key.tonic, &scale));
        let triad = Tones::of(root, &[0, self.third, 7]);
        // A ninth on a major chord and a seventh on a minor one add colour and no semitone.
        let colours = if self.third == 4 { [2, 10, 9] } else { [10, 2, 9] };
        let colour = self.added.or(colours.into_iter().find(|colour| scale.has(root + colour)));
        Chord { root, triad, tones: triad.with(root + colour.unwrap_or(0)), scale }
    }
}

/// Numerals with spaces between them.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Progression(pub Vec<Numeral>);

impl TryFrom<String> for Progression {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let parse = |word| Numeral::parse(word).ok_or(format!("{word:?} is not a chord"));
        text.split(' ').map(parse).collect::<Result<_, _>>().map(Self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub root: Pitch,
    pub triad: Tones,
    /// The triad and one note of colour.
    pub tones: Tones,
    /// The seven notes that a line may pass through.
    pub scale: Tones,
}

pub type Voicing = [Pitch; 4];

/// Four voices on four tones, each as near as it can be to where it was, and about `centre`.
pub fn lead_voices(from: Voicing, tones: Tones, centre: Pitch) -> Voicing {
    let close: Voicing = std::array::from_fn(|voice| tones.rung(centre - 11, voice));
    let raise = |raised: i32| {
        let mut voicing: Voicing = std::array::from_fn(|at| close[at] + 12 * (raised >> at & 1));
        voicing.sort_unstable();
        voicing
    };
    let cost = |to: &Voicing| {
        let travel: i32 = from.iter().zip(to).map(|(from, to)| (from - to).abs()).sum();
        let drift = (to.iter().sum::<i32>() - 4 * centre).abs();
        let mud = if to[1] - to[0] < 3 { 14 } else { 0 };
        let rub = if to[3] - to[2] < 2 { 14 } else { 0 };
        2 * travel + drift + mud + rub
    };
    (0..16).map(raise).min_by_key(cost).expect("there are sixteen voicings")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chord(numeral: &str, mode: Mode) -> Chord {
        Numeral::parse(numeral).unwrap().in_key(Key { tonic: 60, mode })
    }

    #[test]
    fn numerals_spell_their_chords() {
        assert_eq!(chord("bVI", Mode::Aeolian).tones, Tones::of(0, &[8, 0, 3, 10]));
        assert_eq!(chord("ii7", Mode::Ionian).tones, Tones::of(0, &[2, 5, 9, 0]));
        assert_eq!(chord("Vsus", Mode::Ionian).triad, Tones::of(0, &[7, 0, 2]));
        assert!(Progression::try_from("I VIII".to_owned()).unwrap_err().contains("VIII"));
    }

    #[test]
    fn a_major_dominant_in_a_minor_key_raises_the_leading_note() {
        assert_eq!(chord("V", Mode::Aeolian).scale, Tones::of(0, &[0, 2, 3, 5, 7, 8, 11]));
    }

    #[test]
    fn voices_keep_common_tones_and_move_the_rest_by_step() {
        let voicing = lead_voices([57, 60, 64, 67], chord("IV", Mode::Ionian).tones, 62);
        assert_eq!(voicing, [57, 60, 65, 67]);
    }
}
