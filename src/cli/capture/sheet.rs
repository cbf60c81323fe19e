//! `capture --sheet`: which frames go on a contact sheet.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::Studio;
use crate::cli::Usage;
use crate::desktop::capture::{self, Sheet};
use crate::desktop::threads::Threads;
use crate::desktop::window::Size;
use crate::show::Show;
use crate::storyboard::{Cut, ScenePlan};
use crate::time::{TICK, ticks};

/// How far into each scene the frames of a whole film's sheet lie.
const IN_EVERY_SCENE: [f32; 3] = [0.2, 0.55, 0.88];
const FRAMES_IN_A_SPAN: u64 = 12;
const MOST_PIXELS: u64 = 120_000_000;

/// When a frame is taken.
#[derive(Clone, Copy)]
enum FrameTime {
    Tick(u64),
    /// A place in the script, whatever the pace.
    Position(u64),
}

impl FrameTime {
    fn has_come(self, show: &Show) -> bool {
        match self {
            Self::Tick(tick) => show.tick() >= tick,
            Self::Position(position) => show.position() >= position,
        }
    }
}

pub fn capture(studio: &mut Studio, path: &Path) -> Result<()> {
    let moments = moments(studio)?;
    let (columns, usual_size) = match moments.len() as u64 {
        ..=FRAMES_IN_A_SPAN => (3, Size::new(640, 360)),
        _ => (2 * IN_EVERY_SCENE.len() as u32, Size::new(480, 270)),
    };
    let size = studio.args.size.unwrap_or(usual_size);
    if size.area() * moments.len() as u64 > MOST_PIXELS {
        let most = MOST_PIXELS / moments.len() as u64;
        return Err(
            Usage(format!("--size: a frame of this sheet has {most} pixels at most")).into()
        );
    }

    let context = studio.run.show.context();
    let look = &context.site.look;
    let heading = format!(
        "HAUSGEIST · seed {} · {} · {} · {}",
        context.seed.0, look.palette.name, look.place.name, look.hour.name
    );
    let mut sheet = Sheet { heading, columns, frames: Vec::new() };
    let mut last_taken = None;
    for moment in moments {
        while !moment.has_come(&studio.run.show) && !studio.run.is_over() {
            studio.run.seek(studio.run.show.tick() + 1);
        }
        let show = &studio.run.show;
        // Shots that a hurried film leaves out would all show the frame after them.
        let is_new = last_taken.replace(show.tick()) != Some(show.tick());
        if moment.has_come(show) && (is_new || !studio.args.each_shot) {
            let shot = show.shot().map_or(String::new(), |name| format!(" · {name}"));
            let label =
                format!("{} · {:.2} s{shot}", show.scene().as_str(), show.tick() as f32 * TICK);
            sheet.frames.push((label, studio.picture(0.0, size)));
        }
    }
    if studio.args.run.report.is_some() {
        studio.run.seek(u64::MAX);
    }
    capture::save(&sheet.compose(size), path)
}

fn moments(studio: &Studio) -> Result<Vec<FrameTime>> {
    let (args, show) = (&studio.args.run, &studio.run.show);
    let storyboard = &show.context().storyboard;
    if studio.args.each_shot {
        let is_played =
            |plan: &&ScenePlan| show.options().scene.is_none_or(|only| only == plan.name);
        let middles = |plan: &ScenePlan| {
            let middle = |cut: &Cut| FrameTime::Position(plan.start + ticks(cut.span.at(0.5)));
            plan.cuts.iter().map(middle).collect::<Vec<_>>()
        };
        return Ok(storyboard.scenes().iter().filter(is_played).flat_map(middles).collect());
    }
    let within = |plan, share| FrameTime::Position(show.partway(plan, share));
    let evenly = 0..FRAMES_IN_A_SPAN;
    Ok(match (args.from.or(args.to), show.options().scene) {
        (Some(_), _) => {
            let from = show.tick();
            let span = args.to.map_or_else(|| length_of(show), Ok)?.saturating_sub(from);
            evenly.map(|index| FrameTime::Tick(from + span * index / FRAMES_IN_A_SPAN)).collect()
        }
        (None, Some(scene)) => {
            let share = |index| (index as f32 + 0.5) / FRAMES_IN_A_SPAN as f32;
            evenly.map(|index| within(storyboard.scene(scene), share(index))).collect()
        }
        (None, None) => {
            let in_scene = |plan| IN_EVERY_SCENE.map(|share| within(plan, share));
            storyboard.scenes().iter().flat_map(in_scene).collect()
        }
    })
}

/// A run's length in ticks. Scenes may wait for physics, so the way to know it is to run a twin.
fn length_of(show: &Show) -> Result<u64> {
    if show.options().looping {
        return Err(Usage("the tape is of a loop: add --to to capture a part of it".into()).into());
    }
    let mut twin = Show::new(show.options().clone(), Arc::new(Threads))?;
    while !twin.is_over() {
        twin.step(&[], &mut Vec::new());
    }
    Ok(twin.tick())
}
