//! The options that take walls from a picture.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use crate::desktop::plan::{self, Ink};
use crate::grid::{Contours, Grid};

/// Solids with this many corners have about 8 million triangles.
const MAX_CORNERS: usize = 2_000_000;

#[derive(Clone, Default, clap::Args)]
pub struct PlanArgs {
    /// Take the walls from the dark lines of a PNG, JPEG, BMP or GIF, up to 8192x8192
    #[arg(long, value_name = "PICTURE")]
    plan: Option<PathBuf>,
    /// The plan has light lines on a dark ground
    #[arg(long, requires = "plan")]
    invert: bool,
    /// The plan's pixels are dark below this lightness, from 0 to 255 [default: found from it]
    #[arg(long, value_name = "N", requires = "plan", allow_negative_numbers = true)]
    threshold: Option<u8>,
}

impl PlanArgs {
    /// The plan at the size that the show traces it.
    pub fn fitted(&self) -> Result<Option<Arc<Grid>>> {
        let Some(path) = &self.plan else { return Ok(None) };
        let fitted = plan::read(path, self.ink())?.fitted().with_context(|| {
            format!("the plan {} has no lines; try --invert or --threshold", path.display())
        })?;
        Ok(Some(Arc::new(fitted)))
    }

    /// The plan with a cell for every pixel, if its solids would fit in memory.
    pub fn exact(&self) -> Result<Option<Grid>> {
        let Some(path) = &self.plan else { return Ok(None) };
        let grid = plan::read(path, self.ink())?;
        let corners = Contours::count_corners(&grid);
        if corners > MAX_CORNERS {
            bail!(
                "the plan {} is too detailed: its regions have {corners} corners, and the limit is \
                 {MAX_CORNERS}; scale it down or remove its noise",
                path.display()
            );
        }
        Ok(Some(grid))
    }

    fn ink(&self) -> Ink {
        Ink { invert: self.invert, threshold: self.threshold }
    }
}
