//! Reads a plan from a file.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};

use crate::grid::Grid;
use crate::plan::{self, Ink};

/// Room for the largest picture with 16-bit colour and transparency, not compressed at all.
const MAX_MEGABYTES: u64 = 600;

pub fn read(path: &Path, ink: Ink) -> Result<Grid> {
    let walls = load(path).and_then(|bytes| plan::walls(&bytes, ink));
    walls.with_context(|| format!("cannot read the plan {}", path.display()))
}

fn load(path: &Path) -> Result<Vec<u8>> {
    if path.is_dir() {
        bail!("it is a folder; name a picture in it");
    }
    let file = File::open(path).map_err(|error| anyhow!("{error}; check the path"))?;
    let mut bytes = Vec::new();
    (&file).take(plan::SIGNATURE_BYTES).read_to_end(&mut bytes)?;
    plan::format(&bytes)?;
    // A pipe does not know its length, so the limit is checked before reading and after.
    let limit = MAX_MEGABYTES * 1_000_000;
    if file.metadata()?.len() > limit || file.take(limit).read_to_end(&mut bytes)? as u64 == limit {
        bail!("the file is larger than the limit of {MAX_MEGABYTES} MB; scale the picture down");
    }
    Ok(bytes)
}
