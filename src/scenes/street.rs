//! Evening. The camera leaves the new house, passes those of earlier runs, meets the dog, and
//! rises into the sun for the credits.

mod subjects;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use super::{OnScreen, Outside, Scene, SceneContext};
use crate::camera::{Role, Subject};
use crate::colour::Colour;
use crate::curve::{overshoot, smooth};
use crate::draw::DrawList;
use crate::house::House;
use crate::house::model::Model;
use crate::house::neighbourhood::{Home, Origin, Plot};
use crate::jobs::Jobs;
use crate::mesh::shapes::Detail;
use crate::party::Party;
use crate::sets::SetContext;
use crate::sets::credits::{self, Credits};
use crate::sets::places::avenue::{Avenue, Lot, Placards};
use crate::storyboard::{Caption, SceneName};
use crate::time::{SceneTime, Span};

/// The nearest of the earlier houses whose fronts the sun reaches.
const SUNNY_PLACES: [usize; 2] = [1, 3];

pub struct Street {
    jobs: Arc<dyn Jobs>,
    avenue: Avenue,
    credits: Credits,
    party: Party,
    placards: Option<Placards>,
    /// The day turns golden while the new house is shown.
    sundown: Span,
    /// When the second of the earlier houses is visited.
    further: f32,
    closing: Span,
    /// How far a street that has nothing but show homes is turned, so that films visit different ones.
    turn: usize,
    new_house: Option<NewHouse>,
    /// The house that the build has finished, while the build is still on.
    preloaded: Option<NewHouse>,
}

/// This run's house, and its model.
#[derive(Clone)]
struct NewHouse(Arc<House>, Arc<OnceLock<Arc<Model>>>);

impl NewHouse {
    fn model(&self) -> &Arc<Model> {
        self.1.get_or_init(|| Arc::new(Model::new(&self.0, Detail::Near)))
    }
}

/// The slot of the house at a place in the street. Slot 1 stays empty: the first shot starts there.
fn slot(place: usize) -> i64 {
    place as i64 + i64::from(place > 0)
}

impl Street {
    pub fn new(context: &SceneContext) -> Self {
        let plan = context.storyboard.scene(SceneName::Street);
        Self {
            jobs: Arc::clone(&context.jobs),
            avenue: Avenue::new(context.seed, &context.site.look),
            credits: Credits::new(plan),
            party: context.party.clone(),
            placards: Placards::new(&context.party.greetings, context.site.look.place),
            sundown: plan.beat("address"),
            further: plan.beat("further").start,
            closing: Span { start: plan.beat("credits").start, end: plan.whole().end },
            turn: context.seed.stream("tour").below(1000),
            new_house: None,
            preloaded: None,
        }
    }

    fn new_plot(&self, outside: &Outside) -> Option<Plot> {
        let new = self.new_house.as_ref()?;
        Some(Plot {
            index: 0,
            address: outside.neighbourhood.own_address,
            home: Some(Home {
                house: Arc::clone(&new.0),
                model: Arc::clone(new.model()),
                place: self.avenue.place,
                made: None,
            }),
        })
    }

    /// The earlier house that stands at a place among the earlier houses.
    fn neighbour<'a>(&self, place: usize, outside: &'a Outside) -> Option<&'a Plot> {
        let street = &outside.neighbourhood;
        let has_own = street.plot(0).is_some_and(|newest| !newest.address.is_show_home());
        let is_as_stored = has_own || place >= street.count;
        street.plot(if is_as_stored { place } else { (place + self.turn) % street.count })
    }

    /// The plot at a place in the street. This run's house comes first, if it built one.
    fn plot(&self, place: usize, outside: &Outside) -> Option<Plot> {
        match place.checked_sub(usize::from(self.new_house.is_some())) {
            Some(index) => self.neighbour(index, outside).cloned(),
            None => self.new_plot(outside),
        }
    }

    /// The place of the earlier house that is being visited at a time. The viewer's own last house
    /// comes first.
    fn visited(&self, now: f32) -> usize {
        SUNNY_PLACES[usize::from(now >= self.further)]
    }
}

