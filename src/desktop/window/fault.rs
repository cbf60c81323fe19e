//! Tells of a bad edit to the data, on the screen and on standard error, until it is mended.

use crate::assets::Fault;
use crate::colour::Colour;
use crate::desktop::message;
use crate::draw::{Anchor, Column, Line, Overlay};

/// In letters. Standard error has the whole cause.
const LONGEST_CAUSE: usize = 320;

#[derive(Default)]
pub struct FaultNotice(Option<Fault>);

impl FaultNotice {
    pub fn set(&mut self, fault: Option<&Fault>) {
        if self.0.as_ref() != fault {
            match fault {
                Some(fault) => message::note(format_args!("warning: {fault}")),
                None => message::note("the data is mended"),
            }
            self.0 = fault.cloned();
        }
    }

    pub fn draw(&self, overlay: &mut Overlay) {
        let Some(fault) = &self.0 else { return };
        let lines = [
            Line::display(fault.place(), 0.04),
            Line::mono(fault.cause.chars().take(LONGEST_CAUSE).collect::<String>()),
            Line::gap(0.012),
            Line::label("The last good data plays on").opacity(0.7),
        ];
        overlay.add(Column::new(Anchor::TopLeft, lines).on_card(Colour::hex(0xa01020)));
    }
}
