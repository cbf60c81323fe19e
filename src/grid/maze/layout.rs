//! Decides where the walls go: a border, a high street and the districts' edges, and then one cut
//! after another through the regions that are too large, until there are enough of them.

use glam::Vec2;

use super::brush::{self, Stroke, WALL_RADIUS};
use super::cut::{self, Cut, FAR};
use super::manner::{Manner, Town};
use super::picture::Picture;
use super::{SIDE, SPECK, pen, spot};
use crate::grid::bits::Bits;
use crate::grid::labels::Extent;
use crate::grid::{Grid, Labels};
use crate::seed::Stream;

/// The last few regions are courtyards, where there is room for them.
const COURTYARDS: usize = 9;
/// The regions that the flock adds around a plan, at the least.
const AROUND_A_PLAN: usize = 104;

pub struct Layout {
    pub grid: Grid,
    /// They pass over every wall cell. The first is the leader's.
    pub strokes: Vec<Stroke>,
}

impl Layout {
    pub fn draw(manner: Manner, picture: Option<&Picture>, mut random: Stream) -> Self {
        let town = Town::new(manner, &mut random);
        let mut layout = Self { grid: Grid::empty(SIDE, SIDE), strokes: Vec::new() };
        let wanted = match picture {
            Some(picture) => layout.frame(picture),
            None => {
                layout.open(&town.high_street);
                town.regions(&mut random)
            }
        };
        let mut surveyor = Surveyor { layout, town, picture, random };
        surveyor.lay_district_edges();
        surveyor.subdivide(wanted - COURTYARDS);
        surveyor.add_courtyards();
        surveyor.subdivide(wanted);

        let mut layout = surveyor.layout;
        let labels = Labels::of(&layout.grid);
        let extents = labels.extents();
        layout.fill(&labels.cells_of(|region| extents[region].area < SPECK));
        layout
    }

    fn open(&mut self, street: &Cut) {
        self.lay(street.points.clone());
        self.lay_border();
        if let (false, [start, second, .., before, end]) = (street.closed, &street.points[..]) {
            for (tip, inner) in [(*start, *second), (*end, *before)] {
                let way = (tip - inner).normalize();
                self.lay(cut::arm(&self.grid, tip + way * 2.0, [tip + way * FAR]).0);
            }
        }
    }

    /// Lays a plan inside a frame, and returns the number of regions to end with.
    fn frame(&mut self, picture: &Picture) -> usize {
        self.lay(ring(picture.frame.0, picture.frame.1));
        self.lay_border();
        self.fill(&picture.lines);
        // The less of the grid the picture takes, the more blocks fit around it.
        let taken = (picture.frame.1 - picture.frame.0).element_product() / (SIDE * SIDE) as f32;
        let around = AROUND_A_PLAN.max((200.0 * (1.0 - taken)) as usize);
        (picture.regions + around).min(390)
    }

    fn lay_border(&mut self) {
        self.lay(ring(Vec2::splat(1.5), Vec2::splat(SIDE as f32 - 1.5)));
    }

    fn lay(&mut self, points: Vec<Vec2>) {
        for leg in points.windows(2) {
            brush::paint(leg[0], leg[1], WALL_RADIUS, |cell, _| self.grid.cells[cell] = 1);
        }
        self.strokes.push(Stroke::wall(points));
    }

    fn fill(&mut self, cells: &Bits) {
        cells.stretches().for_each(|(columns, y)| self.grid.cells[y * SIDE..][columns].fill(1));
        self.strokes.extend(pen::trace(cells));
    }
}

fn ring(min: Vec2, max: Vec2) -> Vec<Vec2> {
    vec![min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y), min]
}

struct Surveyor<'a> {
    layout: Layout,
    town: Town,
    picture: Option<&'a Picture>,
    random: Stream,
}

