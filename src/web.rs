//! The browser as a platform. `web/page/` holds the other half, and `docs/web.md` explains both.
//!
//! The module runs twice: in a worker, which plays and draws, and in an AudioWorklet, which only
//! sounds. Neither shares memory with the page, so all that passes between them is a message.

mod clock;
mod collection;
mod launch;
mod link;
mod messages;
mod platform;
mod speaker;
mod street;
mod tab;
mod worklet;

use std::cell::RefCell;

use self::messages::{FromPage, ToPage};
use self::tab::Tab;

thread_local! {
    static TAB: RefCell<Option<Tab>> = const { RefCell::new(None) };
}

/// Takes the message in the inbox, whose first bytes are its text.
#[unsafe(no_mangle)]
extern "C" fn hausgeist_receive(text_length: usize) {
    let (message, cargo) = messages::take(text_length);
    let outcome = TAB.with_borrow_mut(|tab| match (message, tab.as_mut()) {
        (FromPage::Start(launch), _) => Tab::open(&launch, &cargo).map(|it| *tab = Some(it)),
        (FromPage::Simulate(launch), _) => launch::simulate(&launch),
        (message, Some(tab)) => {
            tab.receive(message, cargo);
            Ok(())
        }
        (_, None) => Ok(()),
    });
    if let Err(text) = outcome {
        ToPage::Refused { text }.post();
    }
}

/// Does one frame's work, on a canvas of this many pixels.
#[unsafe(no_mangle)]
extern "C" fn hausgeist_frame(width: u32, height: u32) {
    TAB.with_borrow_mut(|tab| tab.take_if(|tab| !tab.frame((width, height))));
}

/// Steps the film to the present, between two frames.
#[unsafe(no_mangle)]
extern "C" fn hausgeist_keep_time() {
    TAB.with_borrow_mut(|tab| tab.iter_mut().for_each(Tab::keep_time));
}
