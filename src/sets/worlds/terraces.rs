//! The `terraces` world.

use super::Film;
use super::neon::Neon;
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

pub struct Terraces(Neon);

impl Terraces {
    pub fn new(film: Film) -> Self {
        Self(Neon(film))
    }
}

impl World for Terraces {
    fn title(&self, logo: &Logo) -> TitleSet {
        self.0.title(logo)
    }

    fn neurons(&self, network: &Network) -> NeuronsSet {
        self.0.neurons(network)
    }

    fn walls(&self, flock: Flock) -> WallsSet {
        self.0.walls(flock)
    }

    fn fill(&self, floods: &[Flood]) -> FillSet {
        self.0.fill(floods)
    }

    fn select(&self, fates: &[Fate]) -> SelectSet {
        self.0.select(fates)
    }

    fn limbs(&self, company: &Company) -> LimbsSet {
        self.0.limbs(company)
    }

    fn analyse(&self) -> AnalyseSet {
        self.0.analyse()
    }

    fn unveil(&self, set: &SetContext, unveiled: f32, list: &mut DrawList) {
        self.0.unveil(set, unveiled, list);
    }

    fn write(&self, set: &SetContext, words: Words, list: &mut DrawList) {
        self.0.write(set, words, list);
    }
}
