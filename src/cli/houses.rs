//! `houses`: the street without a window.

use std::path::PathBuf;

use anyhow::{Result, bail};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;

use super::folder::FolderArgs;
use super::{Usage, outputs};
use crate::desktop::message;
use crate::desktop::store::{self, Added, Export, Intake, Listing, Store};
use crate::house::format::HouseId;
use crate::seed::Seed;

#[derive(clap::Args)]
#[group(skip)]
#[command(mut_arg("saves", |saves| saves.global(true)))]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    folder: FolderArgs,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the saved houses, newest first
    List {
        /// Print an array of {id, seed, dog, breed, toy, saved_at, file, starter}
        #[arg(long)]
        json: bool,
    },
    /// Write one house as a 3D model, or as a file to give to a friend
    Export {
        /// An id from `houses list`; its first few digits will do
        id: String,
        /// A name that ends in .glb or .obj for a model, or in .json.gz, .house or .json
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Check house files and add them to the street; one already there is no error
    Import {
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
    },
}

pub fn run(args: Args) -> Result<()> {
    let store = args.folder.store();
    match args.action {
        Action::List { json } => list(&store, json),
        Action::Export { id, out } => {
            let advice = "end the name in .glb or .obj for a model, or .json.gz for a house file";
            let unknown = || Usage(format!("--out {}: {advice}", out.display()));
            let kind = Export::named_by(&out).ok_or_else(unknown)?;
            outputs::check(&[("--out", Some(&out))], &[], &store)?;
            kind.write(&store.find(&id)?, &out)
        }
        Action::Import { files } => import(&store, &files),
    }
}

#[derive(Serialize)]
struct Row<'a> {
    id: HouseId,
    seed: Seed,
    dog: &'a str,
    breed: &'static str,
    toy: &'static str,
    saved_at: Timestamp,
    file: String,
    starter: bool,
}

impl<'a> From<&'a Listing> for Row<'a> {
    fn from(Listing { entry, seed, dog }: &'a Listing) -> Self {
        Self {
            id: entry.id,
            seed: *seed,
            dog: &dog.name,
            breed: dog.breed.name(),
            toy: dog.toy.name(),
            saved_at: entry.saved_at,
            file: entry.path().display().to_string(),
            starter: entry.is_starter(),
        }
    }
}

fn list(store: &Store, json: bool) -> Result<()> {
    let listings =
        store.survey(&mut |fault| message::note(format_args!("warning: skipped {fault}")))?;
    let rows: Vec<Row> = listings.iter().map(Row::from).collect();
    message::result(if json { serde_json::to_string_pretty(&rows)? } else { table(&rows) })
}

fn table(rows: &[Row]) -> String {
    let zone = TimeZone::system();
    let cells = |(row, number): (&Row, usize)| {
        let saved = match row.starter {
            true => "show home".into(),
            false => zone.to_datetime(row.saved_at).strftime("%F %R").to_string(),
        };
        let (id, dog) = (row.id.to_string(), format!("{} the {}", row.dog, row.breed));
        [number.to_string(), id, saved, row.seed.0.to_string(), dog, row.toy.into()]
    };
    let mut lines = vec![["NO.", "ID", "SAVED", "SEED", "DOG", "TOY"].map(String::from)];
    lines.extend(rows.iter().zip((1..=rows.len()).rev()).map(cells));
    let widest = |column: usize| lines.iter().map(|line| line[column].chars().count()).max();
    let [a, b, c, d, e] = std::array::from_fn(|column| widest(column).unwrap_or(0));
    let line = |[number, id, saved, seed, dog, toy]: &[String; 6]| {
        format!("{number:>a$}  {id:b$}  {saved:c$}  {seed:>d$}  {dog:e$}  {toy}")
    };
    lines.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// One bad file does not keep the others out.
fn import(store: &Store, files: &[PathBuf]) -> Result<()> {
    let mut intake = None;
    let mut refused = 0;
    for file in files {
        let saved = match store::read(file) {
            Ok(saved) => saved,
            Err(fault) if files.len() == 1 => bail!("cannot import {fault}"),
            Err(fault) => {
                message::note(format_args!("warning: skipped {fault}"));
                refused += 1;
                continue;
            }
        };
        let intake = match &mut intake {
            Some(intake) => intake,
            None => intake.insert(Intake::for_import(store)?),
        };
        let dog = &saved.house.dog.name;
        message::result(match intake.add(&saved)? {
            Added::New(entry) => format!("{}  added: {dog} has moved in", entry.id),
            Added::AlreadyThere(entry) => format!("{}  already there: {dog} lives here", entry.id),
        })?;
    }
    if refused > 0 {
        bail!("{refused} of {} files could not be imported; see the warnings", files.len());
    }
    Ok(())
}
