//! Letters drift out of the dark and lock into the logo. A door opens in the A, and we go in.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3, Vec4};

use super::{Outside, Scene, SceneContext};
use crate::cue::{Cue, Cues, SoundKind};
use crate::curve::{decay, ease_out, ramp, smooth, window};
use crate::draw::{Anchor, Camera, Column, DrawList, Halo, Instance, Line, Material, Sphere};
use crate::mesh::Mesh;
use crate::sets::beam;
use crate::sets::beam::Pool;
use crate::sets::caption::choose_line;
use crate::sets::logo::{self, Logo};
use crate::sets::worlds::neon::halo;
use crate::sets::worlds::neon::plain;
use crate::time::{SceneTime, TICK};
use crate::timeline::SceneName;
use crate::timeline::marks::LOGO_LOCKS;

/// How long a letter is on its way, in seconds.
const DRIFT: f32 = 4.2;
const GO_IN: f32 = 13.0;
const END: f32 = 16.0;

struct Letter {
    home: Vec3,
    /// Where it comes from, and how it is turned there.
    away: Vec3,
    tumble: Vec3,
    locks_on: u64,
    is_ghost: bool,
}

pub struct Title {
    context: SceneContext,
    mesh: Arc<Mesh>,
    letters: Vec<Letter>,
    width: f32,
    doorstep: Vec3,
    tagline: &'static str,
    /// Which side the camera comes round from.
    swing: f32,
}

impl Title {
    pub fn new(context: &SceneContext) -> Self {
        let (logo, mut stream) = (Logo::new(), context.seed.stream("title"));
        let tempo = context.rhythm.tempo;
        let last = tempo.nearest_bar(LOGO_LOCKS);
        let swing = stream.sign();
        let letter = |(index, &(letter, home)): (usize, &(char, Vec3))| {
            // They land on the beat, starting with the one nearest to the camera.
            let still_to_come = if swing < 0.0 { logo.letters.len() - 1 - index } else { index };
            Letter {
                home,
                away: Vec3::new(
                    0.75 * home.x,
                    stream.range(0.6, 1.2) + 2.4 * (index % 2) as f32,
                    -2.6 - 2.2 * (index % 3) as f32,
                ),
                tumble: stream.direction() * stream.range(1.8, 3.0),
                locks_on: last - still_to_come as u64 * tempo.beat_ticks(),
                is_ghost: letter == 'I',
            }
        };
        Self {
            context: context.clone(),
            letters: logo.letters.iter().enumerate().map(letter).collect(),
            width: logo.width,
            doorstep: logo.doorstep(),
            mesh: Arc::new(logo.mesh),
            tagline: choose_line(context.seed, "tagline"),
            swing,
        }
    }

    fn draw_letters(&self, at: SceneTime, list: &mut DrawList) {
        let palette = &self.context.site.look.palette;
        let instance = |letter: &Letter| {
            let age = at.script() - letter.locks_on as f32 * TICK;
            // It keeps some speed to the last, so that it lands with a click.
            let way = ramp(age, -DRIFT, 0.0);
            let left = 1.0 - (0.85 * ease_out(way) + 0.15 * way) - (age + DRIFT).min(0.0) * 0.12;
            let hover =
                if letter.is_ghost { 0.12 + 0.04 * libm::sinf(at.real() * 2.0) } else { 0.0 };
            // It rights itself first and then drops into its gap, clear of its neighbours.
            let way_out = Vec3::new(left, left.sqrt(), left);
            let position = letter.home + letter.away * way_out + Vec3::Y * hover;
            let rotation = Quat::from_scaled_axis(letter.tumble * left * smooth(left, 0.0, 0.45));
            let lit = smooth(age, -0.05, 0.1);
            let flash = decay(age, 0.3) / at.pace.max(1) as f32;
            let (face, sides) = match letter.is_ghost {
                true => (palette.accent, palette.hues[0].mix(palette.accent * 0.5, lit)),
                false => (palette.pale, palette.hues[0]),
            };
            Instance::new(Affine3A::from_rotation_translation(rotation, position))
                .tinted((palette.hues[2] * 0.25).mix(face, lit))
                .glowing(0.2 + lit * if letter.is_ghost { 0.9 } else { 0.3 } + 1.3 * flash)
                .with_data(sides.0.extend(letter.home.y), Vec4::ZERO)
        };
        list.add(&self.mesh, Material::opaque("logo"), self.letters.iter().map(instance));
    }

