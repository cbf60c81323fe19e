//! The window: a projector on the desktop, with its keyboard, its mouse and its screen.

mod display;
mod fault;
mod layout;
mod surface;
mod test_card;

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::Result;
use glam::Vec2;
use miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

pub use display::Driver;
pub use test_card::show_test_card;

use self::fault::FaultNotice;
use self::surface::{Surface, Wish};
use super::data::Reloader;
use super::interrupt;
use crate::app::{App, Key, Press};
use crate::draw::Quality;
use crate::projector::{Button, Config, FrameReport, Projector};
use crate::render::{Renderer, Sizes};

/// What miniquad reports for one notch of the wheel.
const NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    10.0
} else {
    1.0
};

/// In pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    pub fn aspect(self) -> f32 {
        self.width as f32 / self.height as f32
    }

    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub windowed: bool,
    /// The window's size; on a full screen, about how many pixels to render.
    pub size: Option<Size>,
    /// With none, it follows what the machine can do.
    pub quality: Option<Quality>,
    pub vsync: bool,
    /// For the big screen: no counter, and no words over the progress bar.
    pub compo: bool,
    /// Counted from 1. With none, the desktop chooses.
    pub monitor: Option<u8>,
}

impl Settings {
    fn wish(self) -> Wish {
        let size = self.size.unwrap_or(Size::new(1280, 720));
        Wish { size, fullscreen: !self.windowed, vsync: self.vsync, monitor: self.monitor }
    }
}

/// Shows the app until it ends or the user leaves, and hands it back. Once in a process.
pub fn open(
    settings: Settings,
    app: App,
    reloader: Option<Reloader>,
) -> Result<(App, FrameReport)> {
    let Settings { quality, compo, vsync, windowed, .. } = settings;
    let shared = Rc::new(RefCell::new(None));
    let projector = Rc::clone(&shared);
    display::start(settings.wish(), move |surface| {
        miniquad::window::show_mouse(windowed);
        // An input method would swallow the letters.
        miniquad::window::set_ime_enabled(false);
        let config = Config { quality, compo, shows_counter: !compo, vsync };
        projector.replace(Some(Projector::new(app, config)));
        let fault = FaultNotice::default();
        Some(Box::new(Window {
            projector,
            settings,
            surface,
            reloader,
            fault,
            pointer_shown: windowed,
        }))
    })?;
    let projector = shared.take().expect("the window only borrows it");
    let report = projector.report();
    Ok((projector.app, report))
}

/// Lends a renderer to work that shows nothing. OpenGL needs a window, so a tiny one opens.
pub fn offscreen<T: 'static>(work: impl FnOnce(&mut Renderer) -> Result<T> + 'static) -> Result<T> {
    let outcome = Rc::new(RefCell::new(None));
    let lent = Rc::clone(&outcome);
    let wish = Wish { size: Size::new(64, 36), fullscreen: false, vsync: false, monitor: None };
    display::start(wish, move |_| {
        lent.replace(Some(work(&mut Renderer::new())));
        None
    })?;
    outcome.take().expect("the work is done once the window has opened")
}

/// Fails if there is plainly no display, so that a command can stop before it seeks or sounds.
pub fn check_display() -> Result<()> {
    display::check()
}

struct Window {
    projector: Rc<RefCell<Option<Projector>>>,
    settings: Settings,
    surface: Surface,
    reloader: Option<Reloader>,
    fault: FaultNotice,
    pointer_shown: bool,
}

impl Window {
    fn tell(&self, what: impl FnOnce(&mut Projector)) {
        if let Some(projector) = &mut *self.projector.borrow_mut() {
            what(projector);
            if projector.is_closing {
                miniquad::window::order_quit();
            }
        }
    }

    /// On a full screen, `--size` says how many of its pixels to render.
    fn sizes(&self, screen: Size) -> Sizes {
        let wanted = self.settings.size.filter(|_| !self.settings.windowed).unwrap_or(screen);
        Sizes::within((screen.width, screen.height), wanted.area())
    }

    fn frame(&mut self, projector: &mut Projector) {
        let size = display::size();
        let sizes = self.sizes(size);
        if projector.warm_up(sizes).is_some() {
            return;
        }
        let shader_fault = projector.fault().cloned();
        projector.show(sizes, |app, quality| {
            let frame = |app: &mut App| app.frame(size.aspect(), quality);
            let mut list = match &mut self.reloader {
                Some(reloader) => reloader.guard(app, frame),
                None => frame(app),
            }?;
            let data_fault = self.reloader.as_ref().and_then(Reloader::fault);
            self.fault.set(data_fault.or(shader_fault.as_ref()));
            self.fault.draw(&mut list.overlay);
            Some(list)
        });
        if self.pointer_shown != (self.settings.windowed || projector.app.uses_mouse()) {
            self.pointer_shown = !self.pointer_shown;
            miniquad::window::show_mouse(self.pointer_shown);
        }
    }
}

/// From pixels to picture heights.
fn in_picture(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y) / display::size().height as f32
}

impl EventHandler for Window {
    fn update(&mut self) {
        self.surface.tend();
    }

    fn draw(&mut self) {
        if let Some(projector) = &mut *Rc::clone(&self.projector).borrow_mut() {
            projector.is_closing |= interrupt::is_pending();
            if !projector.is_closing {
                self.frame(projector);
            }
            if projector.is_closing {
                miniquad::window::order_quit();
                display::blank();
            }
        }
    }

    // Letters are taken as typed, because on Windows a key code names a place on a US keyboard.
    fn char_event(&mut self, character: char, mods: KeyMods, repeat: bool) {
        if !(mods.ctrl || mods.alt || mods.logo) {
            let meant = Press::Character(self.surface.meant_by(character));
            self.tell(|projector| projector.press(meant, repeat));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, repeat: bool) {
        let key = match code {
            KeyCode::F4 if mods.alt => return self.quit_requested_event(),
            KeyCode::Escape => Key::Escape,
            KeyCode::Enter | KeyCode::KpEnter => Key::Enter,
            KeyCode::Delete => Key::Delete,
            KeyCode::F1 => Key::F1,
            KeyCode::Backspace => Key::Backspace,
            KeyCode::Left => Key::Left,
            KeyCode::Right => Key::Right,
            KeyCode::Up => Key::Up,
            KeyCode::Down => Key::Down,
            KeyCode::Home => Key::Home,
            KeyCode::End => Key::End,
            KeyCode::PageUp => Key::PageUp,
            KeyCode::PageDown => Key::PageDown,
            _ => return,
        };
        self.tell(|projector| projector.press(Press::Key(key), repeat));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        let button = if button == MouseButton::Left { Button::Left } else { Button::Other };
        self.tell(|projector| projector.button_down(button, in_picture(x, y)));
    }

    fn mouse_button_up_event(&mut self, _button: MouseButton, x: f32, y: f32) {
        self.tell(|projector| projector.button_up(in_picture(x, y)));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.tell(|projector| projector.point(in_picture(x, y)));
    }

    fn mouse_wheel_event(&mut self, _sideways: f32, amount: f32) {
        self.tell(|projector| projector.scroll(amount / NOTCH));
    }

    fn quit_requested_event(&mut self) {
        self.tell(|projector| projector.is_closing = true);
    }
}
