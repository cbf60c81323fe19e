//! The passes of a frame, as one table. The renderer draws what it says and [`DrawList::cost`] adds
//! it up, so a frame's cost is known without a GPU.

use super::{Batch, Blend, DrawList, Material, Quality};
use Draw::{Glows, LampMist, Meshes, Over, Overlay, Puffs, Replace, Sky};
use Image::*;

/// Draws into one image.
pub struct Pass {
    pub name: &'static str,
    when: fn(&DrawList) -> bool,
    pub into: Image,
    /// Its screen shaders' `picture`, `second_picture` and `third_picture`.
    pub reads: &'static [Image],
    pub draws: &'static [Draw],
}

#[rustfmt::skip]
static PASSES: &[Pass] = &[
    pass("shadow",         has_shadows,   Shadow,       &[],                    &[Meshes(Role::Shadow)]),
    pass("beacon shadow",  has_shafts,    BeaconShadow, &[],                    &[Meshes(Role::BeaconShadow)]),
    pass("stains",         has_stains,    Stains,       &[],                    &[Meshes(Role::Stain)]),
    pass("ground glow",    has_glow,      FromAbove,    &[],                    &[Meshes(Role::GroundGlow)]),
    pass("ground glow",    has_glow,      RawGlow,      &[FromAbove],           HALVE),
    pass("ground glow",    has_glow,      GroundGlow,   &[RawGlow],             HALVE),
    pass("shape",          has_shadows,   Shape,        &[],                    &[Meshes(Role::Shape)]),
    pass("occlusion",      has_shadows,   RawOcclusion, &[Shape, ShapeDepth],   &[Replace("post/occlusion")]),
    pass("occlusion blur", has_shadows,   Occlusion,    &[RawOcclusion, Shape], &[Replace("post/occlusion_blur")]),
    pass("clouds",         has_clouds,    RawClouds,    &[],                    &[Replace("clouds")]),
    pass("clouds",         has_clouds,    Clouds,       &[RawClouds],           &[Replace("post/cloud_blur")]),
    pass("mirror",         has_mirror,    Mirror,       &[],                    MIRRORED_WORLD),
    pass("behind glass",   has_glass,     Behind,       &[Clouds],              &[Meshes(Role::Behind), Sky, Glows]),
    pass("main",           always,        Surfaces,     &[Clouds, Behind],      WORLD),
    pass("mist",           is_outdoors,   RawMist,      &[Surfaces],            &[Replace("post/mist"), LampMist]),
    pass("mist",           is_indoors,    RawMist,      &[Surfaces],            &[Replace("post/smoke"), LampMist]),
    pass("mist blur",      above_low,     Mist,         &[RawMist],             &[Replace("post/mist_blur")]),
    pass("mist over",      above_low,     Scene,        &[Surfaces, Mist],      &[Replace("post/mist_over")]),
    pass("defocus",        has_defocus,   Defocused,    &[Scene],               &[Replace("post/defocus")]),
    pass("motion",         above_low,     Motion,       &[],                    &[Meshes(Role::Motion)]),
    pass("motion blur",    has_defocus,   Blurred,      &[Defocused, Scene, Motion], SMEAR),
    pass("motion blur",    is_sharp,      Blurred,      &[Scene, Scene, Motion], SMEAR),
    // The bright parts are halved again and again, then each level is added to the one above it.
    pass("bloom",          always,        Bloom(0),     &[Scene],               &[Replace("post/bloom_pick")]),
    pass("bloom",          always,        Bloom(1),     &[Bloom(0)],            HALVE),
    pass("bloom",          always,        Bloom(2),     &[Bloom(1)],            HALVE),
    pass("bloom",          always,        Bloom(3),     &[Bloom(2)],            HALVE),
    pass("bloom",          above_low,     Bloom(4),     &[Bloom(3)],            HALVE),
    pass("bloom",          above_low,     Bloom(5),     &[Bloom(4)],            HALVE),
    pass("bloom",          above_low,     Bloom(4),     &[Bloom(5)],            SPREAD),
    pass("bloom",          above_low,     Bloom(3),     &[Bloom(4)],            SPREAD),
    pass("bloom",          always,        Bloom(2),     &[Bloom(3)],            SPREAD),
    pass("bloom",          always,        Bloom(1),     &[Bloom(2)],            SPREAD),
    pass("flare",          has_flare,     Bloom(1),     &[Bloom(2)],            &[Over("post/flare")]),
    pass("mist over",      at_low,        Bloom(1),     &[RawMist],             &[Over("post/mist_in_bloom")]),
    pass("bloom",          always,        Bloom(0),     &[Bloom(1)],            SPREAD),
    pass("film",           always,        Output,       &[Scene, Bloom(0), Blurred], &[Replace("post/film"), Overlay]),
];

