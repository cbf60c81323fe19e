//! The chosen light up from within. The rest go black, and blow away as ash.

use glam::{FloatExt, Vec3};

use super::ascent::{self, Ascent};
use super::maze::{self, Solid};
use super::rubble::Rubble;
use crate::camera::{Location, Obstacle, Role, Sight, Subject, best_few};
use crate::curve::{decay, ramp, smooth, window};
use crate::draw::{DrawList, Lamp, Sphere};
use crate::seed::Stream;
use crate::sets::SetContext;
use crate::sets::action::Fate;
use crate::sets::particles::Vortex;
use crate::sets::world::{Ground, Set};
use crate::sets::worlds::Film;
use crate::site::city::{CELL, CITY_REACH, footprint, on_ground};
use crate::storyboard::SceneName;
use crate::time::{SceneTime, Span};

pub struct Whirlwind {
    rubble: Rubble,
    /// One for each region that is chosen.
    ascents: Vec<Option<Ascent>>,
}

impl Whirlwind {
    pub fn new(Film { storyboard, site }: &Film, fates: &[Fate]) -> Self {
        let mark = storyboard.scene(SceneName::Select).beat("ascent").start;
        let is_doomed = |region: usize| matches!(fates[region], Fate::Crumbles(_));
        let mut luck = storyboard.seed.stream("whirlwind");
        let ascent =
            |region| (!is_doomed(region)).then(|| Ascent::new(site, region, mark, &mut luck));
        Self {
            rubble: Rubble::new(site, is_doomed),
            ascents: (0..fates.len()).map(ascent).collect(),
        }
    }
}

impl Ground for Whirlwind {
    fn candidates(
        &self,
        scene: &dyn Location,
        name: &str,
        span: Span,
        luck: &mut Stream,
    ) -> Vec<usize> {
        if name != "riser" {
            return scene.candidates(name, span, luck);
        }
        let mut merit = |ascent: Ascent| ascent.position(span.start).y * luck.unit();
        best_few(self.ascents.len(), |region| self.ascents[region].map_or(f32::MIN, &mut merit))
    }

    fn subject(&self, scene: &dyn Location, role: Role, at: SceneTime) -> Option<Subject> {
        let subject = match role.name {
            "throng" => {
                let risen = 0.65.lerp(1.0, role.span.progress(at.script()));
                Subject::new(ascent::EYE * risen, 13.0).facing(Vec3::Z, 1.3)
            }
            "riser" => Subject::new(self.ascents[role.which]?.position(at.script()) + Vec3::Y, 3.0),
            _ => return scene.subject(role, at),
        };
        Some(subject.above(1.0))
    }

    fn obstruction(&self, scene: &dyn Location, role: Role, path: &[Sight]) -> f32 {
        let in_the_air = |sight: &Sight| {
            let others =
                self.ascents.iter().enumerate().filter(|&(region, _)| region != role.which);
            let flying = others.filter_map(|(_, it)| it.filter(|it| it.airborne(sight.now) > 0.0));
            let cost =
                sight.past(flying.map(|it| Obstacle::ball(it.position(sight.now) + Vec3::Y, 3.0)));
            // A crowd hides itself, and that is no fault.
            if role.name == "throng" && cost < Sight::COLLISION { 0.02 * cost } else { cost }
        };
        scene.obstruction(role, path) + Sight::mean(path, in_the_air)
    }
}

