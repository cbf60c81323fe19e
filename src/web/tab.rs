//! The demo in one tab: it gets ready behind the poster, plays, and answers the page.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use glam::Vec2;
use miniquad::conf::{Conf, Platform as Graphics, WebGLVersion};
use serde::Serialize;

use super::clock::now;
use super::launch::{film, worker};
use super::link::{self, Link};
use super::messages::{self, Bookmark, FromPage, Launch, ToPage, json, press_named};
use super::platform::Worker;
use super::street::download;
use crate::app::{self, App, Gesture};
use crate::house::House;
use crate::house::format::{FormatError, HouseId, Saved};
use crate::osc::Counts;
use crate::plan;
use crate::projector::{Button, Config, FrameReport, Projector};
use crate::render::Sizes;
use crate::seed::Seed;
use crate::show::Options;

/// A browser's screen may have many more, and is not asked whether it can afford them.
const MOST_PIXELS: u64 = 2560 * 1440;
const STATUS_INTERVAL: Duration = Duration::from_millis(200);
/// Of the wait before a film, the rest being the renderer's warm-up.
const STAGING_SHARE: f32 = 0.6;

pub struct Tab {
    link: Link,
    worker: Rc<Worker>,
    projector: Projector,
    /// Play has been pressed, or is not needed.
    is_wanted: bool,
    is_hidden: bool,
    /// Jobs done since the queue was last empty.
    jobs_done: usize,
    /// The last share that the page was told.
    progress: f32,
    /// The seed that the page has a link to.
    linked: Option<Seed>,
    status_due: Duration,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    run: app::Report,
    frames: FrameReport,
}

/// The page asks for each frame itself, and sends input as messages.
struct Idle;

impl miniquad::EventHandler for Idle {
    fn update(&mut self) {}

    fn draw(&mut self) {}
}

impl Tab {
    pub fn open(launch: &Launch, bookmarked_options: &[u8]) -> Result<Self, String> {
        let platform = Graphics { webgl_version: WebGLVersion::WebGL2, ..Graphics::default() };
        miniquad::start(Conf { platform, ..Conf::default() }, || Box::new(Idle));
        messages::report_panics();

        let mut link = Link::read(launch)?;
        let worker = worker(launch, &link);
        let guest = link.house.take().map(|it| worker.collection.borrow_mut().lodge(&it, true));
        let street = |at| App::browse(worker.clone(), link.mute, at);
        let mut app = match launch.bookmark {
            Some(Bookmark::Street { house }) => street(house),
            Some(Bookmark::Film { position, speed }) => {
                let options =
                    serde_json::from_slice(bookmarked_options).map_err(|it| it.to_string())?;
                film(&link, Options { speed, ..options }, Some(position), &worker)
            }
            None if link.browse || guest.is_some() => street(guest),
            None => film(&link, link.options.clone(), None, &worker),
        };
        let is_wanted = launch.bookmark.is_some() || app.show().is_none() || link.is_a_wallpaper();
        let config =
            Config { quality: link.quality, compo: link.compo, shows_counter: false, vsync: true };
        let tab = Self {
            projector: Projector::new(app, config),
            link,
            worker,
            is_wanted,
            is_hidden: false,
            jobs_done: 0,
            progress: 0.0,
            linked: None,
            status_due: Duration::ZERO,
        };
        tab.announce();
        Ok(tab)
    }

    fn announce(&self) {
        let Link { volume, clean, .. } = self.link;
        ToPage::Opened { waits_for_play: !self.is_wanted, volume, is_clean: clean }.post();
    }

    /// False once all is over.
    pub fn frame(&mut self, size @ (width, height): (u32, u32)) -> bool {
        self.tell_of_a_new_film();
        let sizes = Sizes::within(size, MOST_PIXELS);
        let progress = self.get_ready(sizes);
        if std::mem::replace(&mut self.progress, progress) != progress {
            ToPage::Progress { share: progress }.post();
        }
        if progress == 1.0 && self.is_wanted && !self.is_hidden {
            self.projector.app.release();
            self.projector
                .show(sizes, |app, quality| app.frame(width as f32 / height as f32, quality));
            if now() >= self.status_due || self.projector.is_closing {
                self.post_status();
            }
        }
        if self.projector.is_closing {
            ToPage::Over.post();
        }
        !self.projector.is_closing
    }

    pub fn keep_time(&mut self) {
        if self.progress == 1.0 && self.is_wanted && self.worker.queue.waiting() == 0 {
            self.projector.app.keep_time();
        }
    }

    /// Does a piece of whatever the film must wait for, and returns the share of it that is done.
    ///
    /// One thread cannot stage and play at once. So every job is done as soon as it is started,
    /// while the picture and the sound stand still, and none is left to hold up a later frame.
    fn get_ready(&mut self, sizes: Sizes) -> f32 {
        let queue = &self.worker.queue;
        if queue.waiting() > 0 {
            self.projector.hold();
            queue.do_one();
            self.jobs_done += 1;
            return STAGING_SHARE * self.jobs_done as f32
                / (self.jobs_done + queue.waiting()) as f32;
        }
        self.jobs_done = 0;
        self.worker.collection.borrow_mut().load_next();
        let warmth = self.projector.warm_up(sizes);
        warmth.map_or(1.0, |warmth| STAGING_SHARE + 0.99 * (1.0 - STAGING_SHARE) * warmth)
    }

