//! Where the architect imagines: one folder a world, for the scenes from `title` to `analyse`.

mod glass;
mod neon;
mod paper;
mod terraces;

use std::sync::Arc;

use super::world::World;
use crate::jobs::Jobs;
use crate::site::Site;
use crate::storyboard::Storyboard;

/// The storyboard's world.
pub fn stage(
    storyboard: &Arc<Storyboard>,
    site: &Arc<Site>,
    jobs: &Arc<dyn Jobs>,
) -> Arc<dyn World> {
    let film = Film { storyboard: Arc::clone(storyboard), site: Arc::clone(site) };
    match storyboard.choices.world {
        "glass" => Arc::new(glass::Glass::new(film)),
        "neon" => Arc::new(neon::Neon(film)),
        "paper" => Arc::new(paper::Paper::new(film)),
        "terraces" => Arc::new(terraces::Terraces::new(film, Arc::clone(jobs))),
        other => unreachable!("{other} is on the menu, but has no sets"),
    }
}

/// What a world makes its sets from.
#[derive(Clone)]
pub struct Film {
    pub storyboard: Arc<Storyboard>,
    pub site: Arc<Site>,
}
