//! What a house is: the lot as it came to rest, as plain data.
//!
//! Everything is placed in the lot's frame: metres, y up, the lawn at y = 0, the front to +z.

pub mod export;
pub mod format;
mod hoarding;
pub mod homes;
pub mod model;
pub mod neighbourhood;
pub mod props;

use glam::{Affine3A, Quat, Vec3};

use crate::colour::Colour;
use crate::grid::Outline;
use crate::mesh::Stuff;
use crate::seed::Seed;
pub use hoarding::Hoarding;
pub use props::Dog;
use props::{FittingKind, PlantKind, SignKind};

/// The side of the square lot, which is centred on the origin.
pub const LOT_SIZE: f32 = 24.0;
/// From the middle of the lot to each of its edges.
pub const LOT_REACH: f32 = LOT_SIZE / 2.0;
/// Nothing is kept farther than this from the lot, along any axis.
const FARTHEST: f32 = 1000.0;

#[derive(Clone, Debug, PartialEq)]
pub struct House {
    pub seed: Seed,
    /// What the architect was aiming for, such as "tower".
    pub style: String,
    pub made_of: Stuff,
    pub blocks: Vec<Block>,
    pub fittings: Vec<Fitting>,
    pub plants: Vec<Plant>,
    pub sign: Sign,
    pub dog_house: DogHouse,
    pub dog: Dog,
    /// Only a house that was built from a plan has one.
    pub hoarding: Option<Hoarding>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
}

/// A region of the maze as a `mesh::Slab`.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    /// Simplified, in cells.
    pub outline: Outline,
    pub metres_per_cell: f32,
    pub thickness: f32,
    pub colour: Colour,
    pub pose: Pose,
}

/// Furniture, a door, a window or a chimney.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fitting {
    pub kind: FittingKind,
    pub colour: Colour,
    pub pose: Pose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plant {
    pub kind: PlantKind,
    pub colour: Colour,
    /// Scales the plant's natural size.
    pub size: f32,
    pub pose: Pose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sign {
    pub kind: SignKind,
    pub pose: Pose,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DogHouse {
    pub colour: Colour,
    pub pose: Pose,
}

impl House {
    /// The same house with every number rounded to what a file keeps. Freeze this one: it is
    /// exactly what a later run loads.
    pub fn rounded(mut self) -> Self {
        let colour = |colour: Colour| Colour::from_srgb(colour.to_srgb());
        for block in &mut self.blocks {
            block.metres_per_cell = MILLIONTHS.round(block.metres_per_cell);
            block.thickness = THOUSANDTHS.round(block.thickness);
            block.colour = colour(block.colour);
            block.pose = block.pose.rounded();
        }
        for fitting in &mut self.fittings {
            fitting.colour = colour(fitting.colour);
            fitting.pose = fitting.pose.rounded();
        }
        for plant in &mut self.plants {
            plant.colour = colour(plant.colour);
            plant.size = THOUSANDTHS.round(plant.size);
            plant.pose = plant.pose.rounded();
        }
        self.sign.pose = self.sign.pose.rounded();
        self.dog_house.colour = colour(self.dog_house.colour);
        self.dog_house.pose = self.dog_house.pose.rounded();
        self.hoarding.iter_mut().for_each(|hoarding| hoarding.pose = hoarding.pose.rounded());
        self
    }

    pub fn blocks_on_lot(&self) -> usize {
        self.blocks.iter().filter(|block| block.pose.is_on_lot()).count()
    }
}

impl Pose {
    pub fn new(position: Vec3, rotation: Quat) -> Self {
        Self { position, rotation }
    }

    pub fn transform(self) -> Affine3A {
        Affine3A::from_rotation_translation(self.rotation.normalize(), self.position)
    }

    fn is_on_lot(self) -> bool {
        self.position.x.abs().max(self.position.z.abs()) <= LOT_REACH && self.position.y >= 0.0
    }

    /// The rotation is left a hair off unit length, so that rounding twice changes nothing.
    fn rounded(self) -> Self {
        let place = |part| THOUSANDTHS.round(part).clamp(-FARTHEST, FARTHEST);
        let rotation = if self.rotation.is_finite() { self.rotation } else { Quat::IDENTITY };
        let rotation = rotation.to_array().map(|part| TEN_THOUSANDTHS.round(part));
        Self::new(self.position.map(place), Quat::from_array(rotation))
    }
}

/// How many whole steps a file counts in one unit.
#[derive(Clone, Copy)]
struct Steps(f64);

const THOUSANDTHS: Steps = Steps(1e3);
const TEN_THOUSANDTHS: Steps = Steps(1e4);
const MILLIONTHS: Steps = Steps(1e6);

impl Steps {
    fn count(self, value: f32) -> i32 {
        (f64::from(value) * self.0).round() as i32
    }

    fn value(self, count: i32) -> f32 {
        (f64::from(count) / self.0) as f32
    }

    fn round(self, value: f32) -> f32 {
        self.value(self.count(value))
    }
}
