//! The chosen light up from within. The rest go black, and blow away as ash.

use glam::Vec3;

use super::maze::{self, Solid};
pub use super::rubble::Rubble;
use crate::curve::{decay, ramp, smooth, window};
use crate::draw::{DrawList, Lamp, Sphere};
use crate::sets::action::Fate;
use crate::sets::particles::Vortex;
use crate::sets::{SetContext, ascent};
use crate::site::city::{CELL, CITY_REACH, on_ground};

/// There is a fate for each region.
pub fn draw(set: &SetContext, fates: &[Fate], rubble: &Rubble, list: &mut DrawList) {
    let (now, since) = (set.at.script(), |mark| set.since(set.scene, mark));
    let (doom, calm) = (smooth(since("crumble"), -0.9, 0.1), smooth(since("ascent"), -3.5, 0.5));
    let verdict = Verdict { set, fates, doom, calm };
    maze::surroundings(set, list);
    list.shadows = Some(Sphere { centre: Vec3::Y * 6.0, radius: 1.5 * CITY_REACH });
    let from_the_eye = list.air.halo.light * 3.2 * smooth(since("ascent"), -2.0, 1.0);
    list.lamps.push(Lamp::new(ascent::EYE, 13.0, from_the_eye).reaching(45.0).in_mist(0.0));
    let (solid, crumbled) =
        (|region| verdict.solid(region, now), |region: usize| fates[region].crumbled(now));
    maze::solids(set.site, list, |region| (crumbled(region) == 0.0).then(|| solid(region)))
        .stains = true;
    rubble.draw(solid, crumbled, set.palette().accent, list);
    verdict.draw_light(now, list);

    let pose = |region, now| verdict.solid(region, now).place();
    let poses = (0..fates.len())
        .map(|region| (pose(region, now), pose(region, set.at.a_tick_ago().script())));
    if since("ascent") > -ascent::HEAD_START {
        list.add_motion(&set.site.city.shards, poses);
    }
    let [accent, main] = [set.palette().accent, set.palette().hues[0]];
    let (age, lights) = (since("ascent"), [accent * 7.0, main * 4.0]);
    Vortex {
        place: ascent::funnel(),
        count: 100_000,
        size: 0.035,
        lights,
        age,
        risen: ramp(age, -2.5, 2.0),
    }
    .draw(list);
}

struct Verdict<'a> {
    set: &'a SetContext<'a>,
    fates: &'a [Fate],
    /// How black the rest have gone, and how far the chosen have stopped shining, from 0 to 1.
    doom: f32,
    calm: f32,
}

impl Verdict<'_> {
    fn solid(&self, region: usize, now: f32) -> Solid {
        let site = self.set.site;
        let (whole, palette) = (Solid::finished(site, region), &site.look.palette);
        // Until its turn comes, each is a model in grey card.
        let card = palette.mist.evened().mix(palette.pale * 0.3, 0.2) * 0.7;
        let waiting = whole.colour.mix(card, 0.93 * smooth(now, 0.0, 1.2));
        match self.fates[region] {
            Fate::Chosen { at, ascent } => {
                let lit = smooth(now, at, at + 0.12);
                Solid {
                    // The deepest hues are lifted, or they would not look chosen.
                    colour: waiting.mix(whole.colour.mix(palette.hues[1], 0.25), lit),
                    glow: whole.glow * (1.0 - 0.7 * smooth(now, 0.0, 1.2))
                        + lit * (0.62 - 0.56 * self.calm + 0.6 * decay(now - at, 0.2)),
                    edges: lit * (1.4 - 1.1 * self.calm + 3.0 * decay(now - at, 0.5)),
                    moved: ascent.moved(now),
                    height: ascent.height(whole.height, now),
                    ..whole
                }
            }
            Fate::Crumbles(_) => {
                let black = self.doom;
                Solid {
                    colour: waiting.mix(palette.dark * 2.0 + card * 0.9, black),
                    glow: whole.glow * (1.0 - black) * (1.0 - 0.7 * smooth(now, 0.0, 1.2)),
                    edges: 0.3 * black,
                    ..whole
                }
            }
        }
    }

    /// A spotlight finds each as it is chosen. Then it shines on its neighbours.
    fn draw_light(&self, now: f32, list: &mut DrawList) {
        let (site, palette) = (self.set.site, self.set.palette());
        for ((region, plot), fate) in site.maze.regions.iter().zip(&site.plots).zip(self.fates) {
            let Fate::Chosen { at, ascent } = *fate else { continue };
            let (foot, width) = (on_ground(region.centroid), (region.area as f32).sqrt() * CELL);
            if (at..at + 1.6).contains(&now) {
                let (roof, found) = (foot.with_y(plot.height), window(now, at, at + 1.6, 0.1));
                let colour = palette.accent * 1.6 * found * decay(now - at, 0.4);
                let spot = Lamp::spot(roof + Vec3::Y * 14.0, roof, 0.6 * width, colour);
                list.lamps.push(spot.in_mist(4.0));
            }
            let height = 0.6 * ascent.height(plot.height, now);
            let heart = ascent.moved(now).transform_point3(foot.with_y(height));
            let colour = plot.colour.mix(palette.accent, 0.6).evened();
            let strength = smooth(now, at, at + 0.3) * (2.6 - 1.4 * self.calm);
            list.lamps.push(Lamp::new(heart, 1.6, colour * strength).reaching(5.5).in_mist(0.5));
        }
    }
}
