//! Skins for spring bodies.
//!
//! Each instance is a knot of a curve: a place, a tangent, a radius and the age of the last spike.
//! One shared piece of tube is bent from each knot to the next in `materials/parts/knots.glsl`.

use std::f32::consts::TAU;
use std::sync::{Arc, LazyLock};

use glam::{Affine3A, FloatExt, Vec3, Vec4};

use crate::colour::Colour;
use crate::creature::{Body, Strand};
use crate::draw::{Batch, DrawList, Instance, Material, Quality, parameters};
use crate::mesh::{Mesh, Vertex};
use crate::palette::Palette;
use crate::time::TICK;

/// What a piece is bent into. The shader knows these by number.
#[derive(Clone, Copy)]
enum Form {
    Tube,
    Veil,
    Bell,
    Flesh,
}

/// A grid with x along the piece and y round or across it, both from 0 to 1.
fn piece(rings: u32, sides: u32) -> Arc<Mesh> {
    let mut mesh = Mesh::default();
    for (ring, side) in (0..=rings).flat_map(|ring| (0..=sides).map(move |side| (ring, side))) {
        let position = Vec3::new(ring as f32 / rings as f32, side as f32 / sides as f32, 0.0);
        let corner = mesh.vertex(Vertex { position, ..Vertex::default() });
        if ring < rings && side < sides {
            mesh.quad(corner, corner + 1, corner + sides + 2, corner + sides + 1);
        }
    }
    Arc::new(mesh)
}

/// For each form, at each quality.
static PIECES: LazyLock<[[Arc<Mesh>; 3]; 4]> = LazyLock::new(|| {
    [
        [piece(2, 6), piece(4, 8), piece(5, 10)],
        [piece(5, 2), piece(10, 4), piece(14, 4)],
        [piece(2, 24), piece(4, 48), piece(6, 72)],
        [piece(2, 8), piece(4, 12), piece(6, 16)],
    ]
});

/// How one body is to look.
#[derive(Clone, Copy)]
pub struct Coat {
    /// At the root and at the tips.
    pub colours: [Colour; 2],
    /// How much of its length is shown, from 0 to 1.
    pub grown: f32,
    /// A place inside whatever it grows from, where its skin begins.
    pub anchor: Option<Vec3>,
}

#[derive(Clone, Copy, Default)]
struct Knot {
    position: Vec3,
    /// The change of position, and of radius, from one knot to the next.
    tangent: Vec3,
    slope: f32,
    normal: Vec3,
    radius: f32,
    veil: f32,
    /// Along the body, in metres at full size.
    distance: f32,
    /// Seconds since a spike passed, and the seconds that it takes to the next knot.
    spike: [f32; 2],
}

/// What all of one body's knots share.
#[derive(Clone, Copy)]
struct Wearer {
    colours: [Colour; 2],
    length: f32,
    /// The distance up to which it has grown.
    front: f32,
    flinch: f32,
}

/// Gathers a frame's skins, to draw them in a few calls.
#[derive(Default)]
pub struct Skins {
    tubes: Vec<Instance>,
    veils: Vec<Instance>,
    bells: Vec<Instance>,
    /// The place and the size of each running spike.
    spikes: Vec<(Vec3, f32)>,
}

impl Skins {
    pub fn add(&mut self, body: &Body, blend: f32, coat: Coat) {
        if coat.grown <= 0.0 {
            return;
        }
        let length = body.length();
        let front = 1.25 * coat.grown * length;
        let wearer = Wearer { colours: coat.colours, length, front, flinch: body.flinch() };
        let girth = 0.35.lerp(1.0, coat.grown);
        let mut ribs = Vec::new();
        for strand in body.strands.iter().filter(|strand| strand.span[0] < front) {
            let knots = knots(body, strand, blend, girth);
            let (first, last) = (knots[0], knots[knots.len() - 1]);
            if strand.springs.start == 0 {
                let reach = coat
                    .anchor
                    .map_or(-first.tangent.normalize_or_zero() * first.radius, |anchor| {
                        anchor - first.position
                    });
                let [base, tip] = cap(first, reach).map(|knot| Knot {
                    tangent: -knot.tangent,
                    slope: -knot.slope,
                    ..knot
                });
                wearer.string(&[tip, base], &mut self.tubes);
            }
            wearer.string(&knots, &mut self.tubes);
            if strand.radius[1] > strand.radius[0] / 4.0 {
                wearer.string(
                    &cap(last, last.tangent.normalize_or_zero() * last.radius),
                    &mut self.tubes,
                );
            }
            if strand.veil > 0.0 {
                wearer.string(&knots, &mut self.veils);
            }
            for pair in knots.windows(2).filter(|pair| pair[1].distance < 0.8 * front) {
                let share = pair[0].spike[0] / pair[0].spike[1];
                if share < 1.0 {
                    let size = pair[0].radius.lerp(pair[1].radius, share);
                    self.spikes.push((pair[0].position.lerp(pair[1].position, share), size));
                }
            }
            if strand.rib {
                ribs.push(knots);
            }
        }
        if !ribs.is_empty() {
            wearer.string(&bell(&ribs), &mut self.bells);
        }
    }

