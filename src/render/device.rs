//! Draw calls. Every program sees the same uniforms and textures, and takes what it needs.

use std::ops::Range;

use glam::{Vec3, Vec4};
use miniquad::{PassAction, RenderingBackend, TextureId};

use super::compiled::Programs;
use super::first_draws::FirstDraws;
use super::framebuffer::{Makeup, Size, Target};
use super::programs::{Program, State};
use super::resident::{self, Buffers, Resident};
use super::rulers::Rulers;
use super::samplers::{Inputs, PerFrame, SAMPLERS};
use super::table::{Layout, Table};
use super::targets::Targets;
use super::uniforms::Uniforms;
use crate::draw::{Batch, Blend, Cost, DrawList, Image, Quality, Role, Texture, atlas};
use crate::mesh::{Finish, Mesh};
use crate::seed::Seed;

pub struct Device {
    pub context: Box<dyn RenderingBackend>,
    pub uniforms: Uniforms,
    pub inputs: Inputs,
    /// One white texel.
    pub blank: TextureId,
    /// Of the pass so far.
    pub cost: Cost,
    pub programs: Programs,
    pub resident: Resident,
    pub first_draws: FirstDraws,
    /// Of the target of the pass that is under way.
    makeup: Makeup,
    quality: Quality,
    table: Table,
    quad: Buffers,
    noise: TextureId,
    font: TextureId,
}

impl Device {
    pub fn new() -> Self {
        let mut context = miniquad::window::new_rendering_backend();
        let gl = &mut *context;
        let mut quad = Mesh::default();
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        quad.face(&corners.map(|(x, y)| Vec3::new(x, y, 0.0)), Finish::BLANK);
        let blank = gl.new_texture_from_rgba8(1, 1, &[255; 4]);
        Self {
            uniforms: bytemuck::Zeroable::zeroed(),
            inputs: Inputs::all(blank),
            blank,
            cost: Cost::default(),
            programs: Programs::new(gl),
            resident: Resident::default(),
            first_draws: FirstDraws::default(),
            makeup: Makeup::WINDOW,
            quality: Quality::High,
            table: Table::new(gl),
            quad: Buffers::upload(gl, &quad),
            noise: resident::upload_texture(gl, &noise()),
            font: resident::upload_texture(gl, atlas()),
            context,
        }
    }

    pub fn begin_frame(&mut self, list: &DrawList, targets: &Targets) -> Layout {
        self.programs.follow_edition();
        self.quality = list.quality;
        self.resident.evict(&mut *self.context, list.time);
        (self.uniforms, self.inputs) = (Uniforms::new(list, targets), Inputs::all(self.blank));
        // Bound even when unused: drivers object to a shadow sampler with a colour texture.
        self.inputs.shadow_map = targets.texture(Image::Shadow);
        self.inputs.beacon_map = targets.texture(Image::BeaconShadow);
        let lamps = list.shining_lamps();
        let rulers = Rulers::new(&lamps);
        let layout = self.table.fill(&mut *self.context, list, &lamps, &rulers);
        self.uniforms = Uniforms {
            first_lamp: layout.lamps.start as i32,
            first_ruler_mark: layout.first_ruler_mark as i32,
            ruler_start: rulers.start,
            ruler_scale: rulers.marks_per_metre,
            ..self.uniforms
        };
        layout
    }

    /// With no target, it draws to the window.
    pub fn begin_pass(&mut self, target: Option<Target>, window: Size, action: PassAction) {
        self.context.begin_pass(target.map(|target| target.pass), action);
        self.makeup = target.map_or(Makeup::WINDOW, |target| target.makeup);
        // miniquad knows nothing of a cropped target, and may be a pixel out about the window.
        let (width, height) = target.map_or(window, |target| target.size);
        self.context.apply_viewport(0, 0, width as i32, height as i32);
        self.context.apply_scissor_rect(0, 0, width as i32, height as i32);
    }

    /// Compiles one that is not in the picture, so that a mistake in it shows at once too.
    pub fn try_an_edited_program(&mut self) {
        self.programs.compile_next(&mut *self.context);
    }

    pub fn draw_batch(&mut self, batch: &Batch, role: Role, first_instance: usize) {
        if batch.copies() * batch.mesh.triangles() == 0 {
            return;
        }
        let gl = &mut *self.context;
        let buffers = self.resident.mesh(gl, &batch.mesh);
        let texture = batch.texture.as_ref().map(|texture| self.resident.texture(gl, texture));
        self.inputs.picture = texture.unwrap_or(self.blank);
        self.uniforms.opaque = f32::from(batch.material.blend == Blend::Opaque);
        self.uniforms.parts = batch.mesh.parts() as i32;
        let (program, state) = Program::for_material(batch.material, role);
        let copies = first_instance..first_instance + batch.copies();
        self.draw(program, state, buffers, copies, &batch.parameters);
    }

    /// Draws a quad for each of these instances. A rehearsal draws one, even of none.
    pub fn draw_quads(&mut self, program: Program, state: State, instances: Range<usize>) {
        let instances = if self.first_draws.is_rehearsing() { 0..1 } else { instances };
        if !instances.is_empty() {
            self.draw(program, state, self.quad, instances, &[]);
        }
    }

    fn draw(
        &mut self,
        program: Program,
        state: State,
        buffers: Buffers,
        copies: Range<usize>,
        parameters: &[(&str, Vec4)],
    ) {
        let program = program.at(self.quality);
        if !self.first_draws.admit((program, state, self.makeup)) {
            return;
        }
        let per_frame = PerFrame {
            instance_table: self.table.texture,
            noise_map: self.noise,
            font_map: self.font,
        };
        let textures = SAMPLERS.map(|(_, pick)| pick(&per_frame, &self.inputs));
        let gl = &mut *self.context;
        let declared = self.programs.apply(gl, program, state);
        gl.apply_bindings_from_slice(&[buffers.vertices], buffers.indices, &textures);
        self.uniforms.first_instance = copies.start as i32;
        let block = self.uniforms.followed_by(declared, parameters);
        gl.apply_uniforms_from_bytes(block.as_ptr().cast(), size_of_val(&*block));
        gl.draw(0, 3 * buffers.triangles as i32, copies.len() as i32);
        super::raw::write_depth(true);
        if self.first_draws.is_rehearsing() {
            super::raw::finish();
        }
        self.cost.add(buffers.triangles * copies.len());
    }
}

/// Random texels. Green repeats red at an offset, so that one fetch reads two layers of 3D noise.
fn noise() -> Texture {
    const SIZE: usize = 256;
    let mut stream = Seed(0).stream("noise");
    let values: Vec<u8> = (0..SIZE * SIZE).map(|_| stream.below(256) as u8).collect();
    let texel = |index: usize| {
        let at = |right: usize, down: usize| {
            values[(index / SIZE + down) % SIZE * SIZE + (index + right) % SIZE]
        };
        [at(0, 0), at(53, 29), at(101, 163), at(199, 71)]
    };
    Texture {
        width: SIZE as u32,
        height: SIZE as u32,
        rgba: (0..SIZE * SIZE).flat_map(texel).collect(),
    }
}
