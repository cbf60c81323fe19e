//! A dog and its toy as one jointed mesh, and how they move when left to themselves.

mod fetch;

use std::f32::consts::PI;
use std::sync::{Arc, Mutex, Weak};

use glam::{Affine3A, EulerRot, Quat, Vec3};

use super::breeds::Build;
use super::finishes::cloth;
use super::{Breed, Dog};
use crate::colour::Colour;
use crate::curve::{ramp, window};
use crate::draw::{Batch, DrawList, Instance, Material, Sphere};
use crate::house::Pose;
use crate::mesh::shapes::{Detail, Kit, ellipsoid};
use crate::mesh::{Mesh, Vertex};
use crate::seed::Seed;

/// Where the dog and the toy are, in front of their dog house.
const DOG_PLACE: Vec3 = Vec3::new(-0.74, 0.0, 1.65);
const TOY_PLACE: Vec3 = Vec3::new(0.2, 0.0, 1.66);
const TOY_TURN: f32 = 0.35;
/// The dog stands a little side-on, to show its length.
const STANCE: f32 = 0.55;
/// In seconds: it looks at us, tilts its head each way, eyes the toy, and hops twice.
const ROUTINE: f32 = 7.0;

/// Body, head, eyes, two ears, tongue, tail and toy.
const PARTS: usize = 8;

/// What a dog is doing. Angles are in radians, and the rest run from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct Acting {
    /// Its head's turn to its left, its nod downwards, and its tilt.
    pub head: Vec3,
    pub hop: f32,
    pub crouch: f32,
    pub blink: f32,
    /// How far its ears fly up.
    pub flap: f32,
    /// It pants and wags.
    pub joy: f32,
}

pub struct Puppet {
    mesh: Arc<Mesh>,
    _skins: Arc<Skins>,
    build: Build,
    /// Keeps neighbours out of step.
    head_start: f32,
}

/// Body, head, eyes, ears and tail.
type Skins = [Mesh; 6];

/// Clay takes milliseconds to mesh, so a breed's is kept for as long as there is a dog of it.
fn skins(breed: Breed, detail: Detail) -> Arc<Skins> {
    static SKINS: [[Mutex<Weak<Skins>>; 2]; Breed::ALL.len()] =
        [const { [const { Mutex::new(Weak::new()) }; 2] }; Breed::ALL.len()];
    let mut kept = SKINS[breed as usize][detail as usize].lock().expect("meshing does not panic");
    kept.upgrade().unwrap_or_else(|| {
        let build = breed.build();
        let (left, right) = (build.ear(-1.0, detail), build.ear(1.0, detail));
        let (body, head) = (build.body(detail), build.head(detail));
        let skins = Arc::new([body, head, build.eyes(detail), left, right, build.tail(detail)]);
        *kept = Arc::downgrade(&skins);
        skins
    })
}

fn joint(at: Vec3, yaw: f32, pitch: f32, roll: f32) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll), at)
}

impl Puppet {
    /// Which of its parts the head is.
    pub const HEAD: usize = 1;

    pub fn new(dog: &Dog, collar: Colour, detail: Detail) -> Self {
        let build = dog.breed.build();
        let skins = skins(dog.breed, detail);
        let [body, head, eyes, left_ear, right_ear, tail] = &*skins;
        let mut dressed = Kit::for_close_ups(detail);
        dressed.mesh = body.clone();
        build.collar(&mut dressed, collar);
        let mut tongue = Kit::for_close_ups(detail);
        tongue.put(cloth(0xee6c7c), ellipsoid([0.036, 0.013, 0.06]).at(0.0, 0.0, 0.03));

        let mut mesh = Mesh::default();
        let toy = dog.toy.mesh(detail);
        for part in [&dressed.mesh, head, eyes, left_ear, right_ear, &tongue.mesh, tail, &toy] {
            mesh.add_part(part);
        }
        let head_start = Seed(0).stream(&dog.name).range(0.0, ROUTINE);
        Self { mesh: Arc::new(mesh), _skins: skins, build, head_start }
    }

    pub fn triangles(&self) -> usize {
        self.mesh.triangles()
    }

    /// The ground under a dog house. The dog stays upright whatever has become of its house.
    pub fn yard(dog_house: Pose) -> Affine3A {
        let front = dog_house.transform().transform_vector3(Vec3::Z);
        joint(dog_house.position.with_y(0.0), libm::atan2f(front.x, front.z), 0.0, 0.0)
    }

    /// What a close-up of the dog and its toy is about.
    pub fn subject(dog_house: Pose) -> Sphere {
        let middle = DOG_PLACE.lerp(TOY_PLACE, 0.2) + Vec3::Y * 0.55;
        Sphere { centre: Self::yard(dog_house).transform_point3(middle), radius: 0.85 }
    }

