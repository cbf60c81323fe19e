//! Growing hands: sparks gather into dancers, and tendrils sprout from them, twitch, learn the
//! beat and flow. Some break free and swim. With a tracker, the dancers are real people.

mod shots;

use std::f32::consts::TAU;
use std::sync::{Arc, LazyLock};

use glam::{Affine3A, FloatExt, Vec2, Vec3};

use self::shots::{Operator, SHOTS};
use super::director::Director;
use super::{Outside, Scene, SceneContext};
use crate::assets::Cached;
use crate::colour::Colour;
use crate::creature::{Dancer, Figure, Life, TrackerFrame, Troupe, Who};
use crate::cue::{Cue, Cues, SoundKind};
use crate::curve::{ramp, smooth};
use crate::digest::Digest;
use crate::draw::{Air, Camera, DrawList, Halo, Instance, Material};
use crate::input::Input;
use crate::mesh::{Finish, Mesh, Surface};
use crate::seed::Seed;
use crate::sets::beam::Pool;
use crate::sets::caption::Caption;
use crate::sets::skin::{Coat, Skins};
use crate::sets::worlds::neon::dancers::sculpture::SCULPTURE;
use crate::sets::worlds::neon::dancers::{skirt, sparks};
use crate::sets::worlds::neon::halo;
use crate::sets::worlds::neon::plain;
use crate::site::Look;
use crate::time::{SceneTime, Tempo};
use crate::timeline::SceneName;

/// Bodies are sent out 30 times a second.
const TICKS_BETWEEN_REPORTS: u64 = 4;
/// The script seconds over which the tendrils turn to the sky.
const LONGING: [f32; 2] = [17.5, 20.5];

/// What the film has and the endless stage does without.
struct Film {
    director: Director<shots::Shot>,
    operator: Operator,
    captions: [Caption; 2],
}

pub struct Limbs {
    seed: Seed,
    troupe: Troupe,
    film: Option<Film>,
    tempo: Tempo,
    look: Look,
    /// The real tick before which no further spike is heard.
    next_pluck: u64,
}

impl Limbs {
    pub fn new(context: &SceneContext) -> Self {
        Cached::force(&SCULPTURE);
        let (seed, tempo) = (context.seed.child("limbs"), context.rhythm.tempo);
        let film = (!context.endless).then(|| Film {
            director: Director::new(SceneName::Limbs, tempo, SHOTS),
            operator: Operator::new(seed.stream("side").sign()),
            captions: [
                Caption::chosen(context.seed, "limbs", "Growing hands", 3.0, 9.5),
                Caption::chosen(context.seed, "swimmers", "Letting go", 14.0, 19.5),
            ],
        });
        let length = film.is_some().then(|| SceneName::Limbs.slot().length);

        Self {
            seed,
            troupe: Troupe::new(seed, tempo, length, TrackerFrame::new(&context.tunables)),
            film,
            tempo,
            look: context.site.look.clone(),
            next_pluck: 0,
        }
    }

    /// Plucks a note for a spike that sets out, but no more than one in a sixteenth.
    fn pluck(&mut self, at: SceneTime, cues: &mut Cues) {
        let spiking = self.troupe.lives().filter_map(|life| Some((life, life.body.new_spike()?)));
        if at.real_ticks >= self.next_pluck
            && let Some((life, position)) =
                spiking.max_by_key(|(life, _)| self.seed.nth(at.real_ticks + u64::from(life.id)).0)
        {
            let step = (position.y * 2.0) as u8 + life.voice;
            cues.push(Cue::Sound {
                kind: SoundKind::LimbSpikes,
                position,
                strength: 0.35 + 0.5 * life.grown,
                step,
            });
            self.next_pluck = at.real_ticks + self.tempo.beat_ticks() / 4;
        }
    }

