//! Everything that is thrown, and where the architect means each to go.

use glam::{Quat, Vec2, Vec3};

use crate::assets;
use crate::house::props::{DOG_HOUSE_BOX, FittingKind, Gear, PlantKind, SignKind};
use crate::house::{Block, Dog, DogHouse, Fitting, Hoarding, House, Plant, Pose, Sign};
use crate::mesh::Bounds;
use crate::rigid::{Aim, Matter, Place, Shape};
use crate::seed::{Seed, Stream};
use crate::site::{Course, Site};

pub const DOG_HOUSE: Vec3 = Vec3::new(7.5, 0.0, 8.0);
const SIGN: Vec3 = Vec3::new(-8.0, 0.0, 10.5);
const HOARDING: Vec3 = Vec3::new(8.9, 0.0, 5.4);
/// How many pieces of furniture a house has, if its gags need no more.
const FURNITURE: usize = 9;
/// Where furniture that misses the house is bound: in sight, but clear of the gags.
const LAWN: [(f32, f32); 3] = [(-9.2, 1.6), (9.4, 0.2), (-9.4, -1.4)];
const OVERBOARD: f32 = 14.6;
/// Plants keep to the edge of the lot, where they neither hide the house nor land on it.
const BEDS: [(f32, f32, bool); 9] = [
    (-10.8, 10.6, true),
    (-5.4, 10.8, false),
    (-3.0, 11.0, false),
    (10.6, 2.5, true),
    (-10.6, 3.5, true),
    (-9.6, -3.5, true),
    (9.8, -5.0, true),
    (-7.0, -9.0, true),
    (6.0, -9.4, true),
];

/// The share of its width that a block does not share with its neighbours.
const CORE: f32 = 0.68;

const MASONRY: Matter = Matter { density: 1.0, bounce: 0.12, toughness: 70.0 };
/// What is only stuck in the lawn gives way to the first thing that comes.
const GREENERY: Matter = Matter { density: 0.6, bounce: 0.2, toughness: 14.0 };

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    Foundation,
    Walls,
    Interior,
    Roof,
    Garden,
    /// It is not thrown with the rest: a gag or the finale will ask for it.
    Withheld,
}

/// A place in one of the house's lists, or something that no house keeps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item {
    Block(usize),
    Fitting(usize),
    Plant(usize),
    Sign,
    DogHouse,
    Toy,
    Gear(Gear),
}

impl Item {
    pub fn pose_in(self, house: &mut House) -> Option<&mut Pose> {
        match self {
            Item::Block(index) => Some(&mut house.blocks[index].pose),
            Item::Fitting(index) => Some(&mut house.fittings[index].pose),
            Item::Plant(index) => Some(&mut house.plants[index].pose),
            Item::Sign => Some(&mut house.sign.pose),
            Item::DogHouse => Some(&mut house.dog_house.pose),
            Item::Toy | Item::Gear(_) => None,
        }
    }
}

pub struct Cargo {
    pub item: Item,
    pub phase: Phase,
    pub shape: Shape,
    /// What of a block must keep clear of others while its mortar is wet.
    pub core: Option<Shape>,
    pub matter: Matter,
    /// Where it is thrown to, the architect's error included.
    pub aim: Place,
    /// The side from which it can get there.
    pub open_side: Vec3,
    pub has_mortar: bool,
    pub meets_scaffold: bool,
    /// It is no part of the house, though it may be stuck near it.
    pub is_of_the_garden: bool,
}

/// The house with every pose still to be found, and its parts as things to throw. A thing is known
/// by its place in `cargo`, where the blocks come first.
pub struct Inventory<'a> {
    pub site: &'a Site,
    pub house: House,
    pub cargo: Vec<Cargo>,
    stream: Stream,
}

fn cuboids(boxes: impl IntoIterator<Item = Bounds>) -> Shape {
    Shape::boxes(boxes.into_iter().map(|bounds| (bounds.centre(), bounds.size())))
}

