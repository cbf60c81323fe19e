//! The street as the user walks it. It is no part of the film: it has no seed, tape or end.

mod album;
mod cards;
mod picking;
mod rig;
mod wording;

use glam::{Quat, Vec2, Vec3};

pub use cards::{Button, Card, Finder};
pub use picking::Pick;
pub use wording::Wording;

use self::rig::{Framing, Rig};
use crate::curve::{smooth, window};
use crate::draw::{Camera, DrawList, Inset, Quality, Sphere};
use crate::house::LOT_REACH;
use crate::house::neighbourhood::{Home, Neighbourhood, Plot};
use crate::house::props::Puppet;
use crate::palette::Palette;
use crate::place::Place;
use crate::seed::Seed;
use crate::sets::places::avenue::Avenue;
use crate::site::Look;

/// Seconds for which a notice shows.
const NOTICE: f32 = 7.0;
/// The clock for wind starts again after this many seconds, before an f32 grows too coarse.
const CLOCK_PERIOD: f64 = 3600.0;

pub struct Browser {
    pub rig: Rig,
    pub pointer: Option<Vec2>,
    seed: Seed,
    avenue: Avenue,
    palette: Palette,
    /// There is a film to go back to.
    has_film: bool,
    seconds: f64,
    plot: usize,
    /// What the card is about, and the street's length. After a long jump it lags the camera.
    card: Option<(Plot, usize)>,
    /// When the camera set out for this plot.
    left_at: f64,
    /// What zooming in leads to.
    focus: Focus,
    /// The toy is to be thrown as soon as the camera is with the dog.
    is_winding_up: bool,
    /// That of the last frame.
    aspect: f32,
    notice: Option<(String, f64)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Focus {
    House,
    Dog,
    /// In the lot's frame.
    Spot(Vec3),
}

impl Browser {
    /// The seed chooses the palette, the sky and the trees.
    pub fn new(seed: Seed, place: &'static Place, has_film: bool) -> Self {
        let look = Look::choose(seed, place);
        Self {
            rig: Rig::new(0),
            pointer: None,
            seed,
            avenue: Avenue::new(seed, &look),
            palette: look.palette,
            has_film,
            seconds: 0.0,
            plot: 0,
            card: None,
            left_at: 0.0,
            focus: Focus::House,
            is_winding_up: false,
            aspect: 1.0,
            notice: None,
        }
    }

    pub fn place(&self) -> &'static Place {
        self.avenue.place
    }

    /// Moves the whole street to the next place, at another hour each time round.
    pub fn move_on(&mut self) {
        self.seed = self.seed.child("moved");
        self.avenue = Avenue::new(self.seed, &Look::choose(self.seed, self.place().next()));
        self.announce(format!("The street has moved: {}.", self.place().name));
    }

    /// An empty text takes the last notice down.
    pub fn announce(&mut self, text: String) {
        self.notice = (!text.is_empty()).then_some((text, self.seconds));
    }

    fn set_out_for(&mut self, plot: usize) {
        if plot != self.plot {
            (self.plot, self.left_at, self.is_winding_up) = (plot, self.seconds, false);
            self.rig.go_to(plot);
            if self.focus != Focus::Dog {
                self.focus = Focus::House;
            }
        }
    }

    pub fn is_at(&self, plot: usize) -> bool {
        plot == self.plot && self.rig.has_arrived()
    }

    pub fn is_with_dog(&self, plot: usize) -> bool {
        plot == self.plot && self.focus == Focus::Dog && self.rig.is_zoomed_in()
    }

    pub fn show_house(&mut self, plot: usize) {
        self.set_out_for(plot);
        self.rig.zoom_to(0.0);
    }

    /// From the house to its dog, or back.
    pub fn toggle_close_up(&mut self, plot: usize) {
        let was_close = self.is_with_dog(plot);
        self.set_out_for(plot);
        self.focus = Focus::Dog;
        self.rig.zoom_to(if was_close { 0.0 } else { -1.0 });
    }

    pub fn throw_toy(&mut self, plot: usize) {
        if !self.is_with_dog(plot) {
            self.toggle_close_up(plot);
        }
        self.is_winding_up = self.avenue.fetch.is_none_or(|(thrown_at, _)| thrown_at != plot);
    }

    /// Has a zoom lead to what has been picked on a plot, or else to its house.
    pub fn aim(&mut self, plot: usize, pick: Option<Pick>) {
        self.set_out_for(plot);
        let focus = |pick: Pick| if pick.is_dog { Focus::Dog } else { Focus::Spot(pick.spot) };
        self.focus = pick.map_or(Focus::House, focus);
    }