    fn report(&self, at: SceneTime, cues: &mut Cues) {
        let frame = self.troupe.frame();
        for Life { id, body, .. } in self.troupe.lives() {
            cues.extend(
                body.network
                    .fired()
                    .iter()
                    .map(|&node| Cue::Spike { body: *id, node: node as u32 }),
            );
            if at.real_ticks.is_multiple_of(TICKS_BETWEEN_REPORTS) {
                let points = body.tree.points.iter().map(|point| frame.to_tracker(point.position));
                cues.push(Cue::Body { id: *id, points: points.collect() });
            }
        }
    }

    fn draw_stage(&self, at: SceneTime, list: &mut DrawList) {
        let [main, light, deep] = self.look.palette.hues;
        let (lit, night) = (smooth(at.script(), 0.0, 3.5), self.look.night(42.0));
        let horizon = night.horizon.mix(self.look.palette.dark * 0.7 + deep.evened() * 0.04, lit);
        let view = self
            .film
            .as_ref()
            .map_or_else(shots::frontal, |film| self.camera(film.director.middle(at)));
        let (elevation, radius) = (view.forward().y.max(0.04) + 0.05, 0.29 * view.fov.to_radians());
        // It keeps nearly behind the subject, as if it hung just beyond the stage.
        let bearing = view.bearing().lerp(list.camera.bearing(), 0.8);
        let halo = halo::hang((SceneName::Limbs, at), &self.look, bearing, elevation, radius);
        // With a tracker there is no film for a dial to measure.
        let arc = halo.arc * if self.film.is_some() { 0.6 * lit } else { 0.0 };
        let halo = Halo { light: halo.light * (1.0 - 0.6 * lit), arc, ..halo };
        list.air = Air { horizon, haze: night.haze * (1.0 - lit), halo, ..night };
        let pool =
            Pool { centre: Vec3::NEG_Z * 0.5, radius: 3.2, colour: main.evened() * 0.1 * lit };
        plain::floor(list, &self.look.palette, 1.5, pool);
        let drum = Instance::new(Affine3A::from_scale(Vec3::new(50.0, 60.0, 50.0)));
        let settings = &mut list.add(&DRUM, Material::translucent("haze"), [drum]).settings;
        settings[0] = (main.evened() * 0.5 * lit).0.extend(0.0);
        settings[1] = (deep.evened() * lit).0.extend(0.0);
        plain::dust(list, light * 0.8, 9.0);
    }

    fn draw_dancer(
        &self,
        index: usize,
        dancer: &Dancer,
        at: SceneTime,
        skins: &mut Skins,
        list: &mut DrawList,
    ) {
        let (palette, seed) = (&self.look.palette, self.seed.nth(index as u64));
        let [main, light, deep] = palette.hues;
        match &dancer.who {
            Who::Figure { dance, spot } => {
                let beat = self.troupe.beats(at.blend);
                let carriers = SCULPTURE.carriers(&Figure::dancing(dance, beat, *spot));
                let rim = light.0.extend(dancer.presence);
                let bone = |carrier| {
                    Instance::new(carrier)
                        .tinted(main.evened())
                        .with_data(rim, deep.evened().0.extend(0.0))
                };
                let settings = &mut list
                    .add(&SCULPTURE.mesh, Material::opaque("dancer"), carriers.map(bone))
                    .settings;
                settings[0] = palette.accent.0.extend((beat / 2.0).rem_euclid(1.0) as f32);
                settings[1] = palette.pale.0.extend(0.0);
                let shown = smooth(dancer.presence, 0.55, 0.95);
                skirt::hang(
                    dance,
                    beat,
                    *spot,
                    [light * shown, main.evened() * 1.2 * shown],
                    skins,
                );
                if dancer.presence < 1.0 {
                    sparks::gather(seed, &carriers, dancer.presence, palette, list);
                }
            }
            Who::Person(person) => {
                let on_stage = |corner: &Vec2| corner.with_y(corner.y.max(0.02)).extend(0.0);
                let outline: Vec<Vec3> = person.contour.corners().iter().map(on_stage).collect();
                skins.add_loop(
                    &outline,
                    0.014 * dancer.presence,
                    light.mix(palette.pale, 0.5) * 1.8,
                );
                sparks::fill(
                    self.seed.nth(person.serial),
                    &person.contour,
                    dancer.presence,
                    palette,
                    list,
                );
            }
        }
        for (number, limb) in dancer.limbs.iter().enumerate() {
            let colours = if number < 2 {
                [light, main.evened()]
            } else {
                [main.mix(deep, 0.7).evened() * 1.3, main.mix(light, 0.6)]
            };
            let anchor =
                matches!(dancer.who, Who::Figure { .. }).then(|| dancer.anchor(number, at.blend));
            skins.add(&limb.life.body, at.blend, Coat { colours, grown: limb.life.grown, anchor });
            limb.bud.iter().for_each(|bud| self.coat_swimmer(bud, at, skins));
        }
    }