    /// Adds a closed line of light through some places.
    pub fn add_loop(&mut self, places: &[Vec3], radius: f32, colour: Colour) {
        let at = |index: usize| places[index % places.len()];
        let knot = |index: usize| {
            let (before, after) = (at(index) - at(index - 1), at(index + 1) - at(index));
            let tangent =
                (before + after).normalize_or(Vec3::X) * before.length().min(after.length());
            Knot {
                position: at(index),
                tangent,
                normal: Vec3::Z,
                radius,
                spike: [9.0, 0.0],
                ..Knot::default()
            }
        };
        if !places.is_empty() {
            let wearer = Wearer { colours: [colour; 2], length: 1.0, front: 9.0, flinch: 0.0 };
            wearer.string(&(1..=places.len() + 1).map(knot).collect::<Vec<_>>(), &mut self.tubes);
        }
    }

    /// Adds a bell through some rings, each a centre and a radius. `turn` is the way that it faces.
    pub fn add_bell(&mut self, rings: &[(Vec3, f32)], turn: Vec3, colours: [Colour; 2]) {
        let last = rings.len() - 1;
        let knot = |index: usize| {
            let (before, after) = (index.saturating_sub(1), last.min(index + 1));
            let (steps, share) = ((after - before) as f32, index as f32 / last as f32);
            Knot {
                position: rings[index].0,
                tangent: (rings[after].0 - rings[before].0) / steps,
                slope: (rings[after].1 - rings[before].1) / steps,
                normal: turn,
                radius: rings[index].1,
                veil: 0.45.lerp(1.0, share),
                distance: share,
                spike: [9.0, 0.0],
            }
        };
        let wearer = Wearer { colours, length: 1.0, front: 9.0, flinch: 0.0 };
        wearer.string(&(0..=last).map(knot).collect::<Vec<_>>(), &mut self.bells);
    }

    /// Draws them as light that can be seen through.
    pub fn draw_translucent(self, palette: &Palette, list: &mut DrawList) {
        for &(place, size) in &self.spikes {
            list.glow(place, 0.05 + 4.5 * size, palette.accent * (0.2 + 24.0 * size).min(0.8));
        }
        let stains = list.quality > Quality::Low;
        self.draw_in(Material::translucent("tendril"), list, |batch| {
            batch.with(Tendril::of(palette)).stains = stains;
        });
    }

    /// Draws them solid, so that they take the sun and cast shadows.
    pub fn draw_solid(self, palette: &Palette, list: &mut DrawList) {
        let dress = |batch: &mut Batch| _ = batch.with(Tendril::of(palette));
        self.draw_flesh_in(Material::opaque("tendril"), list, dress);
    }

    /// Draws only their tubes, and finely.
    pub fn draw_flesh_in(
        self,
        material: Material,
        list: &mut DrawList,
        dress: impl Fn(&mut Batch),
    ) {
        batch(Form::Flesh, material, self.tubes, list, dress);
    }

    /// Draws them in any material that uses `parts/knots.glsl`. `dress` finishes each batch.
    pub fn draw_in(self, material: Material, list: &mut DrawList, dress: impl Fn(&mut Batch)) {
        batch(Form::Bell, material.two_sided(), self.bells, list, &dress);
        batch(Form::Veil, material.two_sided(), self.veils, list, &dress);
        batch(Form::Tube, material, self.tubes, list, &dress);
    }
}

parameters! {
    struct Tendril for "tendril" {
        accent: Colour,
        pale: Colour,
    }
}

impl Tendril {
    fn of(palette: &Palette) -> Self {
        Self { accent: palette.accent, pale: palette.pale }
    }
}

parameters! {
    struct Knots for "parts/knots" {
        form_number: f32,
    }
}

fn batch(
    form: Form,
    material: Material,
    knots: Vec<Instance>,
    list: &mut DrawList,
    dress: impl Fn(&mut Batch),
) {
    if !knots.is_empty() {
        let mesh = &PIECES[form as usize][list.quality as usize];
        dress(list.add(mesh, material, knots).with(Knots { form_number: f32::from(form as u8) }));
    }
}