const WORLD: &[Draw] = &[
    Meshes(Role::Opaque),
    Meshes(Role::Backdrop),
    Sky,
    Meshes(Role::Translucent),
    Puffs,
    Glows,
    Meshes(Role::Focus),
];
const MIRRORED_WORLD: &[Draw] =
    &[Meshes(Role::MirroredOpaque), Sky, Meshes(Role::MirroredTranslucent), Puffs, Glows];
const SMEAR: &[Draw] = &[Replace("post/motion_blur")];
const HALVE: &[Draw] = &[Replace("post/bloom_down")];
const SPREAD: &[Draw] = &[Over("post/bloom_up")];

const fn pass(
    name: &'static str,
    when: fn(&DrawList) -> bool,
    into: Image,
    reads: &'static [Image],
    draws: &'static [Draw],
) -> Pass {
    Pass { name, when, into, reads, draws }
}

fn always(_: &DrawList) -> bool {
    true
}

fn above_low(list: &DrawList) -> bool {
    list.quality > Quality::Low
}

fn at_low(list: &DrawList) -> bool {
    list.quality == Quality::Low
}

/// Low quality makes do with the beacon's shadows.
fn has_shadows(list: &DrawList) -> bool {
    above_low(list) && list.shadows.is_some()
}

fn has_shafts(list: &DrawList) -> bool {
    list.shafts.is_some() && list.air.beacon().is_some()
}

fn has_stains(list: &DrawList) -> bool {
    has_shafts(list) && list.batches.iter().any(|batch| batch.stains)
}

fn has_glow(list: &DrawList) -> bool {
    list.ground_glow.is_some()
}

fn has_clouds(list: &DrawList) -> bool {
    list.air.daylight * list.air.clouds > 0.0
}

fn has_mirror(list: &DrawList) -> bool {
    above_low(list) && list.mirror
}

fn has_glass(list: &DrawList) -> bool {
    list.batches.iter().any(|batch| batch.refracts)
}

fn is_indoors(list: &DrawList) -> bool {
    list.air.is_indoors
}

fn is_outdoors(list: &DrawList) -> bool {
    !is_indoors(list)
}

fn has_flare(list: &DrawList) -> bool {
    list.lens.flare > 0.0
}

fn is_sharp(list: &DrawList) -> bool {
    above_low(list) && !has_defocus(list)
}

fn has_defocus(list: &DrawList) -> bool {
    above_low(list) && list.camera.aperture > 0.0
}

