//! Golden hour. The camera leaves the new house, passes those of earlier runs, meets a dog, and
//! rises into the sun for the credits.

mod credits;
mod shots;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

use glam::{Quat, Vec3};

use super::director::Director;
use super::{Outside, Scene, SceneContext};
use crate::colour::Colour;
use crate::cue::Cues;
use crate::curve::smooth;
use crate::draw::{Camera, DrawList, Sphere};
use crate::house::model::Model;
use crate::house::neighbourhood::{Home, Plot, spell_date};
use crate::house::{House, Pose};
use crate::mesh::shapes::Detail;
use crate::seed::Seed;
use crate::sets::caption::{Caption, choose_line};
use crate::sets::places::suburb::avenue::{Avenue, Lot};
use crate::sets::places::suburb::outdoors;
use crate::site::Look;
use crate::time::{SceneTime, TICK, Tempo};
use crate::timeline::SceneName;
use credits::Credits;
use shots::{Mark, Shot, dog_is_in_the_clear};

/// Each shot, and about when it starts.
const STORYBOARD: [(f32, Shot); 5] = [
    (0.0, Shot::PullOut),
    (6.0, Shot::Dolly(0)),
    (11.05, Shot::Dolly(1)),
    (16.0, Shot::Dog),
    (21.05, Shot::Crane),
];
/// The nearest of the earlier houses whose fronts the sun reaches.
const SUNNY_PLACES: [usize; 3] = [1, 3, 5];
/// How long the day takes to turn golden, in seconds.
const SUNDOWN: f32 = 4.5;

pub struct Street {
    seed: Seed,
    look: Look,
    tempo: Tempo,
    jobs: Arc<dyn crate::jobs::Jobs>,
    director: Director<Shot>,
    avenue: Avenue,
    credits: Credits,
    /// `SUNNY_PLACES` in this seed's order, for a street that has nothing but show homes.
    tour: [usize; 3],
    new_house: Option<NewHouse>,
    /// The house that the build has finished, while the build is still on.
    expected: Option<NewHouse>,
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
        let (look, tempo) = (context.site.look.clone(), context.rhythm.tempo);
        let mut tour = SUNNY_PLACES;
        context.seed.stream("tour").shuffle(&mut tour);
        Self {
            tour,
            seed: context.seed,
            avenue: Avenue::new(context.seed, &look),
            credits: Credits::new(),
            director: Director::new(SceneName::Street, tempo, STORYBOARD),
            look,
            tempo,
            jobs: Arc::clone(&context.jobs),
            new_house: None,
            expected: None,
        }
    }

    fn new_plot(&self, outside: &Outside) -> Option<Plot> {
        let new = self.new_house.as_ref()?;
        Some(Plot {
            index: 0,
            number: outside.neighbourhood.next_number(),
            date: outside.neighbourhood.today,
            starter: false,
            home: Some(Home { house: Arc::clone(&new.0), model: Arc::clone(new.model()) }),
        })
    }

    /// With no `home` to go by, the shot is framed for a typical one.
    fn frame(&self, at: SceneTime, place: usize, home: Option<&Home>) -> (Camera, Sphere) {
        let (shot, progress) = self.director.shot(at);
        let usual_dog_house = Pose::new(Vec3::new(7.5, 0.0, 8.0), Quat::IDENTITY);
        let mark = Mark {
            lot: outdoors::lot(slot(place)),
            height: home.map_or(9.0, |home| home.model.bounds.max.y),
            dog_house: home.map_or(usual_dog_house, |home| home.house.dog_house.pose),
        };
        shot.frame(progress, &mark, self.avenue.air.sun.x.signum())
    }

    /// What is said about the plot that a shot shows.
    fn caption(&self, shot: Shot, plot: &Plot) -> Option<Caption> {
        let house = &plot.home.as_ref()?.house;
        let dog = &house.dog;
        let address =
            if plot.starter { "Show home".into() } else { format!("No. {}", plot.number) };
        let dated = format!("{address} · {}", spell_date(plot.date));
        let about = |topic| choose_line(self.seed.nth(plot.number as u64), topic);
        let (label, line) = match shot {
            Shot::PullOut => (dated, about("street").into()),
            Shot::Dolly(_) => {
                (format!("{dated} · home of {}", dog.name), about("neighbour").into())
            }
            Shot::Dog => (
                format!("{} · {} · {}", dog.name, dog.breed.name(), dog.toy.name()),
                about("dog").replace("NAME", &dog.name).replace("TOY", dog.toy.name()),
            ),
            Shot::Crane => return None,
        };
        let index = STORYBOARD.iter().position(|(_, planned)| *planned == shot)?;
        let [start, end] = [index, index + 1]
            .map(|index| self.tempo.nearest_bar(STORYBOARD[index].0) as f32 * TICK);
        let breath = if shot == Shot::PullOut { 1.2 } else { 0.15 };
        Some(Caption::new(&label, &line, start + breath, end - 0.05))
    }
}

