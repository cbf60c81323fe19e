//! The build as a take: simulated ahead from the first throw to the listing, and then played back.
//!
//! A gag is a plain function that tells a [`Studio`] what the hands do and when. The studio steps
//! the physics in between, and records everything. No key can reach it, so a seed has one house.

mod demolition;
mod finales;
mod gags;
mod inventory;
mod marks;
mod path;
mod playback;
mod record;
mod studio;
mod throws;

use std::sync::Arc;

pub use finales::chance_of_standing;
pub use inventory::{DOG_HOUSE, Item};
pub use marks::Marks;
pub use playback::Playback;
pub use record::Record;
pub use throws::{ROOTS, Throw};
#[cfg(test)]
pub use {
    finales::would_miss,
    gags::{GAGS, LOCAL_GAGS},
};

use self::inventory::Inventory;
use self::studio::{Plan, Studio};
use crate::assets::Edition;
use crate::house::House;
use crate::rigid::Shape;
use crate::site::Site;
use crate::storyboard::{SceneName, Storyboard};
use crate::time::ticks;

/// The finale is tried until it has no flaws, but at most this often.
const TRIES: u64 = 6;

pub struct Take {
    pub marks: Marks,
    /// The data from which it was shot.
    edition: Edition,
    /// What each track of the record follows. The blocks come first.
    pub things: Vec<(Item, Shape)>,
    /// The crew's, in order.
    pub throws: Vec<Throw>,
    pub record: Record,
    /// The house as it was thrown, with its windows whole, and as it was left.
    pub meant: House,
    pub house: Arc<House>,
    /// Each small gag, and the tick on which it starts.
    pub gags: Vec<(&'static str, u64)>,
    pub outcome: Outcome,
}

/// What a finale came to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outcome {
    /// The house was meant to stand, and the dog house to fall.
    pub stands: bool,
    /// Blocks that ended over half a metre from where they were before the hit.
    pub moved: usize,
    pub blocks_on_lot: usize,
    pub has_dog_house_fallen: bool,
    pub is_at_rest: bool,
    pub is_animal_hit: bool,
    /// How often something bounced off the unseen guards over the dog and its corner.
    pub deflections: usize,
}

impl Outcome {
    /// The score by which tries are compared. One with none is as good as any.
    pub fn flaws(&self) -> usize {
        let anticlimax = if self.stands { 0 } else { 25_usize.saturating_sub(self.moved) };
        let wrong_house = 5 * usize::from(self.has_dog_house_fallen != self.stands);
        let unrest = 5 * usize::from(!self.is_at_rest);
        let faults =
            anticlimax + wrong_house + unrest + 90_usize.saturating_sub(self.blocks_on_lot);
        1000 * usize::from(self.is_animal_hit) + 10 * faults + self.deflections / 4
    }
}

impl Take {
    /// Whether shooting its seed again would give the same, though the data may have been edited.
    pub fn is_still_true(&self, storyboard: &Storyboard) -> bool {
        let palettes = format!("data/worlds/{}/palettes.json", storyboard.choices.world);
        let [place, styles, garden] = ["place", "styles", "garden"]
            .map(|file| format!("data/places/{}/{file}.json", storyboard.choices.place));
        let shared = ["data/styles.json", "data/bodies/", "data/text/dog-names.txt"];
        let sources = [&shared[..], &[&palettes, &place, &styles, &garden]].concat();
        self.marks == Marks::of(storyboard.scene(SceneName::Build))
            && sources.iter().all(|source| self.edition.agrees_with(Edition::current(), source))
    }

    pub fn shoot(storyboard: &Storyboard, site: &Site) -> Self {
        let (seed, marks) = (storyboard.seed, Marks::of(storyboard.scene(SceneName::Build)));
        let mut inventory = Inventory::new(seed, site);
        let finale = finales::cast(storyboard.choices.finale, seed, &mut inventory);
        let gags = gags::cast(seed, &marks, finale.opening.is_some(), &mut inventory);
        let plan = Plan::new(inventory, marks);

        let mut studio = Studio::new(&plan);
        if let Some(opening) = &finale.opening {
            gags::perform(opening, marks.first_throw, &mut studio);
        }
        gags.iter().for_each(|gag| gags::perform(&gag.act, gag.beat, &mut studio));
        studio.begin(marks.set_up);

        let mut best: Option<(Studio, Outcome)> = None;
        for number in 0..TRIES {
            let mut attempt = studio.clone();
            attempt.luck = seed.child("finale").nth(number).stream("luck");
            let outcome = finale.perform(&mut attempt);
            if best.as_ref().is_none_or(|(_, best)| outcome.flaws() < best.flaws()) {
                best = Some((attempt, outcome));
            }
            if outcome.flaws() == 0 {
                break;
            }
        }
        let (studio, outcome) = best.expect("there was a try");
        Self {
            marks,
            edition: Edition::current(),
            things: plan.cargo.iter().map(|cargo| (cargo.item, cargo.shape.clone())).collect(),
            throws: plan.throws.clone(),
            meant: plan.house.clone(),
            house: Arc::new(studio.house()),
            gags: gags.iter().map(|gag| (gag.name, ticks(gag.beat.start))).collect(),
            record: studio.record,
            outcome,
        }
    }
}