fn matter(kind: FittingKind) -> Matter {
    use FittingKind::*;
    let (density, bounce) = match kind {
        Piano => (7.0, 0.05),
        Bathtub | Fridge | WashingMachine | Toilet => (1.2, 0.3),
        Sofa | Bed => (0.35, 0.85),
        Chair | Table | FloorLamp | Wardrobe | Television => (0.5, 0.4),
        Door | Window | BrokenWindow | Chimney | Weathervane => return MASONRY,
        Fence => return GREENERY,
    };
    Matter { density, bounce, ..MASONRY }
}

impl Cargo {
    pub fn mortar(&self) -> Option<Aim> {
        self.has_mortar.then_some(Aim { place: self.aim, open_side: self.open_side })
    }

    /// Something that comes down from above, and sticks in the lawn like a dart.
    fn dart(item: Item, phase: Phase, shape: Shape, aim: Place) -> Self {
        Self {
            item,
            phase,
            shape,
            core: None,
            matter: GREENERY,
            aim,
            open_side: Vec3::Y,
            has_mortar: true,
            meets_scaffold: false,
            is_of_the_garden: true,
        }
    }
}

impl<'a> Inventory<'a> {
    /// It lacks its furniture until [`Self::furnish`], so that gags can ask for theirs first.
    pub fn new(seed: Seed, site: &'a Site) -> Self {
        let (mut stream, palette) = (seed.stream("inventory"), &site.look.palette);
        let drawn: Vec<_> =
            site.maze.walls.iter().filter(|it| it.drawn).map(|it| it.rect).collect();
        let house = House {
            seed,
            style: site.blueprint.name.clone(),
            made_of: site.stuff,
            blocks: Vec::new(),
            fittings: Vec::new(),
            plants: Vec::new(),
            sign: Sign { kind: *stream.pick(&SignKind::ALL), pose: Pose::default() },
            dog_house: DogHouse { colour: palette.hues[0], pose: Pose::default() },
            dog: Dog::choose(seed),
            hoarding: Hoarding::of(&drawn, Pose::new(HOARDING, Quat::from_rotation_y(-0.3))),
        };
        let mut inventory = Self { site, stream, house, cargo: Vec::new() };
        inventory.blocks();
        inventory.joinery();
        inventory.garden();
        inventory
    }

    pub fn find(&self, item: Item) -> usize {
        self.cargo.iter().position(|cargo| cargo.item == item).expect("every house has one")
    }

    /// The first fitting of a kind. Furniture is added if there is none yet.
    pub fn fitting(&mut self, kind: FittingKind) -> usize {
        match self.house.fittings.iter().position(|fitting| fitting.kind == kind) {
            Some(index) => self.find(Item::Fitting(index)),
            None => self.add_furniture(kind),
        }
    }

    pub fn withhold(&mut self, thing: usize) -> usize {
        self.cargo[thing].phase = Phase::Withheld;
        thing
    }

    pub fn withhold_fitting(&mut self, kind: FittingKind) -> usize {
        let thing = self.fitting(kind);
        self.withhold(thing)
    }

    /// Withholds the block of a phase that is bound for nearest to a point.
    pub fn withhold_block(&mut self, phase: Phase, near: Vec3) -> usize {
        let blocks = (0..self.house.blocks.len()).filter(|&block| self.cargo[block].phase == phase);
        let distance = |block: &usize| self.cargo[*block].aim.0.distance(near);
        let nearest = blocks.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.withhold(nearest.expect("each course has blocks to spare"))
    }

    pub fn gear(&mut self, gear: Gear) -> usize {
        let speck = Shape::boxes([(Vec3::ZERO, Vec3::splat(0.1))]);
        self.add(Cargo::dart(Item::Gear(gear), Phase::Withheld, speck, Place::default()))
    }

