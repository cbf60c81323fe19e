use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::*;
use crate::grid::Grid;
use crate::mesh::Stuff;

fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

static SAMPLE: LazyLock<Saved> = LazyLock::new(|| samples::saved(7));

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn tree() -> Value {
    serde_json::from_slice(&SAMPLE.to_json()).unwrap()
}

fn edited(pointer: &str, value: Value) -> Result<Saved, FormatError> {
    let mut tree = tree();
    *tree.pointer_mut(pointer).unwrap() = value;
    Saved::read(tree.to_string().as_bytes())
}

/// The JSON pointer of every value in a tree.
fn pointers(value: &Value, here: String) -> Vec<String> {
    let below: Vec<(String, &Value)> = match value {
        Value::Array(items) => items.iter().enumerate().map(|(n, v)| (n.to_string(), v)).collect(),
        Value::Object(fields) => fields.iter().map(|(key, v)| (key.clone(), v)).collect(),
        _ => Vec::new(),
    };
    let below = below.into_iter().flat_map(|(key, value)| pointers(value, format!("{here}/{key}")));
    below.chain([here.clone()]).collect()
}

fn odd_value() -> impl Strategy<Value = Value> {
    prop_oneof![
        (-200..200).prop_map(Value::from),
        any::<i32>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        prop::collection::vec(any::<char>(), 0..9).prop_map(|text| String::from_iter(text).into()),
        prop::collection::vec(-9..9, 0..16).prop_map(Value::from),
        prop::sample::select(vec![json!(null), json!({}), json!(i32::MIN), json!(u64::MAX)]),
    ]
}

/// Whatever is accepted must be safe to draw and to print, and whatever is not, to report.
fn assert_harmless(outcome: Result<Saved, FormatError>) {
    match outcome {
        Ok(saved) => {
            assert_eq!(Saved::read(&saved.to_gzip()).as_ref(), Ok(&saved));
            assert!(!saved.house.dog.name.contains(is_unprintable));
        }
        Err(error) => assert!(!error.to_string().contains(is_unprintable), "{error:?}"),
    }
}

proptest! {
    #![proptest_config(cases(48))]

    #[test]
    fn a_loaded_house_equals_the_frozen_one(seed: u64, blocks in 0..40usize, corners in 3..30usize) {
        let house = samples::house(seed, blocks, corners).rounded();
        prop_assert_eq!(&house.clone().rounded(), &house);
        let saved = Saved { house, ..SAMPLE.clone() };
        prop_assert_eq!(Saved::read(&saved.to_gzip()), Ok(saved));
    }
}

proptest! {
    #![proptest_config(cases(600))]

    #[test]
    fn a_flipped_bit_never_makes_a_different_house(at: Index, bit in 0..8) {
        let mut bytes = SAMPLE.to_gzip();
        *at.get_mut(&mut bytes) ^= 1u8 << bit;
        prop_assert!(Saved::read(&bytes).ok().is_none_or(|saved| saved == *SAMPLE));
    }

    #[test]
    fn a_file_cut_short_is_an_error(at: Index, packed: bool) {
        let bytes = if packed { SAMPLE.to_gzip() } else { SAMPLE.to_json() };
        prop_assert!(Saved::read(&bytes[..at.index(bytes.len())]).is_err());
    }

    #[test]
    fn any_byte_anywhere_is_harmless(at: Index, byte: u8) {
        let mut bytes = SAMPLE.to_json();
        *at.get_mut(&mut bytes) = byte;
        assert_harmless(Saved::read(&bytes));
    }

    #[test]
    fn any_value_anywhere_is_harmless(at: Index, value in odd_value()) {
        assert_harmless(edited(at.get::<String>(&pointers(&tree(), String::new())), value));
    }
}

#[test]
fn a_full_house_of_pure_noise_fits_in_16000_bytes() {
    let house = samples::house(1, 100, 32).rounded();
    let bytes = Saved { house, ..SAMPLE.clone() }.to_gzip().len();
    assert!(bytes <= 16_000, "{bytes}");
}

