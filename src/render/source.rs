//! A shader's text, joined from several files, and the way back from its lines to theirs.

use miniquad::{UniformDesc, UniformType};

use super::uniforms::Uniforms;
use crate::assets::{self, Fault};
use crate::draw::declared_parameters;

/// OpenGL ES has no default for some of these, and desktop OpenGL ignores them.
const PRECISION: &str = "#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DShadow;
#endif
";

pub struct Source {
    /// What comes before the files, apart from the version and the stage.
    prelude: String,
    /// Paths and texts.
    files: Vec<(String, &'static str)>,
}

impl Source {
    pub const GLSL_330: &str = "330 core";
    /// WebGL2's language.
    pub const GLSL_ES_300: &str = "300 es";
    pub const DIALECT: &str =
        if cfg!(target_family = "wasm") { Self::GLSL_ES_300 } else { Self::GLSL_330 };

    pub fn read(defines: &str, paths: Vec<String>) -> Self {
        let files = paths.into_iter().map(|path| (assets::text(&path), path));
        Self {
            prelude: format!("{defines}{PRECISION}{}", Uniforms::GLSL),
            files: files.map(|(text, path)| (path, text)).collect(),
        }
    }

    /// The vertex shader and the fragment shader. A line has the same number in both.
    pub fn stages(&self, dialect: &str) -> [String; 2] {
        let parts = [self.prelude.as_str()].into_iter().chain(self.files.iter().map(|file| file.1));
        let body: String = parts.flat_map(str::lines).flat_map(|line| [line, "\n"]).collect();
        ["VERTEX", "FRAGMENT"].map(|stage| format!("#version {dialect}\n#define {stage}\n{body}"))
    }

    /// The uniforms that the files declare.
    pub fn parameters(&self) -> Vec<UniformDesc> {
        let describe = |(kind, name)| {
            let kind = match kind {
                "float" => UniformType::Float1,
                "vec2" => UniformType::Float2,
                "vec3" => UniformType::Float3,
                _ => return None,
            };
            Some(UniformDesc::new(name, kind))
        };
        self.files
            .iter()
            .flat_map(|(_, text)| declared_parameters(text))
            .filter_map(describe)
            .collect()
    }

    /// The first error in a driver's log. One with no line, as a linker's are, is put down to the
    /// last file. `#line` would be simpler, but Mesa forgets which file it named.
    pub fn fault(&self, log: &str) -> Fault {
        let is_error = |line: &&str| line.to_lowercase().contains("error");
        let complaint = log.lines().find(is_error).unwrap_or(log).trim();
        let (number, cause) = split_place(complaint).unwrap_or((0, complaint));
        let mut first = 3 + self.prelude.lines().count();
        for (path, text) in &self.files {
            let end = first + text.lines().count();
            if (first..end).contains(&number) {
                return Fault::new(path, Some(number - first + 1), cause);
            }
            first = end;
        }
        Fault::new(&self.files.last().expect("a program has a file of its own").0, None, cause)
    }
}

/// The line and the cause in `0:12(3): error: …` (Mesa), `0(12) : error C0000: …` (NVIDIA) or
/// `ERROR: 0:12: …` (AMD, Intel and Apple).
fn split_place(complaint: &str) -> Option<(usize, &str)> {
    let rest =
        complaint.trim_start_matches("ERROR: ").strip_prefix('0')?.strip_prefix([':', '('])?;
    let number = rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()?;
    Some((number, rest.split_once(": ")?.1.trim_start_matches("error: ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_driver_s_complaint_leads_to_the_file_s_own_line() {
        let files = [("a", "// no line end"), ("b", "first\nsecond\n"), ("c", "third\n")];
        let files = files.map(|(path, text)| (path.to_owned(), text)).into();
        let source = Source { prelude: "uniform float time;\n".into(), files };
        let n =
            source.stages(Source::DIALECT)[1].lines().position(|line| line == "second").unwrap()
                + 1;
        for (log, fault) in [
            (format!("0:1(1): warning: unused\n0:{n}(7): error: no x\n"), "b:2: no x"),
            (format!("0({n}) : error C1008: no x"), "b:2: error C1008: no x"),
            (format!("ERROR: 0:{}: 'x' : undeclared", n + 1), "c:1: 'x' : undeclared"),
            ("error: unresolved reference".into(), "c: error: unresolved reference"),
        ] {
            assert_eq!(source.fault(&log).to_string(), fault);
        }
    }
}
