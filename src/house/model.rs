//! A house as meshes: merged for drawing, or in named parts for exports.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};

use super::props::{Puppet, dog_house};
use super::{Block, House, Sign};
use crate::draw::atlas;
use crate::mesh::shapes::Detail;
use crate::mesh::{Bounds, Finish, Mesh, Slab, Surface, Vertex};

/// The most corners that a block has when seen from afar.
const FAR_CORNERS: usize = 10;

/// The last of a lot's parts are the dog and its toy.
pub const RESIDENTS: usize = 2;

/// One thing on the lot, in the lot's frame.
pub struct Part {
    /// Lower-case words and a number, such as "block 12" or "floor lamp 3". Never a user's text.
    pub name: String,
    pub mesh: Mesh,
}

/// A house at one level of detail.
pub struct Level {
    /// Blocks, fittings, plants and the sign.
    pub building: Arc<Mesh>,
    pub dog_house: Arc<Mesh>,
    pub puppet: Puppet,
    /// Around each part of the building, and the dog house.
    boxes: Vec<Bounds>,
}

impl Level {
    fn new(house: &House, detail: Detail) -> Self {
        let dog_house = kennel(house, detail).mesh;
        let mut boxes = vec![dog_house.bounds()];
        let parts = building(house, detail).map(|part| part.mesh);
        Self {
            building: merged(parts.inspect(|mesh| boxes.push(mesh.bounds()))),
            dog_house: Arc::new(dog_house),
            boxes,
            puppet: Puppet::new(&house.dog, house.dog_house.colour, detail),
        }
    }
}

/// What it takes to draw a house. All of it lies in the lot's frame.
pub struct Model {
    far: Level,
    near: Option<Level>,
    /// Around the blocks, fittings, plants and sign.
    pub bounds: Bounds,
}

impl Model {
    /// A `Far` model is several times smaller and quicker to make. A `Near` one serves for both.
    pub fn new(house: &House, detail: Detail) -> Self {
        let far = Level::new(house, Detail::Far);
        let near = (detail == Detail::Near).then(|| Level::new(house, detail));
        Self { bounds: far.building.bounds(), far, near }
    }

    /// The best that this model can show.
    pub fn detail(&self) -> Detail {
        if self.near.is_some() { Detail::Near } else { Detail::Far }
    }

    /// What a pointer can hit and a camera must keep out of.
    pub fn boxes(&self) -> &[Bounds] {
        &self.far.boxes
    }

    /// That level, or the best that it has.
    pub fn level(&self, detail: Detail) -> &Level {
        self.near.as_ref().filter(|_| detail == Detail::Near).unwrap_or(&self.far)
    }
}

/// The whole lot for other programs: lettering is cut out as triangles, and the dog holds still.
pub fn parts(house: &House) -> Vec<Part> {
    let puppet = Puppet::new(&house.dog, house.dog_house.colour, Detail::Near);
    let [dog, toy] = puppet.still(house.dog_house.pose);
    let residents: [_; RESIDENTS] = [
        (format!("dog {}", house.dog.breed.name()), dog),
        (format!("toy {}", house.dog.toy.name()), toy),
    ];
    building(house, Detail::Near)
        .chain([kennel(house, Detail::Near)])
        .map(|part| Part { mesh: with_cut_letters(part.mesh), ..part })
        .chain(residents.map(|(name, mesh)| Part { name, mesh }))
        .collect()
}

fn part(name: String, mesh: Mesh, transform: Affine3A) -> Part {
    let mut placed = Mesh::default();
    placed.add(&mesh, transform);
    Part { name, mesh: placed }
}

fn kennel(house: &House, detail: Detail) -> Part {
    let mesh = dog_house(&house.dog.name, house.dog_house.colour, detail);
    part("dog house".into(), mesh, house.dog_house.pose.transform())
}

fn building(house: &House, detail: Detail) -> impl Iterator<Item = Part> {
    let blocks = house.blocks.iter().zip(1..).filter_map(move |(block, number)| {
        Some(part(
            format!("block {number}"),
            block_mesh(block, house.made_of.surface(), detail)?,
            block.pose.transform(),
        ))
    });
    let fittings = house.fittings.iter().zip(1..).map(move |(fitting, number)| {
        let mesh = fitting.kind.mesh(fitting.colour, detail);
        part(format!("{} {number}", fitting.kind.name()), mesh, fitting.pose.transform())
    });
    let plants = house.plants.iter().zip(1..).map(move |(plant, number)| {
        let transform = plant.pose.transform() * Affine3A::from_scale(Vec3::splat(plant.size));
        part(
            format!("{} {number}", plant.kind.name()),
            plant.kind.mesh(plant.colour, detail),
            transform,
        )
    });
    let Sign { kind, pose } = house.sign;
    let sign = part(kind.name().into(), kind.mesh(detail), pose.transform());
    let hoarding = (house.hoarding.iter())
        .map(move |it| part("hoarding".into(), it.mesh(detail), it.pose.transform()));
    blocks.chain(fittings).chain(plants).chain([sign]).chain(hoarding)
}