    pub fn pick(&self, point: Vec2, street: &Neighbourhood) -> Option<Pick> {
        let camera = self.camera(street);
        picking::pick(camera.eye, camera.ray(point, self.aspect), street, self.plot)
    }

    /// Lets time pass, with the camera on its way to a plot.
    pub fn advance(&mut self, seconds: f32, plot: usize, street: &Neighbourhood) {
        self.set_out_for(plot);
        self.seconds += f64::from(seconds);
        self.card = street.plot(plot).map(|plot| (plot.clone(), street.count)).or(self.card.take());

        let fetch = self.avenue.fetch.map(|(plot, ago)| (plot, ago + seconds));
        self.avenue.fetch = fetch.filter(|&(_, ago)| ago < Puppet::FETCH_SECONDS);
        if self.is_winding_up && self.rig.has_arrived() {
            (self.avenue.fetch, self.is_winding_up) = (Some((plot, 0.0)), false);
        }
        let home = street.plot(plot).and_then(|plot| plot.home.as_ref());
        self.rig.advance(seconds, home.map(|home| self.framing(home)));
        let sun = &mut self.avenue.air.sun;
        let level = sun.with_y(0.0).length();
        *sun = Quat::from_rotation_y(self.rig.sun_bearing()) * Vec3::new(0.0, sun.y, level);
    }

    /// A stranger's file may put things anywhere, and the camera stays on the lot all the same.
    fn framing(&self, Home { house, model, .. }: &Home) -> Framing {
        let height = model.bounds.max.y.clamp(5.0, 16.0);
        let centre = Vec3::new(0.0, 0.36 * height, 1.5);
        let (close, distance) = match self.focus {
            Focus::House => (centre, 14.0),
            Focus::Spot(spot) => (spot, 8.0),
            Focus::Dog => {
                let game = self.avenue.fetch.filter(|&(plot, _)| plot == self.plot);
                let strayed = game.map_or(Vec3::ZERO, |(_, ago)| Puppet::strayed(ago));
                let followed = Puppet::yard(house.dog_house.pose).transform_vector3(0.6 * strayed);
                (Puppet::subject(house.dog_house.pose).centre + followed, 5.0)
            }
        };
        let close = close.clamp(Vec3::splat(-LOT_REACH).with_y(0.3), Vec3::splat(LOT_REACH));
        Framing { house: Sphere { centre, radius: 3.6 + 0.45 * height }, close, distance }
    }

    fn time(&self) -> f32 {
        (self.seconds % CLOCK_PERIOD) as f32
    }

    fn camera(&self, street: &Neighbourhood) -> Camera {
        let mut camera = self.rig.camera(self.time());
        camera.eye.y = camera.eye.y.max(picking::clear_height(camera.eye, street, self.plot));
        camera
    }

    /// The picture with no type on it.
    pub fn view(&self, street: &Neighbourhood, aspect: f32, quality: Quality) -> DrawList {
        let mut list = DrawList::new(aspect, quality);
        (list.time, list.camera) = (self.time(), self.camera(street));
        self.avenue.draw(street, self.plot, &mut list);
        list
    }

    /// Adds all that a photo leaves out.
    pub fn annotate(&mut self, card: Card, list: &mut DrawList) {
        let (palette, aspect) = (&self.palette, list.aspect);
        self.aspect = aspect;
        list.veil = (palette.dark, 1.0 - smooth(self.age(0.0), 0.0, 0.5));
        let mut head = Inset::at_top(aspect, self.pointer);
        let mut foot = Inset::at_foot(aspect, self.pointer);
        foot.overlay.legend(&cards::keys(&card, self.has_film), palette.dark, palette.pale);
        if let Some((text, since)) = &self.notice {
            let opacity = window(self.age(*since), -0.1, NOTICE, 0.25);
            foot.overlay.add(cards::notice(text, palette).opacity(opacity));
        }
        let top = &mut head.overlay;
        match card {
            Card::House { tag } => {
                if let Some((plot, count)) = &self.card {
                    let (age, is_brief) = (self.age(self.left_at), self.rig.is_zoomed_in());
                    top.add(cards::address(plot, *count, age, is_brief, palette));
                }
                tag.into_iter().for_each(|tag| top.tag(&tag, palette));
            }
            Card::Finder(finder) => finder.draw(palette, top),
            Card::Album { residents, here, progress } => {
                album::draw(residents, here, progress, palette, top);
            }
            Card::Warning(excuse) => top.add(cards::warning(excuse, palette)),
        }
        foot.lay_on(&mut list.overlay, 1.0);
        head.lay_on(&mut list.overlay, 1.0);
    }

    fn age(&self, since: f64) -> f32 {
        (self.seconds - since) as f32
    }
}

#[cfg(test)]
mod tests;
