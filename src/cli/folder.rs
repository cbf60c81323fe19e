//! The options that say where houses go and come from.

use std::path::PathBuf;

use crate::app::platform::HouseStore;
use crate::desktop::houses::FolderHouses;
use crate::desktop::platform::Desktop;
use crate::desktop::store::{Loading, Neighbours, Store};
use crate::house::neighbourhood::Neighbourhood;
use crate::seed::Seed;

#[derive(Clone, Default, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "The street")]
pub struct FolderArgs {
    /// The house folder [default: HAUSGEIST_SAVES, else saves/ beside the executable if it
    /// exists, else your data folder]
    #[arg(long, value_name = "DIR")]
    pub saves: Option<PathBuf>,
}

impl FolderArgs {
    pub fn store(&self) -> Store {
        Store::locate(self.saves.as_deref())
    }
}

#[derive(Clone, Default, clap::Args)]
#[group(skip)]
pub struct SaveArgs {
    #[command(flatten)]
    pub folder: FolderArgs,
    /// Do not save this run's house
    #[arg(long)]
    no_save: bool,
}

impl SaveArgs {
    pub fn desktop(&self) -> Desktop {
        let store = self.folder.store();
        Desktop::new(if self.no_save { store.untouched() } else { store }, !self.no_save)
    }

    /// Notes the film that a launch starts with, so that the next launch can differ from it.
    pub fn note_launch(&self, seed: Seed) {
        if !self.no_save {
            self.folder.store().note_launch(seed);
        }
    }

    /// It draws nothing, so it loads no neighbours.
    pub fn for_simulate(&self) -> Box<dyn HouseStore> {
        Box::new(FolderHouses { saver: self.desktop().saver(), neighbours: None })
    }

    /// It saves nothing, and shows the show homes and a fixed date unless `--saves` is given.
    pub fn for_capture(&self) -> Box<dyn HouseStore> {
        let (store, today) = match self.folder.saves {
            Some(_) => (self.folder.store().untouched(), None),
            None => (Store::show_homes_only(), Some(Neighbourhood::FIXED_DATE)),
        };
        let neighbours = Neighbours::start(store, Loading::Complete, today);
        Box::new(FolderHouses { saver: None, neighbours: Some(neighbours) })
    }
}
