//! Lines of pencil and strokes of a brush, on a sheet or in the air. Each instance is one piece of a
//! curve, which `materials/paper/stroke.glsl` widens into a ribbon.

use std::sync::{Arc, LazyLock};

use glam::{Affine3A, FloatExt, Vec3, Vec4};

use crate::colour::Colour;
use crate::creature::Body;
use crate::curve::{decay, smooth};
use crate::draw::{DrawList, Instance, Material, parameters};
use crate::mesh::{Mesh, Vertex};
use crate::time::TICK;

const STEPS: u32 = 5;

/// A strip with x from 0 to 1 along it, and y from -1 to 1 across.
static PIECE: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let mut mesh = Mesh::default();
    for step in 0..=STEPS {
        let [left, right] = [-1.0, 1.0].map(|side| {
            let position = Vec3::new(step as f32 / STEPS as f32, side, 0.0);
            mesh.vertex(Vertex { position, colour: Colour::WHITE, ..Vertex::default() })
        });
        if step > 0 {
            mesh.quad(left - 2, right - 2, right, left);
        }
    }
    Arc::new(mesh)
});

parameters! {
    struct Ground for "paper/stroke" {
        ground: Vec3,
        faintest: f32,
    }
}

#[derive(Clone, Copy)]
pub enum Medium {
    Brush(Colour),
    Pencil(Colour),
}

/// A point that a stroke passes through.
#[derive(Clone, Copy)]
pub struct Dab {
    pub at: Vec3,
    pub half_width: f32,
    /// From 0, a full brush, to 1, where it leaves no mark.
    pub dryness: f32,
}

#[derive(Default)]
pub struct Strokes(Vec<Instance>);

impl Strokes {
    /// `grain` is any number, and the same one gives the same streaks.
    pub fn curve(&mut self, medium: Medium, grain: f32, dabs: impl IntoIterator<Item = Dab>) {
        let dabs: Vec<Dab> = dabs.into_iter().collect();
        let mut travelled = 0.0;
        for (index, pair) in dabs.windows(2).enumerate() {
            let (from, to) = (pair[0], pair[1]);
            let before = index.checked_sub(1).map_or(2.0 * from.at - to.at, |it| dabs[it].at);
            let after = dabs.get(index + 2).map_or(2.0 * to.at - from.at, |dab| dab.at);
            let [a, b, c, d] = [before, from.at, to.at, after].map(Into::into);
            let (colour, is_pencil) = match medium {
                Medium::Brush(colour) => (colour, 0.0),
                Medium::Pencil(colour) => (colour, 1.0),
            };
            let further = travelled + from.at.distance(to.at);
            self.0.push(Instance::new(Affine3A::from_cols(a, b, c, d)).tinted(colour).with_data(
                Vec4::new(from.half_width, to.half_width, travelled, further),
                Vec4::new(from.dryness, to.dryness, grain, is_pencil),
            ));
            travelled = further;
        }
    }

    /// The first `share` of a ruled line.
    pub fn line(&mut self, medium: Medium, [from, to]: [Vec3; 2], half_width: f32, share: f32) {
        if share > 0.0 {
            let dab = |at| Dab { at, half_width, dryness: 0.0 };
            self.curve(medium, from.element_sum(), [from, from.lerp(to, share.min(1.0))].map(dab));
        }
    }

    /// Each strand of a spring body as a stroke that runs dry towards its tip. A spike presses the
    /// brush down as it passes.
    pub fn body(&mut self, body: &Body, blend: f32, grown: f32, colour: Colour, boldness: f32) {
        let (length, point) =
            (body.length(), |it: usize| body.tree.points[it].between_ticks(blend));
        let front = 1.25 * grown * length;
        for strand in body.strands.iter().filter(|strand| strand.span[0] < front) {
            let (first, count) = (strand.springs.start, strand.springs.len());
            let place = |joint: usize| {
                point(if joint == 0 { body.tree.springs[first].start() } else { first + joint })
            };
            // A full belly needs more dabs than it has joints, or its outline has corners.
            let each = if strand.veil > 0.0 { 3 } else { 1 };
            let dab = |step: usize| {
                let (joint, share) = (step / each, step as f32 / (each * count) as f32);
                let along = strand.span[0].lerp(strand.span[1], share);
                let age = body.spike_age(first + joint.min(count - 1)).min(1000) as f32 * TICK;
                let pressed = smooth(age, 0.0, 0.1) * decay(age, 0.25);
                let belly = 2.6 * share.sqrt() * (1.0 - share);
                let width = strand.radius[0].lerp(strand.radius[1], share) + strand.veil * belly;
                let sprouted = smooth(front - along, 0.0, 0.25 * length);
                Dab {
                    at: rounded(place, count, share),
                    half_width: boldness * width * sprouted * (1.0 + 0.5 * pressed),
                    dryness: (0.2 + 0.5 * along / length) * (1.0 - 0.7 * pressed) + 1.0 - sprouted,
                }
            };
            self.curve(Medium::Brush(colour), first as f32 + length, (0..=each * count).map(dab));
        }
    }

    /// On a surface that faces this way.
    pub fn draw_on(self, ground: Vec3, list: &mut DrawList) {
        let batch = list.add(&PIECE, Material::translucent("paper/stroke").two_sided(), self.0);
        batch.with(Ground { ground, faintest: 0.02 }).main_pass_only = true;
    }

    /// Fine lines in the air.
    pub fn draw_hanging(self, list: &mut DrawList) {
        let batch = list.add(&PIECE, Material::translucent("paper/stroke").two_sided(), self.0);
        batch.with(Ground { ground: Vec3::ZERO, faintest: 0.02 });
    }

    /// In the air, with a body that casts a shadow.
    pub fn draw_solid(self, list: &mut DrawList) {
        list.add(&PIECE, Material::opaque("paper/stroke").two_sided(), self.0)
            .with(Ground { ground: Vec3::ZERO, faintest: 0.3 });
    }
}

/// A point on the cubic B-spline of `count` springs, which keeps their two ends.
fn rounded(joint: impl Fn(usize) -> Vec3, count: usize, share: f32) -> Vec3 {
    let spring = ((share * count as f32) as usize).min(count - 1);
    let (t, from, to) = (share * count as f32 - spring as f32, joint(spring), joint(spring + 1));
    let before = spring.checked_sub(1).map_or(2.0 * from - to, &joint);
    let after = if spring + 2 <= count { joint(spring + 2) } else { 2.0 * to - from };
    let bend =
        (before + to - 2.0 * from) * (1.0 - t).powi(3) + (from + after - 2.0 * to) * t.powi(3);
    from.lerp(to, t) + bend / 6.0
}
