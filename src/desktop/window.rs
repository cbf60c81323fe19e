//! The window: keys in, pictures out. It keeps frames on time and counts them, whatever it shows.

mod counter;
mod display;
mod fault;
mod governor;
mod layout;
mod mouse;
mod overture;
mod surface;
mod test_card;
mod timing;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

use anyhow::Result;
use glam::Vec2;
use miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

pub use display::Driver;
pub use test_card::show_test_card;
pub use timing::{FrameReport, Timings, note_launch};

use self::counter::Counter;
use self::fault::FaultNotice;
use self::governor::Governor;
use self::mouse::Mouse;
use self::overture::Overture;
use self::surface::{Surface, Wish};
use self::timing::FrameLog;
use super::data::Reloader;
use super::interrupt;
use crate::app::{App, Gesture, Key, Press};
use crate::draw::Quality;
use crate::render::{Renderer, Sizes, WarmUp};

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
    mut app: App,
    reloader: Option<Reloader>,
) -> Result<(App, FrameReport)> {
    let (worlds, wordless) = (app.worlds(), settings.compo || app.is_clean());
    let shared = Rc::new(RefCell::new(Some((
        app,
        FrameLog::new(settings.quality.unwrap_or(Quality::High)),
    ))));
    let lent = Rc::clone(&shared);
    display::start(settings.wish(), move |surface| {
        miniquad::window::show_mouse(settings.windowed);
        // An input method would swallow the letters.
        miniquad::window::set_ime_enabled(false);
        let governor = Governor::new(settings.quality);
        let warm_up = WarmUp::new(&governor.qualities(), &worlds);
        let times_the_screen = settings.vsync && settings.quality.is_none();
        Some(Box::new(Window {
            shared: lent,
            settings,
            surface,
            renderer: Renderer::new(),
            overture: Some(Overture::new(warm_up, wordless, times_the_screen)),
            warm_worlds: worlds,
            governor,
            counter: Counter::new(!settings.compo),
            reloader,
            fault: FaultNotice::default(),
            mouse: Mouse::default(),
            pointer_shown: settings.windowed,
            last_frame: None,
            closing: false,
        }))
    })?;
    let (app, log) = shared.take().expect("the window only borrows it");
    Ok((app, log.report()))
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
    shared: Rc<RefCell<Option<(App, FrameLog)>>>,
    settings: Settings,
    surface: Surface,
    renderer: Renderer,
    /// Until it is over, the app gets keys but no frames, so its clock does not start.
    overture: Option<Overture>,
    warm_worlds: Vec<&'static str>,
    governor: Governor,
    counter: Counter,
    reloader: Option<Reloader>,
    fault: FaultNotice,
    mouse: Mouse,
    pointer_shown: bool,
    last_frame: Option<Instant>,
    closing: bool,
}

impl Window {
    fn press(&mut self, key: Key) {
        if let Some((app, _)) = &mut *self.shared.borrow_mut() {
            app.key(key);
        }
    }

    fn type_in(&mut self, character: char, repeat: bool) {
        let taken =
            self.shared.borrow_mut().as_mut().is_some_and(|(app, _)| app.text(character, repeat));
        match Key::typed(character).filter(|_| !taken && !repeat) {
            Some(Key::Letter('f')) => self.counter.toggle(),
            Some(key) => self.press(key),
            None => {}
        }
    }

    fn escape(&mut self) {
        let closes_a_card = self.overture.is_none()
            && self.shared.borrow_mut().as_mut().is_some_and(|(app, _)| app.escape());
        if !closes_a_card {
            self.close();
        }
    }

    fn pass_on(&mut self, gesture: Option<Gesture>) {
        let clicked = gesture.and_then(|it| self.shared.borrow_mut().as_mut()?.0.gesture(it));
        match clicked {
            Some(Press::Key(Key::Escape)) => self.escape(),
            Some(Press::Key(key)) => self.press(key),
            Some(Press::Character(character)) => self.type_in(character, false),
            None => {}
        }
    }

    fn close(&mut self) {
        self.closing = true;
        miniquad::window::order_quit();
    }

