//! The four worlds, as somebody who runs the program meets them.

use std::collections::BTreeSet;

use image::{GrayImage, Luma};

use crate::support::{Sandbox, Screen, wait_for};
use crate::window::Playing;

const WORLDS: [&str; 4] = ["neon", "paper", "glass", "terraces"];
const ANY_WORLD: &str = "--windowed --size 160x90 --quality low";

#[test]
fn a_house_is_made_of_what_its_world_was() {
    let stuffs = [None, Some("card"), Some("stained-glass"), Some("mossy-stone")];
    for (world, stuff) in WORLDS.into_iter().zip(stuffs) {
        let sandbox = Sandbox::new();
        let report = sandbox
            .run(&format!("simulate --seed 3 --scene build --set film.world={world}"))
            .json();
        assert_eq!(report["film"]["world"], world);
        let id = report["house"]["id"].as_str().unwrap();
        sandbox.run(&format!("houses export {id} --out house.json")).succeeds();
        assert_eq!(sandbox.json("house.json")["house"]["made_of"].as_str(), stuff);
    }
}

#[test]
fn the_endless_pieces_stay_in_neon_unless_a_world_is_asked_for() {
    let world = |arguments: String| {
        let report = Sandbox::new().run(&format!("simulate --to 0.1 {arguments}")).json();
        report["film"]["world"].as_str().unwrap().to_owned()
    };
    let seeds = |options: &str| -> BTreeSet<_> {
        (0..4).map(|seed| world(format!("--seed {seed} {options}"))).collect()
    };
    assert!(seeds("--scene limbs").len() > 1);
    for scene in ["neurons", "limbs"] {
        assert_eq!(seeds(&format!("--scene {scene} --loop")), ["neon".to_owned()].into());
        assert_eq!(world(format!("--scene {scene} --loop --set film.world=glass")), "glass");
    }
}

#[test]
fn each_world_draws_its_endless_pieces_and_a_plan() {
    let (screen, sandbox) = (Screen::new(), Sandbox::new());
    let cross = |x: u32, y: u32| Luma([255 * u8::from(x.abs_diff(32) > 6 && y.abs_diff(32) > 6)]);
    GrayImage::from_fn(64, 64, cross).save(sandbox.path("plan.png")).unwrap();
    for world in WORLDS {
        for piece in ["neurons --loop", "limbs --loop", "fill --plan plan.png"] {
            let still = "capture --seed 5 --still a.png --at 12 --size 96x54 --quality low";
            screen
                .run(&sandbox, &format!("{still} --set film.world={world} --scene {piece}"))
                .succeeds();
            let picture = image::open(sandbox.path("a.png")).unwrap().into_luma8();
            let greys: BTreeSet<u8> = picture.iter().map(|grey| grey / 16).collect();
            assert!(greys.len() >= 6, "{piece} in {world} has only these greys: {greys:?}");
        }
    }
}

#[test]
fn white_paper_is_dimmed_when_it_is_hurried() {
    let (screen, sandbox) = (Screen::new(), Sandbox::new());
    let still = "capture --seed 5 --still a.png --size 96x54 --quality low --scene neurons";
    let speeds = ["normal --at 8", "fast --at 2.667", "fastest --at 1"];
    let [normal, fast, fastest] = speeds.map(|speed| {
        screen.run(&sandbox, &format!("{still} --set film.world=paper --speed {speed}")).succeeds();
        let picture = image::open(sandbox.path("a.png")).unwrap().into_luma8();
        picture.iter().map(|&grey| f32::from(grey)).sum::<f32>()
    });
    assert!(fast < 0.72 * normal && fastest < 0.6 * normal, "{normal}, {fast}, {fastest}");
}

#[test]
fn a_loop_passes_through_all_four_and_compiles_nothing_late() {
    let (screen, sandbox) = (Screen::new(), Sandbox::new());
    let film = "--seed 5 --mute --scene title --speed fastest --loop --to 11 --report report.json";
    screen.run(&sandbox, &format!("{ANY_WORLD} {film}")).succeeds();
    let report = sandbox.json("report.json");
    assert!(report["rounds"].as_u64() >= Some(4), "{report}");
    assert_eq!(report["frames"]["late_shaders"], 0);
}

#[test]
fn the_world_that_enter_leads_to_is_warmed_up_before_its_film_starts() {
    let screen = Screen::new();
    let playing = Playing::start(&screen, &format!("{ANY_WORLD} --from 220"));
    let first = Sandbox::new().run("simulate --seed 5 --to 0.1").json();
    let has_taken = || playing.tape().to_lowercase().contains("again");
    wait_for("the street to take Enter", || {
        screen.press("Return");
        has_taken().then_some(())
    });
    let began = playing.seconds();
    wait_for("the next film to play", || (playing.seconds() > began + 2.0).then_some(()));
    assert_ne!(playing.leave("Escape")["film"]["world"], first["film"]["world"]);
}
