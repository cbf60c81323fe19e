//! Shaders, put together from the files in `data/shaders/`, and the states in which they draw.

use std::collections::BTreeSet;

use miniquad::{
    BlendFactor, BlendState, BlendValue, Comparison, CullFace, Equation, PipelineParams,
    RenderingBackend, ShaderError, ShaderId, ShaderMeta, ShaderSource, UniformBlockLayout,
    UniformDesc,
};

use super::samplers::SAMPLERS;
use super::source::Source;
use super::uniforms::Uniforms;
use crate::assets::{self, Fault};
use crate::draw::{Air, Blend, Material, Quality, Role};

/// What is drawn. Each has a file that supplies `main` around a program's own functions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Kind {
    Mesh,
    /// A mesh's depth and normals, unlit.
    Shape,
    Sprite,
    Screen,
    /// Its own file has `main`.
    Whole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Program {
    kind: Kind,
    name: &'static str,
    /// Compiled with `LEAN` set, which leaves out what low quality does without.
    is_lean: bool,
}

/// A program that the driver has compiled.
pub struct Shader {
    pub id: ShaderId,
    /// The uniforms that its files declare.
    pub parameters: Vec<UniformDesc>,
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
    fn new(kind: Kind, name: &'static str) -> Self {
        Self { kind, name, is_lean: false }
    }

    /// Only the programs that fill the picture are worth compiling a second time.
    pub fn at(self, quality: Quality) -> Self {
        let is_dear = self.kind == Kind::Mesh || self.name == "post/film";
        Self { is_lean: is_dear && quality == Quality::Low, ..self }
    }

    pub fn screen(name: &'static str) -> Self {
        Self::new(Kind::Screen, name)
    }

    pub fn sprite(name: &'static str) -> Self {
        Self::new(Kind::Sprite, name)
    }

    pub fn overlay() -> Self {
        Self::new(Kind::Whole, "overlay")
    }

    pub fn lamp_mist() -> Self {
        Self::new(Kind::Whole, "lamp_mist")
    }

    pub fn for_material(material: Material, role: Role) -> (Self, State) {
        let (kind, state) = match (role, material.blend, material.two_sided) {
            (Role::Focus, ..) => (Kind::Shape, State::DistanceOnly),
            (Role::Shadow | Role::BeaconShadow | Role::Stain, ..) | (Role::Shape, _, true) => {
                (Kind::Shape, State::OpaqueBothSides)
            }
            (Role::Shape, ..) => (Kind::Shape, State::Opaque),
            (_, Blend::Opaque, false) => (Kind::Mesh, State::Opaque),
            (_, Blend::Opaque, true) => (Kind::Mesh, State::OpaqueBothSides),
            (_, Blend::Translucent, false) => (Kind::Mesh, State::Translucent),
            (_, Blend::Translucent, true) => (Kind::Mesh, State::TranslucentBothSides),
        };
        (Self::new(kind, material.shader), state)
    }

