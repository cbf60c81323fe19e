//! The blocks turn in ranks while hands study them. Block placement hangs, fails, and is ignored.

mod log;
mod rehearsal;

use glam::{Affine3A, FloatExt, Quat, Vec3, Vec4};

use super::caption::Caption;
use super::director::{Director, glide};
use super::hands::Hands;
use super::plain::{self, Pool};
use super::{Outside, Scene, Setting, beam, halo, ranks};
use crate::colour::Colour;
use crate::cue::{Cue, Cues, SoundKind};
use crate::curve::{decay, smooth, window};
use crate::digest::Digest;
use crate::draw::{Air, Camera, DrawList, Halo, Instance, Material, Sphere};
use crate::input::Input;
use crate::rigid::Place;
use crate::site::{BLOCKS, Block, Palette};
use crate::time::{SceneTime, TICK, ticks};
use crate::timeline::{SceneName, marks};
use log::{Log, PLACEMENT_STARTS};
use rehearsal::{Rehearsal, STAGE};

/// Where the hands stand along the ranks.
const HANDS: [f32; 5] = [-0.34, -0.17, 0.0, 0.17, 0.34];
/// How long a hand keeps one block, in seconds.
const STROKE: f32 = 2.5;
const END: f32 = 16.0;

#[derive(Clone, Copy)]
enum Shot {
    Stroking,
    Along,
    Hanging,
    Error,
}

pub struct Analyse {
    setting: Setting,
    director: Director<Shot>,
    log: Log,
    hands: Hands,
    carry_on: Caption,
    rehearsal: Rehearsal,
    side: f32,
}

impl Analyse {
    pub fn new(setting: &Setting) -> Self {
        let (seed, tempo) = (setting.seed, setting.rhythm.tempo);
        let mut stream = seed.stream("analyse");
        let error = tempo.nearest_bar(marks::ERROR) as f32 * TICK;
        let recovery = error + (tempo.bar_ticks() as f32 * TICK).min(2.0);
        let shots = [
            (0.0, Shot::Stroking),
            (3.9, Shot::Along),
            (8.0, Shot::Hanging),
            (marks::ERROR, Shot::Error),
        ];
        let roots = HANDS.map(|across| ranks::on_curve(across, ranks::RADIUS - 4.5, 0.0));
        Self {
            setting: setting.clone(),
            director: Director::new(SceneName::Analyse, tempo, shots),
            log: Log::new(&mut stream),
            hands: Hands::new(seed, "analyse", &roots, 7.5),
            carry_on: Caption::chosen(seed, "carry-on", "Resolved", recovery - 0.1, END),
            rehearsal: Rehearsal::new(&setting.site.blueprint, error, recovery),
            side: stream.sign(),
        }
    }

    /// They end just as the build finds them.
    fn place(block: usize, now: f32) -> Place {
        ranks::place(block, now - END)
    }

    /// The block that a hand has called to it, and how near that has come, from 0 to 1.
    fn called(&self, hand: usize, now: f32) -> (usize, f32) {
        let strokes = now / STROKE + (hand as f32 * 0.4 + 0.35).fract();
        let mut stream = self.setting.seed.nth(hand as u64).nth(strokes as u64).stream("strokes");
        let column = ((HANDS[hand] + 0.5) * ranks::COLUMNS as f32 + stream.spread(1.2)) as usize;
        let seat = (column, 1 + stream.below(3));
        let block = (0..BLOCKS).find(|&index| ranks::seat(index) == seat).unwrap_or(0);
        (block, window(strokes.fract(), 0.0, 1.0, 0.22) * f32::from(now < self.rehearsal.error))
    }

