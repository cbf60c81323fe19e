//! What each breed looks like, and the clay that its body, head, ears and tail are made of.
//!
//! Dogs face +z. They are puppies in proportion: mostly head.

use glam::{Affine3A, Vec3};

use super::Breed;
use super::finishes::*;
use crate::colour::Colour;
use crate::mesh::clay::Clay;
use crate::mesh::shapes::*;
use crate::mesh::{Finish, Mesh, Surface};
use crate::seed::Seed;

const SIDES: [f32; 2] = [-1.0, 1.0];

#[derive(Clone, Copy, PartialEq)]
enum Ears {
    /// Hanging down this far.
    Floppy(f32),
    /// Standing up this high.
    Pricked(f32),
}

#[derive(Clone, Copy)]
enum Tail {
    Whip,
    Curl,
    Puff,
}

#[derive(Clone, Copy)]
pub struct Build {
    breed: Breed,
    sits: bool,
    /// The belly's height.
    leg: f32,
    /// The chest's radius.
    girth: f32,
    /// From the middle of the back to the shoulders.
    reach: f32,
    snout: f32,
    ears: Ears,
    tail: Tail,
    coat: Colour,
    /// Chest, paws and muzzle.
    bib: Colour,
    /// Ears and markings.
    points: Colour,
}

impl Breed {
    pub(super) fn build(self) -> Build {
        use {Ears::*, Tail::*};
        #[rustfmt::skip]
        let (sits, leg, girth, reach, snout, ears, tail, colours) = match self {
            Breed::Beagle    => (true,  0.24, 0.18, 0.18, 0.10, Floppy(0.19),  Whip, [0xc8843e, 0xf6eee0, 0x7a4522]),
            Breed::Corgi     => (false, 0.10, 0.20, 0.22, 0.10, Pricked(0.24), Puff, [0xe6963c, 0xfaf2e4, 0xdc8832]),
            Breed::Dachshund => (false, 0.10, 0.15, 0.36, 0.17, Floppy(0.20),  Whip, [0x7c3c20, 0xc47c42, 0x542816]),
            Breed::Dalmatian => (false, 0.30, 0.17, 0.20, 0.12, Floppy(0.14),  Whip, [0xf4f0e8, 0xf4f0e8, 0x2c282c]),
            Breed::Husky     => (true,  0.28, 0.20, 0.20, 0.11, Pricked(0.18), Curl, [0x5c6272, 0xf4f2ee, 0x484c5a]),
            Breed::Poodle    => (false, 0.33, 0.13, 0.18, 0.14, Floppy(0.17),  Puff, [0xdca480, 0xecc4a4, 0xf8e2c8]),
            Breed::Pug       => (true,  0.16, 0.21, 0.14, 0.00, Floppy(0.09),  Curl, [0xdcba88, 0xe8d0a8, 0x4c3a34]),
            Breed::Sheepdog  => (false, 0.18, 0.25, 0.19, 0.06, Floppy(0.17),  Puff, [0xf2ecdf, 0xf2ecdf, 0x7c8290]),
        };
        let [coat, bib, points] = colours.map(Colour::hex);
        Build { breed: self, sits, leg, girth, reach, snout, ears, tail, coat, bib, points }
    }
}

impl Build {
    fn chest(&self) -> Vec3 {
        Vec3::new(0.0, self.leg + self.girth, if self.sits { 0.08 } else { self.reach })
    }

    fn rump(&self) -> Vec3 {
        let height = if self.sits { self.girth } else { self.leg + self.girth };
        Vec3::new(0.0, height, -self.reach * if self.sits { 0.6 } else { 1.0 })
    }

    /// Where the head turns.
    pub fn neck(&self) -> Vec3 {
        self.chest() + Vec3::new(0.0, self.girth * 0.75 + 0.04, 0.07)
    }

    /// The middle of the head, from the neck.
    pub const SKULL: Vec3 = Vec3::new(0.0, 0.17, 0.03);

    pub fn tail_root(&self) -> Vec3 {
        self.rump() + Vec3::new(0.0, if self.sits { -0.45 } else { 0.4 }, -0.8) * self.girth
    }

    /// Where the ear on the +x side joins, from the middle of the head.
    pub fn ear_root(&self) -> Vec3 {
        match self.ears {
            Ears::Floppy(_) => Vec3::new(0.175, 0.135, -0.01),
            Ears::Pricked(_) => Vec3::new(0.125, 0.14, -0.02),
        }
    }