impl Scene for Street {
    fn preload_house(&mut self, house: &Arc<House>) {
        let new = self.expected.insert(NewHouse(Arc::clone(house), Arc::default())).clone();
        // Meshing takes a few frames' time. If the job is left undone, the first picture does it.
        self.jobs.start(Box::new(move || _ = new.model()));
    }

    fn inherit(&mut self, house: Arc<House>) {
        let expected = self.expected.take().filter(|new| Arc::ptr_eq(&new.0, &house));
        self.new_house = expected.or(Some(NewHouse(house, Arc::default())));
    }

    fn script(&mut self, at: SceneTime, _cues: &mut Cues) {
        self.director.advance(at);
    }

    fn camera(&self, at: SceneTime) -> Camera {
        self.frame(at, self.director.shot(at).0.place(SUNNY_PLACES), None).0
    }

    fn draw(&self, at: SceneTime, outside: &Outside, list: &mut DrawList) {
        let new_plot = self.new_plot(outside);
        let newcomers = usize::from(new_plot.is_some());
        let earlier =
            outside.neighbourhood.plots.iter().map(|plot| (slot(plot.index + newcomers), plot));
        let lots: Vec<Lot> = new_plot.iter().map(|plot| (0, plot)).chain(earlier).collect();
        let sold = slot(1)..slot(outside.neighbourhood.count + newcomers);

        let (shot, progress) = self.director.shot(at);
        let plot = |place| lots.iter().find(|lot| lot.0 == slot(place)).map(|lot| lot.1);
        let home = |place| plot(place)?.home.as_ref();
        let tour = if plot(1).is_some_and(|plot| plot.starter) { self.tour } else { SUNNY_PLACES };
        let mut dogs = tour.into_iter().chain([0]).filter(|_| shot == Shot::Dog);
        let place = dogs
            .find(|&place| home(place).is_some_and(dog_is_in_the_clear))
            .unwrap_or(shot.place(tour));
        let (camera, shadows) = self.frame(at, place, home(place));
        let evening = smooth(at.script(), 0.0, SUNDOWN);
        (list.camera, list.shadows) = (camera, Some(shadows));
        list.air = self.look.day().mix(&self.avenue.air, evening);
        let palette = &self.look.palette;
        // Before the houses, which take whatever is left of the budget.
        if shot == Shot::Crane {
            self.credits.draw_logo(progress, palette, list);
        }
        self.avenue.draw_lots(&lots, sold, evening, list);

        if let Some(caption) = plot(place).and_then(|plot| self.caption(shot, plot)) {
            caption.draw(at, palette, list);
        }
        if shot == Shot::Crane {
            credits::draw_words(progress, outside.prompts, palette, list);
        }
        let length = SceneName::Street.slot().length as f32 * TICK;
        list.veil = (Colour::BLACK, smooth(at.script(), length - 1.0, length - 0.05));
    }
}
