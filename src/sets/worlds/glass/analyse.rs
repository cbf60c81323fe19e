//! Hands of glass take panes from the orrery. The error is one crack in the great window.

use glam::{Vec3, Vec4};

use super::light::{FLAME, Jewels, Slabs};
use super::limbs::draw_limbs;
use super::nave::{Nave, STONE};
use super::orrery;
use super::window::Cartoon;
use crate::camera::{Location, Role, Sight, Subject};
use crate::curve::smooth;
use crate::draw::{DrawList, Instance, Lamp, Material};
use crate::sets::SetContext;
use crate::sets::action::{Model, Specimen, Study};
use crate::sets::skin::{Coat, Skins};
use crate::sets::world::{Ground, Set};
use crate::site::{BLOCKS, Block};
use crate::time::SceneTime;

pub struct Chancel {
    pub nave: Nave,
    pub cartoons: Vec<Cartoon>,
}

impl Ground for Chancel {
    fn subject(&self, scene: &dyn Location, role: Role, at: SceneTime) -> Option<Subject> {
        match role.name {
            "ranks" | "audience" => Some(orrery::subject()),
            // The crack runs down the window, above and behind the wreck.
            "wreck" => Some(Subject::new(orrery::HUB, 11.0).facing(Vec3::Z, 0.3).above(0.8)),
            _ => scene.subject(role, at),
        }
    }

    fn obstruction(&self, scene: &dyn Location, role: Role, path: &[Sight]) -> f32 {
        scene.obstruction(role, path) + self.nave.obstruction(path)
    }
}

impl Set<Study<'_>> for Chancel {
    fn draw(&self, set: &SetContext, study: &Study, list: &mut DrawList) {
        let nave =
            Nave { crack: (set.since(set.scene, "error").max(0.0), study.alarm), ..self.nave };
        nave.draw(set, list);
        let seconds = set.at.script() - set.storyboard.scene(set.scene).whole().end;
        nave.shine_on(
            set,
            list.add(&orrery::BRASSWORK, STONE, orrery::rings(seconds).map(Instance::new)),
        );
        let sun = FLAME * smooth(nave.crack.0, 0.1, 0.0) * (1.0 + 0.3 * set.rhythm.beat(set.at));
        list.glow(orrery::HUB, 2.6, sun * 7.0);
        list.lamps
            .push(Lamp::new(orrery::HUB + Vec3::Z, 4.0, sun * 3.0).reaching(15.0).in_mist(0.1));

        // Whatever the shot is about shines, and the rest keep to the shadows.
        let waiting = if set.role.is_some_and(|role| matches!(role.name, "ranks" | "audience")) {
            0.9
        } else {
            0.22
        };
        let pane = |(index, (specimen, block)): (usize, (&Specimen, &Block))| {
            let is_misfit = f32::from(index == BLOCKS - 1) * specimen.placed;
            let brightness = waiting
                + 1.1 * specimen.studied
                + (1.25 - 1.0 * study.alarm - waiting) * specimen.placed;
            let tone = self.cartoons[block.region].tone;
            Instance::new(specimen.place)
                .glowing(brightness)
                .with_data(Vec4::new(tone, 0.1, 0.9 * is_misfit, 0.0), Vec4::Z * index as f32)
        };
        let panes = study.specimens.iter().zip(&set.site.blocks).enumerate().map(pane);
        let batch =
            list.add(set.site.block_meshes.at(list.quality), Material::opaque("glass/slab"), panes);
        nave.shine_on(set, batch).with(Slabs { face_axis: Vec3::Y, pieces_a_metre: 2.2 });

        let (jewels, mut skins) = (Jewels::of(set.palette()), Skins::default());
        let filmed = set.role.filter(|role| role.name == "specimen").map(|role| role.which);
        for (hand, body) in study.hands.bodies().enumerate() {
            let light = if filmed.is_some_and(|filmed| filmed != hand) { 0.12 } else { 1.0 };
            let colours = [jewels.main_jewel * 0.5 * light, jewels.light_jewel * light];
            skins.add(body, set.at.blend, Coat { colours, grown: study.interest, anchor: None });
        }
        draw_limbs(set, &nave, skins, list);
        let Model { drawing, place, drawn, standing } = study.model;
        let first = list.batches.len();
        drawing.draw(place, drawn, 0.3 * standing, set.palette().accent, list);
        // Only windows colour the sun here.
        list.batches[first..].iter_mut().for_each(|batch| batch.stains = false);
    }
}