impl Surveyor<'_> {
    fn subdivide(&mut self, wanted: usize) {
        let (mut strictness, mut last_count) = (1.0, 0);
        for _ in 0..60 {
            let labels = Labels::of(&self.layout.grid);
            let extents = labels.extents();
            let count = extents.iter().filter(|extent| extent.area >= SPECK).count();
            if count >= wanted {
                break;
            }
            if count == last_count {
                strictness *= 0.85;
            }
            last_count = count;

            let queue = self.by_need(&labels, &extents);
            // Regions near their final size wait until the larger ones have caught up with them.
            let spared = extents.len() - queue.len();
            let total: f32 = queue.iter().map(|&(need, _)| need).sum();
            let plainly_too_large = 2.0 * total / wanted.saturating_sub(spared).max(1) as f32;
            let (mut cuts, mut bar) = (0, 0.0);
            for (need, region) in queue {
                if count + cuts == wanted || need < bar {
                    break;
                }
                if let Some(cut) = self.best_cut(&labels, region, extents[region], strictness) {
                    self.layout.lay(cut.points);
                    bar = f32::max(bar, plainly_too_large.min(0.6 * need));
                    cuts += 1;
                }
            }
        }
    }

    fn lay_district_edges(&mut self) {
        for (index, district) in self.town.districts.iter().enumerate() {
            for _ in 0..16 {
                let Some(edge) = district.edge(&self.layout.grid, &mut self.random) else {
                    continue;
                };
                let middle = brush::locate(&edge.points, brush::length(&edge.points) / 2.0).1;
                let hidden = self.town.districts[..index].iter().any(|above| above.covers(middle))
                    || self.picture.is_some_and(|picture| picture.frames(middle));
                if !hidden && edge.room(&self.layout.grid, 0.7).is_some() {
                    self.layout.lay(edge.points);
                }
            }
        }
    }

    /// The regions that may be cut, each with how much too large it is, the neediest first.
    fn by_need(&mut self, labels: &Labels, extents: &[Extent]) -> Vec<(f32, usize)> {
        let spared = self.picture.map_or_else(Vec::new, |picture| picture.spared(labels, extents));
        let open = extents.iter().enumerate().filter(|(region, _)| !spared.contains(region));
        let mut queue: Vec<_> = open
            .map(|(region, extent)| {
                let size = self.town.grain(extent.centroid) * self.random.range(0.8, 1.25);
                (extent.area as f32 / size, region)
            })
            .collect();
        queue.sort_by(|a, b| b.0.total_cmp(&a.0));
        queue
    }

    fn best_cut(
        &mut self,
        labels: &Labels,
        region: usize,
        extent: Extent,
        strictness: f32,
    ) -> Option<Cut> {
        let grid = &self.layout.grid;
        let sound = (0..40).filter_map(|attempt| {
            let near = spot(labels, region, extent.bounds, &mut self.random)?.as_vec2();
            // A region that straddles districts may take no wall in the style of its centre.
            let centre = (attempt < 25).then_some(extent.centroid);
            let cut = self.town.propose(grid, centre, near, &mut self.random)?;
            // Keeping to the lattice may have moved it over a wall.
            let inside = labels.region_at(cut.points[1].as_ivec2()) == Some(region);
            Some((inside.then(|| cut.room(grid, strictness))??, cut))
        });
        sound.take(2).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, cut)| cut)
    }

    fn add_courtyards(&mut self) {
        let labels = Labels::of(&self.layout.grid);
        let extents = labels.extents();
        let mut queue = self.by_need(&labels, &extents);
        self.random.shuffle(&mut queue);
        let mut added = 0;
        for (_, region) in queue {
            let (grid, centre) = (&self.layout.grid, extents[region].centroid);
            if added < COURTYARDS
                && labels.region_at(centre.as_ivec2()) == Some(region)
                && let Some(ring) = self.town.courtyard(grid, centre, &mut self.random)
                && ring.room(grid, 1.2).is_some()
            {
                self.layout.lay(ring.points);
                added += 1;
            }
        }
    }
}
