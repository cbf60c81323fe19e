//! Refuses, before any work, an output that cannot be written or would destroy something.

use std::path::Path;

use anyhow::Result;

use super::Usage;
use crate::desktop::data;
use crate::desktop::output::{self, Target, is_same_file};
use crate::desktop::store::Store;

/// An option, and the file that it names if it was given.
pub type Named<'a> = (&'static str, Option<&'a Path>);

/// Every command passes all its files through here. No output may be an input, a file of `--data`,
/// another output or a saved house.
pub fn check(outputs: &[Named], inputs: &[Named], store: &Store) -> Result<()> {
    let data_files = data::adopted_files();
    let from_data = data_files.iter().map(|path| ("--data", path.as_path()));
    let inputs: Vec<_> = given(inputs).chain(from_data).collect();
    let mut earlier: Vec<(&str, Target)> = Vec::new();
    for (option, path) in given(outputs) {
        let refuse = |what: &str| {
            let path = path.display();
            Err(Usage(format!("{option} would overwrite {path}, {what}; give another name")).into())
        };
        if let Some((reader, _)) = inputs.iter().find(|(_, input)| is_same_file(path, input)) {
            return refuse(&format!("which {reader} reads"));
        }
        if store.is_saved_house(path) {
            return refuse("which is a saved house");
        }
        if store.is_register(path) {
            return refuse("which holds the street's numbers and stars");
        }
        let target = output::check(path)?;
        if let Some((writer, _)) = earlier.iter().find(|(_, other)| target.clashes_with(other)) {
            return refuse(&format!("which {writer} writes"));
        }
        earlier.push((option, target));
    }
    Ok(())
}

fn given<'a>(files: &[Named<'a>]) -> impl Iterator<Item = (&'static str, &'a Path)> {
    files.iter().filter_map(|&(option, path)| Some((option, path?)))
}
