//! The things that come with a house: fittings, plants, a road sign, and a dog with its toy.
//!
//! Each mesh stands on the origin and faces +z.
//!
//! House files store these kinds by their serde names, so a variant is never renamed or removed.

mod breeds;
pub mod finishes;
mod furniture;
mod garden;
mod gear;
mod joinery;
mod kennel;
mod puppet;
mod toys;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use gear::Gear;
pub use kennel::{DOG_HOUSE_BOX, dog_house};
pub use puppet::{Acting, Puppet};

use crate::assets;
use crate::colour::Colour;
use crate::mesh::shapes::{Detail, Kit};
use crate::mesh::{Bounds, Mesh};
use crate::seed::Seed;

/// Props are modelled at life size and then enlarged, to read beside blocks two metres wide.
const LARGER_THAN_LIFE: f32 = 1.4;

/// Declares an enum with `ALL`, its variants in order, and `name`, what a person calls each.
macro_rules! kinds {
    ($(#[$doc:meta])* $kind:ident { $($variant:ident => $name:literal,)+ }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $kind {
            $($variant,)+
        }

        impl $kind {
            #[allow(dead_code, reason = "only tests need all the plants")]
            pub const ALL: [Self; [$($name),+].len()] = [$(Self::$variant),+];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }
        }
    };
}

kinds! {
    /// Furniture, and the joinery that makes a heap read as a house.
    FittingKind {
        Sofa => "sofa",
        Bed => "bed",
        Bathtub => "bathtub",
        Piano => "piano",
        Fridge => "fridge",
        Toilet => "toilet",
        Table => "table",
        Chair => "chair",
        FloorLamp => "floor lamp",
        Wardrobe => "wardrobe",
        Television => "television",
        WashingMachine => "washing machine",
        Door => "door",
        Window => "window",
        Chimney => "chimney",
        Weathervane => "weathervane",
        BrokenWindow => "broken window",
        Fence => "fence",
    }
}

impl FittingKind {
    pub fn is_furniture(self) -> bool {
        self < Self::Door
    }

    pub fn mesh(self, colour: Colour, detail: Detail) -> Mesh {
        let recipe = match self {
            Self::Sofa => furniture::sofa,
            Self::Bed => furniture::bed,
            Self::Bathtub => furniture::bathtub,
            Self::Piano => furniture::piano,
            Self::Fridge => furniture::fridge,
            Self::Toilet => furniture::toilet,
            Self::Table => furniture::table,
            Self::Chair => furniture::chair,
            Self::FloorLamp => furniture::floor_lamp,
            Self::Wardrobe => furniture::wardrobe,
            Self::Television => furniture::television,
            Self::WashingMachine => furniture::washing_machine,
            Self::Door => joinery::door,
            Self::Window => joinery::window,
            Self::Chimney => joinery::chimney,
            Self::Weathervane => joinery::weathervane,
            Self::BrokenWindow => joinery::broken_window,
            Self::Fence => joinery::fence,
        };
        let mut kit = Kit::new(detail);
        recipe(&mut kit, colour);
        kit.scaled(LARGER_THAN_LIFE)
    }

