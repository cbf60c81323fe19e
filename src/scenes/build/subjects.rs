//! What there is to film on the building site. The take knows what is coming.

use glam::Vec3;

use super::Build;
use crate::camera::{Location, Obstacle, Role, Sight, Subject, best_few};
use crate::curve::smooth;
use crate::house::LOT_REACH;
use crate::seed::Stream;
use crate::sets::places::outdoors;
use crate::sets::ranks;
use crate::take::{Item, ROOTS};
use crate::time::{SceneTime, Span, TICK};

/// About where a hand lets go, above its root.
const RELEASE: Vec3 = Vec3::new(0.0, 6.8, 0.0);
/// The subjects that are whatever the take says that the beat is about.
const STAGED: [&str; 9] =
    ["gag", "heave", "clue", "plummet", "master", "balcony", "dog", "replay", "tag"];

impl Build {
    fn staged(&self, role: Role, now: f32) -> Subject {
        let (record, span) = (&self.take.record, role.span);
        let focus = record.focus(span.start);
        // At the very start, rounding could find a thing where it was before the cut.
        let now = now.clamp(span.start + 0.5 * TICK, span.end - TICK);
        let subject = Subject::new(record.centre(focus, now), focus.radius(now));
        subject.facing(focus.facing, focus.sweep).above(focus.floor)
    }

    /// All that is on the site at about a second of the take, each as the way that it is going.
    fn things(&self, now: f32, about: f32) -> impl Iterator<Item = Obstacle> {
        let record = &self.take.record;
        self.take.things.iter().enumerate().filter_map(move |(thing, (item, shape))| {
            let width = shape.width();
            let middle = |second: f32| {
                let ((position, rotation), _) =
                    record.place(thing, second).filter(|it| it.1 > 0.0)?;
                let stands_on_its_origin = !matches!(item, Item::Block(_));
                Some(position + rotation * Vec3::Y * 0.45 * width * f32::from(stands_on_its_origin))
            };
            let from = middle(now - about).or(middle(now))?;
            Some(Obstacle { from, to: middle(now + about).unwrap_or(from), radius: 0.5 * width })
        })
    }

    /// What it costs to hide a dog that the shot is about. One slab beside it can hide it all.
    fn hiding_the_dog(&self, role: Role, sight: &Sight, now: f32) -> f32 {
        const HEIGHTS: [f32; 3] = [0.35, 0.6, 0.85];
        let (record, eye) = (&self.take.record, sight.eye);
        let paws = record.dog(now).position;
        let weight = match role.name {
            "dog" => 3.0,
            "replay" if paws.distance(sight.subject.centre) < 0.6 * sight.subject.radius => 1.0,
            _ => return 0.0,
        };
        let is_hidden = |height: &f32| {
            let aim = paws + Vec3::Y * *height;
            self.take.things.iter().enumerate().any(|(thing, (_, shape))| {
                record.place(thing, now).is_some_and(|((position, rotation), size)| {
                    let [from, to] = [eye, aim].map(|end| rotation.inverse() * (end - position));
                    size > 0.0 && shape.is_between(from, to)
                })
            })
        };
        weight * HEIGHTS.into_iter().filter(is_hidden).count() as f32 / HEIGHTS.len() as f32
    }
}