    /// Adds furniture up to the usual amount. Some of it even lands indoors.
    pub fn furnish(&mut self) {
        let has = |kind| self.house.fittings.iter().any(|fitting| fitting.kind == kind);
        let (had, mut lacking): (Vec<_>, Vec<_>) = FittingKind::ALL
            .into_iter()
            .filter(|kind| kind.is_furniture())
            .partition(|&kind| has(kind));
        self.stream.shuffle(&mut lacking);
        lacking.truncate(FURNITURE.saturating_sub(had.len()));
        for (index, kind) in lacking.into_iter().enumerate() {
            let thing = self.add_furniture(kind);
            if let Some(&(x, z)) = LAWN.get(index) {
                // A pier has no lawn to miss the house by.
                let is_pier = self.site.look.place.nature.water.is_some();
                let x = if is_pier { OVERBOARD.copysign(x) } else { x };
                self.cargo[thing].aim.0 = Vec3::new(x, 0.2, z);
            }
        }
    }

    fn add(&mut self, cargo: Cargo) -> usize {
        self.cargo.push(cargo);
        self.cargo.len() - 1
    }

    fn askew(&mut self, rotation: Quat, radians: f32) -> Quat {
        Quat::from_scaled_axis(self.stream.in_cube() * radians) * rotation
    }

