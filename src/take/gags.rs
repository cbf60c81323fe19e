//! The small gags. Four beats of the build have room for one each.
//!
//! A gag first takes what it needs from the inventory, so that the crew leaves it alone, and then
//! returns what it will do with it.

mod first_throw;
mod interior;
mod local;
mod rooftop;
mod stage;
mod walls;

use super::demolition::clear_the_stage;
use super::inventory::Inventory;
use super::marks::Marks;
use super::studio::Studio;
use crate::seed::Seed;
use crate::storyboard::PLACES;
use crate::time::Span;
pub use stage::{Act, ROOTS, on_stage, stage};

/// In seconds. In a longer beat a gag would drag, so it holds its last pose instead.
const LONGEST: f32 = 4.6;

type Casting = (&'static str, fn(&mut Inventory) -> Act);

pub const GAGS: [[Casting; 3]; 4] = [
    [
        ("dropped", first_throw::dropped),
        ("mid-air", first_throw::mid_air),
        ("tug-of-war", first_throw::tug_of_war),
    ],
    [
        ("friendly-fire", walls::friendly_fire),
        ("juggling", walls::juggling),
        ("sticky", walls::sticky),
    ],
    [("sofa", interior::sofa), ("door", interior::door), ("window", interior::window)],
    [("chimney", rooftop::chimney), ("bath", rooftop::bath), ("vane", rooftop::vane)],
];

/// Each place's own, in the order of `PLACES`. Half of its films have it while the walls go up.
pub const LOCAL_GAGS: [Casting; PLACES.len()] = [
    ("gardening", local::gardening),
    ("curling", local::curling),
    ("headwind", local::headwind),
    ("launching", local::launching),
    ("long-catch", local::long_catch),
];

pub struct Gag {
    pub name: &'static str,
    pub beat: Span,
    pub act: Act,
}

/// A film's gags in order. The finale may have taken the first beat for itself.
pub fn cast(
    seed: Seed,
    marks: &Marks,
    is_first_taken: bool,
    inventory: &mut Inventory,
) -> Vec<Gag> {
    let beats = [marks.first_throw, marks.wall_gag, marks.interior, marks.crown];
    let slots = beats.into_iter().zip(GAGS).skip(usize::from(is_first_taken));
    let mut luck = seed.stream("gags");
    let place = PLACES.iter().position(|&name| name == inventory.site.look.place.name);
    let local = place.filter(|_| seed.stream("local gag").chance(0.5)).map(|at| LOCAL_GAGS[at]);
    let gag = |(beat, choice): (Span, [Casting; 3])| {
        let usual = *luck.pick(&choice);
        let (name, prepare) = local.filter(|_| beat == marks.wall_gag).unwrap_or(usual);
        Gag { name, beat, act: prepare(inventory) }
    };
    slots.map(gag).collect()
}

pub fn perform(act: &Act, beat: Span, studio: &mut Studio) {
    studio.begin(Span { end: beat.end.min(beat.start + LONGEST), ..beat });
    clear_the_stage(studio);
    act(studio);
    studio.until(beat.end);
    studio.exit();
}
