//! What there is to film on the building site.

use glam::Vec3;

use super::Build;
use super::inventory::{DOG_HOUSE, Item};
use super::throws::ROOTS;
use crate::camera::{Location, Obstacle, Role, Sight, Subject, best_few};
use crate::curve::smooth;
use crate::house::LOT_REACH;
use crate::seed::Stream;
use crate::sets::places::suburb::outdoors;
use crate::sets::ranks;
use crate::time::{SceneTime, Span, TICK};

/// About where a hand lets go, above its root.
const RELEASE: Vec3 = Vec3::new(0.0, 6.8, 0.0);

impl Build {
    /// A throw's arc, begun and ended gently, as somebody would follow it with a lens.
    fn arc(&self, index: usize, at: SceneTime) -> Vec3 {
        let throw = &self.construction.throws[index];
        let expected = at.script() - throw.due as f32 * TICK;
        let fetched_for =
            self.construction.fetched.get(index).map_or(expected, |&tick| at.since(tick));
        let share = (fetched_for - throw.lead as f32 * TICK) / throw.flight;
        throw.in_flight(throw.flight * smooth(share, -0.3, 1.3)).0
    }

    /// The stretches of air through which things are fetched and thrown at about a time.
    fn traffic(&self, now: f32) -> impl Iterator<Item = Obstacle> {
        const ABOUT: f32 = 0.25;
        self.construction.throws.iter().filter_map(move |throw| {
            let (age, lead) = (now - throw.due as f32 * TICK, throw.lead as f32 * TICK);
            let seat = match throw.cargo.item {
                Item::Block(block) => Some(ranks::place(block, now)),
                _ => None,
            };
            let place = |age: f32| match age < lead {
                true => throw.in_hand(seat, age / TICK).0,
                false => throw.in_flight((age - lead).min(throw.flight)).0,
            };
            let is_under_way = (-ABOUT..lead + throw.flight).contains(&age);
            is_under_way.then(|| Obstacle {
                from: place(age - ABOUT),
                to: place(age + ABOUT),
                radius: 2.0,
            })
        })
    }
}

impl Location for Build {
    fn candidates(&self, name: &str, span: Span, luck: &mut Stream) -> Vec<usize> {
        let throws = &self.construction.throws;
        let release = |index: usize| (throws[index].due + throws[index].lead) as f32 * TICK;
        match name {
            // Furniture is funnier than a block.
            "throw" => best_few(throws.len(), |index| {
                let is_block = matches!(throws[index].cargo.item, Item::Block(_));
                -(release(index) + throws[index].flight / 2.0 - span.at(0.5)).abs()
                    - 0.4 * f32::from(is_block)
            }),
            "hand" => best_few(ROOTS.len(), |hand| {
                let own = (0..throws.len()).filter(|&index| throws[index].hand == hand);
                own.filter(|&index| span.contains(release(index))).count() as f32
                    * luck.range(0.5, 1.0)
            }),
            _ => vec![0],
        }
    }

    fn subject(&self, role: Role, at: SceneTime) -> Option<Subject> {
        let (blueprint, house) = (&self.site.blueprint, self.bounds);
        let (size, middle, now) = (house.size(), house.centre(), at.script());
        let radius = 0.5 * size.y.max(0.7 * size.x) + 0.6;
        let ruin = middle.with_y(0.33 * size.y);
        let (centre, radius, sweep) = match role.name {
            // From the ranks, where the last scene left off, down to where the house will be.
            "unveiling" => {
                let (ranks, shift) = (ranks::subject(), smooth(role.span.progress(now), 0.15, 1.0));
                (ranks.centre.lerp(middle + Vec3::Y * 1.5, shift), ranks.radius, 0.3)
            }
            "site" => (middle.with_y(3.6), 8.0, 1.3),
            "house" => (middle, radius, 1.3),
            "doorway" => (blueprint.door + Vec3::Y * 2.0, 2.8, 0.8),
            "roof" => (middle.with_y(0.75 * size.y), 0.75 * radius, 1.4),
            "vane" => (blueprint.vane + Vec3::Y * 0.6, 2.6, 1.2),
            "hand" => (ROOTS[role.which] * 0.93 + RELEASE, 3.3, std::f32::consts::PI),
            "throw" => (self.arc(role.which, at), 2.0, std::f32::consts::PI),
            "collapse" => {
                let fallen = smooth(now - self.schedule.topple, 0.0, 2.5);
                (middle.lerp(ruin, 0.6 * fallen), radius + 0.5, 0.6)
            }
            "ruin" => (ruin, radius, 1.1),
            "brochure" => (ruin, radius, 0.6),
            "kennel" => (DOG_HOUSE + Vec3::new(-0.3, 1.1, 0.8), 1.6, 0.9),
            _ => return None,
        };
        // From farther off, it has to see over the fence and over what has fallen.
        Some(Subject::new(centre, radius).facing(Vec3::Z, sweep).above(0.38 * radius))
    }

    fn obstruction(&self, role: Role, path: &[Sight]) -> f32 {
        let is_other = |&hand: &usize| (role.name, role.which) != ("hand", hand);
        let arm = |hand: usize| Obstacle {
            from: ROOTS[hand],
            to: ROOTS[hand] * 0.9 + RELEASE * 1.1,
            radius: 1.3,
        };
        let is_of_the_house = !matches!(role.name, "hand" | "throw" | "kennel");
        // The house, and the skirt of blocks that have missed it.
        let house = |point: Vec3| match (point - point.clamp(self.bounds.min, self.bounds.max))
            .with_y(0.0)
            .length()
        {
            ..1.4 => self.bounds.max.y - 0.8,
            ..3.6 => 1.5,
            _ => 0.0,
        };
        Sight::mean(path, |sight| {
            // Later on the hands have gone, and the garden has come.
            let has_garden = sight.now > self.schedule.topple + 3.0;
            let arms =
                (0..ROOTS.len()).filter(is_other).map(arm).filter(|_| role.name != "brochure");
            let aims = self.construction.throws.iter().filter_map(|throw| match throw.cargo.item {
                Item::Plant(_) | Item::Sign if has_garden => Some((throw.cargo.aim.0, 2.2)),
                Item::Fitting(_) if throw.due as f32 * TICK < sight.now => {
                    Some((throw.cargo.aim.0, 0.8))
                }
                _ => None,
            });
            let clutter = aims.map(|(from, height)| Obstacle {
                from,
                to: from + Vec3::Y * height,
                radius: 1.0,
            });
            let behind_the_house = sight.over(0.5, house);
            let counts = !is_of_the_house || behind_the_house >= Sight::COLLISION;
            sight.past(arms)
                + 0.8 * sight.emptiness(LOT_REACH)
                + 0.4 * sight.past(clutter.filter(|thing| thing.from.y < 1.0))
                + f32::from(counts) * behind_the_house
                + sight.among(self.traffic(sight.now))
                + ranks::obstruction(sight)
                + outdoors::obstruction_on_site(sight)
        })
    }

    fn sun(&self) -> Option<Vec3> {
        Some(self.site.look.day().sun)
    }
}
