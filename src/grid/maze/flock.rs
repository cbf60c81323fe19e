//! The flock. Its walkers set off around their leader, peel away one by one, and then swoop from
//! each wall that they lay to the next.

use glam::Vec2;

use super::SIDE;
use super::brush::{self, Stroke};
use super::roster::{self, Roster};
use crate::seed::Stream;

const WALKERS: usize = 28;
/// The leader's first wall takes this share of the time, at the least.
const LEAD: f32 = 0.48;
/// The leader lays no more than this in one go, in cells.
const LONGEST_LEAD: f32 = 1150.0;

/// The way of one walker, at a steady speed, in cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Flight {
    waypoints: Vec<Waypoint>,
    /// In cells for the whole time from moment 0 to moment 1.
    speed: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Waypoint {
    at: Vec2,
    flown: f32,
    /// How far to either side wall was laid on the way here, if any was.
    reach: Option<f32>,
}

impl Flight {
    /// The moment at which it has laid its last wall. It stays there from then on.
    pub fn end(&self) -> f32 {
        self.last().flown / self.speed
    }

    pub fn position(&self, moment: f32) -> Vec2 {
        let flown = moment.max(0.0) * self.speed;
        self.leg(moment).map_or(self.last().at, |[from, to]| {
            from.at.lerp(to.at, (flown - from.flown) / (to.flown - from.flown))
        })
    }

    pub fn is_laying(&self, moment: f32) -> bool {
        self.leg(moment).is_some_and(|[_, to]| to.reach.is_some())
    }

    /// The middle of each wall that it lays, as points with their moments. What it traces of a
    /// drawing is not among them.
    pub fn wall_lines(&self) -> impl Iterator<Item = Vec<(Vec2, f32)>> {
        let runs = self.waypoints.chunk_by(|a, b| a.reach == b.reach);
        runs.filter(|run| run[0].reach == Some(brush::WALL_REACH))
            .map(|run| run.iter().map(|point| (point.at, point.flown / self.speed)).collect())
    }

    fn leg(&self, moment: f32) -> Option<[Waypoint; 2]> {
        let passed =
            self.waypoints.partition_point(|point| point.flown <= moment.max(0.0) * self.speed);
        Some([self.waypoints[passed - 1], *self.waypoints.get(passed)?])
    }

    fn starting(at: Vec2) -> Self {
        Self { waypoints: vec![Waypoint { at, flown: 0.0, reach: None }], speed: 1.0 }
    }

    fn last(&self) -> Waypoint {
        self.waypoints[self.waypoints.len() - 1]
    }

    fn go(&mut self, at: Vec2, reach: Option<f32>) {
        let last = self.last();
        self.waypoints.push(Waypoint { at, flown: last.flown + last.at.distance(at), reach });
    }

    /// Swoops to the start of a stroke, arriving along it.
    fn approach(&mut self, stroke: &Stroke) {
        let (from, to) = (self.last().at, stroke.points[0]);
        let before = self.waypoints.iter().rfind(|point| point.at.distance(from) > 1.0);
        let leaving = before.map_or(Vec2::ZERO, |point| (from - point.at).normalize());
        let arriving = (brush::locate(&stroke.points, 3.0).1 - to).normalize_or_zero();
        let swing = (0.45 * from.distance(to)).min(45.0);
        let (a, b) = (from + leaving * swing, to - arriving * swing);
        let steps = 2 + swing as usize / 2;
        for t in (1..steps).map(|step| step as f32 / steps as f32) {
            let middle = a.lerp(b, t);
            let at = from.lerp(a, t).lerp(middle, t).lerp(middle.lerp(b.lerp(to, t), t), t);
            self.go(at.clamp(Vec2::ONE, Vec2::splat(SIDE as f32 - 1.0)), None);
        }
        self.go(to, None);
    }

    fn lay(&mut self, stroke: &Stroke) {
        stroke.points.iter().for_each(|&at| self.go(at, Some(stroke.reach)));
    }
}

/// The first stroke is the leader's.
pub fn fly(mut strokes: Vec<Stroke>, random: &mut Stream) -> Vec<Flight> {
    let mut lead = strokes.remove(0);
    if lead.length() > LONGEST_LEAD {
        strokes.push(lead.split_off(LONGEST_LEAD));
    }
    let mut flights = vec![Flight::starting(lead.points[0])];
    flights[0].lay(&lead);
    flights.extend((1..WALKERS).map(|rank| escort(&lead, rank, random)));

    // The leader stops early rather than hurry through the wall that the camera follows.
    let leader_limit = lead.length() / LEAD;
    let roster = |(rank, flight): (usize, &Flight)| {
        let limit = if rank == 0 { leader_limit } else { f32::INFINITY };
        Roster::new(flight.last().at, flight.last().flown, limit)
    };
    let mut rosters: Vec<_> = flights.iter().enumerate().map(roster).collect();
    roster::share_out(strokes, &mut rosters);
    for (flight, roster) in flights.iter_mut().zip(&rosters) {
        for stroke in roster.strokes() {
            flight.approach(stroke);
            flight.lay(stroke);
        }
    }

    let longest = flights.iter().map(|flight| flight.last().flown).fold(0.0, f32::max);
    flights.iter_mut().for_each(|flight| flight.speed = longest);
    flights[0].speed = longest.min(leader_limit).max(flights[0].last().flown);
    flights
}

/// Keeps a place beside the leader, weaving a little, until its turn comes to leave.
fn escort(lead: &Stroke, rank: usize, random: &mut Stream) -> Flight {
    let along = |distance: f32| brush::locate(&lead.points, distance).1;
    let heading = (along(8.0) - along(0.0)).normalize_or(Vec2::X);
    // Those on the outside leave first.
    let side = if rank.is_multiple_of(2) { 1.0 } else { -1.0 };
    let out = side * (6.0 + 1.1 * (WALKERS - rank) as f32);
    let place = heading.perp() * out + heading * random.range(-12.0, 20.0);
    let (phase, weave) = (random.range(0.0, 6.0), random.range(2.0, 5.0));
    let at = |distance: f32| {
        // Averaging along the leader's way rounds its corners.
        let smoothed = (0..8).map(|step| along(distance + 5.0 * step as f32)).sum::<Vec2>() / 8.0;
        smoothed - heading * 17.5 + place + Vec2::from_angle(phase + side * distance / 28.0) * weave
    };
    let mut flight = Flight::starting(at(0.0));
    (1..=8 + 3 * rank).for_each(|step| flight.go(at(5.0 * step as f32), None));
    flight
}

/// For each cell, the first moment at which a walker that is laying wall passes over it.
pub fn wall_births(flights: &[Flight]) -> Vec<u16> {
    let mut birth = vec![u16::MAX; SIDE * SIDE];
    for flight in flights {
        for leg in flight.waypoints.windows(2) {
            let (from, to) = (leg[0], leg[1]);
            let Some(reach) = to.reach else { continue };
            brush::paint(from.at, to.at, reach, |cell, share| {
                let moment = (from.flown + (to.flown - from.flown) * share) / flight.speed;
                birth[cell] = birth[cell].min((moment * f32::from(u16::MAX)) as u16);
            });
        }
    }
    birth
}
