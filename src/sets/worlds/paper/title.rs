//! Each letter is ruled in pencil, rounded with a compass, inked and painted. Then it pops up.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, Vec4};

use super::desk::{Desk, SUN, Stock};
use super::stains::{self, Stain};
use super::strokes::{Dab, Medium, Strokes};
use super::tools::{self, Tool, held, visiting};
use crate::camera::{Location, Role, Subject};
use crate::colour::Colour;
use crate::curve::{overshoot, ramp, smooth};
use crate::draw::{DrawList, Instance, Material};
use crate::sets::SetContext;
use crate::sets::action::Lettering;
use crate::sets::logo::{Draft, GHOST, Logo};
use crate::sets::world::{Ground, Set};
use crate::storyboard::SceneName;
use crate::time::{SceneTime, Span};

const DESK: Desk = Desk(0.2);
/// Each stage of a letter, in seconds from its locking into the word.
const RULING: Span = Span { start: -6.2, end: -4.2 };
const ROUNDING: Span = Span { start: -4.2, end: -2.9 };
const INKING: Span = Span { start: -2.8, end: -1.2 };
const PAINTING: Span = Span { start: -1.15, end: -0.4 };
const RISING: Span = Span { start: -0.22, end: 0.4 };
/// How far a guide runs on past each corner, in metres.
const OVERRUN: f32 = 0.3;
const TOOL_LENGTH: f32 = 3.6;
const GRAPHITE: u32 = 0x55555f;
/// Seconds over which the film comes out of black.
const FADE_IN: f32 = 0.9;

type Segment = [Vec3; 2];

/// A letter as it lies on the sheet.
struct Layout {
    guides: Vec<Segment>,
    /// Centres and radii, the largest first.
    circles: Vec<(Vec3, f32)>,
    outline: Vec<Segment>,
}

impl Layout {
    fn new(draft: &Draft, home: Vec3) -> Self {
        let lying = |point: Vec2| Vec3::new(home.x + point.x, 0.0, -home.y - point.y);
        let (mut guides, mut circles) = (Vec::new(), Vec::new());
        for ring in &draft.corners {
            for (index, &(corner, radius)) in ring.iter().enumerate() {
                let [before, after] =
                    [ring.len() - 1, 1].map(|it| ring[(index + it) % ring.len()].0);
                let [back, on] = [before, after].map(|it| (it - corner).normalize());
                if corner.distance(after) > OVERRUN {
                    guides.push([corner - on * OVERRUN, after + on * OVERRUN].map(lying));
                }
                if radius > 0.1 {
                    circles.push((lying(corner + (back + on) * radius), radius));
                }
            }
        }
        circles.sort_by(|a, b| b.1.total_cmp(&a.1));
        // A letter with no curves is given a circle all the same.
        circles.push((lying(Vec2::ZERO), home.y));
        let edges = |ring: &Vec<Vec2>| {
            let ends = ring.iter().zip(ring.iter().cycle().skip(1));
            ends.map(|(&from, &to)| [from, to].map(lying)).collect::<Vec<_>>()
        };
        Self { guides, circles, outline: draft.rings.iter().flat_map(edges).collect() }
    }
}

/// How much of each segment is drawn when `share` of their whole length is.
fn traced(segments: &[Segment], share: f32) -> impl Iterator<Item = (Segment, f32)> {
    let length = |[from, to]: &Segment| from.distance(*to);
    let mut left = share * segments.iter().map(length).sum::<f32>();
    segments.iter().map_while(move |segment| {
        let drawn = left / length(segment);
        left -= length(segment);
        (drawn >= 0.0).then_some((*segment, drawn.min(1.0)))
    })
}

fn point_of_pen(segments: &[Segment], share: f32) -> Vec3 {
    traced(segments, share).last().map_or(Vec3::ZERO, |([from, to], drawn)| from.lerp(to, drawn))
}

fn on_circle((centre, radius): (Vec3, f32), share: f32) -> Vec3 {
    centre + Quat::from_rotation_y(-share * TAU) * Vec3::NEG_X * radius
}

pub struct Construction(Vec<Layout>);

impl Construction {
    pub fn new(logo: &Logo) -> Self {
        let letters = logo.drafts.iter().zip(&logo.letters);
        Self(letters.map(|(draft, &(_, home))| Layout::new(draft, home)).collect())
    }

    fn draw_lines(&self, set: &SetContext, lettering: &Lettering, list: &mut DrawList) {
        let (pencil, ink) = (Medium::Pencil(Colour::hex(GRAPHITE)), set.palette().dark);
        let (mut guides, mut inked) = (Strokes::default(), Strokes::default());
        let reach = 0.5 * lettering.logo.width + 0.8;
        for height in [0.0, 0.54, 0.86, 1.4] {
            let ends = [-reach, reach].map(|x| Vec3::new(x, 0.0, -height));
            guides.line(pencil, ends, 0.003, 1.0);
        }
        for (layout, letter) in self.0.iter().zip(lettering.letters) {
            let age = letter.locked_for;
            for (guide, drawn) in traced(&layout.guides, RULING.progress(age)) {
                guides.line(pencil, guide, 0.0035, drawn);
            }
            let swept = ROUNDING.progress(age);
            for &circle in layout.circles.iter().filter(|_| swept > 0.0) {
                let at = |step: u8| on_circle(circle, swept * f32::from(step) / 12.0);
                let dab = |step| Dab { at: at(step), half_width: 0.0035, dryness: 0.0 };
                guides.curve(pencil, circle.1, (0..=12).map(dab));
            }
            for ([from, to], drawn) in traced(&layout.outline, INKING.progress(age)) {
                // A nib spreads on the downstroke. Each edge overlaps the next.
                let way = (to - from).normalize();
                let half_width = 0.012 + 0.011 * way.z.abs();
                inked.line(
                    Medium::Brush(ink),
                    [from - way * 0.006, to + way * 0.006],
                    half_width,
                    drawn,
                );
            }
        }
        guides.draw_on(Vec3::Y, list);
        inked.draw_on(Vec3::Y, list);
    }

