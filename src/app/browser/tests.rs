use std::sync::Arc;

use glam::Vec2;
use jiff::civil::date;

use super::*;
use crate::house::format::samples;
use crate::house::model::Model;
use crate::house::neighbourhood::Plot;
use crate::mesh::shapes::Detail;

/// The plots from `first` on, in a street of 10,000.
fn street(first: usize) -> Neighbourhood {
    let house = Arc::new(samples::house(u64::MAX, 8, 6));
    let home = Home { model: Arc::new(Model::new(&house, Detail::Near)), house };
    let plot = |index| Plot {
        index,
        number: 10_000 - index,
        date: date(2026, 9, 30),
        starter: false,
        home: Some(home.clone()),
    };
    let plots = (first..first + 4).map(plot).collect();
    Neighbourhood { count: 10_000, plots, ..Neighbourhood::default() }
}

fn settle(browser: &mut Browser, plot: usize, street: &Neighbourhood) -> DrawList {
    (0..40).for_each(|_| browser.advance(0.1, plot, street));
    browser.view(street, 16.0 / 9.0, Quality::Low)
}

#[test]
fn the_camera_finds_the_house_and_its_dog_anywhere_in_a_long_street() {
    let mut browser = Browser::new(Seed(1), false);
    for plot in [0, 63, 64, 9995] {
        let street = street(plot);
        let lot = Avenue::lot(plot, plot);
        let camera = settle(&mut browser, plot, &street).camera;
        assert!(camera.target.distance(lot.translation.into()) < 7.0);
        assert!(lot.inverse().transform_point3(camera.eye).z > LOT_REACH, "it is in the road");

        browser.rig.toggle_close_up();
        let dog = Puppet::subject(street.plots[0].home.as_ref().unwrap().house.dog_house.pose);
        let camera = settle(&mut browser, plot, &street).camera;
        assert!(camera.target.distance(lot.transform_point3(dog.centre)) < 0.1);
        browser.rig.toggle_close_up();
    }
}

#[test]
fn no_drag_takes_the_camera_underground() {
    let (mut browser, street) = (Browser::new(Seed(1), false), street(0));
    for (drag, zoom) in [(-50.0, -9.0), (-50.0, 9.0), (50.0, -9.0)] {
        browser.rig.orbit(Vec2::splat(drag));
        browser.rig.zoom(zoom);
        assert!(settle(&mut browser, 0, &street).camera.eye.y > 0.5);
    }
}

#[test]
fn the_card_and_the_keys_fit_every_screen() {
    let (mut browser, street) = (Browser::new(Seed(1), true), street(0));
    settle(&mut browser, 1, &street);
    let dog = &street.plots[1].home.as_ref().unwrap().house.dog;
    for aspect in [0.5625, 4.0 / 3.0, 16.0 / 9.0, 3.5] {
        let mut list = DrawList::new(aspect, Quality::Low);
        browser.annotate(&street, None, &mut list);
        let overlay = list.overlay;
        let text = overlay.texts.join("\n");
        let facts = ["9999 ", "30 SEPTEMBER 2026", &dog.name, dog.toy.name(), "551615", "/ find"];
        assert!(facts.iter().all(|fact| text.contains(fact)), "{text}");
        let corner = Vec2::new(aspect, 1.0);
        let fits = |&(min, max): &(Vec2, Vec2)| {
            min.cmpge(corner * 0.049).all() && max.cmple(corner * 0.951).all()
        };
        assert!(overlay.boxes.iter().all(fits), "{aspect}: {:?}", overlay.boxes);
    }
}