#[test]
fn a_house_keeps_its_plan_unless_that_makes_it_larger_than_64000_bytes() {
    let mut chance = crate::seed::Seed(1).stream("noise");
    let ruled = Grid::from_fn(740, 740, |x, y| (x + 2 * y) % 37 < 3);
    let noise = Grid::from_fn(740, 740, |_, _| chance.chance(0.5));
    for (plan, is_kept) in [(ruled, true), (noise, false)] {
        let made = Provenance { plan: Some(plan.into()), ..SAMPLE.made.clone().unwrap() };
        let saved = Saved::new(samples::house(1, 100, 32).rounded(), SAMPLE.saved_at, made);
        assert!(saved.to_gzip().len() <= 64_000);
        assert_eq!(Saved::read(&saved.to_gzip()).unwrap().made.unwrap().plan.is_some(), is_kept);
    }
}

#[test]
fn a_listing_of_any_length_is_cut_to_fit_a_card() {
    let saved = edited("/made/film/listing/facts", json!(vec!["\u{1b}x".repeat(500); 50])).unwrap();
    assert_eq!(saved.made.unwrap().film.unwrap().listing.facts, vec![" x".repeat(40); 6]);
}

#[test]
fn a_block_that_flew_off_the_world_does_not_spoil_the_house() {
    let mut house = SAMPLE.house.clone();
    house.blocks[0].pose.position = glam::Vec3::new(f32::NAN, -1e9, 2000.0);
    house.blocks[0].pose.rotation = glam::Quat::NAN;
    let saved = Saved { house: house.rounded(), ..SAMPLE.clone() };
    assert_eq!(Saved::read(&saved.to_gzip()), Ok(saved));
}

