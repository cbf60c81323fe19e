//! Colour floods each room. Finished rows become slices, and a finished room snaps into one solid.

mod energy;

use std::sync::Arc;

use glam::{Affine3A, FloatExt, Quat, Vec3};

use super::director::{Director, glide};
use super::{Outside, Scene, SceneContext};
use crate::colour::Colour;
use crate::cue::{Cue, Cues, SoundKind};
use crate::curve::{decay, ease_out, overshoot, ramp, smooth};
use crate::draw::{Camera, DrawList, Instance, Material, Sphere};
use crate::grid::{Rect, Region};
use crate::mesh::Mesh;
use crate::sets::caption::{Caption, choose_line, grouped};
use crate::sets::worlds::neon::maze::{self, Laid, Solid, WALL_HEIGHT};
use crate::site::city::{CELL, CITY_REACH, add_box, on_ground};
use crate::site::{Site, TALLEST};
use crate::time::{SceneTime, TICK, ticks};
use crate::timeline::SceneName;

const SLICE_HEIGHT: f32 = 0.3;
/// The last room starts to flood at this time, in seconds.
const LAST_START: f32 = 22.5;

#[derive(Clone, Copy)]
enum Shot {
    FirstRoom,
    /// Over the rooms that are flooding just then.
    Front,
    Above,
    /// Past a tower as it shoots up.
    Landmark(usize),
    Skyline,
}

/// When a region's flood starts and ends, and when it is swapped for its solid.
#[derive(Clone, Copy)]
struct Timing {
    start: f32,
    full: f32,
    snaps: f32,
}

pub struct Fill {
    context: SceneContext,
    director: Director<Shot>,
    captions: [Caption; 2],
    timings: Vec<Timing>,
    first_room: Sphere,
    first_height: f32,
    slice: Arc<Mesh>,
    bearing: f32,
    side: f32,
}

impl Fill {
    pub fn new(context: &SceneContext) -> Self {
        let (site, seed) = (&context.site, context.seed);
        let (regions, mut stream) = (&site.maze.regions, seed.stream("fill"));
        let appeal = |region: &Region| {
            let size = region.bounds.size();
            let compact = region.area as f32 / (size.max_element() * size.max_element());
            2.0 * compact + region.slices.len().min(40) as f32 / 25.0
                - (size.max_element() / 130.0 - 1.0).abs() * 2.0
                - on_ground(region.centroid).length() / 9.0
        };
        let first = (0..regions.len())
            .max_by(|&a, &b| appeal(&regions[a]).total_cmp(&appeal(&regions[b])))
            .unwrap_or(0);
        let bounds = regions[first].bounds;
        let first_room = Sphere {
            centre: on_ground(bounds.centre()),
            radius: (bounds.size().length() * CELL / 2.0).clamp(3.0, 8.0),
        };

        let distance = |region: &Region| on_ground(region.centroid).distance(first_room.centre);
        let farthest = regions.iter().map(distance).fold(1.0, f32::max);
        // Solids snap on half beats.
        let grid = context.rhythm.tempo.beat_ticks() as f32 * TICK / 2.0;
        let timing = |(index, region): (usize, &Region)| {
            let (start, length) = if index == first {
                (0.8, 4.0)
            } else {
                let start =
                    2.5 + (LAST_START - 4.0) * distance(region) / farthest + stream.spread(1.0);
                (
                    start.max(3.0) + stream.unit(),
                    (1.2 + (region.area as f32).sqrt() / 32.0).min(5.0),
                )
            };
            Timing {
                start,
                full: start + length,
                snaps: ((start + length + 0.6) / grid).ceil() * grid,
            }
        };
        let timings: Vec<Timing> = regions.iter().enumerate().map(timing).collect();
        let landmark = (0..regions.len())
            .filter(|&region| (16.5..19.5).contains(&timings[region].snaps))
            .max_by(|&a, &b| site.plots[a].height.total_cmp(&site.plots[b].height))
            .filter(|&region| site.plots[region].height > 0.5 * TALLEST && stream.chance(0.8));

        let mut slice = Mesh::default();
        add_box(&mut slice, Rect { x: 0, z: 0, width: 1, depth: 1 });
        let shots = [
            (0.0, Shot::FirstRoom),
            (8.0, Shot::Front),
            (16.0, landmark.map_or(Shot::Above, Shot::Landmark)),
            (24.0, Shot::Skyline),
        ];
        let saving = choose_line(seed, "solids").replace("{n}", &grouped(triangles_saved(site)));
        Self {
            context: context.clone(),
            director: Director::new(SceneName::Fill, context.rhythm.tempo, shots),
            captions: [
                Caption::chosen(seed, "fill", "Adding substance", 1.0, 7.6),
                Caption::new("Optimising", &saving, 24.6, 31.4),
            ],
            timings,
            first_room,
            first_height: site.plots[first].height,
            slice: Arc::new(slice),
            bearing: stream.spread(0.6),
            side: stream.sign(),
        }
    }

