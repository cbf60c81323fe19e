//! Everything that is thrown, in order, and where the architect means each to go.

use glam::{Quat, Vec2, Vec3};

use crate::house::props::{FittingKind, PlantKind, SignKind};
use crate::house::{Block, Dog, DogHouse, Fitting, House, Plant, Pose, Sign};
use crate::mesh::Bounds;
use crate::rigid::{Place, Shape};
use crate::seed::{Seed, Stream};
use crate::site::{Course, Site};

pub const DOG_HOUSE: Vec3 = Vec3::new(7.5, 0.0, 8.0);
const SIGN: Vec3 = Vec3::new(-8.0, 0.0, 10.5);
/// Where furniture that misses the house is bound: in sight, but not in front of the door.
const LAWN: [(f32, f32); 5] = [(-7.2, 7.6), (8.8, 3.6), (-9.0, 3.2), (9.4, 0.2), (-9.4, 0.4)];
/// Plants keep to the edge of the lot, where they neither hide the house nor land on it.
const BEDS: [(f32, f32, bool); 12] = [
    (-10.6, 10.2, true),
    (-5.4, 10.4, false),
    (-3.0, 10.8, false),
    (3.0, 10.8, false),
    (-10.8, 5.0, false),
    (10.2, 1.5, true),
    (-10.2, 2.5, true),
    (-9.6, -3.5, true),
    (9.8, -5.0, true),
    (-7.0, -9.0, true),
    (6.0, -9.4, true),
    (-4.0, 9.4, false),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Foundation,
    Walls,
    Interior,
    Roof,
    /// The weathervane: the last straw.
    Crown,
    Garden,
    DogHouse,
}

/// A place in one of the house's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Block(usize),
    Fitting(usize),
    Plant(usize),
    Sign,
    DogHouse,
}

impl Item {
    pub fn pose_in(self, house: &mut House) -> &mut Pose {
        match self {
            Item::Block(index) => &mut house.blocks[index].pose,
            Item::Fitting(index) => &mut house.fittings[index].pose,
            Item::Plant(index) => &mut house.plants[index].pose,
            Item::Sign => &mut house.sign.pose,
            Item::DogHouse => &mut house.dog_house.pose,
        }
    }
}

pub struct Cargo {
    pub item: Item,
    pub phase: Phase,
    pub shape: Shape,
    /// Where it is thrown to, the architect's error included.
    pub aim: Place,
    /// The side from which it can get there.
    pub open_side: Vec3,
    pub has_mortar: bool,
    pub meets_scaffold: bool,
}

/// The house with every pose still to be found, and its parts as things to throw.
pub fn take(seed: Seed, site: &Site) -> (House, Vec<Cargo>) {
    let (mut stream, palette) = (seed.stream("inventory"), &site.look.palette);
    let house = House {
        seed,
        style: site.blueprint.name.clone(),
        made_of: site.stuff,
        blocks: Vec::new(),
        fittings: Vec::new(),
        plants: Vec::new(),
        sign: Sign { kind: *stream.pick(&SignKind::ALL), pose: Pose::default() },
        dog_house: DogHouse { colour: palette.hues[0], pose: Pose::new(DOG_HOUSE, Quat::IDENTITY) },
        dog: Dog::choose(seed),
    };
    let mut inventory = Inventory { site, stream, house, cargo: Vec::new() };
    inventory.blocks();
    inventory.joinery();
    inventory.furniture();
    inventory.garden();
    inventory.cargo.sort_by_key(|cargo| cargo.phase);
    (inventory.house, inventory.cargo)
}

struct Inventory<'a> {
    site: &'a Site,
    stream: Stream,
    house: House,
    cargo: Vec<Cargo>,
}

fn cuboids(boxes: impl IntoIterator<Item = Bounds>) -> Shape {
    Shape::boxes(boxes.into_iter().map(|bounds| (bounds.centre(), bounds.size())))
}

