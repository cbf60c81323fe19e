//! The six ways in which it ends, and the reaction, the replay and the tag that follow them all.
//!
//! A finale plays the beats `set-up`, `wait`, `relief` and `hit`. From `relief` on, the camera holds
//! one wide shot, so that the hit is seen whole.

mod bird;
mod facade;
mod fetch;
mod last_block;
mod piano;
mod ribbon;
mod staging;

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use self::staging::{Best, Finale, flanks, present};
use super::Outcome;
use super::demolition::{clear_round_the_dog, clear_the_sky, clear_the_stage, mend, tidy};
use super::inventory::{DOG_HOUSE, Inventory, Item, Phase};
use super::record::Focus;
use super::studio::{Gaze, KENNEL_GUARD, LEFT, Mood, POST, RIGHT, Studio, open, point, thumb};
use crate::cue::SoundKind;
use crate::house::Pose;
use crate::house::props::{FittingKind, Puppet};
use crate::seed::Seed;

/// Two of the six finales can miss the house, and do so this often: one film in twelve.
const MISSES: f32 = 0.25;

pub fn would_miss(seed: Seed) -> bool {
    seed.stream("stands").chance(MISSES)
}

/// The share of a finale's films in which the house stands.
pub fn chance_of_standing(finale: &str) -> f32 {
    if ["piano", "bird"].contains(&finale) { MISSES } else { 0.0 }
}

pub fn cast(name: &str, seed: Seed, inventory: &mut Inventory) -> Finale {
    let misses = would_miss(seed);
    let finale = match name {
        "piano" => piano::cast(inventory, misses),
        "ribbon" => ribbon::cast(inventory),
        "bird" => bird::cast(inventory, misses),
        "facade" => facade::cast(),
        "last-block" => last_block::cast(inventory),
        "fetch" => fetch::cast(inventory),
        _ => unreachable!("the storyboard has no finale called {name}"),
    };
    if finale.stands {
        let kennel = inventory.find(Item::DogHouse);
        inventory.cargo[kennel].phase = Phase::Garden;
    }
    finale
}

impl Finale {
    /// From the set-up to the end of the scene.
    pub fn perform(&self, s: &mut Studio) -> Outcome {
        let (marks, kennel) = (s.plan.marks, s.plan.find(Item::DogHouse));
        s.world.strike_scaffold();
        let door = s.plan.fitting(FittingKind::Door);
        mend(s, door);
        clear_the_stage(s);
        tidy(s, DOG_HOUSE, POST, 1.6);
        if self.stands {
            s.install(kennel);
        } else {
            s.guard_kennel_plot(DOG_HOUSE);
        }
        let best = (self.play)(s);

        s.begin(marks.reaction);
        react(s, self.stands);
        s.begin(marks.replay);
        clear_the_sky(s);
        let Best { second, focus } = best.unwrap_or_else(|| Best::wildest(s));
        s.record.highlight = second;
        s.frame(focus);
        s.begin(marks.tag);
        (if self.stands { console } else { house_the_dog })(s, kennel);
        self.coda.iter().for_each(|coda| coda(s));
        s.begin(marks.listing);
        hand_over(s, kennel);
        s.outcome(self.stands)
    }
}

/// The dog looks at what has happened, and then at us.
fn react(s: &mut Studio, stands: bool) {
    let wreck = if stands { DOG_HOUSE } else { s.plan.bounds.centre() };
    let away = (s.dog() - wreck).with_y(0.0).normalize_or_zero();
    // A dog that is in the thick of it is seen from above, with what has missed it.
    let is_spared = s.dog().distance(s.plan.site.blueprint.door) < 3.0;
    let (radius, floor) = if is_spared { (1.7, 3.6) } else { (0.8, 0.4) };
    clear_round_the_dog(s);
    let focus = Focus::on(s.dog() + Vec3::Y * 0.62, radius);
    s.frame(focus.from(away + Vec3::Z * 1.2, 0.3).above(floor));
    s.direct_dog(Gaze::At(wreck.with_y(1.5)), Mood::Startled);
    s.at(0.22);
    s.direct_dog(Gaze::Us, Mood::Unimpressed);
}

