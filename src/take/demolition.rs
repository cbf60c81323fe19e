//! Ways to make the house lean and fall, which the finales share.

use glam::{Quat, Vec3};

use super::studio::Studio;
use crate::house::props::FittingKind;
use crate::rigid::{Motion, Place};
use crate::site::BLOCKS;
use crate::time::ticks;

/// The stuck parts of the house at one moment, each with its place.
pub struct Frame(Vec<(usize, Place)>);

impl Frame {
    pub fn of(s: &Studio) -> Self {
        let is_part =
            |&thing: &usize| s.world.is_stuck(thing) && !s.plan.cargo[thing].is_of_the_garden;
        let parts = (0..s.plan.cargo.len()).filter(is_part);
        Self(parts.map(|thing| (thing, s.world.place(thing))).collect())
    }

    /// The parts whose places pass a test.
    pub fn those(&self, test: impl Fn(usize, Vec3) -> bool) -> Vec<usize> {
        let passed = self.0.iter().filter(|(thing, place)| test(*thing, place.0));
        passed.map(|(thing, _)| *thing).collect()
    }

    pub fn all(&self) -> Vec<usize> {
        self.those(|_, _| true)
    }

    /// Pushes each part from its place by some way, and tilts it to match. Nothing breaks.
    pub fn bend(&self, s: &mut Studio, way: impl Fn(Vec3) -> Vec3) {
        for &(thing, (position, rotation)) in &self.0 {
            let slope = way(position + Vec3::Y * 0.5) - way(position - Vec3::Y * 0.5);
            let tilt = Quat::from_scaled_axis(Vec3::Y.cross(slope));
            s.world.shift(thing, (position + way(position), tilt * rotation));
        }
    }

    /// Rocks the house from side to side, less and less, until a share of the beat.
    pub fn sway(&self, s: &mut Studio, metres: f32, swings: f32, share: f32) {
        let height = s.plan.bounds.max.y;
        s.all_the_way_to(share, |s, done| {
            let lean = metres * libm::sinf(swings * std::f32::consts::PI * done) * (1.0 - done);
            self.bend(s, |at| {
                Vec3::X * lean * at.y.max(0.0) * (at.y + height) / (2.0 * height * height)
            });
        });
    }

    /// A fitting, with what holds it up. Nothing if it is not part of the house.
    fn pillar_under(&self, s: &Studio, kind: FittingKind) -> Vec<usize> {
        let all = self.all();
        let top = s.plan.fitting(kind).filter(|top| all.contains(top));
        top.map_or(Vec::new(), |top| s.world.pillar(top, &all))
    }

    /// Some parts, with whatever it takes to keep the highest of them up. A ruin is known by what
    /// stands above its rubble.
    pub fn propped(&self, s: &Studio, mut parts: Vec<usize>) -> Vec<usize> {
        let standing = s.world.standing(&self.all());
        let highest = (parts.iter().copied().filter(|part| standing.contains(part)))
            .max_by(|&a, &b| s.centre(a).y.total_cmp(&s.centre(b).y));
        parts.extend(highest.iter().flat_map(|&top| s.world.pillar(top, &standing)));
        parts
    }

    /// The parts that will fall if some are spared. The door always is, and a bath on the roof.
    /// Nothing is spared that would be left hanging in the air.
    pub fn doomed(&self, s: &Studio, mut spared: Vec<usize>) -> Vec<usize> {
        spared.extend(s.plan.fitting(FittingKind::Door));
        spared.extend(self.pillar_under(s, FittingKind::Bathtub));
        let standing = s.world.standing(&spared);
        self.those(|thing, _| !standing.contains(&thing))
    }
}

/// From now on the garden has only its roots to hold it.
pub fn brace(s: &mut Studio) {
    s.begin_to_fall();
    let is_rooted =
        |&thing: &usize| s.world.is_stuck(thing) && s.plan.cargo[thing].is_of_the_garden;
    let garden: Vec<usize> = (0..s.plan.cargo.len()).filter(is_rooted).collect();
    s.world.loosen(&garden, |_| Motion::default());
}

/// Gives parts their weight, and sends a crack through them from a point, at some metres a second.
/// As it passes the lowest of them it kicks them out, or they might stand there stacked.
pub fn crumble(s: &mut Studio, parts: &[usize], from: Vec3, speed: f32) {
    s.world.loosen(parts, |_| Motion::default());
    s.world.crack(parts, |at| at.distance(from) / speed, 1.0);
    for &part in parts {
        let (at, cargo) = (s.centre(part), &s.plan.cargo[part]);
        if at.y < 2.0 && cargo.open_side.y < 0.6 {
            let way = cargo.open_side.with_y(0.0).normalize_or_zero() * s.luck.range(1.5, 3.0);
            let tick = ticks(s.now() + at.distance(from) / speed + s.luck.range(0.05, 0.3));
            s.knocks.push((tick, part, (way, way.cross(Vec3::Y) * 0.8)));
        }
    }
}

/// Puts in their places, between two shots, those of some things that missed them.
pub fn mend(s: &mut Studio, things: impl IntoIterator<Item = usize>) {
    for thing in things {
        if !s.world.is_stuck(thing) {
            s.install(thing);
        }
    }
}

/// Takes what lies loose in a gag's way round to the back, between two shots.
pub fn tidy(s: &mut Studio, from: Vec3, to: Vec3, reach: f32) {
    take_round_the_back(s, |s, thing| {
        let mut line = (0..=8).map(|step| from.lerp(to, step as f32 / 8.0) + Vec3::Y * 0.4);
        line.any(|point| s.world.is_near(thing, point, reach))
    });
}

/// On the moon, a block that a fall has squeezed out may still be far overhead when the air thickens.
pub fn clear_the_sky(s: &mut Studio) {
    take_round_the_back(s, |s, thing| s.centre(thing).y > s.plan.bounds.max.y + 5.0);
}

/// A slab that has landed on its edge beside the dog would hide it from any stand.
pub fn clear_round_the_dog(s: &mut Studio) {
    let overhead = s.dog() + Vec3::new(0.0, 1.5, 0.4);
    take_round_the_back(s, |s, thing| thing < BLOCKS && s.world.is_near(thing, overhead, 0.9));
}

fn take_round_the_back(s: &mut Studio, is_unwanted: impl Fn(&Studio, usize) -> bool) {
    let mut heap = 0.0;
    for thing in 0..s.plan.cargo.len() {
        let is_loose = !s.world.is_held(thing) && !s.world.is_stuck(thing);
        if is_loose && is_unwanted(s, thing) {
            let across = (2.6 * heap + s.now()) % 13.0 - 6.5;
            s.bring(
                thing,
                Vec3::new(across, 1.4, -7.4 - 2.4 * (heap / 5.0).floor()),
                Quat::IDENTITY,
            );
            s.fling(thing, Vec3::ZERO, Vec3::ZERO);
            heap += 1.0;
        }
    }
}

/// The same for all that earlier gags have left on the front lawn.
pub fn clear_the_stage(s: &mut Studio) {
    tidy(s, Vec3::new(-7.0, 0.0, 8.4), Vec3::new(5.0, 0.0, 8.4), 3.6);
}
