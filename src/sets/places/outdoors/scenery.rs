//! A place's things with their levels of detail, and the recipes of those that code grows.

use std::f32::consts::{FRAC_PI_4, TAU};

use glam::{Affine3A, Vec2, Vec3};

use super::scatter::{Layer, Species};
use crate::colour::Colour;
use crate::draw::Material;
use crate::house::props::finishes::*;
use crate::mesh::foliage::Leaves;
use crate::mesh::shapes::*;
use crate::mesh::{Finish, Mesh, Surface, Vertex};
use crate::place::Grown;
use crate::seed::Stream;
use crate::sets::places::trappings;
use crate::site::Look;

/// The length of a panel of fence, or of a stretch of hedge, along x.
const PANEL: f32 = 4.0;
/// Beyond the hills: never out of sight.
const EVER: f32 = 2000.0;

const FOLIAGE: Material = Material::opaque("foliage");

pub fn species(name: &str, look: &Look, chance: &mut Stream) -> Species {
    let (all, thing) = (&look.place.things, &look.place.things[name]);
    let mut species = match thing.grown {
        Some(Grown::Tree { shade, tips, spread, rise }) => {
            tree(&leaves(shade, tips), spread, rise, chance)
        }
        Some(Grown::DistantTree(colour)) => distant_tree(colour, chance),
        Some(Grown::Hedge { shade, tips }) => hedge(leaves(shade, tips), chance),
        Some(Grown::FlowerBed(colours)) => flower_bed(colours, chance),
        Some(Grown::PicketFence) => fence(chance),
        Some(Grown::Gateway) => gateway(chance),
        Some(Grown::StreetLamp) => lamp(look.palette.hues[2].mix(Colour::hex(0x1e2628), 0.75)),
        Some(Grown::Village) => steeple(Colour::hex(0xb0583c)),
        None => {
            let [near, far] = [Detail::Near, Detail::Far].map(|detail| thing.mesh(all, detail));
            let is_flat = thing.casts_no_shadow || thing.translucent;
            let fine = if is_flat { Layer::main_pass_only } else { Layer::solid };
            let (reach, material) = (thing.reach, trappings::material(thing));
            let layers = [fine(near, 0.0..reach.x), Layer::main_pass_only(far, reach.x..reach.y)];
            Species::new(layers.map(|layer| layer.of(material)))
        }
    };
    species.light = thing.light;
    species
}

fn leaves(shade: Colour, tips: Colour) -> Leaves {
    Leaves { shade, tips, size: 0.47, cover: 1.15 }
}

/// A dark core that casts the shadows, under fine leaves nearby and coarse ones further off.
fn leafy(
    mut frame: Kit,
    leaves: &Leaves,
    clumps: &[(Vec3, f32)],
    reach: f32,
    chance: &mut Stream,
) -> Vec<Layer> {
    frame.cores(leaves, clumps);
    let [fine, coarse] = [Detail::Near, Detail::Far].map(|detail| {
        let mut kit = Kit::new(detail);
        kit.leaves(leaves, clumps, chance);
        kit.mesh
    });
    vec![
        Layer::solid(frame.mesh.clone(), 0.0..reach * 1.9),
        Layer::main_pass_only(frame.mesh, reach * 1.9..reach * 4.5),
        Layer::main_pass_only(fine, 0.0..reach).of(FOLIAGE),
        Layer::main_pass_only(coarse, reach..reach * 2.3).of(FOLIAGE),
    ]
}

