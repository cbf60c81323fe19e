//! What a finale is, and the stands and gestures that they all use.

use glam::Vec3;

use crate::cue::SoundKind;
use crate::mesh::Bounds;
use crate::take::gags::Act;
use crate::take::inventory::DOG_HOUSE;
use crate::take::record::Focus;
use crate::take::studio::{Gaze, LEFT, Mood, RIGHT, Studio, open, point, thumb};

pub const SIDES: [(usize, f32); 2] = [(LEFT, -1.0), (RIGHT, 1.0)];

type Play = Box<dyn Fn(&mut Studio) -> Option<Best>>;

pub struct Finale {
    /// In place of the first small gag.
    pub opening: Option<Act>,
    /// It names its best moment, unless that is simply the wildest.
    pub(super) play: Play,
    /// The rest of the tag, once the dog has its house.
    pub(super) coda: Option<Act>,
    pub(super) stands: bool,
}

impl Finale {
    pub(super) fn of(play: impl Fn(&mut Studio) -> Option<Best> + 'static) -> Self {
        Self { opening: None, play: Box::new(play), coda: None, stands: false }
    }
}

/// What the replay shows.
pub struct Best {
    pub second: f32,
    pub focus: Focus,
}

impl Best {
    pub fn wildest(s: &Studio) -> Self {
        let (second, centre) = s.wildest_moment();
        // A few runaway blocks must not draw the replay away from the house.
        let house = s.plan.bounds;
        let centre = centre.min(house.max + Vec3::new(2.0, 0.0, 2.0));
        let centre = centre.max(Vec3::new(house.min.x - 2.0, 2.6, house.max.z - 1.0));
        Self { second, focus: Focus::on(centre, 3.8).from(Vec3::Z, 1.0) }
    }
}

/// The whole house, and a point that must be seen with it.
pub fn wide(s: &Studio, also: Vec3) -> Focus {
    let house = s.plan.bounds;
    let all = Bounds::around([house.min - Vec3::X * 2.0, house.max + Vec3::splat(2.0), also]);
    let radius = (0.52 * all.size().y).max(0.34 * all.size().x);
    Focus::on(all.centre().with_z(house.max.z), radius).from(Vec3::Z, 0.45)
}

/// The dog house, with the house behind it.
pub fn over_the_annexe() -> Focus {
    Focus::on(DOG_HOUSE + Vec3::new(-1.4, 2.5, -0.6), 3.7)
        .from(Vec3::new(0.4, 0.0, 1.0), 0.1)
        .above(3.0)
}

/// Where a lead waits beside the house.
pub fn wing(s: &Studio, side: f32) -> Vec3 {
    let house = s.plan.bounds;
    let x = house.centre().x + side * (0.5 * house.size().x + 3.2);
    Vec3::new(x.clamp(-9.8, 9.8), 4.2, house.max.z + 1.6)
}

pub fn root(s: &Studio, side: f32) -> Vec3 {
    (wing(s, side) + Vec3::new(1.4 * side, 0.0, -0.6)).with_y(0.0)
}

/// Has both there when the shot starts.
pub fn flanks(s: &mut Studio) {
    for (lead, side) in SIDES {
        s.enter(lead, root(s, side), open(wing(s, side), Vec3::new(-0.3 * side, 1.0, 0.0)));
    }
}

pub fn present(s: &mut Studio) {
    for (lead, side) in SIDES {
        s.act(lead, open(wing(s, side) - Vec3::Y * 0.8, Vec3::new(-side, 0.15, 0.0)), 0.12);
        s.wag(lead, Vec3::Y * 0.12, 6.0, 0.6);
    }
}

pub fn thumbs_up(s: &mut Studio) {
    for (lead, side) in SIDES {
        s.act(lead, thumb(wing(s, side), -side), 0.14);
    }
}

/// Takes half of a beat.
pub fn high_five(s: &mut Studio) {
    let meeting = Vec3::new(s.plan.bounds.centre().x, 4.4, s.plan.bounds.max.z + 3.0);
    for (apart, share) in [(2.6, 0.2), (0.3, 0.06), (2.0, 0.14)] {
        for (lead, side) in SIDES {
            let lean = Vec3::new(0.2 * side * (apart - 1.0), 1.0, 0.0);
            s.act(lead, open(meeting + Vec3::X * apart * side, lean), share);
        }
        s.until(s.lasting(share + 0.03).end);
        if apart < 1.0 {
            s.sound(SoundKind::Clap, meeting);
        }
    }
}

/// On the hit.
pub fn recoil(s: &mut Studio) {
    for (lead, side) in SIDES {
        let back = wing(s, side) + Vec3::new(1.2 * side, 1.4, 0.0);
        s.act(lead, open(back, Vec3::new(0.5 * side, 1.0, 0.0)), 0.06);
        s.wag(lead, Vec3::X * 0.1, 10.0, 0.5);
    }
    s.direct_dog(Gaze::At(s.plan.bounds.centre()), Mood::Startled);
}

/// When the noise has died down.
pub fn blame(s: &mut Studio) {
    for (lead, side) in SIDES {
        s.act(lead, point(wing(s, side), Vec3::X * -side), 0.06);
        s.wag(lead, Vec3::X * 0.35 * side, 3.5, 0.6);
    }
}

/// The rest of a hit in which nothing more is done to the house.
pub fn look_on(s: &mut Studio) {
    recoil(s);
    s.at(0.3);
    let house = s.plan.bounds;
    s.raise_dust(house.centre(), 0.5 * house.size().x);
    s.at(0.72);
    blame(s);
}