    /// How far the ears swing, in radians.
    pub fn ear_swing(&self) -> f32 {
        if matches!(self.ears, Ears::Floppy(_)) { 0.7 } else { -0.25 }
    }

    /// Where the tongue hangs, from the middle of the head.
    pub fn mouth(&self) -> Vec3 {
        Vec3::new(0.0, -0.125, 0.17 + self.snout * 0.85)
    }

    pub fn body(&self, detail: Detail) -> Mesh {
        let Build { girth, coat, bib, points, .. } = *self;
        let (chest, rump) = (self.chest(), self.rump());
        let shin = (girth * 0.36).max(0.05);
        let mut clay = Clay::new(0.06);
        clay.sausage(coat, rump.into(), chest.into(), girth * 0.92);
        clay.lump(coat, chest.into(), [girth; 3]);
        clay.sausage(coat, chest.into(), self.neck().into(), 0.115);
        for x in SIDES.map(|side| side * girth * 0.56) {
            let fore = chest.z + if self.sits { 0.11 } else { 0.03 };
            clay.sausage(coat, [x, chest.y - 0.05, chest.z + 0.03], [x, shin, fore], shin);
            clay.lump(bib, [x, 0.045, fore + 0.03], [shin * 1.15, 0.05, shin * 1.45]);
            if self.sits {
                clay.lump(coat, [x * 1.35, 0.13, rump.z + 0.03], [0.1, 0.135, 0.15]);
                clay.lump(bib, [x * 1.9, 0.045, rump.z + 0.16], [0.062, 0.048, 0.1]);
            } else {
                clay.lump(
                    coat,
                    [x, rump.y - 0.04, rump.z],
                    [girth * 0.5, girth * 0.75, girth * 0.65],
                );
                clay.sausage(
                    coat,
                    [x, rump.y - 0.08, rump.z - 0.02],
                    [x * 1.15, shin, rump.z - 0.06],
                    shin,
                );
                clay.lump(bib, [x * 1.15, 0.045, rump.z - 0.03], [shin * 1.15, 0.05, shin * 1.45]);
            }
        }
        let front = chest + Vec3::new(0.0, -0.02, girth * 0.8);
        clay.patch(bib, front.into(), [girth * 0.62, girth * 1.15, girth * 0.6]);
        clay.patch(bib, [0.0; 3], [0.8, self.leg * 0.45 + 0.03, 1.2]);

        let chance = &mut Seed(0).stream(self.breed.name());
        let mut on_skin = |clay: &Clay| {
            clay.skin_near(rump.lerp(chest, chance.range(-0.2, 1.2)) + chance.direction() * girth).0
        };
        match self.breed {
            Breed::Beagle => {
                let saddle = rump.midpoint(chest) + Vec3::new(0.0, 0.1, -0.13);
                clay.patch(Colour::hex(0x342a28), saddle.into(), [0.26, 0.17, 0.17]);
            }
            Breed::Dalmatian => {
                for spot in 0..26 {
                    clay.patch(
                        points,
                        on_skin(&clay).into(),
                        [0.032 + 0.008 * (spot % 3) as f32; 3],
                    );
                }
            }
            Breed::Poodle => {
                clay.sharpen(0.025);
                curls(&mut clay, points, chest, 0.22, 26);
                for (x, z) in
                    SIDES.into_iter().flat_map(|x| [(x, chest.z + 0.03), (x, rump.z - 0.05)])
                {
                    clay.lump(points, [x * 0.095, 0.14, z], [0.078, 0.07, 0.082]);
                }
            }
            Breed::Sheepdog => {
                let tufts: Vec<Vec3> = (0..48).map(|_| on_skin(&clay)).collect();
                clay.sharpen(0.025);
                for tuft in tufts {
                    clay.lump(coat, (tuft * Vec3::new(0.9, 0.94, 1.0)).into(), [0.06, 0.11, 0.06]);
                }
                clay.patch(points, rump.into(), [0.5, 0.38, 0.36]);
            }
            _ => {}
        }
        clay.mesh(detail.pick(0.024, 0.075), Surface::Fabric)
    }