    /// The name of every file in `data/shaders/materials/`.
    pub fn materials() -> impl Iterator<Item = &'static str> {
        names("data/shaders/materials/", "data/shaders/materials/")
            .filter(|name| !name.starts_with("parts/"))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let screens =
            names("data/shaders/post/", "data/shaders/").chain(Air::SKIES).chain(["clouds"]);
        Self::materials()
            .flat_map(|name| [Kind::Mesh, Kind::Shape].map(|kind| Self::new(kind, name)))
            .chain(screens.map(Self::screen))
            .chain([Self::sprite("glow"), Self::sprite("puff"), Self::overlay(), Self::lamp_mist()])
            .flat_map(|it| BTreeSet::from([it, it.at(Quality::Low)]))
    }

    /// Its files, in the order in which they are joined.
    fn paths(self) -> Vec<String> {
        let own = self.name;
        let material = format!("materials/{own}");
        let names: &[&str] = match self.kind {
            Kind::Mesh | Kind::Shape => {
                &["varyings", "surface", "lamps", "shadows", "light", "mesh", &material]
            }
            Kind::Sprite => &["sprite", own],
            Kind::Screen => &["screen", "shadows", own],
            Kind::Whole => &["lamps", own],
        };
        let path = |name| format!("data/shaders/{name}.glsl");
        let mut paths: Vec<String> = ["common", "air"].iter().chain(names).map(path).collect();
        // A line such as `// Uses: masonry` puts files of `materials/parts/` before a program's own.
        let own = paths.pop().expect("a program has a file of its own");
        let uses = assets::text(&own).lines().filter_map(|line| line.strip_prefix("// Uses: "));
        let parts = uses.flat_map(str::split_whitespace);
        paths.extend(parts.map(|part| format!("data/shaders/materials/parts/{part}.glsl")));
        paths.push(own);
        paths
    }

    pub fn uses_any(self, paths: &[&str]) -> bool {
        self.paths().iter().any(|own| paths.contains(&own.as_str()))
    }

    fn source(self) -> Source {
        let shape_only = if self.kind == Kind::Shape { "#define SHAPE_ONLY\n" } else { "" };
        Source::read(&format!("{shape_only}const bool LEAN = {};\n", self.is_lean), self.paths())
    }

    pub fn compile(self, gl: &mut dyn RenderingBackend) -> Result<Shader, Fault> {
        let source = self.source();
        let [vertex, fragment] = &source.stages(Source::DIALECT);
        let parameters = source.parameters();
        let meta = ShaderMeta {
            uniforms: UniformBlockLayout {
                uniforms: [Uniforms::layout(), parameters.clone()].concat(),
            },
            images: SAMPLERS.map(|(name, _)| name.to_owned()).into(),
        };
        let compiled = gl.new_shader(ShaderSource::Glsl { vertex, fragment }, meta);
        compiled.map(|id| Shader { id, parameters }).map_err(|error| match error {
            ShaderError::CompilationError { error_message: log, .. }
            | ShaderError::LinkError(log) => source.fault(&log),
            ShaderError::FFINulError(error) => source.fault(&error.to_string()),
        })
    }
}

fn names(folder: &'static str, strip: &'static str) -> impl Iterator<Item = &'static str> {
    assets::folder(folder)
        .filter_map(move |(path, _)| path.strip_prefix(strip)?.strip_suffix(".glsl"))
}

impl State {
    pub fn is_translucent(self) -> bool {
        matches!(self, State::Translucent | State::TranslucentBothSides)
    }

    pub fn params(self) -> PipelineParams {
        let blend = |source, destination| BlendState::new(Equation::Add, source, destination);
        let (keep, take) = (
            blend(BlendFactor::Zero, BlendFactor::One),
            blend(BlendFactor::One, BlendFactor::Zero),
        );
        let over = blend(BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
        // No colour mask: it would outlast the draw call, and some drivers resolve samples through it.
        let (color_blend, alpha_blend) = match self {
            State::Translucent | State::TranslucentBothSides | State::Over => Some((over, keep)),
            State::DistanceOnly => Some((keep, take)),
            State::Opaque | State::OpaqueBothSides | State::Replace => None,
        }
        .unzip();
        PipelineParams {
            cull_face: match self {
                State::Opaque | State::Translucent => CullFace::Back,
                _ => CullFace::Nothing,
            },
            depth_test: Comparison::LessOrEqual,
            depth_write: !matches!(self, State::Replace | State::Over),
            color_blend,
            alpha_blend,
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
    fn every_program_compiles_and_links_as_strict_glsl_330_and_as_glsl_es_300() {
        let folder = tempfile::tempdir().unwrap();
        let files = ["program.vert", "program.frag"].map(|name| folder.path().join(name));
        let dialects = [Source::GLSL_330, Source::GLSL_ES_300];
        for (program, dialect) in Program::all().flat_map(|it| dialects.map(|each| (it, each))) {
            for (file, source) in files.iter().zip(program.source().stages(dialect)) {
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
                "{program:?} as {dialect}: {}",
                String::from_utf8_lossy(&output.stdout)
            );
        }
    }
}