/// A tree whose crown fills an ellipsoid with these radii across and up.
fn tree(leaves: &Leaves, spread: f32, rise: f32, chance: &mut Stream) -> Species {
    let count = (4.0 + 4.5 * rise / spread) as usize;
    let middle = Vec3::Y * (rise + 2.0);
    let mut kit = Kit::new(Detail::Far);
    let bark = Finish(Colour::hex(0x6b5040), Surface::Wood);
    let trunk = [
        [0.0, -0.2, 0.0, 0.55],
        [0.05, 0.6, 0.0, 0.34],
        [0.16, 2.0, 0.05, 0.28],
        [0.0, middle.y, 0.0, 0.2],
    ];
    kit.put(bark, tube(&trunk));
    let mut clumps = vec![(middle, spread * 0.68)];
    for index in 0..count {
        let y = 0.95 - 1.65 * index as f32 / (count - 1) as f32;
        let around =
            Vec2::from_angle(index as f32 * 2.4) * (1.0 - y * y).sqrt() * (spread * 0.8 - 0.65);
        let centre = middle + Vec3::new(around.x, y * (rise - spread * 0.42), around.y);
        clumps.push((centre, spread.max(2.5 - 0.7 * y) * chance.range(0.42, 0.54)));
        if index + 2 >= count {
            kit.put(bark, tube(&[[0.14, 1.7, 0.05, 0.18], centre.extend(0.1).into()]));
        }
    }
    Species::new(leafy(kit, leaves, &clumps, 78.0, chance))
}

/// A tree on the hills, as discs for `materials/copse.glsl`.
fn distant_tree(colour: Colour, chance: &mut Stream) -> Species {
    let finish = Finish(colour, Surface::Leaf);
    let mut layer = |clumps: &[[f32; 4]], sides: u32, distances| {
        let mut mesh = Mesh::default();
        for &[x, y, z, radius] in clumps {
            let at = |place: Vec2| {
                Vertex::new(Vec3::new(x, y, z), Vec3::Y, finish)
                    .with_data(place.extend(radius).extend(0.0))
            };
            let middle = mesh.vertex(at(Vec2::ZERO));
            for side in 0..sides {
                mesh.vertex(at(
                    Vec2::from_angle(side as f32 / sides as f32 * TAU) * chance.range(0.9, 1.04)
                ));
                mesh.triangle(middle, middle + 1 + side, middle + 1 + (side + 1) % sides);
            }
        }
        Layer::main_pass_only(mesh, distances).of(Material::opaque("copse"))
    };
    let clumps = [
        [0.0, 3.6, 0.0, 3.0],
        [2.2, 2.0, 0.8, 2.4],
        [-2.2, 1.9, -0.6, 2.3],
        [0.5, 5.9, -0.3, 1.9],
        [-1.3, 4.6, 1.4, 1.8],
        [0.4, 2.4, -2.2, 2.1],
    ];
    Species::new([layer(&clumps, 15, 0.0..250.0), layer(&clumps[..3], 9, 250.0..720.0)])
}

fn hedge(leaves: Leaves, chance: &mut Stream) -> Species {
    let leaves = Leaves { size: 0.26, cover: 0.8, ..leaves };
    let clumps = [-1.5, -0.5, 0.5, 1.5]
        .map(|x| (Vec3::new(x, chance.range(0.55, 0.8), 0.0), chance.range(0.78, 0.92)));
    Species::new(leafy(Kit::new(Detail::Far), &leaves, &clumps, 46.0, chance))
}

