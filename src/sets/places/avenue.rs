//! The street of saved houses from any camera. The `street` scene and the browser both draw it.

mod boards;
mod life;
mod placards;

use std::ops::Range;

use glam::{Affine3A, Vec3};

use crate::colour::Colour;
use crate::curve::overshoot;
use crate::draw::{Air, DrawList, Instance, Lamp, Material, Quality, Sphere};
use crate::house::LOT_REACH;
use crate::house::neighbourhood::{Home, Neighbourhood, Plot};
use crate::house::props::Puppet;
use crate::mesh::shapes::Detail;
use crate::place::Place;
use crate::seed::Seed;
use crate::sets::grades;
use crate::sets::places::outdoors::{self, Outdoors, SLOTS};
use crate::sets::places::trappings::{self, Trapping};
use crate::site::Look;
use crate::storyboard::PLACES;
pub use boards::BOARD;
use boards::Boards;
use life::Life;
pub use placards::Placards;

const MOST_HELMETS: usize = 4;

/// A plot and the slot that it stands in.
pub type Lot<'a> = (i64, &'a Plot);

pub struct Avenue {
    outdoors: Outdoors,
    boards: Boards,
    life: Option<Life>,
    /// What a house brings along from each place.
    keepsakes: Vec<(&'static str, Trapping)>,
    helmet: Option<Trapping>,
    pub place: &'static Place,
    /// The evening's.
    pub air: Air,
    /// The plot whose dog has had its toy thrown, and how many seconds ago.
    pub fetch: Option<(usize, f32)>,
}

impl Avenue {
    pub fn new(seed: Seed, look: &Look) -> Self {
        let keepsake =
            |name| Some((name, Trapping::of(Place::named(name), "keepsake", Detail::Far)?));
        Self {
            place: look.place,
            outdoors: Outdoors::new(seed, look),
            boards: Boards::new(&look.palette),
            life: look.hour.has_birds.then(Life::new),
            keepsakes: PLACES.into_iter().filter_map(keepsake).collect(),
            helmet: Trapping::of(look.place, "helmet", Detail::Near),
            air: look.evening(),
            fetch: None,
        }
    }

    /// Where plot `index` lies while plot `around` is looked at. The world's origin keeps near to
    /// `around`, where floats are exact, and moves only by whole periods of the landscape: a camera
    /// that is placed from this each frame never sees it move.
    pub fn lot(index: usize, around: usize) -> Affine3A {
        outdoors::lot(Self::slot(index, around))
    }

    fn slot(index: usize, around: usize) -> i64 {
        index as i64 - around as i64 / SLOTS * SLOTS
    }

    /// Draws the street in the evening into a list that has its camera and time.
    pub fn draw(&self, neighbourhood: &Neighbourhood, around: usize, list: &mut DrawList) {
        let slot = |index| Self::slot(index, around);
        let lots: Vec<Lot> =
            neighbourhood.plots.iter().map(|plot| (slot(plot.index), plot)).collect();
        (list.air, list.grade) = (self.air, grades::named(self.place.name));
        self.draw_lots(&lots, slot(0)..slot(neighbourhood.count), 1.0, list);
    }

    /// Slots that are not `sold` and have no lot are for sale. `evening` runs from 0 to 1.
    pub fn draw_lots(&self, lots: &[Lot], sold: Range<i64>, evening: f32, list: &mut DrawList) {
        // The shadows' reach changes in steps, so that their edges hold still during a zoom.
        let distance = list.camera.eye.distance(list.camera.target);
        let radius =
            [18.0, 42.0].into_iter().find(|&radius| distance < radius * 0.8).unwrap_or(70.0);
        list.shadows = Some(Sphere { centre: list.camera.target, radius });
        self.outdoors.draw_street(evening, list);
        self.boards.draw(lots, sold, overshoot(evening * 5.0), list);
        self.life.iter().for_each(|life| life.draw(evening, list));

        // What the camera is aimed at gets the first share of the budget.
        let target = list.camera.target;
        let mut homes: Vec<(Affine3A, &Home, usize)> = lots
            .iter()
            .filter_map(|(slot, it)| Some((outdoors::lot(*slot), it.home.as_ref()?, it.index)))
            .collect();
        let remoteness = |lot: &Affine3A| {
            target.distance(lot.translation.into())
                + list.camera.eye.distance(lot.translation.into())
        };
        homes.sort_by(|a, b| remoteness(&a.0).total_cmp(&remoteness(&b.0)));
        self.draw_keepsakes(&homes, list);
        let (mut budget, mut heads) = (Budget::left_in(list), Vec::new());
        // Helmets are drawn last, and must not find the budget spent.
        budget.pay(MOST_HELMETS * self.helmet.as_ref().map_or(0, Trapping::triangles), false, 1.0);
        for (lot, home, index) in homes {
            let thrown = self.fetch.filter(|&(plot, _)| plot == index).map(|(_, ago)| ago);
            // What has settled on a house stays, unless this place has a deposit of its own.
            let under = Some(self.place).filter(|it| it.deposit.is_some()).unwrap_or(home.place);
            heads.extend(draw_home(lot, home, under, thrown, &mut budget, list));
            let hearth = lot.transform_point3(Vec3::new(0.0, 1.6, 1.0));
            let warmth = Colour::hex(0xffa048) * 6.0 * evening;
            list.lamps.push(Lamp::new(hearth, 2.0, warmth).reaching(9.0).in_mist(0.3));
            if self.place.nature.has_air {
                life::smoke(lot, &home.house, evening, list);
            }
        }
        heads.truncate(MOST_HELMETS);
        self.helmet.iter().for_each(|helmet| helmet.draw(heads.iter().copied(), list));
    }