    /// Around the middle of the head.
    fn skull(&self) -> Clay {
        let Build { snout, coat, bib, points, .. } = *self;
        let muzzle = if self.breed == Breed::Pug { points } else { bib };
        let cheeks = if matches!(self.ears, Ears::Pricked(_)) { bib } else { coat };
        let mut clay = Clay::new(0.05);
        clay.lump(coat, [0.0; 3], [0.22, 0.2, 0.2]);
        clay.sausage(muzzle, [0.0, -0.05, 0.12], [0.0, -0.045, 0.15 + snout], 0.072);
        clay.sausage(muzzle, [0.0, -0.13, 0.08], [0.0, -0.14, 0.12 + snout * 0.8], 0.042);
        for side in SIDES {
            clay.lump(cheeks, [side * 0.105, -0.07, 0.04], [0.108, 0.095, 0.115]);
            clay.lump(muzzle, [side * 0.042, -0.072, 0.16 + snout], [0.052, 0.046, 0.055]);
        }
        if cheeks == bib {
            clay.patch(bib, [0.0, -0.11, 0.1], [0.25, 0.12, 0.22]);
        }
        let mut around_eyes = |colour, y, size| {
            SIDES.into_iter().for_each(|side| clay.patch(colour, [side * 0.095, y, 0.16], size))
        };
        match self.breed {
            Breed::Husky => around_eyes(bib, 0.03, [0.072, 0.095, 0.09]),
            Breed::Pug => around_eyes(points.mix(coat, 0.3), 0.03, [0.066, 0.066, 0.08]),
            Breed::Dachshund => around_eyes(bib, 0.115, [0.032, 0.022, 0.06]),
            Breed::Beagle | Breed::Corgi => clay.patch(bib, [0.0, 0.04, 0.16], [0.034, 0.19, 0.14]),
            Breed::Dalmatian => {
                clay.patch(points.mix(coat, 0.25), [0.11, 0.045, 0.15], [0.07, 0.08, 0.09]);
                for spot in [[-0.08, 0.16, 0.09], [-0.19, -0.06, 0.11], [0.03, 0.19, -0.06]] {
                    clay.patch(points, spot, [0.03; 3]);
                }
            }
            Breed::Poodle => {
                clay.sharpen(0.02);
                curls(&mut clay, points, Vec3::new(0.0, 0.19, -0.01), 0.17, 22);
            }
            Breed::Sheepdog => {
                clay.sharpen(0.02);
                for side in SIDES {
                    clay.lump(coat, [side * 0.085, -0.11, 0.2], [0.04, 0.075, 0.045]);
                    clay.lump(coat, [side * 0.19, -0.13, 0.07], [0.045, 0.09, 0.06]);
                }
                for x in [-0.15, -0.08, 0.0, 0.08, 0.15] {
                    clay.lump(
                        coat,
                        [x, 0.135 - 0.1 * f32::abs(x), 0.17 - x * x * 2.0],
                        [0.04, 0.06, 0.06],
                    );
                }
            }
        }
        clay
    }

    pub fn head(&self, detail: Detail) -> Mesh {
        let mut kit = Kit::for_close_ups(Detail::Near);
        kit.mesh = self.skull().mesh(detail.pick(0.017, 0.06), Surface::Fabric);
        let nose = ellipsoid([0.046, 0.033, 0.032]).at(0.0, -0.012, 0.212 + self.snout);
        kit.put(paint(0x231c20), nose);
        kit.mesh
    }

    /// How far the eyes are above the middle of the head.
    pub const EYE_HEIGHT: f32 = 0.04;

    /// Both eyes, level with the origin so that they can blink.
    pub fn eyes(&self, detail: Detail) -> Mesh {
        let (socket, normal) = self.skull().skin_near(Vec3::new(0.098, Self::EYE_HEIGHT, 0.18));
        let size = if self.breed == Breed::Pug { 0.043 } else { 0.035 };
        let centre = (socket - normal * 0.012).with_y(0.0);
        let mut kit = Kit::for_close_ups(Detail::Near);
        kit.pair(paint(0x161216), ellipsoid([size, size * 1.15, size]).at(centre.x, 0.0, centre.z));
        for side in SIDES.into_iter().filter(|_| detail == Detail::Near) {
            let glint = centre * Vec3::new(side, 1.0, 1.0) + Vec3::new(0.25, 0.45, 0.82) * size;
            let light = Finish(Colour::WHITE * 0.35, Surface::Lamp);
            kit.put(light, ball(0.0095).at(glint.x, glint.y, glint.z));
        }
        kit.mesh
    }

