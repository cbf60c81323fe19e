//! The run that a link asks for.

use std::cell::RefCell;
use std::rc::Rc;

use jiff::tz::{Offset, TimeZone};

use super::collection::Collection;
use super::link::Link;
use super::messages::{self, Launch, ToPage, json};
use super::platform::Worker;
use crate::app::platform::Platform;
use crate::app::{App, Player, PlayerConfig, Run};
use crate::show::{Leap, Options};

/// Posts the report of a whole run that is neither seen nor saved.
pub fn simulate(launch: &Launch) -> Result<(), String> {
    messages::report_panics();
    let link = Link::read(launch)?;
    if link.options.looping && link.to.is_none() {
        return Err("“loop” never ends: add “to”.".into());
    }
    let mut run = run(&link, link.options.clone(), &worker(launch, &link));
    run.seek(u64::MAX);
    ToPage::Simulated.post_with(&json(&run.finish()));
    Ok(())
}

pub fn worker(launch: &Launch, link: &Link) -> Rc<Worker> {
    let zone =
        TimeZone::fixed(Offset::from_seconds(launch.utc_offset_seconds).unwrap_or(Offset::UTC));
    let collection = Rc::new(RefCell::new(Collection::new(zone)));
    let (queue, worklet) = Default::default();
    Rc::new(Worker { queue, worklet, collection, saves_houses: !link.no_save })
}

fn run(link: &Link, options: Options, worker: &Rc<Worker>) -> Run {
    let mut run = Run::new(options, worker.clone(), None).expect("the link has been checked");
    (run.outside.is_clean, run.end) = (link.clean, link.to.unwrap_or(u64::MAX));
    run
}

/// It starts at the `position`, if there is one, and otherwise where the link says.
pub fn film(link: &Link, options: Options, position: Option<u64>, worker: &Rc<Worker>) -> App {
    let mut run = run(link, options, worker);
    run.houses = Some(worker.open_houses());
    run.seek(link.from.filter(|_| position.is_none()).unwrap_or(0));
    let config = PlayerConfig { compo: link.compo, mute: link.mute, ask_speed: !link.has_speed };
    let mut player = Player::new(run, config);
    position.into_iter().for_each(|position| player.leap(Leap::To(position)));
    App::play(player)
}
