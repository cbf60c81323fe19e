//! A run's dealings with the house folder: the options, the saving and the neighbours.

use std::path::PathBuf;
use std::sync::Arc;

use crate::cue::Cue;
use crate::desktop::store::{Keeper, Loading, Neighbours, Store};
use crate::house::neighbourhood::Neighbourhood;
use crate::show::{Report, Show};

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
    pub fn for_simulate(&self) -> Estate {
        let keeper = (!self.no_save).then(|| Keeper::new(self.folder.store()));
        Estate { keeper, neighbours: None }
    }

    pub fn for_play(&self) -> Estate {
        let neighbours = Neighbours::start(self.folder.store(), Loading::Live, None);
        Estate { neighbours: Some(neighbours), ..self.for_simulate() }
    }

    /// It saves nothing, and shows the show homes and a fixed date unless `--saves` is given.
    pub fn for_capture(&self) -> Estate {
        let (store, today) = match self.folder.saves {
            Some(_) => (self.folder.store(), None),
            None => (Store::show_homes_only(), Some(Neighbourhood::FIXED_DATE)),
        };
        Estate {
            keeper: None,
            neighbours: Some(Neighbours::start(store, Loading::Complete, today)),
        }
    }
}

#[derive(Default)]
pub struct Estate {
    keeper: Option<Keeper>,
    neighbours: Option<Neighbours>,
}

impl Estate {
    /// Saves the house on the tick on which it comes to rest.
    pub fn heed(&mut self, cues: &[Cue], show: &Show) {
        if let (Some(keeper), Some(house)) = (&mut self.keeper, show.latest_house())
            && cues.contains(&Cue::HouseAtRest)
        {
            keeper.save(Arc::clone(house));
        }
    }

    pub fn neighbourhood(&self, show: &Show) -> Arc<Neighbourhood> {
        self.neighbours.as_ref().map(|street| street.for_film(show.house())).unwrap_or_default()
    }

    /// The report with its house's file in it, once that is safely written.
    pub fn with_file(&self, mut report: Report) -> Report {
        if let (Some(house), Some(keeper)) = (&mut report.house, &self.keeper) {
            house.file = keeper.file().map(|file| file.display().to_string());
        }
        report
    }
}
