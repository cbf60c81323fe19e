//! `capture`: renders offline, the same every time.

mod audio;
mod sheet;
mod video;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ArgGroup;
use image::RgbImage;

use super::live::hide_osc;
use super::run::{RunArgs, too_late};
use super::{Usage, values};
use crate::app::Run;
use crate::desktop::window::{self, Size};
use crate::desktop::{capture, threads};
use crate::draw::Quality;
use crate::render::Renderer;

const FULL_HD: Size = Size::new(1920, 1080);
const PICTURE_KINDS: &[&str] = &["png", "jpg", "jpeg"];

#[derive(clap::Args)]
#[group(skip)]
#[command(group(ArgGroup::new("output").required(true)))]
#[command(mut_args(hide_osc))]
pub struct Args {
    /// Write the frame at --at
    #[arg(long, value_name = "F.png", group = "output", requires = "at")]
    still: Option<PathBuf>,
    /// The still's time, from the start of the run or of --scene
    #[arg(long, value_name = "SECONDS", value_parser = values::ticks, allow_negative_numbers = true)]
    at: Option<u64>,
    /// Write labelled frames: three from every scene, or twelve from --scene or --from and --to
    #[arg(long, value_name = "F.png", group = "output")]
    sheet: Option<PathBuf>,
    /// Put a frame from the middle of each shot on the sheet
    #[arg(long, requires = "sheet", conflicts_with_all = ["from", "to"])]
    each_shot: bool,
    /// Write the picture and the sound, through ffmpeg
    #[arg(long, value_name = "F.mp4", group = "output")]
    video: Option<PathBuf>,
    /// The video's frame rate
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = values::whole(1..=240_u32), allow_negative_numbers = true)]
    fps: u32,
    /// Write the soundtrack; needs no display
    #[arg(long, value_name = "F.wav", group = "output")]
    audio: Option<PathBuf>,
    /// The size of one frame [default: 1920x1080, and smaller on a sheet]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<Size>,
    #[arg(long, default_value = "high", value_parser = values::quality())]
    quality: Quality,
    /// Show the prompts that somebody at the keys would see
    #[arg(long)]
    prompts: bool,
    #[command(flatten)]
    run: RunArgs,
}

pub fn run(args: Args) -> Result<()> {
    if args.run.live.uses_osc() {
        return Err(
            Usage("capture has no OSC: --record a live run, then --replay it here".into()).into()
        );
    }
    if args.at.is_some() && args.still.is_none() {
        return Err(Usage("--at goes with --still; use --from and --to here".into()).into());
    }
    if args.still.is_none() {
        args.run.check_that_it_ends()?;
    }
    if let Some(path) = &args.audio {
        return audio::capture(&args, path);
    }
    match (args.still.clone(), args.sheet.clone(), args.video.clone()) {
        (Some(path), ..) => film(args, "--still", path, PICTURE_KINDS, still),
        (_, Some(path), _) => film(args, "--sheet", path, PICTURE_KINDS, sheet::capture),
        (.., Some(path)) => {
            video::check(args.size)?;
            film(args, "--video", path, &["mp4", "m4v"], video::capture)
        }
        _ => unreachable!("clap asks for one output"),
    }
}

/// A run in front of a renderer.
struct Studio<'a> {
    args: &'a Args,
    run: &'a mut Run,
    renderer: &'a mut Renderer,
}

impl Studio<'_> {
    fn picture(&mut self, blend: f32, size: Size) -> RgbImage {
        let list = self.run.draw(blend, size.aspect(), self.args.quality);
        capture::render(self.renderer, &list, size)
    }
}

/// Checks all that can be checked, then has `work` write pictures of the run to `path`.
fn film(
    args: Args,
    option: &'static str,
    path: PathBuf,
    kinds: &[&str],
    work: fn(&mut Studio, &Path) -> Result<()>,
) -> Result<()> {
    check_kind(&path, kinds)?;
    threads::prepare_fonts();
    let mut run = args.run.stage_to_capture(Some((option, Some(&path))), args.at)?;
    run.houses = Some(args.run.houses.for_capture());
    (run.outside.prompts, run.outside.ask_speed) = (args.prompts, args.prompts);
    window::offscreen(move |renderer| {
        args.run.seek_start(&mut run)?;
        work(&mut Studio { args: &args, run: &mut run, renderer }, &path)?;
        args.run.write_report(&run.finish())
    })
}

/// Refuses a name that promises another format than the file would hold.
fn check_kind(path: &Path, kinds: &[&str]) -> Result<()> {
    match path.extension() {
        Some(given) if !kinds.iter().any(|kind| given.eq_ignore_ascii_case(kind)) => {
            Err(Usage(format!("{}: the name must end in .{}", path.display(), kinds[0])).into())
        }
        _ => Ok(()),
    }
}

fn still(studio: &mut Studio, path: &Path) -> Result<()> {
    let at = studio.args.at.expect("clap asks for --at");
    if at < studio.run.show.tick() {
        return Err(Usage("--at is earlier than --from".into()).into());
    }
    studio.run.seek(at);
    if studio.run.show.tick() < at {
        return Err(too_late(studio.run, "--at"));
    }
    capture::save(&studio.picture(0.0, studio.args.size.unwrap_or(FULL_HD)), path)
}
