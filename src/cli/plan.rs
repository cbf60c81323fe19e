//! The options that take walls from a picture.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::outputs::Named;
use super::values;
use crate::desktop::{message, plan};
use crate::grid::{Contours, Grid};
use crate::plan::Ink;

/// Solids with this many corners have about 8 million triangles.
const MAX_CORNERS: usize = 2_000_000;
/// More wall than this is seldom what was meant.
const MOST_WALL_PERCENT: usize = 90;

#[derive(Clone, Default, clap::Args)]
pub struct PlanArgs {
    /// Take the walls from the ink of a PNG, JPEG, WebP, BMP or GIF, up to 8192x8192
    #[arg(long, value_name = "PICTURE")]
    plan: Option<PathBuf>,
    /// The plan has light lines on a dark ground
    #[arg(long, requires = "plan")]
    invert: bool,
    /// Take only pixels below this lightness for dark, from 0 to 255 [default: all ink counts]
    #[arg(long, value_name = "N", requires = "plan", allow_negative_numbers = true)]
    #[arg(value_parser = values::whole(0..=u8::MAX))]
    threshold: Option<u8>,
}

impl PlanArgs {
    pub fn input(&self) -> Named<'_> {
        ("--plan", self.plan.as_deref())
    }

    /// The plan at the size that the show traces it.
    pub fn fitted(&self) -> Result<Option<Arc<Grid>>> {
        let Some(path) = &self.plan else { return Ok(None) };
        let grid = plan::read(path, self.ink())?;
        let fitted = grid.fitted().with_context(|| {
            format!("the plan {} has no lines; try --invert or --threshold", path.display())
        })?;
        self.warn_if_lopsided(path, &grid);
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
        self.warn_if_lopsided(path, &grid);
        Ok(Some(grid))
    }

    fn warn_if_lopsided(&self, path: &Path, grid: &Grid) {
        let walls = grid.cells().iter().filter(|&&cell| cell == 1).count();
        // Less ink than one line across the picture is no drawing, whatever its size.
        let (result, wants_more) = if walls < grid.width().max(grid.height()) {
            ("paper", true)
        } else if walls * 100 > grid.cells().len() * MOST_WALL_PERCENT {
            ("wall", false)
        } else {
            return;
        };
        let direction = if wants_more != self.invert { "higher" } else { "lower" };
        let advice = match (self.threshold, self.invert) {
            (Some(level), _) => format!("try a --threshold {direction} than {level}, or none"),
            (None, true) => "if its lines are dark, leave out --invert; or try --threshold".into(),
            (None, false) => "if its lines are light, add --invert; or try --threshold".into(),
        };
        let text = format!("the plan {} is nearly all {result}; {advice}", path.display());
        message::warn_once("plan", text);
    }

    fn ink(&self) -> Ink {
        Ink { invert: self.invert, threshold: self.threshold }
    }
}