    /// A house that was built elsewhere has a little of that under its dog house.
    fn draw_keepsakes(&self, nearest_first: &[(Affine3A, &Home, usize)], list: &mut DrawList) {
        let frustum = list.frustum();
        let yards = nearest_first.iter().map(|(lot, home, _)| {
            (home.place.name, *lot * Puppet::yard(home.house.dog_house.pose))
        });
        let shown = yards.filter(|(from, yard)| {
            *from != self.place.name && frustum.sees(yard.translation.into(), 5.0)
        });
        let shown: Vec<_> = shown.take(list.quality.pick(3, 8, 8)).collect();
        for (place, keepsake) in &self.keepsakes {
            let theirs = shown.iter().filter(|(from, _)| from == place);
            keepsake.draw(theirs.map(|&(_, yard)| Instance::new(yard)), list);
        }
    }
}

/// What a frame may still spend on houses.
struct Budget {
    triangles: usize,
    draw_calls: usize,
    /// How often something that casts a shadow is drawn.
    passes: usize,
}

impl Budget {
    fn left_in(list: &DrawList) -> Self {
        let spent = list.cost();
        Self {
            triangles: list
                .quality
                .pick(outdoors::LOW_TRIANGLES, 800_000, 1_500_000)
                .saturating_sub(spent.triangles),
            draw_calls: 240_usize.saturating_sub(spent.draw_calls),
            passes: list.passes_of_a_solid(),
        }
    }

    /// Pays for a batch, unless that would take more than `share` of what is left.
    fn pay(&mut self, triangles: usize, shadows: bool, share: f32) -> bool {
        let passes = if shadows { self.passes } else { 1 };
        let fits = |cost: usize, left: usize| cost as f32 <= left as f32 * share;
        let affordable = fits(triangles * passes, self.triangles) && fits(passes, self.draw_calls);
        if affordable {
            self.triangles -= triangles * passes;
            self.draw_calls -= passes;
        }
        affordable
    }

    /// The finest affordable way to draw a thing: its detail, and whether it casts a shadow.
    fn choose(
        &mut self,
        near: bool,
        shadows: bool,
        triangles: impl Fn(Detail) -> usize,
    ) -> Option<(Detail, bool)> {
        if near && self.pay(triangles(Detail::Near), shadows, 0.55) {
            Some((Detail::Near, shadows))
        } else if shadows && self.pay(triangles(Detail::Far), true, 0.35) {
            Some((Detail::Far, true))
        } else {
            self.pay(triangles(Detail::Far), false, 1.0).then_some((Detail::Far, false))
        }
    }
}

/// Returns the dog's head, if the dog is drawn. `under` is the place whose deposit lies on it all.
fn draw_home(
    lot: Affine3A,
    Home { house, model, .. }: &Home,
    under: &Place,
    thrown: Option<f32>,
    budget: &mut Budget,
    list: &mut DrawList,
) -> Option<Instance> {
    let (mut head, in_place) = (None, [trappings::covered(Instance::new(lot), under, 1.0)]);
    let (eye, frustum) = (list.camera.eye, list.frustum());
    let downsun = -list.air.sun.with_y(0.0);
    let shadows = list.shafts.unwrap_or_default();
    let in_shadow_map = |centre: Vec3, radius: f32| {
        (centre - shadows.centre).reject_from_normalized(list.air.sun).length()
            < shadows.radius + radius
            && centre.distance(shadows.centre) < shadows.radius + 50.0
    };
    let yard = lot * Puppet::yard(house.dog_house.pose);
    let (centre, dog) =
        (lot.transform_point3(Vec3::Y * 3.0), yard.transform_point3(Vec3::ONE.with_x(0.0)));
    let (house_casts, dog_casts) =
        (in_shadow_map(centre, 6.0), in_shadow_map(dog, 1.0) && eye.distance(dog) < 60.0);

    let dog_distance = eye.distance(dog) * list.quality.pick(3.5, 1.5, 1.0);
    if frustum.sees(dog, 4.0) && eye.distance(dog) < list.quality.pick(70.0, 130.0, 130.0) {
        let near = dog_distance < 30.0;
        let puppet = |detail| &model.level(detail).puppet;
        if let Some((detail, casts)) =
            budget.choose(near, dog_casts, |detail| puppet(detail).triangles())
        {
            let batch = puppet(detail).draw(yard, thrown, list);
            (batch.main_pass_only, head) = (!casts, Some(batch.instances[Puppet::HEAD]));
        }
        let kennel = |detail| &model.level(detail).dog_house;
        if let Some((detail, casts)) =
            budget.choose(dog_distance < 50.0, dog_casts, |detail| kennel(detail).triangles())
        {
            list.add(kennel(detail), Material::SOLID, in_place).main_pass_only = !casts;
        }
    }

    let seen = frustum.sees(centre, LOT_REACH * 1.3);
    let shades =
        house_casts && list.quality > Quality::Low && frustum.sees(centre + downsun * 22.0, 22.0);
    if seen || shades {
        let building = |detail| &model.level(detail).building;
        let near = seen && eye.distance(centre) < 80.0;
        if let Some((detail, casts)) =
            budget.choose(near, house_casts, |detail| building(detail).triangles())
        {
            list.add(building(detail), Material::SOLID, in_place).main_pass_only = !casts;
        }
    }
    head
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_far_end_of_a_long_street_is_laid_out_like_its_start_and_near_the_origin() {
        let step =
            |index, around| Avenue::lot(index, around).inverse() * Avenue::lot(index + 1, around);
        for around in [63, 64, 9_983, 9_999] {
            assert!(step(around - 1, around).abs_diff_eq(step((around - 1) % 2, 0), 1e-3));
            assert!(Avenue::lot(around, around).translation.length() < 1000.0);
        }
    }
}
