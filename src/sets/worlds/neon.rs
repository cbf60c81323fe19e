//! A glossy plain at night, under a halo. Each scene from `title` to `analyse` has a file.

mod analyse;
mod ascent;
mod back_wall;
mod dancers;
mod fill;
mod forest;
mod halo;
mod limbs;
mod maze;
mod plain;
mod rubble;
mod select;
mod title;
mod walls;
mod words;

use super::Film;
use crate::creature::Company;
use crate::draw::DrawList;
use crate::neurons::Network;
use crate::sets::SetContext;
use crate::sets::action::{Fate, Flock, Flood};
use crate::sets::logo::Logo;
use crate::sets::words::Words;
use crate::sets::world::{
    AnalyseSet, FillSet, LimbsSet, NeuronsSet, SelectSet, TitleSet, WallsSet, World,
};

pub struct Neon(pub Film);

impl World for Neon {
    fn title(&self, _logo: &Logo) -> TitleSet {
        Box::new(title::Sign)
    }

    fn neurons(&self, network: &Network) -> NeuronsSet {
        Box::new(forest::Forest::new(self.0.storyboard.seed, network))
    }

    fn walls(&self, _flock: Flock) -> WallsSet {
        Box::new(walls::Comets)
    }

    fn fill(&self, _floods: &[Flood]) -> FillSet {
        Box::new(fill::Towers)
    }

    fn select(&self, fates: &[Fate]) -> SelectSet {
        Box::new(select::Whirlwind::new(&self.0, fates))
    }

    fn limbs(&self, company: &Company) -> LimbsSet {
        Box::new(limbs::Stage::new(company))
    }

    fn analyse(&self) -> AnalyseSet {
        Box::new(analyse::Hall)
    }

    fn unveil(&self, set: &SetContext, unveiled: f32, list: &mut DrawList) {
        back_wall::unveil(&set.site.look, unveiled, list);
    }

    fn write(&self, set: &SetContext, words: Words, list: &mut DrawList) {
        words::write(words, set.palette(), list);
    }
}