#[test]
fn a_house_is_the_same_house_however_an_editor_saves_it() {
    let mut tree = tree();
    tree["note"] = json!("from a friend");
    let sorted = serde_json::to_string_pretty(&tree).unwrap().replace('\n', "\r\n") + "\r\n";
    let marked = format!("\u{feff}{sorted}");
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
    let copies: [Vec<u8>; 5] = [
        sorted.clone().into(),
        marked.clone().into(),
        gzip(marked.as_bytes()),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for copy in copies {
        assert_eq!(Saved::read(&copy).as_ref(), Ok(&*SAMPLE));
    }
}

#[test]
fn the_id_follows_the_house_and_not_how_or_when_it_was_made() {
    let id = |pointer, value| HouseId::of(&edited(pointer, value).unwrap().house);
    let original = HouseId::of(&SAMPLE.house);
    assert_eq!(id("/saved_at", json!("2001-02-03T04:05:06+07:00")), original);
    assert_eq!(id("/made", json!({"release": "9.9.9", "speed": "fastest"})), original);
    assert_eq!(id("/version", json!(1)), original);
    assert_ne!(id("/house/dog/name", json!("Somebody Else")), original);
    assert_eq!(HouseId::parse(&original.to_string()), Some(original));
}

#[test]
fn a_house_keeps_what_it_is_made_of_and_one_of_brick_does_not_say() {
    assert_eq!(tree()["house"].get("made_of"), None);
    for (made_of, name) in [
        (Stuff::Card, "card"),
        (Stuff::StainedGlass, "stained-glass"),
        (Stuff::MossyStone, "mossy-stone"),
    ] {
        let saved = Saved { house: House { made_of, ..SAMPLE.house.clone() }, ..SAMPLE.clone() };
        assert_eq!(
            serde_json::from_slice::<Value>(&saved.to_json()).unwrap()["house"]["made_of"],
            name
        );
        assert_eq!(Saved::read(&saved.to_gzip()).unwrap(), saved);
    }
}

#[test]
fn version_1_ignores_a_key_that_only_version_2_knows() {
    let mut tree = tree();
    (tree["version"], tree["made"]) = (json!(1), json!("by a friend"));
    let read = Saved::read(tree.to_string().as_bytes());
    assert_eq!(read, Ok(Saved { made: None, ..SAMPLE.clone() }));
}

#[test]
fn text_in_a_legacy_encoding_is_refused_and_not_guessed_at() {
    let mut tree = tree();
    tree["house"]["dog"]["name"] = json!("Émile");
    let latin_1: Vec<u8> = tree.to_string().chars().map(|letter| letter as u8).collect();
    assert_eq!(Saved::read(&latin_1), Err(FormatError::damaged("its text is not UTF-8")));
}

#[test]
fn a_small_file_that_unpacks_to_a_huge_one_is_refused() {
    let bomb = gzip(&vec![b' '; 1 << 20]).repeat(100);
    assert!(bomb.len() < MAX_BYTES);
    assert_eq!(Saved::read(&bomb), Err(FormatError::TooLarge));
}

#[test]
fn a_newer_file_is_told_from_a_damaged_one_and_from_other_files() {
    let newer = br#"{"format": "hausgeist-house", "version": 3, "house": "new ideas"}"#;
    assert_eq!(Saved::read(newer), Err(FormatError::Newer(3)));
    assert_eq!(edited("/version", json!(9)), Err(FormatError::Newer(9)));
    for other in [&br#"{"version": 2}"#[..], b"[1]", b"Dear diary", b"\x89PNG"] {
        assert_eq!(Saved::read(other), Err(FormatError::NotAHouse));
    }
}

#[test]
fn each_fault_is_named() {
    let blocks = vec![tree()["house"]["blocks"][0].clone(); 201];
    let planned = |plan| json!({"release": "1", "speed": "fast", "plan": plan});
    let faults = [
        ("/house/blocks", json!(blocks), "201 blocks, and the limit is 200"),
        (
            "/house/blocks/1/rings/0",
            json!([0, 0, 9, 9, 0, -9, -9, 9]),
            "block 2: its outline cross",
        ),
        ("/house/blocks/1/rings/0", json!([i32::MAX, 0, i32::MAX, 1, 1, 1]), "a corner's place"),
        ("/house/blocks/1/rings/0", json!(vec![1; 30_000]), "the limit is 12000"),
        ("/house/blocks/0/cell_um", json!(8_000_000), "more than 50 m wide"),
        ("/house/blocks/0/thickness_mm", json!(-4), "thickness_mm is -4"),
        ("/house/sign/pose", json!([0, 0, 0, 0, 0, 0, 0]), "the sign: its rotation"),
        ("/house/plants/0/pose/1", json!(i32::MIN), "plant 1: it is more than 1000 m"),
        ("/house/dog_house/colour", json!("#+12345"), "#rrggbb"),
        ("/house/dog/name", json!("Rex\u{1b}[2J"), "control character"),
        ("/house/dog/name", json!("x".repeat(41)), "1 to 40 characters"),
        ("/house/dog/toy", json!("\u{1b}[2J"), "unknown variant `?[2J`"),
        ("/saved_at", json!("9999-01-01T00:00:00Z"), "its date"),
        ("/made/release", json!("\u{1b}[2J"), "its release has a control character"),
        ("/made/speed", json!("warp"), "unknown variant `warp`"),
        ("/made/film/world", json!("\u{1b}[2J"), "its world has a control character"),
        (
            "/made",
            planned(json!({"width": 8000, "height": 8000, "stretches": [64_000_000]})),
            "740",
        ),
        ("/made", planned(json!({"width": 9, "height": 9, "stretches": [80]})), "80 cells"),
        ("/version", json!(0), "no format version 0"),
    ];
    for (pointer, value, words) in faults {
        let message = edited(pointer, value).unwrap_err().to_string();
        assert!(message.contains(words), "{pointer}: {message}");
    }
}
