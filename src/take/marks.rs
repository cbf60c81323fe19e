//! The beats of the build, as the storyboard has timed them.

use crate::storyboard::ScenePlan;
use crate::time::Span;

#[derive(Clone, Copy, PartialEq)]
pub struct Marks {
    pub hush: Span,
    pub first_throw: Span,
    pub walls: Span,
    pub wall_gag: Span,
    pub interior: Span,
    pub roof: Span,
    pub crown: Span,
    pub set_up: Span,
    pub wait: Span,
    pub relief: Span,
    pub hit: Span,
    pub reaction: Span,
    pub replay: Span,
    pub tag: Span,
    pub listing: Span,
}

impl Marks {
    pub fn of(plan: &ScenePlan) -> Self {
        Self {
            hush: plan.beat("hush"),
            first_throw: plan.beat("first-throw"),
            walls: plan.beat("walls"),
            wall_gag: plan.beat("wall-gag"),
            interior: plan.beat("interior"),
            roof: plan.beat("roof"),
            crown: plan.beat("crown"),
            set_up: plan.beat("set-up"),
            wait: plan.beat("wait"),
            relief: plan.beat("relief"),
            hit: plan.beat("hit"),
            reaction: plan.beat("reaction"),
            replay: plan.beat("replay"),
            tag: plan.beat("tag"),
            listing: plan.beat("listing"),
        }
    }
}
