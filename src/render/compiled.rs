//! The programs on the GPU. When a file changes, each program that uses it is compiled again, and
//! keeps its last good shader if the driver refuses the new one.

use std::collections::{BTreeMap, HashMap};

use miniquad::{
    BufferLayout, Pipeline, RenderingBackend, UniformDesc, VertexAttribute, VertexFormat,
};

use super::programs::{Program, Shader, State};
use super::raw;
use crate::assets::{Edition, Fault};

pub struct Programs {
    /// The edition at launch, which compiles.
    first: Edition,
    followed: Edition,
    compiled: BTreeMap<Program, Compiled>,
    are_edits_tried: bool,
}

#[derive(Default)]
struct Compiled {
    shader: Option<Shader>,
    pipelines: HashMap<State, Pipeline>,
    /// How its files, as they are now, fared. None until they have been tried.
    outcome: Option<Result<(), Fault>>,
}

impl Programs {
    /// Compiles at once whatever is not embedded, so that a mistake shows before the work starts.
    pub fn new(gl: &mut dyn RenderingBackend) -> Self {
        let first = Edition::current();
        let changes = first.changes_since(Edition::embedded());
        let compile = |program: Program| {
            let shader = program.compile(gl).unwrap_or_else(|fault| fault.raise());
            (
                program,
                Compiled { shader: Some(shader), outcome: Some(Ok(())), ..Compiled::default() },
            )
        };
        let compiled = Program::all().filter(|it| it.uses_any(&changes)).map(compile).collect();
        Self { first, followed: first, compiled, are_edits_tried: true }
    }

    /// Notes which programs are out of date. Those in the picture are then the first to be renewed.
    pub fn follow_edition(&mut self) {
        let edition = Edition::current();
        if !edition.is(self.followed) {
            let changes = edition.changes_since(self.followed);
            let stale = self.compiled.iter_mut().filter(|(program, _)| program.uses_any(&changes));
            stale.for_each(|(_, compiled)| compiled.outcome = None);
            (self.followed, self.are_edits_tried) = (edition, false);
        }
    }

    /// Returns the parameters that the shader declares.
    pub fn apply(
        &mut self,
        gl: &mut dyn RenderingBackend,
        program: Program,
        state: State,
    ) -> &[UniformDesc] {
        let compiled = self.compiled.entry(program).or_default();
        compiled.renew(gl, program);
        let shader = compiled.shader.get_or_insert_with(|| {
            self.first.pinned(|| program.compile(gl).unwrap_or_else(|fault| fault.raise()))
        });
        let pipeline = compiled.pipelines.entry(state).or_insert_with(|| {
            let attributes = [
                VertexAttribute::new("a_position", VertexFormat::Float3),
                VertexAttribute::new("a_normal", VertexFormat::Float3),
                VertexAttribute::new("a_colour", VertexFormat::Float3),
                VertexAttribute::new("a_surface", VertexFormat::Float1),
                VertexAttribute::new("a_part", VertexFormat::Float1),
                VertexAttribute::new("a_data", VertexFormat::Float4),
            ];
            gl.new_pipeline(&[BufferLayout::default()], &attributes, shader.id, state.params())
        });
        gl.apply_pipeline(pipeline);
        raw::write_depth(!state.is_translucent());
        &shader.parameters
    }

    pub fn compile_next(&mut self, gl: &mut dyn RenderingBackend) {
        if !self.are_edits_tried {
            let is_tried =
                |it: &Program| self.compiled.get(it).is_some_and(|it| it.outcome.is_some());
            match Program::all().find(|program| !is_tried(program)) {
                Some(program) => self.compiled.entry(program).or_default().renew(gl, program),
                None => self.are_edits_tried = true,
            }
        }
    }

    /// Why a program is not as its files now have it.
    pub fn fault(&self) -> Option<&Fault> {
        self.compiled.values().find_map(|compiled| compiled.outcome.as_ref()?.as_ref().err())
    }
}

impl Compiled {
    fn renew(&mut self, gl: &mut dyn RenderingBackend, program: Program) {
        if self.outcome.is_none() {
            self.outcome = Some(program.compile(gl).map(|shader| {
                self.pipelines.drain().for_each(|(_, old)| gl.delete_pipeline(old));
                self.shader.replace(shader).into_iter().for_each(|old| gl.delete_shader(old.id));
            }));
        }
    }
}
