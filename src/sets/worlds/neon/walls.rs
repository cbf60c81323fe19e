//! Comets that lay walls of glass, which glow hot and cool down.

use glam::Vec3;

use super::maze::{self, Laid};
use crate::colour::Colour;
use crate::curve::{ramp, smooth};
use crate::draw::{DrawList, Lamp, Sprite};
use crate::grid::Flight;
use crate::seed::Seed;
use crate::sets::SetContext;
use crate::sets::action::Flock;
use crate::sets::world::{Ground, Set};
use crate::site::city::{WALL_HEIGHT, walker};

pub struct Comets;

impl Ground for Comets {}

impl Set<Flock> for Comets {
    fn draw(&self, set: &SetContext, &flock: &Flock, list: &mut DrawList) {
        let moment = flock.moment(set.at.script());
        let glow = 1.0 + 0.3 * set.rhythm.kick(set.scene, set.at);
        maze::surroundings(set, list);
        maze::walls(set.site, Laid { moment, height: WALL_HEIGHT, glow }, list);
        maze::closed_rooms(set.site, moment, 1.0, list);
        draw_comets(set, flock, list);
    }
}

fn draw_comets(set: &SetContext, flock: Flock, list: &mut DrawList) {
    let (now, accent) = (set.at.script(), set.palette().accent);
    let moment = flock.moment(now);
    let heads = Vec::from_iter(set.site.maze.flights.iter().map(|flight| walker(flight, moment)));
    for (index, (flight, &head)) in set.site.maze.flights.iter().zip(&heads).enumerate() {
        // The first is the light that left the neurons, and outshines the others for a while.
        let lit = if index == 0 { 1.0 } else { 0.3 + 0.7 * smooth(now, 0.5, 4.0) };
        let alive = lit * (1.0 - smooth(moment, flight.end(), flight.end() + 0.03));
        if alive == 0.0 {
            continue;
        }
        let size =
            0.17 + 0.2 * (1.0 - smooth(now, 0.0, 1.5)) + 0.014 * head.distance(list.camera.eye);
        list.glow(head, size, accent * 10.0 * alive);
        // A torch down the raw end of the wall.
        if flight.is_laying(moment) {
            let (middle, streak) = (head.with_y(0.5 * WALL_HEIGHT), Vec3::Y * 0.75 * WALL_HEIGHT);
            list.glows.push(Sprite {
                position: middle,
                radius: 0.3,
                colour: accent * 4.0,
                opacity: alive,
                streak,
            });
        }
        tail(flight, flock, now, size, accent * alive, list);
        sparks(flight, flock, index, now, accent * 9.0 * alive, list);
        // Comets that fly together share their light, or it would bleach the picture.
        let crowd: f32 = heads.iter().map(|other| smooth(other.distance(head), 6.0, 0.0)).sum();
        let light = accent.evened() * (11.0 * alive / crowd);
        list.lamps.push(Lamp::new(head + Vec3::Y * 0.25, 0.75, light).reaching(5.5));
    }
}

/// A comet's tail along the way that the walker has come.
fn tail(flight: &Flight, flock: Flock, now: f32, size: f32, colour: Colour, list: &mut DrawList) {
    const PIECES: u8 = 10;
    let ago = |piece: u8| walker(flight, flock.moment(now - 0.03 * f32::from(piece)));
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
fn sparks(
    flight: &Flight,
    flock: Flock,
    index: usize,
    now: f32,
    colour: Colour,
    list: &mut DrawList,
) {
    const EACH_SECOND: f32 = 45.0;
    const LIFE: f32 = 0.8;
    let newest = (now * EACH_SECOND) as u64;
    for spark in newest.saturating_sub((LIFE * EACH_SECOND) as u64)..newest {
        let born = spark as f32 / EACH_SECOND;
        if flight.is_laying(flock.moment(born)) {
            let (mut stream, age) = (Seed(index as u64).nth(spark).stream(""), now - born);
            let (thrown, gravity) = (stream.direction() * 1.1 + Vec3::Y * 1.2, Vec3::NEG_Y * 3.6);
            list.glows.push(Sprite {
                position: walker(flight, flock.moment(born)) + (thrown + gravity * age / 2.0) * age,
                radius: 0.03,
                colour,
                opacity: (1.0 - ramp(age, 0.0, LIFE)) * stream.range(0.3, 1.0),
                streak: (thrown + gravity * age) * 0.035,
            });
        }
    }
}
