use std::fs::{self, File};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, SystemTime};

use tempfile::TempDir;

use super::entry::stem;
use super::*;
use crate::house::format::samples::saved;
use crate::house::format::{HouseId, Saved};
use crate::house::neighbourhood::Neighbourhood;
use crate::mesh::shapes::Detail;

fn empty() -> (TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::locate(Some(folder.path()));
    (folder, store)
}

fn add(store: &Store, saved: &Saved) -> Added {
    Intake::for_run(store).unwrap().add(saved).unwrap()
}

/// The seeds of the user's own houses, and the warnings on the way.
fn seeds(store: &Store) -> (Vec<u64>, Vec<String>) {
    let mut warnings = Vec::new();
    let listings = store.survey(&mut |fault| warnings.push(fault.to_string())).unwrap();
    let own = listings.iter().filter(|listing| !listing.entry.is_starter());
    (own.map(|listing| listing.seed.0).collect(), warnings)
}

#[test]
fn the_street_runs_from_the_newest_whatever_a_file_is_called() {
    let (folder, store) = empty();
    add(&store, &saved(3));
    add(&store, &saved(1));
    fs::write(folder.path().join("from a friend.JSON"), saved(2).to_json()).unwrap();
    fs::write(folder.path().join("copy.house"), saved(3).to_gzip()).unwrap();
    fs::write(folder.path().join("notes.txt"), "not a house").unwrap();
    assert_eq!(seeds(&store), (vec![3, 2, 1], vec![]));
}

#[test]
fn a_house_that_is_removed_while_the_street_is_read_is_left_out_with_no_warning() {
    let (folder, store) = empty();
    let [kept, with_our_name] = [1, 2].map(|seed| add(&store, &saved(seed)).entry().clone());
    let [damaged, dropped_in, copy] =
        ["a.json", "b.json", "0.json"].map(|name| folder.path().join(name));
    fs::write(&damaged, "scribble").unwrap();
    fs::write(&dropped_in, saved(3).to_json()).unwrap();
    fs::copy(kept.path(), &copy).unwrap();
    // The damaged file is met after the folder has been listed, and before the others are read.
    let mut warnings = Vec::new();
    let street = store.survey(&mut |fault| {
        warnings.push(fault.to_string());
        [with_our_name.path(), &dropped_in, &copy].map(fs::remove_file).into_iter().for_each(drop);
    });
    let own = street.unwrap().into_iter().filter(|house| !house.entry.is_starter());
    assert_eq!(own.map(|house| house.seed.0).collect::<Vec<_>>(), [1]);
    assert!(matches!(&warnings[..], [only] if only.contains("a.json")), "{warnings:?}");
}

#[test]
fn a_name_says_what_the_file_would() {
    let (_folder, store) = empty();
    let house = Saved { saved_at: "2026-03-04T05:06:07.089Z".parse().unwrap(), ..saved(1) };
    let added = add(&store, &house);
    let named = Entry::from_name(added.entry().path()).unwrap();
    assert_eq!((named.id, named.saved_at), (HouseId::of(&house.house), house.saved_at));
}

#[test]
fn a_good_copy_goes_beside_a_damaged_one_and_leaves_it_alone() {
    let (_folder, store) = empty();
    let first = add(&store, &saved(1)).entry().path().to_owned();
    fs::write(&first, "scribble").unwrap();
    assert!(matches!(add(&store, &saved(1)), Added::New(_)));
    assert!(matches!(add(&store, &saved(1)), Added::AlreadyThere(_)));
    assert_eq!(fs::read(&first).unwrap(), b"scribble");
    let (seeds, warnings) = seeds(&store);
    assert_eq!((seeds, warnings.len()), (vec![1], 1));
}

#[test]
fn a_house_edited_where_it_lies_is_found_and_is_not_imported_again() {
    let (_folder, store) = empty();
    let mut edited = saved(1);
    edited.house.dog.name = "Renamed".into();
    fs::write(add(&store, &saved(1)).entry().path(), edited.to_gzip()).unwrap();
    assert_eq!(
        store.find(&HouseId::of(&edited.house).to_string()).unwrap().load().unwrap(),
        edited
    );
    let again = Intake::for_import(&store).unwrap().add(&edited).unwrap();
    assert!(matches!(again, Added::AlreadyThere(_)));
}

#[test]
fn saves_in_the_same_millisecond_all_survive() {
    let (_folder, store) = empty();
    let saved_at = saved(0).saved_at;
    thread::scope(|scope| {
        for seed in (0..8).chain(0..8) {
            let store = &store;
            scope.spawn(move || add(store, &Saved { saved_at, ..saved(seed) }));
        }
    });
    let (mut seeds, warnings) = seeds(&store);
    seeds.sort();
    assert_eq!((seeds, warnings), ((0..8).collect(), vec![]));
}

