//! Paint that floods each room, stands up in slices, and snaps into a tower with windows.

use std::sync::{Arc, LazyLock};

use glam::{Affine3A, FloatExt, Vec3};

use super::maze::{self, Laid, Solid};
use crate::colour::Colour;
use crate::curve::{decay, ease_out, ramp, smooth};
use crate::draw::{DrawList, Instance, Lamp, Material, Sphere};
use crate::grid::Rect;
use crate::mesh::Mesh;
use crate::sets::SetContext;
use crate::sets::action::Flood;
use crate::sets::world::{Ground, Set};
use crate::site::city::{CELL, CITY_REACH, WALL_HEIGHT, add_box, on_ground};
use crate::storyboard::SceneName::{Fill, Select};
use crate::time::SceneTime;

static SLICE: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let mut slice = Mesh::default();
    add_box(&mut slice, Rect { x: 0, z: 0, width: 1, depth: 1 });
    Arc::new(slice)
});

pub struct Towers;

impl Ground for Towers {}

impl Set<[Flood]> for Towers {
    fn draw(&self, set: &SetContext, floods: &[Flood], list: &mut DrawList) {
        let (site, at, now, paint) = (set.site, set.at, set.at.script(), Paint { set, floods });
        maze::surroundings(set, list);
        let Sphere { centre, radius } = list.camera.subject;
        list.shadows =
            Some(Sphere { centre, radius: (4.0 * radius).clamp(20.0, 1.5 * CITY_REACH) });

        // The walls step back for the paint, and in the end sink into the floor.
        let sunk = smooth(set.between((Fill, "skyline"), (Select, "first-pick")), 0.35, 0.95);
        let height = WALL_HEIGHT * (1.0 - 0.55 * smooth(now, 0.0, 3.0) - 0.43 * sunk);
        let glow = 1.0 - 0.35 * ramp(now, 0.0, 3.0) - 0.65 * sunk;
        maze::walls(site, Laid { moment: 2.0, height, glow }, list);
        maze::solids(site, list, |region| paint.solid(region, at));
        maze::closed_rooms(site, 2.0, 1.0 - 0.7 * smooth(now, 0.0, 4.0) - 0.3 * sunk, list);
        paint.light(now, list);
        paint.draw_slices(now, list);
        paint.draw_wireframes(at, list);
    }
}

struct Paint<'a> {
    set: &'a SetContext<'a>,
    floods: &'a [Flood],
}

impl Paint<'_> {
    /// Paint is richer while it is wet.
    fn wet_colour(&self, region: usize) -> Colour {
        let site = self.set.site;
        site.look.palette.shade(0.25 + 0.45 * site.plots[region].tone)
    }

    fn solid(&self, region: usize, at: SceneTime) -> Option<Solid> {
        let (Flood { start, full, snaps }, now) = (self.floods[region], at.script());
        let finished = Solid::finished(self.set.site, region);
        let (age, wet) = (now - snaps, self.wet_colour(region));
        (now > start).then(|| match age {
            ..0.0 => Solid {
                height: 0.02,
                colour: wet,
                glow: 0.3,
                flooded: (now - start) / (full - start),
                ..finished
            },
            _ => Solid {
                height: self.floods[region].height(finished.height, now),
                colour: wet.mix(finished.colour, smooth(age, 0.4, 2.2)),
                glow: finished.glow
                    + 0.3 * decay(age, 0.4)
                    + 0.04 * self.set.rhythm.melody(self.set.scene, at),
                ..finished
            },
        })
    }

    /// Wet paint lights the walls around it, and flares as it snaps. Then the windows take over.
    fn light(&self, now: f32, list: &mut DrawList) {
        let (site, palette) = (self.set.site, self.set.palette());
        for (index, (region, flood)) in site.maze.regions.iter().zip(self.floods).enumerate() {
            let age = now - flood.snaps;
            let (snapped, dry) = (smooth(age, 0.0, 0.1), smooth(age, 0.2, 1.6));
            let paint = self.wet_colour(index).mix(palette.accent, 0.35 + 0.5 * snapped).evened();
            let wet =
                smooth(now, flood.start, flood.start + 0.4) * (1.0 + 3.0 * snapped) * (1.0 - dry);
            let lived_in = f32::from(index % 3 == 0) * dry;
            let colour = paint * 1.7 * wet + palette.accent.evened() * 4.5 * lived_in;
            let radius = (0.45 * (region.area as f32).sqrt() * CELL).clamp(0.8, 1.6);
            let place = on_ground(region.centroid) + Vec3::Y * (0.9 - 0.4 * dry);
            list.lamps.push(Lamp::new(place, radius, colour).reaching(3.6 * radius).in_mist(0.25));
        }
    }

    fn draw_slices(&self, now: f32, list: &mut DrawList) {
        let (site, frustum) = (self.set.site, list.frustum());
        let mut slices = Vec::new();
        for (index, (region, flood)) in site.maze.regions.iter().zip(self.floods).enumerate() {
            let colour = self.wet_colour(index);
            let in_view = frustum
                .sees(on_ground(region.bounds.centre()), region.bounds.size().length() * CELL);
            for slice in region.slices.iter().filter(|_| in_view && now < flood.snaps) {
                let age = now - flood.start.lerp(flood.full, slice.complete_at) - 0.15;
                if age > 0.0 {
                    let stripe = f32::from(slice.rect.z / 3 % 2);
                    let size = slice.rect.size() * CELL;
                    let scale = Vec3::new(
                        size.x,
                        Flood::SLICE_HEIGHT * ease_out(age / 0.35) * (1.0 - 0.12 * stripe),
                        size.y,
                    );
                    let transform = Affine3A::from_translation(on_ground(slice.rect.min()))
                        * Affine3A::from_scale(scale);
                    let glow = 0.15 + 1.2 * decay(age, 0.15);
                    slices.push(
                        Instance::new(transform)
                            .tinted(colour * (1.0 - 0.15 * stripe))
                            .glowing(glow),
                    );
                }
            }
        }
        slices.truncate(list.quality.pick(3000, 12_000, 12_000));
        list.add(&SLICE, Material::SOLID, slices).main_pass_only = true;
    }

    /// For a moment, each new solid shows the few triangles that it is made of.
    fn draw_wireframes(&self, at: SceneTime, list: &mut DrawList) {
        let site = self.set.site;
        let wireframe = |region: usize| {
            let age = at.script() - self.floods[region].snaps;
            let solid = self.solid(region, at).filter(|_| (0.0..1.8).contains(&age));
            let glow = 3.0 * (1.0 - smooth(age, 0.2, 1.8));
            solid.map_or(Instance::hidden(), |solid| {
                Solid { colour: site.look.palette.accent, glow, ..solid }.instance()
            })
        };
        list.add(
            &site.city().shards,
            Material::translucent("neon/wireframe"),
            (0..self.floods.len()).map(wireframe),
        )
        .main_pass_only = true;
    }
}
