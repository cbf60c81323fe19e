//! The options that name the party and greet its guests.

use anyhow::Result;

use super::Usage;
use crate::party::Party;
use crate::typed::words;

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
