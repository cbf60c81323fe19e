//! The tape's file. A fault in it is worth a warning, and never stops the show.

use std::fmt::Display;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytes;

use crate::desktop::{message, output};
use crate::input::Input;
use crate::show::tape::{BadLine, RELEASE, Recorder, TapeReader};
use crate::show::{Options, Show};
use crate::time::TICKS_PER_SECOND;

/// An editor may have saved the tape with a byte order mark, or as UTF-16.
type Reader = TapeReader<BufReader<DecodeReaderBytes<File, Vec<u8>>>>;

pub enum Tape {
    None,
    /// The file is not touched before the first tick, so a run that fails to start spoils nothing.
    Armed(PathBuf),
    Recording(PathBuf, Recorder<File>),
    Playing(PathBuf, Box<Reader>),
}

impl Tape {
    pub fn play(path: &Path) -> Result<Self> {
        let mut reader = load(path).with_context(|| format!("cannot replay {}", path.display()))?;
        warn_of_bad_lines(path, &mut reader);
        Ok(Self::Playing(path.into(), Box::new(reader)))
    }

    /// What a tape that is playing was recorded with.
    pub fn options(&self) -> Option<&Options> {
        match self {
            Self::Playing(_, reader) => Some(&reader.options),
            _ => None,
        }
    }

    pub(super) fn replay(&mut self, tick: u64) -> Option<Vec<Input>> {
        let Self::Playing(path, reader) = self else { return None };
        let inputs = reader.inputs(tick);
        warn_of_bad_lines(path, reader);
        Some(inputs)
    }

    pub(super) fn record(&mut self, show: &Show, inputs: &[Input]) {
        if let Self::Armed(path) = self {
            match output::open(path).and_then(|file| Ok(Recorder::start(file, show.options())?)) {
                Ok(recorder) => *self = Self::Recording(path.clone(), recorder),
                Err(error) => self.stop_recording(&error),
            }
        }
        if let Self::Recording(_, recorder) = self
            && let Err(error) = recorder.tick(show.tick(), inputs)
        {
            self.stop_recording(&error);
        }
    }

    fn stop_recording(&mut self, error: &dyn Display) {
        if let Self::Armed(path) | Self::Recording(path, _) = self {
            warn_unwritten(path, error);
        }
        *self = Self::None;
    }

    /// Closes the tape of a run that lasted `ticks`.
    pub(super) fn finish(self, ticks: u64) {
        match self {
            Self::Recording(path, recorder) => {
                if let Err(error) = recorder.finish(ticks) {
                    warn_unwritten(&path, &error);
                }
            }
            Self::Playing(path, reader) => {
                let (path, seconds) = (path.display(), ticks as f64 / TICKS_PER_SECOND as f64);
                if let more @ 1.. = reader.bad_lines_left_out() {
                    message::note(format_args!("warning: {path} has {more} more bad lines"));
                }
                if reader.has_broken_off() {
                    let text = format!("{path} is cut off or damaged after {seconds:.2} seconds");
                    message::warn_once("tape", text);
                }
            }
            _ => {}
        }
    }
}

fn warn_of_bad_lines(path: &Path, reader: &mut Reader) {
    for BadLine { number, cause } in reader.take_bad_lines() {
        message::note(format_args!("warning: {}, line {number}: {cause}", path.display()));
    }
}

fn warn_unwritten(path: &Path, error: &dyn Display) {
    let text = format!("the tape stops here: cannot write {}: {error}", path.display());
    message::warn_once("tape", text);
}

fn load(path: &Path) -> Result<Reader> {
    let reader = TapeReader::open(BufReader::new(DecodeReaderBytes::new(File::open(path)?)))?;
    reader.options.tunables()?;
    if reader.release != RELEASE {
        let release: String = reader.release.chars().take(20).collect();
        let text = format!("the tape is from release {release:?}, so the film may differ");
        message::warn_once("tape release", text);
    }
    Ok(reader)
}
