//! What the browser has done to files, off the frame loop and never over an earlier file.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

use anyhow::{Context, Result};

use crate::app::platform::Photo;
use crate::desktop::store::{EXTENSION, Entry, Export, Removal, Store};
use crate::desktop::window::Size;
use crate::desktop::{capture, message};
use crate::house::format::HouseId;

/// What errands are run with.
struct Desk {
    store: Store,
    export_folder: PathBuf,
    /// With each house's number, the latest last.
    removals: Vec<(u32, Removal)>,
}

/// It returns what to tell the user.
type Errand = Box<dyn FnOnce(&mut Desk) -> Result<String> + Send>;

/// Dropping it waits for whatever is still being written.
pub struct Errands {
    queue: Option<Sender<Errand>>,
    news: Receiver<String>,
    /// How many have not been heard of yet.
    pending: usize,
    runner: Option<JoinHandle<()>>,
}

impl Errands {
    pub fn new(store: Store, export_folder: PathBuf) -> Self {
        let ((queue, errands), (tell, news)) = (channel::<Errand>(), channel());
        let mut desk = Desk { store, export_folder, removals: Vec::new() };
        let run = move || {
            for errand in errands {
                let outcome = errand(&mut desk).unwrap_or_else(|error| {
                    message::note(format_args!("warning: {error:#}"));
                    format!("Not done: {error:#}")
                });
                let _ = tell.send(outcome);
            }
        };
        let runner = thread::Builder::new().spawn(run).ok();
        Self { queue: Some(queue), news, pending: 0, runner }
    }

    /// A model for other programs, and a house file for a friend.
    pub fn export(&mut self, entry: Entry) {
        self.order(Box::new(move |desk| {
            let saved = entry.load()?;
            let [model, file] = unused(&desk.export_folder, entry.id, [".glb", EXTENSION]);
            Export::Glb.write(&saved, &model)?;
            Export::Packed.write(&saved, &file)?;
            message::result(format_args!("{}\n{}", model.display(), file.display()))?;
            let (number, file) = (entry.record.number, whereabouts(&file));
            Ok(format!("No. {number} is exported, to give away, as {file}. Its model is the .glb."))
        }));
    }

    pub fn photo(&mut self, Photo { house, width, height, rgba }: Photo) {
        self.order(Box::new(move |desk| {
            let [path] = unused(&desk.export_folder, house, [".png"]);
            capture::save(&capture::without_alpha(&rgba, Size::new(width, height)), &path)?;
            message::result(path.display())?;
            Ok(format!("The photo is {}", whereabouts(&path)))
        }));
    }

    pub fn toggle_star(&mut self, entry: Entry) {
        self.order(Box::new(move |desk| {
            let verb = if desk.store.toggle_star(&entry)? { "has a" } else { "has lost its" };
            Ok(format!("No. {} {verb} star.", entry.record.number))
        }));
    }

    pub fn remove(&mut self, entry: Entry) {
        self.order(Box::new(move |desk| {
            let number = entry.record.number;
            desk.removals.push((number, desk.store.remove(&entry)?));
            Ok(format!("No. {number} has moved to “demolished”, in the house folder."))
        }));
    }

    pub fn undo_removal(&mut self) {
        self.order(Box::new(|desk| {
            let (number, removal) = desk.removals.pop().context("no house has been removed")?;
            removal.undo()?;
            Ok(format!("No. {number} is back."))
        }));
    }

    pub fn are_done(&self) -> bool {
        self.pending == 0
    }

    /// What has become of the latest errand, once.
    pub fn news(&mut self) -> Option<String> {
        self.news.try_iter().inspect(|_| self.pending -= 1).last()
    }

    fn order(&mut self, errand: Errand) {
        if self.queue.as_ref().is_some_and(|queue| queue.send(errand).is_ok()) {
            self.pending += 1;
        } else {
            message::warn_once("errands", "nothing is written: there is no thread to do it");
        }
    }
}

impl Drop for Errands {
    fn drop(&mut self) {
        self.queue = None;
        self.runner.take().map(JoinHandle::join);
    }
}

/// Paths that differ only in their extensions, and that no file has yet.
fn unused<const N: usize>(folder: &Path, id: HouseId, extensions: [&str; N]) -> [PathBuf; N] {
    let paths = |copy: u64| {
        let suffix = if copy == 1 { String::new() } else { format!("-{copy}") };
        extensions.map(|extension| folder.join(format!("hausgeist-{id}{suffix}{extension}")))
    };
    let is_free = |paths: &[PathBuf; N]| paths.iter().all(|path| path.symlink_metadata().is_err());
    (1..).map(paths).find(is_free).expect("the numbers never run out")
}

/// For somebody with no terminal, who cannot know what the current folder is.
fn whereabouts(path: &Path) -> String {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let (name, folder) = (path.file_name().unwrap_or_default(), path.parent().unwrap_or(&path));
    format!("{} in {}", name.display(), folder.display())
}
