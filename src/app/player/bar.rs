//! The film's bar: where it has got to, and the keys. It comes up when the pointer moves.

use std::time::Duration;

use glam::Vec2;

use crate::app::controls::{Buttons, Gesture, Press};
use crate::curve::smooth;
use crate::draw::{Hint, Inset, Overlay, Timeline};
use crate::show::Show;
use crate::time::TICKS_PER_SECOND;

/// How long it stays after the pointer has stopped, and seconds for it to come or go.
const STAY: Duration = Duration::from_secs(3);
const FADE: f32 = 0.2;
/// A desk that is knocked moves the pointer by less than this.
const TWITCH: f32 = 0.004;

#[derive(Clone, Copy)]
pub struct Status {
    pub is_paused: bool,
    pub sought: Option<u64>,
    /// The seconds that are left to choose in, at the end.
    pub choosing: Option<f32>,
}

#[derive(Default)]
pub struct Bar {
    pointer: Option<Vec2>,
    stays_until: Duration,
    has_all_keys: bool,
    /// All the keys are showing unasked.
    is_introducing: bool,
    /// From 0 for gone to 1, and when that was so.
    presence: (f32, Duration),
    buttons: Buttons,
}

impl Bar {
    pub fn show(&mut self, now: Duration) {
        self.stays_until = now + STAY;
    }

    pub fn toggle_all_keys(&mut self) {
        (self.has_all_keys, self.is_introducing) = (!self.has_all_keys, false);
    }

    pub fn begin_introduction(&mut self) {
        (self.has_all_keys, self.is_introducing) = (true, true);
    }

    pub fn end_introduction(&mut self) {
        if self.is_introducing {
            self.toggle_all_keys();
        }
    }

    pub fn is_showing(&self) -> bool {
        self.presence.0 > 0.0
    }

    pub fn gesture(&mut self, gesture: Gesture, now: Duration) -> Option<Press> {
        match gesture {
            // A window is told where the pointer is as it opens, which is no movement.
            Gesture::Point(to) if self.pointer.get_or_insert(to).distance(to) > TWITCH => {
                self.pointer = Some(to);
                self.show(now);
            }
            Gesture::Click(at) => {
                self.show(now);
                return Press::labelled(self.buttons.at(at)?.1);
            }
            _ => {}
        }
        None
    }

    /// The place on the timeline that has been clicked, or dragged to.
    pub fn position_asked_for(&self, gesture: Gesture, show: &Show) -> Option<u64> {
        let (Gesture::Click(at) | Gesture::Drop(at)) = gesture else { return None };
        let (track, _) = self.buttons.at(at).filter(|button| button.1 == Timeline::BUTTON)?;
        let (start, length) = extent(show)?;
        Some(start + ((at.x - track.min.x) / (track.max.x - track.min.x) * length as f32) as u64)
    }

    /// The bar, and how far it has come up. The film's type must make room before it is drawn.
    pub fn lay_out(
        &mut self,
        show: &Show,
        status: Status,
        now: Duration,
        aspect: f32,
    ) -> Option<(Inset, f32)> {
        let is_held = status.is_paused || status.sought.is_some() || status.choosing.is_some();
        let is_wanted = is_held || self.has_all_keys || now < self.stays_until;
        let (presence, since) = self.presence;
        let change = (now - since).as_secs_f32() / FADE;
        let presence = (presence + if is_wanted { change } else { -change }).clamp(0.0, 1.0);
        self.presence = (presence, now);
        if presence == 0.0 {
            return None;
        }
        let (mut bar, palette) =
            (Inset::at_foot(aspect, self.pointer), &show.context().site.look.palette);
        bar.overlay.legend(&self.hints(show, status), palette.dark, palette.pale);
        if let Some(timeline) = timeline(show, status) {
            bar.overlay.timeline(timeline, palette);
        }
        Some((bar, smooth(presence, 0.0, 1.0)))
    }

    pub fn draw(&mut self, laid_out: Option<(Inset, f32)>, overlay: &mut Overlay) {
        if let Some((bar, presence)) = laid_out {
            bar.lay_on(overlay, presence);
        }
        self.buttons = Buttons::of(overlay);
    }

    fn hints(&self, show: &Show, status: Status) -> Vec<Hint<'static>> {
        if status.choosing.is_some() && !self.has_all_keys {
            return vec![
                (&["Enter"], "another, faster"),
                (&["PgUp"], "the build again"),
                (&["B"], "walk the street"),
                (&["Esc"], "exit"),
            ];
        }
        let mut hints: Vec<Hint> =
            vec![(&["Space"], if status.is_paused { "play" } else { "pause" })];
        if extent(show).is_some() {
            hints.extend([(&["←", "→"][..], "five seconds"), (&["PgUp", "PgDn"], "scene")]);
        }
        if show.is_on_the_endless_stage() {
            hints.push((&["G"], "line up the tracker"));
        }
        hints.push((&["B"], "your street"));
        if self.has_all_keys {
            hints.extend([
                (&["O"][..], "fast"),
                (&["P"], "fastest"),
                (&["M"], "music"),
                (&["F"], "frame counter"),
                (&["Enter"], "another, at the end"),
                (&["Esc"], "exit"),
            ]);
        }
        hints.push((&["H"], if self.has_all_keys { "hide this" } else { "all keys" }));
        hints
    }
}

/// The start and the length of what a seek can reach.
fn extent(show: &Show) -> Option<(u64, u64)> {
    let chapters = show.chapters();
    Some((chapters.first()?.start, chapters.iter().map(|plan| plan.length).sum()))
}

fn timeline(show: &Show, status: Status) -> Option<Timeline> {
    let (chapters, (start, length)) = (show.chapters(), extent(show)?);
    let position = status.sought.unwrap_or(show.position());
    let share = |position: u64| position.saturating_sub(start) as f32 / length as f32;
    let clock = |ticks: u64| {
        let seconds = (ticks + TICKS_PER_SECOND / 2) / TICKS_PER_SECOND;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    };
    let scene = chapters.iter().rfind(|plan| plan.start <= position)?.name.as_str();
    let state = match status {
        Status { is_paused: true, .. } => format!("Paused in {scene}"),
        Status { choosing: Some(left), .. } => {
            format!("The end. Closing in {}", left.ceil().max(1.0))
        }
        _ => scene[..1].to_uppercase() + &scene[1..],
    };
    Some(Timeline {
        chapters: chapters.iter().map(|plan| share(plan.start)).collect(),
        played: share(position),
        captions: [state, format!("{} of {}", clock(position - start), clock(length))],
    })
}
