//! The architect's hands: the dancers' tendrils grown huge, rising from the ground to handle blocks.

use std::ops::Range;

use glam::{FloatExt, Vec3};

use crate::assets::Fault;
use crate::colour::Colour;
use crate::creature::{Birth, Body, Grip, Plan};
use crate::curve::smooth;
use crate::digest::Digest;
use crate::draw::{Batch, DrawList, Lamp, Material, parameters};
use crate::palette::Palette;
use crate::seed::Seed;
use crate::sets::skin::{Coat, Skins};
use crate::time::{SceneTime, TICK};

/// Seconds from being given a target to holding it firmly.
const REACHING: f32 = 0.25;
/// The share of the gap to its target that a firm hand closes in a tick.
const FIRMNESS: f32 = 0.2;
/// In metres a second. A target that moves faster than this has jumped.
const TOP_SPEED: f32 = 45.0;
/// A reaching arm grows or shrinks to this many times the straight way, so that it arches.
const SLACK: f32 = 1.28;

#[derive(Clone)]
struct Hand {
    body: Body,
    root: Vec3,
    last_target: Option<Vec3>,
    /// From 0 when free to 1 when it holds on.
    hold: f32,
}

#[derive(Clone)]
pub struct Hands {
    hands: Vec<Hand>,
    length: f32,
}

impl Hands {
    /// One hand at each root, on an arm `length` metres long. `name` names its random stream.
    pub fn new(seed: Seed, name: &str, roots: &[Vec3], length: f32) -> Self {
        Self::of_plan("giant", seed, name, roots, length)
    }

    /// The same from another file of `data/bodies/`.
    pub fn of_plan(plan: &str, seed: Seed, name: &str, roots: &[Vec3], length: f32) -> Self {
        let mut chance = seed.child("hands").stream(name);
        let plan = Plan::named(plan)
            .unwrap_or_else(|| Fault::missing(&format!("data/bodies/{plan}.json")).raise());
        let hand = |&root: &Vec3| {
            let grip = Grip { position: root, direction: Vec3::Y };
            let birth = Birth { root: grip, scale: length, size: 1.0, beat: 60 };
            Hand { body: Body::grow(plan, birth, &mut chance), root, last_target: None, hold: 0.0 }
        };
        let mut hands = Self { hands: roots.iter().map(hand).collect(), length };
        // They are born as straight as poles, and should never be seen so.
        (0..420).for_each(|_| hands.step(&[]));
        hands
    }

    /// One real tick. Each palm is drawn to its target; a hand that has none sways by its nerves.
    pub fn step(&mut self, targets: &[Option<Vec3>]) {
        for (index, hand) in self.hands.iter_mut().enumerate() {
            hand.step(targets.get(index).copied().flatten(), self.length);
        }
    }

    /// Moves a hand to another root at once, and has it settle there with its palm on a target.
    pub fn replant(&mut self, index: usize, root: Vec3, target: Vec3) {
        let hand = &mut self.hands[index];
        let way = root - std::mem::replace(&mut hand.root, root);
        hand.body.tree.points.iter_mut().for_each(|point| point.position += way);
        (0..200).for_each(|_| hand.step(Some(target), self.length));
    }

    /// Where a hand's palm is. Its fingers reach about a fifth of the arm's length further.
    #[cfg(test)]
    fn tip(&self, index: usize) -> Vec3 {
        let body = &self.hands[index].body;
        body.tree.grip(body.trunk_end()).position
    }

    /// For a world that clothes them in its own way.
    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.hands.iter().map(|hand| &hand.body)
    }

    /// Draws them in one batch. `grown`, from 0 to 1, sprouts or withers them.
    pub fn draw(&self, at: SceneTime, palette: &Palette, grown: f32, list: &mut DrawList) {
        self.draw_some(0..self.hands.len(), at, palette, grown, list);
    }

    pub fn draw_some(
        &self,
        which: Range<usize>,
        at: SceneTime,
        palette: &Palette,
        grown: f32,
        list: &mut DrawList,
    ) {
        draw(self.hands[which].iter().map(|hand| (&hand.body, grown)), at.blend, palette, list);
    }

    pub fn digest(&self, digest: &mut Digest) {
        self.hands.iter().for_each(|hand| hand.body.digest(digest));
    }
}