    fn blocks(&mut self) {
        for (index, block) in self.site.blocks.iter().enumerate() {
            let (slot, half) = (block.slot, block.thickness / 2.0);
            let pieces = block.slab.convex_pieces(block.metres_per_cell);
            let solid = |scale: f32| {
                let corner = |at: &Vec2| Vec3::new(at.x * scale, -half, at.y * scale);
                let undersides = pieces.iter().map(|piece| piece.iter().map(corner).collect());
                Shape::prisms(undersides, Vec3::Y * block.thickness)
            };
            let (phase, outward) = match slot.course {
                Course::Foundation => (Phase::Foundation, Vec3::Y),
                Course::Wall => (Phase::Walls, slot.rotation * Vec3::Y),
                Course::Roof => (Phase::Roof, slot.rotation * Vec3::Y),
            };
            // The front is what sells a house, so more care is taken over it.
            let is_wild = phase == Phase::Foundation || outward.z < 0.5 && self.stream.chance(0.03);
            let (miss, wobble) = if is_wild { (0.5, 0.5) } else { (0.04, 0.04) };
            let position = slot.position + outward * half + self.stream.in_cube() * miss;
            let aim = (position.max(position.with_y(0.5)), self.askew(slot.rotation, wobble));
            self.add(Cargo {
                item: Item::Block(index),
                phase,
                shape: solid(1.0),
                core: Some(solid(CORE)),
                matter: MASONRY,
                aim,
                open_side: outward,
                has_mortar: !is_wild,
                meets_scaffold: phase != Phase::Foundation,
                is_of_the_garden: false,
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

    fn add_fitting(&mut self, kind: FittingKind, phase: Phase, aim: Place) -> usize {
        let palette = &self.site.look.palette;
        let colour = match kind {
            FittingKind::Door | FittingKind::Fence => palette.accent,
            FittingKind::Window => palette.hues[2],
            _ => *self.stream.pick(&[
                palette.hues[0],
                palette.accent,
                palette.accent,
                palette.hues[2],
            ]),
        };
        let is_on_the_front = matches!(kind, FittingKind::Door | FittingKind::Window);
        self.house.fittings.push(Fitting { kind, colour, pose: Pose::default() });
        self.add(Cargo {
            item: Item::Fitting(self.house.fittings.len() - 1),
            phase,
            shape: cuboids(kind.boxes()),
            core: None,
            matter: matter(kind),
            aim,
            open_side: if is_on_the_front { Vec3::Z } else { Vec3::Y },
            has_mortar: !kind.is_furniture(),
            meets_scaffold: is_on_the_front,
            is_of_the_garden: kind == FittingKind::Fence,
        })
    }

    fn add_furniture(&mut self, kind: FittingKind) -> usize {
        let room = self.site.blueprint.volumes[0];
        let position = (room.at + self.stream.in_cube() * room.size * 0.22).with_y(0.8);
        let turn = Quat::from_rotation_y(self.stream.spread(0.8));
        let rotation = self.askew(turn, 0.2);
        self.add_fitting(kind, Phase::Interior, (position, rotation))
    }

    /// The four things that make a heap a house.
    fn joinery(&mut self) {
        let blueprint = &self.site.blueprint;
        let windows = blueprint
            .windows
            .iter()
            .map(|&at| (FittingKind::Window, Phase::Interior, at + Vec3::Z * 0.6, 0.12));
        let others = [
            (FittingKind::Door, Phase::Interior, blueprint.door + Vec3::Z * 0.66, 0.02),
            (FittingKind::Chimney, Phase::Roof, blueprint.chimney, 0.2),
            (FittingKind::Weathervane, Phase::Roof, blueprint.vane - Vec3::Y * 0.2, 0.04),
        ];
        for (kind, phase, position, lean) in others.into_iter().chain(windows) {
            let rotation =
                Quat::from_rotation_z(self.stream.sign() * lean * self.stream.range(0.4, 1.0));
            self.add_fitting(kind, phase, (position, rotation));
        }
    }

    fn garden(&mut self) {
        let (palette, place) = (&self.site.look.palette, self.site.look.place.name);
        let path = format!("data/places/{place}/garden.json");
        let [low, tall]: [Vec<PlantKind>; 2] = assets::json(&path);
        if low.is_empty() || tall.is_empty() {
            assets::reject(&path, "[]", "it needs a low plant and a tall one");
        }
        let stake = Shape::boxes([(Vec3::Y * 0.7, Vec3::new(0.5, 1.3, 0.5))]);
        for (x, z, is_tall) in BEDS {
            let kind = *self.stream.pick(if is_tall { &tall } else { &low });
            let colour = *self.stream.pick(&[palette.accent, palette.hues[0], palette.hues[1]]);
            let position = Vec3::new(x + self.stream.spread(0.4), 0.0, z + self.stream.spread(0.3));
            let (item, lean) =
                (Item::Plant(self.house.plants.len()), self.askew(Quat::IDENTITY, 0.2));
            self.add(Cargo::dart(item, Phase::Garden, stake.clone(), (position, lean)));
            let size = self.stream.range(0.85, 1.2);
            self.house.plants.push(Plant { kind, colour, size, pose: Pose::default() });
        }
        // A fence before each corner of the house, where most that falls will find it.
        let house = self.site.blueprint.bounds();
        for x in [house.min.x - 0.3, house.max.x + 0.3] {
            let at = Vec3::new(x.clamp(-7.0, 5.2), 0.0, house.max.z + 2.4);
            let turn = self.askew(Quat::from_rotation_y(0.25 * x.signum()), 0.06);
            self.add_fitting(FittingKind::Fence, Phase::Garden, (at, turn));
        }
        let post = Shape::boxes([
            (Vec3::Y * 1.0, Vec3::new(0.3, 2.0, 0.3)),
            (Vec3::new(0.0, 2.5, 0.08), Vec3::new(1.1, 1.1, 0.2)),
        ]);
        let lean = self.askew(Quat::IDENTITY, 0.15);
        self.add(Cargo::dart(Item::Sign, Phase::Garden, post, (SIGN, lean)));

        let (kennel, aim) = (cuboids([DOG_HOUSE_BOX]), (DOG_HOUSE, Quat::IDENTITY));
        self.add(Cargo::dart(Item::DogHouse, Phase::Withheld, kennel, aim));
        let toy = Shape::boxes([(Vec3::Y * 0.15, Vec3::splat(0.3))]);
        self.add(Cargo::dart(Item::Toy, Phase::Withheld, toy, Place::default()));
    }
}