/// The dog house goes over a shoulder without a look, and is perfect.
fn house_the_dog(s: &mut Studio, kennel: usize) {
    s.frame(
        Focus::on(DOG_HOUSE + Vec3::new(-0.6, 2.0, 0.4), 2.7).from(Vec3::new(0.3, 0.0, 1.0), 0.3),
    );
    s.world.guard(KENNEL_GUARD, None);
    tidy(s, DOG_HOUSE, POST, 1.4);
    // The street's camera comes this way to meet the dog.
    tidy(s, DOG_HOUSE + Vec3::new(-0.6, 0.0, 1.6), DOG_HOUSE + Vec3::new(-0.6, 0.0, 3.4), 1.2);
    s.seat_dog(POST, 0.7);
    s.bring_toy();
    s.direct_dog(Gaze::On(kennel), Mood::Content);
    s.bring(kennel, DOG_HOUSE + Vec3::new(2.4, 3.4, -1.2), Quat::IDENTITY);
    s.enter_holding(RIGHT, DOG_HOUSE + Vec3::new(3.6, 0.0, -3.2), kennel);
    let onlooker = DOG_HOUSE + Vec3::new(-4.0, 2.6, -0.8);
    s.enter(LEFT, DOG_HOUSE + Vec3::new(-6.4, 0.0, -0.8), open(onlooker, Vec3::new(0.2, 1.0, 0.0)));
    s.wait(0.2);
    let flight = s.deliver(kennel, 0.5, Vec3::Z * TAU);
    s.wait(flight);
    s.sound(SoundKind::Perfect, DOG_HOUSE);
    s.direct_dog(Gaze::Us, Mood::Eager);
    s.act(LEFT, point(onlooker, Vec3::new(1.0, -0.3, 0.0)), 0.08);
    s.act(RIGHT, thumb(DOG_HOUSE + Vec3::new(2.6, 3.0, -0.8), -1.0), 0.1);
}

/// It is offered its toy instead.
fn console(s: &mut Studio, kennel: usize) {
    let (toy, dog) = (s.plan.find(Item::Toy), s.dog());
    let between = dog.midpoint(s.centre(kennel));
    s.frame(Focus::on(between.with_y(1.3), (0.4 * dog.distance(s.centre(kennel))).max(2.0)));
    s.direct_dog(Gaze::On(kennel), Mood::Unimpressed);
    s.bring(toy, dog + Vec3::new(-1.6, 1.8, 0.8), Quat::IDENTITY);
    s.enter_holding(LEFT, dog + Vec3::new(-5.5, 0.0, -0.5), toy);
    s.slide(toy, dog + Vec3::new(-0.6, 0.7, 0.8), 0.25);
    s.rattle(toy, Vec3::Y * 0.15, 5.0, 0.7);
    s.at(0.5);
    s.direct_dog(Gaze::Us, Mood::Unimpressed);
}

/// The hands are proud of it.
fn hand_over(s: &mut Studio, kennel: usize) {
    let is_gear = |&thing: &usize| matches!(s.plan.cargo[thing].item, Item::Gear(_));
    let gear: Vec<usize> = (0..s.plan.cargo.len()).filter(is_gear).collect();
    gear.into_iter().for_each(|thing| s.stow(thing));
    let (position, rotation) = s.world.place(kennel);
    let (post, heading) = Puppet::post(Puppet::yard(Pose::new(position, rotation)));
    s.seat_dog(post, heading);
    flanks(s);
    if s.plan.house.hoarding.is_some() {
        s.dismiss(RIGHT);
    }
    s.at(0.08);
    present(s);
    s.until(s.plan.marks.listing.end - 0.8);
    s.exit();
    s.at(1.0);
}