/// Low leaves under spires of flowers.
fn flower_bed(colours: [Colour; 3], chance: &mut Stream) -> Species {
    let green = Leaves { size: 0.18, ..leaves(Colour::hex(0x2c5a30), Colour::hex(0x86b048)) };
    let clumps = [(-0.55, 0.36), (0.0, 0.46), (0.55, 0.34)]
        .map(|(x, radius)| (Vec3::new(x, 0.15, 0.0), radius));
    let mut spires = Kit::new(Detail::Near);
    for index in 0..8 {
        let foot = Vec3::new(index as f32 * 0.2 - 0.7, 0.3, chance.spread(0.25));
        let top = foot + Vec3::new(foot.x * 0.2, chance.range(0.5, 0.95), chance.spread(0.1));
        let colour = colours[index % 3];
        let petals = Leaves { shade: colour * 0.7, tips: pastel(colour), size: 0.065, cover: 1.0 };
        spires.put(leaf(0x5c9040), rod(foot.into(), top.into(), 0.012));
        let spindle = [(0.48, 0.052), (0.7, 0.042), (1.02, 0.012)];
        let spindle = spindle.map(|(share, radius)| foot.lerp(top, share).extend(radius).into());
        spires.put(Finish(colour * 0.8, Surface::Leaf), tube(&spindle));
        for floret in 0..30 {
            let (share, around) = (floret as f32 / 30.0, Vec2::from_angle(floret as f32 * 2.4));
            let out = Vec3::new(around.x, 0.3, around.y).normalize();
            spires.leaf(
                &petals,
                foot.lerp(top, 0.45 + 0.58 * share) + out * 0.07 * (1.1 - share),
                out,
                chance,
            );
        }
    }
    let mut layers = leafy(Kit::new(Detail::Far), &green, &clumps, 30.0, chance);
    layers.remove(1);
    layers.push(Layer::main_pass_only(spires.mesh, 0.0..50.0));
    Species::new(layers)
}

fn fence_paint() -> Finish {
    Finish(Colour::hex(0xf0e9da), Surface::Wood)
}

/// A panel with a post at each end.
fn fence(chance: &mut Stream) -> Species {
    const PICKETS: usize = 11;
    let [mut near, mut middle, mut far] = [Detail::Near, Detail::Far, Detail::Far].map(Kit::new);
    let both_sides = |kit: &mut Kit, mut outline: Vec<Vec3>| {
        kit.mesh.face(&outline, fence_paint());
        outline.reverse();
        kit.mesh.face(&outline, fence_paint());
    };
    for index in 1..=PICKETS {
        let x = (index as f32 / (PICKETS + 1) as f32 - 0.5) * PANEL;
        // The tops dip between the posts, and no two pickets are quite parallel.
        let top = 0.74 + 0.045 * x * x;
        let outline =
            [[-0.08, 0.0], [0.08, 0.0], [0.08, top - 0.09], [0.0, top], [-0.08, top - 0.09]];
        near.put(
            fence_paint(),
            prism(&outline, 0.04).rolled(chance.spread(0.025)).at(x, 0.02, 0.04),
        );
        let flat = [(-0.08, 0.0), (0.08, 0.0), (0.08, top - 0.03), (-0.08, top - 0.03)];
        both_sides(&mut middle, flat.map(|(dx, y)| Vec3::new(x + dx, y, 0.04)).into());
    }
    for y in [0.22, 0.52] {
        near.put(fence_paint(), plank([PANEL, 0.08, 0.05]).at(0.0, y, 0.0));
        let rail = |half: f32| {
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
                .map(|(dx, dy)| Vec3::new(dx * PANEL / 2.0, y + dy * half, 0.0))
        };
        both_sides(&mut middle, rail(0.04).into());
        both_sides(&mut far, rail(0.1).into());
    }
    near.pair(fence_paint(), plank([0.17, 0.98, 0.17]).at(PANEL / 2.0, 0.49, 0.0));
    near.pair(
        fence_paint(),
        lathe(&[[0.0, 0.0], [0.11, 0.05], [0.1, 0.14], [0.0, 0.2]]).at(PANEL / 2.0, 0.97, 0.0),
    );
    middle.put(fence_paint(), plank([0.17, 1.1, 0.17]).at(PANEL / 2.0, 0.55, 0.0));
    Species::new([
        Layer::solid(near.mesh, 0.0..42.0),
        Layer::main_pass_only(middle.mesh, 42.0..130.0),
        Layer::main_pass_only(far.mesh, 130.0..330.0),
    ])
}