    /// Draws the dog and its toy in a [`Puppet::yard`]. The toy may have been `thrown` some
    /// seconds ago.
    pub fn draw<'a>(
        &self,
        yard: Affine3A,
        thrown: Option<f32>,
        list: &'a mut DrawList,
    ) -> &'a mut Batch {
        let time = list.time + self.head_start;
        let parts = thrown.map_or_else(|| self.pose(time), |ago| self.fetching(ago, time));
        list.add(&self.mesh, Material::SOLID, parts.map(|part| Instance::new(yard * part)))
    }

    /// Where the dog stands in a [`Puppet::yard`], and which way it faces.
    pub fn post(yard: Affine3A) -> (Vec3, f32) {
        (yard.transform_point3(DOG_PLACE), STANCE)
    }

    /// Draws the dog where a take has it, and its toy apart from it.
    pub fn act<'a>(
        &self,
        stance: Affine3A,
        acting: Acting,
        toy: Affine3A,
        list: &'a mut DrawList,
    ) -> &'a mut Batch {
        let parts = self.parts(stance, acting, list.time, toy);
        list.add(&self.mesh, Material::SOLID, parts.map(Instance::new))
    }

    /// The dog and its toy, holding still in front of a dog house.
    pub fn still(&self, dog_house: Pose) -> [Mesh; 2] {
        let parts = self.pose(0.5).map(|part| Self::yard(dog_house) * part);
        let mut posed = Mesh::default();
        posed.vertices.extend(self.mesh.vertices.iter().map(|vertex| {
            let part = parts[vertex.part as usize];
            let position = part.transform_point3(vertex.position);
            let normal = part.transform_vector3(vertex.normal).normalize_or(Vec3::Y);
            Vertex { position, normal, part: 0.0, ..*vertex }
        }));
        // The toy is the last part, so its vertices and its triangles both come last.
        let first = self.mesh.vertices.partition_point(|vertex| (vertex.part as usize) < PARTS - 1);
        let mut toy = Mesh::default();
        toy.vertices = posed.vertices.split_off(first);
        for &index in &self.mesh.indices {
            match index.checked_sub(first as u32) {
                Some(index) => toy.indices.push(index),
                None => posed.indices.push(index),
            }
        }
        [posed, toy]
    }

    fn pose(&self, time: f32) -> [Affine3A; PARTS] {
        let (acting, toy) = Self::routine(time);
        self.parts(joint(DOG_PLACE, STANCE, 0.0, 0.0), acting, time.rem_euclid(ROUTINE), toy)
    }

    /// What the dog does by itself, and where that leaves its toy.
    fn routine(time: f32) -> (Acting, Affine3A) {
        let now = time.rem_euclid(ROUTINE);
        let hops = |delay: f32| libm::sinf(2.0 * PI * ramp(now - delay, 5.6, 6.4)).abs();
        let tilt = window(now, 1.0, 2.6, 0.3) - 0.8 * window(now, 2.4, 3.8, 0.3);
        let eyeing = window(now, 4.3, 6.0, 0.4);
        let turn = -0.28 + 0.12 * libm::sinf(4.0 * PI * now / ROUTINE) + 0.75 * eyeing;
        let acting = Acting {
            head: Vec3::new(turn, 0.5 * eyeing - 0.14, 0.33 * tilt),
            hop: hops(0.0),
            crouch: window(now, 5.1, 5.7, 0.25),
            blink: window(now, 0.8, 1.0, 0.09) + window(now, 3.9, 4.1, 0.09),
            flap: hops(0.1),
            joy: 1.0,
        };
        (acting, joint(TOY_PLACE + Vec3::Y * 0.07 * hops(0.4), TOY_TURN, 0.0, 0.15 * hops(0.4)))
    }

    fn parts(
        &self,
        stance: Affine3A,
        acting: Acting,
        now: f32,
        toy: Affine3A,
    ) -> [Affine3A; PARTS] {
        let (build, Acting { head: gaze, hop, crouch, blink, flap, joy }) = (&self.build, acting);
        let wave = |per_second: f32| libm::sinf(now * per_second * 2.0 * PI);
        let height = 1.0 + 0.012 * wave(2.0) - 0.1 * crouch + 0.06 * hop;
        let squash = Vec3::new(1.0 / height.sqrt(), height, 1.0 / height.sqrt());
        let leap = joint(Vec3::Y * 0.17 * hop, 0.03 * joy * wave(3.0), -0.15 * hop, 0.0);
        let body = stance * leap * Affine3A::from_scale(squash);

        let neck = joint(build.neck(), gaze.x, gaze.y + 0.02 * joy * wave(2.0), gaze.z);
        let head = body * neck * Affine3A::from_translation(Build::SKULL);
        let lids = Affine3A::from_scale(Vec3::new(1.0, 1.0 - 0.88 * blink, 1.0));
        let ear = |side: f32| {
            let swing = build.ear_swing() * (flap + 0.05 * wave(2.0) + (-gaze.z * side).max(0.0));
            head * joint(build.ear_root() * Vec3::new(side, 1.0, 1.0), 0.0, 0.0, side * swing)
        };
        let tongue = joint(build.mouth(), 0.0, 0.6 + 0.14 * wave(3.0), 0.0);
        [
            body,
            head,
            head * Affine3A::from_translation(Vec3::Y * Build::EYE_HEIGHT) * lids,
            ear(-1.0),
            ear(1.0),
            head * tongue * Affine3A::from_scale(Vec3::splat(joy.max(0.01))),
            body * joint(build.tail_root(), 0.35 * joy * wave(3.0), 0.0, -0.5 * joy * wave(3.0)),
            toy,
        ]
    }
}