impl Scene for Street {
    fn preload_house(&mut self, house: &Arc<House>) {
        let new = self.preloaded.insert(NewHouse(Arc::clone(house), Arc::default())).clone();
        // Meshing takes a few frames' time. If the job is left undone, the first picture does it.
        self.jobs.start(Box::new(move || _ = new.model()));
    }

    fn inherit(&mut self, house: Arc<House>) {
        let preloaded = self.preloaded.take().filter(|new| Arc::ptr_eq(&new.0, &house));
        self.new_house = preloaded.or(Some(NewHouse(house, Arc::default())));
    }

    fn subject_in(&self, outside: &Outside, role: Role, _at: SceneTime) -> Option<Subject> {
        let is_own = matches!(role.name, "new-house" | "dog");
        let place = if is_own { 0 } else { self.visited(role.span.start) };
        self.subject_at(role.name, place, self.plot(place, outside).and_then(|plot| plot.home))
    }

    fn say(&self, caption: &Caption, outside: &Outside) -> Option<Caption> {
        let is_visit = caption.topic == "neighbour";
        let place = if is_visit { self.visited(caption.span.start) } else { 0 };
        let Some((plot, home)) =
            self.plot(place, outside).and_then(|plot| Some((plot.clone(), plot.home?)))
        else {
            return is_visit.then(|| Caption { label: "Next door".into(), ..caption.clone() });
        };
        let dog = &home.house.dog;
        let address = match (plot.address.origin, plot.address.number) {
            (Origin::ShowHome, _) => "Show home".into(),
            (Origin::Own, number) if is_visit => format!("Your own No. {number}"),
            (_, number) => format!("No. {number}"),
        };
        let dated = format!("{address} · {}", plot.address.spelt_date());
        let label = match caption.topic.as_str() {
            "dog" => format!("{} · {} · {}", dog.name, dog.breed.name(), dog.toy.name()),
            "neighbour" => format!("{dated} · home of {}", dog.name),
            _ => dated,
        };
        Some(Caption { label, ..caption.filled("NAME", &dog.name).filled("TOY", dog.toy.name()) })
    }

    fn draw(&self, set: &SetContext, _on: &OnScreen, outside: &Outside, list: &mut DrawList) {
        let (now, palette, new_plot) = (set.at.script(), set.palette(), self.new_plot(outside));
        let newcomers = usize::from(new_plot.is_some());
        let places = 0..outside.neighbourhood.plots.len();
        let earlier =
            places.filter_map(|at| Some((slot(at + newcomers), self.neighbour(at, outside)?)));
        let lots: Vec<Lot> = new_plot.iter().map(|plot| (0, plot)).chain(earlier).collect();
        let sold = slot(1)..slot(outside.neighbourhood.count + newcomers);

        let evening = smooth(now, self.sundown.start, self.sundown.at(0.85));
        list.air = set.site.look.day().mix(&self.avenue.air, evening);
        // Before the houses, which take whatever is left of the budget.
        if now >= self.closing.start {
            self.credits.draw_logo(self.closing.progress(now), palette, list);
            credits::draw_words(self.closing.progress(now), outside.prompts, palette, list);
            credits::draw_party(self.closing.progress(now), &self.party, palette, list);
        }
        self.placards.iter().for_each(|it| it.draw(now, overshoot(5.0 * evening), list));
        self.avenue.draw_lots(&lots, sold, evening, list);
        // Somebody at the keys has a choice still to make, and the street stays behind it.
        let darkest = if outside.prompts { 0.45 } else { 1.0 };
        list.veil = (Colour::BLACK, darkest * smooth(now - self.closing.end, -1.0, -0.05));
    }
}
