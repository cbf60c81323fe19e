//! What makes two films different at a glance, and how to draw a seed that is unlike the last ones.

use serde::Serialize;

use crate::palette::Palette;
use crate::seed::Seed;

/// A new film differs from this many before it.
const FILMS_REMEMBERED: usize = 3;

pub const WORLDS: [&str; 4] = ["neon", "paper", "glass", "terraces"];
/// The world of whatever has no film around it, and of houses that name none.
pub const FIRST_WORLD: &str = WORLDS[0];

pub const PLACES: [&str; 5] = ["suburb", "snow", "desert", "coast", "moon"];
pub const FINALES: [&str; 6] = ["piano", "ribbon", "bird", "facade", "last-block", "fetch"];

/// A `--set` key, and the words that it takes.
type Menu = (&'static str, &'static [&'static str]);
const WORLD: Menu = ("film.world", &WORLDS);
const PLACE: Menu = ("film.place", &PLACES);
const FINALE: Menu = ("film.finale", &FINALES);
const TIMING: Menu = ("film.timing", &["varied", "usual"]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Choices {
    pub world: &'static str,
    pub place: &'static str,
    pub finale: &'static str,
    /// Its place among its world's palettes.
    #[serde(skip)]
    pub palette: usize,
}

/// What `--set` has taken out of the seed's hands: each key, and its word.
#[derive(Clone, Debug, Default)]
pub struct Wishes(Vec<(&'static str, &'static str)>);

impl Wishes {
    pub const MENUS: [Menu; 4] = [FINALE, PLACE, TIMING, WORLD];
    pub const WORLD_KEY: &str = WORLD.0;
    /// The key and the word that give every scene its usual length.
    pub const USUAL_TIMING: (&str, &str) = (TIMING.0, TIMING.1[1]);

    pub fn add(&mut self, key: &'static str, word: &'static str) {
        self.0.push((key, word));
    }

    /// The same, with a world to fall back on if none is wished for.
    pub fn or_in(&self, world: &'static str) -> Self {
        Self([&self.0[..], &[(WORLD.0, world)]].concat())
    }

    /// Those that are left to choose among.
    pub fn worlds_and_places(&self) -> Vec<&'static str> {
        [self.leave(WORLD), self.leave(PLACE)].concat()
    }

    pub fn has_usual_timing(&self) -> bool {
        self.0.contains(&Self::USUAL_TIMING)
    }

    /// The words that are left to choose among.
    fn leave(&self, (key, words): Menu) -> &[&'static str] {
        let wish = self.0.iter().find(|(wished, _)| *wished == key);
        wish.map_or(words, |(_, word)| std::slice::from_ref(word))
    }
}

impl Choices {
    pub fn of(seed: Seed, wishes: &Wishes) -> Self {
        let [world, place, finale] =
            [WORLD, PLACE, FINALE].map(|menu| *seed.stream(menu.0).pick(wishes.leave(menu)));
        Self { world, place, finale, palette: Palette::index_for(seed, world) }
    }

    /// The first seed after `chance` whose film is unlike those of the `recent` seeds, of which
    /// the newest is last. It is short enough to copy from the screen, and to survive a JSON
    /// reader that uses doubles.
    pub fn fresh_seed(chance: Seed, recent: &[Seed], wishes: &Wishes) -> Seed {
        let latest = recent.iter().rev().take(FILMS_REMEMBERED);
        let seen: Vec<Self> = latest.map(|&seed| Self::of(seed, wishes)).collect();
        let worn = |menu, word: fn(&Self) -> &'static str| {
            to_avoid(seen.iter().map(word), wishes.leave(menu).len())
        };
        let worlds = worn(WORLD, |film| film.world);
        let places = worn(PLACE, |film| film.place);
        let finales = worn(FINALE, |film| film.finale);
        let palettes = |world| {
            let there = seen.iter().filter(|film| film.world == world);
            to_avoid(there.map(|film| film.palette), Palette::of_world(world).len())
        };
        let is_fresh = |&seed: &Seed| {
            let film = Self::of(seed, wishes);
            !(worlds.contains(&film.world)
                || places.contains(&film.place)
                || finales.contains(&film.finale)
                || palettes(film.world).contains(&film.palette))
        };
        let mut seeds = (0..).map(|index| Seed(chance.nth(index).0 % 10_000_000_000));
        seeds.find(is_fresh).expect("one of each is always left")
    }

    /// The seeds that the next one must differ from, once another film has been shown.
    pub fn remember(recent: &[Seed], newest: Seed) -> Vec<Seed> {
        let kept = recent.len().saturating_sub(FILMS_REMEMBERED - 1);
        [&recent[kept..], &[newest]].concat()
    }
}

/// The latest of what has been seen, as far as that leaves one of `count` to choose.
fn to_avoid<T: PartialEq>(newest_first: impl Iterator<Item = T>, count: usize) -> Vec<T> {
    let mut avoided = Vec::new();
    for seen in newest_first {
        if avoided.len() + 1 < count && !avoided.contains(&seen) {
            avoided.push(seen);
        }
    }
    avoided
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn with_few_choices_the_oldest_film_is_the_one_to_repeat() {
        assert_eq!(to_avoid("cba".chars(), 4), ['c', 'b', 'a']);
        assert_eq!(to_avoid("cba".chars(), 3), ['c', 'b']);
        assert_eq!(to_avoid("ccb".chars(), 3), ['c', 'b']);
        assert!(to_avoid("aaa".chars(), 1).is_empty());
    }

    fn films(wishes: &Wishes) -> Vec<Choices> {
        let mut recent = Vec::new();
        let film = |chance| {
            let seed = Choices::fresh_seed(Seed(chance), &recent, wishes);
            recent = Choices::remember(&recent, seed);
            Choices::of(seed, wishes)
        };
        (0..200).map(film).collect()
    }

    #[test]
    fn no_world_comes_back_within_four_films_and_no_palette_when_the_world_is_fixed() {
        let worlds: Vec<_> = films(&Wishes::default()).iter().map(|film| film.world).collect();
        assert!(worlds.windows(4).all(|films| !films[..3].contains(&films[3])));

        let in_one_world = films(&Wishes::default().or_in(FIRST_WORLD));
        let palettes: Vec<_> = in_one_world.iter().map(|film| film.palette).collect();
        assert!(palettes.windows(4).all(|films| !films[..3].contains(&films[3])));
        assert!((0..Palette::of_world(FIRST_WORLD).len()).all(|index| palettes.contains(&index)));
    }
}
