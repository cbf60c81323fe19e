//! A flock skims the plain, laying walls that glow hot and cool down. We chase one, then rise.

use glam::{FloatExt, Quat, Vec3};

use super::director::{Director, glide};
use super::{Outside, Scene, SceneContext};
use crate::colour::Colour;
use crate::cue::{Cue, Cues, SoundKind};
use crate::curve::{ramp, smooth, window};
use crate::draw::{Camera, DrawList, Sprite};
use crate::grid::Flight;
use crate::seed::Seed;
use crate::sets::beam;
use crate::sets::beam::Pool;
use crate::sets::caption::{Caption, choose_line};
use crate::sets::worlds::neon::maze::{self, Laid, WALL_HEIGHT};
use crate::site::city::{CITY_REACH, on_ground};
use crate::time::{SceneTime, TICK};
use crate::timeline::SceneName;

/// The flock flies for this many seconds.
const FLIGHT: f32 = 20.0;

#[derive(Clone, Copy)]
enum Shot {
    Chase,
    /// Alongside a walker that is busy for the whole shot.
    Alongside(usize),
    Crane,
}

pub struct Walls {
    context: SceneContext,
    director: Director<Shot>,
    captions: [Caption; 2],
    side: f32,
}

impl Walls {
    pub fn new(context: &SceneContext) -> Self {
        let (maze, seed) = (&context.site.maze, context.seed);
        let busyness = |flight: &Flight| {
            let moments = (16..28).map(|half_seconds| half_seconds as f32 / 2.0 / FLIGHT);
            let laying = moments.filter(|&moment| flight.is_laying(moment));
            laying.map(|moment| 1.6 - position(flight, moment).length() / CITY_REACH).sum::<f32>()
        };
        let busiest = (1..maze.flights.len())
            .max_by(|&a, &b| busyness(&maze.flights[a]).total_cmp(&busyness(&maze.flights[b])));
        let shots =
            [(0.0, Shot::Chase), (8.0, Shot::Alongside(busiest.unwrap_or(0))), (13.5, Shot::Crane)];
        let rooms = choose_line(seed, "rooms").replace("{n}", &maze.regions.len().to_string());
        Self {
            context: context.clone(),
            director: Director::new(SceneName::Walls, context.rhythm.tempo, shots),
            captions: [
                Caption::chosen(seed, "walls", "Imagining walls", 3.0, 11.0),
                Caption::new("Floor plan", &rooms, 17.5, 23.6),
            ],
            side: seed.stream("walls").sign(),
        }
    }

    fn draw_flock(&self, now: f32, list: &mut DrawList) {
        let (site, moment) = (&self.context.site, now / FLIGHT);
        let (accent, mut pools) = (site.look.palette.accent, Vec::new());
        for (index, flight) in site.maze.flights.iter().enumerate() {
            let alive = if index == 0 {
                1.0 / unveiled(now)
            } else {
                smooth(now, 0.3, 1.5) * 0.25.lerp(1.0, smooth(now, 1.5, 5.0))
            };
            let alive = alive * (1.0 - smooth(moment, flight.end(), flight.end() + 0.03));
            if alive == 0.0 {
                continue;
            }
            let head = position(flight, moment);
            // The first is still the size of the light that left the neurons.
            let size =
                0.17 + 0.2 * (1.0 - smooth(now, 0.0, 1.5)) + 0.014 * head.distance(list.camera.eye);
            list.glow(head, size, accent * 10.0 * alive);
            // A torch down the raw end of the wall.
            if flight.is_laying(moment) {
                let (middle, streak) =
                    (head.with_y(0.5 * WALL_HEIGHT), Vec3::Y * 0.75 * WALL_HEIGHT);
                list.glows.push(Sprite {
                    position: middle,
                    radius: 0.3,
                    colour: accent * 4.0,
                    opacity: alive,
                    streak,
                });
            }
            list.glow(head, 4.0 * size, accent * 0.22 * alive);
            tail(flight, now, size, accent * alive, list);
            sparks(flight, index, now, accent * 9.0 * alive, list);
            pools.push(Pool {
                centre: head.with_y(0.02),
                radius: 3.0,
                colour: accent.evened() * 0.36 * alive,
            });
        }
        beam::pools(list, pools);
    }
}

/// The plain comes out of the dark around the first light, which shines through the veil.
fn unveiled(now: f32) -> f32 {
    0.2 + 0.8 * smooth(now, 0.0, 2.2)
}

/// Where a walker's light is.
fn position(flight: &Flight, moment: f32) -> Vec3 {
    on_ground(flight.position(moment.clamp(0.0, 1.0))) + Vec3::Y * WALL_HEIGHT * 1.03
}

/// The same with its corners rounded over `seconds` each way, as a camera would fly it.
fn smoothed(flight: &Flight, now: f32, seconds: f32) -> Vec3 {
    let weighted = |step: i32| {
        let offset = step as f32 / 16.0;
        position(flight, (now + offset * seconds) / FLIGHT).extend(1.0) * (1.0 - offset.abs())
    };
    let sum: glam::Vec4 = (-15..=15).map(weighted).sum();
    sum.truncate() / sum.w
}

