//! The hundred regions that become the house, each cut to fit its place in the blueprint.

use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use glam::{Quat, Vec2Swizzles};

use super::blueprint::{Blueprint, Course, Slot};
use super::skyline::Plot;
use crate::colour::Colour;
use crate::draw::Quality;
use crate::grid::{Maze, Outline};
use crate::mesh::{Finish, Mesh, Slab, Surface};
use crate::seed::Stream;

pub const BLOCKS: usize = 100;
/// The largest regions are the leftovers between the others, and are not cute.
const SKIPPED: usize = 2;
/// Keeps a saved house small whatever the maze.
const MOST_POINTS: usize = 30;

pub struct Block {
    pub region: usize,
    pub outline: Outline,
    pub slab: Slab,
    pub colour: Colour,
    pub metres_per_cell: f32,
    pub thickness: f32,
    pub slot: Slot,
}

/// In the order in which they are thrown.
pub fn choose(
    maze: &Maze,
    plots: &[Plot],
    blueprint: &Blueprint,
    stream: &mut Stream,
) -> Vec<Block> {
    let mut regions: Vec<usize> = (0..maze.regions.len()).collect();
    regions.sort_by_key(|&region| std::cmp::Reverse(maze.regions[region].area));
    let mut regions = regions[SKIPPED..SKIPPED + BLOCKS].to_vec();

    // The darkest go on the roof and the palest in the walls, so that even a heap reads as a house.
    regions.sort_by(|&a, &b| plots[a].tone.total_cmp(&plots[b].tone));
    let slots = blueprint.slots(BLOCKS);
    let mut places: Vec<usize> = (0..BLOCKS).collect();
    stream.shuffle(&mut places);
    places.sort_by_key(|&place| {
        [Course::Roof, Course::Foundation, Course::Wall]
            .iter()
            .position(|&course| course == slots[place].course)
    });
    let mut pairs: Vec<(usize, usize)> = places.into_iter().zip(regions).collect();
    pairs.sort_unstable();

    let fit = |(place, region): (usize, usize)| {
        let (outline, slab) = simplified(&maze.regions[region].outline, MOST_POINTS);
        let (mut slot, (min, max)) = (slots[place], outline.bounds());
        let extent = (max - min).as_vec2();
        // A block's long side goes along its slot's. It may reach a little into its neighbours'.
        let mut room = slot.size;
        if (extent.y > extent.x) != (room.y > room.x) {
            slot.rotation *= Quat::from_rotation_y(FRAC_PI_2);
            room = room.yx();
        }
        let by_area = (1.15 * room.element_product() / outline.area()).sqrt();
        let metres_per_cell = by_area.min(1.36 * (room / extent).min_element());
        let thickness =
            stream.range(0.24, 0.36) + if slot.course == Course::Roof { -0.03 } else { 0.06 };
        Block {
            region,
            outline,
            slab,
            colour: plots[region].colour,
            metres_per_cell,
            thickness,
            slot,
        }
    };
    pairs.into_iter().map(fit).collect()
}

/// A region in few enough points to throw, or to break into triangles.
pub fn simplified(outline: &Outline, most_points: usize) -> (Outline, Slab) {
    let (min, max) = outline.bounds();
    let mut candidates =
        [outline.simplified(most_points), Outline::rectangle(min, max)].into_iter();
    let checked =
        candidates.find_map(|outline| Slab::new(&outline).ok().map(|slab| (outline, slab)));
    checked.expect("a region's bounding box is a slab")
}

/// All the blocks as the parts of one mesh.
pub struct BlockMeshes {
    chamfered: Arc<Mesh>,
    plain: Arc<Mesh>,
}

impl BlockMeshes {
    pub fn new(blocks: &[Block], surface: Surface) -> Self {
        let merged = |make: fn(&Slab, f32, f32, Finish) -> Mesh| {
            let mut mesh = Mesh::default();
            for block in blocks {
                mesh.add_part(&make(
                    &block.slab,
                    block.metres_per_cell,
                    block.thickness,
                    Finish(block.colour, surface),
                ));
            }
            Arc::new(mesh)
        };
        Self { chamfered: merged(Slab::mesh), plain: merged(Slab::plain_mesh) }
    }

    pub fn at(&self, quality: Quality) -> &Arc<Mesh> {
        quality.pick(&self.plain, &self.chamfered, &self.chamfered)
    }
}