impl Location for Build {
    fn candidates(&self, name: &str, span: Span, luck: &mut Stream) -> Vec<usize> {
        let throws = &self.take.throws;
        let release = |index: usize| throws[index].release as f32 * TICK;
        match name {
            // Furniture is funnier than a block.
            "throw" => best_few(throws.len(), |index| {
                let is_block = matches!(self.take.things[throws[index].thing].0, Item::Block(_));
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
        let (size, middle, now) = (self.bounds.size(), self.bounds.centre(), at.script());
        let radius = 0.5 * size.y.max(0.7 * size.x) + 0.6;
        let (centre, radius, sweep) = match role.name {
            name if STAGED.contains(&name) => return Some(self.staged(role, now)),
            // From the ranks, where the last scene left off, down to where the house will be.
            "unveiling" => {
                let (ranks, shift) = (ranks::subject(), smooth(role.span.progress(now), 0.15, 1.0));
                (ranks.centre.lerp(middle + Vec3::Y * 1.5, shift), ranks.radius, 0.3)
            }
            "site" => (middle.with_y(3.6), 8.0, 1.3),
            "house" => (middle, radius, 1.3),
            "roof" => (middle.with_y(0.75 * size.y), 0.75 * radius, 1.4),
            "hand" => (ROOTS[role.which] * 0.93 + RELEASE, 3.3, std::f32::consts::PI),
            // Its arc, begun and ended gently, as somebody would follow it with a lens.
            "throw" => {
                let throw = &self.take.throws[role.which];
                let share = (now - throw.release as f32 * TICK) / throw.flight;
                (throw.centre(throw.flight * smooth(share, -0.3, 1.3)), 2.0, std::f32::consts::PI)
            }
            "brochure" => {
                let heights = self.take.house.blocks.iter().map(|block| block.pose.position.y);
                let height = heights.fold(0.0, f32::max) + 1.5;
                let ruin = middle.with_y(0.4 * height);
                let radius = (0.62 * height).max(0.35 * size.x + 1.2);
                match &self.take.house.hoarding {
                    Some(it) => (ruin.lerp(it.pose.position.with_y(4.0), 0.45), radius + 0.5, 0.3),
                    None => (ruin, radius, 0.6),
                }
            }
            _ => return None,
        };
        // From farther off, it has to see over the fence and over what has fallen.
        Some(Subject::new(centre, radius).facing(Vec3::Z, sweep).above(0.38 * radius))
    }

    fn obstruction(&self, role: Role, path: &[Sight]) -> f32 {
        let is_own = |hand: usize| match role.name {
            "hand" => hand == role.which,
            name => hand >= ROOTS.len() && STAGED.contains(&name),
        };
        let is_of_the_house = matches!(
            role.name,
            "unveiling" | "site" | "house" | "roof" | "brochure" | "master" | "balcony"
        );
        let between_sights = (path[1].now - path[0].now) / 2.0;
        Sight::mean(path, |sight| {
            let script = sight.now.min(role.span.end - TICK);
            let (now, about) = (self.shown(script), between_sights.min(0.3));
            let arms = self.take.record.arms(now).flat_map(|(hand, [root, elbow, palm])| {
                let arm = |from, to| (hand, Obstacle { from, to, radius: 0.9 });
                [arm(root, elbow), arm(elbow, palm)]
            });
            let (own, others): (Vec<_>, Vec<_>) = arms.partition(|(hand, _)| is_own(*hand));
            let things: Vec<Obstacle> = self.things(now, about).collect();
            let widened = things.iter().map(|it| Obstacle { radius: 1.5 * it.radius + 0.3, ..*it });
            // What flies past hides nothing for long.
            let still = things.iter().filter(|it| it.from.distance(it.to) < 1.0);
            let hidden = sight.past(still.map(|it| Obstacle { radius: 0.7 * it.radius, ..*it }));
            let is_waiting = now < self.take.marks.roof.end;
            sight.past(others.into_iter().map(|(_, arm)| arm))
                + sight.among(widened.chain(own.into_iter().map(|(_, arm)| arm)))
                + if is_of_the_house { 0.1 * hidden } else { hidden }
                + self.hiding_the_dog(role, sight, now)
                + 0.8 * f32::from(!STAGED.contains(&role.name)) * sight.emptiness(LOT_REACH)
                + f32::from(is_waiting) * ranks::obstruction(sight)
                + outdoors::obstruction_on_site(sight)
        })
    }

    fn sun(&self) -> Option<Vec3> {
        Some(self.site.look.day().sun)
    }
}
