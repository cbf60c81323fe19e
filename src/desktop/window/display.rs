//! Gets an OpenGL context from miniquad, or says in plain words why there is none.

use std::cell::RefCell;
use std::env;
use std::ffi::CStr;
use std::rc::Rc;

use anyhow::{Result, anyhow, bail};
use miniquad::conf::{Conf, Icon, Platform};
use miniquad::{EventHandler, gl};
use serde::Serialize;

use super::Size;
use super::surface::{Surface, Wish};
use crate::desktop::icon::icon;
use crate::desktop::{crash, system};

const WITHOUT_A_DISPLAY: &str = "Without one, use simulate, blocks, houses, bench or \
    capture --audio; `xvfb-run -a` lends a display to picture captures.";
const NEEDS_OPENGL: &str = "Hausgeist needs OpenGL 3.3";
const GET_A_DRIVER: &str = "Install or update the graphics driver.";

enum Progress {
    Opening,
    /// With the driver's own account of its version.
    TooOld(String),
    Open,
}

/// Opens the window and runs the handler that `make` returns. With none, the window closes again.
pub fn start(
    wish: Wish,
    make: impl FnOnce(Surface) -> Option<Box<dyn EventHandler>> + 'static,
) -> Result<()> {
    check()?;
    let surface = Surface::new(&wish)?;
    let Wish { size, fullscreen, vsync, monitor } = wish;
    let conf = Conf {
        window_title: "Hausgeist".into(),
        window_width: size.width as i32,
        window_height: size.height as i32,
        high_dpi: true,
        // On X11 a window that already fills one screen cannot be moved to another.
        fullscreen: fullscreen && (cfg!(windows) || monitor.is_none()),
        // The default of 1 makes Windows look for a multisampled window.
        sample_count: 0,
        icon: Some(Icon { small: sized_icon(), medium: sized_icon(), big: sized_icon() }),
        platform: Platform {
            linux_wm_class: surface.class,
            swap_interval: Some(vsync.into()),
            ..Platform::default()
        },
        ..Conf::default()
    };
    let progress = Rc::new(RefCell::new(Progress::Opening));
    let lent = Rc::clone(&progress);
    let ran = crash::catch(|| {
        miniquad::start(conf, move || {
            system::prepare_window(vsync, fullscreen);
            let capable = compiles_glsl_330();
            lent.replace(if capable {
                Progress::Open
            } else {
                Progress::TooOld(Driver::current().opengl)
            });
            capable.then(|| make(surface)).flatten().unwrap_or_else(|| {
                miniquad::window::order_quit();
                Box::new(Closing)
            })
        });
    });
    match (progress.replace(Progress::Opening), ran) {
        (Progress::Open, Ok(())) => Ok(()),
        (Progress::Open, Err(panic)) => Err(panic.into_error()),
        (Progress::TooOld(found), _) => {
            bail!("{NEEDS_OPENGL}, but this is {found}.\n{GET_A_DRIVER}")
        }
        (Progress::Opening, ran) => Err(explain(&ran.err().unwrap_or_default().told)),
    }
}

/// The window's size in pixels. A minimised one may have none at all, and counts as one pixel.
pub fn size() -> Size {
    let (width, height) = miniquad::window::screen_size();
    let (width, height) = system::window_size().unwrap_or((width as u32, height as u32));
    Size::new(width.max(1), height.max(1))
}

fn sized_icon<const BYTES: usize>() -> [u8; BYTES] {
    icon((BYTES / 4).isqrt()).try_into().expect("icons are square")
}

/// Fails if there is plainly no display. On Linux that means X11, which Wayland desktops offer
/// through XWayland.
pub fn check() -> Result<()> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    if !cfg!(target_os = "linux") || is_set("DISPLAY") {
        return Ok(());
    }
    let hint = if is_set("WAYLAND_DISPLAY") { "; on Wayland, turn XWayland on" } else { "" };
    bail!("there is no display (DISPLAY is not set{hint}).\n{WITHOUT_A_DISPLAY}")
}

/// miniquad tells of every failure by panicking.
fn explain(panic: &str) -> anyhow::Error {
    if panic.contains("XOpenDisplay") {
        let name = env::var("DISPLAY").unwrap_or_default();
        anyhow!("there is no display at {name:?}.\n{WITHOUT_A_DISPLAY}")
    } else if panic.contains("LibraryNotFound") {
        let library = panic.split('"').nth(1).unwrap_or("a library");
        anyhow!("a window needs {library}.\nInstall libX11, libXi and libxkbcommon.")
    } else {
        anyhow!("{NEEDS_OPENGL}, and this display has no driver for it.\n{GET_A_DRIVER}")
    }
}

/// miniquad asks for an old context, and some drivers then give an old version number although
/// they can do more. So the test is whether a shader compiles.
fn compiles_glsl_330() -> bool {
    let source = c"#version 330 core\nvoid main() { gl_Position = vec4(0.0); }";
    let mut compiled = 0;
    // SAFETY: the context is current, and the source ends in a zero.
    unsafe {
        let shader = gl::glCreateShader(gl::GL_VERTEX_SHADER);
        gl::glShaderSource(shader, 1, &source.as_ptr(), std::ptr::null());
        gl::glCompileShader(shader);
        gl::glGetShaderiv(shader, gl::GL_COMPILE_STATUS, &mut compiled);
        gl::glDeleteShader(shader);
        // The renderer draws instances, which miniquad refuses to do in a version 2 context.
        compiled != 0 && !gl::is_gl2()
    }
}

/// A driver's own account of itself.
#[derive(Serialize)]
pub struct Driver {
    pub renderer: String,
    pub opengl: String,
}

impl Driver {
    /// Needs a window to be open.
    pub fn current() -> Self {
        const GL_RENDERER: u32 = 0x1f01;
        // SAFETY: a current context returns static strings that end in a zero.
        let ask = |name| unsafe { CStr::from_ptr(gl::glGetString(name).cast()) }.to_string_lossy();
        Self { renderer: ask(GL_RENDERER).into(), opengl: ask(gl::GL_VERSION).into() }
    }
}

/// miniquad shows one more frame after the order to quit. This makes it a black one.
pub fn blank() {
    // SAFETY: the context is current, and the renderer leaves the screen bound.
    unsafe {
        gl::glClearColor(0.0, 0.0, 0.0, 1.0);
        gl::glClear(gl::GL_COLOR_BUFFER_BIT);
    }
}

struct Closing;

impl EventHandler for Closing {
    fn update(&mut self) {}

    fn draw(&mut self) {}
}
