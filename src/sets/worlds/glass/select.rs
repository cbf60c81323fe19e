//! The chosen panes are gilded. The rest drain, crack and rain down, and the chosen slide out along
//! their own shafts.

use glam::{Affine3A, FloatExt, Quat, Vec3};

use super::light::Jewels;
use super::nave::Nave;
use super::window::{self, Cartoon, MIDDLE, Pane, in_window};
use crate::camera::{Location, Obstacle, Role, Sight, Subject, best_few};
use crate::curve::{decay, ramp, smooth};
use crate::draw::{DrawList, Quality, Sprite};
use crate::seed::{Seed, Stream};
use crate::sets::SetContext;
use crate::sets::action::Fate;
use crate::sets::world::{Ground, Set};
use crate::sets::worlds::Film;
use crate::storyboard::SceneName;
use crate::time::{SceneTime, Span};

/// The first leaves this many seconds before the mark.
const HEAD_START: f32 = 1.0;
/// Seconds after which the last shard of a pane has gone.
const FALLING: f32 = 5.0;
/// What is left of their light to the panes that a close shot is not about.
const UPSTAGED: f32 = 0.16;
/// No pane slides lower.
const HEADROOM: f32 = 3.5;

/// A chosen pane's way out of the window.
#[derive(Clone, Copy)]
struct Slide {
    home: Vec3,
    way: Vec3,
    span: Span,
    tumble: Vec3,
}

impl Slide {
    /// It starts gently, and is still moving when the scene ends.
    fn gone(self, now: f32) -> f32 {
        let share = ramp(now, self.span.start, self.span.end);
        smooth(share, 0.0, 1.0).lerp(share.sqrt(), smooth(share, 0.0, 0.5) * 0.6)
    }

    fn position(self, now: f32) -> Vec3 {
        self.home + self.way * self.gone(now)
    }

    fn moved(self, now: f32) -> Affine3A {
        let turn = Quat::from_scaled_axis(self.tumble * smooth(self.gone(now), 0.05, 1.0));
        Affine3A::from_rotation_translation(turn, self.position(now))
            * Affine3A::from_translation(-self.home)
    }
}

pub struct Judgement {
    /// With the window whole, and with it broken.
    naves: [Nave; 2],
    cartoons: Vec<Cartoon>,
    /// One for each region that is chosen.
    slides: Vec<Option<Slide>>,
}

impl Judgement {
    pub fn new(film: &Film, naves: [Nave; 2], fates: &[Fate]) -> Self {
        let ascent = film.storyboard.scene(SceneName::Select).beat("ascent");
        let (mut luck, sun) = (film.storyboard.seed.stream("slides"), naves[1].sun);
        let slide = |(region, fate): (usize, &Fate)| {
            let home = in_window(film.site.maze.regions[region].bounds.centre());
            let start = ascent.start - HEAD_START + luck.range(0.0, 1.2);
            matches!(fate, Fate::Chosen { .. }).then(|| Slide {
                home,
                way: -sun * ((home.y - HEADROOM) / sun.y).min(34.0) * luck.range(0.3, 0.95),
                span: Span { start, end: ascent.end + 1.5 },
                tumble: luck.direction() * 0.55,
            })
        };
        Self {
            naves,
            cartoons: window::cartoons(film),
            slides: fates.iter().enumerate().map(slide).collect(),
        }
    }

    /// The region that the shot is about, if it is about one.
    fn featured(&self, set: &SetContext) -> Option<usize> {
        let role = set.role?;
        let gap = |region: usize| {
            let home = self.slides[region].map_or(Vec3::MAX, |slide| slide.home);
            home.distance(set.view.camera.subject.centre)
        };
        match role.name {
            "pick" | "doomed" => Some(role.which),
            "favourite" => Some(best_few(self.slides.len(), |region| -gap(region))[0]),
            _ => None,
        }
    }

    fn pane(&self, region: usize, fate: Fate, now: f32) -> Pane {
        let (cartoon, waiting) = (self.cartoons[region], smooth(now, 0.0, 1.2));
        let unpicked = Pane {
            brightness: 1.0.lerp(0.3, waiting),
            drained: 0.55 * waiting,
            ..Pane::finished(Cartoon { shaft: cartoon.shaft * (1.0 - 0.8 * waiting), ..cartoon })
        };
        match fate {
            Fate::Chosen { at } if now > at => {
                let (lit, flash) = (smooth(now, at, at + 0.15), decay(now - at, 0.5));
                Pane {
                    brightness: unpicked.brightness.lerp(1.1 + 1.2 * flash, lit),
                    gilded: lit * (0.5 + 1.5 * flash),
                    drained: unpicked.drained * (1.0 - lit),
                    moved: self.slides[region].map_or(Affine3A::IDENTITY, |slide| slide.moved(now)),
                    ..Pane::finished(Cartoon {
                        shaft: cartoon.shaft + 0.03 + 1.5 * flash,
                        ..cartoon
                    })
                }
            }
            Fate::Chosen { .. } => unpicked,
            Fate::Crumbles(span) => Pane { cracked: now - span.start, ..unpicked },
        }
    }
}

