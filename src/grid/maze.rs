//! The floor plan of one run: its walls, the flock that lays them, and the regions they enclose.
//!
//! Everything is made at once and revealed by time. A *moment* runs from 0 to 1: over the whole
//! flight for the flock and its walls, and over one region's own flood for its cells.

mod brush;
mod cut;
mod flock;
mod layout;
mod manner;
mod pen;
mod picture;
mod roster;

use glam::{IVec2, Vec2};

pub use flock::Flight;
pub use manner::Manner;

use super::bits::Bits;
use super::flood::{self, FillPattern, Flood, Slice};
use super::labels::Extent;
use super::{Contours, Grid, Labels, Lids, Outline, Rect, greedy};
use crate::seed::{Seed, Stream};
use layout::Layout;
use picture::Picture;

const SIDE: usize = 1000;
/// A region of fewer cells is filled in.
const SPECK: u32 = 40;

pub struct Maze {
    pub manner: Manner,
    pub pattern: FillPattern,
    pub grid: Grid,
    /// The first leads the flock: it lays one unbroken wall, far from the edge, until 0.45 at least.
    pub flights: Vec<Flight>,
    /// They cover each wall cell once.
    pub walls: Vec<Wall>,
    /// From 200 to 250 of them; with a plan, from 102 to 400.
    pub regions: Vec<Region>,
    /// Row by row, as a share of `u16::MAX`: the moment at which a wall cell is laid, or at which
    /// an empty one is reached by its region's flood.
    pub birth: Vec<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wall {
    pub rect: Rect,
    /// It is a line of the plan, and not one that the flock added.
    pub drawn: bool,
}

pub struct Region {
    /// In cells.
    pub area: u32,
    pub bounds: Rect,
    /// In a concave region this may lie outside it; `start` never does.
    pub centroid: Vec2,
    pub outline: Outline,
    /// Places among the outline's points, turning the same way as its outer ring.
    pub lid: Vec<[u32; 3]>,
    /// The cell that its flood starts from.
    pub start: IVec2,
    /// The moment at which the last wall cell beside it is laid.
    pub closed_at: f32,
    /// They cover each of its cells once.
    pub slices: Vec<Slice>,
    /// It is the inside of a solid shape in the plan, such as a bold letter.
    pub drawn: bool,
}

impl Maze {
    /// The grid is this many cells wide and deep.
    pub const SIDE: usize = SIDE;

    /// A plan of any size is fitted to the middle of the grid, and the flock adds walls around it.
    pub fn generate(seed: Seed, plan: Option<&Grid>) -> Self {
        let seed = seed.child("maze");
        let manner = *seed.stream("manner").pick(&Manner::ALL);
        let pattern = *seed.stream("pattern").pick(&FillPattern::ALL);
        let picture = plan.and_then(Grid::fitted).map(|plan| Picture::of(&plan));
        let Layout { grid, strokes } =
            Layout::draw(manner, picture.as_ref(), seed.stream("layout"));
        let flights = flock::fly(strokes, &mut seed.stream("flock"));
        let mut birth = flock::wall_births(&flights);

        let labels = Labels::of(&grid);
        let contours = Contours::trace(&labels);
        let lids = Lids::cover(&labels, &contours);
        let mut random = seed.stream("flood");
        let mut flood = Flood::new(&labels, pattern, &mut random);
        let mut regions = Vec::with_capacity(labels.count());
        for (index, (extent, outline)) in
            labels.extents().into_iter().zip(contours.outlines()).enumerate()
        {
            let Extent { area, bounds, centroid } = extent;
            let start = spot(&labels, index, bounds, &mut random).unwrap_or(outline.rings[0][0]);
            flood.fill(cell_index(start), area, &mut birth);
            regions.push(Region {
                area,
                bounds,
                centroid,
                start,
                closed_at: closed_at(&outline, &birth),
                outline,
                lid: lids.of(index).to_vec(),
                slices: Vec::new(),
                drawn: picture.as_ref().is_some_and(|picture| picture.is_solid_at(start)),
            });
        }
        for (region, slices) in regions.iter_mut().zip(flood::slices(&labels, &birth)) {
            region.slices = slices;
        }

        let lines = picture.map_or_else(|| Bits::none(SIDE, SIDE), |picture| picture.lines);
        let added = greedy::merge(Bits::walls(&grid).without(&lines)).into_iter();
        let drawn = greedy::merge(lines).into_iter().map(|rect| Wall { rect, drawn: true });
        let walls = added.map(|rect| Wall { rect, drawn: false }).chain(drawn).collect();
        Self { manner, pattern, grid, flights, walls, regions, birth }
    }
}

fn cell_index(cell: IVec2) -> usize {
    cell.y as usize * SIDE + cell.x as usize
}

/// A cell of a region, by chance; none if the region is too thin to be hit.
fn spot(labels: &Labels, region: usize, bounds: Rect, random: &mut Stream) -> Option<IVec2> {
    // The first throws keep away from the rim, but a frame is all rim.
    let throw = |count: usize| {
        let spread = if count < 4 { 0.4 } else { 0.5 };
        let share = Vec2::new(random.spread(spread), random.spread(spread)) + 0.5;
        (bounds.min() + bounds.size() * share).as_ivec2()
    };
    (0..24).map(throw).find(|&cell| labels.region_at(cell) == Some(region))
}

fn closed_at(outline: &Outline, birth: &[u16]) -> f32 {
    let beside = outline.edges().flat_map(|(from, to)| {
        let step = (to - from).signum();
        // The cell that touches the edge's first unit from outside.
        let first = from + (step - step.perp()).min(IVec2::ZERO);
        (0..(to - from).abs().max_element()).map(move |along| first + step * along)
    });
    f32::from(beside.map(|cell| birth[cell_index(cell)]).max().unwrap_or(0)) / f32::from(u16::MAX)
}

#[cfg(test)]
mod tests;
