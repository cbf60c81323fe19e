//! Binary glTF: a node for each part, and in it a primitive for each surface.

use std::collections::BTreeMap;
use std::io::{self, Write};

use glam::Vec3;
use gltf::binary::{Glb, Header};
use gltf::json::accessor::{ComponentType, GenericComponentType, Type};
use gltf::json::buffer::{Target, View};
use gltf::json::material::{
    EmissiveFactor, PbrBaseColorFactor, PbrMetallicRoughness, StrengthFactor,
};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Buffer, Index, Material, Node, Root, Scene};

use crate::colour::Colour;
use crate::house::model::Part;
use crate::mesh::{Mesh, Surface, Vertex};

/// Each surface's name and roughness. Lettering is cut out of paint before it gets here.
const SURFACES: [(Surface, &str, f32); 12] = [
    (Surface::Plaster, "plaster", 0.85),
    (Surface::Wood, "wood", 0.65),
    (Surface::Paint, "paint", 0.3),
    (Surface::Metal, "metal", 0.35),
    (Surface::Fabric, "fabric", 1.0),
    (Surface::Leaf, "leaf", 0.75),
    (Surface::Stone, "stone", 0.9),
    (Surface::Asphalt, "asphalt", 0.95),
    (Surface::Lamp, "lamp", 0.5),
    (Surface::Card, "card", 0.95),
    (Surface::StainedGlass, "stained glass", 0.1),
    (Surface::MossyStone, "mossy stone", 0.9),
];

pub fn write(title: &str, parts: &[Part], out: &mut impl Write) -> io::Result<()> {
    let mut document = Document::default();
    let children = parts.iter().map(|part| document.node(part)).collect();
    let Document { mut root, binary, .. } = document;

    let lot = Node { name: Some(title.into()), children: Some(children), ..Node::default() };
    let nodes = vec![root.push(lot)];
    root.scene =
        Some(root.push(Scene { name: None, nodes, extensions: None, extras: Default::default() }));
    root.push(Buffer {
        byte_length: binary.len().into(),
        name: None,
        uri: None,
        extensions: None,
        extras: Default::default(),
    });
    root.asset.generator = Some(concat!("Hausgeist ", env!("CARGO_PKG_VERSION")).into());

    // The writer works the length out for itself.
    let header = Header { magic: *b"glTF", version: 2, length: 0 };
    let glb = Glb { header, json: root.to_vec()?.into(), bin: Some(binary.into()) };
    out.write_all(&glb.to_vec().expect("vectors grow"))
}

#[derive(Default)]
struct Document {
    root: Root,
    /// Only four-byte numbers go in, so it never needs padding.
    binary: Vec<u8>,
    materials: BTreeMap<String, Index<Material>>,
}

impl Document {
    fn node(&mut self, part: &Part) -> Index<Node> {
        let pieces = SURFACES.iter().map(|surface| (surface, made_of(&part.mesh, surface.0)));
        let primitives = (pieces.filter(|(_, piece)| piece.triangles() > 0))
            .map(|(surface, piece)| self.primitive(&piece, *surface))
            .collect();
        let name = Some(part.name.clone());
        let mesh = self.root.push(gltf::json::Mesh {
            name: name.clone(),
            primitives,
            weights: None,
            extensions: None,
            extras: Default::default(),
        });
        self.root.push(Node { name, mesh: Some(mesh), ..Node::default() })
    }

