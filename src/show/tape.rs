//! The tape: a run's options and every input with its tick, as lines of JSON.
//!
//! Lines are written as they happen and read as they are needed, so a tape of any length takes no
//! memory, and one that a crash cut off is good up to its last whole line. A line that an
//! editor has spoilt is noted and passed over.

mod lines;

use std::io::{self, BufRead, Write};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

pub use lines::BadLine;

use self::lines::Lines;
use super::Options;
use crate::input::Input;
use crate::storyboard::SLOTS;
use crate::time::TICKS_PER_SECOND;

const FORMAT: &str = "hausgeist tape";
const VERSION: u32 = 1;
pub const RELEASE: &str = env!("CARGO_PKG_VERSION");
const RELEASE_WITH_ONE_TIMELINE: &str = "0.1.0";
/// The first line may hold a plan; any other holds one tick.
const LONGEST_HEADER: u64 = 128 << 20;
const LONGEST_LINE: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
struct Header<O> {
    format: String,
    version: u32,
    release: String,
    options: O,
}

#[derive(Serialize, Deserialize)]
struct Entry<I> {
    tick: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    inputs: Option<I>,
    /// The run ended before this tick.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    end: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum TapeError {
    #[error("it is not a Hausgeist tape; --record makes one")]
    NotATape,
    #[error(
        "it is a tape of version {0}, and this release plays version {VERSION}; use a newer one"
    )]
    Version(u32),
    #[error("its first line is damaged")]
    Header(#[from] serde_json::Error),
    #[error("its length is not from {} to {} seconds", SLOTS.start(), SLOTS.end())]
    Length,
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub struct Recorder<W>(W);

impl<W: Write> Recorder<W> {
    pub fn start(out: W, options: &Options) -> io::Result<Self> {
        let (format, release) = (FORMAT.into(), RELEASE.into());
        let mut recorder = Self(out);
        recorder.line(&Header { format, version: VERSION, release, options })?;
        Ok(recorder)
    }

    /// Notes a tick's inputs. A quiet run still gets a line a second, to show how far it went.
    pub fn tick(&mut self, tick: u64, inputs: &[Input]) -> io::Result<()> {
        if inputs.is_empty() && !(tick + 1).is_multiple_of(TICKS_PER_SECOND) {
            return Ok(());
        }
        self.line(&Entry { tick, inputs: Some(inputs).filter(|all| !all.is_empty()), end: false })
    }

    /// Marks the end of a run that lasted `ticks`.
    pub fn finish(mut self, ticks: u64) -> io::Result<W> {
        self.line(&Entry::<()> { tick: ticks, inputs: None, end: true })?;
        Ok(self.0)
    }

    fn line(&mut self, value: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(value)?;
        line.push(b'\n');
        self.0.write_all(&line)
    }
}

pub struct TapeReader<R> {
    pub options: Options,
    /// The release that recorded it. Another one may play the same seed differently.
    pub release: String,
    lines: Lines<R>,
    /// None once the tape has broken off.
    next: Option<Entry<Vec<Input>>>,
}

impl<R: BufRead> TapeReader<R> {
    pub fn open(input: R) -> Result<Self, TapeError> {
        let mut lines = Lines::new(input);
        let line = lines.next(LONGEST_HEADER)?.unwrap_or_default();
        let outline: Header<IgnoredAny> = match serde_json::from_slice(&line) {
            Err(damage) if String::from_utf8_lossy(&line).contains(FORMAT) => Err(damage)?,
            outline => outline.map_err(|_| TapeError::NotATape)?,
        };
        if outline.format != FORMAT {
            return Err(TapeError::NotATape);
        }
        if outline.version != VERSION {
            return Err(TapeError::Version(outline.version));
        }
        let Header::<Options> { mut options, release, .. } = lines.parse(&line)?;
        if options.length.is_some_and(|seconds| !SLOTS.contains(&seconds)) {
            return Err(TapeError::Length);
        }
        // Its inputs were timed to those scenes.
        if release == RELEASE_WITH_ONE_TIMELINE {
            options.use_usual_timing();
        }
        let mut reader = Self { options, release, lines, next: None };
        reader.next = reader.read_entry(0);
        Ok(reader)
    }

    /// The inputs of a tick. Ticks must be asked for one after another.
    pub fn inputs(&mut self, tick: u64) -> Vec<Input> {
        let Some(entry) = self.next.take_if(|entry| entry.tick == tick && !entry.end) else {
            return Vec::new();
        };
        self.next = self.read_entry(tick + 1);
        entry.inputs.unwrap_or_default()
    }

    /// Whether the recorded run never played this tick, as far as the tape can tell.
    pub fn is_over(&self, tick: u64) -> bool {
        self.next.as_ref().is_none_or(|entry| entry.end && tick >= entry.tick)
    }

    /// Whether it stopped before its end mark.
    pub fn has_broken_off(&self) -> bool {
        self.next.is_none()
    }

    /// The bad lines that have been met since the last call.
    pub fn take_bad_lines(&mut self) -> Vec<BadLine> {
        self.lines.take_noted()
    }

    /// How many more there were than it has given.
    pub fn bad_lines_left_out(&self) -> u64 {
        self.lines.not_noted()
    }

    fn read_entry(&mut self, earliest: u64) -> Option<Entry<Vec<Input>>> {
        let lines = &mut self.lines;
        let entry = loop {
            let line = lines.next(LONGEST_LINE).map_err(|error| lines.note(error)).ok()??;
            match lines.parse::<Entry<Vec<Input>>>(&line) {
                Ok(entry) if entry.tick >= earliest => break entry,
                Ok(Entry { tick, .. }) => {
                    lines.note(format_args!("tick {tick} is not after tick {}", earliest - 1));
                }
                // The parser counts lines from this one.
                Err(error) => lines.note(error.to_string().replace(" line 1 column", " column")),
            }
        };
        if entry.end && entry.inputs.is_some() {
            lines.note("the end mark cannot have inputs");
        }
        if entry.end && matches!(lines.next(LONGEST_LINE), Ok(Some(_))) {
            lines.note("it and the rest come after the end mark");
        }
        Some(entry)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::{Band, Reading, Source, Speed};
    use crate::seed::Seed;
    use crate::storyboard::SceneName;

    const VERSION_1: &str = include_str!("tape/version-1.tape");

    /// Every input on a tape with its tick, and how many ticks it plays.
    fn play(tape: &[u8]) -> (Vec<(u64, Input)>, u64) {
        let mut reader = TapeReader::open(tape).unwrap();
        let (mut heard, mut tick) = (Vec::new(), 0);
        while !reader.is_over(tick) {
            heard.extend(reader.inputs(tick).into_iter().map(|input| (tick, input)));
            tick += 1;
        }
        (heard, tick)
    }

    #[test]
    fn a_tape_gives_back_its_options_its_inputs_to_the_bit_and_its_length() {
        let options =
            Options { looping: true, length: Some(171.3), ..Options::new(Seed(u64::MAX)) };
        let mut stream = Seed(1).stream("tape");
        let mut recorder = Recorder::start(Vec::new(), &options).unwrap();
        let mut said = Vec::new();
        for tick in 0..5000 {
            let count = stream.below(12).saturating_sub(9);
            let inputs: Vec<_> =
                (0..count).map(|_| Input::Headset(Reading::Activity(stream.unit()))).collect();
            recorder.tick(tick, &inputs).unwrap();
            said.extend(inputs.into_iter().map(|input| (tick, input)));
        }
        let tape = recorder.finish(5000).unwrap();
        assert_eq!(TapeReader::open(&tape[..]).unwrap().options, options);
        assert_eq!(play(&tape), (said, 5000));
    }

    #[test]
    fn a_version_1_tape_still_plays() {
        let options = TapeReader::open(VERSION_1.as_bytes()).unwrap().options;
        assert_eq!((options.seed, options.scene), (Seed(7), Some(SceneName::Neurons)));
        assert_eq!(options.tunables().unwrap().get("neurons.count"), 300.0);
        assert!(options.tunables().unwrap().film.has_usual_timing());
        let (heard, ticks) = play(VERSION_1.as_bytes());
        assert_eq!((heard.len(), ticks), (12, 300));
        let beta = Reading::Power { source: Source::Muse, band: Band::Beta, power: 1.5 };
        assert_eq!(heard[1], (12, Input::Headset(beta)));
        assert_eq!(heard[10], (200, Input::Speed(Speed::Fast)));
    }

    #[test]
    fn a_tape_cut_off_anywhere_plays_up_to_its_last_whole_line() {
        let (whole, _) = play(VERSION_1.as_bytes());
        let mut lengths = Vec::new();
        for cut in VERSION_1.find('\n').unwrap()..=VERSION_1.len() {
            let (heard, ticks) = play(&VERSION_1.as_bytes()[..cut]);
            assert!(heard.iter().eq(whole.iter().filter(|(tick, _)| *tick < ticks)));
            lengths.push(ticks);
        }
        lengths.dedup();
        assert_eq!(lengths, [0, 1, 13, 25, 120, 201, 240, 300]);
    }

    #[test]
    fn a_line_whose_time_runs_backwards_is_passed_over() {
        let (heard, ticks) = play(VERSION_1.replace(r#""tick":200"#, r#""tick":20"#).as_bytes());
        assert_eq!((heard.len(), ticks), (10, 300));
    }

    #[test]
    fn other_files_and_newer_tapes_are_refused_by_name() {
        let open = |text: &str| TapeReader::open(text.as_bytes()).err();
        assert!(matches!(open(""), Some(TapeError::NotATape)));
        assert!(matches!(open(r#"{"seed": 7, "speed": "normal"}"#), Some(TapeError::NotATape)));
        assert!(matches!(open(&VERSION_1[..60]), Some(TapeError::Header(_))));
        let endless = VERSION_1.replace(r#""loop":"#, r#""length":1e30,"loop":"#);
        assert!(matches!(open(&endless), Some(TapeError::Length)));
        let newer = VERSION_1.replace(r#""version":1"#, r#""version":2"#).replace("seed", "germ");
        assert!(matches!(open(&newer), Some(TapeError::Version(2))));
    }
}
