//! `hausgeist FILE…`: what dropping files on the executable does. They go by their contents.

use std::ffi::OsString;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::Usage;
use crate::desktop::store;
use crate::show::tape::{TapeError, TapeReader};

#[derive(Default)]
pub struct Dropped {
    pub houses: Vec<PathBuf>,
    /// The option that a picture or a tape stands for.
    pub option: Option<[OsString; 2]>,
}

impl Dropped {
    /// Fails before anything is done if one of them is of no use.
    pub fn sort(files: &[PathBuf]) -> Result<Self> {
        let mut dropped = Self::default();
        for file in files {
            let cannot = || format!("cannot use {}", file.display());
            let Some(option) = option_for(file).with_context(cannot)? else {
                dropped.houses.push(file.clone());
                continue;
            };
            if dropped.option.replace([option.into(), std::path::absolute(file)?.into()]).is_some()
            {
                return Err(Usage("give one picture or one tape at a time".into()).into());
            }
        }
        Ok(dropped)
    }
}

/// None for a house.
fn option_for(path: &Path) -> Result<Option<&'static str>> {
    if path.is_dir() {
        bail!("it is a folder; give the files in it");
    }
    let open = || File::open(path).map(BufReader::new);
    if image::ImageReader::new(open()?).with_guessed_format()?.format().is_some() {
        return Ok(Some("--plan"));
    }
    if !matches!(TapeReader::open(open()?), Err(TapeError::NotATape)) {
        return Ok(Some("--replay"));
    }
    match store::read(path) {
        Ok(_) => Ok(None),
        Err(fault) if fault.is_no_house() => bail!("it is not a house, a picture or a tape"),
        Err(fault) => Err(fault.into_cause()),
    }
}

/// A mistyped command would otherwise be taken for a file.
pub fn existing(path: PathBuf) -> Result<PathBuf, &'static str> {
    let advice = "there is no such file, and the commands are play, browse, simulate, capture, \
        blocks, houses and bench";
    path.exists().then_some(path).ok_or(advice)
}
