//! The back wall dissolves, and under solemn captions the hands throw a house together. It nearly works.

mod back_wall;
mod dust;
mod inventory;
mod listing;
mod shots;

mod construction;
mod throws;

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::director::Director;
use super::{Outside, Scene, SceneContext, Tally};
use crate::cue::Cues;
use crate::curve::{overshoot, ramp, smooth};
use crate::digest::Digest;
use crate::draw::{Air, Camera, DrawList, Instance, Material, Quality, Sphere};
use crate::house::House;
use crate::house::props::{Puppet, dog_house};
use crate::input::Input;
use crate::mesh::Mesh;
use crate::mesh::shapes::Detail;
use crate::sets::blueprint::Drawing;
use crate::sets::caption::{Caption, choose_line};
use crate::sets::hands::Hands;
use crate::sets::places::suburb::outdoors::Outdoors;
use crate::sets::ranks;
use crate::time::{SceneTime, TICK};
use crate::timeline::SceneName;
use inventory::{Item, Phase};
use listing::Listing;
use shots::{Framing, SHOTS, Shot};

use construction::Construction;
use throws::{ROOTS, Schedule};

pub struct Build {
    context: SceneContext,
    schedule: Schedule,
    construction: Construction,
    hands: Hands,
    director: Director<Shot>,
    framing: Framing,
    /// The script's tick, smoothed, now and one real tick ago. At a fast pace the script stops and
    /// starts between throws, and a camera that followed it would judder.
    story: (f32, f32),
    captions: Vec<Caption>,
    listing: Option<Listing>,
    outdoors: Outdoors,
    drawing: Drawing,
    /// All that is thrown but the blocks, in order, as the parts of one mesh: far and near.
    props: [Arc<Mesh>; 2],
    dog: Puppet,
}

impl Build {
    pub fn new(context: &SceneContext) -> Self {
        let (seed, site, tempo) = (context.seed, &context.site, context.rhythm.tempo);
        let schedule = Schedule::new(tempo);
        let construction = Construction::new(seed, site, schedule);
        Self {
            context: context.clone(),
            schedule,
            hands: Hands::new(seed, "build", &ROOTS, 8.5),
            director: Director::new(SceneName::Build, tempo, SHOTS),
            framing: Framing {
                house: site.blueprint.bounds(),
                sunny_side: site.look.day().sun.x.signum(),
            },
            story: (0.0, 0.0),
            captions: captions(&construction.plan, schedule),
            listing: None,
            outdoors: Outdoors::new(seed, &site.look.palette),
            drawing: Drawing::new(&site.blueprint),
            props: [Detail::Far, Detail::Near].map(|detail| Arc::new(props(&construction, detail))),
            dog: Puppet::new(
                &construction.plan.dog,
                construction.plan.dog_house.colour,
                Detail::Near,
            ),
            construction,
        }
    }

    /// The moment by the smoothed script.
    fn story_time(&self, at: SceneTime) -> SceneTime {
        let (now, before) = self.story;
        let tick = now + (now - before) * at.blend;
        SceneTime { script_ticks: tick as u64, pace: 1, blend: tick.fract(), ..at }
    }

    fn draw_things(&self, at: SceneTime, list: &mut DrawList) {
        let (site, construction) = (&self.context.site, &self.construction);
        let (mut blocks, mut props) = (vec![Instance::hidden(); site.blocks.len()], Vec::new());
        for (index, throw) in construction.throws.iter().enumerate() {
            let age = construction.fetched.get(index).map_or(0.0, |&tick| at.since(tick) / TICK);
            let (waiting, small) = match throw.cargo.item {
                Item::Block(block) => {
                    (Some(ranks::place(block, at.real())), ranks::scale(&site.blocks[block]))
                }
                _ => (None, 0.0),
            };
            let (position, rotation) =
                construction.released(index, at).unwrap_or_else(|| throw.in_hand(waiting, age));
            let scale = Vec3::splat(small + (1.0 - small) * overshoot(age / 60.0).max(0.0));
            let instance =
                Instance::new(Affine3A::from_scale_rotation_translation(scale, rotation, position));
            match throw.cargo.item {
                Item::Block(block) => blocks[block] = instance,
                _ => props.push(if age > 0.0 { instance } else { Instance::hidden() }),
            }
        }
        list.add(site.block_meshes.at(list.quality), Material::SOLID, blocks);
        list.add(&self.props[usize::from(list.quality > Quality::Low)], Material::SOLID, props);
        if let Some(age) =
            construction.dog_house_lands().map(|tick| at.since(tick) - 0.5).filter(|&age| age > 0.0)
        {
            self.dog.draw(
                Puppet::yard(construction.plan.dog_house.pose),
                overshoot(age / 0.4),
                list,
            );
        }
    }
}