/// Stepping stones that lead from a gateway on the origin towards -z, and the open gate.
fn gateway(chance: &mut Stream) -> Species {
    let mut kit = Kit::new(Detail::Near);
    for step in 0..7 {
        let radius = chance.range(0.36, 0.42);
        let slab =
            lathe(&[[radius, 0.0], [radius - 0.04, 0.05], [0.0, 0.055]]).stretched(1.55, 1.0, 1.0);
        let place =
            slab.turned(chance.spread(0.25)).at(chance.spread(0.12), 0.0, -0.1 - 0.9 * step as f32);
        kit.put(stone([0xc0b29c, 0xb2a692][step % 2]), place);
    }
    let swung = |shape: Shape| shape.turned(2.5).at(1.5, 0.0, 0.14);
    for index in 1..=5 {
        let picket = arch(0.16, 0.72 + 0.05 * index as f32, 0.04);
        kit.pair(fence_paint(), swung(picket.at(-0.26 * index as f32, 0.08, 0.04)));
    }
    for y in [0.28, 0.6] {
        kit.pair(fence_paint(), swung(plank([1.35, 0.08, 0.05]).at(-0.7, y, 0.0)));
    }
    Species::new([Layer::solid(kit.mesh, 0.0..80.0)])
}

fn lamp(colour: Colour) -> Species {
    let iron = Finish(colour, Surface::Paint);
    let [near, far] = [Detail::Near, Detail::Far].map(|detail| {
        let mut post = Kit::new(detail);
        let column = [
            [0.24, 0.0],
            [0.23, 0.15],
            [0.15, 0.25],
            [0.13, 0.85],
            [0.16, 0.92],
            [0.08, 1.05],
            [0.06, 3.5],
            [0.19, 3.76],
        ];
        post.put(iron, lathe(&column));
        post.put(iron, lathe(&[[0.0, 4.33], [0.42, 4.33], [0.2, 4.56], [0.06, 4.66], [0.0, 4.85]]));
        post.put(iron, rod([-0.34, 3.35, 0.0], [0.34, 3.35, 0.0], 0.03));
        for bar in 0..4 {
            let rib = rod([0.18, 3.75, 0.0], [0.32, 4.34, 0.0], 0.022);
            post.put(iron, rib.turned(FRAC_PI_4 + bar as f32 * TAU / 4.0));
        }
        let mut lantern = Kit::new(detail);
        lantern.put(paint(0xffd9a0), lathe(&[[0.16, 3.75], [0.3, 4.34]]));
        let mut mesh = Mesh::default();
        mesh.add_part(&post.mesh);
        mesh.add_part(&lantern.mesh);
        mesh
    });
    Species::new([Layer::solid(near, 0.0..70.0), Layer::main_pass_only(far, 70.0..340.0)])
}

/// A landmark for the skyline.
fn steeple(roof: Colour) -> Species {
    let mut kit = Kit::new(Detail::Far);
    let tiles = Finish(roof, Surface::Plaster);
    kit.put(trim(), plank([5.0, 18.0, 5.0]).at(0.0, 6.0, 0.0));
    kit.put(tiles, lathe(&[[4.2, 15.0], [1.8, 18.0], [0.0, 27.0]]));
    for (x, z, turn, size) in [
        (7.0, 0.0, 0.25, 1.5),
        (-14.0, 6.0, 0.0, 1.0),
        (22.0, 9.0, 0.1, 0.9),
        (-25.0, -2.0, 0.3, 1.0),
    ] {
        let mut cottage = Kit::new(Detail::Far);
        cottage.put(
            trim(),
            prism(&[[-3.0, -4.0], [3.0, -4.0], [3.0, 3.5], [0.0, 6.2], [-3.0, 3.5]], 8.0),
        );
        cottage
            .pair(tiles, plank([4.8, 0.4, 9.0]).at(2.3, 0.0, 0.0).rolled(-0.73).at(0.0, 6.4, 0.0));
        let place = Affine3A::from_translation(Vec3::new(x, 0.0, z))
            * Affine3A::from_rotation_y(turn * TAU);
        kit.mesh.add(&cottage.scaled(size), place);
    }
    Species::new([Layer::main_pass_only(kit.mesh, 0.0..EVER)])
}