    fn draw_tools(&self, set: &SetContext, lettering: &Lettering, list: &mut DrawList) {
        let palette = set.palette();
        let [mut pencils, mut legs, mut pens, mut brushes] = [(); 4].map(|()| Vec::new());
        for (index, (layout, letter)) in self.0.iter().zip(lettering.letters).enumerate() {
            let (age, home) = (letter.locked_for, lettering.logo.letters[index].1);
            let job = |span: Span, point: &dyn Fn(f32) -> Vec3, colour| {
                visiting(age - span.start, span.length(), TOOL_LENGTH, point).map(|it| (it, colour))
            };
            pencils.extend(job(RULING, &|share| point_of_pen(&layout.guides, share), palette.mist));
            pens.extend(job(
                INKING,
                &|share| point_of_pen(&layout.outline, share),
                palette.hues[2],
            ));
            let scrubbing = |share: f32| {
                Vec3::new(
                    home.x + 0.4 * libm::sinf(16.0 * share),
                    0.02,
                    -2.0 * home.y * (1.0 - share),
                )
            };
            brushes.extend(job(PAINTING, &scrubbing, paint(set, lettering.logo, index)));
            if let Some(away) = tools::absence(age - ROUNDING.start, ROUNDING.length()) {
                let circle = layout.circles[0];
                let feet = [circle.0, on_circle(circle, ROUNDING.progress(age))];
                let [needle, lead] = feet.map(|foot| foot + Vec3::Y * 9.0 * away);
                let hinge = needle.midpoint(lead) + Vec3::Y * 1.9;
                let leg =
                    |foot: Vec3| (held(foot, hinge - foot, foot.distance(hinge)), Colour::WHITE);
                legs.extend([needle, lead].map(leg));
            }
        }
        Tool::Pencil.draw(pencils, list);
        Tool::Leg.draw(legs, list);
        Tool::Pen.draw(pens, list);
        Tool::Brush.draw(brushes, list);
    }
}

fn paint(set: &SetContext, logo: &Logo, index: usize) -> Colour {
    let palette = set.palette();
    match logo.letters[index].0 {
        GHOST => palette.accent,
        'A' => palette.hues[1],
        _ => palette.hues[0].mix(palette.hues[2], index as f32 / logo.letters.len() as f32),
    }
}

fn draw_letters(set: &SetContext, &Lettering { logo, letters }: &Lettering, list: &mut DrawList) {
    let instance = |index: usize| {
        let ((name, home), age) = (logo.letters[index], letters[index].locked_for);
        let (risen, floating) =
            (RISING.progress(age), f32::from(name == GHOST) * smooth(age, 0.3, 1.5));
        let hover = floating * (0.16 + 0.05 * libm::sinf(2.0 * age));
        let place = Affine3A::from_translation(home.with_y(0.002 + hover))
            * Affine3A::from_rotation_x(FRAC_PI_2 * (overshoot(risen) - 1.0))
            * Affine3A::from_translation(Vec3::Y * home.y)
            * Affine3A::from_scale(Vec3::new(1.0, 1.0, 0.004 + 0.5 * smooth(risen, 0.1, 0.6)));
        let state = Vec4::new(PAINTING.progress(age), 1.0, index as f32, 0.0);
        Instance::new(place).with_data(state, paint(set, logo, index).0.extend(0.0))
    };
    list.add(&logo.mesh, Material::opaque("paper/card"), (0..letters.len()).map(instance));
}

impl Ground for Construction {
    fn subject(&self, scene: &dyn Location, role: Role, at: SceneTime) -> Option<Subject> {
        let standing = scene.subject(role, at)?;
        let lying = Vec3::new(standing.centre.x, 0.25, -0.55);
        Some(match role.name {
            "letter" | "letters" => Subject { centre: lying, ..standing }.above(0.8),
            _ => standing,
        })
    }

    fn sun(&self, _scene: &dyn Location) -> Option<Vec3> {
        Some(SUN)
    }
}

impl Set<Lettering<'_>> for Construction {
    fn draw(&self, set: &SetContext, lettering: &Lettering, list: &mut DrawList) {
        self.draw_lines(set, lettering, list);
        self.draw_tools(set, lettering, list);
        draw_letters(set, lettering, list);
        // A drop of pigment blooms behind the way in, as one will in the first neuron.
        let bloom = ramp(set.since(SceneName::Title, "go-in"), 0.0, 2.0).sqrt();
        let behind = lettering.logo.doorstep() + Vec3::NEG_Z * 1.3;
        stains::draw([Stain::new(behind, 1.9 * bloom, set.palette().accent, 3.0)], list);
        DESK.draw(set, Stock { border: 0.8, ..Stock::plain(set.palette()) }, list);
        list.veil = (Colour::BLACK, 1.0 - smooth(set.at.script(), 0.0, FADE_IN));
    }
}
