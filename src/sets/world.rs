//! What a world must supply. Scenes know a world only through these traits.

use glam::Vec3;

use super::action::{Dancing, Fate, Flock, Flood, Lettering, Study, Thought};
use super::exhibit::{Dress, Exhibit};
use super::logo::Logo;
use super::words::Words;
use super::{SetContext, ranks};
use crate::camera::{Location, Role, Sight, Subject};
use crate::creature::Company;
use crate::draw::DrawList;
use crate::neurons::Network;
use crate::rigid::Place;
use crate::seed::Stream;
use crate::time::{SceneTime, Span};

/// One round's world. Each scene asks for its set as it is staged, so slow work belongs there.
pub trait World: Send + Sync {
    fn title(&self, logo: &Logo) -> TitleSet;
    fn neurons(&self, network: &Network) -> NeuronsSet;
    fn walls(&self, flock: Flock) -> WallsSet;
    /// There is a flood for each region, and a fate.
    fn fill(&self, floods: &[Flood]) -> FillSet;
    fn select(&self, fates: &[Fate]) -> SelectSet;
    fn limbs(&self, company: &Company) -> LimbsSet;
    fn analyse(&self) -> AnalyseSet;

    /// Where a block waits to be studied, some seconds before `analyse` ends: less than 0.
    fn waiting_place(&self, block: usize, seconds: f32) -> Place {
        ranks::place(block, seconds)
    }

    /// Draws the close-up of an algorithm, over a scene that has been drawn.
    fn exhibit(&self, set: &SetContext, exhibit: &Exhibit, list: &mut DrawList) {
        exhibit.draw(set, Dress::lit(set.palette()), list);
    }

    /// Gives way to the building site, as that is `unveiled` from 0 to 1. The list holds the site
    /// in full daylight.
    fn unveil(&self, set: &SetContext, unveiled: f32, list: &mut DrawList);

    /// Sets type in the world's own manner.
    fn write(&self, set: &SetContext, words: Words, list: &mut DrawList);
}

/// How one scene looks in one world.
pub trait Set<Action: ?Sized>: Ground + Send {
    /// Fills a list whose camera, time and grade are already set.
    fn draw(&self, set: &SetContext, action: &Action, list: &mut DrawList);
}

pub type TitleSet = Box<dyn for<'a> Set<Lettering<'a>>>;
pub type NeuronsSet = Box<dyn for<'a> Set<Thought<'a>>>;
pub type WallsSet = Box<dyn Set<Flock>>;
pub type FillSet = Box<dyn Set<[Flood]>>;
pub type SelectSet = Box<dyn Set<[Fate]>>;
pub type LimbsSet = Box<dyn for<'a> Set<Dancing<'a>>>;
pub type AnalyseSet = Box<dyn for<'a> Set<Study<'a>>>;

/// What a set changes for the director. A scene plays on a level floor; a set may stand that
/// upright or drape it over hills, put things in the way, and offer subjects of its own.
pub trait Ground {
    fn candidates(
        &self,
        scene: &dyn Location,
        name: &str,
        span: Span,
        luck: &mut Stream,
    ) -> Vec<usize> {
        scene.candidates(name, span, luck)
    }

    fn subject(&self, scene: &dyn Location, role: Role, at: SceneTime) -> Option<Subject> {
        scene.subject(role, at)
    }

    fn obstruction(&self, scene: &dyn Location, role: Role, path: &[Sight]) -> f32 {
        scene.obstruction(role, path)
    }

    fn sun(&self, scene: &dyn Location) -> Option<Vec3> {
        scene.sun()
    }
}

/// Ground that changes nothing.
pub struct Level;

impl Ground for Level {}

/// A scene on its set, as the director sees it.
#[derive(Clone, Copy)]
pub struct OnGround<'a> {
    pub scene: &'a dyn Location,
    pub ground: &'a dyn Ground,
}

impl Location for OnGround<'_> {
    fn candidates(&self, name: &str, span: Span, luck: &mut Stream) -> Vec<usize> {
        self.ground.candidates(self.scene, name, span, luck)
    }

    fn subject(&self, role: Role, at: SceneTime) -> Option<Subject> {
        self.ground.subject(self.scene, role, at)
    }

    fn obstruction(&self, role: Role, path: &[Sight]) -> f32 {
        self.ground.obstruction(self.scene, role, path)
    }

    fn sun(&self) -> Option<Vec3> {
        self.ground.sun(self.scene)
    }
}