    fn coat_swimmer(&self, swimmer: &Life, at: SceneTime, skins: &mut Skins) {
        let [main, light, _] = self.look.palette.hues;
        // While it is small its folds lie close together, and their light adds up.
        let colours =
            [main.mix(light, 0.6), main].map(|colour| colour * swimmer.grown * swimmer.grown);
        skins.add(&swimmer.body, at.blend, Coat { colours, grown: swimmer.grown, anchor: None });
    }
}

impl Scene for Limbs {
    fn script(&mut self, at: SceneTime, _cues: &mut Cues) {
        self.film.iter_mut().for_each(|film| film.director.advance(at));
    }

    fn simulate(&mut self, at: SceneTime, inputs: &[Input], cues: &mut Cues) {
        for input in inputs {
            if let Input::Tracker(sighting) = input {
                self.troupe.hear(sighting, at);
            }
        }
        let longing = self.film.as_ref().map_or(0.0, |_| ramp(at.script(), LONGING[0], LONGING[1]));
        self.troupe.step(at, longing);
        if let Some(Film { director, operator, .. }) = &mut self.film {
            operator.watch(&self.troupe, director.shot(at).0);
        }
        self.pluck(at, cues);
        self.report(at, cues);
    }

    fn camera(&self, at: SceneTime) -> Camera {
        self.film.as_ref().map_or_else(shots::frontal, |film| {
            let (shot, progress) = film.director.shot(at);
            film.operator.camera(shot, progress, at.blend)
        })
    }

    fn draw(&self, at: SceneTime, _outside: &Outside, list: &mut DrawList) {
        self.draw_stage(at, list);
        let mut skins = Skins::default();
        for (index, dancer) in self.troupe.dancers.iter().enumerate() {
            self.draw_dancer(index, dancer, at, &mut skins, list);
        }
        self.troupe.swimmers.iter().for_each(|swimmer| self.coat_swimmer(swimmer, at, &mut skins));
        skins.draw_translucent(&self.look.palette, list);
        for caption in self.film.iter().flat_map(|film| &film.captions) {
            caption.draw(at, &self.look.palette, list);
        }
    }

    fn digest(&self, digest: &mut Digest) {
        self.troupe.digest(digest);
    }
}

/// An open drum of radius and height 1, seen from inside.
static DRUM: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    const SIDES: u8 = 48;
    let mut mesh = Mesh::default();
    for side in 0..SIDES {
        let [from, to] = [side, side + 1].map(|corner| {
            let round = Vec2::from_angle(TAU * f32::from(corner % SIDES) / f32::from(SIDES));
            Vec3::new(round.x, 0.0, round.y)
        });
        mesh.face(&[from, to, to + Vec3::Y, from + Vec3::Y], Finish(Colour::WHITE, Surface::Lamp));
    }
    Arc::new(mesh)
});

#[cfg(test)]
mod tests;