#[test]
fn only_drafts_that_were_abandoned_are_swept() {
    let (folder, store) = empty();
    let names = [".house-old.part", ".house-busy.part", "mine.part"];
    let paths = names.map(|name| folder.path().join(name));
    for (path, days) in paths.iter().zip([2, 0, 2]) {
        let then = SystemTime::now() - Duration::from_secs(days * 24 * 3600);
        File::create(path).unwrap().set_modified(then).unwrap();
    }
    add(&store, &saved(1));
    assert_eq!(paths.map(|path| path.exists()), [false, true, true]);
}

#[test]
fn dropping_the_saver_waits_for_every_house() {
    let (_folder, store) = empty();
    let mut saver = HouseSaver::new(store.clone());
    (1..=3).map(saved).for_each(|saved| saver.save(Arc::new(saved.house), saved.made.unwrap()));
    drop(saver);
    assert_eq!(seeds(&store).0.len(), 3);
}

fn street_of(houses: u64) -> (TempDir, Neighbours) {
    let (folder, store) = empty();
    for saved in (1..=houses).map(saved) {
        let name = stem(HouseId::of(&saved.house), saved.saved_at) + EXTENSION;
        fs::write(folder.path().join(name), saved.to_json()).unwrap();
    }
    (folder, Neighbours::start(store, Loading::Complete, None))
}

fn own_seeds(street: &Neighbourhood) -> Vec<u64> {
    let own = street.plots.iter().filter(|plot| !plot.address.is_show_home());
    own.map(|plot| plot.home.as_ref().unwrap().house.seed.0).collect()
}

#[test]
fn the_film_sees_its_own_house_only_in_the_next_round() {
    let (_folder, neighbours) = street_of(3);
    let own = Arc::new(saved(3).house);
    let during = neighbours.for_film(Some(&own));
    assert_eq!(own_seeds(&during), [2, 1]);
    let after = neighbours.for_film(None);
    assert_eq!(own_seeds(&after), [3, 2, 1]);
    assert_eq!(after.plots[0].address, during.own_address);
}

#[test]
fn a_long_street_is_loaded_only_nearby_and_in_detail_only_close_up() {
    let (_folder, neighbours) = street_of(200);
    for centre in [100, 108] {
        let (street, _) = neighbours.around(centre);
        assert_eq!(street.plots.len(), 41);
        let home = |index| street.plot(index).unwrap().home.clone().unwrap();
        assert_eq!(home(centre).house.seed.0, 200 - centre as u64);
        assert_eq!(home(centre).model.detail(), Detail::Near);
        assert_eq!(home(centre - 8).model.detail(), Detail::Far);
    }
}

#[test]
fn the_street_closes_up_around_a_damaged_house() {
    let (folder, neighbours) = street_of(2);
    assert_eq!(own_seeds(&neighbours.for_film(None)), [2, 1]);
    let damaged =
        folder.path().join(stem(HouseId::of(&saved(5).house), saved(5).saved_at) + EXTENSION);
    fs::write(&damaged, &saved(5).to_gzip()[..200]).unwrap();
    assert_eq!(own_seeds(&neighbours.for_film(Some(&Arc::new(saved(9).house)))), [2, 1]);
    assert_eq!(fs::read(&damaged).unwrap().len(), 200);
}

/// Each of the user's houses by its seed, with its number and whether it has a star.
fn addresses(store: &Store) -> Vec<(u64, u32, bool)> {
    let own = store.survey(&mut drop).unwrap().into_iter().filter(|it| !it.entry.is_starter());
    own.map(|it| (it.seed.0, it.entry.record.number, it.entry.record.starred)).collect()
}

#[test]
fn a_removal_takes_every_copy_and_undoing_it_brings_back_the_number_and_the_star() {
    let (folder, store) = empty();
    let first = add(&store, &saved(1)).entry().clone();
    fs::write(folder.path().join("copy.house"), saved(1).to_gzip()).unwrap();
    assert!(store.toggle_star(&first).unwrap());
    let removal = store.remove(&first).unwrap();
    assert!(store.remove(&first).is_err());
    add(&store, &saved(2));
    let number = first.record.number;
    assert_eq!(addresses(&store), [(2, number + 1, false)]);
    removal.undo().unwrap();
    assert_eq!(addresses(&store), [(2, number + 1, false), (1, number, true)]);
    assert!(folder.path().join("copy.house").exists());
}

#[test]
fn the_register_survives_an_editor_and_a_line_that_was_cut_off() {
    let (folder, store) = empty();
    let number = add(&store, &saved(5)).entry().record.number;
    add(&store, &saved(4));
    let path = folder.path().join(".register");
    let text = fs::read_to_string(&path).unwrap().replace('\n', "\r\n\r\n");
    fs::write(&path, format!("\u{feff}{text}{{\"id\":\"00")).unwrap();
    add(&store, &saved(3));
    add(&store, &saved(2));
    let expected = [5, 4, 3, 2].into_iter().zip(number..).map(|(seed, n)| (seed, n, false));
    assert_eq!(addresses(&store), Vec::from_iter(expected));
}