    /// Paint is richer while it is wet.
    fn wet_colour(&self, region: usize) -> Colour {
        let site = &self.context.site;
        site.look.palette.shade(0.25 + 0.45 * site.plots[region].tone)
    }

    fn solid(&self, region: usize, at: SceneTime) -> Option<Solid> {
        let (Timing { start, full, snaps }, now) = (self.timings[region], at.script());
        let finished = Solid::finished(&self.context.site, region);
        let (age, wet) = (now - snaps, self.wet_colour(region));
        (now > start).then(|| match age {
            ..0.0 => Solid {
                height: 0.02,
                colour: wet,
                glow: 0.3,
                flooded: (now - start) / (full - start),
                ..finished
            },
            _ => Solid {
                height: SLICE_HEIGHT.lerp(finished.height, overshoot(age / 0.8)),
                colour: wet.mix(finished.colour, smooth(age, 0.4, 2.2)),
                glow: finished.glow
                    + 0.3 * decay(age, 0.4)
                    + 0.04 * self.context.rhythm.melody(SceneName::Fill, at),
                ..finished
            },
        })
    }

    fn draw_slices(&self, now: f32, list: &mut DrawList) {
        let (site, frustum) = (&self.context.site, list.frustum());
        let mut slices = Vec::new();
        for (index, (region, timing)) in site.maze.regions.iter().zip(&self.timings).enumerate() {
            let colour = self.wet_colour(index);
            let in_view = frustum
                .sees(on_ground(region.bounds.centre()), region.bounds.size().length() * CELL);
            for slice in region.slices.iter().filter(|_| in_view && now < timing.snaps) {
                let age = now - timing.start.lerp(timing.full, slice.complete_at) - 0.15;
                if age > 0.0 {
                    let stripe = f32::from(slice.rect.z / 3 % 2);
                    let size = slice.rect.size() * CELL;
                    let scale = Vec3::new(
                        size.x,
                        SLICE_HEIGHT * ease_out(age / 0.35) * (1.0 - 0.12 * stripe),
                        size.y,
                    );
                    let transform = Affine3A::from_translation(on_ground(slice.rect.min()))
                        * Affine3A::from_scale(scale);
                    let glow = 0.15 + 1.2 * decay(age, 0.15);
                    slices.push(
                        Instance::new(transform)
                            .tinted(colour * (1.0 - 0.15 * stripe))
                            .glowing(glow),
                    );
                }
            }
        }
        slices.truncate(list.quality.pick(3000, 12_000, 12_000));
        list.add(&self.slice, Material::SOLID, slices).main_pass_only = true;
    }

    /// For a moment, each new solid shows the few triangles that it is made of.
    fn draw_wireframes(&self, at: SceneTime, list: &mut DrawList) {
        let site = &self.context.site;
        let wireframe = |region: usize| {
            let age = at.script() - self.timings[region].snaps;
            let solid = self.solid(region, at).filter(|_| (0.0..1.8).contains(&age));
            let glow = 3.0 * (1.0 - smooth(age, 0.2, 1.8));
            solid.map_or(Instance::hidden(), |solid| {
                Solid { colour: site.look.palette.accent, glow, ..solid }.instance()
            })
        };
        list.add(
            &site.city.shards,
            Material::translucent("wireframe"),
            (0..self.timings.len()).map(wireframe),
        )
        .main_pass_only = true;
    }
}

/// Twelve for a cube in each cell, less what the solids take.
fn triangles_saved(site: &Site) -> u64 {
    let cells: u64 = site.maze.regions.iter().map(|region| u64::from(region.area)).sum();
    (12 * cells).saturating_sub(site.city.solids.triangles() as u64)
}

impl Scene for Fill {
    fn script(&mut self, at: SceneTime, cues: &mut Cues) {
        self.director.advance(at);
        let site = &self.context.site;
        for (region, _) in self
            .timings
            .iter()
            .enumerate()
            .filter(|(_, timing)| ticks(timing.snaps) == at.script_ticks)
        {
            let (position, stature) = (
                on_ground(site.maze.regions[region].centroid),
                site.plots[region].height / TALLEST,
            );
            cues.push(Cue::Sound {
                kind: SoundKind::SolidSnaps,
                position,
                strength: 0.4 + 0.6 * stature,
                step: (stature * 9.0) as u8,
            });
        }
    }