    fn draw_blocks(&self, now: f32, alarm: f32, palette: &Palette, list: &mut DrawList) {
        let site = &self.setting.site;
        let interest = 1.0 - smooth(now, END - 1.2, END);
        let mut studied = Vec::new();
        let mut calls = [(0.0, Vec3::ZERO); BLOCKS];
        for hand in 0..HANDS.len() {
            let (block, nearness) = self.called(hand, now);
            calls[block] = (nearness, desk(hand));
        }
        let mut stream = self.setting.seed.stream("highlights");
        let instance = |(index, block): (usize, &Block)| {
            let (glance, placed) =
                (now - stream.range(-1.0, 30.0), self.rehearsal.share(index, now));
            let (nearness, desk) = calls[index];
            let lit = (nearness + window(glance, 0.0, 1.1, 0.25)).min(1.0);
            let lit = lit.lerp(f32::from(index == BLOCKS - 1), placed) * (1.0 - alarm) * interest;
            let (seat, turned) = Self::place(index, now);
            let shown = Quat::from_rotation_y(0.5 * libm::sinf(now * 1.3 + desk.x))
                * Quat::from_rotation_x(1.85);
            let in_rank = (
                (seat.lerp(desk, nearness), turned.slerp(shown, nearness)),
                ranks::scale(block) * (1.0 + 0.55 * nearness),
            );
            let ((position, rotation), size) =
                self.rehearsal.pose(index, block, in_rank, stream.direction(), now);
            if lit > 0.0 {
                studied.push((position, lit));
            }
            Instance::new(Affine3A::from_scale_rotation_translation(
                Vec3::splat(size),
                rotation,
                position,
            ))
            .glowing(0.02 + 0.1 * placed * (1.0 - alarm))
            .with_data(Vec4::splat(lit), Vec4::ZERO)
        };
        let (mesh, instances) =
            (site.block_meshes.at(list.quality), site.blocks.iter().enumerate().map(instance));
        let scanner = 1.5 + (3.6 * now + 1.0) % 14.0;
        let settings = &mut list.add(mesh, Material::opaque("specimen"), instances).settings;
        settings[0] = (palette.accent * (1.0 - alarm) * interest).0.extend(scanner);
        settings[1] = (palette.hues[0] * 0.5).0.extend(0.0);

        // Threads of light join whatever is being studied, as if that meant something.
        studied
            .iter()
            .for_each(|&(position, lit)| list.glow(position, 3.2, palette.accent * 0.5 * lit));
        let pairs = studied
            .iter()
            .enumerate()
            .flat_map(|(index, a)| studied[..index].iter().map(move |b| (a, b)));
        let near = pairs.filter(|(a, b)| a.0.distance(b.0) < 6.0);
        beam::threads(
            list,
            0.014,
            near.map(|(a, b)| (a.0, b.0, palette.accent * (1.1 * a.1 * b.1))),
        );
    }
}

/// Where a hand holds the block that it is studying.
fn desk(hand: usize) -> Vec3 {
    ranks::on_curve(HANDS[hand] + 0.02, ranks::RADIUS - 6.0, 8.0 + 0.9 * (hand % 2) as f32)
}

impl Scene for Analyse {
    fn script(&mut self, at: SceneTime, cues: &mut Cues) {
        self.director.advance(at);
        let position = self.camera(at).target;
        if let Some(line) =
            self.log.lines.iter().position(|(start, _)| ticks(*start) == at.script_ticks)
        {
            cues.push(Cue::Sound {
                kind: SoundKind::LineAppears,
                position,
                strength: 0.5,
                step: line as u8,
            });
        }
        if at.script_ticks == ticks(self.rehearsal.error) {
            cues.push(Cue::Sound { kind: SoundKind::Error, position, strength: 1.0, step: 0 });
        }
    }

    fn simulate(&mut self, at: SceneTime, _inputs: &[Input], _cues: &mut Cues) {
        let now = at.script();
        let target = |hand: usize| {
            let caress = Quat::from_rotation_y(now * 2.6 + hand as f32) * Vec3::new(0.4, -2.4, 0.0);
            let stroking = desk(hand) + caress;
            let fussing =
                self.rehearsal.fussing(HANDS[hand] / HANDS[4], &self.setting.site.blocks, now);
            (now < self.rehearsal.error).then_some(if now < PLACEMENT_STARTS {
                stroking
            } else {
                fussing
            })
        };
        let targets: [_; HANDS.len()] = std::array::from_fn(target);
        self.hands.step(&targets);
    }

