//! What the slowest seek into each scene costs, beside stepping there from the film's start.

use std::fmt;
use std::time::Instant;

use anyhow::Result;
use serde::Serialize;

use crate::cli::run::RunArgs;
use crate::input::Input;
use crate::storyboard::SceneName;

#[derive(Serialize)]
pub struct Figures {
    seed: u64,
    scenes: Vec<SceneFigures>,
}

/// Both go to the scene's last moments, once the take is ready.
#[derive(Serialize)]
struct SceneFigures {
    name: SceneName,
    seek_ms: f64,
    from_the_start_ms: f64,
}

pub fn measure(args: &RunArgs) -> Result<Figures> {
    let mut show = args.stage()?.show;
    show.intended_house();
    let ends = show.chapters().into_iter().map(|plan| (plan.name, plan.start + plan.length - 60));
    let (ends, cues): (Vec<_>, _) = (ends.collect(), &mut Vec::new());
    let (mut scenes, mut from_the_start_ms) = (Vec::new(), 0.0);
    for (name, end) in ends {
        let began = Instant::now();
        while show.position() < end && !show.is_over() {
            show.step(&[], cues);
        }
        from_the_start_ms += began.elapsed().as_secs_f64() * 1e3;
        let began = Instant::now();
        show.step(&[Input::Seek(end)], cues);
        let seek_ms = began.elapsed().as_secs_f64() * 1e3;
        scenes.push(SceneFigures { name, seek_ms, from_the_start_ms });
    }
    Ok(Figures { seed: show.options().seed.0, scenes })
}

impl fmt::Display for Figures {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            "seed {}\n{:8} {:>8} {:>18}",
            self.seed, "scene", "seek ms", "from the start ms"
        )?;
        self.scenes.iter().try_for_each(|SceneFigures { name, seek_ms, from_the_start_ms }| {
            write!(out, "\n{:8} {seek_ms:8.0} {from_the_start_ms:18.0}", name.as_str())
        })
    }
}