    /// A few boxes that fill the mesh, for its collider.
    pub fn boxes(self) -> Vec<Bounds> {
        // Each is centred on x = 0: its width, its bottom and top, its back and front.
        let boxes: &[[f32; 5]] = match self {
            Self::Sofa => &[[1.98, 0.0, 0.6, -0.45, 0.46], [1.76, 0.6, 0.98, -0.44, -0.1]],
            Self::Bed => &[[1.45, 0.0, 0.63, -1.03, 1.03], [1.45, 0.63, 1.05, -1.03, -0.9]],
            Self::Bathtub => &[[1.2, 0.0, 0.3, -0.32, 0.32], [1.7, 0.3, 0.7, -0.43, 0.43]],
            Self::Piano => &[[1.48, 0.0, 0.78, -0.35, 0.34], [1.5, 0.78, 1.27, -0.36, 0.06]],
            Self::Fridge => &[[0.78, 0.0, 1.63, -0.36, 0.36]],
            Self::Toilet => &[[0.48, 0.0, 0.48, -0.38, 0.4], [0.58, 0.48, 0.93, -0.41, -0.13]],
            Self::Table => &[[1.28, 0.0, 0.68, -0.36, 0.36], [1.5, 0.68, 0.79, -0.47, 0.47]],
            Self::Chair => &[[0.5, 0.0, 0.5, -0.25, 0.25], [0.54, 0.5, 1.0, -0.31, -0.19]],
            Self::FloorLamp => &[
                [0.4, 0.0, 0.1, -0.2, 0.2],
                [0.1, 0.1, 1.22, -0.05, 0.05],
                [0.54, 1.22, 1.7, -0.27, 0.27],
            ],
            Self::Wardrobe => &[[1.18, 0.0, 1.88, -0.3, 0.33]],
            Self::Television => &[[0.9, 0.0, 0.98, -0.27, 0.29]],
            Self::WashingMachine => &[[0.74, 0.0, 0.92, -0.34, 0.38]],
            Self::Door => &[[1.6, 0.0, 0.16, -0.45, 0.45], [1.34, 0.16, 2.35, -0.14, 0.14]],
            Self::Window | Self::BrokenWindow => {
                &[[1.2, 0.0, 0.3, -0.17, 0.32], [1.7, 0.2, 1.38, -0.13, 0.13]]
            }
            Self::Chimney => &[[0.84, 0.0, 1.33, -0.33, 0.33], [0.68, 1.33, 1.74, -0.14, 0.14]],
            Self::Weathervane => &[[0.54, 0.0, 0.2, -0.27, 0.27], [0.5, 0.2, 1.55, -0.07, 0.07]],
            Self::Fence => &[[1.7, 0.0, 0.7, -0.07, 0.07]],
        };
        let enlarged = |&[width, bottom, top, back, front]: &[f32; 5]| Bounds {
            min: Vec3::new(-width / 2.0, bottom, back) * LARGER_THAN_LIFE,
            max: Vec3::new(width / 2.0, top, front) * LARGER_THAN_LIFE,
        };
        boxes.iter().map(enlarged).collect()
    }
}

kinds! {
    PlantKind {
        Bush => "bush",
        Topiary => "topiary",
        Fir => "fir",
        FruitTree => "fruit tree",
        Sunflowers => "sunflowers",
        Tulips => "tulips",
        Cactus => "cactus",
        Dent => "dent",
    }
}

impl PlantKind {
    /// `colour` is that of the flowers or the pot.
    pub fn mesh(self, colour: Colour, detail: Detail) -> Mesh {
        let mut kit = Kit::new(detail);
        garden::plant(&mut kit, self, colour);
        kit.scaled(LARGER_THAN_LIFE)
    }
}

kinds! {
    SignKind {
        Stop => "stop sign",
        NoEntry => "no entry sign",
        FallingRocks => "falling rocks sign",
        Danger => "danger sign",
        DeadEnd => "dead end sign",
        ThisWayUp => "this way up sign",
    }
}

impl SignKind {
    pub fn mesh(self, detail: Detail) -> Mesh {
        let mut kit = Kit::new(detail);
        garden::sign(&mut kit, self);
        kit.scaled(LARGER_THAN_LIFE)
    }
}

kinds! {
    Breed {
        Beagle => "beagle",
        Corgi => "corgi",
        Dachshund => "dachshund",
        Dalmatian => "dalmatian",
        Husky => "husky",
        Poodle => "poodle",
        Pug => "pug",
        Sheepdog => "sheepdog",
    }
}

kinds! {
    Toy {
        Ball => "ball",
        Bone => "bone",
        Duck => "rubber duck",
        Disc => "flying disc",
        Rope => "rope",
        Stick => "stick",
        Teddy => "teddy bear",
        Slipper => "slipper",
        HardHat => "hard hat",
        Cone => "traffic cone",
    }
}

/// The only resident.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dog {
    pub name: String,
    pub breed: Breed,
    pub toy: Toy,
}

impl Dog {
    pub fn choose(seed: Seed) -> Self {
        let mut stream = seed.stream("dog");
        Self {
            name: (*stream.pick(&assets::lines("data/text/dog-names.txt"))).into(),
            breed: *stream.pick(&Breed::ALL),
            toy: *stream.pick(&Toy::ALL),
        }
    }
}

#[cfg(test)]
mod tests;
