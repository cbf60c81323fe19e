//! Draws any moment of a take.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3, Vec4};

use super::Take;
use super::inventory::Item;
use super::record::Record;
use super::throws::ROOTS;
use crate::colour::Colour;
use crate::curve::{overshoot, smooth};
use crate::draw::{DrawList, Instance, Material, Quality};
use crate::house::House;
use crate::house::props::{Acting, Gear, PlantKind, Puppet, dog_house};
use crate::mesh::Mesh;
use crate::mesh::shapes::Detail;
use crate::place::Place;
use crate::sets::places::trappings::{self, Trapping};
use crate::sets::{dust, hands, ranks};
use crate::site::Site;
use crate::time::TICK;

/// A deposit grows in a step after each of these many seconds.
const STILLNESS: [f32; 6] = [0.8, 1.6, 2.4, 3.2, 4.0, 5.0];

pub struct Playback {
    /// All but the blocks and the toy, and then each window that breaks, as the parts of one mesh:
    /// far and near.
    props: [Arc<Mesh>; 2],
    dent: Arc<Mesh>,
    hoarding: Option<Arc<Mesh>>,
    /// Far and near.
    dog: [Puppet; 2],
    helmet: Option<Trapping>,
    skid: Option<Trapping>,
}

fn is_a_prop(item: Item) -> bool {
    !matches!(item, Item::Block(_) | Item::Toy)
}

fn mesh(item: Item, house: &House, detail: Detail) -> Option<Mesh> {
    Some(match item {
        Item::Block(_) | Item::Toy => return None,
        Item::Fitting(index) => {
            house.fittings[index].kind.mesh(house.fittings[index].colour, detail)
        }
        Item::Plant(index) => {
            let (plant, mut sized) = (house.plants[index], Mesh::default());
            let size = Affine3A::from_scale(Vec3::splat(plant.size));
            sized.add(&plant.kind.mesh(plant.colour, detail), size);
            sized
        }
        Item::Sign => house.sign.kind.mesh(detail),
        Item::DogHouse => dog_house(&house.dog.name, house.dog_house.colour, detail),
        Item::Gear(gear) => gear.mesh(detail),
    })
}

impl Playback {
    pub fn new(take: &Take, place: &'static Place) -> Self {
        let props = |detail| {
            let whole = take.things.iter().map(|(item, _)| (*item, &take.meant));
            let shattered = take.record.shattered.iter();
            let broken = shattered.map(|(_, (window, _))| (take.things[*window].0, &*take.house));
            let mut all = Mesh::default();
            let parts = whole.chain(broken).filter_map(|(item, house)| mesh(item, house, detail));
            parts.for_each(|part| all.add_part(&part));
            Arc::new(all)
        };
        let house = &take.house;
        Self {
            props: [Detail::Far, Detail::Near].map(props),
            dent: Arc::new(PlantKind::Dent.mesh(house.dog_house.colour, Detail::Near)),
            hoarding: house.hoarding.as_ref().map(|it| Arc::new(it.mesh(Detail::Near))),
            dog: [Detail::Far, Detail::Near]
                .map(|detail| Puppet::new(&house.dog, house.dog_house.colour, detail)),
            helmet: Trapping::of(place, "helmet", Detail::Near),
            skid: Trapping::of(place, "skid", Detail::Near),
        }
    }

    /// How far the heavy impacts have knocked the picture, as a share of its height.
    pub fn shake(take: &Take, now: f32) -> f32 {
        dust::shake(Record::recent(&take.record.impacts, now, 1.0))
    }