impl Inventory<'_> {
    fn askew(&mut self, rotation: Quat, radians: f32) -> Quat {
        Quat::from_scaled_axis(self.stream.in_cube() * radians) * rotation
    }

    fn blocks(&mut self) {
        for (index, block) in self.site.blocks.iter().enumerate() {
            let (slot, half) = (block.slot, block.thickness / 2.0);
            let underside =
                |piece: Vec<Vec2>| piece.iter().map(|at| Vec3::new(at.x, -half, at.y)).collect();
            let pieces = block.slab.convex_pieces(block.metres_per_cell).into_iter();
            let shape = Shape::prisms(pieces.map(underside), Vec3::Y * block.thickness);
            let (phase, outward) = match slot.course {
                Course::Foundation => (Phase::Foundation, Vec3::Y),
                Course::Wall => (Phase::Walls, slot.rotation * Vec3::Y),
                Course::Roof => (Phase::Roof, slot.rotation * Vec3::Y),
            };
            let is_wild = phase == Phase::Foundation || self.stream.chance(0.1);
            let (miss, wobble) = if is_wild { (0.8, 0.7) } else { (0.1, 0.1) };
            let position = slot.position + outward * half + self.stream.in_cube() * miss;
            let aim = (position.max(position.with_y(0.7)), self.askew(slot.rotation, wobble));
            let meets_scaffold = phase != Phase::Foundation;
            self.cargo.push(Cargo {
                item: Item::Block(index),
                phase,
                shape,
                aim,
                open_side: outward,
                has_mortar: !is_wild,
                meets_scaffold,
            });
            self.house.blocks.push(Block {
                outline: block.outline.clone(),
                metres_per_cell: block.metres_per_cell,
                thickness: block.thickness,
                colour: block.colour,
                pose: Pose::default(),
            });
        }
    }

    fn fitting(&mut self, kind: FittingKind, phase: Phase, aim: Place, has_mortar: bool) {
        let palette = &self.site.look.palette;
        let colour = match kind {
            FittingKind::Door => palette.accent,
            FittingKind::Window => palette.hues[2],
            _ => *self.stream.pick(&[
                palette.hues[0],
                palette.accent,
                palette.accent,
                palette.hues[2],
            ]),
        };
        let open_side =
            if phase == Phase::Interior && !kind.is_furniture() { Vec3::Z } else { Vec3::Y };
        let item = Item::Fitting(self.house.fittings.len());
        self.cargo.push(Cargo {
            item,
            phase,
            shape: cuboids(kind.boxes()),
            aim,
            open_side,
            has_mortar,
            meets_scaffold: !kind.is_furniture(),
        });
        self.house.fittings.push(Fitting { kind, colour, pose: Pose::default() });
    }

    /// The four things that make a heap a house.
    fn joinery(&mut self) {
        let blueprint = &self.site.blueprint;
        let on_the_wall = Vec3::Z * 0.6;
        let windows = blueprint
            .windows
            .iter()
            .map(|&at| (FittingKind::Window, Phase::Interior, at + on_the_wall, 0.25));
        let others = [
            (
                FittingKind::Door,
                Phase::Interior,
                blueprint.door + on_the_wall + Vec3::Y * 0.45,
                0.14,
            ),
            (FittingKind::Chimney, Phase::Roof, blueprint.chimney, 0.25),
            (FittingKind::Weathervane, Phase::Crown, blueprint.vane + Vec3::Y * 0.3, 0.04),
        ];
        for (kind, phase, position, lean) in others.into_iter().chain(windows) {
            let rotation =
                Quat::from_rotation_z(self.stream.sign() * lean * self.stream.range(0.4, 1.0));
            self.fitting(kind, phase, (position, rotation), true);
        }
    }

    /// Some of it even lands indoors.
    fn furniture(&mut self) {
        let mut kinds: Vec<FittingKind> =
            FittingKind::ALL.into_iter().filter(|kind| kind.is_furniture()).collect();
        self.stream.shuffle(&mut kinds);
        let bounds = self.site.blueprint.bounds();
        for (index, kind) in kinds.into_iter().take(10).enumerate() {
            let position = match LAWN.get(index) {
                Some(&(x, z)) => Vec3::new(x, 0.2, z),
                None => {
                    (bounds.centre() + self.stream.in_cube() * bounds.size() * 0.25).with_y(0.6)
                }
            };
            let turn = Quat::from_rotation_y(self.stream.spread(0.8));
            let rotation = self.askew(turn, 0.3);
            self.fitting(kind, Phase::Interior, (position, rotation), false);
        }
    }

    fn garden(&mut self) {
        use PlantKind::{Bush, Cactus, Fir, FruitTree, Sunflowers, Topiary, Tulips};
        let palette = &self.site.look.palette;
        for (x, z, is_tall) in BEDS {
            let kind = *self.stream.pick(if is_tall {
                &[Fir, FruitTree, Topiary, Sunflowers, Cactus][..]
            } else {
                &[Bush, Tulips, Tulips]
            });
            let colour = *self.stream.pick(&[palette.accent, palette.hues[0], palette.hues[1]]);
            let position = Vec3::new(x + self.stream.spread(0.4), 0.0, z + self.stream.spread(0.3));
            self.plant(Item::Plant(self.house.plants.len()), position);
            self.house.plants.push(Plant {
                kind,
                colour,
                size: self.stream.range(0.85, 1.2),
                pose: Pose::default(),
            });
        }
        self.plant(Item::Sign, SIGN);
        self.cargo.push(Cargo {
            item: Item::DogHouse,
            phase: Phase::DogHouse,
            shape: cuboids([crate::house::props::DOG_HOUSE_BOX]),
            aim: (DOG_HOUSE, Quat::IDENTITY),
            open_side: Vec3::Y,
            has_mortar: true,
            meets_scaffold: false,
        });
    }

    /// It sticks in the lawn like a dart.
    fn plant(&mut self, item: Item, position: Vec3) {
        let shape = Shape::boxes([(Vec3::Y * 0.75, Vec3::new(0.3, 1.2, 0.3))]);
        let aim = (position - Vec3::Y * 0.1, self.askew(Quat::IDENTITY, 0.26));
        self.cargo.push(Cargo {
            item,
            phase: Phase::Garden,
            shape,
            aim,
            open_side: Vec3::Y,
            has_mortar: true,
            meets_scaffold: false,
        });
    }
}
