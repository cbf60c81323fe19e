use std::collections::BTreeSet;

use glam::{Affine3A, Quat};

use super::*;
use crate::draw::{DrawList, Quality};
use crate::house::Pose;

fn every_mesh(detail: Detail) -> Vec<(&'static str, Mesh)> {
    let colour = Colour::hex(0x2f8fc4);
    let mut meshes = vec![("dog house", dog_house("Fig", colour, detail))];
    meshes.extend(FittingKind::ALL.map(|kind| (kind.name(), kind.mesh(colour, detail))));
    meshes.extend(PlantKind::ALL.map(|kind| (kind.name(), kind.mesh(colour, detail))));
    meshes.extend(SignKind::ALL.map(|kind| (kind.name(), kind.mesh(detail))));
    meshes.extend(Toy::ALL.map(|kind| (kind.name(), kind.mesh(detail))));
    meshes
}

#[test]
fn every_prop_stands_on_the_ground_and_is_cheaper_from_afar() {
    for ((name, near), (_, far)) in
        every_mesh(Detail::Near).into_iter().zip(every_mesh(Detail::Far))
    {
        assert!(near.bounds().min.y.abs() < 0.2, "{name} starts at {}", near.bounds().min.y);
        assert!((1..near.triangles()).contains(&far.triangles()), "{name}");
        for vertex in near.vertices.iter().chain(&far.vertices) {
            assert!(vertex.position.is_finite() && vertex.normal.is_normalized(), "{name}");
        }
    }
}

#[test]
fn a_fittings_boxes_lie_within_its_mesh_and_hold_most_of_it() {
    for kind in FittingKind::ALL {
        let mesh = kind.mesh(Colour::WHITE, Detail::Near);
        let holds =
            |outer: &Bounds, point: Vec3| point.clamp(outer.min, outer.max).distance(point) < 0.1;
        let boxes = kind.boxes();
        let bounds = mesh.bounds();
        assert!(
            boxes.iter().all(|one| holds(&bounds, one.min) && holds(&bounds, one.max)),
            "{kind:?}"
        );
        let held = mesh
            .vertices
            .iter()
            .filter(|vertex| boxes.iter().any(|one| holds(one, vertex.position)));
        assert!(held.count() * 2 > mesh.vertices.len(), "{kind:?}");
    }
}

#[test]
fn every_dog_and_toy_stands_in_front_of_its_dog_house_even_an_upturned_one() {
    let upturned = Pose::new(Vec3::Y * 1.9, Quat::from_rotation_z(3.0));
    for (breed, toy) in Breed::ALL.into_iter().cycle().zip(Toy::ALL) {
        let puppet =
            Puppet::new(&Dog { name: "Fig".into(), breed, toy }, Colour::WHITE, Detail::Far);
        let [dog, toy] = puppet.still(upturned).map(|mesh| mesh.bounds());
        for Bounds { min, .. } in [dog, toy] {
            assert!(min.y.abs() < 0.08 && min.z > DOG_HOUSE_BOX.max.z, "{breed:?}: {min}");
        }
        assert!(dog.size().y > 0.6 && dog.max.x < toy.centre().x, "{breed:?}");
    }
}

#[test]
fn a_dog_is_never_still_and_never_jumps_between_frames() {
    let puppet = Puppet::new(&Dog::choose(Seed(1)), Colour::WHITE, Detail::Far);
    let pose = |frame: u32| {
        let mut list = DrawList::new(1.0, Quality::High);
        list.time = frame as f32 / 60.0;
        let instances = &puppet.draw(Affine3A::IDENTITY, None, &mut list).instances;
        bytemuck::cast_slice::<_, f32>(instances).to_vec()
    };
    for frame in 0..600 {
        let changes = pose(frame).into_iter().zip(pose(frame + 1)).map(|(a, b)| (a - b).abs());
        let largest = changes.fold(0.0, f32::max);
        assert!((0.001..0.35).contains(&largest), "{largest} at frame {frame}");
    }
}

#[test]
fn seeds_choose_among_all_breeds_and_toys_and_over_a_hundred_names() {
    let dogs: Vec<Dog> = (0..500).map(|seed| Dog::choose(Seed(seed))).collect();
    assert!(dogs.iter().map(|dog| &dog.name).collect::<BTreeSet<_>>().len() > 100);
    assert!(Breed::ALL.iter().all(|&breed| dogs.iter().any(|dog| dog.breed == breed)));
    assert!(Toy::ALL.iter().all(|&toy| dogs.iter().any(|dog| dog.toy == toy)));
}

#[test]
fn no_dogs_skin_has_a_hole() {
    for (breed, detail) in
        Breed::ALL.into_iter().flat_map(|breed| [(breed, Detail::Near), (breed, Detail::Far)])
    {
        let build = breed.build();
        for skin in [build.body(detail), build.ear(1.0, detail), build.tail(detail)] {
            let sides =
                |face: &[u32]| [0, 1, 2].map(|corner| (face[corner], face[(corner + 1) % 3]));
            let edges: BTreeSet<(u32, u32)> = skin.indices.chunks(3).flat_map(sides).collect();
            assert!(edges.iter().all(|&(a, b)| edges.contains(&(b, a))), "{breed:?} {detail:?}");
        }
    }
}
