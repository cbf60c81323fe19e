//! All that the app asks of the machine that it runs on.

use std::sync::Arc;
use std::time::Duration;

use crate::cue::Cue;
use crate::house::format::{HouseId, Provenance, Story};
use crate::house::neighbourhood::{Address, Neighbourhood};
use crate::house::{Dog, House};
use crate::input::Input;
use crate::jobs::Jobs;
use crate::osc::Counts;
use crate::seed::Seed;
use crate::show::Show;

pub trait Platform {
    /// The wall clock, counted from the program's launch.
    fn now(&self) -> Duration;

    fn jobs(&self) -> Arc<dyn Jobs>;

    /// A `silent` speaker leaves the sound device alone until it is unmuted.
    fn open_speaker(&self, silent: bool) -> Box<dyn Speaker>;

    /// The houses of a film that somebody is watching.
    fn open_houses(&self) -> Box<dyn HouseStore>;

    fn open_street(&self) -> Box<dyn Street>;

    /// A scene has just been let go, so this is a good time to give memory back.
    fn tidy_memory(&self) {}
}

/// Sounds a show, and tells the time by what is heard. Dropping it lets the device go.
pub trait Speaker {
    /// Seconds since this was first called: the moment that is being heard, and should be seen.
    fn seconds(&mut self) -> f64;

    /// Sounds the tick that has just been stepped.
    fn hear(&mut self, show: &Show, cues: &[Cue]);

    /// Lets a tick's time go by while the show stands still.
    fn rest(&mut self);

    /// Mutes or unmutes all but the impacts.
    fn toggle_music(&mut self);

    fn is_muted(&self) -> bool;

    /// Fades out for good.
    fn leave(&mut self);
}

/// Where a film's houses go, and where its neighbours come from.
pub trait HouseStore {
    fn save(&mut self, house: Arc<House>, made: Provenance);

    /// Where the latest house went, if anywhere. This waits until it is safely there.
    fn latest_file(&self) -> Option<String>;

    /// The newest end of the street, without the film's own house.
    fn neighbourhood(&self, own: Option<&Arc<House>>) -> Arc<Neighbourhood>;
}

/// Every stored house, for the browser. No call waits: each answers with what has been read so far.
pub trait Street {
    /// The houses around one plot. Until the next call, the other methods number plots as it does.
    fn around(&mut self, plot: usize) -> Arc<Neighbourhood>;

    fn id_at(&self, plot: usize) -> Option<HouseId>;

    /// Appends the residents read since the last call, newest first, and returns the share of the
    /// street that has been read, until that is all of it. After a change it starts afresh.
    fn read_residents(&mut self, residents: &mut Vec<Resident>) -> Option<f32>;

    /// Gives the user a model for other programs, and a house file for a friend.
    fn export(&mut self, plot: usize);

    fn save_photo(&mut self, photo: Photo);

    fn change(&mut self, plot: usize, change: Change);

    /// Whether the street that [`Self::around`] gave is from before the latest change.
    fn is_changing(&self) -> bool;

    /// What has become of the latest export, photo or change, once.
    fn news(&mut self) -> Option<String>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    ToggleStar,
    Remove,
    UndoRemoval,
}

/// All that a house's card says.
#[derive(Clone)]
pub struct Resident {
    pub id: HouseId,
    pub address: Address,
    pub seed: Seed,
    pub style: String,
    pub dog: Dog,
    pub story: Option<Story>,
}

pub struct Photo {
    pub house: HouseId,
    pub width: u32,
    pub height: u32,
    /// With the top row first.
    pub rgba: Vec<u8>,
}

/// A run's ties to other programs, and its tape.
pub trait Live {
    /// Whether headsets and trackers have somewhere to send to.
    fn is_listening(&self) -> bool;

    fn is_replaying(&self) -> bool;

    /// Appends one tick's share of what has arrived.
    fn receive(&mut self, inputs: &mut Vec<Input>);

    /// The address of a message that has arrived, and was of no use to the show.
    fn stray(&self) -> Option<String>;

    /// Says something to the operator, away from the picture.
    fn tell(&mut self, news: &str);

    fn send(&mut self, cues: &[Cue]);

    /// If a tape is playing, its inputs for the next tick, which replace all others.
    fn replay(&mut self, tick: u64) -> Option<Vec<Input>>;

    /// If a tape is being made, notes the inputs of the tick that is about to be stepped.
    fn record(&mut self, show: &Show, inputs: &[Input]);

    /// Whether a tape is playing, and has nothing for this tick or any later one.
    fn has_run_out(&self, tick: u64) -> bool;

    /// Closes the tape of a run that lasted `ticks`, and says how much has arrived.
    fn finish(self: Box<Self>, ticks: u64) -> Counts;
}
