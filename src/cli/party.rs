//! The options that name the party and greet its guests.

use anyhow::Result;
use unicode_normalization::UnicodeNormalization;

use super::Usage;
use crate::draw::can_be_set;
use crate::party::Party;

#[derive(Clone, Default, clap::Args)]
#[group(skip)]
pub struct PartyArgs {
    /// The party's name, for the title and the credits
    #[arg(long, value_name = "TEXT", value_parser = |text: &str| words(text, Party::LONGEST_NAME))]
    party: Option<String>,
    /// A greeting, for the street's signs and the credits; may be given up to 24 times
    #[arg(long, value_name = "TEXT", value_parser = |text: &str| words(text, Party::LONGEST_GREETING))]
    greet: Vec<String>,
}

impl PartyArgs {
    pub fn party(&self) -> Result<Party> {
        let party = Party::new(self.party.clone(), self.greet.clone());
        Ok(party.map_err(|fault| Usage(format!("--greet: {fault}")))?)
    }
}

/// Some keyboards and file names give an accent apart from its letter.
fn words(typed: &str, longest: usize) -> Result<String, String> {
    let text: String = typed.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    if let Some(letter) = text.chars().find(|&letter| !can_be_set(letter)) {
        let (letter, number) = (letter.escape_debug(), u32::from(letter));
        return Err(format!(
            "the fonts have no '{letter}' (U+{number:04X}); keep to European Latin letters"
        ));
    }
    Party::fits(&text, longest).map(|()| text)
}
