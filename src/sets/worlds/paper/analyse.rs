//! The house as an exploded drawing before a blueprint. Hands of white ink measure its blocks.

use glam::{Affine3A, Quat, Vec2, Vec3, Vec4};

use super::desk::{self, Desk, SUN, Stock};
use super::models;
use super::stains::{self, Note, Stain};
use super::strokes::{Medium, Strokes};
use crate::camera::{Location, Role, Subject};
use crate::colour::Colour;
use crate::curve::{ease_out, smooth};
use crate::draw::{DrawList, Instance, Material};
use crate::mesh::Bounds;
use crate::palette::Palette;
use crate::rigid::Place;
use crate::sets::SetContext;
use crate::sets::action::{Specimen, Study};
use crate::sets::world::{Ground, Set};
use crate::site::{Block, Site};
use crate::storyboard::SceneName;
use crate::time::SceneTime;

const DESK: Desk = Desk(1.15);
const PRUSSIAN_BLUE: u32 = 0x2458a0;
/// Where the blueprint stands, and half its size.
const PAGE_Z: f32 = -30.0;
const PAGE: Vec2 = Vec2::new(43.0, 19.0);
/// The middle of the exploded house, and how far it may reach from there.
const MIDDLE: Vec3 = Vec3::new(0.0, 9.5, -19.0);
const REACH: Vec3 = Vec3::new(11.0, 7.5, 6.0);

pub fn blueprint(palette: &Palette) -> Stock {
    Stock { colour: Colour::hex(PRUSSIAN_BLUE), lines: palette.pale, grid: 0.5, border: 0.9 }
}

/// The blocks in their places in the house, but drawn apart.
#[derive(Clone, Copy)]
pub struct Exploded {
    house: Bounds,
    spread: f32,
}

impl Exploded {
    pub fn new(site: &Site) -> Self {
        let house = site.blueprint.bounds();
        Self { house, spread: (2.0 * REACH / house.size()).min_element() }
    }

    fn turn(seconds: f32) -> Quat {
        Quat::from_rotation_y(0.25 - 0.02 * seconds)
    }

    /// From the house as it is meant to be, some seconds before the scene ends.
    fn place(self, seconds: f32) -> Affine3A {
        Affine3A::from_scale_rotation_translation(
            Vec3::splat(self.spread),
            Self::turn(seconds),
            MIDDLE,
        ) * Affine3A::from_translation(-self.house.centre())
    }

    pub fn place_of(self, block: &Block, seconds: f32) -> Place {
        let position = self.place(seconds).transform_point3(block.slot.position);
        (position, Self::turn(seconds) * block.slot.rotation)
    }
}

pub struct Blueprint {
    exploded: Exploded,
    /// The edges of the house as it is meant to be.
    edges: Vec<[Vec3; 2]>,
    /// The width of each block, and the house's width and height.
    block_sizes: Vec<Note>,
    house_sizes: [Note; 2],
}

impl Blueprint {
    pub fn new(site: &Site, exploded: Exploded) -> Self {
        let faces = site.blueprint.volumes.iter().flat_map(|volume| volume.faces());
        let edges = |face: Vec<Vec3>| {
            Vec::from_iter((0..face.len()).map(|it| [face[it], face[(it + 1) % face.len()]]))
        };
        let size = exploded.house.size();
        let width = |block| Note::new(&format!("{:.0} or so", 2000.0 * half_size(block).x));
        Self {
            exploded,
            edges: faces.flat_map(edges).collect(),
            block_sizes: site.blocks.iter().map(width).collect(),
            house_sizes: [
                format!("{:.1} m, give or take", size.x),
                format!("{:.0} m, ish", size.y),
            ]
            .map(|text| Note::new(&text)),
        }
    }

    fn outline(
        &self,
        place: Affine3A,
        pen: Medium,
        half_width: f32,
        drawn: f32,
        lines: &mut Strokes,
    ) {
        for edge in &self.edges {
            lines.line(pen, edge.map(|end| place.transform_point3(end)), half_width, drawn);
        }
    }

    fn draw_dimensions(&self, set: &SetContext, study: &Study, list: &mut DrawList) {
        let (chalk, mut lines) = (desk::paper(set.palette()), Strokes::default());
        let seconds = set.since(SceneName::Build, "hush");
        let (place, Bounds { min, max }) = (self.exploded.place(seconds), self.exploded.house);
        self.outline(place, Medium::Pencil(chalk), 0.03, 1.0, &mut lines);
        let corner = |x: f32, y: f32| place.transform_point3(Vec3::new(x, y, max.z));
        let sides = [
            [corner(min.x, max.y), corner(max.x, max.y)],
            [corner(max.x, max.y), corner(max.x, min.y)],
        ];
        for (ends, note) in sides.into_iter().zip(&self.house_sizes) {
            let normal = place.transform_vector3(Vec3::Z).normalize();
            Dimension { ends, normal, em: 1.2, colour: chalk, drawn: 1.0 }
                .draw(note, &mut lines, list);
        }

        let blocks = set.site.blocks.iter().zip(study.specimens).zip(&self.block_sizes);
        for ((block, specimen), note) in blocks {
            let drawn = smooth(specimen.studied, 0.5, 1.0) * (1.0 - specimen.placed);
            if drawn > 0.0 {
                let half = half_size(block);
                let ends = [-half.x, half.x]
                    .map(|x| specimen.place.transform_point3(Vec3::new(x, 0.0, -half.y)));
                let normal = specimen.place.transform_vector3(Vec3::Y).normalize();
                Dimension { ends, normal, em: 0.4, colour: chalk, drawn }
                    .draw(note, &mut lines, list);
            }
        }
        let model = &study.model;
        self.outline(
            model.place,
            Medium::Brush(set.palette().accent),
            0.04,
            model.drawn * model.standing,
            &mut lines,
        );
        lines.draw_hanging(list);
    }
}

