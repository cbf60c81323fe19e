//! What the page and the program tell each other. A message is a line of JSON, and may carry
//! bytes. `web/page/messages.d.ts` has the same list.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};

use crate::app::{Key, Press};
use crate::house::format::HouseId;
use crate::input::Speed;

/// The names and values in a link, in their order.
pub type Pairs = Vec<(String, String)>;

#[derive(Deserialize)]
pub struct Launch {
    pub link: Pairs,
    /// From the browser's randomness.
    pub chance: u64,
    /// The seeds of the latest films, the newest last. They are too large for JavaScript's numbers.
    pub recent: Vec<String>,
    pub utc_offset_seconds: i32,
    /// Where a run was when it lost its picture. The bytes are those of its last `Film`.
    pub bookmark: Option<Bookmark>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Bookmark {
    Film { position: u64, speed: Speed },
    Street { house: Option<HouseId> },
}

/// What the browser's database says of a house.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Record {
    pub id: HouseId,
    /// A show home has a record only for its star, and no number in it.
    pub number: usize,
    /// In milliseconds since 1970.
    pub saved_at: i64,
    pub visitor: bool,
    pub starred: bool,
    pub removed: bool,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum FromPage {
    Start(Launch),
    /// A whole run, unseen.
    Simulate(Launch),
    Play,
    Visibility {
        is_hidden: bool,
    },
    Key {
        key: String,
        repeat: bool,
    },
    /// Places are in picture heights, from the top left.
    ButtonDown {
        at: [f32; 2],
        is_main: bool,
    },
    ButtonUp {
        at: [f32; 2],
    },
    Point {
        at: [f32; 2],
    },
    Wheel {
        notches: f32,
    },
    /// How much farther apart two fingers are.
    Pinch {
        spread: f32,
    },
    /// The AudioWorklet is running, for the first time or again.
    SoundOn,
    /// The moment of one speaker's sound that was heard at a time of day.
    Heard {
        speaker: u32,
        seconds: f64,
        unix_seconds: f64,
    },
    /// All the records, after any change.
    Register {
        records: Vec<Record>,
    },
    /// With the house that was fetched.
    File {
        id: HouseId,
    },
    /// With a house or a picture.
    Dropped {
        name: String,
    },
    /// These three are about the house in view.
    KeepHouse,
    LinkHouse,
    DownloadHouse,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum ToPage {
    /// The link is at fault.
    Refused {
        text: String,
    },
    Crashed {
        text: String,
    },
    Notice {
        text: String,
    },
    /// It is being made ready.
    Opened {
        waits_for_play: bool,
        volume: f32,
        is_clean: bool,
    },
    /// Of the work for which the film waits. It is 1 when there is none.
    Progress {
        share: f32,
    },
    /// A round is on. The bytes are its options.
    Film {
        link: Pairs,
        seed: String,
        has_plan: bool,
    },
    /// The bytes are the report.
    Status {
        bookmark: Bookmark,
        shows_pointer: bool,
        has_house: bool,
        offers_to_keep: bool,
    },
    /// With a simulation's report.
    Simulated,
    Over,
    /// The commands that follow are for a new synth.
    NewSpeaker {
        speaker: u32,
    },
    /// With a command for the synth.
    Sound,
    /// With a house. It gets this record's number, or the next free one above that.
    Store {
        record: Record,
    },
    Amend {
        record: Record,
    },
    Fetch {
        id: HouseId,
    },
    HouseLink {
        link: Pairs,
    },
    /// With a file.
    Download {
        name: String,
    },
    /// With RGBA, the top row first.
    Photo {
        name: String,
        width: u32,
        height: u32,
    },
}

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    fn post(text: *const u8, text_length: usize, cargo: *const u8, cargo_length: usize);
}

impl ToPage {
    pub fn post(self) {
        self.post_with(&[]);
    }

    pub fn post_with(self, cargo: &[u8]) {
        let text = json(&self);
        // SAFETY: the page copies both before it returns.
        unsafe { post(text.as_ptr(), text.len(), cargo.as_ptr(), cargo.len()) };
    }
}

pub fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("it is numbers and text")
}

/// A panic ends the module, so this is its only chance to say why.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| ToPage::Crashed { text: panic.to_string() }.post()));
}

thread_local! {
    pub static INBOX: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for the next message, and says where to write it.
#[unsafe(no_mangle)]
extern "C" fn hausgeist_inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        inbox.resize(length, 0);
        inbox.as_mut_ptr()
    })
}

pub fn take(text_length: usize) -> (FromPage, Vec<u8>) {
    let mut inbox = INBOX.take();
    let message =
        serde_json::from_slice(&inbox[..text_length]).expect("the page is of this release");
    inbox.drain(..text_length);
    (message, inbox)
}

/// A key, by the name that a `KeyboardEvent` gives it.
pub fn press_named(key: &str) -> Option<Press> {
    Some(Press::Key(match key {
        "Escape" => Key::Escape,
        "Enter" => Key::Enter,
        "Delete" => Key::Delete,
        "F1" => Key::F1,
        "Backspace" => Key::Backspace,
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "Home" => Key::Home,
        "End" => Key::End,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        _ => return key.parse().ok().map(Press::Character),
    }))
}