/// What passes hand on to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Image {
    /// Depth from the sun.
    Shadow,
    /// Depth from the beacon.
    BeaconShadow,
    /// The colour and the depth of the first thing that stains the beacon's light. Indoors it is
    /// black where nothing does, and alpha is how well the light shows in smoke.
    Stains,
    /// What lights the ground. Halved twice, it is `RawGlow` and then `GroundGlow`.
    FromAbove,
    RawGlow,
    GroundGlow,
    /// Normals, and nearness as in `Surfaces`.
    Shape,
    /// The depth buffer of `Shape`.
    ShapeDepth,
    RawOcclusion,
    Occlusion,
    RawClouds,
    Clouds,
    /// The scene from under the plane y = 0.
    Mirror,
    /// The scene without the batches that refract.
    Behind,
    /// Linear light. Alpha is nearness: the focus distance over the pixel's distance.
    Surfaces,
    /// The light in the air, and nearness.
    RawMist,
    Mist,
    /// `Surfaces` with the mist over them. At low quality it is `Surfaces` itself.
    Scene,
    Defocused,
    /// How far across the picture moving things have come, and their nearness.
    Motion,
    /// The scene with all its blur. Alpha is the radius of that.
    Blurred,
    /// Level 0 is half the size of the scene, and each further one half of that.
    Bloom(usize),
    /// The window, or a capture's picture.
    Output,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    /// One call for each batch that has this role.
    Meshes(Role),
    /// Behind all that has been drawn.
    Sky,
    Puffs,
    Glows,
    /// The light of each lamp in the mist.
    LampMist,
    /// A screen shader in place of what was there.
    Replace(&'static str),
    /// A screen shader whose premultiplied output is blended in.
    Over(&'static str),
    Overlay,
}

/// What a batch is drawn for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Shadow,
    BeaconShadow,
    Stain,
    GroundGlow,
    /// Depth and normals, for ambient occlusion.
    Shape,
    MirroredOpaque,
    MirroredTranslucent,
    /// To be seen through what refracts.
    Behind,
    Opaque,
    Backdrop,
    Translucent,
    /// How far away a translucent thing is, for depth of field.
    Focus,
    /// How far it has moved, for motion blur.
    Motion,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub draw_calls: usize,
    pub triangles: usize,
}

impl Cost {
    pub fn add(&mut self, triangles: usize) {
        self.draw_calls += usize::from(triangles > 0);
        self.triangles += triangles;
    }
}

impl Pass {
    /// Every row of the table, whatever its condition.
    pub fn all() -> impl Iterator<Item = &'static Pass> {
        PASSES.iter()
    }
}

impl DrawList {
    /// The passes that this frame takes, in order.
    pub fn passes(&self) -> impl Iterator<Item = &'static Pass> {
        PASSES.iter().filter(|pass| (pass.when)(self))
    }

    /// Whether some pass of this frame draws an image.
    pub fn makes(&self, image: Image) -> bool {
        self.passes().any(|pass| pass.into == image)
    }

    pub fn draws(&self, batch: &Batch, role: Role) -> bool {
        let (is_opaque, everywhere) =
            (batch.material.blend == Blend::Opaque, !batch.main_pass_only);
        let stands_out = is_opaque && !batch.material.is_backdrop;
        match role {
            _ if batch.material == Material::MOTION => role == Role::Motion,
            Role::Motion => false,
            Role::Shadow | Role::MirroredOpaque => stands_out && everywhere,
            Role::BeaconShadow => stands_out && everywhere && !batch.stains,
            Role::Shape => is_opaque && everywhere,
            Role::Stain => batch.stains,
            Role::GroundGlow => batch.lights_the_ground,
            Role::MirroredTranslucent => !is_opaque && everywhere,
            Role::Behind => is_opaque && everywhere && !batch.refracts,
            Role::Opaque => stands_out,
            Role::Backdrop => batch.material.is_backdrop,
            Role::Translucent => !is_opaque,
            Role::Focus => !is_opaque && everywhere && has_defocus(self),
        }
    }

    /// Draw calls and triangles, all passes counted.
    pub fn cost(&self) -> Cost {
        self.cost_of(self.passes())
    }

    pub fn cost_of<'a>(&self, passes: impl IntoIterator<Item = &'a Pass>) -> Cost {
        let mut cost = Cost::default();
        for &draw in passes.into_iter().flat_map(|pass| pass.draws) {
            match draw {
                Meshes(role) => (self.batches.iter().filter(|batch| self.draws(batch, role)))
                    .for_each(|batch| cost.add(batch.mesh.triangles() * batch.copies())),
                Sky => cost.add(2 * self.air.sky().iter().len()),
                Replace(_) | Over(_) => cost.add(2),
                Puffs => cost.add(2 * self.puffs.len()),
                Glows => cost.add(2 * self.glows.len()),
                LampMist => cost.add(2 * self.shining_lamps().len()),
                Overlay => cost.add(2 * self.overlay.quads.len()),
            }
        }
        cost
    }
}
