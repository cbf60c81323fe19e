//! Houses for tests, made without playing a show.

use glam::{IVec2, Quat, Vec2, Vec3};
use jiff::Timestamp;

use super::{Listing, Provenance, Saved, Story};
use crate::colour::Colour;
use crate::grid::Outline;
use crate::house::props::{FittingKind, PlantKind, SignKind};
use crate::house::{Block, Dog, DogHouse, Fitting, House, Plant, Pose, Sign};
use crate::input::Speed;
use crate::seed::{Seed, Stream};

/// A house of `blocks` blocks with `corners` corners each, and nothing regular in its numbers.
pub fn house(seed: u64, blocks: usize, corners: usize) -> House {
    let stream = &mut Seed(seed).stream("sample");
    let block = |stream: &mut Stream| Block {
        outline: star(stream, corners),
        metres_per_cell: stream.range(0.005, 0.02),
        thickness: stream.range(0.2, 0.8),
        colour: colour(stream),
        pose: pose(stream),
    };
    let fitting = |stream: &mut Stream| Fitting {
        kind: *stream.pick(&FittingKind::ALL),
        colour: colour(stream),
        pose: pose(stream),
    };
    let plant = |stream: &mut Stream| Plant {
        kind: *stream.pick(&PlantKind::ALL),
        colour: colour(stream),
        size: stream.range(0.7, 1.4),
        pose: pose(stream),
    };
    House {
        seed: Seed(seed),
        style: "tower".into(),
        made_of: Default::default(),
        blocks: (0..blocks).map(|_| block(stream)).collect(),
        fittings: (0..blocks.div_ceil(4)).map(|_| fitting(stream)).collect(),
        plants: (0..blocks.div_ceil(7)).map(|_| plant(stream)).collect(),
        sign: Sign { kind: *stream.pick(&SignKind::ALL), pose: pose(stream) },
        dog_house: DogHouse { colour: colour(stream), pose: pose(stream) },
        dog: Dog::choose(Seed(seed)),
        hoarding: None,
    }
}

/// A small house that was saved `seed` minutes into 2026.
pub fn saved(seed: u64) -> Saved {
    let saved_at = Timestamp::from_second(1_767_225_600 + 60 * seed as i64).unwrap();
    let made = Provenance { film: Some(story()), ..Provenance::this_release(Speed::Normal) };
    Saved { house: house(seed, 3, 6).rounded(), saved_at, made: Some(made) }
}

pub fn story() -> Story {
    let facts = [
        "131 m², generously spread",
        "Ceilings up to 4.2 m, in places",
        "71 blocks styled by one small bird",
        "Flawless annexe for Knödel",
    ];
    let listing = Listing {
        headline: "Airy villa, rarely available".into(),
        facts: facts.map(String::from).into(),
        price: "€612,999".into(),
    };
    let [world, place, finale] = ["paper", "suburb", "bird"].map(String::from);
    Story { world, place, finale, stands: false, listing }
}

fn star(stream: &mut Stream, corners: usize) -> Outline {
    let centre = IVec2::new(stream.below(1000) as i32, stream.below(1000) as i32);
    let corner = |index: usize| {
        let angle = std::f32::consts::TAU * index as f32 / corners as f32;
        centre + (Vec2::from_angle(angle) * stream.range(30.0, 120.0)).as_ivec2()
    };
    Outline { rings: vec![(0..corners).map(corner).collect()] }
}

fn colour(stream: &mut Stream) -> Colour {
    Colour(stream.in_cube().abs())
}

fn pose(stream: &mut Stream) -> Pose {
    let rotation = Quat::from_axis_angle(stream.direction(), stream.spread(3.0));
    Pose::new((stream.in_cube() + Vec3::Y) * 6.0, rotation)
}
