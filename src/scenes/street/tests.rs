use std::sync::LazyLock;

use glam::Vec3;
use jiff::civil::Date;

use super::*;
use crate::draw::Quality;
use crate::house::format::samples;
use crate::house::neighbourhood::{Address, Neighbourhood, Origin};
use crate::house::props::DOG_HOUSE_BOX;
use crate::sets::places::outdoors;
use crate::show::Staged;
use crate::take::DOG_HOUSE;

/// Twenty-one earlier houses, each as heavy as a real one. The previous run's dog is Waldi.
static NEIGHBOURS: LazyLock<Arc<Neighbourhood>> = LazyLock::new(|| {
    let mut house = samples::house(1, 100, 24);
    house.dog.name = "Waldi".into();
    let home = Home::new(Arc::new(house), None, Detail::Near);
    let plot = |index| Plot {
        index,
        address: Address {
            origin: if index >= 15 { Origin::ShowHome } else { Origin::Own },
            ..Address::of(21 - index, Date::constant(2027, 3, 28 - index as i8))
        },
        home: Some(home.clone()),
    };
    let own_address = Address::of(22, Neighbourhood::FIXED_DATE);
    Arc::new(Neighbourhood { own_address, count: 21, plots: (0..21).map(plot).collect() })
});

/// A picture every half second, and one of the last tick.
fn film(seed: u64, outside: &Outside, quality: Quality) -> Vec<DrawList> {
    let context = SceneContext::of(seed);
    let mut on = Staged::new(SceneName::Street, Box::new(Street::new(&context)), &context);
    on.scene.inherit(Arc::new(samples::house(2, 100, 24)));
    let length = on.plan().length;
    let pictures = (0..length).filter_map(|tick| {
        let at = SceneTime::at_normal_pace(tick);
        on.direct(at, 1);
        (tick % 60 == 0 || tick == length - 1)
            .then(|| on.draw(at, 0.0, outside, 16.0 / 9.0, quality))
    });
    pictures.collect()
}

fn with_neighbours(prompts: bool) -> Outside {
    Outside { prompts, neighbourhood: Arc::clone(&NEIGHBOURS), ..Outside::default() }
}

fn says(list: &DrawList, words: &str) -> bool {
    list.overlay.texts.iter().any(|text| text.to_lowercase().contains(words))
}

#[test]
fn it_opens_in_the_builds_daylight_and_ends_in_black_even_with_no_neighbours() {
    let pictures = film(1, &Outside::default(), Quality::High);
    let (first, last) = (&pictures[0], pictures.last().unwrap());
    assert!(first.air.sun.abs_diff_eq(SceneContext::of(1).site.look.day().sun, 1e-5));
    assert_eq!((first.veil.1, last.veil.1), (0.0, 1.0));
}

#[test]
fn the_previous_runs_house_is_shown_for_seconds_with_its_date_and_its_dog() {
    let building = &NEIGHBOURS.plots[0].home.as_ref().unwrap().model.level(Detail::Near).building;
    let shows_it = |list: &&DrawList| {
        says(list, "your own no. 21 · 28 march 2027 · home of waldi")
            && list.frustum().sees(outdoors::lot(2).transform_point3(Vec3::Y * 4.0), -4.0)
            && list.batches.iter().any(|batch| Arc::ptr_eq(&batch.mesh, building))
    };
    assert!(film(2, &with_neighbours(false), Quality::High).iter().filter(shows_it).count() >= 6);
}

#[test]
fn a_first_run_visits_show_homes_that_differ_from_film_to_film() {
    let mut street = Neighbourhood::clone(&NEIGHBOURS);
    street.plots.truncate(7);
    street.plots.iter_mut().for_each(|plot| plot.address.origin = Origin::ShowHome);
    let outside = Outside {
        neighbourhood: Arc::new(Neighbourhood { count: 7, ..street }),
        ..Outside::default()
    };
    let visited = |seed| Street::new(&SceneContext::of(seed)).plot(1, &outside).unwrap().index;
    assert!(std::collections::BTreeSet::from_iter((0..8).map(visited)).len() >= 4);
}

