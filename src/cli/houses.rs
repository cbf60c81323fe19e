//! `houses`: the street without a window.

use std::path::PathBuf;

use anyhow::{Result, bail};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;

use super::folder::FolderArgs;
use super::{Usage, outputs};
use crate::desktop::message;
use crate::desktop::store::{self, Added, Entry, Export, Intake, Store, Summary};
use crate::house::format::{HouseId, Story};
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
        /// Print an array of {id, number, seed, dog, breed, toy, saved_at, file, starter,
        /// visitor, starred, film}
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
    /// Move a house into demolished/ in the house folder, from where `import` brings it back
    Remove {
        /// An id from `houses list`; its first few digits will do
        id: String,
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
            let entry = store.find(&id)?;
            let saved = entry.load()?;
            kind.write(&saved, &out)?;
            let (house, dog) = (introduce(&entry), saved.house.dog.name);
            message::note(format_args!("wrote {house}, home of {dog}, to {}", out.display()));
            namesake(&store, &id, &entry)?.into_iter().for_each(message::note);
            Ok(())
        }
        Action::Import { files } => import(&store, &files).map(drop),
        Action::Remove { id } => {
            let entry = store.find(&id)?;
            if let Some(other) = namesake(&store, &id, &entry)? {
                bail!("{id} starts the id of {}, but {other}; give more digits", introduce(&entry));
            }
            let (house, removal) = (introduce(&entry), store.remove(&entry)?);
            message::result(format_args!("{house} has moved to {}", removal.file().display()))
        }
    }
}

fn introduce(entry: &Entry) -> String {
    format!("No. {} ({})", entry.record.number, entry.id)
}

/// What to say if the digits that found one house by its id are the number of another.
fn namesake(store: &Store, digits: &str, found: &Entry) -> Result<Option<String>> {
    let Ok(number) = digits.parse() else { return Ok(None) };
    let other = store.at_number(number)?.filter(|other| other.id != found.id);
    Ok(other.map(|other| format!("No. {number} has the id {}", other.id)))
}

#[derive(Serialize)]
struct Row<'a> {
    id: HouseId,
    number: u32,
    seed: Seed,
    dog: &'a str,
    breed: &'static str,
    toy: &'static str,
    saved_at: Timestamp,
    file: String,
    starter: bool,
    visitor: bool,
    starred: bool,
    film: Option<&'a Story>,
}

impl<'a> From<&'a Summary> for Row<'a> {
    fn from(Summary { entry, seed, dog, story, .. }: &'a Summary) -> Self {
        Self {
            id: entry.id,
            number: entry.record.number,
            seed: *seed,
            dog: &dog.name,
            breed: dog.breed.name(),
            toy: dog.toy.name(),
            saved_at: entry.saved_at,
            file: entry.path().display().to_string(),
            starter: entry.is_starter(),
            visitor: entry.record.visitor,
            starred: entry.record.starred,
            film: story.as_ref(),
        }
    }
}

fn list(store: &Store, json: bool) -> Result<()> {
    let summaries =
        store.survey(&mut |fault| message::note(format_args!("warning: skipped {fault}")))?;
    let rows: Vec<Row> = summaries.iter().map(Row::from).collect();
    message::result(if json { serde_json::to_string_pretty(&rows)? } else { table(&rows) })
}

fn table(rows: &[Row]) -> String {
    let zone = TimeZone::system();
    let cells = |row: &Row| {
        let saved = match row.starter {
            true => "show home".into(),
            false => zone.to_datetime(row.saved_at).strftime("%F %R").to_string(),
        };
        let (id, dog) = (row.id.to_string(), format!("{} the {}", row.dog, row.breed));
        let marks = [(row.visitor, " (visitor)"), (row.starred, " (starred)")];
        let marks: String = marks.iter().filter(|mark| mark.0).map(|mark| mark.1).collect();
        let toy = format!("{}{marks}", row.toy);
        [row.number.to_string(), id, saved, row.seed.0.to_string(), dog, toy]
    };
    let mut lines = vec![["NO.", "ID", "SAVED", "SEED", "DOG", "TOY"].map(String::from)];
    lines.extend(rows.iter().map(cells));
    let widest = |column: usize| lines.iter().map(|line| line[column].chars().count()).max();
    let [a, b, c, d, e] = std::array::from_fn(|column| widest(column).unwrap_or(0));
    let line = |[number, id, saved, seed, dog, toy]: &[String; 6]| {
        format!("{number:>a$}  {id:b$}  {saved:c$}  {seed:>d$}  {dog:e$}  {toy}")
    };
    lines.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// One bad file does not keep the others out. It returns the first house's id.
pub fn import(store: &Store, files: &[PathBuf]) -> Result<Option<HouseId>> {
    let (mut intake, mut first) = (None, None);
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
        let added = intake.add(&saved)?;
        first.get_or_insert(added.entry().id);
        message::result(match added {
            Added::New(entry) => format!("{}  added: {dog} has moved in", entry.id),
            Added::AlreadyThere(entry) => format!("{}  already there: {dog} lives here", entry.id),
        })?;
    }
    if refused > 0 {
        bail!("{refused} of {} files could not be imported; see the warnings", files.len());
    }
    Ok(first)
}