/// Draws hands in one batch, each with how far it is grown.
pub fn draw<'a>(
    hands: impl IntoIterator<Item = (&'a Body, f32)>,
    blend: f32,
    palette: &Palette,
    list: &mut DrawList,
) {
    let (mut skins, colours) = (Skins::default(), [palette.hues[2], palette.hues[0]]);
    for (body, grown) in hands {
        skins.add(body, blend, Coat { colours, grown, anchor: None });
        // Light wells up where each breaks through, and each palm lights what it holds.
        let (light, root) = (palette.accent.evened() * grown, body.tree.points[0].position);
        let palm = root.lerp(body.tree.grip(body.trunk_end()).position, grown);
        list.lamps.push(Lamp::new(root + Vec3::Y * 0.7, 0.9, light * 7.0));
        list.lamps.push(Lamp::new(palm, 0.9, light * 4.0).in_mist(0.35));
    }
    skins.draw_solid(palette, list);
}

parameters! {
    struct Glove for "glove" {
        stripe: Colour,
    }
}

/// The same for hands whose gestures must read against any house.
pub fn draw_gloved<'a>(
    hands: impl IntoIterator<Item = (&'a Body, f32)>,
    palette: &Palette,
    list: &mut DrawList,
) {
    let mut skins = Skins::default();
    for (body, grown) in hands {
        skins.add(body, 1.0, Coat { colours: [palette.hues[2]; 2], grown, anchor: None });
    }
    let dress = |batch: &mut Batch| _ = batch.with(Glove { stripe: palette.accent });
    skins.draw_flesh_in(Material::opaque("glove"), list, dress);
}

impl Hand {
    fn step(&mut self, target: Option<Vec3>, length: f32) {
        let (palm, body) = (self.body.trunk_end() + 1, &mut self.body);
        self.hold = if target.is_some() { (self.hold + TICK / REACHING).min(1.0) } else { 0.0 };
        let size = target
            .map_or(1.0, |target| (SLACK * target.distance(self.root) / length).clamp(0.7, 3.2));
        body.size = body.size.lerp(size, if target.is_some() { 0.08 } else { 0.012 });
        body.lift(Vec3::Y * 1.0.lerp(3.0, self.hold));
        body.step(Some(Grip { position: self.root, direction: Vec3::Y }), &[]);

        if let Some(target) = target {
            let palm = &mut body.tree.points[palm];
            let fastest = TOP_SPEED * TICK;
            let moved =
                self.last_target.map(|last| target - last).filter(|moved| moved.length() < fastest);
            let gap = target - palm.previous - moved.unwrap_or_default();
            let stride = (moved.unwrap_or_default() + gap * FIRMNESS).clamp_length_max(fastest);
            palm.velocity = palm.velocity.lerp(stride / TICK, smooth(self.hold, 0.0, 1.0).powi(2));
            palm.position = palm.previous + palm.velocity * TICK;
            if gap.length() < 0.1 * length {
                body.clench();
            }
        }
        self.last_target = target;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOT: Vec3 = Vec3::new(2.0, 0.0, 0.0);

    /// A block lifted from the ground, wound back and flung in 0.6 s, at 33 m/s.
    fn throw(tick: u32) -> Vec3 {
        let t = tick as f32 / 72.0;
        Vec3::new(7.0 + 4.0 * t - 7.0 * t * t * t, 1.0 + 5.0 * t * t, 2.0)
    }

    #[test]
    fn a_hand_keeps_hold_through_a_throw_then_follows_through_and_stands_up_again() {
        for length in [5.0, 10.0] {
            let mut hands = Hands::new(Seed(1), "test", &[ROOT], length);
            (0..72).for_each(|_| hands.step(&[Some(throw(0))]));
            for tick in 0..=72 {
                hands.step(&[Some(throw(tick))]);
                let gap = hands.tip(0).distance(throw(tick));
                assert!(gap < 0.2, "{gap} m from the block at tick {tick}");
            }
            (0..30).for_each(|_| hands.step(&[None]));
            assert!(hands.tip(0).x < throw(72).x - 1.0, "{}", hands.tip(0));
            (0..600).for_each(|_| hands.step(&[None]));
            assert!((0.6..1.2).contains(&(hands.tip(0).y / length)), "{}", hands.tip(0));
        }
    }

    #[test]
    fn targets_that_jump_about_never_tear_a_hand() {
        let mut chance = Seed(2).stream("targets");
        let mut hands = Hands::new(Seed(2), "test", &[ROOT], 8.0);
        for _ in 0..300 {
            let target = chance.chance(0.7).then(|| chance.in_cube() * 20.0);
            (0..=chance.below(40)).for_each(|_| hands.step(&[target]));
            assert!(
                hands.hands[0].body.tree.points.iter().all(|point| point.position.length() < 45.0)
            );
        }
    }
}
