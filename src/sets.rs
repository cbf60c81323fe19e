//! How things look. A scene says what happens, and a set turns that into a draw list.

pub mod action;
pub mod beam;
pub mod blueprint;
pub mod caption;
pub mod credits;
pub mod dust;
pub mod exhibit;
pub mod grades;
pub mod hands;
pub mod logo;
pub mod particles;
pub mod places;
pub mod ranks;
pub mod sculpture;
pub mod skin;
pub mod thicket;
pub mod words;
pub mod world;
pub mod worlds;

use glam::Vec3;

use self::words::Words;
use self::world::World;
use crate::camera::{Role, View};
use crate::curve::smooth;
use crate::draw::DrawList;
use crate::music::Rhythm;
use crate::palette::Palette;
use crate::site::{Look, Site};
use crate::storyboard::{SceneName, Storyboard};
use crate::time::{SceneTime, TICK};

/// Which film is being drawn, when, and from where.
#[derive(Clone, Copy)]
pub struct SetContext<'a> {
    pub site: &'a Site,
    /// The site's, unless a performer has chosen another palette.
    pub look: &'a Look,
    /// A performer wants the neurons or the dancers with no scenery.
    pub on_black: bool,
    pub storyboard: &'a Storyboard,
    pub rhythm: &'a Rhythm,
    pub scene: SceneName,
    pub at: SceneTime,
    pub view: View,
    /// What the shot is about. An endless piece has no shots.
    pub role: Option<Role<'a>>,
    pub world: &'a dyn World,
}

impl SetContext<'_> {
    pub fn palette(&self) -> &Palette {
        &self.look.palette
    }

    /// Script seconds since a mark in any scene; less than 0 before it.
    pub fn since(&self, scene: SceneName, mark: &str) -> f32 {
        self.film_time() - self.storyboard.mark(scene, mark) as f32 * TICK
    }

    /// How far the film has come between two marks, from 0 to 1.
    pub fn between(&self, from: (SceneName, &str), to: (SceneName, &str)) -> f32 {
        let (since_start, since_end) = (self.since(from.0, from.1), self.since(to.0, to.1));
        (since_start / (since_start - since_end)).clamp(0.0, 1.0)
    }

    /// How far the architect has come with its thinking, for a world's dial. It sticks at 0.99.
    pub fn progress(&self) -> f32 {
        0.99 * self.between((SceneName::Title, "letters"), (SceneName::Analyse, "placement"))
    }

    /// From 1 on the shot's subject to 0 well away from it. A set dims by it what would compete.
    pub fn attention(&self, point: Vec3) -> f32 {
        let subject = self.view.camera.subject;
        smooth(point.distance(subject.centre) / subject.radius, 2.1, 0.9)
    }

    pub fn write(&self, words: Words, list: &mut DrawList) {
        self.world.write(self, words, list);
    }

    fn film_time(&self) -> f32 {
        self.storyboard.scene(self.scene).start as f32 * TICK + self.at.script()
    }
}
