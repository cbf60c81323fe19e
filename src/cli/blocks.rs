//! `blocks`: writes the exact geometry of a seed's maze, or of a picture.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use super::plan::PlanArgs;
use super::{outputs, values};
use crate::desktop::message;
use crate::desktop::output::Draft;
use crate::desktop::store::Store;
use crate::grid::{Contours, Grid, Labels, Lids, Maze, rectangles};
use crate::mesh::Solid;
use crate::seed::Seed;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The folder for walls.png, blocks.obj and blocks.json; it is made if it is missing
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The film whose maze to write; with --plan, it only picks the heights [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = values::seed, allow_negative_numbers = true)]
    seed: Option<Seed>,
    #[command(flatten)]
    plan: PlanArgs,
}

pub fn run(args: Args) -> Result<()> {
    let (grid, seed) = match args.plan.exact()? {
        Some(grid) => (grid, args.seed.unwrap_or(Seed(0))),
        None => {
            let seed = args.seed.unwrap_or_else(|| values::fresh_seed(&[], &Default::default()));
            if args.seed.is_none() {
                message::note(format_args!("seed {}", seed.0));
            }
            (Maze::generate(seed, None).grid, seed)
        }
    };
    let folder = args.out.display();
    fs::create_dir_all(&args.out).with_context(|| format!("cannot make the folder {folder}"))?;
    let files = ["walls.png", "blocks.obj", "blocks.json"].map(|name| args.out.join(name));
    let named = files.each_ref().map(|file| ("--out", Some(file.as_path())));
    outputs::check(&named, &[args.plan.input()], &Store::locate(None))?;

    let labels = Labels::of(&grid);
    let walls: Vec<_> = rectangles(&grid).iter().map(|r| [r.x, r.z, r.width, r.depth]).collect();
    let summary = Summary { regions: labels.count(), wall_rectangles: &walls };

    // All three are drafted before any replaces an older file, so that they always belong together.
    let [picture, solids, figures] = &files;
    let drafts = [
        Draft::filled(picture, |out| write_picture(out, &grid))?,
        Draft::filled(solids, |out| write_solids(out, &labels, seed))?,
        Draft::filled(figures, |out| Ok(serde_json::to_writer(out, &summary)?))?,
    ];
    drafts.into_iter().try_for_each(Draft::commit)?;
    message::result(format_args!(
        "{folder}: regions {}, wall rectangles {}",
        labels.count(),
        walls.len()
    ))
}

#[derive(serde::Serialize)]
struct Summary<'a> {
    regions: usize,
    wall_rectangles: &'a [[u16; 4]],
}

fn write_picture(out: impl Write, grid: &Grid) -> Result<()> {
    let shades: Vec<u8> =
        grid.cells().iter().map(|&wall| if wall == 0 { 255 } else { 0 }).collect();
    let (width, height) = (grid.width() as u32, grid.height() as u32);
    Ok(PngEncoder::new(out).write_image(&shades, width, height, ExtendedColorType::L8)?)
}

fn write_solids(mut out: impl Write, labels: &Labels, seed: Seed) -> Result<()> {
    let contours = Contours::trace(labels);
    let lids = Lids::cover(labels, &contours);
    let mut heights = seed.stream("block heights");
    let mut first = 1;
    for (region, outline) in contours.outlines().enumerate() {
        let solid = Solid { outline: &outline, lid: lids.of(region) };
        let height = (outline.area().sqrt().min(100.0) * heights.range(0.2, 0.8)).ceil();
        writeln!(out, "o block_{region}")?;
        for point in solid.points() {
            writeln!(out, "v {} {} {}", point.x as u32, (point.y * height) as u32, point.z as u32)?;
        }
        for [a, b, c] in solid.triangles() {
            writeln!(out, "f {} {} {}", first + a, first + b, first + c)?;
        }
        first += 2 * outline.points() as u32;
    }
    Ok(())
}
