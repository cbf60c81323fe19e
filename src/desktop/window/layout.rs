//! Letters go by their labels. On a layout with no Latin ones, they go by their places.

use crate::desktop::system::Session;

/// A US keyboard's rows of letters, each with the scan code of its first key.
const ROWS: [(u32, &str); 3] = [(0x10, "qwertyuiop"), (0x1e, "asdfghjkl"), (0x2c, "zxcvbnm")];
/// These are keys in their own right, wherever a layout has them.
const SIGNS: &str = " /+=-";

/// What a typed character stands for.
pub fn meant(typed: char, session: &Session) -> char {
    if is_latin_letter(typed) || typed.is_control() || SIGNS.contains(typed) {
        return typed;
    }
    // Dvorak has punctuation where letters are, and so has Hebrew; only the latter lacks an o.
    let goes_by_place = !typed.is_ascii() || session.scan_code('o').is_none();
    goes_by_place.then(|| letter_at(session.scan_code(typed)?)).flatten().unwrap_or(typed)
}

fn is_latin_letter(character: char) -> bool {
    character.is_alphabetic() && matches!(character, ..'\u{370}' | '\u{1e00}'..'\u{1f00}')
}

fn letter_at(scan_code: u32) -> Option<char> {
    ROWS.iter().find_map(|(first, row)| row.chars().nth(scan_code.checked_sub(*first)? as usize))
}
