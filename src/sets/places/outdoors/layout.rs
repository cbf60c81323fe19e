//! Puts a place's things where its layout has them, in one period of the world.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles};

use super::land::{LEVEL, Land};
use super::scatter::{Scatter, Species, Thing};
use super::{PERIOD, ROAD, SLOTS, lot, scenery};
use crate::colour::Colour;
use crate::house::LOT_REACH;
use crate::place::{Planting, Spread};
use crate::seed::{Seed, Stream};
use crate::site::Look;

/// Cameras at the building site stay within this distance of the origin.
const CLEARING: f32 = 38.0;

pub fn plant(seed: Seed, look: &Look, land: &Land) -> Scatter {
    let mut species: BTreeMap<&str, Species> = BTreeMap::new();
    let plantings = look.place.layout.iter().zip(0..);
    for (planting, number) in plantings.filter(|(it, _)| look.hour.is_among(&it.hours)) {
        let chance = &mut seed.nth(number).stream("planting");
        for (slot, mut transform) in spots(planting, chance) {
            let at = Vec3::from(transform.translation);
            let is_in_clearing = at.xz().length() < CLEARING;
            if !chance.chance(planting.chance) || (planting.clear_of_site && is_in_clearing) {
                continue;
            }
            let is_on_hills = !planting.is_aloft && (at.z - ROAD).abs() > LEVEL;
            transform.translation.y =
                planting.lift + if is_on_hills { land.height(at.xz()) } else { 0.0 };
            // Across the road from the building site, a thing waits for the street.
            let street_only = slot.is_some_and(|slot| {
                (is_in_clearing && at.z > LOT_REACH + 1.0)
                    || (slot.abs() == 1 && at.z < 2.0 * ROAD + LOT_REACH + 0.1)
                    || (planting.site_alone && slot != 0)
            });
            let (name, motion) = (chance.pick(&planting.things), planting.motion.as_ref());
            let tint = Colour::WHITE.mix(tint(chance), planting.tint);
            let grow = || scenery::species(name, look, &mut seed.child(name).stream("scenery"));
            let things = &mut species.entry(name).or_insert_with(grow).things;
            things.push(Thing { transform, tint, street_only, motion });
        }
    }
    Scatter { species: species.into_values().collect() }
}

/// Each with its slot, if it is on a lot.
fn spots(planting: &Planting, chance: &mut Stream) -> Vec<(Option<i64>, Affine3A)> {
    let mut all = Vec::new();
    match &planting.spread {
        Spread::OnLots(spots) => {
            for slot in -SLOTS / 2..SLOTS / 2 {
                let own = spots.iter().flat_map(|spot| spot.row());
                all.extend(own.map(|spot| (Some(slot), lot(slot) * planting.stand(spot, chance))));
            }
        }
        Spread::InWorld(spots) => {
            let own = spots.iter().flat_map(|spot| spot.row());
            all.extend(own.map(|spot| (None, planting.stand(spot, chance))));
        }
        Spread::Strewn(strewn) => {
            for _ in 0..strewn.groups {
                let side = if strewn.side == 0.0 { chance.sign() } else { strewn.side.signum() };
                let [least, most] = strewn.away.to_array();
                let away = least + (most - least) * chance.unit() * chance.unit().sqrt();
                let mut at = Vec2::new(chance.spread(PERIOD / 2.0), ROAD + side * away);
                let step = Vec2::from_angle(-0.35 + chance.spread(0.5)) * strewn.step;
                let [fewest, most] = strewn.each.map(usize::from);
                for _ in 0..fewest + chance.below(most.saturating_sub(fewest) + 1) {
                    if (at.y - ROAD) * side >= least {
                        all.push((None, planting.stand((at, 0.0), chance)));
                    }
                    at += step + Vec2::new(chance.spread(1.0), chance.spread(1.0)) * strewn.wander;
                }
            }
        }
    }
    all
}

/// A little lighter or darker, warmer or cooler.
fn tint(chance: &mut Stream) -> Colour {
    Colour(Vec3::new(1.0 + chance.spread(0.2), 1.0, 1.0 + chance.spread(0.15)))
        * chance.range(0.85, 1.15)
}