    /// The ear on one side, -1 or 1, around its root.
    pub fn ear(&self, side: f32, detail: Detail) -> Mesh {
        let mut clay = Clay::new(if self.breed == Breed::Poodle { 0.02 } else { 0.04 });
        match self.ears {
            Ears::Floppy(drop) if self.breed == Breed::Poodle => {
                clay.lump(self.points, [side * 0.05, -0.05, 0.0], [0.05, 0.07, 0.06]);
                curls(&mut clay, self.points, Vec3::new(side * 0.09, -drop, 0.0), 0.11, 14);
            }
            Ears::Floppy(drop) => {
                clay.lump(self.points, [side * 0.025, 0.0, 0.01], [0.06, 0.04, 0.065]);
                clay.lump(
                    self.points,
                    [side * 0.075, -drop * 0.72, 0.02],
                    [0.04, drop * 0.85, 0.05 + drop * 0.24],
                );
            }
            Ears::Pricked(height) => {
                for step in [0.0, 0.25, 0.5, 0.75] {
                    let width = 0.088 * (1.0 - step * step * 1.1);
                    clay.lump(
                        self.points,
                        [side * step * 0.1, step * height, 0.0],
                        [width, 0.055, 0.032],
                    );
                }
                let lining = [side * 0.04, height * 0.38, 0.045];
                clay.patch(Colour::hex(0xf0bcac), lining, [0.045, height * 0.38, 0.04]);
            }
        }
        clay.mesh(detail.pick(0.02, 0.05), Surface::Fabric)
    }

    /// Around its root.
    pub fn tail(&self, detail: Detail) -> Mesh {
        let mut clay = Clay::new(0.02);
        let (bends, radius): (&[[f32; 2]], f32) = match self.tail {
            Tail::Whip => (&[[0.0, 0.0], [0.06, -0.12], [0.17, -0.19], [0.3, -0.2]], 0.034),
            Tail::Curl => {
                (&[[0.0, 0.0], [0.07, -0.13], [0.2, -0.17], [0.27, -0.09]], self.leg * 0.22)
            }
            Tail::Puff => (&[[0.0, 0.0], [self.leg * 0.6, -0.12]], 0.03),
        };
        let [tip_y, tip_z] = bends[bends.len() - 1];
        for pair in bends.windows(2) {
            let colour = if self.breed == Breed::Sheepdog { self.points } else { self.coat };
            clay.sausage(
                colour,
                [0.0, pair[0][0], pair[0][1]],
                [0.0, pair[1][0], pair[1][1]],
                radius,
            );
        }
        match self.tail {
            Tail::Puff => curls(&mut clay, self.points, Vec3::new(0.0, tip_y, tip_z), 0.09, 6),
            _ => clay.patch(self.bib, [0.0, tip_y, tip_z], [0.09; 3]),
        }
        clay.mesh(detail.pick(0.02, 0.05), Surface::Fabric)
    }

    /// Puts a collar with a tag on the body.
    pub fn collar(&self, kit: &mut Kit, colour: Colour) {
        let worn = Affine3A::from_translation(self.neck() - Vec3::Y * 0.025)
            * Affine3A::from_rotation_x(0.35);
        let radius = 0.07 + self.girth.max(0.17) * 0.42;
        kit.put(Finish(colour, Surface::Paint), ring(radius, 0.028).moved(worn));
        kit.put(
            brass(),
            disc(0.038, 0.016).pitched(-0.6).at(0.0, -0.035, radius + 0.045).moved(worn),
        );
    }
}

/// A bobbly ball of wool.
fn curls(clay: &mut Clay, colour: Colour, centre: Vec3, radius: f32, count: usize) {
    clay.lump(colour, centre.into(), [radius * 0.75; 3]);
    for index in 0..count {
        let y = 1.0 - (2 * index + 1) as f32 / count as f32;
        let around = glam::Vec2::from_angle(index as f32 * 2.4) * (1.0 - y * y).sqrt();
        let curl = centre + Vec3::new(around.x, y, around.y) * radius * 0.68;
        clay.lump(colour, curl.into(), [radius * 0.36; 3]);
    }
}