/// A comet's tail along the way that the walker has come.
fn tail(flight: &Flight, now: f32, size: f32, colour: Colour, list: &mut DrawList) {
    const PIECES: u8 = 10;
    let ago = |piece: u8| position(flight, (now - 0.03 * f32::from(piece)) / FLIGHT);
    for piece in 0..PIECES {
        let (from, to, left) =
            (ago(piece), ago(piece + 1), 1.0 - f32::from(piece) / f32::from(PIECES));
        list.glows.push(Sprite {
            position: from.midpoint(to),
            radius: size * (0.15 + 0.3 * left),
            colour: colour * 3.5,
            opacity: left * left,
            streak: (to - from) * 2.0,
        });
    }
}

/// Each spark is thrown off at a fixed time, so that where it is now needs no memory.
fn sparks(flight: &Flight, index: usize, now: f32, colour: Colour, list: &mut DrawList) {
    const EACH_SECOND: f32 = 45.0;
    const LIFE: f32 = 0.8;
    let newest = (now * EACH_SECOND) as u64;
    for spark in newest.saturating_sub((LIFE * EACH_SECOND) as u64)..newest {
        let born = spark as f32 / EACH_SECOND;
        if flight.is_laying(born / FLIGHT) {
            let (mut stream, age) = (Seed(index as u64).nth(spark).stream(""), now - born);
            let (thrown, gravity) = (stream.direction() * 1.1 + Vec3::Y * 1.2, Vec3::NEG_Y * 3.6);
            list.glows.push(Sprite {
                position: position(flight, born / FLIGHT) + (thrown + gravity * age / 2.0) * age,
                radius: 0.03,
                colour,
                opacity: (1.0 - ramp(age, 0.0, LIFE)) * stream.range(0.3, 1.0),
                streak: (thrown + gravity * age) * 0.035,
            });
        }
    }
}

impl Scene for Walls {
    fn script(&mut self, at: SceneTime, cues: &mut Cues) {
        self.director.advance(at);
        for region in &self.context.site.maze.regions {
            if (region.closed_at * FLIGHT / TICK) as u64 == at.script_ticks {
                let strength = ramp((region.area as f32).sqrt(), 0.0, 130.0);
                let step = (9.0 * (1.0 - strength)) as u8;
                cues.push(Cue::Sound {
                    kind: SoundKind::WallCloses,
                    position: on_ground(region.centroid),
                    strength,
                    step,
                });
            }
        }
    }

    fn camera(&self, at: SceneTime) -> Camera {
        let (flights, now) = (&self.context.site.maze.flights, at.script());
        let (shot, progress) = self.director.shot(at);
        let following = |flight: &Flight, swing: f32, elevation: f32, distance: f32| {
            // It turns only a little with the walker, and so keeps the halo in view.
            let then = self.director.middle(at).script().lerp(now, 0.15);
            let heading = smoothed(flight, then + 2.5, 3.0) - smoothed(flight, then - 2.5, 3.0);
            let bearing = libm::atan2f(-heading.x, -heading.z) + self.side * swing;
            let target = smoothed(flight, now, 0.7 * smooth(now, 0.0, 1.5));
            // It aims over the walker, to leave room for the sky.
            let over = target + Vec3::Y * 0.055 * distance * smooth(now, 0.0, 2.5);
            Camera::orbit(over, bearing, elevation, distance).about(target, 0.25 * distance)
        };
        match shot {
            Shot::Chase => {
                let out = smooth(now, 0.0, 7.0);
                let camera = following(
                    &flights[0],
                    0.25 + 0.4 * progress,
                    0.13 + 0.05 * out,
                    4.4 + 2.2 * out,
                );
                Camera {
                    roll: -self.side * 0.06 * window(now, 0.5, 9.0, 3.0),
                    ..camera.lens(52.0, 0.35)
                }
            }
            Shot::Alongside(index) => following(
                &flights[index],
                -2.3 + 0.6 * progress,
                0.17 + 0.02 * progress,
                5.2 + 4.0 * progress,
            )
            .lens(50.0, 0.35),
            Shot::Crane => {
                let (left, top) = (1.0 - glide(progress), maze::overview());
                let target =
                    Quat::from_rotation_y(self.side * 0.4 * left) * top.target * (1.0 + 1.2 * left);
                let low = Camera::orbit(
                    target,
                    self.side * 0.4 * left,
                    0.2 + 0.32 * (1.0 - left),
                    17.0 + 25.0 * (1.0 - left),
                );
                low.lens(42.0, 0.4).about(target, 6.0).mix(&top, (1.0 - left).powi(2))
            }
        }
    }

    fn draw(&self, at: SceneTime, _outside: &Outside, list: &mut DrawList) {
        let (site, now) = (&self.context.site, at.script());
        let view = match self.director.shot(at).0 {
            Shot::Crane => maze::overview(),
            _ => self.camera(self.director.middle(at)),
        };
        maze::surroundings(site, (SceneName::Walls, at), view.bearing(), list);
        let glow = 1.0 + 0.3 * self.context.rhythm.kick(SceneName::Walls, at);
        maze::walls(site, Laid { moment: now / FLIGHT, height: WALL_HEIGHT, glow }, list);
        maze::closed_rooms(site, now / FLIGHT, 1.0, list);
        list.veil = (Colour::BLACK, 1.0 - unveiled(now));
        self.draw_flock(now, list);
        self.captions.iter().for_each(|caption| caption.draw(at, &site.look.palette, list));
    }
}
