//! Gives a test a renderer, and a few things to put in front of it.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::{env, thread};

use glam::{Affine3A, Vec2, Vec3};

use crate::colour::Colour;
use crate::desktop::window;
use crate::draw::{Air, Batch, Camera, DrawList, Instance, Material, Quality};
use crate::mesh::{Finish, Mesh, Surface};
use crate::render::Renderer;

const WIDTH: u32 = 320;
const HEIGHT: u32 = 180;
const IN_THE_STUDIO: &str = "HAUSGEIST_TEST_HAS_A_SCREEN";

/// Runs the body of a test with a renderer. miniquad opens one window in a process, so the test is
/// started again in a process of its own, on a virtual screen of its own.
pub fn with_renderer(test: impl FnOnce(&mut Renderer) + 'static) {
    if env::var_os(IN_THE_STUDIO).is_some() {
        let work = |renderer: &mut Renderer| {
            test(renderer);
            Ok(())
        };
        return window::offscreen(work).unwrap();
    }
    let mut server = Command::new("Xvfb")
        .args("-displayfd 1 -terminate -nolisten tcp -screen 0 64x64x24".split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .expect("Xvfb is installed; scripts/test does that");
    let mut number = String::new();
    BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();

    let executable = env::current_exe().unwrap();
    let output = Command::new(&executable)
        .args(["--exact", "--include-ignored", "--nocapture"])
        .arg(thread::current().name().expect("a test's thread has the test's name"))
        .env(IN_THE_STUDIO, "1")
        .env("DISPLAY", format!(":{}", number.trim()))
        // Compiling shaders in software is slow, so all tests share what has been compiled.
        .env("XDG_CACHE_HOME", executable.parent().unwrap())
        .env("GALLIVM_PERF", "nopt")
        .output();
    // It ends with its last client, unless it never had one.
    let _ = server.kill();
    server.wait().unwrap();
    let output = output.unwrap();
    let [said, failed] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(said.contains("ok. 1 passed"), "{said}{failed}");
}

/// Black air with no fog and nothing in it, seen from `eye`.
pub fn darkness(quality: Quality, eye: Vec3, target: Vec3) -> DrawList {
    let mut list = DrawList::new(WIDTH as f32 / HEIGHT as f32, quality);
    (list.camera, list.air) =
        (Camera::looking(eye, target), Air { sun: Vec3::Y, ..Air::default() });
    list
}

/// A matt white box, whose `instance` may tint it or make it glow.
pub fn add_box(
    list: &mut DrawList,
    centre: Vec3,
    size: Vec3,
    instance: fn(Instance) -> Instance,
) -> &mut Batch {
    let mut cube = Mesh::default();
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let [out, across, up] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3] / 2.0);
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let corner = |(x, y): (f32, f32)| (out + across * x) * sign + up * y;
        cube.face(&corners.map(corner), Finish(Colour::WHITE, Surface::Fabric));
    }
    let place = Affine3A::from_translation(centre) * Affine3A::from_scale(size);
    list.add(&Arc::new(cube), Material::SOLID, [instance(Instance::new(place))])
}

/// A rendered frame, which knows where in it a point of the world is.
pub struct Photo {
    rgba: Vec<u8>,
    camera: Camera,
}

impl Photo {
    pub fn of(list: &DrawList, renderer: &mut Renderer) -> Self {
        Self { rgba: renderer.picture(list, WIDTH, HEIGHT), camera: list.camera }
    }

    /// Red, green and blue from 0 to 255, averaged over a few pixels to take the grain out.
    pub fn at(&self, point: Vec3) -> Vec3 {
        let size = Vec2::new(WIDTH as f32, HEIGHT as f32);
        let seen = self.camera.view_projection(size.x / size.y).project_point3(point);
        assert!(seen.abs().max_element() < 0.97, "{point} is out of the picture");
        let [x, y] = ((Vec2::new(seen.x, -seen.y) + 1.0) / 2.0 * size).as_uvec2().to_array();
        let around = (0..9).map(|index| self.pixel(x + index % 3 - 1, y + index / 3 - 1));
        around.sum::<Vec3>() / 9.0
    }

    fn pixel(&self, x: u32, y: u32) -> Vec3 {
        let first = 4 * (y * WIDTH + x) as usize;
        Vec3::from_array([0, 1, 2].map(|channel| self.rgba[first + channel].into()))
    }
}