    fn tell_of_a_new_film(&mut self) {
        let Some(show) = self.projector.app.show() else { return };
        let seed = show.context().seed;
        if self.linked.replace(seed) != Some(seed) {
            let options = Options { seed, ..show.options().clone() };
            let (link, has_plan) = (link::to_film(&options), options.plan.is_some());
            ToPage::Film { link, seed: seed.0.to_string(), has_plan }.post_with(&json(&options));
        }
    }

    fn post_status(&mut self) {
        self.status_due = now() + STATUS_INTERVAL;
        let (frames, app) = (self.projector.report(), &mut self.projector.app);
        let (is_in_the_street, shows_pointer) = (app.is_in_the_street(), app.uses_mouse());
        let house = app.house_in_view();
        let walked_to = house.as_ref().filter(|_| is_in_the_street).map(|it| HouseId::of(&it.0));
        let bookmark = match app.show().filter(|_| !is_in_the_street) {
            Some(show) => Bookmark::Film { position: show.position(), speed: show.speed() },
            None => Bookmark::Street { house: walked_to },
        };
        let run =
            app.show().map(|show| app::Report { show: show.report(), osc: Counts::default() });
        let offers_to_keep =
            walked_to.is_some_and(|id| self.worker.collection.borrow().is_guest(id));
        ToPage::Status { bookmark, shows_pointer, has_house: house.is_some(), offers_to_keep }
            .post_with(&json(&run.map(|run| Report { run, frames })));
    }

    pub fn receive(&mut self, message: FromPage, cargo: Vec<u8>) {
        let (projector, Worker { worklet, collection, .. }) = (&mut self.projector, &*self.worker);
        match message {
            FromPage::Start(_) | FromPage::Simulate(_) => {}
            FromPage::Play => self.is_wanted = true,
            FromPage::Visibility { is_hidden } => {
                self.is_hidden = is_hidden;
                projector.hold();
            }
            FromPage::Key { key, repeat } => {
                press_named(&key).into_iter().for_each(|press| projector.press(press, repeat));
                self.status_due = Duration::ZERO;
            }
            FromPage::ButtonDown { at, is_main } => {
                projector
                    .button_down(if is_main { Button::Left } else { Button::Other }, at.into());
            }
            FromPage::ButtonUp { at } => projector.button_up(at.into()),
            FromPage::Point { at } => projector.point(at.into()),
            FromPage::Wheel { notches } => projector.scroll(notches),
            FromPage::Pinch { spread } => {
                projector.app.gesture(Gesture::RightDrag(Vec2::new(0.0, -spread)));
            }
            FromPage::SoundOn => worklet.note_start(),
            FromPage::Heard { speaker, seconds, unix_seconds } => {
                worklet.note_heard(speaker, seconds, unix_seconds);
            }
            FromPage::Register { records } => collection.borrow_mut().take_register(records),
            FromPage::File { id } => collection.borrow_mut().take_file(id, cargo),
            FromPage::Dropped { name } => {
                let text = self.take_in(&cargo).unwrap_or_else(|cause| format!("{name}: {cause}."));
                ToPage::Notice { text }.post();
            }
            FromPage::KeepHouse => {
                let house = projector.app.house_in_view();
                house.inspect(|it| collection.borrow().keep(HouseId::of(&it.0)));
            }
            FromPage::LinkHouse => {
                self.house_in_view()
                    .inspect(|it| ToPage::HouseLink { link: link::to_house(it) }.post());
            }
            FromPage::DownloadHouse => _ = self.house_in_view().inspect(download),
        }
    }

    fn house_in_view(&mut self) -> Option<Saved> {
        let (house, made) = self.projector.app.house_in_view()?;
        let saved_at = self.worker.collection.borrow().saved_at(HouseId::of(&house));
        let house = House::clone(&house);
        Some(match made {
            Some(made) => Saved::new(house, saved_at, made),
            None => Saved { house, saved_at, made },
        })
    }

    /// A house moves in and is shown. A picture is the plan of a new film.
    fn take_in(&mut self, file: &[u8]) -> Result<String, String> {
        if plan::format(file).is_ok() {
            let walls = plan::walls(file, self.link.ink).map_err(|error| format!("{error:#}"))?;
            let plan = walls
                .fitted()
                .ok_or("it has no lines; add &invert to the address if they are light")?;
            let options = Options { plan: Some(Arc::new(plan)), ..self.link.options.clone() };
            self.projector.app = film(&self.link, options, None, &self.worker);
            (self.is_wanted, self.linked) = (false, None);
            self.announce();
            return Ok("The architect will trace this picture.".into());
        }
        let saved = Saved::read(file).map_err(|error| match error {
            FormatError::NotAHouse => {
                "it is neither a house nor a PNG, JPEG, WebP, BMP or GIF picture".into()
            }
            other => other.to_string(),
        })?;
        let id = self.worker.collection.borrow_mut().lodge(&saved, true);
        self.worker.collection.borrow().keep(id);
        self.projector.app.open_street(Some(id));
        self.is_wanted = true;
        Ok(format!("{} is in your street.", saved.house.dog.name))
    }
}
