//! The command line: arguments in, exit status out.

mod bench;
mod blocks;
mod browse;
mod capture;
mod dropped;
mod folder;
mod houses;
mod live;
mod outputs;
mod party;
mod plan;
mod play;
mod run;
mod screen;
mod simulate;
mod values;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Parser, Subcommand};

use self::dropped::Dropped;
use crate::desktop::{crash, data, memory, message, platform, system};

const EXAMPLES: &str = "\
Examples:
  hausgeist                                   Play a new film, full screen
  hausgeist --seed 7 --windowed --speed fast  Play film 7 again, quickly, in a window
  hausgeist --compo                           Play on the big screen, and exit at the end
  hausgeist logo.png                          Build from a picture; a house file is imported
  hausgeist simulate --seed 7                 Build film 7's house with no display
  hausgeist capture --sheet film.png          Make a contact sheet of a new film

Keys: Space pause, arrows seek, O fast, P fastest, B browse, H all the keys, Esc exit.";

/// A demo that is a different film every run: an AI architect throws a house together.
#[derive(Parser)]
#[command(name = "hausgeist", bin_name = "hausgeist", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Houses to add to the street and look at, a picture to build from, or a tape to play
    #[arg(value_name = "FILE", value_parser = PathBufValueParser::new().try_map(dropped::existing))]
    files: Vec<PathBuf>,
    #[command(flatten)]
    play: play::Args,
    /// Read DIR/data and DIR/music instead of the embedded files; play reloads them as they change
    #[arg(long, value_name = "DIR", global = true, help_heading = "Editing")]
    data: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Play the demo and save its house (the default)
    Play(play::Args),
    /// Walk the street of saved houses
    Browse(browse::Args),
    /// Run with no window or sound, save the house and print the report
    Simulate(simulate::Args),
    /// Render a still, a contact sheet, a video or the sound, the same every time
    Capture(capture::Args),
    /// Write the exact solids of a seed's maze, or of a picture
    Blocks(blocks::Args),
    /// List, export, import and remove saved houses
    Houses(houses::Args),
    /// Time the stages and the frames, with no display; with --plan, the geometry only
    Bench(bench::Args),
}

/// Wrong usage that only shows once the arguments are put together. It exits with status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    platform::note_launch();
    memory::stop_hoarding();
    crash::hush();
    system::leave_own_console();
    let outcome = match Cli::try_parse() {
        Ok(cli) => crash::catch(|| dispatch(cli)).unwrap_or_else(|panic| Err(panic.into_error())),
        Err(error) if error.use_stderr() => Err(Usage(in_brief(&error)).into()),
        Err(help) => message::result(help.to_string().trim_end()),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    message::fatal(&error);
    system::show_fatal_error(&format!("Error: {error:#}"));
    ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
}

fn dispatch(cli: Cli) -> Result<()> {
    cli.data.as_deref().map(data::adopt).transpose()?;
    if !cli.files.is_empty() {
        return open_files(cli);
    }
    match cli.command.unwrap_or(Command::Play(cli.play)) {
        Command::Play(args) => play::run(args, cli.data),
        Command::Bench(args) => bench::run(args),
        Command::Blocks(args) => blocks::run(args),
        Command::Browse(args) => browse::run(args, None),
        Command::Capture(args) => capture::run(args),
        Command::Houses(args) => houses::run(args),
        Command::Simulate(args) => simulate::run(args),
    }
}

fn open_files(cli: Cli) -> Result<()> {
    let Dropped { houses, option } = Dropped::sort(&cli.files)?;
    // Parsed as if it had been typed, so that it clashes with what it would have clashed with.
    let retyped = option.map(|option| {
        let mut words: Vec<_> = std::env::args_os().collect();
        words.splice(1..1, option);
        Cli::try_parse_from(words).map_err(|error| Usage(in_brief(&error)))
    });
    let retyped = retyped.transpose()?;
    let arrival = houses::import(&cli.play.run.houses.folder.store(), &houses)?;
    match retyped {
        Some(film) => play::run(film.play, film.data),
        None => browse::run(cli.play.into(), arrival),
    }
}

/// Clap's complaint and its tips on one line, and where to read more on another.
fn in_brief(error: &clap::Error) -> String {
    let text = error.to_string();
    let complaint = match error.kind() {
        clap::error::ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => "a command is missing",
        _ => text.trim_start_matches("error: "),
    };
    let paragraphs = complaint
        .split("\n\n")
        .take_while(|part| !part.starts_with("Usage:") && !part.starts_with("For more"))
        .map(|part| part.split_whitespace().collect::<Vec<_>>().join(" "));
    let line = paragraphs.collect::<Vec<_>>().join("; ");
    format!("{line}\nAdd --help to see the commands and options.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offline_commands_offer_a_tape_and_no_osc() {
        for (command, has_osc) in [("simulate", true), ("capture", false), ("bench", false)] {
            let help =
                Cli::try_parse_from(["hausgeist", command, "--help"]).err().unwrap().to_string();
            assert!(help.contains("--replay"), "{command}");
            assert_eq!(help.contains("--osc-"), has_osc, "{command}");
        }
        assert!(Cli::try_parse_from(["hausgeist", "bench", "--osc-listen", "0"]).is_ok());
    }
}
