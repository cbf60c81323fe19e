//! `capture --video`: every frame and every sample of a run, from one pass over its ticks.

use std::path::Path;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use super::{FULL_HD, Studio};
use crate::cli::Usage;
use crate::desktop::capture::Video;
use crate::desktop::message;
use crate::desktop::soundtrack::Soundtrack;
use crate::desktop::window::Size;
use crate::storyboard::SceneName;
use crate::time::TICKS_PER_SECOND;

const STEPS: u64 = 1000;

pub fn check(size: Option<Size>) -> Result<()> {
    if size.is_some_and(|size| size.width % 2 + size.height % 2 != 0) {
        return Err(Usage("--size: H.264 needs an even width and height".into()).into());
    }
    Video::check_for_ffmpeg()
}

pub fn capture(studio: &mut Studio, path: &Path) -> Result<()> {
    let (size, fps) = (studio.args.size.unwrap_or(FULL_HD), u64::from(studio.args.fps));
    let (mut video, mut soundtrack) = (Video::start(size, studio.args.fps)?, Soundtrack::new());
    let mut progress = Progress::start(studio);
    let first_tick = studio.run.show.tick();
    let mut frame = 0;
    while !studio.run.is_over() {
        // Whole numbers keep the picture with the sound at any rate, for any length.
        let tick = studio.run.show.tick() - first_tick;
        while frame * TICKS_PER_SECOND / fps == tick {
            let blend = (frame * TICKS_PER_SECOND % fps) as f32 / fps as f32;
            video.add_frame(&studio.picture(blend, size))?;
            frame += 1;
        }
        let run = &mut *studio.run;
        run.tick(Vec::new());
        video.add_sound(&soundtrack.hear(&run.show, run.cues(), run.ticks_left()))?;
        progress.update(studio);
    }
    if frame == 0 {
        return Err(Usage("--to leaves no frame to capture".into()).into());
    }
    video.finish(path)
}

/// A bar in a terminal, and a line for every tenth in a log.
struct Progress {
    bar: ProgressBar,
    /// The first tick, and the script's place then.
    start: (u64, u64),
}

impl Progress {
    fn start(studio: &Studio) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {msg:7}  {eta} left");
        let bar = ProgressBar::new(STEPS).with_style(style.expect("the template is valid"));
        Self { bar, start: (studio.run.show.tick(), studio.run.show.position()) }
    }

    /// The run ends at `--to` or with its script, whichever is nearer.
    fn update(&mut self, studio: &Studio) {
        let show = &studio.run.show;
        let steps = |start: u64, now: u64, end: u64| {
            STEPS * now.saturating_sub(start) / end.saturating_sub(start).max(1)
        };
        let by_clock = studio.args.run.to.map(|to| steps(self.start.0, show.tick(), to));
        let last =
            show.context().storyboard.scene(show.options().scene.unwrap_or(SceneName::Street));
        let by_script = (!show.options().looping)
            .then(|| steps(self.start.1, show.position(), last.start + last.length));
        let done = by_clock.max(by_script).unwrap_or(0).clamp(self.bar.position(), STEPS);

        if self.bar.is_hidden() && done * 10 / STEPS > self.bar.position() * 10 / STEPS {
            message::note(format_args!("{:3}% {}", done * 100 / STEPS, show.scene().as_str()));
        }
        if done > self.bar.position() {
            self.bar.set_message(show.scene().as_str());
            self.bar.set_position(done);
        }
    }
}
