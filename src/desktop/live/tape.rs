//! The tape's file. A fault in it is worth a warning, and never stops the show.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::desktop::{message, output};
use crate::input::Input;
use crate::show::tape::{RELEASE, Recorder, TapeReader};
use crate::show::{Options, Show};
use crate::time::TICKS_PER_SECOND;

pub enum Tape {
    None,
    /// The file is not touched before the first tick, so a run that fails to start spoils nothing.
    Armed(PathBuf),
    Recording(PathBuf, Recorder<File>),
    Playing(PathBuf, Box<TapeReader<BufReader<File>>>),
}

impl Tape {
    pub fn arm(path: &Path) -> Result<Self> {
        output::check(path).map(|()| Self::Armed(path.into()))
    }

    pub fn play(path: &Path) -> Result<Self> {
        let reader = load(path).with_context(|| format!("cannot replay {}", path.display()))?;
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
        match self {
            Self::Playing(_, reader) => Some(reader.inputs(tick)),
            _ => None,
        }
    }

    pub(super) fn record(&mut self, show: &Show, inputs: &[Input]) {
        if let Self::Armed(path) = self {
            match File::create(&path).and_then(|file| Recorder::start(file, show.options())) {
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

    fn stop_recording(&mut self, error: &std::io::Error) {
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
            Self::Playing(path, reader) if reader.has_broken_off() => {
                let (path, seconds) = (path.display(), ticks as f64 / TICKS_PER_SECOND as f64);
                let text = format!("{path} is cut off or damaged after {seconds:.2} seconds");
                message::warn_once("tape", text);
            }
            _ => {}
        }
    }
}

fn warn_unwritten(path: &Path, error: &std::io::Error) {
    let text = format!("the tape stops here: cannot write {}: {error}", path.display());
    message::warn_once("tape", text);
}

fn load(path: &Path) -> Result<TapeReader<BufReader<File>>> {
    let reader = TapeReader::open(BufReader::new(File::open(path)?))?;
    reader.options.tunables()?;
    if reader.release != RELEASE {
        let release: String = reader.release.chars().take(20).collect();
        let text = format!("the tape is from release {release:?}, so the film may differ");
        message::warn_once("tape release", text);
    }
    Ok(reader)
}
