//! A party's greetings, on a sign in front of each lot. The signs pass them on, so that all are seen.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use crate::curve::{overshoot, smooth};
use crate::draw::{DrawList, Face, Instance, Material, lettering};
use crate::house::LOT_REACH;
use crate::mesh::Mesh;
use crate::mesh::shapes::Detail;
use crate::place::Place;
use crate::sets::places::outdoors::lot;
use crate::sets::places::trappings::Trapping;

/// Where one stands on its lot, and the middle, the width and the em of its writing.
const STAND: Vec3 = Vec3::new(-9.0, 0.0, LOT_REACH + 0.5);
const WRITING: Vec3 = Vec3::new(0.0, 1.75, 0.1);
const WIDTH: f32 = 3.3;
const EM: f32 = 0.7;
/// Seconds for which a sign holds a greeting.
const HOLD: f32 = 1.8;
/// The street scene keeps to these lots.
const SLOTS: usize = 8;

pub struct Placards {
    sign: Trapping,
    greetings: Vec<Arc<Mesh>>,
}

impl Placards {
    pub fn new(greetings: &[String], place: &'static Place) -> Option<Self> {
        let sign =
            Trapping::of(place, "placard", Detail::Near).filter(|_| !greetings.is_empty())?;
        let write = |text: &String| {
            // A long one goes on two lines, broken at the space nearest to its middle.
            let spaces = text.match_indices(' ').map(|(at, _)| at).filter(|_| text.len() > 12);
            let rows = match spaces.min_by_key(|at| at.abs_diff(text.len() / 2)) {
                Some(at) => vec![(&text[..at], 0.27), (&text[at + 1..], -0.27)],
                None => vec![(&text[..], 0.0)],
            };
            let (mut mesh, em) = (Mesh::default(), EM / (rows.len() as f32).sqrt());
            for (row, up) in rows {
                let letters = lettering(row, Face::Display, em, WIDTH, place.ink);
                mesh.add(&letters, Affine3A::from_translation(Vec3::Y * up));
            }
            Arc::new(mesh)
        };
        Some(Self { sign, greetings: greetings.iter().map(write).collect() })
    }

    /// They have `risen` out of the ground by this share of their height.
    pub fn draw(&self, now: f32, risen: f32, list: &mut DrawList) {
        let (turn, held) = ((now / HOLD) as usize, now % HOLD);
        let is_changing = self.greetings.len() > 1;
        let open = if is_changing {
            overshoot(held / 0.25) * smooth(held, HOLD, HOLD - 0.12)
        } else {
            1.0
        };
        let stand =
            Affine3A::from_translation(STAND) * Affine3A::from_scale(Vec3::splat(risen.max(1e-3)));
        let writing =
            Affine3A::from_translation(WRITING) * Affine3A::from_scale(Vec3::ONE.with_y(open));
        let signs = (0..SLOTS).map(|slot| (slot, lot(slot as i64) * stand));
        let frustum = list.frustum();
        let signs: Vec<_> =
            signs.filter(|(_, sign)| frustum.sees(sign.translation.into(), 4.0)).collect();
        self.sign.draw(signs.iter().map(|&(_, sign)| Instance::new(sign)), list);
        for (slot, sign) in signs {
            let words = &self.greetings[(turn + 5 * slot) % self.greetings.len()];
            list.add(words, Material::SOLID, [Instance::new(sign * writing).glowing(0.5)])
                .main_pass_only = true;
        }
    }
}