#[test]
fn the_credits_name_the_makers_and_the_sources_and_prompt_only_somebody_at_the_keys() {
    for prompts in [false, true] {
        let pictures = film(3, &with_neighbours(prompts), Quality::Low);
        let ever = |words| pictures.iter().any(|list| says(list, words));
        assert!(
            ["ai models", "haus designr ai", "microscopic space", "neural narratives"]
                .into_iter()
                .all(ever)
        );
        assert_eq!(ever("enter  "), prompts);
    }
}

#[test]
fn a_long_party_name_and_twelve_greetings_are_shown_and_keep_to_the_margins_and_the_budget() {
    let name = "Großes Treffen der Démoscène à Łódź, im Jahr zweitausend";
    let greetings: Vec<String> = (0..12).map(|count| format!("Žluťoučký kůň {count}")).collect();
    let party = Party::new(Some(name.into()), greetings.clone()).unwrap();
    for world in crate::storyboard::WORLDS {
        let context = SceneContext { party: party.clone(), ..SceneContext::in_world(3, world) };
        let mut said = String::new();
        for (scene, share) in
            [(SceneName::Title, 0.25), (SceneName::Street, 0.3), (SceneName::Street, 0.9)]
        {
            let mut on = Staged::new(scene, crate::scenes::stage(scene, &context), &context);
            let at = SceneTime::at_normal_pace((on.plan().length as f32 * share) as u64);
            on.direct(at, 1);
            for aspect in [4.0 / 3.0, 16.0 / 9.0] {
                let list = on.draw(at, 0.0, &with_neighbours(false), aspect, Quality::Low);
                let corner = glam::Vec2::new(aspect, 1.0);
                let fits = |(min, max): &(glam::Vec2, glam::Vec2)| {
                    min.cmpge(0.049 * corner).all() && max.cmple(0.951 * corner).all()
                };
                assert!(list.overlay.boxes.iter().all(fits) && list.cost().triangles <= 150_000);
                said += &list.overlay.texts.concat();
            }
        }
        assert_eq!(said.matches(name).count(), 4, "{world}");
        assert!(greetings.iter().all(|greeting| said.contains(greeting)));
    }
}

#[test]
fn a_full_street_keeps_to_the_budget_and_its_subjects_stay_in_frame() {
    for (seed, (quality, triangles)) in
        (0..4).zip([(Quality::High, 2_000_000), (Quality::Low, 150_000)].repeat(2))
    {
        for list in film(seed, &with_neighbours(true), quality) {
            let (cost, subject) = (list.cost(), list.camera.subject);
            assert!(cost.triangles <= triangles && cost.draw_calls <= 200, "{cost:?}");
            assert!(
                list.frustum().sees(subject.centre, -0.5 * subject.radius),
                "{:?}",
                list.camera
            );
        }
    }
}

#[test]
fn no_dog_house_stands_between_the_camera_and_a_house() {
    let is_in_a_dog_house = |point: Vec3| {
        (0..12).any(|slot| {
            let within = outdoors::lot(slot).inverse().transform_point3(point) - DOG_HOUSE;
            within.clamp(DOG_HOUSE_BOX.min - 0.3, DOG_HOUSE_BOX.max + 0.3) == within
        })
    };
    for seed in (0..12).chain([77123]) {
        let cameras =
            film(seed, &with_neighbours(false), Quality::Low).into_iter().map(|it| it.camera);
        for camera in cameras.filter(|camera| camera.subject.radius == 6.0) {
            let mut sight =
                (0..60).map(|step| camera.eye.lerp(camera.subject.centre, step as f32 / 60.0));
            assert!(!sight.any(is_in_a_dog_house), "seed {seed}: {camera:?}");
        }
    }
}

#[test]
fn the_new_house_is_at_home_in_its_place_and_so_needs_no_keepsake() {
    let places = (0..6).map(|seed| {
        let context = SceneContext::of(seed);
        let mut street = Street::new(&context);
        street.inherit(Arc::new(samples::house(2, 100, 24)));
        let home = street.new_plot(&Outside::default()).unwrap().home.unwrap();
        assert_eq!(home.place.name, context.site.look.place.name);
        home.place.name
    });
    assert!(places.filter(|&place| place != "suburb").count() > 0);
}
