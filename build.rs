//! Embeds the data folders and the fonts, so that the executable needs nothing beside it.

#[path = "scripts/packaging/fonts.rs"]
mod fonts;
#[path = "scripts/packaging/resources.rs"]
mod resources;

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

const FOLDERS: [&str; 3] = ["data", "music", "saves/starter"];

fn main() -> Result<(), Box<dyn Error>> {
    let mut paths = Vec::new();
    for folder in FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
        if Path::new(folder).is_dir() {
            collect(folder, &mut paths)?;
        }
    }
    paths.sort();

    let is_for_a_page = env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm");
    let mut table = String::from("&[\n");
    for path in paths {
        let bytes = if is_for_a_page && (path.ends_with(".glsl") || path.ends_with(".json")) {
            format!("{:?}.as_bytes()", squeezed(&fs::read_to_string(&path)?))
        } else {
            format!("include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))")
        };
        writeln!(table, "({path:?}, {bytes}),").expect("strings grow");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("display.otf"), fonts::latin_only(ttf_inter::REGULAR)?)?;
    fs::write(out.join("mono.ttf"), fonts::latin_only(truce_font::JETBRAINS_MONO)?)?;
    // The crate names none of its fonts. These are Libertinus Serif's semibold and semibold italic.
    for (name, font) in ["roman.otf", "italic.otf"].into_iter().zip(typst_assets::fonts().skip(4)) {
        fs::write(out.join(name), fonts::latin_only(font)?)?;
    }
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        resources::embed(&out)?;
    }
    if is_for_a_page {
        // Jobs have a thread's two megabytes on the desktop, and here they share the only stack.
        println!("cargo::rustc-link-arg=-zstack-size={}", 4 << 20);
    }
    Ok(fs::write(out.join("assets.rs"), table + "]")?)
}

/// A page's size is limited, so it does without indentation and comments. Lines keep their numbers.
fn squeezed(source: &str) -> String {
    let is_a_comment = |line: &str| line.starts_with("//") && !line.starts_with("// Uses: ");
    let lines = source.lines().map(str::trim_start);
    lines.flat_map(|line| [if is_a_comment(line) { "" } else { line }, "\n"]).collect()
}

fn collect(folder: &str, paths: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let path = format!("{folder}/{name}");
        if Path::new(&path).is_dir() {
            collect(&path, paths)?;
        } else if !name.starts_with('.') {
            paths.push(path);
        }
    }
    Ok(())
}
