//! The source keeps to the layers that `docs/architecture.md` lists.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// What nothing below the platform may name.
const THE_MACHINE: [&str; 14] = [
    "miniquad",
    "kira",
    "std::env",
    "std::fs",
    "std::net",
    "std::process",
    "std::thread",
    "Instant",
    "SystemTime",
    "Timestamp::now",
    "Zoned::now",
    "TimeZone::system",
    "println",
    "eprintln",
];

/// A path from the crate's root, such as `["music", "synth"]`.
type Name = Vec<String>;

/// Each top-level module's layer, from the rows of the table that start with a number.
fn layers() -> BTreeMap<String, usize> {
    let mut layers = BTreeMap::new();
    for row in include_str!("../../docs/architecture.md").lines() {
        let cells: Vec<&str> = row.split('|').map(str::trim).collect();
        if let Some(layer) = cells.get(1).and_then(|cell| cell.parse().ok()) {
            let names = cells[2].split('`').skip(1).step_by(2);
            layers.extend(names.map(|name| (name.to_owned(), layer)));
        }
    }
    layers
}

/// Each module at any depth, with the paths that it names outside its comments and tests.
fn modules() -> BTreeMap<Name, BTreeSet<String>> {
    fn read(folder: &Path, parent: &[String], modules: &mut BTreeMap<Name, BTreeSet<String>>) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let name = [parent, &[stem.into()]].concat();
            if ["lib", "main", "tests"].contains(&stem) {
                continue;
            } else if path.is_dir() {
                read(&path, &name, modules);
            } else {
                modules.insert(name, paths(&fs::read_to_string(&path).unwrap()));
            }
        }
    }
    let mut modules = BTreeMap::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[], &mut modules);
    modules
}

/// Every name and path in a file, with `a::{b, c}` spelt out as `a::b` and `a::c`.
fn paths(source: &str) -> BTreeSet<String> {
    let code = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String =
        code.lines().flat_map(|line| [line.split("//").next().unwrap(), "\n"]).collect();
    let (mut paths, mut groups) = (BTreeSet::new(), Vec::<String>::new());
    for piece in code.split_inclusive(|c: char| !c.is_alphanumeric() && !"_:".contains(c)) {
        let (last, ending) = piece.char_indices().next_back().unwrap();
        let path = groups.last().cloned().unwrap_or_default() + &piece[..last];
        match ending {
            '{' if path.ends_with("::") => groups.push(path.clone()),
            '}' => _ = groups.pop(),
            _ => {}
        }
        paths.insert(path.trim_end_matches("::").to_owned());
    }
    paths
}

/// Where a path leads, if it starts with `crate` or `super`.
fn resolve(path: &str, within: &[String]) -> Option<Name> {
    let mut name = within.to_vec();
    for step in path.split("::") {
        match step {
            "crate" => name.clear(),
            "super" => _ = name.pop(),
            _ => name.push(step.into()),
        }
    }
    (path.starts_with("crate::") || path.starts_with("super::")).then_some(name)
}

/// Which module uses which of its siblings. What its parts use counts as its own.
fn imports() -> BTreeSet<(Name, Name)> {
    let (modules, mut imports) = (modules(), BTreeSet::new());
    for (user, paths) in &modules {
        for used in paths.iter().filter_map(|path| resolve(path, user)) {
            let Some(fork) = user.iter().zip(&used).position(|(a, b)| a != b) else { continue };
            let (parent, item) = (&user[..fork], &used[fork]);
            // A parent may only be handing on what one of its parts has defined.
            let handed_on = modules.get(parent).into_iter().flatten().filter_map(|path| {
                let (part, _) = path.trim_start_matches("self::").split_once("::")?;
                path.ends_with(&format!("::{item}")).then_some(part)
            });
            let mut candidates = [item.as_str()]
                .into_iter()
                .chain(handed_on)
                .map(|part| [parent, &[part.into()]].concat());
            let sibling = candidates.find(|name| modules.contains_key(name));
            let user = user[..=fork].to_vec();
            imports.extend(sibling.filter(|sibling| *sibling != user).map(|it| (user, it)));
        }
    }
    imports
}

fn names(paths: &BTreeSet<String>, word: &str) -> bool {
    paths.iter().any(|path| format!("::{path}::").contains(&format!("::{word}::")))
}

#[test]
fn the_page_lists_exactly_the_modules_there_are() {
    let top_level = modules().into_keys().filter(|name| name.len() == 1);
    assert_eq!(layers().into_keys().collect::<Vec<_>>(), top_level.flatten().collect::<Vec<_>>());
}

#[test]
fn imports_go_down_the_layers_and_the_app_leaves_pixels_to_the_platform() {
    let (layers, imports) = (layers(), imports());
    let top_level = imports.iter().filter(|(user, _)| user.len() == 1);
    let pairs: Vec<(&str, &str)> = top_level.map(|(user, used)| (&*user[0], &*used[0])).collect();
    assert!(pairs.contains(&("desktop", "render")), "imports are found");
    assert!(!pairs.contains(&("app", "render")), "app uses render");
    for (user, used) in pairs {
        assert!(layers[used] <= layers[user], "{user} uses {used}");
    }
}

#[test]
fn imports_make_no_circle_at_any_depth() {
    let mut imports = imports();
    let in_store = |part: &str| Vec::from(["desktop", "store", part].map(String::from));
    let handed_on = (in_store("saver"), in_store("intake"));
    assert!(imports.contains(&handed_on), "deep imports are found, even through a parent");
    // An import that none leads to, or that leads to none, is in no circle.
    loop {
        let (users, used): (BTreeSet<Name>, BTreeSet<Name>) = imports.iter().cloned().unzip();
        let before = imports.len();
        imports.retain(|(from, to)| used.contains(from) && users.contains(to));
        if imports.len() == before {
            break;
        }
    }
    let spell = |(user, used): &(Name, Name)| format!("{} uses {}", user.join("/"), used.join("/"));
    assert_eq!(imports.iter().map(spell).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn nothing_below_the_platform_starts_a_thread_or_touches_the_machine() {
    let (layers, modules) = (layers(), modules());
    assert!(modules.values().any(|paths| names(paths, "std::thread")), "threads are found");
    let mut faults = Vec::new();
    for (name, paths) in modules.iter().filter(|(name, _)| layers[&name[0]] < layers["desktop"]) {
        let banned =
            THE_MACHINE.iter().filter(|&&word| (&*name[0], word) != ("render", "miniquad"));
        let named = banned.filter(|word| names(paths, word));
        faults.extend(named.map(|word| format!("{} uses {word}", name.join("/"))));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn only_the_command_line_knows_clap() {
    let users = modules()
        .into_iter()
        .filter(|(_, paths)| paths.iter().any(|path| path.starts_with("clap::")));
    let layers: BTreeSet<String> = users.map(|(name, _)| name[0].clone()).collect();
    assert_eq!(Vec::from_iter(layers), ["cli"]);
}