    fn camera(&self, at: SceneTime) -> Camera {
        let (shot, progress) = self.director.shot(at);
        let (t, side) = (glide(progress), self.side);
        match shot {
            Shot::Stroking => {
                // The middle hand works to the right of the log.
                let target = desk(2) + Vec3::new(-0.9, -0.5, 0.0);
                Camera::orbit(target, side * (0.3 - 0.25 * t), -0.3 + 0.06 * t, 9.0 + 1.5 * t)
                    .lens(44.0, 0.7)
                    .about(desk(2) - Vec3::Y * 0.5, 2.0)
            }
            Shot::Along => {
                let target = desk(if side < 0.0 { 1 } else { 3 }) - Vec3::Y * 0.3;
                let eye = ranks::on_curve(side * (-0.3 + 0.15 * t), 2.5 - 1.0 * t, 3.0 + 1.5 * t);
                Camera::looking(eye, target).lens(46.0, 0.45).about(target, 3.0)
            }
            Shot::Hanging => Camera::orbit(
                STAGE.centre + Vec3::new(-2.6, 0.4, 0.0),
                side * 0.1 * (1.0 - t),
                -0.13,
                21.5.lerp(18.5, t),
            )
            .lens(44.0, 0.4)
            .about(STAGE.centre, STAGE.radius),
            Shot::Error => {
                let shock = window(
                    at.script(),
                    self.rehearsal.error - 1.0,
                    self.rehearsal.recovery + 0.7,
                    0.7,
                );
                let shake =
                    decay(at.script() - self.rehearsal.error, 0.12) * libm::sinf(at.real() * 45.0);
                let camera = Camera::orbit(
                    STAGE.centre + Vec3::X * 0.3 * shake,
                    side * 0.07 * (1.0 - t),
                    -0.22,
                    18.0.lerp(20.0, t),
                );
                let camera = Camera {
                    roll: side * 0.13 * shock,
                    ..camera.lens(48.0, 0.3).about(STAGE.centre, STAGE.radius)
                };
                camera.mix(
                    &ranks::front_view(),
                    smooth(at.script(), self.rehearsal.recovery - 0.3, END),
                )
            }
        }
    }

    fn draw(&self, at: SceneTime, _outside: &Outside, list: &mut DrawList) {
        let (look, now) = (&self.setting.site.look, at.script());
        let alarm = smooth(now, self.rehearsal.error, self.rehearsal.error + 0.08)
            * (1.0 - smooth(now, self.rehearsal.recovery, self.rehearsal.recovery + 0.5));
        let (mut palette, red) = (look.palette.clone(), Colour::hex(0xc4141c));
        palette.hues = palette.hues.map(|hue| hue.mix(red, alarm));
        let night = look.chilly_night(110.0);
        let alarmed = Air {
            sunlight: (red + palette.pale * 0.06) * 3.0,
            fill: red * 0.1,
            horizon: red * 0.06,
            haze: red * 0.1,
            bounce: red * 0.2,
            ..night
        };
        list.air = night.mix(&alarmed, alarm);
        list.air.sun = Vec3::new(0.62 * self.side, 0.42, 0.66).normalize();
        let view = match self.director.shot(at).0 {
            Shot::Error => ranks::front_view(),
            _ => self.camera(self.director.middle(at)),
        };
        // Behind the subject, wherever in the frame that is.
        let view = Camera::looking(view.eye, view.subject.centre);
        let elevation = view.forward().y.max(0.1);
        let halo = halo::hang((SceneName::Analyse, at), look, view.bearing(), elevation, 0.28);
        let leaving = 1.0 - smooth(now, END - 1.0, END);
        let (light, arc) = (
            halo::chilly_light(look).mix(red * 1.6, alarm) * leaving,
            halo.arc.mix(red * 4.0, alarm) * leaving,
        );
        list.air.halo = Halo { light, arc, core: alarm, ..halo };
        list.shadows = Some(Sphere { centre: Vec3::new(0.0, 6.0, -8.0), radius: 22.0 });
        plain::floor(
            list,
            &palette,
            2.5,
            Pool {
                centre: Vec3::NEG_Z * 9.0,
                radius: 11.0,
                colour: palette.chill.mix(red * 0.04, alarm),
            },
        );
        plain::aurora(
            list,
            &palette,
            48.0,
            0.1 + 0.2 * self.setting.rhythm.beat(at) * (1.0 - alarm),
        );
        self.draw_blocks(now, alarm, &palette, list);
        self.rehearsal.draw_plan(now, palette.accent, list);
        self.hands.draw(at, &palette, 1.0 - smooth(now, END - 1.2, END), list);
        plain::dust(list, palette.hues[1] * 1.3, 18.0);
        self.log.draw(now, self.rehearsal.error, self.rehearsal.recovery, &look.palette, list);
        self.carry_on.draw(at, &look.palette, list);
    }

    fn digest(&self, digest: &mut Digest) {
        self.hands.digest(digest);
    }
}
