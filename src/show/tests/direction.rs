//! Tests that watch whole films through the draw list: what is in frame, where the camera is, where
//! the type is, and what a frame costs.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};

use crate::draw::{Blend, Camera, DrawList, MARGIN, Quality};
use crate::house::neighbourhood::{Address, Home, Neighbourhood, Plot};
use crate::input::Speed;
use crate::mesh::shapes::Detail;
use crate::mesh::{Bounds, Mesh};
use crate::scenes::Outside;
use crate::seed::Seed;
use crate::show::{Options, Show};
use crate::storyboard::{SceneName, WORLDS};
use crate::time::{TICK, ticks};

const WIDE: f32 = 16.0 / 9.0;
const OTHER_SHAPES: [f32; 4] = [4.0 / 3.0, 16.0 / 10.0, 21.0 / 9.0, 9.0 / 16.0];

fn framing(list: &DrawList) -> Option<String> {
    let (camera, subject) = (&list.camera, list.camera.subject);
    let depth = (subject.centre - camera.eye).dot(camera.forward());
    let seen = camera.view_projection(list.aspect).project_point3(subject.centre);
    let share = subject.radius / (depth * camera.half_extent(list.aspect).min_element());
    if depth <= 0.0 || seen.truncate().abs().max_element() > 0.9 {
        Some(format!("the subject is out of frame: {seen:.2}"))
    } else {
        (list.aspect == WIDE && share < 1.0 / 3.0)
            .then(|| format!("the subject is small: {share:.2}"))
    }
}

fn type_setting(list: &DrawList) -> Option<String> {
    let screen = Vec2::new(list.aspect, 1.0);
    let (least, most) = (screen * MARGIN - 1e-4, screen * (1.0 - MARGIN) + 1e-4);
    let strays =
        list.overlay.boxes.iter().any(|(min, max)| min.cmplt(least).any() || max.cmpgt(most).any());
    strays.then(|| {
        format!("type is outside the margins: {:?} at {}", list.overlay.texts, list.aspect)
    })
}

fn budget(list: &DrawList) -> Option<String> {
    let (cost, most) = (list.cost(), list.quality.pick(150_000, 2_000_000, 2_000_000));
    (cost.draw_calls > 250 || cost.triangles > most)
        .then(|| format!("over the budget at {:?}: {cost:?}", list.quality))
}

/// Each part of a mesh as triangles, and their bounds.
type Parts = Vec<(Bounds, Vec<[Vec3; 3]>)>;

#[derive(Default)]
struct Solids(HashMap<*const Mesh, (Arc<Mesh>, Parts)>);

impl Solids {
    fn parts(mesh: &Mesh) -> Parts {
        let mut parts = vec![Vec::new(); mesh.parts()];
        for triangle in mesh.indices.chunks_exact(3) {
            let corners = [0, 1, 2].map(|corner| mesh.vertices[triangle[corner] as usize]);
            parts[corners[0].part as usize].push(corners.map(|corner| corner.position));
        }
        parts.into_iter().map(|triangles| (Bounds::around(triangles.concat()), triangles)).collect()
    }

    /// Shaders shape the neurons, the limbs and the back wall; those have tests of their own.
    fn around_the_eye(&mut self, list: &DrawList) -> Option<String> {
        let eye = list.camera.eye;
        if list.shadows.is_some() && eye.y < 0.1 {
            return Some("the camera is in the ground".into());
        }
        let solid = |shader| ["solid", "neon/region", "neon/wall", "logo"].contains(&shader);
        for batch in list
            .batches
            .iter()
            .filter(|batch| batch.material.blend == Blend::Opaque && solid(batch.material.shader))
        {
            let parts = || (Arc::clone(&batch.mesh), Self::parts(&batch.mesh));
            let (_, parts) = self.0.entry(Arc::as_ptr(&batch.mesh)).or_insert_with(parts);
            for (instance, (bounds, triangles)) in batch.instances.iter().zip(parts.iter().cycle())
            {
                let point = Affine3A::inverse(&instance.transform()).transform_point3(eye);
                if point.cmpge(bounds.min).all()
                    && point.cmple(bounds.max).all()
                    && winding(triangles, point) > 0.7
                {
                    return Some(format!(
                        "the camera is inside a {}: {eye:.1}",
                        batch.material.shader
                    ));
                }
            }
        }
        None
    }
}

