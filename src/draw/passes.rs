//! Which passes a frame takes and what each draws. The renderer follows this, so a frame's cost is
//! known without a GPU.

use super::{Batch, Blend, DrawList, Quality};

/// The passes that draw meshes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pass {
    /// Depth from the sun.
    Shadow,
    /// Depth and normals, for ambient occlusion.
    Shape,
    Mirror,
    Main,
    /// How far away translucent things are, for depth of field.
    Focus,
}

impl Pass {
    pub const ALL: [Pass; 5] = [Pass::Shadow, Pass::Shape, Pass::Mirror, Pass::Main, Pass::Focus];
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

impl Quality {
    /// How many times the picture is halved for bloom.
    pub fn bloom_levels(self) -> usize {
        self.pick(4, 6, 6)
    }
}

impl DrawList {
    pub fn takes(&self, pass: Pass) -> bool {
        let costly = self.quality > Quality::Low;
        match pass {
            Pass::Shadow => self.shadows.is_some(),
            Pass::Shape => costly && self.shadows.is_some(),
            Pass::Mirror => costly && self.mirror,
            Pass::Main => true,
            Pass::Focus => costly && self.camera.aperture > 0.0,
        }
    }

    pub fn has_clouds(&self) -> bool {
        self.air.daylight * self.air.clouds > 0.0
    }

    /// Rays are drawn only while their source is ahead.
    pub fn has_rays(&self) -> bool {
        let is_ahead = |beacon: glam::Vec3| beacon.dot(self.camera.forward()) > 0.5;
        self.quality > Quality::Low && self.air.beacon().is_some_and(is_ahead)
    }

    /// Draw calls and triangles, all passes counted.
    pub fn cost(&self) -> Cost {
        let mut cost = Cost::default();
        let mut screens = 2 * self.quality.bloom_levels()
            + usize::from(self.has_clouds())
            + usize::from(self.has_rays());
        for pass in Pass::ALL.into_iter().filter(|&pass| self.takes(pass)) {
            let drawn = self.batches.iter().filter(|batch| batch.is_in(pass));
            drawn.for_each(|batch| cost.add(batch.mesh.triangles() * batch.copies()));
            screens += match pass {
                Pass::Shadow => 0,
                Pass::Shape => 2,
                Pass::Mirror | Pass::Main | Pass::Focus => 1,
            };
            if matches!(pass, Pass::Mirror | Pass::Main) {
                cost.add(2 * self.puffs.len());
                cost.add(2 * self.glows.len());
            }
        }
        (0..screens).for_each(|_| cost.add(2));
        cost.add(2 * self.overlay.quads.len());
        cost
    }
}

impl Batch {
    pub fn is_in(&self, pass: Pass) -> bool {
        let opaque = self.material.blend == Blend::Opaque;
        match pass {
            Pass::Shadow | Pass::Shape => opaque && !self.main_pass_only,
            Pass::Mirror => !self.main_pass_only,
            Pass::Main => true,
            Pass::Focus => !opaque && !self.main_pass_only,
        }
    }
}