    fn camera(&self, at: SceneTime) -> Camera {
        let (shot, progress) = self.director.shot(at);
        let (t, Sphere { centre, radius }) = (glide(progress), self.first_room);
        let bearing = |turn: f32| self.bearing + self.side * turn;
        match shot {
            Shot::FirstRoom => {
                let target =
                    centre + Vec3::Y * 0.45 * self.first_height * smooth(progress, 0.55, 1.0);
                let close = Camera::orbit(
                    target,
                    bearing(0.7 * t),
                    0.85.lerp(0.42, t),
                    radius * 1.8.lerp(2.8, t) + 1.0 + self.first_height * 1.5 * t * t,
                )
                .lens(38.0, 0.9)
                .about(centre, radius);
                maze::overview().mix(&close, ease_out(smooth(at.script(), -0.15, 3.6)))
            }
            Shot::Front => {
                // From outside the spreading ring, looking in at what has risen already.
                let outward = Quat::from_rotation_y(bearing(-0.9 + 0.45 * t)) * Vec3::Z;
                let target = centre + outward * 4.0.lerp(14.0, t) + Vec3::Y * 3.6;
                Camera::orbit(target, bearing(-1.2 + 0.45 * t), 0.15, 20.0)
                    .lens(46.0, 0.6)
                    .about(target, 5.0)
            }
            Shot::Above => Camera::orbit(
                Vec3::NEG_Y * 2.0,
                bearing(0.5 + 0.6 * t),
                0.7.lerp(0.45, t),
                42.0.lerp(50.0, t),
            )
            .lens(40.0, 0.8)
            .about(Vec3::ZERO, 0.7 * CITY_REACH),
            Shot::Landmark(region) => {
                // From outside, where the floods are, with the finished city behind.
                let site = &self.context.site;
                let (foot, height) =
                    (on_ground(site.maze.regions[region].centroid), site.plots[region].height);
                let outward = Quat::from_rotation_y(self.side * (0.5 - 0.5 * t))
                    * (foot - centre).normalize_or(Vec3::Z);
                let eye = foot + outward * 15.0.lerp(18.0, t) + Vec3::Y * (TALLEST + 0.9);
                let target = foot + Vec3::Y * (0.25 * height + 4.2);
                Camera::looking(eye, target)
                    .lens(56.0, 0.7)
                    .about(foot + Vec3::Y * 0.6 * height, 4.0)
            }
            Shot::Skyline => {
                let end = maze::skyline();
                let start = Camera::orbit(end.target, 0.5 + self.side * 0.3, 0.09, 45.0);
                Camera { eye: start.eye.lerp(end.eye, t), ..end }
            }
        }
    }

    fn draw(&self, at: SceneTime, _outside: &Outside, list: &mut DrawList) {
        let (site, now) = (&self.context.site, at.script());
        let palette = &site.look.palette;
        let view = match self.director.shot(at).0 {
            Shot::FirstRoom => maze::overview(),
            Shot::Front | Shot::Above | Shot::Landmark(_) => self.camera(self.director.middle(at)),
            Shot::Skyline => maze::skyline(),
        };
        maze::surroundings(site, (SceneName::Fill, at), view.bearing(), list);
        let Sphere { centre, radius } = list.camera.subject;
        list.shadows =
            Some(Sphere { centre, radius: (4.0 * radius).clamp(20.0, 1.5 * CITY_REACH) });
        let sunk = smooth(now, 27.0, 31.5);
        maze::walls(
            site,
            Laid {
                moment: 2.0,
                height: WALL_HEIGHT * (1.0 - 0.55 * smooth(now, 0.0, 3.0) - 0.43 * sunk),
                glow: 1.0 - 0.35 * ramp(now, 0.0, 3.0) - 0.65 * sunk,
            },
            list,
        );
        maze::solids(site, None, list, |region| self.solid(region, at));
        maze::closed_rooms(site, 2.0, 1.0 - 0.7 * smooth(now, 0.0, 4.0) - 0.3 * sunk, list);
        self.draw_slices(now, list);
        self.draw_wireframes(at, list);
        energy::draw(self.context.seed, now, palette, list);
        self.captions.iter().for_each(|caption| caption.draw(at, palette, list));
    }
}
