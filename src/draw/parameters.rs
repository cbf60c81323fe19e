//! A material's parameters: a struct in Rust, and uniforms of the same names in its shader.

use glam::{Vec2, Vec3, Vec4};

use crate::colour::Colour;

/// Each parameter's name and value. A shader takes as many of the four numbers as it declares.
pub type Parameters = Vec<(&'static str, Vec4)>;

/// What a parameter may be.
pub trait Parameter {
    #[cfg(test)]
    const GLSL: &str;

    fn padded(self) -> Vec4;
}

macro_rules! parameter_types {
    ($($rust:ty as $glsl:literal: $padded:expr,)*) => {$(
        impl Parameter for $rust {
            #[cfg(test)]
            const GLSL: &str = $glsl;

            fn padded(self) -> Vec4 {
                $padded(self)
            }
        }
    )*};
}

parameter_types! {
    f32 as "float": Vec4::splat,
    Vec2 as "vec2": |it: Vec2| it.extend(0.0).extend(0.0),
    Vec3 as "vec3": |it: Vec3| it.extend(0.0),
    Colour as "vec3": |it: Colour| it.0.extend(0.0),
}

/// Declares the parameters of `data/shaders/materials/NAME.glsl`, and a test that the file has the
/// same ones.
macro_rules! parameters {
    ($visibility:vis struct $name:ident for $shader:literal {
        $($(#[$doc:meta])* $field:ident: $kind:ty,)*
    }) => {
        #[derive(Clone, Copy)]
        $visibility struct $name {
            $($(#[$doc])* $visibility $field: $kind,)*
        }

        impl From<$name> for $crate::draw::Parameters {
            fn from(it: $name) -> Self {
                vec![$((stringify!($field), $crate::draw::Parameter::padded(it.$field)),)*]
            }
        }

        #[test]
        #[allow(non_snake_case, reason = "the test is named after the struct")]
        fn $name() {
            let file = $crate::assets::text(concat!("data/shaders/materials/", $shader, ".glsl"));
            let fields = [$((<$kind as $crate::draw::Parameter>::GLSL, stringify!($field)),)*];
            assert_eq!(Vec::from_iter($crate::draw::declared_parameters(file)), fields);
        }
    };
}
pub(crate) use parameters;

/// The type and name in each line of a shader such as `uniform vec3 accent;`.
pub fn declared_parameters(shader: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = shader.lines().filter_map(|line| line.strip_prefix("uniform "));
    let declared = lines.filter_map(|rest| rest.split_once(';')?.0.split_once(' '));
    declared.filter(|(kind, _)| !kind.starts_with("sampler"))
}
