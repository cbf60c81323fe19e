use std::sync::Arc;

use super::*;
use crate::app::controls::Press;
use crate::app::platform::Resident;
use crate::house::format::{HouseId, Saved, samples};
use crate::house::neighbourhood::Address;
use crate::mesh::shapes::Detail;

const WIDE: f32 = 16.0 / 9.0;

/// The plots from `first` on, in a street of 10,000 show homes.
fn street(first: usize) -> Neighbourhood {
    let (_, bytes) = crate::assets::folder("saves/starter/").next().unwrap();
    let mut house = Saved::read(bytes).unwrap().house;
    house.seed = Seed(u64::MAX);
    let home = Home::new(Arc::new(house), samples::saved(1).made.map(Arc::new), Detail::Far);
    let plot = |index| Plot {
        index,
        address: Address::of(10_000 - index, Neighbourhood::FIXED_DATE),
        home: Some(home.clone()),
    };
    let plots = (first..first + 4).map(plot).collect();
    Neighbourhood { count: 10_000, plots, ..Neighbourhood::default() }
}

fn home(street: &Neighbourhood) -> &Home {
    street.plots[0].home.as_ref().unwrap()
}

fn settle(browser: &mut Browser, plot: usize, street: &Neighbourhood) -> Camera {
    (0..40).for_each(|_| browser.advance(0.1, plot, street));
    browser.aspect = WIDE;
    browser.camera(street)
}

fn on_screen(camera: &Camera, point: Vec3) -> Vec2 {
    let place = camera.view_projection(WIDE).project_point3(point);
    Vec2::new(WIDE * (1.0 + place.x), 1.0 - place.y) / 2.0
}

#[test]
fn the_camera_finds_the_house_and_its_dog_anywhere_in_a_long_street() {
    let mut browser = Browser::new(Seed(1), Place::named("suburb"), false);
    for plot in [0, 63, 64, 9995] {
        let (street, lot) = (street(plot), Avenue::lot(plot, plot));
        browser.advance(0.01, plot, &street);
        assert!(!browser.is_at(plot));
        let camera = settle(&mut browser, plot, &street);
        assert!(browser.is_at(plot) && camera.target.distance(lot.translation.into()) < 7.0);
        assert!(lot.inverse().transform_point3(camera.eye).z > LOT_REACH, "it is in the road");

        let dog = lot.transform_point3(Puppet::subject(home(&street).house.dog_house.pose).centre);
        let picked = browser.pick(on_screen(&camera, dog), &street).unwrap();
        assert!(picked.is_dog && picked.plot == plot);
        browser.toggle_close_up(plot);
        assert!(settle(&mut browser, plot, &street).target.distance(dog) < 0.1);
        browser.toggle_close_up(plot);
    }
}

#[test]
fn a_zoom_goes_to_what_is_pointed_at_and_no_drag_takes_it_inside_anything_or_underground() {
    let (street, chance) = (street(0), &mut Seed(1).stream("drags"));
    let mut browser = Browser::new(Seed(1), Place::named("suburb"), false);
    let mut spots = Vec::new();
    for _ in 0..30 {
        browser.show_house(0);
        let before = settle(&mut browser, 0, &street);
        let pointer = Vec2::new(chance.range(0.6, 1.2), chance.range(0.45, 0.75));
        let Some(pick) = browser.pick(pointer, &street).filter(|pick| pick.plot == 0) else {
            continue;
        };
        assert!(on_screen(&before, pick.spot).distance(pointer) < 0.001);
        browser.aim(0, Some(pick));
        browser.rig.zoom(-9.0);
        let after = settle(&mut browser, 0, &street);
        assert!(pick.is_dog || after.target.distance(pick.spot) < 0.35);
        spots.push(pick.spot);
        for _ in 0..40 {
            browser.rig.orbit(Vec2::new(chance.spread(1.0), chance.range(-1.0, 0.5)));
            browser.rig.zoom(chance.spread(0.4));
            browser.advance(0.2, 0, &street);
            let eye = browser.camera(&street).eye;
            let is_around =
                |it: &crate::mesh::Bounds| eye.clamp(it.min, it.max).distance(eye) < 0.5;
            assert!(eye.y > 0.5 && !home(&street).model.boxes().iter().any(is_around), "{eye}");
        }
    }
    assert!(spots.iter().any(|spot| spot.distance(spots[0]) > 5.0));
}

#[test]
fn the_toy_is_thrown_once_the_camera_is_with_the_dog() {
    let (mut browser, street) = (Browser::new(Seed(1), Place::named("suburb"), false), street(0));
    settle(&mut browser, 0, &street);
    browser.throw_toy(0);
    let mut game = Vec::new();
    for _ in 0..70 {
        browser.advance(0.1, 0, &street);
        game.push(browser.avenue.fetch.is_some());
    }
    game.dedup();
    assert!(game == [false, true, false] && browser.is_with_dog(0));
}

#[test]
fn every_card_fits_every_screen_says_its_piece_and_has_keys_that_can_be_clicked() {
    let (mut browser, street) = (Browser::new(Seed(1), Place::named("suburb"), true), street(0));
    settle(&mut browser, 1, &street);
    let (house, story) = (&home(&street).house, Some(samples::story()));
    let (id, address, seed) = (HouseId::of(house), street.plots[1].address, house.seed);
    let (style, dog) = (house.style.clone(), house.dog.clone());
    let residents = vec![Resident { id, address, seed, style, dog, story }; 5];
    let name = &house.dog.name;
    for aspect in [0.5625, 4.0 / 3.0, WIDE, 21.0 / 9.0] {
        let page = residents.iter().collect();
        let cards = [
            (
                Card::House { tag: None },
                vec![
                    "9999 ",
                    "21 JUNE 2030",
                    name,
                    "551615",
                    "Airy villa",
                    "€612,999",
                    "small bird",
                ],
            ),
            (
                Card::Finder(Finder { text: "b", page, chosen: 0, matches: 9, progress: None }),
                vec!["9 houses", name],
            ),
            (
                Card::Album { residents: &residents, here: Some(id), progress: None },
                vec!["4 of ", "paper  ×5", "? ? ?", "One film in ", "has 5 of them"],
            ),
            (Card::Warning("It was built by release 9."), vec!["release 9", "not be saved"]),
        ];
        for (card, facts) in cards {
            let mut list = DrawList::new(aspect, Quality::Low);
            browser.annotate(card, &mut list);
            let (overlay, corner) = (list.overlay, Vec2::new(aspect, 1.0));
            let text = overlay.texts.join("\n");
            assert!(facts.iter().all(|fact| text.contains(fact)), "{text}");
            let [foot, head] = overlay.boxes[..] else { panic!("{:?}", overlay.boxes) };
            assert!(head.1.y < foot.0.y, "{aspect}: {text}");
            for (min, max) in [foot, head] {
                assert!(min.cmpge(corner * 0.02).all() && max.cmple(corner * 0.98).all());
            }
            let is_known =
                |label| Press::labelled(label).is_some() || Button::labelled(label).is_some();
            assert!(overlay.buttons.iter().all(|(_, label)| is_known(label)));
        }
    }
}
