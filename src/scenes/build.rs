//! The world gives way to a building site, and the hands throw a house together. It nearly works.

mod construction;
mod inventory;
mod listing;
mod subjects;
mod throws;

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use self::construction::Construction;
use self::inventory::Item;
use self::listing::Listing;
use self::throws::{ROOTS, Schedule};
use super::{OnScreen, Outside, Scene, SceneContext, Tally};
use crate::cue::Cues;
use crate::curve::{overshoot, smooth};
use crate::digest::Digest;
use crate::draw::{DrawList, Instance, Material, Quality};
use crate::house::House;
use crate::house::props::{Puppet, dog_house};
use crate::input::Input;
use crate::mesh::shapes::Detail;
use crate::mesh::{Bounds, Mesh};
use crate::sets::blueprint::Drawing;
use crate::sets::hands::Hands;
use crate::sets::places::suburb::outdoors::Outdoors;
use crate::sets::{SetContext, dust, ranks};
use crate::site::Site;
use crate::storyboard::{Caption, SceneName};
use crate::time::{SceneTime, TICK};

pub struct Build {
    site: Arc<Site>,
    /// Those of the house as it was meant.
    bounds: Bounds,
    schedule: Schedule,
    construction: Construction,
    hands: Hands,
    /// The script's tick, smoothed, now and one real tick ago. At a fast pace the script stops and
    /// starts between throws, and a camera that followed it would judder.
    story: (f32, f32),
    listing: Option<Listing>,
    outdoors: Outdoors,
    drawing: Drawing,
    /// All that is thrown but the blocks, in order, as the parts of one mesh: far and near.
    props: [Arc<Mesh>; 2],
    dog: Puppet,
}

impl Build {
    pub fn new(context: &SceneContext) -> Self {
        let (seed, site) = (context.seed, &context.site);
        let schedule = Schedule::new(context.storyboard.scene(SceneName::Build));
        let construction = Construction::new(seed, site, schedule);
        Self {
            site: Arc::clone(site),
            bounds: site.blueprint.bounds(),
            schedule,
            hands: Hands::new(seed, "build", &ROOTS, 8.5),
            story: (0.0, 0.0),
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

    /// Where each block is, and each of the other things.
    fn poses(&self, at: SceneTime) -> [Vec<Affine3A>; 2] {
        let (site, construction) = (&self.site, &self.construction);
        let (mut blocks, mut props) = (vec![Affine3A::ZERO; site.blocks.len()], Vec::new());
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
            let pose = Affine3A::from_scale_rotation_translation(scale, rotation, position);
            match throw.cargo.item {
                Item::Block(block) => blocks[block] = pose,
                _ => props.push(if age > 0.0 { pose } else { Affine3A::ZERO }),
            }
        }
        [blocks, props]
    }

    fn draw_things(&self, at: SceneTime, list: &mut DrawList) {
        let (construction, blocks) = (&self.construction, &self.site.block_meshes);
        let seen = [blocks.at(list.quality), &self.props[usize::from(list.quality > Quality::Low)]];
        let coarse = [blocks.at(Quality::Low), &self.props[0]];
        let poses = self.poses(at).into_iter().zip(self.poses(at.a_tick_ago()));
        for ((now, earlier), (seen, coarse)) in poses.zip(seen.into_iter().zip(coarse)) {
            list.add(seen, Material::SOLID, now.iter().copied().map(Instance::new));
            list.add_motion(coarse, now.into_iter().zip(earlier));
        }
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

impl Scene for Build {
    fn script(&mut self, at: SceneTime, cues: &mut Cues) {
        self.construction.script(at, cues);
        if let (None, Some(house)) = (&self.listing, &self.construction.finished) {
            self.listing = Some(Listing::of(house, &self.site.blueprint));
        }
    }

    fn simulate(&mut self, at: SceneTime, _on: &OnScreen, _inputs: &[Input], cues: &mut Cues) {
        let (script, story) = (at.script_ticks as f32, self.story.0);
        self.story = (script.min(story + ((script - story) * 0.07).max(1.0)), story);
        self.construction.simulate(at, cues);
        if self.construction.finished.is_none() {
            self.hands.step(&self.construction.grips(at.real_ticks));
        }
    }

    fn is_waiting(&self, at: SceneTime) -> bool {
        self.construction.is_waiting(at)
    }

    fn story_time(&self, at: SceneTime) -> SceneTime {
        let (now, before) = self.story;
        let tick = now + (now - before) * at.blend;
        SceneTime { script_ticks: tick as u64, pace: 1, blend: tick.fract(), ..at }
    }

    fn jolt(&self, at: SceneTime) -> f32 {
        dust::shake(&self.construction.impacts, at)
    }

    fn say(&self, caption: &Caption, _outside: &Outside) -> Option<Caption> {
        let house = &self.construction.plan;
        Some(caption.filled("{style}", &house.style).filled("{dog}", &house.dog.name))
    }

    fn draw(&self, set: &SetContext, _on: &OnScreen, _outside: &Outside, list: &mut DrawList) {
        let (at, palette, construction) = (set.at, set.palette(), &self.construction);
        let now = self.story_time(at).script();
        let unveiled = self.schedule.hush.progress(now);
        list.air = set.site.look.day();
        self.outdoors.draw(list);
        if unveiled < 1.0 {
            set.world.unveil(set, unveiled, list);
        }
        self.draw_things(at, list);
        let switched_on = 1.0 - smooth(construction.unsupported_for(at, now), 0.0, 0.15);
        let drawn = smooth(unveiled, 0.4, 0.95);
        self.drawing.draw(Affine3A::IDENTITY, drawn, switched_on, palette.accent, list);
        let withered =
            construction.dog_house_lands().map_or(0.0, |tick| smooth(at.since(tick), -1.0, 1.5));
        if withered < 1.0 {
            let grown = smooth(unveiled, 0.15, 0.6) * (1.0 - withered);
            self.hands.draw(at, palette, grown, list);
        }
        dust::draw(&construction.impacts, at, palette, list);

        if let Some(listing) = &self.listing {
            listing.draw(
                now,
                self.schedule.listing.start + 0.1,
                self.schedule.listing.end,
                palette,
                list,
            );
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
