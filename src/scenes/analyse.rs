//! The blocks turn in ranks while hands study them. Block placement hangs, fails, and is ignored.

mod log;
mod rehearsal;
mod shots;
mod study;

use glam::{Affine3A, FloatExt, Vec3, Vec4};

use super::director::Director;
use super::{Outside, Scene, SceneContext};
use crate::colour::Colour;
use crate::cue::{Cue, Cues, SoundKind};
use crate::curve::{smooth, window};
use crate::digest::Digest;
use crate::draw::{Air, Camera, DrawList, Halo, Instance, Material, Sphere};
use crate::input::Input;
use crate::sets::beam;
use crate::sets::beam::Pool;
use crate::sets::caption::Caption;
use crate::sets::hands::Hands;
use crate::sets::ranks;
use crate::sets::worlds::neon::halo;
use crate::sets::worlds::neon::plain;
use crate::site::{BLOCKS, Block, Palette};
use crate::time::{SceneTime, TICK, ticks};
use crate::timeline::{SceneName, marks};
use log::{Log, PLACEMENT_STARTS};
use rehearsal::Rehearsal;
use shots::{SHOTS, Shot};
use study::HANDS;

const END: f32 = 16.0;
const RED: u32 = 0xc4141c;

pub struct Analyse {
    context: SceneContext,
    director: Director<Shot>,
    log: Log,
    hands: Hands,
    carry_on: Caption,
    rehearsal: Rehearsal,
    side: f32,
}

impl Analyse {
    pub fn new(context: &SceneContext) -> Self {
        let (seed, tempo) = (context.seed, context.rhythm.tempo);
        let mut stream = seed.stream("analyse");
        let error = tempo.nearest_bar(marks::ERROR) as f32 * TICK;
        let recovery = error + (tempo.bar_ticks() as f32 * TICK).min(2.0);
        let roots = HANDS.map(|across| ranks::on_curve(across, ranks::RADIUS - 4.5, 0.0));
        Self {
            context: context.clone(),
            director: Director::new(SceneName::Analyse, tempo, SHOTS),
            log: Log::new(&mut stream),
            hands: Hands::new(seed, "analyse", &roots, 7.5),
            carry_on: Caption::chosen(seed, "carry-on", "Resolved", recovery - 0.1, END),
            rehearsal: Rehearsal::new(&context.site.blueprint, error, recovery),
            side: stream.sign(),
        }
    }

    fn draw_blocks(&self, now: f32, alarm: f32, palette: &Palette, list: &mut DrawList) {
        let (site, rehearsal) = (&self.context.site, &self.rehearsal);
        let interest = 1.0 - smooth(now, END - 1.2, END);
        let calls = (now < rehearsal.error).then(|| study::calls(self.context.seed, now));
        let (mut stream, mut studied) = (self.context.seed.stream("highlights"), Vec::new());
        let instance = |(index, block): (usize, &Block)| {
            let call = calls.as_ref().map_or_else(Default::default, |calls| calls[index]);
            // They end just as the build finds them.
            let in_rank = call.pose(block, ranks::place(index, now - END), now);
            let glance = window(now - stream.range(-1.0, 30.0), 0.0, 1.1, 0.25);
            let ((position, rotation), size) =
                rehearsal.pose(index, block, in_rank, stream.direction(), now);

            let placed = rehearsal.share(index, now);
            let lit =
                (call.nearness + glance).min(1.0).lerp(f32::from(index == BLOCKS - 1), placed);
            let lit = lit * (1.0 - alarm) * interest;
            studied.extend((lit > 0.0).then_some((position, lit)));
            let place =
                Affine3A::from_scale_rotation_translation(Vec3::splat(size), rotation, position);
            Instance::new(place)
                .glowing(0.02 + 0.1 * placed * (1.0 - alarm))
                .with_data(Vec4::splat(lit), Vec4::ZERO)
        };
        let (mesh, instances) =
            (site.block_meshes.at(list.quality), site.blocks.iter().enumerate().map(instance));
        let scanner = 1.5 + (3.6 * now + 1.0) % 14.0;
        let settings = &mut list.add(mesh, Material::opaque("specimen"), instances).settings;
        settings[0] = (palette.accent * (1.0 - alarm) * interest).0.extend(scanner);
        settings[1] = (palette.hues[0] * 0.5).0.extend(0.0);
        draw_connections(&studied, palette.accent, list);
    }

    /// The air, the halo and the floor, which `alarm` turns red.
    fn draw_hall(&self, at: SceneTime, alarm: f32, palette: &Palette, list: &mut DrawList) {
        let (look, now, red) = (&self.context.site.look, at.script(), Colour::hex(RED));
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
            palette,
            2.5,
            Pool {
                centre: Vec3::NEG_Z * 9.0,
                radius: 11.0,
                colour: palette.chill.mix(red * 0.04, alarm),
            },
        );
        plain::aurora(
            list,
            palette,
            48.0,
            0.1 + 0.2 * self.context.rhythm.beat(at) * (1.0 - alarm),
        );
    }
}

/// Threads of light join whatever is being studied, as if that meant something.
fn draw_connections(studied: &[(Vec3, f32)], colour: Colour, list: &mut DrawList) {
    let mut threads = Vec::new();
    for (index, &(position, lit)) in studied.iter().enumerate() {
        list.glow(position, 3.2, colour * 0.5 * lit);
        let near = studied[..index].iter().filter(|other| other.0.distance(position) < 6.0);
        threads.extend(near.map(|other| (position, other.0, colour * (1.1 * lit * other.1))));
    }
    beam::threads(list, 0.014, threads);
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
        let (now, blocks) = (at.script(), &self.context.site.blocks);
        let target = |hand: usize| match now {
            ..PLACEMENT_STARTS => Some(study::stroking(hand, now)),
            _ if now < self.rehearsal.error => {
                Some(self.rehearsal.fussing(HANDS[hand] / HANDS[4], blocks, now))
            }
            _ => None,
        };
        let targets: [_; HANDS.len()] = std::array::from_fn(target);
        self.hands.step(&targets);
    }

    fn camera(&self, at: SceneTime) -> Camera {
        shots::camera(self.director.shot(at), self.side, &self.rehearsal, at)
    }

    fn draw(&self, at: SceneTime, _outside: &Outside, list: &mut DrawList) {
        let (look, now) = (&self.context.site.look, at.script());
        let alarm = smooth(now, self.rehearsal.error, self.rehearsal.error + 0.08)
            * (1.0 - smooth(now, self.rehearsal.recovery, self.rehearsal.recovery + 0.5));
        let mut palette = look.palette.clone();
        palette.hues = palette.hues.map(|hue| hue.mix(Colour::hex(RED), alarm));
        self.draw_hall(at, alarm, &palette, list);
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