fn half_size(block: &Block) -> Vec2 {
    let (min, max) = block.outline.bounds();
    (max - min).as_vec2() * block.metres_per_cell / 2.0
}

/// A measured length, with a tick at each end and its figure above it.
struct Dimension {
    ends: [Vec3; 2],
    /// Of the plane that it is drawn in.
    normal: Vec3,
    em: f32,
    colour: Colour,
    drawn: f32,
}

impl Dimension {
    fn draw(self, note: &Note, lines: &mut Strokes, list: &mut DrawList) {
        let Self { ends: [from, to], normal, em, colour, drawn } = self;
        let along = (to - from).normalize();
        let (up, pen) = (normal.cross(along), Medium::Brush(colour));
        let [start, end] = [from, to].map(|it| it + up * em);
        lines.line(pen, [start, end], 0.03 * em, drawn);
        for point in [start, end] {
            let tick = (along + up) * 0.22 * em;
            lines.line(pen, [point - up * 1.6 * em, point + up * 0.4 * em], 0.02 * em, drawn);
            lines.line(pen, [point - tick, point + tick], 0.06 * em, drawn);
        }
        // From behind, the figure would read backwards.
        if normal.dot(list.camera.eye - start) > 0.0 {
            let above = start.midpoint(end) + up * 0.6 * em;
            let [x, y, z] = [along, up, normal].map(|axis| (axis * em).into());
            note.draw(Affine3A::from_cols(x, y, z, above.into()), colour, drawn, list);
        }
    }
}

impl Ground for Blueprint {
    fn subject(&self, scene: &dyn Location, role: Role, at: SceneTime) -> Option<Subject> {
        match role.name {
            "ranks" | "audience" => Some(Subject::new(MIDDLE, 9.0).facing(Vec3::Z, 0.6).above(0.5)),
            // With room for its dimension line.
            "specimen" => scene.subject(role, at).map(|it| Subject {
                centre: it.centre + Vec3::Y * 0.5,
                radius: 1.2 * it.radius,
                ..it
            }),
            _ => scene.subject(role, at),
        }
    }

    fn sun(&self, _scene: &dyn Location) -> Option<Vec3> {
        Some(SUN)
    }
}

impl Set<Study<'_>> for Blueprint {
    fn draw(&self, set: &SetContext, study: &Study, list: &mut DrawList) {
        let (site, palette) = (set.site, set.palette());
        let instance = |(index, (specimen, block)): (usize, (&Specimen, &Block))| {
            let size = specimen.place.matrix3.x_axis.length();
            let paint = models::pigment(site, block.region)
                .mix(palette.pale, 0.15)
                .mix(palette.accent, specimen.studied * specimen.placed);
            // Only what is being handled is real. The rest is still a drawing.
            let drafted = smooth(specimen.studied.max(specimen.placed), 0.9, 0.4) * study.interest;
            Instance::new(specimen.place)
                .tinted(Colour::hex(PRUSSIAN_BLUE) * 1.2)
                .with_data(Vec4::new(1.0, size, index as f32, drafted), paint.0.extend(0.0))
        };
        let blocks = study.specimens.iter().zip(&site.blocks).enumerate().map(instance);
        list.add(site.block_meshes.at(list.quality), Material::opaque("paper/card"), blocks);

        let mut hands = Strokes::default();
        for body in study.hands.bodies() {
            hands.body(body, set.at.blend, study.interest, desk::paper(palette), 0.8);
        }
        hands.draw_solid(list);
        draw_blots(set, list);
        self.draw_dimensions(set, study, list);
        DESK.stand_page(blueprint(palette), PAGE_Z, PAGE, list);
        DESK.draw(set, blueprint(palette), list);
    }
}

/// The error spills ink all over the floor.
fn draw_blots(set: &SetContext, list: &mut DrawList) {
    let (palette, mut luck) = (set.palette(), set.storyboard.seed.stream("blots"));

    let mut blots = Vec::new();
    let spilt = ease_out(2.5 * set.since(SceneName::Analyse, "error"));
    for _ in 0..if spilt > 0.0 { 24 } else { 0 } {
        let (at, radius) = (luck.in_cube(), spilt * (0.4 + 4.0 * luck.unit().powi(4)));
        let on_floor = Vec3::new(18.0 * at.x, 0.0, 10.0 * at.z - 6.0);
        blots.push(Stain::new(on_floor, radius, palette.accent, 99.0 * at.y));
    }
    stains::draw(blots, list);
}