fn props(construction: &Construction, detail: Detail) -> Mesh {
    let (house, mut mesh) = (&construction.plan, Mesh::default());
    for throw in &construction.throws {
        match throw.cargo.item {
            Item::Block(_) => {}
            Item::Fitting(index) => mesh
                .add_part(&house.fittings[index].kind.mesh(house.fittings[index].colour, detail)),
            Item::Plant(index) => {
                let (plant, mut sized) = (house.plants[index], Mesh::default());
                sized.add(
                    &plant.kind.mesh(plant.colour, detail),
                    Affine3A::from_scale(Vec3::splat(plant.size)),
                );
                mesh.add_part(&sized);
            }
            Item::Sign => mesh.add_part(&house.sign.kind.mesh(detail)),
            Item::DogHouse => {
                mesh.add_part(&dog_house(&house.dog.name, house.dog_house.colour, detail))
            }
        }
    }
    mesh
}

fn captions(house: &House, schedule: Schedule) -> Vec<Caption> {
    let lands = |phase| schedule.span(phase).0 + 0.6;
    let starts = [
        (1.6, "unveil", "The reveal"),
        (lands(Phase::Foundation), "foundation", "01  Foundation"),
        (lands(Phase::Walls) + 0.8, "masonry", "02  Walls"),
        (lands(Phase::Interior), "interior", "03  Interior"),
        (lands(Phase::Roof) + 0.4, "roof", "04  Roof"),
        (schedule.topple - 3.2, "scaffold", "05  Handover"),
        (schedule.topple + 1.4, "settling", "05  Handover"),
        (schedule.listing - 5.0, "garden", "06  Garden"),
    ];
    let caption = |(index, &(start, topic, label)): (usize, &(f32, &str, &str))| {
        let line = choose_line(house.seed, topic)
            .replace("{style}", &house.style)
            .replace("{dog}", &house.dog.name);
        let next = starts.get(index + 1).map_or(schedule.listing, |next| next.0);
        // The collapse is watched in silence.
        Caption::new(
            label,
            &line,
            start,
            if topic == "scaffold" { schedule.topple + 0.2 } else { next.min(start + 5.5) },
        )
    };
    starts.iter().enumerate().map(caption).collect()
}

impl Scene for Build {
    fn script(&mut self, at: SceneTime, cues: &mut Cues) {
        self.construction.script(at, cues);
        if let (None, Some(house)) = (&self.listing, &self.construction.finished) {
            self.listing = Some(Listing::of(house, &self.context.site.blueprint));
        }
    }

    fn simulate(&mut self, at: SceneTime, _inputs: &[Input], cues: &mut Cues) {
        let (script, story) = (at.script_ticks as f32, self.story.0);
        self.story = (script.min(story + ((script - story) * 0.07).max(1.0)), story);
        self.director.advance(SceneTime { script_ticks: self.story.0 as u64, ..at });
        self.construction.simulate(at, cues);
        if self.construction.finished.is_none() {
            self.hands.step(&self.construction.grips(at.real_ticks));
        }
    }

    fn is_waiting(&self, at: SceneTime) -> bool {
        self.construction.is_waiting(at)
    }

    fn camera(&self, at: SceneTime) -> Camera {
        let (shot, progress) = self.director.shot(self.story_time(at));
        let mut camera = self.framing.camera(shot, progress);
        // A slow breath keeps the camera alive while the script waits.
        camera.eye.x +=
            0.25 * libm::sinf(at.real() * 0.5) * (1.0 - smooth(at.script(), 44.0, 48.0));
        camera.target.y += dust::shake(&self.construction.impacts, at);
        camera
    }

    fn draw(&self, at: SceneTime, _outside: &Outside, list: &mut DrawList) {
        let (look, construction, story) =
            (&self.context.site.look, &self.construction, self.story_time(at));
        let (palette, now) = (&look.palette, story.script());
        let (day, night) = (look.day(), look.chilly_night(110.0));
        let unlit =
            Air { sunlight: night.sunlight * 0.45, fill: night.fill, bounce: night.bounce, ..day };
        list.air = unlit.mix(&day, smooth(now, 0.6, 3.0));
        list.shadows = Some(Sphere { centre: Vec3::Y * 3.0, radius: 23.0 });
        self.outdoors.draw(list);
        back_wall::draw(ramp(now, 0.2, 4.6), &night, palette, list);
        self.draw_things(at, list);

        let switched_on = 1.0 - smooth(construction.unsupported_for(at, now), 0.0, 0.15);
        self.drawing.draw(
            Affine3A::IDENTITY,
            smooth(now, 1.8, 4.4),
            switched_on,
            palette.accent,
            list,
        );
        let withered =
            construction.dog_house_lands().map_or(0.0, |tick| smooth(at.since(tick), -1.0, 1.5));
        if withered < 1.0 {
            let grown = smooth(now, 0.8, 2.8) * (1.0 - withered);
            self.hands.draw(at, palette, grown, list);
        }
        dust::draw(&construction.impacts, at, palette, list);

        self.captions.iter().for_each(|caption| caption.draw(story, palette, list));
        if let Some(listing) = &self.listing {
            listing.draw(now, self.schedule.listing + 0.1, 47.2, palette, list);
        }
    }

    fn digest(&self, digest: &mut Digest) {
        self.construction.digest(digest);
        self.hands.digest(digest);
    }

    fn tally(&self, tally: &mut Tally) {
        tally.at_rest = self.construction.at_rest;
    }

    fn house(&self) -> Option<Arc<House>> {
        self.construction.finished.clone()
    }
}

#[cfg(test)]
mod tests;