impl Wearer {
    fn string(&self, knots: &[Knot], into: &mut Vec<Instance>) {
        into.extend(knots.iter().enumerate().map(|(index, knot)| {
            let share = knot.distance / self.length;
            let shape = Vec3::new(knot.radius, knot.slope, knot.veil);
            let columns = [knot.tangent, knot.normal, shape, knot.position].map(Into::into);
            let continues = f32::from(index + 1 < knots.len() && knot.distance < self.front);
            Instance::new(Affine3A::from_cols(columns[0], columns[1], columns[2], columns[3]))
                .tinted(Colour(self.colours[0].0.lerp(self.colours[1].0, share * share)))
                .glowing(self.flinch)
                .with_data(
                    Vec4::new(knot.distance, self.length, self.front, continues),
                    Vec4::new(knot.spike[0], knot.spike[1], 0.0, 0.0),
                )
        }));
    }
}

/// A B-spline near a strand's points, which hides the corners between its springs.
fn knots(body: &Body, strand: &Strand, blend: f32, girth: f32) -> Vec<Knot> {
    let (springs, count) = (&body.tree.springs[strand.springs.clone()], strand.springs.len());
    let point = |index: usize| body.tree.points[index].between_ticks(blend);
    let place = |joint: usize| {
        point(if joint == 0 { springs[0].start() } else { strand.springs.start + joint })
    };
    let taper = |joint: f32| {
        let left = (1.0 - joint / count as f32).clamp(0.0, 1.0);
        girth * strand.radius[1].lerp(strand.radius[0], left * left.midpoint(1.0))
    };
    let delay = strand.delay as f32 * TICK;
    let knot = |joint: usize| {
        let here = place(joint);
        let before = if joint > 0 { place(joint - 1) } else { 2.0 * here - place(1) };
        let after = if joint < count { place(joint + 1) } else { 2.0 * here - before };
        let (spring, share) = (joint.min(count - 1), joint as f32 / count as f32);
        let age = (body.spike_age(strand.springs.start + spring).min(1000) as f32 + blend) * TICK;
        Knot {
            position: (before + 4.0 * here + after) / 6.0,
            tangent: (after - before) / 2.0,
            slope: (taper(joint as f32 + 0.1) - taper(joint as f32 - 0.1)) / 0.2,
            normal: springs[spring].frame.normal,
            radius: taper(joint as f32),
            veil: girth * strand.veil * 2.6 * share.sqrt() * (1.0 - share),
            distance: strand.span[0].lerp(strand.span[1], share),
            spike: [age - delay * (joint - spring) as f32, delay],
        }
    };
    (0..=count).map(knot).collect()
}

/// A dome that closes a tube `reach` beyond a knot.
fn cap(knot: Knot, reach: Vec3) -> [Knot; 2] {
    // The tangent with which a cubic best follows a quarter circle.
    const ROUND: f32 = 1.66;
    let along = knot.tangent.normalize_or_zero() * knot.tangent.dot(reach).signum();
    let base = Knot {
        tangent: along * reach.length() * ROUND,
        slope: 0.0,
        spike: [knot.spike[0], 0.0],
        ..knot
    };
    let (position, tangent) = (knot.position + reach, reach * 0.02);
    [base, Knot { position, tangent, radius: 0.0, slope: -ROUND * knot.radius, ..base }]
}

/// The round membrane that best fits a ring of ribs.
fn bell(ribs: &[Vec<Knot>]) -> Vec<Knot> {
    let count = ribs.len() as f32;
    let middle = |joint: usize| ribs.iter().map(|rib| rib[joint].position).sum::<Vec3>() / count;
    let rim = ribs[0].len() - 1;
    // The rim's own normal says which way the bell opens, even when it is spread flat.
    let spokes: Vec<Vec3> = ribs.iter().map(|rib| rib[rim].position - middle(rim)).collect();
    let fan = spokes.iter().zip(spokes.iter().cycle().skip(1)).map(|(a, b)| a.cross(*b));
    let axis = fan.sum::<Vec3>().normalize_or(Vec3::NEG_Y);
    let turned = |(index, spoke): (usize, &Vec3)| {
        glam::Quat::from_axis_angle(axis, -TAU * index as f32 / count) * *spoke
    };
    let normal = spokes.iter().enumerate().map(turned).sum::<Vec3>().normalize_or(Vec3::X);
    let ring = |joint: usize| {
        let position = middle(joint);
        let (mut radius, mut slope, mut rise) = (0.0, 0.0, 0.0);
        for (rib, spoke) in ribs.iter().zip(&spokes) {
            radius += rib[joint].position.distance(position) / count;
            slope += rib[joint].tangent.dot(spoke.normalize_or_zero()) / count;
            rise += rib[joint].tangent.dot(axis) / count;
        }
        let tangent = axis * if joint == 0 { 0.002 } else { rise.max(0.01) };
        // A bell has no veil, so that number tells the shader how far it is from apex to rim.
        Knot {
            position,
            tangent,
            slope,
            normal,
            radius,
            veil: joint as f32 / rim as f32,
            ..ribs[0][joint]
        }
    };
    (0..=rim).map(ring).collect()
}