/// How many times a surface wraps around a point: 1 inside a closed one, and 0 outside.
fn winding(triangles: &[[Vec3; 3]], point: Vec3) -> f32 {
    let half_solid_angle = |triangle: &[Vec3; 3]| {
        let [a, b, c] = triangle.map(|corner| (corner - point).normalize_or_zero());
        libm::atan2f(a.dot(b.cross(c)), 1.0 + a.dot(b) + b.dot(c) + c.dot(a))
    };
    triangles.iter().map(half_solid_angle).sum::<f32>() / std::f32::consts::TAU
}

/// A full street of the show homes, over and over.
fn outside() -> Outside {
    let home = |(_, bytes)| {
        let house = Arc::new(crate::house::format::Saved::read(bytes).unwrap().house);
        Home::new(house, None, Detail::Near)
    };
    let homes: Vec<Home> = crate::assets::folder("saves/starter/").map(home).collect();
    let (today, count) = (Neighbourhood::FIXED_DATE, 24);
    let plot = |(index, home)| Plot {
        index,
        address: Address::of(count - index, today),
        home: Some(home),
    };
    let plots = homes.into_iter().cycle().take(count).enumerate().map(plot).collect();
    let neighbourhood =
        Arc::new(Neighbourhood { own_address: Address::of(count + 1, today), count, plots });
    Outside { prompts: true, ask_speed: true, neighbourhood, ..Outside::default() }
}

/// Nothing but the film's first and last moments may be veiled.
fn blankness(list: &DrawList, show: &Show) -> Option<String> {
    let is_an_end =
        show.position() < ticks(1.0) || show.ticks_left().is_some_and(|left| left < ticks(1.0));
    (list.veil.1 > 0.3 && !is_an_end).then(|| "the picture is veiled".into())
}

/// Only a film's own world is warmed up for it.
fn borrowing(list: &DrawList, show: &Show) -> Option<String> {
    let is_foreign = |shader: &&str| {
        shader.split_once('/').is_some_and(|(world, _)| !show.worlds().contains(&world))
    };
    let foreign = list.batches.iter().map(|batch| batch.material.shader).find(is_foreign);
    foreign.map(|shader| format!("a material is another world's: {shader}"))
}

fn blanks(list: &DrawList) -> Option<String> {
    let is_unfilled =
        |text: &&String| ["{", "NAME", "TOY"].iter().any(|blank| text.contains(blank));
    let unfilled =
        list.overlay.texts.iter().filter(|text| **text != text.to_uppercase()).find(is_unfilled);
    unfilled.map(|text| format!("a blank is not filled in: {text}"))
}

/// Whether the camera has jumped, as opposed to going on as it went.
fn is_a_cut(before: [&Camera; 2], now: &Camera) -> bool {
    let change = |a: &Camera, b: &Camera| {
        a.eye.distance(b.eye) / a.eye.distance(a.target) + a.forward().distance(b.forward())
    };
    change(before[1], now) > 0.08 + 4.0 * change(before[0], before[1])
}

