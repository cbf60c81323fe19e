//! The street as the user walks it. It is no part of the film: it has no seed, tape or end.

mod cards;
mod rig;

use glam::{Quat, Vec3};

pub use cards::{Finder, Suggestion};

use self::rig::{Framing, Rig};
use crate::curve::{smooth, window};
use crate::draw::{DrawList, Quality, Sphere};
use crate::house::LOT_REACH;
use crate::house::neighbourhood::{Home, Neighbourhood, Plot};
use crate::house::props::Puppet;
use crate::palette::Palette;
use crate::seed::Seed;
use crate::sets::places::suburb::avenue::Avenue;
use crate::site::Look;

/// Seconds for which a notice shows.
const NOTICE: f32 = 5.0;
/// The clock for wind starts again after this many seconds, before an f32 grows too coarse.
const CLOCK_PERIOD: f64 = 3600.0;

pub struct Browser {
    pub rig: Rig,
    avenue: Avenue,
    palette: Palette,
    /// There is a film to go back to.
    has_film: bool,
    seconds: f64,
    plot: usize,
    /// What the card is about. After a long jump it lags the camera by a frame or two.
    card: Option<Plot>,
    /// When the camera set out for this plot.
    left_at: f64,
    notice: Option<(String, f64)>,
}

impl Browser {
    /// The seed chooses the palette, the sky and the trees.
    pub fn new(seed: Seed, has_film: bool) -> Self {
        let look = Look::choose(seed);
        Self {
            rig: Rig::new(0),
            avenue: Avenue::new(seed, &look),
            palette: look.palette,
            has_film,
            seconds: 0.0,
            plot: 0,
            card: None,
            left_at: 0.0,
            notice: None,
        }
    }

    pub fn announce(&mut self, text: String) {
        self.notice = Some((text, self.seconds));
    }

    /// Lets time pass, with the camera on its way to a plot.
    pub fn advance(&mut self, seconds: f32, plot: usize, street: &Neighbourhood) {
        if plot != self.plot {
            (self.plot, self.left_at) = (plot, self.seconds);
            self.rig.go_to(plot);
        }
        self.seconds += f64::from(seconds);
        self.card = street.plot(plot).cloned().or(self.card.take());
        let home = street.plot(plot).and_then(|plot| plot.home.as_ref());
        self.rig.advance(seconds, home.map(framing));
        let sun = &mut self.avenue.air.sun;
        let level = sun.with_y(0.0).length();
        *sun = Quat::from_rotation_y(self.rig.sun_bearing()) * Vec3::new(0.0, sun.y, level);
    }

    /// The picture with no type on it.
    pub fn view(&self, street: &Neighbourhood, aspect: f32, quality: Quality) -> DrawList {
        let mut list = DrawList::new(aspect, quality);
        list.time = (self.seconds % CLOCK_PERIOD) as f32;
        list.camera = self.rig.camera(list.time);
        self.avenue.draw(street, self.plot, &mut list);
        list
    }

    /// Adds all that a photo leaves out.
    pub fn annotate(&self, street: &Neighbourhood, finder: Option<Finder>, list: &mut DrawList) {
        let (palette, overlay) = (&self.palette, &mut list.overlay);
        list.veil = (palette.dark, 1.0 - smooth(self.age(0.0), 0.0, 0.5));
        if let Some(finder) = finder {
            overlay.legend(cards::SEARCH_KEYS, palette.dark, palette.pale);
            return overlay.add(finder.card(palette));
        }
        overlay.legend(&cards::keys(self.has_film), palette.dark, palette.pale);
        if let Some(plot) = &self.card {
            overlay.add(cards::address(plot, street.count, self.age(self.left_at), palette));
        }
        if let Some((text, since)) = &self.notice {
            let opacity = window(self.age(*since), -0.1, NOTICE, 0.25);
            overlay.add(cards::notice(text, palette).opacity(opacity));
        }
    }

    fn age(&self, since: f64) -> f32 {
        (self.seconds - since) as f32
    }
}

/// A stranger's file may put things anywhere, and the camera stays on the lot all the same.
fn framing(Home { house, model }: &Home) -> Framing {
    let height = model.bounds.max.y.clamp(5.0, 16.0);
    let mut dog = Puppet::subject(house.dog_house.pose);
    dog.centre = dog.centre.clamp(Vec3::splat(-LOT_REACH), Vec3::splat(LOT_REACH));
    let centre = Vec3::new(0.0, 0.36 * height, 1.5);
    Framing { house: Sphere { centre, radius: 3.6 + 0.45 * height }, dog }
}

#[cfg(test)]
mod tests;