    fn draw_door(&self, now: f32, list: &mut DrawList) {
        let light =
            self.context.site.look.palette.accent * smooth(now, LOGO_LOCKS, LOGO_LOCKS + 1.5);
        logo::light_the_door(Affine3A::from_translation(self.doorstep), light * 2.2, list);
        let sill = self.doorstep - Vec3::Z * logo::DEPTH * 0.3;
        beam::spill(list, sill + Vec3::Y * 0.004, Vec3::Z * 5.0, Vec3::X * 0.24, light * 0.7);
    }

    fn draw_words(&self, at: SceneTime, outside: &Outside, list: &mut DrawList) {
        let (now, palette) = (at.script(), &self.context.site.look.palette);
        if outside.prompts && outside.ask_speed {
            let prompt = Line::mono("O fast   ·   P fastest   ·   or wait").colour(palette.pale);
            list.overlay
                .add(Column::new(Anchor::Bottom, [prompt]).opacity(window(now, 0.2, 4.6, 0.3)));
        }
        let start = LOGO_LOCKS - 0.4;
        let lines = [
            Line::display(self.tagline, 0.05).colour(palette.pale).typed(ramp(
                now,
                start,
                start + 1.2,
            )),
            Line::gap(0.012),
            Line::label(&format!("seed {}", self.context.seed.0))
                .colour(palette.label())
                .typed(ramp(now, start + 0.9, start + 1.8)),
        ];
        list.overlay.add(Column::new(Anchor::Bottom, lines).opacity(window(
            now,
            start,
            GO_IN + 0.8,
            0.5,
        )));
    }
}

impl Scene for Title {
    fn script(&mut self, at: SceneTime, cues: &mut Cues) {
        for letter in self.letters.iter().filter(|letter| letter.locks_on == at.script_ticks) {
            let step =
                self.letters.iter().filter(|other| other.locks_on < letter.locks_on).count() as u8;
            cues.push(Cue::Sound {
                kind: SoundKind::LetterLocks,
                position: letter.home,
                strength: 0.7,
                step,
            });
        }
    }

    /// One unbroken move: along the word, out to see it whole, and in through the door.
    fn camera(&self, at: SceneTime) -> Camera {
        let now = at.script();
        let out = smooth(now, -1.0, LOGO_LOCKS + 1.0);
        let target = Vec3::new(self.swing * 4.0 * (1.0 - out), 2.0 - 1.4 * out, -2.0 * (1.0 - out));
        let bearing = self.swing * (0.5 * (1.0 - out) + 0.1 - 0.014 * now);
        let wide =
            Camera::orbit(target, bearing, -0.12 + 0.165 * out, 8.6 + 3.9 * out - 0.07 * now)
                .lens(34.0, 0.9 - 0.5 * out)
                .about(target, self.width * (0.2 + 0.3 * out));

        let door = self.doorstep + Vec3::Y * 0.36;
        let inside = Camera::looking(door + Vec3::Z * 0.3, door - Vec3::Z * 0.2)
            .lens(52.0, 0.4)
            .about(door, 0.3);
        let mut camera = wide.mix(&inside, smooth(now, GO_IN - 0.6, END + 0.3));
        // Lines up with the door early, so as to go in straight.
        camera.eye.x += (door.x - camera.eye.x) * smooth(now, GO_IN, END - 0.5);
        camera
    }

    fn draw(&self, at: SceneTime, outside: &Outside, list: &mut DrawList) {
        let (now, look) = (at.script(), &self.context.site.look);
        let palette = &look.palette;
        list.air = look.night(70.0);
        // It starts behind the first letters, and drifts to stand behind the word.
        let settled = smooth(now, -1.0, LOGO_LOCKS + 1.0);
        let bearing = self.swing * (0.45 * (1.0 - settled) + 0.1 - 0.014 * now);
        let halo = halo::hang((SceneName::Title, at), look, bearing, 0.17 - 0.155 * settled, 0.18);
        list.air.halo = Halo { arc: halo.arc * smooth(now, LOGO_LOCKS, LOGO_LOCKS + 1.0), ..halo };
        list.shadows = Some(Sphere { centre: Vec3::Y, radius: 9.0 });
        let risen = 1.0 + 0.6 * smooth(now, 2.0, LOGO_LOCKS);
        plain::floor(
            list,
            palette,
            2.0,
            Pool { centre: Vec3::ZERO, radius: 5.5, colour: palette.hues[0] * 0.05 * risen },
        );
        plain::aurora(list, palette, 26.0, 0.5 * risen);
        self.draw_letters(at, list);
        self.draw_door(now, list);
        plain::dust(list, palette.hues[1] * 1.6, 14.0);
        self.draw_words(at, outside, list);
        list.veil = if now < GO_IN {
            (crate::colour::Colour::BLACK, 1.0 - smooth(now, 0.0, 1.6))
        } else {
            (palette.accent * 0.9, smooth(now, END - 0.7, END - 0.05))
        };
    }
}
