//! Exports and photos, written off the frame loop and never over an earlier file.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{self, JoinHandle};

use anyhow::Result;

use crate::app::platform::Photo;
use crate::desktop::store::{EXTENSION, Entry, Export};
use crate::desktop::window::Size;
use crate::desktop::{capture, message};
use crate::house::format::HouseId;

type Job = Box<dyn FnOnce(&Path) -> Result<String> + Send>;

/// Dropping it waits for whatever is still being written.
pub struct ExportQueue {
    jobs: Option<Sender<Job>>,
    news: Receiver<String>,
    writer: Option<JoinHandle<()>>,
}

impl ExportQueue {
    pub fn new(folder: PathBuf) -> Self {
        let ((jobs, queue), (tell, news)) = (channel::<Job>(), channel());
        let write = move || {
            for job in queue {
                let outcome = job(&folder).unwrap_or_else(|error| {
                    message::note(format_args!("warning: {error:#}"));
                    format!("Nothing was written: {}", error.root_cause())
                });
                let _ = tell.send(outcome);
            }
        };
        Self { jobs: Some(jobs), news, writer: thread::Builder::new().spawn(write).ok() }
    }

    /// A model for other programs, and a house file for a friend.
    pub fn export(&self, entry: Entry) {
        self.order(Box::new(move |folder| {
            let saved = entry.load()?;
            let [model, file] = unused(folder, entry.id, [".glb", EXTENSION]);
            Export::Glb.write(&saved, &model)?;
            Export::Packed.write(&saved, &file)?;
            message::result(format_args!("{}\n{}", model.display(), file.display()))?;
            Ok(format!("Exported {} and {EXTENSION}", name(&model)))
        }));
    }

    pub fn photo(&self, Photo { house, width, height, rgba }: Photo) {
        self.order(Box::new(move |folder| {
            let [path] = unused(folder, house, [".png"]);
            capture::save(&capture::without_alpha(&rgba, Size::new(width, height)), &path)?;
            message::result(path.display())?;
            Ok(format!("Saved {}", name(&path)))
        }));
    }

    /// What has become of the latest job, once.
    pub fn news(&self) -> Option<String> {
        self.news.try_iter().last()
    }

    fn order(&self, job: Job) {
        if self.jobs.as_ref().is_none_or(|jobs| jobs.send(job).is_err()) {
            message::warn_once("exports", "nothing is written: there is no thread to do it");
        }
    }
}

impl Drop for ExportQueue {
    fn drop(&mut self) {
        self.jobs = None;
        self.writer.take().map(JoinHandle::join);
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

fn name(path: &Path) -> impl std::fmt::Display {
    path.file_name().unwrap_or_default().display()
}
