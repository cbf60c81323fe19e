//! Puts an app on a screen, on any platform. It warms the renderer up, keeps frames on time and
//! counts them, and passes keys and the mouse on.

mod counter;
mod governor;
mod mouse;
mod overture;
mod timing;

use std::time::Duration;

use glam::Vec2;

pub use mouse::Button;
pub use timing::{FrameReport, Timings};

use self::counter::Counter;
use self::governor::Governor;
use self::mouse::Mouse;
use self::overture::Overture;
use self::timing::FrameLog;
use crate::app::{App, Gesture, Key, Press};
use crate::assets::Fault;
use crate::draw::{DrawList, Quality};
use crate::render::{Renderer, Sizes, WarmUp};

#[derive(Clone, Copy)]
pub struct Config {
    /// With none, it follows what the machine can do.
    pub quality: Option<Quality>,
    /// For the big screen: no words over the progress bar.
    pub compo: bool,
    pub shows_counter: bool,
    /// Frames keep time with the screen.
    pub vsync: bool,
}

pub struct Projector {
    pub app: App,
    compo: bool,
    renderer: Renderer,
    /// Until it is over, the app gets keys but no frames, so its clock does not start.
    overture: Option<Overture>,
    warm_worlds: Vec<&'static str>,
    governor: Governor,
    counter: Counter,
    mouse: Mouse,
    log: FrameLog,
    last_frame: Option<Duration>,
    /// Esc has been pressed, or the app has ended.
    pub is_closing: bool,
}

impl Projector {
    /// Needs a miniquad window's context to be current.
    pub fn new(mut app: App, config: Config) -> Self {
        let (governor, worlds) = (Governor::new(config.quality), app.worlds());
        let overture = Overture::new(
            WarmUp::new(&governor.qualities(), &worlds),
            config.compo || app.is_clean(),
            config.vsync && config.quality.is_none(),
            app.platform(),
        );
        Self {
            app,
            compo: config.compo,
            renderer: Renderer::new(),
            overture: Some(overture),
            warm_worlds: worlds,
            governor,
            counter: Counter::new(config.shows_counter),
            mouse: Mouse::default(),
            log: FrameLog::new(config.quality.unwrap_or(Quality::High)),
            last_frame: None,
            is_closing: false,
        }
    }

    /// If the renderer is still warming up, does a frame of that, and says how far it has got.
    pub fn warm_up(&mut self, sizes: Sizes) -> Option<f32> {
        let overture = self.overture.as_mut()?;
        let (goes_on, progress) = (overture.frame(&mut self.renderer, sizes), overture.progress);
        if !goes_on {
            overture.refresh().into_iter().for_each(|refresh| self.governor.aim_at(refresh));
            self.overture = None;
            self.app.release();
        }
        Some(progress)
    }

    /// Stops the film until the app is released. The wait is no late frame.
    pub fn hold(&mut self) {
        self.app.hold();
        self.last_frame = None;
    }

    /// Has `make` get a frame from the app at the quality that is due, and draws it.
    pub fn show(&mut self, sizes: Sizes, make: impl FnOnce(&mut App, Quality) -> Option<DrawList>) {
        let platform = self.app.platform();
        let began = platform.now();
        if let Some(last) = self.last_frame.replace(began) {
            let interval = (began - last).as_secs_f32();
            self.log.intervals.add(interval);
            self.counter.note(interval);
            self.governor.note(interval);
        }
        let (quality, scale) = self.governor.rung();
        let Some(mut list) = make(&mut self.app, quality) else {
            self.is_closing = true;
            return;
        };
        if self.begin_warming_new_worlds() {
            self.warm_up(sizes);
            return;
        }
        self.log.note((platform.now() - began).as_secs_f32(), &list, scale);

        let Self { app, renderer, .. } = self;
        app.photograph(|list, width, height| renderer.picture(list, width, height));
        self.counter.draw(&mut list.overlay);
        renderer.draw(&list, sizes, scale);
        self.log.note_drawn(platform.now(), renderer.resident_objects(), renderer.late_programs());
    }

    /// A key may lead to a film in another world, which waits until it can be drawn.
    fn begin_warming_new_worlds(&mut self) -> bool {
        let mut cold = self.app.worlds();
        cold.retain(|world| !self.warm_worlds.contains(world));
        if !cold.is_empty() {
            self.hold();
            self.warm_worlds.extend(&cold);
            let warm_up = WarmUp::new(&self.governor.qualities(), &cold);
            let wordless = self.compo || self.app.is_clean();
            self.overture = Some(Overture::new(warm_up, wordless, false, self.app.platform()));
        }
        !cold.is_empty()
    }

    /// What is wrong with a shader that has been edited.
    pub fn fault(&self) -> Option<&Fault> {
        self.renderer.fault()
    }

    pub fn report(&self) -> FrameReport {
        self.log.report()
    }

    pub fn press(&mut self, press: Press, repeat: bool) {
        match press {
            Press::Character(character) => self.type_in(character, repeat),
            Press::Key(Key::Escape | Key::Enter | Key::Delete | Key::F1) if repeat => {}
            Press::Key(Key::Escape) => {
                let closes_a_card = self.overture.is_none() && self.app.escape();
                self.is_closing |= !closes_a_card;
            }
            Press::Key(key) => self.app.key(key),
        }
    }

    fn type_in(&mut self, character: char, repeat: bool) {
        let is_taken = self.app.text(character, repeat);
        match Key::typed(character).filter(|_| !is_taken && !repeat) {
            Some(Key::Letter('f')) => self.counter.toggle(),
            Some(key) => self.app.key(key),
            None => {}
        }
    }

    /// Places are in picture heights, from the top left.
    pub fn button_down(&mut self, button: Button, at: Vec2) {
        self.mouse.press(button, at);
    }

    pub fn button_up(&mut self, at: Vec2) {
        let click = self.mouse.release(at);
        self.pass_on(click);
    }

    pub fn point(&mut self, at: Vec2) {
        let drag = self.mouse.moved(at);
        self.pass_on(Some(Gesture::Point(at)));
        self.pass_on(drag);
    }

    /// Away from the user.
    pub fn scroll(&mut self, notches: f32) {
        let turn = self.mouse.scrolled(notches);
        self.pass_on(turn);
    }

    fn pass_on(&mut self, gesture: Option<Gesture>) {
        if let Some(clicked) = gesture.and_then(|gesture| self.app.gesture(gesture)) {
            self.press(clicked, false);
        }
    }
}
