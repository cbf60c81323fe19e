//! A drawing board by a window, through a macro lens. Each scene from `title` to `analyse` has a file.

mod analyse;
mod clutter;
mod crumpling;
mod desk;
mod draught;
mod fill;
mod folds;
mod limbs;
mod models;
mod neurons;
mod select;
mod stains;
mod strokes;
mod tear;
mod title;
mod tools;
mod walls;
mod words;

use std::sync::OnceLock;

use self::folds::Folds;
use super::Film;
use crate::colour::Colour;
use crate::creature::Company;
use crate::draw::DrawList;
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

pub struct Paper {
    film: Film,
    folds: OnceLock<Folds>,
    exploded: analyse::Exploded,
}

impl Paper {
    pub fn new(film: Film) -> Self {
        Self { folds: OnceLock::new(), exploded: analyse::Exploded::new(&film.site), film }
    }

    fn folds(&self) -> Folds {
        self.folds.get_or_init(|| Folds::new(&self.film.site.maze)).clone()
    }
}

impl World for Paper {
    fn title(&self, logo: &Logo) -> TitleSet {
        Box::new(title::Construction::new(logo))
    }

    fn neurons(&self, network: &Network) -> NeuronsSet {
        Box::new(neurons::Plate::new(network))
    }

    fn walls(&self, flock: Flock) -> WallsSet {
        Box::new(walls::Nibs { site: self.film.site.clone(), folds: self.folds(), flock })
    }

    fn fill(&self, _floods: &[Flood]) -> FillSet {
        Box::new(fill::Washes(self.folds()))
    }

    fn select(&self, fates: &[Fate]) -> SelectSet {
        Box::new(select::Marking::new(&self.film, self.folds(), fates))
    }

    fn limbs(&self, company: &Company) -> LimbsSet {
        Box::new(limbs::Scroll::new(company))
    }

    fn analyse(&self) -> AnalyseSet {
        Box::new(analyse::Blueprint::new(&self.film.site, self.exploded))
    }

    fn waiting_place(&self, block: usize, seconds: f32) -> Place {
        self.exploded.place_of(&self.film.site.blocks[block], seconds)
    }

    fn exhibit(&self, set: &SetContext, exhibit: &Exhibit, list: &mut DrawList) {
        let palette = set.palette();
        let dress = Dress {
            board: Colour::hex(desk::CUTTING_MAT) * 0.8,
            rules: palette.pale * 0.2,
            outline: palette.dark,
            raw: palette.pale * 0.9,
            made: [palette.hues[2], palette.hues[0], palette.hues[1]],
            accent: palette.accent,
            grain: 0.45,
            shine: 0.0,
        };
        exhibit.draw(set, dress, list);
    }

    fn unveil(&self, set: &SetContext, unveiled: f32, list: &mut DrawList) {
        tear::unveil(set, unveiled, list);
    }

    fn write(&self, set: &SetContext, words: Words, list: &mut DrawList) {
        words::write(set, words, list);
    }
}
