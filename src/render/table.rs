//! All of a frame's instances in one float texture, uploaded once and read by every pass.
//!
//! Vertex attributes could place copies of a mesh, but not the separate parts within one.

use std::ops::Range;

use glam::Vec4;
use miniquad::{FilterMode, RenderingBackend, TextureId, TextureParams};

use super::raw;
use super::rulers::Rulers;
use crate::draw::{DrawList, Lamp, Sprite};

/// `instance_texel` in `common.glsl` has the same two numbers.
const TEXELS_PER_ENTRY: usize = 6;
const ENTRIES_PER_ROW: usize = 256;

type Entry = [Vec4; TEXELS_PER_ENTRY];

/// Where each kind of thing is in the table.
pub struct Layout {
    pub batches: Vec<usize>,
    pub puffs: Range<usize>,
    pub glows: Range<usize>,
    pub overlay: Range<usize>,
    pub lamps: Range<usize>,
    pub first_ruler_mark: usize,
}

pub struct Table {
    pub texture: TextureId,
    entries: Vec<Entry>,
}

impl Table {
    pub fn new(gl: &mut dyn RenderingBackend) -> Self {
        let (min_filter, mag_filter) = (FilterMode::Nearest, FilterMode::Nearest);
        let params = TextureParams {
            width: 1,
            height: 1,
            min_filter,
            mag_filter,
            ..TextureParams::default()
        };
        Self { texture: gl.new_texture_from_data_and_format(&[0; 4], params), entries: Vec::new() }
    }

    pub fn fill(
        &mut self,
        gl: &mut dyn RenderingBackend,
        list: &DrawList,
        lamps: &[Lamp],
        rulers: &Rulers,
    ) -> Layout {
        self.entries.clear();
        let batches = list.batches.iter().map(|batch| &batch.instances);
        let layout = Layout {
            batches: batches
                .map(|instances| {
                    self.extend(instances.iter().map(|&one| bytemuck::cast(one))).start
                })
                .collect(),
            puffs: self.extend(list.puffs.iter().map(sprite_entry)),
            glows: self.extend(list.glows.iter().map(sprite_entry)),
            overlay: self
                .extend(list.overlay.quads.iter().map(|&quad| padded(bytemuck::cast(quad)))),
            lamps: self.extend(lamps.iter().map(lamp_entry)),
            first_ruler_mark: self.extend(rulers.marks.into_iter().map(padded)).start,
        };
        let rows = self.entries.len() / ENTRIES_PER_ROW + 1;
        self.entries.resize(rows * ENTRIES_PER_ROW, Entry::default());
        raw::upload_floats(
            gl,
            self.texture,
            ENTRIES_PER_ROW * TEXELS_PER_ENTRY,
            self.entries.as_flattened(),
        );
        layout
    }

    fn extend(&mut self, entries: impl Iterator<Item = Entry>) -> Range<usize> {
        let first = self.entries.len();
        self.entries.extend(entries);
        first..self.entries.len()
    }
}

fn sprite_entry(sprite: &Sprite) -> Entry {
    let Sprite { position, radius, colour, opacity, streak } = *sprite;
    padded([position.extend(radius), colour.0.extend(opacity), streak.extend(0.0)])
}

fn lamp_entry(lamp: &Lamp) -> Entry {
    let (Lamp { position, radius, colour, reach, aim, cone, in_mist }, bounds) =
        (*lamp, lamp.bounds());
    [
        position.extend(radius),
        colour.0.extend(reach),
        aim.extend(cone),
        bounds.into(),
        Vec4::splat(in_mist),
        Vec4::ZERO,
    ]
}

fn padded([first, second, third]: [Vec4; 3]) -> Entry {
    [first, second, third, Vec4::ZERO, Vec4::ZERO, Vec4::ZERO]
}