    /// On a full screen, `--size` says how many of its pixels to render.
    fn sizes(&self, screen: Size) -> Sizes {
        let wanted = self.settings.size.filter(|_| !self.settings.windowed).unwrap_or(screen);
        let share = (wanted.area() as f32 / screen.area() as f32).sqrt().min(1.0);
        let scaled = |length: u32| ((length as f32 * share) as u32).max(1);
        let Size { width, height } = screen;
        Sizes { output: (width, height), scene: (scaled(width), scaled(height)) }
    }

    fn frame(&mut self) -> Option<()> {
        let size = display::size();
        let sizes = self.sizes(size);
        let Some(overture) = &mut self.overture else { return self.show_app(size.aspect(), sizes) };
        if !overture.frame(&mut self.renderer, sizes) {
            overture.refresh().into_iter().for_each(|refresh| self.governor.aim_at(refresh));
            self.overture = None;
            self.shared.borrow_mut().as_mut()?.0.release();
        }
        Some(())
    }

    fn show_app(&mut self, aspect: f32, sizes: Sizes) -> Option<()> {
        let mut shared = self.shared.borrow_mut();
        let (app, log) = shared.as_mut()?;
        let began = Instant::now();
        if let Some(last) = self.last_frame.replace(began) {
            let interval = (began - last).as_secs_f32();
            log.intervals.add(interval);
            self.counter.note(interval);
            self.governor.note(interval);
        }
        let (quality, scale) = self.governor.rung();
        let frame = |app: &mut App| app.frame(aspect, quality);
        let mut list = match &mut self.reloader {
            Some(reloader) => reloader.guard(app, frame),
            None => frame(app),
        }?;
        let cold = app.worlds().into_iter().filter(|world| !self.warm_worlds.contains(world));
        if let cold @ [_, ..] = &cold.collect::<Vec<_>>()[..] {
            // A key has led to a film in another world, which waits until it can be drawn.
            app.hold();
            self.warm_worlds.extend(cold);
            let warm_up = WarmUp::new(&self.governor.qualities(), cold);
            self.overture =
                Some(Overture::new(warm_up, self.settings.compo || app.is_clean(), false));
            self.last_frame = None;
            display::blank();
            return Some(());
        }
        log.note(began.elapsed().as_secs_f32(), &list, scale);

        if self.pointer_shown != (self.settings.windowed || app.uses_mouse()) {
            self.pointer_shown = !self.pointer_shown;
            miniquad::window::show_mouse(self.pointer_shown);
        }
        app.photograph(|list, width, height| self.renderer.picture(list, width, height));
        self.counter.draw(&mut list.overlay);
        self.fault.set(self.reloader.as_ref().and_then(Reloader::fault).or(self.renderer.fault()));
        self.fault.draw(&mut list.overlay);
        self.renderer.draw(&list, sizes, scale);
        log.note_drawn(self.renderer.resident_objects(), self.renderer.late_programs());
        Some(())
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
        if self.closing || interrupt::is_pending() || self.frame().is_none() {
            self.close();
            display::blank();
        }
    }

    // Letters are taken as typed, because on Windows a key code names a place on a US keyboard.
    fn char_event(&mut self, character: char, mods: KeyMods, repeat: bool) {
        if !(mods.ctrl || mods.alt || mods.logo) {
            self.type_in(self.surface.meant_by(character), repeat);
        }
    }

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, repeat: bool) {
        let key = match code {
            KeyCode::Escape if !repeat => return self.escape(),
            KeyCode::F4 if mods.alt => return self.close(),
            KeyCode::Enter | KeyCode::KpEnter if !repeat => Key::Enter,
            KeyCode::Delete if !repeat => Key::Delete,
            KeyCode::F1 if !repeat => Key::F1,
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
        self.press(key);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse.press(button, in_picture(x, y));
    }

    fn mouse_button_up_event(&mut self, _button: MouseButton, x: f32, y: f32) {
        let click = self.mouse.release(in_picture(x, y));
        self.pass_on(click);
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        let drag = self.mouse.moved(in_picture(x, y));
        self.pass_on(Some(Gesture::Point(in_picture(x, y))));
        self.pass_on(drag);
    }

    fn mouse_wheel_event(&mut self, _sideways: f32, amount: f32) {
        let notches = self.mouse.scrolled(amount);
        self.pass_on(notches);
    }

    fn quit_requested_event(&mut self) {
        self.close();
    }
}