/// The first fault of each kind in each scene.
fn watch(options: Options, outside: &Outside) -> Vec<String> {
    let Options { seed, length, speed, .. } = options;
    let film = format!("{}, seed {} in {length:?}", options.set["film.world"], seed.0);
    let (mut show, mut faults, mut solids) =
        (Show::of(options), BTreeMap::new(), Solids::default());
    let (mut jumps, mut cameras, mut has_type) = (Vec::new(), [show.listener(); 2], Vec::new());
    let mut scouted = None;
    while !show.is_over() {
        let (scene, at, camera) = (show.scene(), show.now(), show.listener());
        if is_a_cut(cameras.each_ref(), &camera) {
            jumps.push(show.tick());
        }
        cameras = [cameras[1], camera];

        if scouted.replace(scene) != Some(scene) {
            for shot in show.round.on.collisions() {
                faults.insert(
                    (scene.as_str(), Some(shot.into())),
                    format!("{film}: {shot} collides"),
                );
            }
        }
        if show.tick().is_multiple_of(30) {
            let turn = show.tick() as usize / 30;
            let wide = show.draw(0.5, outside, WIDE, Quality::High);
            let other = show.draw(
                0.0,
                outside,
                OTHER_SHAPES[turn / 2 % 4],
                [Quality::Low, Quality::High][turn % 2],
            );
            has_type.push(wide.overlay.texts.iter().any(|text| !text.starts_with("O fast")));
            let each =
                [&wide, &other].map(|list| [framing(list), type_setting(list), budget(list)]);
            let once = [
                solids.around_the_eye(&wide),
                blankness(&wide, &show),
                blanks(&wide),
                borrowing(&wide, &show),
            ];
            let is_blurred =
                wide.earlier_camera.is_some_and(|earlier| is_a_cut([&earlier; 2], &wide.camera));
            let smear = (is_blurred && jumps.last() == Some(&show.tick()))
                .then(|| "a cut is blurred".into());
            for fault in each.into_iter().flatten().chain(once).chain([smear]).flatten() {
                let (shot, now) = (show.shot().unwrap(), at.script());
                let kind = (scene.as_str(), fault.split(':').next().map(String::from));
                faults
                    .entry(kind)
                    .or_insert(format!("{film}, {scene:?} at {now:.2} s, {shot}: {fault}"));
            }
        }
        show.step(&[], &mut Vec::new());
    }

    let mut faults: Vec<String> = faults.into_values().collect();
    if speed == Speed::Normal {
        let type_share = has_type.iter().filter(|&&has| has).count() as f32 / has_type.len() as f32;
        println!("{film}: type is up for {:.0}% of the time", 100.0 * type_share);
        faults.extend((type_share > 0.45).then(|| format!("{film} is wordy: {type_share:.2}")));
        faults.extend(off_the_storyboard(&show, &jumps).map(|fault| format!("{film}: {fault}")));
    }
    faults
}

/// The film's length, its cuts and its report are those of the storyboard, and the camera jumps at
/// no other time: not where a scene flows in, either.
fn off_the_storyboard(show: &Show, jumps: &[u64]) -> Option<String> {
    let storyboard = &show.context().storyboard;
    let starts = |flowing_too: bool| {
        let each = storyboard.scenes().iter().flat_map(move |scene| {
            let cuts = scene.cuts.iter().skip(usize::from(scene.flows_in && !flowing_too));
            cuts.map(|cut| scene.start + ticks(cut.span.start))
        });
        each.collect::<Vec<u64>>()
    };
    let (cuts, reported) = (starts(false), show.report().shots);
    if let Some(stray) = jumps.iter().find(|jump| cuts.binary_search(jump).is_err()) {
        return Some(format!("the camera jumps at {:.2} s", *stray as f32 * TICK));
    }
    let is_as_planned = show.tick() == storyboard.length()
        && reported.iter().map(|shot| ticks(shot.start as f32)).eq(starts(true))
        && jumps.len() * 10 >= cuts.len() * 9;
    (!is_as_planned).then(|| format!("{} ticks, with cuts at {jumps:?} for {cuts:?}", show.tick()))
}

fn film(world: &str, seed: u64, length: Option<f32>, speed: Speed) -> Options {
    let set = [("film.world".into(), world.into())].into();
    Options { length, speed, set, ..Options::new(Seed(seed)) }
}

#[test]
fn the_street_grows_out_of_a_whole_build_and_is_cut_to_from_an_abridged_one() {
    let [whole, abridged] = [Speed::Normal, Speed::Fast].map(|speed| {
        let mut show = Show::of(film("glass", 3_190_400_184, None, speed));
        let eye = |show: &Show| show.round.on.on_screen(show.now()).view.camera.eye;
        let mut before = Vec3::ZERO;
        while show.scene() != SceneName::Street {
            before = eye(&show);
            show.step(&[], &mut Vec::new());
        }
        before.distance(eye(&show))
    });
    assert!(whole < 0.1 && abridged > 3.0, "the eye moves {whole} m and {abridged} m");
}

