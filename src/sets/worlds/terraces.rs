//! Hill country at dawn, above a sea of cloud. `docs/worlds/terraces.md` says how it is made.

mod birds;
mod circle;
mod country;
mod crag;
mod dawn;
mod descent;
mod detailed;
mod falls;
mod farmland;
mod fill;
mod giants;
mod noise;
mod pillars;
mod roots;
mod select;
mod title;
mod trees;
mod vines;
mod walls;
mod words;

use std::sync::{Arc, OnceLock};

use self::farmland::Farmland;
use self::pillars::Pillars;
use super::Film;
use crate::colour::Colour;
use crate::creature::Company;
use crate::draw::DrawList;
use crate::jobs::Jobs;
use crate::neurons::Network;
use crate::rigid::Place;
use crate::sets::SetContext;
use crate::sets::action::{Fate, Flock, Flood};
use crate::sets::exhibit::{Dress, Exhibit};
use crate::sets::logo::Logo;
use crate::sets::words::Words;
use crate::sets::world::{
    AnalyseSet, FillSet, LimbsSet, NeuronsSet, SelectSet, TitleSet, WallsSet, World,
};

/// What several scenes share is made by the first that needs it.
pub struct Terraces {
    film: Film,
    jobs: Arc<dyn Jobs>,
    farmland: OnceLock<Arc<Farmland>>,
    pillars: OnceLock<Arc<Pillars>>,
}

impl Terraces {
    pub fn new(film: Film, jobs: Arc<dyn Jobs>) -> Self {
        Self { film, jobs, farmland: OnceLock::new(), pillars: OnceLock::new() }
    }

    fn farmland(&self) -> Arc<Farmland> {
        shared(&self.farmland, || Farmland::new(&self.film, 0.0))
    }

    fn pillars(&self) -> Arc<Pillars> {
        shared(&self.pillars, || Pillars::new(&self.film, self.farmland()))
    }
}

fn shared<T>(cell: &OnceLock<Arc<T>>, make: impl FnOnce() -> T) -> Arc<T> {
    Arc::clone(cell.get_or_init(|| Arc::new(make())))
}

impl World for Terraces {
    fn title(&self, logo: &Logo) -> TitleSet {
        Box::new(title::Peaks::new(self.film.storyboard.seed, logo, &*self.jobs))
    }

    fn neurons(&self, network: &Network) -> NeuronsSet {
        Box::new(roots::Roots::new(self.film.storyboard.seed, network))
    }

    fn walls(&self, flock: Flock) -> WallsSet {
        Box::new(walls::Flyway::new(&self.film.site, self.farmland(), flock))
    }

    fn fill(&self, floods: &[Flood]) -> FillSet {
        Box::new(fill::Paddies::new(&self.film, self.pillars(), floods))
    }

    fn select(&self, fates: &[Fate]) -> SelectSet {
        Box::new(select::Islands::new(&self.film, self.pillars(), fates))
    }

    fn limbs(&self, company: &Company) -> LimbsSet {
        Box::new(giants::Giants::new(self.film.storyboard.seed, company))
    }

    fn analyse(&self) -> AnalyseSet {
        Box::new(circle::Circle::new(&self.film))
    }

    fn waiting_place(&self, block: usize, seconds: f32) -> Place {
        circle::waiting_place(block, seconds)
    }

    /// A surveyor's model: a bed of earth, with stones, crops and water on it.
    fn exhibit(&self, set: &SetContext, exhibit: &Exhibit, list: &mut DrawList) {
        let palette = set.palette();
        let (gold, earth) = (palette.hues[1], Colour::hex(0x4a2c20));
        let dress = Dress {
            board: earth,
            rules: earth * 0.45,
            outline: palette.dark,
            raw: palette.pale.mix(palette.chill, 0.4) * 0.55,
            made: [palette.mist * 1.3, palette.chill, gold * 0.85],
            accent: palette.accent * 1.4,
            grain: 0.6,
            shine: 0.15,
        };
        list.camera.aperture = set.view.camera.aperture;
        exhibit.draw(set, dress, list);
    }

    fn unveil(&self, set: &SetContext, unveiled: f32, list: &mut DrawList) {
        descent::unveil(set.palette(), unveiled, list);
    }

    fn write(&self, set: &SetContext, words: Words, list: &mut DrawList) {
        words::write(set, words, list);
    }
}
