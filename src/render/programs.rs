//! Shaders, put together from the files in `data/shaders/`, and the states in which they draw.

use miniquad::{
    BlendFactor, BlendState, BlendValue, Comparison, CullFace, Equation, PipelineParams,
    RenderingBackend, ShaderError, ShaderId, ShaderMeta, ShaderSource, UniformBlockLayout,
};

use super::samplers::SAMPLERS;
use super::source::Source;
use super::uniforms::Uniforms;
use crate::assets::{self, Fault};
use crate::draw::{Blend, Material, Pass};

/// What is drawn. Each has a file that supplies `main` around a program's own functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Mesh,
    /// A mesh's depth and normals, unlit.
    Shape,
    Sprite,
    Screen,
    Overlay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Program {
    kind: Kind,
    name: &'static str,
}

/// How a draw call meets what is there already.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum State {
    Opaque,
    OpaqueBothSides,
    Translucent,
    TranslucentBothSides,
    /// Writes the distance in alpha, and no colour.
    DistanceOnly,
    /// With no depth test.
    Replace,
    /// Premultiplied, with no depth test.
    Over,
}

impl Program {
    pub fn screen(name: &'static str) -> Self {
        Self { kind: Kind::Screen, name }
    }

    pub fn sprite(name: &'static str) -> Self {
        Self { kind: Kind::Sprite, name }
    }

    pub fn overlay() -> Self {
        Self { kind: Kind::Overlay, name: "overlay" }
    }

    pub fn for_material(material: Material, pass: Pass) -> (Self, State) {
        let (kind, state) = match (pass, material.blend, material.two_sided) {
            (Pass::Focus, ..) => (Kind::Shape, State::DistanceOnly),
            (Pass::Shadow, ..) | (Pass::Shape, _, true) => (Kind::Shape, State::OpaqueBothSides),
            (Pass::Shape, ..) => (Kind::Shape, State::Opaque),
            (_, Blend::Opaque, false) => (Kind::Mesh, State::Opaque),
            (_, Blend::Opaque, true) => (Kind::Mesh, State::OpaqueBothSides),
            (_, Blend::Translucent, false) => (Kind::Mesh, State::Translucent),
            (_, Blend::Translucent, true) => (Kind::Mesh, State::TranslucentBothSides),
        };
        (Self { kind, name: material.shader }, state)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        fn names(folder: &'static str, strip: &'static str) -> impl Iterator<Item = &'static str> {
            assets::folder(folder)
                .filter_map(move |(path, _)| path.strip_prefix(strip)?.strip_suffix(".glsl"))
        }
        let materials = names("data/shaders/materials/", "data/shaders/materials/");
        let screens = names("data/shaders/post/", "data/shaders/").chain(["sky", "clouds"]);
        materials
            .flat_map(|name| [Kind::Mesh, Kind::Shape].map(|kind| Self { kind, name }))
            .chain(screens.map(Self::screen))
            .chain([Self::sprite("glow"), Self::sprite("puff"), Self::overlay()])
    }

    /// Its files, in the order in which they are joined.
    fn paths(self) -> Vec<String> {
        let own = self.name;
        let material = format!("materials/{own}");
        let names: &[&str] = match self.kind {
            Kind::Mesh | Kind::Shape => &["light", "mesh", "masonry", &material],
            Kind::Sprite => &["sprite", own],
            Kind::Screen => &["screen", own],
            Kind::Overlay => &[own],
        };
        let path = |name| format!("data/shaders/{name}.glsl");
        ["common", "air"].iter().chain(names).map(path).collect()
    }

    pub fn uses_any(self, paths: &[&str]) -> bool {
        self.paths().iter().any(|own| paths.contains(&own.as_str()))
    }

    fn source(self) -> Source {
        Source::read(
            if self.kind == Kind::Shape { "#define SHAPE_ONLY\n" } else { "" },
            self.paths(),
        )
    }

    pub fn compile(self, gl: &mut dyn RenderingBackend) -> Result<ShaderId, Fault> {
        let source = self.source();
        let [vertex, fragment] = &source.stages();
        let meta = ShaderMeta {
            uniforms: UniformBlockLayout { uniforms: Uniforms::layout() },
            images: SAMPLERS.map(|(name, _)| name.to_owned()).into(),
        };
        gl.new_shader(ShaderSource::Glsl { vertex, fragment }, meta).map_err(|error| match error {
            ShaderError::CompilationError { error_message: log, .. }
            | ShaderError::LinkError(log) => source.fault(&log),
            ShaderError::FFINulError(error) => source.fault(&error.to_string()),
        })
    }
}

impl State {
    pub fn is_translucent(self) -> bool {
        matches!(self, State::Translucent | State::TranslucentBothSides)
    }

    pub fn params(self) -> PipelineParams {
        let blend = |source, destination| BlendState::new(Equation::Add, source, destination);
        let blends = self.is_translucent() || self == State::Over;
        let over = blend(BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
        let colour = self != State::DistanceOnly;
        PipelineParams {
            cull_face: match self {
                State::Opaque | State::Translucent => CullFace::Back,
                _ => CullFace::Nothing,
            },
            depth_test: Comparison::LessOrEqual,
            depth_write: !matches!(self, State::Replace | State::Over),
            color_blend: blends.then_some(over),
            alpha_blend: blends.then_some(blend(BlendFactor::Zero, BlendFactor::One)),
            color_write: (colour, colour, colour, true),
            ..PipelineParams::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    /// Mesa forgives what other drivers do not, so the reference compiler has the last word.
    #[test]
    fn every_program_compiles_and_links_as_strict_glsl_330() {
        let folder = tempfile::tempdir().unwrap();
        let files = ["program.vert", "program.frag"].map(|name| folder.path().join(name));
        for program in Program::all() {
            for (file, source) in files.iter().zip(program.source().stages()) {
                assert!(
                    source.is_ascii(),
                    "{program:?}: some drivers refuse other characters, even in comments"
                );
                std::fs::write(file, source).unwrap();
            }
            let output = Command::new("glslangValidator").arg("-l").args(&files).output();
            let output = output.expect("glslangValidator is installed; scripts/test does that");
            assert!(
                output.status.success(),
                "{program:?}: {}",
                String::from_utf8_lossy(&output.stdout)
            );
        }
    }
}