/// Nothing for an outline that is no polygon.
fn block_mesh(block: &Block, surface: Surface, detail: Detail) -> Option<Mesh> {
    let finish = Finish(block.colour, surface);
    if detail == Detail::Near {
        return Some(Slab::new(&block.outline).ok()?.mesh(
            block.metres_per_cell,
            block.thickness,
            finish,
        ));
    }
    // A slab is centred on its own outline, which simplifying may have shifted.
    let simple = block.outline.simplified(FAR_CORNERS);
    let middle = |(min, max): (glam::IVec2, glam::IVec2)| (min + max).as_vec2() / 2.0;
    let shift = (middle(simple.bounds()) - middle(block.outline.bounds())) * block.metres_per_cell;
    let mut mesh =
        Slab::new(&simple).ok()?.plain_mesh(block.metres_per_cell, block.thickness, finish);
    mesh.vertices.iter_mut().for_each(|vertex| vertex.position += Vec3::new(shift.x, 0.0, shift.y));
    Some(mesh)
}

fn merged(meshes: impl Iterator<Item = Mesh>) -> Arc<Mesh> {
    let mut all = Mesh::default();
    for mesh in meshes {
        let first = all.vertices.len() as u32;
        all.vertices.extend(mesh.vertices);
        all.indices.extend(mesh.indices.iter().map(|index| first + index));
    }
    all.vertices.shrink_to_fit();
    all.indices.shrink_to_fit();
    Arc::new(all)
}

/// Swaps each glyph's quad, which needs the font atlas, for strips that cover its ink.
fn with_cut_letters(mesh: Mesh) -> Mesh {
    let mut cut = Mesh::default();
    let mut kept = Vec::new();
    for vertex in &mesh.vertices {
        kept.push((!vertex.is(Surface::Lettering)).then(|| cut.vertex(*vertex)));
    }
    cut.indices.extend(mesh.indices.iter().filter_map(|&index| kept[index as usize]));
    let glyphs: Vec<&Vertex> =
        mesh.vertices.iter().filter(|vertex| vertex.is(Surface::Lettering)).collect();
    glyphs.chunks_exact(4).for_each(|corners| cut_letter(corners, &mut cut));
    cut
}

/// `corners` go anticlockwise from the bottom left.
fn cut_letter(corners: &[&Vertex], mesh: &mut Mesh) {
    const STEPS: usize = 40;
    let atlas = atlas();
    let share = |column: f32, row: f32| Vec2::new(column, row) / STEPS as f32;
    let [start, end] = [corners[0], corners[2]].map(|corner| Vec2::from_slice(&corner.data));
    let is_inked = |column: usize, row: usize| {
        let place = start + (end - start) * share(column as f32 + 0.5, row as f32 + 0.5);
        let texel = (place * Vec2::new(atlas.width as f32, atlas.height as f32)).as_uvec2();
        atlas.rgba[4 * (texel.y * atlas.width + texel.x) as usize] > 127
    };
    let origin = corners[0].position;
    let (across, up) = (corners[1].position - origin, corners[3].position - origin);
    let point = |(column, row): (usize, usize)| {
        let share = share(column as f32, row as f32);
        origin + across * share.x + up * share.y
    };
    for row in 0..STEPS {
        for left in (1..STEPS).filter(|&left| is_inked(left, row) && !is_inked(left - 1, row)) {
            let right = (left..STEPS).find(|&right| !is_inked(right, row)).unwrap_or(STEPS);
            let strip = [(left, row), (right, row), (right, row + 1), (left, row + 1)];
            mesh.face(&strip.map(point), Finish(corners[0].colour, Surface::Paint));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::house::format::samples;

    #[test]
    fn a_far_model_fills_the_same_space_with_under_a_third_of_the_triangles() {
        let model = Model::new(&samples::house(1, 100, 24), Detail::Near);
        let [near, far] = [Detail::Near, Detail::Far].map(|detail| &model.level(detail).building);
        assert!(far.triangles() * 3 < near.triangles());
        assert!(near.bounds().min.abs_diff_eq(far.bounds().min, 0.6));
        assert!(near.bounds().max.abs_diff_eq(far.bounds().max, 0.6));
    }

    #[test]
    fn an_exported_dog_house_spells_the_name_in_plain_triangles() {
        let dog_house = |name: &str| {
            let mut house = samples::house(1, 1, 4);
            house.dog.name = name.into();
            parts(&house).into_iter().find(|part| part.name == "dog house").unwrap().mesh
        };
        let (short, long) = (dog_house("Fig"), dog_house("Mezzanine"));
        assert!(long.triangles() > short.triangles() + 100);
        assert!(!long.vertices.iter().any(|vertex| vertex.is(Surface::Lettering)));
    }
}