    /// A piece of one colour gets it from its material, which every program shows. Any other gets
    /// it from its vertices.
    fn primitive(&mut self, mesh: &Mesh, surface: (Surface, &str, f32)) -> Primitive {
        let first = mesh.vertices[0].colour;
        let is_plain = mesh.vertices.iter().all(|vertex| vertex.colour == first);
        let positions = self.vectors(mesh, |vertex| vertex.position);
        let (bounds, accessor) = (mesh.bounds(), &mut self.root.accessors[positions.value()]);
        accessor.min = Some(bounds.min.to_array().into());
        accessor.max = Some(bounds.max.to_array().into());

        let normals = self.vectors(mesh, |vertex| vertex.normal.normalize_or(Vec3::Y));
        let mut attributes = BTreeMap::from([
            (Valid(Semantic::Positions), positions),
            (Valid(Semantic::Normals), normals),
        ]);
        if !is_plain {
            let colours = self.vectors(mesh, |vertex| vertex.colour.0.clamp(Vec3::ZERO, Vec3::ONE));
            attributes.insert(Valid(Semantic::Colors(0)), colours);
        }
        let indices = mesh.indices.iter().flat_map(|index| index.to_le_bytes());
        let view = self.view(indices, Target::ElementArrayBuffer);
        Primitive {
            attributes,
            indices: Some(self.accessor(
                view,
                mesh.indices.len(),
                ComponentType::U32,
                Type::Scalar,
            )),
            material: Some(self.material(surface, if is_plain { first } else { Colour::WHITE })),
            mode: Valid(Mode::Triangles),
            targets: None,
            extensions: None,
            extras: Default::default(),
        }
    }

    fn material(
        &mut self,
        (surface, noun, roughness): (Surface, &str, f32),
        colour: Colour,
    ) -> Index<Material> {
        let srgb @ [red, green, blue] = colour.to_srgb();
        let name = format!("{noun} {red:02x}{green:02x}{blue:02x}");
        let linear = Colour::from_srgb(srgb).0.min(Vec3::ONE);
        let glow = if surface == Surface::Lamp { linear } else { Vec3::ZERO };
        let material = Material {
            name: Some(name.clone()),
            pbr_metallic_roughness: PbrMetallicRoughness {
                base_color_factor: PbrBaseColorFactor(linear.extend(1.0).to_array()),
                metallic_factor: StrengthFactor(f32::from(surface == Surface::Metal)),
                roughness_factor: StrengthFactor(roughness),
                ..PbrMetallicRoughness::default()
            },
            emissive_factor: EmissiveFactor(glow.to_array()),
            ..Material::default()
        };
        *self.materials.entry(name).or_insert_with(|| self.root.push(material))
    }

    fn vectors(&mut self, mesh: &Mesh, pick: fn(&Vertex) -> Vec3) -> Index<Accessor> {
        let floats = mesh.vertices.iter().flat_map(|vertex| pick(vertex).to_array());
        let view = self.view(floats.flat_map(f32::to_le_bytes), Target::ArrayBuffer);
        self.accessor(view, mesh.vertices.len(), ComponentType::F32, Type::Vec3)
    }

    fn view(&mut self, bytes: impl Iterator<Item = u8>, target: Target) -> Index<View> {
        let start = self.binary.len();
        self.binary.extend(bytes);
        self.root.push(View {
            buffer: Index::new(0),
            byte_offset: Some(start.into()),
            byte_length: (self.binary.len() - start).into(),
            byte_stride: None,
            target: Some(Valid(target)),
            name: None,
            extensions: None,
            extras: Default::default(),
        })
    }

    fn accessor(
        &mut self,
        view: Index<View>,
        count: usize,
        component: ComponentType,
        shape: Type,
    ) -> Index<Accessor> {
        self.root.push(Accessor {
            buffer_view: Some(view),
            byte_offset: None,
            count: count.into(),
            component_type: Valid(GenericComponentType(component)),
            type_: Valid(shape),
            min: None,
            max: None,
            normalized: false,
            sparse: None,
            name: None,
            extensions: None,
            extras: Default::default(),
        })
    }
}

/// The triangles of one surface, with only the vertices that they use.
fn made_of(mesh: &Mesh, surface: Surface) -> Mesh {
    let mut piece = Mesh::default();
    let mut moved_to = vec![None; mesh.vertices.len()];
    let vertex = |index: u32| mesh.vertices[index as usize];
    for triangle in mesh.indices.as_chunks::<3>().0 {
        if vertex(triangle[0]).is(surface) {
            let [a, b, c] = triangle.map(|index| {
                *moved_to[index as usize].get_or_insert_with(|| piece.vertex(vertex(index)))
            });
            piece.triangle(a, b, c);
        }
    }
    piece
}