#[test]
fn a_point_is_wrapped_once_inside_a_block_and_not_at_all_outside() {
    let show = Show::of(Options { scene: Some(SceneName::Title), ..Options::new(Seed(1)) });
    let (bounds, triangles) = &Solids::parts(&show.context().site.city().solids)[0];
    let within = show.context().site.maze.regions[0].start.as_vec2() + 0.5;
    assert!((winding(triangles, Vec3::new(within.x, 0.5, within.y)) - 1.0).abs() < 0.01);
    assert!(winding(triangles, bounds.max + 0.1).abs() < 0.01);
}

fn is_well_shot_and_within_its_budget(world: &str) {
    let outside = outside();
    let films = [film(world, 5, Some(160.0), Speed::Normal), film(world, 4, None, Speed::Fastest)];
    let faults = films.map(|film| watch(film, &outside)).concat();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn neon_is_well_shot_and_within_its_budget() {
    is_well_shot_and_within_its_budget("neon");
}

#[test]
fn paper_is_well_shot_and_within_its_budget() {
    is_well_shot_and_within_its_budget("paper");
}

#[test]
fn glass_is_well_shot_and_within_its_budget() {
    is_well_shot_and_within_its_budget("glass");
}

#[test]
fn terraces_is_well_shot_and_within_its_budget() {
    is_well_shot_and_within_its_budget("terraces");
}

#[test]
fn a_dear_house_dense_chandeliers_a_falling_piano_a_flower_bed_and_a_kerb_are_well_shot() {
    let outside = outside();
    let films = [
        ("terraces", 47, Some(320.0)),
        ("glass", 46, None),
        ("paper", 29, None),
        ("terraces", 19, Some(320.0)),
        ("neon", 24, Some(160.0)),
        ("glass", 14, None),
    ];
    let faults = films
        .map(|(world, seed, length)| watch(film(world, seed, length, Speed::Normal), &outside))
        .concat();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_shot_with_no_room_at_its_own_distance_finds_a_stand_at_another() {
    let films = [
        ("glass", 7, None, SceneName::Analyse),
        ("paper", 5, None, SceneName::Fill),
        ("paper", 45, None, SceneName::Build),
        ("paper", 29, Some(320.0), SceneName::Build),
        ("terraces", 7, Some(320.0), SceneName::Build),
        ("neon", 28, Some(320.0), SceneName::Build),
        ("neon", 32, Some(320.0), SceneName::Build),
        ("terraces", 35, Some(160.0), SceneName::Street),
    ];
    let collisions = films.map(|(world, seed, length, scene)| {
        let show =
            Show::of(Options { scene: Some(scene), ..film(world, seed, length, Speed::Normal) });
        show.round.on.collisions().concat()
    });
    assert_eq!(collisions, [""; 8]);
}

#[test]
#[ignore = "a sweep: scripts/test --long"]
fn fifty_films_of_three_lengths_are_well_shot_and_within_their_budget() {
    let outside = &outside();
    let sweep = |length| {
        let seeds = (0..49).chain([u64::MAX]);
        seeds
            .flat_map(|seed| {
                watch(
                    film(WORLDS[seed as usize % WORLDS.len()], seed, length, Speed::Normal),
                    outside,
                )
            })
            .collect::<Vec<_>>()
    };
    let faults = std::thread::scope(|scope| {
        let sweeps =
            [Some(160.0), None, Some(320.0)].map(|length| scope.spawn(move || sweep(length)));
        sweeps.map(|sweep| sweep.join().unwrap()).concat()
    });
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "a sweep: scripts/test --long"]
fn every_finale_is_well_shot_in_every_place() {
    use crate::storyboard::{FINALES, PLACES};
    let outside = &outside();
    let sweep = |seed: u64| {
        let pairs = FINALES.into_iter().flat_map(|finale| PLACES.map(|place| (finale, place)));
        let watched = pairs.flat_map(|(finale, place)| {
            let mut options = film(WORLDS[0], seed, None, Speed::Normal);
            options.set.extend(
                [("film.finale", finale), ("film.place", place)]
                    .map(|(key, word)| (key.into(), word.into())),
            );
            watch(options, outside)
                .into_iter()
                .map(move |fault| format!("{finale}, {place}, {fault}"))
        });
        watched.collect::<Vec<_>>()
    };
    let faults = std::thread::scope(|scope| {
        [300, 301, 302]
            .map(|seed| scope.spawn(move || sweep(seed)))
            .map(|it| it.join().unwrap())
            .concat()
    });
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