impl Ground for Judgement {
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
        // One that is ahead of the crowd, and away from the piers.
        let mut merit = |slide: Slide| {
            let position = slide.position(span.at(0.5));
            position.z * luck.range(0.7, 1.0) - 0.6 * position.x.abs()
        };
        best_few(self.slides.len(), |region| self.slides[region].map_or(f32::MIN, &mut merit))
    }

    fn subject(&self, scene: &dyn Location, role: Role, at: SceneTime) -> Option<Subject> {
        let (now, sun) = (at.script(), self.naves[1].sun);
        let (centre, radius) = match role.name {
            "throng" => (MIDDLE - sun * 2.0.lerp(9.0, role.span.progress(now)), 12.0),
            "riser" => (self.slides[role.which]?.position(now), 2.2),
            "ruins" => (MIDDLE + Vec3::new(0.0, -6.0, 1.5), 9.0),
            // The camera sinks with the shards.
            "doomed" => {
                let pane = window::subject(scene, role, at)?;
                (pane.centre + Vec3::NEG_Y * 1.5 * role.span.progress(now).powi(2), pane.radius)
            }
            _ => return window::subject(scene, role, at),
        };
        Some(Subject::new(centre, radius).facing(Vec3::Z, 1.1).above(1.2))
    }

    fn obstruction(&self, _scene: &dyn Location, role: Role, path: &[Sight]) -> f32 {
        let in_the_air = |sight: &Sight| {
            let others = self.slides.iter().enumerate().filter(|&(region, _)| region != role.which);
            let sliding =
                others.filter_map(|(_, slide)| slide.filter(|slide| slide.gone(sight.now) > 0.0));
            let panes = sliding.map(|slide| Obstacle::ball(slide.position(sight.now), 1.8));
            if role.name == "riser" { sight.past(panes) } else { sight.among(panes) }
        };
        self.naves[0].obstruction(path)
            + 0.5 * window::emptiness(path)
            + Sight::mean(path, in_the_air)
    }
}

impl Set<[Fate]> for Judgement {
    fn draw(&self, set: &SetContext, fates: &[Fate], list: &mut DrawList) {
        let (now, [whole, broken]) = (set.at.script(), self.naves);
        let nave = whole.mix(&broken, smooth(now, 0.0, 1.5));
        nave.draw(set, list);
        window::lead(set, &nave, 2.0, 99.0, list);
        let featured = self.featured(set);
        let pane = |region: usize| {
            let mut pane = self.pane(region, fates[region], now);
            match featured {
                Some(one) if one == region => {
                    pane.brightness = 1.15 * pane.brightness.max(0.6);
                    pane.cartoon.shaft += pane.gilded;
                }
                Some(_) if pane.cracked < 0.0 => {
                    pane.brightness *= UPSTAGED;
                    pane.cartoon.shaft *= UPSTAGED;
                }
                _ => {}
            }
            pane
        };
        for (region, fate) in fates.iter().enumerate() {
            if let Fate::Crumbles(span) = fate {
                glitter(set, region, now - span.start, list);
            }
        }
        if list.quality == Quality::Low {
            window::panes(set, &nave, true, list, |region| {
                Some(pane(region)).filter(|it| it.cracked < FALLING)
            });
        } else {
            window::panes(set, &nave, false, list, |region| {
                Some(pane(region)).filter(|it| it.cracked < 0.0)
            });
            window::panes(set, &nave, true, list, |region| {
                Some(pane(region)).filter(|it| (0.0..FALLING).contains(&it.cracked))
            });
        }
    }
}

/// The splinters of a pane that cracked `age` seconds ago. Each glints as it spins.
fn glitter(set: &SetContext, region: usize, age: f32, list: &mut DrawList) {
    const GRAVITY: Vec3 = Vec3::new(0.0, -4.0, 0.0);
    if !(0.0..FALLING).contains(&age) {
        return;
    }
    let Jewels { deep_jewel, light_jewel, main_jewel, .. } = Jewels::of(set.palette());
    let (bounds, mut luck) =
        (set.site.maze.regions[region].bounds, Seed(region as u64).stream("glitter"));
    for _ in 0..list.quality.pick(15, 50, 50) {
        let from = in_window(bounds.centre() + 0.4 * bounds.size() * luck.in_cube().truncate());
        let (thrown, age) = (luck.in_cube() + 1.3 * Vec3::Z, age - luck.range(0.2, 1.2));
        let (colour, spin) =
            (*luck.pick(&[deep_jewel, light_jewel, main_jewel]), luck.range(3.0, 7.0));
        let position = from + (thrown + GRAVITY * age / 2.0) * age;
        if age > 0.0 && position.y > 0.0 {
            list.glows.push(Sprite {
                position,
                radius: 0.03 + 0.002 * position.distance(list.camera.eye),
                colour: colour * 7.0,
                opacity: libm::sinf(spin * age).powi(4) * smooth(age, FALLING - 1.2, 2.0),
                streak: (thrown + GRAVITY * age) * 0.01,
            });
        }
    }
}
