//! A dark nave, full of incense, whose great window is the grid. Each scene from `title` to
//! `analyse` has a file.

mod analyse;
mod apse;
mod candles;
mod fabric;
mod fill;
mod light;
mod limbs;
mod nave;
mod neurons;
mod orrery;
mod select;
mod title;
mod walls;
mod window;
mod words;

use self::light::Jewels;
use self::nave::Nave;
use super::Film;
use crate::creature::Company;
use crate::draw::DrawList;
use crate::neurons::Network;
use crate::rigid::Place;
use crate::sets::SetContext;
use crate::sets::action::{Fate, Flock, Flood};
use crate::sets::exhibit::Exhibit;
use crate::sets::logo::Logo;
use crate::sets::words::Words;
use crate::sets::world::{
    AnalyseSet, FillSet, LimbsSet, NeuronsSet, SelectSet, TitleSet, WallsSet, World,
};

pub struct Glass(Film);

impl Glass {
    pub fn new(film: Film) -> Self {
        Self(film)
    }

    fn nave(&self, name: &str) -> Nave {
        Nave::named(name, self.0.storyboard.seed)
    }
}

impl World for Glass {
    fn title(&self, _logo: &Logo) -> TitleSet {
        Box::new(title::Inscription(self.nave("title")))
    }

    fn neurons(&self, network: &Network) -> NeuronsSet {
        Box::new(neurons::Chandeliers::new(self.nave("neurons"), network))
    }

    fn walls(&self, _flock: Flock) -> WallsSet {
        Box::new(walls::Leading(self.nave("dusk")))
    }

    fn fill(&self, _floods: &[Flood]) -> FillSet {
        let naves = ["dusk", "glazed"].map(|name| self.nave(name));
        Box::new(fill::Pouring { naves, cartoons: window::cartoons(&self.0) })
    }

    fn select(&self, fates: &[Fate]) -> SelectSet {
        let naves = ["glazed", "broken"].map(|name| self.nave(name));
        Box::new(select::Judgement::new(&self.0, naves, fates))
    }

    fn limbs(&self, company: &Company) -> LimbsSet {
        Box::new(limbs::Choir::new(self.nave("limbs"), company))
    }

    fn analyse(&self) -> AnalyseSet {
        Box::new(analyse::Chancel {
            nave: self.nave("analyse"),
            cartoons: window::cartoons(&self.0),
        })
    }

    fn waiting_place(&self, block: usize, seconds: f32) -> Place {
        orrery::place(block, seconds)
    }

    fn exhibit(&self, set: &SetContext, exhibit: &Exhibit, list: &mut DrawList) {
        exhibit.draw(set, Jewels::of(set.palette()).on_a_light_table(), list);
    }

    fn unveil(&self, set: &SetContext, unveiled: f32, list: &mut DrawList) {
        apse::unveil(set, unveiled, list);
    }

    fn write(&self, set: &SetContext, words: Words, list: &mut DrawList) {
        words::write(words, set.palette(), list);
    }
}
