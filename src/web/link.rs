//! What follows the # in the page's address: options by their usual names, or a whole house.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;

use super::messages::{Launch, Pairs};
use crate::draw::Quality;
use crate::house::format::{FormatError, MAX_BYTES, Saved};
use crate::input::Speed;
use crate::party::Party;
use crate::plan::Ink;
use crate::seed::Seed;
use crate::show::Options;
use crate::storyboard::{Choices, SceneName};
use crate::typed;

const NAMES: &str = "seed, speed, scene, length, from, to, loop, party, greet, film.world, \
    film.place, film.finale, set, mute, volume, clean, compo, quality, no-save, invert, threshold, \
    browse and house";
/// In letters. A message quotes no more of a link than this.
const LONGEST_QUOTE: usize = 40;

pub struct Link {
    pub options: Options,
    pub has_speed: bool,
    pub from: Option<u64>,
    pub to: Option<u64>,
    pub mute: bool,
    pub volume: f32,
    pub clean: bool,
    pub compo: bool,
    pub quality: Option<Quality>,
    pub no_save: bool,
    /// For a picture that is dropped.
    pub ink: Ink,
    pub browse: bool,
    pub house: Option<Saved>,
    seed: Option<Seed>,
}

impl Link {
    pub fn read(launch: &Launch) -> Result<Self, String> {
        let mut link = Self {
            options: Options::new(Seed(0)),
            has_speed: false,
            from: None,
            to: None,
            mute: false,
            volume: 1.0,
            clean: false,
            compo: false,
            quality: None,
            no_save: false,
            ink: Ink::default(),
            browse: false,
            house: None,
            seed: None,
        };
        for (name, value) in &launch.link {
            let blame = |cause| format!("“{}” in this link: {cause}.", quote(name));
            link.take(name.trim(), value.trim()).map_err(blame)?;
        }
        if link.from.zip(link.to).is_some_and(|(from, to)| to <= from) {
            return Err("“to” in this link must be later than “from”.".into());
        }
        let wishes =
            link.options.tunables().map_err(|error| format!("In this link, {error}."))?.film;
        let recent: Vec<_> = launch.recent.iter().filter_map(|it| typed::seed(it).ok()).collect();
        let fresh = || Choices::fresh_seed(Seed(launch.chance), &recent, &wishes);
        link.options.seed = link.seed.unwrap_or_else(fresh);
        Ok(link)
    }

    fn take(&mut self, name: &str, value: &str) -> Result<(), String> {
        let options = &mut self.options;
        match name {
            "seed" => self.seed = Some(typed::seed(value)?),
            "speed" => (options.speed, self.has_speed) = (one_of(value, Speed::NAMED)?, true),
            "scene" => {
                let scenes = SceneName::ALL.iter().map(|&scene| (scene.as_str(), scene));
                options.scene = Some(one_of(value, scenes)?);
            }
            "length" => options.length = Some(typed::length(value)?),
            "from" => self.from = Some(typed::ticks(value)?),
            "to" => self.to = Some(typed::ticks(value)?),
            "loop" => options.looping = switch(value)?,
            "party" => options.party.name = Some(typed::words(value, Party::LONGEST_NAME)?),
            "greet" => {
                let Party { name, mut greetings } = options.party.clone();
                greetings.push(typed::words(value, Party::LONGEST_GREETING)?);
                options.party = Party::new(name, greetings)?;
            }
            "set" => options.set.extend([typed::assignment(value)?]),
            "mute" => self.mute = switch(value)?,
            "volume" => self.volume = typed::percent(value)?,
            "clean" => self.clean = switch(value)?,
            "compo" => self.compo = switch(value)?,
            "quality" => {
                let all = [Quality::Low, Quality::Medium, Quality::High];
                self.quality = Some(one_of(value, all.map(|it| (it.name(), it)))?);
            }
            "no-save" => self.no_save = switch(value)?,
            "invert" => self.ink.invert = switch(value)?,
            "threshold" => self.ink.threshold = Some(typed::whole(0..=u8::MAX)(value)?),
            "browse" => self.browse = switch(value)?,
            "house" => self.house = Some(house(value)?),
            _ if name.contains('.') => _ = options.set.insert(name.into(), value.into()),
            _ => return Err(format!("there is no such option. The known ones are {NAMES}")),
        }
        Ok(())
    }

    /// A wallpaper makes no sound, so no browser stops it from starting by itself.
    pub fn is_a_wallpaper(&self) -> bool {
        self.options.looping && self.mute && self.clean
    }
}

/// The link that plays this film, as far as a link can say it: it has no room for a plan.
pub fn to_film(options: &Options) -> Pairs {
    let Options { seed, speed, scene, looping, length, set, party, plan: _ } = options;
    let speed = Speed::NAMED.iter().skip(1).find(|(_, named)| named == speed);
    let mut pairs = vec![("seed", seed.0.to_string())];
    pairs.extend(speed.map(|&(name, _)| ("speed", name.into())));
    pairs.extend(scene.map(|scene| ("scene", scene.as_str().into())));
    pairs.extend(length.map(|seconds| ("length", seconds.to_string())));
    pairs.extend(looping.then(|| ("loop", String::new())));
    pairs.extend(set.iter().map(|(key, value)| (key.as_str(), value.clone())));
    pairs.extend(party.name.clone().map(|name| ("party", name)));
    pairs.extend(party.greetings.iter().map(|text| ("greet", text.clone())));
    pairs.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

pub fn to_house(saved: &Saved) -> Pairs {
    vec![("house".into(), BASE64.encode(saved.to_gzip()))]
}

fn house(text: &str) -> Result<Saved, String> {
    const CUT: &str =
        "it is cut short or damaged. Some apps shorten long links; ask for the house as a file";
    if base64::decoded_len_estimate(text.len()) > MAX_BYTES + 2 {
        return Err(FormatError::TooLarge.to_string());
    }
    let bytes = BASE64.decode(text.trim_end_matches('=')).map_err(|_| CUT)?;
    Saved::read(&bytes).map_err(|error| match error {
        FormatError::Damaged(cause) => format!("{CUT} ({cause})"),
        other => other.to_string(),
    })
}

fn switch(value: &str) -> Result<bool, String> {
    match value {
        "" | "1" | "true" => Ok(true),
        "0" | "false" => Ok(false),
        _ => Err("it takes no value".into()),
    }
}

fn one_of<T>(
    value: &str,
    choices: impl IntoIterator<Item = (&'static str, T)>,
) -> Result<T, String> {
    let (names, mut values): (Vec<_>, Vec<_>) = choices.into_iter().unzip();
    let place = names.iter().position(|name| name.eq_ignore_ascii_case(value));
    let place =
        place.ok_or_else(|| format!("“{}” is none of {}", quote(value), names.join(", ")))?;
    Ok(values.swap_remove(place))
}

fn quote(text: &str) -> String {
    text.chars().take(LONGEST_QUOTE).collect()
}
