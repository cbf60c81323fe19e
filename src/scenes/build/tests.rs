use std::collections::BTreeMap;

use super::*;
use crate::cue::Cue;
use crate::seed::Seed;
use crate::site::{Blueprint, Site};
use crate::storyboard::Storyboard;

/// The house, and how many things were over two metres up just before the blueprint went.
fn thrown(seed: Seed) -> (Arc<House>, usize) {
    let storyboard = Storyboard::of(seed.0);
    let plan = storyboard.scene(SceneName::Build);
    let schedule = Schedule::new(plan);
    let mut construction = Construction::new(seed, &Site::new(&storyboard, None), schedule);
    let (mut cues, mut aloft) = (Cues::new(), 0);
    for at in (0..plan.length).map(SceneTime::at_normal_pace) {
        assert!(!construction.is_waiting(at), "the script never waits at normal pace");
        if at.script() < schedule.topple {
            let blocks = (0..construction.throws.len())
                .filter(|&index| matches!(construction.throws[index].cargo.item, Item::Block(_)));
            aloft = blocks
                .filter_map(|index| construction.released(index, at))
                .filter(|place| place.0.y > 2.0)
                .count();
        }
        construction.script(at, &mut cues);
        construction.simulate(at, &mut cues);
    }
    assert_eq!(cues.iter().filter(|cue| **cue == Cue::HouseAtRest).count(), 1);
    assert!(construction.at_rest);
    (construction.finished.unwrap(), aloft)
}

/// The height of the highest block over each two metres of the front.
fn silhouette(house: &House) -> [f32; 12] {
    let mut heights = [0.0_f32; 12];
    for place in house.blocks.iter().map(|block| block.pose.position) {
        let column = &mut heights[((place.x + 12.0) / 2.0).clamp(0.0, 11.0) as usize];
        *column = column.max(place.y);
    }
    heights
}

fn seed_for(style: &str) -> Seed {
    (0..).map(Seed).find(|&seed| Blueprint::choose(seed).name == style).unwrap()
}

#[test]
fn a_tower_nearly_stands_then_loses_its_top_and_the_dog_house_is_perfect() {
    let (house, aloft_before) = thrown(seed_for("tower"));
    let aloft = house.blocks.iter().filter(|block| block.pose.position.y > 2.0).count();
    assert!(
        aloft_before >= 55 && (10..aloft_before - 20).contains(&aloft),
        "{aloft_before}, then {aloft}"
    );
    assert!(house.blocks_on_lot() >= 90);
    assert_eq!(
        house.dog_house.pose,
        crate::house::Pose::new(inventory::DOG_HOUSE, glam::Quat::IDENTITY)
    );
    let furniture =
        house.fittings.iter().map(|fitting| fitting.kind).filter(|kind| kind.is_furniture());
    assert!(furniture.collect::<std::collections::BTreeSet<_>>().len() >= 8);
}

#[test]
#[ignore = "a sweep: scripts/test --long"]
fn each_style_leaves_a_heap_with_a_silhouette_of_its_own() {
    let heap =
        |style: Blueprint| (style.name.clone(), silhouette(&thrown(seed_for(&style.name)).0));
    let heaps: BTreeMap<String, [f32; 12]> = Blueprint::all().into_iter().map(heap).collect();
    for (name, heap) in &heaps {
        println!("{name:9} {heap:4.1?}");
        for (other, theirs) in heaps.iter().filter(|(other, _)| *other > name) {
            let widest_gap =
                heap.iter().zip(theirs).map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
            assert!(widest_gap > 1.0, "{name} and {other} are within {widest_gap} m everywhere");
        }
    }
}
