//! The `house` of a file, in every version. Ids depend on these structs to the letter, so a new
//! key must be optional, and left out of a house that does not have it.
//!
//! Every number is whole, so that no editor can round a house into a different one.

use glam::{IVec2, Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::checks::{Checked, at_most, each, name, within};
use super::hoarding;
use crate::colour::Colour;
use crate::grid::Outline;
use crate::house::props::{Breed, FittingKind, PlantKind, SignKind, Toy};
use crate::house::{self, FARTHEST, House, MILLIONTHS, TEN_THOUSANDTHS, THOUSANDTHS};
use crate::mesh::{Slab, Stuff};
use crate::seed::Seed;

const MAX_BLOCKS: usize = 200;
const MAX_FITTINGS: usize = 100;
const MAX_PLANTS: usize = 60;
/// In all of a house's outlines together.
const MAX_POINTS: usize = 12_000;
/// A block's greatest width in metres.
const MAX_WIDTH: f32 = 50.0;

#[derive(Serialize, Deserialize)]
pub struct Lot {
    /// As text, since many JSON tools round numbers above 2^53.
    seed: String,
    style: String,
    #[serde(default, skip_serializing_if = "Stuff::is_brick")]
    made_of: Stuff,
    dog: Dog,
    dog_house: DogHouse,
    sign: Sign,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hoarding: Option<Hoarding>,
    plants: Vec<Plant>,
    fittings: Vec<Fitting>,
    blocks: Vec<Block>,
}

#[derive(Serialize, Deserialize)]
struct Dog {
    name: String,
    breed: Breed,
    toy: Toy,
}

#[derive(Serialize, Deserialize)]
struct DogHouse {
    colour: Hex,
    pose: Pose,
}

#[derive(Serialize, Deserialize)]
struct Sign {
    kind: SignKind,
    pose: Pose,
}

#[derive(Serialize, Deserialize)]
struct Hoarding {
    rows: Vec<String>,
    pose: Pose,
}

#[derive(Serialize, Deserialize)]
struct Plant {
    kind: PlantKind,
    colour: Hex,
    size_permille: i32,
    pose: Pose,
}

#[derive(Serialize, Deserialize)]
struct Fitting {
    kind: FittingKind,
    colour: Hex,
    pose: Pose,
}

#[derive(Serialize, Deserialize)]
struct Block {
    cell_um: i32,
    thickness_mm: i32,
    colour: Hex,
    pose: Pose,
    /// Each ring is x, y, x, y…: the steps to each corner from the one before, starting at 0, 0.
    rings: Vec<Vec<i32>>,
}

/// x, y and z in millimetres, then a quaternion's x, y, z and w in ten-thousandths.
#[derive(Serialize, Deserialize)]
struct Pose([i32; 7]);

/// sRGB as `#rrggbb`.
#[derive(Serialize, Deserialize)]
struct Hex(String);

impl From<&House> for Lot {
    fn from(house: &House) -> Self {
        let plant = |plant: &house::Plant| Plant {
            kind: plant.kind,
            colour: plant.colour.into(),
            size_permille: THOUSANDTHS.count(plant.size),
            pose: plant.pose.into(),
        };
        let fitting = |fitting: &house::Fitting| Fitting {
            kind: fitting.kind,
            colour: fitting.colour.into(),
            pose: fitting.pose.into(),
        };
        let block = |block: &house::Block| Block {
            cell_um: MILLIONTHS.count(block.metres_per_cell),
            thickness_mm: THOUSANDTHS.count(block.thickness),
            colour: block.colour.into(),
            pose: block.pose.into(),
            rings: block.outline.rings.iter().map(|ring| steps_around(ring)).collect(),
        };
        let House { dog, dog_house, sign, .. } = house;
        Self {
            seed: house.seed.0.to_string(),
            style: house.style.clone(),
            made_of: house.made_of,
            dog: Dog { name: dog.name.clone(), breed: dog.breed, toy: dog.toy },
            dog_house: DogHouse { colour: dog_house.colour.into(), pose: dog_house.pose.into() },
            sign: Sign { kind: sign.kind, pose: sign.pose.into() },
            hoarding: house.hoarding.as_ref().map(|hoarding| Hoarding {
                rows: hoarding::rows(&hoarding.drawing),
                pose: hoarding.pose.into(),
            }),
            plants: house.plants.iter().map(plant).collect(),
            fittings: house.fittings.iter().map(fitting).collect(),
            blocks: house.blocks.iter().map(block).collect(),
        }
    }
}

fn steps_around(ring: &[IVec2]) -> Vec<i32> {
    let before = [IVec2::ZERO].into_iter().chain(ring.iter().copied());
    ring.iter().zip(before).flat_map(|(&corner, before)| (corner - before).to_array()).collect()
}

impl From<house::Pose> for Pose {
    fn from(pose: house::Pose) -> Self {
        let [x, y, z] = pose.position.to_array().map(|part| THOUSANDTHS.count(part));
        let [i, j, k, w] = pose.rotation.to_array().map(|part| TEN_THOUSANDTHS.count(part));
        Self([x, y, z, i, j, k, w])
    }
}

impl From<Colour> for Hex {
    fn from(colour: Colour) -> Self {
        let [red, green, blue] = colour.to_srgb();
        Self(format!("#{red:02x}{green:02x}{blue:02x}"))
    }
}

impl Lot {
    pub fn check(self) -> Checked<House> {
        let numbers: usize = self.blocks.iter().flat_map(|block| &block.rings).map(Vec::len).sum();
        at_most(numbers / 2, MAX_POINTS, "outline point")?;
        let Self { dog, dog_house, sign, .. } = self;
        let seed = self.seed.parse().map_err(|_| "its seed is not a 64-bit whole number")?;
        Ok(House {
            seed: Seed(seed),
            style: name(self.style, "its style")?,
            made_of: self.made_of,
            blocks: each(self.blocks, MAX_BLOCKS, "block", Block::check)?,
            fittings: each(self.fittings, MAX_FITTINGS, "fitting", Fitting::check)?,
            plants: each(self.plants, MAX_PLANTS, "plant", Plant::check)?,
            sign: sign.check().map_err(|fault| format!("the sign: {fault}"))?,
            dog_house: dog_house.check().map_err(|fault| format!("the dog house: {fault}"))?,
            hoarding: (self.hoarding.map(Hoarding::check).transpose())
                .map_err(|fault| format!("the hoarding: {fault}"))?,
            dog: house::Dog {
                name: name(dog.name, "the dog's name")?,
                breed: dog.breed,
                toy: dog.toy,
            },
        })
    }
}

impl Hoarding {
    fn check(self) -> Checked<house::Hoarding> {
        Ok(house::Hoarding { drawing: hoarding::drawing(&self.rows)?, pose: self.pose.check()? })
    }
}

impl Block {
    fn check(self) -> Checked<house::Block> {
        let rings = self.rings.iter().map(|steps| corners(steps)).collect::<Checked<_>>()?;
        let block = house::Block {
            outline: Outline { rings },
            metres_per_cell: MILLIONTHS.value(within(self.cell_um, 100..=8_000_000, "cell_um")?),
            thickness: THOUSANDTHS.value(within(self.thickness_mm, 1..=20_000, "thickness_mm")?),
            colour: self.colour.check()?,
            pose: self.pose.check()?,
        };
        let (min, max) = block.outline.bounds();
        if (max - min).max_element() as f32 * block.metres_per_cell > MAX_WIDTH {
            return Err(format!("it is more than {MAX_WIDTH} m wide"));
        }
        Ok(block)
    }
}

fn corners(steps: &[i32]) -> Checked<Vec<IVec2>> {
    let (steps @ [_, _, _, ..], []) = steps.as_chunks() else {
        return Err("a ring needs at least three pairs of numbers".into());
    };
    let mut corner = IVec2::ZERO;
    let reach = |part| within(part, -Slab::MAX_REACH..=Slab::MAX_REACH, "a corner's place");
    let advance = |&step| {
        corner = corner.saturating_add(IVec2::from_array(step));
        Ok(IVec2::new(reach(corner.x)?, reach(corner.y)?))
    };
    steps.iter().map(advance).collect()
}

impl Fitting {
    fn check(self) -> Checked<house::Fitting> {
        let (colour, pose) = (self.colour.check()?, self.pose.check()?);
        Ok(house::Fitting { kind: self.kind, colour, pose })
    }
}

impl Plant {
    fn check(self) -> Checked<house::Plant> {
        let size = THOUSANDTHS.value(within(self.size_permille, 10..=10_000, "size_permille")?);
        let (colour, pose) = (self.colour.check()?, self.pose.check()?);
        Ok(house::Plant { kind: self.kind, colour, size, pose })
    }
}

impl Sign {
    fn check(self) -> Checked<house::Sign> {
        Ok(house::Sign { kind: self.kind, pose: self.pose.check()? })
    }
}

impl DogHouse {
    fn check(self) -> Checked<house::DogHouse> {
        Ok(house::DogHouse { colour: self.colour.check()?, pose: self.pose.check()? })
    }
}

impl Pose {
    fn check(self) -> Checked<house::Pose> {
        let [x, y, z, turn @ ..] = self.0;
        let position = Vec3::from_array([x, y, z].map(|part| THOUSANDTHS.value(part)));
        let rotation = Quat::from_array(turn.map(|part| TEN_THOUSANDTHS.value(part)));
        if position.abs().max_element() > FARTHEST {
            return Err(format!("it is more than {FARTHEST} m from the lot"));
        }
        if (rotation.length() - 1.0).abs() > 0.01 {
            return Err("its rotation is not of unit length".into());
        }
        Ok(house::Pose { position, rotation })
    }
}

impl Hex {
    fn check(self) -> Checked<Colour> {
        let digits = self.0.strip_prefix('#').filter(|digits| {
            digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
        });
        let rgb = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        rgb.map(Colour::hex).ok_or_else(|| "its colour is not written #rrggbb".into())
    }
}
