//! Which limbs dancers wear: what the seed picks from their company's, or what a performer asks for.

use super::company::{Company, plans};
use super::dancer::{Socket, Who};
use super::plan::Plan;
use crate::seed::Stream;
use crate::tunables::Tunables;

/// The height on the spine and the bearing of each pair of plumes.
type Cut = [(f32, f32); 3];

const CUTS: [Cut; 3] = [
    [(0.65, 38.0), (0.6, 64.0), (0.4, 88.0)],
    [(0.65, 52.0), (0.5, 80.0), (1.35, 28.0)],
    [(0.65, 42.0), (0.15, 78.0), (0.55, 68.0)],
];

const SLEEVES: usize = 2;
/// Eight would not fit into a frame's time, so those who come later wear only sleeves.
const PEOPLE_IN_PLUMES: usize = 2;

pub type Costume = Vec<(Socket, &'static Plan)>;

pub struct Wardrobe {
    /// The soloist's whole costume and everybody else's, each with how many of its limbs are worn.
    costumes: [(Costume, usize); 2],
    kind: Option<&'static str>,
    count: Option<usize>,
}

impl Wardrobe {
    pub fn new(company: &Company, chance: &mut Stream) -> Self {
        let costumes = company.pairs_of_plumes.map(|pairs| {
            let [sleeve, plume] =
                [&company.sleeves, &company.plumes].map(|names| *chance.pick(&plans(names)));
            let pair = |&(height, bearing): &(f32, f32)| {
                [-bearing, bearing].map(|bearing| (Socket::Contour { height, bearing }, plume))
            };
            let plumes = chance.pick(&CUTS).iter().flat_map(pair);
            let sleeves = [0, 1].map(|side| (Socket::Hand(side), sleeve));
            (sleeves.into_iter().chain(plumes).collect(), SLEEVES + 2 * pairs)
        });
        Self { costumes, kind: None, count: None }
    }

    /// Says whether the costumes have changed.
    pub fn tune(&mut self, tunables: &Tunables) -> bool {
        let before = (self.kind, self.count);
        self.kind = tunables.limb_kind;
        self.count = tunables.unless_own("limbs.count").map(|count| count as usize);
        before != (self.kind, self.count)
    }

    /// For a dancer who joins others with so many limbs each.
    pub fn costume(&self, who: &Who, others: &[usize]) -> Costume {
        let (whole, usual) = &self.costumes[usize::from(!others.is_empty())];
        let in_plumes = others.iter().filter(|&&limbs| limbs > SLEEVES).count();
        let is_of_a_crowd = matches!(who, Who::Person(_)) && in_plumes >= PEOPLE_IN_PLUMES;
        let usual = if is_of_a_crowd { SLEEVES } else { *usual };
        let (worn, kind) =
            (whole.iter().take(self.count.unwrap_or(usual)), self.kind.and_then(Plan::named));
        worn.map(|&(socket, plan)| (socket, kind.unwrap_or(plan))).collect()
    }
}
