//! The one block of uniforms that every shader may read.

use bytemuck::{Pod, Zeroable};
use glam::camera::rh::{proj::opengl, view};
use glam::{Mat4, Vec2, Vec3, Vec4};
use miniquad::{UniformDesc, UniformType};

use super::targets::Targets;
use crate::draw::{DrawList, Image, Sphere};

/// Writes the struct, miniquad's description of it and its GLSL from one list, so that they agree.
macro_rules! uniforms {
    ($($(#[$doc:meta])* $name:ident: $rust:ty = $kind:ident $glsl:literal,)*) => {
        #[derive(Clone, Copy, Pod, Zeroable)]
        // Packed, so that a matrix's alignment leaves no padding at the end.
        #[repr(C, packed(4))]
        pub struct Uniforms {
            $($(#[$doc])* pub $name: $rust,)*
        }

        impl Uniforms {
            pub const GLSL: &str =
                concat!($("uniform ", $glsl, " ", stringify!($name), ";\n",)*);

            pub fn layout() -> Vec<UniformDesc> {
                vec![$(UniformDesc::new(stringify!($name), UniformType::$kind),)*]
            }
        }
    };
}

uniforms! {
    view_projection: Mat4 = Mat4 "mat4",
    earlier_view_projection: Mat4 = Mat4 "mat4",
    sun_projection: Mat4 = Mat4 "mat4",
    beacon_projection: Mat4 = Mat4 "mat4",
    /// The middle and the radius of where the beacon lights the mist.
    mist_sphere: Vec4 = Float4 "vec4",
    /// A colour over the picture, and how much of it.
    veil: Vec4 = Float4 "vec4",
    eye: Vec3 = Float3 "vec3",
    eye_right: Vec3 = Float3 "vec3",
    eye_up: Vec3 = Float3 "vec3",
    eye_forward: Vec3 = Float3 "vec3",
    /// Half the picture's size, one metre from the eye.
    half_extent: Vec2 = Float2 "vec2",
    /// The target's size in pixels.
    screen: Vec2 = Float2 "vec2",
    near_plane: f32 = Float1 "float",
    focus: f32 = Float1 "float",
    aperture: f32 = Float1 "float",
    time: f32 = Float1 "float",
    sun: Vec3 = Float3 "vec3",
    sunlight: Vec3 = Float3 "vec3",
    zenith: Vec3 = Float3 "vec3",
    horizon: Vec3 = Float3 "vec3",
    haze: Vec3 = Float3 "vec3",
    fill: Vec3 = Float3 "vec3",
    bounce: Vec3 = Float3 "vec3",
    fog: f32 = Float1 "float",
    mist: f32 = Float1 "float",
    mist_thinning: f32 = Float1 "float",
    clouds: f32 = Float1 "float",
    daylight: f32 = Float1 "float",
    beacon: Vec3 = Float3 "vec3",
    halo: Vec3 = Float3 "vec3",
    halo_light: Vec3 = Float3 "vec3",
    halo_arc: Vec3 = Float3 "vec3",
    halo_radius: f32 = Float1 "float",
    halo_sides: f32 = Float1 "float",
    halo_progress: f32 = Float1 "float",
    halo_core: f32 = Float1 "float",
    /// The width in metres of a texel of the shadow map.
    shadow_texel: f32 = Float1 "float",
    /// 0 where there are no shadows.
    shadow_taps: i32 = Int1 "int",
    /// The same width in the beacon's map; 0 where there is none.
    beacon_texel: f32 = Float1 "float",
    /// One over how far the ground's glow reaches; 0 where there is none.
    ground_glow_scale: f32 = Float1 "float",
    first_lamp: i32 = Int1 "int",
    first_ruler_mark: i32 = Int1 "int",
    ruler_start: Vec3 = Float3 "vec3",
    ruler_scale: Vec3 = Float3 "vec3",
    /// 1 while the stains are drawn.
    in_stains: f32 = Float1 "float",
    has_mirror: f32 = Float1 "float",
    has_defocus: f32 = Float1 "float",
    has_blur: f32 = Float1 "float",
    grade_shadows: Vec3 = Float3 "vec3",
    grade_highlights: Vec3 = Float3 "vec3",
    grade_saturation: f32 = Float1 "float",
    grade_contrast: f32 = Float1 "float",
    grade_vignette: f32 = Float1 "float",
    grade_embers: f32 = Float1 "float",
    lens_fringe: f32 = Float1 "float",
    lens_flare: f32 = Float1 "float",
    is_multisampled: f32 = Float1 "float",
    /// 1 while the mirror image is drawn.
    in_mirror: f32 = Float1 "float",
    /// 0, 1 or 2, from low to high.
    quality: i32 = Int1 "int",
    /// 1 while a material's alpha is free to hold distance.
    opaque: f32 = Float1 "float",
    first_instance: i32 = Int1 "int",
    parts: i32 = Int1 "int",
}

/// Shaders lose precision on large times, so theirs starts again after this many seconds.
const TIME_WRAPS: f32 = 3600.0;

impl Uniforms {
    pub fn new(list: &DrawList, targets: &Targets) -> Self {
        let ((width, height), shadow_size) = (targets.surfaces.size, targets.shadow.size.0);
        let (camera, air) = (&list.camera, &list.air);
        let shaded = list.shadows.unwrap_or(Sphere { centre: Vec3::ZERO, radius: 1.0 });
        let shadow_texel = 2.0 * shaded.radius / shadow_size as f32;
        let (beacon, misty) = (air.beacon().unwrap_or(air.sun), list.shafts.unwrap_or(shaded));
        let beacon_texel = 2.0 * misty.radius / targets.beacon_shadow.size.0 as f32;
        let if_made = |image, value| if list.makes(image) { value } else { 0.0 };
        Self {
            view_projection: camera.view_projection(list.aspect),
            earlier_view_projection: list
                .earlier_camera
                .unwrap_or(*camera)
                .view_projection(list.aspect),
            has_blur: list.makes(Image::Blurred).into(),
            grade_shadows: list.grade.shadows.0,
            grade_highlights: list.grade.highlights.0,
            grade_saturation: list.grade.saturation,
            grade_contrast: list.grade.contrast,
            grade_vignette: list.grade.vignette,
            grade_embers: list.grade.embers,
            lens_fringe: list.lens.fringe,
            lens_flare: list.lens.flare,
            sun_projection: shadow_projection(air.sun, shaded, shadow_texel),
            beacon_projection: shadow_projection(beacon, misty, beacon_texel),
            beacon,
            beacon_texel: if_made(Image::BeaconShadow, beacon_texel),
            mist_sphere: misty.centre.extend(misty.radius),
            mist: air.mist,
            mist_thinning: air.mist_thinning,
            ground_glow_scale: list.ground_glow.map_or(0.0, f32::recip),
            eye: camera.eye,
            eye_right: camera.right(),
            eye_up: camera.up(),
            eye_forward: camera.forward(),
            half_extent: camera.half_extent(list.aspect),
            screen: Vec2::new(width as f32, height as f32),
            near_plane: camera.near(),
            focus: camera.eye.distance(camera.target),
            aperture: camera.aperture,
            time: list.time % TIME_WRAPS,
            sun: air.sun,
            sunlight: air.sunlight.0,
            zenith: air.zenith.0,
            horizon: air.horizon.0,
            haze: air.haze.0,
            fill: air.fill.0,
            bounce: air.bounce.0,
            fog: air.fog,
            clouds: air.clouds,
            daylight: air.daylight,
            halo: air.halo.direction,
            halo_light: air.halo.light.0,
            halo_arc: air.halo.arc.0,
            halo_radius: air.halo.radius,
            halo_sides: air.halo.sides.into(),
            halo_progress: air.halo.progress,
            halo_core: air.halo.core,
            shadow_texel,
            shadow_taps: if list.makes(Image::Shadow) { list.quality.pick(0, 4, 6) } else { 0 },
            has_mirror: list.makes(Image::Mirror).into(),
            has_defocus: list.makes(Image::Defocused).into(),
            is_multisampled: targets.is_multisampled().into(),
            veil: list.veil.0.0.extend(list.veil.1),
            quality: list.quality as i32,
            ..Self::zeroed()
        }
    }

    /// The block, then a value for each parameter that a shader declares: 0 where none is given.
    pub fn followed_by(&self, declared: &[UniformDesc], given: &[(&str, Vec4)]) -> Vec<f32> {
        let mut block: Vec<f32> = bytemuck::cast_slice(std::slice::from_ref(self)).to_vec();
        for parameter in declared {
            let value = given.iter().find(|(name, _)| *name == parameter.name);
            let numbers = value.map_or(Vec4::ZERO, |(_, value)| *value).to_array();
            block.extend(&numbers[..parameter.uniform_type.size() / size_of::<f32>()]);
        }
        block
    }

    /// The view straight down on to the ground that glows, into a square of this many pixels.
    pub fn looking_down(self, side: u32) -> Self {
        const HEIGHT: f32 = 500.0;
        let (reach, eye) = (self.ground_glow_scale.recip(), Vec3::Y * HEIGHT);
        let projection =
            opengl::orthographic(-reach, reach, -reach, reach, 0.9 * HEIGHT, 1.1 * HEIGHT);
        Self {
            view_projection: projection * view::look_at_mat4(eye, Vec3::ZERO, Vec3::NEG_Z),
            eye,
            half_extent: Vec2::splat(reach / HEIGHT),
            screen: Vec2::splat(side as f32),
            fog: 0.0,
            ground_glow_scale: 0.0,
            ..self
        }
    }

    /// The view from under the floor. The picture is flipped too, which keeps the faces' winding.
    pub fn mirrored(self) -> Self {
        let flip = Vec3::new(1.0, -1.0, 1.0);
        Self {
            view_projection: Mat4::from_scale(flip) * self.view_projection * Mat4::from_scale(flip),
            eye: self.eye * flip,
            eye_right: self.eye_right * flip,
            eye_up: -self.eye_up * flip,
            eye_forward: self.eye_forward * flip,
            screen: (self.screen / 2.0).floor(),
            in_mirror: 1.0,
            has_mirror: 0.0,
            ..self
        }
    }
}

/// Moves in whole texels only, so that shadows' edges do not crawl when the subject moves.
fn shadow_projection(sun: Vec3, Sphere { centre, radius }: Sphere, texel: f32) -> Mat4 {
    let sun = sun.normalize_or(Vec3::ONE.normalize());
    let up = if sun.y.abs() > 0.99 { Vec3::Z } else { Vec3::Y };
    let view = view::look_at_mat4(Vec3::ZERO, -sun, up);
    let at = (view.transform_point3(centre) / texel).round() * texel;
    let reach = 4.0 * radius;
    opengl::orthographic(
        at.x - radius,
        at.x + radius,
        at.y - radius,
        at.y + radius,
        -at.z - reach,
        -at.z + reach,
    ) * view
}