    /// `shutter` holds the second that is shown, and the one that was shown a tick ago.
    pub fn draw(&self, take: &Take, site: &Site, shutter: [f32; 2], list: &mut DrawList) {
        let (now, record, palette) = (shutter[0], &take.record, &site.look.palette);
        let blocks = &site.block_meshes;
        let seen = [blocks.at(list.quality), &self.props[usize::from(list.quality > Quality::Low)]];
        let coarse = [blocks.at(Quality::Low), &self.props[0]];
        let [poses, earlier] = shutter.map(|second| poses(take, site, second));
        let shaded = |pose: &Affine3A| {
            Instance::new(*pose).tinted(daylight(record, pose.translation.into(), now))
        };
        let mut instances =
            poses.each_ref().map(|poses| poses.iter().map(shaded).collect::<Vec<_>>());
        let place = site.look.place;
        // It takes a while to settle on what has stopped moving.
        let long_ago =
            place.deposit.map(|_| STILLNESS.map(|ago| self::poses(take, site, now - ago)));
        for (kind, instances) in instances.iter_mut().enumerate().filter(|_| long_ago.is_some()) {
            for (part, instance) in instances.iter_mut().enumerate() {
                let was_there = |then: &&[Vec<Affine3A>; 2]| {
                    then[kind][part].abs_diff_eq(poses[kind][part], 0.05)
                };
                let still = long_ago.iter().flatten().take_while(was_there).count();
                *instance =
                    trappings::covered(*instance, place, still as f32 / STILLNESS.len() as f32);
            }
        }
        let skid = |(.., &(at, way, width)): (u64, f32, &(Vec3, Vec3, f32))| {
            let turn = Quat::from_rotation_arc(Vec3::Z, way.normalize());
            let size = Vec3::new(0.5 * width, 1.0, way.length());
            Instance::new(Affine3A::from_scale_rotation_translation(size, turn, at))
        };
        let skids = || Record::recent(&record.skids, now, f32::MAX).map(skid);
        self.skid.iter().for_each(|mark| mark.draw(skids(), list));
        for &(block, _) in record.starring.iter().filter(|(_, span)| span.contains(now)) {
            let painted = instances[0][block].with_data(dust::MARKING.0.extend(0.9), Vec4::ZERO);
            instances[0][block] = painted.glowing(0.3);
        }
        for (mesh, instances) in seen.into_iter().zip(instances) {
            list.add(mesh, Material::SOLID, instances);
        }
        for (mesh, (poses, earlier)) in coarse.into_iter().zip(poses.into_iter().zip(earlier)) {
            list.add_motion(mesh, poses.into_iter().zip(earlier));
        }
        let dent = |(_, age, &(at, size)): (u64, f32, &(Vec3, f32))| {
            let (size, turn) =
                (Vec3::splat(size * overshoot(age / 0.15)), Quat::from_rotation_y(at.x));
            Instance::new(Affine3A::from_scale_rotation_translation(size, turn, at))
        };
        list.add(
            &self.dent,
            Material::SOLID,
            Record::recent(&record.dents, now, f32::MAX).map(dent),
        );
        // It goes up with the listing.
        let size = overshoot((now - take.marks.listing.start - 0.3) / 0.4).max(0.0);
        if let Some((mesh, hoarding)) = self.hoarding.as_ref().zip(take.house.hoarding.as_ref()) {
            let pose = hoarding.pose.transform() * Affine3A::from_scale(Vec3::splat(size));
            list.add(mesh, Material::SOLID, (size > 0.01).then(|| Instance::new(pose)));
        }
        self.draw_dog(take, now, list);

        let bodies = record.hands(now);
        let those = |are_crew: bool| {
            let hands =
                bodies.iter().filter(move |(number, ..)| (*number < ROOTS.len()) == are_crew);
            hands.map(|(_, body, grown)| (body, *grown))
        };
        hands::draw(those(true), 1.0, palette, list);
        hands::draw_gloved(those(false), palette, list);
        dust::draw(Record::recent(&record.impacts, now, 2.5), &site.look, list);
        dust::roll(Record::recent(&record.clouds, now, dust::ROLLING), &site.look, list);
        dust::spurt(Record::recent(&record.spurts, now, dust::SPURTING), place.nature, list);
        dust::splash(Record::recent(&record.splashes, now, 2.0), list);
        dust::shards(
            Record::recent(&record.shattered, now, 1.6).map(|(tick, age, it)| (tick, age, it.1)),
            place.nature,
            list,
        );
    }

    fn draw_dog(&self, take: &Take, now: f32, list: &mut DrawList) {
        let dog = take.record.dog(now);
        let is_close = list.camera.eye.distance(dog.position) < 8.0;
        let puppet = &self.dog[usize::from(is_close || list.quality > Quality::Low)];
        let head = dog.acting.head.lerp(dog.looking_at(list.camera.eye), dog.towards_us);
        let stance =
            Affine3A::from_rotation_translation(Quat::from_rotation_y(dog.heading), dog.position);
        let toy = take.things.iter().position(|(item, _)| *item == Item::Toy);
        let toy = toy.and_then(|toy| take.record.pose(toy, now)).unwrap_or(Affine3A::ZERO);
        let batch = match now >= take.marks.listing.start {
            true => puppet.draw(Puppet::yard(take.house.dog_house.pose), None, list),
            false => puppet.act(stance, Acting { head, ..dog.acting }, toy, list),
        };
        let head = batch.instances[Puppet::HEAD];
        let bird = take.things.iter().position(|(item, _)| *item == Item::Gear(Gear::Bird));
        let bird = bird.and_then(|bird| take.record.pose(bird, now));
        let heads =
            [head].into_iter().chain(bird.map(|pose| Instance::new(pose * Gear::birds_head())));
        self.helmet.iter().for_each(|helmet| helmet.draw(heads.clone(), list));
    }
}

/// Where each block is, and each part of the props' mesh.
fn poses(take: &Take, site: &Site, now: f32) -> [Vec<Affine3A>; 2] {
    let record = &take.record;
    let block = |(index, block)| {
        record.pose(index, now).unwrap_or_else(|| {
            let ((position, rotation), size) = (ranks::place(index, now), ranks::scale(block));
            Affine3A::from_scale_rotation_translation(Vec3::splat(size), rotation, position)
        })
    };
    let is_broken = |thing: usize| {
        record
            .shattered
            .iter()
            .any(|&(tick, (window, _))| window == thing && tick as f32 * TICK <= now)
    };
    let whole = (0..take.things.len()).filter(|&thing| is_a_prop(take.things[thing].0));
    let variants = whole
        .map(|thing| (thing, false))
        .chain(record.shattered.iter().map(|(_, (window, _))| (*window, true)));
    let prop = |(thing, broken)| {
        record.pose(thing, now).filter(|_| is_broken(thing) == broken).unwrap_or(Affine3A::ZERO)
    };
    [site.blocks.iter().enumerate().map(block).collect(), variants.map(prop).collect()]
}

/// What is left of the light under something that is on its way down.
fn daylight(record: &Record, at: Vec3, now: f32) -> Colour {
    let Some((span, target)) = record.shadow.filter(|(span, _)| span.contains(now)) else {
        return Colour::WHITE;
    };
    let radius = 0.5 + 4.5 * span.progress(now);
    Colour::WHITE * (1.0 - 0.8 * smooth(at.distance(target), radius + 1.0, radius - 1.0))
}