impl Set<[Fate]> for Whirlwind {
    fn draw(&self, set: &SetContext, fates: &[Fate], list: &mut DrawList) {
        let (now, since) = (set.at.script(), |mark| set.since(set.scene, mark));
        let (doom, calm) =
            (smooth(since("crumble"), -0.9, 0.1), smooth(since("ascent"), -3.5, 0.5));
        let verdict = Verdict { set, fates, ascents: &self.ascents, doom, calm };
        maze::surroundings(set, list);
        list.shadows = Some(Sphere { centre: Vec3::Y * 6.0, radius: 1.5 * CITY_REACH });
        let from_the_eye = list.air.halo.light * 3.2 * smooth(since("ascent"), -2.0, 1.0);
        list.lamps.push(Lamp::new(ascent::EYE, 13.0, from_the_eye).reaching(45.0).in_mist(0.0));
        let (solid, crumbled) =
            (|region| verdict.solid(region, now), |region: usize| fates[region].crumbled(now));
        maze::solids(set.site, list, |region| (crumbled(region) == 0.0).then(|| solid(region)))
            .stains = true;
        self.rubble.draw(solid, crumbled, set.palette().accent, list);
        verdict.draw_light(now, list);

        let pose = |region, now| verdict.judged(region, now).place();
        let poses = (0..fates.len())
            .map(|region| (pose(region, now), pose(region, set.at.a_tick_ago().script())));
        if since("ascent") > -ascent::HEAD_START {
            list.add_motion(&set.site.city().shards, poses);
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
}

struct Verdict<'a> {
    set: &'a SetContext<'a>,
    fates: &'a [Fate],
    ascents: &'a [Option<Ascent>],
    /// How black the rest have gone, and how far the chosen have stopped shining, from 0 to 1.
    doom: f32,
    calm: f32,
}

impl Verdict<'_> {
    /// While one block is being filmed, the others step back into the dark.
    fn solid(&self, region: usize, now: f32) -> Solid {
        let (solid, site) = (self.judged(region, now), self.set.site);
        let subject = self.set.view.camera.subject;
        let foot = solid.moved.transform_point3(footprint(&site.maze.regions[region]).centre);
        let shade = match self.set.role {
            Some(Role { name: "pick" | "doomed" | "riser", which, .. }) => {
                f32::from(which != region)
            }
            Some(Role { name: "favourite", .. }) => {
                f32::from(foot.with_y(subject.centre.y).distance(subject.centre) > 0.01)
            }
            Some(Role { name: "ruins", .. }) => {
                1.0 - self.set.attention(foot.with_y(subject.centre.y))
            }
            _ => 0.0,
        };
        let night = site.look.palette.mist.evened() * 0.16;
        Solid {
            colour: solid.colour.mix(solid.colour * 0.12 + night, shade),
            glow: solid.glow * (1.0 - 0.6 * shade),
            edges: solid.edges * (1.0 - 0.8 * shade),
            ..solid
        }
    }

    fn judged(&self, region: usize, now: f32) -> Solid {
        let site = self.set.site;
        let (whole, palette) = (Solid::finished(site, region), &site.look.palette);
        // Until its turn comes, each is a model in grey card.
        let card = palette.mist.evened().mix(palette.pale * 0.3, 0.2) * 0.7;
        let waiting = whole.colour.mix(card, 0.93 * smooth(now, 0.0, 1.2));
        match (self.fates[region], self.ascents[region]) {
            (Fate::Chosen { at }, Some(ascent)) => {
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
            (fate, _) => {
                let black = self.doom;
                // It smoulders before it goes, so that the eye knows where to wait.
                let is_filmed =
                    self.set.role.is_some_and(|role| (role.name, role.which) == ("doomed", region));
                let heat = match fate {
                    _ if is_filmed => 1.0,
                    Fate::Crumbles(fall) => smooth(now, fall.start - 1.6, fall.start - 0.2),
                    Fate::Chosen { .. } => 0.0,
                };
                Solid {
                    colour: waiting
                        .mix(palette.dark * 2.0 + card * 0.9, black)
                        .mix(palette.accent * 0.5, 0.6 * heat),
                    glow: whole.glow * (1.0 - black) * (1.0 - 0.7 * smooth(now, 0.0, 1.2))
                        + 0.25 * heat,
                    edges: 0.3 * black + 1.5 * heat,
                    ..whole
                }
            }
        }
    }

    /// A spotlight finds each as it is chosen. Then it shines on its neighbours.
    fn draw_light(&self, now: f32, list: &mut DrawList) {
        let (site, palette) = (self.set.site, self.set.palette());
        for (index, (region, plot)) in site.maze.regions.iter().zip(&site.plots).enumerate() {
            let (Fate::Chosen { at }, Some(ascent)) = (self.fates[index], self.ascents[index])
            else {
                continue;
            };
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
